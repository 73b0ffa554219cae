#include "reference/coprocessor/scheduler.hpp"

#include "reference/coprocessor/multiplier.hpp"

#include <map>

namespace pairwarp::reference::coprocessor {
namespace {

using Cycle = unsigned;

class Scheduler {
public:
    Scheduler(const Dataflow& dataflow, unsigned digits_per_cycle)
        : dataflow_(dataflow), lives_(dataflow.size()),
          multiplier_{.output = Source::product, .latency = product_cycles(digits_per_cycle)} {
        for (const Node& node : dataflow) {
            for (const Node::Operand& operand : node.operands) {
                ++lives_[operand.node].uses_left;
            }
        }
    }

    std::vector<MicroInstruction> run() {
        for (std::size_t node = 0; node < dataflow_.size(); ++node) {
            if (!dataflow_[node].operands.empty()) {
                Cycle cycle = unit_of(node).free_from;
                while (!fits(node, cycle)) {
                    ++cycle;
                }
                place(node, cycle);
            }
        }
        for (const Unit* unit : {&adder_, &multiplier_}) {
            if (unit->holds && dataflow_[*unit->holds].home) {
                write(*unit->holds);
            }
        }
        emit_accesses();
        return code_;
    }

private:
    struct Unit {
        Source output;
        unsigned latency;
        Cycle free_from = 0;                ///< it is idle, and may drop its result
        std::optional<std::size_t> holds{}; ///< the node that it computed last
    };

    /// Where a node's word is, and when.
    struct Life {
        unsigned uses_left = 0;
        Cycle ready = 0;        ///< the first cycle on its unit's output
        Cycle last_shown = ~0U; ///< and the last
        Cycle readable = 0;     ///< the first cycle in which a port can read it
        Cycle last_read = 0;
    };

    struct Access {
        std::size_t node;
        bool writes;
    };

    Unit& unit_of(std::size_t node) {
        return dataflow_[node].kind == Node::Kind::multiply ? multiplier_ : adder_;
    }

    /// The path by which a word reaches a unit in this cycle with no port, if there is one.
    std::optional<Source> direct_path(std::size_t node, Cycle cycle) {
        const Node::Kind kind = dataflow_[node].kind;
        if (kind == Node::Kind::zero || kind == Node::Kind::one) {
            return kind == Node::Kind::zero ? Source::zero : Source::one;
        }
        if (kind != Node::Kind::input && cycle <= lives_[node].last_shown) {
            return unit_of(node).output;
        }
        return std::nullopt;
    }

    /// The word that must be written before `node` takes its place on the unit's output.
    std::optional<std::size_t> displaced_by(std::size_t node) {
        const std::optional<std::size_t> held = unit_of(node).holds;
        if (!held) {
            return std::nullopt;
        }
        const auto& operands = dataflow_[node].operands;
        const auto uses_here = std::ranges::count(operands, *held, &Node::Operand::node);
        return dataflow_[*held].home || lives_[*held].uses_left > uses_here ? held : std::nullopt;
    }

    std::size_t free_ports(Cycle cycle) { return port_count - accesses_[cycle].size(); }

    bool fits(std::size_t node, Cycle cycle) {
        std::size_t reads = 0;
        for (const Node::Operand& operand : dataflow_[node].operands) {
            const Life& life = lives_[operand.node];
            const bool by_port = !direct_path(operand.node, cycle);
            if (cycle < (by_port ? life.readable + 1 : life.ready)) {
                return false;
            }
            reads += by_port ? 1 : 0;
        }
        if (reads != 0 && reads > free_ports(cycle - 1)) {
            return false;
        }
        const std::optional<std::size_t> displaced = displaced_by(node);
        if (!displaced) {
            return true;
        }
        for (Cycle when = lives_[*displaced].ready; when <= cycle; ++when) {
            if (free_ports(when) > (when + 1 == cycle ? reads : 0)) {
                return true;
            }
        }
        return false;
    }

    /// Requires fits(node, cycle).
    void place(std::size_t node, Cycle cycle) {
        const std::optional<std::size_t> displaced = displaced_by(node);
        std::vector<Signed> sources;
        for (const Node::Operand& operand : dataflow_[node].operands) {
            sources.push_back({fetch(operand.node, cycle), operand.negated});
        }
        if (displaced) {
            write(*displaced);
        }
        emit(cycle, operation(dataflow_[node].kind, sources));

        Unit& unit = unit_of(node);
        if (unit.holds) {
            lives_[*unit.holds].last_shown = cycle;
        }
        unit.holds = node;
        unit.free_from = lives_[node].ready = cycle + unit.latency;
    }

    /// Brings a word to a unit in this cycle.
    Source fetch(std::size_t node, Cycle cycle) {
        Life& life = lives_[node];
        --life.uses_left;
        if (const std::optional<Source> path = direct_path(node, cycle)) {
            if (Unit& unit = unit_of(node); unit.holds == node) {
                unit.free_from = std::max(unit.free_from, cycle);
            }
            return *path;
        }
        life.last_read = std::max(life.last_read, cycle - 1);
        accesses_[cycle - 1].push_back({node, false});
        return accesses_[cycle - 1].size() == 1 ? Source::port_0 : Source::port_1;
    }

    /// Writes a unit's result in the first cycle that has a port to spare.
    void write(std::size_t node) {
        Cycle cycle = lives_[node].ready;
        while (free_ports(cycle) == 0) {
            ++cycle;
        }
        accesses_[cycle].push_back({node, true});
        lives_[node].readable = cycle + 1;
    }

    static MicroOperation operation(Node::Kind kind, const std::vector<Signed>& sources) {
        if (kind == Node::Kind::add) {
            return Add{sources[0], sources[1]};
        }
        if (kind == Node::Kind::multiply) {
            return Multiply{sources[0].source, sources[1].source};
        }
        return Frobenius{sources[0].source, kind == Node::Kind::cube ? 1U : 2U};
    }

    /// A word with no home takes a temporary from its write until its last read.
    void emit_accesses() {
        std::array<Cycle, temporary_count> free_from{};
        std::vector<Address> addresses(dataflow_.size());
        for (const auto& [cycle, accesses] : accesses_) {
            for (unsigned port = 0; port < accesses.size(); ++port) {
                const auto [node, writes] = accesses[port];
                if (const std::optional<Address>& home = dataflow_[node].home) {
                    addresses[node] = *home;
                } else if (writes) {
                    const auto oldest = std::ranges::min_element(free_from);
                    if (*oldest > cycle) {
                        throw IllegalProgram("the routine needs too many temporaries");
                    }
                    *oldest = std::max(lives_[node].last_read, cycle) + 1;
                    addresses[node] = {Window::temporaries, unsigned(oldest - free_from.begin())};
                }
                if (writes) {
                    emit(cycle, Write{port, addresses[node], unit_of(node).output});
                } else {
                    emit(cycle, Read{port, addresses[node]});
                }
            }
        }
    }

    void emit(Cycle cycle, const MicroOperation& operation) {
        code_.resize(std::max<std::size_t>(code_.size(), cycle + 1));
        code_[cycle].push_back(operation);
    }

    const Dataflow& dataflow_;
    std::vector<Life> lives_;
    Unit adder_{.output = Source::sum, .latency = 1};
    Unit multiplier_;
    std::map<Cycle, std::vector<Access>> accesses_; ///< in each cycle, by port
    std::vector<MicroInstruction> code_;
};

} // namespace

std::vector<MicroInstruction> schedule(const Dataflow& dataflow, unsigned digits_per_cycle) {
    return Scheduler(dataflow, digits_per_cycle).run();
}

} // namespace pairwarp::reference::coprocessor
