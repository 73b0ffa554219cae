// Keeps tests out of the user's own cache.
#pragma once

#include <cstdlib>
#include <filesystem>
#include <stdexcept>

namespace pairwarp::test {

/// A new, empty $XDG_CACHE_HOME. It is removed in the end, and the variable still names it.
class CacheFolder {
public:
    CacheFolder() : path_(std::filesystem::temp_directory_path() / "pairwarp-XXXXXX") {
        if (mkdtemp(path_.data()) == nullptr || setenv("XDG_CACHE_HOME", path_.c_str(), 1) != 0) {
            throw std::runtime_error("cannot make " + path_);
        }
    }
    ~CacheFolder() {
        std::error_code ignored;
        std::filesystem::remove_all(path_, ignored);
    }
    CacheFolder(const CacheFolder&) = delete;
    CacheFolder& operator=(const CacheFolder&) = delete;

    [[nodiscard]] std::filesystem::path path() const { return path_; }

private:
    std::string path_;
};

} // namespace pairwarp::test
