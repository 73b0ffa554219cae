// The blocks of cuda/block.h in OpenCL, where they are work-groups with local memory.
#pragma once

#include "abi.h"

typedef struct ALIGNED(16) {
    u32 limbs[4];
} quad;

// The backend passes that memory to a kernel as its last argument.
#define SHARED __local
#define SHARED_MEMORY block_memory
#define AND_BLOCK_MEMORY(...) (__VA_ARGS__, __local quad * block_memory)
#define SLOT_KERNEL(name) KERNEL(name) AND_BLOCK_MEMORY

INLINE u32 index_in_block(void) {
    return (u32)get_local_id(0);
}

INLINE u32 index_in_grid(void) {
    return (u32)get_global_id(0);
}
