// The driver API: streams and events.
#include "driver/queue.hpp"

using namespace emulator;

namespace {

void wait(Call& call, const Ticket& ticket) {
    complete(call, ticket);
    call.check(*ticket.stream->context);
}

} // namespace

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

CUresult cuStreamQuery(CUstream hStream) {
    return enter(__func__, [&](Call& call) { poll(call, tail(call, call.stream(hStream))); });
}

CUresult cuStreamWaitEvent(CUstream hStream, CUevent hEvent, unsigned int Flags) {
    return enter(__func__, [&](Call& call) {
        const std::shared_ptr<Stream> stream = call.stream(hStream);
        const std::shared_ptr<Event> event = call.driver.events.at(hEvent);
        require(Flags == CU_EVENT_WAIT_DEFAULT, CUDA_ERROR_INVALID_VALUE, "unknown flags");
        if (event->time) {
            submit(call, stream, {{}, {event->captured}, {}});
        }
    });
}

CUresult cuEventCreate(CUevent* phEvent, unsigned int Flags) {
    return enter(__func__, [&](Call& call) {
        auto event = std::make_shared<Event>();
        event->context = &call.context();
        event->timed = (Flags & CU_EVENT_DISABLE_TIMING) == 0;
        require(Flags <= (CU_EVENT_BLOCKING_SYNC | CU_EVENT_DISABLE_TIMING),
                CUDA_ERROR_INVALID_VALUE, "unknown flags");
        CUevent& handle = output(phEvent);
        handle = call.driver.events.add(std::move(event), call.driver.handles_given);
    });
}

CUresult cuEventDestroy(CUevent hEvent) {
    return enter_to_release(__func__, [&](Call& call) {
        call.check(*call.driver.events.at(hEvent)->context);
        call.driver.events.objects.erase(hEvent);
    });
}

CUresult cuEventRecord(CUevent hEvent, CUstream hStream) {
    return enter(__func__, [&](Call& call) {
        const std::shared_ptr<Stream> stream = call.stream(hStream);
        const std::shared_ptr<Event> event = call.driver.events.at(hEvent);
        require(event->context == stream->context, CUDA_ERROR_INVALID_HANDLE,
                "the event and the stream are of different contexts");
        event->time = std::make_shared<double>();
        event->captured = submit(call, stream, {{}, {}, event->time});
    });
}

CUresult cuEventSynchronize(CUevent hEvent) {
    return enter(__func__, [&](Call& call) {
        const Event event = *call.driver.events.at(hEvent);
        if (event.time) {
            wait(call, event.captured);
        }
    });
}

CUresult cuEventQuery(CUevent hEvent) {
    return enter(__func__, [&](Call& call) {
        const Event event = *call.driver.events.at(hEvent);
        call.check(*event.context);
        if (event.time) {
            poll(call, event.captured);
        }
    });
}

CUresult cuEventElapsedTime(float* pMilliseconds, CUevent hStart, CUevent hEnd) {
    return enter(__func__, [&](Call& call) {
        const auto time_of = [&](CUevent handle) {
            const std::shared_ptr<Event> event = call.driver.events.at(handle);
            call.check(*event->context);
            require(event->time && event->timed, CUDA_ERROR_INVALID_HANDLE,
                    "an event was never recorded, or has timing disabled");
            require(event->captured.stream->completed >= event->captured.count,
                    CUDA_ERROR_NOT_READY, "an event has not completed");
            return *event->time;
        };
        const double start = time_of(hStart);
        output(pMilliseconds) = static_cast<float>(time_of(hEnd) - start);
    });
}

// The name before CUDA 12.8, which the driver still exports.
#undef cuEventElapsedTime
extern "C" [[gnu::visibility("default")]] CUresult cuEventElapsedTime(float* milliseconds,
                                                                      CUevent start, CUevent end) {
    return cuEventElapsedTime_v2(milliseconds, start, end);
}
