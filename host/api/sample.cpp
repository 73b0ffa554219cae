#include "pairwarp/verifier.hpp"

#include "pipelines/points.hpp"
#include "pipelines/signatures.hpp"
#include "pipelines/signer.hpp"
#include "pipelines/witness.hpp"

#include <algorithm>
#include <random>
#include <stdexcept>

namespace pairwarp::testing {
namespace {

std::span<std::uint8_t> rows_of(Matrix& matrix, std::size_t begin, std::size_t end) {
    return std::span(matrix.bytes).subspan(begin * matrix.width, (end - begin) * matrix.width);
}

} // namespace

Sample sample(std::size_t rows, std::string_view scheme, std::uint64_t seed, const Options& options,
              const Progress& progress) {
    const Signing signing = make_suite(scheme, {}).messages;
    const Scheduler scheduler(options);
    const Curve& curve = signing.curve;
    if (rows > SIZE_MAX / 256) {
        throw std::invalid_argument("too many rows for one sample");
    }
    Sample made{{rows, curve.point_bytes(signing.key_group(), compressed_format)},
                {rows, 32},
                {rows, curve.point_bytes(signing.signature_group, compressed_format)}};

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

    const auto sign = [&](Workspace& work, std::size_t begin, std::size_t end) {
        const Column messages = Column::fixed(rows_of(made.messages, begin, end).data(),
                                              end - begin, made.messages.width);
        return sign_rows(work, signing, rows_of(secrets, begin, end), messages);
    };
    const auto run = [&](Workspace& work, std::size_t begin, std::size_t end) {
        const Signed chunk = sign(work, begin, end);
        if (work.device().is_gpu) {
            Witness witness(curve);
            const Signed last = sign(witness.workspace(), end - 1, end);
            require_known_answer(work, chunk.pubkeys, last.pubkeys);
            require_known_answer(work, chunk.signatures, last.signatures);
        }
        std::ranges::copy(chunk.pubkeys, rows_of(made.pubkeys, begin, end).begin());
        std::ranges::copy(chunk.signatures, rows_of(made.signatures, begin, end).begin());
    };
    scheduler.run({curve, rows, elements_per_signature, run}, progress);
    return made;
}

} // namespace pairwarp::testing
