#include "pairwarp/verifier.hpp"

#include "api/arguments.hpp"
#include "protocols/bls/aggregation.hpp"
#include "protocols/bls/sample.hpp"
#include "protocols/bls/signatures.hpp"

#include <tuple>

namespace pairwarp {

struct KeySet::State {
    std::string scheme;
    bool needs_proofs;
    std::vector<std::uint8_t> proof_tag; ///< empty unless some key came with a proof
    std::shared_ptr<const KeyStore> store;
};

std::size_t KeySet::size() const {
    return state_->store->size();
}

Result KeySet::result(std::size_t first) const {
    return state_->store->verdicts(first);
}

struct Verifier::State {
    [[nodiscard]] CheckCall call(const Progress& progress) const {
        return {scheduler, suite.messages.curve, suite.security_bits, progress};
    }

    [[nodiscard]] const Signing& proofs() const {
        if (!suite.proofs) {
            throw std::invalid_argument(suite.name + " has no proofs of possession: they belong to "
                                                     "min-pk-pop and min-sig-pop");
        }
        return *suite.proofs;
    }

    [[nodiscard]] const KeyStore* store_of(const KeySet& keys) const {
        if (keys.state_->scheme != suite.name) {
            throw std::invalid_argument("the keys were loaded for " + keys.state_->scheme +
                                        ", not for " + suite.name);
        }
        // Under another tag, a signature on a key's bytes could have passed for its proof.
        if (!keys.state_->proof_tag.empty() && keys.state_->proof_tag != proofs().tag) {
            throw std::invalid_argument("the keys' proofs were checked under another pop_dst");
        }
        return keys.state_->store.get();
    }

    void require_summable_keys() const {
        if (!suite.sums_keys) {
            throw std::invalid_argument(
                suite.name + " has no fast aggregation, as a rogue key could cancel honest ones: "
                             "it belongs to min-pk-pop and min-sig-pop, and to bn254-increment");
        }
    }

    [[nodiscard]] Matrix key_sums(const KeyStore* store, const Ragged& keys,
                                  const Progress& progress) const {
        require_summable_keys();
        checked_rows(keys);
        return sum_keys(call(progress), suite.messages, keys, store);
    }

    template <class Keys, class Texts>
    [[nodiscard]] Result verify(Aggregation aggregation, const KeyStore* store, const Keys& pubkeys,
                                const Texts& messages, const Column& signatures,
                                const Progress& progress) const {
        if (aggregation == Aggregation::of_keys) {
            require_summable_keys();
        }
        require_same_length("pubkeys", pubkeys, "signatures", signatures);
        require_same_length("messages", messages, "signatures", signatures);
        return verify_rows(call(progress), suite.messages,
                           {pubkeys, messages, signatures, aggregation, store});
    }

    Suite suite;
    Scheduler scheduler;
};

Verifier::Verifier(std::string_view scheme, const VerifierOptions& suite, const Options& options)
    : state_(std::make_shared<State>(State{make_suite(scheme, suite), Scheduler(options)})) {}

Verifier Verifier::for_job(std::size_t rows) const {
    Verifier decided = *this;
    decided.state_ = std::make_shared<State>(State{state_->suite, state_->scheduler.for_job(rows)});
    return decided;
}

std::size_t Verifier::batch_rows() const {
    return state_->scheduler.batch_rows();
}

std::string Verifier::scheme() const {
    return state_->suite.name;
}

std::string Verifier::curve() const {
    return std::string(state_->suite.messages.curve.name);
}

Result Verifier::pop_verify(const Column& pubkeys, const Column& proofs,
                            const Progress& progress) const {
    const Signing& signing = state_->proofs();
    require_same_length("pubkeys", pubkeys, "proofs", proofs);
    SignedRows rows{pubkeys, Column::repeated({}, proofs.size()), proofs};
    rows.signature_name = Argument::proof;
    return verify_rows(state_->call(progress), signing, rows);
}

Result Verifier::verify(const Column& pubkeys, const Column& messages, const Column& signatures,
                        const Progress& progress) const {
    return state_->verify(Aggregation::none, nullptr, pubkeys, messages, signatures, progress);
}

Result Verifier::aggregate_verify(const Ragged& pubkeys, const Ragged& messages,
                                  const Column& signatures, const Progress& progress) const {
    return state_->verify(Aggregation::of_messages, nullptr, pubkeys, messages, signatures,
                          progress);
}

Result Verifier::fast_aggregate_verify(const Ragged& pubkeys, const Column& messages,
                                       const Column& signatures, const Progress& progress) const {
    return state_->verify(Aggregation::of_keys, nullptr, pubkeys, messages, signatures, progress);
}

Result Verifier::verify(const KeySet& keys, const Column& indices, const Column& messages,
                        const Column& signatures, const Progress& progress) const {
    return state_->verify(Aggregation::none, state_->store_of(keys), indices, messages, signatures,
                          progress);
}

Result Verifier::aggregate_verify(const KeySet& keys, const Ragged& indices, const Ragged& messages,
                                  const Column& signatures, const Progress& progress) const {
    return state_->verify(Aggregation::of_messages, state_->store_of(keys), indices, messages,
                          signatures, progress);
}

Result Verifier::fast_aggregate_verify(const KeySet& keys, const Ragged& indices,
                                       const Column& messages, const Column& signatures,
                                       const Progress& progress) const {
    return state_->verify(Aggregation::of_keys, state_->store_of(keys), indices, messages,
                          signatures, progress);
}

Matrix Verifier::aggregate_signatures(const Ragged& signatures, const Progress& progress) const {
    checked_rows(signatures);
    return sum_signatures(state_->call(progress), state_->suite.messages, signatures);
}

Matrix Verifier::aggregate_pubkeys(const Ragged& pubkeys, const Progress& progress) const {
    return state_->key_sums(nullptr, pubkeys, progress);
}

Matrix Verifier::aggregate_pubkeys(const KeySet& keys, const Ragged& indices,
                                   const Progress& progress) const {
    return state_->key_sums(state_->store_of(keys), indices, progress);
}

Matrix Verifier::recover(const Ragged& shares, const Ragged& ids, const Progress& progress) const {
    if (checked_rows(shares) != checked_rows(ids) ||
        !std::ranges::equal(shares.offsets, ids.offsets)) {
        throw std::invalid_argument(
            "there must be one id for each share, in lists of the same lengths");
    }
    return recover_signatures(state_->call(progress), state_->suite.messages, shares, ids);
}

KeySet Verifier::load_keys(const Column& pubkeys, const std::optional<Column>& proofs,
                           const Progress& progress) const {
    const KeySet none(std::make_shared<KeySet::State>(KeySet::State{
        scheme(), proofs.has_value(), {}, std::make_shared<KeyStore>(state_->suite.messages)}));
    return load_keys(none, pubkeys, proofs, progress);
}

KeySet Verifier::load_keys(const KeySet& earlier, const Column& pubkeys,
                           const std::optional<Column>& proofs, const Progress& progress) const {
    const KeyStore& store = *state_->store_of(earlier);
    if (earlier.state_->needs_proofs && !proofs) {
        throw std::invalid_argument("these keys were loaded with proofs, so new ones need theirs");
    }
    if (pubkeys.size() > StoredPoints::most_points - earlier.size()) {
        throw std::invalid_argument("a key set holds at most " +
                                    std::to_string(StoredPoints::most_points) + " keys");
    }

    // With proofs, the keys' own check is the short first stage.
    const Progress starting = [&](std::size_t, std::size_t total) {
        if (progress) {
            progress(0, total);
        }
    };
    if (proofs) {
        std::ignore = state_->proofs();
        require_same_length("pubkeys", pubkeys, "proofs", *proofs);
    }
    KeyBlock block = check_keys(state_->scheduler, state_->suite.messages, pubkeys,
                                proofs ? starting : progress);
    if (proofs) {
        const Result proved = pop_verify(pubkeys, *proofs, progress);
        for (std::size_t key = 0; key < pubkeys.size(); ++key) {
            if (block.verdicts.status[key] == Status::valid &&
                proved.status[key] != Status::valid) {
                block.verdicts.status[key] = proved.status[key];
                block.verdicts.culprit[key] = Argument::proof;
            }
        }
    }
    return KeySet(std::make_shared<KeySet::State>(
        KeySet::State{scheme(), earlier.state_->needs_proofs,
                      proofs ? state_->proofs().tag : earlier.state_->proof_tag,
                      std::make_shared<KeyStore>(store, std::move(block))}));
}

testing::Sample testing::sample(std::size_t rows, std::string_view scheme, std::uint64_t seed,
                                const Options& options, const Progress& progress) {
    const Signing signing = make_suite(scheme, {}).messages;
    const Scheduler scheduler(options);
    if (rows > SIZE_MAX / 256) {
        throw std::invalid_argument("too many rows for one sample");
    }
    return make_sample(scheduler, signing, rows, seed, progress);
}

} // namespace pairwarp
