#include "backends/opencl/stream.hpp"

#include <algorithm>
#include <array>
#include <vector>

namespace pairwarp::opencl {
namespace {

Memory memory_at(Address address) {
    return reinterpret_cast<Memory>(address); // NOLINT(performance-no-int-to-ptr)
}

class OpenClStream final : public Stream {
public:
    OpenClStream(std::shared_ptr<Programs> programs, std::size_t group_size)
        : programs_(std::move(programs)), group_size_(group_size),
          queue_(create("create a queue", api().clCreateCommandQueue, programs_->context(),
                        programs_->device(), 0)) {}

    ~OpenClStream() override {
        if (const Api* functions = api_if_ours()) {
            functions->clFinish(queue_.get()); // queued copies still read from uploads_
        }
    }

    Address allocate(std::size_t size) override {
        static constexpr std::uint8_t zero = 0;
        Owned<Memory> memory =
            create("allocate " + std::to_string(size) + " bytes", api().clCreateBuffer,
                   programs_->context(), MEM_READ_WRITE, size, nullptr);
        enqueue("clear a buffer", api().clEnqueueFillBuffer, memory.get(), &zero, 1, 0, size);
        return reinterpret_cast<Address>(memory.release());
    }

    // The driver keeps a buffer until the commands that use it have finished.
    void release(Address address) noexcept override { Release{}(memory_at(address)); }

    void upload(Address destination, Bytes source) override {
        if (!source.empty()) {
            const auto& copy = uploads_.emplace_back(source.begin(), source.end());
            enqueue("copy to the device", api().clEnqueueWriteBuffer, memory_at(destination), 0, 0,
                    copy.size(), copy.data());
        }
    }

    void download(std::span<std::uint8_t> destination, Address source) override {
        wait();
        if (!destination.empty()) {
            enqueue("copy from the device", api().clEnqueueReadBuffer, memory_at(source), 1, 0,
                    destination.size(), destination.data());
            wait();
        }
    }

    void launch(const Launch& launch) override {
        const std::string action = "launch " + std::string(launch.kernel);
        const auto& [kernel, group] = prepared(launch);
        for (Uint i = 0; i < launch.arguments.size(); ++i) {
            const KernelArgument& argument = launch.arguments[i];
            check(api().clSetKernelArg(kernel.get(), i, argument.size, argument.value), action);
        }
        const Size global = (launch.threads + group - 1) / group * group;
        enqueue(action, api().clEnqueueNDRangeKernel, kernel.get(), 1, nullptr, &global, &group);
        check(api().clFlush(queue_.get()), action); // or it might not start until we wait
    }

private:
    struct Prepared {
        Owned<Kernel> kernel;
        Size group_size;
    };

    struct Command {
        Owned<Event> event;
        std::string action;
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
            if (required[0] > most) {
                throw DeviceError("the OpenCL device cannot fit a warp of " + key.first +
                                  " in a work-group: use layout=\"thread\"");
            }
            const Size size =
                required[0] > 0 ? required[0] : std::clamp<Size>(most, 1, group_size_);
            kernels_.emplace(key, Prepared{std::move(kernel), size});
        }
        return kernels_.at(key);
    }

    template <class Enqueue, class... Arguments>
    void enqueue(const std::string& action, Enqueue function, Arguments... arguments) {
        Event event = nullptr;
        check(function(queue_.get(), arguments..., 0, nullptr, &event), action);
        commands_.push_back({Owned<Event>(event), action});
    }

    /// clFinish need not report a command that failed. Only the command's own event does.
    void wait() {
        check(api().clFinish(queue_.get()), "run the kernels");
        for (const Command& command : commands_) {
            static_assert(COMPLETE == SUCCESS);
            check(query<Int>(api().clGetEventInfo, command.event.get(),
                             EVENT_COMMAND_EXECUTION_STATUS),
                  command.action);
        }
        commands_.clear();
        uploads_.clear();
    }

    std::shared_ptr<Programs> programs_;
    Size group_size_;
    Owned<Queue> queue_;
    std::map<std::pair<std::string, std::string>, Prepared> kernels_;
    std::vector<Command> commands_;                  ///< since the last wait
    std::vector<std::vector<std::uint8_t>> uploads_; ///< the same
};

} // namespace

std::unique_ptr<Stream> open_stream(std::shared_ptr<Programs> programs, std::size_t group_size) {
    return std::make_unique<OpenClStream>(std::move(programs), group_size);
}

} // namespace pairwarp::opencl
