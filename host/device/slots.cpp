#include "device/slots.hpp"

#include "abi.h"
#include "device/segments.hpp"

#include <algorithm>
#include <stdexcept>

namespace pairwarp {
namespace {

constexpr std::size_t kibibyte = 1024;

/// A T4's.
constexpr std::size_t least_shared_bytes = 64 * kibibyte;

/// The slots of a lane that fit shared memory, when so many blocks share a multiprocessor. The
/// driver keeps a kibibyte of each block's. They come in twos, for Fp2.
std::size_t near_slots(const DeviceTraits& device, const Curve& curve, std::size_t blocks) {
    const std::size_t bytes = device.shared_bytes / blocks - kibibyte;
    return std::min(bytes / (SLOT_BLOCK_THREADS * curve.slot_bytes), curve.lane_slots) / 2 * 2;
}

/// Registers allow three, up to BLS12-381's field. Two are better where that would leave too few
/// slots for the four Fp2 of a compressed square.
std::size_t resident_blocks(const DeviceTraits& device, const Curve& curve) {
    return curve.slot_bytes <= 48 && near_slots(device, curve, 3) >= 8 ? 3 : 2;
}

} // namespace

bool can_hold_slots(const DeviceTraits& device) {
    return device.shared_bytes >= least_shared_bytes;
}

void require_room_for_slots(const DeviceTraits& device) {
    if (!can_hold_slots(device)) {
        throw DeviceError(
            "the layout \"shared\" needs " + std::to_string(least_shared_bytes / kibibyte) +
            " KB of shared memory in each multiprocessor, and " + device.id + " has " +
            std::to_string(device.shared_bytes / kibibyte) + " KB: use layout=\"auto\"");
    }
}

// DeviceTraits::lanes are two blocks for each multiprocessor.
std::size_t resident_slot_lanes(const DeviceTraits& device, const Curve& curve) {
    return round_up(device.lanes * resident_blocks(device, curve) / 2, WARP_LANES);
}

std::size_t scratch_bytes(const Curve& curve, std::size_t lanes) {
    return round_up(lanes, WARP_LANES) * curve.lane_slots * curve.slot_bytes;
}

SlotLaunch plan_slot_launch(const DeviceTraits& device, const Curve& curve, std::size_t items,
                            std::size_t most_lanes) {
    if (most_lanes == 0) {
        throw std::logic_error("no memory was set aside for slots");
    }
    const std::size_t lanes = std::min({items, most_lanes, resident_slot_lanes(device, curve)});
    const std::size_t near = near_slots(device, curve, resident_blocks(device, curve));
    return {static_cast<std::uint32_t>(lanes), static_cast<std::uint32_t>(near),
            near * curve.slot_bytes * SLOT_BLOCK_THREADS, scratch_bytes(curve, lanes)};
}

} // namespace pairwarp
