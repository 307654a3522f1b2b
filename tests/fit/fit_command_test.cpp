#include <reckon/definition_file.hpp>
#include <reckon/fit.hpp>

#include "tests/cli/invoke.hpp"

#include <gtest/gtest.h>

#include <filesystem>
#include <fstream>
#include <set>
#include <sstream>

namespace reckon::cli {
namespace {

const std::string fitted_guard = R"toml(format = 2 # A guard.

[inputs]
health = { range = [0, 100], default = 100 }
rested = { type = "duration", default = "10s" }

[targets.enemies]
distance = { range = [0, 40] }

[kinds.coward]
weights = { attack = 0.3 }

[templates.calm]
weight = 0.2

[[behavior]]
name = "flee"
weight = 2.0   # Beats all.
considerations = [{ input = "health", below = 15 }]

[[behavior]]
name = "attack"
targets = "enemies"
weight = 0.6
considerations = [{ if = "target.distance < 20 and rested > 1s" }]

[[behavior]]
name = "heal"
considerations = [{ input = "health", curve = "linear", invert = true }]

[[behavior]]
name = "idle"
extends = "calm"
)toml";

class FitFolder : public testing::Test {
protected:
    FitFolder() {
        std::filesystem::create_directories(folder / "tests");
        put("bot.toml", fitted_guard);
    }
    ~FitFolder() override { std::filesystem::remove_all(folder); }

    [[nodiscard]] std::string at(const std::string& name) const { return (folder / name).string(); }
    void put(const std::string& name, const std::string& text) const {
        std::ofstream{at(name), std::ios::binary} << text;
    }

    [[nodiscard]] std::string text_of(const std::string& name) const {
        return (std::ostringstream{} << std::ifstream{at(name), std::ios::binary}.rdbuf()).str();
    }

    /// A scenario of one line. `distance` is that of its one enemy, if it is above 0.
    void expect(const std::string& name, const std::string& behavior, double health, double distance = 0,
                const std::string& more = {}) const {
        const std::string enemy = distance > 0 ? R"({"id": 7, "distance": )" + std::to_string(distance) + "}" : "";
        put("tests/" + name + ".jsonl", R"({"t": 0, "inputs": {"health": )" + std::to_string(health) +
                                            R"(}, "targets": {"enemies": [)" + enemy + R"(]}, "expect": [")" +
                                            behavior + "\"]" + more + "}\n");
    }

    /// Whatever else it finds, what it writes must pass the tests that it says pass.
    Invocation fit(std::vector<std::string> arguments = {}) const {
        arguments.insert(arguments.begin(), {"fit", at("bot.toml"), at("tests"), "-o", at("out.toml")});
        Invocation result = reckon(arguments);
        if (result.exit == Exit::success) {
            EXPECT_EQ(reckon({"test", at("out.toml"), at("tests")}).exit, Exit::success) << result.out;
        }
        return result;
    }

    static std::string edited(std::string text, const std::string& from, const std::string& to) {
        return text.replace(text.find(from), from.size(), to);
    }

    const std::filesystem::path folder =
        std::filesystem::path{testing::TempDir()} / ("reckon-fit-" + std::to_string(std::random_device{}()));
};

TEST_F(FitFolder, ChangesOnlyTheNumberAndSaysWhichTestsNeededIt) {
    expect("flees", "flee", 22);
    expect("stays", "heal", 29);
    const Invocation result = fit();
    EXPECT_EQ(result.exit, Exit::success);
    EXPECT_TRUE(has(result.out, "flee.health.below: 15 → 25  (" + at("bot.toml") + ":19)"));
    EXPECT_TRUE(has(result.out, "flees.jsonl"));
    EXPECT_FALSE(has(result.out, "stays.jsonl"));
    EXPECT_EQ(text_of("out.toml"), edited(fitted_guard, "below = 15", "below = 25"));
    EXPECT_EQ(text_of("bot.toml"), fitted_guard);
}

TEST_F(FitFolder, FindsANarrowGapAndKeepsClearOfItsEdges) {
    expect("flees", "flee", 23.42);
    expect("stays", "heal", 23.48);
    EXPECT_TRUE(has(fit().out, "15 → 23.45 "));
}

TEST_F(FitFolder, MovesNumbersAndDurationsInAFormula) {
    expect("far", "attack", 100, 27);
    put("tests/tired.jsonl",
        R"({"t": 0, "inputs": {"rested": "700ms"}, "targets": {"enemies": [{"id": 7, "distance": 5}]}, "expect": ["attack"]})");
    EXPECT_EQ(fit().exit, Exit::success);
    EXPECT_EQ(text_of("out.toml"), edited(fitted_guard, "< 20 and rested > 1s", "< 30 and rested > 500ms"));
}

TEST_F(FitFolder, MakesTwoEditsWhereNeitherHelpsAlone) {
    expect("both", "attack", 30, 27);
    const Invocation result = fit();
    EXPECT_EQ(result.exit, Exit::success);
    EXPECT_TRUE(has(result.out, "2 edits: 1 of 1 failing test now passes"));
}

TEST_F(FitFolder, MovesTheWeightOfAKindOrATemplate) {
    expect("coward", "attack", 50, 5, R"(, "kind": "coward")");
    expect("idles", "idle", 72);
    const Invocation result = fit({"--lock", "heal", "--move", "coward", "--move", "calm"});
    EXPECT_TRUE(has(result.out, "coward.attack.weight: 0.3 → "));
    EXPECT_TRUE(has(result.out, "calm.weight: 0.2 → "));
}

TEST_F(FitFolder, LeavesLockedNumbersAndSaysWhenOneIsNeeded) {
    expect("attacks", "attack", 30, 5);
    EXPECT_TRUE(has(fit({"--lock", "weights"}).out, "heal.health."));
    EXPECT_TRUE(has(fit({"--lock", "heal"}).out, "attack.weight: 0.6 → "));
    const Invocation stuck = fit({"--move", "gates"});
    EXPECT_EQ(stuck.exit, Exit::check_failed);
    EXPECT_TRUE(has(stuck.out, "it needs a number that may not move"));
    const Invocation misspelt = fit({"--lock", "atack"});
    EXPECT_EQ(misspelt.exit, Exit::bad_input);
    EXPECT_TRUE(has(misspelt.err, R"(did you mean "attack"?)"));
}

TEST_F(FitFolder, NamesTestsThatContradictEachOtherAndFixesTheRest) {
    expect("a", "flee", 40);
    expect("b", "heal", 30);
    expect("bystander", "idle", 100);
    expect("far", "attack", 100, 27);
    const Invocation result = fit({"--move", "gates", "--json"});
    EXPECT_EQ(result.exit, Exit::check_failed);
    EXPECT_TRUE(has(result.out, R"("contradicts": [")" + at("tests/b.jsonl") + "\"]"));
    EXPECT_EQ(text_of("out.toml"), edited(fitted_guard, "< 20", "< 30"));
}

TEST_F(FitFolder, NamesWhatNoNumberChanges) {
    expect("nobody", "attack", 100);
    const Invocation result = fit();
    EXPECT_EQ(result.exit, Exit::check_failed);
    EXPECT_TRUE(has(result.out, "no number can pass it: attack has no such candidate"));
    EXPECT_FALSE(std::filesystem::exists(at("out.toml")));
}

TEST_F(FitFolder, KeepsARuleThatNoTestTouches) {
    put("bot.toml", fitted_guard + "\n[[rule]]\nname = \"brave\"\nnever = \"flee\"\nif = \"health > 23.5\"\n");
    expect("flees", "flee", 22);
    EXPECT_EQ(fit().exit, Exit::success);
    EXPECT_EQ(reckon({"check", at("out.toml")}).exit, Exit::success) << text_of("out.toml");
}

TEST_F(FitFolder, ChoosesTheEditThatFlipsFewestKeptThinks) {
    expect("attacks", "attack", 30, 5);
    // Alone, either weight would do. These thinks leave attack no room to rise, or heal none to fall.
    for (
        const auto& [line, moved] :
        {std::pair{R"("inputs": {"health": 79}})", "attack.weight"},
         std::pair{
             R"("inputs": {"health": 10}, "change": {"weight_scale": {"flee": 0.305, "heal": 0}}, "targets": {"enemies": [{"id": 7, "distance": 5}]}})",
             "heal.weight"}}) {
        put("match.jsonl", std::string{R"({"t": 0, )"} + line + "\n");
        ASSERT_EQ(reckon({"run", at("bot.toml"), at("match.jsonl"), "--record", at("match.recording")}).exit,
                  Exit::success);
        const Invocation result = fit({"--keep", at("match.recording"), "--move", "weights"});
        EXPECT_TRUE(result.out.starts_with(moved)) << result.out;
        EXPECT_TRUE(has(result.out, "0 of 1 kept think"));
    }
}

TEST_F(FitFolder, OpensAGateEarlyEnoughForADelay) {
    put("bot.toml", edited(fitted_guard, "weight = 0.6", "weight = 0.6\ndelay = \"300ms\""));
    put("tests/approach.jsonl", R"({"t": 0, "targets": {"enemies": [{"id": 7, "distance": 38}]}}
{"t": 400, "targets": {"enemies": [{"id": 7, "distance": 22}]}, "expect": ["attack"]})");
    EXPECT_EQ(fit().exit, Exit::success);
}

TEST_F(FitFolder, FitsToARecordingAndToAStatedExpectation) {
    std::string lines;
    for (int health = 1; health < 100; ++health) {
        lines += R"({"t": 0, "bot": )" + std::to_string(health) + R"(, "inputs": {"health": )" +
                 std::to_string(health) + "}}\n";
    }
    put("match.jsonl", lines);
    reckon({"run", at("bot.toml"), at("match.jsonl"), "--record", at("tests/match.recording")});
    put("bot.toml", edited(fitted_guard, "below = 15", "below = 33"));
    EXPECT_EQ(fit().exit, Exit::success);
    EXPECT_EQ(text_of("out.toml"), fitted_guard);

    put("bot.toml", fitted_guard);
    std::filesystem::rename(at("tests/match.recording"), at("match.recording"));
    reckon({"snapshot", at("match.recording"), "--bot", "12", "--at", "0", "--expect-not", "flee", "-o",
            at("tests/calm.snapshot")});
    EXPECT_TRUE(has(fit({"--keep", at("match.recording"), "--move", "gates"}).out, "flee.health.below: 15 → 11 "));
}

TEST_F(FitFolder, DoesNotCountOnAWaitThatASnapshotCannotShow) {
    put("bot.toml", edited(fitted_guard, "weight = 0.6", "weight = 0.6\ndelay = \"300ms\""));
    put("match.jsonl", R"({"t": 0}
{"t": 500, "inputs": {"health": 50}, "targets": {"enemies": [{"id": 7, "distance": 21}]}})");
    reckon({"run", at("bot.toml"), at("match.jsonl"), "--record", at("match.recording")});
    reckon({"snapshot", at("match.recording"), "--at", "500", "--expect-not", "heal", "-o", at("tests/no.snapshot")});
    const Invocation result = fit();
    EXPECT_EQ(result.exit, Exit::success);
    EXPECT_FALSE(has(result.out, "attack"));
}

TEST_F(FitFolder, WritesOnlyWhereItIsAsked) {
    expect("flees", "flee", 22);
    expect("stays", "heal", 29);
    put("main.toml", "format = 2\ninclude = [\"bot.toml\"]\n");
    const std::string main = text_of("main.toml");
    EXPECT_TRUE(has(reckon({"fit", at("main.toml"), at("tests")}).out, "Nothing was written"));
    EXPECT_EQ(reckon({"fit", at("main.toml"), at("tests"), "-o", at("bot.toml")}).exit, Exit::bad_input);
    EXPECT_EQ(reckon({"fit", at("main.toml"), at("tests"), "-o", at("tests/flees.jsonl")}).exit, Exit::bad_input);
    EXPECT_EQ(reckon({"fit", at("main.toml"), at("tests"), "-o", at("out.toml")}).exit, Exit::success);
    EXPECT_EQ(reckon({"test", at("out.toml"), at("tests")}).exit, Exit::success);
    EXPECT_EQ(text_of("bot.toml"), fitted_guard);
    EXPECT_EQ(reckon({"fit", at("main.toml"), at("tests"), "-o", at("main.toml")}).exit, Exit::success);
    EXPECT_EQ(text_of("main.toml"), main);
    EXPECT_EQ(text_of("bot.toml"), edited(fitted_guard, "below = 15", "below = 25"));
}

TEST_F(FitFolder, LocksAnInputWhereverItIsCompared) {
    expect("far", "attack", 100, 27);
    EXPECT_TRUE(has(fit().out, "attack.target.distance.below: 20 → "));
    EXPECT_EQ(fit({"--lock", "flee, target.distance"}).exit, Exit::check_failed);
    EXPECT_TRUE(has(fit({"--lock", "speed"}).err, "among the names are flee.weight"));
}

TEST_F(FitFolder, DoesNotPassATestByKillingABehavior) {
    put("tests/calm.jsonl", R"({"t": 0, "inputs": {"health": 0}, "expect_not": "flee"})");
    put("bot.toml", fitted_guard.substr(0, fitted_guard.find("[targets")) +
                        "[[behavior]]\nname = 'flee'\nconsiderations = [{ input = 'health', below = 15 }]\n");
    const Invocation result = fit();
    EXPECT_EQ(result.exit, Exit::check_failed);
    EXPECT_TRUE(has(result.out, "but then"));
}

TEST_F(FitFolder, DoesNotPassATestByATie) {
    put("bot.toml", edited(fitted_guard, R"({ if = "target.distance < 20 and rested > 1s" })",
                           R"({ input = "target.distance", curve = "linear" })"));
    put("tests/near.jsonl",
        R"({"t": 0, "targets": {"enemies": [{"id": 1, "distance": 20}, {"id": 2, "distance": 30}]}, "expect": "attack on 1"})");
    EXPECT_EQ(fit({"--move", "y_shift"}).exit, Exit::check_failed);
}

TEST_F(FitFolder, KeepsTheLinesThatPassInAScenarioThatCannot) {
    put("tests/mixed.jsonl", R"({"t": 0, "bot": 1, "inputs": {"health": 30}, "expect": "heal"}
{"t": 0, "bot": 2, "inputs": {"health": 40}, "expect": "flee"}
{"t": 0, "bot": 3, "targets": {"enemies": [{"id": 7, "distance": 27}]}, "expect": "attack"})");
    const Invocation result = fit({"--move", "gates"});
    EXPECT_EQ(result.exit, Exit::check_failed);
    EXPECT_TRUE(has(result.out, "line 2: it contradicts line 1"));
    EXPECT_EQ(text_of("out.toml"), edited(fitted_guard, "< 20", "< 30"));
}

TEST_F(FitFolder, NamesTheRuleThatATestContradicts) {
    put("bot.toml", fitted_guard + "\n[[rule]]\nname = \"brave\"\nnever = \"flee\"\nif = \"health > 20\"\n");
    expect("flees", "flee", 22);
    EXPECT_TRUE(has(fit().out, R"(contradicts the rule "brave")"));
}

TEST_F(FitFolder, RefusesADamagedTest) {
    put("tests/bad.jsonl", R"({"t": 0, "expect": ["flea"]})");
    const Invocation result = fit();
    EXPECT_EQ(result.exit, Exit::bad_input);
    EXPECT_TRUE(has(result.err, "bad.jsonl:1"));
}

TEST_F(FitFolder, GivesAConfirmedResultWheneverItIsStopped) {
    expect("flees", "flee", 22);
    expect("both", "attack", 40, 27);
    expect("stays", "heal", 29);
    const DefinitionPtr definition = load_definition(at("bot.toml")).value();
    const std::vector<std::filesystem::path> tests = find_tests({{folder / "tests"}}).value().tests;
    std::set<std::size_t> fixed;
    for (int calls = 1; calls < 3000; calls *= 2) {
        const Fit result = reckon::fit(definition, tests,
                                       {.progress = [left = calls](const FitProgress&) mutable { return --left > 0; }})
                               .value();
        const auto fails = [&](const auto& test) {
            return run_test(result.definition, test).status != TestStatus::passed;
        };
        EXPECT_EQ(std::ranges::count_if(tests, fails), std::ssize(result.unfit));
        EXPECT_EQ(result.fixed.size() + result.unfit.size(), 2U);
        EXPECT_TRUE(result.stopped || result.unfit.empty());
        fixed.insert(result.fixed.size());
    }
    EXPECT_EQ(fixed, (std::set<std::size_t>{0, 1, 2}));
    EXPECT_EQ(reckon::fit(definition, tests).value().edits, reckon::fit(definition, tests).value().edits);
}

} // namespace
} // namespace reckon::cli
