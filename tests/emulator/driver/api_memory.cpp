// The driver API: allocations, copies and fills.
#include "driver/queue.hpp"

#include <algorithm>
#include <cstring>

using namespace emulator;

namespace {

/// One end of a copy. `owner` keeps it alive, and is null for pageable host memory.
struct Buffer {
    u8* bytes;
    std::shared_ptr<void> owner;
};

const Allocation* find_allocation(const Heap& heap, u64 address) {
    const auto after = heap.upper_bound(address);
    if (after == heap.begin()) {
        return nullptr;
    }
    const Allocation& allocation = std::prev(after)->second;
    return allocation.region->holds(address, 1) ? &allocation : nullptr;
}

Buffer range_of(const Allocation& allocation, u64 address, u64 bytes) {
    require(allocation.region->holds(address, bytes), CUDA_ERROR_INVALID_VALUE,
            "the range runs past the end of its allocation");
    return {allocation.region->at(address), allocation.region};
}

Buffer buffer(Call& call, CUdeviceptr address, u64 bytes) {
    const Allocation* const allocation = find_allocation(call.driver.device_memory, address);
    require(allocation != nullptr && allocation->context == &call.context(),
            CUDA_ERROR_INVALID_VALUE, "the address is in no live allocation of this context");
    return range_of(*allocation, address, bytes);
}

Buffer buffer(Call& call, const void* pointer, u64 bytes) {
    require(pointer != nullptr, CUDA_ERROR_INVALID_VALUE, "the host pointer is null");
    const auto address = std::bit_cast<u64>(pointer);
    const Allocation* const pinned = find_allocation(call.driver.pinned_memory, address);
    return pinned != nullptr ? range_of(*pinned, address, bytes)
                             : Buffer{static_cast<u8*>(const_cast<void*>(pointer)), nullptr};
}

/// A pageable source is read at once, and a pageable destination is waited for, as the driver
/// stages them. Pinned memory is touched only when the copy runs.
template <class To, class From>
CUresult copy(const char* name, To to, From from, u64 bytes, CUstream handle, bool waits) {
    return enter(name, [&](Call& call) {
        const std::shared_ptr<Stream> stream = call.current_stream(handle);
        if (bytes == 0) {
            return;
        }
        const Buffer destination = buffer(call, to, bytes);
        Buffer source = buffer(call, from, bytes);
        const bool is_staged = !source.owner;
        if (is_staged) {
            auto staged = std::make_shared<std::vector<u8>>(source.bytes, source.bytes + bytes);
            source = {staged->data(), staged};
        }
        const auto run = [destination, source, bytes] {
            std::memcpy(destination.bytes, source.bytes, bytes);
        };
        const Ticket ticket = submit(call, stream, {run, {}});
        if ((waits && !is_staged) || !destination.owner) {
            wait(call, ticket);
        }
    });
}

u64 free_bytes(Call& call) {
    return call.driver.free_bytes(call.context());
}

Allocation take_allocation(Heap& heap, u64 address) {
    const auto node = heap.extract(address);
    require(!node.empty(), CUDA_ERROR_INVALID_VALUE,
            "the address is not that of a live allocation");
    return node.mapped();
}

} // namespace

CUresult cuMemGetInfo(size_t* free, size_t* total) {
    return enter(__func__, [&](Call& call) {
        output(free) = free_bytes(call);
        output(total) = call.driver.settings.memory;
    });
}

CUresult cuMemAlloc(CUdeviceptr* dptr, size_t bytesize) {
    return enter(__func__, [&](Call& call) {
        Context& context = call.context();
        CUdeviceptr& address = output(dptr);
        require(bytesize != 0, CUDA_ERROR_INVALID_VALUE, "the size is zero");
        require(bytesize <= free_bytes(call), CUDA_ERROR_OUT_OF_MEMORY, "the device is full");
        auto region =
            std::make_shared<Region>(reserve_global_address(bytesize, Owner::allocation), bytesize);
        address = region->start();
        call.driver.device_memory[address] = {&context, std::move(region)};
        context.allocated_bytes += bytesize;
        Counters& counters = call.driver.counters;
        ++counters.allocations;
        counters.peak_bytes = std::max(counters.peak_bytes, call.driver.live_bytes());
    });
}

CUresult cuMemFree(CUdeviceptr dptr) {
    return enter_to_release(__func__, [&](Call& call) {
        call.context();
        if (dptr != 0) {
            const Allocation allocation = take_allocation(call.driver.device_memory, dptr);
            allocation.context->allocated_bytes -= allocation.region->size();
        }
    });
}

CUresult cuMemAllocHost(void** pp, size_t bytesize) {
    return enter(__func__, [&](Call& call) {
        Context& context = call.context();
        void*& pointer = output(pp);
        require(bytesize != 0, CUDA_ERROR_INVALID_VALUE, "the size is zero");
        const std::shared_ptr<Region> region = Region::pinned(bytesize);
        call.driver.pinned_memory[region->start()] = {&context, region};
        pointer = region->at(region->start());
        ++call.driver.counters.allocations;
    });
}

CUresult cuMemFreeHost(void* p) {
    return enter_to_release(__func__, [&](Call& call) {
        call.context();
        if (p != nullptr) {
            take_allocation(call.driver.pinned_memory, std::bit_cast<u64>(p));
        }
    });
}

CUresult cuMemcpyHtoD(CUdeviceptr dstDevice, const void* srcHost, size_t ByteCount) {
    return copy(__func__, dstDevice, srcHost, ByteCount, nullptr, true);
}

CUresult cuMemcpyDtoH(void* dstHost, CUdeviceptr srcDevice, size_t ByteCount) {
    return copy(__func__, dstHost, srcDevice, ByteCount, nullptr, true);
}

CUresult cuMemcpyHtoDAsync(CUdeviceptr dstDevice, const void* srcHost, size_t ByteCount,
                           CUstream hStream) {
    return copy(__func__, dstDevice, srcHost, ByteCount, hStream, false);
}

CUresult cuMemcpyDtoHAsync(void* dstHost, CUdeviceptr srcDevice, size_t ByteCount,
                           CUstream hStream) {
    return copy(__func__, dstHost, srcDevice, ByteCount, hStream, false);
}

CUresult cuMemcpyDtoDAsync(CUdeviceptr dstDevice, CUdeviceptr srcDevice, size_t ByteCount,
                           CUstream hStream) {
    return copy(__func__, dstDevice, srcDevice, ByteCount, hStream, false);
}

CUresult cuMemsetD8Async(CUdeviceptr dstDevice, unsigned char uc, size_t N, CUstream hStream) {
    return enter(__func__, [&](Call& call) {
        const std::shared_ptr<Stream> stream = call.current_stream(hStream);
        if (N != 0) {
            const Buffer destination = buffer(call, dstDevice, N);
            const auto run = [destination, uc, N] { std::memset(destination.bytes, uc, N); };
            submit(call, stream, {run, {}});
        }
    });
}
