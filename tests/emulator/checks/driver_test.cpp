// Contexts, memory and stream order, against NVIDIA's driver API reference.
#include "gpu.hpp"

#include <future>

#include <sys/wait.h>
#include <unistd.h>

namespace {

CUfunction increment() {
    return Gpu::kernel(module_around("add.u64 %x, %a, 1;").c_str());
}

u64* pinned(std::size_t words) {
    void* pointer = nullptr;
    ok(cuMemAllocHost(&pointer, 8 * words));
    return static_cast<u64*>(pointer);
}

} // namespace

TEST_CASE_METHOD(Gpu, "each thread has its own stack of contexts") {
    CUdeviceptr address = 0;
    CHECK(std::async(std::launch::async, [&] { return cuMemAlloc(&address, 8); }).get() ==
          CUDA_ERROR_INVALID_CONTEXT);

    CUcontext current = nullptr;
    ok(cuCtxPushCurrent(context));
    ok(cuCtxSetCurrent(nullptr));
    ok(cuCtxPopCurrent(&current));
    CHECK(current == context);
    ok(cuCtxGetCurrent(&current));
    CHECK(current == nullptr);
    CHECK(cuCtxPopCurrent(&current) == CUDA_ERROR_INVALID_CONTEXT);
    CHECK(cuMemAlloc(&address, 8) == CUDA_ERROR_INVALID_CONTEXT);
}

TEST_CASE_METHOD(Gpu, "the last release destroys a context and what is in it") {
    CUstream old_stream = stream();
    upload({1, 2});
    ok(cuDevicePrimaryCtxRelease(0));
    CHECK(count("leaked_bytes") == 16);
    CHECK(cuCtxSynchronize() == CUDA_ERROR_CONTEXT_IS_DESTROYED);
    CHECK(cuDevicePrimaryCtxRelease(0) == CUDA_ERROR_INVALID_CONTEXT);
    ok(cuDevicePrimaryCtxRetain(&context, 0));
    CHECK(cuStreamSynchronize(old_stream) == CUDA_ERROR_INVALID_HANDLE);
}

TEST_CASE_METHOD(Gpu, "two devices share nothing") {
    CUcontext second = nullptr;
    CHECK(cuDevicePrimaryCtxRetain(&second, 1) == CUDA_ERROR_INVALID_DEVICE);
    set("devices", "2");
    CUfunction first_kernel = increment();
    CUstream first_stream = stream();
    const CUdeviceptr first_data = upload({0, 0, 0, 0});
    ok(cuDevicePrimaryCtxRetain(&second, 1));
    ok(cuCtxPushCurrent(second));
    const CUdeviceptr data = upload({0, 0, 0, 0});
    CHECK(launch(first_kernel, data, 1) == CUDA_ERROR_INVALID_HANDLE);
    CHECK(launch(increment(), data, 1, first_stream) == CUDA_ERROR_INVALID_HANDLE);
    CHECK(cuMemsetD8Async(first_data, 0, 1, nullptr) == CUDA_ERROR_INVALID_VALUE);
    ok(launch(increment(), first_data, 1));
    CHECK(cuCtxSynchronize() == CUDA_ERROR_ILLEGAL_ADDRESS);
    ok(cuCtxPopCurrent(nullptr));
    CHECK(cuCtxSynchronize() == CUDA_SUCCESS);
    ok(cuDevicePrimaryCtxRelease(1));
}

TEST_CASE_METHOD(Gpu, "memory runs out, and copies and fills stay in bounds") {
    set("memory", "100");
    const CUdeviceptr data = upload({1, 2, 3, 4});
    std::size_t free = 0;
    std::size_t total = 0;
    ok(cuMemGetInfo(&free, &total));
    CHECK((free == 68 && total == 100));
    CUdeviceptr more = 0;
    CHECK(cuMemAlloc(&more, 69) == CUDA_ERROR_OUT_OF_MEMORY);
    CHECK(cuMemAlloc(&more, 0) == CUDA_ERROR_INVALID_VALUE);

    CHECK(cuMemcpyHtoDAsync(data + 1, pinned(4), 32, nullptr) == CUDA_ERROR_INVALID_VALUE);
    CHECK(cuMemcpyDtoHAsync(pinned(3), data, 32, nullptr) == CUDA_ERROR_INVALID_VALUE);
    CHECK(cuMemsetD8Async(data, 0, 33, nullptr) == CUDA_ERROR_INVALID_VALUE);
    CHECK(cuMemFree(data + 8) == CUDA_ERROR_INVALID_VALUE);
    ok(cuMemsetD8Async(data + 17, 0xAB, 2, nullptr));
    CHECK(download(data, 4) == std::vector<u64>{1, 2, 0xABAB03, 4});
}

TEST_CASE_METHOD(Gpu, "work happens when something waits for it") {
    CUstream queue = stream();
    const CUdeviceptr data = upload({0, 0, 0, 0});
    u64* const source = pinned(1);
    u64* const destination = pinned(2);
    u64 pageable = 5;
    *source = 1;
    *destination = 0;
    ok(cuMemcpyHtoDAsync(data, source, 8, queue));
    ok(cuMemcpyHtoDAsync(data + 8, &pageable, 8, queue));
    ok(launch(increment(), data, 1, queue));
    ok(cuMemcpyDtoHAsync(destination, data, 16, queue));
    *source = 10;
    pageable = 50;
    ok(cuStreamSynchronize(stream()));
    CHECK(*destination == 0);

    SECTION("by synchronizing") {
        ok(cuStreamSynchronize(queue));
    }
    SECTION("even if its memory and its stream are gone") {
        ok(cuMemFree(data));
        ok(cuStreamDestroy(queue));
    }
    CHECK(destination[0] == 11);
    CHECK(destination[1] == 5);
}

TEST_CASE_METHOD(Gpu, "only a blocking stream is ordered with the default stream") {
    const CUdeviceptr data = upload({0, 0, 0, 0});
    ok(launch(increment(), data, 1, stream(CU_STREAM_NON_BLOCKING)));
    CHECK(download(data, 1)[0] == 0);
    ok(launch(increment(), data, 1, stream(CU_STREAM_DEFAULT)));
    CHECK(download(data, 1)[0] == 1);
}

TEST_CASE_METHOD(Gpu, "a kernel's fault surfaces at the wait, and stays") {
    CUstream queue = stream();
    const CUdeviceptr data = upload({0, 0, 0, 0});
    u64* const result = pinned(1);
    *result = 7;
    ok(launch(increment(), 0, 1, queue));
    ok(cuMemcpyDtoHAsync(result, data, 8, queue));
    CHECK(cuStreamSynchronize(queue) == CUDA_ERROR_ILLEGAL_ADDRESS);
    CHECK(*result == 7);
    CHECK(cuMemsetD8Async(data, 0, 1, nullptr) == CUDA_ERROR_ILLEGAL_ADDRESS);
    CHECK(cuMemFree(data) == CUDA_ERROR_ILLEGAL_ADDRESS);
    CHECK(count("live_bytes") == 0);

    const char* name = nullptr;
    ok(cuGetErrorName(CUDA_ERROR_ILLEGAL_ADDRESS, &name));
    CHECK(std::string(name) == "CUDA_ERROR_ILLEGAL_ADDRESS");
}

TEST_CASE_METHOD(Gpu, "a kernel dies with its module") {
    CUmodule module = nullptr;
    CUfunction function = nullptr;
    ok(cuModuleLoadData(&module, module_around("").c_str()));
    CHECK(cuModuleGetFunction(&function, module, "absent") == CUDA_ERROR_NOT_FOUND);
    ok(cuModuleGetFunction(&function, module, "test"));
    ok(cuModuleUnload(module));
    CHECK(launch(function, 0, 1) == CUDA_ERROR_INVALID_HANDLE);
}

TEST_CASE_METHOD(Gpu, "threads work in their own streams at once") {
    CUfunction function = increment();
    const auto work = [&](CUstream queue, CUdeviceptr data) {
        u64 result = 0;
        cuCtxPushCurrent(context);
        for (int round = 0; round < 100; ++round) {
            launch(function, data, 64, queue);
            round % 10 == 0 ? cuCtxSynchronize() : cuStreamSynchronize(queue);
        }
        cuMemcpyDtoHAsync(&result, data, 8, queue);
        return result;
    };
    std::vector<std::future<u64>> results(8);
    for (auto& result : results) {
        result = std::async(std::launch::async, work, stream(), upload(std::vector<u64>(256)));
    }
    for (auto& result : results) {
        CHECK(result.get() == 100);
    }
}

TEST_CASE_METHOD(Gpu, "a child forked after cuInit cannot use the driver") {
    const pid_t child = fork();
    if (child == 0) {
        _exit(cuInit(0));
    }
    int status = 0;
    REQUIRE(waitpid(child, &status, 0) == child);
    CHECK(WEXITSTATUS(status) == CUDA_ERROR_NOT_INITIALIZED);
}
