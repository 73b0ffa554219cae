// A value that is computed when it is first needed.
#pragma once

#include "reference/counters.hpp"

#include <memory>
#include <mutex>

namespace pairwarp::reference {

template <class T>
class Lazy {
public:
    /// No lock is held while `make` runs, since it may be interrupted: threads that race each
    /// compute the value, and the first is kept. The work is set-up, so it is not counted.
    template <class Make>
    const T& get(Make make) const {
        std::unique_lock lock(mutex_);
        if (!value_) {
            lock.unlock();
            const Uncounted setting_up;
            auto made = std::make_unique<T>(make());
            lock.lock();
            if (!value_) {
                value_ = std::move(made);
            }
        }
        return *value_;
    }

private:
    mutable std::mutex mutex_;
    mutable std::unique_ptr<T> value_;
};

} // namespace pairwarp::reference
