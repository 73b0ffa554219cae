// Seeded random programs with arbitrary branches, against each thread run alone in plain C++. They
// exercise block order, reconvergence, copy propagation, runs and register allocation together.
#include "gpu.hpp"

#include <array>
#include <random>

namespace {

constexpr u32 register_count = 12;
constexpr u32 frame_words = 4;
constexpr u32 backward_jumps = 20;

struct Step {
    enum class Kind : u8 { move, add, subtract, product, load, store, guarded, branch, kinds };
    Kind kind;
    bool continues; ///< takes the carry of the step before it
    u32 x, y, a, b; ///< registers; x and y are written
    u32 target;
};
using Kind = Step::Kind;

std::vector<Step> random_program(std::mt19937& random) {
    std::vector<Step> steps(10 + random() % 70);
    const auto below = [&](std::size_t limit) { return static_cast<u32>(random() % limit); };
    Kind previous = Kind::move;
    for (Step& step : steps) {
        const bool repeats = below(2) == 0;
        step = {repeats ? previous : static_cast<Kind>(below(static_cast<u32>(Kind::kinds))),
                repeats,
                below(register_count),
                below(register_count),
                below(register_count),
                below(register_count),
                below(steps.size() + 1)};
        previous = step.kind;
    }
    return steps;
}

/// A chain cannot be entered in its middle, so a branch lands on the next step that starts afresh.
u32 landing(const std::vector<Step>& steps, u32 target) {
    while (target < steps.size() && steps[target].continues) {
        ++target;
    }
    return target;
}

/// `pattern`, with X, Y, A and B replaced by the step's registers.
std::string with_registers(const std::string& pattern, const Step& step) {
    std::string text;
    for (const char c : pattern) {
        const std::size_t field = std::string_view("XYAB").find(c);
        text += field < 4 ? "r" + std::to_string(std::array{step.x, step.y, step.a, step.b}[field])
                          : std::string(1, c);
    }
    return text;
}

std::string ptx_of(const Step& step, u32 target, bool backward) {
    const std::string c = step.continues ? "c" : "";
    const std::string word = "[%y+" + std::to_string(4 * (step.b % frame_words)) + "]";
    const std::string test = "setp.lt.u32 %p, A, B;";
    const std::string spend =
        "setp.ne.u32 %q, fuel, 0; and.pred %p, %p, %q; @%p sub.u32 fuel, fuel, 1;";
    const std::array patterns{std::string("mov.u32 X, A;"),
                              "add" + c + ".cc.u32 X, A, B;",
                              "sub" + c + ".cc.u32 X, A, B;",
                              "mad" + c + ".lo.cc.u32 X, A, B, X; madc.hi.cc.u32 Y, A, B, Y;",
                              "ld.local.u32 X, " + word + ";",
                              "st.local.u32 " + word + ", A;",
                              test + "@%p xor.b32 X, Y, %t;",
                              test + (backward ? spend : "") + "@%p bra step" +
                                  std::to_string(target) + ";"};
    return with_registers(patterns.at(static_cast<u32>(step.kind)), step);
}

/// Only the first four registers reach the result, so the others die at different places.
std::string ptx_of(const std::vector<Step>& steps) {
    std::string text = ".reg .b32 r<12>, fuel; .local .align 16 .b8 frame[16]; mov.u64 %y, frame;"
                       "st.local.v4.u32 [%y], {%a32, %b32, %c32, %d32};";
    text += "mov.u32 fuel, " + std::to_string(backward_jumps) + ";";
    for (u32 index = 0; index < register_count; ++index) {
        text +=
            "mad.lo.u32 r" + std::to_string(index) + ", %a32, " + std::to_string(index) + ", %b32;";
    }
    for (u32 index = 0; index < steps.size(); ++index) {
        const u32 target = landing(steps, steps[index].target);
        text += steps[index].continues ? "\n" : "\nstep" + std::to_string(index) + ":";
        text += ptx_of(steps[index], target, target <= index);
    }
    return text + "\nstep" + std::to_string(steps.size()) +
           ": xor.b32 %x32, r0, r1; xor.b32 %y32, r2, r3; mov.b64 %x, {%x32, %y32};";
}

u64 run_alone(const std::vector<Step>& steps, const u64* input, u32 thread) {
    std::array<u32, frame_words> frame{u32(input[0]), u32(input[1]), u32(input[2]), u32(input[3])};
    std::array<u32, register_count> r{};
    for (u32 index = 0; index < register_count; ++index) {
        r[index] = frame[0] * index + frame[1];
    }
    u32 fuel = backward_jumps;
    u64 carry = 0;
    const auto keep_carry = [&](u64 wide) {
        carry = wide >> 32U == 0 ? 0 : 1;
        return static_cast<u32>(wide);
    };
    for (u32 next = 0; next < steps.size();) {
        const Step& step = steps[next++];
        const u64 a = r[step.a];
        const u64 b = r[step.b];
        carry = step.continues ? carry : 0;
        switch (step.kind) {
        case Kind::move:
            r[step.x] = a;
            break;
        case Kind::add:
            r[step.x] = keep_carry(a + b + carry);
            break;
        case Kind::subtract:
            r[step.x] = keep_carry(a - b - carry);
            break;
        case Kind::product:
            r[step.x] = keep_carry(u32(a * b) + carry + r[step.x]);
            r[step.y] = keep_carry((u64{r[step.a]} * r[step.b] >> 32U) + carry + r[step.y]);
            break;
        case Kind::load:
            r[step.x] = frame[step.b % frame_words];
            break;
        case Kind::store:
            frame[step.b % frame_words] = a;
            break;
        case Kind::guarded:
            r[step.x] = a < b ? r[step.y] ^ thread : r[step.x];
            break;
        default:
            const u32 target = landing(steps, step.target);
            if (a < b && (target >= next || fuel > 0)) {
                fuel -= target < next ? 1 : 0;
                next = target;
            }
        }
    }
    return u64{r[2] ^ r[3]} << 32U | (r[0] ^ r[1]);
}

} // namespace

TEST_CASE_METHOD(Gpu, "random programs give each thread what it gets alone") {
    for (u32 seed = 0; seed < 1000; ++seed) {
        std::mt19937 random(seed);
        const std::vector<Step> steps = random_program(random);
        std::vector<u64> inputs(4 * (1 + random() % 64));
        for (u64& input : inputs) {
            input = random() % 4 == 0 ? ~0U : random();
        }
        std::vector<u64> expected(inputs.size() / 4);
        for (u32 thread = 0; thread < expected.size(); ++thread) {
            expected[thread] = run_alone(steps, &inputs[4 * thread], thread);
        }
        CAPTURE(seed);
        REQUIRE(run(ptx_of(steps), inputs) == expected);
    }
}
