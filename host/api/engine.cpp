#include "pairwarp/engine.hpp"

#include "api/arguments.hpp"
#include "operations/point_jobs.hpp"
#include "operations/products.hpp"
#include "pairwarp/errors.hpp"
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

/// Throws InvalidPointError if any row is bad.
void require_valid(const Result& rows) {
    std::vector<std::size_t> bad;
    for (std::size_t row = 0; row < rows.status.size(); ++row) {
        if (rows.status[row] != Status::valid) {
            bad.push_back(row);
        }
    }
    if (!bad.empty()) {
        std::string message = "row " + std::to_string(bad[0]) + ": " + rows.reason(bad[0]);
        if (bad.size() > 1) {
            message += " (" + std::to_string(bad.size()) + " rows are bad)";
        }
        throw InvalidPointError(message, std::move(bad));
    }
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

struct Engine::State {
    State(const Curve& chosen, std::string_view encoding_name, const Options& options)
        : curve(chosen), encoding(Encoding::find(chosen, encoding_name)), scheduler(options) {}

    [[nodiscard]] Factors pairs(const Column& g1, const Column& g2, bool validate) const {
        require_same_length("g1", g1, "g2", g2);
        return Factors::pairs(g1, g2, encoding.read, validate ? Subgroup::check : Subgroup::trust);
    }

    [[nodiscard]] Matrix values(const Factors& factors, Grouping groups, Finish finish,
                                const Progress& progress) const {
        Products products = multiply_groups(scheduler, curve, factors, groups, finish, progress);
        require_valid(products.rows);
        return std::move(products.groups);
    }

    [[nodiscard]] Matrix multiples(Group group, const Column& scalars,
                                   const std::optional<Column>& points,
                                   const Progress& progress) const {
        if (points) {
            require_same_length("scalars", scalars, "points", *points);
        }
        for (std::size_t row = 0; row < scalars.size(); ++row) {
            if (scalars.is_null(row) || scalars[row].size() != curve.order.size()) {
                throw std::invalid_argument("scalar " + std::to_string(row) + " does not have " +
                                            std::to_string(curve.order.size()) + " bytes");
            }
        }
        return encoded(multiply_points(scheduler, kind(group), scalars, points, progress),
                       group == Group::g1 ? Argument::g1 : Argument::g2);
    }

    [[nodiscard]] Matrix hashes(Group group, const Column& messages, Bytes dst,
                                const Progress& progress) const {
        if (!curve.can_hash) {
            throw std::invalid_argument(std::string(curve.name) +
                                        " has no hash to its groups: only bls12-381 has");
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

Matrix Engine::hash_to_g1(const Column& messages, Bytes dst, const Progress& progress) const {
    return state_->hashes(Group::g1, messages, dst, progress);
}

Matrix Engine::hash_to_g2(const Column& messages, Bytes dst, const Progress& progress) const {
    return state_->hashes(Group::g2, messages, dst, progress);
}

} // namespace pairwarp
