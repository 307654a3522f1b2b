#include "tests/ui/camp.hpp"

#include "inspector/ui/src/load.hpp"
#include "inspector/ui/src/shell/shell.hpp"

#include <reckon/inspector.hpp>

namespace reckon::ui {
namespace {

using namespace std::chrono_literals;

constexpr Driver::Modifiers ctrl{true, false};
constexpr Driver::Modifiers shift{false, true};

using Panels = Camp;

class Files : public Camp {
public:
    /// Opens both, and changes the weight of "fight".
    void edit() {
        open_both();
        DefinitionSpec spec = document().spec();
        spec.behaviors[1].weight = 0.75F;
        document().edit(spec, "weight");
        ui.settle();
    }

    void wait_a_second() {
        ui.frame(1.1F);
        ui.settle();
    }

    DefinitionDocument& document() { return *ui.session().document(); }
};

TEST_F(Panels, BotsAreFoundByWhatTheyDoAndPickedInTheListOrOnTheMap) {
    ui.open(recording);
    EXPECT_TRUE(shows("Starts fight on Wolf"));
    ui.click("map Bob");
    EXPECT_EQ(ui.session().bot(), 2U);
    ui.press(Key::end);
    ui.enter("Search", "RUN");
    EXPECT_FALSE(ui.has("bot Bob"));
    ui.click("bot Ann");
    EXPECT_TRUE(shows("Ann at 9s"));
    EXPECT_TRUE(shows("Keeps 100%s ##run"));
    ui.enter("Search", "nobody");
    EXPECT_TRUE(shows("No bot matches"));
}

TEST_F(Panels, WhyMarksAVetoAndWhyNotFindsAChangeThatWins) {
    ui.open(recording);
    EXPECT_FALSE(ui.shows("VETO"));
    ui.click("why not 100%s ##run");
    EXPECT_TRUE(shows("VETO"));
    EXPECT_TRUE(shows("It would win with"));
    ui.click("Try");
    EXPECT_TRUE(shows("Starts 100%s ##run"));
    EXPECT_TRUE(shows("Without that it runs fight on Wolf"));
    ui.press(Key::right);
    EXPECT_TRUE(shows("Keeps fight on Wolf"));
}

TEST_F(Panels, TheTimelineStepsJumpsScrubsAndPlaysToTheEnd) {
    ui.open(recording);
    ui.click("Next think");
    EXPECT_EQ(ui.session().time(), 1s);
    ui.click("Next change");
    EXPECT_EQ(ui.session().time(), 6s);
    ui.press(Key::right, shift);
    EXPECT_EQ(ui.session().time(), 8s);
    ui.press(Key::left, shift);
    EXPECT_EQ(ui.session().time(), 6s);
    const Box time = ui.find("Time");
    ui.drag(time.at(0.9F, 0.5F), time.at(0.27F, 0.5F));
    EXPECT_EQ(ui.session().position(), 2U);
    ui.press(Key::space);
    ui.frame(2);
    EXPECT_EQ(ui.session().position(), 4U);
    ui.frame(20);
    EXPECT_EQ(ui.session().position(), 9U);
    EXPECT_FALSE(ui.session().playing);
}

TEST_F(Panels, AGapShowsOnlyOnItsOwnBotsTimeline) {
    ui.open(recording);
    EXPECT_FALSE(ui.shows("left out"));
    ui.press(Key::down);
    EXPECT_TRUE(shows("2 thinks left out"));
}

TEST_F(Panels, HistoryGivesAgesAndPrioritiesNameTheRuleThatFired) {
    ui.open(recording);
    ui.click("Priorities");
    EXPECT_TRUE(shows("No rule fired"));
    ui.press(Key::end);
    EXPECT_TRUE(shows("fleeing overrides combat, so brace does not run."));
    ui.press(Key{'H'});
    EXPECT_TRUE(shows("fight on Wolf\n3s ago\nexpires in 57s"));
}

TEST_F(Panels, PanesResize) {
    ui.open(recording);
    const float before = ui.find("Search").width();
    const ImVec2 bar = ui.find("Beside the bots").center();
    ui.drag(bar, plus(bar, {100, 0}));
    EXPECT_NEAR(ui.find("Search").width(), before + 100, 2);
}

TEST_F(Panels, ALiveStreamCutAnywhereFillsThem) {
    ui.session().begin_stream("camp");
    ui.settle();
    EXPECT_TRUE(shows("Waiting for the first think"));
    const std::string bytes = stream();
    for (std::size_t done = 0; done < bytes.size(); done += 97) {
        ui.session().append(bytes.substr(done, 97));
        ui.settle();
    }
    EXPECT_TRUE(shows("camp (live): 2 bots, 18 thinks"));
    EXPECT_TRUE(shows("Ann at 9s"));
}

TEST_F(Panels, DrawnInAGamesWindowTheyLeaveItsStyleAlone) {
    Inspector inspector;
    inspector.open(recording);
    const ImU32 button = ImGui::GetColorU32(ImGuiCol_Button);
    for (int calm = 0; calm < 3; calm = inspector.busy() ? 0 : calm + 1) {
        ImGui::NewFrame();
        ImGui::SetNextWindowSize({1100, 600});
        ImGui::Begin("Game");
        inspector.draw();
        EXPECT_EQ(ImGui::GetColorU32(ImGuiCol_Button), button);
        ImGui::End();
        ImGui::Render();
    }
    EXPECT_TRUE(shows("Starts fight on Wolf"));
    EXPECT_TRUE(inspector.definition()->behavior("fight"));
    EXPECT_TRUE(inspector.go_to(2, 3s));
    EXPECT_FALSE(inspector.go_to(3, 3s));
}

TEST_F(Files, TheBrowserOpensAScenarioWithTheDefinitionBesideIt) {
    replace_file(folder / "hurt.jsonl", R"({"t": 0, "inputs": {"health": 30}})").value();
    ui.click("Open...");
    ui.enter("File name", path_text(folder));
    ui.click("hurt.jsonl");
    ui.click("Open");
    EXPECT_TRUE(shows("Starts brace"));
    EXPECT_EQ(document().file().filename(), "camp.toml");
}

TEST_F(Files, ABadFileShowsItsErrorAndLosesNoEdit) {
    edit();
    replace_file(folder / "bad.toml", "format = 1\nmomentum = \"x\"\n").value();
    ui.open(folder / "bad.toml");
    EXPECT_TRUE(shows("bad.toml:2:"));
    EXPECT_TRUE(document().dirty());
    EXPECT_NE(ui.session().recording(), nullptr);
    ui.click("Dismiss");
    EXPECT_FALSE(ui.shows("bad.toml"));
}

TEST_F(Files, ClosingAsksAboutEditsAndCanSaveThem) {
    edit();
    ui.press(Key{'Q'}, ctrl);
    ui.click("Cancel");
    EXPECT_FALSE(ui.workbench().shell().closed);
    EXPECT_EQ(on_disk(), camp_text);
    ui.click("menu File");
    ui.click("menu Quit");
    ui.click("Save edits");
    EXPECT_TRUE(ui.workbench().shell().closed);
    EXPECT_EQ(on_disk(), camp_with("0.50", "0.75"));
}

TEST_F(Files, AChangeOnDiskIsReloadedUnlessThereAreEdits) {
    edit();
    replace_file(file, camp_with("0.50", "0.25")).value();
    wait_a_second();
    EXPECT_TRUE(shows("camp.toml has changed on disk, and you have unsaved edits"));
    ui.press(Key{'S'}, ctrl);
    EXPECT_EQ(on_disk(), camp_with("0.50", "0.25"));
    ui.click("Overwrite");
    EXPECT_EQ(on_disk(), camp_with("0.50", "0.75"));

    replace_file(file, camp_with("0.50", "0.001")).value();
    wait_a_second();
    EXPECT_TRUE(shows("Flipped: it ran fight on Wolf; this tuning runs brace."));
}

TEST_F(Files, SaveAsTestWritesTheThinkOnScreenAndItOpensAgain) {
    open_both();
    ui.click("Next change");
    ui.click("Save as test");
    ui.enter("Note", "braces when hurt");
    const std::filesystem::path test = folder / "tests" / "ann-brace-6000.snapshot";
    const Snapshot saved = load_snapshot(test).value();
    EXPECT_EQ(saved.note, "braces when hurt");
    EXPECT_EQ(saved.before.definition()->name(saved.thought.active[0].behavior), "brace");
    ui.open(test);
    EXPECT_TRUE(shows("1 bot, 1 think"));
    EXPECT_TRUE(shows("starts brace"));
}

} // namespace
} // namespace reckon::ui
