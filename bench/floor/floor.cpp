// Where the time of cpu:ifma goes: each kernel's time, beside its floor. That is its number of IFMA
// instructions, times what one costs in a loop of nothing else.

#include "counting.hpp"
#include "protocols/bls/signatures.hpp"
#include "stages/pairings.hpp"

#include <algorithm>
#include <cstdio>
#include <ctime>
#include <limits>
#include <random>

namespace pairwarp {
namespace {

constexpr int repeats = 30;
constexpr double never = std::numeric_limits<double>::infinity();

double nanoseconds_of(const std::function<void()>& task) {
    timespec start{};
    timespec end{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &start);
    task();
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &end);
    return 1e9 * static_cast<double>(end.tv_sec - start.tv_sec) +
           static_cast<double>(end.tv_nsec - start.tv_nsec);
}

/// The least time of one turn of a loop.
template <class Turn>
double least_nanoseconds(Turn turn) {
    constexpr int turns = 10'000;
    double least = never;
    for (int i = 0; i < 30 * repeats; ++i) {
        least = std::min(least, nanoseconds_of([&] {
                             for (int k = 0; k < turns; ++k) {
                                 turn();
                             }
                         }));
    }
    return least / turns;
}

// Twelve independent instructions, each followed by `extra`. Nothing else here is built for
// AVX-512, so the compiler has no use for zmm16 and above.
#define NANOSECONDS_OF_IFMA_WITH(extra)                                                            \
    (least_nanoseconds([] {                                                                        \
         alignas(64) static std::uint64_t line[8];                                                 \
         __asm__ volatile(".irp r,16,17,18,19,20,21,22,23,24,25,26,27\n"                           \
                          "vpmadd52luq %%zmm30, %%zmm31, %%zmm\\r\n" extra "\n.endr"               \
                          : "+m"(line));                                                           \
     }) /                                                                                          \
     12)

/// Prints what the multiplier costs beside other work, and returns its own time.
double report_instructions() {
    const double cycle = least_nanoseconds([] {
                             static std::uint64_t chain =
                                 1; // of products, which take three cycles each
                             __asm__ volatile(".rept 100\nimul %0, %0\n.endr" : "+r"(chain));
                         }) /
                         300;
    const std::pair<const char*, double> mixes[] = {
        {"nothing", NANOSECONDS_OF_IFMA_WITH("")},
        {"a shift", NANOSECONDS_OF_IFMA_WITH("vpsraq $52, %%zmm30, %%zmm28")},
        {"a load", NANOSECONDS_OF_IFMA_WITH("vmovdqa64 %0, %%zmm28")},
        {"an addition", NANOSECONDS_OF_IFMA_WITH("vpaddq %%zmm30, %%zmm31, %%zmm28")},
        {"a store", NANOSECONDS_OF_IFMA_WITH("vmovdqa64 %%zmm30, %0")},
    };
    std::printf("| one vpmadd52 and | ns | cycles |\n|---|---|---|\n");
    for (const auto& [name, time] : mixes) {
        std::printf("| %s | %.3f | %.2f |\n", name, time, time / cycle);
    }
    return mixes[0].second;
}

struct Stage {
    std::string kernel;
    std::uint64_t instructions = 0;
    double nanoseconds = 0;
};

/// Times each launch, and keeps its least time. The first time, it also runs a counting copy.
class Profiler final : public CountingBase {
public:
    explicit Profiler(Device& device) : timed_(device.open_stream()) {}

    void launch(const Launch& launch) override {
        // Randomizers may change the number of launches of a kernel, but hardly their work.
        const std::size_t turn = turns_[std::string(launch.kernel)]++;
        std::vector<Stage>& launches = launches_[std::string(launch.kernel)];
        if (turn == launches.size()) {
            launches.push_back({"", count(launch), never});
        }
        launches[turn].nanoseconds =
            std::min(launches[turn].nanoseconds, nanoseconds_of([&] { timed_->launch(launch); }));
    }

    /// The kernels of `task`, slowest first.
    std::vector<Stage> profile(const std::function<void()>& task, int times) {
        launches_.clear();
        for (int i = 0; i < times; ++i) {
            turns_.clear();
            task();
        }
        std::vector<Stage> stages;
        for (const auto& [kernel, launches] : launches_) {
            Stage& stage = stages.emplace_back(Stage{kernel});
            for (const Stage& launch : launches) {
                stage.instructions += launch.instructions;
                stage.nanoseconds += launch.nanoseconds;
            }
        }
        std::ranges::sort(stages, std::greater(), &Stage::nanoseconds);
        return stages;
    }

private:
    std::unique_ptr<Stream> timed_;
    std::map<std::string, std::size_t> turns_;
    std::map<std::string, std::vector<Stage>> launches_;
};

class Bench {
public:
    void verify(const std::string& scheme) {
        const std::size_t rows = device_->traits().chunk_rows;
        const Signing signing = make_suite(scheme, {}).messages;
        const testing::Sample sample = testing::sample(rows, scheme);
        const SignedRows columns{sample.pubkeys.column(), sample.messages.column(),
                                 sample.signatures.column()};
        Workspace work = workspace(signing.curve);
        report("verify, " + scheme, rows, [&] {
            Equations equations(work, rows, 64);
            state_rows(equations, signing, columns, 0, rows);
            if (std::ranges::any_of(std::move(equations).check(), &Verdict::is_fault)) {
                throw Error("a valid row was refused");
            }
        });
    }

    void pair(const Curve& curve) {
        constexpr std::size_t rows = 8;
        std::vector<std::uint8_t> scalars(rows * curve.order.size());
        std::ranges::generate(scalars, [random = std::mt19937(std::random_device()())]() mutable {
            return static_cast<std::uint8_t>(random());
        });
        Workspace work = workspace(curve);
        const Array g1 = multiply(work, Group::g1, generator(work, Group::g1), scalars);
        const Array g2 = multiply(work, Group::g2, generator(work, Group::g2), scalars);
        report("pairing, " + std::string(curve.name), rows, [&] {
            const Array values =
                miller_products(work, g1, g2, Segments::uniform(rows, 1), thread_layout);
            encode_values(work, final_exponentiation(work, values));
        });
    }

private:
    Workspace workspace(const Curve& curve) { return {queue_, curve}; }

    void report(const std::string& title, std::size_t rows, const std::function<void()>& task) {
        std::printf("\n| %s | IFMA a row | floor, µs | time, µs | floor / time |\n"
                    "|---|---|---|---|---|\n",
                    title.c_str());
        const auto print = [&, count = static_cast<double>(rows)](const Stage& stage) {
            const auto instructions = static_cast<double>(stage.instructions);
            std::printf("| %s | %.0f | %.1f | %.1f | %.0f%% |\n", stage.kernel.c_str(),
                        instructions / count, instructions * ifma_nanoseconds_ / 1000 / count,
                        stage.nanoseconds / 1000 / count,
                        100 * instructions * ifma_nanoseconds_ / stage.nanoseconds);
        };
        Stage total{"all kernels"};
        for (const Stage& stage : profiler_.profile(task, rows < 100 ? 30 * repeats : repeats)) {
            print(stage);
            total.instructions += stage.instructions;
            total.nanoseconds += stage.nanoseconds;
        }
        print(total);
    }

    std::shared_ptr<Device> device_ = open_cpu_device("ifma", product_modules());
    Queue queue_{device_, std::make_unique<Profiler>(*device_)};
    Profiler& profiler_ = dynamic_cast<Profiler&>(queue_.stream());
    double ifma_nanoseconds_ = report_instructions();
};

} // namespace
} // namespace pairwarp

int main() try {
    pairwarp::Bench bench;
    for (const char* scheme : {"min-pk-pop", "min-sig-pop"}) {
        bench.verify(scheme);
    }
    for (const char* curve : {"bls12-381", "bn254", "bn254n"}) {
        bench.pair(pairwarp::find_curve(curve));
    }
    return 0;
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
