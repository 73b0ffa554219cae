// Short expansions in powers of p, modulo r.
#pragma once

#include "reference/polynomial.hpp"

#include <vector>

namespace pairwarp::reference {

/// The polynomials of `dimension` coefficients that vanish at `base` modulo r (Enge and Milan,
/// section 1.2), reduced by the integral LLL algorithm (Cohen, "A course in computational
/// algebraic number theory", Algorithm 2.6.7).
class Lattice {
public:
    /// In the length of a vector, every coefficient but the first counts `weight` times.
    Lattice(const Integer& base, const Integer& r, std::size_t dimension, Integer weight = 1);

    [[nodiscard]] const std::vector<Polynomial>& basis() const { return basis_; }

    /// A short polynomial whose value at the base is n modulo r, by Babai's nearest plane.
    [[nodiscard]] Polynomial decompose(const Integer& n) const;

private:
    [[nodiscard]] Integer dot(const Polynomial& a, const Polynomial& b) const;

    /// The Gram-Schmidt coefficients of a vector along the first `rows` rows, each times its d.
    [[nodiscard]] std::vector<Integer> project(const Polynomial& vector, std::size_t rows) const;

    /// Subtracts the multiple of a row that leaves the vector nearest to the rows before it.
    void size_reduce(Polynomial& vector, std::vector<Integer>& lambda, std::size_t row) const;

    /// Exchanges rows k - 1 and k.
    void exchange(std::size_t k);

    Integer weight_;
    std::vector<Polynomial> basis_;
    std::vector<std::vector<Integer>> lambda_; ///< project() of each row
    std::vector<Integer> d_;                   ///< d_[i] is the Gram determinant of i rows
};

} // namespace pairwarp::reference
