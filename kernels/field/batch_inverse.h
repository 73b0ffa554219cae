// Many inversions for the price of one, in Fp and Fp2.
#pragma once

#include "abi.h"
#include "field/fp2.h"

#define TEMPLATE "field/batch_inverse.inc.h"
#include "field/each_field.h"
