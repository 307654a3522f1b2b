#include "tests/cli/invoke.hpp"

namespace reckon::cli {
namespace {

const std::string marked_recording = RECKON_SOURCE_DIR "/tests/data/formats/v2-marks.recording";

TEST(ShowMarks, ListsThemAll) {
    EXPECT_TRUE(has(reckon({"show", marked_recording}).out, R"(
  MARK            TIME                   BOT  TEXT
  round_start  -0.005s
  death         1.100s                     7  shot by Zoë\n{0} %s
  capture       1.600s  17379390962022744106
  spawn         1.600s                     0  bot 0 is a bot
)"));
    EXPECT_TRUE(has(reckon({"show", marked_recording, "--json"}).out,
                    R"("marks": [{"mark": "round_start", "t": -5, "bot": null, "text": ""}, )"
                    R"({"mark": "death", "t": 1100, "bot": 7, "text": "shot by Zoë\n{0} %s"}, )"));
}

TEST(ShowMarks, ATimelineHasThoseOfItsBotAndOfTheMatchInPlace) {
    const std::string whole = reckon({"show", marked_recording, "--bot", "7"}).out;
    const std::vector<std::string> lines = lines_of(whole);
    ASSERT_GT(lines.size(), 4U);
    EXPECT_EQ(lines[1], "-0.005s  mark   round_start");
    EXPECT_TRUE(has(lines[2], "1.000s  start"));
    EXPECT_EQ(lines[3], R"( 1.100s  mark   death: shot by Zoë\n{0} %s)");
    EXPECT_FALSE(has(whole, "capture"));

    const std::string part = reckon({"show", marked_recording, "--bot", "7", "--from", "1s"}).out;
    EXPECT_TRUE(has(part, "death"));
    EXPECT_FALSE(has(part, "round_start"));
}

} // namespace
} // namespace reckon::cli
