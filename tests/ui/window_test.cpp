#include "tests/ui/camp.hpp"

#include <cstdlib>

// The real program in a real window. A driver with the same layout tells where its widgets are.

namespace reckon::ui {
namespace {

class RealWindow : public Camp {
public:
    static std::string quoted(const std::filesystem::path& path) { return " '" + path.string() + "'"; }
    static std::string place(ImVec2 point) {
        return ' ' + std::to_string(static_cast<int>(point.x)) + ',' + std::to_string(static_cast<int>(point.y));
    }

    /// The exit code. What it printed is then in `output`.
    int run(const std::string& command) {
        const int status = std::system((command + " >" + quoted(folder / "output") + " 2>&1").c_str());
        output = read_definition_bytes(folder / "output").value();
        return WEXITSTATUS(status);
    }

    const std::string program = quoted(RECKON_INSPECTOR);
    const std::string under_xvfb = "xvfb-run -a -s '-screen 0 1280x720x24'";
    std::string output;
};

TEST_F(RealWindow, PickABotDragACurveSeeTheWinnerFlipUndoAndSave) {
    open_both();
    std::string places = place(ui.find("bot Bob").center());
    ui.click("bot Bob");
    places += place(ui.find("candidate brace").center());
    ui.click("candidate brace");
    places += place(ui.find("middle handle").center()) + place(ui.find("graph").at(0.7F, 0.5F));

    const std::string script = quoted(RECKON_SOURCE_DIR "/tests/ui/window_test.sh");
    ASSERT_EQ(run(under_xvfb + " bash" + script + program + quoted(folder) + places), 0) << output;
    // "Save as test" named each file after the bot and the winner on screen.
    EXPECT_TRUE(std::filesystem::exists(folder / "tests" / "bob-brace-0.snapshot"));
    EXPECT_TRUE(std::filesystem::exists(folder / "tests" / "bob-fight-0.snapshot"));
    EXPECT_EQ(on_disk(), camp_with(R"("logistic", invert)", R"("logistic", x_shift = 0.2, invert)"));
}

TEST_F(RealWindow, AScreenshotHasTheSizeAndTheThinkAskedFor) {
    const std::string command = under_xvfb + program + quoted(recording) + " --size 800x600 --bot 1 --screenshot";
    ASSERT_EQ(run(command + quoted(folder / "early.png") + " --at 1s"), 0) << output;
    ASSERT_EQ(run(command + quoted(folder / "late.png") + " --at 9000"), 0) << output;
    const std::string png = read_definition_bytes(folder / "early.png").value();
    EXPECT_EQ(png.substr(12, 12), std::string("IHDR\0\0\x03\x20\0\0\x02\x58", 12));
    EXPECT_TRUE(png != read_definition_bytes(folder / "late.png").value());
}

TEST_F(RealWindow, WithoutADisplayOrWithABadOptionItSaysSo) {
    EXPECT_EQ(run("env -u DISPLAY -u WAYLAND_DISPLAY -u XDG_RUNTIME_DIR" + program + quoted(recording)), 2);
    EXPECT_NE(output.find("there is no display"), std::string::npos) << output;
    EXPECT_EQ(run(program + " --size big"), 2);
    EXPECT_NE(output.find("--size takes"), std::string::npos) << output;
}

} // namespace
} // namespace reckon::ui
