// The C interface to Verifier.
#include "boundary.hpp"

using namespace pairwarp;
using namespace pairwarp::c;

struct pairwarp_verifier {
    Verifier inner;
};

namespace {

VerifierOptions as_suite(const pairwarp_suite* given) {
    VerifierOptions suite;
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

} // namespace

pairwarp_outcome pairwarp_verifier_new(pairwarp_verifier** verifier, const char* scheme,
                                       const pairwarp_suite* suite, const pairwarp_options* options,
                                       pairwarp_error* error) {
    return create(verifier, error, [&] {
        return Verifier(required(scheme, "scheme"), as_suite(suite), as_options(options));
    });
}

void pairwarp_verifier_free(pairwarp_verifier* verifier) {
    delete verifier;
}

pairwarp_outcome pairwarp_verify(const pairwarp_verifier* verifier, pairwarp_column pubkeys,
                                 pairwarp_column messages, pairwarp_column signatures,
                                 pairwarp_output statuses, pairwarp_error* error) {
    return guarded(error, {statuses}, [&] {
        const Verifier& inner = required(verifier, "verifier")->inner;
        expect_size(statuses, "statuses", signatures.rows);
        const Result result =
            inner.verify(as_column(pubkeys, "pubkeys"), as_column(messages, "messages"),
                         as_column(signatures, "signatures"));
        return deliver(result, statuses);
    });
}

pairwarp_outcome pairwarp_pop_verify(const pairwarp_verifier* verifier, pairwarp_column pubkeys,
                                     pairwarp_column proofs, pairwarp_output statuses,
                                     pairwarp_error* error) {
    return guarded(error, {statuses}, [&] {
        const Verifier& inner = required(verifier, "verifier")->inner;
        expect_size(statuses, "statuses", proofs.rows);
        const Result result =
            inner.pop_verify(as_column(pubkeys, "pubkeys"), as_column(proofs, "proofs"));
        return deliver(result, statuses);
    });
}
