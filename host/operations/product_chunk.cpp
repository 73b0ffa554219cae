#include "operations/product_chunk.hpp"

#include "batch/verdict.hpp"
#include "stages/cpu_oracle.hpp"
#include "stages/pairings.hpp"

namespace pairwarp {
namespace {

/// The canaries' groups: e(P0, Q0), and e(P0, Q0) e(P1, Q1).
Indices canary_sizes() {
    return {1, 2};
}

Encoded canary_column(const Curve& curve, Group group) {
    const Bytes both = curve.canaries[degree(group) - 1];
    return joined(both.first(both.size() / 2), both);
}

/// From Miller values to what was asked for, but for its encoding.
Array exponentiate(Workspace& work, Array values, Finish finish) {
    if (finish != Finish::miller_value) {
        values = final_exponentiation(work, values);
    }
    return finish == Finish::exact_pairing ? make_exact(work, values) : std::move(values);
}

/// The results fill `first`, and those that are left over are returned.
Encoded deliver(Workspace& work, const Array& values, Finish finish,
                std::span<std::uint8_t> first = {}) {
    if (finish != Finish::verdict) {
        return encode_values(work, values, first);
    }
    const std::vector<Status> verdicts = compare_with_one(work, values);
    const Bytes codes(reinterpret_cast<const std::uint8_t*>(verdicts.data()), verdicts.size());
    const Bytes rest = codes.subspan(first.size());
    std::ranges::copy(codes.first(first.size()), first.begin());
    return {rest.begin(), rest.end()};
}

} // namespace

ProductChunks::ProductChunks(const Curve& curve, const Factors& factors, Grouping groups,
                             Finish finish, bool on_gpu)
    : factors_(factors), groups_(groups), finish_(finish),
      rows_(undecided_result(factors.first.size())),
      results_(groups.size(), finish == Finish::verdict ? 1 : curve.value_bytes()) {
    if (!on_gpu) {
        return;
    }
    CpuOracle oracle(curve);
    Workspace& cpu = oracle.workspace();
    canaries_ = {canary_column(curve, Group::g1), canary_column(curve, Group::g2)};
    Array values = miller_products(cpu, constant_points(cpu, Group::g1, canaries_[0]),
                                   constant_points(cpu, Group::g2, canaries_[1]),
                                   Segments::uniform(3, 1), thread_layout);
    if (!factors.second) {
        canaries_ = {encode_values(cpu, values), {}};
    }
    // Miller values differ by layout, so only their final exponentiations can be compared.
    const Finish specified = finish == Finish::miller_value ? Finish::pairing : finish;
    values = group_products(cpu, std::move(values), canary_sizes());
    expected_ = deliver(cpu, exponentiate(cpu, std::move(values), specified), specified);
}

/// Each group's Miller value. Also notes each row's status.
Array ProductChunks::multiply(Workspace& work, std::size_t begin, std::size_t end) {
    const std::size_t first = groups_.start(begin);
    const std::size_t last = groups_.start(end);
    Indices sizes = groups_.sizes(begin, end);
    if (!expected_.empty()) {
        std::ranges::copy(canary_sizes(), std::back_inserter(sizes));
    }
    if (!factors_.second) {
        Decoded decoded = decode_values(work, {factors_.first, first, last}, canaries_[0]);
        std::ranges::copy(decoded.statuses, rows_.status.data() + first);
        return group_products(work, std::move(decoded.values), std::move(sizes));
    }
    const Decoded g1 = decode_points(work, Group::g1, {factors_.first, first, last},
                                     factors_.format, factors_.subgroup, canaries_[0]);
    const Decoded g2 = decode_points(work, Group::g2, {*factors_.second, first, last},
                                     factors_.format, factors_.subgroup, canaries_[1]);
    Array products = group_miller_products(work, g1.values, g2.values, std::move(sizes));
    for (std::size_t row = first; row < last; ++row) {
        Verdict verdict = Verdict::on(Argument::g1, allow_infinity(g1.statuses[row - first]));
        if (!verdict.is_fault()) {
            verdict = Verdict::on(Argument::g2, allow_infinity(g2.statuses[row - first]));
        }
        rows_.status[row] = verdict.status;
        rows_.culprit[row] = verdict.culprit;
    }
    return products;
}

void ProductChunks::run(Workspace& work, std::size_t begin, std::size_t end) {
    const Array values = exponentiate(work, multiply(work, begin, end), finish_);
    const std::span<std::uint8_t> results = results_.rows(begin, end);
    const Encoded canaries = deliver(work, values, finish_, results);

    const std::span statuses(rows_.status.data() + groups_.start(begin),
                             rows_.status.data() + groups_.start(end));
    const auto is_valid = [](Status status) { return status == Status::valid; };
    if (finish_ != Finish::verdict && (factors_.second ? factors_.subgroup == Subgroup::check
                                                       : std::ranges::all_of(statuses, is_valid))) {
        require_no_zero(work, results);
    }
    if (!expected_.empty()) {
        check_canaries(work, canaries);
    }
}

void ProductChunks::check_canaries(const Workspace& work, Bytes found) const {
    if (finish_ != Finish::miller_value) {
        require_known_answer(work, found, expected_);
        return;
    }
    CpuOracle oracle(work.curve());
    Workspace& cpu = oracle.workspace();
    const Decoded values = decode_values(cpu, {found, work.curve().value_bytes()});
    require_known_answer(work, encode_values(cpu, final_exponentiation(cpu, values.values)),
                         expected_);
}

} // namespace pairwarp
