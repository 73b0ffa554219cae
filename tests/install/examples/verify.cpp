// Makes two signatures, spoils the second one's message, and checks both.
#include <pairwarp/pairwarp.hpp>

#include <exception>
#include <iostream>

int main() try {
    auto [pubkeys, messages, signatures] = pairwarp::testing::sample(2, "ethereum");
    messages.bytes.back() ^= 1U;

    const pairwarp::Verifier verifier("ethereum");
    const pairwarp::Result result =
        verifier.verify(pubkeys.column(), messages.column(), signatures.column());
    for (std::size_t row = 0; row < result.status.size(); ++row) {
        const bool valid = result.status[row] == pairwarp::Status::valid;
        std::cout << "row " << row << ": " << (valid ? "valid" : "invalid") << '\n';
    }
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 2;
}
