// How a GPU spreads a pairing over its lanes. See docs/layouts.md.
#pragma once

#include "abi.h"

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

namespace pairwarp {

struct Layout {
    /// What a team of lanes does in one launch of the layout's `miller_loop`.
    enum class Loop : std::uint8_t {
        segment, ///< the loops of several pairs, which share their squarings
        pair,    ///< the loop of one pair
        slice,   ///< a few steps for a segment, on lines that another launch computed
    };

    std::string_view name; ///< as users know it, and as it ends its module's
    std::size_t team_lanes;
    Loop loop;

    /// A larger team finishes a pairing sooner, but multiplies more. By counts of instructions,
    /// this one is the fastest up to so many inputs for each thread that fills the card.
    double modelled_limit;

    /// The same for where it is timed at all. Far past where it could win, it might meet a
    /// watchdog.
    double timed_limit;

    bool operator==(const Layout& another) const { return name == another.name; }
};

constexpr double no_limit = 1e30;

/// From the largest team to the smallest.
inline constexpr std::array<Layout, 3> layouts{{
    {"warp", WARP_LANES, Layout::Loop::pair, 1.0 / 16, 1},
    {"tile", TILE_LANES, Layout::Loop::slice, 1.0 / 2, no_limit},
    {"thread", 1, Layout::Loop::segment, no_limit, no_limit},
}};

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
