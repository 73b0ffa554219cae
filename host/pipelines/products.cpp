// A group that fits a chunk is finished there. If any does not, the groups are cut into pieces,
// whose unfinished products come back to the host and are the factors of another pass.

#include "pipelines/products.hpp"

#include "pipelines/pairings.hpp"

#include <algorithm>

namespace pairwarp {
namespace {

using Offsets = std::vector<std::uint64_t>;

constexpr std::size_t elements_per_factor = 72;

/// Whether encoded Fp12 bytes are zero or one, as they are when some kernel has done nothing.
bool is_trivial(Bytes value, std::size_t field_bytes) {
    for (std::size_t i = 0; i < value.size(); ++i) {
        if (value[i] > (i + 1 == field_bytes ? 1 : 0)) {
            return false;
        }
    }
    return true;
}

/// One run over all the groups. On a GPU each chunk ends with a canary: a group of one factor,
/// whose product must be neither zero nor one.
class Pass {
public:
    Pass(const Curve& curve, const Factors& factors, std::span<const std::uint64_t> offsets,
         Finish finish)
        : curve_(curve), factors_(factors), offsets_(offsets), finish_(finish) {
        const std::size_t groups = offsets.size() - 1;
        products_.rows.status.resize(factors.first.size());
        products_.rows.culprit.resize(factors.first.size());
        if (finish == Finish::verdict) {
            products_.verdicts.resize(groups);
        } else {
            products_.values = Matrix(groups, 12 * curve.field_bytes);
        }
    }

    Products run(Pool& pool, const Progress& progress) && {
        const auto run_chunk = [this](Workspace& work, std::size_t begin, std::size_t end) {
            Indices sizes;
            for (std::size_t group = begin; group < end; ++group) {
                sizes.push_back(offsets_[group + 1] - offsets_[group]);
            }
            if (work.device().is_gpu) {
                sizes.push_back(1);
            }
            const std::size_t first = offsets_[begin];
            const std::size_t last = offsets_[end];
            finish(work, begin, end,
                   factors_.second ? pair_products(work, *factors_.second, first, last, sizes)
                                   : value_products(work, first, last, sizes));
        };
        const auto weigh = [this](std::size_t group) {
            return Weight{std::max<std::size_t>(offsets_[group + 1] - offsets_[group], 1), 0};
        };
        products_.rows.device = pool.run(
            {curve_, offsets_.size() - 1, elements_per_factor, run_chunk, weigh}, progress);
        return std::move(products_);
    }

private:
    Decoded decode(Workspace& work, Group group, const Cells& cells) const {
        Decoded points = factors_.encoding.decode(work, group, cells, factors_.subgroup);
        if (work.device().is_gpu) {
            points.values =
                concatenate(work, points.values,
                            constant_point(work, group, curve_.generators[degree(group) - 1]));
        }
        return points;
    }

    Array pair_products(Workspace& work, const Column& second, std::size_t first, std::size_t last,
                        const Indices& sizes) {
        const Decoded g1 = decode(work, Group::g1, cells_of(factors_.first, first, last));
        const Decoded g2 = decode(work, Group::g2, cells_of(second, first, last));
        for (std::size_t i = 0; i < last - first; ++i) {
            const bool g1_is_bad = g1.statuses[i] != Status::valid;
            const bool g2_is_bad = g2.statuses[i] != Status::valid;
            products_.rows.status[first + i] = g1_is_bad ? g1.statuses[i] : g2.statuses[i];
            products_.rows.culprit[first + i] =
                g1_is_bad ? Argument::g1 : (g2_is_bad ? Argument::g2 : Argument::none);
        }
        // Pairs share their squarings only while that leaves no lane idle.
        const std::size_t shared = divide_up(g1.values.rows, work.device().lanes);
        Reduction loops(sizes, std::clamp<std::size_t>(shared, 1, SEGMENT_LIMIT));
        return group_products(work, miller_products(work, g1.values, g2.values, loops.segments),
                              std::move(loops.remaining));
    }

    Array value_products(Workspace& work, std::size_t first, std::size_t last,
                         const Indices& sizes) {
        Cells cells = cells_of(factors_.first, first, last);
        std::vector<std::uint8_t> canary(12 * curve_.field_bytes); // 1 + w
        canary[curve_.field_bytes - 1] = canary[7 * curve_.field_bytes - 1] = 1;
        if (work.device().is_gpu) {
            cells.emplace_back(canary);
        }
        Decoded decoded = decode_values(work, cells);
        std::copy_n(decoded.statuses.data(), last - first, products_.rows.status.data() + first);
        return group_products(work, std::move(decoded.values), sizes);
    }

    void finish(Workspace& work, std::size_t begin, std::size_t end, Array values) {
        if (finish_ != Finish::miller_value) {
            values = final_exponentiation(work, values);
        }
        if (finish_ == Finish::exact_pairing) {
            values = make_exact(work, values);
        }
        bool last_is_trivial = false;
        if (finish_ == Finish::verdict) {
            const std::vector<Status> verdicts = compare_with_one(work, values);
            std::copy_n(verdicts.data(), end - begin, &products_.verdicts[begin]);
            last_is_trivial = verdicts.back() != Status::mismatch;
        } else {
            const std::vector<std::uint8_t> bytes = encode_values(work, values);
            const std::size_t width = products_.values.width;
            std::copy_n(bytes.data(), (end - begin) * width,
                        &products_.values.bytes[begin * width]);
            last_is_trivial = is_trivial(Bytes(bytes).last(width), curve_.field_bytes);
        }
        if (work.device().is_gpu && last_is_trivial) {
            work.report_fault("a pairing that is known not to be trivial came out so");
        }
    }

    const Curve& curve_;
    const Factors& factors_;
    std::span<const std::uint64_t> offsets_;
    Finish finish_;
    Products products_;
};

Products multiply_in(Pool& pool, const Curve& curve, const Factors& factors,
                     std::span<const std::uint64_t> offsets, Finish finish,
                     const Progress& progress) {
    const std::size_t longest = pool.chunk_rows(curve, elements_per_factor, offsets.back());
    Offsets pieces{0};       // as rows
    Offsets group_pieces{0}; // as pieces
    for (const std::uint64_t end : offsets.subspan(1)) {
        do {
            pieces.push_back(std::min<std::uint64_t>(pieces.back() + longest, end));
        } while (pieces.back() < end);
        group_pieces.push_back(pieces.size() - 1);
    }
    if (pieces.size() == offsets.size()) {
        return Pass(curve, factors, offsets, finish).run(pool, progress);
    }

    std::size_t total = 0;
    const auto report = [&](std::size_t done, std::size_t rows) {
        total = rows;
        if (progress) {
            progress(done, rows);
        }
    };
    Products partial = Pass(curve, factors, pieces, Finish::miller_value).run(pool, report);
    Products whole =
        multiply_in(pool, curve, Factors::values(partial.values.column()), group_pieces, finish,
                    [&](std::size_t, std::size_t) { report(total, total); });
    whole.rows = std::move(partial.rows);
    return whole;
}

} // namespace

Products multiply_groups(const Scheduler& scheduler, const Curve& curve, const Factors& factors,
                         std::span<const std::uint64_t> offsets, Finish finish,
                         const Progress& progress) {
    Products products;
    scheduler.with_pool(factors.first.size(), [&](Pool& pool) {
        products = multiply_in(pool, curve, factors, offsets, finish, progress);
    });
    return products;
}

} // namespace pairwarp
