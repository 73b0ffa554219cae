#include "pipelines/key_store.hpp"

#include "pipelines/signer.hpp"
#include "pipelines/witness.hpp"

#include <algorithm>
#include <numeric>

namespace pairwarp {
namespace {

constexpr std::size_t elements_per_key = 16;

/// The keys that go to a device at a time.
constexpr std::size_t slice_rows = std::size_t{1} << 15;

KeyBlock empty_block(const Signing& signing, std::size_t rows) {
    const Group group = signing.key_group();
    return {blank_result(rows),
            {rows, signing.curve.point_bytes(group, affine_format)},
            {rows, signing.prefixes_key ? signing.curve.point_bytes(group, compressed_format) : 0}};
}

/// Fills the rows [begin, end) of `block` from the first cells. Returns all the cells' points.
std::vector<std::uint8_t> check_cells(Workspace& work, Group group, const Cells& cells,
                                      KeyBlock& block, std::size_t begin, std::size_t end) {
    const Decoded keys = decode_points(work, group, cells, compressed_format, Subgroup::check);
    std::vector<std::uint8_t> points = encode_points(work, group, keys.values, affine_format);
    const std::size_t width = block.affine.width;
    for (std::size_t row = begin; row < end; ++row) {
        const Verdict verdict = Verdict::on(Argument::pubkey, keys.statuses[row - begin]);
        block.verdicts.status[row] = verdict.status;
        block.verdicts.culprit[row] = verdict.culprit;
        std::copy_n(verdict.is_fault() ? work.curve().generators[degree(group) - 1].data()
                                       : &points[(row - begin) * width],
                    width, &block.affine.bytes[row * width]);
        if (!verdict.is_fault()) {
            std::copy_n(cells[row - begin].value_or(Bytes{}).data(), block.compressed.width,
                        block.compressed.bytes.data() + row * block.compressed.width);
        }
    }
    return points;
}

KeyBlock canary_block(const Signing& signing, const SignedCanaries& canaries) {
    KeyBlock block = empty_block(signing, 2);
    Witness witness(signing.curve);
    check_cells(witness.workspace(), signing.key_group(), cells_of(canaries.pubkeys(), 0, 2), block,
                0, 2);
    return block;
}

} // namespace

KeyBlock check_keys(const Scheduler& scheduler, const Signing& signing, const Column& pubkeys,
                    const Progress& progress) {
    const SignedCanaries canaries(signing);
    const KeyBlock known = canary_block(signing, canaries);
    KeyBlock block = empty_block(signing, pubkeys.size());
    const auto run = [&](Workspace& work, std::size_t begin, std::size_t end) {
        Cells cells = cells_of(pubkeys, begin, end);
        if (work.device().is_gpu) {
            cells.emplace_back(canaries.pubkeys()[1]);
        }
        const auto points = check_cells(work, signing.key_group(), cells, block, begin, end);
        if (work.device().is_gpu) {
            require_known_answer(work, points, known.affine.column()[1]);
        }
    };
    block.verdicts.device =
        scheduler.run({signing.curve, pubkeys.size(), elements_per_key, run}, progress);
    return block;
}

struct KeyStore::Resident {
    Resident(const Workspace& work, std::size_t slots, Group group)
        : device(work.shared_device()), stream(device->open_stream(0)),
          points(work.on(*stream).allocate_array(slots, 2 * degree(group))) {}

    std::shared_ptr<Device> device;
    std::unique_ptr<Stream> stream;
    Array points;
};

KeyStore::KeyStore(const Signing& signing)
    : group_(signing.key_group()),
      blocks_{std::make_shared<KeyBlock>(canary_block(signing, SignedCanaries(signing)))},
      starts_{0, first_user_slot} {}

KeyStore::KeyStore(const KeyStore& earlier, KeyBlock block)
    : group_(earlier.group_), blocks_(earlier.blocks_), starts_(earlier.starts_) {
    starts_.push_back(slots() + block.affine.rows);
    blocks_.push_back(std::make_shared<KeyBlock>(std::move(block)));
    const std::scoped_lock lock(earlier.mutex_);
    residents_ = earlier.residents_;
}

std::pair<const KeyBlock&, std::size_t> KeyStore::find(std::size_t slot) const {
    const auto start = std::ranges::upper_bound(starts_, slot) - 1;
    return {*blocks_[start - starts_.begin()], slot - *start};
}

Verdict KeyStore::verdict(std::uint32_t slot) const {
    const auto [block, row] = find(slot);
    return {block.verdicts.status[row], block.verdicts.culprit[row]};
}

Bytes KeyStore::compressed(std::uint32_t slot) const {
    const auto [block, row] = find(slot);
    return block.compressed.column()[row];
}

Result KeyStore::verdicts(std::size_t first) const {
    Result result{{}, {}, blocks_.back()->verdicts.device};
    for (std::size_t key = first; key < slots() - first_user_slot; ++key) {
        const auto [status, culprit] = verdict(first_user_slot + key);
        result.status.push_back(status);
        result.culprit.push_back(culprit);
    }
    return result;
}

const Array& KeyStore::points(Workspace& work) const {
    const std::scoped_lock lock(mutex_);
    std::shared_ptr<const Resident>& resident = residents_[work.device().id];
    if (!resident || resident->points.rows < slots()) {
        const auto fresh = std::make_shared<Resident>(work, slots(), group_);
        Workspace own = work.on(*fresh->stream);
        fill(own, fresh->points, resident ? &resident->points : nullptr);
        resident = fresh;
    }
    return resident->points;
}

/// Every later call trusts these keys. So a GPU's are read back, which also waits for its stream.
void KeyStore::fill(Workspace& work, const Array& points, const Array* earlier) const {
    const std::size_t kept = earlier != nullptr ? earlier->rows : 0;
    for (std::size_t first = 0, end = 0; first < slots(); first = end) {
        end = std::min(first + slice_rows, first < kept ? kept : slots());
        Indices rows(end - first);
        std::iota(rows.begin(), rows.end(), first);
        Cells cells;
        for (const std::uint32_t slot : rows) {
            const auto [block, row] = find(slot);
            cells.emplace_back(block.affine.column()[row]);
        }
        if (earlier != nullptr && first < kept) {
            copy_rows(work, points, first, 1, {*earlier, rows});
        } else {
            const Decoded keys = decode_points(work, group_, cells, affine_format, Subgroup::trust);
            copy_rows(work, points, first, 1, {keys.values, all_rows(rows.size())});
        }
        if (work.device().is_gpu) {
            const auto found =
                encode_points(work, group_, gather(work, points, rows), affine_format);
            require_known_answer(work, found, pack(cells, found.size() / cells.size()));
        }
    }
}

} // namespace pairwarp
