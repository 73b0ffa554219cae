// Code in the manner of the real kernels. nvcc compiles it for the emulator, and the host's
// compiler for the answers.
#pragma once

#include <cstdint>

#ifdef __CUDACC__
#define SAMPLE_FUNCTION __device__ __noinline__
#define SAMPLE_CONSTANT __constant__
#define SAMPLE_GLOBAL __device__
#else
#define SAMPLE_FUNCTION inline
#define SAMPLE_CONSTANT
#define SAMPLE_GLOBAL
#endif

namespace sample {

using Word = std::uint32_t;

struct alignas(16) Number {
    Word limb[4];
};

struct Job {
    std::uint64_t bytes; ///< the address of 16 a thread
    std::uint64_t results;
    Word threads;
    unsigned char rounds;
};

SAMPLE_CONSTANT const Number in_constant{{0x9E3779B9, 0xFFFFFFFF, 3, 0}};
SAMPLE_GLOBAL const Number in_global[2]{{{1, 2, 3, 4}}, {{0xFFFFFFFF, 0xFFFFFFFF, 7, 0}}};
SAMPLE_GLOBAL const Number* const pointers[2]{&in_global[1], &in_global[0]};

/// sum + (a[0] + a[2] * 2^64) * b, modulo 2^128.
SAMPLE_FUNCTION Number multiply_add(Number sum, Number a, Word b) {
#ifdef __CUDACC__
    asm("{ .reg .u32 b; mov.u32 b, %6;\n"
        "mad.lo.cc.u32 %0, %4, b, %0; madc.hi.cc.u32 %1, %4, b, %1;\n"
        "madc.lo.cc.u32 %2, %5, b, %2; madc.hi.u32 %3, %5, b, %3; }"
        : "+r"(sum.limb[0]), "+r"(sum.limb[1]), "+r"(sum.limb[2]), "+r"(sum.limb[3])
        : "r"(a.limb[0]), "r"(a.limb[2]), "r"(b));
#else
    __uint128_t total = (__uint128_t{a.limb[2]} << 64U | a.limb[0]) * b;
    for (Word& limb : sum.limb) {
        total += limb;
        limb = static_cast<Word>(total);
        total >>= 32U;
    }
#endif
    return sum;
}

/// `factor` is in local, constant or global memory, and lanes disagree on which.
SAMPLE_FUNCTION void absorb(Number* state, const Number* factor) {
    for (const Word limb : factor->limb) {
        if (limb % 5 == 4) {
            return;
        }
        *state = multiply_add(*state, *state, limb | 1U);
    }
}

SAMPLE_FUNCTION signed char pick(Number number, Word index, unsigned short divisor) {
    return static_cast<signed char>(number.limb[index % 4] / divisor);
}

SAMPLE_FUNCTION Number digest(const unsigned char* bytes, Word rounds) {
    Number history[8] = {};
    unsigned char copy[16];
    for (Word index = 0; index < 16; ++index) {
        copy[(index * 7 + bytes[0]) % 16] = bytes[index];
    }
    Number state{};
    for (Word index = 0; index < 16; ++index) {
        state.limb[index / 4] = state.limb[index / 4] << 8U | copy[index];
    }
    for (Word round = 0; round < rounds + bytes[1] % 4; ++round) {
        const Word choice = state.limb[1] >> 7U;
        switch (choice % 5) {
        case 0:
            absorb(&state, &in_constant);
            break;
        case 1:
            absorb(&state, pointers[round % 2]);
            break;
        case 2:
            state.limb[1] += pick(state, choice, bytes[2] + 1);
            continue;
        default:
            absorb(&state, choice % 3 == 0 ? &in_global[1] : &history[choice % 8]);
        }
        state.limb[1] ^= state.limb[3] << 5U | state.limb[3] >> 27U;
        history[round % 8] = state;
    }
    return state;
}

} // namespace sample
