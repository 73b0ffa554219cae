#include "reference/coprocessor/microcode.hpp"

#include "reference/supersingular/itoh_tsujii.hpp"
#include "reference/supersingular/products.hpp"

namespace pairwarp::reference::coprocessor::microcode {
namespace {

using Symbols = std::array<Symbol, words_per_variable>;

/// The dataflow of `formula`, which maps the words of two operands to those of the result.
template <class Formula>
Dataflow record(Formula formula) {
    Dataflow dataflow;
    Symbols a;
    Symbols b;
    for (unsigned i = 0; i < words_per_variable; ++i) {
        a[i] = Symbol::append(dataflow, {Node::Kind::input, {}, Address{Window::left, i}});
        b[i] = Symbol::append(dataflow, {Node::Kind::input, {}, Address{Window::right, i}});
    }
    const Symbols result = formula(a, b);
    for (unsigned i = 0; i < words_per_variable; ++i) {
        // Only a unit's output can be written, so any other word goes through the adder.
        const Node& node = dataflow[result[i].node];
        const bool writable = !result[i].negated && !node.operands.empty() && !node.home;
        const Symbol word = writable ? result[i] : result[i] + 0;
        dataflow[word.node].home = Address{Window::result, i};
    }
    return dataflow;
}

Symbol with_sign(const Symbol& x, int sign) {
    return sign > 0 ? x : -x;
}

/// The coefficients of X^exponent mod X^5 - X + 1, as 0, 1 or 2.
std::array<unsigned, words_per_variable> power_of_x(unsigned exponent) {
    std::array<unsigned, words_per_variable> c{1};
    for (unsigned i = 0; i < exponent; ++i) {
        c = {2 * c[4] % 3, (c[0] + c[4]) % 3, c[1], c[2], c[3]};
    }
    return c;
}

} // namespace

Dataflow constant(int value) {
    return record([value](const Symbols& a, const Symbols& /*b*/) -> Symbols {
        const Symbol zero = Symbol::constant(*a[0].dataflow, 0);
        return {zero + value, zero, zero, zero, zero};
    });
}

Dataflow copy(int sign) {
    return record([sign](Symbols a, const Symbols& /*b*/) {
        for (Symbol& word : a) {
            word = with_sign(word, sign);
        }
        return a;
    });
}

Dataflow add_constant(int value) {
    return record([value](Symbols a, const Symbols& /*b*/) {
        a[0] = a[0] + value;
        return a;
    });
}

Dataflow add(int left_sign, int right_sign) {
    return record([=](Symbols a, const Symbols& b) {
        for (unsigned i = 0; i < words_per_variable; ++i) {
            // While one port writes a sum, only one is left to read. So words 2 and 4 of a wait in
            // the adder for those of b, which saves a cycle.
            const Symbol left = i == 2 || i == 4 ? a[i] + 0 : a[i];
            a[i] = with_sign(left, left_sign) + with_sign(b[i], right_sign);
        }
        return a;
    });
}

// Cenk and Ozbudak's formula, with the names of Estibals's Algorithm 1, whose p10 is printed with
// b9 for b8. The order, within sums too, is the schedule: the additions of each paragraph run
// behind earlier products, so that with D = 14 the multiplier never waits. A product with no sums
// in its factors comes first, and one that enters a single coefficient comes last.
Dataflow multiply() {
    return record([](const Symbols& left, const Symbols& right) {
        using Forms = std::array<Symbol, 10>;
        Forms a;
        Forms b;
        std::ranges::copy(left, a.begin());
        std::ranges::copy(right, b.begin());
        const auto product_of = [&](auto form) {
            const Symbol first = form(a);
            return first * form(b);
        };
        Symbols c;

        const Symbol p2 = a[4] * b[4];

        const Symbol p1 = a[1] * b[1];

        a[7] = a[2] - a[3];
        b[7] = b[2] - b[3];
        const Symbol p3 = product_of([](Forms& x) {
            x[5] = x[0] + x[1];
            x[9] = x[4] + x[5];
            return x[5];
        });

        const Symbol p6 = product_of([](Forms& x) {
            x[8] = x[0] + x[4];
            return x[2] - x[8];
        });

        const Symbol p10 = product_of([](Forms& x) { return -x[7] - x[8] + x[1]; });

        const Symbol p7 = product_of([](Forms& x) {
            x[6] = x[2] + x[3];
            return x[6] + x[9];
        });

        const Symbol t0 = p1 - p3;
        const Symbol p4 = product_of([](Forms& x) { return x[1] - x[3]; });

        const Symbol t1 = p7 + p10;
        const Symbol p8 = product_of([](Forms& x) { return x[6] - x[9]; });

        const Symbol t2 = p7 - p10;
        const Symbol p11 = product_of([](Forms& x) { return x[3] - x[4] + x[5]; });

        const Symbol t4 = p8 - p6;
        c[0] = t4 - t0 - p4 - t2;
        const Symbol t3 = p2 + p4;
        c[3] = t2 - t3 + t4;
        const Symbol p0 = a[0] * b[0];

        const Symbol t5 = p11 - t0;
        const Symbol p9 = product_of([](Forms& x) { return x[0] + x[7] - x[4]; });

        c[4] = p4 - p0 - p6 + t1;
        const Symbol p5 = product_of([](Forms& x) { return x[1] - x[6]; });

        c[1] = -p9 - t5 - t1 + p2 - p0;
        c[2] = -p8 - t3 - t5 + p5;
        return c;
    });
}

Dataflow divide_by_word() {
    return record([](Symbols a, const Symbols& b) {
        // Itoh-Tsujii. The norm is 1 or -1, so it is its own inverse.
        const Symbol conjugates = supersingular::conjugate_product(b[0], 1, Word::digits - 1);
        const Symbol inverse = b[0] * conjugates * conjugates;
        for (Symbol& word : a) {
            word = word * inverse;
        }
        return a;
    });
}

// The words are raised, and X^j becomes X^(j 3^times), where X^(3^5) = X (section 4.2).
Dataflow frobenius(unsigned times) {
    unsigned exponent = 1;
    for (unsigned i = 0; i < times % words_per_variable; ++i) {
        exponent *= 3;
    }
    return record([=](Symbols a, const Symbols& /*b*/) {
        for (Symbol& word : a) {
            word = word.frobenius(times);
        }
        Symbols result;
        for (unsigned k = 0; k < words_per_variable; ++k) {
            supersingular::Sum<Symbol> sum;
            for (unsigned j = 0; j < words_per_variable; ++j) {
                sum.add(a[j], power_of_x(j * exponent)[k]);
            }
            result[k] = sum.value_or(Symbol::constant(*a[0].dataflow, 0));
        }
        return result;
    });
}

} // namespace pairwarp::reference::coprocessor::microcode
