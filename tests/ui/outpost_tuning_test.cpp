#include "tests/ui/outpost.hpp"

namespace reckon::ui {
namespace {

using Replacements = std::initializer_list<std::pair<std::string_view, std::string_view>>;

std::string replaced(std::string_view original, Replacements replacements) {
    std::string text{original};
    for (const auto& [old, replacement] : replacements) {
        text.replace(text.find(old), old.size(), replacement);
    }
    return text;
}

class OutpostTuning : public Outpost {
public:
    void tune(BotId bot, const std::string& behavior) {
        watch(bot, 0, Panel::tuning);
        choose("behavior", behavior);
    }

    /// Saves, and compares both files with their originals.
    void expect_saved(Replacements in_outpost, Replacements in_troops) {
        ui.press(Key{'S'}, {true, false});
        EXPECT_FALSE(document().dirty()) << ui.screen();
        EXPECT_EQ(read_definition_bytes(file).value(), replaced(outpost_text, in_outpost));
        EXPECT_EQ(read_definition_bytes(troops).value(), replaced(troops_text, in_troops));
    }

    const BehaviorSpec& resolved(std::string_view name) {
        const Definition& definition = *document().definition();
        return definition.resolved().behaviors[*definition.index(definition.behavior(name).value())];
    }
};

TEST_F(OutpostTuning, LookingAtEveryConsiderationChangesNothing) {
    for (const BehaviorSpec& behavior : document().saved()->resolved().behaviors) {
        tune(1, behavior.name);
        for (std::size_t i = 0; i < behavior.considerations.size(); ++i) {
            ui.click("consideration", i);
            EXPECT_EQ(ui.session().selection.consideration.value_or(i), i);
            EXPECT_FALSE(ui.has("Use this range"));
        }
    }
    EXPECT_FALSE(document().can_undo());
}

TEST_F(OutpostTuning, ABadFormulaShowsItsColumnAndKeepsTheLastGoodDefinition) {
    tune(1, "shoot");
    EXPECT_TRUE(shows("450 / 900 → 0.5"));
    EXPECT_TRUE(shows("0.5 → 0.500")) << "the point on the graph";
    ui.enter("value", "target.distance / raech");
    EXPECT_TRUE(shows("Error at column 19: "));
    EXPECT_TRUE(shows("Not applied"));
    EXPECT_EQ(resolved("shoot").considerations[3].value, "target.distance / reach");
    ui.enter("value", "");
    EXPECT_TRUE(shows("a formula cannot be empty"));
    ui.enter("value", "target.distance / reach / 2");
    EXPECT_TRUE(shows("0.25 → 0.750"));
    expect_saved({{"/ reach\"", "/ reach / 2\""}}, {});
}

TEST_F(OutpostTuning, AFormulaThatBecomesADurationGetsARangeOfDurations) {
    tune(1, "shoot");
    ui.enter("value", "rest * 2");
    EXPECT_TRUE(shows("must hold durations"));
    ui.enter("range to", "8s");
    EXPECT_TRUE(shows("4s → 0.500"));
}

TEST_F(OutpostTuning, ConditionsFactorsAndGraceAreEdited) {
    tune(1, "shoot");
    ui.click("consideration", 2);
    EXPECT_TRUE(shows("false has no effect"));
    EXPECT_TRUE(shows("true multiplies by 2"));
    ui.enter("factor", "3");
    ui.enter("if", "stance == 'calm'");
    EXPECT_TRUE(shows("Scores 2.250"));
    ui.click("consideration", 1);
    ui.enter("grace", "soon");
    EXPECT_TRUE(shows("\"soon\""));
    ui.enter("grace", "rest");
    expect_saved({{"'alert'\", factor = 2", "'calm'\", factor = 3"}, {"< 2\" }", R"(< 2", grace = "rest" })"}}, {});
}

TEST_F(OutpostTuning, WhatIsInheritedIsMarkedAndSavedInTheTemplatesFile) {
    tune(2, "punch");
    EXPECT_TRUE(shows("* From the template fire, shared with shoot"));
    EXPECT_TRUE(shows("commit*"));
    EXPECT_TRUE(shows("\n* target.visible"));
    ui.enter("grace", "250ms");
    ui.enter("commit", "rest");
    EXPECT_EQ(document().undo_label(), "Change commit of the template fire");
    ui.enter("weapon", "100%s ##fist");
    ui.enter("cooldown", "2s");
    EXPECT_EQ(resolved("shoot").cooldown, Duration{});
    expect_saved({{"set = \"melee\"\n", "set = \"melee\"\ncooldown = \"2s\"\n"}},
                 {{"1500ms", "250ms"}, {"commit = \"1s\"", "commit = \"rest\""}, {"rifle", "100%s ##fist"}});
    EXPECT_TRUE(shows("Saved troops.toml, outpost.toml"));
}

TEST_F(OutpostTuning, ASharedConsiderationOfATemplateNamesTheOtherHeirs) {
    DefinitionSpec spec = document().spec();
    Consideration& inherited = spec.templates[0].considerations[0];
    spec.considerations.push_back({.key = "seen", .consideration = inherited});
    inherited = {.use = "seen"};
    document().edit(std::move(spec), "Share");
    tune(2, "punch");
    ui.click("consideration", 0);
    EXPECT_TRUE(shows("Also used by shoot")) << ui.screen();
}

TEST_F(OutpostTuning, ADragThroughTheDefaultStaysInTheTemplate) {
    tune(2, "punch");
    ImVec2 mouse = ui.find("weight").center();
    ui.move_mouse(mouse);
    ui.hold_mouse(true);
    bool passed = false;
    for (int pixel = 0; pixel < 20; ++pixel) {
        ui.move_mouse(mouse = plus(mouse, {1, 0}));
        passed = passed || resolved("punch").weight == 1;
    }
    ui.hold_mouse(false);
    EXPECT_TRUE(passed);
    EXPECT_GT(document().spec().templates[0].weight, 1);
    EXPECT_EQ(document().spec().behaviors, document().saved()->spec().behaviors);
    ui.press(Key{'Z'}, {true, false});
    EXPECT_FALSE(document().dirty());
}

TEST_F(OutpostTuning, AKeyAtItsDefaultStillHidesAnEarlierTemplate) {
    const Replacements second{{"[kinds.soldier]", "[templates.slow]\ncommit = \"3s\"\n\n[kinds.soldier]"}};
    replace_file(troops, replaced(troops_text, second)).value();
    replace_file(file, replaced(outpost_text, {{"\"fire\"\nset = \"melee\"", "[\"fire\", \"slow\"]\nweight = 2"}}))
        .value();
    ui.open(file);
    tune(2, "punch");
    ui.enter("weight", "1");
    ui.enter("commit", "0");
    ui.press(Key{'S'}, {true, false});
    const DefinitionPtr saved = load_definition(file).value();
    EXPECT_EQ(saved->resolved().behaviors[1].weight, 1) << ui.screen();
    EXPECT_EQ(saved->resolved().behaviors[1].commit, Duration{});
    EXPECT_EQ(saved->resolved().behaviors[0].commit, Duration{1000});
}

TEST_F(OutpostTuning, StepsThatATypeReplacesAreNotEditedInTheirTemplate) {
    replace_file(troops, replaced(troops_text, {{"commit = ", "steps = [\"Aim\", \"Fire\"]\ncommit = "}})).value();
    ui.open(file);
    tune(2, "punch");
    EXPECT_TRUE(shows("step 2*"));
    ui.enter("type", "Hit");
    EXPECT_FALSE(ui.shows("step 1*"));
    ui.enter("step 1", "Swing");
    EXPECT_EQ(resolved("punch").steps, std::vector<std::string>{"Swing"});
    EXPECT_EQ(resolved("shoot").steps, (std::vector<std::string>{"Aim", "Fire"}));
}

TEST_F(OutpostTuning, SetsStepsParamsAndDurationInputsAreEdited) {
    tune(1, "shoot");
    toggle("set", "melee");
    toggle("set", "ranged");
    ui.enter("burst", "many");
    EXPECT_TRUE(shows("\"many\" is no number"));
    ui.enter("burst", "4");
    choose("behavior", "fetch");
    ui.enter("step 3", "Use");
    ui.enter("step 1", "");
    ui.enter("retry_after", "3s");
    expect_saved({{R"(set = ["ranged", "elite"])", R"(set = ["elite", "melee"])"},
                  {"burst = 3", "burst = 4"},
                  {R"(["Goto", "Take"])", R"(["Take", "Use"])"},
                  {"retry_after = \"rest\"", "retry_after = \"3s\""}},
                 {});
    ui.enter("delay from", "rest");
    EXPECT_EQ(resolved("fetch").duration_inputs,
              (std::map<Timing, std::string>{{Timing::shortest_delay, "rest"}, {Timing::longest_delay, "rest"}}));
}

TEST_F(OutpostTuning, ASharedClaimIsEditedForAllThatShareIt) {
    tune(1, "fetch");
    ui.enter("lease", "9s");
    EXPECT_EQ(resolved("dress").claim->lease, Duration{9000});
    choose("behavior", "hide");
    ui.click("claim");
    ui.enter("claim name", "pickup");
    EXPECT_EQ(resolved("hide").claim, resolved("dress").claim);
}

TEST_F(OutpostTuning, GatesAndCurvesSuitTheTypeOfTheirInput) {
    tune(1, "dress");
    EXPECT_TRUE(shows("2s → 0.250"));
    ui.enter("range to", "4s");
    EXPECT_TRUE(shows("2s → 0.500"));
    choose("input", "stance");
    choose("equals", "alert");
    choose("behavior", "fetch");
    choose("equals", "armor");
    EXPECT_TRUE(document().errors().empty()) << ui.screen();
    EXPECT_EQ(resolved("dress").considerations[1], (Consideration{"stance", Gate{.equals = "alert"}}));
    EXPECT_EQ(resolved("fetch").considerations[0], (Consideration{"target.kind", Gate{.equals = "armor"}}));
}

TEST_F(OutpostTuning, AKindsTraitsAndWeightsAreSavedInTheKindThatHoldsThem) {
    tune(1, "shoot");
    ui.enter("for sniper", "2.5");
    EXPECT_TRUE(shows("Scores 1.250"));
    open_declared("Kinds", "kind sniper");
    EXPECT_TRUE(shows("flee_at*"));
    ui.enter("flee_at", "9");
    EXPECT_TRUE(shows("2 flips")) << "Ann now hides while she may not fetch";
    ui.enter("rest", "1s");
    toggle("sets", "elite");
    expect_saved({}, {{"shoot = 1.5", "shoot = 2.5"},
                      {"flee_at = 5, rest = \"2s\"", "flee_at = 9, rest = \"1s\""},
                      {R"(["ranged"])", R"(["ranged", "elite"])"}});
}

TEST_F(OutpostTuning, AKindsWeightFollowsItsBehavior) {
    tune(1, "shoot");
    ui.click("Duplicate");
    ui.enter("name", "snipe");
    choose("behavior", "shoot");
    ui.click("Delete");
    EXPECT_TRUE(document().errors().empty()) << ui.screen();
    EXPECT_EQ(document().spec().kinds[1].weights, (std::map<std::string, float>{{"snipe", 1.5F}}));
}

TEST_F(OutpostTuning, RenamingABehaviorChangesOnlyWhatAFormulaComparesWithChosen) {
    tune(1, "hide");
    ui.click("consideration", 0);
    ui.enter("if", R"(('punch') != chosen.hands and chosen.hands in ["shoot", "punch"] and stance == 'calm')");
    choose("behavior", "punch");
    ui.enter("name", "calm");
    ui.enter("name", "ogre's");
    EXPECT_TRUE(document().errors().empty()) << ui.screen();
    EXPECT_EQ(std::get<Gate>(resolved("hide").considerations[0].rule).condition,
              R"(("ogre's") != chosen.hands and chosen.hands in ["shoot", "ogre's"] and stance == 'calm')");
}

TEST_F(OutpostTuning, AClickOnATraitInWhyOpensTheKindThatHoldsIt) {
    watch(1, 0, Panel::what_if);
    ui.click("candidate hide");
    ui.click("value of flee_at");
    EXPECT_FALSE(ui.shows("flee_at*")) << "the soldier holds it";
    EXPECT_TRUE(ui.in_view("flee_at"));
    ui.click("candidate shoot");
    ui.click("value of threats");
    EXPECT_TRUE(shows("name\nDelete\ntype\nnumber\nfrom\nformula\n"));
    EXPECT_TRUE(ui.in_view("value"));
}

TEST_F(OutpostTuning, AWarningAboutAKindOpensThatKind) {
    replace_file(troops, replaced(troops_text, {{R"(sets = ["melee"])", "weights = { fetch = 0, dress = 0, hide = 0 }"},
                                                {R"(["ranged"])", R"(["ranged", "elite", "melee"])"}}))
        .value();
    ui.open(file);
    watch(1, 0, Panel::tuning);
    ui.click("problems");
    ui.click("problem");
    EXPECT_TRUE(shows("dress, fetch, hide"));
    EXPECT_TRUE(ui.in_view("kind brute"));
}

TEST_F(OutpostTuning, DerivedInputsDefaultsAndPositionsAreEdited) {
    tune(2, "punch");
    ui.click("consideration", 1);
    ui.enter("slack", "reach - target.distance - 200");
    EXPECT_TRUE(shows("vetoed"));
    open_declared("Inputs", "input threats");
    ui.enter("value", "count(enemies, target.distance <)");
    EXPECT_TRUE(shows("Error at column 33: "));
    document().undo();
    open_declared("Inputs", "input reach");
    ui.enter("default", "700");
    open_declared("Groups", "group spots");
    ui.enter("radius", "6");
    expect_saved({{"target.distance\" }", "target.distance - 200\" }"}, {"600", "700"}, {"radius = 4", "radius = 6"}},
                 {});
}

TEST_F(OutpostTuning, AnErrorInATemplateOpensABehaviorThatExtendsIt) {
    tune(1, "punch");
    choose("when", "starting");
    choose("behavior", "hide");
    ui.click("problems");
    ui.click("problem");
    EXPECT_EQ(ui.session().selection, (Selection{"shoot", std::nullopt, 0}));
}

TEST_F(OutpostTuning, AChangeOfAnIncludedFileIsMergedWithTheEdits) {
    tune(1, "shoot");
    ui.enter("commit", "2s");
    replace_file(troops, replaced(troops_text, {{"reach = 900", "reach = 500"}})).value();
    ui.frame(2);
    ui.settle();
    EXPECT_TRUE(shows("Reloaded troops.toml, and kept your edits"));
    EXPECT_TRUE(shows("450 / 500"));
    expect_saved({}, {{"reach = 900", "reach = 500"}, {"commit = \"1s\"", "commit = \"2s\""}});
}

TEST_F(OutpostTuning, OverwriteAsksAgainIfAnIncludedFileHasChangedSince) {
    tune(1, "shoot");
    ui.enter("commit", "2s");
    replace_file(troops, "format = oops\n").value();
    ui.press(Key{'S'}, {true, false});
    EXPECT_TRUE(shows("troops.toml has changed on disk"));
    replace_file(troops, "format = later\n").value();
    ui.click("Overwrite");
    EXPECT_EQ(read_definition_bytes(troops).value(), "format = later\n");
    ui.click("Overwrite");
    EXPECT_EQ(read_definition_bytes(troops).value(), replaced(troops_text, {{"\"1s\"", "\"2s\""}}));
}

TEST_F(OutpostTuning, WhyNotSetsTheWeightInTheKindThatHoldsIt) {
    replace_file(troops, replaced(troops_text, {{"shoot = 1.5", "shoot = 1.5, punch = 0.1"},
                                                {R"(["ranged"])", R"(["ranged", "melee"])"}}))
        .value();
    ui.open(file);
    watch(1, 0, Panel::why);
    ui.click("why not punch");
    ui.click("Set");
    EXPECT_GE(document().spec().kinds[1].weights.at("punch"), 0.75F);
    EXPECT_EQ(document().spec().behaviors, document().saved()->spec().behaviors);
    EXPECT_TRUE(shows("It wins now."));
}

} // namespace
} // namespace reckon::ui
