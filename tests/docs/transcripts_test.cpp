#include "tests/docs/transcripts.hpp"

#include "tests/docs/page.hpp"

#include <gtest/gtest.h>

#include <cstdlib>
#include <fstream>

namespace reckon::docs {
namespace {

std::string console_block(const std::string& text, const std::string& folder = "examples/first_bot") {
    return "<!-- run: " + folder + " -->\n```console\n" + text + "```\n";
}

using FaultLines = std::vector<std::size_t>;

FaultLines fault_lines(const std::string& markdown) {
    FaultLines lines;
    for (const TranscriptFault& fault : check_transcripts(markdown, RECKON_SOURCE_DIR).faults) {
        lines.push_back(fault.line);
    }
    return lines;
}

// With RECKON_UPDATE_DOCS set, as by the target docs_update, it rewrites stale output instead of failing on it.
TEST(Transcripts, ShowWhatTheirCommandsPrint) {
    const bool updates = std::getenv("RECKON_UPDATE_DOCS") != nullptr;
    std::size_t commands_run = 0;
    for (const std::filesystem::path& page : pages(RECKON_SOURCE_DIR)) {
        const TranscriptCheck check = check_transcripts(contents(page), RECKON_SOURCE_DIR);
        commands_run += check.commands_run;
        for (const TranscriptFault& fault : check.faults) {
            if (updates && fault.is_stale_output) {
                EXPECT_TRUE(std::ofstream(page, std::ios::binary) << check.updated << std::flush) << page;
            } else {
                ADD_FAILURE_AT(page.c_str(), static_cast<int>(fault.line)) << fault.message;
            }
        }
    }
    EXPECT_GT(commands_run, 0U);
}

TEST(TranscriptCheck, WrongOutputFailsAndIsRewritten) {
    const std::string right = console_block("$ reckon check guard.toml\nguard.toml: 3 behaviors, no warnings\n");
    const std::string wrong = console_block("$ reckon check guard.toml\nguard.toml: 4 behaviors, no warnings\n");
    EXPECT_EQ(fault_lines(right), FaultLines{});
    EXPECT_EQ(fault_lines(wrong), FaultLines{3});
    EXPECT_EQ(check_transcripts("Before.\n" + wrong + "After.\n", RECKON_SOURCE_DIR).updated,
              "Before.\n" + right + "After.\n");
}

TEST(TranscriptCheck, AnIndentedBlockStaysIndented) {
    const std::string head = "  <!-- run: docs -->\n  ```console\n  $ echo a |\n    cat\n";
    EXPECT_EQ(check_transcripts(head + "  ```\n", RECKON_SOURCE_DIR).updated, head + "  a\n  ```\n");
}

TEST(TranscriptCheck, OutputIsLeftOutOnlyWhereThePageSaysSo) {
    using Output = std::vector<std::string>;
    const Output actual{"a", "b", "c", "d", "e"};
    for (const Output& shown : {actual, Output{"a", "..."}, Output{"...", "c", "d", "..."}, Output{"a", "...", "e"}}) {
        EXPECT_EQ(abridged_like(shown, actual), shown);
    }
    EXPECT_EQ(abridged_like({"a", "b"}, actual), actual);
    EXPECT_EQ(abridged_like({"b", "..."}, actual), (Output{"a", "..."}));
    EXPECT_EQ(abridged_like({"...", "d"}, actual), (Output{"...", "e"}));
    EXPECT_EQ(abridged_like({"...", "c", "x", "..."}, actual), (Output{"...", "c", "d", "..."}));
    EXPECT_EQ(abridged_like({"...", "hash 1", "..."}, {"a", "hash 2", "b"}), (Output{"...", "hash 2", "..."}));
    EXPECT_EQ(abridged_like({"a", "...", "a"}, {"a"}), (Output{"a", "..."}));
}

TEST(TranscriptCheck, NoTranscriptEscapesIt) {
    EXPECT_EQ(fault_lines("```console\n$ true\n```\n"), FaultLines{1});
    EXPECT_EQ(fault_lines(console_block("$ true\n", "no/such/folder")), FaultLines{2});
    EXPECT_EQ(fault_lines(console_block("output of no command\n")), FaultLines{3});
    EXPECT_EQ(fault_lines("```text\n$ reckon check guard.toml\n```\n"), FaultLines{2});
}

TEST(TranscriptCheck, AnEllipsisHidesNoFailure) {
    EXPECT_EQ(fault_lines(console_block("$ reckon check missing.toml\n...\n")), FaultLines{3});
    EXPECT_EQ(fault_lines(console_block("$ no-such-program\n...\n")), FaultLines{3});
    EXPECT_EQ(fault_lines(console_block("$ exit\n$ true\n")), (FaultLines{3, 4}));
}

TEST(TranscriptCheck, BlocksOfOneFolderShareAShellAndACopy) {
    const std::string page = console_block("$ echo kept > made.txt; false\n") +
                             console_block("$ test -e made.txt || echo absent\nabsent\n", "docs") +
                             console_block("$ echo $?\n1\n$ cat made.txt\nkept\n");
    EXPECT_EQ(fault_lines(page), FaultLines{});
    EXPECT_FALSE(std::filesystem::exists(RECKON_SOURCE_DIR "/examples/first_bot/made.txt"));
}

TEST(TranscriptCheck, AServerGetsAFreePortAndAHomeOfItsOwn) {
    const std::string page = console_block("$ ls -A ~\n"
                                           "$ reckon-arena --listen 7777 &\n...\n"
                                           "$ test 7777 -ne $((7000 + 777)) && echo replaced\nreplaced\n"
                                           "$ reckon attach 7777 | cut -d ' ' -f 1\n127.0.0.1:7777:\n...\n"
                                           "$ ls ~/.local/state/reckon\nlink-token\n");
    EXPECT_EQ(fault_lines(page), FaultLines{});
    EXPECT_EQ(fault_lines(console_block("$ echo reckon attach 7777\nreckon attach 7777\n")), FaultLines{3});
}

} // namespace
} // namespace reckon::docs
