#include "operations/products.hpp"

#include "operations/product_chunk.hpp"

namespace pairwarp {
namespace {

constexpr std::size_t elements_per_factor = 72;

Reduced run_pass(const Pool& pool, const Curve& curve, const Factors& factors, Finish finish,
                 const Pass& pass) {
    ProductChunks chunks(curve, factors, pass.groups, finish, pool.is_gpu());
    const auto run = [&](Workspace& work, std::size_t begin, std::size_t end) {
        chunks.run(work, begin, end);
    };
    const std::string device = pool.run({curve, pass.groups.size(), elements_per_factor, run,
                                         pass.groups.weigh(), !pass.groups.is_row_by_row()},
                                        pass.progress);
    Reduced products = std::move(chunks).finish();
    products.rows.device = device;
    return products;
}

Reduced multiply_on(const Pool& pool, const Curve& curve, const Factors& factors, Grouping groups,
                    Finish finish, const Progress& progress) {
    const auto run = [&](const Pass& pass) {
        return run_pass(pool, curve,
                        pass.partial != nullptr ? Factors::values(pass.partial->column()) : factors,
                        pass.is_last ? finish : Finish::miller_value, pass);
    };
    const std::size_t rows = factors.first.size();
    // Only points outside their subgroups can give a Miller value of zero.
    return reduce_groups(groups, pool.chunk_rows({curve, rows, elements_per_factor, {}}, rows),
                         factors.subgroup == Subgroup::trust, run, progress);
}

} // namespace

Reduced multiply_groups(const Scheduler& scheduler, const Curve& curve, const Factors& factors,
                        Grouping groups, Finish finish, const Progress& progress) {
    Reduced products;
    scheduler.with_pool(factors.first.size(), [&](const Pool& pool) {
        products = multiply_on(pool, curve, factors, groups, finish, progress);
    });
    return products;
}

Result check_groups(const Pool& pool, const Curve& curve, const Factors& factors, Grouping groups,
                    const Progress& progress) {
    const Reduced products = multiply_on(pool, curve, factors, groups, Finish::verdict, progress);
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
