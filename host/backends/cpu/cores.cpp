#include "backends/cpu/cpu.hpp"

#include <algorithm>
#include <cmath>
#include <fstream>
#include <thread>

#if defined(__linux__)
#include <sched.h>
#endif

namespace pairwarp {

unsigned available_cores() {
    unsigned cores = std::thread::hardware_concurrency();
#if defined(__linux__)
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) {
        cores = static_cast<unsigned>(CPU_COUNT(&allowed));
    }
    // A container's limit reads "QUOTA PERIOD", or "max PERIOD" if it has none.
    double quota = 0;
    double period = 0;
    if (std::ifstream("/sys/fs/cgroup/cpu.max") >> quota >> period && quota < cores * period) {
        cores = static_cast<unsigned>(std::ceil(quota / period));
    }
#endif
    return std::max(cores, 1U);
}

} // namespace pairwarp
