// What belongs to the whole process: its locks, which survive a fork, and its randomness.
#pragma once

#include <sys/types.h>

#include <cstddef>
#include <mutex>
#include <span>

namespace pairwarp {

/// Holds the one lock on the state that the process's calls share. A fork waits for it, so a child
/// finds that state whole. Hold it briefly: never across a call of a driver or of the user.
class ProcessLock {
public:
    ProcessLock();
    ~ProcessLock();
    ProcessLock(const ProcessLock&) = delete;
    ProcessLock& operator=(const ProcessLock&) = delete;
};

/// A mutex for long work, which a forked child finds unlocked. It must guard no data, since the
/// fork may have cut that work short.
class ProcessMutex {
public:
    std::mutex& get();

private:
    std::mutex mutex_;
    pid_t owner_ = 0;
};

/// Fills at most 256 bytes from the operating system. Throws Error if it gives none.
void fill_with_secret(std::span<std::byte> bytes);

template <class T>
T draw_secret() {
    T secret{};
    fill_with_secret(std::as_writable_bytes(std::span(&secret, 1)));
    return secret;
}

} // namespace pairwarp
