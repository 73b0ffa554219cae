// Fits the slots of the `shared` layout to a card. See docs/development/layouts.md.
#pragma once

#include "backends/backend.hpp"
#include "device/curve.hpp"

namespace pairwarp {

/// Whether the card's multiprocessors have the shared memory for it.
bool can_hold_slots(const DeviceTraits& device);

/// Throws a DeviceError that says what the card has and what it needs, unless they do.
void require_room_for_slots(const DeviceTraits& device);

/// The lanes that the card runs at once. More would only take more memory.
std::size_t resident_slot_lanes(const DeviceTraits& device, const Curve& curve);

/// The global memory for the slots of so many lanes.
std::size_t scratch_bytes(const Curve& curve, std::size_t lanes);

struct SlotLaunch {
    std::uint32_t lanes;      ///< which take the items in turns
    std::uint32_t near_slots; ///< that each has in shared memory
    std::size_t shared_bytes; ///< of a block
    std::size_t scratch_bytes;
};

SlotLaunch plan_slot_launch(const DeviceTraits& device, const Curve& curve, std::size_t items,
                            std::size_t most_lanes);

} // namespace pairwarp
