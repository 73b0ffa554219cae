// A key is sound only if nobody knows a relation among its points. No verifier can be sure of that,
// but the relations that a botched ceremony leaves can be seen: equal points, opposite points, and
// infinity.

#include "protocols/groth16/key.hpp"

#include "operations/point_jobs.hpp"
#include "pairwarp/errors.hpp"
#include "stages/equal_rows.hpp"

namespace pairwarp {
namespace {

/// Points of one group, with the names that snarkjs gives them.
struct NamedPoints {
    Group group;
    std::function<std::string(std::size_t)> name;
    Matrix points = {};
    std::vector<Status> statuses = {};
};

void append(NamedPoints& named, const Curve& curve, const Column& points, bool may_be_infinity) {
    const EncodedPoints checked =
        check_points_here({curve, named.group, affine_format, affine_format}, points);
    for (const Status status : checked.rows.status) {
        if (status != Status::valid && !(status == Status::infinity && may_be_infinity)) {
            throw InvalidPointError("verification key: " + named.name(named.statuses.size()) +
                                        ": " + describe(status, Argument::none),
                                    {});
        }
        named.statuses.push_back(status);
    }
    named.points.width = checked.encoded.width;
    named.points.rows += checked.encoded.rows;
    named.points.bytes = joined(named.points.bytes, checked.encoded.bytes);
}

[[noreturn]] void refuse(const std::string& flaw) {
    throw std::invalid_argument("verification key: " + flaw +
                                "; to use it all the same, give allow_unsound_key");
}

/// Two points are equal or opposite if they have the same x.
void require_unrelated(const NamedPoints& named, const std::string& consequence) {
    const Column points = named.points.column();
    Matrix xs(points.size(), named.points.width / 2);
    for (std::size_t i = 0; i < xs.rows; ++i) {
        std::ranges::copy(points[i].first(xs.width), &xs.bytes[i * xs.width]);
    }
    const Classes classes = classes_of(xs.column());
    for (std::size_t i = 0; i < xs.rows; ++i) {
        if (const std::size_t first = classes.first_rows[classes.of_row[i]]; first != i) {
            const bool is_equal = std::ranges::equal(points[first], points[i]);
            refuse(named.name(first) + (is_equal ? " equals " : " is the negative of ") +
                   named.name(i) + ", so " + consequence);
        }
    }
}

// With gamma = ±delta, C can cancel the inputs' term, and (A, B) = (alpha, beta) does the rest.
// With beta = ±gamma or ±delta, two terms merge, and A or C can match their sum.
void require_sound(const NamedPoints& g1, const NamedPoints& g2) {
    require_unrelated(g2, "anyone can forge a proof of anything");
    for (std::size_t i = 1; i < g1.statuses.size(); ++i) {
        if (g1.statuses[i] == Status::infinity) {
            refuse(g1.name(i) + " is the point at infinity, so " +
                   (i == 1 ? "anyone can forge a proof in which every input is zero"
                           : "public input " + std::to_string(i - 1) + " is ignored"));
        }
    }
    require_unrelated(g1, "anyone can forge a proof for some other inputs");
}

} // namespace

CheckedKey check_key(const Curve& curve, const Groth16Key& key) {
    NamedPoints g1{Group::g1, [](std::size_t i) {
                       return i == 0 ? "vk_alpha_1" : "IC[" + std::to_string(i - 1) + "]";
                   }};
    NamedPoints g2{Group::g2, [](std::size_t i) {
                       return std::array{"vk_beta_2", "vk_gamma_2", "vk_delta_2"}[i];
                   }};
    // With one of the four fixed points at infinity its pairing would drop out, and the equation
    // would no longer be Groth16's.
    append(g1, curve, Column::repeated(key.alpha, 1), false);
    const Encoded fixed = joined(joined(key.beta, key.gamma), key.delta);
    const std::array<std::uint64_t, 4> offsets{0, key.beta.size(),
                                               key.beta.size() + key.gamma.size(), fixed.size()};
    append(g2, curve, Column::variable(fixed, offsets), false);
    append(g1, curve, key.ic, true);
    if (!key.allow_unsound) {
        require_sound(g1, g2);
    }

    CheckedKey checked{{key.alpha.begin(), key.alpha.end()}, {key.ic.size(), g1.points.width}, {}};
    std::ranges::copy(Bytes(g1.points.bytes).subspan(g1.points.width), checked.ic.bytes.begin());
    for (const Bytes point : {key.beta, key.gamma, key.delta}) {
        checked.negated_beta_gamma_delta =
            joined(checked.negated_beta_gamma_delta, negate(curve, point));
    }
    return checked;
}

} // namespace pairwarp
