// How a GPU spreads a pairing over its lanes. See docs/development/layouts.md.
#pragma once

#include "abi.h"

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

namespace pairwarp {

struct Layout {
    std::string_view name; ///< as users know it, and as it ends its module's
    std::size_t team_lanes;
    std::size_t most_pairs; ///< whose squarings a team shares

    /// A larger team finishes a pairing sooner, but multiplies more. By a model of an H100,
    /// this one is the fastest up to so many inputs for each thread that fills the card.
    double modelled_limit;

    /// The same for where it is timed at all. Far past where it could win, it might meet a
    /// watchdog.
    double timed_limit;

    bool operator==(const Layout& another) const { return name == another.name; }
};

constexpr double no_limit = 1e30;

/// From the largest team to the smallest.
inline constexpr std::array<Layout, 4> layouts{{
    {"warp", WARP_LANES, WARP_SEGMENT_LIMIT, 0.1, 1},
    {"tile", TILE_LANES, SEGMENT_LIMIT, 0.3, no_limit},
    {"shared", 1, SEGMENT_LIMIT, no_limit, no_limit},
    {"thread", 1, SEGMENT_LIMIT, no_limit, no_limit},
}};

inline constexpr const Layout& tile_layout = layouts[1];
inline constexpr const Layout& shared_layout = layouts[2];

/// The one that every device has.
inline constexpr const Layout& thread_layout = layouts.back();

/// Null if there is none.
constexpr const Layout* layout_named(std::string_view name) {
    for (const Layout& layout : layouts) {
        if (layout.name == name) {
            return &layout;
        }
    }
    return nullptr;
}

} // namespace pairwarp
