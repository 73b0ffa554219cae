// The arguments are checked in order, and a row leaves at its first fault. What is equal in every
// byte is decoded or hashed once, and so shares a Miller loop in the batch check.

#include "pipelines/signed_chunk.hpp"

#include <algorithm>

namespace pairwarp {
namespace {

class Verification {
public:
    Verification(Workspace& work, const Signing& signing, const SignedChunk& chunk)
        : work_(work), signing_(signing), chunk_(chunk),
          verdicts_(work, chunk.signatures.size() - Verdicts::canaries(work)),
          rows_(verdicts_.standing()), messages_(distinct(chunk.messages)) {}

    Verdicts run(std::uint32_t security_bits) && {
        check_keys();
        if (chunk_.aggregation == Aggregation::of_keys) {
            sum_keys();
        }
        check_messages();
        judge(check_signatures(), security_bits);
        return std::move(verdicts_);
    }

private:
    /// Some affine points, and which of them each use has.
    struct Points {
        Array array;
        Indices of_use;
    };

    /// Takes out the rows in which `fault_in` finds one.
    template <class Finder>
    void sift(const Finder& fault_in) {
        for (const std::uint32_t row : rows_) {
            verdicts_.note(row, fault_in(row));
        }
        rows_ = verdicts_.standing();
    }

    [[nodiscard]] std::span<const KeySlot> keys_of(std::uint32_t row) const {
        return std::span(slots_).subspan(chunk_.key_offsets[row],
                                         chunk_.key_offsets[row + 1] - chunk_.key_offsets[row]);
    }

    [[nodiscard]] std::span<const std::uint32_t> messages_of(std::uint32_t row) const {
        const Indices& offsets = chunk_.message_offsets;
        return std::span(messages_.of_row).subspan(offsets[row], offsets[row + 1] - offsets[row]);
    }

    [[nodiscard]] const Array& key_points() {
        return own_keys_ ? *own_keys_ : chunk_.store->points(work_);
    }

    // Every point is checked on its own: a random sum would hide one of small order. A key at
    // infinity is a fault too, since it would verify with no secret at all.
    void check_keys() {
        slots_ = chunk_.slots;
        if (chunk_.store == nullptr) {
            const Distinct keys = distinct(chunk_.pubkeys);
            Decoded decoded = decode_points(work_, signing_.key_group(), keys.values,
                                            compressed_format, Subgroup::check);
            own_keys_ = std::move(decoded.values);
            for (const std::uint32_t key : keys.of_row) {
                slots_.push_back({key, Verdict::on(Argument::pubkey, decoded.statuses[key])});
            }
        }
        sift([&](std::uint32_t row) {
            const std::span<const KeySlot> keys = keys_of(row);
            if (keys.empty()) {
                const Status list = chunk_.key_lists[row];
                return Verdict{list != Status::valid ? list : Status::empty, Argument::pubkey};
            }
            const auto bad = std::ranges::find_if(keys, &Verdict::is_fault, &KeySlot::verdict);
            return bad == keys.end() ? Verdict{} : bad->verdict;
        });
    }

    /// Puts each row's sum in the place of its first key, which is the one that its message meets.
    void sum_keys() {
        const Group group = signing_.key_group();
        Indices members;
        Indices sizes;
        for (const std::uint32_t row : rows_) {
            std::ranges::transform(keys_of(row), std::back_inserter(members), &KeySlot::slot);
            sizes.push_back(keys_of(row).size());
        }
        const Array sums =
            normalize(work_, group, sum_lists(work_, group, key_points(), members, sizes));

        // The bytes tell which sums are infinity, and which are equal.
        const std::vector<std::uint8_t> bytes = encode_points(work_, group, sums, affine_format);
        const std::size_t width = work_.curve().point_bytes(group, affine_format);
        const Distinct found =
            distinct(cells_of(Column::fixed(bytes.data(), sums.rows, width), 0, sums.rows));
        Indices examples(found.values.size());
        for (std::uint32_t i = 0; i < rows_.size(); ++i) {
            examples[found.of_row[i]] = i;
            const bool is_infinity =
                std::ranges::all_of(Bytes(bytes).subspan(i * width, width), std::logical_not());
            slots_[chunk_.key_offsets[rows_[i]]] = {
                found.of_row[i],
                Verdict::on(Argument::key_sum, is_infinity ? Status::infinity : Status::valid)};
        }
        own_keys_ = gather(work_, sums, examples);
        sift([&](std::uint32_t row) { return keys_of(row).front().verdict; });
    }

    void check_messages() {
        std::vector<std::optional<std::uint32_t>> last_row(messages_.values.size());
        sift([&](std::uint32_t row) {
            Status status = chunk_.message_lists[row];
            for (const std::uint32_t message : messages_of(row)) {
                const bool is_repeat = std::exchange(last_row[message], row) == row;
                if (status == Status::valid) {
                    status = is_repeat && signing_.needs_distinct_messages
                                 ? Status::duplicate_message
                                 : message_status(messages_.values[message]);
                }
            }
            return Verdict::on(Argument::message, status);
        });
    }

    /// Has a use for each row of the chunk. A signature at infinity faces its equation.
    Points check_signatures() {
        Cells cells;
        for (const std::uint32_t row : rows_) {
            cells.push_back(chunk_.signatures[row]);
        }
        const Distinct signatures = distinct(cells);
        Decoded decoded = decode_points(work_, signing_.signature_group, signatures.values,
                                        compressed_format, Subgroup::check);
        std::ranges::replace(decoded.statuses, Status::infinity, Status::valid);
        Indices of_row(verdicts_.size());
        for (std::size_t i = 0; i < rows_.size(); ++i) {
            of_row[rows_[i]] = signatures.of_row[i];
        }
        sift([&](std::uint32_t row) {
            return Verdict::on(Argument::signature, decoded.statuses[of_row[row]]);
        });
        return {std::move(decoded.values), std::move(of_row)};
    }

    /// A key, and a message that it is said to have signed: their positions in the chunk.
    struct Statement {
        std::uint32_t key;
        std::uint32_t message;
    };

    [[nodiscard]] std::vector<Statement> statements() const {
        std::vector<Statement> all;
        for (const std::uint32_t row : rows_) {
            for (std::uint32_t i = 0; i < messages_of(row).size(); ++i) {
                all.push_back({chunk_.key_offsets[row] + i, chunk_.message_offsets[row] + i});
            }
        }
        return all;
    }

    Points keys_in(const std::vector<Statement>& statements) {
        std::vector<std::uint64_t> slots;
        slots.reserve(statements.size());
        for (const Statement statement : statements) {
            slots.push_back(slots_[statement.key].slot);
        }
        Classes keys = classes_of(slots);
        for (std::uint32_t& use : keys.first_rows) {
            use = slots[use];
        }
        return {gather(work_, key_points(), keys.first_rows), std::move(keys.of_row)};
    }

    Points hashes_in(const std::vector<Statement>& statements, Cofactor cofactor) {
        std::vector<std::uint64_t> texts;
        texts.reserve(statements.size());
        for (const auto [key, message] : statements) {
            const std::uint64_t prefix = signing_.prefixes_key ? slots_[key].slot : 0;
            texts.push_back(prefix << 32 | messages_.of_row[message]);
        }
        Classes classes = classes_of(texts);
        Messages signed_bytes;
        for (const std::uint32_t use : classes.first_rows) {
            const auto [key, message] = statements[use];
            signing_.append_signed_bytes(signed_bytes,
                                         signing_.prefixes_key ? key_bytes(key) : Bytes{},
                                         chunk_.messages[message].value_or(Bytes{}));
        }
        return {
            hash_to_group(work_, signing_.signature_group, signed_bytes, signing_.tag, cofactor),
            std::move(classes.of_row)};
    }

    [[nodiscard]] Bytes key_bytes(std::uint32_t key) const {
        return chunk_.store != nullptr ? chunk_.store->compressed(slots_[key].slot)
                                       : chunk_.pubkeys[key].value_or(Bytes{});
    }

    /// A row claims that e(-generator, signature) times each e(key, hash) is one.
    ///
    /// A hash in G1 is [h] P, for a point P of the curve. The pairing is linear in P on the whole
    /// curve, so the claim's h-th root is tested: P stands for the hash, and the generator is
    /// divided by h. Nothing like this holds on the twist.
    void judge(const Points& signatures, std::uint32_t security_bits) {
        const Group key_group = signing_.key_group();
        const bool keys_in_g1 = key_group == Group::g1;
        const Curve& curve = work_.curve();
        const std::vector<Statement> all = statements();
        const Points keys = keys_in(all);
        const Points hashes = hashes_in(all, keys_in_g1 ? Cofactor::clear : Cofactor::keep);
        const Array negated_generator = constant_point(work_, key_group,
                                                       keys_in_g1 ? curve.negated_generators[0]
                                                                  : curve.negated_g2_over_cofactor);
        const Array key_side = concatenate(work_, {&keys.array, &negated_generator});
        const Array hash_side = concatenate(work_, {&hashes.array, &signatures.array});

        const auto term = [&](std::uint32_t key, std::uint32_t hash) {
            return keys_in_g1 ? Term{key, hash} : Term{hash, key};
        };
        std::size_t use = 0;
        const auto append_terms = [&](std::vector<Term>& terms, std::uint32_t row) {
            for (const std::size_t end = use + messages_of(row).size(); use < end; ++use) {
                terms.push_back(term(keys.of_use[use], hashes.of_use[use]));
            }
            terms.push_back(term(keys.array.rows, hashes.array.rows + signatures.of_use[row]));
        };
        verdicts_.judge(keys_in_g1 ? key_side : hash_side, keys_in_g1 ? hash_side : key_side,
                        security_bits, append_terms);
    }

    Workspace& work_;
    const Signing& signing_;
    const SignedChunk& chunk_;
    Verdicts verdicts_;
    Indices rows_; ///< those with no fault so far
    Distinct messages_;
    std::vector<KeySlot> slots_;
    std::optional<Array> own_keys_; ///< what the slots refer to, if not to the store
};

} // namespace

Verdicts verify_chunk(Workspace& work, const Signing& signing, const SignedChunk& chunk,
                      std::uint32_t security_bits) {
    return Verification(work, signing, chunk).run(security_bits);
}

} // namespace pairwarp
