// The kernel language on a CPU: qualifiers and integer types.
#pragma once

#include <stdint.h>

#define INLINE static inline __attribute__((always_inline))
#define OUTLINE static __attribute__((noinline, unused))
#define GLOBAL
#define CONSTANT const
#define TABLE static __attribute__((unused)) constexpr
#define ALIGNED(bytes) __attribute__((aligned(bytes)))
#ifdef PAIRWARP_MODELLED
#define UNROLL // unrolled calls of the model take minutes to compile
#else
#define UNROLL _Pragma("GCC unroll 64")
#endif
#define NO_UNROLL _Pragma("GCC unroll 1")
#define UNROLL_ROWS UNROLL
#ifdef TARGET_ARM64 // g++ would rebuild each limb that it knows from four immediates, row after row
#define PRIVATE_CONSTANT(name, stored)                                                             \
    const fp_stored* name##_address = &(stored);                                                   \
    __asm__("" : "+r"(name##_address));                                                            \
    const fp_stored name = *name##_address
#else
#define PRIVATE_CONSTANT(name, stored) const fp_stored& name = stored
#endif
#define HELD(type) type& // NOLINT(bugprone-macro-parentheses)
#define HAS_LARGE_STACK  // a kernel may take a megabyte
#define KERNEL_FUNCTION(name) name##_kernel
#define KERNEL(name) static void KERNEL_FUNCTION(name)

static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__);

typedef uint8_t u8;
typedef uint32_t u32;
typedef uint64_t u64;
typedef int8_t i8;
typedef int32_t i32;
typedef int64_t i64;

// A checked build asserts the bounds that the formulas rely on.
#ifdef PAIRWARP_CHECKED
#include <stdio.h>
#include <stdlib.h>

[[noreturn]] OUTLINE void bound_failed(const char* condition, const char* file, int line) {
    fprintf(stderr, "%s:%d: bound failed: %s\n", file, line, condition);
    abort();
}
#define REQUIRE_BOUND(condition)                                                                   \
    ((condition) ? (void)0 : bound_failed(#condition, __FILE__, __LINE__))
#else
#define REQUIRE_BOUND(condition) ((void)0)
#endif
