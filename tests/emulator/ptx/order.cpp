#include "ptx/order.hpp"

#include <algorithm>

namespace emulator {
namespace {

/// Bourdoncle, "Efficient chaotic iteration strategies with widenings" (1993): Tarjan's search for
/// strong components, repeated inside each component with its head removed.
class WeakTopologicalOrder {
public:
    explicit WeakTopologicalOrder(const std::vector<Block>& blocks)
        : blocks_(blocks), number_(blocks.size()) {
        visit(0);
    }

    [[nodiscard]] std::vector<u32> order() const { return {reversed_.rbegin(), reversed_.rend()}; }

private:
    static constexpr u32 unseen = 0;
    static constexpr u32 placed = ~0U;

    /// Gives the lowest number among the open blocks that `block` reaches, itself included.
    u32 visit(u32 block) {
        const std::size_t depth = open_.size();
        open_.push_back(block);
        u32 head = number_[block] = ++count_;
        for (const u32 next : blocks_[block].successors) {
            head = std::min(head, number_[next] == unseen ? visit(next) : number_[next]);
        }
        if (head != number_[block]) {
            return head;
        }
        for (; open_.size() > depth; open_.pop_back()) {
            number_[open_.back()] = unseen;
        }
        number_[block] = placed;
        for (const u32 next : blocks_[block].successors) {
            if (number_[next] == unseen) {
                visit(next);
            }
        }
        reversed_.push_back(block);
        return head;
    }

    const std::vector<Block>& blocks_;
    std::vector<u32> number_;
    std::vector<u32> open_;
    std::vector<u32> reversed_;
    u32 count_ = 0;
};

bool does_nothing(const Block& block) {
    return block.ending == Block::Ending::jump && block.statements == 0 &&
           block.instructions.empty() && !block.members;
}

} // namespace

void order_blocks(Function& function) {
    std::vector<Block>& blocks = function.blocks;
    for (Block& block : blocks) {
        for (u32& next : block.successors) {
            while (does_nothing(blocks[next])) { // ends: every cycle has a statement that branches
                next = blocks[next].successors[0];
            }
        }
    }
    const std::vector<u32> topological = WeakTopologicalOrder(blocks).order();
    const auto goes_first = [&](u32 block) { return block == 0 || is_bare_exit(blocks[block]); };
    std::vector<u32> order;
    std::copy_if(topological.begin(), topological.end(), std::back_inserter(order), goes_first);
    std::remove_copy_if(topological.begin(), topological.end(), std::back_inserter(order),
                        goes_first);

    std::vector<u32> position(blocks.size());
    std::vector<Block> ordered;
    for (const u32 block : order) {
        position[block] = ordered.size();
        ordered.push_back(std::move(blocks[block]));
    }
    for (Block& block : ordered) {
        for (u32& next : block.successors) {
            next = position[next];
        }
    }
    blocks = std::move(ordered);
}

} // namespace emulator
