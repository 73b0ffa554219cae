#include "backends/opencl/programs.hpp"

#include "backends/gpu.hpp"
#include "pairwarp/errors.hpp"

#include <array>

namespace pairwarp::opencl {
namespace {

constexpr const char* build_options = "-cl-std=CL1.2 -w";

std::string fingerprint(std::string_view text) {
    return std::to_string(std::hash<std::string_view>{}(text));
}

// A driver may crash on a damaged binary, so a cached one starts with a line that vouches for it.

std::string sealed(const std::string& binary) {
    return fingerprint(binary) + "\n" + binary;
}

/// The binary, or nothing if the file is damaged.
std::string_view unsealed(std::string_view file) {
    const std::size_t end = file.find('\n');
    const std::string_view binary = file.substr(end + 1);
    return end != std::string_view::npos && file.substr(0, end) == fingerprint(binary) ? binary
                                                                                       : "";
}

/// Nothing if the driver has none to give.
std::string binary_of(Program program) {
    const auto ask = api().clGetProgramInfo;
    Size size = 0;
    if (ask(program, PROGRAM_BINARY_SIZES, sizeof size, &size, nullptr) != SUCCESS) {
        return "";
    }
    std::string binary(size, '\0');
    std::array places{binary.data()};
    return ask(program, PROGRAM_BINARIES, sizeof places, &places, nullptr) == SUCCESS ? binary : "";
}

} // namespace

std::shared_ptr<Programs> Programs::share(const Target& target, Catalog catalog) {
    static auto* const programs = new Shared<std::pair<DeviceId, const Module*>, Programs>;
    return programs->get({target.device, catalog.data()}, target, catalog);
}

Programs::Programs(Target target, Catalog catalog) : target_(std::move(target)), catalog_(catalog) {
    const std::array<std::intptr_t, 3> properties{
        CONTEXT_PLATFORM, reinterpret_cast<std::intptr_t>(target_.platform), 0};
    context_ = create("open the device", api().clCreateContext, properties.data(), 1,
                      &target_.device, nullptr, nullptr);
}

Owned<Kernel> Programs::kernel(std::string_view module, std::string_view name) {
    const std::scoped_lock lock(mutex_);
    auto program = programs_.find(module);
    if (program == programs_.end()) {
        program = programs_.emplace(module, load(module)).first;
    }
    const std::string full_name = std::string(module) + "_" + std::string(name);
    return create("find " + full_name, api().clCreateKernel, program->second.get(),
                  full_name.c_str());
}

Owned<Memory> Programs::lane_tables(std::string_view module) const {
    const Module& entry = require_module(catalog_, "opencl", module);
    return create("copy the tables of " + std::string(module), api().clCreateBuffer, context(),
                  MEM_READ_ONLY | MEM_COPY_HOST_PTR, entry.lane_tables_end - entry.lane_tables,
                  const_cast<unsigned char*>(entry.lane_tables)); // the driver only reads them
}

Owned<Program> Programs::load(std::string_view module) const {
    const auto* source =
        reinterpret_cast<const char*>(require_module(catalog_, "opencl", module).image);
    const std::filesystem::path path =
        cache_path(cache_folder_, "opencl " + std::string(module) + " " +
                                      fingerprint(target_.model + build_options + source));
    if (Owned<Program> cached = from_binary(unsealed(read_cache(path)))) {
        return cached;
    }

    Owned<Program> built = from_source(source, module);
    const std::string binary = binary_of(built.get());
    // PoCL would compile each kernel a second time, for its work-group size, if it had the source.
    if (Owned<Program> reloaded = from_binary(binary)) {
        write_cache(path, sealed(binary));
        return reloaded;
    }
    return built;
}

Owned<Program> Programs::from_source(const char* source, std::string_view module) const {
    const std::string action = "build " + std::string(module);
    Owned<Program> program =
        create(action, api().clCreateProgramWithSource, context(), 1, &source, nullptr);
    if (const Int result = build(program.get()); result != SUCCESS) {
        const auto log = query<std::string>(api().clGetProgramBuildInfo, program.get(),
                                            target_.device, PROGRAM_BUILD_LOG);
        throw DeviceError("OpenCL failed to " + action + ": error " + std::to_string(result) +
                          "\n" + log.substr(0, 2000));
    }
    return program;
}

/// Null if the driver does not take it.
Owned<Program> Programs::from_binary(std::string_view binary) const {
    if (binary.empty()) {
        return nullptr;
    }
    const Size size = binary.size();
    const auto* bytes = reinterpret_cast<const unsigned char*>(binary.data());
    Owned<Program> program(api().clCreateProgramWithBinary(context(), 1, &target_.device, &size,
                                                           &bytes, nullptr, nullptr));
    return program && build(program.get()) == SUCCESS ? std::move(program) : nullptr;
}

Int Programs::build(Program program) const {
    return api().clBuildProgram(program, 1, &target_.device, build_options, nullptr, nullptr);
}

} // namespace pairwarp::opencl
