// Stream order. Work runs as late as it may: when a thread waits for it, and on that thread.
#pragma once

#include "driver/call.hpp"

namespace emulator {

/// The message of a failure that a test asked for, which is not printed.
constexpr std::string_view injected_failure = "an injected failure of a kernel";

/// Appends an operation, and orders it with the legacy default stream.
Ticket submit(Call& call, const std::shared_ptr<Stream>& stream, Operation operation);

/// Stands for all that a wait for `stream` waits for.
Ticket tail(Call& call, const std::shared_ptr<Stream>& stream);

/// Runs the ticket's work and what that depends on, unlocking the driver meanwhile. A failure
/// becomes the context's sticky error, and its remaining work is dropped.
void complete(Call& call, const Ticket& ticket);

/// Completes every stream of a context.
void complete_all(Call& call, const Context& context);

/// Completes the ticket's work, and then fails the call if its context has a sticky error.
void wait(Call& call, const Ticket& ticket);

} // namespace emulator
