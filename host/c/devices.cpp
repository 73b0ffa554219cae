// The C interface to the process's devices.
#include "results.hpp"

using namespace pairwarp;
using namespace pairwarp::c;

pairwarp_outcome pairwarp_list_devices(void (*visit)(void* context, pairwarp_device device),
                                       void* context, pairwarp_error* error) {
    return guarded(error, {}, [&] {
        required(visit, "visit");
        for (const DeviceInfo& device : devices()) {
            visit(context, {device.id.c_str(), device.name.c_str(),
                            device.usable ? nullptr : device.reason.c_str()});
        }
        return PAIRWARP_OK;
    });
}

pairwarp_outcome pairwarp_release_devices(pairwarp_error* error) {
    return guarded(error, {}, [] {
        release_devices();
        return PAIRWARP_OK;
    });
}
