#include "pipelines/signatures.hpp"

#include "pipelines/signer.hpp"

#include <cstring>

namespace pairwarp {
namespace {

/// A row is never split, and these keep its indices and offsets within 32 bits.
constexpr std::size_t longest_list = std::size_t{1} << 22;
constexpr std::size_t most_messages = std::size_t{1} << 18; // about 1 GB on the device
constexpr std::size_t most_list_bytes = std::size_t{1} << 30;

/// The keys to be summed that take about the time and the memory of one signature.
constexpr std::size_t compressed_keys_per_row = 8;
constexpr std::size_t stored_keys_per_row = 64;

std::size_t bytes_in(const Lists& lists, std::size_t row) {
    std::size_t bytes = 0;
    for (std::size_t i = 0; i < lists.size(row); ++i) {
        bytes += lists.cells()[lists.first(row) + i].size();
    }
    return bytes;
}

Weight weight_of(const SignedRows& rows, std::size_t row) {
    const std::size_t keys = rows.pubkeys.size(row);
    const std::size_t per_row = rows.aggregation != Aggregation::of_keys ? 1
                                : rows.store != nullptr                  ? stored_keys_per_row
                                                                         : compressed_keys_per_row;
    return {std::max<std::size_t>(divide_up(keys, per_row), 1), bytes_in(rows.messages, row)};
}

/// What is wrong with the number or the size of a row's messages.
Status message_list_status(const SignedRows& rows, std::size_t row) {
    if (rows.aggregation != Aggregation::of_messages) {
        return Status::valid;
    }
    if (rows.messages.status(row) != Status::valid) {
        return rows.messages.status(row);
    }
    const bool fits = rows.messages.size(row) == rows.pubkeys.size(row) &&
                      rows.messages.size(row) <= most_messages &&
                      bytes_in(rows.messages, row) <= most_list_bytes;
    return fits ? Status::valid : Status::bad_length;
}

/// The slot that a cell of Column::indices() names.
KeySlot slot_of(const KeyStore& store, const std::optional<Bytes>& cell) {
    std::uint64_t index = 0; // so a negative one is huge
    if (!cell || cell->size() != sizeof index) {
        return {0, Verdict::on(Argument::pubkey, cell ? Status::bad_length : Status::bad_encoding)};
    }
    std::memcpy(&index, cell->data(), sizeof index);
    if (index >= store.slots() - KeyStore::first_user_slot) {
        return {0, {Status::unknown_key, Argument::pubkey}};
    }
    const auto slot = static_cast<std::uint32_t>(index + KeyStore::first_user_slot);
    return {slot, store.verdict(slot)};
}

SignedChunk read_chunk(const SignedRows& rows, std::size_t begin, std::size_t end) {
    SignedChunk chunk{rows.aggregation, rows.store};
    for (std::size_t row = begin; row < end; ++row) {
        for (std::size_t i = 0; i < rows.pubkeys.size(row); ++i) {
            const auto cell = cell_of(rows.pubkeys.cells(), rows.pubkeys.first(row) + i);
            if (rows.store != nullptr) {
                chunk.slots.push_back(slot_of(*rows.store, cell));
            } else {
                chunk.pubkeys.push_back(cell);
            }
        }
        const Status messages = message_list_status(rows, row);
        for (std::size_t i = 0; messages == Status::valid && i < rows.messages.size(row); ++i) {
            chunk.messages.push_back(cell_of(rows.messages.cells(), rows.messages.first(row) + i));
        }
        chunk.end_row(rows.pubkeys.status(row), messages, cell_of(rows.signatures, row));
    }
    return chunk;
}

void add_canaries(SignedChunk& chunk, const SignedCanaries& canaries) {
    for (std::uint32_t canary = 0; canary < 2; ++canary) {
        if (chunk.store != nullptr) {
            chunk.slots.push_back({canary, {}});
        } else {
            chunk.pubkeys.emplace_back(canaries.pubkeys()[canary]);
        }
        chunk.messages.emplace_back(SignedCanaries::message);
        chunk.end_row(Status::valid, Status::valid, canaries.signature());
    }
}

} // namespace

Status Lists::status(std::size_t row) const {
    if (lists_.offsets.empty()) {
        return Status::valid;
    }
    if (!lists_.nulls.empty() && lists_.nulls[row] != 0) {
        return Status::bad_encoding;
    }
    return lists_.offsets[row + 1] - lists_.offsets[row] > longest_list ? Status::bad_length
                                                                        : Status::valid;
}

std::size_t Lists::first(std::size_t row) const {
    return lists_.offsets.empty() ? row : lists_.offsets[row];
}

std::size_t Lists::size(std::size_t row) const {
    return status(row) == Status::valid ? first(row + 1) - first(row) : 0;
}

Result verify_rows(const Scheduler& scheduler, const Signing& signing, const SignedRows& rows,
                   std::uint32_t security_bits, const Progress& progress) {
    const std::size_t count = rows.signatures.size();
    Result result = blank_result(count);
    std::optional<SignedCanaries> canaries;
    std::mutex canaries_mutex;

    const auto run = [&](Workspace& work, std::size_t begin, std::size_t end) {
        SignedChunk chunk = read_chunk(rows, begin, end);
        if (Verdicts::canaries(work) > 0) {
            const std::scoped_lock lock(canaries_mutex);
            add_canaries(chunk, canaries ? *canaries : canaries.emplace(signing));
        }
        verify_chunk(work, signing, chunk, security_bits).copy_to(result, begin);
    };
    const auto weigh = [&](std::size_t row) { return weight_of(rows, row); };
    // The pool counts in weights, and the user in rows.
    const auto report = [&](std::size_t done, std::size_t total) {
        if (progress) {
            const double share = static_cast<double>(count) / static_cast<double>(total);
            progress(done == total ? count
                                   : static_cast<std::size_t>(share * static_cast<double>(done)),
                     count);
        }
    };
    result.device =
        scheduler.run({signing.curve, count, elements_per_signature, run, weigh}, report,
                      rows.store != nullptr ? ResidentData::some : ResidentData::none);
    std::ranges::replace(result.culprit, Argument::signature, rows.signature_name);
    return result;
}

} // namespace pairwarp
