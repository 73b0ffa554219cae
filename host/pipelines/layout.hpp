// How a GPU spreads a pairing over its lanes.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

namespace pairwarp {

enum class Layout : std::uint8_t { automatic, warp, tile, thread };

constexpr std::array<std::string_view, 4> layout_names{"auto", "warp", "tile", "thread"};

constexpr std::string_view name_of(Layout layout) {
    return layout_names.at(static_cast<std::size_t>(layout));
}

constexpr std::optional<Layout> layout_named(std::string_view name) {
    for (std::size_t i = 0; i < layout_names.size(); ++i) {
        if (layout_names.at(i) == name) {
            return static_cast<Layout>(i);
        }
    }
    return std::nullopt;
}

} // namespace pairwarp
