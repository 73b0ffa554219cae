// Decompression has two special cases that no pairing on a real curve will reach, so this walks
// through a cyclotomic subgroup small enough to hold them: that of the BN prime 19.
#include "reference/bn/final_exponentiation.hpp"
#include "support/catch.hpp"

using namespace pairwarp::reference;
using namespace pairwarp::reference::bn;

TEST_CASE("compressed squares agree with plain products, in the special cases too") {
    const Field fp(19);
    const Field fp2(fp, {1, 0, 1});
    const Tower tower(fp2.element({1, 1}), true);
    const auto n = [&](long value) { return tower.constant(value); };

    const Fp12 f =
        Fp12::from_powers({n(1), n(2), tower.convert(fp2.element({3, 7})), n(4), n(5), n(6)});
    const Fp12 unitary = f.conjugate() * inverse(f, Formulas::aranha);
    const Fp12 step = unitary.frobenius(2) * unitary;

    std::vector<Fp12> elements{Fp12::from_powers({n(1), n(0), n(0), n(0), n(0), n(0)})};
    std::vector<Compressed> compressed{compress(elements[0])};
    int special = 0;
    while (elements.size() < 1500) {
        const Fp12 a = elements.back() * step;
        elements.push_back(a);
        compressed.push_back(compress(a));
        if (compressed.back().g1 == n(0) && compressed.back().g4 != n(0)) {
            ++special;
            CHECK((cyclotomic_square(a) == a * a));
            CHECK((decompress({compressed_square(compress(a))}).at(0) == a * a));
        }
    }
    REQUIRE(special > 0);
    CHECK((decompress(compressed) == elements));
}
