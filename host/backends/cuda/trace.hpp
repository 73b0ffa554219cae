// The time of each launch on the card, by events.
#pragma once

#include "backends/backend.hpp"
#include "backends/cuda/driver.hpp"

#include <vector>

namespace pairwarp::cuda {

/// For one stream, whose context must be current. With no file it does nothing.
class Trace {
public:
    explicit Trace(std::string file) : file_(std::move(file)) {}

    /// Call these just before and just after a launch.
    void open(const Launch& launch, CUstream stream);
    void close(CUstream stream);

    /// Once the stream has waited. Appends a line "module kernel threads start end" for each
    /// launch, in milliseconds from `origin`.
    void write(CUevent origin);

    void discard(const Driver& api) noexcept;

private:
    struct Entry {
        std::string label;
        CUevent start = nullptr;
        CUevent end = nullptr;
    };

    std::string file_;
    std::vector<Entry> entries_;
};

/// Creates an event, and records it in a stream.
void record(CUevent& event, CUstream stream);

} // namespace pairwarp::cuda
