// A stored file holds its whole definition, and opening one reads no other file.

#include <reckon/definition_file.hpp>
#include <reckon/flight_recorder.hpp>
#include <reckon/state_blob.hpp>

#include "stored/envelope.hpp"
#include "stored/portable.hpp"
#include "stored/record_writing.hpp"
#include "tests/storage/story.hpp"

#include <gtest/gtest.h>

namespace reckon::test {
namespace {

const std::filesystem::path pack_folder = RECKON_SOURCE_DIR "/tests/storage/data";

/// It would load, if its `include` were followed.
std::string text_with_include() {
    return "format = 2\ninclude = [\"" + (pack_folder / "pack_parts.toml").generic_string() + "\"]\n";
}

constexpr std::string_view refusal_of_include = R"("include" works only in a definition that is loaded from its file)";

TEST(StoredDefinition, HoldsAllThatItIncludes) {
    const Folder folder;
    for (const std::string_view name : {"pack.toml", "pack_parts.toml"}) {
        std::filesystem::copy_file(pack_folder / name, folder / name);
    }
    Brain brain{load_definition(folder / "pack.toml").value(), 1};
    std::filesystem::remove(folder / "pack_parts.toml");

    Recorder recorder = Recorder::create(folder / "pack.recording").value();
    std::filesystem::path flight;
    const auto on_report = [&](const FlightReport& report) { flight = report.file; };
    FlightRecorder flights = FlightRecorder::create({.folder = folder / "flights", .on_report = on_report}).value();
    flights.choose(1).value();
    Workspace workspace;
    const Snapshot think = take_snapshot(brain, Time{}, Senses{brain.definition()}, workspace);
    recorder.on_think(think.before, think.now, think.senses, think.thought);
    flights.on_think(think.before, think.now, think.senses, think.thought);
    recorder.finish().value();
    flights.request(1).value();
    flights.wait();

    for (const Snapshot& read : {Recording::open(folder / "pack.recording").value().snapshot(1, 0).value(),
                                 Recording::open(flight).value().snapshot(1, 0).value(),
                                 parse_snapshot(snapshot_bytes(think, SnapshotForm::text).value(), "s").value(),
                                 parse_snapshot(snapshot_bytes(think, SnapshotForm::binary).value(), "s").value()}) {
        EXPECT_TRUE(read.before.definition()->spec() == brain.definition()->spec());
        EXPECT_EQ(read.before.definition()->name(read.thought.active[0].behavior), "howl");
    }
}

TEST(StoredDefinition, WithAnIncludeIsRefusedInBothFormsOfASnapshot) {
    const std::string text = "snapshot = 2\nnow = 0\n[definition]\ntext = '''\n" + text_with_include() + "'''\n";
    EXPECT_TRUE(contains(errors_of(parse_snapshot(text, "s")), "s:6:1: " + std::string{refusal_of_include}));
    const std::string binary = detail::seal(FileKind::snapshot, pack(detail::PackedSnapshot{text_with_include()}));
    EXPECT_TRUE(contains(errors_of(parse_snapshot(binary, "s")), refusal_of_include));
}

TEST(StoredDefinition, WithAnIncludeIsDamageInARecording) {
    for (const std::string_view tag : {detail::definition_tag, detail::copy_tag}) {
        std::string bytes = RecordingEncoder::header();
        detail::append_chunk(bytes, detail::keyframe_tag, "");
        detail::append_chunk(bytes, tag, text_with_include());
        detail::append_chunk(bytes, detail::end_tag, "");
        Collector read;
        RecordingDecoder decoder;
        EXPECT_TRUE(contains(errors_of(decoder.feed(bytes, read)), refusal_of_include)) << tag;
        EXPECT_TRUE(read.definitions.empty());
    }
}

TEST(StoredDefinition, IsNoPartOfASavedState) {
    Brain brain{load_definition(pack_folder / "pack.toml").value(), 1};
    const std::string blob = detail::seal(FileKind::state, detail::pack(BrainState{.kind = text_with_include()}));
    EXPECT_EQ(load_state(brain, blob).value().notes.size(), 1U);
    EXPECT_EQ(brain.state().kind, "");
}

} // namespace
} // namespace reckon::test
