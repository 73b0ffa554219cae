#include "ptx/fatbin.hpp"

#include "failure.hpp"
#include "machine/program.hpp"

#include <cstring>

namespace emulator {
namespace {

// NVIDIA does not publish the container. This is the layout that nvcc 13.0 writes.
struct FileHeader {
    u32 magic;
    u16 version;
    u16 header_bytes;
    u64 payload_bytes;
};

struct EntryHeader {
    u16 kind;
    u16 version;
    u32 header_bytes;
    u64 payload_bytes;
    u32 compressed_bytes;
    u32 options_offset;
    u32 code_version;
    u32 target;
};

constexpr u16 ptx_kind = 1;

/// All zeros if `bytes` is too short.
template <class Header>
Header read_header(std::string_view bytes) {
    Header header{};
    if (bytes.size() >= sizeof header) {
        bytes.copy(reinterpret_cast<char*>(&header), sizeof header);
    }
    return header;
}

} // namespace

std::string_view find_ptx(const void* image, int capability) {
    const char* const bytes = static_cast<const char*>(image);
    if (std::strncmp(bytes, "\x50\xED\x55\xBA", 4) != 0) {
        require(std::strncmp(bytes, "\177ELF", 4) != 0, CUDA_ERROR_NO_BINARY_FOR_GPU,
                "the image is machine code, and only PTX can be emulated");
        require(std::strstr(bytes, ".version") != nullptr, CUDA_ERROR_INVALID_IMAGE,
                "the image is neither a fat binary nor PTX");
        return bytes;
    }
    const auto file = read_header<FileHeader>({bytes, sizeof(FileHeader)});
    std::string_view rest(bytes + file.header_bytes, file.payload_bytes);
    std::string_view best;
    EntryHeader chosen{};
    while (!rest.empty()) {
        const auto entry = read_header<EntryHeader>(rest);
        require(entry.header_bytes >= sizeof entry && entry.header_bytes <= rest.size() &&
                    entry.payload_bytes <= rest.size() - entry.header_bytes,
                CUDA_ERROR_INVALID_IMAGE, "the fat binary is damaged");
        if (entry.kind == ptx_kind && entry.target <= static_cast<u32>(capability) &&
            entry.target > chosen.target) {
            chosen = entry;
            best = rest.substr(entry.header_bytes, entry.payload_bytes);
        }
        rest.remove_prefix(entry.header_bytes + entry.payload_bytes);
    }
    require(!best.empty(), CUDA_ERROR_NO_BINARY_FOR_GPU,
            "the fat binary holds no PTX for this compute capability");
    require(chosen.compressed_bytes == 0, CUDA_ERROR_INVALID_IMAGE,
            "the PTX is compressed; give nvcc --no-compress");
    return best.substr(0, best.find('\0'));
}

} // namespace emulator
