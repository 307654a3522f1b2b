#include <reckon/definition_file.hpp>
#include <reckon/scenario.hpp>

#include <gtest/gtest.h>

#include <cmath>
#include <limits>
#include <sstream>

namespace reckon {
namespace {

using namespace std::string_literals;

constexpr std::string_view squad = R"(format = 1
sets = ["medic"]
[inputs]
health = { range = [0, 100], default = 100 }
path = { lazy = true, default = 1 }
[targets.enemies]
threat = { default = 0.5 }
in_sight = { lazy = true, default = 1 }
[targets.wounded]
[priorities]
high = { rank = 2 }
low = { rank = 1 }
[[behavior]]
name = "flee"
priority = "high"
tier = 1
considerations = [{ input = "health", below = 20 }, { input = "path", is = true }]
[[behavior]]
name = "shoot"
priority = "high"
targets = "enemies"
considerations = [{ input = "target.threat", curve = "linear" }, { input = "target.in_sight", is = true }]
[[behavior]]
name = "revive"
priority = "high"
set = "medic"
targets = "wounded"
claim = { limit = 1 }
[[behavior]]
name = "stroll"
priority = "low"
[[behavior]]
name = "休む"
priority = "low"
weight = 0.5
)";

class Scenario : public testing::Test {
public:
    std::vector<ScenarioLine> read(const std::string& text) const {
        std::istringstream input{text};
        ScenarioReader reader{definition, input, "s.jsonl"};
        std::vector<ScenarioLine> lines;
        while (std::optional<ScenarioLine> line = reader.next().value()) {
            lines.push_back(std::move(*line));
        }
        return lines;
    }

    std::string error_of(const std::string& text) const {
        try {
            read(text);
        } catch (const BadResult& bad) {
            return bad.what();
        }
        return "no error";
    }

    PlayedThink play(const std::string& text) { return player.play(read(text).at(0)).value(); }

    /// The active decisions after this line, as `shoot:7 stroll`.
    std::string active_after(const std::string& text) {
        std::string names;
        for (const Decision& decision : play(text).thought.active) {
            names.append(names.empty() ? "" : " ").append(definition->name(decision.behavior));
            names += decision.target ? ':' + std::to_string(*decision.target) : "";
        }
        return names;
    }

    DefinitionPtr definition = parse_definition(squad, "squad.toml").value();
    ScenarioPlayer player{definition};
};

std::string with_enemies(std::size_t count) {
    std::string text = R"({"t": 0, "targets": {"enemies": [{"id": 0})";
    for (std::size_t id = 1; id < count; ++id) {
        text += R"(, {"id": )" + std::to_string(id) + '}';
    }
    return text + "]}}";
}

TEST_F(Scenario, ReadsTheSameHoweverTheFileWasSaved) {
    const std::string first = R"({"t": 0, "note": "é"})";
    const std::string second = R"({"t": 1500, "finish": [{"behavior": "休む", "outcome": "failed"}]})";
    const std::vector<ScenarioLine> clean = read(first + "\n\n" + second + '\n');
    ASSERT_EQ(clean.size(), 2U);
    EXPECT_EQ(clean[1].number, 3U);
    EXPECT_EQ(clean[1].finish.at(0).outcome, Outcome::failed);

    EXPECT_EQ(read("\xEF\xBB\xBF" + first + "\r\n \t\r\n" + second), clean);
    EXPECT_EQ(read(first + "\r\r\xEF\xBB\xBF" + second + "\r\r"), clean);
    EXPECT_EQ(read(R"({"note": "\u00e9", "t": 0.0, "bot": 1.0})"
                   "\n\n"
                   R"({"t": "1.5 S", "note": null, "finish": [{"outcome": "Failed", "behavior": "休む"}]})"),
              clean);
}

TEST_F(Scenario, KeepsEveryDigitOfIdsAndTimes) {
    const ScenarioLine line = read(R"({"t": -9223372036854775808, "bot": 18446744073709551615,)"
                                   R"( "targets": {"enemies": [{"id": 9007199254740993}]}})")[0];
    EXPECT_EQ(line.time.count(), INT64_MIN);
    EXPECT_EQ(line.bot, UINT64_MAX);
    EXPECT_EQ(line.targets.begin()->second.at(0).id, 9007199254740993U);
}

TEST_F(Scenario, ReadsAnInputAsAHostWouldCastIt) {
    const auto health = [&](const std::string& value) {
        return read(R"({"t": 0, "inputs": {"health": )" + value + "}}")[0].inputs.begin()->second.number();
    };
    EXPECT_EQ(health("true"), 1);
    EXPECT_EQ(health("0.1"), 0.1F);
    EXPECT_EQ(health("3.4028235e38"), std::numeric_limits<float>::max());
    EXPECT_EQ(health("1e39"), std::numeric_limits<float>::infinity());
    EXPECT_EQ(health("-1e300"), -std::numeric_limits<float>::infinity());
    EXPECT_TRUE(std::isnan(health("null")));
}

TEST_F(Scenario, NamesTheLineAndTheCauseOfEachMistake) {
    const std::vector<std::pair<std::string, std::string>> mistakes{
        {R"([1])", "one JSON object"},
        {R"({})", R"(each line needs "t")"},
        {R"({"t": 0)", "one whole object on one line"},
        {R"({"t": 0} {"t": 1})", ":10: this is not JSON"},
        {"{\"t\": 0}\0{}"s, "zero byte"},
        {R"({'t': 0})", "plain double quotes"},
        {R"(```json)", "Markdown fence"},
        {R"([)", "no list around them"},
        {R"({"t": 0},)", "no commas between"},
        {R"({"t": 0, })", "remove the comma"},
        {R"(# fight)", "no comments"},
        {"{\"t\": 0, \"note\": \"caf\xE9\"}", "not UTF-8"},
        {R"({"t": 0, "t": 1})", R"(the key "t" is given twice)"},
        {R"({"t": 0, "inputs": {"health": 1, "health": 2}})", R"(the key "health" is given twice)"},
        {R"({"t": 1.5})", "whole number of milliseconds"},
        {R"({"t": "15"})", "milliseconds or a duration"},
        {R"({"t": 9223372036854775808})", "not 9223372036854775808"},
        {R"({"t": 0, "bot": -1})", "from 0 to 18446744073709551615, not -1"},
        {R"({"t": 0, "bot": 18446744073709551616})", "not 18446744073709551616"},
        {R"({"t": 0, "bot": 9007199254740993.0})", "whole number"},
        {R"({"t": 0, "input": {}})", R"(unknown key "input"; did you mean "inputs"?)"},
        {R"({"t": 0, "health": 80})", R"("health" is an input, so it goes in "inputs": {"health": ...})"},
        {R"({"t": 0, "enemies": []})", R"("enemies" is a group, so it goes in "targets": {"enemies": [...]})"},
        {R"({"t": 0, "zzz": 1})", "the keys here are t, bot"},
        {R"({"t": 0, "note": 5})", R"("note" must be text, not 5)"},
        {R"({"t": 0, "inputs": []})", R"("inputs" must be an object, not a list)"},
        {R"({"t": 0, "inputs": {"helth": 1}})", R"(did you mean "health"?)"},
        {R"({"t": 0, "inputs": {"health": "80"}})", R"(not the text "80")"},
        {R"({"t": 0, "inputs": {"health": NaN}})", "write null for NaN"},
        {R"({"t": 0, "inputs": {"health": -Infinity}})", "write 1e39"},
        {R"({"t": 0, "inputs": {"health": True}})", "lower case"},
        {R"({"t": 0, "inputs": {"health": 1e999}})", R"("1e999" is too large)"},
        {R"({"t": 0, "targets": {"enemis": []}})", R"(did you mean "enemies"?)"},
        {R"({"t": 0, "targets": {"enemies": [7]}})", "a list of objects, but holds 7"},
        {R"({"t": 0, "targets": {"enemies": [{}]}})", R"(needs "id")"},
        {R"({"t": 0, "targets": {"enemies": [{"id": 0.5}]}})", "not 0.5"},
        {R"({"t": 0, "targets": {"enemies": [{"id": 7}, {"id": 7.0}]}})", R"(the id 7 is in "enemies" twice)"},
        {R"({"t": 0, "targets": {"enemies": [{"id": 7, "treat": 1}]}})", R"(did you mean "threat"?)"},
        {R"({"t": 0, "enable": "medic"})", "a list of names"},
        {R"({"t": 0, "disable": ["Medic"]})", R"(did you mean "medic"?)"},
        {R"({"t": 0, "finish": [{"behavior": "flee"}]})", R"(needs "outcome")"},
        {R"({"t": 0, "finish": [{"behavior": "flee", "outcome": "timed_out"}]})", R"("done" or "failed")"},
        {R"({"t": 0, "change": {"max_active": 9}})", "from 1 to 8, not 9"},
        {R"({"t": 0, "change": {"priority": {"flee": "hihg"}}})", R"(did you mean "high"?)"},
        {R"({"t": 0, "claims": [{"behavior": "flee", "status": "taken"}]})", R"(has no "claim")"},
        {R"({"t": 0, "claims": [{"behavior": "revive", "status": "taken"}]})", R"(needs "target")"},
        {R"({"t": 0, "expect": 3})", "or a list of them"},
        {R"({"t": 0, "expect": ["flee", "flee"]})", "twice"},
        {R"({"t": 0, "expect": [{"behavior": "flee", "target": 1}]})", "has no targets"},
        {with_enemies(limits::targets + 1), R"("enemies" has more targets than the limit of 4096)"},
        {std::string(100'000, '['), "deeper than the limit of 16"},
        {std::string(limits::scenario_line_bytes + 1, ' '), "longer than the limit of 4 MiB"},
    };
    for (const auto& [text, cause] : mistakes) {
        const std::string error = error_of("{\"t\": 0}\r\n\r\n" + text);
        EXPECT_TRUE(error.starts_with("s.jsonl:3:")) << error;
        EXPECT_NE(error.find(cause), std::string::npos) << error << "\nlacks: " << cause;
    }
}

TEST_F(Scenario, ReadsUtf16AndNamesAChangeOfEncoding) {
    const std::string narrow = "\r\n{\"t\": 5}\r\n";
    std::string wide = "\xFF\xFE";
    for (const char character : narrow) {
        wide += {character, '\0'};
    }
    EXPECT_EQ(read(wide), read(narrow));
    EXPECT_EQ(error_of(narrow + wide), "s.jsonl:3:1: the file changes to UTF-16 here; save all of it as UTF-8");
    EXPECT_EQ(error_of(wide + "{"), "s.jsonl:3:1: the file looks like UTF-16 but is damaged here; save it as UTF-8");
}

TEST_F(Scenario, ReadsNoFurtherThanTheLineThatItReturns) {
    std::istringstream input{"{\"t\": 0}\nrest"};
    ScenarioReader reader{definition, input, "pipe"};
    ASSERT_TRUE(reader.next().value());
    EXPECT_EQ(input.peek(), 'r');
    EXPECT_FALSE(reader.next());
    EXPECT_FALSE(reader.next().value());
}

TEST_F(Scenario, PlaysAFullGroup) {
    EXPECT_EQ(active_after(with_enemies(limits::targets)), "shoot:0");
}

TEST_F(Scenario, KeepsInputsForEachBotAndReplacesAGroupWhole) {
    EXPECT_EQ(active_after(R"({"t": 0, "inputs": {"health": 5}, "targets": {"enemies": [{"id": 7, "threat": 0}]}})"),
              "flee");
    EXPECT_EQ(active_after(R"({"t": 0, "bot": 2})"), "stroll");
    EXPECT_EQ(active_after(R"({"t": 1})"), "flee");
    EXPECT_EQ(active_after(R"({"t": 2, "inputs": {"health": 50}})"), "stroll");
    EXPECT_EQ(active_after(R"({"t": 3, "targets": {"enemies": [{"id": 7}]}})"), "shoot:7");
    EXPECT_EQ(active_after(R"({"t": 4})"), "shoot:7");
}

TEST_F(Scenario, LetsDisableBeatEnable) {
    const SetId medic = definition->set("medic").value();
    EXPECT_TRUE(play(R"({"t": 0, "enable": ["medic"]})").before.is_enabled(medic));
    EXPECT_FALSE(play(R"({"t": 1, "disable": ["medic"], "enable": ["medic"]})").before.is_enabled(medic));
}

TEST_F(Scenario, AppliesEachChangeUntilItIsCleared) {
    EXPECT_EQ(active_after(R"({"t": 0, "change": {"weight_scale": {"休む": 4}}})"), "休む");
    EXPECT_EQ(active_after(R"({"t": 1, "change": {"priority": {"stroll": "high"}}})"), "stroll");
    EXPECT_EQ(active_after(R"({"t": 2, "change": {"max_active": 2}})"), "stroll 休む");
    EXPECT_EQ(active_after(R"({"t": 3, "change": {"excludes": {"low": ["high"]}, "allows": {"low": ["high"]}}})"),
              "stroll");
    EXPECT_EQ(active_after(R"({"t": 4, "change": {"allows": {"high": ["low"]}}})"), "stroll 休む");
    EXPECT_EQ(active_after(R"({"t": 5, "change": {"exclusive": {"high": true}}})"), "stroll");
    const PlayedThink cleared = play(R"({"t": 6, "change": {"max_active": 3, "clear": true}})");
    EXPECT_EQ(cleared.before.state().changes, Changes{.max_active = 3});
}

TEST_F(Scenario, ChangesNothingWhenALineIsRefused) {
    play(R"({"t": 0})");
    const BrainState before = player.brain(1)->state();
    const Result<PlayedThink> refused = player.play(read("\n"
                                                         R"({"t": 5, "enable": ["medic"], "inputs": {"health": 1},)"
                                                         R"( "change": {"weight_scale": {"flee": -1}}})")[0]);
    ASSERT_FALSE(refused);
    EXPECT_TRUE(to_string(refused.errors()).starts_with("s.jsonl:2: "));
    EXPECT_EQ(player.brain(1)->state(), before);
    EXPECT_EQ(active_after(R"({"t": 6})"), "stroll");
    EXPECT_EQ(player.brain(2), nullptr);
}

TEST_F(Scenario, KeepsClaimsUntilTheyAreReplaced) {
    EXPECT_EQ(play(R"({"t": 0, "enable": ["medic"], "targets": {"wounded": [{"id": 3}]}})").thought.claims.size(), 1U);
    EXPECT_EQ(active_after(R"({"t": 1, "claims": [{"behavior": "revive", "target": 3, "status": "Granted"}]})"),
              "revive:3");
    EXPECT_EQ(active_after(R"({"t": 2})"), "revive:3");
    EXPECT_EQ(active_after(R"({"t": 3, "claims": [{"behavior": "revive", "target": 3, "status": "taken"}]})"),
              "stroll");
    EXPECT_TRUE(play(R"({"t": 4, "claims": []})").senses.claims().empty());
}

TEST_F(Scenario, GivesALazyValueOnlyWhenTheThinkAsks) {
    const InputId path = definition->input("path").value();
    const PlayedThink healthy = play(R"({"t": 0, "inputs": {"path": 0}})");
    EXPECT_TRUE(healthy.asked.empty());
    EXPECT_FALSE(healthy.senses.get(path));

    const PlayedThink hurt = play(R"({"t": 1, "inputs": {"health": 5}})");
    EXPECT_EQ(hurt.asked, std::vector{Question{.input = path}});
    EXPECT_EQ(hurt.senses.get(path), 0);
    Workspace workspace;
    EXPECT_EQ(hurt.explain(workspace).thought, hurt.thought);

    EXPECT_EQ(active_after(R"({"t": 2, "targets": {"enemies": [{"id": 9, "threat": 1, "in_sight": 0}, {"id": 4}]}})"),
              "shoot:4");
}

TEST_F(Scenario, AsksEverythingForAWatchedBot) {
    player = ScenarioPlayer{definition, {.ask_all = true}};
    EXPECT_EQ(play(with_enemies(3)).asked.size(), 4U);
}

TEST_F(Scenario, ShowsAnObserverTheThinkThatItReturns) {
    struct Witness : Observer {
        void on_think(const Brain& before, Time, const Senses&, const Thought& thought) override {
            seen.emplace_back(before.state(), thought);
        }
        std::vector<std::pair<BrainState, Thought>> seen;
    } witness;
    play(R"({"t": 0})");
    player.workspace().set_observer(&witness);
    const PlayedThink played = play(R"({"t": 5, "finish": [{"behavior": "stroll", "outcome": "failed"}]})");
    ASSERT_EQ(witness.seen.size(), 1U);
    EXPECT_EQ(witness.seen[0].first, played.before.state());
    EXPECT_EQ(witness.seen[0].second, played.thought);
    EXPECT_EQ(played.thought.stopped[0].reason, StopReason::failed);
}

TEST_F(Scenario, MeetsAnExpectationOnlyWithExactlyThoseDecisions) {
    const Thought thought =
        play(R"({"t": 0, "change": {"max_active": 2}, "targets": {"enemies": [{"id": 7}]}, "expect": []})").thought;
    const auto holds = [&](const Thought& given, const std::string& expect) {
        return meets(given, read(R"({"t": 0, "expect": )" + expect + '}')[0].expect.value());
    };
    EXPECT_TRUE(holds(thought, R"(["stroll", "shoot"])"));
    EXPECT_TRUE(holds(thought, R"([{"behavior": "shoot", "target": 7}, {"behavior": "stroll", "target": null}])"));
    EXPECT_FALSE(holds(thought, R"([{"behavior": "shoot", "target": 8}, "stroll"])"));
    EXPECT_FALSE(holds(thought, R"(["shoot"])"));
    EXPECT_FALSE(holds(thought, R"(["shoot", "stroll", "flee"])"));
    EXPECT_FALSE(holds(thought, "[]"));
    EXPECT_TRUE(holds(Thought{}, "[]"));
    EXPECT_FALSE(holds(Thought{.refusal = Refusal::unanswered}, "[]"));
    EXPECT_FALSE(read(R"({"t": 0})")[0].expect);
}

TEST(ScenarioFile, PlaysAgainstItsExpectations) {
    const std::filesystem::path folder = RECKON_SOURCE_DIR "/tests/cli/data";
    std::size_t expectations = 0;

    const DefinitionPtr definition = load_definition(folder / "medic.toml").value();
    ScenarioReader reader = ScenarioReader::open(definition, folder / "ambush.jsonl").value();
    ScenarioPlayer player{definition};
    while (const std::optional<ScenarioLine> line = reader.next().value()) {
        const PlayedThink played = player.play(*line).value();
        if (line->expect) {
            EXPECT_TRUE(meets(played.thought, *line->expect)) << line->file << ':' << line->number;
            ++expectations;
        }
    }
    EXPECT_EQ(expectations, 2U);
}

} // namespace
} // namespace reckon
