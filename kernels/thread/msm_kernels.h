// What a multi-scalar multiplication with public scalars needs besides sums of lists.
// host/stages/msm/public.cpp plans it.
#pragma once

#include "thread/group_kernels.h"

#define TEMPLATE "thread/msm_kernels.inc.h"
#include "field/each_field.h"

#ifdef HAS_LARGE_STACK
#define TEMPLATE "thread/affine_sums.inc.h"
#include "field/each_field.h"
#define AFFINE_SUM_KERNELS(X) X(g1_affine_sum) X(g2_affine_sum)
#else
#define AFFINE_SUM_KERNELS(X)
#endif

#define MSM_POINT_KERNELS(X, group)                                                                \
    X(group##_small_multiples) X(group##_with_images) X(group##_weigh_windows)
#define MSM_KERNELS(X) MSM_POINT_KERNELS(X, g1) MSM_POINT_KERNELS(X, g2) AFFINE_SUM_KERNELS(X)
