#include "hollow_stream.hpp"

#include "abi.h"
#include "backends/cpu/cpu.hpp"
#include "h100.hpp"
#include "stages/formats.hpp"

#include <sys/mman.h>

#include <algorithm>
#include <chrono>
#include <cstring>
#include <ctime>
#include <functional>
#include <thread>

namespace pairwarp {
namespace hollow {
namespace {

using Seconds = std::chrono::duration<double>;
using Time = std::chrono::time_point<std::chrono::steady_clock, Seconds>;
using Contents = std::vector<std::uint8_t>;

/// Anything larger than these is pretended.
constexpr std::size_t most_real_threads = 300;
constexpr std::size_t most_real_bytes = std::size_t{1} << 16;

constexpr std::size_t staging_bytes = std::size_t{64} << 20; // as in the CUDA backend
constexpr double bus_bytes_a_second = 25e9;
constexpr std::size_t value_bytes = std::size_t{12} * 48;

/// About what a row costs a kernel, in products of Fp. Only the proportions matter.
struct Cost {
    std::string_view kernel;
    double products;
    std::size_t offsets_argument = 0; ///< if a thread takes a segment of rows
};

constexpr auto costs = std::to_array<Cost>({
    {"g1_decode_rows", 450},
    {"g2_decode_rows", 950},
    {"g1_check_subgroup", 1050},
    {"g2_check_subgroup", 1200},
    {"expand_messages", 100},
    {"g2_map_rows", 2200},
    {"g1_normalize", 70, 3},
    {"g2_normalize", 90, 3},
    {"g1_randomized_sum", 550, 4},
    {"g2_randomized_sum", 1400, 4},
    {"g1_sum", 12, 5},
    {"g2_sum", 35, 5},
    {"g2_weigh_bit_sums", 3000},
    {"miller_loop", 5100, 4},
    {"twisted_miller_loop", 7100, 4},
    {"gt_product", 54, 3},
    {"final_exponentiation", 7700},
});

/// What the streams share.
struct Card {
    std::mutex mutex;
    Mode mode = Mode::rehearsal;
    double product_seconds = 0;
    Time free_at;
    Totals totals;
    std::map<std::pair<std::string, std::size_t>, Contents> recordings; ///< by kernel and size
};

Card& card() {
    static Card shared;
    return shared;
}

double thread_seconds() {
    timespec now{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return static_cast<double>(now.tv_sec) + 1e-9 * static_cast<double>(now.tv_nsec);
}

/// A scope whose CPU time is the device's, and not the host's.
class Pretending {
public:
    Pretending() = default;
    Pretending(const Pretending&) = delete;
    Pretending& operator=(const Pretending&) = delete;
    ~Pretending() {
        const double seconds = thread_seconds() - start_;
        const std::scoped_lock lock(card().mutex);
        card().totals.pretend_seconds += seconds;
    }

private:
    double start_ = thread_seconds();
};

std::uint8_t* pointer(Address address) {
    return reinterpret_cast<std::uint8_t*>(address); // NOLINT(performance-no-int-to-ptr)
}

template <class T>
T argument(const Launch& launch, std::size_t position) {
    return *static_cast<const T*>(launch.arguments[position].value);
}

class HollowStream final : public Stream {
public:
    Address allocate(std::size_t size) override {
        void* block = mmap(nullptr, size, PROT_READ | PROT_WRITE,
                           MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
        if (block == MAP_FAILED) {
            throw std::bad_alloc();
        }
        return blocks_.emplace(reinterpret_cast<Address>(block), size).first->first;
    }

    void release(Address address) noexcept override {
        munmap(pointer(address), blocks_.extract(address).mapped());
    }

    void clear(Address address, std::size_t size) override {
        pretend(size, [&] { cpu_->clear(address, size); });
    }

    void copy(Address destination, std::size_t offset, Address source, std::size_t size) override {
        pretend(size, [&] { cpu_->copy(destination, offset, source, size); });
    }

    void upload(Address destination, std::size_t size, const Fill& fill) override {
        if (size > staging_bytes) {
            throw DeviceError("the model takes no upload that is larger than its pinned memory");
        }
        const std::span source(stage(size), size);
        fill(source);
        if (size >= 4) {
            std::memcpy(&last_words_[destination], source.last(4).data(), 4);
        }
        pretend(size, [&] { std::ranges::copy(source, pointer(destination)); });
    }

    // The values of a large launch are whatever the pinned memory holds.
    void download(std::span<std::uint8_t> destination, Address source,
                  std::size_t offset) override {
        const bool is_hollow = offset == 0 && source == std::exchange(hollow_values_, 0);
        for (std::size_t done = 0; done < destination.size(); done += staging_bytes) {
            const std::size_t size = std::min(destination.size() - done, staging_bytes);
            const std::uint8_t* pinned = stage(size);
            wait();
            std::memcpy(&destination[done], is_hollow ? pinned : pointer(source) + offset + done,
                        size);
        }
        if (is_hollow) {
            std::ranges::fill(destination.last(value_bytes), 1);
        }
    }

    void launch(const Launch& launch) override {
        const Pretending pretending;
        if (card().mode == Mode::rehearsal) {
            cpu_->launch(launch);
            record(launch);
        } else {
            schedule(launch);
            answer(launch);
        }
    }

private:
    static void pretend(std::size_t size, const std::function<void()>& action) {
        if (size <= most_real_bytes || card().mode == Mode::rehearsal) {
            const Pretending pretending;
            action();
        }
    }

    std::uint8_t* stage(std::size_t size) {
        if (staged_ + size > staging_bytes) {
            wait();
        }
        if (card().mode == Mode::modelled) {
            ready_at_ = std::max<Time>(ready_at_, Time::clock::now()) +
                        Seconds(static_cast<double>(size) / bus_bytes_a_second);
        }
        return &staging_[std::exchange(staged_, staged_ + size)];
    }

    void wait() {
        std::this_thread::sleep_until(ready_at_);
        staged_ = 0;
    }

    /// A launch lasts at least as long as one of its threads would on a full device. One that fills
    /// half the lanes has the device to itself, and a smaller one runs beside whatever else does.
    void schedule(const Launch& launch) {
        const auto* const found = std::ranges::find(costs, launch.kernel, &Cost::kernel);
        const bool only_copies = // constants are decoded with no root, and no check of the subgroup
            found == costs.end() || (launch.kernel.ends_with("decode_rows") &&
                                     argument<std::uint32_t>(launch, 4) == affine_format &&
                                     argument<std::uint32_t>(launch, 5) != 0);
        const Cost cost = only_copies ? Cost{launch.kernel, 10} : *found;
        const auto threads = static_cast<double>(launch.threads);
        const double products =
            cost.products * (cost.offsets_argument > 0
                                 ? last_words_[argument<Address>(launch, cost.offsets_argument)]
                                 : threads);
        const std::scoped_lock lock(card().mutex);
        card().totals.products += products;
        const Seconds work(products * card().product_seconds);
        const Time now = Time::clock::now();
        Time start = std::max(now, ready_at_);
        if (2 * launch.threads >= h100_lanes) {
            card().free_at = start = std::max(start, card().free_at);
        }
        card().free_at = std::max(card().free_at, now) + work;
        ready_at_ = start + work * std::max(h100_lanes / threads, 1.0);
    }

    /// The bytes that hold a launch's known answers, if they depend on large launches.
    static std::span<std::uint8_t> known_answers(const Launch& launch) {
        if (launch.kernel.ends_with("check_subgroup")) {
            return {pointer(argument<Address>(launch, 1)), launch.threads};
        }
        if (!launch.kernel.ends_with("encode_rows") || launch.threads == 1) {
            return {};
        }
        std::uint8_t* const output = pointer(argument<Address>(launch, 1));
        if (launch.kernel == "gt_encode_rows") {
            return {output + (launch.threads - 2) * value_bytes, 2 * value_bytes};
        }
        return {output, launch.threads * (launch.kernel == "g1_encode_rows" ? 96 : 192)};
    }

    static void record(const Launch& launch) {
        const std::span<std::uint8_t> bytes = known_answers(launch);
        const std::scoped_lock lock(card().mutex);
        card().recordings[{std::string(launch.kernel), bytes.size()}].assign(bytes.begin(),
                                                                             bytes.end());
    }

    void answer(const Launch& launch) {
        const auto output = [&](std::size_t position, std::size_t width = 1) {
            return std::span(pointer(argument<Address>(launch, position)), launch.threads * width);
        };
        const std::string kernel(launch.kernel);
        const bool is_small = launch.threads <= most_real_threads;
        if (is_small &&
            (kernel.starts_with("g1_") || kernel.starts_with("g2_") || kernel == "gather")) {
            cpu_->launch(launch);
        } else if (kernel.ends_with("decode_rows")) { // a non-member comes last
            std::ranges::fill(output(2), STATUS_VALID);
            if (argument<std::uint32_t>(launch, 5) == 0) {
                output(2).back() = STATUS_NOT_IN_SUBGROUP;
            }
        } else if (kernel == "gt_verdict") { // the chunk, and then pairs of canaries
            for (std::size_t i = 0; i < launch.threads; ++i) {
                output(1)[i] = i > 0 && i % 2 == 0 ? STATUS_MISMATCH : STATUS_VALID;
            }
        } else if (kernel == "gt_encode_rows") {
            hollow_values_ = argument<Address>(launch, 1);
            std::ranges::fill(output(1, value_bytes).last(3 * value_bytes), 1); // and the last row
        } else if (kernel == "randomizer_bits") { // the seed is always the same
            Contents& bits = randomizer_bits_[launch.threads];
            if (const std::span written = output(1, 8); bits.empty()) {
                cpu_->launch(launch);
                bits.assign(written.begin(), written.end());
            }
            std::ranges::copy(bits, output(1, 8).begin());
        }
        if (const std::span<std::uint8_t> bytes = known_answers(launch); !bytes.empty()) {
            const std::scoped_lock lock(card().mutex);
            std::ranges::copy(card().recordings.at({kernel, bytes.size()}), bytes.begin());
            if (kernel == "g1_encode_rows" || kernel == "g2_encode_rows") {
                std::ranges::fill(output(2), STATUS_VALID);
            }
        }
    }

    std::unique_ptr<Stream> cpu_ = open_cpu_device("", product_modules())->open_stream();
    std::map<Address, std::size_t> blocks_;
    std::map<Address, std::uint32_t> last_words_; ///< of each upload: for offsets, the rows
    std::map<std::size_t, Contents> randomizer_bits_;
    Address hollow_values_ = 0;
    Contents staging_ = Contents(staging_bytes, 1);
    std::size_t staged_ = 0;
    Time ready_at_;
};

} // namespace

void start(Mode mode, double product_seconds) {
    h100_traits().lanes = mode == Mode::rehearsal ? std::size_t{WARP_LANES} : h100_lanes;
    card().mode = mode;
    card().product_seconds = product_seconds;
    card().totals = {};
}

Totals totals() {
    return card().totals;
}

} // namespace hollow

std::unique_ptr<Stream> open_h100_stream() {
    return std::make_unique<hollow::HollowStream>();
}

} // namespace pairwarp

/// In place of the C library's, so that the randomizers need be computed only once.
extern "C" int getentropy(void* buffer, std::size_t length) {
    std::memset(buffer, 0x5b, length);
    return 0;
}
