#include <reckon/files.hpp>
#include <reckon/internal/aside_file.hpp>

#include "tests/storage/story.hpp"

#include <gtest/gtest.h>

#include <fstream>

#ifndef _WIN32
#include <csignal>
#include <sys/resource.h>
#include <sys/stat.h>
#include <thread>
#include <unistd.h>
#endif

#ifdef __linux__
#include <sys/xattr.h>
#endif

namespace reckon::test {
namespace {

namespace fs = std::filesystem;
using Names = std::vector<std::string>;

void record(Recorder& recorder, const Snapshot& think) {
    recorder.on_think(think.before, think.now, think.senses, think.thought);
}

TEST(FileKind, IsJudgedByContent) {
    EXPECT_EQ(file_kind(sample_path("v1.state")).value(), FileKind::state);
    EXPECT_EQ(file_kind(sample_path("v1.snapbin")).value(), FileKind::snapshot);
    EXPECT_EQ(file_kind(sample_path("v1.snapshot")).value(), FileKind::snapshot);
    EXPECT_EQ(file_kind(sample_path("v1.recording")).value(), FileKind::recording);
    EXPECT_EQ(content_kind("\xEF\xBB\xBF\r\n {\"t\": 0}"), FileKind::scenario);
    EXPECT_EQ(content_kind("# snapshot = 1\nsets = [\"a\"]\n\"format\" = 1"), FileKind::definition);
    EXPECT_EQ(content_kind("# Notes\nsome code:\n{\n"), FileKind::unknown);
    EXPECT_EQ(content_kind(""), FileKind::unknown);
    EXPECT_FALSE(file_kind(sample_path("absent")));
}

TEST(FileKind, AFileOfAnotherKindIsNamedInTheError) {
    EXPECT_PRED2(contains, errors_of(load_snapshot(sample_path("v1.recording"))), "a recording, not a snapshot");
    EXPECT_PRED2(contains, errors_of(Recording::open(sample_path("v1.snapshot"))), "a snapshot, not a recording");
}

TEST(ReplaceFile, LeavesOnlyTheNewFile) {
    const Folder folder;
    replace_file(folder / "a", "old and long").value();
    replace_file(folder / "a", "new").value();
    EXPECT_EQ(bytes_of(folder / "a"), "new");
    EXPECT_EQ(folder.names(), Names{"a"});
}

TEST(ReplaceFile, RefusesAReadOnlyFileAFolderAndAMissingFolder) {
    const Folder folder;
    replace_file(folder / "a", "old").value();
    fs::permissions(folder / "a", fs::perms::owner_read);
    EXPECT_PRED2(contains, errors_of(replace_file(folder / "a", "new")), "read-only");
    EXPECT_PRED2(contains, errors_of(replace_file(folder / "", "new")), "cannot write");
    EXPECT_PRED2(contains, errors_of(replace_file(folder / "no/a", "new")), "cannot write");
    EXPECT_EQ(bytes_of(folder / "a"), "old");
    EXPECT_EQ(folder.names(), Names{"a"});
}

TEST(ReplaceFile, ClearsAwayWhatKilledSavesLeftButNotOneThatIsUnderWay) {
    const Folder folder;
    detail::AsideFile under_way = detail::AsideFile::create(folder / "a", ".saving").value();
    under_way.write("slow").value();
    std::ofstream{folder / "a.saving-2"} << "half";
    std::ofstream{folder / "a.saving-4"} << "half";
    replace_file(folder / "a", "quick").value();
    EXPECT_EQ(folder.names(), (Names{"a", "a.saving"}));
    under_way.commit().value();
    EXPECT_EQ(bytes_of(folder / "a"), "slow");
    EXPECT_EQ(folder.names(), Names{"a"});
}

TEST(ReplaceFile, ReplacesARecordingThatIsOpenAndStillReadsAsItWas) {
    const Folder folder;
    const Story story;
    replace_file(folder / "a", story.recording).value();
    const Recording recording = Recording::open(folder / "a").value();
    replace_file(folder / "a", "new").value();
    EXPECT_EQ(describe(recording.snapshot(7, 3).value()), describe(story.thinks[3]));
}

TEST(Recorder, WhatACrashLeavesIsFoundOpensAndSurvivesTheNextRun) {
    const Folder folder;
    const Story story;
    Recorder running = Recorder::create(folder / "a").value();
    for (const Snapshot& think : story.thinks) {
        record(running, think);
    }
    // The story takes 6 seconds, so it is on the disk without a flush.
    EXPECT_PRED2(contains, errors_of(Recording::open(folder / "a")), "a.partial");
    const Recording partial = Recording::open(running.partial_file()).value();
    EXPECT_EQ(partial.thinks(), 5U);
    EXPECT_PRED2(contains, partial.damage().value().message, "cut short");

    EXPECT_EQ(Recorder::create(folder / "a").value().partial_file().filename(), "a.partial-2");
    EXPECT_EQ(folder.names(), (Names{"a", "a.partial"}));
    EXPECT_FALSE(Recording::open(folder / "a").value().damage());
}

TEST(Recorder, OneThatDiscardsLeavesNothingUnlessItIsFinished) {
    const Folder folder;
    const Story story;
    for (const bool finishes : {false, true}) {
        EXPECT_EQ(folder.names(), Names{});
        Recorder recorder = Recorder::create(folder / "a", Recorder::Unfinished::discard).value();
        record(recorder, story.thinks.front());
        recorder.trigger({.cause = "asked"});
        if (finishes) {
            recorder.finish().value();
        }
    }
    EXPECT_EQ(folder.names(), Names{"a"});
    const Recording recording = Recording::open(folder / "a").value();
    ASSERT_EQ(recording.triggers().size(), 1U);
    EXPECT_EQ(recording.triggers().front().cause, "asked");
}

TEST(Recorder, NeverReplacesAnotherKindOfFileNorCommitsARunThatThrew) {
    const Folder folder;
    replace_file(folder / "a", "format = 1\n").value();
    EXPECT_PRED2(contains, errors_of(Recorder::create(folder / "a")), "will not write over a definition");

    const auto crash = [&] {
        const Recorder recorder = Recorder::create(folder / "b").value();
        throw std::runtime_error{"no map"};
    };
    EXPECT_THROW(crash(), std::runtime_error);
    EXPECT_EQ(folder.names(), (Names{"a", "b.partial"}));
}

#ifndef _WIN32

/// While it lives, no file of this process grows past a size.
class FullDisk {
public:
    explicit FullDisk(rlim_t bytes) : handler_(std::signal(SIGXFSZ, SIG_IGN)) {
        getrlimit(RLIMIT_FSIZE, &usual_);
        const rlimit limit{bytes, usual_.rlim_max};
        setrlimit(RLIMIT_FSIZE, &limit);
    }
    FullDisk(const FullDisk&) = delete;
    FullDisk& operator=(const FullDisk&) = delete;
    ~FullDisk() {
        setrlimit(RLIMIT_FSIZE, &usual_);
        std::signal(SIGXFSZ, handler_);
    }

private:
    void (*handler_)(int);
    rlimit usual_{};
};

template <class Work> std::string errors_with_room(rlim_t bytes, const Work& work) {
    const FullDisk disk{bytes};
    return errors_of(work());
}

TEST(FullDisk, LeavesThePreviousFileWholeAndNoLitter) {
    const Folder folder;
    const Story story;
    const Recording recording = Recording::open(sample_path("v1.recording")).value();
    replace_file(folder / "a", "old").value();
    EXPECT_PRED2(contains, errors_with_room(100, [&] { return save_snapshot(story.thinks[0], folder / "a"); }),
                 "cannot write");
    EXPECT_PRED2(contains, errors_with_room(100, [&] { return recording.save(folder / "a"); }), "cannot write");
    EXPECT_PRED2(contains, errors_with_room(0, [&] { return Recorder::create(folder / "a"); }), "cannot write");
    EXPECT_EQ(bytes_of(folder / "a"), "old");
    EXPECT_EQ(folder.names(), Names{"a"});
}

TEST(FullDisk, EndsARecordingWithoutThrowingAndKeepsBothFiles) {
    const Folder folder;
    const Snapshot think = Story{}.thinks[2];
    replace_file(folder / "a", "old").value();
    Recorder recorder = Recorder::create(folder / "a").value();
    const std::string errors = errors_with_room(25'000, [&] {
        for (int i = 0; i < 40'000; ++i) { // Two chunks and a part, of which the first fits.
            record(recorder, think);
        }
        recorder.flush();
        return recorder.status();
    });
    EXPECT_PRED2(contains, errors, "a.partial");
    EXPECT_EQ(errors_of(recorder.finish()), errors);
    EXPECT_EQ(bytes_of(folder / "a"), "old");
    const Recording partial = Recording::open(folder / "a.partial").value();
    EXPECT_TRUE(partial.damage());
    EXPECT_EQ(describe(partial.snapshot(7, partial.thinks() - 1).value()), describe(think));
}

TEST(ReplaceFile, WritesThroughALinkAndKeepsPermissions) {
    const Folder folder;
    fs::create_symlink("real", folder / "link");
    replace_file(folder / "link", "old").value();
    constexpr fs::perms chosen = fs::perms::owner_all | fs::perms::group_write;
    fs::permissions(folder / "real", chosen);
    replace_file(folder / "link", "new").value();
    EXPECT_TRUE(fs::is_symlink(folder / "link"));
    EXPECT_EQ(bytes_of(folder / "real"), "new");
    EXPECT_EQ(fs::status(folder / "real").permissions(), chosen);

    fs::create_symlink("loop", folder / "loop");
    EXPECT_PRED2(contains, errors_of(replace_file(folder / "loop", "new")), "cannot write");
}

TEST(ReplaceFile, WritesIntoAPipeFromWhichARecordingOpens) {
    const Folder folder;
    const Story story;
    ASSERT_EQ(mkfifo((folder / "pipe").c_str(), 0600), 0);
    std::thread writer{[&] { EXPECT_EQ(errors_of(replace_file(folder / "pipe", story.recording)), ""); }};
    const Result<Recording> recording = Recording::open(folder / "pipe");
    writer.join();
    EXPECT_EQ(describe(recording.value().snapshot(7, 3).value()), describe(story.thinks[3]));
    EXPECT_TRUE(fs::is_fifo(folder / "pipe"));
}

TEST(ReplaceFile, AddsToALogThatADescriptorLeadsTo) {
    const Folder folder;
    replace_file(folder / "log", "earlier\n").value();
    const detail::FileStream log{std::fopen((folder / "log").c_str(), "a")};
    fs::create_symlink("/dev/fd/" + std::to_string(fileno(log.get())), folder / "stdout");
    replace_file(folder / "stdout", "later\n").value();
    EXPECT_EQ(bytes_of(folder / "log"), "earlier\nlater\n");
}

#endif

#ifdef __linux__

std::string attribute_of(const fs::path& file, const char* name) {
    std::string value(256, '\0');
    value.resize(static_cast<std::size_t>(std::max<ssize_t>(0, getxattr(file.c_str(), name, value.data(), 256))));
    return value;
}

TEST(ReplaceFile, KeepsAnAccessListAndTakesNoneFromTheFolder) {
    // As the kernel stores `user::rw-, user:1234:rw-, group::---, mask::rw-, other::---`. The mode shows the mask as
    // the group's, so without the list the group could write.
    const std::string list{"\2\0\0\0"
                           "\1\0\6\0\xFF\xFF\xFF\xFF"
                           "\2\0\6\0\xD2\4\0\0"
                           "\4\0\0\0\xFF\xFF\xFF\xFF"
                           "\x10\0\6\0\xFF\xFF\xFF\xFF"
                           "\x20\0\0\0\xFF\xFF\xFF\xFF",
                           44};
    constexpr const char* access = "system.posix_acl_access";
    const Folder folder;
    replace_file(folder / "listed", "old").value();
    replace_file(folder / "plain", "old").value();
    if (setxattr((folder / "listed").c_str(), access, list.data(), list.size(), 0) != 0) {
        GTEST_SKIP() << "this file system has no access lists";
    }
    replace_file(folder / "listed", "new").value();
    EXPECT_EQ(attribute_of(folder / "listed", access), list);
    Recorder recorder = Recorder::create(folder / "listed").value();
    EXPECT_EQ(attribute_of(recorder.partial_file(), access), list);

    ASSERT_EQ(setxattr((folder / "").c_str(), "system.posix_acl_default", list.data(), list.size(), 0), 0);
    replace_file(folder / "plain", "new").value();
    EXPECT_EQ(attribute_of(folder / "plain", access), "");
}

TEST(ReplaceFile, HasNothingInTheFolderForAKillToLeave) {
    const Folder folder;
    if (!detail::create_unnamed(folder / "", false)) {
        GTEST_SKIP() << "this file system has no unnamed files";
    }
    const auto write = [&](detail::AsideFile& aside) {
        Result<> wrote = aside.write("half");
        EXPECT_EQ(folder.names(), Names{});
        return wrote;
    };
    detail::write_aside(folder / "a", write).value();
    EXPECT_EQ(bytes_of(folder / "a"), "half");
}

TEST(Recording, AReadErrorIsNotTakenForTheEndOfTheFile) {
    Collector read;
    const fs::path unreadable = "/proc/self/mem"; // It opens, and nothing is mapped at its start.
    EXPECT_PRED2(contains, errors_of(read_recording(unreadable, read)), "cannot read the file: ");
    EXPECT_PRED2(contains, errors_of(Recording::open(unreadable)), "cannot read the file: ");
}

#endif

} // namespace
} // namespace reckon::test
