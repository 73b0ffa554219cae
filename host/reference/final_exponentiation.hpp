// The power by (p^k - 1) / r, in the five ways of Enge and Milan, section 4.
#pragma once

#include "reference/family.hpp"
#include "reference/groups.hpp"

#include <optional>
#include <string>
#include <vector>

namespace pairwarp::reference {

class FinalExponentiation {
public:
    /// `groups` must outlive it. Throws std::invalid_argument if the family is not the curve's.
    FinalExponentiation(const Groups& groups, const std::optional<PolynomialFamily>& family);

    /// "scott" if there is a family, "avanzi_mihailescu", "nogami", "hard_part" and "naive".
    [[nodiscard]] std::vector<std::string> methods() const;

    /// The exact power of a value that is not zero, whichever of methods() is used.
    [[nodiscard]] Element apply(const Element& value, const std::string& method) const;

    [[nodiscard]] const std::optional<FamilyExponent>& family() const { return family_; }

private:
    const Groups& groups_;
    Polynomial easy_part_;   ///< (p^k - 1) / Phi_k(p), in powers of p
    Integer hard_part_;      ///< Phi_k(p) / r
    Polynomial hard_digits_; ///< the same in base p
    std::optional<FamilyExponent> family_;
};

} // namespace pairwarp::reference
