#include "machine/lanes.hpp"

#include <cstdlib>

namespace emulator {

#ifdef __x86_64__
bool use_avx2() {
    static const bool use =
        __builtin_cpu_supports("avx2") && std::getenv("PAIRWARP_EMULATOR_PORTABLE") == nullptr;
    return use;
}
#endif

} // namespace emulator
