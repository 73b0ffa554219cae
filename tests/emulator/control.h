// What a test can ask of the emulated driver. docs/development/emulator.md lists the settings and
// counters. Every function may be called from any thread, and before cuInit.
#pragma once

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

/// Changes a setting, as the variable PAIRWARP_EMULATOR_<NAME> does when the library is loaded.
/// Returns zero, or nonzero with nothing changed if the name or the value is bad.
int pairwarp_emulator_set(const char* name, const char* value);

/// Puts every setting back to the environment's, clears sticky errors, and resets the counters.
/// Contexts, memory and other resources stay as they are.
void pairwarp_emulator_reset(void);

/// Zeroes the counters, except those of live resources. The peak restarts from the live bytes.
void pairwarp_emulator_reset_counters(void);

/// A counter's value, or -1 for an unknown name. `kernels` is a shell pattern for the kernels to
/// sum over, or null for all of them.
int64_t pairwarp_emulator_count(const char* counter, const char* kernels);

/// The name of each kernel launched since the counters were reset, in the order of first launch;
/// null past the last. The text lasts until the calling thread calls this again.
const char* pairwarp_emulator_kernel_name(size_t index);

/// Why the latest failed call or kernel failed. The text lasts as above.
const char* pairwarp_emulator_last_error(void);

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif
