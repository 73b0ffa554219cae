#include "reference/curve.hpp"

#include <algorithm>
#include <stdexcept>

namespace pairwarp::reference {
namespace {

bool has(const std::vector<std::string>& words, const std::string& word) {
    return std::find(words.begin(), words.end(), word) != words.end();
}

std::string joined(const std::vector<std::string>& words) {
    std::string text;
    for (const std::string& word : words) {
        text += (text.empty() ? "" : ", ") + word;
    }
    return text.empty() ? "none" : text;
}

std::string because(const std::string& reason) {
    return reason.empty() ? "" : ", because " + reason;
}

std::string setting(const std::string& choice, const std::string& value) {
    return choice + "=" + value;
}

void check_choice(const Variants& variants, const std::string& name, const std::string& value,
                  const std::string& reason) {
    const auto entry = variants.find(name);
    if (entry == variants.end()) {
        std::vector<std::string> names;
        for (const auto& choice : variants) {
            names.push_back(choice.first);
        }
        throw std::invalid_argument("there is no choice '" + name + "' here; the choices are " +
                                    joined(names));
    }
    if (!has(entry->second, value)) {
        throw std::invalid_argument(name + " cannot be '" + value + "' here" + reason +
                                    "; it can be " + joined(entry->second));
    }
}

} // namespace

Variants Curve::choices(const std::string& kind) const {
    if (!has(kinds(), kind)) {
        throw std::invalid_argument(name() + " has no pairing '" + kind + "'" +
                                    because(why_not(kind)) + "; it has " + joined(kinds()));
    }
    return variants(kind);
}

Value Curve::pairing(const Value& p, const Value& q, const std::string& kind,
                     const Choices& chosen) const {
    return compute(p, q, kind, completed(choices(kind), chosen));
}

Choices Curve::completed(const Variants& offered, Choices chosen) const {
    for (const auto& [choice, value] : chosen) {
        check_choice(offered, choice, value, because(why_not(setting(choice, value))));
    }
    for (const auto& [choice, values] : offered) {
        chosen.emplace(choice, values.front());
    }
    return chosen;
}

} // namespace pairwarp::reference
