#include "machine/access.hpp"

#include "failure.hpp"
#include "machine/lanes.hpp"
#include "machine/semantics.hpp"

#include <algorithm>
#include <cinttypes>
#include <cstdio>
#include <cstring>
#include <limits>
#include <span>

namespace emulator {
namespace {

/// Where an access lands: in `bytes`, or else at `offset` of the local frame `rows`.
struct Place {
    u8* bytes;
    Row* rows;
    u32 offset;

    [[nodiscard]] u8* element(u32 lane, u32 distance) const {
        if (rows == nullptr) {
            return bytes + distance;
        }
        const u32 at = offset + distance;
        return reinterpret_cast<u8*>(&rows[at / 4].lane[lane]) + at % 4;
    }
};

[[noreturn, gnu::noinline]] void fault(CUresult code, const char* why, u32 lane, u64 address,
                                       u32 bytes) {
    std::array<char, 160> text{};
    std::snprintf(text.data(), text.size(), "lane %u: access to %u bytes at 0x%" PRIx64 " %s", lane,
                  bytes, address, why);
    throw Failure(code, text.data());
}

/// Checks one lane's access of `bytes` bytes, a power of two, as the hardware would.
template <bool writes>
Place locate(LaneState& state, const Instruction& op, u32 lane, u32 bytes) {
    u64 address = (u64{state.row(op.in[1])[lane]} << 32U | state.row(op.in[0])[lane]) + op.offset;
    if ((address & (bytes - 1)) != 0) {
        fault(CUDA_ERROR_MISALIGNED_ADDRESS, "is misaligned", lane, address, bytes);
    }
    if (op.space == Space::shared) {
        address &= 0xFFFFFFFF; // shared addresses are 32 bits wide, and wrap
    }
    if (op.space != Space::generic && address >= window(Space::constant)) {
        fault(CUDA_ERROR_ILLEGAL_ADDRESS, "is in another state space", lane, address, bytes);
    }
    const u64 generic = address + window(op.space);
    const auto space = static_cast<Space>(generic >> 60U);
    if (space == Space::local) {
        const u64 frame = ((generic - window(Space::local)) >> frame_offset_bits) - 1;
        const u32 offset = generic & ((1U << frame_offset_bits) - 1);
        if (frame >= state.frames.size() || offset + bytes > state.frames[frame].bytes) {
            fault(CUDA_ERROR_ILLEGAL_ADDRESS, "is outside every local frame", lane, address, bytes);
        }
        return {nullptr, state.frames[frame].rows, offset};
    }
    if (writes && (space == Space::constant || space == Space::parameter)) {
        fault(CUDA_ERROR_ILLEGAL_ADDRESS, "writes read-only memory", lane, address, bytes);
    }
    u8* const found = state.memory->find(generic, bytes);
    if (found == nullptr) {
        fault(CUDA_ERROR_ILLEGAL_ADDRESS, "is outside every allocation", lane, address, bytes);
    }
    return {found, nullptr, 0};
}

/// Whether every active lane's access is as good as the first's, which lands at `first_bytes` in
/// the most recent region: aligned, and inside that region.
bool stays_in_region(const LaneState& state, const Instruction& op, const u8* first_bytes,
                     u32 bytes) {
    const Region& region = state.memory->recent();
    const u32* const low = state.row(op.in[0]);
    const u32* const high = state.row(op.in[1]);
    const u32 first = state.first_lane();
    const s64 start = low[first] - (first_bytes - region.at(region.start()));
    const u32 least = std::max<s64>(start, 0);
    const u32 most = std::min<s64>(start + static_cast<s64>(region.size() - bytes), ~0U);
    u32 strays = 0;
    across_lanes(state, [&](std::size_t lane) {
        const u32 stray = (high[lane] ^ high[first]) | ((low[lane] ^ low[first]) & (bytes - 1)) |
                          (low[lane] - least > most - least ? 1U : 0U);
        strays |= stray & state.selected.lane[lane];
    });
    return strays == 0;
}

/// Calls `access(lane, place)` for each active lane. Gives the bytes that were in local memory.
template <bool writes, class Access>
u32 for_each_place(LaneState& state, const Instruction& op, u32 bytes, Access access) {
    u8* const first_bytes = locate<writes>(state, op, state.first_lane(), bytes).bytes;
    if (first_bytes != nullptr && stays_in_region(state, op, first_bytes, bytes)) {
        const u32* const low = state.row(op.in[0]);
        const s64 first_low = low[state.first_lane()];
        for_each_lane(state.active, [&](u32 lane) {
            access(lane, Place{first_bytes + (low[lane] - first_low), nullptr, 0});
        });
        return 0;
    }
    u32 local_bytes = 0;
    for_each_lane(state.active, [&](u32 lane) {
        const Place place = locate<writes>(state, op, lane, bytes);
        access(lane, place);
        local_bytes += place.bytes == nullptr ? bytes : 0;
    });
    return local_bytes;
}

bool has_uniform_address(const LaneState& state, const Instruction& op) {
    const u32* const low = state.row(op.in[0]);
    const u32* const high = state.row(op.in[1]);
    const u32 first = state.first_lane();
    u32 differences = 0;
    across_lanes(state, [&](std::size_t lane) {
        const u32 difference = (low[lane] ^ low[first]) | (high[lane] ^ high[first]);
        differences |= difference & state.selected.lane[lane];
    });
    return differences == 0;
}

/// An access counts as global for all the active lanes if it is so for the first.
void count_if_global(LaneState& state, const Instruction& op, u32 bytes) {
    const u64 high = state.row(op.in[1])[state.first_lane()];
    if (is_allocated((high << 32U) + window(op.space))) {
        state.global_bytes += u64{bytes} * state.active_count;
    }
}

template <class Element>
u32 read_element(const u8* bytes) {
    Element element;
    std::memcpy(&element, bytes, sizeof element);
    return static_cast<u32>(+element);
}

template <class Element>
void load_uniform(LaneState& state, const Instruction& op) {
    const u32 bytes = op.outputs * sizeof(Element);
    const Place place = locate<false>(state, op, state.first_lane(), bytes);
    for (u32 index = 0; index < op.outputs; ++index) {
        u32* const out = state.row(op.out[index]);
        const u32 at = place.offset + index * sizeof(Element);
        if (place.bytes != nullptr) {
            const u32 value = read_element<Element>(place.bytes + at);
            across_lanes(state, [&](std::size_t lane) { out[lane] = value; });
        } else {
            const u32* const words = place.rows[at / 4].lane;
            const u32 shift = sizeof(Element) == 4 ? 0 : at % 4 * 8;
            across_lanes(state, [&](std::size_t lane) {
                out[lane] = static_cast<u32>(+static_cast<Element>(words[lane] >> shift));
            });
        }
    }
    state.local_load_bytes += place.bytes == nullptr ? bytes * state.active_count : 0;
}

template <class Element>
void load_by_lane(LaneState& state, const Instruction& op) {
    const u32 elements = op.outputs;
    const auto access = [&](u32 lane, const Place& place) {
        for (u32 index = 0; index < elements; ++index) {
            state.row(op.out[index])[lane] =
                read_element<Element>(place.element(lane, index * sizeof(Element)));
        }
    };
    state.local_load_bytes += for_each_place<false>(state, op, elements * sizeof(Element), access);
}

template <class Element>
void load(LaneState& state, const Instruction& first) {
    const bool is_uniform = has_uniform_address(state, first);
    for (const Instruction& op : std::span(&first, first.run)) {
        count_if_global(state, op, op.outputs * sizeof(Element));
        if (is_uniform) {
            load_uniform<Element>(state, op);
        } else {
            load_by_lane<Element>(state, op);
        }
    }
}

/// Returns false, having stored nothing, unless the address is local.
template <class Element>
bool store_uniform(LaneState& state, const Instruction& op) {
    const u32 elements = op.inputs - 2;
    const u32 bytes = elements * sizeof(Element);
    const Place place = locate<true>(state, op, state.first_lane(), bytes);
    if (place.bytes != nullptr) {
        return false;
    }
    for (u32 index = 0; index < elements; ++index) {
        const u32* const in = state.row(op.in[2 + index]);
        const u32 at = place.offset + index * sizeof(Element);
        u32* const words = place.rows[at / 4].lane;
        const u32 shift = sizeof(Element) == 4 ? 0 : at % 4 * 8;
        const u32 field = u32{std::numeric_limits<Element>::max()} << shift;
        across_lanes(state, [&](std::size_t lane) {
            words[lane] = blend(state.selected.lane[lane] & field, in[lane] << shift, words[lane]);
        });
    }
    state.local_store_bytes += bytes * state.active_count;
    return true;
}

template <class Element>
void store_by_lane(LaneState& state, const Instruction& op) {
    const u32 elements = op.inputs - 2;
    const auto access = [&](u32 lane, const Place& place) {
        const u32 flip = state.corrupt_stores && place.bytes != nullptr ? 1 : 0;
        for (u32 index = 0; index < elements; ++index) {
            const auto element = static_cast<Element>(state.row(op.in[2 + index])[lane] ^ flip);
            std::memcpy(place.element(lane, index * sizeof element), &element, sizeof element);
        }
    };
    state.local_store_bytes += for_each_place<true>(state, op, elements * sizeof(Element), access);
}

template <class Element>
void store(LaneState& state, const Instruction& first) {
    const bool is_uniform = has_uniform_address(state, first);
    for (const Instruction& op : std::span(&first, first.run)) {
        count_if_global(state, op, (op.inputs - 2) * sizeof(Element));
        if (!is_uniform || !store_uniform<Element>(state, op)) {
            store_by_lane<Element>(state, op);
        }
    }
}

/// Replaces each lane's word by `update(word, lane)`, and gives the old word as the output.
template <class Update>
void update_atomically(LaneState& state, const Instruction& op, Update update) {
    for_each_lane(state.active, [&](u32 lane) {
        const Place place = locate<true>(state, op, lane, 4);
        require(place.bytes != nullptr, CUDA_ERROR_INVALID_ADDRESS_SPACE,
                "an atomic operation on local memory");
        u32* const word = reinterpret_cast<u32*>(place.bytes);
        u32 old = __atomic_load_n(word, __ATOMIC_RELAXED);
        while (!__atomic_compare_exchange_n(word, &old, update(old, lane), true, __ATOMIC_RELAXED,
                                            __ATOMIC_RELAXED)) {
        }
        state.row(op.out[0])[lane] = old;
    });
}

template <auto combine>
void atomic(LaneState& state, const Instruction& op) {
    const u32* const operand = state.row(op.in[2]);
    update_atomically(state, op, [&](u32 old, u32 lane) { return combine(old, operand[lane]); });
}

void compare_and_swap(LaneState& state, const Instruction& op) {
    update_atomically(state, op, [&](u32 old, u32 lane) {
        return old == state.row(op.in[2])[lane] ? state.row(op.in[3])[lane] : old;
    });
}

u32 exchange(u32 /*old*/, u32 operand) {
    return operand;
}

void frame_address(LaneState& state, const Instruction& op) {
    const auto address = static_cast<u32>(state.frames.size() << frame_offset_bits) + op.offset;
    u32* const out = state.row(op.out[0]);
    across_lanes(state, [&](std::size_t lane) { out[lane] = address; });
}

} // namespace

Handler load_handler(u32 element_bytes, bool is_signed) {
    switch (element_bytes) {
    case 1:
        return is_signed ? vectorised<load<s8>>() : vectorised<load<u8>>();
    case 2:
        return is_signed ? vectorised<load<s16>>() : vectorised<load<u16>>();
    default:
        return vectorised<load<u32>>();
    }
}

Handler store_handler(u32 element_bytes) {
    switch (element_bytes) {
    case 1:
        return vectorised<store<u8>>();
    case 2:
        return vectorised<store<u16>>();
    default:
        return vectorised<store<u32>>();
    }
}

bool continues_access(const Instruction& previous, const Instruction& next) {
    const auto is_address = [&](Slot slot) { return slot == next.in[0] || slot == next.in[1]; };
    return previous.handler == next.handler &&
           (next.handler == load_handler(4, false) || next.handler == store_handler(4)) &&
           previous.in[0] == next.in[0] && previous.in[1] == next.in[1] &&
           std::none_of(previous.out.begin(), previous.out.begin() + previous.outputs, is_address);
}

Handler atomic_handler(std::string_view operation) {
    using namespace semantics;
    static constexpr std::array<std::pair<std::string_view, Handler>, 9> handlers{{
        {"add.u32", atomic<add<u32>>},
        {"add.s32", atomic<add<u32>>},
        {"min.u32", atomic<minimum<u32>>},
        {"max.u32", atomic<maximum<u32>>},
        {"and.b32", atomic<bit_and<u32>>},
        {"or.b32", atomic<bit_or<u32>>},
        {"xor.b32", atomic<bit_xor<u32>>},
        {"exch.b32", atomic<exchange>},
        {"cas.b32", compare_and_swap},
    }};
    for (const auto& [name, handler] : handlers) {
        if (name == operation) {
            return handler;
        }
    }
    return nullptr;
}

Handler frame_address_handler() {
    return vectorised<frame_address>();
}

} // namespace emulator
