#include "inspector/ui/src/load.hpp"
#include "inspector/ui/src/shell/shell.hpp"
#include "tests/ui/camp.hpp"

namespace reckon::ui {
namespace {

using namespace std::chrono_literals;

constexpr std::string_view patrol_text = R"(format = 2
preset = "playerbot"

[inputs]
health = { range = [0, 100] }
wounds = { value = "100 - health", range = [0, 100] }

[targets.enemies]
distance = { range = [0, 40] }

[[behavior]]
name = "fight"
priority = "combat"
targets = "enemies"
considerations = [{ input = "target.distance", curve = "linear", invert = true }]

[[behavior]]
name = "flee"
priority = "fleeing"
considerations = [{ input = "health", below = 30 }]
)";

/// Ann (1) loses 10 health a second from 95, and flees at 7s. Bob (2) has 60, but 10 from 4s on. Both face a wolf that
/// comes closer from 20, and a bear at 30. From 6s on, fight has another weight. A tower stands far away.
class Patrol : public Camp {
public:
    Patrol() {
        workspace.set_observer(&encoder);
        encoder.annotate({}, {1, "Ann", "guard", MapPosition{0, 0}});
        encoder.annotate({}, {2, "Bob", "guard", MapPosition{10, 0}});
        encoder.annotate({}, {7, "Wolf", "monster", MapPosition{5, 5}});
        encoder.annotate({}, {8, "Bear", "monster", MapPosition{0, 10}});
        encoder.annotate({}, {9, "Tower", "building", MapPosition{300, 300}});
    }

    void think(Brain& brain, int second) {
        const GroupId enemies = definition->group("enemies").value();
        const TargetInputId distance = definition->input(enemies, "distance").value();
        const int bobs_health = second < 4 ? 60 : 10;
        Senses senses{definition};
        senses.set(definition->input("health").value(), brain.bot() == 1 ? 95 - 10 * second : bobs_health);
        senses.add_target(enemies, 7).set(distance, 20 - second);
        senses.add_target(enemies, 8).set(distance, 30);
        ASSERT_TRUE(brain.think(Time{second * 1000}, senses, workspace));
    }

    std::string taken() {
        std::string bytes;
        encoder.take(bytes);
        return bytes;
    }

    std::string match() {
        for (int second = 0; second < 10; ++second) {
            if (second == 6) {
                DefinitionSpec spec = definition->spec();
                spec.behaviors[0].weight = 0.5F;
                replace(definition, compile(spec).value()).value();
            }
            think(ann, second);
            think(bob, second);
        }
        encoder.mark({2500ms, "hit", 1, "by 100%s ##Wolf"});
        encoder.mark({3500ms, "hit", 2, "by Bear"});
        encoder.mark({8500ms, "dawn"});
        return RecordingEncoder::header() + taken();
    }

    void open_match() {
        replace_file(patrol, match() + RecordingEncoder::footer()).value();
        ui.open(patrol);
    }

    void choose(std::string_view tool, const std::string& name) {
        ui.click(tool);
        ui.click("choose " + name);
        ui.press(Key::escape);
    }

    static void type_and_enter(Driver& driver, std::string_view words) {
        driver.type(words);
        driver.press(Key::enter);
    }

    [[nodiscard]] std::pair<BotId, Time> place() { return {*ui.session().bot(), ui.session().time()}; }
    static std::pair<BotId, Time> at(BotId bot, Time time) { return {bot, time}; }

    static constexpr Driver::Modifiers with_shift{.ctrl = false, .shift = true};
    static constexpr Driver::Modifiers with_ctrl{.ctrl = true, .shift = false};
    const std::filesystem::path patrol = folder / "patrol.recording";
    DefinitionPtr definition = parse_definition(patrol_text, "patrol").value();
    RecordingEncoder encoder;
    Workspace workspace;
    Brain ann{definition, 1};
    Brain bob{definition, 2};
};

TEST_F(Patrol, APinnedBotKeepsItsTrackAndThePaneGrowsForIt) {
    open_match();
    const float height = ui.find("Time").height();
    EXPECT_FALSE(ui.has("track Ann"));
    choose("Pin", "Bob");
    EXPECT_GT(ui.find("Time").height(), height);
    const Box row = ui.find("track Bob");
    ui.move_mouse({ui.find("Time").at(0.5F, 0).x, row.low.y + 4});
    EXPECT_TRUE(shows("flee\nfrom 4s for 5s"));

    ui.click("track Bob");
    EXPECT_EQ(ui.session().bot(), 2U);
    EXPECT_EQ(ui.find("track Bob").low.y, row.low.y) << "the rows stay in their places";
    ui.click("remove Ann");
    EXPECT_FALSE(ui.has("track Ann"));
    ui.press(Key{'K'});
    EXPECT_FALSE(ui.has("track Bob"));
    EXPECT_EQ(ui.find("Time").height(), height);
}

TEST_F(Patrol, TheComparedRecordingHasATrackThatSwitchesToIt) {
    open_match();
    Progress progress;
    ui.session().compare_with(load_recording_source(recording, progress).value());
    ui.settle();
    ui.move_mouse({ui.find("Time").at(0.7F, 0).x, ui.find("track camp.recording").low.y + 4});
    EXPECT_TRUE(shows("brace\nfrom 6s for 2s"));
    ui.click("track camp.recording");
    EXPECT_EQ(ui.session().source_name(), "camp.recording");
    EXPECT_TRUE(ui.has("track patrol.recording"));
    ui.session().compare_with({});
    ui.settle();
    EXPECT_FALSE(ui.has("track patrol.recording"));
}

TEST_F(Patrol, AComparedBotWithAnotherIdIsFoundByItsNameAndKeepsItsOwnTargetsNames) {
    open_match();
    RecordingEncoder second;
    second.annotate({}, {5, "Ann"});
    second.annotate({}, {7, "Boar"});
    workspace.set_observer(&second);
    Brain renumbered{definition, 5};
    think(renumbered, 0);
    think(renumbered, 9);
    std::string bytes = RecordingEncoder::header();
    second.take(bytes);
    const auto other = std::make_shared<Recording>();
    other->append(bytes).value();
    ui.session().compare_with({other, "second"});
    ui.settle();
    EXPECT_TRUE(shows("fight on Boar"));
}

TEST_F(Patrol, DerivedInputsAndThoseOfTargetsArePlottedForEachTrack) {
    open_match();
    ui.press(Key{'K'}, with_shift);
    type_and_enter(ui, "WOUN");
    choose("Plot", "enemies.distance of its target");
    choose("Plot", "enemies.distance of Bear");
    EXPECT_TRUE(shows("wounds: 5\n5 to 95"));
    EXPECT_TRUE(shows("enemies.distance of its target: 20\n14 to 20"));
    EXPECT_TRUE(shows("enemies.distance of Bear: 30"));
    ui.press(Key::end);
    EXPECT_TRUE(shows("enemies.distance of its target: no value"));

    choose("Pin", "Bob");
    ui.move_mouse({ui.find("Time").at(0.27F, 0).x, ui.find("remove wounds").center().y});
    EXPECT_TRUE(shows("Ann: 25\nBob: 40"));

    DefinitionSpec spec = ui.session().document()->spec();
    std::ranges::find(spec.inputs, "wounds", &InputSpec::name)->value = "200 - health";
    ui.session().document()->edit(spec, "Edit a formula");
    ui.settle();
    EXPECT_TRUE(shows("wounds: 195\n105 to 195"));
    ui.click("remove wounds");
    EXPECT_FALSE(ui.shows("wounds: 195"));
}

TEST_F(Patrol, KeysStepThroughEventsFlipsAndPushes) {
    open_match();
    ui.session().flipped_thinks = {{1, 4}, {1, 5}, {2, 1}};
    for (const Time time : {2500ms, 4000ms, 6000ms, 8500ms, 8500ms}) {
        ui.press(Key{'M'});
        EXPECT_EQ(place(), at(1, time));
    }
    choose("Pin", "Bob");
    for (const auto& expected : {at(1, 6s), at(1, 4s), at(2, 3500ms), at(1, 2500ms), at(2, 1s)}) {
        ui.press(Key{'M'}, with_shift);
        EXPECT_EQ(place(), expected);
    }
}

TEST_F(Patrol, AnEditPutsItsFlipsOnTheTimeline) {
    open_match();
    DefinitionSpec spec = ui.session().document()->spec();
    spec.behaviors.pop_back();
    ui.session().document()->edit(spec, "Delete flee");
    ui.settle();
    ui.click("flip mark");
    EXPECT_EQ(place(), at(1, 7s));
    ui.press(Key{'Z'}, with_ctrl);
    EXPECT_FALSE(ui.has("flip mark"));
}

TEST_F(Patrol, AMarkHasATooltipAndAClickGoesToIt) {
    open_match();
    ui.session().flipped_thinks = {{1, 4}, {1, 5}};
    ui.settle();
    ui.click(plus(ui.find("event mark").center(), {4, 0}));
    EXPECT_TRUE(shows("2.5s  hit of Ann: by 100%s ##Wolf"));
    EXPECT_EQ(place(), at(1, 2500ms));
    ui.click("flip mark");
    EXPECT_TRUE(shows("4s  2 thinks of Ann would flip"));
    EXPECT_EQ(place(), at(1, 4s));
    ui.click("push mark");
    EXPECT_TRUE(shows("6s  Another definition: Changed fight."));
    EXPECT_EQ(place(), at(1, 6s));
}

TEST_F(Patrol, ABookmarkInAStreamIsFoundAgainInTheSavedRecordingAndInNoOther) {
    const auto keep_bookmarks = [&](Driver& driver) {
        driver.workbench().shell().layout.timeline.set_bookmark_folder(folder / "bookmarks");
    };
    keep_bookmarks(ui);
    ui.session().begin_stream("patrol");
    ui.session().append(match());
    ui.settle();
    ui.session().go_to(2, 5);
    ui.press(Key{'D'}, with_ctrl);
    type_and_enter(ui, "too late");
    ui.session().recording()->save(patrol).value();

    Driver later;
    keep_bookmarks(later);
    later.open(patrol);
    later.click("bookmark mark");
    EXPECT_TRUE(later.shows("5s  Bookmark of Bob: too late")) << later.screen();
    EXPECT_TRUE(later.shows("Bob at 5s"));
    later.session().go_to(1, 3);
    later.click("Bookmark");
    later.press(Key::escape);
    later.click("bookmark mark", 1);
    later.click("Bookmark");
    later.click("Remove the bookmark");
    EXPECT_EQ(std::distance(std::filesystem::directory_iterator{folder / "bookmarks"}, {}), 1);

    Driver other;
    keep_bookmarks(other);
    other.open(recording);
    EXPECT_FALSE(other.has("bookmark mark")) << "Ann thinks at 3s there too";
}

TEST_F(Patrol, ANoteIsWrittenWhenItsWindowClosesAndNoOtherWindowErasesIt) {
    const std::filesystem::path marks = folder / "bookmarks";
    const auto saved = [&] {
        return read_definition_bytes(std::filesystem::directory_iterator { marks } -> path()).value();
    };
    open_match();
    {
        Driver other;
        other.workbench().shell().layout.timeline.set_bookmark_folder(marks);
        other.open(patrol);
        other.press(Key{'D'}, with_ctrl);
        other.type("too late");
        EXPECT_EQ(saved(), "") << "a key does not wait for the disk";
    }
    EXPECT_EQ(saved(), "too late");

    Driver later;
    later.open(patrol);
    later.workbench().shell().layout.timeline.set_bookmark_folder(marks);
    later.press(Key{'D'}, with_ctrl);
    later.click("Done");
    EXPECT_EQ(saved(), "too late");
    later.click("bookmark mark");
    EXPECT_TRUE(later.shows("Bookmark of Ann: too late")) << later.screen();
}

TEST_F(Patrol, ABookmarkThatCannotBeWrittenSaysSoAndStillShows) {
    ui.workbench().shell().layout.timeline.set_bookmark_folder(file / "bookmarks");
    open_match();
    ui.click("Bookmark");
    EXPECT_TRUE(shows("this bookmark will be lost when the window closes"));
    EXPECT_TRUE(ui.has("bookmark mark"));
}

TEST_F(Patrol, ATypedTimeIsGoneToOrRefused) {
    open_match();
    const std::initializer_list<std::pair<const char*, Time>> times{
        {"3", 3s}, {"4.5s", 4500ms}, {"0:02.25", 2250ms}, {"0:00:01", 1s}, {"7500", 7500ms}, {" 250 ms", 250ms}};
    for (const auto& [words, time] : times) {
        ui.press(Key{'J'});
        type_and_enter(ui, words);
        EXPECT_EQ(ui.session().time(), time) << words;
    }
    ui.click("Go to a time");
    type_and_enter(ui, "1:30");
    EXPECT_TRUE(shows("The thinks are from 0s to 9s."));
    ui.enter("Typed time", "soon");
    EXPECT_TRUE(shows("\"soon\" is not a time"));
    EXPECT_EQ(ui.session().time(), 250ms);
}

TEST_F(Patrol, PlaybackPausesWhereABotOnTheTimelineStartsTheBehavior) {
    open_match();
    choose("Pause at", "flee");
    choose("Pin", "Bob");
    const auto play = [&] {
        ui.press(Key::space);
        ui.frame(20);
        EXPECT_FALSE(ui.session().playing);
    };
    play();
    EXPECT_EQ(place(), at(2, 4s));
    EXPECT_TRUE(shows("Bob starts flee"));
    play();
    EXPECT_EQ(place(), at(1, 7s));
    play();
    EXPECT_EQ(place(), at(1, 9s));
    EXPECT_FALSE(ui.shows("Ann starts flee"));
}

TEST_F(Patrol, PlotsAndPausesFollowRenamesAndTheirUndoing) {
    open_match();
    choose("Pause at", "flee");
    choose("Plot", "health");
    choose("Plot", "enemies.distance of Bear");
    rename({Declared::behavior, "flee"}, "bolt");
    rename({Declared::input, "health"}, "hp");
    rename({Declared::group, "enemies"}, "foes");
    EXPECT_TRUE(shows("hp: 95\n5 to 95"));
    EXPECT_TRUE(shows("foes.distance of Bear: 30"));
    ui.press(Key::space);
    ui.frame(20);
    ui.settle();
    EXPECT_TRUE(shows("Ann starts bolt"));
    EXPECT_FALSE(ui.shows("flee\n")) << ui.screen();
    while (ui.session().document()->can_undo()) {
        ui.press(Key{'Z'}, with_ctrl);
    }
    EXPECT_TRUE(shows("health: 25\n5 to 95"));
    EXPECT_TRUE(ui.session().pause_rule.behaviors.contains("flee"));
}

TEST_F(Patrol, ThinksFromBeforeAndAfterAPushedRenameDoNotFlip) {
    ui.session().begin_stream("patrol");
    think(ann, 7);
    ui.session().append(RecordingEncoder::header() + taken());
    ui.settle();
    rename({Declared::behavior, "flee"}, "bolt");
    replace(definition, compile(ui.session().document()->spec()).value()).value();
    think(ann, 8);
    think(bob, 8);
    ui.session().append(taken());
    ui.session().show_list(TuningList::flips);
    ui.frame();
    ui.frame(4);
    ui.settle();
    EXPECT_TRUE(shows("All 3 recorded thinks decide as they did."));
}

TEST_F(Patrol, AStreamPausesEvenAtAThinkThatComesAfterAnotherOfItsTime) {
    ui.session().begin_stream("patrol");
    ui.session().append(RecordingEncoder::header());
    const auto send = [&](Brain& brain, int second) {
        think(brain, second);
        ui.session().append(taken());
        ui.settle();
    };
    send(ann, 0);
    send(bob, 0);
    choose("Pause at", "flee");
    choose("Pin", "Bob");
    send(ann, 4);
    EXPECT_TRUE(ui.session().playing);
    send(bob, 4);
    send(ann, 5);
    EXPECT_FALSE(ui.session().playing);
    EXPECT_EQ(place(), at(2, 4s));
}

TEST_F(Patrol, TheMapFramesTheBotAndItsTargetsAndExplainsItself) {
    open_match();
    const auto ten_units = [&] { return ui.find("map Bob").center().x - ui.find("map Ann").center().x; };
    const float framed = ten_units();
    EXPECT_GT(framed, ui.find("Map").width() / 5);
    const int length = ui.has("scale of 5") ? 5 : 2;
    EXPECT_NEAR(ui.find("scale of " + std::to_string(length)).width(), framed / 10 * static_cast<float>(length), 0.01F);
    EXPECT_TRUE(shows("guard\nmonster"));
    EXPECT_FALSE(ui.shows("building"));
    ui.click("All");
    EXPECT_LT(ten_units(), framed / 10);
    EXPECT_TRUE(shows("building"));
    ui.move_mouse(ui.find("Map").center());
    ui.wheel(3);
    ui.click("Follow");
    EXPECT_FLOAT_EQ(ten_units(), framed);
}

TEST_F(Patrol, TheMapScoresTheSelectedBehaviorsTargetsAndAClickOpensOne) {
    open_match();
    ui.session().go_to(1, 0);
    EXPECT_TRUE(ui.has("target 7 scores 0.250"));
    ui.click("target 8 scores 0.125");
    EXPECT_EQ(ui.session().selection.target, 8U);
    EXPECT_TRUE(shows("fight on it scores 0.125"));
    ui.session().selection = {"flee"};
    ui.settle();
    EXPECT_FALSE(ui.has("Score colors"));
}

TEST_F(Patrol, AVisitedThinkOfTheRecordingMovesEveryPanelThere) {
    open_match();
    ui.session().visit(ui.session().recording()->snapshot(2, 5).value(), "a test");
    ui.settle();
    EXPECT_EQ(place(), at(2, 5s));
    EXPECT_EQ(ui.session().visiting(), "a test");
    EXPECT_TRUE(ui.has("Time") && ui.has("bot Ann") && ui.has("map Ann"));
}

TEST_F(Patrol, AThinkFromElsewhereIsAllThatThePanelsShow) {
    open_match();
    Snapshot think = ui.session().recording()->snapshot(2, 5).value();
    think.senses.set(think.senses.definition()->input("health").value(), 11);
    think.annotations = {{7, "Lynx", "cat", MapPosition{52, 50}}, {2, "Eve", "scout", MapPosition{50, 50}}};
    ui.session().visit(think, "a test");
    ui.settle();
    EXPECT_TRUE(shows("Eve: flee"));
    EXPECT_TRUE(shows("scout\ncat"));
    EXPECT_TRUE(ui.has("map Eve"));
    EXPECT_FALSE(ui.has("Time") || ui.has("bot Ann") || ui.has("map Ann"));
    ui.click("Back");
    EXPECT_EQ(place(), at(1, 0s));
    EXPECT_TRUE(ui.has("Time") && ui.has("bot Ann") && ui.has("map Ann"));
}

} // namespace
} // namespace reckon::ui
