#include "backends/cache_file.hpp"

#include <unistd.h>

#include <atomic>
#include <cctype>
#include <cstdlib>
#include <fstream>

namespace pairwarp {
namespace {

namespace fs = std::filesystem;

constexpr std::uintmax_t size_limit = 1 << 28;

} // namespace

/// By the XDG Base Directory Specification, which says to ignore a relative path.
fs::path cache_folder() {
    if (const char* cache = std::getenv("XDG_CACHE_HOME"); cache != nullptr && cache[0] == '/') {
        return fs::path(cache) / "pairwarp";
    }
    if (const char* home = std::getenv("HOME"); home != nullptr && home[0] == '/') {
        return fs::path(home) / ".cache" / "pairwarp";
    }
    return {};
}

fs::path cache_path(const fs::path& folder, std::string_view name) {
    std::string safe(name);
    for (char& letter : safe) {
        if (std::isalnum(static_cast<unsigned char>(letter)) == 0 && letter != '.') {
            letter = '-';
        }
    }
    return folder.empty() ? folder : folder / safe;
}

std::string read_cache(const fs::path& path) {
    std::error_code error;
    const std::uintmax_t size = fs::file_size(path, error); // fails unless it is a regular file
    if (error || size > size_limit) {
        return {};
    }
    std::string text(size, '\0');
    std::ifstream file(path, std::ios::binary);
    return file.read(text.data(), static_cast<std::streamsize>(size)) ? text : std::string();
}

void write_cache(const fs::path& path, std::string_view text) {
    if (path.empty()) {
        return;
    }
    static std::atomic<unsigned> drafts = 0;
    std::error_code ignored;
    if (fs::create_directories(path.parent_path(), ignored)) { // it will hold code that we run
        fs::permissions(path.parent_path(), fs::perms::owner_all, ignored);
    }
    const fs::path draft =
        path.string() + "." + std::to_string(getpid()) + "." + std::to_string(drafts++);
    if (std::ofstream(draft, std::ios::binary) << text << std::flush) {
        fs::rename(draft, path, ignored);
    }
    fs::remove(draft, ignored);
}

} // namespace pairwarp
