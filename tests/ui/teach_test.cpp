#include <reckon/internal/spec_changes.hpp>

#include "tests/ui/camp.hpp"
#include "tests/ui/patience.hpp"

#include <algorithm>

namespace reckon::ui {
namespace {

/// Ann at 4s has 55 health, and fights. She braces from 6s on.
class Teach : public Camp {
public:
    Teach() {
        open_both();
        go(4);
    }

    void go(std::size_t second) {
        ui.session().go_to(1, second);
        ui.settle();
    }

    void mark_the_fight_as_bad() {
        ui.open(tests);
        ui.click("Never this here");
    }

    [[nodiscard]] DefinitionDocument& document() { return *ui.session().document(); }

    [[nodiscard]] std::string running() {
        const Snapshot& shown = ui.session().think_view()->shown;
        return std::string{shown.before.definition()->name(shown.thought.active[0].behavior)};
    }

    template <class Change> void edit(Change change) {
        DefinitionSpec spec = document().spec();
        change(spec);
        document().edit(std::move(spec), "Edit");
        ui.settle();
    }

    const std::filesystem::path tests = folder / "tests";
    const std::filesystem::path not_fight = tests / "ann-4000-not-fight-on-wolf.snapshot";
};

TEST_F(Teach, ABadDecisionIsMarkedFittedAppliedUndoneRedoneAndSaved) {
    std::filesystem::remove(tests);
    ui.click("Never this here");
    ui.click("Create that folder");
    EXPECT_EQ(load_snapshot(not_fight).value().expectations, (std::vector<Expectation>{{false, "fight", 7}}));
    EXPECT_TRUE(shows("1 test fails"));

    ui.click("Fit the tests");
    EXPECT_TRUE(shows("1 edit fixes 1 of 1 failing test"));
    EXPECT_TRUE(shows("2 flips in 18 recorded thinks"));
    EXPECT_TRUE(shows("fight → brace"));
    EXPECT_EQ(ui.session().flipped_thinks, (FlipCount::Thinks{{1, 4}, {1, 5}}));
    EXPECT_FALSE(document().dirty());
    EXPECT_EQ(running(), "fight");

    ui.click("Apply");
    EXPECT_EQ(running(), "brace");
    EXPECT_TRUE(shows("1 test passes"));
    EXPECT_TRUE(shows("\n1 edit\n"));
    ui.click("Undo");
    EXPECT_FALSE(document().can_undo());
    EXPECT_TRUE(shows("1 test fails"));
    EXPECT_TRUE(ui.session().flipped_thinks.empty());
    ui.click("Redo");
    ui.click("Save");
    EXPECT_TRUE(shows("No edits"));
    EXPECT_NE(on_disk(), camp_text);
    EXPECT_NE(on_disk().find("# when hurt"), std::string::npos);
    EXPECT_EQ(test_failures(parse_definition(on_disk(), "camp").value(), tests), "");
}

TEST_F(Teach, EachMarkMakesItsTestWithNoDialogAndIsTakenBack) {
    ui.open(tests);
    ui.click("This is right");
    EXPECT_TRUE(shows("Passes the test ann-4000-fight-on-wolf"));
    EXPECT_FALSE(ui.has("Never this here"));
    ui.click("Take back");
    EXPECT_TRUE(std::filesystem::is_empty(tests));

    ui.click("candidate brace");
    ui.click("Should have done this");
    EXPECT_EQ(load_snapshot(tests / "ann-4000-brace.snapshot").value().expectations,
              (std::vector<Expectation>{{true, "brace"}}));
    go(3);
    ui.press(Key{'G'}, {.ctrl = true, .shift = false});
    EXPECT_TRUE(shows("2 tests fail"));
    ui.click("menu Edit");
    ui.click("menu Take back the last test");
    EXPECT_TRUE(shows("1 test fails"));
    EXPECT_TRUE(std::filesystem::exists(tests / "ann-4000-brace.snapshot"));
}

TEST_F(Teach, NoFileIsOverwrittenAndNoChangedOneIsRemoved) {
    replace_file(not_fight, "mine").value();
    mark_the_fight_as_bad();
    EXPECT_EQ(read_definition_bytes(not_fight).value(), "mine");
    const std::filesystem::path second = tests / "ann-4000-not-fight-on-wolf-2.snapshot";
    const std::string commented = read_definition_bytes(second).value() + "# Keep this.\n";
    replace_file(second, commented).value();
    ui.click("Take back");
    EXPECT_TRUE(shows("it has changed since it was made"));
    EXPECT_EQ(read_definition_bytes(second).value(), commented);
}

TEST_F(Teach, AFailingTestShowsItsCauseAndLeadsToItsMomentInTheRecording) {
    mark_the_fight_as_bad();
    go(0);
    ui.click("tests");
    EXPECT_TRUE(shows("fight does not run on 7"));
    EXPECT_TRUE(shows("nothing keeps fight"));
    ui.click(not_fight.filename().string());
    EXPECT_EQ(ui.session().think_index(), 4U);
}

TEST_F(Teach, ABrokenRuleIsListedWithTheTestsAndWithTheFlips) {
    ui.open(tests);
    ui.click("This is right");
    edit([](DefinitionSpec& spec) { spec.rules = {{.name = "peace", .never = "fight", .condition = "health < 58"}}; });
    go(0);
    ui.click("tests");
    EXPECT_TRUE(shows("breaks the rule \"peace\""));
    ui.click("ann-4000-fight-on-wolf.snapshot");
    EXPECT_EQ(ui.session().think_index(), 4U);
    go(0);
    ui.click("flips");
    ui.click("breaks the rule \"peace\"");
    EXPECT_EQ(ui.session().think_index(), 4U);
}

TEST_F(Teach, FitMovesOnlyWhatItMayAndShowsItAsAGhost) {
    mark_the_fight_as_bad();
    ui.click("Fit the tests");
    ui.enter("move", "fihgt");
    EXPECT_TRUE(shows("no number that a fit can move is named \"fihgt\""));
    ui.enter("move", "brace.curves");
    EXPECT_EQ(ui.session().selection.behavior, "brace");
    EXPECT_TRUE(shows("- - fit"));

    ui.enter("move", " fight.below, ");
    EXPECT_TRUE(shows("fight.target.distance.below: 30 → "));
    EXPECT_TRUE(shows("\nfit "));
    ui.click("Lock fit fight.target.distance.below");
    EXPECT_TRUE(shows("No edit was found"));
    EXPECT_TRUE(shows("still fails"));
    ui.click("Apply");
    ui.click("Discard");
    EXPECT_FALSE(document().dirty());
    EXPECT_FALSE(ui.has("Apply"));
}

TEST_F(Teach, AProposalIsNotAppliedOverNewerEdits) {
    mark_the_fight_as_bad();
    ui.click("Fit the tests");
    edit([](DefinitionSpec& spec) { spec.behaviors[2].weight = 3; });
    const DefinitionSpec edited = document().spec();
    EXPECT_TRUE(shows("The definition has changed since this fit"));
    ui.click("Apply");
    EXPECT_EQ(document().spec(), edited);
    ui.click("Fit again");
    ui.click("Apply");
    EXPECT_EQ(document().spec().behaviors[2].weight, 3);
    EXPECT_TRUE(shows("1 test passes"));
}

TEST_F(Teach, AStoppedFitGivesTheBestSoFar) {
    mark_the_fight_as_bad();
    ui.session().fitting.start(ui.session());
    ui.session().fitting.stop();
    ui.frame();
    EXPECT_TRUE(shows("Checking the best so far"));
    ui.settle();
    EXPECT_TRUE(shows("Stopped early"));
    EXPECT_FALSE(ui.shows("decide as they did")) << "it has counted no flips";
    EXPECT_FALSE(document().dirty());
}

TEST_F(Teach, ALiveStreamIsMarkedAndKept) {
    ui.session().begin_stream("camp");
    ui.session().append(stream());
    ui.settle();
    go(4);
    mark_the_fight_as_bad();
    ui.click("Fit the tests");
    EXPECT_TRUE(shows("2 flips in 18 recorded thinks"));
    EXPECT_EQ(ui.session().fitting.applicable()->fit.kept_after.thinks, 18U);
}

TEST_F(Teach, ALiveStreamIsNotLentToTheSearch) {
    Session& session = ui.session();
    session.begin_stream("camp");
    session.append(stream());
    ui.settle();
    go(4);
    mark_the_fight_as_bad();
    const auto borrowers = [&] { return session.source().recording.use_count() - 2; };
    session.fitting.keeps_recording = false;
    session.fitting.start(session);
    EXPECT_EQ(borrowers(), 0);
    ui.settle();
    EXPECT_TRUE(shows("flips in 18 recorded thinks"));

    session.fitting.keeps_recording = true;
    session.fitting.start(session);
    session.jobs().start_waiting();
    ASSERT_TRUE(eventually([&] { return session.jobs().poll().empty() && borrowers() == 0; }));
    EXPECT_TRUE(session.fitting.status(session)) << "the search is still to come";
}

TEST_F(Teach, AFitOfARecordingsDefinitionOutlastsASwitchOfRecordings) {
    mark_the_fight_as_bad();
    replace_file(folder / "second.recording", stream() + RecordingEncoder::footer()).value();
    Driver other;
    for (const auto& path : {recording, folder / "second.recording", tests}) {
        other.open(path);
    }
    other.press(Key{'J'}, {.ctrl = true, .shift = false});
    other.press(Key{'X'});
    EXPECT_EQ(other.session().source_name(), "camp.recording");
    EXPECT_TRUE(other.shows("2 flips in 18 recorded thinks")) << other.screen();
    other.click("Apply");
    EXPECT_TRUE(other.shows("1 test passes"));
}

TEST_F(Teach, ATestWithAnOldNameSaysSoAndIsShownAsItIsJudged) {
    ui.open(tests);
    ui.click("This is right");
    const std::string name = std::filesystem::directory_iterator {
        tests
    } -> path().filename().string();
    replace_file(tests / "hurt.recording", stream() + RecordingEncoder::footer()).value();
    ui.enter("name", "attack");
    ui.session().show_list(TuningList::tests);
    ui.settle();
    EXPECT_NE(test_failures(document().definition(), tests / name), "");
    EXPECT_TRUE(shows("2 tests fail"));
    EXPECT_TRUE(shows("This test uses the old name \"fight\""));
    ui.click("hurt.recording");
    ASSERT_EQ(ui.session().visiting(), "test hurt.recording");
    EXPECT_TRUE(ui.session().think_view()->recorded.before.definition()->behavior("fight"));
    go(4);
    EXPECT_TRUE(ui.session().think_view()->recorded.before.definition()->behavior("attack"));
}

TEST_F(Teach, ARecordingThatIsCutShortDoesNotStopAFit) {
    mark_the_fight_as_bad();
    replace_file(folder / "cut.recording", stream()).value();
    ui.open(folder / "cut.recording");
    ui.press(Key{'J'}, {.ctrl = true, .shift = false});
    EXPECT_EQ(ui.session().fitting.applicable()->fit.kept_after.thinks, 18U);
    ui.click("Apply");
    EXPECT_TRUE(shows("1 test passes"));
}

TEST_F(Teach, AfterARenameTheFlipsOfAFitAreStillItsOwn) {
    ui.enter("name", "attack");
    mark_the_fight_as_bad();
    ui.click("Fit the tests");
    EXPECT_EQ(ui.session().fitting.applicable()->fit.kept_before, (KeptThinks{.thinks = 18}));
    EXPECT_TRUE(shows("2 flips in 18 recorded thinks"));
    EXPECT_TRUE(shows("1 edit fixes 1 of 1 failing test"));
    const auto& flipped = ui.session().flipped_thinks;
    EXPECT_EQ(std::ranges::count(flipped, FlipCount::Thinks::value_type{1, 4}), 1);
    ui.click("Discard");
    EXPECT_TRUE(flipped.empty());
}

TEST_F(Teach, TheSandboxIsMarkedAndFittedToo) {
    ui.click("menu File");
    ui.click("menu Close recording");
    ui.press(Key{'J'}, {.ctrl = true, .shift = false});
    EXPECT_TRUE(shows("There are no tests to fit"));
    ui.open(tests);
    ui.session().what_ifs = {{{.input = document().definition()->input("health").value()}, 55.0F}};
    ui.settle();
    ui.press(Key{'F'});
    const std::string before = running();
    ui.click("Never this here");
    ui.click("Fit again");
    EXPECT_TRUE(shows("fixes 1 of 1 failing test"));
    ui.click("Apply");
    EXPECT_NE(running(), before);
}

TEST_F(Teach, UnsavedEditsAreListedVisitedGhostedAndRevertedOneByOne) {
    edit([](DefinitionSpec& spec) {
        std::get<Curve>(spec.behaviors[0].considerations[0].rule).x_shift = 0.2F;
        spec.behaviors[1].weight = 0.75F;
        std::get<Gate>(spec.behaviors[1].considerations[0].rule).below = 20.0F;
    });
    ui.press(Key{'U'});
    EXPECT_TRUE(shows("3 edits"));
    EXPECT_TRUE(shows("fight.weight: 0.5 → 0.75"));
    ui.click("edit brace.health.x_shift");
    EXPECT_EQ(ui.session().selection.behavior, "brace");
    EXPECT_TRUE(ui.in_view("graph"));
    EXPECT_TRUE(shows("- - saved"));
    ui.click("edit fight.target.distance.below");
    EXPECT_TRUE(shows("\nsaved 30\n"));

    ui.click("Revert edit fight.target.distance.below");
    EXPECT_FALSE(ui.shows("\nsaved 30\n"));
    EXPECT_EQ(document().spec().behaviors[1].weight, 0.75F);
    ui.click("Revert edit fight.weight");
    ui.click("Revert edit brace.health.x_shift");
    EXPECT_FALSE(document().dirty());
}

TEST(SpecChanges, EachKindOfChangeIsTakenBackAloneInAnyOrder) {
    const DefinitionSpec saved = parse_definition(camp_text, "camp").value()->spec();
    DefinitionSpec edited = saved;
    edited.max_active = 2;
    edited.inputs = {{.name = "mana"}};
    edited.kinds = {{.name = "coward", .weights = {{"fight", 0.1F}}}};
    edited.behaviors[0].considerations[0].rule = Gate{.below = 5.0F};
    edited.behaviors[1].params["speed"] = true;
    edited.behaviors[1].name = "attack";
    std::swap(edited.behaviors[0], edited.behaviors[1]);
    edited.behaviors[2] = {.name = "wait"};
    std::vector<std::string> names;
    for (const detail::SpecChange& change : detail::spec_changes(saved, edited)) {
        names.push_back(change.name);
    }
    EXPECT_EQ(names,
              (std::vector<std::string>{"max_active", "inputs.health", "inputs.mana", "kinds.coward", "order",
                                        "attack.name", "attack.params.speed", "100%s ##run", "brace.health", "wait"}));
    for (std::size_t first = 0; first < names.size(); ++first) {
        DefinitionSpec spec = edited;
        for (std::size_t left = names.size(); left > 0; --left) {
            const std::vector<detail::SpecChange> changes = detail::spec_changes(saved, spec);
            ASSERT_EQ(changes.size(), left) << first;
            spec = detail::without_change(saved, spec, changes[first % left]).value();
        }
        EXPECT_EQ(spec, saved) << first;
    }
}

} // namespace
} // namespace reckon::ui
