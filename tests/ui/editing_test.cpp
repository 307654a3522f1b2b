#include "tests/ui/outpost.hpp"

#include <array>
#include <tuple>

namespace reckon::ui {
namespace {

class WholeDefinition : public Outpost {
public:
    void section(const std::string& title) {
        show(Panel::definition);
        ui.click("section " + title);
    }

    /// Into the field that has the keyboard.
    void type_line(std::string_view line) {
        ui.type(line);
        ui.press(Key::enter);
    }

    void add_behavior(std::string_view name) {
        show(Panel::tuning);
        ui.click("New");
        type_line(name);
    }

    void add_consideration(std::string_view sort) {
        ui.click("Add");
        ui.click(sort);
    }

    void save() { ui.press(Key{'S'}, {true, false}); }

    const DefinitionSpec& spec() { return document().spec(); }

    std::string running() {
        const Snapshot& think = ui.session().think_view()->shown;
        std::string names;
        for (const Decision& decision : think.thought.active) {
            names += std::string{think.before.definition()->name(decision.behavior)} + ' ';
        }
        return names;
    }
};

TEST_F(WholeDefinition, ABotOfThreeBehaviorsIsWrittenFromNothing) {
    ui.press(Key{'N'}, {true, false});
    type_line("health");
    ui.enter("range to", "100");
    section("Groups");
    type_line("enemies");
    type_line("distance");
    ui.enter("range to", "30");

    add_behavior("wander");
    ui.enter("weight", "0.1");
    add_behavior("attack");
    choose("targets", "enemies");
    add_consideration("A curve");
    ui.click("invert");
    add_behavior("flee");
    ui.enter("tier", "1");
    add_consideration("A gate with a formula (if)");
    type_line("health < 25 and any(enemies)");
    EXPECT_EQ(running(), "flee ");

    save();
    ui.enter("File name", (folder / "bot.toml").string());
    const Result<DefinitionPtr> saved = load_definition(folder / "bot.toml");
    ASSERT_TRUE(saved) << ui.screen();
    const DefinitionSpec expected{
        .inputs = {{"health", {0, 100}}},
        .groups = {{"enemies", {{"distance", {0, 30}}}}},
        .behaviors = {
            {.name = "wander", .weight = 0.1F},
            {.name = "attack", .targets = "enemies", .considerations = {{"target.distance", Curve{.invert = true}}}},
            {.name = "flee",
             .tier = 1,
             .considerations = {{.rule = Gate{.condition = "health < 25 and any(enemies)"}}}}}};
    EXPECT_EQ(to_toml(saved.value()->spec()), to_toml(expected));
}

TEST(NewDefinition, TheFirstScreenOffersIt) {
    Driver ui;
    ui.settle();
    ui.click("New definition");
    ui.click("section Rules");
    ui.click("add new rule");
    EXPECT_TRUE(ui.shows("add one in Tuning first")) << ui.screen();
    EXPECT_TRUE(ui.shows("the new definition"));
}

TEST_F(WholeDefinition, EverySortStartsValidAndIsRenamedAndRemoved) {
    for (const auto& [title, noun] :
         std::initializer_list<std::pair<std::string, std::string>>{{"Inputs", "input"},
                                                                    {"Groups", "group"},
                                                                    {"Priorities", "priority"},
                                                                    {"Sets", "set"},
                                                                    {"Kinds", "kind"},
                                                                    {"Templates", "template"},
                                                                    {"Shared", "shared consideration"},
                                                                    {"Rules", "rule"}}) {
        SCOPED_TRACE(title);
        section(title);
        ui.click("add new " + noun);
        ui.enter("name", "100%s ##x");
        EXPECT_TRUE(ui.has(noun + " 100%s ##x"));
        EXPECT_EQ(to_string(document().unsaved_files().errors()), "");
        ui.click("Delete");
        EXPECT_FALSE(document().dirty());
    }
}

TEST_F(WholeDefinition, LookingAtEveryDeclarationChangesNothing) {
    for (const InputSpec& input : document().saved()->spec().inputs) {
        open_declared("Inputs", "input " + input.name);
    }
    open_declared("Groups", "group spots");
    open_declared("Priorities", "priority feet");
    open_declared("Kinds", "kind sniper");
    open_declared("Templates", "template fire");
    EXPECT_TRUE(shows("Used by shoot, punch."));
    section("Settings");
    EXPECT_FALSE(document().can_undo());
}

TEST_F(WholeDefinition, AnInputStaysValidThroughEveryTypeAndOrigin) {
    section("Inputs");
    ui.enter("new input", "mood");
    for (const char* origin : {"formula", "host, lazy"}) {
        choose("from", origin);
        for (const char* type : {"duration", "id", "number", "named values"}) {
            choose("type", type);
            EXPECT_EQ(to_string(document().errors()), "") << origin << ' ' << type;
        }
    }
    ui.enter("new value", "third");
    ui.click("has default");
    choose("default", "third");
    ui.enter("value 2", "sad");
    ui.enter("value 1", "");
    EXPECT_EQ(spec().inputs.back(),
              (InputSpec{.name = "mood", .default_value = 1.0F, .lazy = true, .values = {"sad", "third"}}));
}

TEST_F(WholeDefinition, ARecordingGoesOnThroughRenamesAndAdditions) {
    watch(1, 3, Panel::definition);
    ASSERT_EQ(running(), "shoot fetch ") << "the wolf is hidden, and a grace holds";
    for (const auto& [title, row, name] : std::initializer_list<std::tuple<std::string, std::string, std::string>>{
             {"Inputs", "input health", "hit points"},
             {"Groups", "group enemies", "foes"},
             {"Groups", "input visible", "seen"},
             {"Sets", "set ranged", "far"},
             {"Kinds", "kind sniper", "scout"},
             {"Priorities", "priority hands", "arms"}}) {
        open_declared(title, row);
        ui.enter("name", name);
        EXPECT_EQ(running(), "shoot fetch ") << row;
    }
    section("Groups");
    ui.enter("new group", "doors");
    ui.enter("new input of foes", "armor");
    EXPECT_EQ(running(), "shoot fetch ");
    EXPECT_EQ(ui.session().think_view()->notes, std::vector<std::string>{});
    EXPECT_TRUE(shows("0 flips\n"));
    while (document().can_undo()) {
        document().undo();
        ui.settle();
        EXPECT_EQ(running(), "shoot fetch ");
    }
}

TEST_F(WholeDefinition, AGraphKeepsTheRecordedValuesOfARenamedInput) {
    watch(1, 0, Panel::definition);
    open_declared("Groups", "input visible");
    ui.enter("name", "seen");
    show(Panel::tuning);
    choose("behavior", "shoot");
    ui.click("consideration", 0);
    EXPECT_TRUE(shows("83% of those recorded"));
}

TEST_F(WholeDefinition, AWhatIfValueFollowsItsInput) {
    ui.session().what_ifs = {{{.input = document().definition()->input("health").value()}, 9.0F}};
    open_declared("Inputs", "input health");
    ui.enter("name", "hp");
    EXPECT_EQ(ui.session().think_view()->shown.senses.get(document().definition()->input("hp").value()), 9.0F);
}

TEST_F(WholeDefinition, ARenameIsSavedInEachFileThatHasTheName) {
    std::string outpost{outpost_text};
    std::string included{troops_text};
    for (const auto& [title, noun, old, name] :
         std::initializer_list<std::array<std::string, 4>>{{"Inputs", "input", "rest", "nap"},
                                                           {"Templates", "template", "fire", "gun"},
                                                           {"Kinds", "kind", "soldier", "grunt"}}) {
        open_declared(title, (noun + ' ').append(old));
        ui.enter("name", name);
        for (std::string* text : {&outpost, &included}) {
            for (std::size_t at = 0; (at = text->find(old)) != std::string::npos;) {
                text->replace(at, old.size(), name);
            }
        }
    }
    save();
    EXPECT_EQ(read_definition_bytes(file).value(), outpost);
    EXPECT_EQ(read_definition_bytes(troops).value(), included);
}

TEST_F(WholeDefinition, RemovingWhatIsInUseSaysWhoUsesItAndWhatIsLeft) {
    open_declared("Inputs", "input flee_at");
    ui.click("Delete");
    EXPECT_TRUE(shows(R"(It is used by hide, kind "soldier".)"));
    EXPECT_TRUE(shows("That leaves 1 error to fix"));
    ui.click("Cancel");
    EXPECT_FALSE(document().dirty());
    open_declared("Sets", "set ranged");
    ui.click("Delete");
    ui.click("Delete it");
    EXPECT_EQ(to_string(document().errors()), "");
    EXPECT_EQ(spec().behaviors[0].set, NameList{"elite"});
    EXPECT_TRUE(spec().kinds[1].sets.empty());
}

TEST_F(WholeDefinition, AFormulaShowsItsErrorWhileItIsTypedAndIsOneUndoStep) {
    section("Rules");
    ui.enter("new rule", "calm");
    ui.click("if");
    ui.type("helth");
    EXPECT_TRUE(shows(R"(did you mean "health"?)"));
    ui.press(Key{'A'}, {true, false});
    ui.type("health < 1");
    EXPECT_FALSE(ui.shows("Error"));
    ui.press(Key::enter);
    choose("says", "always");
    EXPECT_EQ(spec().rules[0], (RuleSpec{.name = "calm", .always = "shoot", .condition = "health < 1"}));
    document().undo();
    document().undo();
    EXPECT_EQ(document().undo_label(), "Add calm");
}

TEST_F(WholeDefinition, ASecondPriorityLeavesTheBehaviorsInTheFirstAndThePresetIsAdjusted) {
    ui.press(Key{'N'}, {true, false});
    add_behavior("idle");
    section("Priorities");
    ui.enter("new priority", "low");
    ui.enter("new priority", "high");
    toggle("excludes", "low");
    toggle("overrides", "low");
    EXPECT_EQ(spec().behaviors[0].priority, "low");
    EXPECT_EQ(
        spec().priorities[1],
        (PrioritySpec{.name = "high", .rank = 2, .excludes = {"low"}, .overrides = std::vector<std::string>{"low"}}));
    section("Settings");
    choose("preset", "playerbot");
    open_declared("Priorities", "priority casting");
    toggle("excludes", "movement");
    EXPECT_EQ(spec().priorities.back(), (PrioritySpec{.name = "casting", .allows = {"movement"}}));
    EXPECT_EQ(to_string(document().errors()), "");
}

TEST_F(WholeDefinition, AKindGainsAndLosesTraitsAndWeights) {
    open_declared("Kinds", "kind brute");
    toggle("extends", "soldier");
    toggle("traits", "flee_at");
    ui.enter("flee_at", "1");
    toggle("traits", "stance");
    toggle("weights", "punch");
    toggle("traits", "stance");
    EXPECT_EQ(spec().kinds[2], (KindSpec{"brute", "soldier", {"melee"}, {{"flee_at", 1.0F}}, {{"punch", 0.9F}}}));
    EXPECT_EQ(spec().kinds[0], document().saved()->spec().kinds[0]);
}

TEST_F(WholeDefinition, OneBehaviorOverridesATemplatesKeyAndParam) {
    show(Panel::tuning);
    choose("behavior", "punch");
    toggle("override", "commit");
    ui.enter("commit", "0");
    toggle("override", "param weapon");
    ui.enter("weapon", "fist");
    ui.enter("new param", "loud = true");
    ui.enter("param loud", "noisy");
    const BehaviorSpec punch = document().definition()->resolved().behaviors[1];
    EXPECT_EQ(punch.commit, Duration{});
    EXPECT_EQ(punch.params, (std::map<std::string, ParamValue>{{"noisy", true}, {"weapon", std::string{"fist"}}}));
    EXPECT_EQ(spec().templates, document().saved()->spec().templates);
    toggle("override", "commit");
    ui.click("remove param weapon");
    ui.click("remove param noisy");
    EXPECT_FALSE(document().dirty());
}

TEST_F(WholeDefinition, ANewTemplateAndANewSharedGateAreUsed) {
    section("Shared");
    ui.enter("new shared consideration", "alive");
    ui.enter("if", "health > 0");
    open_declared("Priorities", "priority feet");
    toggle("requires", "alive");
    section("Templates");
    ui.enter("new template", "slow");
    ui.enter("cooldown", "3s");
    ui.click("Add", 1);
    ui.click("Use alive");
    show(Panel::tuning);
    choose("behavior", "punch");
    toggle("extends", "slow");
    save();
    const DefinitionPtr saved = load_definition(file).value();
    EXPECT_EQ(saved->resolved().behaviors[1].cooldown, Duration{3000});
    EXPECT_EQ(std::get<Gate>(saved->resolved().behaviors[1].considerations.at(1).rule).condition, "health > 0");
    EXPECT_EQ(saved->spec().priorities[1].required, std::vector<std::string>{"alive"});
}

TEST_F(WholeDefinition, ARefusedSaveNamesThePlaceAndAGoodOneClearsThat) {
    show(Panel::tuning);
    choose("behavior", "hide");
    ui.click("consideration", 0);
    ui.enter("if", "helth < 2");
    save();
    ASSERT_EQ(ui.session().problems().size(), 1U);
    EXPECT_TRUE(ui.session().problems()[0].starts_with(R"(behavior "hide", consideration 1 ()")) << ui.screen();
    ui.enter("if", "health < 2");
    save();
    EXPECT_TRUE(ui.session().problems().empty());
}

TEST_F(WholeDefinition, TheBrowserGroupsAndSearchesAndTuningNamesTheTarget) {
    watch(1, 0, Panel::tuning);
    EXPECT_TRUE(shows("on Wolf, chosen"));
    ui.click("behavior");
    EXPECT_TRUE(shows("hands\nshoot\nruns"));
    ui.click("group by set");
    EXPECT_TRUE(shows("melee\npunch\n"));
    ui.click("group by template");
    EXPECT_TRUE(shows("(none)\nfetch\n"));
    ui.click("search behaviors");
    ui.type("SAFETY feet");
    EXPECT_FALSE(ui.has("option fetch"));
    ui.press(Key::enter);
    EXPECT_EQ(ui.session().selection.behavior, "hide");
}

} // namespace
} // namespace reckon::ui
