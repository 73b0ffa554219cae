// Operation counters: running totals by name, kept for each thread.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <string>

namespace pairwarp::reference {

/// A handle on one total. Names read "<field>.<operation>", as in "fp.mul" or "fp12.sqr", and
/// handles with the same name share their total. An operation in an extension field counts under
/// its own name, and its work in the base field counts under that field's.
class Counter {
public:
    explicit Counter(const std::string& name);

    /// For a counter at namespace scope.
    explicit Counter(const char* name) noexcept : Counter(std::string(name)) {}

    void add(std::uint64_t times = 1) const;

private:
    std::size_t index_;
};

using Counts = std::map<std::string, std::uint64_t>;

/// This thread's totals that are not zero. Subtract two readings to measure what lies between.
Counts operation_counts();

/// While one is alive, this thread counts nothing: for set-up and for checks of the input.
class Uncounted {
public:
    Uncounted();
    ~Uncounted();
    Uncounted(const Uncounted&) = delete;
    Uncounted& operator=(const Uncounted&) = delete;
};

} // namespace pairwarp::reference
