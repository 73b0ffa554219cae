// A shipped OpenCL program on Oclgrind, a simulator that checks every access. CMakeLists.txt turns
// its checks on, and names the file that takes its reports.
//
// One stage is called directly: a whole Engine call would take too long, and Oclgrind's check for
// uninitialised values crashes unless one host thread does everything.
#include "backends/registry.hpp"
#include "stages/pairings.hpp"
#include "support/catch.hpp"

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <sstream>

namespace pairwarp {
namespace {

/// Each one starts the file of reports afresh.
struct Oclgrind {
    explicit Oclgrind(Catalog catalog) : device(open_device("opencl", catalog)) {
        REQUIRE(device->traits().model.starts_with("Oclgrind"));
    }

    static std::string reports() {
        const char* log = std::getenv("OCLGRIND_LOG");
        REQUIRE((log != nullptr && std::filesystem::exists(log)));
        std::ostringstream text;
        text << std::ifstream(log).rdbuf();
        return text.str();
    }

    std::shared_ptr<Device> device;
    Queue queue{device};
    Workspace work{queue, find_curve("bn254"), {layout_named("warp")}};
};

std::vector<std::uint8_t> contents(Workspace& work, const Array& array) {
    std::vector<std::uint8_t> bytes(array.rows * array.elements * work.curve().stored_bytes);
    work.download(bytes, array.buffer);
    return bytes;
}

/// Targets with full limbs store an element alike, which IFMA's are not.
Array transfer(const Array& array, Workspace& from, Workspace& to) {
    return {to.upload(contents(from, array)), array.rows, array.elements};
}

TEST_CASE("Oclgrind reports a race, an uninitialised value and a stray access") {
    static constexpr unsigned char source[] = R"(
        __kernel void bn254_flawed_kernel(uint count, __global uint* out) {
            volatile __local uint shared[2];
            shared[0] = get_local_id(0);
            out[0] = shared[count];
            out[count] = shared[0];
        })";
    static constexpr Module modules[] = {{"opencl", "bn254_flawed", "", nullptr, source}};
    Oclgrind oclgrind(modules);
    const Buffer word = oclgrind.work.allocate(4);
    oclgrind.work.launch_on("flawed", {2}, "kernel", 1, word);
    std::array<std::uint8_t, 1> byte{};
    oclgrind.work.download(byte, word); // waits for the kernel
    for (const char* flaw : {"data race", "Uninitialized value", "Invalid write"}) {
        CHECK_THAT(Oclgrind::reports(), mentions(flaw));
    }
}

// The cooperative machine has the only local memory and the only barriers.
TEST_CASE("a Miller loop in the warp layout is right, and draws no report") {
    Oclgrind oclgrind(product_modules());
    Workspace& work = oclgrind.work;
    Queue portable(open_device("cpu:portable", product_modules()));
    Workspace cpu(portable, work.curve());

    const Array g1 = generator(cpu, Group::g1);
    const Array g2 = generator(cpu, Group::g2);
    const Segments one_pair = Segments::uniform(1, 1);
    const Array value = miller_products(work, transfer(g1, cpu, work), transfer(g2, cpu, work),
                                        one_pair, *work.layout().fixed);
    CHECK(contents(cpu, final_exponentiation(cpu, transfer(value, work, cpu))) ==
          contents(cpu, final_exponentiation(
                            cpu, miller_products(cpu, g1, g2, one_pair, thread_layout))));
    const std::string reports = Oclgrind::reports();
    CAPTURE(reports);
    CHECK(reports.empty());
}

} // namespace
} // namespace pairwarp
