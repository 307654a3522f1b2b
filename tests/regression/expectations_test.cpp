// Snapshots and scenario lines that expect part of a decision.

#include <reckon/carry.hpp>
#include <reckon/expectations.hpp>
#include <reckon/regression.hpp>

#include "tests/regression/fixture.hpp"
#include "tests/support/cases.hpp"
#include "tests/support/mentions.hpp"
#include "tests/support/random_world.hpp"

namespace reckon::test {
namespace {

const std::string gunner = R"(format = 2
max_active = 2
[inputs]
ammo = { range = [0, 10], default = 5 }
lonely = { lazy = true, default = 0 }
[targets.enemies]
distance = { range = [0, 100] }
visible = { lazy = true, default = 1 }
[targets.items]
[targets.spots]
positions = { shape = "ring", radius = 2, spacing = 2 }
[priorities]
hands = { rank = 2 }
feet = { rank = 1 }
[[behavior]]
name = "gun"
type = "Fire"
priority = "hands"
targets = "enemies"
weight = 0.5
considerations = [{ input = "target.distance", curve = "linear", invert = true }]
[[behavior]]
name = "laser"
type = "Fire"
priority = "hands"
targets = "enemies"
delay = "300ms"
considerations = [{ input = "ammo", above = 7 }]
[[behavior]]
name = "knife"
type = "Fire"
priority = "hands"
targets = "enemies"
weight = 0.2
considerations = [{ input = "target.visible", is = true }]
[[behavior]]
name = "walk"
priority = "feet"
weight = 0.6
[[behavior]]
name = "fetch"
priority = "feet"
targets = "items"
claim = {}
weight = 0.3
[[behavior]]
name = "regroup"
priority = "feet"
weight = 0.4
considerations = [{ input = "lonely", is = true }]
[[behavior]]
name = "hide"
priority = "feet"
targets = "spots"
weight = 0.1
)";

/// A gunner's second think, with more keys for both lines. It runs `gun` on 7 and `walk`, unless they say otherwise.
std::string gunner_lines(const std::string& keys = {}, const std::string& last_keys = {}) {
    return R"({"t": 0, "targets": {"enemies": [{"id": 7, "distance": 10}, {"id": 8, "distance": 50}], )"
           R"("items": [{"id": 3}, {"id": 4}], "spots": {"around": [0, 0]}})" +
           keys + "}\n" + R"({"t": 100)" + last_keys + "}\n";
}

Snapshot gunner_expecting(std::vector<Expectation> expectations, const std::string& keys = {}) {
    Snapshot snapshot = play(gunner, gunner_lines(keys));
    snapshot.annotations = {{7, "Wolf in a cave"}, {8, "Bear"}};
    snapshot.expectations = std::move(expectations);
    return snapshot;
}

/// `passed`, `failed`, `error`, or what it lacks.
std::string outcome_under(const std::string& text, const Snapshot& snapshot, const Assumptions& assumptions = {}) {
    const TestResult result = test_snapshot(parsed(text), snapshot, {.diff = {.assumptions = assumptions}});
    return result.status == TestStatus::undecidable ? result.diff.lacking.at(0).lacking
                                                    : std::string{to_string(result.status)};
}

const std::string gunner_with_laser = edited(gunner, "above = 7", "above = 2");

TEST(Expectation, IsMetByWhatItNamesAndNothingElse) {
    const Snapshot think = gunner_expecting({});
    const auto says = [&](const Expectation& one) {
        return describe(*think.before.definition(), one) + (meets(think.before, think.thought, one) ? ": yes" : ": no");
    };
    EXPECT_EQ(says({true, "gun"}), "gun runs: yes");
    EXPECT_EQ(says({true, "Fire", 7, "hands"}), "Fire runs on 7 in hands: yes");
    EXPECT_EQ(says({true, "gun", 8}), "gun runs on 8: no");
    EXPECT_EQ(says({false, "gun", {}, "feet"}), "gun does not run in feet: yes");
    EXPECT_EQ(says({false, "hide", position_id({2, 0})}), "hide does not run on (2, 0): yes");
    EXPECT_EQ(says({false, "", {}, "feet"}), "nothing runs in feet: no");
    EXPECT_EQ(says({true, "", 7}), "something runs on 7: yes");
}

TEST(Expectation, IsKeptByBothFormsOfASnapshot) {
    const std::vector<Expectation> stated{{true, "hide", position_id({2, 0})},
                                          {true, "not \"yet\" there", UINT64_MAX},
                                          {false, "", {}, "hands"},
                                          {false}};
    for (const SnapshotForm form : {SnapshotForm::text, SnapshotForm::binary}) {
        const std::string bytes = snapshot_bytes(gunner_expecting(stated), form).value();
        EXPECT_EQ(parse_snapshot(bytes, {}).value().expectations, stated);
    }
}

TEST(Expectation, CanBeTypedIntoASnapshot) {
    const std::string text = snapshot_bytes(gunner_expecting({}), SnapshotForm::text).value();
    const auto typed = [&](const std::string& lines) {
        return parse_snapshot(edited(text, "now = ", lines + "\nnow = "), "a.snapshot");
    };
    const std::vector<Expectation> stated{{true, "gun", 7},
                                          {false, "", {}, "feet"},
                                          {true, "hide", position_id({0, -2}), "feet"},
                                          {false, "laser", 8, "hands"}};
    EXPECT_EQ(typed(R"toml(expect = ["gun on Wolf in a cave", "nothing in feet", "hide on (0, -2) in feet"]
                       expect_not = "laser in hands on Bear")toml")
                  .value()
                  .expectations,
              stated);
    const std::string error = to_string(typed(R"(expect = "gun on Baer")").errors());
    EXPECT_TRUE(mentions(error, "a.snapshot:3:"));
    EXPECT_TRUE(mentions(error, R"(did you mean "Bear"?)"));
}

TEST(ExpectingSnapshot, FailsOnTheBugAndPassesOnAFixThatEndsADelay) {
    const Snapshot snapshot = gunner_expecting({{true, "laser"}});
    EXPECT_EQ(outcome_under(gunner, snapshot), "failed");
    EXPECT_EQ(outcome_under(gunner_with_laser, snapshot), "passed");
    EXPECT_EQ(outcome_under(gunner_with_laser, snapshot, {{"laser.waited", false}}), "failed");
    EXPECT_EQ(outcome_under(gunner_with_laser, gunner_expecting({})), "laser.waited");
    EXPECT_EQ(outcome_under(gunner_with_laser, gunner_expecting({{true, "gun"}})), "laser.waited");
    EXPECT_EQ(outcome_under(gunner_with_laser, gunner_expecting({{true, "Fire"}})), "passed");

    const Carried carried = Carrier::create(parsed(gunner_with_laser)).value().carry(snapshot).value();
    EXPECT_EQ(carried.snapshot.expectations, snapshot.expectations);
    EXPECT_TRUE(meets(carried.snapshot.before, carried.snapshot.thought, snapshot.expectations[0]));
}

TEST(ExpectingSnapshot, KeepsAWaitOnlyIfNothingElseIsInTheWay) {
    const std::string loaded = R"(, "inputs": {"ammo": 9})";
    const Snapshot slow = gunner_expecting({{true, "laser"}}, loaded);
    EXPECT_EQ(outcome_under(gunner, slow), "failed");
    EXPECT_EQ(outcome_under(edited(gunner, "300ms", "100ms"), slow), "passed");

    const std::string weak = with(gunner, "laser", "weight = 0.1");
    Snapshot outscored = play(weak, gunner_lines(loaded));
    outscored.expectations = {{true, "laser"}};
    EXPECT_EQ(outcome_under(weak, outscored), "failed");
    EXPECT_EQ(outcome_under(gunner, outscored), "passed");
}

TEST(ExpectingSnapshot, GetsAnOpenClaimButNotOneThatIsTaken) {
    const std::string greedy = edited(gunner, "weight = 0.3", "weight = 3");
    EXPECT_EQ(outcome_under(gunner, gunner_expecting({{true, "fetch"}})), "failed");
    EXPECT_EQ(outcome_under(greedy, gunner_expecting({{true, "fetch"}})), "passed");
    EXPECT_EQ(outcome_under(greedy, gunner_expecting({{true, "walk"}})), "fetch.claim");
    const std::string taken = R"(, "claims": [{"behavior": "fetch", "target": 3, "status": "taken"}])";
    EXPECT_EQ(outcome_under(greedy, gunner_expecting({{true, "fetch", 3}}, taken)), "failed");
    EXPECT_EQ(outcome_under(greedy, gunner_expecting({{true, "fetch", 4}}, taken)), "passed");
}

TEST(ExpectingSnapshot, IsNotBrokenByAnEditInAnotherPriority) {
    const Snapshot hands = gunner_expecting({{true, "gun", 7}});
    const Snapshot feet = gunner_expecting({{true, "walk"}});
    const std::string asks_lonely = edited(gunner, "weight = 0.4", "weight = 4");
    const std::string asks_visible = edited(gunner, "weight = 0.2", "weight = 2");
    EXPECT_EQ(outcome_under(asks_lonely, hands), "passed");
    EXPECT_EQ(outcome_under(edited(gunner, "weight = 0.3", "weight = 3"), hands), "passed");
    EXPECT_EQ(outcome_under(edited(gunner, "radius = 2", "radius = 4"), hands), "passed");
    EXPECT_EQ(outcome_under(asks_visible, feet), "passed");
    EXPECT_EQ(outcome_under(gunner_with_laser, feet), "passed");
    EXPECT_EQ(outcome_under(asks_lonely, feet), "lonely");
    EXPECT_EQ(outcome_under(asks_visible, hands), "enemies.visible");
    // Here the feet do depend on the hands.
    const std::string follows = with(asks_visible, "walk", R"(considerations = [{ if = "chosen.hands == 'gun'" }])");
    EXPECT_EQ(outcome_under(follows, feet), "enemies.visible");
}

TEST(ExpectingSnapshot, IsDecidedWhereOnlyWhatRunsInsteadIsUnknown) {
    const std::string no_gun = edited(gunner, "weight = 0.5", "weight = 0");
    EXPECT_EQ(outcome_under(no_gun, gunner_expecting({{false, "gun"}})), "passed");
    EXPECT_EQ(outcome_under(no_gun, gunner_expecting({{true, "gun"}})), "failed");
    EXPECT_EQ(outcome_under(no_gun, gunner_expecting({{false, "", {}, "hands"}})), "enemies.visible");
    EXPECT_EQ(outcome_under(edited(gunner, "weight = 0.2", "weight = 2"), gunner_expecting({{true, "Fire"}})),
              "passed");
}

TEST(ExpectingSnapshot, IsAnErrorIfTheDefinitionLacksItsName) {
    const TestResult result =
        test_snapshot(parsed(edited(gunner, R"("gun")", R"("guns")")), gunner_expecting({{false, "gun"}}));
    EXPECT_EQ(result.status, TestStatus::error);
    EXPECT_TRUE(mentions(to_string(result.errors), R"(did you mean "guns"?)"));
    EXPECT_EQ(outcome_under(gunner, gunner_expecting({{false, "", {}, "mouth"}})), "error");
    EXPECT_EQ(outcome_under(gunner, gunner_expecting({{false, "gun", 3}})), "error");
}

TEST(ExpectingSnapshot, NamesOnlyTheEditThatBrokeIt) {
    const std::string text = edited(edited(gunner, "weight = 0.1", "weight = 7"), "weight = 0.5", "weight = 0.25");
    const std::string all_known = R"(, "inputs": {"ammo": 9})";
    Snapshot snapshot = play(edited(gunner, "delay = \"300ms\"", "weight = 0.3"), gunner_lines(all_known));
    snapshot.expectations = {{true, "gun"}};
    const Diff found = diff(snapshot, parsed(edited(text, "delay = \"300ms\"", "weight = 0.3"))).value();
    ASSERT_EQ(found.flips.at(0).examples.size(), 1U);
    EXPECT_EQ(found.flips[0].examples[0].flip.cause.change, "gun: weight 0.5 → 0.25");
    EXPECT_EQ(label(found.flips[0]), "expected that gun runs");
}

/// The truth is the same think with every lazy input given.
TEST(ExpectingSnapshot, IsNeverJudgedWronglyForWantOfLazyInputs) {
    std::size_t decided_though_refused = 0;
    for (std::uint64_t seed = 0; seed < cases(60U); ++seed) {
        RandomWorld world{seed, 3, Features::format_2};
        const DefinitionPtr& definition = world.definition;
        if (definition->behaviors().size() > 12) {
            continue;
        }
        Workspace workspace;
        Brain brain{definition, 1};
        world.play(brain, workspace, Lazy::given, 5);
        Snapshot whole{brain, world.now, Senses{definition}};
        world.step();
        whole.now = world.now;
        world.fill(whole.senses, Lazy::given);
        whole.thought = brain.decide(world.now, whole.senses, workspace);
        Snapshot part = whole;
        world.fill(part.senses, Lazy::withheld);
        const bool is_refused = !brain.decide(world.now, part.senses, workspace);
        for (const BehaviorId behavior : is_refused ? definition->behaviors() : std::span<const BehaviorId>{}) {
            whole.expectations = part.expectations = {{false, std::string{definition->name(behavior)}}};
            const TestStatus found = test_snapshot(definition, part).status;
            if (found != TestStatus::undecidable) {
                ++decided_though_refused;
                const bool is_met = meets(brain, whole.thought, whole.expectations[0]);
                EXPECT_EQ(found, is_met ? TestStatus::passed : TestStatus::failed)
                    << "seed " << seed << ", " << definition->name(behavior);
            }
        }
    }
    EXPECT_GE(decided_though_refused, cases(30U));
}

TEST(ExpectingScenario, HoldsALineToItsParts) {
    const Folder folder;
    const auto run = [&](const std::string& keys, const std::string& text = gunner) {
        return cli::reckon({"test", folder.write("a.toml", text), folder.write("a.jsonl", gunner_lines({}, keys))});
    };
    EXPECT_EQ(run(R"(, "expect": "gun", "expect_not": ["laser", {"target": 8}])").exit, cli::Exit::success);
    EXPECT_EQ(run(R"(, "expect_runs": [{"behavior": "Fire", "target": 7}, "walk in feet"])").exit, cli::Exit::success);
    EXPECT_EQ(run(R"(, "expect": ["gun"])").exit, cli::Exit::check_failed);
    EXPECT_TRUE(mentions(run(R"(, "expect": "nothing in feet")").out, "nothing keeps walk from running"));
    EXPECT_TRUE(mentions(run(R"(, "expect": "gun on 8")").out, "it is weakest on target.distance"));
    EXPECT_TRUE(mentions(run(R"(, "expect_not": "lazer")").err, R"(a.jsonl:2: unknown behavior or type "lazer"; did)"));
    EXPECT_TRUE(mentions(run(R"(, "expect_not": "gun on 9")").err, "a.jsonl:2: the target 9 is not among the enemies"));

    const std::string cut = run(R"(, "expect": ["gun", "walk"])", edited(gunner, "weight = 0.5", "weight = 0.05")).out;
    EXPECT_TRUE(mentions(cut, "0.05, against 0.2"));
    EXPECT_FALSE(mentions(cut, "weakest"));
}

TEST(ExpectCommand, TurnsABugIntoATestThatUpdateLeavesAlone) {
    const Folder folder;
    const std::string recording = folder.record("a.recording", gunner, gunner_lines());
    const auto cut = [&](std::vector<std::string> words) {
        words.insert(words.begin(), {"snapshot", recording, "--at", "100", "-o", folder / "a.snapshot"});
        return cli::reckon(words);
    };
    EXPECT_TRUE(mentions(cut({"--expect-same", "feet"}).out, "The test passes now: walk runs in feet."));
    EXPECT_TRUE(mentions(cut({"--expect", "knife"}).out, "target.visible is not known"));
    EXPECT_TRUE(mentions(cut({"--expect", "gun", "--expect", "laser"}).err, "cannot be both"));
    EXPECT_TRUE(mentions(cut({"--expect", "gun", "--expect-not", "Fire"}).err, "cannot be both"));
    EXPECT_TRUE(mentions(cut({"--expect-not", "gun in feet"}).err, R"(is in the priority "hands")"));
    EXPECT_TRUE(mentions(cut({"--expect-not", "hide on 9,9"}).err, "(9, 9) is not among the spots"));
    EXPECT_TRUE(mentions(cut({"--expect", "laser", "--json"}).out, R"("status": "failed")"));
    EXPECT_TRUE(mentions(cut({"--expect", "laser", "--expect-not", "gun on 7"}).out, "The test fails now"));
    EXPECT_TRUE(mentions(cli::reckon({"show", folder / "a.snapshot"}).out, "laser runs, and gun does not run on 7"));

    const std::string scenario = folder.write("a.jsonl", gunner_lines({}, R"(, "expect": [], "expect_not": "gun")"));
    for (const std::string& file : {folder / "a.snapshot", scenario}) {
        const std::string before = bytes_of(file);
        const cli::Invocation update = cli::reckon({"test", folder.write("a.toml", gunner), file, "--update"});
        EXPECT_EQ(update.exit, cli::Exit::check_failed);
        EXPECT_TRUE(mentions(update.err, "not updated: it states what is right"));
        EXPECT_EQ(bytes_of(file), before);
    }
    EXPECT_EQ(cli::reckon({"test", folder.write("a.toml", gunner_with_laser), folder / "a.snapshot"}).exit,
              cli::Exit::success);
}

TEST(ExpectCommand, KeepsTheExpectationsWhenUpdateStoresAnAssumption) {
    const Folder folder;
    const Snapshot snapshot = gunner_expecting({{true, "knife"}});
    save_snapshot(snapshot, folder / "a.snapshot").value();
    const DefinitionPtr fixed = parsed(edited(gunner, "weight = 0.2", "weight = 2"));
    EXPECT_TRUE(run_test(fixed, folder / "a.snapshot").diff.lacking.at(0).is_lazy);
    EXPECT_EQ(update_test(fixed, folder / "a.snapshot", {.diff = {.assumptions = {{"enemies.visible", true}}}}).status,
              TestStatus::updated);
    EXPECT_EQ(load_snapshot(folder / "a.snapshot").value().expectations, snapshot.expectations);
    EXPECT_EQ(run_test(fixed, folder / "a.snapshot").status, TestStatus::passed);
    EXPECT_EQ(run_test(parsed(gunner), folder / "a.snapshot").status, TestStatus::failed);
}

} // namespace
} // namespace reckon::test
