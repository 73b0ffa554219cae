// A cached file may be code that we run, so only its owner may have been able to write it.
#include "backends/cache_file.hpp"
#include "cache_folder.hpp"
#include "support/catch.hpp"

#include <sys/stat.h>
#include <unistd.h>

namespace pairwarp::test {

namespace fs = std::filesystem;

TEST_CASE("a cached file is read only if nobody else could have written it", "[trap]") {
    const CacheFolder cache;
    const fs::path file = cache_path(cache_folder(), "program");
    const mode_t mask = umask(0);
    write_cache(file, "code");
    umask(mask);
    REQUIRE(read_cache(file) == "code");

    const fs::path exposed = GENERATE_COPY(0, 1) == 0 ? file : file.parent_path();
    SECTION("by its mode") {
        fs::permissions(exposed, GENERATE(fs::perms::group_write, fs::perms::others_write),
                        fs::perm_options::add);
        CHECK(read_cache(file).empty());
    }
    SECTION("by its owner") {
        const bool was_given_away = chown(exposed.c_str(), geteuid() + 1, getegid()) == 0;
        CHECK(read_cache(file).empty() == was_given_away); // which only root can do
    }
}

TEST_CASE("nothing is cached in a folder that others can write, or read through a link") {
    const CacheFolder cache;
    write_cache(cache.path() / "file", "code");
    fs::create_symlink(cache.path() / "file", cache.path() / "link");
    CHECK(read_cache(cache.path() / "link").empty());

    fs::create_directory(cache_folder());
    fs::permissions(cache_folder(), fs::perms::all);
    write_cache(cache_path(cache_folder(), "program"), "code");
    CHECK(fs::is_empty(cache_folder()));
}

} // namespace pairwarp::test
