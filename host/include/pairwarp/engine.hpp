// Pairings and group operations in bulk. docs/pairings.md gives the encodings.
#pragma once

#include "pairwarp/column.hpp"
#include "pairwarp/devices.hpp"
#include "pairwarp/result.hpp"

#include <memory>
#include <optional>
#include <string>
#include <string_view>

namespace pairwarp {

/// The curves in this build.
std::vector<std::string> curves();

/// Ethereum's Keccak-256 of each row, on the CPU. It needs the curve "bn254" in the build.
Matrix keccak256(const Column& messages);

struct PairingOptions {
    bool validate = true; ///< false skips the subgroup checks, and lets a value be zero
    bool exact = false;   ///< the textbook pairing, not the power that other libraries return
};

/// Group i is the rows [offsets[i], offsets[i + 1]). The offsets start at 0, never fall and end at
/// the number of rows, or the call throws std::invalid_argument. No offsets means one group.
using Groups = std::optional<std::span<const std::uint64_t>>;

/// Calls may come from several threads at once. Those that return a Matrix throw
/// InvalidPointError for bad rows; columns of different lengths are std::invalid_argument.
class Engine {
public:
    /// `encoding` is "zcash", "evm", "affine", or empty for the curve's default.
    explicit Engine(std::string_view curve, std::string_view encoding = {},
                    const Options& options = {});

    [[nodiscard]] std::string curve() const;
    [[nodiscard]] std::string encoding() const;
    /// The width of one of a GT value's twelve coefficients.
    [[nodiscard]] std::size_t field_bytes() const;
    /// The order r of the groups, big-endian, in the width of a scalar.
    [[nodiscard]] std::vector<std::uint8_t> order() const;

    [[nodiscard]] Matrix pairing(const Column& g1, const Column& g2, PairingOptions how = {},
                                 const Progress& progress = {}) const;

    /// One product of pairings for each group. An empty group gives one.
    [[nodiscard]] Matrix multi_pairing(const Column& g1, const Column& g2, Groups groups = {},
                                       PairingOptions how = {},
                                       const Progress& progress = {}) const;

    /// Whether each group's product is one. A group with a bad point has that point's status.
    [[nodiscard]] Result pairing_check(const Column& g1, const Column& g2, Groups groups = {},
                                       const Progress& progress = {}) const;

    /// Only the final exponentiation of these values is specified.
    [[nodiscard]] Matrix miller_loop(const Column& g1, const Column& g2, bool validate = true,
                                     const Progress& progress = {}) const;

    /// Zero, or a coefficient that is not below p, is a bad row.
    [[nodiscard]] Matrix final_exponentiation(const Column& values, bool exact = false,
                                              const Progress& progress = {}) const;

    /// Multiples of `points`, or of the generator. Scalars are big-endian and as wide as order(),
    /// or the call throws std::invalid_argument. Not constant-time: use no secret scalar.
    [[nodiscard]] Matrix g1_mul(const Column& scalars, const std::optional<Column>& points = {},
                                const Progress& progress = {}) const;
    [[nodiscard]] Matrix g2_mul(const Column& scalars, const std::optional<Column>& points = {},
                                const Progress& progress = {}) const;

    /// One sum for each group of points. An empty group gives infinity.
    [[nodiscard]] Matrix g1_sum(const Column& points, Groups groups = {}, bool validate = true,
                                const Progress& progress = {}) const;
    [[nodiscard]] Matrix g2_sum(const Column& points, Groups groups = {}, bool validate = true,
                                const Progress& progress = {}) const;

    /// The same for multiples of the points. Scalars are as for g1_mul().
    [[nodiscard]] Matrix g1_msm(const Column& scalars, const Column& points, Groups groups = {},
                                bool validate = true, const Progress& progress = {}) const;
    [[nodiscard]] Matrix g2_msm(const Column& scalars, const Column& points, Groups groups = {},
                                bool validate = true, const Progress& progress = {}) const;

    /// One product for each group of values, and one power for each value. Values may be any
    /// elements of Fp12 but zero.
    [[nodiscard]] Matrix gt_product(const Column& values, Groups groups = {},
                                    const Progress& progress = {}) const;
    [[nodiscard]] Matrix gt_pow(const Column& values, const Column& scalars,
                                const Progress& progress = {}) const;

    /// RFC 9380's random-oracle suites with SHA-256, on BLS12-381 and BN254.
    [[nodiscard]] Matrix hash_to_g1(const Column& messages, Bytes dst,
                                    const Progress& progress = {}) const;
    [[nodiscard]] Matrix hash_to_g2(const Column& messages, Bytes dst,
                                    const Progress& progress = {}) const;

private:
    struct State;
    std::shared_ptr<const State> state_;
};

} // namespace pairwarp
