// The CPU as a second opinion on a GPU's work.
#pragma once

#include "pipelines/workspace.hpp"

namespace pairwarp {

/// A workspace on the fastest CPU path, for a few rows whose results a GPU must reproduce. It runs
/// on the calling thread.
class Witness {
public:
    explicit Witness(const Curve& curve);

    [[nodiscard]] Workspace& workspace() { return workspace_; }

private:
    std::shared_ptr<Device> device_;
    std::unique_ptr<Stream> stream_;
    std::atomic<bool> never_cancelled_ = false;
    Workspace workspace_;
};

/// The generators of G1 and G2, and their negations, in some format.
struct Generators {
    Generators(const Curve& curve, std::uint32_t format);

    std::vector<std::uint8_t> p, minus_p, q, minus_q;
};

/// Throws a DeviceError against `suspect` unless `results` end with the bytes `expected`.
void require_known_answer(const Workspace& suspect, Bytes results, Bytes expected);

} // namespace pairwarp
