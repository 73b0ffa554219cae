#include "reference/coprocessor/machine.hpp"

#include "reference/interrupt.hpp"

namespace pairwarp::reference::coprocessor {
namespace {

void run_call(Datapath& datapath, const Program& program, const Call& call) {
    if (call.routine >= program.routines.size()) {
        throw IllegalProgram("there is no such routine");
    }
    const Routine& routine = program.routines[call.routine];
    const std::uint64_t start = datapath.usage().cycles;
    try {
        datapath.enter(call);
        for (const MicroInstruction& instruction : routine.cycles) {
            datapath.step(instruction);
        }
        datapath.leave();
    } catch (const IllegalProgram& error) {
        const std::string cycle = std::to_string(datapath.usage().cycles - start);
        throw IllegalProgram("in cycle " + cycle + " of '" + routine.name + "', " + error.what());
    }
}

void run_block(Datapath& datapath, const Program& program, const Block& block) {
    for (unsigned turn = 0; turn < block.turns; ++turn) {
        poll_interrupt();
        for (const Call& call : block.calls) {
            run_call(datapath, program, call);
        }
        if (block.is_loop()) {
            datapath.step({});
        }
    }
}

} // namespace

Execution execute(const Program& program, unsigned digits_per_cycle,
                  const std::vector<Element>& inputs) {
    Datapath datapath(digits_per_cycle);
    for (std::size_t i = 0; i < program.inputs.size(); ++i) {
        datapath.load(program.inputs[i], inputs.at(i));
    }

    Execution execution;
    for (const Block& block : program.blocks) {
        if (execution.phases.empty() || execution.phases.back().first != block.phase) {
            execution.phases.emplace_back(block.phase, 0);
        }
        run_block(datapath, program, block);
        execution.phases.back().second += datapath.usage().cycles - execution.usage.cycles;
        execution.usage = datapath.usage();
    }

    for (const unsigned variable : program.outputs) {
        execution.outputs.push_back(datapath.unload(variable));
    }
    return execution;
}

} // namespace pairwarp::reference::coprocessor
