// The C interface to a ProofVerifier.
#include "handles.hpp"

using namespace pairwarp;
using namespace pairwarp::c;

namespace {

Groth16Key as_key(const pairwarp_groth16_key& key, unsigned flags) {
    require_flags_among(flags, PAIRWARP_ALLOW_UNSOUND_KEY);
    return {.curve = required(key.curve, "curve"),
            .alpha = as_bytes(key.alpha, "alpha"),
            .beta = as_bytes(key.beta, "beta"),
            .gamma = as_bytes(key.gamma, "gamma"),
            .delta = as_bytes(key.delta, "delta"),
            .ic = as_column(key.ic, "ic"),
            .allow_unsound = (flags & PAIRWARP_ALLOW_UNSOUND_KEY) != 0};
}

} // namespace

pairwarp_outcome pairwarp_proof_verifier_new(pairwarp_proof_verifier** verifier,
                                             unsigned security_bits,
                                             const pairwarp_options* options,
                                             pairwarp_error* error) {
    return create(verifier, error, [&] {
        const unsigned bits = security_bits != 0 ? security_bits : VerifierOptions{}.security_bits;
        return pairwarp_proof_verifier{ProofVerifier(bits, as_options(options))};
    });
}

pairwarp_outcome pairwarp_proof_verifier_with_progress(pairwarp_proof_verifier** derived,
                                                       const pairwarp_proof_verifier* verifier,
                                                       pairwarp_progress progress,
                                                       pairwarp_error* error) {
    return derive_with_progress(derived, verifier, progress, error);
}

pairwarp_outcome pairwarp_proof_verifier_for_job(pairwarp_proof_verifier** derived,
                                                 const pairwarp_proof_verifier* verifier,
                                                 size_t rows, pairwarp_error* error) {
    return derive_for_job(derived, verifier, rows, error);
}

pairwarp_outcome pairwarp_proof_verifier_batch_rows(const pairwarp_proof_verifier* verifier,
                                                    size_t* rows, pairwarp_error* error) {
    return write_batch_rows(verifier, rows, error);
}

void pairwarp_proof_verifier_free(pairwarp_proof_verifier* verifier) {
    delete verifier;
}

pairwarp_outcome pairwarp_groth16_verify(const pairwarp_proof_verifier* verifier,
                                         pairwarp_groth16_key key, pairwarp_column a,
                                         pairwarp_column b, pairwarp_column c,
                                         pairwarp_column inputs, unsigned flags,
                                         pairwarp_output statuses, pairwarp_error* error) {
    return write_verdicts(a.rows, statuses, error, [&] {
        const auto& [inner, progress] = *required(verifier, "verifier");
        return inner.groth16(
            as_key(key, flags),
            {as_column(a, "a"), as_column(b, "b"), as_column(c, "c"), as_column(inputs, "inputs")},
            progress);
    });
}

pairwarp_outcome pairwarp_kzg_verify(const pairwarp_proof_verifier* verifier,
                                     pairwarp_column commitments, pairwarp_column zs,
                                     pairwarp_column ys, pairwarp_column proofs,
                                     pairwarp_output statuses, pairwarp_error* error) {
    return write_verdicts(proofs.rows, statuses, error, [&] {
        const auto& [inner, progress] = *required(verifier, "verifier");
        return inner.kzg(KzgOpenings{as_column(commitments, "commitments"), as_column(zs, "zs"),
                                     as_column(ys, "ys"), as_column(proofs, "proofs")},
                         progress);
    });
}

pairwarp_outcome pairwarp_kzg_verify_with_setup(const pairwarp_proof_verifier* verifier,
                                                pairwarp_bytes tau_g2, pairwarp_column commitments,
                                                pairwarp_column zs, pairwarp_column ys,
                                                pairwarp_column proofs, pairwarp_output statuses,
                                                pairwarp_error* error) {
    return write_verdicts(proofs.rows, statuses, error, [&] {
        const auto& [inner, progress] = *required(verifier, "verifier");
        return inner.kzg(as_bytes(tau_g2, "tau_g2"),
                         KzgOpenings{as_column(commitments, "commitments"), as_column(zs, "zs"),
                                     as_column(ys, "ys"), as_column(proofs, "proofs")},
                         progress);
    });
}

pairwarp_outcome pairwarp_kzg_verify_blobs(const pairwarp_proof_verifier* verifier,
                                           pairwarp_column blobs, pairwarp_column commitments,
                                           pairwarp_column proofs, pairwarp_output statuses,
                                           pairwarp_error* error) {
    return write_verdicts(proofs.rows, statuses, error, [&] {
        const auto& [inner, progress] = *required(verifier, "verifier");
        return inner.kzg_blobs({as_column(blobs, "blobs"), as_column(commitments, "commitments"),
                                as_column(proofs, "proofs")},
                               progress);
    });
}

pairwarp_outcome pairwarp_kzg_verify_cells(const pairwarp_proof_verifier* verifier,
                                           pairwarp_column commitments,
                                           pairwarp_indices cell_indices, pairwarp_column cells,
                                           pairwarp_column proofs, pairwarp_output statuses,
                                           pairwarp_error* error) {
    return write_verdicts(proofs.rows, statuses, error, [&] {
        const auto& [inner, progress] = *required(verifier, "verifier");
        return inner.kzg_cells({as_column(commitments, "commitments"),
                                as_column(cell_indices, "cell_indices"), as_column(cells, "cells"),
                                as_column(proofs, "proofs")},
                               progress);
    });
}

pairwarp_outcome pairwarp_evm_pairing_check(const pairwarp_proof_verifier* verifier,
                                            const char* curve, pairwarp_column calldata,
                                            pairwarp_output statuses, pairwarp_error* error) {
    return write_verdicts(calldata.rows, statuses, error, [&] {
        const auto& [inner, progress] = *required(verifier, "verifier");
        return inner.evm_pairing_check(required(curve, "curve"), as_column(calldata, "calldata"),
                                       progress);
    });
}
