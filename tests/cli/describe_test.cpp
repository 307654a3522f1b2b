#include <reckon/definition_file.hpp>
#include <reckon/describe.hpp>
#include <reckon/scenario.hpp>

#include <gtest/gtest.h>

#include <limits>
#include <map>
#include <sstream>

namespace reckon {
namespace {

struct Words {
    std::string sentence;
    std::map<std::string, std::string> results; ///< By label.
    std::vector<std::string> ranked;
    std::vector<std::string> rivals;
};

/// The wording of the think on one line of a scenario.
Words words_at(const DefinitionPtr& definition, ScenarioReader reader, std::uint32_t number) {
    ScenarioPlayer player{definition};
    for (std::uint32_t i = 1; i < number; ++i) {
        EXPECT_TRUE(player.play(reader.next().value().value()));
    }
    const PlayedThink played = player.play(reader.next().value().value()).value();
    Workspace workspace;
    const Explanation explanation = played.explain(workspace);
    const auto name = [&](std::size_t position) {
        return label(*definition, explanation.candidates[position].behavior, explanation.candidates[position].target);
    };
    Words words{describe(explanation, played.senses), {}, {}, {}};
    for (const std::size_t position : ranking(explanation)) {
        words.ranked.push_back(name(position));
        words.results[name(position)] = describe(explanation, played.senses, explanation.candidates[position]);
    }
    for (const std::size_t position : closest_rivals(explanation)) {
        words.rivals.push_back(name(position));
    }
    return words;
}

Words worked_case(const std::string& name, std::uint32_t line) {
    const std::string stem = RECKON_SOURCE_DIR "/tests/data/cases/" + name;
    const DefinitionPtr definition = load_definition(stem + ".toml").value();
    return words_at(definition, ScenarioReader::open(definition, stem + ".jsonl").value(), line);
}

Words first_think(const std::string& toml, const std::string& line) {
    const DefinitionPtr definition = parse_definition("format = 1\n" + toml, "test.toml").value();
    std::istringstream input{line};
    return words_at(definition, {definition, input, "test.jsonl"}, 1);
}

TEST(Describe, PhrasesAConsideration) {
    EXPECT_EQ(describe({.input = "health", .rule = Gate{.below = 20.0F}}), "health below 20");
    EXPECT_EQ(describe({.input = "in\ncombat", .rule = Gate{.is = false}}), "in\\ncombat is false");
    EXPECT_EQ(describe({.input = "mana", .rule = Gate{.above = 0.1F, .at_most = "cap", .when = When::starting}}),
              "mana above 0.1 and at most cap to start");
    EXPECT_EQ(describe({.input = "history.since_type", .rule = Gate{.at_least = Duration{1500}}, .of = "Cast"}),
              "history.since_type of Cast at least 1.5s");
    EXPECT_EQ(describe({.input = "target.distance", .rule = Curve{.kind = CurveKind::logistic, .invert = true}}),
              "target.distance, inverted logistic");
}

TEST(Describe, SpellsValuesInTheirOwnUnits) {
    const Consideration since{.input = "history.since_behavior", .rule = Gate{.above = Duration{1}}};
    EXPECT_EQ(value_text({.consideration = &since, .raw = 1200}), "1.2s");
    EXPECT_EQ(value_text({.consideration = &since, .raw = std::numeric_limits<double>::infinity()}), "never");
    EXPECT_EQ(value_text({.consideration = &since}), "not asked");
    EXPECT_EQ(score_text(0.8125F), "0.812");
    EXPECT_EQ(score_text(0), "0.000");
    EXPECT_EQ(score_text(2.5e-5F), "2.5e-05");
}

TEST(Describe, AConsiderationsLabelBeginsWithItsNameIfItHasOne) {
    Consideration consideration{.input = "health", .rule = Gate{.below = 20.0F}};
    EXPECT_EQ(label(consideration), "health below 20");
    consideration.name = "hurt";
    EXPECT_EQ(label(consideration), "hurt: health below 20");
}

TEST(Describe, NamesTheCauseOfEachResultOfTheWorkedCases) {
    struct Example {
        std::string name;
        std::uint32_t line;
        std::string candidate;
        std::string result;
    };
    for (const Example& example : std::vector<Example>{
             {"playerbot", 6, "flee", "vetoed: health is 20, needs below 20"},
             {"playerbot", 7, "fight", "overridden: by flee in priority fleeing"},
             {"playerbot", 5, "follow", "excluded: by fight in priority combat"},
             {"playerbot", 11, "gather", "outranked: travel took the last slot of max_active"},
             {"caster", 1, "bless on 6", "outscored: a tie goes to bless on 5, the lower id"},
             {"caster", 2, "bless on 6", "retry_after: 30s left"},
             {"caster", 5, "bolt on 1", "lower_tier: shield on 5 is in tier 1"},
             {"caster", 7, "bolt on 1", "cooldown: 500ms left"},
             {"caster", 7, "drink", "vetoed: in_combat is true, needs false (rest requires it)"},
             {"failures", 1, "fish", "disabled: the set fish is off"},
             {"failures", 2, "mine", "retry_after: it sits out this think"},
             {"failures", 9, "throw on 2", "cooldown: leaving throw on 1 would start one"},
             {"steadiness", 1, "hide", "vetoed: alarm is 0, where its curve gives 0"},
             {"steadiness", 3, "attack on 18446744073709551615",
              "outscored: by attack on 2, only through its momentum"},
             {"steadiness", 6, "hide", "committed: to loot on 31, 500ms left"},
             {"steadiness", 11, "hide", "below_min_score: needs 1.5"},
         }) {
        EXPECT_EQ(worked_case(example.name, example.line).results[example.candidate], example.result);
    }
}

TEST(Describe, NamesTheCausesOfDelaysClaimsDrawsAndBounds) {
    Words words =
        first_think(R"(
        inputs = { health = { default = 35 }, limit = { default = 20 }, broken = {} }
        priorities.only = { rank = 1, pick = "weighted", cutoff = 0.75 }
        behavior = [
            { name = "cheer", delay = ["2s", "2s"] }, { name = "gun", claim = {} },
            { name = "hack", claim = {}, tier = 1 },
            { name = "flee", considerations = [{ input = "health", below = "limit" }] },
            { name = "fix", considerations = [{ input = "broken", curve = "linear" }] },
            { name = "a" }, { name = "b" }, { name = "faint", weight = 0.5 }])",
                    R"({"t": 0, "inputs": {"broken": null}, "claims": [{"behavior": "gun", "status": "taken"}]})");
    EXPECT_EQ(words.results["cheer"], "delayed: 2s left");
    EXPECT_EQ(words.results["hack"], "awaiting_claim: it has no lease yet");
    EXPECT_EQ(words.results["gun"], "claim_taken: other bots hold every slot");
    EXPECT_EQ(words.results["flee"], "vetoed: health is 35, needs below limit (20)");
    EXPECT_EQ(words.results["fix"], "vetoed: broken is NaN");
    EXPECT_EQ(words.results["faint"], "outscored: under the cutoff, 0.75 of the best score");
    EXPECT_EQ(words.ranked[1], "hack") << "what the bot waits for is the closest to running";
    EXPECT_EQ(words.results[words.ranked[2]], "not_drawn: the draw went to " + words.ranked[0]);
}

TEST(Describe, SumsUpAThinkInOneSentence) {
    EXPECT_EQ(worked_case("playerbot", 1).sentence, "Starts idle.");
    EXPECT_EQ(worked_case("playerbot", 4).sentence,
              "Keeps follow rather than gather (excluded: by follow in priority follow).");
    EXPECT_EQ(worked_case("caster", 3).sentence, "Starts bolt on 1 rather than bolt on 2 (0.580 against 0.550).");
    EXPECT_EQ(worked_case("playerbot", 7).sentence,
              "Stops fight (overridden: by flee in priority fleeing) and starts flee.");
    EXPECT_EQ(
        worked_case("caster", 2).sentence,
        "Stops bless on 5 (timed_out) and runs nothing; the nearest loser is bless on 5 (retry_after: 30s left).");
    EXPECT_EQ(first_think("targets.foes = {}\nbehavior = [{ name = 'hit', targets = 'foes' }]", R"({"t": 0})").sentence,
              "Runs nothing: there is no candidate.");
}

TEST(Describe, RanksByPriorityAndPutsTheInterruptedDecisionFirstAmongRivals) {
    const Words words = worked_case("caster", 5);
    EXPECT_EQ(words.ranked, (std::vector<std::string>{"shield on 5", "bolt on 1", "bolt on 2", "bless on 5", "drink"}));
    EXPECT_EQ(words.rivals, std::vector<std::string>{"bolt on 1"});
}

} // namespace
} // namespace reckon
