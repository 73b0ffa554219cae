#include "proofs.hpp"

#include "results.hpp"

#include <array>

namespace pairwarp::python {
namespace {

py::object groth16(const ProofVerifier& self, const std::string& curve,
                   const std::array<std::string, 4>& fixed, const HeldColumn& ic,
                   const HeldColumn& a, const HeldColumn& b, const HeldColumn& c,
                   const HeldColumn& inputs, bool allow_unsound_key, const Callback& callback) {
    const Groth16Key key{
        curve,   as_bytes(fixed[0]), as_bytes(fixed[1]), as_bytes(fixed[2]), as_bytes(fixed[3]),
        ic.view, allow_unsound_key};
    return run(callback, [&](const Progress& progress) {
        return self.groth16(key, {a.view, b.view, c.view, inputs.view}, progress);
    });
}

py::object kzg(const ProofVerifier& self, const std::optional<std::string>& tau_g2,
               const HeldColumn& commitments, const HeldColumn& zs, const HeldColumn& ys,
               const HeldColumn& proofs, const Callback& callback) {
    const KzgOpenings openings{commitments.view, zs.view, ys.view, proofs.view};
    return run(callback, [&](const Progress& progress) {
        return tau_g2 ? self.kzg(as_bytes(*tau_g2), openings, progress)
                      : self.kzg(openings, progress);
    });
}

py::object kzg_blobs(const ProofVerifier& self, const HeldColumn& blobs,
                     const HeldColumn& commitments, const HeldColumn& proofs,
                     const Callback& callback) {
    return run(callback, [&](const Progress& progress) {
        return self.kzg_blobs({blobs.view, commitments.view, proofs.view}, progress);
    });
}

py::object kzg_cells(const ProofVerifier& self, const HeldColumn& commitments,
                     const HeldColumn& indices, const HeldColumn& cells, const HeldColumn& proofs,
                     const Callback& callback) {
    return run(callback, [&](const Progress& progress) {
        return self.kzg_cells({commitments.view, indices.view, cells.view, proofs.view}, progress);
    });
}

py::object evm_pairing_check(const ProofVerifier& self, const std::string& curve,
                             const HeldColumn& calldata, const Callback& callback) {
    return run(callback, [&](const Progress& progress) {
        return self.evm_pairing_check(curve, calldata.view, progress);
    });
}

} // namespace

void bind_proofs(py::module_& module) {
    py::class_<ProofVerifier>(module, "ProofVerifier")
        .def(py::init([](unsigned security_bits, const Options& options) {
            const Released released;
            return ProofVerifier(security_bits, options);
        }))
        .def("for_job", &ProofVerifier::for_job)
        .def("batch_rows",
             [](const ProofVerifier& self) {
                 return without_gil({}, [&](const Progress&) { return self.batch_rows(); });
             })
        .def("groth16", &groth16)
        .def("kzg", &kzg)
        .def("kzg_blobs", &kzg_blobs)
        .def("kzg_cells", &kzg_cells)
        .def("evm_pairing_check", &evm_pairing_check);
}

} // namespace pairwarp::python
