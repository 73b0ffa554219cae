// The C interface to a KeySet, and to the calls that take one.
#include "handles.hpp"

using namespace pairwarp;
using namespace pairwarp::c;

namespace {

const KeySet& set_of(const pairwarp_key_set* keys) {
    return required(keys, "keys")->inner;
}

} // namespace

pairwarp_outcome pairwarp_key_set_new(pairwarp_key_set** keys, const pairwarp_verifier* verifier,
                                      const pairwarp_key_set* earlier, pairwarp_column pubkeys,
                                      const pairwarp_column* proofs, pairwarp_error* error) {
    return create(keys, error, [&] {
        const auto& [inner, progress] = *required(verifier, "verifier");
        const Column added = as_column(pubkeys, "pubkeys");
        const std::optional<Column> proved = as_optional(proofs, "proofs");
        return pairwarp_key_set{earlier != nullptr
                                    ? inner.load_keys(earlier->inner, added, proved, progress)
                                    : inner.load_keys(added, proved, progress)};
    });
}

void pairwarp_key_set_free(pairwarp_key_set* keys) {
    delete keys;
}

size_t pairwarp_key_set_size(const pairwarp_key_set* keys) {
    return keys != nullptr ? keys->inner.size() : 0;
}

pairwarp_outcome pairwarp_key_set_statuses(const pairwarp_key_set* keys, size_t first,
                                           pairwarp_output statuses, pairwarp_error* error) {
    const std::size_t size = pairwarp_key_set_size(keys);
    return write_verdicts(size - std::min(first, size), statuses, error, [&] {
        if (first > size) {
            throw std::invalid_argument("first is past the end of the set");
        }
        return set_of(keys).result(first);
    });
}

pairwarp_outcome pairwarp_verify_indexed(const pairwarp_verifier* verifier,
                                         const pairwarp_key_set* keys, pairwarp_indices indices,
                                         pairwarp_column messages, pairwarp_column signatures,
                                         pairwarp_output statuses, pairwarp_error* error) {
    return write_verdicts(signatures.rows, statuses, error, [&] {
        const auto& [inner, progress] = *required(verifier, "verifier");
        return inner.verify(set_of(keys), as_column(indices, "indices"),
                            as_column(messages, "messages"), as_column(signatures, "signatures"),
                            progress);
    });
}

pairwarp_outcome
pairwarp_aggregate_verify_indexed(const pairwarp_verifier* verifier, const pairwarp_key_set* keys,
                                  pairwarp_indices indices, pairwarp_column messages,
                                  pairwarp_groups groups, pairwarp_column signatures,
                                  pairwarp_output statuses, pairwarp_error* error) {
    return write_verdicts(signatures.rows, statuses, error, [&] {
        const auto& [inner, progress] = *required(verifier, "verifier");
        return inner.aggregate_verify(set_of(keys), as_lists(indices, groups, "indices"),
                                      as_lists(messages, groups, "messages"),
                                      as_column(signatures, "signatures"), progress);
    });
}

pairwarp_outcome pairwarp_fast_aggregate_verify_indexed(
    const pairwarp_verifier* verifier, const pairwarp_key_set* keys, pairwarp_indices indices,
    pairwarp_groups groups, pairwarp_column messages, pairwarp_column signatures,
    pairwarp_output statuses, pairwarp_error* error) {
    return write_verdicts(signatures.rows, statuses, error, [&] {
        const auto& [inner, progress] = *required(verifier, "verifier");
        return inner.fast_aggregate_verify(set_of(keys), as_lists(indices, groups, "indices"),
                                           as_column(messages, "messages"),
                                           as_column(signatures, "signatures"), progress);
    });
}

pairwarp_outcome pairwarp_aggregate_pubkeys_indexed(
    const pairwarp_verifier* verifier, const pairwarp_key_set* keys, pairwarp_indices indices,
    pairwarp_groups groups, pairwarp_output sums, pairwarp_output statuses, pairwarp_error* error) {
    const Values shape{sums, groups.count, pairwarp_pubkey_size(verifier)};
    return write_values(verifier, shape, groups.count, statuses, error,
                        [&](const pairwarp_verifier& self) {
                            return self.inner.aggregate_pubkeys(
                                set_of(keys), as_lists(indices, groups, "indices"), self.progress);
                        });
}
