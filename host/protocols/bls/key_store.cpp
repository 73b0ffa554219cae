#include "protocols/bls/key_store.hpp"

#include "operations/point_jobs.hpp"

#include <cstring>

namespace pairwarp {

KeyBlock check_keys(const Scheduler& scheduler, const Signing& signing, const Column& pubkeys,
                    const Progress& progress) {
    const Curve& curve = signing.curve;
    const Group group = signing.key_group();
    auto [verdicts, affine] =
        check_points(scheduler, {curve, group, signing.format, affine_format}, pubkeys, progress);
    Matrix compressed(pubkeys.size(),
                      signing.prefixes_key ? curve.point_bytes(group, compressed_format) : 0);
    for (std::size_t key = 0; key < pubkeys.size(); ++key) {
        if (verdicts.status[key] != Status::valid) {
            verdicts.culprit[key] = Argument::pubkey;
            std::ranges::copy(curve.generators[degree(group) - 1],
                              &affine.bytes[key * affine.width]);
        } else if (signing.prefixes_key) {
            std::ranges::copy(compress(curve, group, pubkeys[key]),
                              &compressed.bytes[key * compressed.width]);
        }
    }
    return {std::move(verdicts), std::move(affine), std::move(compressed)};
}

KeyStore::KeyStore(const KeyStore& earlier, KeyBlock block)
    : points_(earlier.points_, std::exchange(block.affine, {})), blocks_(earlier.blocks_),
      starts_(earlier.starts_) {
    starts_.push_back(size() + block.verdicts.status.size());
    blocks_.push_back(std::make_shared<KeyBlock>(std::move(block)));
}

std::pair<const KeyBlock&, std::size_t> KeyStore::find(std::size_t index) const {
    const auto start = std::ranges::upper_bound(starts_, index) - 1;
    return {*blocks_[start - starts_.begin()], index - *start};
}

Verdict KeyStore::verdict(std::size_t index) const {
    const auto [block, row] = find(index);
    return {block.verdicts.status[row], block.verdicts.culprit[row]};
}

Result KeyStore::verdicts(std::size_t first) const {
    Result result{{}, {}, blocks_.empty() ? "" : blocks_.back()->verdicts.device};
    for (std::size_t index = first; index < size(); ++index) {
        const auto [status, culprit] = verdict(index);
        result.status.push_back(status);
        result.culprit.push_back(culprit);
    }
    return result;
}

KeyStore::Found KeyStore::look_up(const std::optional<Bytes>& row) const {
    std::uint64_t index = 0; // so a negative one is huge
    if (const Status status = width_status(row, sizeof index); status != Status::valid) {
        return {{status, Argument::pubkey}};
    }
    std::memcpy(&index, row.value_or(Bytes{}).data(), sizeof index);
    if (index >= size()) {
        return {{Status::unknown_key, Argument::pubkey}};
    }
    if (verdict(index).is_fault()) {
        return {verdict(index)};
    }
    const auto [block, position] = find(index);
    return {{}, static_cast<std::uint32_t>(index), block.compressed.column()[position]};
}

} // namespace pairwarp
