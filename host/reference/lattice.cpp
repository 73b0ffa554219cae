#include "reference/lattice.hpp"

#include "reference/interrupt.hpp"

#include <algorithm>

namespace pairwarp::reference {

Lattice::Lattice(const Integer& base, const Integer& r, std::size_t dimension, Integer weight)
    : weight_(std::move(weight)), d_{1} {
    for (std::size_t i = 0; i < dimension; ++i) {
        Polynomial row(dimension);
        row[i] = 1;
        row[0] = i == 0 ? r : Integer(-power_mod(base, i, r));
        basis_.push_back(row);
        Integer determinant = dot(row, row);
        lambda_.push_back(project(row, i));
        for (std::size_t j = 0; j < i; ++j) {
            determinant = (d_[j + 1] * determinant - lambda_[i][j] * lambda_[i][j]) / d_[j];
        }
        d_.push_back(determinant);

        // The rows before this one are reduced already.
        for (std::size_t k = std::max<std::size_t>(i, 1); k <= i;) {
            poll_interrupt();
            for (std::size_t j = k; j-- > 0;) {
                size_reduce(basis_[k], lambda_[k], j);
            }
            const Integer& mu = lambda_[k][k - 1];
            if (100 * (d_[k + 1] * d_[k - 1] + mu * mu) < 99 * d_[k] * d_[k]) {
                exchange(k);
                k = std::max<std::size_t>(k - 1, 1);
            } else {
                ++k;
            }
        }
    }
}

Polynomial Lattice::decompose(const Integer& n) const {
    Polynomial vector(basis_.size());
    vector[0] = n;
    std::vector<Integer> lambda = project(vector, basis_.size());
    for (std::size_t row = basis_.size(); row-- > 0;) {
        size_reduce(vector, lambda, row);
    }
    return vector;
}

Integer Lattice::dot(const Polynomial& a, const Polynomial& b) const {
    Integer sum;
    for (std::size_t i = 1; i < a.size(); ++i) {
        sum += a[i] * b[i];
    }
    return a[0] * b[0] + sum * weight_ * weight_;
}

std::vector<Integer> Lattice::project(const Polynomial& vector, std::size_t rows) const {
    std::vector<Integer> lambda(rows);
    for (std::size_t j = 0; j < rows; ++j) {
        lambda[j] = dot(vector, basis_[j]);
        for (std::size_t i = 0; i < j; ++i) {
            lambda[j] = (d_[i + 1] * lambda[j] - lambda[i] * lambda_[j][i]) / d_[i];
        }
    }
    return lambda;
}

void Lattice::size_reduce(Polynomial& vector, std::vector<Integer>& lambda, std::size_t row) const {
    const Integer& d = d_[row + 1];
    const Integer shifted = lambda[row] + d / 2;
    const Integer nearest = (shifted - mod(shifted, d)) / d;
    if (nearest == 0) {
        return;
    }
    for (std::size_t i = 0; i < vector.size(); ++i) {
        vector[i] -= nearest * basis_[row][i];
    }
    lambda[row] -= nearest * d;
    for (std::size_t i = 0; i < row; ++i) {
        lambda[i] -= nearest * lambda_[row][i];
    }
}

void Lattice::exchange(std::size_t k) {
    basis_[k].swap(basis_[k - 1]);
    for (std::size_t j = 0; j + 1 < k; ++j) {
        lambda_[k][j].swap(lambda_[k - 1][j]);
    }
    const Integer& mu = lambda_[k][k - 1];
    const Integer d = (d_[k - 1] * d_[k + 1] + mu * mu) / d_[k];
    for (std::size_t i = k + 1; i < basis_.size(); ++i) {
        const Integer old = lambda_[i][k];
        lambda_[i][k] = (d_[k + 1] * lambda_[i][k - 1] - mu * old) / d_[k];
        lambda_[i][k - 1] = (d * old + mu * lambda_[i][k]) / d_[k + 1];
    }
    d_[k] = d;
}

} // namespace pairwarp::reference
