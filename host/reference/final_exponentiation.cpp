#include "reference/final_exponentiation.hpp"

#include "reference/exponentiation.hpp"

namespace pairwarp::reference {

FinalExponentiation::FinalExponentiation(const Groups& groups,
                                         const std::optional<PolynomialFamily>& family)
    : groups_(groups), easy_part_(inverse_cyclotomic(groups.k)),
      hard_part_(evaluate(cyclotomic(groups.k), groups.p) / groups.r) {
    for (Integer rest = hard_part_; rest > 0; rest /= groups.p) {
        hard_digits_.push_back(mod(rest, groups.p));
    }
    if (family) {
        family_.emplace(*family, groups.p, groups.r, groups.k);
    }
}

std::vector<std::string> FinalExponentiation::methods() const {
    std::vector<std::string> names{"avanzi_mihailescu", "nogami", "hard_part", "naive"};
    if (family_) {
        names.insert(names.begin(), "scott");
    }
    return names;
}

Element FinalExponentiation::apply(const Element& value, const std::string& method) const {
    if (method == "naive") {
        return value.pow((groups_.fpk().size() - 1) / groups_.r);
    }
    const Element base = avanzi_mihailescu(value, easy_part_);
    if (method == "scott" && family_) {
        // The chain gives the power by `scale` of the pairing, so a root follows it.
        const Element scaled = scott(base, family_->x, family_->digits).pow(family_->cofactor);
        return groups_.root_in_gt(scaled, family_->scale);
    }
    if (method == "avanzi_mihailescu") {
        return avanzi_mihailescu(base, hard_digits_);
    }
    return method == "nogami" ? nogami(base, hard_digits_) : base.pow(hard_part_);
}

} // namespace pairwarp::reference
