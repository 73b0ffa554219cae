#include "pairwarp/engine.hpp"

#include "api/arguments.hpp"
#include "batch/verdict.hpp"
#include "operations/bad_rows.hpp"
#include "operations/powers.hpp"
#include "operations/products.hpp"
#include "operations/sums.hpp"
#include "stages/hashing.hpp"

#include <algorithm>

namespace pairwarp {
namespace {

using Offsets = std::vector<std::uint64_t>;

Offsets checked_offsets(const Groups& groups, std::size_t rows) {
    if (!groups) {
        return {0, rows};
    }
    require_offsets(*groups, rows);
    return {groups->begin(), groups->end()};
}

Argument name_of(Group group) {
    return group == Group::g1 ? Argument::g1 : Argument::g2;
}

Subgroup subgroup_for(bool validate) {
    return validate ? Subgroup::check : Subgroup::trust;
}

Finish finish_for(bool exact) {
    return exact ? Finish::exact_pairing : Finish::pairing;
}

} // namespace

std::vector<std::string> curves() {
    std::vector<std::string> names;
    for (const Curve& curve : all_curves()) {
        names.emplace_back(curve.name);
    }
    return names;
}

Matrix keccak256(const Column& messages) {
    constexpr std::size_t most_bytes = std::size_t{1} << 30;
    const Curve& curve = find_curve("bn254");
    for (std::size_t row = 0; row < messages.size(); ++row) {
        if (messages.is_null(row) || messages[row].size() > most_bytes) {
            throw std::invalid_argument("message " + std::to_string(row) +
                                        " is null, or over 1 GiB");
        }
    }
    Matrix digests(messages.size(), 32);
    const auto run = [&](Workspace& work, std::size_t begin, std::size_t end) {
        const Messages chunk(Column::repeated({}, end - begin), {messages, begin, end});
        std::ranges::copy(keccak_digests(work, chunk), &digests.bytes[begin * digests.width]);
    };
    Options options;
    options.devices = {"cpu"};
    Scheduler(options).run({curve, messages.size(), 2, run,
                            [&](std::size_t row) { return Weight{1, messages[row].size()}; }},
                           {});
    return digests;
}

struct Engine::State {
    State(const Curve& chosen, std::string_view encoding_name, const Options& options)
        : curve(chosen), encoding(Encoding::find(chosen, encoding_name)), scheduler(options) {}

    [[nodiscard]] Factors pairs(const Column& g1, const Column& g2, bool validate) const {
        require_same_length("g1", g1, "g2", g2);
        return Factors::pairs(g1, g2, encoding.read, subgroup_for(validate));
    }

    [[nodiscard]] Matrix values(const Factors& factors, Grouping groups, Finish finish,
                                const Progress& progress) const {
        Reduced products = multiply_groups(scheduler, curve, factors, groups, finish, progress);
        require_valid(products.rows);
        return std::move(products.groups);
    }

    [[nodiscard]] Matrix multiples(Group group, const Column& scalars,
                                   const std::optional<Column>& points,
                                   const Progress& progress) const {
        if (points) {
            require_same_length("scalars", scalars, "points", *points);
        }
        require_scalars(scalars);
        return encoded(multiply_points(scheduler, kind(group), scalars, points, progress),
                       name_of(group));
    }

    [[nodiscard]] Matrix sums(Group group, const std::optional<Column>& scalars,
                              const Column& points, const Groups& groups, bool validate,
                              const Progress& progress) const {
        if (scalars) {
            require_same_length("scalars", *scalars, "points", points);
            require_scalars(*scalars);
        }
        const Offsets offsets = checked_offsets(groups, points.size());
        const Addends addends{
            .points = points, .subgroup = subgroup_for(validate), .scalars = scalars};
        EncodedPoints found;
        try {
            Reduced each = sum_groups(scheduler, kind(group), addends, Grouping(offsets), progress);
            found = {std::move(each.rows), std::move(each.groups)};
        } catch (const DeviceError&) {
            // On a curve of even order, points outside the subgroup may have no sum by our
            // formulas.
            if (validate || curve.has_batch_check) {
                throw;
            }
            return sums(group, scalars, points, groups, true, progress);
        }
        std::ranges::transform(found.rows.status, found.rows.status.begin(), allow_infinity);
        return encoded(std::move(found), name_of(group));
    }

    void require_scalars(const Column& scalars) const {
        for (std::size_t row = 0; row < scalars.size(); ++row) {
            if (scalars.is_null(row) || scalars[row].size() != curve.order.size()) {
                throw std::invalid_argument("scalar " + std::to_string(row) + " does not have " +
                                            std::to_string(curve.order.size()) + " bytes");
            }
        }
    }

    [[nodiscard]] Matrix hashes(Group group, const Column& messages, Bytes dst,
                                const Progress& progress) const {
        if (curve.map == Map::none) {
            throw std::invalid_argument(
                std::string(curve.name) +
                " has no hash to its groups: only bls12-381 and bn254 have");
        }
        check_tag(dst, "dst");
        return encoded(hash_messages(scheduler, kind(group), messages, dst, progress),
                       Argument::message);
    }

    [[nodiscard]] PointKind kind(Group group) const {
        return {curve, group, encoding.read, encoding.written};
    }

    static Matrix encoded(EncodedPoints points, Argument input) {
        std::ranges::fill(points.rows.culprit, input);
        require_valid(points.rows);
        return std::move(points.encoded);
    }

    const Curve& curve;
    Encoding encoding;
    Scheduler scheduler;
};

Engine::Engine(std::string_view curve, std::string_view encoding, const Options& options)
    : state_(std::make_shared<State>(find_curve(curve), encoding, options)) {}

std::string Engine::curve() const {
    return std::string(state_->curve.name);
}

std::string Engine::encoding() const {
    return std::string(state_->encoding.name);
}

std::size_t Engine::field_bytes() const {
    return state_->curve.field_bytes;
}

std::vector<std::uint8_t> Engine::order() const {
    return state_->curve.order;
}

Matrix Engine::pairing(const Column& g1, const Column& g2, PairingOptions how,
                       const Progress& progress) const {
    return state_->values(state_->pairs(g1, g2, how.validate), Grouping(g1.size()),
                          finish_for(how.exact), progress);
}

Matrix Engine::multi_pairing(const Column& g1, const Column& g2, Groups groups, PairingOptions how,
                             const Progress& progress) const {
    const Factors factors = state_->pairs(g1, g2, how.validate);
    return state_->values(factors, Grouping(checked_offsets(groups, g1.size())),
                          finish_for(how.exact), progress);
}

Result Engine::pairing_check(const Column& g1, const Column& g2, Groups groups,
                             const Progress& progress) const {
    const Factors factors = state_->pairs(g1, g2, true);
    const Offsets offsets = checked_offsets(groups, g1.size());
    Result result;
    state_->scheduler.with_pool(g1.size(), [&](const Pool& pool) {
        result = check_groups(pool, state_->curve, factors, Grouping(offsets), progress);
    });
    return result;
}

Matrix Engine::miller_loop(const Column& g1, const Column& g2, bool validate,
                           const Progress& progress) const {
    return state_->values(state_->pairs(g1, g2, validate), Grouping(g1.size()),
                          Finish::miller_value, progress);
}

Matrix Engine::final_exponentiation(const Column& values, bool exact,
                                    const Progress& progress) const {
    return state_->values(Factors::values(values), Grouping(values.size()), finish_for(exact),
                          progress);
}

Matrix Engine::g1_mul(const Column& scalars, const std::optional<Column>& points,
                      const Progress& progress) const {
    return state_->multiples(Group::g1, scalars, points, progress);
}

Matrix Engine::g2_mul(const Column& scalars, const std::optional<Column>& points,
                      const Progress& progress) const {
    return state_->multiples(Group::g2, scalars, points, progress);
}

Matrix Engine::g1_sum(const Column& points, Groups groups, bool validate,
                      const Progress& progress) const {
    return state_->sums(Group::g1, {}, points, groups, validate, progress);
}

Matrix Engine::g2_sum(const Column& points, Groups groups, bool validate,
                      const Progress& progress) const {
    return state_->sums(Group::g2, {}, points, groups, validate, progress);
}

Matrix Engine::g1_msm(const Column& scalars, const Column& points, Groups groups, bool validate,
                      const Progress& progress) const {
    return state_->sums(Group::g1, scalars, points, groups, validate, progress);
}

Matrix Engine::g2_msm(const Column& scalars, const Column& points, Groups groups, bool validate,
                      const Progress& progress) const {
    return state_->sums(Group::g2, scalars, points, groups, validate, progress);
}

Matrix Engine::gt_product(const Column& values, Groups groups, const Progress& progress) const {
    return state_->values(Factors::values(values), Grouping(checked_offsets(groups, values.size())),
                          Finish::miller_value, progress);
}

Matrix Engine::gt_pow(const Column& values, const Column& scalars, const Progress& progress) const {
    require_same_length("values", values, "scalars", scalars);
    state_->require_scalars(scalars);
    Reduced powers = raise_values(state_->scheduler, state_->curve, values, scalars, progress);
    require_valid(powers.rows);
    return std::move(powers.groups);
}

Matrix Engine::hash_to_g1(const Column& messages, Bytes dst, const Progress& progress) const {
    return state_->hashes(Group::g1, messages, dst, progress);
}

Matrix Engine::hash_to_g2(const Column& messages, Bytes dst, const Progress& progress) const {
    return state_->hashes(Group::g2, messages, dst, progress);
}

} // namespace pairwarp
