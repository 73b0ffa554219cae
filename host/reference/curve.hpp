// What every family of curves offers, in terms of plain integers and lists. The Python module
// binds this one interface.
#pragma once

#include "reference/value.hpp"

#include <map>
#include <string>
#include <vector>

namespace pairwarp::reference {

/// A choice of algorithm, by name. Python's True and False are "true" and "false".
using Choices = std::map<std::string, std::string>;

/// The values that each choice may take. The first is the default.
using Variants = std::map<std::string, std::vector<std::string>>;

/// How hard discrete logarithms are today.
struct Security {
    int bits;              ///< an estimate of the best attack's cost; 0 if it is broken or a toy
    std::string statement; ///< a sentence or two, with the reason
};

/// Bad input is a std::invalid_argument that says why. Calls may come from several threads.
class Curve {
public:
    virtual ~Curve() = default;

    [[nodiscard]] virtual std::string name() const = 0;
    [[nodiscard]] virtual Security security() const = 0;

    /// The defining numbers. "r" is the order of the groups and "k" the embedding degree.
    [[nodiscard]] virtual std::map<std::string, Value> parameters() const = 0;

    /// The pairings that this curve has.
    [[nodiscard]] virtual std::vector<std::string> kinds() const = 0;

    /// The choices of algorithm for one of kinds(). Every combination gives the same value.
    [[nodiscard]] Variants choices(const std::string& kind) const;

    /// The exact reduced pairing, which is one if a point is at infinity. Both points are checked.
    [[nodiscard]] Value pairing(const Value& p, const Value& q, const std::string& kind,
                                const Choices& chosen) const;

    /// A multiple of a point of G1 or G2, which is checked.
    [[nodiscard]] virtual Value g1_mul(const Integer& scalar, const Value& point) const = 0;
    [[nodiscard]] virtual Value g2_mul(const Integer& scalar, const Value& point) const = 0;
    [[nodiscard]] virtual Value g1() const = 0;
    [[nodiscard]] virtual Value g2() const = 0;

    /// Arithmetic in the field that holds the pairing's values.
    [[nodiscard]] virtual Value gt_mul(const Value& a, const Value& b) const = 0;
    [[nodiscard]] virtual Value gt_pow(const Value& a, const Integer& exponent) const = 0;

protected:
    /// `kind` is one of kinds().
    [[nodiscard]] virtual Variants variants(const std::string& kind) const = 0;

    /// `kind` is one of kinds(), and `chosen` holds a value for every entry of variants().
    [[nodiscard]] virtual Value compute(const Value& p, const Value& q, const std::string& kind,
                                        const Choices& chosen) const = 0;

    /// `chosen`, with the defaults for what it leaves open. Refuses what is not `offered`.
    [[nodiscard]] Choices completed(const Variants& offered, Choices chosen) const;

    /// Why this curve lacks a kind or a "choice=value", as a clause; empty if it cannot say.
    [[nodiscard]] virtual std::string why_not(const std::string& /*word*/) const { return {}; }
};

} // namespace pairwarp::reference
