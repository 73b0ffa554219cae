#include "pipelines/signer.hpp"

#include "pipelines/points.hpp"
#include "pipelines/witness.hpp"

namespace pairwarp {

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

SignedCanaries::SignedCanaries(const Signing& signing) {
    const std::size_t width = signing.curve.order.size();
    std::vector<std::uint8_t> secrets(2 * width);
    secrets[width - 1] = 1;
    secrets[2 * width - 1] = 2;
    Witness witness(signing.curve);
    rows_ = sign_rows(witness.workspace(), signing, secrets, Column::repeated(message, 2));
}

} // namespace pairwarp
