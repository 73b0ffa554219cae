#include "stages/msm/scalar_sums.hpp"

#include "stages/cpu_oracle.hpp"

namespace pairwarp {
namespace {

Encoded unchecked_sums(Workspace& work, std::span<const RandomizedScalar> products, Indices sizes,
                       const Randomizers& randomizers) {
    const std::size_t width = work.curve().order.size();
    const auto fill = [&](std::span<std::uint8_t> bytes) {
        std::ranges::fill(bytes, 0);
        for (std::size_t i = 0; i < products.size(); ++i) {
            std::ranges::copy_backward(products[i].scalar, bytes.subspan(i * width, width).end());
        }
    };
    Indices numbers(products.size());
    std::ranges::transform(products, numbers.begin(), &RandomizedScalar::randomizer);
    Buffer values = work.allocate(products.size() * width);
    work.launch("fr_randomize", products.size(), values, work.upload(products.size() * width, fill),
                work.upload(numbers), randomizers.seed(), randomizers.security_bits());

    while (std::ranges::any_of(sizes, [](std::uint32_t size) { return size != 1; })) {
        Reduction round(sizes, SEGMENT_LIMIT);
        Buffer partial = work.allocate(round.segments.size() * width);
        work.launch("fr_sum", round.segments.size(), partial, values,
                    work.upload(round.segments.offsets()));
        values = std::move(partial);
        sizes = std::move(round.remaining);
    }

    Encoded sums(sizes.size() * width);
    work.download(sums, values);
    for (std::size_t first = 0; first < sums.size(); first += width) {
        if (std::ranges::all_of(Bytes(sums).subspan(first, width), std::logical_not())) {
            work.report_fault("it left a sum of scalars unwritten");
        }
    }
    return sums;
}

} // namespace

Encoded scalar_sums(Workspace& work, std::vector<RandomizedScalar> products, Indices sizes,
                    const Randomizers& randomizers) {
    if (!work.device().is_gpu) {
        return unchecked_sums(work, products, std::move(sizes), randomizers);
    }
    constexpr std::uint32_t length = SEGMENT_LIMIT + 1; // so that partial sums are added too
    for (std::uint32_t i = 0; i < length; ++i) {
        products.push_back({canary_scalar(work.curve()).subspan(i), i});
    }
    sizes.push_back(length);
    Encoded sums = unchecked_sums(work, products, std::move(sizes), randomizers);
    CpuOracle cpu(work.curve());
    const Encoded known =
        unchecked_sums(cpu.workspace(), std::span(products).last(length), {length}, randomizers);
    require_known_answer(work, sums, known);
    sums.resize(sums.size() - known.size());
    return sums;
}

} // namespace pairwarp
