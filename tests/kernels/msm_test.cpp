// Multi-scalar sums with public scalars, and their parts, against GMP.
#include "kernels/values.hpp"
#include "pairwarp/engine.hpp"
#include "stages/msm/public.hpp"
#include "support/catch.hpp"

#include <numeric>

namespace pairwarp::test {
namespace {

/// Scalars as wide as they need be, with the ends of the range and of each half.
struct Scalars {
    Scalars(const EngineCurve& c, std::size_t width, std::size_t random) {
        const Integer lambda = reference::mod(eigenvalue(c), c.r);
        numbers = {0,      1,          c.r - 1,      c.r,     (Integer(1) << 8 * width) - 1,
                   lambda, lambda - 1, c.r - lambda, c.r / 2, c.r / 2 + 1};
        for (Values values(c); random > 0; --random) {
            numbers.push_back(values.runs(8 * width));
        }
        for (const Integer& number : numbers) {
            append_integer(bytes.emplace_back(), number, number < 2 ? 1 : width);
        }
    }

    static Integer eigenvalue(const EngineCurve& c) {
        const Integer& u = c.u;
        return c.r == u * u * u * u - u * u + 1 ? Integer(-u * u)
                                                : Integer(36 * u * u * u + 18 * u * u + 6 * u + 1);
    }

    [[nodiscard]] PublicScalars views() const { return {bytes.begin(), bytes.end()}; }

    std::vector<Integer> numbers;
    std::vector<ByteString> bytes;
};

/// The multiples from -count / 2 up, so that equal, opposite and infinite points can meet.
PointList small_multiples(const ReferenceGroup& in, int count) {
    PointList points{in.curve.multiply(-count / 2, in.generator)};
    while (std::ssize(points) < count) {
        points.push_back(in.curve.add(points.back(), in.generator));
    }
    return points;
}

} // namespace

TEST_CASE("a scalar's signed digits spell it, in half its length") {
    for (const Curve& curve : all_curves()) {
        const EngineCurve& c = reference::engine_curve(std::string(curve.name));
        const Scalars scalars(c, curve.order.size(), 200);
        const SplitScalars split(curve, scalars.views());
        CHECK(split.bits() <= reference::bit_length(c.r) / 2 + 1);
        for (std::uint32_t width = 2; width <= 16; ++width) {
            CAPTURE(curve.name, width);
            std::vector<Integer> errors;
            int largest = 0;
            for (std::size_t i = 0; i < scalars.numbers.size(); ++i) {
                Integer sum = 0;
                for (std::uint32_t window = split.windows(width); window-- > 0;) {
                    const int low = split.digit(2 * i, window, width);
                    const int high = split.digit(2 * i + 1, window, width);
                    sum = (sum << width) + low + high * Scalars::eigenvalue(c);
                    largest = std::max({largest, std::abs(low), std::abs(high)});
                }
                errors.push_back(reference::mod(sum - scalars.numbers[i], c.r));
            }
            CHECK(errors == std::vector<Integer>(errors.size(), 0));
            CHECK(largest <= 1 << (width - 1));
        }
    }
}

TEST_CASE("multi-scalar sums with public scalars are GMP's, by every kind of plan") {
    Rig rig(GENERATE(from_range(formula_curves())));
    const ReferenceGroup in(rig.c, GENERATE(Group::g1, Group::g2));
    const MsmPlan plan =
        GENERATE(MsmPlan{false, 2}, MsmPlan{false, 5}, MsmPlan{true, 2}, MsmPlan{true, 5});
    if (rig.work.device().is_gpu && (rig.c.name != "bn254" || plan.width == 2)) {
        return; // the emulator takes seconds for each
    }
    CAPTURE(rig.c.name, in.group, plan.has_buckets, plan.width);
    const Scalars scalars(rig.c, rig.work.curve().order.size(), 1);

    MsmLists lists;
    std::vector<Integer> totals;
    for (const std::uint32_t size : {13, 0, 1, 4}) {
        lists.start();
        totals.emplace_back(0);
        for (std::uint32_t i = size; i < 2 * size; ++i) {
            lists.add({i % 5, i % 11});
            totals.back() += scalars.numbers[i % 11] * (static_cast<int>(i % 5) - 2);
        }
    }
    const Array points = rig.upload_affine(in, small_multiples(in, 5));
    check_rows(
        "sum",
        rig.download_affine(in, msm(rig.work, in.group, points, lists, scalars.views(), plan)),
        [&](std::size_t i) {
            return in.curve.multiply(reference::mod(totals[i], rig.c.r), in.generator);
        });
}

TEST_CASE("sums by chords are GMP's, and so are those that chords cannot do", "[trap]") {
    Rig rig(GENERATE(from_range(curves())));
    const ReferenceGroup in(rig.c, GENERATE(Group::g1, Group::g2));
    if (rig.work.device().is_gpu) {
        return; // it has only the complete formulas
    }
    constexpr int zero = 100; // the place of infinity
    PointList points = small_multiples(in, 2 * zero + 1);
    const std::uint32_t lost = points.size();
    points.push_back(unwritten(in));

    // No partial sum of these lists is a next point, its negative or infinity.
    const Indices usual{zero + 3, zero + 1,  zero + 5, (zero + 2) | INDEX_NEGATES,
                        zero + 6, zero + 10, zero + 4, zero + 9};
    const Indices special = GENERATE_COPY(
        Indices{}, Indices{zero}, Indices{zero + 1, zero + 1},
        Indices{zero + 1, zero - 1, zero + 2}, Indices{zero + 1, (zero + 1) | INDEX_NEGATES},
        Indices{zero, zero + 1}, Indices{zero + 1, zero}, Indices{lost}, Indices{zero + 1, lost});
    if (special.size() > 1 && rig.work.curve().field_bytes > 48) {
        return; // the longer fields differ only in their bounds
    }
    CAPTURE(rig.c.name, in.group, special);
    Indices members = special;
    Indices sizes{static_cast<std::uint32_t>(special.size())};
    while (members.size() < 600 * rig.work.device().lanes) { // more than one stretch of turns
        sizes.push_back(sizes.size() % (usual.size() + 1));
        members.insert(members.end(), usual.begin(), usual.begin() + sizes.back());
    }

    const Array sums =
        sum_public_lists(rig.work, in.group, rig.upload_affine(in, points), members, sizes);
    REQUIRE(sums.elements == 2 * degree(in.group));
    std::size_t next = 0;
    check_rows("sum", rig.download_affine(in, sums), [&](std::size_t list) {
        int place = zero;
        const std::span own =
            std::span(members).subspan(std::exchange(next, next + sizes[list]), sizes[list]);
        for (const std::uint32_t member : own) {
            place += (static_cast<int>(member & ~INDEX_NEGATES) - zero) *
                     (member >= INDEX_NEGATES ? -1 : 1);
        }
        return points[std::ranges::count(own, lost) > 0 ? lost : place];
    });
}

TEST_CASE("long runs of chords are GMP's, and keep their bounds") {
    Rig rig(GENERATE(from_range(curves())));
    const ReferenceGroup in(rig.c, GENERATE(Group::g1, Group::g2));
    if (rig.work.device().is_gpu) {
        return;
    }
    const bool ends_at_infinity = GENERATE(false, true);
    CAPTURE(rig.c.name, in.group, ends_at_infinity);

    // Each run starts with 9 G, and its sum then stays above every point that follows.
    constexpr std::uint32_t zero = 9; // the place of infinity
    Indices sizes(rig.work.device().lanes + 1, OPEN_SUM_LIMIT);
    sizes.insert(sizes.end(), {0, 15, 1, 8, OPEN_SUM_LIMIT - 1});
    Indices members;
    for (const std::uint32_t size : sizes) {
        for (std::uint32_t i = 0; i < size; ++i) {
            members.push_back(i == 0 ? 2 * zero : zero + 1 + members.size() % 5);
        }
    }
    members.back() = ends_at_infinity ? zero : members.back();

    // (4x, 8y) lies on a curve with 64 times our b. Chords do not use b, and the complete formulas
    // do, so a needless turn to those shows.
    const Element scale = ends_at_infinity ? in.field.one() : in.field.one() + in.field.one();
    const auto moved = [&](const Point& p) {
        return p.is_infinity() ? p : Point(p.x() * scale * scale, p.y() * scale * scale * scale);
    };
    PointList points = small_multiples(in, 2 * zero + 1);
    std::ranges::transform(points, points.begin(), moved);

    const Array sums = sum_by_chords(rig.work, in.group, rig.upload_affine(in, points), members,
                                     sizes, OPEN_SUM_LIMIT);
    auto next = members.begin();
    check_rows("sum", rig.download_affine(in, sums), [&](std::size_t list) {
        const auto first = std::exchange(next, next + sizes[list]);
        return moved(
            in.curve.multiply(std::reduce(first, next) - zero * sizes[list], in.generator));
    });
}

TEST_CASE("buckets that are summed by chords give GMP's sum, though some are empty") {
    Rig rig("bn254");
    const ReferenceGroup in(rig.c, Group::g1);
    if (rig.work.device().is_gpu) {
        return;
    }
    // Enough full buckets for their rows and columns to take chords too.
    const std::uint32_t count = 24 * rig.work.device().lanes;
    std::vector<ByteString> scalars(count);
    Integer scalar = rig.c.r / 3;
    PointList points{in.generator};
    MsmLists lists;
    lists.start();
    Integer total = 0;
    for (std::uint32_t i = 0; i < count; ++i) { // point i is 2^i G
        points.push_back(in.curve.add(points[i], points[i]));
        lists.add({i, i});
        scalar = reference::mod(scalar * scalar + 7, rig.c.r);
        append_integer(scalars[i], scalar, rig.work.curve().order.size());
        total += scalar << i;
    }
    const Array sum = msm(rig.work, in.group, rig.upload_affine(in, points), lists,
                          {scalars.begin(), scalars.end()}, MsmPlan{true, 9});
    check_rows("sum", rig.download_affine(in, sum), [&](std::size_t) {
        return in.curve.multiply(reference::mod(total, rig.c.r), in.generator);
    });
}

} // namespace pairwarp::test
