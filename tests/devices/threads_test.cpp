// Threads that share a Verifier. `make sanitize` runs this under ThreadSanitizer.
#include "host/batch.hpp"
#include "host/cache_folder.hpp"
#include "support/catch.hpp"
#include "support/tested_device.hpp"

#include <future>
#include <latch>

namespace pairwarp::test {
namespace {

struct Interrupted : std::exception {};

TEST_CASE("eight threads share one Verifier, and one of them cancels a call") {
    const CacheFolder cache; // empty, so that a GPU also times its layouts
    constexpr int threads = 8;
    const std::string scheme = "min-pk-pop";
    Options options;
    options.devices = {tested_device()};
    options.threads = 2;
    const Verifier verifier(scheme, {}, options);

    // Each batch has its bad row in another place, so that no thread can pass on another's
    // verdicts.
    const Batch bad = rows_named(vector_rows(scheme), {"negated"});
    std::vector<Batch> batches;
    batches.reserve(threads);
    for (int k = 0; k < threads; ++k) {
        batches.push_back(with_rows_at(valid_rows(scheme, threads), k, {bad.front()}));
    }

    std::latch ready(threads);
    const auto work = [&](int k) {
        ready.arrive_and_wait(); // all meet a Verifier that has done nothing yet
        if (k == 0) {
            try {
                verify(verifier, batches[k], [](std::size_t, std::size_t) { throw Interrupted{}; });
            } catch (const Interrupted&) {
                return verify(verifier, batches[k]);
            }
            throw std::logic_error("the call was not cancelled");
        }
        return verify(verifier, batches[k]);
    };
    std::vector<std::future<Result>> results;
    results.reserve(threads);
    for (int k = 0; k < threads; ++k) {
        results.push_back(std::async(std::launch::async, work, k));
    }
    for (int k = 0; k < threads; ++k) {
        check_verdicts(results[k].get(), batches[k]);
    }
}

} // namespace
} // namespace pairwarp::test
