// The kernel language in CUDA: qualifiers and integer types.
#pragma once

#define INLINE static __device__ __forceinline__
#define OUTLINE static __device__ __noinline__
#define GLOBAL
#define CONSTANT const
#define TABLE static __constant__ const
#define ALIGNED(bytes) __align__(bytes)
#define UNROLL _Pragma("unroll")
#define NO_UNROLL _Pragma("unroll 1")
#define REQUIRE_BOUND(condition) ((void)0)
#define HELD(type) type // an operand that is read often: a copy here, and a reference on a CPU
#define PRIVATE_CONSTANT(name, stored) const fp_stored& name = stored

// A kernel is named after its curve and module, as in bls12_381_thread_miller_loop, so that a
// profiler tells them apart.
#define JOIN_EXPANDED(prefix, name) prefix##_##name
#define JOIN(prefix, name) JOIN_EXPANDED(prefix, name)
#define KERNEL(name) extern "C" __global__ void JOIN(MODULE_NAME, name)

typedef unsigned char u8;
typedef unsigned int u32;
typedef unsigned long long u64;
typedef signed char i8;
typedef int i32;
typedef long long i64;
