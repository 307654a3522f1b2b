#include "tests/flight/rig.hpp"
#include "tests/support/random.hpp"

#include <thread>

namespace reckon::test {
namespace {

TEST(FlightMarks, AFileHasThoseOfItsBotAndOfTheMatchInPlace) {
    const ScratchFolder folder;
    FlightRig rig{folder};
    rig.workspace.mark({rig.now, "before_the_choice"});
    rig.recorder.choose(7, only_requests).value();
    rig.recorder.choose(8, only_requests).value();
    rig.workspace.mark({rig.now, "round_start"});
    rig.think_each({1, 2});
    rig.workspace.mark({rig.now, "death", 8});
    rig.workspace.mark({rig.now, "hit", 7, "by 8"});
    rig.think(1);
    rig.workspace.mark({rig.now, "death", 7});

    const Recording recording = open_and_replay(rig.request());
    EXPECT_TRUE(std::ranges::equal(recording.marks(),
                                   std::vector<Mark>{{0s, "round_start"}, {2s, "hit", 7, "by 8"}, {3s, "death", 7}}));
    EXPECT_EQ(recording.marks_of(7), (std::vector<PlacedMark>{{0, 0}, {2, 1}, {3, 2}}));
}

TEST(FlightMarks, TheyAgeOutWithTheThinks) {
    for (const std::size_t max_file_bytes : {4096U, 1U << 20U}) {
        const ScratchFolder folder;
        FlightRig rig{folder, {.ring_bytes = 16384, .max_file_bytes = max_file_bytes}};
        rig.recorder.choose(7, only_requests).value();
        std::vector<Mark> given;
        Random random{1};
        for (int think = 0; think < 2000; ++think) {
            rig.senses.set(rig.definition->input("noise").value(), random.unit()); // It does not compress.
            if (think % 100 == 0) {
                rig.workspace.mark(given.emplace_back(Mark{rig.now + 1s, "spawn", 7}));
            }
            rig.think(1);
        }
        const FlightReport report = rig.request();
        const Recording recording = open_and_replay(report);
        std::erase_if(given, [&](const Mark& mark) { return mark.time < recording.first_time(); });
        EXPECT_GT(recording.first_time(), 100s);
        EXPECT_FALSE(given.empty());
        EXPECT_TRUE(std::ranges::equal(recording.marks(), given));
        for (const PlacedMark& placed : recording.marks_of(7)) {
            EXPECT_EQ(recording.times(7)[placed.position], recording.marks()[placed.index].time);
        }
        EXPECT_LE(fs::file_size(report.file), max_file_bytes);
    }
}

TEST(FlightMarks, AFloodFromManyThreadsCostsNoThinkAndTheFileSaysThatSomeAreLost) {
    const ScratchFolder folder;
    FlightRig rig{folder, {.ring_bytes = 16384}};
    rig.recorder.choose(7, only_requests).value();
    rig.think(1);
    const auto flood = [&](std::optional<BotId> bot) {
        for (int count = 0; count < 500; ++count) {
            rig.recorder.mark({1s, "shot", bot, std::string(100, 'x')});
        }
    };
    std::thread of_match{flood, std::nullopt};
    std::thread of_bot{flood, 7};
    rig.think_each({2, 1, 2});
    of_match.join();
    of_bot.join();
    const Mark last{4s, "death", 7, std::string(Mark::text_bytes, 'y')};
    rig.workspace.mark(last);

    const Recording recording = open_and_replay(rig.request());
    EXPECT_EQ(recording.thinks(), 4U);
    ASSERT_GT(recording.marks().size(), 2U);
    EXPECT_LT(recording.marks().size(), 10U);
    EXPECT_EQ(recording.marks().front().name, "marks_lost");
    EXPECT_EQ(recording.marks().back(), last);
}

TEST(FlightWatching, ChosenBotsAreWatchedOnlyOnRequest) {
    const ScratchFolder folder;
    FlightRig plain{folder};
    plain.recorder.choose(7).value();
    EXPECT_FALSE(plain.workspace.is_watched(7));

    FlightRig rig{folder, {.watch_chosen = true}};
    Random random{1};
    for (int count = 0; count < 256; ++count) {
        const BotId bot = count == 0 ? 7 : random.bits();
        rig.recorder.choose(bot).value();
        EXPECT_TRUE(rig.workspace.is_watched(bot));
    }
    int others = 0;
    for (BotId bot = 1000; bot < 21'000; ++bot) {
        others += rig.workspace.is_watched(bot) ? 1 : 0;
    }
    EXPECT_LT(others, 40);
    rig.recorder.release(7);
    EXPECT_FALSE(rig.workspace.is_watched(7));
}

TEST(FlightWatching, ABotThatIsChosenAfterTheHostAskedBeginsWithItsNextThink) {
    const ScratchFolder folder;
    std::string text = moody;
    text.replace(text.find("noise = {}"), 10, "noise = { lazy = true }");
    FlightRig rig{folder, {.watch_chosen = true}, text};
    rig.recorder.choose(7, only_requests).value();
    rig.think(1);
    rig.senses.ask_all([](const Question&) { return 1; });
    rig.think(1);
    const Recording recording = open_and_replay(rig.request());
    EXPECT_TRUE(std::ranges::equal(recording.times(7), std::vector<Time>{2s}));
}

} // namespace
} // namespace reckon::test
