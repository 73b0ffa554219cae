#include "ptx/link.hpp"

#include "failure.hpp"
#include "ptx/registers.hpp"

#include <algorithm>
#include <map>

namespace emulator {
namespace {

/// `finished` holds the functions that have been entered, and whether they have been left.
void link_function(Function& function, std::map<const Function*, bool>& finished) {
    if (const auto [entry, is_new] = finished.try_emplace(&function, false); !is_new) {
        if (!entry->second) {
            refuse("unsupported: recursion through", function.name);
        }
        return;
    }
    u32 rows_below = 0;
    u32 stack_below = 0;
    for (const Block& block : function.blocks) {
        if (block.callee == nullptr) {
            continue;
        }
        Function& callee = *block.callee;
        if (callee.blocks.empty()) {
            refuse("a call of the undefined function", callee.name);
        }
        if (block.arguments.size() != callee.parameters.size() ||
            block.results.size() != callee.results.size()) {
            refuse("a call does not match the parameters of", callee.name);
        }
        link_function(callee, finished);
        rows_below = std::max(rows_below, callee.rows);
        stack_below = std::max(stack_below, callee.stack_bytes);
        function.shared.insert(function.shared.end(), callee.shared.begin(), callee.shared.end());
    }
    rename_slots(function, [&](Slot slot) { return slot + static_cast<Slot>(rows_below); });
    function.rows += rows_below;
    function.stack_bytes = stack_below + (function.frame_bytes + 3) / 4 * 4;
    std::sort(function.shared.begin(), function.shared.end(), std::less<>());
    function.shared.erase(std::unique(function.shared.begin(), function.shared.end()),
                          function.shared.end());
    finished[&function] = true;
}

} // namespace

void link(Program& program) {
    std::map<const Function*, bool> finished;
    for (Function& function : program.functions) {
        link_function(function, finished);
        if (static_shared_bytes(function) > max_shared_bytes) {
            refuse("more than 48 KiB of static shared memory in", function.name);
        }
    }
    u64 constant_bytes = 0;
    for (const Variable& variable : program.variables) {
        constant_bytes += variable.space == Space::constant ? variable.size : 0;
    }
    require(constant_bytes <= 64 * 1024, CUDA_ERROR_INVALID_PTX,
            "the module has more than 64 KiB of constant memory");
}

u64 static_shared_bytes(const Function& kernel) {
    u64 bytes = 0;
    for (const Variable* variable : kernel.shared) {
        bytes += variable->size;
    }
    return bytes;
}

} // namespace emulator
