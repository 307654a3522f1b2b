#include <reckon/inspector.hpp>
#include <reckon/internal/describe_consideration.hpp>

#include "inspector/ui/src/load.hpp"
#include "inspector/ui/src/panels/wording.hpp"
#include "inspector/ui/src/shell/shell.hpp"
#include "tests/ui/camp.hpp"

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
    EXPECT_TRUE(shows("is named \"nobody\""));
}

TEST_F(Panels, WhyMarksAVetoAndWhyNotFindsAChangeThatWins) {
    ui.open(recording);
    EXPECT_FALSE(ui.shows("VETO"));
    ui.click("why not 100%s ##run");
    EXPECT_TRUE(shows("VETO"));
    EXPECT_TRUE(shows("near death: health below 20"));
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
    EXPECT_EQ(ui.session().think_index(), 2U);
    ui.press(Key::space);
    ui.frame(2);
    EXPECT_EQ(ui.session().think_index(), 4U);
    ui.frame(20);
    EXPECT_EQ(ui.session().think_index(), 9U);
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
    EXPECT_TRUE(shows("No priority held another back"));
    ui.press(Key::end);
    EXPECT_TRUE(shows("fleeing overrides combat, so brace does not run."));
    ui.press(Key{'H'});
    EXPECT_TRUE(shows("fight on Wolf\n3s ago\nexpires in 57s"));
}

TEST_F(Panels, HistoryShowsPausesAndFailuresInARow) {
    replace_file(folder / "chase.toml", R"(format = 2
[inputs]
near = { default = 1 }
[[behavior]]
name = "chase"
max_run = "10s"
considerations = [{ input = "near", is = true }]
)")
        .value();
    replace_file(folder / "chase.jsonl", R"({"t": 0}
{"t": 1000, "finish": [{"behavior": "chase", "outcome": "failed"}]}
{"t": 2000}
{"t": 3000, "finish": [{"behavior": "chase", "outcome": "failed"}]}
{"t": 5000}
{"t": 8000, "inputs": {"near": 0}}
{"t": 9000}
)")
        .value();
    ui.open(folder / "chase.toml");
    ui.open(folder / "chase.jsonl");
    ui.press(Key::end);
    ui.press(Key{'H'});
    EXPECT_TRUE(shows("chase\n1s ago\n3s of 10s spent"));
    EXPECT_TRUE(shows("chase\n6s ago, x2\nover"));
}

TEST_F(Panels, AThinkOfRelease1SaysWhyItNowDiffers) {
    ui.open(RECKON_SOURCE_DIR "/tests/data/release_1/one_summon.recording");
    ui.press(Key::end);
    EXPECT_TRUE(shows("The bot ran summon_bear"));
    EXPECT_TRUE(shows("release 1 did not count that"));
    EXPECT_TRUE(shows("1 flip"));
    EXPECT_FALSE(ui.shows("this tuning"));
}

TEST_F(Panels, SearchTakesItsShortcutAndFindsNamesIdsAndKinds) {
    ui.open(recording);
    ui.press(Key{'B'}, ctrl);
    ui.type("bO");
    EXPECT_TRUE(ui.has("bot Bob"));
    EXPECT_FALSE(ui.has("bot Ann"));
    ui.press(Key::enter);
    ui.press(Key::down);
    EXPECT_EQ(ui.session().bot(), 2U);
    ui.enter("Search", "1");
    EXPECT_FALSE(ui.has("bot Bob"));
    ui.enter("Search", "guard");
    EXPECT_TRUE(ui.has("bot Ann") && ui.has("bot Bob"));
}

TEST_F(Panels, ScrubbingShowsEachThinkOnTheWayAndStopsAtTheEnds) {
    ui.open(recording);
    const Box time = ui.find("Time");
    ui.press(Key::space);
    ui.move_mouse(time.at(0.25F, 0.5F));
    ui.hold_mouse(true);
    EXPECT_FALSE(ui.session().playing);
    EXPECT_TRUE(shows("Ann at 2s"));
    ui.move_mouse(time.at(0.7F, 3));
    EXPECT_TRUE(shows("Ann at 6s"));
    ui.move_mouse(time.at(1.3F, 0.5F));
    EXPECT_TRUE(shows("Ann at 9s"));
    ui.move_mouse(time.at(-0.005F, 0.5F));
    EXPECT_TRUE(shows("Ann at 0s"));
    ui.hold_mouse(false);

    ui.move_mouse(time.at(0, 0.5F));
    ui.wheel(4);
    ui.click(time.at(0.9F, 0.5F));
    EXPECT_TRUE(shows("Ann at 2s")) << "zoomed in";
}

TEST_F(Panels, TheSelectionFollowsTheWinnerUntilTheUserPicks) {
    ui.open(recording);
    ui.click("History");
    ui.click("Next change");
    EXPECT_EQ(ui.session().selection.behavior, "brace");
    ui.click("Why");
    ui.click("candidate fight");
    ui.press(Key::end);
    EXPECT_EQ(ui.session().selection.behavior, "fight");
    ui.press(Key{'F'});
    EXPECT_EQ(ui.session().selection.behavior, "100%s ##run");
}

TEST_F(Panels, TheWinnersRowIsScrolledWhollyIntoView) {
    // Some number of losers above it puts it across the pane's lower edge.
    for (int losers = 10; losers < 24; ++losers) {
        std::string text = "format = 1\npreset = \"playerbot\"\n[inputs]\nx = { range = [0, 1] }\n";
        for (int i = 0; i <= losers; ++i) {
            text += "[[behavior]]\nname = \"b" + std::to_string(i) +
                    "\"\npriority = " + (i < losers ? "\"fleeing\"" : "\"combat\"") +
                    "\nconsiderations = [{ input = \"x\", " + (i < losers ? "above" : "below") + " = 1 }]\n";
        }
        Driver small{{1280, 520}};
        small.session().set_document(DefinitionDocument{parse_definition(text, "many").value()});
        small.settle();
        EXPECT_TRUE(small.in_view("candidate b" + std::to_string(losers))) << losers;
        EXPECT_TRUE(small.in_view("consideration 0")) << losers;
    }
}

TEST_F(Panels, BotsOfOneNameCarryTheirIds) {
    ui.session().begin_stream("camp");
    RecordingEncoder renamer;
    renamer.annotate({}, {2, "Ann"});
    std::string bytes = stream();
    renamer.take(bytes);
    ui.session().append(bytes);
    ui.settle();
    ui.click("bot Ann #2");
    EXPECT_TRUE(shows("Ann #2 at 9s"));
    EXPECT_TRUE(ui.has("bot Ann #1"));
}

TEST_F(Panels, TheBotsAndTheTimelineCanBeEnlarged) {
    ui.open(recording);
    const float list = ui.find("Search").width();
    const float time = ui.find("Time").height();
    ui.session().raise = Panel::bots;
    ui.settle();
    EXPECT_GT(ui.find("Search").width(), 1.5F * list);
    ui.press(Key{'L'});
    EXPECT_GT(ui.find("Time").height(), 2 * time);
    ui.press(Key{'L'});
    EXPECT_EQ(ui.find("Time").height(), time);
}

TEST_F(Panels, WithLittleRoomForTheTextEveryPanelIsATab) {
    Driver small{{560, 360}};
    small.open(recording);
    small.click("Bots");
    small.click("bot Bob");
    small.press(Key::right);
    small.click("Timeline");
    EXPECT_TRUE(small.shows("2 thinks left out"));
    EXPECT_TRUE(small.in_view("Pause at"));
    small.click("Tuning");
    EXPECT_TRUE(small.in_view("Delete"));
    EXPECT_TRUE(small.in_view("What if"));
}

TEST(ShortValues, AreRoundedButNeverAcrossABound) {
    const auto shown = [](float raw, const Consideration& consideration) {
        return detail::short_value_text({.consideration = &consideration, .raw = raw});
    };
    const Consideration curve{.input = "x", .rule = Curve{}};
    const Consideration gate{.input = "x", .rule = Gate{.below = 20.0F}};
    EXPECT_EQ(shown(40.035343F, curve), "40.04");
    EXPECT_EQ(shown(-0.00123456F, curve), "-0.001235");
    EXPECT_EQ(shown(15.320173F, gate), "15.32");
    EXPECT_EQ(shown(19.9996F, gate), "19.9996");
    EXPECT_EQ(shown(20, gate), "20");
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
    inspector.set_draft_folder(folder / "drafts");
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

TEST_F(Files, TheBrowserWalksFoldersAndNamesAFileThatIsNotThere) {
    ui.open(file);
    ui.press(Key{'O'}, ctrl);
    ui.click("tests/");
    EXPECT_FALSE(ui.has("camp.recording"));
    ui.click("Up", 1); // The first is the winner map's.
    ui.enter("File name", "absent.recording");
    EXPECT_TRUE(shows("There is no "));
    ui.click("camp.recording");
    ui.hold_mouse(true);
    ui.hold_mouse(false);
    EXPECT_TRUE(shows("camp.recording: 2 bots")) << "a double click opens it";

    ui.press(Key{'O'}, ctrl);
    ui.press(Key::escape);
    EXPECT_FALSE(ui.has("File name"));
}

TEST_F(Files, ADefinitionAloneOpensOnWhatIfAndARecordingOnTuning) {
    ui.open(file);
    EXPECT_TRUE(ui.has("winner map"));
    ui.open(recording);
    EXPECT_TRUE(ui.has("weight"));
}

TEST_F(Files, TextThatIsStillBeingTypedIsTakenBySaveCloseAndAnotherTab) {
    open_both();
    ui.click("cooldown");
    ui.type("2s");
    ui.press(Key{'S'}, ctrl);
    EXPECT_EQ(on_disk(), camp_with("0.50\n", "0.50\ncooldown = \"2s\"\n"));

    ui.click("commit");
    ui.type("3s");
    ui.workbench().shell().request_close();
    ui.settle();
    EXPECT_TRUE(shows("Save your edits first?"));
    ui.click("Cancel");

    ui.click("retry_after");
    ui.type("4s");
    ui.click("What if");
    EXPECT_EQ(document().spec().behaviors[1].retry_after, 4s);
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

TEST_F(Files, AChangeOnDiskIsReloaded) {
    open_both();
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
