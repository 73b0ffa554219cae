// Control flow of one warp: divergence, reconvergence, calls and barriers.
#pragma once

#include "machine/lanes.hpp"
#include "machine/launch.hpp"

namespace emulator {

/// Lanes that branch apart become separate paths. The path at the earliest block always runs
/// first, and paths that reach the same block merge. A call runs to its end before any other path
/// of the caller moves.
class Warp {
public:
    explicit Warp(Launch& launch);

    /// Prepares to run the threads from `first_thread` of the given thread block.
    void start(const Dimensions& block_index, u32 first_thread);

    /// Runs to the next barrier and gives its number, or to the end and gives nothing.
    std::optional<u32> resume();

    /// What the warp has done since `start`.
    [[nodiscard]] Work work() const;

private:
    struct Path {
        u32 block;
        u32 lanes;
        bool waiting; ///< for the other members of a shuffle, vote or barrier
    };

    struct Call {
        const Function* function;
        const Block* site;
        u32 lanes;
        std::size_t first_path;
    };

    std::optional<u32> run_paths();
    Path take_path();
    void add_path(u32 block, u32 lanes);
    void activate(u32 lanes);
    [[nodiscard]] bool members_are_present(Slot members) const;
    void execute(const Block& block);
    void execute_masked(Instruction op);
    void branch(const Block& block);
    void enter(const Function& function, const Block* site);
    void leave();
    void retire();

    LaneState state_;
    const Launch& launch_;
    std::vector<Row> registers_;
    std::vector<Row> stack_;
    std::vector<Call> calls_;
    std::vector<Path> paths_; ///< of all calls, the innermost last
    u32 alive_ = 0;
    u64 instructions_ = 0;
    u64 wide_multiplies_ = 0;

    // For messages.
    Dimensions block_index_{};
    u32 first_thread_ = 0;
    u32 line_ = 0;
};

} // namespace emulator
