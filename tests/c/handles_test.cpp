// Derived handles, key sets, and the list of devices.
#include "fixtures.hpp"

namespace {

struct Listener {
    static int report(void* context, std::size_t done, std::size_t total) {
        auto& self = *static_cast<Listener*>(context);
        self.last = {done, total};
        return self.answer;
    }

    int answer = 0;
    std::array<std::size_t, 2> last{};
};

struct Keys : Signatures {
    Keys() {
        pairwarp_key_set* made = nullptr;
        REQUIRE(pairwarp_key_set_new(&made, verifier.get(), nullptr, pubkeys, nullptr, &error) ==
                PAIRWARP_OK);
        keys.reset(made, pairwarp_key_set_free);
    }

    std::shared_ptr<pairwarp_key_set> keys;
};

} // namespace

TEST_CASE_METHOD(Signatures, "a derived handle reports and cancels, and its parent does not") {
    Listener listener;
    pairwarp_verifier* made = nullptr;
    REQUIRE(pairwarp_verifier_with_progress(&made, verifier.get(), {Listener::report, &listener},
                                            &error) == PAIRWARP_OK);
    std::shared_ptr<pairwarp_verifier> watched(made, pairwarp_verifier_free);
    SECTION("as it is") {}
    SECTION("for a job") {
        REQUIRE(pairwarp_verifier_for_job(&made, watched.get(), 3, &error) == PAIRWARP_OK);
        watched.reset(made, pairwarp_verifier_free);
    }
    CHECK(verify(watched.get()) == PAIRWARP_OK);
    CHECK(listener.last == std::array<std::size_t, 2>{3, 3});

    listener.answer = 1;
    CHECK(verify(watched.get()) == PAIRWARP_ERROR_CANCELLED);
    CHECK(statuses == Buffer(3, 0));
    CHECK(verify(verifier.get()) == PAIRWARP_OK);

    CHECK(pairwarp_verifier_with_progress(&made, verifier.get(), {}, &error) ==
          PAIRWARP_ERROR_ARGUMENT);
    CHECK(made == nullptr);
}

TEST_CASE_METHOD(Signatures, "the rows of a batch") {
    std::size_t rows = 0;
    CHECK(pairwarp_verifier_batch_rows(verifier.get(), &rows, &error) == PAIRWARP_OK);
    pairwarp::Options options;
    options.devices = {"cpu"};
    CHECK(rows == pairwarp::Verifier("ethereum", {}, options).batch_rows());
    CHECK(pairwarp_proof_verifier_batch_rows(nullptr, &rows, &error) == PAIRWARP_ERROR_ARGUMENT);
    CHECK(rows == 0);
}

TEST_CASE_METHOD(Signatures, "uncompressed points need their flag") {
    Matrix infinities(3, 2 * pairwarp_pubkey_size(verifier.get()));
    for (std::size_t row = 0; row < infinities.rows; ++row) {
        infinities.bytes[row * infinities.width] = 0x40;
    }
    pubkeys = column(infinities);
    CHECK(verify(verifier.get()) == PAIRWARP_NOT_ALL_VALID);
    CHECK(statuses == Buffer(3, PAIRWARP_STATUS_BAD_LENGTH));

    pairwarp_verifier* made = nullptr;
    REQUIRE(pairwarp_verifier_new_with_flags(&made, "ethereum", nullptr, &on_cpu,
                                             PAIRWARP_ALLOW_UNCOMPRESSED, &error) == PAIRWARP_OK);
    verifier.reset(made, pairwarp_verifier_free);
    CHECK(verify(verifier.get()) == PAIRWARP_NOT_ALL_VALID);
    CHECK(statuses == Buffer(3, PAIRWARP_STATUS_INFINITY));
}

TEST_CASE_METHOD(Keys, "a key set's statuses start at any key") {
    CHECK(pairwarp_key_set_statuses(keys.get(), 1, stale(statuses, 2), &error) == PAIRWARP_OK);
    CHECK(pairwarp_key_set_statuses(keys.get(), 3, {}, &error) == PAIRWARP_NOT_ALL_VALID);
    CHECK(pairwarp_key_set_statuses(keys.get(), 4, {}, &error) == PAIRWARP_ERROR_ARGUMENT);
    CHECK(pairwarp_key_set_statuses(nullptr, 0, {}, &error) == PAIRWARP_ERROR_ARGUMENT);
}

TEST_CASE_METHOD(Keys, "a misuse of a key set is an error, and zeroes the statuses") {
    const std::array<std::uint64_t, 3> all{0, 1, 2};
    pairwarp_indices indices{all.data(), all.size()};
    const auto by_index = [&] {
        return pairwarp_verify_indexed(verifier.get(), keys.get(), indices, messages, signatures,
                                       stale(statuses, 3), &error);
    };
    REQUIRE(by_index() == PAIRWARP_OK);
    SECTION("no set") {
        keys.reset();
    }
    SECTION("no indices") {
        indices.data = nullptr;
    }
    SECTION("a count whose bytes overflow") {
        indices.count += SIZE_MAX / 8 + 1;
    }
    SECTION("a count whose offsets overflow") {
        messages = {messages.data, messages.size, SIZE_MAX - 1, all.data()};
    }
    CHECK(by_index() == PAIRWARP_ERROR_ARGUMENT);
    CHECK(statuses == Buffer(3, 0));
}

// Hidden from a plain run, which also takes place under qemu: this starts the GPU drivers.
TEST_CASE("the devices are listed", "[.drivers]") {
    using Listing = std::vector<std::pair<std::string, bool>>;
    Listing found;
    const auto visit = [](void* context, pairwarp_device device) {
        static_cast<Listing*>(context)->emplace_back(device.id, device.reason == nullptr);
    };
    CHECK(pairwarp_list_devices(visit, &found, nullptr) == PAIRWARP_OK);
    Listing expected;
    for (const pairwarp::DeviceInfo& device : pairwarp::devices()) {
        expected.emplace_back(device.id, device.usable);
    }
    CHECK(found == expected);
}
