#include "protocols/bls/sample.hpp"

#include "protocols/bls/signatures.hpp"
#include "stages/cpu_oracle.hpp"

#include <random>

namespace pairwarp {
namespace {

std::span<std::uint8_t> rows_of(Matrix& matrix, std::size_t begin, std::size_t end) {
    return std::span(matrix.bytes).subspan(begin * matrix.width, (end - begin) * matrix.width);
}

struct Signed {
    Encoded pubkeys;
    Encoded signatures;
};

/// The draft's SkToPk and Sign.
Signed sign(Workspace& work, const Signing& signing, Bytes secrets, const ByteRows& messages) {
    const auto multiples = [&](Group group, const Array& points) {
        return encode_points(work, group, multiply(work, group, points, secrets),
                             signing.written_format);
    };
    Encoded pubkeys = multiples(signing.key_group(), generator(work, signing.key_group()));
    const Column prefixes =
        Column::fixed(pubkeys.data(), messages.size(),
                      signing.prefixes_key ? pubkeys.size() / messages.size() : 0);
    const Group group = signing.signature_group;
    const Array hashes = hash_to_group(work, group, {prefixes, messages}, signing.tag,
                                       Cofactor::clear, signing.hasher);
    return {std::move(pubkeys), multiples(group, hashes)};
}

} // namespace

testing::Sample make_sample(const Scheduler& scheduler, const Signing& signing, std::size_t rows,
                            std::uint64_t seed, const Progress& progress) {
    const Curve& curve = signing.curve;
    testing::Sample made{
        {rows, curve.point_bytes(signing.key_group(), signing.written_format)},
        {rows, 32},
        {rows, curve.point_bytes(signing.signature_group, signing.written_format)}};

    // The standard fixes this generator's output, so a seed means the same everywhere.
    std::mt19937_64 random(seed);
    Matrix secrets(rows, curve.order.size());
    for (std::size_t row = 0; row < rows; ++row) {
        for (Matrix* matrix : {&secrets, &made.messages}) {
            for (std::uint8_t& byte : rows_of(*matrix, row, row + 1)) {
                byte = static_cast<std::uint8_t>(random());
            }
        }
        secrets.bytes[row * secrets.width] %= curve.order.front(); // below the order
        if (progress && row % 65536 == 65535) {
            progress(0, rows);
        }
    }

    const auto sign_rows = [&](Workspace& work, std::size_t begin, std::size_t end) {
        return sign(work, signing, rows_of(secrets, begin, end),
                    {made.messages.column(), begin, end});
    };
    const auto run = [&](Workspace& work, std::size_t begin, std::size_t end) {
        const Signed chunk = sign_rows(work, begin, end);
        if (work.device().is_gpu) {
            CpuOracle oracle(curve);
            const Signed last = sign_rows(oracle.workspace(), end - 1, end);
            require_known_answer(work, chunk.pubkeys, last.pubkeys);
            require_known_answer(work, chunk.signatures, last.signatures);
        }
        std::ranges::copy(chunk.pubkeys, rows_of(made.pubkeys, begin, end).begin());
        std::ranges::copy(chunk.signatures, rows_of(made.signatures, begin, end).begin());
    };
    scheduler.run({curve, rows, elements_per_signature, run}, progress);
    return made;
}

} // namespace pairwarp
