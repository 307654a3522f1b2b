#include <reckon/observers.hpp>

#include "tests/storage/story.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <fstream>

namespace reckon::test {
namespace {

struct MarkList final : RecordingListener {
    void on_think(const RecordedThink& /*think*/) override {}
    void on_mark(const Mark& mark) override { marks.push_back(mark); }

    std::vector<Mark> marks;
};

std::vector<Mark> marks_in(const Recording& recording) {
    return {recording.marks().begin(), recording.marks().end()};
}

/// tests/data/formats/v2-marks.recording has these. Each is followed by one of the story's thinks.
std::vector<Mark> sample_marks() {
    return {{Time{-5}, "round_start"},
            {Time{1100}, "death", 7, "shot by Zoë\n{0} %s"},
            {Time{1600}, "capture", ogre},
            {Time{1600}, "spawn", 0, "bot 0 is a bot"}};
}

void play_with_marks(Observer& observer) {
    const Story story;
    Workspace workspace;
    workspace.set_observer(&observer);
    auto think = story.thinks.begin();
    for (const Mark& mark : sample_marks()) {
        workspace.mark(mark);
        observer.on_think(think->before, think->now, think->senses, think->thought);
        ++think;
    }
}

Mark as_stored(const Mark& mark) {
    RecordingEncoder encoder;
    encoder.mark(mark);
    MarkList read;
    decode(finished(encoder), read).value();
    return read.marks.at(0);
}

TEST(Marks, OneCallReachesEachObserverAndEveryReaderGivesThemBack) {
    const Folder folder;
    Recorder recorder = Recorder::create(folder / "file").value();
    RecordingEncoder encoder;
    Observers both;
    both.add(recorder);
    both.add(encoder);
    play_with_marks(both);
    recorder.finish().value();

    MarkList streamed;
    read_recording(folder / "file", streamed).value();
    EXPECT_EQ(streamed.marks, sample_marks());

    Recording live;
    for (const char byte : finished(encoder)) {
        live.append({&byte, 1}).value();
    }
    EXPECT_EQ(marks_in(live), sample_marks());
    live.save(folder / "saved").value();
    for (const auto& file : {folder / "file", folder / "saved", sample_path("v2-marks.recording")}) {
        const Recording recording = Recording::open(file).value();
        EXPECT_FALSE(recording.damage());
        EXPECT_EQ(marks_in(recording), sample_marks());
        EXPECT_EQ(recording.marks_of(7), (std::vector<PlacedMark>{{0, 0}, {1, 1}}));
        EXPECT_EQ(recording.marks_of(0), (std::vector<PlacedMark>{{0, 0}, {0, 3}}));
    }
}

TEST(Marks, LongTextIsCutAfterAWholeCharacter) {
    const Mark longest{Time{}, std::string(Mark::name_bytes, 'n'), 1, std::string(Mark::text_bytes, 't')};
    EXPECT_EQ(as_stored(longest), longest);

    std::string euros;
    while (euros.size() < 100'000) {
        euros += "€";
    }
    const Mark cut = as_stored({Time{}, longest.name + 'n', 1, euros});
    EXPECT_EQ(cut.name, std::string(Mark::name_bytes - 3, 'n') + "...");
    EXPECT_EQ(cut.text, euros.substr(0, 1020) + "...");
    EXPECT_EQ(as_stored(cut), cut);
}

TEST(Marks, BytesThatAreNotUtf8AreReplaced) {
    const Mark mark = as_stored({Time{}, "Zo\xEB", {}, std::string{"a\0\xC3", 3}});
    EXPECT_EQ(mark.name, "Zo\xEF\xBF\xBD");
    EXPECT_EQ(mark.text, (std::string{"a\0\xEF\xBF\xBD", 5}));
    EXPECT_EQ(as_stored({Time{}, std::string(Mark::name_bytes, '\xFF')}).name.size(), 63U);
}

TEST(Marks, DamageCostsOnlyThoseOfItsChunk) {
    RecordingEncoder encoder;
    std::string bytes = RecordingEncoder::header();
    for (const char* name : {"first", "second", "third"}) {
        encoder.mark({Time{}, name});
        encoder.take(bytes);
    }
    bytes[bytes.find("second")] = 'S';
    MarkList read;
    const Folder folder;
    std::ofstream{folder / "file", std::ios::binary} << bytes << RecordingEncoder::footer();
    EXPECT_TRUE(read_recording(folder / "file", read).value().damage);
    EXPECT_EQ(read.marks, (std::vector<Mark>{{Time{}, "first"}, {Time{}, "third"}}));
}

TEST(Marks, ARecorderWatchesEveryBotUntilItIsFinished) {
    const Folder folder;
    Recorder recorder = Recorder::create(folder / "file").value();
    Workspace workspace;
    EXPECT_FALSE(workspace.is_watched(7));
    workspace.set_observer(&recorder);
    EXPECT_TRUE(workspace.is_watched(7));
    recorder.finish().value();
    EXPECT_FALSE(workspace.is_watched(7));
}

} // namespace
} // namespace reckon::test
