#include <reckon/files.hpp>

#include "tests/flight/rig.hpp"

#ifndef _WIN32
#include <csignal>
#include <sys/resource.h>
#endif

namespace reckon::test {
namespace {

std::string requested(int number) {
    return "flight-00000" + std::to_string(number) + "-bot7-requested.recording";
}

/// One run of a server, which asks for one file.
FlightReport run_once(const ScratchFolder& folder, const FlightOptions& options) {
    FlightRig rig{folder, options};
    rig.recorder.choose(7).value();
    rig.think(1);
    return rig.request();
}

/// One run of a server, in which a trigger fires.
FlightReport fire_once(const ScratchFolder& folder, const FlightOptions& options) {
    FlightRig rig{folder, options};
    rig.recorder.choose(7, {.nothing_viable = 0s}).value();
    rig.think(0);
    return rig.reports().at(0);
}

TEST(FlightFolder, WhenFullRefusesNewFilesUntilAnOldOneHasBeenKeptLongEnough) {
    const ScratchFolder folder;
    const FlightOptions options{.max_files = 2};
    const auto fired = [](int number) {
        return "flight-00000" + std::to_string(number) + "-bot7-nothing_viable.recording";
    };
    fire_once(folder, options);
    fire_once(folder, options);
    const FlightReport refused = fire_once(folder, options);
    EXPECT_PRED2(mentions, to_string(refused), "the folder is full: max_files is 2, and a file is kept for 24h");
    EXPECT_EQ(refused.file, "");
    EXPECT_EQ(folder.names(), (Words{fired(1), fired(2)}));

    fs::last_write_time(folder.path / fired(1), fs::file_time_type::clock::now() - 25h);
    EXPECT_EQ(fire_once(folder, options).removed, std::vector{folder.path / fired(1)});
    EXPECT_EQ(folder.names(), (Words{fired(2), fired(3)}));
}

TEST(FlightFolder, HasRoomForARequestHoweverSmallItIs) {
    const ScratchFolder folder;
    fire_once(folder, {.max_files = 1});
    run_once(folder, {.max_files = 1});
    run_once(folder, {.max_files = 1});
    EXPECT_EQ(folder.names(), Words{requested(3)});
}

TEST(FlightFolder, ComesDownToACapThatWasLoweredAndClearsAwayWhatACrashLeft) {
    const ScratchFolder folder;
    for (int run = 0; run < 3; ++run) {
        run_once(folder, {});
    }
    fs::resize_file(folder.path / requested(2), 0);
    fs::rename(folder.path / requested(2), folder.path / (requested(2) + ".saving"));
    EXPECT_EQ(run_once(folder, {.max_files = 2, .keep_files_for = 0s}).removed.size(), 1U);
    EXPECT_EQ(folder.names(), (Words{requested(3), requested(4)}));
}

TEST(FlightFolder, NeverCountsRemovesOrReplacesWhatIsNotItsOwn) {
    const ScratchFolder folder;
    const FlightOptions options{.max_files = 1, .keep_files_for = 0s};
    const fs::path first = run_once(folder, options).file;
    fs::copy_file(first, folder.path / "flight-000001-bot7-requested (keep).recording");
    fs::copy_file(first, folder.path / "flight-000001-bot8-requested.recording");
    replace_file(folder.path / requested(2), "my notes").value();
    fs::copy_file(RECKON_SOURCE_DIR "/tests/data/formats/v1.recording", folder.path / requested(3));
    fs::create_directory(folder.path / requested(4));
    Words expected = folder.names();
    std::erase(expected, requested(1));
    expected.push_back(requested(5));

    EXPECT_EQ(run_once(folder, options).removed, std::vector{first});
    EXPECT_EQ(folder.names(), expected);
    EXPECT_EQ(contents_of(folder.path / requested(2)), "my notes");
}

TEST(FlightFolder, IsMadeAgainIfItWasRemoved) {
    const ScratchFolder folder;
    FlightRig rig{folder};
    rig.recorder.choose(7).value();
    rig.think(1);
    fs::remove_all(folder.path);
    EXPECT_EQ(open_and_replay(rig.request()).thinks(), 1U);
}

TEST(FlightFolder, BadOptionsAreRefusedByName) {
    const ScratchFolder folder;
    const FlightOptions bad{
        .ring_bytes = 1, .max_bots = 0, .max_waiting = 0, .max_files = 0, .max_file_bytes = 0, .keep_files_for = -1s};
    const std::string errors = to_string(FlightRecorder::create(bad).errors());
    for (const char* name :
         {"folder", "ring_bytes", "max_bots", "max_waiting", "max_files", "max_file_bytes", "keep_files_for"}) {
        EXPECT_PRED2(mentions, errors, name);
    }
    replace_file(folder.path / "file", "").value();
    EXPECT_PRED2(mentions, to_string(FlightRecorder::create({.folder = folder.path / "file"}).errors()),
                 "cannot create the folder");
}

#ifndef _WIN32

TEST(FlightFolder, AFullDiskIsReportedAndCostsNoEarlierFile) {
    const ScratchFolder folder;
    FlightRig rig{folder, {.max_files = 1, .keep_files_for = 0s}};
    rig.recorder.choose(7).value();
    rig.think(1);
    const FlightReport first = rig.request();

    const auto handler = std::signal(SIGXFSZ, SIG_IGN);
    rlimit usual{};
    getrlimit(RLIMIT_FSIZE, &usual);
    const rlimit tight{100, usual.rlim_max};
    setrlimit(RLIMIT_FSIZE, &tight);
    const FlightReport failed = rig.request();
    setrlimit(RLIMIT_FSIZE, &usual);
    std::signal(SIGXFSZ, handler);

    EXPECT_PRED2(mentions, to_string(failed), "cannot write the file");
    EXPECT_EQ(folder.names(), Words{requested(1)});
    open_and_replay(first);
    open_and_replay(rig.request());
    EXPECT_EQ(rig.recorder.counts(), (FlightCounts{.written = 2, .failed = 1}));
}

TEST(FlightFolder, ALinkToOneOfItsFilesIsNotItsOwn) {
    const ScratchFolder folder;
    const FlightOptions options{.max_files = 1, .keep_files_for = 0s};
    fs::rename(run_once(folder, options).file, folder.path / "kept");
    fs::create_symlink("kept", folder.path / requested(1));
    run_once(folder, options);
    EXPECT_EQ(folder.names(), (Words{requested(1), requested(2), "kept"}));
}

#endif

} // namespace
} // namespace reckon::test
