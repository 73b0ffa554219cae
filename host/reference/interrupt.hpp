// How a caller, such as Python on Ctrl-C, stops a long computation.
#pragma once

namespace pairwarp::reference {

/// A function that throws if the computation should stop. It is called often, so it must be cheap.
using InterruptCheck = void (*)();

inline thread_local InterruptCheck interrupt_check = nullptr;

/// Every loop whose length depends on the input calls this once a turn.
inline void poll_interrupt() {
    if (interrupt_check != nullptr) {
        interrupt_check();
    }
}

} // namespace pairwarp::reference
