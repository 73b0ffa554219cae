#include "pairwarp/proofs.hpp"

#include "api/arguments.hpp"
#include "pipelines/evm.hpp"
#include "pipelines/groth16.hpp"
#include "pipelines/kzg.hpp"

namespace pairwarp {
namespace {

const Curve& proof_curve(std::string_view name) {
    if (name != "bn254" && name != "bls12-381") {
        throw std::invalid_argument("the curve must be bn254 or bls12-381, not \"" +
                                    std::string(name) + "\"");
    }
    return find_curve(name);
}

} // namespace

struct ProofVerifier::State {
    State(unsigned bits, const Options& options) : security_bits(bits), scheduler(options) {
        check_security_bits(bits);
    }

    [[nodiscard]] ProofCall call(std::string_view curve, const Progress& progress) const {
        return {scheduler, proof_curve(curve), security_bits, progress};
    }

    std::uint32_t security_bits;
    Scheduler scheduler;
};

ProofVerifier::ProofVerifier(unsigned security_bits, const Options& options)
    : state_(std::make_shared<State>(security_bits, options)) {}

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
    require_same_length("commitments", openings.commitments, "proofs", openings.proofs);
    require_same_length("zs", openings.zs, "proofs", openings.proofs);
    require_same_length("ys", openings.ys, "proofs", openings.proofs);
    return verify_kzg(state_->call("bls12-381", progress), tau_g2, openings);
}

Result ProofVerifier::evm_pairing_check(std::string_view curve, const Column& calldata,
                                        const Progress& progress) const {
    return check_calldata(state_->call(curve, progress), calldata);
}

} // namespace pairwarp
