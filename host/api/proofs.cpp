#include "pairwarp/proofs.hpp"

#include "api/arguments.hpp"
#include "protocols/evm/evm.hpp"
#include "protocols/groth16/groth16.hpp"
#include "protocols/kzg/kzg.hpp"

namespace pairwarp {
namespace {

const Curve& proof_curve(std::string_view name) {
    if (name != "bn254" && name != "bls12-381") {
        throw std::invalid_argument("the curve must be bn254 or bls12-381, not \"" +
                                    std::string(name) + "\"");
    }
    return find_curve(name);
}

KzgOpenings checked(const KzgOpenings& openings) {
    require_same_length("commitments", openings.commitments, "proofs", openings.proofs);
    require_same_length("zs", openings.zs, "proofs", openings.proofs);
    require_same_length("ys", openings.ys, "proofs", openings.proofs);
    return openings;
}

} // namespace

struct ProofVerifier::State {
    State(unsigned bits, Scheduler chosen) : security_bits(bits), scheduler(std::move(chosen)) {
        check_security_bits(bits);
    }

    [[nodiscard]] CheckCall call(std::string_view curve, const Progress& progress) const {
        return {scheduler, proof_curve(curve), security_bits, progress};
    }

    std::uint32_t security_bits;
    Scheduler scheduler;
};

ProofVerifier::ProofVerifier(unsigned security_bits, const Options& options)
    : state_(std::make_shared<State>(security_bits, Scheduler(options))) {}

ProofVerifier ProofVerifier::for_job(std::size_t rows) const {
    ProofVerifier decided = *this;
    decided.state_ =
        std::make_shared<State>(state_->security_bits, state_->scheduler.for_job(rows));
    return decided;
}

std::size_t ProofVerifier::batch_rows() const {
    return state_->scheduler.batch_rows();
}

Result ProofVerifier::groth16(const Groth16Key& key, const Groth16Proofs& proofs,
                              const Progress& progress) const {
    require_same_length("a", proofs.a, "inputs", proofs.inputs);
    require_same_length("b", proofs.b, "inputs", proofs.inputs);
    require_same_length("c", proofs.c, "inputs", proofs.inputs);
    if (key.ic.size() == 0) {
        throw std::invalid_argument("a verification key has at least one point in IC");
    }
    return verify_groth16(state_->call(key.curve, progress), key, proofs);
}

Result ProofVerifier::kzg(Bytes tau_g2, const KzgOpenings& openings,
                          const Progress& progress) const {
    return verify_kzg(state_->call("bls12-381", progress), tau_g2, checked(openings));
}

Result ProofVerifier::kzg(const KzgOpenings& openings, const Progress& progress) const {
    return verify_kzg(state_->call("bls12-381", progress), {}, checked(openings));
}

Result ProofVerifier::kzg_blobs(const KzgBlobs& blobs, const Progress& progress) const {
    require_same_length("blobs", blobs.blobs, "proofs", blobs.proofs);
    require_same_length("commitments", blobs.commitments, "proofs", blobs.proofs);
    return verify_blobs(state_->call("bls12-381", progress), blobs);
}

Result ProofVerifier::kzg_cells(const KzgCells& cells, const Progress& progress) const {
    require_same_length("commitments", cells.commitments, "proofs", cells.proofs);
    require_same_length("cell_indices", cells.cell_indices, "proofs", cells.proofs);
    require_same_length("cells", cells.cells, "proofs", cells.proofs);
    return verify_cells(state_->call("bls12-381", progress), cells);
}

Result ProofVerifier::evm_pairing_check(std::string_view curve, const Column& calldata,
                                        const Progress& progress) const {
    return check_calldata(state_->call(curve, progress), calldata);
}

} // namespace pairwarp
