#include "protocols/bls/aggregation.hpp"

#include "operations/bad_rows.hpp"
#include "operations/sums.hpp"
#include "scheduling/results.hpp"
#include "stages/polynomials.hpp"

namespace pairwarp {
namespace {

[[noreturn]] void refuse(std::size_t row, std::string_view cause) {
    throw std::invalid_argument("row " + std::to_string(row) + ": " + std::string(cause));
}

/// An empty sum would be infinity, which passes for a signature.
Grouping groups_of(const Ragged& lists) {
    const Grouping groups(lists.offsets);
    for (std::size_t row = 0; row < groups.size(); ++row) {
        if (groups.rows(row) == 0 || (!lists.nulls.empty() && lists.nulls[row] != 0)) {
            refuse(row, "the list is empty");
        }
    }
    return groups;
}

/// Throws InvalidPointError for the groups in which `verdict_of` finds a bad value.
template <class VerdictOf>
void require_valid_lists(Grouping groups, const VerdictOf& verdict_of) {
    Result lists = undecided_result(groups.size());
    for (std::size_t row = 0; row < groups.size(); ++row) {
        Verdict first;
        for (std::size_t i = groups.start(row); !first.is_fault() && i < groups.start(row + 1);
             ++i) {
            first = verdict_of(i);
        }
        lists.status[row] = first.status;
        lists.culprit[row] = first.culprit;
    }
    require_valid(lists);
}

Matrix sums(const CheckCall& call, const Signing& signing, Group group, Addends addends,
            Grouping groups) {
    addends.security_bits = call.security_bits;
    Reduced found =
        sum_groups(call.scheduler, {call.curve, group, signing.format, signing.written_format},
                   addends, groups, call.progress);
    require_valid_lists(groups, [&](std::size_t i) {
        return group == signing.key_group()
                   ? Verdict::on(Argument::pubkey, found.rows.status[i])
                   : Verdict::on(Argument::signature, allow_infinity(found.rows.status[i]));
    });
    return std::move(found.groups);
}

Matrix coefficients_of(const CheckCall& call, const Column& ids, Grouping groups) {
    constexpr std::size_t elements_per_id = 2;
    GrowingMatrix coefficients(ids.size(), call.curve.order.size());
    const auto run = [&](Workspace& work, std::size_t begin, std::size_t end) {
        const std::size_t first = groups.start(begin);
        const std::size_t last = groups.start(end);
        std::ranges::copy(lagrange_coefficients(work, {ids, first, last}, groups.sizes(begin, end)),
                          coefficients.rows(first, last).begin());
    };
    call.scheduler.run({call.curve, groups.size(), elements_per_id, run, groups.weigh()},
                       [&](std::size_t, std::size_t total) {
                           if (call.progress) {
                               call.progress(0, total); // this is the short first stage
                           }
                       });
    return std::move(coefficients).finish();
}

} // namespace

Matrix sum_signatures(const CheckCall& call, const Signing& signing, const Ragged& signatures) {
    return sums(call, signing, signing.signature_group, {signatures.values}, groups_of(signatures));
}

Matrix sum_keys(const CheckCall& call, const Signing& signing, const Ragged& keys,
                const KeyStore* store) {
    const Grouping groups = groups_of(keys);
    if (store == nullptr) {
        return sums(call, signing, signing.key_group(), {keys.values}, groups);
    }
    Indices indices(keys.values.size());
    const ByteRows rows(keys.values);
    require_valid_lists(groups, [&](std::size_t i) {
        const KeyStore::Found key = store->look_up(rows[i]);
        indices[i] = key.index;
        return key.verdict;
    });
    return sums(call, signing, signing.key_group(),
                {.points = {}, .stored = &store->points(), .indices = indices}, groups);
}

Matrix recover_signatures(const CheckCall& call, const Signing& signing, const Ragged& shares,
                          const Ragged& ids) {
    const Grouping groups = groups_of(shares);
    groups_of(ids);
    const auto require_of_each_id = [&](std::string_view otherwise, const auto& holds) {
        for (std::size_t row = 0; row < groups.size(); ++row) {
            for (std::size_t i = groups.start(row); i < groups.start(row + 1); ++i) {
                if (!holds(row, i)) {
                    refuse(row, otherwise);
                }
            }
        }
    };
    require_of_each_id(
        "there are over " + std::to_string(most_shares) + " shares",
        [&](std::size_t row, std::size_t) { return groups.rows(row) <= most_shares; });
    const ByteRows xs(ids.values);
    require_of_each_id("an id is not 32 bytes below the order r", [&](std::size_t, std::size_t i) {
        return scalars_status(call.curve, xs[i], 1) == Status::valid;
    });
    const Matrix coefficients = coefficients_of(call, ids.values, groups);
    require_of_each_id("an id is zero or repeated, modulo r", [&](std::size_t, std::size_t i) {
        return !std::ranges::equal(coefficients.column()[i], call.curve.order);
    });
    return sums(call, signing, signing.signature_group,
                {.points = shares.values, .scalars = coefficients.column()}, groups);
}

} // namespace pairwarp
