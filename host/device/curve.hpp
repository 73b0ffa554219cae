// What the host knows of a curve: sizes and encoded constants, but no arithmetic.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace pairwarp {

/// The value is the degree of the group's field.
enum class Group : std::uint8_t { g1 = 1, g2 = 2 };

constexpr std::size_t degree(Group group) {
    return static_cast<std::size_t>(group);
}

constexpr Group other(Group group) {
    return group == Group::g1 ? Group::g2 : Group::g1;
}

/// The name of a kernel that there is one of for each group.
inline std::string kernel_name(Group group, std::string_view name) {
    return (group == Group::g1 ? "g1_" : "g2_") + std::string(name);
}

/// The Fp elements in a value of Fp12, and in a line of Miller's loop.
constexpr std::size_t fp12_elements = 12;
constexpr std::size_t line_elements = 6;

/// A short vector (a, b) with a + b lambda = 0 modulo r, where [lambda] is the curve's
/// endomorphism. The numbers are in limbs, lowest first.
struct LatticeVector {
    /// Times a scalar k, it is this vector's coordinate in (k, 0), with a limb more after the point
    /// than k has limbs.
    std::vector<std::uint64_t> reciprocal;
    std::vector<std::uint64_t> minus_a; ///< in two's complement, as wide as half a scalar may be
    std::vector<std::uint64_t> minus_b;
};

/// Ethereum's trusted setup, as far as a verifier needs it. Points are in the "affine" encoding.
struct KzgSetup {
    std::vector<std::uint8_t> negated_powers; ///< -[tau^i] P, for each value of a cell
    std::vector<std::uint8_t> tau;            ///< [tau] Q
    std::vector<std::uint8_t> tau_64;         ///< [tau^64] Q
    std::vector<std::uint8_t> cell_powers;    ///< for each cell, x^64 at its points: big-endian
};

/// How a hash reaches the curve: by the simplified SWU map, or by Shallue and van de Woestijne's.
enum class Map : std::uint8_t { none, sswu, svdw };

/// The entries come from kernels/generate/host.py.
struct Curve {
    std::string_view name;
    std::string_view identifier; ///< the name as it starts a module's
    std::size_t field_bytes;
    std::size_t stored_bytes;                ///< of an Fp element in a device's memory
    std::size_t slot_bytes;                  ///< the same in a slot of the `shared` layout
    std::size_t lane_slots;                  ///< that a lane of that layout needs
    std::size_t miller_steps;                ///< in the cooperative layouts' Miller loop
    std::size_t miller_lines;                ///< that a Miller loop takes from a point of G2
    std::vector<std::uint8_t> modulus;       ///< p, big-endian
    std::vector<std::uint8_t> order;         ///< r, the same
    std::vector<std::string_view> encodings; ///< the default first
    Map map;
    std::size_t uniform_bytes; ///< that a hash takes for an element of Fp
    bool has_batch_check;      ///< and with it the kernels on Fr
    std::array<LatticeVector, 2> lattice;
    std::array<std::vector<std::uint8_t>, 2> generators; ///< in the "affine" encoding
    std::array<std::vector<std::uint8_t>, 2> negated_generators;
    /// Points of the curve and of the twist that lie outside the groups. Empty where none does.
    std::array<std::vector<std::uint8_t>, 2> non_members;
    /// Two points of each group, back to back, with e(P0, Q0) e(P1, Q1) = 1 and nothing else
    /// special about them: a device's known answers are made of these.
    std::array<std::vector<std::uint8_t>, 2> canaries;
    /// -1 / h times G2's generator, where [h] clears the cofactor of a hash to G1.
    std::vector<std::uint8_t> negated_g2_over_cofactor;
    KzgSetup kzg; ///< empty but on BLS12-381

    /// The bytes of a point in a format of abi.h.
    [[nodiscard]] std::size_t point_bytes(Group group, std::uint32_t format) const;

    /// The same for a value in Fp12.
    [[nodiscard]] std::size_t value_bytes() const { return fp12_elements * field_bytes; }

    /// A bound on the stack of a GPU's thread, in any kernel.
    [[nodiscard]] std::size_t stack_bytes() const { return 144 * stored_bytes; }
};

std::span<const Curve> all_curves();

/// Throws std::invalid_argument, with the names that there are.
const Curve& find_curve(std::string_view name);

} // namespace pairwarp
