// A kernel for Fp and one for Fp2, whose arithmetic no shipped kernel shows by itself.
#pragma once

#include "field/fp2.h"
#include "operations.h"
#if HAS_ZCASH_ENCODING
#include "field/square_root.h"
#endif

#define TEMPLATE "../tests/kernels/probes/fields.inc.h"
#include "field/each_field.h"

#define FIELD_PROBES(X) X(fp_probe) X(fp2_probe)
#define MODULE_KERNELS(X) FIELD_PROBES(X)
