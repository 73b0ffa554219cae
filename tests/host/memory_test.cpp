// What the process takes of a card's memory, keeps between calls and gives back, under the
// emulator.
#include "backends/cuda/driver.hpp"
#include "backends/registry.hpp"
#include "device/workspace.hpp"
#include "emulated.hpp"

namespace pairwarp::test {
namespace {

/// Leaves room for the stacks that are there, and `bytes` more.
void leave_free(std::int64_t bytes) {
    set("memory", std::to_string(count("stack_bytes") + bytes));
}

/// Rows that cost the emulator little, as most are malformed.
Batch cheap_rows(std::size_t size) {
    const Batch vectors = vector_rows("min-sig-pop");
    return with_rows_at(Batch(size, rows_named(vectors, {"pubkey empty"})[0]), 0,
                        rows_named(vectors, {"valid, 8", "negated"}));
}

void check_on_new_verifier(const Batch& batch, const Options& options = options_for("cuda")) {
    check_verdicts(verify(Verifier("min-sig-pop", {}, options), batch), batch);
}

/// Has the driver take all that a plan sets aside for stacks, which is more than most kernels need.
void reserve_stacks() {
    CUcontext context = nullptr;
    cuda::check(cuDevicePrimaryCtxRetain(&context, 0), "open the GPU");
    const cuda::CurrentContext current(context);
    cuda::check(cuCtxSetLimit(CU_LIMIT_STACK_SIZE, find_curve("bls12-381").stack_bytes()),
                "reserve");
    cuda::check(cuDevicePrimaryCtxRelease(0), "close the GPU");
}

} // namespace

TEST_CASE_METHOD(Emulated, "a warm call that is no larger starts nothing and allocates nothing") {
    check_on_new_verifier(cheap_rows(512)); // two chunks
    CHECK(count("streams") == 2);
    for (const char* call : {"cuDevicePrimaryCtxRetain", "cuModuleLoadData", "cuStreamCreate"}) {
        CAPTURE(call);
        reset();
        set("fail_call", call);
        check_on_new_verifier(cheap_rows(call[2] == 'D' ? 511 : call[2] == 'M' ? 512 : 9));
        CHECK(count("allocations") == 0);
    }
}

TEST_CASE_METHOD(Emulated, "release_devices frees the buffers and the stacks of a live object") {
    const Batch batch = cheap_rows(9);
    {
        const Verifier verifier("min-sig-pop", {}, options_for("cuda"));
        check_verdicts(verify(verifier, batch), batch);
        CHECK((count("live_bytes") > 0 && count("stack_bytes") > 0));
        CHECK(held_resources() == Resources{{"context_references", 1}, {"modules", 1}});
        CHECK(count("stack_bytes") == 0);
        check_verdicts(verify(verifier, batch), batch);
    }
    CHECK(count("context_references") == 1);
    CHECK(held_resources().empty());
}

TEST_CASE_METHOD(Emulated, "what is kept is at most a third of the card, and obeys max_memory") {
    check_on_new_verifier(cheap_rows(9));
    leave_free(9'000'000);
    check_on_new_verifier(cheap_rows(600));
    CHECK(count("live_bytes") <= 3'000'000);

    Options options = options_for("cuda");
    options.max_memory = 400'000;
    check_on_new_verifier(cheap_rows(9), options);
    CHECK(count("live_bytes") <= 400'000);
}

TEST_CASE_METHOD(Emulated, "a named GPU that is nearly full says what is needed and what is free") {
    set("memory", "5000000"); // enough for the rows, but not for the stacks
    CHECK_THROWS_AS(check_on_new_verifier(cheap_rows(9)), DeviceError);
    CHECK_THROWS_WITH(verify(Verifier("min-sig-pop", {}, options_for("cuda")), cheap_rows(9)),
                      mentions("this call needs") && mentions("5000000 are free"));
    CHECK(count("launches") == 0);
}

TEST_CASE_METHOD(Emulated, "max_memory holds, even when every row fails") {
    Options options = options_for("cuda");
    options.max_memory = 1'800'000;
    Batch batch = distinct_rows("min-sig-pop", 200);
    for (SignedRow& row : batch) {
        row.message.push_back(0);
        row.status = Status::mismatch;
    }
    check_on_new_verifier(batch, options);
    CHECK(count("peak_bytes") <= static_cast<std::int64_t>(options.max_memory));
    CHECK(count("allocations") == 6); // three arenas, which sufficed, and their pinned memory
    CHECK(pairwarp_emulator_count("launches", "*randomized_sum") > 0);

    release_devices();
    reset();
    options.layout = "tile";      // which keeps its lines in memory too
    options.max_memory = 150'000; // less than the values alone, with their bytes
    const PairGroups pairs("bls12-381", {{{1, 1}}});
    const Column g1 = Column::repeated(pairs.g1.column()[0], 120);
    const Column g2 = Column::repeated(pairs.g2.column()[0], 120);
    CHECK(Engine("bls12-381", {}, options).pairing(g1, g2).rows == 120);
    CHECK(count("peak_bytes") <= static_cast<std::int64_t>(options.max_memory));

    options.max_memory = 1000;
    CHECK_THROWS_WITH(Engine("bls12-381", {}, options).pairing(g1, g2), mentions("max_memory"));
}

TEST_CASE_METHOD(Emulated, "work is cut smaller when the card's memory goes to others") {
    const Batch batch = with_rows_at(valid_rows("min-sig-pop", 24), 11,
                                     rows_named(vector_rows("min-sig-pop"), {"swapped with"}));
    PairGroups::Logarithms cancelling(39, {1, 1});
    cancelling.emplace_back(-39, 1);
    const PairGroups pairs("bls12-381", {cancelling, {{1, 1}}});

    // `call` checks the answer. With no arena it shows the least that it takes in one piece. Then
    // it gets less, but only once it has made its plan: it is told of its card just after that.
    const auto run_short_of_memory = [](const std::function<void(const Options&)>& call) {
        Options options = options_for("cuda");
        release_devices();
        reset();
        set("fail_call", "cuMemAlloc@1:2");
        call(options);
        const std::int64_t launches = count("launches");
        const std::int64_t enough = count("peak_bytes") * 2 / 3;

        release_devices();
        reset();
        set("compute_capability", "11.0");
        options.warn = [&](const std::string&) {
            reserve_stacks();
            pairwarp_emulator_set("memory", std::to_string(count("stack_bytes") + enough).c_str());
        };
        call(options);
        CHECK(count("launches") > launches);
    };
    run_short_of_memory([&](const Options& options) { check_on_new_verifier(batch, options); });
    run_short_of_memory([&](const Options& options) {
        CHECK(Engine("bls12-381", {}, options)
                  .pairing_check(pairs.g1.column(), pairs.g2.column(), pairs.offsets)
                  .status == pairs.verdicts);
    });
    CHECK(held_resources().empty());
}

TEST_CASE_METHOD(Emulated, "a copy may be longer than the pinned memory, both ways") {
    Queue queue(open_device("cuda", product_modules()));
    Workspace work(queue, find_curve("bn254"));
    const Indices sent = all_rows((std::size_t{16} << 20) + 3);
    const Buffer buffer = work.upload(sent);
    Indices received(sent.size());
    work.download({reinterpret_cast<std::uint8_t*>(received.data()), 4 * received.size()}, buffer);
    REQUIRE(std::cmp_less(count("pinned_bytes"), 4 * sent.size()));
    CHECK((received == sent));
}

TEST_CASE_METHOD(Emulated, "a card with no machine code is named once, before its module loads") {
    std::vector<std::int64_t> modules_when_told;
    Options options = options_for("cuda");
    options.warn = [&](const std::string& text) {
        CHECK_THAT(text, mentions("sm_110") && mentions("compiles"));
        modules_when_told.push_back(count("modules"));
    };
    set("compute_capability", "11.0");
    for (int call = 0; call < 2; ++call) {
        CHECK(Engine("bn254", {}, options).g1_mul(Column::repeated(ByteString(32, 1), 1)).rows ==
              1);
    }
    CHECK(modules_when_told == std::vector<std::int64_t>{0});
}

} // namespace pairwarp::test
