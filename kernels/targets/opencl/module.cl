// MODULE_SOURCE for one curve. The build preprocesses this into the one text that a driver compiles.

#include "targets/opencl/language.h"

#include "constants.h"

#include "targets/one_lane.h"

#include "targets/limbs_portable.h"

#include "targets/limbs_by_rows.h"

#include "targets/fp_packed.h"

#include "targets/opencl/block.h"
#include "targets/opencl/warp.h"

// One work-item an item; the body runs at most once.
#define FOR_EACH_ITEM(item, count)                                                                 \
    for (u32 item = (u32)get_global_id(0); (item) < (count); (item) = (count))

#include MODULE_SOURCE
