// The part of pairwarp._core that binds ProofVerifier.
#pragma once

#include <pybind11/pybind11.h>

namespace pairwarp::python {

void bind_proofs(pybind11::module_& module);

} // namespace pairwarp::python
