// The threads of one call. Each drives one queue, and takes chunks until none is left.
#pragma once

#include "scheduling/job.hpp"

namespace pairwarp {

/// What one thread works with.
struct Worker {
    std::shared_ptr<Device> device;
    LayoutChoice layout;
    std::size_t arena_bytes; ///< what its largest chunk is expected to need
    std::size_t most_bytes;  ///< what it may have, unless a single item needs more
};

/// Worker k starts on chunk k, so that every device has some of even a small job: there must be no
/// more workers than chunks. Throws the first failure of any, or what `progress` throws, once all
/// have stopped.
void run_on_threads(const Job& job, std::span<const Piece> chunks, std::span<const Worker> workers,
                    const Progress& progress);

/// The same with no other thread, and so with no way to cancel.
void run_here(const Job& job, std::span<const Piece> chunks, const Worker& worker,
              const Progress& progress);

} // namespace pairwarp
