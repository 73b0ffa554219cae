// Settings, counters and injected faults.
#include "gpu.hpp"

#include <cstdlib>

TEST_CASE_METHOD(Gpu, "settings come from the environment, and bad ones are refused") {
    CHECK(pairwarp_emulator_set("colour", "red") != 0);
    CHECK(pairwarp_emulator_set("devices", "two") != 0);
    CHECK(pairwarp_emulator_set("fail_call", "cuInit@0") != 0);
    set("devices", "0");
    CHECK(cuInit(0) == CUDA_ERROR_NO_DEVICE);

    setenv("PAIRWARP_EMULATOR_COMPUTE_CAPABILITY", "12.1", 1);
    pairwarp_emulator_reset();
    int major = 0;
    ok(cuDeviceGetAttribute(&major, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR, 0));
    CHECK(major == 12);
    setenv("PAIRWARP_EMULATOR_COMPUTE_CAPABILITY", "hopper", 1);
    pairwarp_emulator_reset();
    unsetenv("PAIRWARP_EMULATOR_COMPUTE_CAPABILITY");
    CHECK(cuInit(0) == CUDA_ERROR_INVALID_VALUE);
}

TEST_CASE_METHOD(Gpu, "the counters are exact") {
    run_threads(40, "");
    const std::int64_t frame = count("instructions"); // of two warps
    CHECK(frame == 2 * 15);
    pairwarp_emulator_reset_counters();
    run_threads(40,
                ".local .align 8 .b8 words[8];"
                "mad.lo.cc.u32 %x32, %t, %t, 0; madc.hi.u32 %y32, %t, %t, 0;"
                "mul.wide.u32 %y, %t, %t; mul.lo.u32 %x32, %t, 3;"
                "st.local.u64 [words], %y; setp.lt.u32 %p, %t, 3; @%p ld.local.u8 %x16, [words];");
    CHECK(count("launches") == 1);
    CHECK(count("instructions") == frame + 2 * 7);
    CHECK(count("wide_multiplies") == 2 * 3);
    CHECK(count("small_launch_multiplies") == 2 * 3);
    CHECK(count("local_store_bytes") == 40 * 8);
    CHECK(count("local_load_bytes") == 3);
    CHECK(count("global_bytes") == 40 * (32 + 8)); // each thread reads its row, and writes a word
    CHECK(count("live_bytes") == 0);
    CHECK(count("peak_bytes") == 40 * 32);
    CHECK(count("launches", "te*") == 1);
    CHECK(count("launches", "other") == 0);
    CHECK(count("sheep") == -1);
    CHECK(std::string(pairwarp_emulator_kernel_name(0)) == "test");
    CHECK(pairwarp_emulator_kernel_name(1) == nullptr);
}

TEST_CASE_METHOD(Gpu, "a call fails by its name or its number") {
    CUdeviceptr data = 0;
    set("fail_call", "*@2");
    CHECK(cuCtxSynchronize() == CUDA_SUCCESS);
    CHECK(cuMemAlloc(&data, 8) == CUDA_ERROR_UNKNOWN);
    CHECK(cuCtxSynchronize() == CUDA_SUCCESS);
    CHECK(count("live_bytes") == 0);

    set("fail_call", "cuMemAlloc@2+:2");
    CHECK(cuCtxSynchronize() == CUDA_SUCCESS);
    CHECK(cuMemAlloc(&data, 8) == CUDA_SUCCESS);
    CHECK(cuMemAlloc(&data, 8) == CUDA_ERROR_OUT_OF_MEMORY);
    CHECK(cuMemAlloc(&data, 8) == CUDA_ERROR_OUT_OF_MEMORY);
    CHECK(count("faults_fired") == 3);

    set("fail_call", "cuMemFree");
    CHECK(cuMemFree(data) == CUDA_ERROR_UNKNOWN);
    CHECK(count("live_bytes") == 0);
}

TEST_CASE_METHOD(Gpu, "a kernel fails, writes nothing or computes wrongly") {
    const auto high_half = [] {
        return run("mad.hi.u32 %x32, %a32, %a32, 0; cvt.u64.u32 %x, %x32;",
                   {1U << 18U, 0, 0, 0})[0];
    };
    SECTION("at the wait") {
        set("fail_wait", "test:214");
        CHECK(outcome("") == CUDA_ERROR_ECC_UNCORRECTABLE);
    }
    SECTION("the second launch is skipped") {
        set("skip_launch", "*@2");
        CHECK(high_half() == 16);
        CHECK(high_half() == 1U << 18U);
    }
    SECTION("the multiplier is wrong") {
        set("miscompute", "test@1");
        CHECK(high_half() == 17);
    }
    SECTION("stores are wrong") {
        set("corrupt_stores", "*@1");
        CHECK(high_half() == 0x100000011);
    }
    SECTION("another kernel or device is faulty") {
        set("skip_launch", "other");
        CHECK(high_half() == 16);
        set("skip_launch", "*");
        set("faulty_device", "1");
    }
    CHECK(high_half() == 16);
}
