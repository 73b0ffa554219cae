// The C interface to a Verifier's lifetime and sizes.
#include "handles.hpp"

using namespace pairwarp;
using namespace pairwarp::c;

namespace {

VerifierOptions as_suite(const pairwarp_suite* given, unsigned flags) {
    require_flags_among(flags, PAIRWARP_ALLOW_UNCOMPRESSED);
    VerifierOptions suite;
    suite.allow_uncompressed = (flags & PAIRWARP_ALLOW_UNCOMPRESSED) != 0;
    if (given == nullptr) {
        return suite;
    }
    if (given->dst != nullptr) {
        suite.dst = given->dst;
    }
    if (given->pop_dst != nullptr) {
        suite.pop_dst = given->pop_dst;
    }
    if (given->security_bits != 0) {
        suite.security_bits = given->security_bits;
    }
    return suite;
}

struct PointSizes {
    std::size_t pubkey = 0;
    std::size_t signature = 0;
};

PointSizes point_sizes(const pairwarp_verifier* verifier) {
    if (verifier == nullptr) {
        return {};
    }
    const std::size_t g1 = verifier->inner.curve() == "bn254" ? 64 : 48; // EIP-197's, or Zcash's
    const std::size_t g2 = 2 * g1;
    return verifier->inner.scheme().starts_with("min-pk") ? PointSizes{g1, g2} : PointSizes{g2, g1};
}

} // namespace

pairwarp_outcome pairwarp_verifier_new(pairwarp_verifier** verifier, const char* scheme,
                                       const pairwarp_suite* suite, const pairwarp_options* options,
                                       pairwarp_error* error) {
    return pairwarp_verifier_new_with_flags(verifier, scheme, suite, options, 0, error);
}

pairwarp_outcome pairwarp_verifier_new_with_flags(pairwarp_verifier** verifier, const char* scheme,
                                                  const pairwarp_suite* suite,
                                                  const pairwarp_options* options, unsigned flags,
                                                  pairwarp_error* error) {
    return create(verifier, error, [&] {
        return pairwarp_verifier{
            Verifier(required(scheme, "scheme"), as_suite(suite, flags), as_options(options))};
    });
}

pairwarp_outcome pairwarp_verifier_with_progress(pairwarp_verifier** derived,
                                                 const pairwarp_verifier* verifier,
                                                 pairwarp_progress progress,
                                                 pairwarp_error* error) {
    return derive_with_progress(derived, verifier, progress, error);
}

pairwarp_outcome pairwarp_verifier_for_job(pairwarp_verifier** derived,
                                           const pairwarp_verifier* verifier, size_t rows,
                                           pairwarp_error* error) {
    return derive_for_job(derived, verifier, rows, error);
}

pairwarp_outcome pairwarp_verifier_batch_rows(const pairwarp_verifier* verifier, size_t* rows,
                                              pairwarp_error* error) {
    return write_batch_rows(verifier, rows, error);
}

void pairwarp_verifier_free(pairwarp_verifier* verifier) {
    delete verifier;
}

size_t pairwarp_pubkey_size(const pairwarp_verifier* verifier) {
    return point_sizes(verifier).pubkey;
}

size_t pairwarp_signature_size(const pairwarp_verifier* verifier) {
    return point_sizes(verifier).signature;
}
