// The system's OpenCL loader, opened on first use, and helpers for calling through it.
#pragma once

#include "backends/opencl/api.hpp"

#include <memory>
#include <string>

namespace pairwarp::opencl {

/// Throws NoDevice if there is no loader, and DeviceError in a child forked after its use.
const Api& api();

/// One error code stands both for a lack of memory and for a hang. Only its timing tells which.
enum class Phase : std::uint8_t { allocating, working };

/// Throws a DeviceError that names the `action` and the error, unless all went well.
void check(Int result, std::string_view action, Phase phase = Phase::working);

/// Gives an object back, unless it belongs to the process that this one was forked from.
struct Release {
    void operator()(Context object) const noexcept;
    void operator()(Queue object) const noexcept;
    void operator()(Memory object) const noexcept;
    void operator()(Program object) const noexcept;
    void operator()(Kernel object) const noexcept;
    void operator()(Event object) const noexcept;
};

template <class Handle>
using Owned = std::unique_ptr<std::remove_pointer_t<Handle>, Release>;

/// For destructors: the functions, or null unless this very process has loaded them.
const Api* api_if_ours() noexcept;

/// Calls a function whose last parameter takes its error, and owns what it returns.
template <class Create, class... Arguments>
auto create(std::string_view action, Create function, Arguments... arguments) {
    Int result = SUCCESS;
    Owned<decltype(function(arguments..., &result))> object(function(arguments..., &result));
    check(result, action);
    return object;
}

/// The answer of a clGet...Info function, which takes `subject` and then a place to write to.
template <class Value, class GetInfo, class... Subject>
Value query(GetInfo get_info, Subject... subject) {
    Value value{};
    if constexpr (std::is_same_v<Value, std::string>) {
        Size size = 0;
        check(get_info(subject..., 0, nullptr, &size), "answer a query");
        value.resize(size);
        check(get_info(subject..., size, value.data(), nullptr), "answer a query");
        value.resize(std::string_view(value.c_str()).size());
    } else {
        check(get_info(subject..., sizeof value, &value, nullptr), "answer a query");
    }
    return value;
}

} // namespace pairwarp::opencl
