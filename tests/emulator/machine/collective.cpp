#include "machine/collective.hpp"

#include "failure.hpp"
#include "machine/lanes.hpp"

namespace emulator {
namespace {

enum class Shuffle : u8 { up, down, butterfly, index };

struct Source {
    u32 lane;
    u32 in_range;
};

/// The lane that `lane` reads, by the pseudocode of shfl.sync in the PTX ISA.
template <Shuffle mode>
Source source_of(u32 lane, u32 b, u32 c) {
    const u32 segment = c >> 8U & 31U;
    const auto bound = static_cast<s32>(blend(segment, lane, c & 31U));
    b &= 31U;
    const auto wanted = static_cast<s32>(mode == Shuffle::up          ? lane - b
                                         : mode == Shuffle::down      ? lane + b
                                         : mode == Shuffle::butterfly ? lane ^ b
                                                                      : blend(segment, lane, b));
    const bool in_range = mode == Shuffle::up ? wanted >= bound : wanted <= bound;
    return {in_range ? static_cast<u32>(wanted) : lane, in_range ? 1U : 0U};
}

template <Shuffle mode>
void shuffle(LaneState& state, const Instruction& op) {
    const Row values = state.registers[op.in[0]];
    const u32* const b = state.row(op.in[1]);
    const u32* const c = state.row(op.in[2]);
    const u32* const members = state.row(op.in[3]);
    Row sources;
    Row in_range;
    u32 absent = 0;
    for (u32 lane = 0; lane < warp_size; ++lane) {
        const Source source = source_of<mode>(lane, b[lane], c[lane]);
        sources.lane[lane] = source.lane;
        in_range.lane[lane] = source.in_range;
        absent |= ~(members[lane] & state.active) >> source.lane & state.selected.lane[lane];
    }
    require((absent & 1U) == 0, CUDA_ERROR_ILLEGAL_INSTRUCTION,
            "a shuffle reads a lane that is inactive or not a member");
    u32* const out = state.row(op.out[0]);
    for (u32 lane = 0; lane < warp_size; ++lane) {
        out[lane] = values.lane[sources.lane[lane]];
    }
    if (op.outputs == 2) {
        state.registers[op.out[1]] = in_range;
    }
}

/// `outcome(ayes, voters)` is a lane's result, from masks of the members that are active.
template <u32 (*outcome)(u32, u32)>
void vote(LaneState& state, const Instruction& op) {
    const u32* const predicate = state.row(op.in[0]);
    const u32* const members = state.row(op.in[1]);
    u32* const out = state.row(op.out[0]);
    u32 ayes = 0;
    for (u32 lane = 0; lane < warp_size; ++lane) {
        ayes |= (predicate[lane] & 1U) << lane;
    }
    const u32 active = state.active;
    across_lanes(state, [&](std::size_t lane) {
        const u32 voters = members[lane] & active;
        out[lane] = outcome(ayes & voters, voters);
    });
}

u32 all(u32 ayes, u32 voters) {
    return ayes == voters ? 1 : 0;
}
u32 any(u32 ayes, u32 /*voters*/) {
    return ayes != 0 ? 1 : 0;
}
u32 unanimous(u32 ayes, u32 voters) {
    return ayes == 0 || ayes == voters ? 1 : 0;
}
u32 ballot(u32 ayes, u32 /*voters*/) {
    return ayes;
}

void active_mask(LaneState& state, const Instruction& op) {
    for_each_lane(state.active, [&](u32 lane) { state.row(op.out[0])[lane] = state.active; });
}

} // namespace

Handler shuffle_handler(std::string_view mode) {
    return mode == "up.b32"     ? vectorised<shuffle<Shuffle::up>>()
           : mode == "down.b32" ? vectorised<shuffle<Shuffle::down>>()
           : mode == "bfly.b32" ? vectorised<shuffle<Shuffle::butterfly>>()
           : mode == "idx.b32"  ? vectorised<shuffle<Shuffle::index>>()
                                : nullptr;
}

Handler vote_handler(std::string_view mode) {
    return mode == "all.pred"     ? vectorised<vote<all>>()
           : mode == "any.pred"   ? vectorised<vote<any>>()
           : mode == "uni.pred"   ? vectorised<vote<unanimous>>()
           : mode == "ballot.b32" ? vectorised<vote<ballot>>()
                                  : nullptr;
}

Handler active_mask_handler() {
    return active_mask;
}

} // namespace emulator
