// Verification and pairings, and the outcomes that all calls share.
#include "fixtures.hpp"

TEST_CASE_METHOD(Signatures, "OK means that there are rows and that all are valid") {
    CHECK(verify(verifier.get()) == PAIRWARP_OK);
    CHECK(statuses == Buffer{valid, valid, valid});
    CHECK(std::string(error.message).empty());

    const std::array<std::uint64_t, 4> last_cut_short{0, 32, 64, 95};
    messages.offsets = last_cut_short.data();
    CHECK(verify(verifier.get()) == PAIRWARP_NOT_ALL_VALID);
    CHECK(statuses == Buffer{valid, valid, mismatch});

    CHECK(pairwarp_verify(verifier.get(), {}, {}, {}, {}, nullptr) == PAIRWARP_NOT_ALL_VALID);
}

TEST_CASE_METHOD(Signatures, "a suite's tag is used") {
    const pairwarp_suite suite{"BLS_SIG_BLS12381G2_XMD:SHA-256_SSWU_RO_POP_", nullptr, 128};
    CHECK(verify(new_verifier("filecoin").get()) == PAIRWARP_NOT_ALL_VALID);
    CHECK(verify(new_verifier("filecoin", &suite).get()) == PAIRWARP_OK);
}

TEST_CASE_METHOD(Signatures, "signatures are no proofs of possession") {
    CHECK(pairwarp_pop_verify(verifier.get(), pubkeys, signatures, stale(statuses, 3), &error) ==
          PAIRWARP_NOT_ALL_VALID);
    CHECK(statuses == Buffer(3, mismatch));
}

TEST_CASE_METHOD(Signatures, "a misuse is an error, and zeroes the statuses") {
    const pairwarp_verifier* with = verifier.get();
    std::size_t status_count = 3;
    const std::array<std::uint64_t, 4> overrunning{0, 32, 64, 97};
    SECTION("no verifier") {
        with = nullptr;
    }
    SECTION("too few statuses") {
        status_count = 2;
    }
    SECTION("too many statuses") {
        status_count = 4;
    }
    SECTION("no data") {
        pubkeys.data = nullptr;
    }
    SECTION("rows that do not fill the buffer") {
        pubkeys.size -= 1;
    }
    SECTION("columns of different lengths") {
        messages.rows = 2;
    }
    SECTION("offsets that overrun") {
        messages.offsets = overrunning.data();
    }
    CHECK(verify(with, status_count) == PAIRWARP_ERROR_ARGUMENT);
    CHECK(statuses == Buffer(status_count, 0));
    CHECK_FALSE(std::string(error.message).empty());
    CHECK(std::string(error.message) != "stale");
}

TEST_CASE_METHOD(Signatures, "a handle that cannot be made is NULL") {
    pairwarp_verifier* made = verifier.get();
    const pairwarp_options absent{"cuda:98,cuda:99", nullptr, 0, 0};
    CHECK(pairwarp_verifier_new(&made, "chia", nullptr, &absent, &error) == PAIRWARP_ERROR_DEVICE);
    CHECK(made == nullptr);
    CHECK(pairwarp_verifier_new(&made, nullptr, nullptr, nullptr, nullptr) ==
          PAIRWARP_ERROR_ARGUMENT);
    CHECK(pairwarp_verifier_new(nullptr, "chia", nullptr, nullptr, nullptr) ==
          PAIRWARP_ERROR_ARGUMENT);

    const std::string too_long(1000, 'x');
    CHECK(pairwarp_verifier_new(&made, too_long.c_str(), nullptr, nullptr, &error) ==
          PAIRWARP_ERROR_ARGUMENT);
    CHECK(error.message[sizeof error.message - 1] == '\0');
}

TEST_CASE_METHOD(Pairs, "pairings and their products") {
    REQUIRE(pairwarp_gt_size(engine.get()) == gt_size);
    CHECK(pairing(0) == PAIRWARP_OK);
    CHECK(values == expected.pairing(g1.column(), g2.column()).bytes);

    CHECK(pairwarp_multi_pairing(engine.get(), column(g1), column(g2), groups, PAIRWARP_EXACT,
                                 stale(values, 2 * gt_size), stale(statuses, 3),
                                 &error) == PAIRWARP_OK);
    CHECK(values ==
          expected.multi_pairing(g1.column(), g2.column(), offsets, {.exact = true}).bytes);

    CHECK(pairwarp_pairing_check(engine.get(), column(g1), column(g2), groups, stale(statuses, 2),
                                 &error) == PAIRWARP_NOT_ALL_VALID);
    CHECK(statuses == Buffer{valid, mismatch});
}

TEST_CASE_METHOD(Pairs, "a bad point has a status, and there are no values") {
    // The compressed points with x = 4 are on the curve but outside G1.
    std::fill_n(g1.bytes.begin(), g1.width, 0);
    g1.bytes[0] = 0x80;
    g1.bytes[g1.width - 1] = 4;
    CHECK(pairing(PAIRWARP_SKIP_SUBGROUP_CHECKS) == PAIRWARP_OK);

    g2.bytes[2 * g2.width] = 0;
    CHECK(pairing(0) == PAIRWARP_NOT_ALL_VALID);
    CHECK(statuses == Buffer{PAIRWARP_STATUS_NOT_IN_SUBGROUP, valid, PAIRWARP_STATUS_BAD_ENCODING});
    CHECK(values == Buffer(3 * gt_size, 0));
}

TEST_CASE_METHOD(Pairs, "a misuse of the engine is an error, and zeroes the outputs") {
    SECTION("unknown flags") {
        CHECK(pairing(4) == PAIRWARP_ERROR_ARGUMENT);
    }
    SECTION("too little room") {
        CHECK(pairing(0, 3 * gt_size - 1) == PAIRWARP_ERROR_ARGUMENT);
    }
    SECTION("offsets that fall") {
        offsets = {0, 4, 3};
        CHECK(pairwarp_pairing_check(engine.get(), column(g1), column(g2), groups,
                                     stale(statuses, 2), &error) == PAIRWARP_ERROR_ARGUMENT);
    }
    CHECK(values == Buffer(values.size(), 0));
    CHECK(statuses == Buffer(statuses.size(), 0));
}
