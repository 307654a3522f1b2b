// What the commands make of damage, refusals and a clock that goes back.

#include <reckon/internal/bytes.hpp>
#include <reckon/recorder.hpp>

#include "tests/cli/invoke.hpp"
#include "tests/support/define.hpp"
#include "tests/support/mentions.hpp"

namespace reckon::cli {
namespace {

/// Bot 1 thinks each second for a minute, is refused three times, and thinks again on a clock that began again.
/// Bot 2 is only ever refused.
std::string troubled_recording() {
    const DefinitionPtr definition = test::define("[[behavior]]\nname = 'nap'");
    const Senses senses{definition};
    const Senses foreign{test::define("[[behavior]]\nname = 'other'")};
    RecordingEncoder encoder;
    Workspace workspace;
    workspace.set_observer(&encoder);
    Brain brain{definition, 1};
    for (std::chrono::seconds now{1}; now.count() <= 63; ++now) {
        static_cast<void>(brain.think(now, now.count() <= 60 ? senses : foreign, workspace));
    }
    static_cast<void>(Brain{definition, 2}.think(Time{500}, foreign, workspace));
    static_cast<void>(Brain{definition, 1}.think(Time{500}, senses, workspace));
    std::string bytes = RecordingEncoder::header();
    encoder.take(bytes);
    return bytes + RecordingEncoder::footer();
}

TEST(ATroubledRecording, ShowsItsRefusalsAndItsClockInTheOrderRecorded) {
    const ScratchFile file{troubled_recording()};
    const Invocation summary = reckon({"show", file.path});
    EXPECT_EQ(summary.exit, Exit::success);
    EXPECT_PRED2(test::mentions, summary.out, "61.000s  63.000s    1       3  ");
    const std::string timeline = reckon({"show", file.path, "--bot", "1"}).out;
    const std::size_t refused = timeline.find("61.000s  refused  3 thinks until 63.000s: ");
    const std::size_t went_back = timeline.find("0.500s  clock    went back from 60.000s");
    EXPECT_TRUE(refused < went_back && went_back != std::string::npos) << timeline;
    EXPECT_PRED2(test::mentions, reckon({"show", file.path, "--bot", "2"}).out, "0.500s  refused");
    EXPECT_PRED2(test::mentions, reckon({"show", file.path, "--json"}).out,
                 R"("refusals": [{"bot": 1, "from": 61000, "to": 63000, "thinks": 3, "targets_left_out": 0, )");
    EXPECT_PRED2(test::mentions, reckon({"why", file.path, "--bot", "1", "--at", "62s"}).err, "refused from 61.000s");
    EXPECT_PRED2(test::mentions, reckon({"why", file.path, "--bot", "2"}).err, "has no think that was decided");
}

TEST(ATroubledRecording, HasItsRefusalsCountedByReportDiffAndTest) {
    const ScratchFile file{troubled_recording()};
    const ScratchFile definition{"format = 2\n[[behavior]]\nname = 'nap'"};
    const std::string report = reckon({"report", file.path}).out;
    EXPECT_PRED2(test::mentions, report, "Refused thinks, and targets left out");
    EXPECT_PRED2(test::mentions, report, "bot 1 at 61.000s");
    const std::string diff = reckon({"diff", file.path, definition.path}).out;
    EXPECT_PRED2(test::mentions, diff, "not checked: 4 refused thinks, 2 bots");
    EXPECT_PRED2(test::mentions, diff, "No flips in 61 thinks, but what was refused or left out was not checked.");
    EXPECT_PRED2(test::mentions, reckon({"test", definition.path, file.path}).out, "not checked: 4 refused thinks");
    for (const std::string& output :
         {reckon({"report", file.path, "--json"}).out, reckon({"diff", file.path, definition.path, "--json"}).out,
          reckon({"test", definition.path, file.path, "--json"}).out}) {
        EXPECT_PRED2(test::mentions, output, R"("thinks": 4, "bots": 2, "targets_left_out": 0)");
    }
}

TEST(ATroubledRecording, IsShownPastItsDamageWithExitCode2AndNoLostThinkIsExplained) {
    std::string bytes = troubled_recording();
    // The second chunk of thinks follows the definition's first copy.
    const std::size_t copy = bytes.find("COPY");
    const std::size_t second_chunk = copy + 16 + detail::load_little<std::uint32_t>(&bytes.at(copy + 4));
    bytes[second_chunk + 30] ^= 1;
    const ScratchFile file{bytes};
    const Invocation summary = reckon({"show", file.path});
    EXPECT_EQ(summary.exit, Exit::bad_input);
    EXPECT_PRED2(test::mentions, summary.out, "A recording of 55 thinks by 1 bot, from 0.500s to 60.000s. It is not");
    EXPECT_PRED2(test::mentions, summary.out, "6.000s to 13.000s");
    EXPECT_PRED2(test::mentions, summary.err, "thinks between 6.000s and 13.000s are lost");
    const Invocation timeline = reckon({"show", file.path, "--bot", "1"});
    EXPECT_EQ(timeline.exit, Exit::bad_input);
    EXPECT_PRED2(test::mentions, timeline.out, "thinks may be missing");

    const Invocation lost = reckon({"why", file.path, "--bot", "1", "--at", "9s"});
    EXPECT_EQ(lost.exit, Exit::bad_input);
    EXPECT_PRED2(test::mentions, lost.err, "the think at 9.000s cannot be known");
    EXPECT_EQ(reckon({"why", file.path, "--bot", "1", "--at", "6s"}).exit, Exit::success);
    EXPECT_PRED2(test::mentions, reckon({"why", file.path, "--bot", "1", "--at", "30s"}).out, "== 30.000s");
}

TEST(ATroubledRecording, OfNoBytesIsCalledEmpty) {
    EXPECT_PRED2(test::mentions, reckon({"show", ScratchFile{""}.path}).err, "the file is empty");
}

} // namespace
} // namespace reckon::cli
