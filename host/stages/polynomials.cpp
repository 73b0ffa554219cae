#include "stages/polynomials.hpp"

#include "stages/cpu_oracle.hpp"
#include "stages/msm/scalar_sums.hpp"

namespace pairwarp {
namespace {

/// Scalars below r with nothing special about them.
Encoded canary_scalars(const Curve& curve, std::size_t count) {
    const Bytes noise = curve.canaries[1];
    Encoded scalars(count * curve.order.size());
    for (std::size_t i = 0; i < scalars.size(); ++i) {
        scalars[i] = i % curve.order.size() == 0 ? 0 : noise[i % (noise.size() - 1)];
    }
    return scalars;
}

/// What EIP-4844's compute_challenge hashes, with SHA-256's padding.
void write_transcript(std::span<std::uint8_t> transcript, Blob blob) {
    constexpr std::string_view domain = "FSBLOBVERIFY_V1_";
    const auto write_number = [](std::uint8_t* end, std::size_t number) {
        for (; number > 0; number >>= 8) {
            *--end = static_cast<std::uint8_t>(number);
        }
    };
    std::uint8_t* next = std::fill_n(std::ranges::copy(domain, transcript.data()).out, 16, 0);
    write_number(next, blob_values);
    next = std::copy_n(blob.values.data(), blob.values.size(), next);
    next = std::copy_n(blob.commitment.data(), blob.commitment.size(), next);
    std::uint8_t* end = std::to_address(transcript.end());
    std::fill(next, end, 0);
    *next = 0x80;
    write_number(end, 8 * static_cast<std::size_t>(next - transcript.data()));
}

Encoded unchecked_openings(Workspace& work, std::span<const Blob> blobs) {
    const std::size_t width = work.curve().order.size();
    const std::size_t length = TRANSCRIPT_SCALARS * width;
    const Buffer transcripts = work.upload(blobs.size() * length, [&](std::span<std::uint8_t> all) {
        for (std::size_t i = 0; i < blobs.size(); ++i) {
            write_transcript(all.subspan(i * length, length), blobs[i]);
        }
    });
    const Buffer zs = work.allocate(blobs.size() * width);
    const Buffer of_cells = work.allocate(blobs.size() * BLOB_CELLS * width);
    const Buffer ys = work.allocate(blobs.size() * width);
    work.launch("blob_challenges", blobs.size(), zs, transcripts);
    work.launch("evaluate_cells", blobs.size() * BLOB_CELLS, of_cells, transcripts, zs);
    work.launch("evaluate_blobs", blobs.size(), ys, of_cells, zs);

    const std::array both{download_scalars(work, zs, blobs.size()),
                          download_scalars(work, ys, blobs.size())};
    Encoded openings;
    for (std::size_t i = 0; i < 2 * blobs.size(); ++i) {
        const Bytes scalar = Bytes(both[i % 2]).subspan(i / 2 * width, width);
        openings.insert(openings.end(), scalar.begin(), scalar.end());
    }
    return openings;
}

Encoded unchecked_interpolation(Workspace& work, std::span<std::vector<RandomizedCell>> lists,
                                const Randomizers& randomizers) {
    std::vector<RandomizedScalar> products;
    Indices indices;         // that each list has
    Indices cells_of_index;  // for each of those
    Indices indices_of_list; // how many
    for (std::vector<RandomizedCell>& list : lists) {
        std::ranges::sort(list, {}, [](const RandomizedCell& each) { return each.cell.index; });
        indices_of_list.push_back(0);
        for (const auto& [cell, randomizer] : list) {
            if (indices_of_list.back() == 0 || indices.back() != cell.index) {
                indices.push_back(cell.index);
                cells_of_index.push_back(0);
                ++indices_of_list.back();
            }
            products.push_back({cell.values, randomizer});
            ++cells_of_index.back();
        }
    }
    const Buffer sums = sum_vectors(work, randomize(work, products, CELL_VALUES, randomizers),
                                    CELL_VALUES, std::move(cells_of_index));
    Buffer coefficients = work.allocate(indices.size() * CELL_VALUES * work.curve().order.size());
    work.launch("interpolate_cells", indices.size(), coefficients, sums, work.upload(indices));
    return download_scalars(
        work, sum_vectors(work, std::move(coefficients), CELL_VALUES, std::move(indices_of_list)),
        lists.size() * CELL_VALUES);
}

Encoded unchecked_coefficients(Workspace& work, const ByteRows& xs, Bytes more,
                               const Indices& sizes) {
    Indices lists;
    for (const std::uint32_t size : sizes) {
        const std::uint32_t first = lists.size() / 2;
        for (std::uint32_t i = 0; i < size; ++i) {
            lists.insert(lists.end(), {first, first + size});
        }
    }
    const std::size_t count = lists.size() / 2;
    const std::size_t width = work.curve().order.size();
    const Buffer coefficients = work.allocate(count * width);
    work.launch("fr_lagrange", count, coefficients, upload_rows(work, xs, width, more),
                work.upload(lists));
    return download_scalars(work, coefficients, count);
}

} // namespace

Encoded open_blobs(Workspace& work, std::vector<Blob> blobs) {
    if (!work.device().is_gpu || blobs.empty()) {
        return unchecked_openings(work, blobs);
    }
    const Encoded values = canary_scalars(work.curve(), blob_values);
    blobs.push_back({values, Bytes(values).last(work.curve().field_bytes)});
    return without_known_answer(work, unchecked_openings(work, blobs), [&](Workspace& cpu) {
        return unchecked_openings(cpu, std::span(blobs).last(1));
    });
}

Encoded interpolate_sums(Workspace& work, std::vector<std::vector<RandomizedCell>> lists,
                         const Randomizers& randomizers) {
    if (!work.device().is_gpu || lists.empty()) {
        return unchecked_interpolation(work, lists, randomizers);
    }
    // Both kinds of sum have partial sums, and between them the indices have every bit.
    const Encoded values = canary_scalars(work.curve(), CELL_VALUES);
    std::vector<RandomizedCell>& canary = lists.emplace_back();
    for (std::uint32_t i = 0; i <= SEGMENT_LIMIT; ++i) {
        canary.insert(canary.end(), {{{values, cells_in_extended_blob - 1}, i}, {{values, i}, i}});
    }
    return without_known_answer(
        work, unchecked_interpolation(work, lists, randomizers), [&](Workspace& cpu) {
            return unchecked_interpolation(cpu, std::span(lists).last(1), randomizers);
        });
}

Encoded lagrange_coefficients(Workspace& work, const ByteRows& xs, Indices sizes) {
    if (!work.device().is_gpu) {
        return unchecked_coefficients(work, xs, {}, sizes);
    }
    constexpr std::uint32_t length = 3;
    const Encoded canary = canary_scalars(work.curve(), length);
    sizes.push_back(length);
    return without_known_answer(
        work, unchecked_coefficients(work, xs, canary, sizes),
        [&](Workspace& cpu) { return unchecked_coefficients(cpu, Column(), canary, {length}); });
}

} // namespace pairwarp
