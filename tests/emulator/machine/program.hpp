// A PTX module in the form in which it runs.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <optional>
#include <string>
#include <vector>

namespace emulator {

using u8 = std::uint8_t;
using u16 = std::uint16_t;
using u32 = std::uint32_t;
using u64 = std::uint64_t;
using s8 = std::int8_t;
using s16 = std::int16_t;
using s32 = std::int32_t;
using s64 = std::int64_t;

constexpr u32 warp_size = 32;

/// Names a row of the register file: one 32-bit word for each lane. A 64-bit value takes two rows,
/// a predicate or a carry is 0 or 1, and the bits above a narrow value mean nothing.
///
/// Negative slots are read-only: first the special registers, then the module's constants. The
/// others are virtual registers until `allocate_registers` packs them.
using Slot = s32;

constexpr std::array special_registers{
    "%tid.x",   "%tid.y",   "%tid.z",    "%ntid.x",   "%ntid.y",   "%ntid.z", "%ctaid.x",
    "%ctaid.y", "%ctaid.z", "%nctaid.x", "%nctaid.y", "%nctaid.z", "%laneid", "%warpid"};

constexpr Slot special_slot(std::size_t index) {
    return -1 - static_cast<Slot>(index);
}
constexpr Slot constant_slot(std::size_t index) {
    return special_slot(special_registers.size() + index);
}

/// A state space. Its generic addresses are its own addresses plus `window(space)`.
enum class Space : u8 { global, constant, shared, local, parameter, generic };

constexpr u64 window(Space space) {
    return space == Space::generic ? 0 : static_cast<u64>(space) << 60U;
}

struct LaneState;
struct Instruction;

/// Runs one instruction, or a run of them. It may leave anything in the outputs of inactive lanes.
using Handler = void (*)(LaneState&, const Instruction&);

struct Instruction {
    Handler handler = nullptr;
    std::array<Slot, 4> out{};
    std::array<Slot, 7> in{};
    s32 offset = 0;    ///< added to an address
    u32 line : 24 = 0; ///< in the PTX text
    u32 run : 8 = 1;   ///< how many instructions, from this one on, its handler performs
    u8 outputs = 0;
    u8 inputs = 0;
    Space space = Space::generic;
    bool multiplier = false; ///< goes wrong on a device that is set to miscompute
};

struct Function;

/// Straight-line code, and where its lanes go afterwards.
struct Block {
    enum class Ending : u8 {
        jump,    ///< to successors[0]
        branch,  ///< to successors[selector]
        call,    ///< `callee`, then to successors[0]
        barrier, ///< wait for the thread block at barrier `selector`, then to successors[0]
        ret,
        exit,
        trap,
    };

    std::vector<Instruction> instructions;
    Ending ending = Ending::jump;
    Slot selector = constant_slot(0);
    std::vector<u32> successors;
    std::optional<Slot> members; ///< mask of the lanes that must enter the block together
    Function* callee = nullptr;
    std::vector<Slot> arguments;
    std::vector<Slot> results;
    u32 statements = 0; ///< PTX instructions that the block stands for
    u32 wide_multiplies = 0;
    u32 line = 0;
};

struct Variable {
    std::string name;
    Space space = Space::global;
    u64 address = 0; ///< in its own space
    u64 size = 0;
    bool dynamic = false;    ///< `.extern .shared`: the launch gives the size
    std::vector<u8> initial; ///< the leading bytes; zeros follow
};

struct Function {
    std::string name;
    bool is_kernel = false;
    std::vector<Block> blocks; ///< the entry is first; of two waiting blocks the earlier runs first
    std::vector<Slot> parameters;
    std::vector<Slot> results;
    std::vector<Variable> kernel_parameters;
    u32 max_threads = 1024;
    std::optional<std::array<u32, 3>> required_threads;
    u32 frame_bytes = 0; ///< local memory

    // Once the module is linked, these cover the function and all that it calls.
    u32 rows = 0;
    u32 stack_bytes = 0;
    std::vector<const Variable*> shared;
};

struct Program {
    std::deque<Function> functions;
    std::deque<Variable> variables;
    std::vector<u32> constants{0};
    int target = 0; ///< 75 for sm_75
};

} // namespace emulator
