// The extension pairwarp._reference, which pairwarp.reference wraps. See _reference.pyi.
#include "casters.hpp"

#include "reference/bn/curve.hpp"
#include "reference/cocks_pinch.hpp"
#include "reference/coprocessor/coprocessor.hpp"
#include "reference/supersingular/curve.hpp"
#include "reference/tower_curve.hpp"

#include <memory>

namespace pairwarp::reference {
namespace {

using namespace py::literals;
using coprocessor::Coprocessor;
using supersingular::SupersingularCurve;
using Guard = py::call_guard<Computing>;

bool has(const py::dict& entries, const char* key) {
    return entries.contains(key) && !entries[key].is_none();
}

/// Sets `field` to the entry `key`, unless that is missing or None.
template <class Field>
void read(const py::dict& entries, const char* key, Field& field) {
    if (has(entries, key)) {
        field = entries[key].cast<Field>();
    }
}

Polynomial integers(py::handle list, const std::string& what) {
    const Value value = to_value(list);
    Polynomial result;
    for (const Value& entry : value.list(what)) {
        result.push_back(entry.integer(what));
    }
    return result;
}

void read(const py::dict& entries, const char* key, Polynomial& field) {
    if (has(entries, key)) {
        field = integers(entries[key], key);
    }
}

std::optional<CharacteristicEquation> read_equation(const py::dict& entries) {
    if (!has(entries, "endomorphism")) {
        return std::nullopt;
    }
    const Value pair = to_value(entries["endomorphism"]);
    const std::vector<Value>& coefficients = pair.list(2, "endomorphism");
    return {{coefficients[0].integer("a"), coefficients[1].integer("b")}};
}

std::unique_ptr<OrdinaryCurve> make_ordinary_curve(const py::kwargs& entries) {
    CurveDescription curve;
    read(entries, "name", curve.name);
    read(entries, "p", curve.p);
    read(entries, "r", curve.r);
    read(entries, "t", curve.trace);
    read(entries, "a", curve.a);
    read(entries, "b", curve.b);
    read(entries, "F", curve.modulus);
    read(entries, "optimal_ate_vector", curve.ate_vector);
    read(entries, "optimal_twisted_vector", curve.twisted_vector);
    read(entries, "g1", curve.g1);
    read(entries, "g2", curve.g2);
    read(entries, "eigenvalue", curve.eigenvalue);
    read(entries, "security_label", curve.security_label);
    curve.equation = read_equation(entries);
    if (has(entries, "x0")) {
        PolynomialFamily& family = curve.family.emplace();
        read(entries, "x0", family.x);
        read(entries, "p_numerator", family.p.numerator);
        read(entries, "p_denominator", family.p.denominator);
        read(entries, "r_numerator", family.r.numerator);
        read(entries, "r_denominator", family.r.denominator);
    }
    const Computing computing;
    return std::make_unique<OrdinaryCurve>(curve);
}

std::unique_ptr<OrdinaryCurve> make_cocks_pinch_curve(const py::kwargs& entries) {
    CocksPinchRequest request;
    read(entries, "k", request.k);
    read(entries, "D", request.discriminant);
    read(entries, "r", request.r);
    read(entries, "eigenvalue", request.eigenvalue);
    read(entries, "r_bits", request.r_bits);
    read(entries, "p_bits", request.p_bits);
    read(entries, "seed", request.seed);
    request.equation = read_equation(entries);
    const Computing computing;
    return std::make_unique<OrdinaryCurve>(cocks_pinch(request));
}

std::unique_ptr<OrdinaryCurve> make_engine_curve(const std::string& name) {
    const EngineCurve& engine = engine_curve(name);
    if (engine.family == Family::bn) {
        return std::make_unique<bn::BnCurve>(engine);
    }
    return std::make_unique<TowerCurve>(engine);
}

py::list engine_curve_names() {
    py::list names;
    for (const EngineDeclaration& declaration : engine_declarations()) {
        names.append(declaration.name);
    }
    return names;
}

py::tuple security(const Curve& curve) {
    const auto [bits, statement] = curve.security();
    return py::make_tuple(bits, statement);
}

py::dict describe_program(const Coprocessor& machine) {
    const coprocessor::Program& program = machine.program();
    py::dict routines;
    for (const coprocessor::Routine& routine : program.routines) {
        routines[py::str(routine.name)] = routine.cycles.size();
    }
    return py::dict("routines"_a = routines, "micro_instructions"_a = program.micro_instructions(),
                    "macro_operations"_a = program.macro_operations(), "bits"_a = program.bits());
}

py::dict run_coprocessor(const Coprocessor& machine, const Value& p, const Value& q) {
    const auto [value, usage, phases] = [&] {
        const Computing computing;
        return machine.run(p, q);
    }();
    return py::dict("value"_a = value, "cycles"_a = usage.cycles,
                    "phases"_a = py::dict(py::cast(phases)),
                    "multiplier_cycles"_a = usage.multiplier, "adder_cycles"_a = usage.adder,
                    "port_accesses"_a = usage.ports);
}

} // namespace

PYBIND11_MODULE(_reference, module) {
    py::class_<Curve>(module, "Curve")
        .def("name", &Curve::name)
        .def("security", &security)
        .def("parameters", &Curve::parameters)
        .def("kinds", &Curve::kinds)
        .def("choices", &Curve::choices)
        .def("pairing", &Curve::pairing, Guard())
        .def("g1", &Curve::g1, Guard())
        .def("g2", &Curve::g2, Guard())
        .def("g1_mul", &Curve::g1_mul, Guard())
        .def("g2_mul", &Curve::g2_mul, Guard())
        .def("gt_mul", &Curve::gt_mul, Guard())
        .def("gt_pow", &Curve::gt_pow, Guard());
    py::class_<OrdinaryCurve, Curve>(module, "OrdinaryCurve")
        .def("miller_function", &OrdinaryCurve::miller_function, Guard())
        .def("unreduced_pairing", &OrdinaryCurve::unreduced_pairing, Guard())
        .def("final_exponentiation", &OrdinaryCurve::final_exponentiation, Guard());
    py::class_<bn::BnCurve, OrdinaryCurve>(module, "BnCurve")
        .def("step_costs", &bn::BnCurve::step_costs, Guard());
    py::class_<SupersingularCurve, Curve>(module, "SupersingularCurve")
        .def("field_operation", &SupersingularCurve::field_operation, Guard());
    py::class_<Coprocessor>(module, "Coprocessor")
        .def(py::init<const Curve&, const Integer&>(), py::keep_alive<1, 2>())
        .def("digits", &Coprocessor::digits_per_cycle)
        .def("program", &describe_program)
        .def("run", &run_coprocessor);

    module.def("ordinary_curve", &make_ordinary_curve);
    module.def("cocks_pinch", &make_cocks_pinch_curve);
    module.def("engine_curve", &make_engine_curve, Guard());
    module.def("engine_curve_names", &engine_curve_names);
    module.def("supersingular_curve", &supersingular::make_curve, Guard());
    module.def("supersingular_curve_names", &supersingular::curve_names);
    module.def("operation_counts", &operation_counts);
}

} // namespace pairwarp::reference
