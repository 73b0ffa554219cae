// The choices of algorithm for the optimal ate pairing on a BN curve.
#pragma once

namespace pairwarp::reference::bn {

/// Whose formulas to take where the papers differ. [A+] has one doubling step for x86-64 and one
/// for ARM, which trades a product for a square and some additions.
enum class Formulas { aranha, azarderakhsh, azarderakhsh_arm };

enum class Coordinates { homogeneous, jacobian, affine };

/// How a line enters the Miller variable. `sparser` is `sparse`, except that the first two lines
/// and the last two are multiplied by each other.
enum class LineProduct { sparser, sparse, dense };

/// How the hard part of the final exponentiation squares.
enum class Squaring { compressed, cyclotomic, plain };

enum class HardPart { scott, fuentes_castaneda };

struct Options {
    Formulas formulas = Formulas::aranha;
    Coordinates coordinates = Coordinates::homogeneous;
    LineProduct line_product = LineProduct::sparser;
    Squaring squaring = Squaring::compressed;
    HardPart hard_part = HardPart::scott;
    bool naf = false;
};

} // namespace pairwarp::reference::bn
