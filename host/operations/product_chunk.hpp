// The products of some groups that fit one chunk.
#pragma once

#include "operations/products.hpp"
#include "scheduling/results.hpp"

namespace pairwarp {

class ProductChunks {
public:
    /// With `on_gpu` set, two groups of canaries end each chunk, and share all its launches: one
    /// whose product is one, and one whose product is not.
    ProductChunks(const Curve& curve, const Factors& factors, Grouping groups, Finish finish,
                  bool on_gpu);

    /// Does the groups [begin, end). Safe to call from several threads.
    void run(Workspace& work, std::size_t begin, std::size_t end);

    /// Once every group has been done.
    Reduced finish() && { return {std::move(rows_), std::move(results_).finish()}; }

private:
    Array multiply(Workspace& work, std::size_t begin, std::size_t end);
    void check_canaries(const Workspace& work, Bytes found) const;

    const Factors& factors_;
    Grouping groups_;
    Finish finish_;
    Result rows_;
    GrowingMatrix results_;
    std::array<Encoded, 2> canaries_; ///< their factors: for each column, three rows or none
    Encoded expected_;
};

} // namespace pairwarp
