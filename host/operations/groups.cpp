#include "operations/groups.hpp"

#include "pairwarp/errors.hpp"

#include <algorithm>

namespace pairwarp {
namespace {

std::size_t largest_group(Grouping groups) {
    std::size_t largest = 1;
    for (std::size_t group = 0; !groups.is_row_by_row() && group < groups.size(); ++group) {
        largest = std::max(largest, groups.rows(group));
    }
    return largest;
}

Reduced reduce(const Pass& pass, std::size_t longest, bool trusts_rows, const RunPass& run) {
    if (largest_group(pass.groups) <= longest) {
        return run(pass);
    }
    std::vector<std::uint64_t> pieces{0};       // as rows
    std::vector<std::uint64_t> group_pieces{0}; // as pieces
    for (std::size_t group = 0; group < pass.groups.size(); ++group) {
        const std::size_t end = pass.groups.start(group + 1);
        do {
            pieces.push_back(std::min<std::uint64_t>(pieces.back() + longest, end));
        } while (pieces.back() < end);
        group_pieces.push_back(pieces.size() - 1);
    }

    std::size_t total = 0;
    const Progress report = [&](std::size_t done, std::size_t rows) {
        total = rows;
        if (pass.progress) {
            pass.progress(done, rows);
        }
    };
    const Progress report_all = [&](std::size_t, std::size_t) { report(total, total); };
    Reduced partial = run({pass.partial, Grouping(pieces), false, report});
    Reduced whole = reduce({&partial.groups, Grouping(group_pieces), true, report_all}, longest,
                           trusts_rows, run);
    if (!trusts_rows && !whole.rows.all_valid()) {
        throw DeviceError(whole.rows.device + " is faulty: it refused its own partial result");
    }
    whole.rows = std::move(partial.rows);
    return whole;
}

} // namespace

Indices Grouping::sizes(std::size_t begin, std::size_t end) const {
    Indices each(end - begin);
    for (std::size_t group = begin; group < end; ++group) {
        each[group - begin] = rows(group);
    }
    return each;
}

Weigh Grouping::weigh() const {
    if (is_row_by_row()) {
        return {};
    }
    return [groups = *this](std::size_t group) {
        return Weight{std::max<std::size_t>(groups.rows(group), 1), 0};
    };
}

// The pool halves a chunk that runs out of memory, but only we can halve a group.
Reduced reduce_groups(Grouping groups, std::size_t longest, bool trusts_rows, const RunPass& run,
                      const Progress& progress) {
    for (;; longest /= 2) {
        try {
            return reduce({nullptr, groups, true, progress}, longest, trusts_rows, run);
        } catch (const OutOfMemory&) {
            longest = std::min(longest, largest_group(groups));
            if (longest < 4) {
                throw;
            }
        }
    }
}

} // namespace pairwarp
