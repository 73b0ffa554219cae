// Memory outside the register file and the local frames: ranges with exact bounds.
#pragma once

#include "machine/program.hpp"

#include <memory>
#include <vector>

namespace emulator {

/// Fills every byte that nothing has written yet.
constexpr u8 poison = 0xCD;

/// One allocation or variable, at a generic address.
class Region {
public:
    Region(u64 start, u64 size, u8 fill = poison);

    /// Page-locked host memory, whose device address is its host address.
    static std::shared_ptr<Region> pinned(u64 size);

    [[nodiscard]] u64 start() const { return start_; }
    [[nodiscard]] u64 size() const { return size_; }
    [[nodiscard]] bool holds(u64 address, u64 bytes) const {
        return address - start_ <= size_ && bytes <= size_ - (address - start_);
    }
    /// Requires `holds(address, 0)`.
    [[nodiscard]] u8* at(u64 address) const { return bytes_.get() + (address - start_); }

private:
    struct Release {
        void operator()(u8* bytes) const;
    };
    u64 start_;
    u64 size_;
    std::unique_ptr<u8, Release> bytes_;
};

/// Each has a range of global addresses, which starts at this value.
enum class Owner : u64 { module = u64{1} << 58U, allocation = u64{1} << 59U };

/// A global address for `size` bytes that was never given out before, so that a use after free
/// always faults. It is a multiple of 256, and not an address that the host can dereference.
u64 reserve_global_address(u64 size, Owner owner);

/// Whether a generic address is an allocation's.
constexpr bool is_allocated(u64 address) {
    return address >= static_cast<u64>(Owner::allocation) && address < window(Space::constant);
}

/// The regions that one launch can reach. It keeps them alive.
class AddressSpace {
public:
    void add(std::shared_ptr<Region> region);

    /// The host address of `bytes` bytes at a generic address, or null unless one region holds all.
    u8* find(u64 address, u64 bytes) {
        if (recent_ != nullptr && recent_->holds(address, bytes)) {
            return recent_->at(address);
        }
        return search(address, bytes);
    }

    /// The region of the last successful `find`.
    [[nodiscard]] const Region& recent() const { return *recent_; }

private:
    u8* search(u64 address, u64 bytes);

    std::vector<std::shared_ptr<Region>> regions_; ///< by address
    const Region* recent_ = nullptr;
};

} // namespace emulator
