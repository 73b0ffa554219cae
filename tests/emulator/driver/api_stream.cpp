// The driver API: streams.
#include "driver/queue.hpp"

using namespace emulator;

CUresult cuStreamCreate(CUstream* phStream, unsigned int Flags) {
    return enter(__func__, [&](Call& call) {
        auto stream = std::make_shared<Stream>();
        stream->context = &call.context();
        stream->blocking = Flags == CU_STREAM_DEFAULT;
        require(Flags <= CU_STREAM_NON_BLOCKING, CUDA_ERROR_INVALID_VALUE, "unknown flags");
        CUstream& handle = output(phStream);
        handle = call.driver.streams.add(std::move(stream), call.driver.handles_given);
    });
}

CUresult cuStreamDestroy(CUstream hStream) {
    return enter_to_release(__func__, [&](Call& call) {
        const std::shared_ptr<Stream> stream = call.driver.streams.at(hStream);
        call.check(*stream->context);
        complete(call, tail(call, stream)); // the work of a destroyed stream still happens
        call.driver.streams.objects.erase(hStream);
    });
}

CUresult cuStreamSynchronize(CUstream hStream) {
    return enter(__func__, [&](Call& call) { wait(call, tail(call, call.stream(hStream))); });
}
