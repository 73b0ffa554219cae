// Groth16 and KZG proofs, and the EVM's pairing precompiles.
#pragma once

#include "pairwarp/column.hpp"
#include "pairwarp/devices.hpp"
#include "pairwarp/result.hpp"

#include <memory>
#include <string_view>

namespace pairwarp {

/// A view of a verification key. Its points, and those of proofs, are in the "affine" encoding.
struct Groth16Key {
    std::string_view curve; ///< "bn254" or "bls12-381"
    Bytes alpha;            ///< in G1
    Bytes beta;             ///< in G2, as are the next two
    Bytes gamma;
    Bytes delta;
    Column ic; ///< in G1: the constant term, and then a point for each public input

    /// Use the key even if its points show that proofs can be forged, or that an input is ignored.
    bool allow_unsound = false;
};

/// Columns of equal length.
struct Groth16Proofs {
    Column a;      ///< in G1
    Column b;      ///< in G2
    Column c;      ///< in G1
    Column inputs; ///< a row's public inputs, back to back: big-endian, 32 bytes each, below r
};

/// Columns of equal length, as EIP-4844 spells them.
struct KzgOpenings {
    Column commitments; ///< compressed, in G1
    Column zs;          ///< big-endian, 32 bytes, below r
    Column ys;          ///< the same
    Column proofs;      ///< compressed, in G1
};

/// Columns of equal length, with a row for each blob (EIP-4844).
struct KzgBlobs {
    Column blobs; ///< 4,096 scalars: big-endian, 32 bytes each, below r
    Column commitments;
    Column proofs;
};

/// Columns of equal length, with a row for each cell (EIP-7594).
struct KzgCells {
    Column commitments;
    Column cell_indices; ///< Column::indices(), from 0 to 127
    Column cells;        ///< 64 scalars
    Column proofs;
};

/// Calls may come from several threads at once. A bad row is a status, never an exception; columns
/// of different lengths, and other curves than those named, are std::invalid_argument. A row's
/// point at infinity faces the equation like any other.
class ProofVerifier {
public:
    /// `security_bits` are the random bits in each row's scalar: 64 or 128.
    explicit ProofVerifier(unsigned security_bits = 64, const Options& options = {});

    /// As Verifier's.
    [[nodiscard]] ProofVerifier for_job(std::size_t rows) const;
    [[nodiscard]] std::size_t batch_rows() const;

    /// Throws InvalidPointError for a bad point of the key, and std::invalid_argument for a key
    /// that is unsound.
    [[nodiscard]] Result groth16(const Groth16Key& key, const Groth16Proofs& proofs,
                                 const Progress& progress = {}) const;

    /// On BLS12-381. Throws InvalidPointError if `tau_g2`, which is compressed, is bad or infinity.
    [[nodiscard]] Result kzg(Bytes tau_g2, const KzgOpenings& openings,
                             const Progress& progress = {}) const;

    /// These three are under Ethereum's setup, which is built in.
    [[nodiscard]] Result kzg(const KzgOpenings& openings, const Progress& progress = {}) const;
    [[nodiscard]] Result kzg_blobs(const KzgBlobs& blobs, const Progress& progress = {}) const;
    [[nodiscard]] Result kzg_cells(const KzgCells& cells, const Progress& progress = {}) const;

    /// EIP-197 on "bn254", and EIP-2537 on "bls12-381". Status::valid is the answer "true",
    /// Status::mismatch is "false", and any other status is a call that fails.
    [[nodiscard]] Result evm_pairing_check(std::string_view curve, const Column& calldata,
                                           const Progress& progress = {}) const;

private:
    struct State;
    std::shared_ptr<const State> state_;
};

} // namespace pairwarp
