// Compiles MODULE_SOURCE for one curve, with kernel names that start with MODULE_NAME.

#include "targets/cuda/language.h"

#include "constants.h"

#include "targets/one_lane.h"

#include "limbs_ptx.h"

#include "targets/fp_packed.h"

#include "targets/cuda/block.h"
#include "targets/cuda/warp.h"

// One thread an item; the body runs at most once.
#define FOR_EACH_ITEM(item, count)                                                                 \
    for (u32 item = blockIdx.x * blockDim.x + threadIdx.x; (item) < (count); (item) = (count))

#include MODULE_SOURCE
