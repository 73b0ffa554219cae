#include "pairwarp/devices.hpp"

#include "device/layouts.hpp"

namespace pairwarp {

std::vector<std::string> layout_names() {
    std::vector<std::string> names;
    names.reserve(layouts.size());
    for (const Layout& layout : layouts) {
        names.emplace_back(layout.name);
    }
    return names;
}

} // namespace pairwarp
