// Points and values to and from bytes, against an encoder written from the formats' definitions.
#include "kernels/values.hpp"
#include "pairwarp/engine.hpp"
#include "stages/encoding.hpp"
#include "support/catch.hpp"

namespace pairwarp::test {
namespace {

constexpr std::uint8_t compressed_flag = 0x80;
constexpr std::uint8_t infinity_flag = 0x40;
constexpr std::uint8_t larger_flag = 0x20;

/// Every format that some encoding of the curve reads.
std::vector<std::uint32_t> formats_of(const Curve& curve) {
    std::vector<std::uint32_t> formats;
    for (const std::string_view name : curve.encodings) {
        const Encoding encoding = Encoding::find(curve, name);
        formats.push_back(encoding.written);
        if (name == "zcash") {
            formats.push_back(uncompressed_format);
        }
    }
    return formats;
}

struct Format {
    const EngineCurve& c;
    const ReferenceGroup& in;
    std::uint32_t bits;

    [[nodiscard]] bool has(std::uint32_t bit) const { return (bits & bit) != 0; }

    [[nodiscard]] std::size_t width() const {
        return has(FORMAT_PADDED) ? 64 : divide_up(reference::bit_length(c.p), 8);
    }

    /// The integers that spell a point, in order.
    [[nodiscard]] std::vector<Integer> numbers(const Point& point) const {
        const Point shown = point.is_infinity() ? Point(in.field.zero(), in.field.zero()) : point;
        std::vector<Integer> all;
        for (const Element& coordinate : {shown.x(), shown.y()}) {
            for (const Integer& n : coordinate.coefficients()) {
                const bool before = has(FORMAT_HIGH_FIRST) && all.size() % in.field.degree() == 1;
                all.insert(all.end() - (before ? 1 : 0), n);
            }
        }
        all.resize(all.size() / (has(FORMAT_COMPRESSED) ? 2 : 1));
        return all;
    }

    [[nodiscard]] std::uint8_t flags(const Point& point) const {
        const std::uint8_t form = has(FORMAT_COMPRESSED) ? compressed_flag : 0;
        if (point.is_infinity()) {
            return has(FORMAT_FLAGGED) ? form | infinity_flag : 0;
        }
        const auto reversed = [](const Element& y) {
            return std::vector(y.coefficients().rbegin(), y.coefficients().rend());
        };
        return form != 0 && reversed(point.y()) > reversed(-point.y()) ? form | larger_flag : form;
    }

    [[nodiscard]] ByteString write(const std::vector<Integer>& integers, std::uint8_t set) const {
        ByteString bytes;
        for (const Integer& n : integers) {
            append_integer(bytes, n, width());
        }
        bytes[0] |= set;
        return bytes;
    }

    [[nodiscard]] ByteString write(const Point& point) const {
        return write(numbers(point), flags(point));
    }
};

struct EncodedRow {
    ByteString bytes;
    Status status;
};

/// Each way to spoil the encoding of a point, or of infinity.
std::vector<EncodedRow> spoiled_rows(const Format& format, const Point& point) {
    const Integer& p = format.c.p;
    const std::vector<Integer> numbers = format.numbers(point);
    const std::uint8_t flags = format.flags(point);
    std::vector<EncodedRow> rows;
    for (std::size_t i = 0; i < numbers.size(); ++i) {
        const bool under_flags = i == 0 && format.has(FORMAT_FLAGGED);
        const Integer limit = Integer(1) << (8 * format.width() - (under_flags ? 3 : 0));
        for (const Integer& n :
             std::vector<Integer>{p, numbers[i] + p, numbers[i] + limit / 2, limit - 1}) {
            if (n >= p && n < limit) {
                std::vector<Integer> changed = numbers;
                changed[i] = n;
                rows.push_back({format.write(changed, flags), Status::bad_encoding});
            }
        }
        if (point.is_infinity()) {
            std::vector<Integer> changed = numbers;
            changed[i] = 5;
            rows.push_back({format.write(changed, flags), format.has(FORMAT_FLAGGED)
                                                              ? Status::bad_encoding
                                                              : Status::not_on_curve});
        }
    }
    const bool compressed = format.has(FORMAT_COMPRESSED);
    for (unsigned other = 0; format.has(FORMAT_FLAGGED) && other < 256; other += larger_flag) {
        const bool finite = compressed ? (other & ~larger_flag) == compressed_flag : other == 0;
        if (other != flags && !finite) {
            rows.push_back({format.write(numbers, other), Status::bad_encoding});
        }
    }
    rows.push_back({format.write(point), Status::bad_length});
    rows.back().bytes.pop_back();
    return rows;
}

} // namespace

TEST_CASE("points are written and read in every format") {
    const Layout layout = GENERATE(from_range(one_lane_layouts()));
    CAPTURE(layout.name);
    Rig rig(GENERATE_COPY(from_range(
                layout == thread_layout ? curves() : std::vector<std::string>{"bls12-381"})),
            layout);
    const ReferenceGroup in(rig.c, GENERATE(Group::g1, Group::g2));
    Values values(rig.c);
    PointList points{Point(), in.generator};
    while (points.size() < 12) {
        points.push_back(values.curve_point(in));
        points.push_back(-points.back());
    }
    const Array uploaded = rig.upload_affine(in, points);

    for (const std::uint32_t bits : formats_of(rig.work.curve())) {
        CAPTURE(rig.c.name, in.group, bits);
        const Format format{rig.c, in, bits};
        const std::size_t width = format.write(Point()).size();
        const ByteString written = encode_points(rig.work, in.group, uploaded, bits);

        std::vector<EncodedRow> rows;
        for (const Point& point : points) {
            const Bytes row = Bytes(written).subspan(rows.size() * width, width);
            CHECK(ByteString(row.begin(), row.end()) == format.write(point));
            rows.push_back(
                {format.write(point), point.is_infinity() ? Status::infinity : Status::valid});
        }
        for (const Point& point : {Point(), in.generator, points[2]}) {
            std::ranges::move(spoiled_rows(format, point), std::back_inserter(rows));
        }
        Element x = in.generator.x();
        while (in.curve.lift_x(x)) {
            x = x + in.field.one();
        }
        rows.push_back({format.write(Point(x, in.generator.y())), Status::not_on_curve});
        if (bits == uncompressed_format) { // here zeros are not infinity
            rows.push_back({ByteString(width), Status::not_on_curve});
        }

        ByteString bytes;
        std::vector<std::uint64_t> offsets{0, 0}; // a null comes first
        const auto append = [&](const ByteString& row) {
            bytes.insert(bytes.end(), row.begin(), row.end());
            offsets.push_back(bytes.size());
        };
        const auto decode = [&](std::uint32_t as) {
            ByteString nulls(offsets.size() - 1);
            nulls[0] = 1;
            return decode_points(rig.work, in.group,
                                 Column::variable(bytes, offsets).with_nulls(nulls), as,
                                 Subgroup::trust);
        };
        std::vector<Status> expected{Status::bad_encoding};
        for (const EncodedRow& row : rows) {
            append(row.bytes);
            expected.push_back(row.status);
        }
        std::vector<Decoded> readings;
        readings.push_back(decode(bits));
        if (format.has(FORMAT_FLAGGED)) {
            // Rows of the other width join in. The last has the length of one and the flag of the
            // other.
            const Format other{rig.c, in, bits ^ FORMAT_COMPRESSED};
            const ByteString good = other.write(in.generator);
            ByteString misflagged = good;
            misflagged[0] ^= compressed_flag;
            append(good);
            append(misflagged);
            Decoded& either = readings.emplace_back(decode(either_format));
            CHECK(either.statuses.at(expected.size()) == Status::valid);
            CHECK(either.statuses.back() == Status::bad_encoding);
            either.statuses.resize(either.values.rows = expected.size());
        }
        for (const Decoded& decoded : readings) {
            CHECK(decoded.statuses == expected);
            const PointList found = rig.download_affine(in, decoded.values);
            check_rows("decoded", found, [&](std::size_t i) {
                // The host judges a row's length, and whether its flags fit that. The kernel may
                // have read some point all the same.
                const bool is_hosts =
                    expected[i] == Status::bad_length ||
                    (expected[i] == Status::bad_encoding && &decoded != readings.data());
                if (is_hosts && in.curve.contains(found[i])) {
                    return found[i];
                }
                return expected[i] == Status::valid ? points.at(i - 1) : Point();
            });
        }
    }
}

TEST_CASE("a root that a kernel is given must prove its row's status", "[trap]") {
    Rig rig("bls12-381");
    const ReferenceGroup in(rig.c, GENERATE(Group::g1, Group::g2));
    const ByteString row = Format{rig.c, in, compressed_format}.write(in.generator);
    const auto decode = [&](const Element& root) {
        const Array points = rig.upload_affine(in, {Point(in.field.zero(), root)});
        const Buffer codes = rig.work.allocate(1);
        rig.work.launch(kernel_name(in.group, "decode_rows"), 1, points, codes,
                        rig.work.upload(row), compressed_format, 0U, 1U);
        const std::vector<Status> statuses = rig.work.download_statuses(codes, 1);
        CHECK(statuses == std::vector{Status::valid});
        return rig.download_affine(in, points).at(0);
    };
    const Element y = in.generator.y();
    CHECK((decode(y) == in.generator));
    CHECK((decode(-y) == in.generator));
    for (const Element& wrong : {in.field.zero(), y + in.field.one()}) {
        CHECK_THROWS_WITH(decode(wrong), mentions("unwritten"));
    }
}

TEST_CASE("a value in Fp12 is not zero, and has every coefficient below p") {
    Rig rig(GENERATE(from_range(curves())));
    CAPTURE(rig.c.name);
    const std::size_t width = rig.work.curve().field_bytes;
    ByteString bytes(12 * width);
    std::vector<Status> expected{Status::bad_encoding};
    for (std::size_t place = 0; place < 12; ++place) {
        for (const int excess : {-1, 0, 1}) {
            for (std::size_t k = 0; k < 12; ++k) {
                const bool filled = excess >= 0 && k == (place + 1) % 12;
                append_integer(bytes, k == place ? Integer(rig.c.p + excess) : Integer(filled),
                               width);
            }
            expected.push_back(excess < 0 ? Status::valid : Status::bad_encoding);
        }
    }
    const Column rows = Column::fixed(bytes.data(), expected.size(), 12 * width);
    CHECK(decode_values(rig.work, rows).statuses == expected);
}

} // namespace pairwarp::test
