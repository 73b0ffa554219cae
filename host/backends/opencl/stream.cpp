#include "backends/opencl/stream.hpp"

#include "abi.h"

#include <algorithm>
#include <array>
#include <vector>

namespace pairwarp::opencl {
namespace {

constexpr std::uint8_t zero = 0;

Memory memory_at(Address address) {
    return reinterpret_cast<Memory>(address); // NOLINT(performance-no-int-to-ptr)
}

class OpenClStream final : public Stream {
public:
    OpenClStream(std::shared_ptr<Programs> programs, GroupSizes sizes)
        : programs_(std::move(programs)), sizes_(sizes),
          queue_(create("create a queue", api().clCreateCommandQueue, programs_->context(),
                        programs_->device(), 0)) {}

    ~OpenClStream() override {
        if (const Api* functions = api_if_ours()) {
            functions->clFinish(queue_.get()); // queued copies still read from uploads_
        }
    }

    // A driver may allocate at first use. That is forced here, with nothing else queued, so that a
    // later failure cannot be for lack of this memory.
    Address allocate(std::size_t size) override {
        wait();
        const std::string action = "allocate " + std::to_string(size) + " bytes";
        Int result = SUCCESS;
        Owned<Memory> memory(
            api().clCreateBuffer(programs_->context(), MEM_READ_WRITE, size, nullptr, &result));
        check(result, action, Phase::allocating);
        enqueue({action, Phase::allocating}, api().clEnqueueFillBuffer, memory.get(), &zero, 1,
                size - 1, 1);
        wait(Phase::allocating);
        return reinterpret_cast<Address>(memory.release());
    }

    // The driver keeps a buffer until the commands that use it have finished.
    void release(Address address) noexcept override { Release{}(memory_at(address)); }

    Address open_view(Address block, std::size_t offset, std::size_t size) override {
        const std::array<Size, 2> region{offset, size};
        return reinterpret_cast<Address>(create("divide a buffer", api().clCreateSubBuffer,
                                                memory_at(block), MEM_READ_WRITE,
                                                BUFFER_CREATE_TYPE_REGION, region.data())
                                             .release());
    }

    void close_view(Address view) noexcept override { release(view); }

    void clear(Address address, std::size_t size) override {
        enqueue({"clear a buffer"}, api().clEnqueueFillBuffer, memory_at(address), &zero, 1, 0,
                size);
    }

    void upload(Address destination, std::size_t size, const Fill& fill) override {
        auto& kept = uploads_.emplace_back(size);
        fill(kept);
        enqueue({"copy to the device"}, api().clEnqueueWriteBuffer, memory_at(destination), 0, 0,
                kept.size(), kept.data());
    }

    void copy(Address destination, std::size_t offset, Address source, std::size_t size) override {
        enqueue({"copy within the device"}, api().clEnqueueCopyBuffer, memory_at(source),
                memory_at(destination), 0, offset, size);
    }

    void download(std::span<std::uint8_t> destination, Address source,
                  std::size_t offset) override {
        wait();
        enqueue({"copy from the device"}, api().clEnqueueReadBuffer, memory_at(source), 1, offset,
                destination.size(), destination.data());
        wait();
    }

    void launch(const Launch& launch) override {
        const std::string action = "launch " + std::string(launch.kernel);
        const auto& [kernel, group, tables] = prepared(launch);
        for (Uint i = 0; i < launch.arguments.size(); ++i) {
            const KernelArgument& argument = launch.arguments[i];
            check(api().clSetKernelArg(kernel.get(), i, argument.size, argument.value), action);
        }
        if (launch.shared_bytes > 0) {
            check(api().clSetKernelArg(kernel.get(), launch.arguments.size(), launch.shared_bytes,
                                       nullptr),
                  action);
        }
        const Size global = (launch.threads + group - 1) / group * group;
        enqueue({action}, api().clEnqueueNDRangeKernel, kernel.get(), 1, nullptr, &global, &group);
        check(api().clFlush(queue_.get()), action); // or it might not start until we wait
    }

private:
    struct Prepared {
        Owned<Kernel> kernel;
        Size group_size;
        Owned<Memory> lane_tables;
    };

    struct Command {
        std::string action;
        Phase phase = Phase::working;
        Owned<Event> event = nullptr;
    };

    const Prepared& prepared(const Launch& launch) {
        const std::pair<std::string, std::string> key(launch.module, launch.kernel);
        if (!kernels_.contains(key)) {
            Owned<Kernel> kernel = programs_->kernel(launch.module, launch.kernel);
            const auto ask = api().clGetKernelWorkGroupInfo;
            const auto required = query<std::array<Size, 3>>(ask, kernel.get(), programs_->device(),
                                                             KERNEL_COMPILE_WORK_GROUP_SIZE);
            const auto most =
                query<Size>(ask, kernel.get(), programs_->device(), KERNEL_WORK_GROUP_SIZE);
            const Size block = launch.shared_bytes > 0 ? Size{SLOT_BLOCK_THREADS} : required[0];
            if (block > most) {
                throw DeviceError("the OpenCL device cannot fit " + std::to_string(block) +
                                  " lanes of " + key.first +
                                  " in a work-group: use layout=\"thread\"");
            }
            const auto preferred = query<Size>(ask, kernel.get(), programs_->device(),
                                               KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE);
            Prepared fresh{
                std::move(kernel),
                std::clamp<Size>(most, 1, std::clamp(preferred, sizes_.least, sizes_.most)),
                nullptr};
            fresh.group_size = block > 0 ? block : fresh.group_size;
            if (required[0] > 0) { // a team kernel, whose last argument is the backend's
                fresh.lane_tables = programs_->lane_tables(launch.module);
                Memory tables = fresh.lane_tables.get();
                check(api().clSetKernelArg(fresh.kernel.get(), launch.arguments.size(),
                                           sizeof(Address), static_cast<const void*>(&tables)),
                      "prepare " + key.second);
            }
            kernels_.emplace(key, std::move(fresh));
        }
        return kernels_.at(key);
    }

    template <class Enqueue, class... Arguments>
    void enqueue(Command command, Enqueue function, Arguments... arguments) {
        Event event = nullptr;
        check(function(queue_.get(), arguments..., 0, nullptr, &event), command.action,
              command.phase);
        command.event.reset(event);
        commands_.push_back(std::move(command));
    }

    /// clFinish need not report a command that failed. Only the command's own event does.
    void wait(Phase phase = Phase::working) {
        check(api().clFinish(queue_.get()), "finish its work", phase);
        for (const Command& command : commands_) {
            static_assert(COMPLETE == SUCCESS);
            check(query<Int>(api().clGetEventInfo, command.event.get(),
                             EVENT_COMMAND_EXECUTION_STATUS),
                  command.action, command.phase);
        }
        commands_.clear();
        uploads_.clear();
    }

    std::shared_ptr<Programs> programs_;
    GroupSizes sizes_;
    Owned<Queue> queue_;
    std::map<std::pair<std::string, std::string>, Prepared> kernels_;
    std::vector<Command> commands_;                  ///< since the last wait
    std::vector<std::vector<std::uint8_t>> uploads_; ///< the same
};

} // namespace

std::unique_ptr<Stream> open_stream(std::shared_ptr<Programs> programs, GroupSizes sizes) {
    return std::make_unique<OpenClStream>(std::move(programs), sizes);
}

} // namespace pairwarp::opencl
