// A group that fits a chunk is finished there. If any does not, the groups are cut into pieces,
// whose unfinished products come back to the host and are the factors of another pass.

#include "operations/products.hpp"

#include "operations/product_chunk.hpp"

namespace pairwarp {
namespace {

constexpr std::size_t elements_per_factor = 72;

/// One run over groups that each fit a chunk.
Products run_pass(const Pool& pool, const Curve& curve, const Factors& factors, Grouping groups,
                  Finish finish, const Progress& progress) {
    ProductChunks chunks(curve, factors, groups, finish, pool.is_gpu());
    Job job{
        curve, groups.size(), elements_per_factor,
        [&](Workspace& work, std::size_t begin, std::size_t end) { chunks.run(work, begin, end); }};
    job.rows_share_work = !groups.is_row_by_row();
    if (!groups.is_row_by_row()) {
        job.weigh = [&](std::size_t group) {
            return Weight{std::max<std::size_t>(groups.rows(group), 1), 0};
        };
    }
    const std::string device = pool.run(job, progress);
    Products products = std::move(chunks).finish();
    products.rows.device = device;
    return products;
}

std::size_t largest_group(Grouping groups) {
    std::size_t largest = 1;
    for (std::size_t group = 0; !groups.is_row_by_row() && group < groups.size(); ++group) {
        largest = std::max(largest, groups.rows(group));
    }
    return largest;
}

/// `longest` is the most rows in a piece: at least two, so that each pass makes progress.
Products multiply_in(const Pool& pool, const Curve& curve, const Factors& factors, Grouping groups,
                     Finish finish, std::size_t longest, const Progress& progress) {
    if (largest_group(groups) <= longest) {
        return run_pass(pool, curve, factors, groups, finish, progress);
    }
    std::vector<std::uint64_t> pieces{0};       // as rows
    std::vector<std::uint64_t> group_pieces{0}; // as pieces
    for (std::size_t group = 0; group < groups.size(); ++group) {
        const std::size_t end = groups.start(group + 1);
        do {
            pieces.push_back(std::min<std::uint64_t>(pieces.back() + longest, end));
        } while (pieces.back() < end);
        group_pieces.push_back(pieces.size() - 1);
    }

    std::size_t total = 0;
    const auto report = [&](std::size_t done, std::size_t rows) {
        total = rows;
        if (progress) {
            progress(done, rows);
        }
    };
    Products partial =
        run_pass(pool, curve, factors, Grouping(pieces), Finish::miller_value, report);
    Products whole =
        multiply_in(pool, curve, Factors::values(partial.groups.column()), Grouping(group_pieces),
                    finish, longest, [&](std::size_t, std::size_t) { report(total, total); });
    // Only points outside their subgroups can give a Miller value of zero.
    if (factors.subgroup == Subgroup::check && !whole.rows.all_valid()) {
        throw DeviceError(whole.rows.device + " is faulty: it refused its own partial product");
    }
    whole.rows = std::move(partial.rows);
    return whole;
}

/// The pool halves a chunk that runs out of memory, but only we can halve a group.
Products multiply_on(const Pool& pool, const Curve& curve, const Factors& factors, Grouping groups,
                     Finish finish, const Progress& progress) {
    for (std::size_t longest = pool.chunk_rows(curve, elements_per_factor, factors.first.size());;
         longest /= 2) {
        try {
            return multiply_in(pool, curve, factors, groups, finish, longest, progress);
        } catch (const OutOfMemory&) {
            longest = std::min(longest, largest_group(groups));
            if (longest < 4) {
                throw;
            }
        }
    }
}

} // namespace

Products multiply_groups(const Scheduler& scheduler, const Curve& curve, const Factors& factors,
                         Grouping groups, Finish finish, const Progress& progress) {
    Products products;
    scheduler.with_pool(factors.first.size(), [&](const Pool& pool) {
        products = multiply_on(pool, curve, factors, groups, finish, progress);
    });
    return products;
}

Result check_groups(const Pool& pool, const Curve& curve, const Factors& factors, Grouping groups,
                    const Progress& progress) {
    const Products products = multiply_on(pool, curve, factors, groups, Finish::verdict, progress);
    Result result{{}, std::vector<Argument>(groups.size()), products.rows.device};
    for (std::size_t group = 0; group < groups.size(); ++group) {
        result.status.push_back(static_cast<Status>(products.groups.bytes[group]));
        // Backwards, so that the first bad row has the last word.
        for (std::size_t row = groups.start(group + 1); row-- > groups.start(group);) {
            if (products.rows.status[row] != Status::valid) {
                result.status[group] = products.rows.status[row];
                result.culprit[group] = products.rows.culprit[row];
            }
        }
    }
    return result;
}

} // namespace pairwarp
