// Points that have been checked once, and that stay on the devices which use them.
#pragma once

#include "backends/process.hpp"
#include "device/workspace.hpp"

#include <map>

namespace pairwarp {

/// Its points never change, so it is safe to share between threads.
class StoredPoints {
public:
    /// Where point 0 lies on a device. The group's two canary points come before it.
    static constexpr std::uint32_t first_row = 2;

    /// This keeps every index on a device within 32 bits.
    static constexpr std::size_t most_points = std::size_t{1} << 28;

    /// An index that stands for a bad point.
    static constexpr std::uint32_t no_point = UINT32_MAX;

    StoredPoints(const Curve& curve, Group group);

    /// The points of `earlier`, and then `more`: points of the group, in the "affine" encoding.
    StoredPoints(const StoredPoints& earlier, Matrix more);

    [[nodiscard]] Group group() const { return group_; }
    [[nodiscard]] std::size_t size() const { return rows_ - first_row; }

    /// The points on the workspace's device. The first call puts them there.
    [[nodiscard]] const Array& on(Workspace& work) const;

private:
    struct Resident;

    void fill(Workspace& work, const Array& points, std::size_t kept) const;

    Group group_;
    std::vector<std::shared_ptr<const Matrix>> blocks_;
    std::size_t rows_ = first_row;

    /// By device, under the ProcessLock. One that came from an earlier store lacks the later
    /// points.
    mutable std::map<std::string, std::shared_ptr<const Resident>> residents_;
    mutable ProcessMutex filling_;
};

} // namespace pairwarp
