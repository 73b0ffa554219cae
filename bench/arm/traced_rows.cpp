// Verifies the min-pk rows of its standard input on the device that it is given. The input is all
// the keys, then all the messages, of 32 bytes each, and then all the signatures.
#include "pairwarp/verifier.hpp"

#include <iostream>
#include <iterator>

int main(int count, char** arguments) try {
    using namespace pairwarp;
    const std::vector<std::uint8_t> input(std::istreambuf_iterator<char>(std::cin), {});
    const std::size_t rows = input.size() / (48 + 32 + 96);
    Options options;
    options.devices.assign(arguments + 1, arguments + count);
    options.threads = 1;
    const Result result = Verifier("ethereum", {}, options)
                              .verify(Column::fixed(input.data(), rows, 48),
                                      Column::fixed(input.data() + 48 * rows, rows, 32),
                                      Column::fixed(input.data() + 80 * rows, rows, 96));
    if (rows == 0 || result.status != std::vector(rows, Status::valid)) {
        throw std::runtime_error("the rows are not all valid");
    }
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
