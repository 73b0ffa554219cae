// The C interface adds no arithmetic, so it is compared with the C++ interface beneath it.
// scripts/bindings.sh compares it with blst and the public vectors.
#pragma once

#include "pairwarp/pairwarp.h"
#include "pairwarp/pairwarp.hpp"
#include "support/catch.hpp"

#include <array>
#include <memory>
#include <string>
#include <vector>

using Buffer = std::vector<std::uint8_t>;
using pairwarp::Matrix;

constexpr std::uint8_t valid = PAIRWARP_STATUS_VALID;
constexpr std::uint8_t mismatch = PAIRWARP_STATUS_MISMATCH;
constexpr pairwarp_options on_cpu{"cpu", nullptr, 0, 0};

inline pairwarp_column column(const Matrix& matrix) {
    return {matrix.bytes.data(), matrix.bytes.size(), matrix.rows, nullptr};
}

/// Fills `buffer` with what would be read as "valid" if the call left it alone.
inline pairwarp_output stale(Buffer& buffer, std::size_t size) {
    buffer.assign(size, valid);
    return {buffer.data(), size};
}

inline auto new_verifier(const char* scheme, const pairwarp_suite* suite = nullptr) {
    pairwarp_verifier* verifier = nullptr;
    REQUIRE(pairwarp_verifier_new(&verifier, scheme, suite, &on_cpu, nullptr) == PAIRWARP_OK);
    return std::shared_ptr<pairwarp_verifier>(verifier, pairwarp_verifier_free);
}

struct Signatures {
    pairwarp_outcome verify(const pairwarp_verifier* with, std::size_t status_count = 3) {
        return pairwarp_verify(with, pubkeys, messages, signatures, stale(statuses, status_count),
                               &error);
    }

    pairwarp::testing::Sample sample = pairwarp::testing::sample(3, "ethereum");
    std::shared_ptr<pairwarp_verifier> verifier = new_verifier("ethereum");
    pairwarp_column pubkeys = column(sample.pubkeys);
    pairwarp_column messages = column(sample.messages);
    pairwarp_column signatures = column(sample.signatures);
    Buffer statuses;
    pairwarp_error error{"stale"};
};

/// The pairs (P, Q), (-P, Q) and (P, Q), in two groups.
struct Pairs {
    Pairs() {
        pairwarp_engine* made = nullptr;
        REQUIRE(pairwarp_engine_new(&made, "bls12-381", nullptr, &on_cpu, nullptr) == PAIRWARP_OK);
        engine.reset(made, pairwarp_engine_free);
        const std::uint8_t sign_flag = 0x20;
        g1.bytes[g1.width] ^= sign_flag;
    }

    pairwarp_outcome pairing(unsigned flags, std::size_t value_bytes = 3 * gt_size) {
        return pairwarp_pairing(engine.get(), column(g1), column(g2), flags,
                                stale(values, value_bytes), stale(statuses, 3), &error);
    }

    static constexpr std::size_t gt_size = 576;
    pairwarp::Engine expected{"bls12-381"};
    Buffer scalar = Buffer(32, 1);
    Matrix g1 = expected.g1_mul(pairwarp::Column::repeated(scalar, 3));
    Matrix g2 = expected.g2_mul(pairwarp::Column::repeated(scalar, 3));
    std::array<std::uint64_t, 3> offsets{0, 2, 3};
    pairwarp_groups groups{offsets.data(), 2};
    std::shared_ptr<pairwarp_engine> engine;
    Buffer values;
    Buffer statuses;
    pairwarp_error error{};
};
