// What the GPU backends share.
#pragma once

#include "pairwarp/errors.hpp"

#include <dlfcn.h>
#include <unistd.h>

#include <atomic>
#include <map>
#include <memory>
#include <mutex>
#include <string>

namespace pairwarp {

/// There is no driver, or it has no device: nothing to warn anyone of.
class NoDevice : public DeviceError {
public:
    using DeviceError::DeviceError;
};

/// What a multiprocessor can hold of a kernel that takes all its registers.
constexpr std::size_t threads_per_multiprocessor = 256;

/// A thread does best with a full segment of rows. Where a watchdog may end a long launch, it gets
/// one row, which keeps a launch to about one pairing's latency.
constexpr std::size_t rows_per_thread(bool has_watchdog) {
    return has_watchdog ? 1 : 8;
}

/// One object for each key, for as long as anyone holds it. Use it only once the driver has
/// answered, which it never does in a child that a fork may have left with the mutex locked.
template <class Key, class Object>
class Shared {
public:
    template <class... Arguments>
    std::shared_ptr<Object> get(const Key& key, const Arguments&... arguments) {
        const std::scoped_lock lock(mutex_);
        std::shared_ptr<Object> object = objects_[key].lock();
        if (!object) {
            object = std::make_shared<Object>(arguments...);
            objects_[key] = object;
        }
        return object;
    }

private:
    std::mutex mutex_;
    std::map<Key, std::weak_ptr<Object>> objects_;
};

/// A driver's shared library. It is never closed, since its threads outlive every use of it.
class DriverLibrary {
public:
    /// Throws NoDevice, with `advice` on what to install, if it cannot be loaded.
    DriverLibrary(const char* file, const std::string& advice)
        : handle_(dlopen(file, RTLD_NOW | RTLD_LOCAL)), file_(file) {
        if (handle_ == nullptr) {
            throw NoDevice(advice + " (" + dlerror() + ")");
        }
    }

    template <class Function>
    void look_up(Function& function, const char* name) const {
        function = reinterpret_cast<Function>(dlsym(handle_, name));
        if (function == nullptr) {
            throw DeviceError(std::string(file_) + " lacks " + name + ": update the driver");
        }
    }

private:
    void* handle_;
    const char* file_;
};

/// The functions that `load` returns, loaded once for the process. A forked child inherits a
/// driver's state, but not its threads, so any call of them there might hang.
template <class Functions, Functions (*load)()>
class LoadedDriver {
public:
    /// Throws what `load` does, and DeviceError in a child that was forked after their use.
    static const Functions& get() {
        if (const pid_t owner = owner_; owner != 0 && owner != getpid()) {
            throw DeviceError("a forked child cannot use the GPU driver that its parent started: "
                              "use multiprocessing's \"spawn\" start method, or the CPU");
        }
        static const Functions functions =
            load_as_owner(); // if it throws, a later call tries again
        loaded_ = &functions;
        return functions;
    }

    /// Null unless this very process has loaded them.
    static const Functions* if_ours() noexcept {
        return owner_ == getpid() ? loaded_.load() : nullptr;
    }

private:
    /// The owner is noted first, since a child that is forked meanwhile would wait for ever.
    static Functions load_as_owner() {
        owner_ = getpid();
        try {
            return load();
        } catch (...) {
            owner_ = 0;
            throw;
        }
    }

    static inline std::atomic<pid_t> owner_ = 0;
    static inline std::atomic<const Functions*> loaded_ = nullptr;
};

} // namespace pairwarp
