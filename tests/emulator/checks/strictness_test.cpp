// What hardware or its compiler refuses, the emulator refuses. Each rule has a case that passes.
#include "gpu.hpp"

#include <bit>

TEST_CASE_METHOD(Gpu, "every access stays inside its allocation or variable") {
    CHECK(outcome("ld.global.u8 %x16, [%row+31];") == CUDA_SUCCESS);
    CHECK(outcome("ld.global.u8 %x16, [%row+32];") == CUDA_ERROR_ILLEGAL_ADDRESS);
    CHECK(outcome("st.global.u8 [%row+-1], 0;") == CUDA_ERROR_ILLEGAL_ADDRESS);
    CHECK(outcome("ld.u32 %x32, [%a];") == CUDA_ERROR_ILLEGAL_ADDRESS);
    CHECK(outcome("ld.param.u32 %x32, [data+8];") == CUDA_ERROR_ILLEGAL_ADDRESS);
    for (const std::string space : {"global", "const", "shared"}) {
        std::string table = "." + space + " .u32 table[3];";
        table += "." + space + " .u32 next;";
        CHECK(outcome("ld." + space + ".u32 %x32, [table+8];", table) == CUDA_SUCCESS);
        CHECK(outcome("ld." + space + ".u32 %x32, [table+12];", table) ==
              CUDA_ERROR_ILLEGAL_ADDRESS);
    }
}

TEST_CASE_METHOD(Gpu, "one stray lane among good ones is a fault") {
    const auto with_last_lane_off_by = [](const std::string& distance) {
        return outcome("setp.eq.u32 %p, %t, 31; selp.b64 %y, " + distance +
                       ", 0, %p; add.u64 %y, %y, %row; ld.global.u32 %x32, [%y];");
    };
    CHECK(with_last_lane_off_by("-992") == CUDA_SUCCESS);
    CHECK(with_last_lane_off_by("-996") == CUDA_ERROR_ILLEGAL_ADDRESS);
    CHECK(with_last_lane_off_by("0x100000000") == CUDA_ERROR_ILLEGAL_ADDRESS);
    CHECK(with_last_lane_off_by("2") == CUDA_ERROR_MISALIGNED_ADDRESS);
}

TEST_CASE_METHOD(Gpu, "a local access stays inside a live frame") {
    const std::string frame = ".local .align 4 .b8 frame[32]; mov.u64 %y, frame;";
    const std::string by_lane = frame + "mad.wide.u32 %y, %t, 1, %y;";
    CHECK(outcome(frame + "st.local.u32 [%y+28], 0;") == CUDA_SUCCESS);
    CHECK(outcome(frame + "st.local.u32 [%y+32], 0;") == CUDA_ERROR_ILLEGAL_ADDRESS);
    CHECK(outcome(frame + "ld.local.u32 %x32, [%y+-4];") == CUDA_ERROR_ILLEGAL_ADDRESS);
    CHECK(outcome(by_lane + "st.local.u8 [%y], 0;") == CUDA_SUCCESS);
    CHECK(outcome(by_lane + "st.local.u8 [%y+1], 0;") == CUDA_ERROR_ILLEGAL_ADDRESS);

    const std::string dangle = ".func (.param .b64 out) dangle() { .local .b32 word; .reg .b64 p;"
                               "mov.u64 p, word; st.param.b64 [out], p; ret; }";
    CHECK(outcome(".param .b64 r; call (r), dangle; ld.param.b64 %y, [r]; ld.local.u32 %x32, [%y];",
                  dangle) == CUDA_ERROR_ILLEGAL_ADDRESS);
}

TEST_CASE_METHOD(Gpu, "an address works only in its own state space") {
    const std::string table = ".const .u32 table[1];";
    const std::string address = "mov.u64 %y, table;";
    const std::string generic = address + "cvta.const.u64 %y, %y;";
    CHECK(outcome(generic + "ld.u32 %x32, [%y];", table) == CUDA_SUCCESS);
    CHECK(outcome(address + "ld.u32 %x32, [%y];", table) == CUDA_ERROR_ILLEGAL_ADDRESS);
    CHECK(outcome(generic + "ld.global.u32 %x32, [%y];", table) == CUDA_ERROR_ILLEGAL_ADDRESS);
    CHECK(outcome(generic + "st.u32 [%y], 0;", table) == CUDA_ERROR_ILLEGAL_ADDRESS);
}

TEST_CASE_METHOD(Gpu, "an access is aligned to its whole size") {
    CHECK(outcome("ld.global.v2.u32 {%x32, %y32}, [%row+8];") == CUDA_SUCCESS);
    CHECK(outcome("ld.global.v2.u32 {%x32, %y32}, [%row+4];") == CUDA_ERROR_MISALIGNED_ADDRESS);
    CHECK(outcome("st.global.u16 [%row+1], 0;") == CUDA_ERROR_MISALIGNED_ADDRESS);
    CHECK(outcome(".local .align 8 .b8 frame[16]; st.local.u64 [frame+4], 0;") ==
          CUDA_ERROR_MISALIGNED_ADDRESS);
}

TEST_CASE_METHOD(Gpu, "fresh memory is poisoned") {
    const std::vector<u64> poison{0xCDCDCDCDCDCDCDCD};
    CUdeviceptr fresh = 0;
    ok(cuMemAlloc(&fresh, 8));
    CHECK(download(fresh, 1) == poison);

    const std::string peek = ".func (.param .b64 out) peek() { .local .b64 word; .reg .b64 v;"
                             "ld.local.u64 v, [word]; st.local.u64 [word], 1;"
                             "st.param.b64 [out], v; ret; }";
    CHECK(run_threads(1, ".param .b64 r; call (r), peek; call (r), peek; ld.param.b64 %x, [r];",
                      peek) == poison);
}

TEST_CASE_METHOD(Gpu, "freed memory and host memory are out of a kernel's reach") {
    CUfunction function = kernel(module_around("").c_str());
    CUdeviceptr data = upload({0, 0, 0, 0});
    std::vector<u64> pageable(8);
    SECTION("freed") {
        ok(cuMemFree(data));
        upload({0, 0, 0, 0});
        CHECK(cuMemFree(data) == CUDA_ERROR_INVALID_VALUE);
        CHECK(cuMemsetD8Async(data, 0, 1, nullptr) == CUDA_ERROR_INVALID_VALUE);
    }
    SECTION("pageable") {
        data = std::bit_cast<CUdeviceptr>(pageable.data());
    }
    ok(launch(function, data, 1));
    CHECK(cuCtxSynchronize() == CUDA_ERROR_ILLEGAL_ADDRESS);
    CHECK_THAT(last_error(), mentions("outside every allocation (test, PTX line 13,"));
}

TEST_CASE_METHOD(Gpu, "a module with anything unknown or wrong is refused, and the text quoted") {
    const auto refused = [](const std::string& body, const std::string& quoted,
                            const std::string& declarations = "") {
        CAPTURE(body);
        CHECK(load(module_around(body, declarations)) == CUDA_ERROR_INVALID_PTX);
        CHECK_THAT(last_error(), mentions(quoted));
    };
    refused("frobnicate.b32 %x32;", "PTX line 18: unsupported instruction 'frobnicate.b32'");
    refused("add.sat.s32 %x32, %t, %t;", "'add.sat.s32'");
    refused("add.f32 %x32, %t, %t;", "'add.f32'");
    refused("ld.global.mmio.u32 %x32, [%row];", "'ld.global.mmio.u32'");
    refused("shfl.idx.b32 %x32, %t, 0, 31;", "'shfl.idx.b32'");
    refused("ret.later;", "'ret.later'");
    refused("add.u32 %x32, %t;", "number of operands");
    refused("add.u32 %x32, %t, %a;", "does not fit the operand '%a'");
    refused("mov.u32 %x32, %clock;", "unknown name '%clock'");
    refused("mov.u32 %tid.x, 0;", "cannot write to '%tid.x'");
    refused("{ inner: } bra inner;", "unknown label 'inner'");
    refused("addc.u32 %x32, 0, 0;", "sets the carry for 'addc.u32'");
    refused("sub.cc.u32 %x32, %t, 1; addc.u32 %x32, 0, 0;", "sets the carry for 'addc.u32'");
    refused("add.cc.u32 %x32, %t, 1; call f; addc.u32 %x32, 0, 0;", "sets the carry",
            ".func f() { ret; }");
    refused("call f;", "undefined function 'f'", ".extern .func f();");
    refused("call f;", "recursion through 'f'", ".func f() { call f; }");
    refused("call f;", "does not match", ".func f(.param .b32 n) { ret; }");
    refused(".param .b32 n; st.param.b32 [n+4], 0;", "out-of-bounds access to 'n'");
    refused("", "64 KiB of constant memory", ".const .b8 table[65537];");
    refused("mov.u32 %y32, words;", "48 KiB of static shared", ".shared .b8 words[49153];");
    refused(".local .b8 frame[524289];", "512 KiB of local memory");

    CHECK(load("no PTX at all") == CUDA_ERROR_INVALID_IMAGE);
    const std::string whole = module_around("");
    for (std::size_t length = whole.find(".entry") + 1; length < whole.rfind('}'); length += 7) {
        REQUIRE(load(whole.substr(0, length)) == CUDA_ERROR_INVALID_PTX);
    }
}

TEST_CASE_METHOD(Gpu, "PTX must not be newer than the card or the driver") {
    set("compute_capability", "7.5");
    CHECK(load(module_around("")) == CUDA_SUCCESS);
    set("compute_capability", "7.0");
    CHECK(load(module_around("")) == CUDA_ERROR_INVALID_PTX);
    set("compute_capability", "9.0");
    set("driver_version", "12090");
    CHECK(load(module_around("")) == CUDA_ERROR_UNSUPPORTED_PTX_VERSION);
}

TEST_CASE_METHOD(Gpu, "a launch keeps to the limits of the device and of the kernel") {
    const std::string header = ".version 9.0 .target sm_75 .address_size 64 .entry test()";
    CUfunction any = kernel((header + "{ ret; }").c_str());
    CUfunction small = kernel((header + ".maxntid 64, 1, 1 { ret; }").c_str());
    CUfunction exact = kernel((header + ".reqntid 8, 4 { ret; }").c_str());
    const auto accepts = [](CUfunction function, unsigned grid_y, unsigned x, unsigned y,
                            unsigned z, unsigned shared = 0) {
        return cuLaunchKernel(function, 1, grid_y, 1, x, y, z, shared, nullptr, nullptr, nullptr) ==
               CUDA_SUCCESS;
    };
    CHECK(accepts(any, 1, 4, 4, 64, 48 * 1024));
    CHECK(!accepts(any, 0, 1, 1, 1));
    CHECK(!accepts(any, 65536, 1, 1, 1));
    CHECK(!accepts(any, 1, 0, 1, 1));
    CHECK(!accepts(any, 1, 1, 1, 65));
    CHECK(!accepts(any, 1, 33, 32, 1));
    CHECK(!accepts(any, 1, 1, 1, 1, (48 * 1024) + 1));
    CHECK(accepts(small, 1, 64, 1, 1));
    CHECK(!accepts(small, 1, 65, 1, 1));
    CHECK(accepts(exact, 1, 8, 4, 1));
    CHECK(!accepts(exact, 1, 32, 1, 1));
    CHECK(!accepts(kernel(module_around("").c_str()), 1, 1, 1, 1)); // its parameter is missing
}

TEST_CASE_METHOD(Gpu, "shared memory above 48 KB must be asked for, and the card must have it") {
    const auto [capability, of_multiprocessor, of_block] =
        GENERATE(table<const char*, int, int>({{"7.5", 64, 64},
                                               {"8.0", 164, 163},
                                               {"8.9", 100, 99},
                                               {"9.0", 228, 227},
                                               {"12.0", 100, 99}}));
    CAPTURE(capability);
    set("compute_capability", capability);
    const auto kibibytes = [](CUdevice_attribute attribute) {
        int bytes = 0;
        ok(cuDeviceGetAttribute(&bytes, attribute, 0));
        return bytes / 1024;
    };
    CHECK(kibibytes(CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_MULTIPROCESSOR) == of_multiprocessor);
    CHECK(kibibytes(CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK_OPTIN) == of_block);

    CUfunction function = kernel(".version 9.0 .target sm_75 .address_size 64 .entry test() {"
                                 ".shared .b8 own[1024]; st.shared.u8 [own], 0; ret; }");
    const auto allows = [&](int bytes) {
        return cuFuncSetAttribute(function, CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES,
                                  bytes) == CUDA_SUCCESS;
    };
    const auto starts = [&](unsigned bytes) {
        return cuLaunchKernel(function, 1, 1, 1, 1, 1, 1, bytes, nullptr, nullptr, nullptr) ==
               CUDA_SUCCESS;
    };
    const int most = (of_block - 1) * 1024;
    CHECK(starts(47 * 1024));
    CHECK(!starts((47 * 1024) + 1));
    CHECK(!allows(most + 1));
    CHECK(allows(most));
    CHECK(starts(most));
    CHECK(!starts(most + 1));
    CHECK(allows(16));
    CHECK(!starts(17));
}
