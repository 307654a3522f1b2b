#include <reckon/definition_file.hpp>
#include <reckon/files.hpp>

#include "tests/ui/driver.hpp"

#include <gtest/gtest.h>

#include <random>

namespace reckon::ui {
namespace {

using namespace std::chrono_literals;

constexpr std::string_view guard = R"(# A guard.
format = 1
sets = ["mage"]

[inputs]
health = { range = [0, 100], default = 100 }
mana = { range = [0, 100], lazy = true }

[targets.enemies]
distance = { range = [0, 40] }

[considerations]
alive = { input = "health", above = 0 }

[[behavior]]
name = "flee" # when hurt
considerations = [
  { use = "alive" },
  { input = "health", curve = "Logistic", invert = true }, # the panic curve
]

[[behavior]]
name = "fight"
targets = "enemies"
weight = 0.50
considerations = [{ use = "alive" }, { input = "target.distance", below = 30 }]

[[behavior]]
name = "blast"
set = "mage"
weight = 2
considerations = [{ input = "mana", curve = "linear" }]
)";

constexpr std::string_view skirmish =
    R"({"t": 0, "bot": 1, "inputs": {"health": 95}, "targets": {"enemies": [{"id": 7, "distance": 5}]}, "expect": ["fight"]}
{"t": 0, "bot": 2, "inputs": {"health": 60}, "targets": {"enemies": [{"id": 7, "distance": 5}]}, "expect": ["fight"]}
{"t": 0, "bot": 3, "inputs": {"health": 62}, "targets": {"enemies": [{"id": 7, "distance": 5}]}}
)";

std::string with(std::string_view text, std::string_view old, std::string_view replacement) {
    return std::string{text}.replace(text.find(old), old.size(), replacement);
}

/// The guard's definition alone, in the Tuning panel.
class Tuning : public testing::Test {
public:
    Tuning() {
        std::filesystem::create_directories(folder / "tests");
        replace_file(file, guard).value();
        replace_file(scenario, skirmish).value();
        ui.open(file);
        show(Panel::tuning);
    }

    void TearDown() override { std::filesystem::remove_all(folder); }

    void show(Panel panel) {
        ui.session().raise = panel;
        ui.settle();
    }

    void watch(BotId bot) {
        ui.open(scenario);
        ui.click("bot " + std::to_string(bot));
        show(Panel::tuning);
    }

    void choose(std::string_view combo, const std::string& option) {
        ui.click(combo);
        ui.click("option " + option);
    }

    void choose_from_menu(std::string_view button, std::string_view item) {
        ui.click(button);
        ui.click(item);
    }

    void drag_handle(const std::string& handle, Point to) {
        const ImVec2 from = ui.find(handle + " handle").center();
        ui.drag(from, ui.find("graph").at(to.x, to.y));
    }

    std::string winner() {
        const Snapshot& shown = ui.session().think_view()->shown;
        const Decisions& active = shown.thought.active;
        return active.empty() ? "nothing" : std::string{shown.before.definition()->name(active[0].behavior)};
    }

    DefinitionDocument& document() { return *ui.session().document(); }
    const Curve& panic() { return std::get<Curve>(document().spec().behaviors[0].considerations[1].rule); }
    std::string on_disk() const { return read_definition_bytes(file).value(); }
    void press_with_ctrl(char letter) { ui.press(static_cast<Key>(letter), {true, false}); }

    const std::filesystem::path folder = testing::TempDir() + "reckon-" + std::to_string(std::random_device{}());
    const std::filesystem::path file = folder / "guard.toml";
    const std::filesystem::path scenario = folder / "tests" / "skirmish.jsonl";
    Driver ui;
};

TEST_F(Tuning, DraggingACurveFlipsTheWinnerAndSavingChangesOnlyThatValue) {
    watch(2);
    choose("behavior", "flee");
    ASSERT_EQ(winner(), "fight");

    ui.move_mouse(ui.find("middle handle").center());
    ui.hold_mouse(true);
    ui.move_mouse(ui.find("graph").at(0.55F, 0.5F));
    EXPECT_EQ(winner(), "fight");
    ui.move_mouse(ui.find("graph").at(0.7F, 0.5F));
    EXPECT_EQ(winner(), "flee") << "before the button is let go";
    ui.hold_mouse(false);
    EXPECT_TRUE(ui.shows("2 flips")) << ui.screen();

    press_with_ctrl('Z');
    EXPECT_EQ(winner(), "fight");
    EXPECT_FALSE(document().dirty());
    EXPECT_TRUE(ui.shows("0 flips"));
    press_with_ctrl('Y');
    EXPECT_EQ(winner(), "flee");
    press_with_ctrl('S');
    EXPECT_EQ(on_disk(), with(guard, R"("Logistic", invert)", R"("Logistic", x_shift = 0.2, invert)"));
}

TEST_F(Tuning, ABadFileOnDiskLosesNoEdit) {
    choose("behavior", "fight");
    ui.enter("weight", "0.75");
    replace_file(file, "format = oops\n").value();
    press_with_ctrl('S');
    EXPECT_EQ(on_disk(), "format = oops\n");
    EXPECT_FALSE(document().reload());
    ui.settle();
    EXPECT_EQ(document().text().value(), with(guard, "0.50", "0.75"));
}

TEST_F(Tuning, AClickGoesToEachFlipAndToAFailingTest) {
    watch(1);
    ui.open(folder / "tests");
    EXPECT_TRUE(ui.shows("1 test passes")) << ui.screen();
    choose("behavior", "flee");
    drag_handle("middle", {0.7F, 0.5F});
    EXPECT_TRUE(ui.shows("1 test fails")) << ui.screen();

    ui.click("flips");
    ui.click("fight → flee");
    EXPECT_EQ(ui.session().bot(), 2U);
    ui.click("fight → flee");
    EXPECT_EQ(ui.session().bot(), 3U);
    EXPECT_TRUE(ui.shows("2 of 2"));

    ui.click("tests");
    ui.click("skirmish.jsonl");
    EXPECT_EQ(ui.session().visiting(), "test skirmish.jsonl");
    EXPECT_EQ(ui.session().think_view()->shown.before.bot(), 2U);
    EXPECT_EQ(winner(), "flee");
}

TEST_F(Tuning, TheGraphShowsTheCurrentPointAndTheRecordedValues) {
    watch(2);
    choose("behavior", "flee");
    ui.move_mouse(ui.find("graph").at(0.2F, 0.2F));
    EXPECT_TRUE(ui.shows("60 → 0.269")) << ui.screen();
    EXPECT_TRUE(ui.shows("3 values from 3 recorded thinks")) << ui.screen();
}

TEST_F(Tuning, PointsAreAddedDraggedTypedAndRemoved) {
    choose("behavior", "flee");
    choose_from_menu("Presets", "Plateau");
    ui.drag(ui.find("graph").at(0.5F, 0.5F), ui.find("graph").at(0.6F, 0.4F));
    EXPECT_NEAR(panic().points.at(2).y, 0.4F, 0.015F) << "a pixel is nearly a step";
    ui.enter("point y", "0.125");
    ui.click(ui.find("point handle", 1).center(), ImGuiMouseButton_Right);
    EXPECT_EQ(panic().points, (std::vector<Point>{{0, 0}, {0.6F, 0.125F}, {0.75F, 1}, {1, 0}}));
    document().undo();
    document().undo();
    document().undo();
    EXPECT_EQ(panic().points.size(), 4U) << "adding and dragging a point is one step";
}

TEST_F(Tuning, ANewCurveOnAnInputWithNoRangeGetsOneOfItsOwn) {
    replace_file(folder / "new.toml", "format = 2\n[inputs]\nfoes = {}\n[[behavior]]\nname = 'flee'\n").value();
    ui.open(folder / "new.toml");
    show(Panel::tuning);
    choose_from_menu("Add", "A curve");
    EXPECT_EQ(document().spec().behaviors[0].considerations,
              (std::vector<Consideration>{{"foes", Curve{.range = Range{0, 1}}}}));
    EXPECT_TRUE(document().errors().empty());
    EXPECT_FALSE(ui.has("Use this range"));
}

TEST_F(Tuning, ACurveThatIsDraggedIntoATailAsksWhenItGivesWay) {
    replace_file(folder / "new.toml", R"(format = 2
[inputs]
foes = { range = [0, 4] }
[[behavior]]
name = "flee"
tier = 1
considerations = [{ input = "foes", curve = "points", points = [[0, 0.5], [1, 1]] }]
[[behavior]]
name = "rest"
)")
        .value();
    ui.open(folder / "new.toml");
    show(Panel::tuning);
    drag_handle("point", {0, 0.05F});
    EXPECT_TRUE(ui.shows("Say when it gives way")) << ui.screen();
    ui.enter("min_score", "0.5");
    EXPECT_TRUE(document().errors().empty());
}

TEST_F(Tuning, TurningOnBackoffInFormat1AddsOnlyThatKey) {
    choose("behavior", "fight");
    ui.click("backoff");
    press_with_ctrl('S');
    EXPECT_EQ(with(on_disk(), "backoff = true\n", ""), guard);
}

TEST_F(Tuning, AGateIsDraggedAndTimingsAndRangesAreTyped) {
    choose("behavior", "fight");
    ui.click("consideration", 1);
    drag_handle("below", {0.5F, 0.5F});
    ui.enter("at_least", "2.5");
    ui.enter("cooldown", "1500 ms");
    choose("behavior", "flee");
    ui.enter("range to", "80");
    std::string expected = with(guard, "below = 30", "at_least = 2.5, below = 20");
    expected = with(expected, "0.50\n", "0.50\ncooldown = \"1.5s\"\n");
    EXPECT_EQ(document().text().value(), with(expected, "curve = \"Log", "range = [0, 80], curve = \"Log"));
}

TEST_F(Tuning, AGateOfTrueOrFalseSaysWhichPassesAndAClickSwapsThem) {
    replace_file(file, with(guard, "below = 30", "is = true")).value();
    ui.open(file);
    watch(1);
    ui.click("consideration", 1);
    EXPECT_TRUE(ui.shows("true passes\n100% of those recorded\nIt is true now")) << ui.screen();
    ui.click("when false");
    EXPECT_TRUE(ui.shows("true vetoes"));
    EXPECT_EQ(winner(), "flee");
}

TEST_F(Tuning, TextThatCannotBeTakenIsRefusedInPlace) {
    ui.enter("cooldown", "soon");
    EXPECT_TRUE(ui.shows("\"soon\"")) << ui.screen();
    ui.enter("name", "flee");
    EXPECT_TRUE(ui.shows("another behavior is called \"flee\"")) << ui.screen();
    EXPECT_FALSE(document().can_undo());
}

TEST_F(Tuning, AnInvalidEditShowsItsErrorAndKeepsTheLastGoodDefinition) {
    choose("behavior", "fight");
    choose("targets", "(none)");
    EXPECT_TRUE(ui.shows("1 error")) << ui.screen();
    EXPECT_TRUE(ui.shows("Not applied"));
    EXPECT_EQ(winner(), "fight");

    choose("behavior", "flee");
    ui.click("problems");
    ui.click("problem");
    EXPECT_EQ(ui.session().selection, (Selection{"fight", std::nullopt, 1}));
    choose("input", "health");
    EXPECT_TRUE(document().errors().empty());
}

TEST_F(Tuning, AWarningAppearsAtItsCurve) {
    choose("behavior", "flee");
    ui.enter("slope", "0");
    EXPECT_TRUE(ui.shows("Warning: ")) << ui.screen();
    document().undo();
    ui.settle();
    EXPECT_TRUE(ui.shows("No warnings")) << ui.screen();
}

TEST_F(Tuning, ASharedConsiderationNamesItsOtherUsersAndCanBeUnshared) {
    choose("behavior", "flee");
    ui.click("consideration", 0);
    EXPECT_TRUE(ui.shows("Also used by fight")) << ui.screen();
    ui.enter("above", "5");
    ui.click("Unshare");
    ui.enter("above", "10");
    EXPECT_EQ(document().text().value(), with(with(guard, "above = 0", "above = 5"), R"({ use = "alive" },)",
                                              R"({ input = "health", above = 10 },)"));
}

TEST_F(Tuning, BehaviorsAndConsiderationsAreAddedCopiedRenamedAndRemoved) {
    choose("behavior", "blast");
    ui.click("Duplicate");
    ui.enter("name", "100%##nova");
    ui.click("Copy");
    choose("curve", "sine");
    choose_from_menu("Add", "Use alive");
    ui.click("consideration", 0);
    ui.click("Remove");
    ui.click("New");
    choose_from_menu("Add", "A gate");
    choose("behavior", "blast");
    ui.click("Delete");

    const std::vector<BehaviorSpec> expected{
        {.name = "100%##nova",
         .type = "blast",
         .set = "mage",
         .weight = 2,
         .considerations = {{.input = "mana", .rule = Curve{.kind = CurveKind::sine}}, {.use = "alive"}}},
        {.name = "new_behavior", .considerations = {{.input = "health", .rule = Gate{.at_least = 50.0F}}}}};
    const std::vector<BehaviorSpec>& behaviors = document().spec().behaviors;
    EXPECT_TRUE(std::vector(behaviors.begin() + 2, behaviors.end()) == expected) << document().text().value();
}

using WhatIf = Tuning;

TEST_F(WhatIf, MovingAnInputChangesTheWinnerUntilItIsReset) {
    watch(1);
    show(Panel::what_if);
    ui.enter("health", "10");
    EXPECT_TRUE(ui.shows("Winner: flee")) << ui.screen();
    EXPECT_TRUE(ui.shows("it was fight on 7"));
    ui.click("Reset");
    EXPECT_EQ(winner(), "fight");
    ui.click(ui.find("distance of 7").at(0.95F, 0.5F));
    EXPECT_EQ(winner(), "flee");
    ui.click("Reset all");
    EXPECT_EQ(winner(), "fight");
    EXPECT_FALSE(document().dirty());
}

TEST_F(WhatIf, AClickOnTheMapGoesToThatWinner) {
    watch(1);
    show(Panel::what_if);
    choose("Across", "health");
    choose("Up", "distance of 7");
    EXPECT_TRUE(ui.shows("nothing")) << "the legend has the dead";
    ui.click(ui.find("winner map").at(0.2F, 0.2F));
    EXPECT_EQ(winner(), "flee");
    ASSERT_EQ(ui.session().what_ifs.size(), 2U);
    EXPECT_FLOAT_EQ(ui.session().what_ifs[0].value.number(), 20);
    ui.click(ui.find("winner map").at(0.9F, 0.2F));
    EXPECT_EQ(winner(), "fight");
    ui.click(ui.find("winner map").at(0.9F, 0.9F));
    EXPECT_EQ(winner(), "flee");
}

TEST_F(WhatIf, ALazyInputThatWasNotAskedIsMarkedAndCanBeGiven) {
    Brain brain{document().definition(), 1};
    Workspace workspace;
    const Senses senses{document().definition()};
    ui.session().visit(take_snapshot(brain, 0ms, senses, workspace), "a think");
    show(Panel::what_if);
    EXPECT_TRUE(ui.shows("mana (not asked)")) << ui.screen();
    ui.enter("mana", "40");
    EXPECT_FALSE(ui.shows("mana (not asked)"));
}

TEST_F(WhatIf, TheSandboxTakesSetsAndTargets) {
    show(Panel::what_if);
    ui.enter("mana", "100");
    EXPECT_EQ(winner(), "blast");
    ui.click("mage");
    EXPECT_EQ(winner(), "fight");

    ui.click("Remove target");
    EXPECT_EQ(winner(), "flee");
    ui.click("Add target");
    ui.enter("distance of 101", "35");
    ui.click("Add target");
    EXPECT_TRUE(ui.shows("Winner: fight on 102")) << ui.screen();
    ui.click("mage");
    EXPECT_EQ(winner(), "blast") << "mana is still moved";
}

} // namespace
} // namespace reckon::ui
