#include "driver/settings.hpp"

#include <charconv>
#include <cstdlib>

#include <fnmatch.h>

namespace emulator {
namespace {

template <class Number>
Number parse_number(std::string_view text, Number least, Number most) {
    Number number{};
    const auto [end, error] = std::from_chars(text.begin(), text.end(), number);
    if (error != std::errc{} || end != text.end() || number < least || number > most) {
        throw Failure(CUDA_ERROR_INVALID_VALUE,
                      "'" + std::string(text) + "' is not a number from " + std::to_string(least) +
                          " to " + std::to_string(most));
    }
    return number;
}

/// Cuts `text` at `mark`, and gives what followed it.
std::optional<std::string_view> cut(std::string_view& text, char mark) {
    const std::size_t position = text.find(mark);
    if (position == std::string_view::npos) {
        return std::nullopt;
    }
    const std::string_view tail = text.substr(position + 1);
    text = text.substr(0, position);
    return tail;
}

} // namespace

bool matches(const std::string& pattern, const std::string& name) {
    return fnmatch(pattern.c_str(), name.c_str(), 0) == 0;
}

Trigger::Trigger(std::string_view text, CUresult default_code) : code_(default_code) {
    if (const auto code = cut(text, ':')) {
        code_ = static_cast<CUresult>(parse_number<int>(*code, 1, CUDA_ERROR_UNKNOWN));
    }
    if (auto ordinal = cut(text, '@')) {
        const bool onwards = ordinal->ends_with('+');
        ordinal->remove_suffix(onwards ? 1 : 0);
        first_ = parse_number<u64>(*ordinal, 1, last_);
        last_ = onwards ? last_ : first_;
    }
    pattern_ = text;
}

bool Trigger::fires(const std::string& name) {
    if (pattern_.empty() || !matches(pattern_, name)) {
        return false;
    }
    ++seen_;
    return seen_ >= first_ && seen_ <= last_;
}

// From the CUDA C++ Programming Guide's table of technical specifications.
u64 Settings::multiprocessor_shared_bytes() const {
    const bool is_large = compute_capability >= 90 && compute_capability < 120;
    const bool is_medium = compute_capability == 80 || compute_capability == 87;
    const u64 kibibytes = is_large ? 228 : is_medium ? 164 : compute_capability > 80 ? 100 : 64;
    return shared_memory > 0 ? shared_memory : kibibytes * 1024;
}

u64 Settings::block_shared_bytes() const {
    return multiprocessor_shared_bytes() - (compute_capability >= 80 ? 1024 : 0);
}

void Settings::set(std::string_view name, std::string_view value) {
    if (name == "devices") {
        devices = parse_number(value, 0, max_devices);
    } else if (name == "memory") {
        memory = parse_number(value, u64{0}, u64{1} << 40U);
    } else if (name == "compute_capability") {
        const std::optional<std::string_view> tenths = cut(value, '.');
        require(tenths.has_value(), CUDA_ERROR_INVALID_VALUE, "a compute capability is like 9.0");
        const int minor = parse_number(tenths.value_or(""), 0, 9);
        compute_capability = 10 * parse_number(value, 1, 99) + minor;
    } else if (name == "driver_version") {
        driver_version = parse_number(value, 1000, 99999);
    } else if (name == "multiprocessors") {
        multiprocessors = parse_number(value, 1, 1024);
    } else if (name == "shared_memory") {
        shared_memory = parse_number(value, u64{48} << 10U, u64{1} << 20U);
    } else if (name == "watchdog") {
        watchdog = parse_number(value, 0, 1) != 0;
    } else if (name == "instruction_limit") {
        instruction_limit = parse_number(value, u64{1}, ~u64{0});
    } else if (name == "quiet") {
        quiet = parse_number(value, 0, 1) != 0;
    } else if (name == "faulty_device") {
        faulty_device = parse_number(value, -1, max_devices - 1);
    } else if (name == "fail_call") {
        fail_call = Trigger(value, CUDA_ERROR_UNKNOWN);
    } else if (name == "fail_wait") {
        fail_wait = Trigger(value, CUDA_ERROR_LAUNCH_FAILED);
    } else if (name == "skip_launch") {
        skip_launch = Trigger(value, CUDA_SUCCESS);
    } else if (name == "miscompute") {
        miscompute = Trigger(value, CUDA_SUCCESS);
    } else if (name == "corrupt_stores") {
        corrupt_stores = Trigger(value, CUDA_SUCCESS);
    } else {
        throw Failure(CUDA_ERROR_INVALID_VALUE, "unknown setting '" + std::string(name) + "'");
    }
}

Settings Settings::from_environment() {
    Settings settings;
    for (const std::string_view name :
         {"devices", "memory", "compute_capability", "driver_version", "multiprocessors",
          "shared_memory", "watchdog", "instruction_limit", "quiet", "faulty_device", "fail_call",
          "fail_wait", "skip_launch", "miscompute", "corrupt_stores"}) {
        std::string variable = "PAIRWARP_EMULATOR_";
        for (const char letter : name) {
            variable += static_cast<char>(letter == '_' ? letter : letter - 'a' + 'A');
        }
        if (const char* const value = std::getenv(variable.c_str())) {
            settings.set(name, value);
        }
    }
    return settings;
}

} // namespace emulator
