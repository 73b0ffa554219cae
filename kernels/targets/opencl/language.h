// The kernel language in OpenCL C 1.2: qualifiers and integer types.
#pragma once

#define INLINE static inline __attribute__((always_inline))
#define OUTLINE static __attribute__((noinline))
#define GLOBAL __global
#define CONSTANT __constant
#define TABLE __constant
#define ALIGNED(bytes) __attribute__((aligned(bytes)))
#define UNROLL _Pragma("unroll")
#define NO_UNROLL _Pragma("unroll 1")
#define UNROLL_ROWS NO_UNROLL // a whole product, unrolled, takes a driver too long to compile
#define REQUIRE_BOUND(condition) ((void)0)
#define HELD(type) type

// Names a constant for a function that takes private memory. No pointer may lead to both, so here
// it is a copy.
#define PRIVATE_CONSTANT(name, stored) const fp_stored name = stored

// A kernel is named as in CUDA.
#define JOIN_EXPANDED(prefix, name) prefix##_##name
#define JOIN(prefix, name) JOIN_EXPANDED(prefix, name)
#define KERNEL(name) __kernel void JOIN(MODULE_NAME, name)

typedef uchar u8;
typedef uint u32;
typedef ulong u64;
typedef char i8;
typedef int i32;
typedef long i64;
