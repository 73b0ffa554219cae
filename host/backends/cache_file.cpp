#include "backends/cache_file.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <atomic>
#include <cctype>
#include <cstdlib>
#include <utility>

namespace pairwarp {
namespace {

namespace fs = std::filesystem;

constexpr off_t size_limit = 1 << 28;

/// A file or a folder that only this user can change. It is checked once it is open, so nobody can
/// swap it afterwards.
class PrivateFile {
public:
    PrivateFile(int folder, const fs::path& name, int flags)
        : descriptor_(openat(folder, name.c_str(), flags | O_CLOEXEC | O_NONBLOCK, 0600)) {
        if (descriptor_ >= 0 && (fstat(descriptor_, &status_) != 0 || status_.st_uid != geteuid() ||
                                 (status_.st_mode & (S_IWGRP | S_IWOTH)) != 0)) {
            close(std::exchange(descriptor_, -1));
        }
    }
    ~PrivateFile() {
        if (descriptor_ >= 0) {
            close(descriptor_);
        }
    }
    PrivateFile(const PrivateFile&) = delete;
    PrivateFile& operator=(const PrivateFile&) = delete;

    /// If it is missing or not private, this is one on which every call fails.
    [[nodiscard]] int descriptor() const { return descriptor_; }
    [[nodiscard]] off_t size() const { return status_.st_size; }

private:
    int descriptor_;
    struct stat status_{};
};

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
    const PrivateFile folder(AT_FDCWD, path.parent_path(), O_RDONLY | O_DIRECTORY);
    const PrivateFile file(folder.descriptor(), path.filename(), O_RDONLY | O_NOFOLLOW);
    if (file.descriptor() < 0 || file.size() > size_limit) {
        return {};
    }
    std::string text(file.size(), '\0');
    return read(file.descriptor(), text.data(), text.size()) == file.size() ? text : std::string();
}

void write_cache(const fs::path& path, std::string_view text) {
    static std::atomic<unsigned> drafts = 0;
    std::error_code ignored;
    fs::create_directories(path.parent_path().parent_path(), ignored);
    mkdir(path.parent_path().c_str(), 0700);
    const PrivateFile folder(AT_FDCWD, path.parent_path(), O_RDONLY | O_DIRECTORY);
    const std::string name = path.filename();
    const std::string draft =
        name + "." + std::to_string(getpid()) + "." + std::to_string(drafts++);
    const PrivateFile file(folder.descriptor(), draft, O_WRONLY | O_CREAT | O_EXCL);
    if (write(file.descriptor(), text.data(), text.size()) == std::ssize(text)) {
        renameat(folder.descriptor(), draft.c_str(), folder.descriptor(), name.c_str());
    }
    unlinkat(folder.descriptor(), draft.c_str(), 0);
}

} // namespace pairwarp
