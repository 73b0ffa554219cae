// Linear scan (Poletto and Sarkar, 1999) with as many rows as it takes.
#include "ptx/registers.hpp"

#include "ptx/order.hpp"

#include <algorithm>
#include <queue>

namespace emulator {
namespace {

/// Positions in the function, inclusive. A block has one for its start, one for each instruction
/// and one for its ending.
struct Interval {
    u32 first = ~0U;
    u32 last = 0;

    void cover(const Interval& other) {
        first = std::min(first, other.first);
        last = std::max(last, other.last);
    }
};

/// For each block, the positions of the outermost loop that holds it, or an empty interval.
std::vector<Interval> outermost_loops(const std::vector<Block>& blocks) {
    std::vector<u32> start{0};
    std::vector<u32> last_latch(blocks.size()); // one past the last block that branches back here
    for (u32 index = 0; index < blocks.size(); ++index) {
        start.push_back(start.back() + blocks[index].instructions.size() + 2);
        for (const u32 next : blocks[index].successors) {
            if (next <= index && !is_bare_exit(blocks[next])) {
                last_latch[next] = index + 1;
            }
        }
    }
    std::vector<Interval> loops(blocks.size());
    for (u32 head = 0; head < blocks.size();) {
        u32 end = last_latch[head];
        for (u32 inner = head; inner < end; ++inner) {
            end = std::max(end, last_latch[inner]);
        }
        for (u32 inner = head; inner < end; ++inner) {
            loops[inner] = {start[head], start[end] - 1};
        }
        head = std::max(end, head + 1);
    }
    return loops;
}

/// For each block, the first of the blocks that always run just before it, in a straight line.
std::vector<u32> straight_lines(const std::vector<Block>& blocks) {
    std::vector<u32> predecessors(blocks.size());
    std::vector<u32> line(blocks.size());
    for (u32 index = 0; index < blocks.size(); ++index) {
        line[index] = index;
        for (const u32 next : blocks[index].successors) {
            ++predecessors[next];
        }
    }
    for (u32 index = 0; index < blocks.size(); ++index) {
        const std::vector<u32>& successors = blocks[index].successors;
        if (successors.size() == 1 && predecessors[successors[0]] == 1) {
            line[successors[0]] = line[index];
        }
    }
    return line;
}

/// Where each register may be live. One that is written and then read within one straight line is
/// live between those points; any other is also live throughout the loops that mention it.
std::vector<Interval> live_intervals(const Function& function, u32 registers) {
    constexpr u32 many_lines = ~0U;
    const std::vector<Interval> loops = outermost_loops(function.blocks);
    const std::vector<u32> lines = straight_lines(function.blocks);
    std::vector<Interval> live(registers);
    std::vector<Interval> loops_seen(registers);
    std::vector<u32> home(registers);
    u32 position = 0;
    u32 index = 0;
    const auto mention = [&](const auto& slots, std::size_t count, bool writes) {
        for (const Slot* slot = std::data(slots); slot != std::data(slots) + count; ++slot) {
            if (*slot >= 0) {
                const bool is_first = live[*slot].first > position;
                const bool at_home = is_first ? writes : home[*slot] == lines[index];
                home[*slot] = at_home ? lines[index] : many_lines;
                live[*slot].cover({position, position});
                loops_seen[*slot].cover(loops[index]);
            }
        }
    };
    mention(function.parameters, function.parameters.size(), false);
    for (; index < function.blocks.size(); ++index) {
        const Block& block = function.blocks[index];
        mention(std::array{block.members.value_or(constant_slot(0))}, 1, false);
        for (const Instruction& op : block.instructions) {
            ++position;
            mention(op.in, op.inputs, false);
            mention(op.out, op.outputs, true);
        }
        ++position;
        mention(std::array{block.selector}, 1, false);
        mention(block.arguments, block.arguments.size(), false);
        mention(block.results, block.results.size(), true);
        ++position;
    }
    for (u32 slot = 0; slot < registers; ++slot) {
        if (home[slot] == many_lines) {
            live[slot].cover(loops_seen[slot]);
        }
    }
    for (const Slot result : function.results) {
        live[result].cover({position, position});
    }
    return live;
}

} // namespace

void allocate_registers(Function& function, u32 virtual_registers) {
    const std::vector<Interval> live = live_intervals(function, virtual_registers);
    std::vector<std::pair<u32, u32>> by_start; // position, register
    for (u32 slot = 0; slot < virtual_registers; ++slot) {
        if (live[slot].first <= live[slot].last) {
            by_start.emplace_back(live[slot].first, slot);
        }
    }
    std::sort(by_start.begin(), by_start.end());

    using Tenancy = std::pair<u32, Slot>; // last position, row
    std::priority_queue<Tenancy, std::vector<Tenancy>, std::greater<>> taken;
    std::vector<Slot> vacant;
    std::vector<Slot> row(virtual_registers);
    for (const auto& [start, slot] : by_start) {
        for (; !taken.empty() && taken.top().first < start; taken.pop()) {
            vacant.push_back(taken.top().second);
        }
        if (vacant.empty()) {
            vacant.push_back(static_cast<Slot>(function.rows++));
        }
        row[slot] = vacant.back();
        vacant.pop_back();
        taken.emplace(live[slot].last, row[slot]);
    }
    rename_slots(function, [&](Slot slot) { return row[slot]; });
}

} // namespace emulator
