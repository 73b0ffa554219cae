#include "pipelines/signatures.hpp"

#include "pipelines/batch_check.hpp"
#include "pipelines/points.hpp"
#include "pipelines/witness.hpp"

namespace pairwarp {
namespace {

/// A chunk's rows, on the host.
struct Chunk {
    Cells pubkeys;
    Cells messages;
    Cells signatures;
};

/// Two rows whose verdicts are known, signed on the CPU with the secret keys 1 and 2. The second
/// is given the first one's signature.
class Canaries {
public:
    explicit Canaries(const Signing& signing) {
        const std::size_t width = signing.curve.order.size();
        std::vector<std::uint8_t> secrets(2 * width);
        secrets[width - 1] = 1;
        secrets[2 * width - 1] = 2;
        Witness witness(signing.curve);
        rows_ = sign_rows(witness.workspace(), signing, secrets, Column::repeated(message, 2));
    }

    void append_to(Chunk& chunk) const {
        const std::size_t key_bytes = rows_.pubkeys.size() / 2;
        for (std::size_t row = 0; row < 2; ++row) {
            chunk.pubkeys.emplace_back(Bytes(rows_.pubkeys).subspan(row * key_bytes, key_bytes));
            chunk.messages.emplace_back(message);
            chunk.signatures.emplace_back(
                Bytes(rows_.signatures).first(rows_.signatures.size() / 2));
        }
    }

private:
    /// Not zeros, so that it is missed if the messages never reach the device.
    static constexpr std::array<std::uint8_t, 1> message{1};

    Signed rows_;
};

struct Verdict {
    Status status;
    Argument culprit;
};

/// A row's first fault in argument order, or Status::valid if it is well formed.
Verdict first_fault(Status key, Status message, Status signature) {
    if (key != Status::valid) { // infinity too: it would verify with no secret at all
        return {key, Argument::pubkey};
    }
    if (message != Status::valid) {
        return {message, Argument::message};
    }
    if (signature != Status::valid && signature != Status::infinity) {
        return {signature, Argument::signature};
    }
    return {Status::valid, Argument::none};
}

std::vector<Verdict> verify_chunk(Workspace& work, const Signing& signing, const Chunk& chunk,
                                  std::uint32_t security_bits, bool has_canaries) {
    // Every point is checked on its own: a random sum would hide one of small order.
    Decoded keys =
        decode_points(work, signing.key_group(), chunk.pubkeys, compressed_format, Subgroup::check);
    Decoded signatures = decode_points(work, signing.signature_group, chunk.signatures,
                                       compressed_format, Subgroup::check);

    std::vector<Verdict> verdicts;
    Indices well_formed;
    Messages messages;
    for (std::uint32_t row = 0; row < chunk.pubkeys.size(); ++row) {
        verdicts.push_back(first_fault(keys.statuses[row], message_status(chunk.messages[row]),
                                       signatures.statuses[row]));
        if (verdicts.back().status == Status::valid) {
            well_formed.push_back(row);
            signing.append_signed_bytes(messages, chunk.pubkeys[row].value_or(Bytes{}),
                                        chunk.messages[row].value_or(Bytes{}));
        } else if (has_canaries && row + 2 >= chunk.pubkeys.size()) {
            work.report_fault("it refused a point that is known to be valid");
        }
    }
    if (well_formed.size() < verdicts.size()) {
        keys.values = gather(work, keys.values, well_formed);
        signatures.values = gather(work, signatures.values, well_formed);
    }

    const Array hashes = hash_to_group(work, signing.signature_group, messages, signing.tag);
    const bool keys_in_g1 = signing.key_group() == Group::g1;
    const Equations equations{.g1 = keys_in_g1 ? keys.values : hashes,
                              .g2 = keys_in_g1 ? hashes : keys.values,
                              .signatures = signatures.values,
                              .signature_group = signing.signature_group,
                              .has_canaries = has_canaries};
    for (const std::uint32_t failing : failing_rows(work, equations, security_bits)) {
        verdicts[well_formed[failing]].status = Status::mismatch;
    }
    return verdicts;
}

} // namespace

Result verify_rows(const Scheduler& scheduler, const Signing& signing, const SignedRows& rows,
                   std::uint32_t security_bits, const Progress& progress) {
    const std::size_t count = rows.signatures.size();
    Result result{std::vector<Status>(count), std::vector<Argument>(count), ""};
    std::optional<Canaries> canaries;
    std::mutex canaries_mutex;

    const auto run = [&](Workspace& work, std::size_t begin, std::size_t end) {
        Chunk chunk{cells_of(rows.pubkeys, begin, end), cells_of(rows.messages, begin, end),
                    cells_of(rows.signatures, begin, end)};
        const bool is_gpu = work.device().is_gpu;
        if (is_gpu) {
            const std::scoped_lock lock(canaries_mutex);
            (canaries ? *canaries : canaries.emplace(signing)).append_to(chunk);
        }
        const auto verdicts = verify_chunk(work, signing, chunk, security_bits, is_gpu);
        for (std::size_t row = begin; row < end; ++row) {
            const auto [status, culprit] = verdicts[row - begin];
            result.status[row] = status;
            result.culprit[row] = culprit == Argument::signature ? rows.signature_name : culprit;
        }
    };
    const auto weigh = [&](std::size_t row) { return Weight{1, rows.messages[row].size()}; };
    result.device =
        scheduler.run({signing.curve, count, elements_per_signature, run, weigh}, progress);
    return result;
}

Signed sign_rows(Workspace& work, const Signing& signing, Bytes secrets, const Column& messages) {
    const auto multiples = [&](Group group, const Array& points) {
        return encode_points(work, group, multiply(work, group, points, secrets),
                             compressed_format);
    };
    Signed rows{multiples(signing.key_group(), generator(work, signing.key_group())), {}};

    Messages signed_bytes;
    const std::size_t key_bytes = rows.pubkeys.size() / messages.size();
    for (std::size_t row = 0; row < messages.size(); ++row) {
        signing.append_signed_bytes(
            signed_bytes, Bytes(rows.pubkeys).subspan(row * key_bytes, key_bytes), messages[row]);
    }
    const Group group = signing.signature_group;
    rows.signatures = multiples(group, hash_to_group(work, group, signed_bytes, signing.tag));
    return rows;
}

} // namespace pairwarp
