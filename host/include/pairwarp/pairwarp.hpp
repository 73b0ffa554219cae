// The whole C++ interface.
#pragma once

#include "pairwarp/column.hpp"
#include "pairwarp/devices.hpp"
#include "pairwarp/engine.hpp"
#include "pairwarp/errors.hpp"
#include "pairwarp/proofs.hpp"
#include "pairwarp/result.hpp"
#include "pairwarp/verifier.hpp"
