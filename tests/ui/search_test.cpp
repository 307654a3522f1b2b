#include "inspector/ui/src/shell/shell.hpp"
#include "tests/ui/camp.hpp"

namespace reckon::ui {
namespace {

constexpr std::string_view skirmish_text = R"toml(format = 2

[inputs]
health = { range = [0, 100] }
ammo = { range = [0, 9] }

[targets.enemies]
distance = { range = [0, 40] }

[targets.allies]
distance = { range = [0, 40] }

[[behavior]]
name = "shoot"
type = "Fire"
targets = "enemies"
weight = 0.5
considerations = [{ input = "target.distance", below = 30 }]

[[behavior]]
name = "flee"
considerations = [{ input = "health", below = 30 }]

[[behavior]]
name = "snipe"
type = "Fire"
targets = "enemies"
considerations = [{ input = "ammo", above = 0 }]
)toml";

constexpr std::string_view skirmish_rule = R"toml(
[[rule]]
name = "keep your distance"
never = "Fire"
if = "target.distance < 10"
)toml";

/// Ann (1) and Old Bob (2) think each second and shoot at a wolf, which is near only at 2s and 3s. Ann is hurt at 4s
/// and 5s, and Old Bob from 8s on, and then they flee. Ann is hit at 3.5s.
class Skirmish : public Camp {
public:
    Skirmish() {
        replace_file(file, std::string{skirmish_text} + std::string{skirmish_rule}).value();
        replace_file(recording, thinks() + RecordingEncoder::footer()).value();
    }

    /// With `nervous`, Ann is hurt in every other second.
    static std::string thinks(int seconds = 10, bool nervous = false, BotId first_id = 1) {
        const DefinitionPtr definition = parse_definition(skirmish_text, "skirmish").value();
        const GroupId enemies = definition->group("enemies").value();
        RecordingEncoder encoder;
        encoder.annotate({}, {first_id, "Ann", "guard", MapPosition{0, 0}});
        encoder.annotate({}, {first_id + 1, "Old Bob", "cook", MapPosition{10, 0}});
        encoder.annotate({}, {7, "Wolf", "monster", MapPosition{5, 5}});
        Workspace workspace;
        workspace.set_observer(&encoder);
        std::vector<Brain> brains{{definition, first_id}, {definition, first_id + 1}};
        for (int second = 0; second < seconds; ++second) {
            const std::array is_hurt{nervous ? second % 2 == 1 : second == 4 || second == 5, second >= 8};
            for (Brain& brain : brains) {
                Senses senses{definition};
                senses.set(definition->input("health").value(), is_hurt.at(brain.bot() - first_id) ? 20 : 90);
                senses.set(definition->input("ammo").value(), 0);
                senses.add_target(enemies, 7)
                    .set(definition->input(enemies, "distance").value(), second / 2 == 1 ? 5 : 20);
                EXPECT_TRUE(brain.think(Time{second * 1000}, senses, workspace));
            }
            if (second == 3) {
                encoder.mark({Time{3500}, "hit", first_id, "bitten in the leg"});
            }
        }
        std::string bytes = RecordingEncoder::header();
        encoder.take(bytes);
        return bytes;
    }

    std::filesystem::path write(const std::string& name, const std::string& bytes) const {
        std::filesystem::create_directories((folder / name).parent_path());
        replace_file(folder / name, bytes + RecordingEncoder::footer()).value();
        return folder / name;
    }

    void search(std::string_view words) {
        ui.press(Key{'F'}, {true, false});
        ui.press(Key{'A'}, {true, false});
        ui.type(words);
    }

    /// `2 at 8s: flee`, or `1 at 0s: shoot on Wolf`.
    std::string place() {
        const Session& session = ui.session();
        return std::to_string(session.bot().value_or(0)) + " at " + time_text(session.time()) + ": " +
               session.label(session.selection.behavior, session.selection.target);
    }
};

TEST_F(Skirmish, OneWordFindsEachRunAndAClickOrAKeyGoesThere) {
    ui.open(recording);
    search("flee");
    EXPECT_TRUE(shows("2 moments: runs of flee"));
    ui.press(Key::down);
    EXPECT_EQ(place(), "1 at 4s: flee");
    ui.click("moment Old Bob runs flee");
    EXPECT_EQ(place(), "2 at 8s: flee");
    ui.press(Key::up);
    EXPECT_EQ(place(), "1 at 4s: flee");
    ui.press(Key::up);
    EXPECT_EQ(place(), "1 at 4s: flee");

    // The arrows go back to the bots, and N still steps through the results.
    ui.click("bot Ann");
    ui.press(Key::down);
    EXPECT_EQ(ui.session().bot(), 2U);
    EXPECT_EQ(time_text(ui.session().time()), "4s");
    ui.press(Key{'T'});
    ui.press(Key{'N'});
    EXPECT_EQ(place(), "2 at 8s: flee");
}

TEST_F(Skirmish, TheBotsBoxLeadsToTheMomentsOfABehaviorThatNobodyRunsNow) {
    ui.open(recording);
    ui.click("Search");
    ui.type("flee");
    EXPECT_TRUE(shows("No bot matches at this time."));
    ui.click("Find it at any time");
    EXPECT_TRUE(shows("2 moments: runs of flee"));
    EXPECT_TRUE(ui.has("bot Ann"));
    ui.press(Key::down);
    EXPECT_EQ(place(), "1 at 4s: flee");
    ui.enter("Search", "hit");
    EXPECT_TRUE(shows("1 moment: marks named hit"));
}

TEST_F(Skirmish, WordsCombine) {
    open_both();
    const std::vector<std::pair<std::string_view, std::string_view>> searches{
        {"FLE", "2 moments: runs of flee"},
        {"fire starts", "3 moments: starts of Fire"},
        {"old bob flee", "1 moment: runs of flee, by Old Bob"},
        {"cook", "2 moments: all runs, by cook"},
        {"1 stops", "2 moments: all stops, by 1"},
        {"shoot interrupted", "2 moments: stops of shoot, as interrupted"},
        {"target lost", "No moment: all stops, as target_lost"},
        {"flee from 0:07", "1 moment: runs of flee, from 7s"},
        {"starts before 4.5s", "3 moments: all starts, to 4.5s"},
        {"wolf", "3 moments: all runs, on wolf"},
        {"shoot on Ann", "No moment: runs of shoot, on Ann"},
        {"breaks", "2 moments: all broken rules"},
        {"keep your distance, Ann", "1 moment: breaks of the rule keep your distance, by Ann"},
        {"bitten", "1 moment: all marks, with \"bitten\""},
        {"\"the leg\"", "1 moment: all marks, with \"the leg\""},
        {"health < 50", "2 moments: thinks in which the formula holds"},
        {"shoot target.distance>10", "4 moments: runs of shoot, where the formula holds"},
        {"enemies if target.distance < 10", "2 moments: thinks in which"},
        {"snipe", "No moment: runs of snipe"},
    };
    for (const auto& [words, summary] : searches) {
        search(words);
        EXPECT_TRUE(shows(summary)) << words;
        ui.press(Key::enter);
    }
}

TEST_F(Skirmish, AnErrorShowsAsYouTypeAndSaysWhere) {
    ui.open(recording);
    const std::vector<std::pair<std::string_view, std::string_view>> searches{
        {"flea", R"(is named "flea"; did you mean "flee"?)"},
        {"flee if 1 < helth", "At column 13: helth"},
        {"target.distance < 10", "put the group's name before \"if\""},
        {"flee from soon", "\"from\" needs a time"},
        {"from 5s to 2s", "5s is later than 2s"},
        {"breaks", "the definition has no rule"},
    };
    for (const auto& [words, error] : searches) {
        search(words);
        EXPECT_TRUE(shows(error)) << words;
        ui.press(Key::enter);
    }
    EXPECT_TRUE(ui.session().problems().empty());
}

TEST_F(Skirmish, AResultSelectsWhatItIsAboutEvenIfThatLost) {
    open_both();
    search("shoot stops");
    ui.press(Key::enter);
    EXPECT_EQ(place(), "1 at 4s: shoot on Wolf");
    search("1s before hit");
    ui.press(Key::enter);
    EXPECT_EQ(place(), "1 at 2s: shoot on Wolf");
}

TEST_F(Skirmish, EachExampleCanBeSearchedFor) {
    open_both();
    ui.click("Find");
    for (const std::string example : {"shoot", "shoot stops", "failed timed_out", "Ann starts", "if health < 1",
                                      "breaks", "marks", "2s before hit"}) {
        ui.click("example " + example);
        EXPECT_TRUE(ui.shows(" moment: ") || ui.shows(" moments: ")) << ui.screen();
        ui.enter("Find words", "");
    }
}

TEST_F(Skirmish, TheReportLeadsToEachFindingAndChecksTheEditedRules) {
    open_both();
    ui.press(Key{'R'});
    EXPECT_TRUE(shows("vetoed: fails ammo above 0"));
    EXPECT_TRUE(shows("shoot runs on Wolf while"));
    ui.press(Key::down);
    EXPECT_EQ(place(), "1 at 2s: shoot on Wolf");
    ui.click("moment snipe");
    EXPECT_EQ(ui.session().selection.behavior, "snipe");
    // The figures of a row come from the right: short, longest, median, starts.
    ui.click("figure of flee", 1);
    EXPECT_EQ(place(), "1 at 4s: flee");
    ui.click("figure of keep your distance");
    EXPECT_TRUE(shows("2 moments: breaks of the rule keep your distance"));

    ui.press(Key{'R'});
    DefinitionSpec spec = ui.session().document()->spec();
    spec.rules[0] = {.name = "stand", .always = {"shoot"}, .condition = "health > 0"};
    ui.session().document()->edit(spec, "rule");
    ui.settle();
    EXPECT_FALSE(ui.has("moment keep your distance"));
    ui.click("moment stand");
    EXPECT_EQ(time_text(ui.session().time()), "4s");
    EXPECT_EQ(ui.session().selection.behavior, "shoot");
}

TEST_F(Skirmish, ASecondRecordingIsComparedAndEitherCanBeShownOrClosed) {
    ui.open(write("before/match.recording", thinks(100)));
    ui.session().go_to(2, 6);
    ui.open(write("after/match.recording", thinks(100, true, 11)));
    EXPECT_TRUE(shows("A  before/match.recording"));
    EXPECT_TRUE(shows("B  after/match.recording"));
    EXPECT_TRUE(shows("Old Bob at 6s"));
    ui.press(Key{'X'});
    EXPECT_EQ(ui.session().source_name(), "before/match.recording");
    EXPECT_TRUE(shows("Old Bob at 6s"));
    EXPECT_TRUE(shows("A  before/match.recording"));

    ui.click("moment flee: starts a minute");
    EXPECT_EQ(ui.session().source_name(), "after/match.recording");
    EXPECT_EQ(place(), "11 at 1s: flee");
    ui.click("figure of flee: starts a minute", 1);
    EXPECT_EQ(place(), "1 at 4s: flee");
    ui.click("Findings in A");
    EXPECT_TRUE(ui.has("moment snipe"));

    ui.click("Close A");
    EXPECT_EQ(ui.session().source_name(), "after/match.recording");
    EXPECT_TRUE(shows("Ann at 4s"));
    EXPECT_TRUE(ui.has("Compare with..."));
    EXPECT_TRUE(ui.session().problems().empty());
}

TEST_F(Skirmish, BotsAreComparedByNameBeforeId) {
    ui.open(recording);
    ui.session().go_to(2, 6);
    ui.open(write("shifted.recording", thinks(10, false, 2)));
    EXPECT_EQ(ui.session().bot(), 3U);
    EXPECT_EQ(ui.session().compared_bot(), 2U);
    ui.session().go_to(2, 6);
    ui.press(Key{'X'});
    EXPECT_TRUE(shows("Ann at 6s"));
}

TEST_F(Skirmish, FindAndReportFollowRenames) {
    open_both();
    rename({Declared::behavior, "flee"}, "bolt");
    rename({Declared::group, "enemies"}, "foes");
    rename({Declared::input, "health"}, "hp");
    search("bolt if hp < 30");
    EXPECT_TRUE(shows("2 moments: runs of bolt"));
    ui.click("moment Old Bob runs bolt");
    EXPECT_EQ(place(), "2 at 8s: bolt");
    EXPECT_FALSE(ui.shows("flee")) << ui.screen();

    ui.click("Report");
    ui.click("moment keep your distance");
    EXPECT_EQ(place(), "1 at 2s: shoot on Wolf");
    ui.click("figure of bolt", 1);
    EXPECT_EQ(place(), "1 at 4s: bolt");
    while (ui.session().document()->can_undo()) {
        ui.press(Key{'Z'}, {true, false});
    }
    EXPECT_TRUE(ui.has("figure of flee"));
    EXPECT_FALSE(ui.shows("bolt")) << ui.screen();
}

TEST_F(Skirmish, AClickOnAFlipSelectsTheRenamedBehavior) {
    open_both();
    rename({Declared::behavior, "flee"}, "bolt");
    DefinitionSpec spec = ui.session().document()->spec();
    spec.behaviors[1].weight = 0.1F;
    ui.session().document()->edit(spec, "Edit");
    ui.session().show_list(TuningList::flips);
    ui.settle();
    ui.click("bolt → shoot");
    EXPECT_EQ(place(), "1 at 4s: bolt");
}

TEST_F(Skirmish, ARenameOutlastsTheReuseOfItsOldNameButNotItsDocument) {
    open_both();
    rename({Declared::input, "health"}, "raw_health");
    DefinitionSpec spec = ui.session().document()->spec();
    spec.inputs.push_back({.name = "health", .value = "raw_health / 100"});
    ui.session().document()->edit(spec, "Add");
    ASSERT_EQ(ui.session().document()->errors().size(), 0U);
    ui.settle();
    EXPECT_TRUE(shows("0 flips"));
    search("if raw_health < 30 and health < 0.3");
    EXPECT_TRUE(shows("2 moments"));

    ui.session().set_document(DefinitionDocument{ui.session().document()->definition()});
    EXPECT_TRUE(ui.session().renames()->steps().empty());
}

TEST_F(Skirmish, AFileThatIsOpenedAgainIsNotComparedWithItself) {
    ui.open(recording);
    ui.open(recording);
    EXPECT_EQ(ui.session().other_source().recording, nullptr);
    ui.open(write("second.recording", thinks(12)));
    ui.open(write("second.recording", thinks(14)));
    EXPECT_EQ(ui.session().recording()->thinks(), 28U);
    EXPECT_EQ(ui.session().other_source().name, "camp.recording");
    ui.click("menu File");
    ui.click("menu Close recording");
    EXPECT_EQ(ui.session().source_name(), "camp.recording");

    ui.open(write("unrelated.recording", Camp::stream()));
    EXPECT_EQ(ui.session().other_source().recording, nullptr);
    EXPECT_TRUE(shows("camp.recording has none of its behaviors, and was closed"));
}

TEST_F(Skirmish, ALiveStreamIsSearchedAsItGrowsAndComparedWithAFile) {
    const std::string bytes = thinks();
    ui.session().begin_stream("game");
    ui.session().append(thinks(0));
    ui.open(file);
    search("flee");
    EXPECT_TRUE(shows("No moment"));
    ui.session().begin_stream("game");
    ui.settle();
    ui.session().append(bytes);
    ui.frame();
    ui.frame(4);
    ui.settle();
    EXPECT_TRUE(shows("2 moments"));

    ui.workbench().shell().opener.open_beside(recording);
    ui.settle();
    EXPECT_TRUE(ui.session().is_live());
    EXPECT_TRUE(shows("No change stands out from chance."));
    ui.click("Show B");
    ui.click("Close A");
    EXPECT_TRUE(ui.session().is_live());
}

TEST_F(Skirmish, TheSandboxSaysWhatIsNeeded) {
    ui.open(file);
    ui.click("Find");
    EXPECT_TRUE(shows("There is nothing to search."));
    ui.click("Report");
    EXPECT_TRUE(shows("There is nothing to report on."));
}

} // namespace
} // namespace reckon::ui
