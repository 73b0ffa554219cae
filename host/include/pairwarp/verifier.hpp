// BLS signature verification on BLS12-381, as in the IETF's draft, on compressed points.
#pragma once

#include "pairwarp/column.hpp"
#include "pairwarp/devices.hpp"
#include "pairwarp/result.hpp"

#include <memory>
#include <optional>
#include <string>
#include <string_view>

namespace pairwarp {

struct VerifierOptions {
    std::optional<std::string> dst;     ///< replaces the suite's tag for messages
    std::optional<std::string> pop_dst; ///< and for proofs of possession; the two must differ
    unsigned security_bits = 64;        ///< random bits in each row's scalar: 64 or 128
};

/// The names that Verifier takes: "min-pk-basic", "min-pk-aug", "min-pk-pop", the same with
/// "min-sig", and the aliases "ethereum", "chia" and "filecoin".
std::vector<std::string> schemes();

/// Calls may come from several threads at once. A bad row is a status, never an exception;
/// columns of different lengths are std::invalid_argument.
class Verifier {
public:
    explicit Verifier(std::string_view scheme, const VerifierOptions& suite = {},
                      const Options& options = {});

    /// The scheme's own name, never an alias.
    [[nodiscard]] std::string scheme() const;

    [[nodiscard]] Result verify(const Column& pubkeys, const Column& messages,
                                const Column& signatures, const Progress& progress = {}) const;

    /// Checks proofs of possession. Throws std::invalid_argument outside the "pop" schemes.
    [[nodiscard]] Result pop_verify(const Column& pubkeys, const Column& proofs,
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
