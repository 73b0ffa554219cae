// The driver API: primary contexts, and each thread's stack of current contexts.
#include "driver/queue.hpp"

using namespace emulator;

namespace {

Context* find_context(Call& call, CUcontext handle) {
    for (Context& context : call.driver.contexts) {
        if (reinterpret_cast<CUcontext>(&context) == handle) {
            return &context;
        }
    }
    throw Failure(CUDA_ERROR_INVALID_CONTEXT, "the handle is not a context");
}

void push(Context* context) {
    ContextStack& stack = Call::context_stack();
    require(stack.depth < stack.contexts.size(), CUDA_ERROR_OUT_OF_MEMORY,
            "contexts are pushed and never popped");
    stack.contexts[stack.depth++] = context;
}

/// Destroys all that a context owns. Device memory that was never freed counts as leaked.
void destroy(Driver& driver, Context& context) {
    const auto allocated_here = [&](const auto& entry) { return entry.second.context == &context; };
    const auto created_here = [&](const auto& entry) { return entry.second->context == &context; };
    std::erase_if(driver.device_memory, allocated_here);
    std::erase_if(driver.pinned_memory, allocated_here);
    std::erase_if(driver.streams.objects, created_here);
    std::erase_if(driver.events.objects, created_here);
    std::erase_if(driver.kernels.objects, created_here);
    std::erase_if(driver.modules.objects, created_here);
    driver.counters.leaked_bytes += context.allocated_bytes;
    context = {};
}

} // namespace

CUresult cuDevicePrimaryCtxRetain(CUcontext* pctx, CUdevice dev) {
    return enter(__func__, [&](Call& call) {
        Context& context = call.device(dev);
        call.check(context);
        output(pctx) = reinterpret_cast<CUcontext>(&context);
        if (context.references++ == 0) {
            context.default_stream = std::make_shared<Stream>();
            context.default_stream->context = &context;
        }
    });
}

CUresult cuDevicePrimaryCtxRelease(CUdevice dev) {
    return enter_to_release(__func__, [&](Call& call) {
        Context& context = call.device(dev);
        if (context.references == 1) {
            complete_all(call, context);
        }
        require(context.references > 0, CUDA_ERROR_INVALID_CONTEXT, "the context is not retained");
        if (--context.references == 0) {
            destroy(call.driver, context);
        }
    });
}

CUresult cuCtxPushCurrent(CUcontext ctx) {
    return enter(__func__, [&](Call& call) { push(find_context(call, ctx)); });
}

CUresult cuCtxPopCurrent(CUcontext* pctx) {
    return enter_to_release(__func__, [&](Call&) {
        ContextStack& stack = Call::context_stack();
        require(stack.depth > 0, CUDA_ERROR_INVALID_CONTEXT, "no context is current");
        if (pctx != nullptr) {
            *pctx = reinterpret_cast<CUcontext>(stack.top());
        }
        --stack.depth;
    });
}

CUresult cuCtxSetCurrent(CUcontext ctx) {
    return enter(__func__, [&](Call& call) {
        Context* const context = ctx == nullptr ? nullptr : find_context(call, ctx);
        ContextStack& stack = Call::context_stack();
        stack.depth -= stack.depth > 0 ? 1 : 0;
        if (context != nullptr) {
            push(context);
        }
    });
}

CUresult cuCtxGetCurrent(CUcontext* pctx) {
    return enter(__func__, [&](Call&) {
        output(pctx) = reinterpret_cast<CUcontext>(Call::context_stack().top());
    });
}

CUresult cuCtxGetLimit(size_t* pvalue, CUlimit limit) {
    return enter(__func__, [&](Call& call) {
        require(limit == CU_LIMIT_STACK_SIZE, CUDA_ERROR_NOT_SUPPORTED,
                "the limit is not emulated");
        output(pvalue) = call.context().stack_limit;
    });
}

CUresult cuCtxSetLimit(CUlimit limit, size_t value) {
    return enter(__func__, [&](Call& call) {
        require(limit == CU_LIMIT_STACK_SIZE, CUDA_ERROR_NOT_SUPPORTED,
                "the limit is not emulated");
        Context& context = call.context();
        complete_all(call, context);
        call.driver.set_stack_limit(context, value);
    });
}

CUresult cuCtxSynchronize() {
    return enter(__func__, [&](Call& call) {
        const Context& context = call.context();
        complete_all(call, context);
        call.check(context);
    });
}
