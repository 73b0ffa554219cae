#include "stages/msm/scalar_sums.hpp"

#include "stages/cpu_oracle.hpp"

namespace pairwarp {

Buffer randomize(Workspace& work, std::span<const RandomizedScalar> products, std::uint32_t width,
                 const Randomizers& randomizers) {
    const std::size_t bytes = width * work.curve().order.size();
    const auto fill = [&](std::span<std::uint8_t> packed) {
        std::uint8_t* next = packed.data();
        for (const auto& [scalar, randomizer] : products) {
            next = std::fill_n(next, bytes - scalar.size(), 0);
            next = std::copy_n(scalar.data(), scalar.size(), next);
        }
    };
    Indices numbers(products.size());
    std::ranges::transform(products, numbers.begin(), &RandomizedScalar::randomizer);
    Buffer values = work.allocate(products.size() * bytes);
    work.launch("fr_randomize", products.size(), values, work.upload(products.size() * bytes, fill),
                width, work.upload(numbers), randomizers.seed(), randomizers.security_bits());
    return values;
}

Buffer sum_vectors(Workspace& work, Buffer vectors, std::uint32_t width, Indices sizes) {
    while (std::ranges::any_of(sizes, [](std::uint32_t size) { return size != 1; })) {
        Reduction round(sizes, SEGMENT_LIMIT);
        const std::size_t count = round.segments.size() * width;
        Buffer partial = work.allocate(count * work.curve().order.size());
        work.launch("fr_sum", count, partial, vectors, width,
                    work.upload(round.segments.offsets()));
        vectors = std::move(partial);
        sizes = std::move(round.remaining);
    }
    return vectors;
}

Encoded download_scalars(Workspace& work, const Buffer& scalars, std::size_t count) {
    const std::size_t bytes = work.curve().order.size();
    Encoded found(count * bytes);
    work.download(found, scalars);
    for (std::size_t first = 0; first < found.size(); first += bytes) {
        if (std::ranges::all_of(Bytes(found).subspan(first, bytes), std::logical_not())) {
            work.report_fault("it left a scalar unwritten");
        }
    }
    return found;
}

Encoded scalar_sums(Workspace& work, std::vector<RandomizedScalar> products, Indices sizes,
                    const Randomizers& randomizers) {
    const auto sum = [&](Workspace& on, std::span<const RandomizedScalar> all, const Indices& by) {
        return download_scalars(on, sum_vectors(on, randomize(on, all, 1, randomizers), 1, by),
                                by.size());
    };
    if (!work.device().is_gpu) {
        return sum(work, products, sizes);
    }
    constexpr std::uint32_t length = SEGMENT_LIMIT + 1; // so that partial sums are added too
    for (std::uint32_t i = 0; i < length; ++i) {
        products.push_back({canary_scalar(work.curve()).subspan(i), i});
    }
    sizes.push_back(length);
    return without_known_answer(work, sum(work, products, sizes), [&](Workspace& cpu) {
        return sum(cpu, std::span(products).last(length), {length});
    });
}

} // namespace pairwarp
