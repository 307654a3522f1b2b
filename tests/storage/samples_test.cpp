// The files in tests/data/formats stand for what users have saved. Never write one again: add a new version's beside
// it.

#include <reckon/state_blob.hpp>

#include "tests/storage/story.hpp"

#include <gtest/gtest.h>

namespace reckon::test {
namespace {

BrainState state_before_last_think() {
    return {.bot = 7,
            .seed = 99,
            .runs_started = 2,
            .clock = Time{3000},
            .sets = {"healer"},
            .runs = {{"idle", "idle", std::nullopt, 2, Time{1500}}},
            .history = {{HistoryMap::behavior, "strike", std::nullopt, Time{1200}},
                        {HistoryMap::type, "Attack", std::nullopt, Time{1200}},
                        {HistoryMap::context, "strike", ogre, Time{1200}},
                        {HistoryMap::failure, "strike", ogre, Time{1200}}},
            .waits = {{"heal", std::nullopt, Time{3500}}},
            .changes = {.priorities = {{"heal", "combat"}},
                        .weight_scales = {{"idle", 0.5F}},
                        .exclusions = {{{"combat", "rest"}, true}},
                        .exclusive = {{"rest", true}},
                        .max_active = 2}};
}

void expect_last_think(const Snapshot& snapshot) {
    const Definition& definition = *snapshot.before.definition();
    const TargetInputId visible = definition.input(definition.group("enemies").value(), "visible").value();
    EXPECT_TRUE(snapshot.before.state() == state_before_last_think());
    EXPECT_EQ(snapshot.senses.get(visible, 0), 1.0F);
    EXPECT_EQ(snapshot.senses.get(visible, 1), std::nullopt);
    ASSERT_EQ(snapshot.thought.started.size(), 1U);
    EXPECT_EQ(definition.name(snapshot.thought.started[0].behavior), "strike");
    EXPECT_EQ(snapshot.thought.started[0].target, ogre);
    EXPECT_EQ(snapshot.thought.started[0].score, 0.75F);
    EXPECT_TRUE((snapshot.annotations == std::vector<Annotation>{{7, "Zoë", "party", MapPosition{1.5F, -2}}}));
    EXPECT_EQ(describe(snapshot), describe(Story{}.thinks.back()));
    Workspace workspace;
    EXPECT_TRUE(snapshot.before.decide(snapshot.now, snapshot.senses, workspace) == snapshot.thought);
}

TEST(Version1, AStateLoads) {
    EXPECT_TRUE(parse_state(bytes_of(sample_path("v1.state"))).value() == state_before_last_think());
}

TEST(Version1, BothFormsOfASnapshotLoad) {
    for (const std::string_view name : {"v1.snapshot", "v1.snapbin"}) {
        const Snapshot snapshot = load_snapshot(sample_path(name)).value();
        expect_last_think(snapshot);
        EXPECT_EQ(snapshot.note, "back to the fight");
    }
}

TEST(Version1, ARecordingOpens) {
    const Recording recording = Recording::open(sample_path("v1.recording")).value();
    EXPECT_FALSE(recording.damage());
    EXPECT_EQ(recording.first_time(), Time{1000});
    EXPECT_EQ(recording.last_time(), Time{7000});
    EXPECT_TRUE(recording.annotations(Time{8000}).empty());
    ASSERT_EQ(recording.gaps().size(), 1U);
    EXPECT_TRUE((recording.gaps()[0] == Gap{Time{2500}, 7, 3}));
    expect_last_think(recording.snapshot(7, 4).value());

    Collector read;
    EXPECT_EQ(read_recording(sample_path("v1.recording"), read).value().thinks, 5U);
    EXPECT_EQ(describe(read.thinks), describe(Story{}.thinks));
    EXPECT_EQ(read.gaps.size(), 1U);
}

/// It has all that version 2 added.
BrainState state_of_version_2() {
    return {.bot = 7,
            .runs_started = 4,
            .clock = Time{6000},
            .runs = {{"chase", "chase", 9, 4, Time{6000}, std::nullopt, true}},
            .history = {{HistoryMap::failure, "buff", std::nullopt, Time{5000}, 2}},
            .pauses = {{"chase", 9, Time{4000}, Duration{3000}}}};
}

TEST(Version2, EveryKindOfFileOpens) {
    EXPECT_TRUE(parse_state(bytes_of(sample_path("v2.state"))).value() == state_of_version_2());
    const Recording recording = Recording::open(sample_path("v2.recording")).value();
    EXPECT_FALSE(recording.damage());
    Workspace workspace;
    for (const Snapshot& snapshot :
         {load_snapshot(sample_path("v2.snapshot")).value(), load_snapshot(sample_path("v2.snapbin")).value(),
          recording.snapshot(7, 0).value()}) {
        EXPECT_TRUE(snapshot.before.state() == state_of_version_2());
        ASSERT_EQ(snapshot.thought.started.size(), 1U);
        EXPECT_EQ(snapshot.thought.started[0].score, 0.625F);
        EXPECT_TRUE(snapshot.before.decide(snapshot.now, snapshot.senses, workspace) == snapshot.thought);
    }
}

} // namespace
} // namespace reckon::test
