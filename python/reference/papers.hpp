// What the BN and the supersingular curves add to the interface of every curve.
#pragma once

#include "casters.hpp"

#include "reference/bn/curve.hpp"
#include "reference/supersingular/curve.hpp"

namespace pairwarp::reference {

/// Curve and OrdinaryCurve are bound already.
inline void bind_papers(py::module_& module) {
    using supersingular::SupersingularCurve;
    using Guard = py::call_guard<Computing>;

    py::class_<bn::BnCurve, OrdinaryCurve>(module, "BnCurve")
        .def("step_costs", &bn::BnCurve::step_costs, Guard());
    py::class_<SupersingularCurve, Curve>(module, "SupersingularCurve")
        .def("field_operation", &SupersingularCurve::field_operation, Guard());

    module.def("supersingular_curve", &supersingular::make_curve, Guard());
    module.def("supersingular_curve_names", &supersingular::curve_names);
}

} // namespace pairwarp::reference
