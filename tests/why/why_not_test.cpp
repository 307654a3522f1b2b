#include <reckon/definition_file.hpp>
#include <reckon/what_if.hpp>
#include <reckon/why_not.hpp>

#include "tests/support/cases.hpp"
#include "tests/support/random_world.hpp"
#include "tests/why/stage.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace reckon::test {
namespace {

using namespace std::chrono_literals;
using Texts = std::vector<std::string>;

const std::string common = R"(
[inputs]
health = { range = [0, 100], default = 50 }
nerve = { range = [0, 1000], default = 20 }
armed = {}
quest = { range = [0, 3] }
path = { lazy = true }
[targets.enemies]
distance = { range = [0, 40] }
)";

/// The last think of a scenario, under a definition of `it` and a rival.
struct Case {
    Case(const std::string& it, const std::string& rival, const std::string& scenario = R"({"t": 0})")
        : definition(
              define(common + "[[behavior]]\nname = \"rival\"\n" + rival + "\n[[behavior]]\nname = \"it\"\n" + it)),
          think(play(definition, scenario)) {}

    [[nodiscard]] Result<WhyNot> ask(std::optional<TargetId> target = {}) const {
        return why_not(think.before, think.thought.time, think.senses, definition->behavior("it").value(), target);
    }

    [[nodiscard]] Texts remedies(std::optional<TargetId> target = {}) const {
        const WhyNot answer = ask(target).value();
        Texts texts;
        for (const InputRemedy& remedy : answer.inputs) {
            texts.push_back(describe(answer, remedy));
        }
        if (answer.weight) {
            texts.push_back(describe(answer, *answer.weight));
        }
        if (answer.wait) {
            texts.push_back(describe(answer, *answer.wait));
        }
        return texts;
    }

    [[nodiscard]] InputRef own(const char* name) const { return {.input = definition->input(name).value()}; }

    DefinitionPtr definition;
    PlayedThink think;
};

std::string judged_by(const std::string& keys) {
    return "considerations = [{ " + keys + " }]\n";
}

const std::string weak = "weight = 0.1\n";
const std::string nearest =
    "targets = \"enemies\"\n" + judged_by(R"(input = "target.distance", curve = "linear", invert = true)");
const std::string two_enemies =
    R"({"t": 0, "targets": {"enemies": [{"id": 7, "distance": 10}, {"id": 8, "distance": 30}]}})";

TEST(WhyNot, GivesAGatesExactBoundaryAndARoundValue) {
    const auto remedies = [](const std::string& gate) {
        return Case{judged_by("input = \"health\", " + gate), weak}.remedies();
    };
    EXPECT_EQ(remedies("below = 20"), Texts{"health below 20, such as 19 (it is 50)"});
    EXPECT_EQ(remedies("at_most = 0"), Texts{"health at most 0 (it is 50)"});
    EXPECT_EQ(remedies("below = 0"), Texts{"health below 0, such as -1 (it is 50)"});
    EXPECT_EQ(remedies("at_least = 80.5"), Texts{"health at least 80.5, such as 81 (it is 50)"});
    EXPECT_EQ(remedies("above = 70, below = 70.01"), Texts{"health above 70, such as 70.001 (it is 50)"});
    EXPECT_EQ(remedies("above = 500"), Texts{"health above 500, such as 501 (it is 50)"});
}

TEST(WhyNot, SetsFlagsAndStatesToWholeValues) {
    EXPECT_EQ(Case(judged_by(R"(input = "armed", is = true)"), weak).remedies(), Texts{"armed = 1 (it is 0)"});
    const Case in_state{"", "tier = 1\n" + judged_by(R"(input = "quest", equals = 2)"),
                        R"({"t": 0, "inputs": {"quest": 2}})"};
    EXPECT_EQ(in_state.remedies(), Texts{"quest = 1 (it is 2)"});
}

TEST(WhyNot, TriesBoundsTooAndOrdersByShareOfRange) {
    const Case timid{judged_by(R"(input = "health", below = "nerve")"), weak};
    EXPECT_EQ(timid.remedies(),
              (Texts{"nerve above 50, such as 60 (it is 20)", "health below 20, such as 19 (it is 50)"}));
    EXPECT_FLOAT_EQ(timid.ask().value().inputs.at(0).share, 0.03F);
}

TEST(WhyNot, FindsARivalsInputAndTheWeight) {
    const Case outscored{"weight = 0.3", judged_by(R"(input = "health", curve = "linear")")};
    const WhyNot answer = outscored.ask().value();
    EXPECT_NEAR(answer.inputs.at(0).threshold, 30, 1e-4);
    EXPECT_EQ(answer.inputs.at(0).to, 29);
    EXPECT_EQ(answer.weight.value().to, 0.51F) << "0.5 only ties, and the tie goes to the rival";
    EXPECT_FALSE(answer.wait);
}

TEST(WhyNot, TakesTheNearerSideOfAPeak) {
    const std::string peak = judged_by(R"(input = "health", curve = "normal")");
    EXPECT_GT(Case("weight = 0.5", peak, R"({"t": 0, "inputs": {"health": 52}})").ask().value().inputs.at(0).to, 52);
    EXPECT_LT(Case("weight = 0.5", peak, R"({"t": 0, "inputs": {"health": 48}})").ask().value().inputs.at(0).to, 48);
}

TEST(WhyNot, RaisesAWeightOfZeroAndCountsTheBotsScale) {
    Case silenced{"weight = 0", ""};
    EXPECT_EQ(silenced.remedies(), Texts{"weight 1.01 (it is 0)"});
    silenced.think.before.set_weight_scale(silenced.definition->behavior("it").value(), 0.25F).value();
    EXPECT_EQ(silenced.remedies(), Texts{"weight 4.1 (it is 0)"});
}

TEST(WhyNot, RepairsAnInputThatIsNaN) {
    const Case broken{judged_by(R"(input = "health", at_least = 20)"), weak, R"({"t": 0, "inputs": {"health": null}})"};
    EXPECT_EQ(broken.remedies(), Texts{"health at least 20 (it is NaN)"});
}

TEST(WhyNot, ListsEveryObstacleAndFindsNothingWhenTwoInputsMustChange) {
    const Case twice{R"(considerations = [{ input = "health", below = 20 }, { input = "armed", is = true }])",
                     "tier = 1"};
    const WhyNot answer = twice.ask().value();
    EXPECT_EQ(answer.explanation.candidates.at(answer.candidates.at(0)).obstacles.size(), 3U);
    EXPECT_EQ(twice.remedies(), Texts{});
    EXPECT_FALSE(answer.cut_short);
}

TEST(WhyNot, AnswersForOneTargetOrForAny) {
    const Case fight{nearest, weak, two_enemies};
    EXPECT_EQ(fight.ask().value().standing, Standing::chosen);
    const WhyNot answer = fight.ask(8).value();
    ASSERT_EQ(answer.inputs.size(), 2U);
    for (const InputRemedy& remedy : answer.inputs) {
        EXPECT_NEAR(remedy.threshold, remedy.input.target == 7 ? 30 : 10, 1e-4);
        EXPECT_EQ(remedy.win.target, 8U);
    }
    EXPECT_FALSE(answer.weight) << "a weight lifts both targets alike";
}

TEST(WhyNot, SaysWhenThereIsNoSuchCandidate) {
    const Case alone{nearest, weak};
    EXPECT_EQ(describe(alone.ask().value(), alone.think.senses),
              "it does not run: its group, enemies, has no targets.");
    EXPECT_EQ(Case(nearest, weak, two_enemies).ask(9).value().standing, Standing::target_absent);
    EXPECT_EQ(Case("", "").ask(9).errors().at(0).message, "the behavior \"it\" takes no target");
    EXPECT_FALSE(why_not(alone.think.before, 0ms, alone.think.senses, BehaviorId{}));
}

TEST(WhyNot, SaysHowLongToWait) {
    const std::string done = "{\"t\": 0}\n"
                             R"({"t": 1000, "finish": [{"behavior": "it", "outcome": "done"}]})";
    EXPECT_EQ(Case("cooldown = \"2s\"", weak, done).remedies(), Texts{"waiting 2s"});
    EXPECT_EQ(Case("cooldown = \"2s\"", weak + "commit = \"5s\"", done).remedies(), Texts{"waiting 5s"});
    EXPECT_EQ(Case(judged_by(R"(input = "history.since_behavior", above = "3s")"), weak, done).remedies(),
              Texts{"waiting 3.001s"});
    EXPECT_EQ(Case("delay = [\"1s\", \"1s\"]", weak).remedies(), Texts{"waiting 1s"});
    EXPECT_EQ(Case("", "tier = 1\nmax_run = \"9s\"").remedies(), Texts{"waiting 9s"});
    EXPECT_EQ(Case("cooldown = \"2s\"", "weight = 0.9", done).remedies(), Texts{}) << "by then the rival has momentum";
}

TEST(WhyNot, WaitsOutADoubledBackoffAndWhatIsLeftOfAMaxRun) {
    const std::string twice = R"({"t": 0}
{"t": 1000, "finish": [{"behavior": "it", "outcome": "failed"}]}
{"t": 2000}
{"t": 3000, "finish": [{"behavior": "it", "outcome": "failed"}]})";
    EXPECT_EQ(Case("backoff = true", weak, twice).remedies(), Texts{"waiting 2s"});

    const std::string rival = "tier = 1\nmax_run = '9s'\n" + judged_by(R"(input = "armed", is = false)");
    const std::string paused = R"({"t": 0}
{"t": 4000, "inputs": {"armed": 1}}
{"t": 5000, "inputs": {"armed": 0}})";
    const WhyNot answer = Case("", rival, paused).ask().value();
    ASSERT_TRUE(answer.wait);
    EXPECT_EQ(answer.wait->wait, 5s);
}

TEST(WhyNot, WaitsFromTheNewTimeAfterTheClockStepsBack) {
    const std::string scenario = R"({"t": 100000}
{"t": 101000, "finish": [{"behavior": "it", "outcome": "done"}]}
{"t": 0})";
    const Case stepped{"cooldown = '2s'", weak, scenario};
    EXPECT_EQ(stepped.think.thought.time, 0s);
    EXPECT_EQ(stepped.remedies(), Texts{"waiting 2s"});
}

TEST(WhyNot, GivesTheWeightThatBeatsACappedMomentumWhateverTheTails) {
    const auto weight_for = [](const std::string& keys) {
        const DefinitionPtr definition =
            parse_definition("format = 2\n[inputs]\nx = { range = [0, 1], default = 1 }\n[[behavior]]\nname = 'rival'\n"
                             "[[behavior]]\nname = 'it'\n" +
                                 keys,
                             "test.toml")
                .value();
        const PlayedThink think = play(definition, "{\"t\": 0}\n{\"t\": 1}");
        return why_not(think.before, Time{1}, think.senses, definition->behavior("it").value()).value().weight;
    };
    EXPECT_NEAR(weight_for(weak).value().threshold, 1, 1e-6) << "a perfect score gains nothing";
    // At a weight of 0 its tail is no error, and at any other it is.
    EXPECT_FALSE(weight_for("tier = 1\nweight = 0\n" + judged_by(R"(input = "x", curve = "logistic")")));
}

TEST(WhyNot, LooksPastADelayAndAnOpenClaim) {
    const std::string gate = judged_by(R"(input = "armed", is = true)");
    EXPECT_EQ(Case(gate + "delay = [\"1s\", \"1s\"]", weak).remedies(),
              Texts{"armed = 1 (it is 0), after its delay of 1s"});
    EXPECT_EQ(Case(gate + "claim = { limit = 1 }", weak).remedies(),
              Texts{"armed = 1 (it is 0), once its claim is granted"});
    EXPECT_TRUE(Case("claim = { limit = 1 }", weak).ask().value().lease_suffices);
}

TEST(WhyNot, CountsOnlyOnALeaseThatTheBotRequests) {
    const Case second{"claim = {}\nweight = 0.5", "claim = {}"};
    const WhyNot answer = second.ask().value();
    EXPECT_EQ(describe(answer, second.think.senses), "it does not run (outscored: by rival).");
    EXPECT_FALSE(answer.lease_suffices);
    EXPECT_EQ(second.remedies(), Texts{"weight 1.01 (it is 0.5), once its claim is granted"});
}

TEST(WhyNot, NeverAssumesALazyInput) {
    const Case lazy{R"(considerations = [{ input = "armed", is = true }, { input = "path", is = false }])", weak};
    EXPECT_EQ(lazy.remedies(), Texts{});
    EXPECT_EQ(lazy.ask().value().unasked, std::vector{lazy.own("path")});
}

TEST(WhyNot, StopsAtItsWorkLimitInAHugeThink) {
    Case crowd{nearest + "weight = 0.01", ""};
    const GroupId enemies = crowd.definition->group("enemies").value();
    for (TargetId id = 0; id < limits::targets; ++id) {
        crowd.think.senses.add_target(enemies, id);
    }
    const WhyNot answer = crowd.ask().value();
    EXPECT_TRUE(answer.cut_short);
    EXPECT_EQ(answer.weight.value().to, 1.01F);
}

/// Whether the behavior wins as `win` says, in a think that `why_not` has no part in.
bool wins(Brain brain, Time now, Senses senses, BehaviorId behavior, const Win& win) {
    Workspace workspace;
    if (win.needs_lease) {
        senses.set_claim({behavior, win.target, ClaimStatus::granted});
    }
    Thought thought = brain.think(now, senses, workspace);
    if (win.delay > 0ms) {
        thought = brain.think(thought.time + win.delay, senses, workspace);
    }
    return std::any_of(thought.active.begin(), thought.active.end(),
                       [&](const Decision& each) { return each.behavior == behavior && each.target == win.target; });
}

/// Checks each remedy, and gives their number.
std::size_t confirm(const Brain& brain, Time now, const Senses& senses, const WhyNot& answer) {
    for (const InputRemedy& remedy : answer.inputs) {
        const Senses changed = what_if(senses, std::array{InputChange{remedy.input, remedy.to}}).value();
        EXPECT_TRUE(wins(brain, now, changed, answer.behavior, remedy.win)) << describe(answer, remedy);
    }
    if (answer.wait) {
        Workspace workspace;
        Brain later = brain;
        const Time time = later.think(now, senses, workspace).time + answer.wait->wait - answer.wait->win.delay;
        EXPECT_TRUE(wins(later, time, senses, answer.behavior, answer.wait->win));
    }
    for (const SetRemedy& remedy : answer.sets) {
        Brain changed = brain;
        EXPECT_TRUE(changed.set_enabled(remedy.set, true));
        EXPECT_TRUE(wins(changed, now, senses, answer.behavior, remedy.win)) << describe(answer, remedy);
    }
    for (const KindRemedy& remedy : answer.kinds) {
        Brain changed = brain;
        EXPECT_TRUE(changed.set_kind(remedy.kind));
        EXPECT_TRUE(wins(changed, now, senses, answer.behavior, remedy.win)) << describe(answer, remedy);
    }
    return answer.inputs.size() + answer.sets.size() + answer.kinds.size() + (answer.wait ? 1U : 0U);
}

void confirm_weight(Brain brain, const RandomWorld& world, const WhyNot& answer) {
    DefinitionSpec spec = world.definition->spec();
    spec.behaviors.at(world.definition->index(answer.behavior).value()).weight = answer.weight->to;
    const DefinitionPtr edited = compile(spec, world.definition).value();
    Senses senses{edited};
    world.fill(senses, Lazy::given);
    EXPECT_TRUE(brain.rebind(edited).notes.empty());
    EXPECT_TRUE(wins(brain, world.now, senses, answer.behavior, answer.weight->win));
}

TEST(WhyNot, EveryRemedyWinsInRandomWorlds) {
    std::size_t remedies = 0;
    for (std::uint64_t seed = 0; seed < cases(150U); ++seed) {
        SCOPED_TRACE(seed);
        RandomWorld world{seed, 4};
        Brain brain{world.definition, 1, seed};
        Senses senses{world.definition};
        Workspace workspace;
        for (int step = 0; step < 8; ++step) {
            world.step();
            world.meddle(brain);
            world.fill(senses, Lazy::given);
            const BehaviorId behavior = world.random.pick(world.definition->behaviors());
            const WhyNot answer = why_not(brain, world.now, senses, behavior).value();
            remedies += confirm(brain, world.now, senses, answer);
            if (answer.weight) {
                confirm_weight(brain, world, answer);
            }
            ASSERT_TRUE(brain.think(world.now, senses, workspace));
        }
    }
    EXPECT_GT(remedies, cases(100U));
}

/// Whether a designer or the game could give the input another value.
bool may_be_advised(const Definition& definition, const InputRef& input) {
    const InputSpec& spec = *input_spec(definition, input);
    return spec.value.empty() && spec.type != InputType::id && (input.input || spec.values.empty());
}

TEST(WhyNot, EveryRemedyIsPossibleAndWinsWithFormulasAndKinds) {
    std::size_t remedies = 0;
    for (std::uint64_t seed = 0; seed < cases(100U); ++seed) {
        SCOPED_TRACE(seed);
        RandomWorld world{seed, 3, Features::format_2};
        Brain brain{world.definition, 1, seed};
        Senses senses{world.definition};
        Workspace workspace;
        for (int step = 0; step < 6; ++step) {
            world.step();
            world.meddle(brain);
            world.fill(senses, Lazy::given);
            const WhyNot answer =
                why_not(brain, world.now, senses, world.random.pick(world.definition->behaviors())).value();
            remedies += confirm(brain, world.now, senses, answer);
            for (const InputRemedy& remedy : answer.inputs) {
                EXPECT_TRUE(may_be_advised(*world.definition, remedy.input)) << describe(answer, remedy);
            }
            EXPECT_EQ(describe_causes(answer, senses).size(), answer.mismatches.size() + answer.choices.size());
            ASSERT_TRUE(brain.think(world.now, senses, workspace));
        }
    }
    EXPECT_GT(remedies, cases(30U));
}

/// A plain sweep of one input. Gives the nearest value at which the behavior runs at once.
std::optional<float> sweep(const Brain& brain, Time now, const Senses& senses, BehaviorId behavior,
                           const InputRef& input) {
    const float from = input_value(brain, senses, input).value().number();
    Workspace workspace;
    std::optional<float> best;
    for (int step = 0; step <= 10 && std::isfinite(from); ++step) {
        const auto value = static_cast<float>(step);
        const Thought thought =
            brain.decide(now, what_if(senses, std::array{InputChange{input, value}}).value(), workspace);
        const bool runs = std::any_of(thought.active.begin(), thought.active.end(),
                                      [&](const Decision& each) { return each.behavior == behavior; });
        best = runs && (!best || std::abs(value - from) < std::abs(*best - from)) ? value : best;
    }
    return best;
}

/// Checks that `why_not` has a remedy for each number at which a sweep finds a win, and gives how many there were.
std::size_t compare_with_sweeps(Features features, unsigned worlds) {
    std::size_t swept = 0;
    for (std::uint64_t seed = 0; seed < worlds; ++seed) {
        RandomWorld world{seed, 3, features};
        const Brain brain{world.definition, 1, seed};
        Senses senses{world.definition};
        world.step();
        world.fill(senses, Lazy::given);
        const BehaviorId behavior = world.random.pick(world.definition->behaviors());
        const WhyNot answer = why_not(brain, world.now, senses, behavior).value();
        const bool wins_as_it_is = answer.standing != Standing::lost || answer.lease_suffices || answer.wait;
        for (const InputRef& input : wins_as_it_is ? std::vector<InputRef>{} : list_inputs(senses)) {
            const InputSpec& spec = *input_spec(*world.definition, input);
            if (spec.type == InputType::number && spec.values.empty() &&
                sweep(brain, world.now, senses, behavior, input)) {
                ++swept;
                EXPECT_TRUE(std::any_of(answer.inputs.begin(), answer.inputs.end(),
                                        [&](const InputRemedy& remedy) { return remedy.input == input; }))
                    << "seed " << seed << ", " << spec.name;
            }
        }
    }
    return swept;
}

TEST(WhyNot, FindsEveryInputThatAPlainSweepFinds) {
    EXPECT_GT(compare_with_sweeps(Features::format_1, cases(800U)), cases(30U));
}

TEST(WhyNot, FindsThemThroughFormulasToo) {
    EXPECT_GT(compare_with_sweeps(Features::format_2, cases(800U)), cases(10U));
}

TEST(WhatIf, ReplacesOnlyWhatItIsGiven) {
    const Case fight{nearest, weak, two_enemies};
    const std::vector<InputRef> inputs = list_inputs(fight.think.senses);
    ASSERT_EQ(inputs.size(), 7U);
    const Senses changed =
        what_if(fight.think.senses, std::array{InputChange{inputs[0], 1}, InputChange{inputs[6], 2}}).value();
    std::vector<std::optional<float>> values;
    values.reserve(inputs.size());
    for (const InputRef& input : inputs) {
        values.push_back(input_value(changed, input));
    }
    EXPECT_EQ(values, (std::vector<std::optional<float>>{1, 20, 0, 0, std::nullopt, 10, 2}));

    const InputRef stranger{.target_input = inputs[6].target_input, .target = 9};
    EXPECT_FALSE(input_value(changed, stranger));
    EXPECT_EQ(what_if(changed, std::array{InputChange{stranger, 1}}).errors().at(0).message,
              "cannot change target.distance of 9: the bot does not sense that target");
    EXPECT_FALSE(what_if(changed, std::array{InputChange{}}));
}

TEST(WhatIf, MapsTheWinnerAndLeavesLazyInputsUndecided) {
    const Case map_case{R"(considerations = [{ input = "armed", is = true }, { input = "path", is = true }])",
                        "weight = 2\n" + judged_by(R"(input = "health", above = 60)")};
    const auto map = [&](const MapAxis& x, const MapAxis& y) {
        return winner_map(map_case.think.before, 0ms, map_case.think.senses, x, y);
    };
    const MapAxis health{map_case.own("health"), 3};
    const WinnerMap winners = map(health, {map_case.own("armed"), 2}).value();
    const MapCell rival{.behavior = map_case.definition->behavior("rival").value(), .score = 2};
    const MapCell unknown{.undecided = true};
    EXPECT_EQ(winners.xs, (std::vector<float>{0, 50, 100}));
    EXPECT_EQ(winners.cells, (std::vector<MapCell>{{}, {}, rival, unknown, unknown, rival}));

    EXPECT_FALSE(map(health, health));
    EXPECT_FALSE(map(health, {map_case.own("armed"), 1}));
    EXPECT_FALSE(map(health, {map_case.own("armed"), 2, Range{0, INFINITY}}));
}

} // namespace
} // namespace reckon::test
