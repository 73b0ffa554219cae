// The C interface to an Engine's lifetime and sizes.
#include "handles.hpp"

using namespace pairwarp;
using namespace pairwarp::c;

pairwarp_outcome pairwarp_engine_new(pairwarp_engine** engine, const char* curve,
                                     const char* encoding, const pairwarp_options* options,
                                     pairwarp_error* error) {
    return create(engine, error, [&] {
        return pairwarp_engine{Engine(required(curve, "curve"), encoding != nullptr ? encoding : "",
                                      as_options(options))};
    });
}

pairwarp_outcome pairwarp_engine_with_progress(pairwarp_engine** derived,
                                               const pairwarp_engine* engine,
                                               pairwarp_progress progress, pairwarp_error* error) {
    return derive_with_progress(derived, engine, progress, error);
}

void pairwarp_engine_free(pairwarp_engine* engine) {
    delete engine;
}

size_t pairwarp_scalar_size(const pairwarp_engine* engine) {
    std::size_t size = 0;
    guarded(nullptr, {}, [&] { // since order() allocates
        size = required(engine, "engine")->inner.order().size();
        return PAIRWARP_OK;
    });
    return size;
}

size_t pairwarp_g1_size(const pairwarp_engine* engine) {
    if (engine == nullptr) {
        return 0;
    }
    const Engine& inner = engine->inner;
    if (inner.encoding() == "zcash") {
        return inner.field_bytes(); // x alone
    }
    const bool is_eip2537 = inner.encoding() == "evm" && inner.curve() == "bls12-381";
    return 2 * (is_eip2537 ? 64 : inner.field_bytes());
}

size_t pairwarp_g2_size(const pairwarp_engine* engine) {
    return 2 * pairwarp_g1_size(engine);
}

size_t pairwarp_gt_size(const pairwarp_engine* engine) {
    return engine != nullptr ? 12 * engine->inner.field_bytes() : 0;
}

pairwarp_outcome pairwarp_order(const pairwarp_engine* engine, pairwarp_output order,
                                pairwarp_error* error) {
    return guarded(error, {order}, [&] {
        const std::vector<std::uint8_t> bytes = required(engine, "engine")->inner.order();
        expect_size(order, "order", bytes.size());
        copy(bytes, order);
        return PAIRWARP_OK;
    });
}
