#include "stages/msm/randomizers.hpp"

#include <stdexcept>

namespace pairwarp {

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
    Indices fetched(count_ * words);
    const std::span bytes(reinterpret_cast<std::uint8_t*>(fetched.data()),
                          fetched.size() * sizeof(std::uint32_t));
    const Buffer buffer = work.allocate(bytes.size());
    work.launch("randomizer_bits", count_, buffer, seed_, security_bits_);
    work.download(bytes, buffer);
    // Unwritten scalars would all be equal, which no canary could tell.
    for (std::size_t first = 0; first < fetched.size(); first += words) {
        if (fetched[first] == 0 && fetched[first + 1] == 0) {
            work.report_fault("it left a secret scalar unwritten");
        }
    }
    return secret_words_ = std::move(fetched);
}

} // namespace pairwarp
