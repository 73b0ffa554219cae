#include "support/tested_device.hpp"

#include "backends/registry.hpp"
#include "pairwarp/errors.hpp"

#include <cstdio>
#include <cstdlib>

namespace pairwarp::test {
namespace {

std::string variable(const char* name, const char* otherwise) {
    const char* value = std::getenv(name);
    return value != nullptr ? value : otherwise;
}

std::string usable_device() {
    std::string id = variable("PAIRWARP_TEST_DEVICE", "cpu");
    try {
        open_device(id, product_modules());
    } catch (const DeviceError& error) {
        // Any machine can run the emulator, but a CPU's extensions are a matter of luck.
        if (id.starts_with("cuda") && variable("CI", "") == "true") {
            throw;
        }
        skip_run(error.what());
    }
    return id;
}

} // namespace

const std::string& tested_device() {
    static const std::string id = usable_device();
    return id;
}

void skip_run(const std::string& reason) {
    std::printf("Skipped: %s\n", reason.c_str());
    std::fflush(stdout);
    std::_Exit(SKIP_STATUS);
}

} // namespace pairwarp::test
