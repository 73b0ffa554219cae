#include "backends/process.hpp"

#include "pairwarp/errors.hpp"

#include <pthread.h>
#include <sys/random.h>
#include <unistd.h>

#include <memory>

namespace pairwarp {
namespace {

pthread_mutex_t process_mutex = PTHREAD_MUTEX_INITIALIZER; // which has no destructor to run at exit

void lock() {
    pthread_mutex_lock(&process_mutex);
}

void unlock() {
    pthread_mutex_unlock(&process_mutex);
}

[[maybe_unused]] const int fork_handlers = pthread_atfork(lock, unlock, unlock);

} // namespace

ProcessLock::ProcessLock() {
    lock();
}

ProcessLock::~ProcessLock() {
    unlock();
}

std::mutex& ProcessMutex::get() {
    const ProcessLock held;
    if (owner_ != getpid()) {
        owner_ = getpid();
        std::construct_at(&mutex_);
    }
    return mutex_;
}

void fill_with_secret(std::span<std::byte> bytes) {
    if (getentropy(bytes.data(), bytes.size()) != 0) {
        throw Error("the operating system gave no randomness");
    }
}

} // namespace pairwarp
