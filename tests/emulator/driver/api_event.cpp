// The driver API: events. Their times are the interpreter's, and say nothing of a card's.
#include "driver/queue.hpp"

using namespace emulator;

CUresult cuEventCreate(CUevent* phEvent, unsigned int Flags) {
    return enter(__func__, [&](Call& call) {
        auto event = std::make_shared<Event>();
        event->context = &call.context();
        require(Flags == CU_EVENT_DEFAULT, CUDA_ERROR_NOT_SUPPORTED, "no flag is emulated");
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
        const std::shared_ptr<Event> event = call.driver.events.at(hEvent);
        const std::shared_ptr<Stream> stream = call.current_stream(hStream);
        require(event->context == stream->context, CUDA_ERROR_INVALID_HANDLE,
                "the event is not of the stream's context");
        const auto run = [time = event->time] { *time = std::chrono::steady_clock::now(); };
        event->ticket = submit(call, stream, {run, {}});
    });
}

CUresult cuEventSynchronize(CUevent hEvent) {
    return enter(__func__, [&](Call& call) {
        if (const Ticket ticket = call.driver.events.at(hEvent)->ticket; ticket.stream) {
            wait(call, ticket);
        }
    });
}

CUresult cuEventElapsedTime(float* pMilliseconds, CUevent hStart, CUevent hEnd) {
    return enter(__func__, [&](Call& call) {
        const auto time_of = [&](CUevent handle) {
            const std::shared_ptr<Event> event = call.driver.events.at(handle);
            const auto& [stream, count] = event->ticket;
            require(stream != nullptr, CUDA_ERROR_INVALID_HANDLE, "the event was never recorded");
            require(stream->completed >= count, CUDA_ERROR_NOT_READY, "the event is still to come");
            return *event->time;
        };
        output(pMilliseconds) =
            std::chrono::duration<float, std::milli>(time_of(hEnd) - time_of(hStart)).count();
    });
}
