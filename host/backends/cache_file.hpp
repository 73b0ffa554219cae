// Files in the user's cache folder. They are disposable, so nothing here ever fails.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace pairwarp {

/// Empty if the user has none. This reads the environment, so call it on the user's own thread.
std::filesystem::path cache_folder();

/// Where `folder` keeps `name`, which may be any text. Empty if the folder is.
std::filesystem::path cache_path(const std::filesystem::path& folder, std::string_view name);

/// The file's text, or nothing if it is missing, unreadable or implausibly large. It may be code
/// that we run, so nothing is read if another user could have written to it or to its folder.
std::string read_cache(const std::filesystem::path& path);

/// Replaces the file in one step, so that another process never reads half of it.
void write_cache(const std::filesystem::path& path, std::string_view text);

} // namespace pairwarp
