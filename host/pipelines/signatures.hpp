// Signature verification, from bytes to verdicts.
#pragma once

#include "pipelines/signed_chunk.hpp"

namespace pairwarp {

/// A list of cells for each row: the column's own cell, or a ragged column's list.
class Lists {
public:
    Lists(const Column& column) : lists_{column, {}} {}
    Lists(const Ragged& ragged) : lists_(ragged) {}

    [[nodiscard]] const Column& cells() const { return lists_.values; }

    /// Why a row's list cannot be read, or Status::valid.
    [[nodiscard]] Status status(std::size_t row) const;

    /// The row's cells: none if its list cannot be read.
    [[nodiscard]] std::size_t first(std::size_t row) const;
    [[nodiscard]] std::size_t size(std::size_t row) const;

private:
    Ragged lists_; ///< with no offsets for a plain column
};

/// Columns with equally many rows.
struct SignedRows {
    Lists pubkeys; ///< or indices, if there is a store
    Lists messages;
    Column signatures;
    Aggregation aggregation = Aggregation::none;
    const KeyStore* store = nullptr;
    Argument signature_name = Argument::signature; ///< what a fault in that column is blamed on
};

Result verify_rows(const Scheduler& scheduler, const Signing& signing, const SignedRows& rows,
                   std::uint32_t security_bits, const Progress& progress);

/// For Job::elements_per_row. The peak is a search in which every row fails.
constexpr std::size_t elements_per_signature = 160;

} // namespace pairwarp
