#include "inspector/ui/src/panels/track.hpp"
#include "inspector/ui/src/panels/wording.hpp"
#include "tests/ui/outpost.hpp"

namespace reckon::ui {
namespace {

TEST_F(Outpost, WhyShowsFormulasWithTheirValuesAndWhatTheKindGives) {
    watch(1, 0, Panel::why);
    EXPECT_TRUE(shows("450 / 900"));
    EXPECT_TRUE(shows("Wolf == none or 1 < 2"));
    EXPECT_TRUE(shows("threats is 1: count(enemies, target.distance < 500): target Wolf"));
    EXPECT_TRUE(shows("reach is 900: kind sniper"));
    EXPECT_TRUE(shows("weight 1.5 in kind sniper x 0.5 = 0.750"));
    EXPECT_TRUE(shows(R"(params burst = 3, weapon = "rifle")"));
    ui.click("candidate fetch");
    EXPECT_TRUE(shows("\nlaser\n"));
    EXPECT_TRUE(shows("steps [Goto], Take"));
    watch(1, 2, Panel::why);
    EXPECT_TRUE(shows("steps Goto, [Take]"));
}

TEST_F(Outpost, WhyBreaksALongFormulaIntoLines) {
    watch(1, 0, Panel::why);
    const float two_lines = ui.find("consideration 1").height();
    DefinitionSpec spec = document().spec();
    std::get<Gate>(spec.behaviors[0].considerations[0].rule).condition +=
        " or health + flee_at + reach < target.distance + target.visible + flee_at + health + 12345";
    document().edit(spec, "a longer formula");
    ui.settle();
    EXPECT_GT(ui.find("consideration 1").height(), two_lines * 1.5F);
    EXPECT_FALSE(ui.shows("\nWolf == none or 1 < 2 or 8 + 5 + 900 < 450 + 1 + 5 + 8 + 12345\n"));
    EXPECT_TRUE(shows("12345\nWolf == none"));
}

TEST_F(Outpost, OnlyATargetsIdIsReplacedByItsName) {
    watch(1, 0, Panel::why);
    EXPECT_EQ(with_names(ui.session(), "fetch on 20, 20: targets 20, 1152921504606846977, 21"),
              "fetch on Laser, 20: targets Laser, Wolf, 21");
    EXPECT_EQ(with_names(ui.session(), "1s of 20s, a range of 20.5, kind of 20."),
              "1s of 20s, a range of 20.5, kind of Laser.");
}

TEST_F(Outpost, NamesWithPercentSignsAndHashesStayText) {
    replace_file(file, R"(format = 2
inputs.mood = { values = ["%s##a", "%n###b"] }
kinds."%d##k".inputs.mood = "%n###b"
templates."%s###t".params."%x##p" = "%s"
[[behavior]]
name = "nap"
extends = "%s###t"
steps = ["%s##1", "%s##2"]
considerations = [{ if = "mood == '%n###b'" }]
)")
        .value();
    ui.open(file);
    show(Panel::what_if);
    choose("bot's kind", "%d##k");
    EXPECT_TRUE(shows("mood is %n###b: kind %d##k"));
    EXPECT_TRUE(shows("steps [%s##1], %s##2"));
    show(Panel::tuning);
    EXPECT_TRUE(shows("* From the template %s###t"));
    EXPECT_TRUE(ui.has("param %x##p"));
    open_declared("Kinds", "kind %d##k");
    choose("mood", "%s##a");
    EXPECT_EQ(document().spec().kinds[0].inputs.at("mood"), Bound{"%s##a"});
}

TEST_F(Outpost, WhyAndHistoryShowAGateInItsGrace) {
    watch(1, 3, Panel::why);
    EXPECT_TRUE(shows("grace 1.5s"));
    watch(1, 4, Panel::history);
    EXPECT_TRUE(shows("its gate on target.visible has failed for 1s"));
}

TEST_F(Outpost, HistoryShowsTheStepTheKindsSetsAndABackoffThatATraitGives) {
    watch(1, 3, Panel::history);
    EXPECT_TRUE(shows("step 2 of 2: Take"));
    EXPECT_TRUE(shows("Kind\nsniper\nSets that are on\nranged\n"));
    watch(1, 5, Panel::history);
    EXPECT_TRUE(shows("fetch on Laser\n1s ago\nexpires in 1s"));
}

TEST_F(Outpost, BotsAreListedAndFoundByTheirKind) {
    watch(1, 0, Panel::why);
    EXPECT_TRUE(shows("Ann\nsniper\nshoot on Wolf, fetch on Laser [Goto]"));
    EXPECT_TRUE(shows("Bob\nbrute\npunch on Wolf, hide on (12, 4)"));
    ui.enter("Search", "brute");
    EXPECT_TRUE(ui.has("bot Bob"));
    EXPECT_FALSE(ui.has("bot Ann"));
}

TEST_F(Outpost, TheTimelineHasABandForEachStep) {
    watch(1, 5, Panel::why);
    EXPECT_TRUE(shows("fetch on Laser [Goto]\nfetch on Laser [Take]"));
}

TEST_F(Outpost, APriorityGoesBackToItsLaneInTheTimeline) {
    const Definition& definition = *document().definition();
    const Decision hands{.behavior = definition.behavior("shoot").value(), .run = 1};
    Decision feet{.behavior = definition.behavior("hide").value(), .run = 2};
    Runs runs;
    Thought thought;
    thought.active.push_back(hands);
    thought.active.push_back(feet);
    runs.add({document().definition(), thought});
    ++feet.run;
    thought.active = {};
    thought.active.push_back(feet);
    runs.add({document().definition(), thought});
    ASSERT_EQ(runs.lanes.size(), 2U);
    EXPECT_EQ(runs.lanes[0].size(), 1U);
    EXPECT_EQ(runs.lanes[1].size(), 2U);
}

TEST_F(Outpost, TheMapDrawsPointsAtTheirCoordinatesAndAClickOpensOne) {
    watch(2, 0, Panel::why);
    const ImVec2 bob = ui.find("map Bob").center();
    const float unit = (bob.x - ui.find("map Ann").center().x) / 10;
    const ImVec2 chosen = ui.find("chosen point").center();
    EXPECT_NEAR(chosen.x, bob.x + 2 * unit, 0.01F);
    EXPECT_NEAR(chosen.y, bob.y - 4 * unit, 0.01F);
    EXPECT_NEAR(ui.find("point (6, -4)").center().y, bob.y + 4 * unit, 0.01F);

    ui.click("candidate hide");
    EXPECT_FALSE(ui.shows("hide on (14, -2)") && ui.shows("hide on (6, -2)") && ui.shows("hide on (8, -2)"));
    ui.click("point (14, -2)");
    EXPECT_EQ(ui.session().selection.target, position_id({14, -2}));
    EXPECT_TRUE(shows("hide on (14, -2)"));
    ui.click("List all 25 targets");
    EXPECT_FALSE(ui.has("List all 25 targets"));
}

TEST_F(Outpost, WhatIfHasAFieldForEachTypeAndWorksDerivedInputsOutAgain) {
    watch(1, 0, Panel::what_if);
    EXPECT_TRUE(shows("reach\nsniper's"));
    EXPECT_FALSE(ui.shows("not asked")) << ui.screen();
    EXPECT_FALSE(ui.has("threats"));
    EXPECT_TRUE(shows("1 = count(enemies"));
    ui.enter("distance of Wolf", "600");
    EXPECT_TRUE(shows("300 = reach - target.distance"));
    ui.enter("reach", "700");
    EXPECT_FALSE(ui.shows("reach\nsniper's"));
    EXPECT_TRUE(shows("0 = count(enemies"));

    const auto value = [&](std::string_view name) {
        return ui.session().think_view()->shown.senses.value(document().definition()->input(name).value());
    };
    ui.enter("ordered", "18446744073709551615");
    EXPECT_EQ(value("ordered"), Value{UINT64_MAX});
    choose("pick ordered", "Wolf #1152921504606846977");
    EXPECT_EQ(value("ordered"), Value{wolf});
    ui.enter("ordered", "1.5");
    EXPECT_TRUE(shows("\"1.5\" is no id"));
    EXPECT_EQ(value("ordered"), Value{wolf});
    ui.enter("ordered", "none");
    EXPECT_EQ(value("ordered"), Value{std::nullopt});
    ui.enter("rest", "1.25 s");
    EXPECT_EQ(value("rest"), Value{Duration{1250}});
    ui.enter("rest", "never");
    EXPECT_EQ(value("rest"), Value{forever});
    choose("stance", "alert");
    EXPECT_TRUE(shows("x factor 2"));
    choose("kind of Laser", "armor");
    EXPECT_FALSE(ui.shows("Winner: shoot on Wolf and fetch"));
    EXPECT_FALSE(document().dirty());
}

TEST_F(Outpost, TheWinnerMapStartsOnWhatAFormulaReadsAndTakesTypedAxes) {
    watch(1, 0, Panel::what_if);
    EXPECT_TRUE(shows("Across\nreach\nUp\ndistance of Wolf"));
    ui.click("Across");
    EXPECT_FALSE(ui.has("option threats") || ui.has("option ordered"));
    ui.click("option rest");
    choose("Up", "stance");
    EXPECT_TRUE(shows("\n8s\n"));
    ui.click(ui.find("winner map").at(0.5F, 0.9F));
    const Senses& senses = ui.session().think_view()->shown.senses;
    EXPECT_EQ(senses.value(document().definition()->input("rest").value()), Value{Duration{4000}});
    EXPECT_EQ(senses.value(document().definition()->input("stance").value()), Value{1});
}

TEST_F(Outpost, AnInputWithNoRangeGetsASliderAndAnAxisThatHoldItsValue) {
    DefinitionSpec spec = document().spec();
    spec.inputs[2].range = no_range;
    document().edit(spec, "no range for reach");
    watch(1, 0, Panel::what_if);
    EXPECT_TRUE(shows("\n1800\n")) << "twice the sniper's";
    ui.click("reach");
    ASSERT_EQ(ui.session().what_ifs.size(), 1U);
    EXPECT_NEAR(ui.session().what_ifs[0].value.number(), 900, 20);
}

TEST_F(Outpost, TheSandboxTakesAKindAndKeepsTypedTargets) {
    show(Panel::what_if);
    EXPECT_TRUE(shows("spots: 25 targets"));
    EXPECT_TRUE(shows("600 = reach - target.distance"));
    choose("bot's kind", "sniper");
    EXPECT_TRUE(shows("900 = reach - target.distance"));
    ui.click("Add target");
    EXPECT_TRUE(shows("enemies: 2 targets"));
    EXPECT_TRUE(ui.has("distance of 103"));
    ui.click("Remove target");
    EXPECT_TRUE(shows("Winner: shoot on 101"));
    EXPECT_TRUE(ui.session().problems().empty());
}

TEST_F(Outpost, AScenarioFindsTheDefinitionThatIncludesTheOthers) {
    replace_file(folder / "calm.jsonl", R"({"t": 0, "inputs": {"health": 8}})"
                                        "\n")
        .value();
    Driver fresh;
    fresh.open(folder / "calm.jsonl");
    ASSERT_NE(fresh.session().document(), nullptr) << fresh.screen();
    EXPECT_EQ(fresh.session().document()->file().filename(), "outpost.toml");
}

} // namespace
} // namespace reckon::ui
