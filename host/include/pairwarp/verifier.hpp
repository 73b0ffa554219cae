// BLS signature verification on BLS12-381, as in version 05 of the IETF's draft, and on BN254.
#pragma once

#include "pairwarp/column.hpp"
#include "pairwarp/devices.hpp"
#include "pairwarp/result.hpp"

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

namespace pairwarp {

struct VerifierOptions {
    std::optional<std::string> dst;     ///< replaces the suite's tag for messages
    std::optional<std::string> pop_dst; ///< and for proofs of possession; the two must differ
    unsigned security_bits = 64;        ///< random bits in each row's scalar: 64 or 128

    /// Takes keys and signatures in Zcash's uncompressed form too. Where a key is hashed, it is
    /// still its compressed form that is.
    bool allow_uncompressed = false;
};

/// The names that Verifier takes: "min-pk-basic", "min-pk-aug", "min-pk-pop", the same with
/// "min-sig", "bn254-keccak" and "bn254-increment", and the aliases "ethereum", "chia", "filecoin",
/// "evmnet" and "eigenlayer".
std::vector<std::string> schemes();

/// Public keys that were checked once, and that stay on the devices which use them. It never
/// changes, and copies share everything. It serves any Verifier of the scheme that loaded it.
class KeySet {
public:
    [[nodiscard]] std::size_t size() const;

    /// Each key's verdict, from key `first` on. A row that names a bad key gets its status.
    [[nodiscard]] Result result(std::size_t first = 0) const;

private:
    friend class Verifier;
    struct State;
    explicit KeySet(std::shared_ptr<const State> state) : state_(std::move(state)) {}

    std::shared_ptr<const State> state_;
};

/// Calls may come from several threads at once. A bad row is a status, never an exception;
/// columns of different lengths are std::invalid_argument.
class Verifier {
public:
    explicit Verifier(std::string_view scheme, const VerifierOptions& suite = {},
                      const Options& options = {});

    /// The scheme's own name, never an alias.
    [[nodiscard]] std::string scheme() const;
    [[nodiscard]] std::string curve() const;

    /// A Verifier for the batches of one job of about `rows` rows. With "auto", all its calls go
    /// where a call of that size would.
    [[nodiscard]] Verifier for_job(std::size_t rows) const;

    /// The rows to give each call, if a job comes in batches. With "auto" and before for_job(), it
    /// is also enough to tell whether a job of unknown size belongs on a GPU.
    [[nodiscard]] std::size_t batch_rows() const;

    [[nodiscard]] Result verify(const Column& pubkeys, const Column& messages,
                                const Column& signatures, const Progress& progress = {}) const;

    /// Checks proofs of possession. Throws std::invalid_argument outside the "pop" schemes.
    [[nodiscard]] Result pop_verify(const Column& pubkeys, const Column& proofs,
                                    const Progress& progress = {}) const;

    /// One signature a row, on a message for each of the row's keys.
    [[nodiscard]] Result aggregate_verify(const Ragged& pubkeys, const Ragged& messages,
                                          const Column& signatures,
                                          const Progress& progress = {}) const;

    /// One signature a row, by all the row's keys on one message. It is sound only if each key's
    /// proof has been checked, and throws std::invalid_argument outside the "pop" schemes and
    /// "bn254-increment".
    [[nodiscard]] Result fast_aggregate_verify(const Ragged& pubkeys, const Column& messages,
                                               const Column& signatures,
                                               const Progress& progress = {}) const;

    /// Checks keys, and their proofs of possession if those are given.
    [[nodiscard]] KeySet load_keys(const Column& pubkeys, const std::optional<Column>& proofs = {},
                                   const Progress& progress = {}) const;

    /// The keys of `earlier`, and then these. If all of those came with proofs, so must these.
    [[nodiscard]] KeySet load_keys(const KeySet& earlier, const Column& pubkeys,
                                   const std::optional<Column>& proofs = {},
                                   const Progress& progress = {}) const;

    /// The same three checks, with Column::indices() into `keys` in the place of the keys' bytes.
    [[nodiscard]] Result verify(const KeySet& keys, const Column& indices, const Column& messages,
                                const Column& signatures, const Progress& progress = {}) const;
    [[nodiscard]] Result aggregate_verify(const KeySet& keys, const Ragged& indices,
                                          const Ragged& messages, const Column& signatures,
                                          const Progress& progress = {}) const;
    [[nodiscard]] Result fast_aggregate_verify(const KeySet& keys, const Ragged& indices,
                                               const Column& messages, const Column& signatures,
                                               const Progress& progress = {}) const;

    /// These give one point for each list. An empty list is std::invalid_argument, and
    /// the `indices` of an InvalidPointError are the lists that have a bad point.
    [[nodiscard]] Matrix aggregate_signatures(const Ragged& signatures,
                                              const Progress& progress = {}) const;

    /// The scheme must have fast_aggregate_verify().
    [[nodiscard]] Matrix aggregate_pubkeys(const Ragged& pubkeys,
                                           const Progress& progress = {}) const;
    [[nodiscard]] Matrix aggregate_pubkeys(const KeySet& keys, const Ragged& indices,
                                           const Progress& progress = {}) const;

    /// A threshold signature from each list of up to 4,096 shares, by interpolation at zero. Each
    /// share has an id of 32 big-endian bytes. Those of a list must differ, and lie in [1, r).
    [[nodiscard]] Matrix recover(const Ragged& shares, const Ragged& ids,
                                 const Progress& progress = {}) const;

private:
    struct State;
    std::shared_ptr<const State> state_;
};

namespace testing {

struct Sample {
    Matrix pubkeys;
    Matrix messages;
    Matrix signatures;
};

/// Valid rows with distinct keys and distinct 32-byte messages, the same on every device. The
/// secret keys follow from `seed`, so they are good for tests and nothing else.
Sample sample(std::size_t rows, std::string_view scheme, std::uint64_t seed = 0,
              const Options& options = {}, const Progress& progress = {});

} // namespace testing

} // namespace pairwarp
