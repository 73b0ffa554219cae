// Each row's equation is raised to its randomizer. A product of such rows holds if they all do, and
// all but surely fails otherwise. So the whole chunk is tested first, then the parts of whatever
// fails, down to single rows, which are tested exactly. Where a sample of the leaves all fail, the
// search would spare few rows that test, so it is cut short.

#include "batch/search.hpp"

#include "batch/deferred_points.hpp"
#include "batch/randomized_rows.hpp"
#include "stages/pairings.hpp"

#include <algorithm>

namespace pairwarp {
namespace {

using Spans = std::vector<Span>;

Spans joined(Spans first, const Spans& second) {
    first.insert(first.end(), second.begin(), second.end());
    return first;
}

/// The positions of those among the first `count` values whose final exponentiation is not one.
/// Any further values are pairs of canaries.
Indices failing_values(Workspace& work, const Array& values, std::size_t count) {
    const std::vector<Status> verdicts = compare_with_one(work, final_exponentiation(work, values));
    for (std::size_t canary = count; canary < verdicts.size(); canary += 2) {
        if (verdicts[canary] != Status::valid) {
            work.report_fault("it refused a row that is known to be valid");
        }
        if (verdicts[canary + 1] != Status::mismatch) {
            work.report_fault("it accepted a row that is known to be invalid");
        }
    }
    Indices failing;
    for (std::uint32_t i = 0; i < count; ++i) {
        if (verdicts[i] != Status::valid) {
            failing.push_back(i);
        }
    }
    return failing;
}

/// Tests each of the rows on its own, with no randomizer.
Indices failing_exactly(Workspace& work, const EquationRows& equations, Indices rows) {
    Indices g1;
    Indices g2;
    Indices sizes;
    Indices canaries; // the first term of each
    const auto add_row = [&](std::uint32_t row, std::uint32_t g2_flag) {
        for (std::uint32_t i = equations.offsets[row]; i < equations.offsets[row + 1]; ++i) {
            g1.push_back(equations.terms[i].g1);
            g2.push_back(equations.terms[i].g2 | g2_flag);
        }
        sizes.push_back(equations.offsets[row + 1] - equations.offsets[row]);
    };
    const auto add_canaries = [&](std::uint32_t g2_flag) {
        for (std::uint32_t canary = 0; canary < equations.canaries(); ++canary) {
            canaries.push_back(g1.size());
            add_row(equations.rows() + canary, g2_flag);
        }
    };
    for (const std::uint32_t row : rows) {
        add_row(row, 0);
    }
    add_canaries(0);
    std::optional<Resolved> cleared;
    if (std::ranges::any_of(g2, is_deferred)) {
        add_canaries(deferred); // clearing multiplies both points of each alike
        cleared = g2_points(work, equations, g2);
    }
    const Array values = group_miller_products(work, g1_points(work, equations, g1),
                                               cleared ? Selection{cleared->points, cleared->rows}
                                                       : Selection{equations.g2, g2},
                                               std::move(sizes), canaries);
    Indices failing = failing_values(work, values, rows.size());
    for (std::uint32_t& position : failing) {
        position = rows[position];
    }
    return failing;
}

/// The next level of a fixed tree, in which a span has eight parts, or all its leaves if those are
/// few. So a row lies in at most seven spans.
Spans parts_of(const Spans& spans) {
    Spans parts;
    for (const Span span : spans) {
        const std::uint32_t count = span.size() <= 16 ? span.size() : 8;
        for (std::uint32_t i = 0; i < count; ++i) {
            parts.push_back(
                {span.first + span.size() * i / count, span.first + span.size() * (i + 1) / count});
        }
    }
    return parts;
}

bool are_leaves(const Spans& spans) {
    return std::ranges::all_of(spans, [](Span span) { return span.size() == 1; });
}

/// The fewest leaves that make a sample, and how many times as many there must be in all.
constexpr std::size_t least_sample = 8;
constexpr std::size_t least_stride = 4;

/// Removes `count` evenly spaced spans, and returns them. Takes none if they would be too many.
Spans take_sample(Spans& spans, std::size_t count) {
    const std::size_t stride = spans.size() / count;
    Spans sample;
    Spans rest;
    for (std::size_t i = 0; i < spans.size(); ++i) {
        const bool is_chosen = stride >= least_stride && i % stride == 0 && sample.size() < count;
        (is_chosen ? sample : rest).push_back(spans[i]);
    }
    spans = std::move(rest);
    return sample;
}

class Search {
public:
    Search(Workspace& work, const EquationRows& equations, Randomizers& randomizers)
        : work_(work), equations_(equations), randomized_(work, equations, randomizers) {}

    Indices failing_rows() {
        const std::size_t lanes = work_.device().lanes;
        Spans suspects = failing_among({{0, randomized_.leaves()}});
        if (suspects.empty()) {
            return {};
        }
        Spans sample; // if the search is cut short: the leaves that failed
        while (!are_leaves(suspects) && rows_in(suspects).size() > lanes) {
            // Go down one level, and further for as long as the device has lanes to spare.
            Spans parts = parts_of(suspects);
            while (!are_leaves(parts) && parts_of(parts).size() <= lanes) {
                parts = parts_of(parts);
            }
            sample =
                are_leaves(parts) ? take_sample(parts, std::max(lanes, least_sample)) : Spans{};
            Spans failing = sample.empty() ? Spans{} : failing_among(sample);
            if (!sample.empty() && failing.size() == sample.size()) {
                break;
            }
            sample.clear();
            failing = joined(std::move(failing), failing_among(parts));
            std::ranges::sort(failing, {}, &Span::first);
            require_a_failure_in_each(suspects, rows_in(failing));
            suspects = std::move(failing);
        }
        Indices failing = failing_exactly(work_, equations_, rows_in(suspects));
        require_a_failure_in_each(joined(suspects, sample), failing);
        return failing;
    }

private:
    Spans failing_among(const Spans& spans) {
        Spans failing;
        for (const std::uint32_t i :
             failing_values(work_, randomized_.products(spans), spans.size())) {
            failing.push_back(spans[i]);
        }
        return failing;
    }

    [[nodiscard]] Indices rows_in(const Spans& spans) const {
        Indices rows;
        for (const Span span : spans) {
            const auto [first, end] = randomized_.rows_of(span);
            for (std::uint32_t row = first; row < end; ++row) {
                rows.push_back(row);
            }
        }
        return rows;
    }

    /// A product of ones is one, so a span cannot fail unless something in it does.
    void require_a_failure_in_each(const Spans& spans, const Indices& failing_rows) const {
        for (const Span span : spans) {
            const auto [first, end] = randomized_.rows_of(span);
            const auto found = std::ranges::lower_bound(failing_rows, first);
            if (found == failing_rows.end() || *found >= end) {
                work_.report_fault("a group of rows failed, but none of its parts did");
            }
        }
    }

    Workspace& work_;
    const EquationRows& equations_;
    RandomizedRows randomized_;
};

} // namespace

Indices failing_rows(Workspace& work, const EquationRows& equations, Randomizers& randomizers) {
    // Testing as many rows as run in lockstep costs no more than testing one.
    if (equations.rows() <= 1 ||
        equations.rows() + equations.canaries() <= work.device().lockstep_lanes) {
        return failing_exactly(work, equations, all_rows(equations.rows()));
    }
    return Search(work, equations, randomizers).failing_rows();
}

} // namespace pairwarp
