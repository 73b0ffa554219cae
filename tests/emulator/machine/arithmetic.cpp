#include "machine/arithmetic.hpp"

#include "machine/lanes.hpp"
#include "machine/semantics.hpp"

#include <string>
#include <unordered_map>
#include <utility>

namespace emulator {
namespace {

using namespace semantics;

template <class T>
constexpr u8 words = sizeof(T) == 8 ? 2 : 1;
template <class T>
constexpr u8 words<Carried<T>> = words<T> + 1;

template <class T>
T get(const u32* const* rows, std::size_t lane) {
    if constexpr (words<T> == 2) {
        return static_cast<T>(u64{rows[1][lane]} << 32U | rows[0][lane]);
    } else {
        return static_cast<T>(rows[0][lane]);
    }
}

/// A narrow value is extended to a word as its type says.
template <class T>
void put(u32* const* rows, std::size_t lane, T value) {
    rows[0][lane] = static_cast<u32>(+value);
    if constexpr (words<T> == 2) {
        rows[1][lane] = static_cast<u32>(static_cast<u64>(value) >> 32U);
    }
}

template <class T>
void put(u32* const* rows, std::size_t lane, Carried<T> result) {
    put(rows, lane, result.value);
    rows[words<T>][lane] = result.carry;
}

template <std::size_t... index>
auto rows_of(const LaneState& state, const Slot* slots, std::index_sequence<index...>) {
    return std::array{state.row(slots[index])...};
}

/// Turns a function of one lane's values into a form. Its signature gives the operands' widths.
template <auto function>
struct Lanewise;

template <class Result, class... Sources, Result (*function)(Sources...)>
struct Lanewise<function> {
    static constexpr std::array<u8, 4> source_words{words<Sources>...};

    template <std::size_t source>
    static constexpr std::size_t first_row =
        (source > 0 ? source_words[0] : 0) + (source > 1 ? source_words[1] : 0) +
        (source > 2 ? source_words[2] : 0);

    template <std::size_t... source>
    static Result apply(const u32* const* in, std::size_t lane, std::index_sequence<source...>) {
        return function(get<Sources>(in + first_row<source>, lane)...);
    }

    [[gnu::flatten]] static void run(LaneState& state, const Instruction& op) {
        constexpr std::size_t inputs = (words<Sources> + ...);
        const auto in = rows_of(state, op.in.data(), std::make_index_sequence<inputs>{});
        const auto out = rows_of(state, op.out.data(), std::make_index_sequence<words<Result>>{});
        across_lanes(state, [&](std::size_t lane) {
            put(out.data(), lane, apply(in.data(), lane, std::index_sequence_for<Sources...>{}));
        });
    }

    static Form form() {
        return {vectorised<run>(), words<Result>, sizeof...(Sources), source_words};
    }
};

template <auto function>
Form form() {
    return Lanewise<function>::form();
}

struct TextHash {
    using is_transparent = void;
    std::size_t operator()(std::string_view text) const {
        return std::hash<std::string_view>{}(text);
    }
};

class Forms {
public:
    Forms() {
        // The low 16 bits of these results depend only on the low 16 bits of the operands.
        define_signless<u32>("16");
        define_signless<u32>("32");
        define_signless<u64>("64");
        define_by_width<u16>("16");
        define_by_width<u32>("32");
        define_by_width<u64>("64");
        define_typed<u16>("u16");
        define_typed<u32>("u32");
        define_typed<u64>("u64");
        define_typed<s16>("s16");
        define_typed<s32>("s32");
        define_typed<s64>("s64");
        define_word_sized<u32>("32");
        define_word_sized<u64>("64");
        define_fixed();
    }

    [[nodiscard]] const Form* find(std::string_view mnemonic) const {
        const auto found = forms_.find(mnemonic);
        return found == forms_.end() ? nullptr : &found->second;
    }

private:
    /// Defines `opcode.<kind><suffix>` for each letter of `kinds`, or `opcode.<suffix>` for none.
    [[gnu::noinline]] void define(std::string_view opcode, std::string_view kinds,
                                  std::string_view suffix, Form defined, u8 wide_multiplies = 0) {
        defined.wide_multiplies = wide_multiplies;
        for (std::size_t kind = 0; kind == 0 || kind < kinds.size(); ++kind) {
            std::string mnemonic(opcode);
            forms_[mnemonic.append(".").append(kinds.substr(kind, 1)).append(suffix)] = defined;
        }
    }

    /// Defines the three links of a chain: `add.cc`, `addc.cc` and `addc`, for instance.
    [[gnu::noinline]] void define_chain(const std::string& opcode, const std::string& half,
                                        std::string_view kinds, std::string_view width, Form link,
                                        u8 wide_multiplies = 0) {
        link.carry = opcode == "sub" ? Carry::subtract : Carry::add;
        --link.sources;
        --link.result_words;
        link.writes_carry = true;
        define(opcode + half + ".cc", kinds, width, link, wide_multiplies);
        link.reads_carry = true;
        define(opcode + "c" + half + ".cc", kinds, width, link, wide_multiplies);
        link.writes_carry = false;
        define(opcode + "c" + half, kinds, width, link, wide_multiplies);
    }

    // In 32 x 32 -> 64 bit products. A low and a high half add up to the whole product's cost.
    template <class T>
    static constexpr u8 low_cost = bits<T> == 64 ? 1 : 0;
    template <class T>
    static constexpr u8 high_cost = bits<T> == 64 ? 3 : bits<T> / 32;

    template <class T>
    void define_signless(std::string_view width) {
        define("mov", "bus", width, form<semantics::move<T>>());
        define("add", "us", width, form<add<T>>());
        define("sub", "us", width, form<subtract<T>>());
        define("neg", "s", width, form<negate<T>>());
        define("mul.lo", "us", width, form<multiply_low<T>>(), low_cost<T>);
        define("mad.lo", "us", width, form<mad_low<T>>(), low_cost<T>);
        define("and", "b", width, form<bit_and<T>>());
        define("or", "b", width, form<bit_or<T>>());
        define("xor", "b", width, form<bit_xor<T>>());
        define("not", "b", width, form<bit_not<T>>());
        define("shl", "b", width, form<shift_left<T>>());
        define("selp", "bus", width, form<semantics::select<T>>());
    }

    template <class T>
    void define_by_width(std::string_view width) {
        define("abs", "s", width, form<absolute<std::make_signed_t<T>>>());
        define("cnot", "b", width, form<is_zero<T>>());
        define("shr", "b", width, form<shift_right<T>>());
        define("setp.eq", "bus", width, form<equal<T>>());
        define("setp.ne", "bus", width, form<unequal<T>>());
        define("setp.lo", "u", width, form<less<T>>());
        define("setp.ls", "u", width, form<at_most<T>>());
        define("setp.hi", "u", width, form<greater<T>>());
        define("setp.hs", "u", width, form<at_least<T>>());
    }

    template <class T>
    void define_typed(std::string_view type) {
        define("min", "", type, form<minimum<T>>());
        define("max", "", type, form<maximum<T>>());
        define("div", "", type, form<divide<T>>());
        define("rem", "", type, form<semantics::remainder<T>>());
        define("shr", "", type, form<shift_right<T>>());
        define("mul.hi", "", type, form<multiply_high<T>>(), high_cost<T>);
        define("mad.hi", "", type, form<mad_high<T>>(), high_cost<T>);
        define("setp.lt", "", type, form<less<T>>());
        define("setp.le", "", type, form<at_most<T>>());
        define("setp.gt", "", type, form<greater<T>>());
        define("setp.ge", "", type, form<at_least<T>>());
        if constexpr (bits<T> <= 32) {
            define("mul.wide", "", type, form<multiply_wide<T>>(), high_cost<T>);
            define("mad.wide", "", type, form<mad_wide<T>>(), high_cost<T>);
        }
        if constexpr (bits<T> >= 32) {
            define("bfe", "", type, form<extract_field<T>>());
            define("bfind", "", type, form<find_bit<T, false>>());
            define("bfind.shiftamt", "", type, form<find_bit<T, true>>());
            define_chain("mad", ".hi", "", type, form<mad_high_carry<T>>(), high_cost<T>);
        }
    }

    template <class T>
    void define_word_sized(std::string_view width) {
        define("popc", "b", width, form<population<T>>());
        define("clz", "b", width, form<leading_zeros<T>>());
        define("brev", "b", width, form<reverse<T>>());
        define("bfi", "b", width, form<insert_field<T>>());
        define_chain("add", "", "us", width, form<add_carry<T>>());
        define_chain("sub", "", "us", width, form<subtract_borrow<T>>());
        define_chain("mad", ".lo", "us", width, form<mad_low_carry<T>>(), low_cost<T>);
    }

    void define_fixed() {
        define("mov", "", "pred", form<is_nonzero<u32>>());
        define("not", "", "pred", form<is_zero<u32>>());
        define("and", "", "pred", form<bit_and<u32>>());
        define("or", "", "pred", form<bit_or<u32>>());
        define("xor", "", "pred", form<bit_xor<u32>>());
        define("prmt", "", "b32", form<permute>());
        define("lop3", "", "b32", form<lookup3>());
        define("shf.l.wrap", "", "b32", form<funnel_shift<true, false>>());
        define("shf.l.clamp", "", "b32", form<funnel_shift<true, true>>());
        define("shf.r.wrap", "", "b32", form<funnel_shift<false, false>>());
        define("shf.r.clamp", "", "b32", form<funnel_shift<false, true>>());
    }

    std::unordered_map<std::string, Form, TextHash, std::equal_to<>> forms_;
};

} // namespace

const Form* find_form(std::string_view mnemonic) {
    static const auto* const forms = new Forms; // outlives the callers' static destructors
    return forms->find(mnemonic);
}

} // namespace emulator
