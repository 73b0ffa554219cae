// Sums of points that are each multiplied by the secret scalar of some row.
#pragma once

#include "pipelines/points.hpp"

#include <set>

namespace pairwarp {

/// 256 new bits from the operating system.
randomizer_seed draw_seed();

/// Lists of addends, each of which stands for [the scalar of `row`] points[`point`].
struct AddendLists {
    struct Addend {
        std::uint32_t point;
        std::uint32_t row;
    };

    std::vector<Addend> addends;
    Indices sizes; ///< list i is the next sizes[i] addends
};

/// The scalars of `rows` rows. kernels/thread/randomizer_kernels.h defines them.
class Blinding {
public:
    enum class Method : std::uint8_t { direct, buckets };

    Blinding(Workspace& work, std::size_t rows, const randomizer_seed& seed,
             std::uint32_t security_bits)
        : work_(work), rows_(rows), seed_(seed), security_bits_(security_bits) {}

    /// Each list's sum, from affine points to projective ones. An addend costs
    /// security_bits / 2 additions.
    Array direct_sums(Group group, const Array& points, const AddendLists& lists);

    /// The same sums for a third of that, if the lists are long.
    Array bucket_sums(Group group, const Array& points, const AddendLists& lists);

    /// One of the two above. A GPU must first reproduce one of the CPU's sums by that method:
    /// any scalars that are not zero would get the canaries right, even equal ones.
    Array checked_sums(Method method, Group group, const Array& points, const AddendLists& lists);

    /// The length from which a list is cheaper in buckets.
    static constexpr std::size_t long_list = 128;

private:
    Array sums_in_runs(Group group, const Array& points, const AddendLists& lists,
                       std::size_t per_lane);
    Encoded known_sum(Method method, Group group);
    const Indices& secret_words();

    Workspace& work_;
    std::size_t rows_;
    randomizer_seed seed_;
    std::uint32_t security_bits_;
    Indices secret_words_; ///< fetched when first needed
    std::set<std::pair<Method, Group>> checked_;
};

} // namespace pairwarp
