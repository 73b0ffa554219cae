#include "operations/checks.hpp"

#include "scheduling/results.hpp"

namespace pairwarp {
namespace {

Job job_for(const CheckCall& call, const Checks& checks, Result& result) {
    const auto run = [&](Workspace& work, std::size_t begin, std::size_t end) {
        Equations equations(work, end - begin, call.security_bits);
        checks.state(equations, begin, end);
        std::size_t row = begin;
        for (const Verdict verdict : std::move(equations).check()) {
            result.status[row] = verdict.status;
            result.culprit[row++] = verdict.culprit;
        }
    };
    return {call.curve, checks.rows, checks.elements_per_row, run, checks.weigh};
}

} // namespace

Result run_checks(const CheckCall& call, const Checks& checks, ResidentData data) {
    const auto report = [&](std::size_t done, std::size_t total) {
        __extension__ using Wide = unsigned __int128;
        if (call.progress) {
            call.progress(total > 0 ? Wide{done} * checks.rows / total : 0, checks.rows);
        }
    };
    Result result = undecided_result(checks.rows);
    result.device = call.scheduler.run(job_for(call, checks, result), report, data);
    return result;
}

Result run_checks(const Pool& pool, const CheckCall& call, const Checks& checks) {
    Result result = undecided_result(checks.rows);
    result.device = pool.run(job_for(call, checks, result), call.progress);
    return result;
}

} // namespace pairwarp
