// Kinds, typed values, steps, params, positions and squads in a scenario.

#include <reckon/definition_file.hpp>
#include <reckon/internal/target_text.hpp>
#include <reckon/scenario.hpp>

#include <gtest/gtest.h>

#include <sstream>

namespace reckon {
namespace {

constexpr std::string_view raiders = R"(format = 2
sets = ["ranged"]
[inputs]
health = { default = 10 }
flee_at = { default = 3 }
hurt = { value = "health < flee_at" }
reaction = { type = "duration", default = "0s" }
ordered = { type = "id" }
leader = { type = "id", lazy = true }
hurry = { default = false }
[targets.enemies]
near = { value = "target.id == leader" }
[targets.pickups]
kind = { values = ["health", "armor", "laser"], default = "armor" }
[targets.spots]
positions = { shape = "grid", radius = 0.35, spacing = 0.1 }
cover = { range = [0, 1], default = 0 }
reachable = { lazy = true }
[kinds.sniper]
sets = ["ranged"]
inputs = { flee_at = 5 }
[[behavior]]
name = "flee"
tier = 1
considerations = [{ if = "hurt" }]
[[behavior]]
name = "fire"
set = "ranged"
targets = "enemies"
delay = "reaction"
params = { weapon = "laser", burst = 3, spread = 0.1, aimed = true, charge = "1.5s" }
considerations = [{ if = "target.id == ordered or target.near" }]
[[behavior]]
name = "fetch"
targets = "pickups"
weight = 0.5
steps = ["Goto", "Take"]
claim = { name = "pickup" }
considerations = [{ if = "target.kind != 'health'" }]
[[behavior]]
name = "grab"
targets = "pickups"
claim = { name = "pickup" }
considerations = [{ if = "hurry" }]
[[behavior]]
name = "hide"
targets = "spots"
considerations = [{ input = "target.cover", curve = "linear" }, { input = "target.reachable", is = true }]
[[behavior]]
name = "idle"
weight = 0.01
)";

/// Text that can be read only once, as from a pipe.
struct PipeBuffer : std::streambuf {
    explicit PipeBuffer(std::string& text) { setg(text.data(), text.data(), text.data() + text.size()); }
};

class ScenarioKeys : public testing::Test {
public:
    using Lines = std::vector<std::string_view>;

    /// What runs after each line, as `idle, Goto:7`. A `!` marks an unmet `expect`, and an error ends it.
    std::string story(const Lines& lines, bool is_piped = false) const {
        std::string text;
        for (const std::string_view line : lines) {
            text.append(line).append("\n");
        }
        std::istringstream file{text};
        PipeBuffer buffer{text};
        std::istream pipe{&buffer};
        ScenarioReader reader{definition, is_piped ? pipe : file, "s.jsonl"};
        ScenarioPlayer player{definition};
        std::string told;
        try {
            while (const std::optional<ScenarioLine> line = reader.next().value()) {
                const Thought thought = player.play(*line).value().thought;
                const Decision& decision = thought.active[0];
                told.append(told.empty() ? "" : ", ").append(definition->name(decision.type));
                told +=
                    decision.target ? ':' + detail::target_text(*definition, decision.behavior, *decision.target) : "";
                told += line->expect && !meets(thought, *line->expect) ? "!" : "";
            }
        } catch (const BadResult& bad) {
            return bad.what();
        }
        return told;
    }

    DefinitionPtr definition = parse_definition(raiders, "raiders.toml").value();
};

TEST_F(ScenarioKeys, AKindGivesItsTraitsUntilTheLineSetsThemOrTakesItAway) {
    EXPECT_EQ(story({R"({"t": 0, "inputs": {"health": 4}})", R"({"t": 1, "kind": "sniper"})", R"({"t": 2})",
                     R"({"t": 3, "kind": null})", R"({"t": 4, "kind": "sniper", "inputs": {"flee_at": 1}})"}),
              "idle, flee, flee, idle, idle");
}

TEST_F(ScenarioKeys, ALineMayTurnOffASetOfTheKindThatItGives) {
    EXPECT_EQ(story({R"({"t": 0, "disable": ["ranged"], "kind": "sniper", "inputs": {"ordered": 7},)"
                     R"( "targets": {"enemies": [{"id": 7}]}})",
                     R"({"t": 1, "enable": ["ranged"]})"}),
              "idle, fire:7");
}

TEST_F(ScenarioKeys, IdsAreExactAndMayBeNoneOrLazy) {
    EXPECT_EQ(story({R"({"t": 0, "kind": "sniper", "inputs": {"ordered": 9007199254740993},)"
                     R"( "targets": {"enemies": [{"id": 0}, {"id": 9007199254740992}, {"id": 9007199254740993}]}})",
                     R"({"t": 1, "inputs": {"ordered": null}})", R"({"t": 2, "inputs": {"leader": 0}})",
                     R"({"t": 3, "inputs": {"leader": "none"}})"}),
              "fire:9007199254740993, idle, fire:0, idle");
}

TEST_F(ScenarioKeys, DurationsAreSpelledAsInDefinitions) {
    EXPECT_EQ(story({R"({"t": 0, "kind": "sniper", "inputs": {"ordered": 7, "reaction": "0.2 s"},)"
                     R"( "targets": {"enemies": [{"id": 7}]}})",
                     R"({"t": 199})", R"({"t": 200})"}),
              "idle, idle, fire:7");
}

TEST_F(ScenarioKeys, NamedValuesGoByNameAndStepsFollowEachDone) {
    EXPECT_EQ(story({R"({"t": 0, "squad": "red", "targets": {"pickups": [{"id": 1, "kind": "health"},)"
                     R"( {"id": 2, "kind": "laser"}]}})",
                     R"({"t": 1, "expect": [{"behavior": "fetch", "step": "Goto"}]})",
                     R"({"t": 2, "expect": [{"behavior": "fetch", "step": "Take"}]})",
                     R"({"t": 3, "finish": [{"behavior": "fetch", "outcome": "done"}],)"
                     R"( "expect": [{"behavior": "fetch", "target": 2, "step": "Take"}]})"}),
              "idle, Goto:2, Goto:2!, Take:2");
}

TEST_F(ScenarioKeys, AStepCanBeExpectedByItsNumber) {
    EXPECT_EQ(story({R"({"t": 0, "squad": "red", "targets": {"pickups": [{"id": 2, "kind": "laser"}]}})",
                     R"({"t": 1, "expect": [{"behavior": "fetch", "step": 1}]})",
                     R"({"t": 2, "expect": [{"behavior": "fetch", "step": 2}]})"}),
              "idle, Goto:2, Goto:2!");
}

TEST_F(ScenarioKeys, ParamsAreComparedByValue) {
    const auto holds = [&](const std::string& params) {
        const std::string told = story({R"({"t": 0, "kind": "sniper", "inputs": {"ordered": 7}, "targets": {"enemies":)"
                                        R"( [{"id": 7}]}, "expect": [{"behavior": "fire", "params": {)" +
                                        params + "}}]}"});
        EXPECT_TRUE(told.starts_with("fire:7")) << told;
        return told == "fire:7";
    };
    EXPECT_TRUE(holds(R"("weapon": "laser", "burst": 3, "spread": 0.1, "aimed": true, "charge": "1.5s")"));
    EXPECT_TRUE(holds(R"("burst": 3.0, "charge": "1500ms")"));
    for (const char* wrong : {R"("weapon": "gun")", R"("burst": 4)", R"("burst": "3")", R"("spread": 0.2)",
                              R"("aimed": false)", R"("aimed": 1)", R"("charge": "1s")"}) {
        EXPECT_FALSE(holds(wrong)) << wrong;
    }
}

TEST_F(ScenarioKeys, PointsAreGivenAndExpectedByTheirCoordinates) {
    EXPECT_EQ(
        story({R"({"t": 0, "targets": {"spots": [{"at": [4, -2], "cover": 1, "reachable": true}, {"at": [0, 6]}]},)"
               R"( "expect": [{"behavior": "hide", "target": [4, -2]}]})",
               R"({"t": 1, "expect": [{"behavior": "hide", "target": [-2, 4]}]})"}),
        "hide:(4, -2), hide:(4, -2)!");
}

TEST_F(ScenarioKeys, AnAreaHasTheGroupsOwnPointsAndKeepsTheOneThatTheBotActsOn) {
    const std::string told = story(
        {R"({"t": 0, "targets": {"spots": {"around": [1, 0], "inputs": {"cover": 0.5, "reachable": true}, "points":)"
         R"( [{"at": [0.9, 0], "cover": 0.9}, {"at": [1, 0], "cover": 1, "reachable": false}]}},)"
         R"( "expect": [{"behavior": "hide", "target": [0.9, 0]}]})",
         R"({"t": 1, "targets": {"spots": {"around": [[50, 0], [60, 0]], "inputs": {"cover": 0.5, "reachable": 1}}},)"
         R"( "expect": [{"behavior": "hide", "target": [0.9, 0]}]})",
         R"({"t": 2, "targets": {"spots": []}})"});
    EXPECT_EQ(told, "hide:(0.90000004, 0), hide:(0.90000004, 0), idle");
}

constexpr std::string_view first_bot_sees = R"({"t": 0, "bot": 1, "targets": {"pickups": [{"id": 7}]}})";
constexpr std::string_view second_bot_hurries =
    R"({"t": 0, "bot": 2, "inputs": {"hurry": true}, "targets": {"pickups": [{"id": 7}]}})";

TEST_F(ScenarioKeys, SeveralBotsShareASquadThatSettlesAfterEachTime) {
    const Lines lines{first_bot_sees, second_bot_hurries, R"({"t": 1, "bot": 1})", R"({"t": 1, "bot": 2})"};
    EXPECT_EQ(story(lines), "idle, idle, idle, grab:7");
    EXPECT_EQ(story(lines, true), story(lines));
}

TEST_F(ScenarioKeys, ABotThatThinksAgainAtTheSameTimeBeginsANewTick) {
    EXPECT_EQ(story({first_bot_sees, first_bot_sees, second_bot_hurries, second_bot_hurries}),
              "idle, Goto:7, idle, idle");
}

TEST_F(ScenarioKeys, ALoneBotHasNoSquadUnlessItNamesOne) {
    EXPECT_EQ(story({first_bot_sees, R"({"t": 1})", R"({"t": 2})"}), "idle, idle, idle");
    EXPECT_EQ(story({first_bot_sees, R"({"t": 1, "squad": 1})", R"({"t": 2})"}), "idle, idle, Goto:7");
}

TEST_F(ScenarioKeys, SquadsAreApartAndABotThatLeavesOneLetsGo) {
    EXPECT_EQ(story({first_bot_sees, second_bot_hurries, R"({"t": 1, "bot": 2, "squad": "red"})",
                     R"({"t": 2, "bot": 1})", R"({"t": 3, "bot": 1})", R"({"t": 3, "bot": 2})"}),
              "idle, idle, idle, idle, Goto:7, grab:7");
}

TEST_F(ScenarioKeys, AnyLineWithClaimsLeavesAllAnswersToTheScenario) {
    const Lines lines{first_bot_sees, second_bot_hurries, R"({"t": 1, "bot": 2})",
                      R"({"t": 2, "bot": 2, "claims": [{"behavior": "fetch", "target": 7, "status": "granted"}]})"};
    EXPECT_EQ(story(lines), "idle, idle, idle, grab:7");
    EXPECT_EQ(story({lines[0], lines[1], lines[3]}, true), "idle, idle, grab:7");
}

TEST_F(ScenarioKeys, APipeThatShowsTooLateWhoAnswersIsAnErrorAndNotAnotherResult) {
    const std::string late_claims =
        story({first_bot_sees, second_bot_hurries, R"({"t": 1, "bot": 2})", R"({"t": 2, "claims": []})"}, true);
    EXPECT_TRUE(late_claims.starts_with(R"(s.jsonl:4: this line gives "claims", but a squad has)")) << late_claims;
    const std::string late_bot = story({first_bot_sees, R"({"t": 1})", second_bot_hurries}, true);
    EXPECT_TRUE(late_bot.starts_with("s.jsonl:3: a second bot calls for a squad")) << late_bot;
}

TEST_F(ScenarioKeys, NamesTheLineAndTheCauseOfEachMistake) {
    const std::vector<std::pair<std::string, std::string>> mistakes{
        {R"("kind": "snipper")", R"(did you mean "sniper"?)"},
        {R"("inputs": {"kind": "sniper"})", R"(it goes beside "inputs")"},
        {R"("expect": ["Goto"])", R"(that is a step of "fetch")"},
        {R"("finish": [{"behavior": "Take", "outcome": "done"}])", R"(that is a step of "fetch")"},
        {R"("claims": [{"behavior": "pickup", "target": 7, "status": "taken"}])", R"(that is the claim of "fetch")"},
        {R"("kind": 1)", R"("kind" must be text)"},
        {R"("inputs": {"hurt": true})", R"("hurt" is derived from "health < flee_at", so a scenario cannot set it)"},
        {R"("targets": {"enemies": [{"id": 1, "near": 1}]})", R"("near" is derived)"},
        {R"("inputs": {"ordered": -1})", "or null for none, not -1"},
        {R"("inputs": {"ordered": 1.5})", "must be an id"},
        {R"("inputs": {"reaction": 200})", R"(a duration with its unit, such as "200ms", not 200)"},
        {R"("inputs": {"reaction": "soon"})", R"("reaction": )"},
        {R"("targets": {"pickups": [{"id": 1, "kind": "lazer"}]})", R"(not "lazer"; did you mean "laser"?)"},
        {R"("targets": {"pickups": [{"id": 1, "kind": 3}]})", R"(one of "health", "armor", "laser", not 3)"},
        {R"("targets": {"pickups": {"around": [0, 0]}})", R"(has no "positions")"},
        {R"("targets": {"spots": [{"cover": 1}]})", R"(each target of "spots" needs "at", such as "at": [4, -2])"},
        {R"("targets": {"spots": [{"id": 7}]})", "must be a point"},
        {R"("targets": {"spots": [{"at": [1, 2, 3]}]})", "a list of two numbers"},
        {R"("targets": {"spots": [{"at": [1e39, 0]}]})", "too large"},
        {R"("targets": {"spots": [{"at": [1, 0]}, {"at": [1.0, -0.0]}]})", R"(the point (1, 0) is in "spots" twice)"},
        {R"("targets": {"spots": {"points": []}})", R"("spots" needs "around")"},
        {R"("targets": {"spots": {"around": [0, 0], "cover": 1}})", "the keys here are around, inputs, points"},
        {R"("targets": {"spots": {"around": [1e30, 0]}})", "too far from the origin"},
        {R"("targets": {"spots": {"around": [0, 0], "points": [{"at": [0.12, 0]}]}})", "the nearest is (0.1, 0)"},
        {R"("expect": [{"behavior": "hide", "target": 7}])", R"("target" must be a point)"},
        {R"("expect": [{"behavior": "hide", "step": "Goto"}])", R"(has no "steps")"},
        {R"("expect": [{"behavior": "fetch", "step": 0}])", R"(("Goto", "Take") or its number from 1 to 2, not 0)"},
        {R"("expect": [{"behavior": "fire", "params": {"wepon": 1}}])", R"(did you mean "weapon"?)"},
        {R"("squad": "red", "claims": [])", R"(bot 1 is in the squad "red")"},
        {R"("claims": [{"behavior": "fetch", "target": 7, "status": "taken"},)"
         R"( {"behavior": "grab", "target": 7, "status": "granted"}])",
         R"(all behaviors that share "pickup")"},
    };
    for (const auto& [keys, cause] : mistakes) {
        const std::string error = story({R"({"t": 0})", R"({"t": 1, )" + keys + '}'});
        EXPECT_TRUE(error.starts_with("s.jsonl:2:")) << error;
        EXPECT_NE(error.find(cause), std::string::npos) << error << "\nlacks: " << cause;
    }
}

} // namespace
} // namespace reckon
