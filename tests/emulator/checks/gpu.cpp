#include "gpu.hpp"

void ok(CUresult result) {
    INFO(last_error());
    REQUIRE(result == CUDA_SUCCESS);
}

void set(const char* setting, const char* value) {
    REQUIRE(pairwarp_emulator_set(setting, value) == 0);
}

std::int64_t count(const char* counter, const char* kernels) {
    return pairwarp_emulator_count(counter, kernels);
}

std::string last_error() {
    return pairwarp_emulator_last_error();
}

std::string module_around(const std::string& body, const std::string& declarations) {
    return ".version 9.0\n.target sm_75\n.address_size 64\n" + declarations + R"(
        .visible .entry test(.param .u64 data) {
            .reg .b64 %row, %a, %b, %c, %d, %x, %y;
            .reg .b32 %t, %a32, %b32, %c32, %d32, %x32, %y32;
            .reg .b16 %a16, %b16, %c16, %x16;
            .reg .pred %p, %q;
            mov.u32 %t, %tid.x;
            ld.param.u64 %row, [data];
            mad.wide.u32 %row, %t, 32, %row;
            ld.global.v2.u64 {%a, %b}, [%row];
            ld.global.v2.u64 {%c, %d}, [%row+16];
            cvt.u32.u64 %a32, %a; cvt.u32.u64 %b32, %b; cvt.u32.u64 %c32, %c; cvt.u32.u64 %d32, %d;
            mov.b32 {%a16, _}, %a32; mov.b32 {%b16, _}, %b32; mov.b32 {%c16, _}, %c32;
            mov.u64 %x, 0;
        )" +
           body + "\nst.global.u64 [%row], %x;\nret;\n}\n";
}

namespace {

void reset() {
    pairwarp_emulator_reset();
    set("quiet", "1");
}

} // namespace

Gpu::Gpu() {
    reset();
    ok(cuInit(0));
    ok(cuDevicePrimaryCtxRetain(&context, 0));
    ok(cuCtxPushCurrent(context));
}

Gpu::~Gpu() {
    cuCtxPopCurrent(nullptr);
    cuDevicePrimaryCtxRelease(0);
}

CUfunction Gpu::kernel(const void* image, const char* name) {
    CUmodule module = nullptr;
    CUfunction function = nullptr;
    ok(cuModuleLoadData(&module, image));
    ok(cuModuleGetFunction(&function, module, name));
    return function;
}

CUresult Gpu::load(const std::string& ptx) {
    CUmodule module = nullptr;
    return cuModuleLoadData(&module, ptx.c_str());
}

CUstream Gpu::stream(unsigned flags) {
    CUstream created = nullptr;
    ok(cuStreamCreate(&created, flags));
    return created;
}

CUdeviceptr Gpu::upload(const std::vector<u64>& words) {
    CUdeviceptr address = 0;
    ok(cuMemAlloc(&address, 8 * words.size()));
    ok(cuMemcpyHtoD(address, words.data(), 8 * words.size()));
    ok(cuStreamSynchronize(nullptr));
    return address;
}

std::vector<u64> Gpu::download(CUdeviceptr address, std::size_t words) {
    std::vector<u64> result(words);
    ok(cuMemcpyDtoH(result.data(), address, 8 * words));
    return result;
}

CUresult Gpu::launch(CUfunction function, CUdeviceptr data, unsigned threads, CUstream stream) {
    void* parameters[] = {&data};
    return cuLaunchKernel(function, 1, 1, 1, threads, 1, 1, 0, stream, parameters, nullptr);
}

std::vector<u64> Gpu::run(const std::string& body, const std::vector<u64>& inputs,
                          const std::string& declarations) {
    const CUdeviceptr data = upload(inputs);
    ok(launch(kernel(module_around(body, declarations).c_str()), data, inputs.size() / 4));
    const std::vector<u64> rows = download(data, inputs.size());
    ok(cuMemFree(data));
    std::vector<u64> results;
    for (std::size_t index = 0; index < rows.size(); index += 4) {
        results.push_back(rows[index]);
    }
    return results;
}

std::vector<u64> Gpu::run_threads(unsigned threads, const std::string& body,
                                  const std::string& declarations) {
    return run(body, std::vector<u64>(4 * threads), declarations);
}

CUresult Gpu::outcome(const std::string& body, const std::string& declarations, unsigned threads) {
    const CUdeviceptr data = upload(std::vector<u64>(4 * threads));
    ok(launch(kernel(module_around(body, declarations).c_str()), data, threads));
    const CUresult result = cuCtxSynchronize();
    UNSCOPED_INFO(last_error());
    reset();
    return result;
}
