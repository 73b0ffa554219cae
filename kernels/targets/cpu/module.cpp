// Compiles MODULE_SOURCE for one curve and one CPU target, and exports its kernels as MODULE_NAME.
//
// This file may be built with instructions that the CPU lacks. So it has no static initialiser,
// and no function that the linker could share with other files.

#include "targets/cpu/kernel.hpp"
#include "targets/cpu/language.h"

#include <string.h>
#include <utility>

#ifdef __AVX__
#include <immintrin.h>
#elif defined(__ARM_NEON)
#include <arm_neon.h>
#endif

namespace {

thread_local const bool* stop_flag = nullptr;

INLINE bool may_go_on() {
    return !__atomic_load_n(stop_flag, __ATOMIC_RELAXED);
}

#include "constants.h"

#ifdef LANES
#include "targets/cpu/vector_lanes.h"
#if LIMB_BITS == 52
#include "targets/cpu/fp_ifma.h"
#else
#include "targets/cpu/fp_narrow.h"
#endif
#define FOR_EACH_ITEM(item, count)                                                                 \
    for (u32 first_item = 0; first_item < (count) && may_go_on(); first_item += LANES)             \
        if (const word item = items_from(first_item, count); true)
#else
#include "targets/one_lane.h"
#if defined(TARGET_ADX) && LIMBS <= 10 // a longer row does not fit the registers
#include "limbs_adx.h"
#elif defined(TARGET_ARM64) && defined(__GCC_ASM_FLAG_OUTPUTS__) // Clang has them from 17
#include "limbs_arm64.h"
#else
#include "targets/limbs_portable.h"
#endif
#include "targets/limbs_by_rows.h"

#include "targets/cpu/fp_scalar.h"
#define FOR_EACH_ITEM(item, count) for (u32 item = 0; (item) < (count) && may_go_on(); (item)++)
#endif

#include "targets/cpu/stored.h"

#include MODULE_SOURCE

template <class T>
T argument(const void* source) {
    T value;
    memcpy(static_cast<void*>(&value), source, sizeof(T));
    return value;
}

template <auto Function>
struct Entry;

template <class... Parameters, void (*Function)(Parameters...)>
struct Entry<Function> {
    static constexpr unsigned sizes[] = {sizeof(Parameters)..., 0};

    static void run(const void* const* arguments, const bool* stop) {
        stop_flag = stop;
        [arguments]<size_t... I>(std::index_sequence<I...>) {
            Function(argument<Parameters>(arguments[I])...);
        }(std::index_sequence_for<Parameters...>{});
#ifdef __AVX__
        _mm256_zeroupper(); // once a launch: the build turns off the compiler's one a call
#endif
    }
};

} // namespace

#define EXPORT(name) {#name, Entry<name##_kernel>::sizes, Entry<name##_kernel>::run},
extern "C" constinit const pairwarp::CpuKernel MODULE_NAME[] = {MODULE_KERNELS(EXPORT){}};
