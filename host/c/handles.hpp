// What the C interface's handles hold, and how one is derived from another.
#pragma once

#include "results.hpp"

// Copies of these C++ objects share their state, so a derived handle costs one allocation.

struct pairwarp_verifier {
    pairwarp::Verifier inner;
    pairwarp::Progress progress = {};
};

struct pairwarp_proof_verifier {
    pairwarp::ProofVerifier inner;
    pairwarp::Progress progress = {};
};

struct pairwarp_engine {
    pairwarp::Engine inner;
    pairwarp::Progress progress = {};
};

struct pairwarp_key_set {
    pairwarp::KeySet inner;
};

namespace pairwarp::c {

template <typename Handle>
pairwarp_outcome derive_with_progress(Handle** derived, const Handle* handle,
                                      const pairwarp_progress& progress, pairwarp_error* error) {
    return create(derived, error, [&] {
        return Handle{required(handle, "the handle")->inner, as_progress(progress)};
    });
}

template <typename Handle>
pairwarp_outcome derive_for_job(Handle** derived, const Handle* handle, std::size_t rows,
                                pairwarp_error* error) {
    return create(derived, error, [&] {
        const auto& [inner, progress] = *required(handle, "the handle");
        return Handle{inner.for_job(rows), progress};
    });
}

template <typename Handle>
pairwarp_outcome write_batch_rows(const Handle* handle, std::size_t* rows, pairwarp_error* error) {
    return guarded(error, {}, [&] {
        *required(rows, "rows") = 0;
        *rows = required(handle, "the handle")->inner.batch_rows();
        return PAIRWARP_OK;
    });
}

} // namespace pairwarp::c
