#include "device/arena.hpp"

#include "device/segments.hpp"

#include <algorithm>
#include <utility>

namespace pairwarp {

void Arena::reserve(std::size_t size, std::size_t limit) {
    if (alignment_ == 0) {
        return;
    }
    limit_ = limit;
    if (size > size_) {
        drop_block();
        block_ = stream_.allocate(size);
        size_ = size;
    }
}

Address Arena::lend(std::size_t size) {
    inside_.reserve(inside_.size() + 1);
    std::size_t offset = 0; // of the first gap that is wide enough
    auto next = inside_.begin();
    for (; next != inside_.end() && offset + size > next->offset; ++next) {
        offset = round_up(next->offset + next->size, alignment_);
    }
    if (offset + size > size_) {
        return allocate_apart(size);
    }
    return inside_.insert(next, {stream_.open_view(block_, offset, size), offset, size})->address;
}

Address Arena::allocate_apart(std::size_t size) {
    std::size_t total = size_ + size;
    for (const Piece& piece : apart_) {
        total += piece.size;
    }
    if (total > limit_) {
        throw OutOfMemory("a chunk has outgrown its share of the device's memory");
    }
    apart_.reserve(apart_.size() + 1);
    return apart_.emplace_back(Piece{stream_.allocate(size), 0, size}).address;
}

void Arena::take_back(Address address) noexcept {
    if (const auto piece = std::ranges::find(inside_, address, &Piece::address);
        piece != inside_.end()) {
        inside_.erase(piece);
        stream_.close_view(address);
    } else {
        apart_.erase(std::ranges::find(apart_, address, &Piece::address));
        stream_.release(address);
    }
}

void Arena::drop_block() noexcept {
    if (std::exchange(size_, 0) > 0) {
        stream_.release(block_);
    }
}

} // namespace pairwarp
