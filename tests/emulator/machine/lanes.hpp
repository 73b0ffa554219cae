// What an instruction sees of its warp, and the means to write one as a loop over lanes.
#pragma once

#include "machine/memory.hpp"
#include "machine/program.hpp"

#include <bit>
#include <vector>

namespace emulator {

struct alignas(64) Row {
    u32 lane[warp_size];
};

/// The local memory of one call. Word `w` of every lane is row `w`.
struct LocalFrame {
    Row* rows;
    u32 bytes;
};

/// A local address is a frame's number (from one) above an offset of this many bits, so an access
/// that leaves its frame does not land in another.
constexpr u32 frame_offset_bits = 20;

struct LaneState {
    Row selected{}; ///< all ones in the active lanes, zero elsewhere
    Row* registers = nullptr;
    u32 active = 0;
    u32 active_count = 0;
    u32 octets = 0; ///< no lane from 8 * octets on is active
    std::vector<LocalFrame> frames;
    AddressSpace* memory = nullptr;
    bool corrupt_stores = false;
    u64 local_load_bytes = 0;
    u64 local_store_bytes = 0;
    u64 global_bytes = 0;

    [[nodiscard]] u32* row(Slot slot) const { return registers[slot].lane; }
    [[nodiscard]] u32 first_lane() const { return std::countr_zero(active); }
};

/// Calls `body(lane)` for the active lanes and maybe others, in a loop that can be vectorised: no
/// call may read what another writes.
template <class Body>
[[gnu::always_inline]] inline void across_lanes(const LaneState& state, Body body) {
    const std::size_t width = std::size_t{state.octets} * 8;
#ifndef __clang__
#pragma GCC ivdep
#endif
    for (std::size_t lane = 0; lane < width; ++lane) {
        body(lane);
    }
}

/// Calls `body(lane)` for each lane in `mask`, in order.
template <class Body>
void for_each_lane(u32 mask, Body body) {
    for (; mask != 0; mask &= mask - 1) {
        body(static_cast<u32>(std::countr_zero(mask)));
    }
}

/// The bits of `set` where `mask` has ones, and those of `clear` elsewhere.
constexpr u32 blend(u32 mask, u32 set, u32 clear) {
    return (set & mask) | (clear & ~mask);
}

/// Whether all active lanes of a row hold the same word.
inline bool is_uniform(const LaneState& state, const u32* row) {
    const u32 first = row[state.first_lane()];
    u32 differences = 0;
    across_lanes(state, [&](std::size_t lane) {
        differences |= (row[lane] ^ first) & state.selected.lane[lane];
    });
    return differences == 0;
}

#ifdef __x86_64__
template <Handler handler>
[[gnu::target("avx2"), gnu::flatten]] void with_avx2(LaneState& state, const Instruction& op) {
    handler(state, op);
}

/// Whether to use AVX2: the processor has it, and PAIRWARP_EMULATOR_PORTABLE is not set.
bool use_avx2();
#endif

/// `handler`, compiled for the widest vectors of this processor. The choice is made here because
/// the resolvers of `target_clones` run before ThreadSanitizer is ready, and crash.
template <Handler handler>
Handler vectorised() {
#ifdef __x86_64__
    if (use_avx2()) {
        return with_avx2<handler>;
    }
#endif
    return handler;
}

} // namespace emulator
