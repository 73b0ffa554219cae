// The streams of an H100 whose large launches compute nothing, and only take time.
//
// The host gets the answers that it would get for valid rows. Small launches really run, and what a
// large one owes to the canaries is played back from a rehearsal.
#pragma once

#include <cstdint>

namespace pairwarp::hollow {

enum class Mode : std::uint8_t {
    rehearsal, ///< every launch runs on the CPU, with so few lanes that short batches act as long
    instant,   ///< no launch takes any time
    modelled,  ///< launches and copies take theirs, and a download sleeps until they are over
};

struct Totals {
    double products = 0;        ///< in Fp, that the launches stand for
    double pretend_seconds = 0; ///< of CPU time, spent on playing the device
};

/// Starts a call, with no other under way. In Mode::modelled, the full device does a product in Fp
/// every `product_seconds`.
void start(Mode mode, double product_seconds = 0);

/// Since start().
Totals totals();

} // namespace pairwarp::hollow
