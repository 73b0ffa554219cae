// What layout="auto" remembers, and what it does when the cache is lost or damaged.
#include "backends/cache_file.hpp"
#include "cache_folder.hpp"
#include "device/layout_timings.hpp"
#include "support/catch.hpp"

#include <fstream>

namespace pairwarp::test {
namespace {

constexpr const Layout& warp = *layout_named("warp");
constexpr const Layout& tile = *layout_named("tile");
constexpr const Layout& thread = thread_layout;

constexpr std::size_t card_lanes = 32768;
constexpr Workload few_loops{Workload::Stage::miller_loop, 100, 100};
constexpr Workload many_loops{Workload::Stage::miller_loop, 100'000, 100'000};

} // namespace

TEST_CASE("the model chooses until a kind of workload has been timed") {
    const CacheFolder cache;
    LayoutTimings table(cache.path() / "table", card_lanes);
    CHECK(table.choose(few_loops) == warp);
    CHECK(table.choose({Workload::Stage::miller_loop, 101, 101}) == warp);
    CHECK(table.choose({Workload::Stage::miller_loop, 8000, 8000}) == tile);
    CHECK(table.choose(many_loops) == shared_layout);
    CHECK(table.take_untimed().size() == 3);
    CHECK(table.take_untimed().empty());

    table.record(few_loops, tile);
    CHECK(table.choose({Workload::Stage::miller_loop, 120, 120}) == tile);
    CHECK(table.take_untimed().empty());
    CHECK(table.choose({Workload::Stage::miller_loop, 100, 25}) == warp);
    CHECK(table.choose({Workload::Stage::miller_loop, 200, 200}) == warp);
    CHECK(table.choose({Workload::Stage::final_exponentiation, 100, 100}) == warp);
}

TEST_CASE("the stages on points follow the Miller loops of large launches") {
    const CacheFolder cache;
    LayoutTimings table(cache.path() / "table", card_lanes);
    CHECK(table.choose_for_points(100) == thread);
    CHECK(table.choose_for_points(100'000) == shared_layout);
    table.record({Workload::Stage::final_exponentiation, 100'000, 100'000}, thread);
    CHECK(table.choose_for_points(100'000) == shared_layout);
    table.record(many_loops, thread);
    CHECK(table.choose_for_points(100'000) == thread);
    CHECK(table.take_untimed().empty());
}

TEST_CASE("timings outlive a table, and two tables keep each other's") {
    const CacheFolder cache;
    const std::filesystem::path file = cache.path() / "new" / "table";
    LayoutTimings first(file, card_lanes);
    LayoutTimings second(file, card_lanes);
    first.record(few_loops, thread);
    second.record(many_loops, tile);

    LayoutTimings later(file, card_lanes);
    CHECK(later.choose(few_loops) == thread);
    CHECK(later.choose(many_loops) == tile);
    CHECK(later.take_untimed().empty());
}

TEST_CASE("a damaged cache costs only a new timing") {
    const CacheFolder cache;
    const std::filesystem::path file = cache.path() / "table";
    const std::string text = GENERATE(as<std::string>(), "", "thread", "miller_loop/128/1",
                                      "miller_loop/128/1 thr", "miller_loop/128/1 auto\n",
                                      std::string("\0\xff \n\n  ", 7), std::string(3 << 20, 'x'));
    std::ofstream(file) << text;

    LayoutTimings table(file, card_lanes);
    CHECK(table.choose(few_loops) == warp);
    CHECK(table.take_untimed().size() == 1);
    table.record(few_loops, thread);
    CHECK(LayoutTimings(file, card_lanes).choose(few_loops) == thread);
}

TEST_CASE("with no cache to write, timings last for the process") {
    const CacheFolder cache;
    std::ofstream(cache.path() / "file") << "not a folder";
    std::filesystem::create_directory(cache.path() / "folder");
    for (const std::filesystem::path& file :
         {std::filesystem::path(), cache.path() / "file" / "table", cache.path() / "folder"}) {
        CAPTURE(file.string());
        LayoutTimings table(file, card_lanes);
        table.record(few_loops, thread);
        CHECK(table.choose(few_loops) == thread);
    }
    CHECK(std::distance(std::filesystem::directory_iterator(cache.path()), {}) == 2); // no drafts
}

TEST_CASE("each card and driver has its own timings, inside the cache folder") {
    const CacheFolder cache;
    DeviceTraits card;
    const auto file_for = [&](const std::string& model) {
        card.model = model;
        return LayoutTimings::file_in(cache_folder(), card, find_curve("bls12-381"));
    };
    const std::filesystem::path file = file_for("/../Card 1 cuda 13000");
    CHECK(file.parent_path() == cache.path() / "pairwarp");
    CHECK(file == file_for("/../Card 1 cuda 13000"));
    CHECK(file != file_for("/../Card 1 cuda 13010"));
}

} // namespace pairwarp::test
