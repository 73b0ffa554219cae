// The randomizers of a batch check: its secret scalars. kernels/group/randomizer.h defines them.
#pragma once

#include "abi.h"
#include "device/workspace.hpp"

#include <set>

namespace pairwarp {

enum class MsmMethod : std::uint8_t {
    straus,    ///< an addend costs an addition for every four bits, and some doublings
    pippenger, ///< half the additions and no doublings, if the lists are long
};

/// Throws std::invalid_argument unless the randomizers can have this many secret bits.
void check_security_bits(std::uint32_t security_bits);

class Randomizers {
public:
    Randomizers(std::size_t count, const randomizer_seed& seed, std::uint32_t security_bits)
        : count_(count), seed_(seed), security_bits_(security_bits) {}

    [[nodiscard]] std::size_t count() const { return count_; }
    [[nodiscard]] const randomizer_seed& seed() const { return seed_; }
    [[nodiscard]] std::uint32_t security_bits() const { return security_bits_; }

    /// Makes sure that there are so many. No randomizer changes.
    void extend_to(std::size_t count) {
        if (count > count_) {
            count_ = count;
            secret_words_.clear();
        }
    }

    /// Each randomizer's secret bits, for planning buckets. The first call waits for the device, so
    /// it is best made before any long launch.
    const Indices& secret_words(Workspace& work);

    /// True the first time that it is asked about a method and a group.
    bool is_first_use(MsmMethod method, Group group) { return used_.emplace(method, group).second; }

private:
    std::size_t count_;
    randomizer_seed seed_;
    std::uint32_t security_bits_;
    Indices secret_words_;
    std::set<std::pair<MsmMethod, Group>> used_;
};

} // namespace pairwarp
