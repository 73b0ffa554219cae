// Short calls are checked as a batch, in which they share a final exponentiation, and the Miller
// loops of the points that they repeat: those of a contract's verification key, as a rule. A long
// call gains little by that and may not fit a chunk, so its product is computed exactly.

#include "pipelines/evm.hpp"

#include "pipelines/products.hpp"
#include "pipelines/witness.hpp"

#include <algorithm>

namespace pairwarp {
namespace {

constexpr std::size_t elements_per_pair = 120;
constexpr std::size_t most_pairs_in_a_short_call = 32;

/// How a curve's precompile reads its input.
class Precompile {
public:
    explicit Precompile(const Curve& curve)
        : encoding_(Encoding::find(curve, "evm")),
          g1_bytes_(curve.point_bytes(Group::g1, encoding_.format)),
          takes_no_pairs_(curve.name == "bn254") {} // as EIP-197 does, but not EIP-2537

    [[nodiscard]] const Encoding& encoding() const { return encoding_; }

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

    [[nodiscard]] Bytes g1(Bytes call, std::size_t pair) const {
        return call.subspan(pair * pair_bytes(), g1_bytes_);
    }
    [[nodiscard]] Bytes g2(Bytes call, std::size_t pair) const {
        return call.subspan(pair * pair_bytes() + g1_bytes_, 2 * g1_bytes_);
    }

private:
    [[nodiscard]] std::size_t pair_bytes() const { return 3 * g1_bytes_; }

    Encoding encoding_;
    std::size_t g1_bytes_;
    bool takes_no_pairs_;
};

Verdicts check_chunk(Workspace& work, const ProofCall& call, const Precompile& precompile,
                     const Generators& generators, const Cells& given) {
    Verdicts verdicts(work, given.size());
    const auto& [p, minus_p, q, minus_q] = generators;
    const std::vector<std::uint8_t> is_not_one = joined(p, q);
    const std::vector<std::uint8_t> is_one = joined(is_not_one, joined(minus_p, q));
    const Cells calls = verdicts.with_canaries(given, is_one, is_not_one);

    Cells first;
    Cells second;
    Indices offsets{0};
    for (const std::optional<Bytes>& data : calls) {
        for (std::size_t pair = 0; pair < precompile.pairs(data); ++pair) {
            first.emplace_back(precompile.g1(data.value_or(Bytes{}), pair));
            second.emplace_back(precompile.g2(data.value_or(Bytes{}), pair));
        }
        offsets.push_back(first.size());
    }
    const Distinct shared = distinct(second);
    const Decoded g1 = precompile.encoding().decode(work, Group::g1, first, Subgroup::check);
    const Decoded g2 =
        precompile.encoding().decode(work, Group::g2, shared.values, Subgroup::check);

    for (std::size_t row = 0; row < calls.size(); ++row) {
        verdicts.note(row, precompile.status(calls[row]), Argument::calldata);
        for (std::uint32_t pair = offsets[row]; pair < offsets[row + 1]; ++pair) {
            verdicts.note(row, g1.statuses[pair], Argument::g1);
            verdicts.note(row, g2.statuses[shared.of_row[pair]], Argument::g2);
        }
    }
    verdicts.judge(g1.values, g2.values, call.security_bits,
                   [&](std::vector<Term>& terms, std::uint32_t row) {
                       for (std::uint32_t pair = offsets[row]; pair < offsets[row + 1]; ++pair) {
                           terms.push_back({pair, shared.of_row[pair]});
                       }
                   });
    return verdicts;
}

Result check_short_calls(Pool& pool, const ProofCall& call, const Precompile& precompile,
                         const Cells& calls, const Progress& progress) {
    const Generators generators(call.curve, precompile.encoding().format);
    Result result = blank_result(calls.size());
    const auto run = [&](Workspace& work, std::size_t begin, std::size_t end) {
        const Cells chunk(calls.data() + begin, calls.data() + end);
        check_chunk(work, call, precompile, generators, chunk).copy_to(result, begin);
    };
    const auto weigh = [&](std::size_t row) {
        return Weight{std::max<std::size_t>(precompile.pairs(calls[row]), 1), 0};
    };
    result.device = pool.run({call.curve, calls.size(), elements_per_pair, run, weigh}, progress);
    return result;
}

Result check_long_calls(Pool& pool, const ProofCall& call, const Precompile& precompile,
                        const std::vector<Bytes>& calls, const Progress& progress) {
    Matrix g1(0, call.curve.point_bytes(Group::g1, precompile.encoding().format));
    Matrix g2(0, 2 * g1.width);
    std::vector<std::uint64_t> offsets{0};
    for (const Bytes data : calls) {
        for (std::size_t pair = 0; pair < precompile.pairs(data); ++pair, ++g1.rows, ++g2.rows) {
            std::ranges::copy(precompile.g1(data, pair), std::back_inserter(g1.bytes));
            std::ranges::copy(precompile.g2(data, pair), std::back_inserter(g2.bytes));
        }
        offsets.push_back(g1.rows);
    }
    return check_groups(
        pool, call.curve,
        Factors::pairs(g1.column(), g2.column(), precompile.encoding(), Subgroup::check), offsets,
        progress);
}

} // namespace

Result check_calldata(const ProofCall& call, const Column& calldata) {
    const Precompile precompile(call.curve);
    const auto pairs = [&](std::size_t row) { return precompile.pairs(cell_of(calldata, row)); };
    std::size_t total = 0;
    for (std::size_t row = 0; row < calldata.size(); ++row) {
        total += std::max<std::size_t>(pairs(row), 1);
    }

    Result result = blank_result(calldata.size());
    call.scheduler.with_pool(total, [&](Pool& pool) {
        const std::size_t longest = std::min(most_pairs_in_a_short_call,
                                             pool.chunk_rows(call.curve, elements_per_pair, total));
        Cells short_calls;
        std::vector<Bytes> long_calls;
        std::size_t long_pairs = 0;
        for (std::size_t row = 0; row < calldata.size(); ++row) {
            if (pairs(row) <= longest) {
                short_calls.push_back(cell_of(calldata, row));
            } else {
                long_calls.push_back(calldata[row]);
                long_pairs += pairs(row);
            }
        }
        const auto progress_after = [&](std::size_t earlier) -> Progress {
            return [&, earlier](std::size_t done, std::size_t) {
                if (call.progress) {
                    call.progress(earlier + done, total);
                }
            };
        };
        const std::array parts{
            check_short_calls(pool, call, precompile, short_calls, progress_after(0)),
            long_calls.empty() ? Result{}
                               : check_long_calls(pool, call, precompile, long_calls,
                                                  progress_after(total - long_pairs))};

        std::array<std::size_t, 2> next{};
        for (std::size_t row = 0; row < calldata.size(); ++row) {
            const std::size_t part = pairs(row) <= longest ? 0 : 1;
            result.status[row] = parts[part].status[next[part]];
            result.culprit[row] = parts[part].culprit[next[part]++];
        }
        // A job runs on the first few of the pool's devices, so one name begins with the other.
        result.device = std::max(parts[0].device, parts[1].device);
    });
    return result;
}

} // namespace pairwarp
