// The C interface to the hashes.
#include "handles.hpp"

using namespace pairwarp;
using namespace pairwarp::c;

pairwarp_outcome pairwarp_hash_to_g1(const pairwarp_engine* engine, pairwarp_column messages,
                                     pairwarp_bytes dst, pairwarp_output points,
                                     pairwarp_error* error) {
    return guarded(error, {points}, [&] {
        const auto& [inner, progress] = *required(engine, "engine");
        expect_size(points, "points", messages.rows, pairwarp_g1_size(engine));
        copy(
            inner.hash_to_g1(as_column(messages, "messages"), as_bytes(dst, "dst"), progress).bytes,
            points);
        return PAIRWARP_OK;
    });
}

pairwarp_outcome pairwarp_hash_to_g2(const pairwarp_engine* engine, pairwarp_column messages,
                                     pairwarp_bytes dst, pairwarp_output points,
                                     pairwarp_error* error) {
    return guarded(error, {points}, [&] {
        const auto& [inner, progress] = *required(engine, "engine");
        expect_size(points, "points", messages.rows, pairwarp_g2_size(engine));
        copy(
            inner.hash_to_g2(as_column(messages, "messages"), as_bytes(dst, "dst"), progress).bytes,
            points);
        return PAIRWARP_OK;
    });
}

pairwarp_outcome pairwarp_keccak256(pairwarp_column messages, pairwarp_output digests,
                                    pairwarp_error* error) {
    return guarded(error, {digests}, [&] {
        expect_size(digests, "digests", messages.rows, 32);
        copy(keccak256(as_column(messages, "messages")).bytes, digests);
        return PAIRWARP_OK;
    });
}
