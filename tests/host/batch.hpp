// Rows with known verdicts, from tests/vectors/signatures.json, and batches made of them.
#pragma once

#include "pairwarp/pairwarp.hpp"
#include "support/records.hpp"

namespace pairwarp::test {

/// A column that owns its rows.
class Table {
public:
    void push_back(Bytes row);
    [[nodiscard]] Column column() const { return Column::variable(bytes_, offsets_); }

private:
    ByteString bytes_;
    std::vector<std::uint64_t> offsets_{0};
};

struct SignedRow {
    std::string name;
    ByteString pubkey;
    ByteString message;
    ByteString signature; ///< or proof
    Status status;
    Argument culprit;
};

using Batch = std::vector<SignedRow>;

/// The vectors of a `call`, which is "verify" or "pop_verify".
Batch vector_rows(const std::string& scheme, const std::string& call = "verify");

/// The rows whose names contain one of `parts`, in the order of the parts. Each must match some.
Batch rows_named(const Batch& batch, std::initializer_list<std::string_view> parts);

/// `size` rows, all of them valid. They repeat, so they share keys and messages.
Batch valid_rows(const std::string& scheme, std::size_t size);

/// The same, but that they share nothing.
Batch distinct_rows(const std::string& scheme, std::size_t size);

/// `batch`, with `rows` in place of its own from `first` on.
Batch with_rows_at(Batch batch, std::size_t first, const Batch& rows);

Result verify(const Verifier& verifier, const Batch& batch, const Progress& progress = {});
Result pop_verify(const Verifier& verifier, const Batch& batch);

/// Fails the test unless each row has its own status and culprit.
void check_verdicts(const Result& result, const Batch& batch);

/// The options for one device, with one thread on a CPU, so that chunks are the same everywhere.
Options options_for(const std::string& device);

/// k modulo the engine's order.
ByteString scalar(const Engine& engine, int k);

/// Pairs ([a] g1, [b] g2) in groups.
struct PairGroups {
    using Logarithms = std::vector<std::pair<int, int>>;
    PairGroups(const std::string& curve, const std::vector<Logarithms>& groups);

    Matrix g1;
    Matrix g2;
    std::vector<std::uint64_t> offsets{0};
    std::vector<Status> verdicts; ///< a group's product is one if its sum of a b is zero
};

} // namespace pairwarp::test
