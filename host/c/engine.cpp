// The C interface to Engine.
#include "boundary.hpp"

#include <numeric>
#include <vector>

using namespace pairwarp;
using namespace pairwarp::c;

struct pairwarp_engine {
    Engine inner;
};

namespace {

PairingOptions as_pairing_options(unsigned flags) {
    if ((flags & ~unsigned{PAIRWARP_EXACT | PAIRWARP_SKIP_SUBGROUP_CHECKS}) != 0) {
        throw std::invalid_argument("unknown flags: " + std::to_string(flags));
    }
    return {.validate = (flags & PAIRWARP_SKIP_SUBGROUP_CHECKS) == 0,
            .exact = (flags & PAIRWARP_EXACT) != 0};
}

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
std::vector<Status> faults(const Engine& engine, const Column& g1, const Column& g2,
                           const std::vector<std::size_t>& bad_rows) {
    std::vector<std::uint64_t> one_row_each(bad_rows.size() + 1);
    std::iota(one_row_each.begin(), one_row_each.end(), 0);
    return engine
        .pairing_check(Selection(g1, bad_rows).column(), Selection(g2, bad_rows).column(),
                       one_row_each)
        .status;
}

/// Writes the `count` GT values of compute(engine, g1, g2), or says which rows prevent that.
template <typename Compute>
pairwarp_outcome write_values(const pairwarp_engine* engine, const pairwarp_column& g1,
                              const pairwarp_column& g2, std::size_t count,
                              const pairwarp_output& values, const pairwarp_output& statuses,
                              const Compute& compute) {
    const Engine& inner = required(engine, "engine")->inner;
    const Column left = as_column(g1, "g1");
    const Column right = as_column(g2, "g2");
    expect_size(values, "values", count, pairwarp_gt_size(engine));
    expect_size(statuses, "statuses", g1.rows);
    try {
        std::ranges::copy(compute(inner, left, right).bytes, values.data);
        std::fill_n(statuses.data, statuses.size, PAIRWARP_STATUS_VALID);
        return PAIRWARP_OK;
    } catch (const InvalidPointError& bad) {
        const std::vector<Status> found = faults(inner, left, right, bad.indices);
        clear(values);
        std::fill_n(statuses.data, statuses.size, PAIRWARP_STATUS_VALID);
        for (std::size_t i = 0; i < found.size(); ++i) {
            statuses.data[bad.indices[i]] = static_cast<std::uint8_t>(found[i]);
        }
        return PAIRWARP_NOT_ALL_VALID;
    }
}

} // namespace

pairwarp_outcome pairwarp_engine_new(pairwarp_engine** engine, const char* curve,
                                     const char* encoding, const pairwarp_options* options,
                                     pairwarp_error* error) {
    return create(engine, error, [&] {
        return Engine(required(curve, "curve"), encoding != nullptr ? encoding : "",
                      as_options(options));
    });
}

void pairwarp_engine_free(pairwarp_engine* engine) {
    delete engine;
}

size_t pairwarp_gt_size(const pairwarp_engine* engine) {
    return engine != nullptr ? 12 * engine->inner.field_bytes() : 0;
}

pairwarp_outcome pairwarp_pairing(const pairwarp_engine* engine, pairwarp_column g1,
                                  pairwarp_column g2, unsigned flags, pairwarp_output values,
                                  pairwarp_output statuses, pairwarp_error* error) {
    const auto compute = [&](const Engine& inner, const Column& left, const Column& right) {
        return inner.pairing(left, right, as_pairing_options(flags));
    };
    return guarded(error, {values, statuses}, [&] {
        return write_values(engine, g1, g2, g1.rows, values, statuses, compute);
    });
}

pairwarp_outcome pairwarp_multi_pairing(const pairwarp_engine* engine, pairwarp_column g1,
                                        pairwarp_column g2, pairwarp_groups groups, unsigned flags,
                                        pairwarp_output values, pairwarp_output statuses,
                                        pairwarp_error* error) {
    const auto compute = [&](const Engine& inner, const Column& left, const Column& right) {
        return inner.multi_pairing(left, right, as_offsets(groups.offsets, groups.count),
                                   as_pairing_options(flags));
    };
    return guarded(error, {values, statuses}, [&] {
        return write_values(engine, g1, g2, groups.count, values, statuses, compute);
    });
}

pairwarp_outcome pairwarp_pairing_check(const pairwarp_engine* engine, pairwarp_column g1,
                                        pairwarp_column g2, pairwarp_groups groups,
                                        pairwarp_output statuses, pairwarp_error* error) {
    return guarded(error, {statuses}, [&] {
        const Engine& inner = required(engine, "engine")->inner;
        expect_size(statuses, "statuses", groups.count);
        const Result result = inner.pairing_check(as_column(g1, "g1"), as_column(g2, "g2"),
                                                  as_offsets(groups.offsets, groups.count));
        return deliver(result, statuses);
    });
}
