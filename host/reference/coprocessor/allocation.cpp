#include "reference/coprocessor/allocation.hpp"

#include <set>

namespace pairwarp::reference::coprocessor {
namespace {

using Names = std::set<unsigned>;

/// For each name, those that are needed at the same time as it: by liveness, from the end.
std::vector<Names> conflicts_of(const Program& program, unsigned names) {
    std::vector<Names> conflicts(names);
    const auto keep_apart = [&](unsigned name, const Names& others) {
        for (const unsigned other : others) {
            conflicts[name].insert(other);
            conflicts[other].insert(name);
        }
    };

    Names live(program.outputs.begin(), program.outputs.end());
    for (auto block = program.blocks.rbegin(); block != program.blocks.rend(); ++block) {
        // The second pass over a loop knows what its next turn reads.
        for (int pass = block->is_loop() ? 2 : 1; pass > 0; --pass) {
            for (auto call = block->calls.rbegin(); call != block->calls.rend(); ++call) {
                live.erase(call->result);
                live.insert(call->operands.begin(), call->operands.end());
                keep_apart(call->result, live);
            }
        }
    }
    live.insert(program.inputs.begin(), program.inputs.end());
    for (const unsigned input : program.inputs) {
        live.erase(input);
        keep_apart(input, live);
    }
    return conflicts;
}

/// Gives each name in turn the lowest variable that no earlier name in conflict with it has.
std::vector<unsigned> first_fit(const std::vector<Names>& conflicts) {
    std::vector<unsigned> variables;
    for (const Names& others : conflicts) {
        Names taken;
        for (const unsigned other : others) {
            if (other < variables.size()) {
                taken.insert(variables[other]);
            }
        }
        unsigned variable = 0;
        while (taken.contains(variable)) {
            ++variable;
        }
        if (variable >= variable_count) {
            throw IllegalProgram("the program needs too many variables");
        }
        variables.push_back(variable);
    }
    return variables;
}

} // namespace

Program allocate_variables(Program program, unsigned names) {
    const std::vector<unsigned> variables = first_fit(conflicts_of(program, names));
    const auto renumber = [&](std::vector<unsigned>& list) {
        for (unsigned& name : list) {
            name = variables[name];
        }
    };
    renumber(program.inputs);
    renumber(program.outputs);
    for (Block& block : program.blocks) {
        for (Call& call : block.calls) {
            call.result = variables[call.result];
            renumber(call.operands);
        }
    }
    return program;
}

} // namespace pairwarp::reference::coprocessor
