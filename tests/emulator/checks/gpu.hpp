// A small client of the driver API, for the emulator's own tests.
#pragma once

#include "../control.h"
#include "support/catch.hpp"

#include <cuda.h>

#include <cstdint>
#include <string>
#include <vector>

using u8 = std::uint8_t;
using u16 = std::uint16_t;
using u32 = std::uint32_t;
using u64 = std::uint64_t;

/// Fails the test, with the emulator's explanation, unless a call succeeded.
void ok(CUresult result);
void set(const char* setting, const char* value);
std::int64_t count(const char* counter, const char* kernels = nullptr);
std::string last_error();

/// A module with one kernel, `test(u64* data)`, around `body`. A thread owns the four words at
/// %row. They are in %a, %b, %c and %d, and their low bits in %a32, %a16 and so on; %t is %tid.x.
/// What the body leaves in %x replaces the first word. %y, %x32, %y32, %x16, %p and %q are free.
std::string module_around(const std::string& body, const std::string& declarations = "");

/// Makes a fresh context on device 0 current, with the default settings. Its release frees all.
class Gpu {
public:
    Gpu();
    ~Gpu();
    Gpu(const Gpu&) = delete;
    Gpu& operator=(const Gpu&) = delete;

    static CUfunction kernel(const void* image, const char* name = "test");
    static CUresult load(const std::string& ptx);
    static CUstream stream(unsigned flags = CU_STREAM_NON_BLOCKING);
    static CUdeviceptr upload(const std::vector<u64>& words);
    static std::vector<u64> download(CUdeviceptr address, std::size_t words);
    static CUresult launch(CUfunction function, CUdeviceptr data, unsigned threads,
                           CUstream stream = nullptr);

    /// Runs `module_around` in one block with four `inputs` a thread, and gives each thread's %x.
    static std::vector<u64> run(const std::string& body, const std::vector<u64>& inputs,
                                const std::string& declarations = "");
    /// The same on zeros.
    static std::vector<u64> run_threads(unsigned threads, const std::string& body,
                                        const std::string& declarations = "");
    /// What the wait for one warp of `body` returns. Clears the sticky error.
    static CUresult outcome(const std::string& body, const std::string& declarations = "",
                            unsigned threads = 32);

    CUcontext context = nullptr;
};
