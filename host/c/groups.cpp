// The C interface to an Engine's group operations.
#include "handles.hpp"

using namespace pairwarp;
using namespace pairwarp::c;

pairwarp_outcome pairwarp_g1_mul(const pairwarp_engine* engine, pairwarp_column scalars,
                                 const pairwarp_column* points, pairwarp_output multiples,
                                 pairwarp_output statuses, pairwarp_error* error) {
    const Values shape{multiples, scalars.rows, pairwarp_g1_size(engine)};
    return write_values(engine, shape, scalars.rows, statuses, error,
                        [&](const pairwarp_engine& self) {
                            return self.inner.g1_mul(as_column(scalars, "scalars"),
                                                     as_optional(points, "points"), self.progress);
                        });
}

pairwarp_outcome pairwarp_g2_mul(const pairwarp_engine* engine, pairwarp_column scalars,
                                 const pairwarp_column* points, pairwarp_output multiples,
                                 pairwarp_output statuses, pairwarp_error* error) {
    const Values shape{multiples, scalars.rows, pairwarp_g2_size(engine)};
    return write_values(engine, shape, scalars.rows, statuses, error,
                        [&](const pairwarp_engine& self) {
                            return self.inner.g2_mul(as_column(scalars, "scalars"),
                                                     as_optional(points, "points"), self.progress);
                        });
}

pairwarp_outcome pairwarp_g1_sum(const pairwarp_engine* engine, pairwarp_column points,
                                 pairwarp_groups groups, unsigned flags, pairwarp_output sums,
                                 pairwarp_output statuses, pairwarp_error* error) {
    const Values shape{sums, groups.count, pairwarp_g1_size(engine)};
    return write_values(
        engine, shape, points.rows, statuses, error, [&](const pairwarp_engine& self) {
            const bool validate = as_pairing_options(flags, PAIRWARP_SKIP_SUBGROUP_CHECKS).validate;
            return self.inner.g1_sum(as_column(points, "points"), as_offsets(groups), validate,
                                     self.progress);
        });
}

pairwarp_outcome pairwarp_g2_sum(const pairwarp_engine* engine, pairwarp_column points,
                                 pairwarp_groups groups, unsigned flags, pairwarp_output sums,
                                 pairwarp_output statuses, pairwarp_error* error) {
    const Values shape{sums, groups.count, pairwarp_g2_size(engine)};
    return write_values(
        engine, shape, points.rows, statuses, error, [&](const pairwarp_engine& self) {
            const bool validate = as_pairing_options(flags, PAIRWARP_SKIP_SUBGROUP_CHECKS).validate;
            return self.inner.g2_sum(as_column(points, "points"), as_offsets(groups), validate,
                                     self.progress);
        });
}

pairwarp_outcome pairwarp_g1_msm(const pairwarp_engine* engine, pairwarp_column scalars,
                                 pairwarp_column points, pairwarp_groups groups, unsigned flags,
                                 pairwarp_output sums, pairwarp_output statuses,
                                 pairwarp_error* error) {
    const Values shape{sums, groups.count, pairwarp_g1_size(engine)};
    return write_values(
        engine, shape, points.rows, statuses, error, [&](const pairwarp_engine& self) {
            const bool validate = as_pairing_options(flags, PAIRWARP_SKIP_SUBGROUP_CHECKS).validate;
            return self.inner.g1_msm(as_column(scalars, "scalars"), as_column(points, "points"),
                                     as_offsets(groups), validate, self.progress);
        });
}

pairwarp_outcome pairwarp_g2_msm(const pairwarp_engine* engine, pairwarp_column scalars,
                                 pairwarp_column points, pairwarp_groups groups, unsigned flags,
                                 pairwarp_output sums, pairwarp_output statuses,
                                 pairwarp_error* error) {
    const Values shape{sums, groups.count, pairwarp_g2_size(engine)};
    return write_values(
        engine, shape, points.rows, statuses, error, [&](const pairwarp_engine& self) {
            const bool validate = as_pairing_options(flags, PAIRWARP_SKIP_SUBGROUP_CHECKS).validate;
            return self.inner.g2_msm(as_column(scalars, "scalars"), as_column(points, "points"),
                                     as_offsets(groups), validate, self.progress);
        });
}

pairwarp_outcome pairwarp_gt_product(const pairwarp_engine* engine, pairwarp_column values,
                                     pairwarp_groups groups, pairwarp_output products,
                                     pairwarp_output statuses, pairwarp_error* error) {
    const Values shape{products, groups.count, pairwarp_gt_size(engine)};
    return write_values(engine, shape, values.rows, statuses, error,
                        [&](const pairwarp_engine& self) {
                            return self.inner.gt_product(as_column(values, "values"),
                                                         as_offsets(groups), self.progress);
                        });
}

pairwarp_outcome pairwarp_gt_pow(const pairwarp_engine* engine, pairwarp_column values,
                                 pairwarp_column scalars, pairwarp_output powers,
                                 pairwarp_output statuses, pairwarp_error* error) {
    const Values shape{powers, values.rows, pairwarp_gt_size(engine)};
    return write_values(engine, shape, values.rows, statuses, error,
                        [&](const pairwarp_engine& self) {
                            return self.inner.gt_pow(as_column(values, "values"),
                                                     as_column(scalars, "scalars"), self.progress);
                        });
}
