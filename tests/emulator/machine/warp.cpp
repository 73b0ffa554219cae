#include "machine/warp.hpp"

#include "failure.hpp"

#include <algorithm>
#include <cstring>

namespace emulator {
namespace {

void fill_with_poison(Row* rows, std::size_t count) {
    if (count != 0) {
        std::memset(rows, poison, count * sizeof(Row));
    }
}

} // namespace

Warp::Warp(Launch& launch) : launch_(launch), stack_(launch.kernel->stack_bytes / 4) {
    const std::vector<u32>& constants = launch.program->constants;
    const std::size_t read_only = special_registers.size() + constants.size();
    registers_.resize(read_only + launch.kernel->rows);
    state_.registers = registers_.data() + read_only;
    state_.memory = &launch.memory;
    state_.corrupt_stores = launch.corrupt_stores;
    for (std::size_t index = 0; index < constants.size(); ++index) {
        std::fill_n(state_.row(constant_slot(index)), warp_size, constants[index]);
    }
}

void Warp::start(const Dimensions& block_index, u32 first_thread) {
    const auto [width, height, depth] = launch_.block;
    const Dimensions& grid = launch_.grid;
    alive_ = 0;
    for (u32 lane = 0; lane < warp_size && first_thread + lane < width * height * depth; ++lane) {
        const u32 thread = first_thread + lane;
        // clang-format off
        const std::array<u32, special_registers.size()> values{
            thread % width, thread / width % height, thread / width / height,
            width, height, depth,
            block_index[0], block_index[1], block_index[2],
            grid[0], grid[1], grid[2],
            lane, thread / warp_size};
        // clang-format on
        for (std::size_t index = 0; index < values.size(); ++index) {
            state_.row(special_slot(index))[lane] = values[index];
        }
        alive_ |= 1U << lane;
    }
    block_index_ = block_index;
    first_thread_ = first_thread;
    instructions_ = wide_multiplies_ = 0;
    state_.local_load_bytes = state_.local_store_bytes = state_.global_bytes = 0;
    fill_with_poison(state_.registers, launch_.kernel->rows);
    activate(alive_);
    enter(*launch_.kernel, nullptr);
}

std::optional<u32> Warp::resume() {
    try {
        return run_paths();
    } catch (const Failure& failure) {
        using std::to_string;
        throw Failure(failure.code, std::string(failure.what()) + " (" +
                                        calls_.back().function->name + ", PTX line " +
                                        to_string(line_) + ", block " + to_string(block_index_[0]) +
                                        "," + to_string(block_index_[1]) + "," +
                                        to_string(block_index_[2]) + ", warp " +
                                        to_string(first_thread_ / warp_size) + ")");
    }
}

Work Warp::work() const {
    return {instructions_,           wide_multiplies_,
            state_.local_load_bytes, state_.local_store_bytes,
            state_.global_bytes,     instructions_};
}

std::optional<u32> Warp::run_paths() {
    while (!calls_.empty()) {
        if (paths_.size() == calls_.back().first_path) {
            leave();
            continue;
        }
        const Path path = take_path();
        if (path.lanes == 0) {
            continue;
        }
        const Block& block = calls_.back().function->blocks[path.block];
        line_ = block.line;
        activate(path.lanes);
        if (block.members && !members_are_present(*block.members)) {
            paths_.push_back({path.block, path.lanes, true});
            continue;
        }
        execute(block);
        switch (block.ending) {
        case Block::Ending::jump:
            add_path(block.successors[0], path.lanes);
            break;
        case Block::Ending::branch:
            branch(block);
            break;
        case Block::Ending::call:
            add_path(block.successors[0], path.lanes);
            enter(*block.callee, &block);
            break;
        case Block::Ending::barrier:
            add_path(block.successors[0], path.lanes);
            return state_.row(block.selector)[state_.first_lane()];
        case Block::Ending::ret:
            break;
        case Block::Ending::exit:
            retire();
            break;
        case Block::Ending::trap:
            throw Failure(CUDA_ERROR_LAUNCH_FAILED, "the kernel trapped");
        }
    }
    return std::nullopt;
}

/// Removes the innermost call's earliest path that is not waiting.
Warp::Path Warp::take_path() {
    Path* earliest = nullptr;
    for (std::size_t index = calls_.back().first_path; index < paths_.size(); ++index) {
        Path& path = paths_[index];
        if (!path.waiting && (earliest == nullptr || path.block < earliest->block)) {
            earliest = &path;
        }
    }
    if (earliest == nullptr) {
        line_ = calls_.back().function->blocks[paths_.back().block].line;
        throw Failure(CUDA_ERROR_LAUNCH_TIMEOUT,
                      "a shuffle, vote or barrier waits for lanes that never arrive");
    }
    const Path taken{earliest->block, earliest->lanes & alive_, false};
    *earliest = paths_.back();
    paths_.pop_back();
    return taken;
}

void Warp::add_path(u32 block, u32 lanes) {
    for (std::size_t index = calls_.back().first_path; index < paths_.size(); ++index) {
        if (paths_[index].block == block) {
            paths_[index] = {block, paths_[index].lanes | lanes, false};
            return;
        }
    }
    paths_.push_back({block, lanes, false});
}

void Warp::activate(u32 lanes) {
    if (lanes == state_.active) {
        return;
    }
    state_.active = lanes;
    state_.active_count = std::popcount(lanes);
    state_.octets = (warp_size - std::countl_zero(lanes) + 7) / 8;
    for (u32 lane = 0; lane < warp_size; ++lane) {
        state_.selected.lane[lane] = 0 - (lanes >> lane & 1U);
    }
}

/// Whether every lane that an active lane names is active too, or has exited.
bool Warp::members_are_present(Slot members) const {
    const u32* const masks = state_.row(members);
    u32 named = masks[state_.first_lane()];
    u32 included = named;
    if (!is_uniform(state_, masks)) {
        included = 0;
        for_each_lane(state_.active, [&](u32 lane) {
            named |= masks[lane];
            included |= masks[lane] & 1U << lane;
            for_each_lane(masks[lane] & state_.active, [&](u32 member) {
                require(masks[member] == masks[lane], CUDA_ERROR_ILLEGAL_INSTRUCTION,
                        "the members of a shuffle, vote or barrier disagree on the member mask");
            });
        });
    }
    require((state_.active & ~included) == 0, CUDA_ERROR_ILLEGAL_INSTRUCTION,
            "a lane is not in its own member mask");
    return (named & alive_ & ~state_.active) == 0;
}

void Warp::execute(const Block& block) {
    instructions_ += block.statements;
    wide_multiplies_ += block.wide_multiplies;
    require(instructions_ <= launch_.instruction_limit, CUDA_ERROR_LAUNCH_TIMEOUT,
            "a warp ran past the instruction limit");

    // Lanes outside this call own none of its registers, so only a divergence within it needs care.
    const bool converged = state_.active == (calls_.back().lanes & alive_);
    const Instruction* op = block.instructions.data();
    const Instruction* const end = op + block.instructions.size();
    try {
        if (converged && !launch_.miscompute) {
            for (; op != end; op += op->run) {
                op->handler(state_, *op);
            }
        } else {
            for (; op != end; ++op) {
                execute_masked(*op);
            }
        }
    } catch (const Failure&) {
        line_ = op->line;
        throw;
    }
}

/// Runs one instruction alone, and puts back what it overwrote in the inactive lanes.
void Warp::execute_masked(Instruction op) {
    op.run = 1;
    std::array<Row, 4> before;
    for (u32 index = 0; index < op.outputs; ++index) {
        before[index] = state_.registers[op.out[index]];
    }
    op.handler(state_, op);
    for (u32 index = 0; index < op.outputs; ++index) {
        u32* const out = state_.row(op.out[index]);
        const u32 flip = launch_.miscompute && op.multiplier && index == 0 ? 1 : 0;
        for (u32 lane = 0; lane < warp_size; ++lane) {
            out[lane] =
                blend(state_.selected.lane[lane], out[lane] ^ flip, before[index].lane[lane]);
        }
    }
}

void Warp::branch(const Block& block) {
    const u32* const selector = state_.row(block.selector);
    const auto follow = [&](u32 choice, u32 lanes) {
        require(choice < block.successors.size(), CUDA_ERROR_INVALID_PC,
                "a branch has no target for its selector");
        add_path(block.successors[choice], lanes);
    };
    if (is_uniform(state_, selector)) {
        follow(selector[state_.first_lane()], state_.active);
    } else {
        for_each_lane(state_.active, [&](u32 lane) { follow(selector[lane], 1U << lane); });
    }
}

/// Starts a call of `function` by the active lanes, with a fresh local frame.
void Warp::enter(const Function& function, const Block* site) {
    for (std::size_t index = 0; index < function.parameters.size(); ++index) {
        state_.registers[function.parameters[index]] = state_.registers[site->arguments[index]];
    }
    Row* const frame = state_.frames.empty()
                           ? stack_.data()
                           : state_.frames.back().rows + (state_.frames.back().bytes + 3) / 4;
    fill_with_poison(frame, (function.frame_bytes + 3) / 4);
    state_.frames.push_back({frame, function.frame_bytes});
    calls_.push_back({&function, site, state_.active, paths_.size()});
    paths_.push_back({0, state_.active, false});
}

void Warp::leave() {
    const Call call = calls_.back();
    calls_.pop_back();
    state_.frames.pop_back();
    activate(call.lanes);
    for (std::size_t index = 0; index < call.function->results.size(); ++index) {
        const u32* const result = state_.row(call.function->results[index]);
        u32* const out = state_.row(call.site->results[index]);
        across_lanes(state_, [&](std::size_t lane) {
            out[lane] = blend(state_.selected.lane[lane], result[lane], out[lane]);
        });
    }
}

/// Ends the active threads. Nobody waits for them any more.
void Warp::retire() {
    alive_ &= ~state_.active;
    for (Path& path : paths_) {
        path.waiting = false;
    }
}

} // namespace emulator
