// The C interface to the process's devices.
#include "boundary.hpp"

pairwarp_outcome pairwarp_release_devices(pairwarp_error* error) {
    return pairwarp::c::guarded(error, {}, [] {
        pairwarp::release_devices();
        return PAIRWARP_OK;
    });
}
