// CoreVerify, CoreAggregateVerify and FastAggregateVerify of draft-irtf-cfrg-bls-signature-05. With
// G the generator of the keys' group, a row holds if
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

template <class StatusOf>
ChunkLists read(const Lists& lists, std::size_t begin, std::size_t end, const StatusOf& status_of) {
    std::vector<Status> statuses(end - begin);
    for (std::size_t row = begin; row < end; ++row) {
        statuses[row - begin] = status_of(row);
    }
    return lists.chunk(begin, std::move(statuses));
}

/// One chunk, with keys in the group K and signatures in the other.
template <Group K>
class SignedChunk {
public:
    SignedChunk(Equations& equations, const Signing& signing, const SignedRows& rows,
                std::size_t begin, std::size_t end)
        : equations_(equations), signing_(signing), rows_(rows),
          signatures_(rows.signatures, begin, end),
          pubkeys_(
              read(rows.pubkeys, begin, end, [&](auto row) { return rows.pubkeys.status(row); })),
          messages_(read(rows.messages, begin, end,
                         [&](auto row) { return message_list_status(rows, row); })) {}

    /// A hash in G1 is [h] P, for a point P of the curve. The pairing is linear in P on the whole
    /// curve, so the equation's h-th root is tested: P stands for the hash, and the generator is
    /// divided by h.
    void state() {
        const Curve& curve = equations_.curve();
        if (has_store()) {
            look_up_keys();
        }
        // Hashing comes first, since the host queues it with no wait for the device.
        const Points<S> hashes = equations_.hash<S>({signed_keys().column(), messages_.values},
                                                    signing_.tag, signing_.hasher);
        if (!has_store()) {
            decoded_.emplace(equations_.decode_once<K>(pubkeys_.values, signing_.format));
        }
        const Points<S> signatures = equations_.decode_once<S>(signatures_, signing_.format);
        check_keys();
        const Points<K> signers =
            rows_.aggregation == Aggregation::of_keys ? key_sums() : each_key();
        const Point<K> minus_generator = equations_.constants<K>(
            S == Group::g1 ? curve.negated_g2_over_cofactor : curve.negated_generators[0])[0];
        check_messages(hashes);

        std::vector<Term> product;
        for (std::uint32_t row = 0; row < equations_.rows(); ++row) {
            equations_.note(row, rows_.signature_name, allow_infinity(signatures.status(row)));
            if (equations_.is_well_formed(row)) {
                product.clear();
                for (const std::uint32_t message : messages_.of(row)) {
                    product.push_back(e(signers[signer_of(row, message)], hashes[message]));
                }
                product.push_back(e(minus_generator, signatures[row]));
                equations_.require(row, product);
            }
        }
    }

private:
    static constexpr Group S = other(K);

    /// The position of a message's key, or with Aggregation::of_keys that of its row's sum.
    [[nodiscard]] std::uint32_t signer_of(std::uint32_t row, std::uint32_t message) const {
        return rows_.aggregation == Aggregation::of_keys
                   ? row
                   : pubkeys_.offsets[row] + (message - messages_.offsets[row]);
    }

    [[nodiscard]] bool has_store() const { return rows_.store != nullptr; }

    void look_up_keys() {
        for (std::size_t key = 0; key < pubkeys_.values.size(); ++key) {
            stored_.push_back(rows_.store->look_up(pubkeys_.values[key]));
        }
    }

    /// The compressed key for each message, where signatures cover it. A bad key's means nothing.
    [[nodiscard]] Matrix signed_keys() const {
        const Curve& curve = equations_.curve();
        Matrix all(messages_.values.size(),
                   signing_.prefixes_key ? curve.point_bytes(K, compressed_format) : 0);
        for (std::uint32_t row = 0; signing_.prefixes_key && row < equations_.rows(); ++row) {
            for (const std::uint32_t message : messages_.of(row)) {
                const std::uint32_t key = signer_of(row, message);
                const Bytes bytes =
                    has_store() ? stored_[key].compressed : pubkeys_.values.bytes(key);
                if (bytes.size() == all.width) {
                    std::ranges::copy(bytes, &all.bytes[message * all.width]);
                } else if (bytes.size() == 2 * all.width) {
                    std::ranges::copy(compress(curve, K, bytes), &all.bytes[message * all.width]);
                }
            }
        }
        return all;
    }

    // A key at infinity is a fault too, since it would verify with no secret at all.
    void check_keys() {
        for (std::uint32_t row = 0; row < equations_.rows(); ++row) {
            equations_.note(row, Argument::pubkey, pubkeys_.statuses[row]);
            if (pubkeys_.of(row).empty()) {
                equations_.note(row, Argument::pubkey, Status::empty);
            }
            for (const std::uint32_t key : pubkeys_.of(row)) {
                equations_.note(row, decoded_ ? Verdict{decoded_->status(key), Argument::pubkey}
                                              : stored_[key].verdict);
            }
        }
    }

    Points<K> each_key() {
        if (decoded_) {
            return std::move(*decoded_);
        }
        Indices indices(stored_.size());
        std::ranges::transform(stored_, indices.begin(), &KeyStore::Found::index);
        return equations_.load<K>(rows_.store->points(), indices);
    }

    Points<K> key_sums() {
        Indices members;
        Indices sizes(equations_.rows());
        for (const std::uint32_t row : equations_.well_formed_rows()) {
            for (const std::uint32_t key : pubkeys_.of(row)) {
                members.push_back(decoded_ ? key : stored_[key].index);
            }
            sizes[row] = pubkeys_.of(row).size();
        }
        Points<K> sums = decoded_ ? equations_.sums(*decoded_, std::move(members), std::move(sizes))
                                  : equations_.sums<K>(rows_.store->points(), std::move(members),
                                                       std::move(sizes));
        for (std::uint32_t row = 0; row < equations_.rows(); ++row) {
            equations_.note(row, Argument::key_sum, sums.status(row));
        }
        return sums;
    }

    void check_messages(const Points<S>& hashes) {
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
                equations_.note(row, Argument::message, hashes.status(message));
                if (signing_.hasher == Hasher::increment) {
                    equations_.note(
                        row, Argument::message,
                        width_status(messages_.values[message], increment_message_bytes));
                }
            }
        }
    }

    Equations& equations_;
    const Signing& signing_;
    const SignedRows& rows_;
    ByteRows signatures_;
    ChunkLists pubkeys_;
    ChunkLists messages_;
    std::optional<Points<K>> decoded_;    ///< the keys, if there is no store
    std::vector<KeyStore::Found> stored_; ///< or else these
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
