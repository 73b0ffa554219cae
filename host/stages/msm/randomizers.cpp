#include "stages/msm/randomizers.hpp"

#include "stages/cpu_oracle.hpp"

#include <stdexcept>

namespace pairwarp {
namespace {

/// The randomizers that a GPU must get right, from the first on. They fill several warps.
constexpr std::size_t known_scalars = 4 * WARP_LANES;

Indices draw_words(Workspace& work, std::size_t count, const randomizer_seed& seed,
                   std::uint32_t security_bits) {
    Indices words(count * (security_bits / 32));
    const std::span bytes(reinterpret_cast<std::uint8_t*>(words.data()),
                          words.size() * sizeof(std::uint32_t));
    const Buffer buffer = work.allocate(bytes.size());
    work.launch("randomizer_bits", count, buffer, seed, security_bits);
    work.download(bytes, buffer);
    return words;
}

} // namespace

void check_security_bits(std::uint32_t security_bits) {
    if (security_bits != 64 && security_bits != 128) {
        throw std::invalid_argument("security_bits must be 64 or 128");
    }
}

const Indices& Randomizers::secret_words(Workspace& work) {
    if (!secret_words_.empty()) {
        return secret_words_;
    }
    const std::size_t words = security_bits_ / 32;
    Indices fetched = draw_words(work, count_, seed_, security_bits_);
    // Unwritten randomizers would all be equal, which no canary could tell.
    for (std::size_t first = 0; first < fetched.size(); first += words) {
        if (fetched[first] == 0 && fetched[first + 1] == 0) {
            work.report_fault("it left a randomizer unwritten");
        }
    }
    if (work.device().is_gpu) {
        CpuOracle cpu(work.curve());
        const Indices known =
            draw_words(cpu.workspace(), std::min(count_, known_scalars), seed_, security_bits_);
        if (!std::equal(known.begin(), known.end(), fetched.begin())) {
            work.report_fault("it got a known answer wrong");
        }
    }
    return secret_words_ = std::move(fetched);
}

} // namespace pairwarp
