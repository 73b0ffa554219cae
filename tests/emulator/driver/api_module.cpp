// The driver API: modules and their kernels.
#include "driver/call.hpp"
#include "ptx/fatbin.hpp"
#include "ptx/link.hpp"
#include "ptx/parser.hpp"

#include <algorithm>

using namespace emulator;

namespace {

/// Decodes each text once in a process, however often it is loaded. Unlocks the driver meanwhile.
std::shared_ptr<const Program> decode(Call& call, std::string_view text) {
    using Programs = std::map<std::string, std::shared_ptr<const Program>, std::less<>>;
    static auto* const by_driver_version = new std::map<int, Programs>;
    const int version = call.driver.settings.driver_version;
    Programs& programs = (*by_driver_version)[version];
    if (const auto found = programs.find(text); found != programs.end()) {
        return found->second;
    }
    call.lock.unlock();
    auto program = std::make_shared<const Program>(parse_program(text, version));
    call.lock.lock();
    return programs.emplace(text, std::move(program)).first->second;
}

} // namespace

CUresult cuModuleLoadData(CUmodule* module, const void* image) {
    return enter(__func__, [&](Call& call) {
        auto loaded = std::make_shared<Module>();
        loaded->context = &call.context();
        CUmodule& handle = output(module);
        require(image != nullptr, CUDA_ERROR_INVALID_VALUE, "the image is null");
        const int capability = call.driver.settings.compute_capability;
        loaded->program = decode(call, find_ptx(image, capability));
        require(loaded->program->target <= capability, CUDA_ERROR_INVALID_PTX,
                "the PTX is for a newer card");
        for (const Variable& variable : loaded->program->variables) {
            if (variable.space != Space::shared) {
                const u64 address = window(variable.space) + variable.address;
                loaded->variables.push_back(std::make_shared<Region>(address, variable.size, 0));
                std::copy(variable.initial.begin(), variable.initial.end(),
                          loaded->variables.back()->at(address));
            }
        }
        handle = call.driver.modules.add(std::move(loaded), call.driver.handles_given);
    });
}

CUresult cuModuleUnload(CUmodule hmod) {
    return enter_to_release(__func__, [&](Call& call) {
        const Context& context = call.context();
        const std::shared_ptr<Module> module = call.driver.modules.at(hmod);
        require(module->context == &context, CUDA_ERROR_INVALID_CONTEXT,
                "the module is not of the current context");
        std::erase_if(call.driver.kernels.objects,
                      [&](const auto& entry) { return entry.second->module == module; });
        call.driver.modules.objects.erase(hmod);
    });
}

CUresult cuModuleGetFunction(CUfunction* hfunc, CUmodule hmod, const char* name) {
    return enter(__func__, [&](Call& call) {
        Context& context = call.context();
        CUfunction& handle = output(hfunc);
        const std::shared_ptr<Module> module = call.driver.modules.at(hmod);
        require(module->context == &context, CUDA_ERROR_INVALID_CONTEXT,
                "the module is not of the current context");
        require(name != nullptr, CUDA_ERROR_INVALID_VALUE, "the name is null");
        for (const auto& [known, kernel] : call.driver.kernels.objects) {
            if (kernel->module == module && kernel->function->name == name) {
                handle = known;
                return;
            }
        }
        for (const Function& function : module->program->functions) {
            if (function.is_kernel && !function.blocks.empty() && function.name == name) {
                handle =
                    call.driver.kernels.add(std::make_shared<Kernel>(Kernel{
                                                &context, module, &function,
                                                max_shared_bytes - static_shared_bytes(function)}),
                                            call.driver.handles_given);
                return;
            }
        }
        throw Failure(CUDA_ERROR_NOT_FOUND, "the module has no kernel '" + std::string(name) + "'");
    });
}

CUresult cuFuncSetAttribute(CUfunction hfunc, CUfunction_attribute attrib, int value) {
    return enter(__func__, [&](Call& call) {
        const std::shared_ptr<Kernel> kernel = call.driver.kernels.at(hfunc);
        require(kernel->context == &call.context(), CUDA_ERROR_INVALID_HANDLE,
                "the kernel is not of the current context");
        require(attrib == CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES, CUDA_ERROR_INVALID_VALUE,
                "that attribute of a kernel is not emulated");
        require(value >= 0 && static_shared_bytes(*kernel->function) + value <=
                                  call.driver.settings.block_shared_bytes(),
                CUDA_ERROR_INVALID_VALUE, "more shared memory than this card has for a block");
        kernel->most_dynamic_shared_bytes = value;
    });
}
