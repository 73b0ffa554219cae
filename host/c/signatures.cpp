// The C interface to a Verifier's checks and sums.
#include "handles.hpp"

using namespace pairwarp;
using namespace pairwarp::c;

pairwarp_outcome pairwarp_verify(const pairwarp_verifier* verifier, pairwarp_column pubkeys,
                                 pairwarp_column messages, pairwarp_column signatures,
                                 pairwarp_output statuses, pairwarp_error* error) {
    return write_verdicts(signatures.rows, statuses, error, [&] {
        const auto& [inner, progress] = *required(verifier, "verifier");
        return inner.verify(as_column(pubkeys, "pubkeys"), as_column(messages, "messages"),
                            as_column(signatures, "signatures"), progress);
    });
}

pairwarp_outcome pairwarp_pop_verify(const pairwarp_verifier* verifier, pairwarp_column pubkeys,
                                     pairwarp_column proofs, pairwarp_output statuses,
                                     pairwarp_error* error) {
    return write_verdicts(proofs.rows, statuses, error, [&] {
        const auto& [inner, progress] = *required(verifier, "verifier");
        return inner.pop_verify(as_column(pubkeys, "pubkeys"), as_column(proofs, "proofs"),
                                progress);
    });
}

pairwarp_outcome pairwarp_aggregate_verify(const pairwarp_verifier* verifier,
                                           pairwarp_column pubkeys, pairwarp_column messages,
                                           pairwarp_groups groups, pairwarp_column signatures,
                                           pairwarp_output statuses, pairwarp_error* error) {
    return write_verdicts(signatures.rows, statuses, error, [&] {
        const auto& [inner, progress] = *required(verifier, "verifier");
        return inner.aggregate_verify(as_lists(pubkeys, groups, "pubkeys"),
                                      as_lists(messages, groups, "messages"),
                                      as_column(signatures, "signatures"), progress);
    });
}

pairwarp_outcome pairwarp_fast_aggregate_verify(const pairwarp_verifier* verifier,
                                                pairwarp_column pubkeys, pairwarp_groups groups,
                                                pairwarp_column messages,
                                                pairwarp_column signatures,
                                                pairwarp_output statuses, pairwarp_error* error) {
    return write_verdicts(signatures.rows, statuses, error, [&] {
        const auto& [inner, progress] = *required(verifier, "verifier");
        return inner.fast_aggregate_verify(as_lists(pubkeys, groups, "pubkeys"),
                                           as_column(messages, "messages"),
                                           as_column(signatures, "signatures"), progress);
    });
}

pairwarp_outcome pairwarp_aggregate_signatures(const pairwarp_verifier* verifier,
                                               pairwarp_column signatures, pairwarp_groups groups,
                                               pairwarp_output sums, pairwarp_output statuses,
                                               pairwarp_error* error) {
    const Values shape{sums, groups.count, pairwarp_signature_size(verifier)};
    return write_values(verifier, shape, groups.count, statuses, error,
                        [&](const pairwarp_verifier& self) {
                            return self.inner.aggregate_signatures(
                                as_lists(signatures, groups, "signatures"), self.progress);
                        });
}

pairwarp_outcome pairwarp_aggregate_pubkeys(const pairwarp_verifier* verifier,
                                            pairwarp_column pubkeys, pairwarp_groups groups,
                                            pairwarp_output sums, pairwarp_output statuses,
                                            pairwarp_error* error) {
    const Values shape{sums, groups.count, pairwarp_pubkey_size(verifier)};
    return write_values(verifier, shape, groups.count, statuses, error,
                        [&](const pairwarp_verifier& self) {
                            return self.inner.aggregate_pubkeys(
                                as_lists(pubkeys, groups, "pubkeys"), self.progress);
                        });
}

pairwarp_outcome pairwarp_recover(const pairwarp_verifier* verifier, pairwarp_column shares,
                                  pairwarp_column ids, pairwarp_groups groups,
                                  pairwarp_output signatures, pairwarp_output statuses,
                                  pairwarp_error* error) {
    const Values shape{signatures, groups.count, pairwarp_signature_size(verifier)};
    return write_values(verifier, shape, groups.count, statuses, error,
                        [&](const pairwarp_verifier& self) {
                            return self.inner.recover(as_lists(shares, groups, "shares"),
                                                      as_lists(ids, groups, "ids"), self.progress);
                        });
}
