#include "protocols/bls/suite.hpp"

#include "stages/encoding.hpp"
#include "stages/msm/randomizers.hpp"

#include <stdexcept>

namespace pairwarp {
namespace {

struct Scheme {
    std::string_view name;
    std::string_view alias;
    Group signature_group;
    std::string_view defence; ///< against rogue keys, as it ends the suite's tag. Or none.
    std::string_view curve = "bls12-381";
    Hasher hasher = Hasher::sha256;
};

constexpr std::array<Scheme, 8> known_schemes{{
    {"min-pk-basic", "filecoin", Group::g2, "NUL"},
    {"min-pk-aug", "chia", Group::g2, "AUG"},
    {"min-pk-pop", "ethereum", Group::g2, "POP"},
    {"min-sig-basic", "", Group::g1, "NUL"},
    {"min-sig-aug", "", Group::g1, "AUG"},
    {"min-sig-pop", "", Group::g1, "POP"},
    {"bn254-keccak", "evmnet", Group::g1, "NUL", "bn254", Hasher::keccak},
    {"bn254-increment", "eigenlayer", Group::g1, "", "bn254", Hasher::increment},
}};

const Scheme& find_scheme(std::string_view name) {
    for (const Scheme& scheme : known_schemes) {
        if (name == scheme.name || (name == scheme.alias && !name.empty())) {
            return scheme;
        }
    }
    std::string names;
    for (const std::string& known : schemes()) {
        names += (names.empty() ? "" : ", ") + known;
    }
    throw std::invalid_argument("unknown scheme \"" + std::string(name) + "\": use " + names);
}

/// The user's tag, or the draft's (section 4.2) for a `purpose` of "SIG" or "POP".
std::vector<std::uint8_t> tag_for(const Scheme& scheme, const std::string& purpose,
                                  const std::optional<std::string>& chosen) {
    const std::string hash =
        scheme.hasher == Hasher::keccak
            ? "BN254G1_XMD:KECCAK-256_SVDW"
            : "BLS12381G" + std::to_string(degree(scheme.signature_group)) + "_XMD:SHA-256_SSWU";
    const std::string tag =
        chosen.value_or("BLS_" + purpose + "_" + hash + "_RO_" + std::string(scheme.defence) + "_");
    return {tag.begin(), tag.end()};
}

} // namespace

std::vector<std::string> schemes() {
    std::vector<std::string> names;
    for (const auto field : {&Scheme::name, &Scheme::alias}) {
        for (const Scheme& scheme : known_schemes) {
            if (!(scheme.*field).empty() &&
                std::ranges::count(all_curves(), scheme.curve, &Curve::name) > 0) {
                names.emplace_back(scheme.*field);
            }
        }
    }
    return names;
}

Suite make_suite(std::string_view scheme, const VerifierOptions& options) {
    const Scheme& found = find_scheme(scheme);
    const Curve& curve = find_curve(found.curve);
    check_security_bits(options.security_bits);
    if (found.hasher == Hasher::increment && options.dst) {
        throw std::invalid_argument("dst has no use in " + std::string(found.name) +
                                    ", whose hash has no tag");
    }
    const Encoding encoding = Encoding::find(curve, {}); // Zcash's, or else EIP-197's
    const std::uint32_t format = options.allow_uncompressed ? encoding.read : encoding.written;
    Suite suite{std::string(found.name),
                {curve, found.signature_group, found.defence == "AUG",
                 tag_for(found, "SIG", options.dst), format, encoding.written, found.hasher,
                 found.defence == "NUL"},
                std::nullopt,
                found.defence == "POP" || found.defence.empty(),
                options.security_bits};
    check_tag(suite.messages.tag, "dst");

    if (found.defence == "POP") {
        const Signing& proofs = suite.proofs.emplace(
            Signing{curve, found.signature_group, true, tag_for(found, "POP", options.pop_dst),
                    format, encoding.written, found.hasher});
        check_tag(proofs.tag, "pop_dst");
        // With one tag, a signature on a key's bytes would pass for its proof.
        if (proofs.tag == suite.messages.tag) {
            throw std::invalid_argument("dst and pop_dst must differ");
        }
    } else if (options.pop_dst) {
        throw std::invalid_argument("pop_dst has no use in " + suite.name +
                                    ", which has no proofs of possession");
    }
    return suite;
}

} // namespace pairwarp
