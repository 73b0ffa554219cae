#include "pairwarp/verifier.hpp"

#include "api/arguments.hpp"
#include "pipelines/signatures.hpp"

namespace pairwarp {

struct Verifier::State {
    State(Suite chosen, const Options& options) : suite(std::move(chosen)), scheduler(options) {}

    Suite suite;
    Scheduler scheduler;
};

Verifier::Verifier(std::string_view scheme, const VerifierOptions& suite, const Options& options)
    : state_(std::make_shared<State>(make_suite(scheme, suite), options)) {}

std::string Verifier::scheme() const {
    return state_->suite.name;
}

Result Verifier::verify(const Column& pubkeys, const Column& messages, const Column& signatures,
                        const Progress& progress) const {
    require_same_length("pubkeys", pubkeys, "signatures", signatures);
    require_same_length("messages", messages, "signatures", signatures);
    return verify_rows(state_->scheduler, state_->suite.messages,
                       {pubkeys, messages, signatures, Argument::signature},
                       state_->suite.security_bits, progress);
}

Result Verifier::pop_verify(const Column& pubkeys, const Column& proofs,
                            const Progress& progress) const {
    const Suite& suite = state_->suite;
    if (!suite.proofs) {
        throw std::invalid_argument(suite.name + " has no proofs of possession: they belong to "
                                                 "min-pk-pop and min-sig-pop");
    }
    require_same_length("pubkeys", pubkeys, "proofs", proofs);
    return verify_rows(state_->scheduler, *suite.proofs,
                       {pubkeys, Column::repeated({}, proofs.size()), proofs, Argument::proof},
                       suite.security_bits, progress);
}

} // namespace pairwarp
