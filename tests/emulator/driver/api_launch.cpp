// The driver API: kernel launches.
#include "driver/queue.hpp"

#include <cstring>

using namespace emulator;

namespace {

void check_shape(const Launch& launch, const Kernel& kernel) {
    for (std::size_t axis = 0; axis < 3; ++axis) {
        require(launch.grid[axis] - 1 < max_grid[axis] && launch.block[axis] - 1 < max_block[axis],
                CUDA_ERROR_INVALID_VALUE, "a dimension is zero or too large");
    }
    const Function& function = *launch.kernel;
    require(launch.block[0] * launch.block[1] * launch.block[2] <= function.max_threads,
            CUDA_ERROR_INVALID_VALUE, "the block has more threads than the kernel allows");
    require(function.required_threads.value_or(launch.block) == launch.block,
            CUDA_ERROR_INVALID_VALUE, "the block is not of the shape that the kernel requires");
    require(launch.dynamic_shared_bytes <= kernel.most_dynamic_shared_bytes,
            CUDA_ERROR_INVALID_VALUE,
            "more dynamic shared memory than the kernel has been allowed");
    require(function.stack_bytes <= 512 * 1024, CUDA_ERROR_INVALID_VALUE,
            "a thread needs more than 512 KiB of local memory");
}

/// The kernel sees the allocations that are live now, and a copy of its parameters.
void map_memory(const Driver& driver, const Kernel& kernel, void* const* parameters,
                AddressSpace& memory) {
    for (const auto& [address, allocation] : driver.pinned_memory) {
        memory.add(allocation.region);
    }
    for (const auto& [address, allocation] : driver.device_memory) {
        if (allocation.context == kernel.context) {
            memory.add(allocation.region);
        }
    }
    for (const std::shared_ptr<Region>& variable : kernel.module->variables) {
        memory.add(variable);
    }
    for (const Variable& parameter : kernel.function->kernel_parameters) {
        require(parameters != nullptr && *parameters != nullptr, CUDA_ERROR_INVALID_VALUE,
                "a kernel parameter is missing");
        const u64 address = window(Space::parameter) + parameter.address;
        auto region = std::make_shared<Region>(address, parameter.size);
        std::memcpy(region->at(address), *parameters++, parameter.size);
        memory.add(std::move(region));
    }
}

void run_and_count(Launch& launch) {
    constexpr u64 threads_that_fill_a_multiprocessor = 256; // at 255 registers each
    u64 threads = 1;
    for (std::size_t axis = 0; axis < 3; ++axis) {
        threads *= u64{launch.grid[axis]} * launch.block[axis];
    }
    Work work = run(launch);
    const std::lock_guard lock(driver().mutex);
    if (threads < threads_that_fill_a_multiprocessor * driver().settings.multiprocessors) {
        work.small_launch_multiplies = work.wide_multiplies;
    }
    driver().counters.of(launch.kernel->name).work += work;
}

} // namespace

CUresult cuLaunchKernel(CUfunction f, unsigned int gridDimX, unsigned int gridDimY,
                        unsigned int gridDimZ, unsigned int blockDimX, unsigned int blockDimY,
                        unsigned int blockDimZ, unsigned int sharedMemBytes, CUstream hStream,
                        void** kernelParams, void** extra) {
    return enter(__func__, [&](Call& call) {
        const std::shared_ptr<Stream> stream = call.current_stream(hStream);
        const std::shared_ptr<Kernel> kernel = call.driver.kernels.at(f);
        require(kernel->context == stream->context, CUDA_ERROR_INVALID_HANDLE,
                "the kernel is not of the current context");
        require(extra == nullptr, CUDA_ERROR_NOT_SUPPORTED, "only kernelParams is emulated");

        Settings& settings = call.driver.settings;
        const auto launch = std::make_shared<Launch>();
        launch->program = kernel->module->program;
        launch->kernel = kernel->function;
        launch->grid = {gridDimX, gridDimY, gridDimZ};
        launch->block = {blockDimX, blockDimY, blockDimZ};
        launch->dynamic_shared_bytes = sharedMemBytes;
        launch->instruction_limit = settings.instruction_limit;
        check_shape(*launch, *kernel);
        Context& context = *kernel->context;
        call.driver.set_stack_limit(
            context, std::max<u64>(context.stack_limit, kernel->function->stack_bytes));
        map_memory(call.driver, *kernel, kernelParams, launch->memory);

        const std::string& name = kernel->function->name;
        const auto injects = [&](Trigger& trigger) {
            return call.driver.injects(trigger, name, kernel->context);
        };
        ++call.driver.counters.of(name).launches;
        launch->miscompute = injects(settings.miscompute);
        launch->corrupt_stores = injects(settings.corrupt_stores);
        Operation operation;
        if (!injects(settings.skip_launch)) {
            operation.run = [launch] { run_and_count(*launch); };
        }
        if (injects(settings.fail_wait)) {
            operation.run = [code = settings.fail_wait.code()] {
                throw Failure(code, std::string(injected_failure));
            };
        }
        submit(call, stream, std::move(operation));
    });
}
