// The addition chain of Itoh and Tsujii (Information and Computation 78, 1988).
#pragma once

#include <bit>

namespace pairwarp::reference::supersingular {

/// a^(s + s^2 + ... + s^terms) with s = p^stride, for terms >= 1, in about log2(terms) products.
/// In a field of degree terms + 1 over F_s this is norm(a) / a, which reduces the inversion of a
/// to that of its norm (Estibals, section 4.2).
template <class Element>
Element conjugate_product(const Element& a, unsigned stride, unsigned terms) {
    Element product = a; // a^(1 + s + ... + s^(done - 1))
    unsigned done = 1;
    for (unsigned bit = std::bit_floor(terms) / 2; bit != 0; bit /= 2) {
        product = product * product.frobenius(stride * done);
        done *= 2;
        if ((terms & bit) != 0) {
            product = a * product.frobenius(stride);
            ++done;
        }
    }
    return product.frobenius(stride);
}

} // namespace pairwarp::reference::supersingular
