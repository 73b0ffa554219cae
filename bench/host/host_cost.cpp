// What the host spends on a row, and how busy it keeps a device of an H100's shape. The device is a
// model: see hollow_stream.hpp. Everything else is the library, as users call it.

#include "hollow_stream.hpp"
#include "pairwarp/pairwarp.hpp"

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <ctime>
#include <random>

namespace pairwarp {
namespace {

constexpr double modelled_rows_a_second = 1.5e6;
constexpr std::size_t rehearsed_rows = 200;
constexpr int runs = 7;

using Call = std::function<void(const std::vector<Matrix>&)>;

struct Figures {
    double microseconds; ///< of CPU time a row, over all threads
    double busy;         ///< the time that the device needs, over the time that the call took
};

Options on(const std::string& device) {
    Options options;
    options.devices = {device};
    options.layout = "thread";
    return options;
}

/// Distinct rows, as wide as the given ones. The host never looks inside them.
std::vector<Matrix> noise_like(const std::vector<Matrix>& columns, std::size_t rows) {
    std::mt19937_64 random(rows);
    std::vector<Matrix> noise;
    for (const Matrix& column : columns) {
        std::ranges::generate(noise.emplace_back(rows, column.width).bytes,
                              [&] { return static_cast<std::uint8_t>(random() | 1); });
    }
    return noise;
}

double median_of_runs(const std::function<double()>& run) {
    std::vector<double> values(runs);
    std::ranges::generate(values, run);
    std::ranges::sort(values);
    return values[runs / 2];
}

Figures measure(const Call& call, const std::vector<Matrix>& real_rows, std::size_t rows) {
    hollow::start(hollow::Mode::rehearsal);
    call(real_rows);
    const std::vector<Matrix> columns = noise_like(real_rows, rows);

    const double cpu_seconds = median_of_runs([&] {
        hollow::start(hollow::Mode::instant);
        const std::clock_t start = std::clock();
        call(columns);
        return static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC -
               hollow::totals().pretend_seconds;
    });

    const double device_seconds = static_cast<double>(rows) / modelled_rows_a_second;
    const double product_seconds = device_seconds / hollow::totals().products;
    const double wall_seconds = median_of_runs([&] {
        hollow::start(hollow::Mode::modelled, product_seconds);
        const auto start = std::chrono::steady_clock::now();
        call(columns);
        return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    });
    return {1e6 * cpu_seconds / static_cast<double>(rows), device_seconds / wall_seconds};
}

Figures verify(std::size_t rows) {
    const testing::Sample sample = testing::sample(rehearsed_rows, "min-pk-pop", 0, on("cpu"));
    const Verifier verifier("min-pk-pop", {}, on("cuda"));
    const auto call = [&](const std::vector<Matrix>& columns) {
        if (!verifier.verify(columns[0].column(), columns[1].column(), columns[2].column())
                 .all_valid()) {
            throw Error("a row was refused");
        }
    };
    return measure(call, {sample.pubkeys, sample.messages, sample.signatures}, rows);
}

Figures pairing(std::size_t rows) {
    const Engine cpu("bls12-381", "affine", on("cpu"));
    const std::vector<std::uint8_t> scalar(cpu.order().size(), 1);
    const Column scalars = Column::repeated(scalar, rehearsed_rows);
    const Engine engine("bls12-381", "affine", on("cuda"));
    const auto call = [&](const std::vector<Matrix>& columns) {
        if (engine.pairing(columns[0].column(), columns[1].column()).rows != columns[0].rows) {
            throw Error("a row was lost");
        }
    };
    return measure(call, {cpu.g1_mul(scalars), cpu.g2_mul(scalars)}, rows);
}

} // namespace
} // namespace pairwarp

int main(int argc, char** argv) try {
    bool as_json = false;
    std::size_t rows = std::size_t{1} << 20;
    for (const std::string argument : std::span(argv + 1, argc - 1)) {
        if (argument == "--json") {
            as_json = true;
        } else if (argument == "--short") { // shorter chunks would leave the rehearsal's paths
            rows = std::size_t{1} << 18;
        } else {
            std::fprintf(stderr, "The options are --json, and --short for 2^18 rows.\n");
            return 2;
        }
    }
    const pairwarp::Figures verify = pairwarp::verify(rows);
    const pairwarp::Figures pairing = pairwarp::pairing(rows);
    std::printf("| %zu rows | host CPU, µs a row | modelled device busy |\n|---|--:|--:|\n", rows);
    std::printf("| verify | %.2f | %.0f%% |\n", verify.microseconds, 100 * verify.busy);
    std::printf("| pairing | %.2f | %.0f%% |\n", pairing.microseconds, 100 * pairing.busy);
    if (as_json) {
        std::printf("{\"verify\": %.3f, \"pairing\": %.3f}\n", verify.microseconds,
                    pairing.microseconds);
    }
    return 0;
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
