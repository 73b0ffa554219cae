#include "reference/counters.hpp"

#include <mutex>
#include <vector>

namespace pairwarp::reference {
namespace {

struct Registry {
    std::mutex mutex;
    std::map<std::string, std::size_t> indices;
};

Registry& registry() {
    static Registry instance;
    return instance;
}

struct Tally {
    std::vector<std::uint64_t> totals;
    int pauses = 0;
};

thread_local Tally tally;

} // namespace

Counter::Counter(const std::string& name) {
    auto& [mutex, indices] = registry();
    const std::lock_guard lock(mutex);
    index_ = indices.emplace(name, indices.size()).first->second;
}

void Counter::add(std::uint64_t times) const {
    auto& [totals, pauses] = tally;
    if (pauses > 0) {
        return;
    }
    if (index_ >= totals.size()) {
        totals.resize(index_ + 1);
    }
    totals[index_] += times;
}

Counts operation_counts() {
    auto& [mutex, indices] = registry();
    const std::lock_guard lock(mutex);
    Counts counts;
    for (const auto& [name, index] : indices) {
        if (index < tally.totals.size() && tally.totals[index] != 0) {
            counts[name] = tally.totals[index];
        }
    }
    return counts;
}

Uncounted::Uncounted() {
    ++tally.pauses;
}

Uncounted::~Uncounted() {
    --tally.pauses;
}

} // namespace pairwarp::reference
