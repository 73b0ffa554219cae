// A group that fits a chunk is finished there. If any does not, the groups are cut into pieces,
// whose unfinished products come back to the host and are the factors of another pass.

#include "pipelines/products.hpp"

#include "pairwarp/errors.hpp"
#include "pipelines/pairings.hpp"
#include "pipelines/witness.hpp"

#include <algorithm>

namespace pairwarp {
namespace {

using Offsets = std::vector<std::uint64_t>;

constexpr std::size_t elements_per_factor = 72;

/// Some groups of factors, on the host.
struct Chunk {
    Cells first;
    Cells second; ///< empty unless the factors are pairs
    Indices sizes;

    void append(const Chunk& more) {
        std::ranges::copy(more.first, std::back_inserter(first));
        std::ranges::copy(more.second, std::back_inserter(second));
        std::ranges::copy(more.sizes, std::back_inserter(sizes));
    }
};

struct Outcome {
    Result rows;
    Encoded groups; ///< each one's value, or the one byte of its verdict
};

Array pair_products(Workspace& work, const Factors& factors, const Chunk& chunk, Result& rows) {
    const Decoded g1 = factors.encoding.decode(work, Group::g1, chunk.first, factors.subgroup);
    const Decoded g2 = factors.encoding.decode(work, Group::g2, chunk.second, factors.subgroup);
    rows.status = g1.statuses;
    for (std::size_t i = 0; i < rows.status.size(); ++i) {
        if (g1.statuses[i] != Status::valid) {
            rows.culprit[i] = Argument::g1;
        } else if (g2.statuses[i] != Status::valid) {
            rows.status[i] = g2.statuses[i];
            rows.culprit[i] = Argument::g2;
        }
    }
    return group_miller_products(work, g1.values, g2.values, chunk.sizes);
}

Array value_products(Workspace& work, const Chunk& chunk, Result& rows) {
    Decoded decoded = decode_values(work, chunk.first);
    rows.status = std::move(decoded.statuses);
    return group_products(work, std::move(decoded.values), chunk.sizes);
}

/// Sound factors have no product of zero, so one shows that some work was lost.
void require_no_zero(const Workspace& work, Bytes values) {
    const std::size_t width = fp12_elements * work.curve().field_bytes;
    for (; !values.empty(); values = values.subspan(width)) {
        if (std::ranges::all_of(values.first(width), std::logical_not())) {
            work.report_fault("a kernel left a row unwritten");
        }
    }
}

Outcome evaluate(Workspace& work, const Factors& factors, const Chunk& chunk, Finish finish) {
    Outcome outcome;
    outcome.rows.culprit.resize(chunk.first.size());
    Array values = factors.second ? pair_products(work, factors, chunk, outcome.rows)
                                  : value_products(work, chunk, outcome.rows);
    if (finish != Finish::miller_value) {
        values = final_exponentiation(work, values);
    }
    if (finish == Finish::exact_pairing) {
        values = make_exact(work, values);
    }
    if (finish != Finish::verdict) {
        outcome.groups = encode_values(work, values);
        if (factors.second ? factors.subgroup == Subgroup::check : outcome.rows.all_valid()) {
            require_no_zero(work, outcome.groups);
        }
        return outcome;
    }
    for (const Status verdict : compare_with_one(work, values)) {
        outcome.groups.push_back(static_cast<std::uint8_t>(verdict));
    }
    return outcome;
}

/// Two groups that end each chunk on a GPU, and share all its launches. Their results must equal
/// the CPU's. For pairs they are e(P, Q), which is not one, and e(P, Q) e(-P, Q), which is.
class Canaries {
public:
    Canaries(const Curve& curve, const Factors& factors, Finish finish) : finish_(finish) {
        Witness witness(curve);
        Workspace& cpu = witness.workspace();
        if (factors.second) {
            const Generators generators(curve, factors.encoding.format);
            cells_ = {generators.p, generators.minus_p, generators.q};
            chunk_.second = {cells_[2], cells_[2], cells_[2]};
        } else {
            // 1 + w and w - 1, whose product lies in Fp6, stand in for the two Miller values.
            const std::size_t bytes = curve.field_bytes;
            cells_.fill(Encoded(fp12_elements * bytes));
            cells_[0][bytes - 1] = cells_[0][7 * bytes - 1] = cells_[1][7 * bytes - 1] = 1;
            std::ranges::copy(curve.modulus, cells_[1].begin());
            --cells_[1][bytes - 1];
        }
        chunk_.first = {cells_[0], cells_[0], cells_[1]};
        chunk_.sizes = {1, 2};
        const Finish specified = finish == Finish::miller_value ? Finish::pairing : finish;
        expected_ = evaluate(cpu, factors, chunk_, specified).groups;
    }

    Canaries(const Canaries&) = delete;
    Canaries& operator=(const Canaries&) = delete;

    [[nodiscard]] const Chunk& chunk() const { return chunk_; }

    void check(const Workspace& work, const Outcome& outcome) const {
        if (std::ranges::any_of(std::span(outcome.rows.status).last(chunk_.first.size()),
                                [](Status status) { return status != Status::valid; })) {
            work.report_fault("it refused a row that is known to be valid");
        }
        if (finish_ != Finish::miller_value) {
            require_known_answer(work, outcome.groups, expected_);
            return;
        }
        // Miller values differ by layout, so only their final exponentiations can be compared.
        const Bytes both = Bytes(outcome.groups).last(expected_.size());
        const Chunk values{{both.first(both.size() / 2), both.last(both.size() / 2)}, {}, {1, 1}};
        Witness witness(work.curve());
        require_known_answer(
            work,
            evaluate(witness.workspace(), Factors::values({}), values, Finish::pairing).groups,
            expected_);
    }

private:
    Finish finish_;
    std::array<Encoded, 3> cells_;
    Chunk chunk_; ///< views of cells_
    Encoded expected_;
};

/// One run over groups that each fit a chunk.
Products run_pass(Pool& pool, const Curve& curve, const Factors& factors,
                  std::span<const std::uint64_t> offsets, Finish finish, const Progress& progress) {
    const std::size_t rows = factors.first.size();
    const std::size_t width = finish == Finish::verdict ? 1 : fp12_elements * curve.field_bytes;
    Products products{blank_result(rows), {}};
    const auto canaries =
        pool.is_gpu() ? std::make_unique<Canaries>(curve, factors, finish) : nullptr;

    const auto run = [&](Workspace& work, std::size_t begin, std::size_t end) {
        const std::size_t first = offsets[begin];
        const std::size_t last = offsets[end];
        Chunk chunk{cells_of(factors.first, first, last),
                    factors.second ? cells_of(*factors.second, first, last) : Cells{},
                    {}};
        for (std::size_t group = begin; group < end; ++group) {
            chunk.sizes.push_back(offsets[group + 1] - offsets[group]);
        }
        if (canaries) {
            chunk.append(canaries->chunk());
        }
        const Outcome outcome = evaluate(work, factors, chunk, finish);
        if (canaries) {
            canaries->check(work, outcome);
        }
        std::copy_n(outcome.rows.status.data(), last - first, products.rows.status.data() + first);
        std::copy_n(outcome.rows.culprit.data(), last - first,
                    products.rows.culprit.data() + first);
        std::copy_n(outcome.groups.data(), (end - begin) * width,
                    &products.groups.bytes[begin * width]);
    };
    const auto weigh = [&](std::size_t group) {
        return Weight{std::max<std::size_t>(offsets[group + 1] - offsets[group], 1), 0};
    };
    const Job job{curve, offsets.size() - 1, elements_per_factor, run, weigh};
    products.groups = allocate_results(job, width, progress);
    products.rows.device = pool.run(job, progress);
    return products;
}

std::size_t largest_group(std::span<const std::uint64_t> offsets) {
    std::size_t largest = 0;
    for (std::size_t group = 0; group + 1 < offsets.size(); ++group) {
        largest = std::max<std::size_t>(largest, offsets[group + 1] - offsets[group]);
    }
    return largest;
}

/// `longest` is the most rows in a piece: at least two, so that each pass makes progress.
Products multiply_in(Pool& pool, const Curve& curve, const Factors& factors,
                     std::span<const std::uint64_t> offsets, Finish finish, std::size_t longest,
                     const Progress& progress) {
    Offsets pieces{0};       // as rows
    Offsets group_pieces{0}; // as pieces
    for (const std::uint64_t end : offsets.subspan(1)) {
        do {
            pieces.push_back(std::min<std::uint64_t>(pieces.back() + longest, end));
        } while (pieces.back() < end);
        group_pieces.push_back(pieces.size() - 1);
    }
    if (pieces.size() == offsets.size()) {
        return run_pass(pool, curve, factors, offsets, finish, progress);
    }

    std::size_t total = 0;
    const auto report = [&](std::size_t done, std::size_t rows) {
        total = rows;
        if (progress) {
            progress(done, rows);
        }
    };
    Products partial = run_pass(pool, curve, factors, pieces, Finish::miller_value, report);
    Products whole =
        multiply_in(pool, curve, Factors::values(partial.groups.column()), group_pieces, finish,
                    longest, [&](std::size_t, std::size_t) { report(total, total); });
    // Only points outside their subgroups can give a Miller value of zero.
    if (factors.subgroup == Subgroup::check && !whole.rows.all_valid()) {
        throw DeviceError(whole.rows.device + " is faulty: it refused its own partial product");
    }
    whole.rows = std::move(partial.rows);
    return whole;
}

/// The pool halves a chunk that runs out of memory, but only we can halve a group.
Products multiply_on(Pool& pool, const Curve& curve, const Factors& factors,
                     std::span<const std::uint64_t> offsets, Finish finish,
                     const Progress& progress) {
    for (std::size_t longest = pool.chunk_rows(curve, elements_per_factor, offsets.back());;
         longest /= 2) {
        try {
            return multiply_in(pool, curve, factors, offsets, finish, longest, progress);
        } catch (const OutOfMemory&) {
            longest = std::min(longest, largest_group(offsets));
            if (longest < 4) {
                throw;
            }
        }
    }
}

} // namespace

Products multiply_groups(const Scheduler& scheduler, const Curve& curve, const Factors& factors,
                         std::span<const std::uint64_t> offsets, Finish finish,
                         const Progress& progress) {
    Products products;
    scheduler.with_pool(factors.first.size(), [&](Pool& pool) {
        products = multiply_on(pool, curve, factors, offsets, finish, progress);
    });
    return products;
}

Result check_groups(Pool& pool, const Curve& curve, const Factors& factors,
                    std::span<const std::uint64_t> offsets, const Progress& progress) {
    const Products products = multiply_on(pool, curve, factors, offsets, Finish::verdict, progress);
    Result result{{}, std::vector<Argument>(offsets.size() - 1), products.rows.device};
    for (std::size_t group = 0; group + 1 < offsets.size(); ++group) {
        result.status.push_back(static_cast<Status>(products.groups.bytes[group]));
        // Backwards, so that the first bad row has the last word.
        for (std::size_t row = offsets[group + 1]; row-- > offsets[group];) {
            if (products.rows.status[row] != Status::valid) {
                result.status[group] = products.rows.status[row];
                result.culprit[group] = products.rows.culprit[row];
            }
        }
    }
    return result;
}

} // namespace pairwarp
