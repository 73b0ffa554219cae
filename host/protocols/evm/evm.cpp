// EIP-197 and EIP-2537: a call is some pairs, back to back, and asks whether their product is one.
//
// Short calls are checked as a batch, in which they share a final exponentiation, and the Miller
// loops of the points that they repeat: those of a contract's verification key, as a rule. A long
// call gains little by that and may not fit a chunk, so its product is computed exactly.

#include "protocols/evm/evm.hpp"

#include "operations/products.hpp"
#include "scheduling/results.hpp"

namespace pairwarp {
namespace {

constexpr std::size_t elements_per_pair = 120;
constexpr std::size_t most_pairs_in_a_short_call = 32;

/// The points of some calls. Those of call i are the rows [offsets[i], offsets[i + 1]).
struct Pairs {
    Matrix g1;
    Matrix g2;
    std::vector<std::uint64_t> offsets{0};
};

/// How a curve's precompile reads its input.
class Precompile {
public:
    explicit Precompile(const Curve& curve)
        : format_(Encoding::find(curve, "evm").read),
          g1_bytes_(curve.point_bytes(Group::g1, format_)), takes_no_pairs_(curve.name == "bn254") {
    } // as EIP-197 does, but not EIP-2537

    [[nodiscard]] std::uint32_t format() const { return format_; }

    [[nodiscard]] Status status(const std::optional<Bytes>& call) const {
        if (!call) {
            return Status::bad_encoding;
        }
        const bool fits = call->size() % pair_bytes() == 0 && (takes_no_pairs_ || !call->empty());
        return fits ? Status::valid : Status::bad_length;
    }

    /// None, if the call is refused as a whole.
    [[nodiscard]] std::size_t pairs(const std::optional<Bytes>& call) const {
        return call && status(call) == Status::valid ? call->size() / pair_bytes() : 0;
    }

    [[nodiscard]] Pairs split(const ByteRows& calls) const {
        Pairs all{{0, g1_bytes_}, {0, 2 * g1_bytes_}};
        const auto append = [](Matrix& points, Bytes point) {
            points.bytes.insert(points.bytes.end(), point.begin(), point.end());
            ++points.rows;
        };
        for (std::size_t row = 0; row < calls.size(); ++row) {
            for (std::size_t i = 0, count = pairs(calls[row]); i < count; ++i) {
                const Bytes pair = calls.bytes(row).subspan(i * pair_bytes(), pair_bytes());
                append(all.g1, pair.first(g1_bytes_));
                append(all.g2, pair.subspan(g1_bytes_));
            }
            all.offsets.push_back(all.g1.rows);
        }
        return all;
    }

private:
    [[nodiscard]] std::size_t pair_bytes() const { return 3 * g1_bytes_; }

    std::uint32_t format_;
    std::size_t g1_bytes_;
    bool takes_no_pairs_;
};

void state(Equations& equations, const Precompile& precompile, const ByteRows& calls) {
    const Pairs pairs = precompile.split(calls);
    const auto p = equations.decode<Group::g1>(pairs.g1.column(), precompile.format());
    const auto q = equations.decode_once<Group::g2>(pairs.g2.column(), precompile.format());
    std::vector<Term> product;
    for (std::uint32_t row = 0; row < equations.rows(); ++row) {
        equations.note(row, Argument::calldata, precompile.status(calls[row]));
        product.clear();
        for (std::size_t i = pairs.offsets[row]; i < pairs.offsets[row + 1]; ++i) {
            equations.note(row, Argument::g1, allow_infinity(p.status(i)));
            equations.note(row, Argument::g2, allow_infinity(q.status(i)));
            if (equations.is_well_formed(row)) {
                product.push_back(e(p[i], q[i]));
            }
        }
        if (equations.is_well_formed(row)) {
            equations.require(row, product);
        }
    }
}

Result check_short_calls(const Pool& pool, const CheckCall& call, const Precompile& precompile,
                         const Column& calldata, const std::vector<std::size_t>& rows) {
    const auto state_rows = [&](Equations& equations, std::size_t begin, std::size_t end) {
        state(equations, precompile, {calldata, {rows.data() + begin, rows.data() + end}});
    };
    const auto weigh = [&, calls = ByteRows(calldata)](std::size_t i) {
        return Weight{std::max<std::size_t>(precompile.pairs(calls[rows[i]]), 1), 0};
    };
    return run_checks(pool, call, {rows.size(), elements_per_pair, state_rows, weigh});
}

Result check_long_calls(const Pool& pool, const CheckCall& call, const Precompile& precompile,
                        const ByteRows& calls) {
    const Pairs pairs = precompile.split(calls);
    const Factors factors =
        Factors::pairs(pairs.g1.column(), pairs.g2.column(), precompile.format(), Subgroup::check);
    return check_groups(pool, call.curve, factors, Grouping(pairs.offsets), call.progress);
}

} // namespace

Result check_calldata(const CheckCall& call, const Column& calldata) {
    const Precompile precompile(call.curve);
    const ByteRows calls(calldata);
    std::size_t total = 0;
    for (std::size_t row = 0; row < calls.size(); ++row) {
        total += std::max<std::size_t>(precompile.pairs(calls[row]), 1);
    }

    Result result = undecided_result(calls.size());
    call.scheduler.with_pool(total, [&](const Pool& pool) {
        const std::size_t longest =
            std::min(most_pairs_in_a_short_call,
                     pool.chunk_rows({call.curve, total, elements_per_pair, {}}, total));
        std::vector<std::size_t> short_rows;
        std::vector<std::size_t> long_rows;
        for (std::size_t row = 0; row < calls.size(); ++row) {
            (precompile.pairs(calls[row]) <= longest ? short_rows : long_rows).push_back(row);
        }

        std::size_t earlier = 0;
        std::size_t latest = 0;
        const Progress progress = [&](std::size_t done, std::size_t) {
            latest = earlier + done;
            if (call.progress) {
                call.progress(latest, total);
            }
        };
        const CheckCall part{call.scheduler, call.curve, call.security_bits, progress};
        const auto take = [&](const std::vector<std::size_t>& rows, const Result& found) {
            for (std::size_t i = 0; i < rows.size(); ++i) {
                result.status[rows[i]] = found.status[i];
                result.culprit[rows[i]] = found.culprit[i];
            }
            // A job runs on the first few of the pool's devices, so one name begins with the other.
            result.device = std::max(result.device, found.device);
            earlier = latest;
        };
        result.device.clear();
        take(short_rows, check_short_calls(pool, part, precompile, calldata, short_rows));
        if (!long_rows.empty()) {
            take(long_rows, check_long_calls(pool, part, precompile, {calldata, long_rows}));
        }
    });
    return result;
}

} // namespace pairwarp
