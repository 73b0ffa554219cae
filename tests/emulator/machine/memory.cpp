#include "machine/memory.hpp"

#include <algorithm>
#include <atomic>
#include <bit>
#include <cstring>
#include <new>

namespace emulator {
namespace {

constexpr u64 allocation_alignment = 256;

bool precedes(u64 address, const std::shared_ptr<Region>& region) {
    return address < region->start();
}

} // namespace

Region::Region(u64 start, u64 size, u8 fill)
    : start_(start), size_(size),
      bytes_(static_cast<u8*>(operator new(size, std::align_val_t{allocation_alignment}))) {
    std::memset(bytes_.get(), fill, size);
}

std::shared_ptr<Region> Region::pinned(u64 size) {
    auto region = std::make_shared<Region>(0, size);
    region->start_ = std::bit_cast<u64>(region->bytes_.get());
    return region;
}

void Region::Release::operator()(u8* bytes) const {
    operator delete(bytes, std::align_val_t{allocation_alignment});
}

u64 reserve_global_address(u64 size, Owner owner) {
    constexpr u64 gap = u64{1} << 24U;
    static std::atomic<u64> next{allocation_alignment};
    return static_cast<u64>(owner) + next.fetch_add((size / gap + 2) * gap);
}

void AddressSpace::add(std::shared_ptr<Region> region) {
    const auto place =
        std::upper_bound(regions_.begin(), regions_.end(), region->start(), precedes);
    regions_.insert(place, std::move(region));
}

u8* AddressSpace::search(u64 address, u64 bytes) {
    const auto after = std::upper_bound(regions_.begin(), regions_.end(), address, precedes);
    if (after == regions_.begin() || !after[-1]->holds(address, bytes)) {
        return nullptr;
    }
    recent_ = after[-1].get();
    return recent_->at(address);
}

} // namespace emulator
