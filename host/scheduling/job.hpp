// Work that can be done in pieces, and how it is cut into them.
#pragma once

#include "device/workspace.hpp"
#include "pairwarp/devices.hpp"

#include <functional>

namespace pairwarp {

/// What an item counts for when a job is cut up.
struct Weight {
    std::size_t rows = 1;
    std::size_t extra_bytes = 0; ///< beyond the memory of its rows: a long message, say
};

/// Empty if every item is one plain row.
using Weigh = std::function<Weight(std::size_t item)>;

/// Work on `items` items, any run of which can be done apart from the rest.
struct Job {
    const Curve& curve;
    std::size_t items;

    /// A bound on the Fp elements that a row keeps on the device at once.
    std::size_t elements_per_row;

    /// Does items [begin, end). It is called from several threads, and may be called again for the
    /// same items if a device fails or runs out of memory, so it must overwrite its results.
    std::function<void(Workspace&, std::size_t begin, std::size_t end)> run;

    Weigh weigh = {};

    /// Whether rows cost less when a lane has several, as pairs do that share their squarings.
    bool rows_share_work = true;

    /// For cheap rows: a chunk may have so many times those that its device does best with.
    std::size_t chunk_scale = 1;

    [[nodiscard]] std::size_t row_bytes() const { return elements_per_row * curve.stored_bytes; }
};

/// The sum of its items' weights.
Weight total_weight(const Job& job);

/// A chunk may have this many rows besides the job's: canaries and constants.
constexpr std::size_t spare_rows = 4;

/// Items [begin, end) of a job, which count for `rows` rows.
struct Piece {
    std::size_t begin;
    std::size_t end;
    std::size_t rows;
};

/// Chunks of at most `rows` rows and `memory` bytes. An item that is larger gets one to itself.
/// The memory must be enough for that many plain rows. The first `halved` chunks have half as many.
std::vector<Piece> cut(const Job& job, std::size_t rows, std::size_t memory,
                       std::size_t halved = 0);

} // namespace pairwarp
