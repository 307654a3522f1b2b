// The code that docs/recordings.md shows.

#include <reckon/state_blob.hpp>

#include "tests/storage/story.hpp"

#include <gtest/gtest.h>

#include <sstream>

using reckon::test::Folder;
using reckon::test::Story;

namespace {

struct StartCounter : reckon::RecordingListener {
    void on_think(const reckon::RecordedThink& think) override { starts += think.thought.started.size(); }
    std::size_t starts = 0;
};

TEST(Manual, AStateOutlivesARestart) {
    reckon::Brain brain = Story{}.thinks.back().before;
    const reckon::DefinitionPtr definition = brain.definition();
    const reckon::Time now{50};
    const reckon::Duration away{400};
    std::ostringstream log;

    const std::string blob = reckon::save_state(brain);

    brain = reckon::Brain{definition, 7};
    if (const auto loaded = reckon::load_state(brain, blob, now, away)) {
        for (const std::string& note : loaded.value().notes) {
            log << note << '\n';
        }
    } else {
        log << to_string(loaded.errors()) << '\n'; // The brain is as it was.
    }

    EXPECT_EQ(log.str(), "");
    EXPECT_EQ(brain.clock(), now - away);
}

TEST(Manual, AServerRecordsAndAToolReads) {
    const Folder folder;
    const std::filesystem::path file = folder / "fight.recording";
    reckon::Snapshot moment = Story{}.thinks.back();
    reckon::Brain& brain = moment.before;
    const reckon::Time now = moment.now;
    reckon::Workspace workspace;
    std::ostringstream log;

    auto recorder = reckon::Recorder::create(file).value();
    workspace.set_observer(&recorder);
    ASSERT_TRUE(brain.think(now, moment.senses, workspace));
    recorder.annotate(now, {.id = brain.bot(), .name = "Aria", .position = reckon::MapPosition{12, 40}});
    recorder.despawn(now, brain.bot());

    workspace.mark({now, "death", brain.bot(), "shot by Brom"});
    workspace.mark({now, "round_over"});

    workspace.set_observer(nullptr);
    if (const auto finished = recorder.finish(); !finished) {
        log << to_string(finished.errors()) << '\n';
    }

    StartCounter counter;
    if (const auto damage = reckon::read_recording(file, counter).value().damage) {
        log << to_string(*damage) << '\n';
    }

    const auto recording = reckon::Recording::open(file).value();
    if (const auto position = recording.find(7, now)) {
        const reckon::Snapshot snapshot = recording.snapshot(7, *position).value();
        reckon::save_snapshot(snapshot, folder / "strikes_back.snapshot").value();
    }

    EXPECT_EQ(log.str(), "");
    EXPECT_EQ(counter.starts, 1U);
    EXPECT_EQ(recording.marks().size(), 2U);
    EXPECT_EQ(reckon::load_snapshot(folder / "strikes_back.snapshot").value().annotations.at(0).name, "Aria");
}

} // namespace
