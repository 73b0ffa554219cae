// Divergence, calls, and the instructions that make lanes and warps meet.
#include "gpu.hpp"

namespace {

/// `body` leaves `expected(thread)` in %x32.
template <class Expected>
void expect(unsigned threads, const std::string& body, Expected expected,
            const std::string& declarations = "") {
    std::vector<u64> wanted(threads);
    for (u32 thread = 0; thread < threads; ++thread) {
        wanted[thread] = static_cast<u32>(expected(thread));
    }
    CAPTURE(body);
    CHECK(Gpu::run_threads(threads, body + "cvt.u64.u32 %x, %x32;", declarations) == wanted);
}

const char* const if_odd = "and.b32 %y32, %t, 1; setp.eq.u32 %p, %y32, 1;";

} // namespace

TEST_CASE_METHOD(Gpu, "each lane leaves a loop in its own time, and all meet after it") {
    const std::string loop = R"(
        mov.u32 %x32, 0; mov.u32 %y32, 0; bra test_end;
        after: activemask.b32 %y32; popc.b32 %y32, %y32; mad.lo.u32 %x32, %y32, 1000, %x32; bra end;
        again: add.u32 %y32, %y32, 1; add.u32 %x32, %x32, %y32;
        test_end: setp.ge.u32 %p, %y32, %t; @%p bra after; bra again;
        end:)";
    expect(37, loop, [](u32 t) { return t * (t + 1) / 2 + (t < 32 ? 32000 : 5000); });
}

TEST_CASE_METHOD(Gpu, "a value that a loop carries keeps its row while others come and go") {
    const std::string loop = R"(
        { .reg .b32 kept, late<2>;
          mov.u32 %x32, 0; mov.u32 %y32, 0;
          again: setp.eq.u32 %p, %y32, 0; @%p mov.u32 kept, %t; add.u32 %x32, %x32, kept;
          add.u32 late0, %y32, 77; add.u32 late1, late0, 1; sub.u32 %y32, late1, 77;
          setp.lt.u32 %p, %y32, 3; @%p bra again; })";
    expect(32, loop, [](u32 t) { return 3 * t; });
}

TEST_CASE_METHOD(Gpu, "an indexed branch sends each lane to its target") {
    const std::string branch = R"(
        targets: .branchtargets zero, one, two;
        rem.u32 %y32, %t, 3; mov.u32 %x32, 0; brx.idx %y32, targets;
        zero: add.u32 %x32, %x32, 100; one: add.u32 %x32, %x32, 10; two: add.u32 %x32, %x32, 1;)";
    expect(32, branch, [](u32 t) { return t % 3 == 0 ? 111 : t % 3 == 1 ? 11 : 1; });
    CHECK(outcome("targets: .branchtargets zero; brx.idx %t, targets; zero:") ==
          CUDA_ERROR_INVALID_PC);
}

TEST_CASE_METHOD(Gpu, "labels and registers belong to their scope") {
    const std::string scope = "{ .reg .b32 %t; mov.u32 %t, 5; bra skip; mov.u32 %t, 9;"
                              "skip: add.u32 %x32, %x32, %t; }";
    expect(32, "mov.u32 %x32, %t;" + scope + scope, [](u32 t) { return t + 10; });
}

TEST_CASE_METHOD(Gpu, "a call by some lanes, with an early return, leaves the others alone") {
    const std::string callee = R"(
        .func (.param .b32 result) pick(.param .align 4 .b8 pair[8]) {
            .reg .b32 n; .reg .b64 address; .reg .pred small;
            ld.param.u8 n, [pair+1]; setp.lt.u32 small, n, 16;
            st.param.b32 [result], n; @small ret;
            mov.b64 address, pair; ld.local.u32 n, [address+4]; st.param.b32 [result], n; ret;
        })";
    const std::string call = R"(
        mov.u32 %x32, 7; @!%p bra end;
        { .param .align 4 .b8 argument[8]; .param .b32 answer;
          st.param.b8 [argument+1], %t; st.param.b32 [argument+4], 99;
          call.uni (answer), pick, (argument); ld.param.b32 %x32, [answer]; }
        end:)";
    expect(32, if_odd + call, [](u32 t) { return t % 2 == 0 ? 7 : t < 16 ? t : 99; }, callee);
}

TEST_CASE_METHOD(Gpu, "shuffles, over the warp and over segments of eight") {
    expect(64, "shfl.sync.idx.b32 %x32, %t, 37, 31, -1;", [](u32 t) { return t / 32 * 32 + 5; });
    expect(32, "shfl.sync.idx.b32 %x32, %t, 10, 0x181f, -1;", [](u32 t) { return t / 8 * 8 + 2; });
    expect(32, "shfl.sync.bfly.b32 %x32, %t, 5, 31, -1;", [](u32 t) { return t ^ 5U; });
    expect(32, "shfl.sync.up.b32 %x32, %t, 3, 0, -1;", [](u32 t) { return t < 3 ? t : t - 3; });
    expect(32, "shfl.sync.up.b32 %x32, %t, 3, 0x1800, -1;",
           [](u32 t) { return t % 8 < 3 ? t : t - 3; });
    expect(32, "shfl.sync.down.b32 %x32|%p, %t, 3, 0x181f, -1; selp.u32 %x32, %x32, 99, %p;",
           [](u32 t) { return t % 8 < 5 ? t + 3 : 99; });
    expect(32, "mov.u32 %x32, %t; shfl.sync.bfly.b32 %x32, %x32, 31, 31, -1;",
           [](u32 t) { return 31 - t; });
}

TEST_CASE_METHOD(Gpu, "votes count the members that have not exited") {
    const std::string odd = if_odd;
    const std::string halves = "setp.lt.u32 %q, %t, 16; selp.b32 %y32, 0xffff, 0xffff0000, %q;";
    const std::string result = "selp.u32 %x32, 1, 0, %p;";
    expect(6, odd + "vote.sync.ballot.b32 %x32, !%p, -1;", [](u32) { return 0b010101; });
    expect(32, halves + "setp.eq.u32 %p, %t, 3; vote.sync.any.pred %p, %p, %y32;" + result,
           [](u32 t) { return t < 16; });
    expect(32, halves + "setp.ne.u32 %p, %t, 3; vote.sync.all.pred %p, %p, %y32;" + result,
           [](u32 t) { return t >= 16; });
    expect(32, halves + "setp.eq.u32 %p, %t, 3; vote.sync.uni.pred %p, %p, %y32;" + result,
           [](u32 t) { return t >= 16; });

    // Whichever side runs first, the vote waits until the other has gone.
    const std::string vote = "vote.sync.ballot.b32 %x32, %p, -1; bra end;";
    const std::string leave = "st.global.u64 [%row], 1; exit;";
    const auto voters = [](u32 t) { return t % 2 == 1 ? 0xAAAAAAAA : 1; };
    expect(32, odd + "@%p bra other;" + leave + "other:" + vote + "end:", voters);
    expect(32, odd + "@!%p bra other;" + vote + "other:" + leave + "end:", voters);
}

TEST_CASE_METHOD(Gpu, "a shuffle that hardware leaves undefined is a fault") {
    const std::string odd = if_odd;
    CHECK(outcome(odd + "@%p shfl.sync.bfly.b32 %x32, %t, 2, 31, 0xaaaaaaaa;") == CUDA_SUCCESS);
    CHECK(outcome(odd + "@%p shfl.sync.bfly.b32 %x32, %t, 1, 31, 0xaaaaaaaa;") ==
          CUDA_ERROR_ILLEGAL_INSTRUCTION);
    CHECK(outcome(odd + "@%p exit; shfl.sync.bfly.b32 %x32, %t, 1, 31, -1;") ==
          CUDA_ERROR_ILLEGAL_INSTRUCTION);
    CHECK(outcome("shfl.sync.idx.b32 %x32, %t, 0, 31, 0xffff;") == CUDA_ERROR_ILLEGAL_INSTRUCTION);
    CHECK(outcome(odd + "selp.b32 %y32, -1, 0x55555555, %p; bar.warp.sync %y32;") ==
          CUDA_ERROR_ILLEGAL_INSTRUCTION);
    CHECK(outcome("mov.u32 %y32, -1; bar.warp.sync %y32; mov.u32 %y32, 1; bar.warp.sync %y32;") ==
          CUDA_ERROR_ILLEGAL_INSTRUCTION);
    CHECK(outcome(odd + "@%p bar.warp.sync -1; bar.warp.sync -1;") == CUDA_ERROR_LAUNCH_TIMEOUT);
}

TEST_CASE_METHOD(Gpu, "a barrier lets warps exchange through shared memory") {
    const std::string write = "mov.u32 %y32, words; mad.lo.u32 %x32, %t, 4, %y32;"
                              "st.shared.u32 [%x32], %t;";
    const std::string read = "mad.lo.s32 %x32, %t, -4, %y32; ld.shared.u32 %x32, [%x32+252];";
    const std::string words = ".shared .align 4 .b8 words[256];";
    expect(64, write + "bar.sync 0;" + read, [](u32 t) { return 63 - t; }, words);
    expect(64, write + read, [](u32 t) { return t < 32 ? 0xCDCDCDCD : 63 - t; }, words);
    CHECK(outcome("shr.u32 %y32, %t, 5; bar.sync %y32;", "", 64) == CUDA_ERROR_LAUNCH_TIMEOUT);
}

TEST_CASE_METHOD(Gpu, "atomics give each thread a turn") {
    const std::string total = ".global .u32 total = 100;";
    expect(40, "atom.global.add.u32 %x32, [total], 2;", [](u32 t) { return 100 + 2 * t; }, total);
    expect(8, "atom.cas.b32 %x32, [total], 100, 5;", [](u32 t) { return t == 0 ? 100 : 5; }, total);
    expect(
        8, "red.global.or.b32 [total], %t; ld.u32 %x32, [total];", [](u32) { return 103; }, total);
}

TEST_CASE_METHOD(Gpu, "a trap or an endless loop fails the launch") {
    CHECK(outcome("setp.eq.u32 %p, %t, 31; @%p trap;") == CUDA_ERROR_LAUNCH_FAILED);
    set("instruction_limit", "10000");
    CHECK(outcome("again: bra again;") == CUDA_ERROR_LAUNCH_TIMEOUT);
}
