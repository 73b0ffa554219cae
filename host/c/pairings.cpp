// The C interface to an Engine's pairings.
#include "handles.hpp"

#include <numeric>
#include <vector>

using namespace pairwarp;
using namespace pairwarp::c;

namespace {

/// A copy of some of a column's rows.
class Selection {
public:
    Selection(const Column& column, const std::vector<std::size_t>& rows) {
        for (const std::size_t row : rows) {
            bytes_.insert(bytes_.end(), column[row].begin(), column[row].end());
            offsets_.push_back(bytes_.size());
        }
    }

    [[nodiscard]] Column column() const { return Column::variable(bytes_, offsets_); }

private:
    std::vector<std::uint8_t> bytes_;
    std::vector<std::uint64_t> offsets_{0};
};

/// The status of each of `bad_rows`, which InvalidPointError does not carry.
std::vector<Status> faults(const pairwarp_engine& engine, const Column& g1, const Column& g2,
                           const std::vector<std::size_t>& bad_rows) {
    std::vector<std::uint64_t> one_row_each(bad_rows.size() + 1);
    std::iota(one_row_each.begin(), one_row_each.end(), 0);
    return engine.inner
        .pairing_check(Selection(g1, bad_rows).column(), Selection(g2, bad_rows).column(),
                       one_row_each, engine.progress)
        .status;
}

/// Writes the `count` GT values of compute(engine, g1, g2), or says which rows prevent that.
template <typename Compute>
pairwarp_outcome write_pairings(const pairwarp_engine* engine, const pairwarp_column& g1,
                                const pairwarp_column& g2, std::size_t count,
                                const pairwarp_output& values, const pairwarp_output& statuses,
                                const Compute& compute) {
    const Engine& inner = required(engine, "engine")->inner;
    const Column left = as_column(g1, "g1");
    const Column right = as_column(g2, "g2");
    expect_size(values, "values", count, pairwarp_gt_size(engine));
    expect_size(statuses, "statuses", g1.rows);
    try {
        copy(compute(inner, left, right).bytes, values);
        std::fill_n(statuses.data, statuses.size, PAIRWARP_STATUS_VALID);
        return PAIRWARP_OK;
    } catch (const InvalidPointError& bad) {
        const std::vector<Status> found = faults(*engine, left, right, bad.indices);
        clear(values);
        std::fill_n(statuses.data, statuses.size, PAIRWARP_STATUS_VALID);
        for (std::size_t i = 0; i < found.size(); ++i) {
            statuses.data[bad.indices[i]] = static_cast<std::uint8_t>(found[i]);
        }
        return PAIRWARP_NOT_ALL_VALID;
    }
}

} // namespace

pairwarp_outcome pairwarp_pairing(const pairwarp_engine* engine, pairwarp_column g1,
                                  pairwarp_column g2, unsigned flags, pairwarp_output values,
                                  pairwarp_output statuses, pairwarp_error* error) {
    const auto compute = [&](const Engine& inner, const Column& left, const Column& right) {
        return inner.pairing(left, right, as_pairing_options(flags), engine->progress);
    };
    return guarded(error, {values, statuses}, [&] {
        return write_pairings(engine, g1, g2, g1.rows, values, statuses, compute);
    });
}

pairwarp_outcome pairwarp_multi_pairing(const pairwarp_engine* engine, pairwarp_column g1,
                                        pairwarp_column g2, pairwarp_groups groups, unsigned flags,
                                        pairwarp_output values, pairwarp_output statuses,
                                        pairwarp_error* error) {
    const auto compute = [&](const Engine& inner, const Column& left, const Column& right) {
        return inner.multi_pairing(left, right, as_offsets(groups), as_pairing_options(flags),
                                   engine->progress);
    };
    return guarded(error, {values, statuses}, [&] {
        return write_pairings(engine, g1, g2, groups.count, values, statuses, compute);
    });
}

pairwarp_outcome pairwarp_pairing_check(const pairwarp_engine* engine, pairwarp_column g1,
                                        pairwarp_column g2, pairwarp_groups groups,
                                        pairwarp_output statuses, pairwarp_error* error) {
    return write_verdicts(groups.count, statuses, error, [&] {
        const auto& [inner, progress] = *required(engine, "engine");
        return inner.pairing_check(as_column(g1, "g1"), as_column(g2, "g2"), as_offsets(groups),
                                   progress);
    });
}

pairwarp_outcome pairwarp_miller_loop(const pairwarp_engine* engine, pairwarp_column g1,
                                      pairwarp_column g2, unsigned flags, pairwarp_output values,
                                      pairwarp_output statuses, pairwarp_error* error) {
    const Values shape{values, g1.rows, pairwarp_gt_size(engine)};
    return write_values(engine, shape, g1.rows, statuses, error, [&](const pairwarp_engine& self) {
        const bool validate = as_pairing_options(flags, PAIRWARP_SKIP_SUBGROUP_CHECKS).validate;
        return self.inner.miller_loop(as_column(g1, "g1"), as_column(g2, "g2"), validate,
                                      self.progress);
    });
}

pairwarp_outcome pairwarp_final_exponentiation(const pairwarp_engine* engine,
                                               pairwarp_column values, unsigned flags,
                                               pairwarp_output powers, pairwarp_output statuses,
                                               pairwarp_error* error) {
    const Values shape{powers, values.rows, pairwarp_gt_size(engine)};
    return write_values(engine, shape, values.rows, statuses, error,
                        [&](const pairwarp_engine& self) {
                            const bool exact = as_pairing_options(flags, PAIRWARP_EXACT).exact;
                            return self.inner.final_exponentiation(as_column(values, "values"),
                                                                   exact, self.progress);
                        });
}
