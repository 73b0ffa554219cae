// What nvcc makes of sample.cu, against the same source compiled for the host.
#include "gpu.hpp"
#include "sample.hpp"

#include <cstring>
#include <fstream>
#include <random>
#include <sstream>

namespace {

std::string read_fatbin(const std::string& name) {
    std::ostringstream image;
    REQUIRE(image << std::ifstream(FATBIN_DIRECTORY "/" + name, std::ios::binary).rdbuf());
    return image.str();
}

} // namespace

TEST_CASE_METHOD(Gpu, "compiled code gives the host's answers") {
    const u32 threads = GENERATE(1, 9, 32, 150);
    std::mt19937_64 random(threads);
    std::vector<u64> input(2 * threads);
    for (u64& word : input) {
        word = random();
    }
    sample::Job job{upload(input), upload(input), threads, 40};
    void* parameters[] = {&job};
    CUfunction digests = kernel(read_fatbin("sample.fatbin").data(), "digests");
    ok(cuLaunchKernel(digests, threads / 64 + 1, 1, 1, 64, 1, 1, 0, nullptr, parameters, nullptr));

    std::vector<u64> expected(input.size());
    for (std::size_t word = 0; word < input.size(); word += 2) {
        const sample::Number digest = sample::digest(reinterpret_cast<u8*>(&input[word]), 40);
        std::memcpy(&expected[word], &digest, sizeof digest);
    }
    CHECK(download(job.results, input.size()) == expected);
}

TEST_CASE_METHOD(Gpu, "a fat binary must hold readable PTX for the card") {
    CHECK(load(read_fatbin("compressed.fatbin")) == CUDA_ERROR_INVALID_IMAGE);
    CHECK_THAT(last_error(), mentions("--no-compress"));

    std::string image = read_fatbin("sample.fatbin");
    set("compute_capability", "7.0");
    CHECK(load(image) == CUDA_ERROR_NO_BINARY_FOR_GPU);
    image[28] = 1; // the first entry now claims 4 GiB more
    CHECK(load(image) == CUDA_ERROR_INVALID_IMAGE);
}
