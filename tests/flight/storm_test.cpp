// Refusals, and many triggers at once.

#include "tests/flight/rig.hpp"

#include <future>
#include <limits>

namespace reckon::test {
namespace {

constexpr float broken_input = std::numeric_limits<float>::quiet_NaN();

void storm_of_nan(FlightRig& rig, BotId first, BotId count) {
    rig.senses.set(rig.definition->input("mood").value(), broken_input);
    for (BotId bot = first; bot < first + count; ++bot) {
        rig.recorder.choose(bot).value();
        static_cast<void>(Brain{rig.definition, bot}.think(rig.now, rig.senses, rig.workspace));
    }
}

void be_refused(FlightRig& rig, int thinks) {
    const Senses foreign{parse_definition(moody, "other").value()};
    for (int think = 0; think < thinks; ++think) {
        EXPECT_FALSE(rig.brain.think(rig.now += 1s, foreign, rig.workspace));
    }
}

std::ptrdiff_t files_of(const ScratchFolder& folder, const char* kind) {
    return std::ranges::count_if(folder.names(), [&](const std::string& name) { return mentions(name, kind); });
}

TEST(FlightStorm, AHundredTriggersInATickAllGetTheirFiles) {
    const ScratchFolder folder;
    std::promise<void> tick_ends;
    const auto stall = [until = tick_ends.get_future().share()](const FlightReport&) { until.wait_for(5min); };
    FlightRig rig{folder, {.on_report = stall}};
    storm_of_nan(rig, 100, 100);
    tick_ends.set_value();
    rig.recorder.wait();
    EXPECT_EQ(rig.recorder.counts(), (FlightCounts{.written = 100}));
    EXPECT_EQ(folder.names().size(), 100U);
}

TEST(FlightStorm, KeepsItsFirstFilesAndMakesRoomForEveryOtherKind) {
    const ScratchFolder folder;
    FlightRig rig{folder, {.max_files = 6}};
    storm_of_nan(rig, 100, 10);
    EXPECT_PRED2(mentions, to_string(rig.reports().back()), "the folder is full: max_files is 6");
    rig.recorder.choose(7, {.starts = {rig.definition->behavior("flee").value()}}).value();
    rig.think(2);
    for (int request = 0; request < 10; ++request) {
        EXPECT_TRUE(fs::exists(rig.request().file));
    }
    storm_of_nan(rig, 200, 10);
    rig.recorder.wait();
    EXPECT_EQ(files_of(folder, "nan"), 3);
    EXPECT_EQ(files_of(folder, "requested"), 2);
    EXPECT_EQ(files_of(folder, "started"), 1);
    EXPECT_EQ(folder.names().front(), "flight-000001-bot100-nan.recording");
}

TEST(FlightStorm, DoesNotHideARareTriggerOfTheSameThink) {
    const ScratchFolder folder;
    FlightRig rig{folder, {.max_files = 3}};
    storm_of_nan(rig, 100, 5);
    rig.recorder.choose(7, {.nothing_viable = 0s}).value();
    rig.think(broken_input);
    EXPECT_EQ(open_and_replay(rig.reports().back()).triggers().size(), 2U);
    EXPECT_EQ(files_of(folder, "nothing_viable"), 1);
}

TEST(FlightRefusal, FiresOnceAndPushesOutNoThinksHoweverLongItLasts) {
    const ScratchFolder folder;
    FlightRig rig{folder, {.ring_bytes = 4096}};
    rig.recorder.choose(7, {.quiet = 0s}).value();
    rig.think_each({1, 2});
    be_refused(rig, 5000);
    ASSERT_EQ(rig.reports().size(), 1U);
    const Trigger trigger = rig.reports().front().triggers.front();
    EXPECT_EQ(trigger.kind, TriggerKind::refused);
    EXPECT_EQ(trigger.time, 3s);
    const std::vector<RecordedRefusal> expected{{7, 3s, 5002s, 5000, 0, trigger.cause}};
    for (const std::uint64_t thinks : {2U, 3U}) {
        const Recording recording = open_and_replay(rig.request());
        EXPECT_EQ(recording.thinks(), thinks);
        EXPECT_TRUE(std::ranges::equal(recording.refusals(), expected));
        rig.think(2);
    }
}

TEST(FlightRefusal, OfABotThatNeverThoughtGetsOneFile) {
    const ScratchFolder folder;
    FlightRig rig{folder};
    rig.recorder.choose(7).value();
    be_refused(rig, 200);
    ASSERT_EQ(rig.reports().size(), 1U);
    EXPECT_EQ(open_and_replay(rig.reports().front()).refusals().size(), 1U);
}

TEST(FlightRefusal, TargetsLeftOutFireOnceUnlessTurnedOff) {
    const ScratchFolder folder;
    FlightRig rig{folder};
    rig.think(1);
    for (const bool is_on : {false, true}) {
        rig.recorder.choose(7, {.quiet = 0s, .refusals = is_on}).value();
        for (const std::uint32_t left_out : {0U, 9U, 4U}) {
            Thought thought = rig.brain.decide(rig.now += 1s, rig.senses, rig.workspace);
            thought.targets_left_out = left_out;
            rig.recorder.on_think(rig.brain, rig.now, rig.senses, thought);
        }
    }
    EXPECT_EQ(rig.fired(), Words{"6s targets_left_out: targets past the limit of 4096 in a group were left out"});
}

TEST(FlightRefusal, IsNotQuietForGoodAfterTheClockJumpedAheadAndReturned) {
    const ScratchFolder folder;
    FlightRig rig{folder};
    rig.recorder.choose(7).value();
    for (const Time start : {Time{1000h}, Time{5s}}) {
        rig.now = start;
        be_refused(rig, 1);
        rig.think(1);
    }
    EXPECT_EQ(rig.reports().size(), 2U);
}

} // namespace
} // namespace reckon::test
