#include "driver/queue.hpp"

namespace emulator {
namespace {

/// The unfinished work that the legacy default stream makes new work in `stream` wait for.
std::vector<Ticket> implicit_order(const Driver& driver, const std::shared_ptr<Stream>& stream) {
    std::vector<Ticket> tickets;
    const auto add = [&](const std::shared_ptr<Stream>& other) {
        if (other->completed < other->submitted) {
            tickets.push_back({other, other->submitted});
        }
    };
    if (stream == stream->context->default_stream) {
        for (const auto& [handle, other] : driver.streams.objects) {
            if (other->context == stream->context && other->blocking) {
                add(other);
            }
        }
    } else if (stream->blocking) {
        add(stream->context->default_stream);
    }
    return tickets;
}

/// Runs an operation with the driver unlocked.
void perform(Call& call, Context& context, const Operation& operation) {
    if (!operation.run || context.sticky_error != CUDA_SUCCESS) {
        return;
    }
    std::optional<Failure> failed;
    call.lock.unlock();
    try {
        operation.run();
    } catch (const Failure& failure) {
        failed = failure;
    } catch (const std::exception& error) {
        failed.emplace(CUDA_ERROR_UNKNOWN, error.what());
    }
    call.lock.lock();
    if (failed) {
        context.sticky_error = failed->code;
        call.driver.report(failed->what(), failed->what() == injected_failure);
    }
}

} // namespace

Ticket submit(Call& call, const std::shared_ptr<Stream>& stream, Operation operation) {
    for (Ticket& ticket : implicit_order(call.driver, stream)) {
        operation.after.push_back(std::move(ticket));
    }
    stream->queue.push_back(std::move(operation));
    return {stream, ++stream->submitted};
}

Ticket tail(Call& call, const std::shared_ptr<Stream>& stream) {
    if (stream == stream->context->default_stream && !implicit_order(call.driver, stream).empty()) {
        return submit(call, stream, {});
    }
    return {stream, stream->submitted};
}

void complete(Call& call, const Ticket& ticket) {
    Stream& stream = *ticket.stream;
    while (stream.completed < ticket.count) {
        if (stream.running) {
            call.driver.progress.wait(call.lock);
            continue;
        }
        const Operation operation = std::move(stream.queue.front());
        stream.queue.pop_front();
        stream.running = true;
        for (const Ticket& earlier : operation.after) {
            complete(call, earlier);
        }
        perform(call, *stream.context, operation);
        stream.running = false;
        ++stream.completed;
        call.driver.progress.notify_all();
    }
}

void complete_all(Call& call, const Context& context) {
    std::vector<Ticket> tickets{{context.default_stream, context.default_stream->submitted}};
    for (const auto& [handle, stream] : call.driver.streams.objects) {
        if (stream->context == &context) {
            tickets.push_back({stream, stream->submitted});
        }
    }
    for (const Ticket& ticket : tickets) {
        complete(call, ticket);
    }
}

void wait(Call& call, const Ticket& ticket) {
    complete(call, ticket);
    call.check(*ticket.stream->context);
}

} // namespace emulator
