// CoreVerify, CoreAggregateVerify and FastAggregateVerify of the IETF's BLS signature draft. With G
// the generator of the keys' group, a row holds if
//
//     e(key_1, H(message_1)) ... e(key_n, H(message_n)) e(-G, signature) = 1.
//
// What is equal in every byte is decoded or hashed once, and so shares a Miller loop in a batch.

#include "protocols/bls/signatures.hpp"

#include "stages/equal_rows.hpp"

namespace pairwarp {
namespace {

/// A row is never split, and these keep its offsets within 32 bits.
constexpr std::size_t most_messages = std::size_t{1} << 18; // about 1 GB on the device
constexpr std::size_t most_list_bytes = std::size_t{1} << 30;

/// The keys to be summed that take about the time and the memory of one signature.
constexpr std::size_t compressed_keys_per_row = 8;
constexpr std::size_t stored_keys_per_row = 64;

/// A message leaves the device before a row's memory peaks, so one of this size costs none.
constexpr std::size_t most_free_bytes = 256;

/// What is wrong with the number or the size of a row's messages.
Status message_list_status(const SignedRows& rows, std::size_t row) {
    const Status status = rows.messages.status(row);
    if (rows.aggregation != Aggregation::of_messages || status != Status::valid) {
        return status;
    }
    const bool fits = rows.messages.size(row) == rows.pubkeys.size(row) &&
                      rows.messages.size(row) <= most_messages &&
                      rows.messages.bytes(row) <= most_list_bytes;
    return fits ? Status::valid : Status::bad_length;
}

/// One chunk, with keys in the group K and signatures in the other.
template <Group K>
class SignedChunk {
public:
    SignedChunk(Equations& equations, const Signing& signing, const SignedRows& rows,
                std::size_t begin, std::size_t end)
        : equations_(equations), signing_(signing), rows_(rows),
          signatures_(rows.signatures, begin, end),
          pubkeys_(read(rows.pubkeys, begin, [&](auto row) { return rows.pubkeys.status(row); })),
          messages_(read(rows.messages, begin,
                         [&](auto row) { return message_list_status(rows, row); })) {}

    void state() {
        check_keys();
        if (rows_.aggregation == Aggregation::of_keys) {
            sum_keys();
        }
        check_messages();
        require_equations();
    }

private:
    static constexpr Group S = other(K);

    ChunkLists read(const Lists& lists, std::size_t begin, const auto& status_of) const {
        std::vector<Status> statuses(equations_.rows());
        for (std::size_t row = 0; row < statuses.size(); ++row) {
            statuses[row] = status_of(begin + row);
        }
        return lists.chunk(begin, std::move(statuses));
    }

    // Every point is checked on its own: a random sum would hide one of small order. A key at
    // infinity is a fault too, since it would verify with no secret at all.
    void check_keys() {
        if (rows_.store == nullptr) {
            keys_.emplace(equations_.decode_once<K>(pubkeys_.values, signing_.format));
        }
        for (std::uint32_t row = 0; row < equations_.rows(); ++row) {
            equations_.note(row, Argument::pubkey, pubkeys_.statuses[row]);
            if (pubkeys_.of(row).empty()) {
                equations_.note(row, Argument::pubkey, Status::empty);
            }
            for (const std::uint32_t key : pubkeys_.of(row)) {
                if (keys_) {
                    equations_.note(row, Argument::pubkey, keys_->status(key));
                } else {
                    const auto [index, verdict] = rows_.store->look_up(pubkeys_.values[key]);
                    indices_.push_back(index);
                    equations_.note(row, verdict);
                }
            }
        }
    }

    /// Leaves each row one key: the sum of its own.
    void sum_keys() {
        Indices members;
        Indices sizes(equations_.rows());
        for (const std::uint32_t row : equations_.standing()) {
            for (const std::uint32_t key : pubkeys_.of(row)) {
                members.push_back(keys_ ? key : indices_[key]);
            }
            sizes[row] = pubkeys_.of(row).size();
        }
        const Points<K>& sums =
            keys_.emplace(keys_ ? equations_.sums(*keys_, std::move(members), std::move(sizes))
                                : equations_.sums<K>(rows_.store->points(), std::move(members),
                                                     std::move(sizes)));
        pubkeys_.offsets = all_rows(equations_.rows() + 1);
        for (std::uint32_t row = 0; row < equations_.rows(); ++row) {
            equations_.note(row, Argument::key_sum, sums.status(row));
        }
    }

    void check_messages() {
        const bool must_differ =
            signing_.needs_distinct_messages && rows_.aggregation == Aggregation::of_messages;
        const Classes texts = must_differ ? classes_of(messages_.values) : Classes{};
        Indices last_row(texts.first_rows.size(), equations_.rows()); // in which each text was seen
        for (std::uint32_t row = 0; row < equations_.rows(); ++row) {
            equations_.note(row, Argument::message, messages_.statuses[row]);
            for (const std::uint32_t message : messages_.of(row)) {
                if (must_differ && std::exchange(last_row[texts.of_row[message]], row) == row) {
                    equations_.note(row, Argument::message, Status::duplicate_message);
                }
                equations_.note(row, Argument::message, message_status(messages_.values[message]));
            }
        }
    }

    /// The compressed keys at these positions, or no bytes if signatures do not cover them.
    [[nodiscard]] Matrix prefixes(const Indices& keys) const {
        const Curve& curve = equations_.curve();
        Matrix all(keys.size(),
                   signing_.prefixes_key ? curve.point_bytes(K, compressed_format) : 0);
        for (std::size_t i = 0; signing_.prefixes_key && i < keys.size(); ++i) {
            const Bytes key = rows_.store != nullptr ? rows_.store->compressed(indices_[keys[i]])
                                                     : pubkeys_.values.bytes(keys[i]);
            std::ranges::copy(key.size() == all.width ? key : compress(curve, K, key),
                              &all.bytes[i * all.width]);
        }
        return all;
    }

    /// A hash in G1 is [h] P, for a point P of the curve. The pairing is linear in P on the whole
    /// curve, so the equation's h-th root is tested: P stands for the hash, and the generator is
    /// divided by h. Nothing like this holds on the twist.
    void require_equations() {
        const Indices signed_rows = equations_.standing();
        const Points<S> signatures =
            equations_.decode_once<S>(signatures_.select(signed_rows), signing_.format);
        Indices keys; // the positions of a key and a message, for each message that is left
        Indices messages;
        keys.reserve(messages_.values.size());
        messages.reserve(messages_.values.size());
        for (std::size_t i = 0; i < signed_rows.size(); ++i) {
            const std::uint32_t row = signed_rows[i];
            equations_.note(row, rows_.signature_name, allow_infinity(signatures.status(i)));
            for (std::uint32_t k = 0; equations_.is_standing(row) && k < messages_.of(row).size();
                 ++k) {
                keys.push_back(pubkeys_.offsets[row] + k);
                messages.push_back(messages_.offsets[row] + k);
            }
        }

        const Curve& curve = equations_.curve();
        const Points<S> hashes =
            equations_.hash<S>(prefixes(keys).column(), messages_.values.select(messages),
                               signing_.tag, S == Group::g1 ? Cofactor::keep : Cofactor::clear);
        const Point<K> minus_generator = equations_.constants<K>(
            S == Group::g1 ? curve.negated_g2_over_cofactor : curve.negated_generators[0])[0];
        const Points<K> signers =
            keys_ ? keys_->select(keys)
                  : equations_.load<K>(rows_.store->points(), picked(indices_, keys));

        std::vector<Term> product;
        for (std::size_t i = 0, next = 0; i < signed_rows.size(); ++i) {
            if (const std::uint32_t row = signed_rows[i]; equations_.is_standing(row)) {
                product.clear();
                for (const std::size_t end = next + messages_.of(row).size(); next < end; ++next) {
                    product.push_back(e(signers[next], hashes[next]));
                }
                product.push_back(e(minus_generator, signatures[i]));
                equations_.require(row, product);
            }
        }
    }

    Equations& equations_;
    const Signing& signing_;
    const SignedRows& rows_;
    ByteRows signatures_;
    ChunkLists pubkeys_;
    ChunkLists messages_;
    std::optional<Points<K>> keys_; ///< by position, unless they are all in the store
    Indices indices_;               ///< into the store, by position
};

Weigh weights_of(const SignedRows& rows) {
    const Column& messages = rows.messages.values();
    const auto is_free = [&](std::size_t i) { return messages[i].size() <= most_free_bytes; };
    if (rows.aggregation == Aggregation::none &&
        std::ranges::all_of(std::views::iota(std::size_t{0}, messages.size()), is_free)) {
        return {};
    }
    const std::size_t keys_per_row = rows.aggregation != Aggregation::of_keys ? 1
                                     : rows.store != nullptr ? stored_keys_per_row
                                                             : compressed_keys_per_row;
    return [&rows, keys_per_row](std::size_t row) {
        return Weight{std::max<std::size_t>(divide_up(rows.pubkeys.size(row), keys_per_row), 1),
                      rows.messages.bytes(row)};
    };
}

} // namespace

void state_rows(Equations& equations, const Signing& signing, const SignedRows& rows,
                std::size_t begin, std::size_t end) {
    if (signing.key_group() == Group::g1) {
        SignedChunk<Group::g1>(equations, signing, rows, begin, end).state();
    } else {
        SignedChunk<Group::g2>(equations, signing, rows, begin, end).state();
    }
}

Result verify_rows(const CheckCall& call, const Signing& signing, const SignedRows& rows) {
    const auto state = [&](Equations& equations, std::size_t begin, std::size_t end) {
        state_rows(equations, signing, rows, begin, end);
    };
    return run_checks(call,
                      {rows.signatures.size(), elements_per_signature, state, weights_of(rows)},
                      rows.store != nullptr ? ResidentData::some : ResidentData::none);
}

} // namespace pairwarp
