// Which layout is fastest for a launch of a given size, as far as anyone has timed it.
#pragma once

#include "device/workspace.hpp"

#include <filesystem>
#include <map>
#include <mutex>

namespace pairwarp {

/// A launch whose layout is to be chosen.
struct Workload {
    enum class Stage : std::uint8_t { miller_loop, final_exponentiation };

    Stage stage;
    std::size_t inputs;  ///< pairs, or values
    std::size_t outputs; ///< fewer than the inputs where pairs are multiplied together
};

/// The choices for one curve on one kind of GPU, driver and release. Safe to share between threads.
class LayoutTimings {
public:
    /// The file in a cache folder for this curve and device.
    static std::filesystem::path file_in(const std::filesystem::path& folder,
                                         const DeviceTraits& device, const Curve& curve);

    /// The process's own, which last as long as it does.
    static LayoutTimings& of(const std::filesystem::path& folder, const DeviceTraits& device,
                             const Curve& curve);

    LayoutTimings(std::filesystem::path file, std::size_t lanes);

    /// The layout that was timed as fastest for workloads like this. If none has been, it is the
    /// model's choice, and the workload is noted for take_untimed().
    const Layout& choose(const Workload& workload);

    /// The layout for the other stages of a chunk of `rows` rows. They are not timed themselves:
    /// they take `shared` where Miller loops would have one lane each, unless `thread` has been the
    /// faster at those.
    const Layout& choose_for_points(std::size_t rows);

    [[nodiscard]] bool has_untimed(std::size_t most_inputs);

    /// The workloads that choose() had no timing for, one of each kind. Larger ones stay noted.
    std::vector<Workload> take_untimed(std::size_t most_inputs = SIZE_MAX);

    /// Keeps a result, in the user's cache too.
    void record(const Workload& workload, const Layout& fastest);

private:
    void read_file();

    std::filesystem::path file_;
    std::size_t lanes_;
    std::mutex mutex_; // guards what follows
    std::map<std::string, const Layout*> fastest_;
    std::map<std::string, Workload> untimed_;
};

} // namespace pairwarp
