// The memory of one stream: a block that is allocated once, and lent out in pieces.
#pragma once

#include "backends/backend.hpp"

#include <vector>

namespace pairwarp {

/// Allocating or freeing stalls a whole GPU, while lending costs nothing. A piece may be lent again
/// as soon as it is back, because all work on it is ordered by the one stream.
class Arena {
public:
    /// See DeviceTraits::alignment.
    Arena(Stream& stream, std::size_t alignment) : stream_(stream), alignment_(alignment) {}
    ~Arena() { drop_block(); }
    Arena(const Arena&) = delete;
    Arena& operator=(const Arena&) = delete;

    [[nodiscard]] std::size_t size() const { return size_; }

    /// Makes the block at least `size` bytes. What it has no room for is allocated apart, unless
    /// that would take the total past `limit`. Nothing may be on loan.
    void reserve(std::size_t size, std::size_t limit);

    /// More than zero bytes, which may hold anything. Throws OutOfMemory.
    Address lend(std::size_t size);

    void take_back(Address address) noexcept;

private:
    struct Piece {
        Address address;
        std::size_t offset;
        std::size_t size;
    };

    Address allocate_apart(std::size_t size);
    void drop_block() noexcept;

    Stream& stream_;
    std::size_t alignment_;
    Address block_ = 0;
    std::size_t size_ = 0;
    std::size_t limit_ = SIZE_MAX;
    std::vector<Piece> inside_; ///< by offset
    std::vector<Piece> apart_;
};

} // namespace pairwarp
