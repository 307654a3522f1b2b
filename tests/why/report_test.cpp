#include <reckon/compare.hpp>
#include <reckon/recorder.hpp>
#include <reckon/report.hpp>

#include "tests/why/stage.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <fstream>
#include <sstream>

namespace reckon::test {
namespace {

using namespace std::chrono_literals;
using Texts = std::vector<std::string>;

/// `order` picks the behavior, and `shoot` takes the enemy that `Stage::think` shows it.
const std::string puppet = R"(
max_active = 2
[inputs]
order = { range = [0, 9] }
chatty = {}
[targets.enemies]
picked = {}
[priorities]
main = { rank = 2 }
aside = { rank = 1 }
[[behavior]]
name = "fight"
priority = "main"
considerations = [{ input = "order", equals = 1 }]
[[behavior]]
name = "flee"
priority = "main"
considerations = [{ input = "order", equals = 2 }]
[[behavior]]
name = "rest"
priority = "main"
considerations = [{ input = "order", equals = 3 }]
[[behavior]]
name = "shoot"
priority = "main"
targets = "enemies"
considerations = [{ input = "target.picked", is = true }]
[[behavior]]
name = "chat"
priority = "aside"
considerations = [{ input = "chatty", is = true }]
)";

Report report_of(RecordingEncoder& encoder) {
    std::string bytes = RecordingEncoder::header();
    encoder.take(bytes);
    Reporter reporter;
    RecordingDecoder{}.feed(bytes + RecordingEncoder::footer(), reporter).value();
    return reporter.report();
}

Report report_of(const std::string& toml, const std::string& scenario) {
    RecordingEncoder encoder;
    play(define(toml), scenario, &encoder);
    return report_of(encoder);
}

Texts texts_of(const std::vector<Loop>& loops) {
    Texts texts;
    for (const Loop& loop : loops) {
        texts.push_back(describe(loop) + " x" + std::to_string(loop.laps));
    }
    return texts;
}

/// One bot under `puppet`, being recorded.
struct Stage {
    Stage() { workspace.set_observer(&encoder); }

    /// An order of 7 or 8 is to shoot that enemy. Time then moves on.
    void think(int order, Duration lasting, bool chatty = false) {
        const Definition& definition = *brain.definition();
        Senses senses{brain.definition()};
        senses.set(definition.input("order").value(), order);
        senses.set(definition.input("chatty").value(), chatty);
        const GroupId enemies = definition.group("enemies").value();
        for (const TargetId id : targets) {
            senses.add_target(enemies, id)
                .set(definition.input(enemies, "picked").value(), id == static_cast<TargetId>(order));
        }
        ASSERT_TRUE(brain.think(now, senses, workspace));
        now += lasting;
    }

    void finish(Outcome outcome, std::size_t which = 0) {
        ASSERT_TRUE(brain.finish(brain.running()[which], outcome, now));
    }

    /// Moves the clock, and the brain with it, as if no time passed since the last think.
    void step_clock(Time to) {
        BrainState state = brain.state();
        shift_clock(state, to - state.clock.value());
        ASSERT_TRUE(brain.restore(state));
        now = to;
    }

    void cycle(const std::vector<int>& orders, Duration each, int laps) {
        for (int lap = 0; lap < laps; ++lap) {
            for (const int order : orders) {
                think(order, each);
            }
        }
        think(orders.front(), each);
    }

    Texts loops() { return texts_of(report_of(encoder).loops); }

    Brain brain{define(puppet), 1};
    std::vector<TargetId> targets{7, 8};
    RecordingEncoder encoder;
    Workspace workspace;
    Time now{};
};

Texts loops_of(const std::vector<int>& orders, Duration each, int laps) {
    Stage stage;
    stage.cycle(orders, each, laps);
    return stage.loops();
}

const BehaviorUse& use_of(const Report& report, const std::string& name) {
    const auto found = std::find_if(report.behaviors.begin(), report.behaviors.end(),
                                    [&](const BehaviorUse& use) { return use.behavior == name; });
    return report.behaviors.at(static_cast<std::size_t>(found - report.behaviors.begin()));
}

TEST(Report, SharesTimeUpToEachStopOrReport) {
    Stage stage;
    stage.think(1, 6s);
    stage.think(2, 1s);
    stage.finish(Outcome::done);
    stage.now += 3s;
    stage.think(1, 1s);
    const Report report = report_of(stage.encoder);
    EXPECT_EQ(report.bot_time, 10s);
    EXPECT_EQ(report.idle_time, 3s);
    EXPECT_EQ(report.behaviors.at(0).behavior, "fight");
    EXPECT_DOUBLE_EQ(report.behaviors.at(0).share, 0.6);
    EXPECT_EQ(report.behaviors.at(0).starts, 2U);
    EXPECT_EQ(report.behaviors.at(0).interrupted, 1U);
    EXPECT_EQ(use_of(report, "flee").time, 1s);
    EXPECT_EQ(use_of(report, "flee").example, (Example{1, 6s}));
}

TEST(Report, CountsNoTimeAndNoLoopAcrossAGap) {
    Stage stage;
    stage.cycle({1, 2}, 1s, 2);
    stage.encoder.gap(stage.now, 1, 40);
    stage.cycle({2, 1}, 1s, 2);
    const Report report = report_of(stage.encoder);
    EXPECT_EQ(report.left_out, 40U);
    EXPECT_EQ(report.bot_time, 8s);
    EXPECT_TRUE(report.loops.empty());
}

TEST(Report, FollowsBehaviorsByNameThroughAReload) {
    Stage stage;
    stage.think(2, 1s);
    std::string edited = puppet;
    edited.insert(edited.find("[[behavior]]"), "[[behavior]]\nname = \"dance\"\npriority = \"main\"\nweight = 0\n");
    EXPECT_TRUE(stage.brain.rebind(define(edited, stage.brain.definition())).stopped.empty());
    stage.think(2, 1s);
    stage.think(2, 1s);
    const Report report = report_of(stage.encoder);
    EXPECT_EQ(use_of(report, "flee").time, 2s);
    EXPECT_EQ(report.never_win.back().behavior, "dance");
    EXPECT_EQ(report.never_win.back().blockers.at(0).verdict, Verdict::below_min_score);
}

TEST(Report, NamesEachKindOfLoopOnce) {
    EXPECT_EQ(loops_of({2, 1}, 500ms, 12), Texts{"fight <-> flee x12"});
    EXPECT_EQ(loops_of({2, 1}, 4s, 12), Texts{"fight <-> flee x12"});
    EXPECT_EQ(loops_of({2, 1}, 30s, 3), Texts{"fight <-> flee x3"});
    EXPECT_EQ(loops_of({1, 0}, 4s, 9), Texts{"fight <-> nothing x9"});
    EXPECT_EQ(loops_of({7, 8}, 500ms, 3), Texts{"shoot, between two targets x3"});
    EXPECT_EQ(loops_of({1, 0}, 500ms, 9), Texts{"fight <-> nothing x9"});
    EXPECT_EQ(loops_of({3, 1, 2}, 20s, 7), Texts{"fight -> flee -> rest -> fight x7"});
    EXPECT_EQ(loops_of({1, 2, 1, 3}, 5s, 3), Texts{"fight -> flee -> fight -> rest -> fight x3"});
}

TEST(Report, GivesALoopsLapTimeAndAnExampleInIt) {
    Stage stage;
    stage.cycle({1, 2}, 3s, 4);
    const Loop loop = report_of(stage.encoder).loops.at(0);
    EXPECT_EQ(loop.lap_time, 6s);
    EXPECT_EQ(loop.bots, 1U);
    EXPECT_EQ(loop.example, (Example{1, 24s}));
}

TEST(Report, SeesNoLoopInFewOrLeisurelyTurns) {
    EXPECT_EQ(loops_of({1, 2}, 500ms, 2), Texts{});
    EXPECT_EQ(loops_of({1, 2}, 30'001ms, 50), Texts{});
    EXPECT_EQ(loops_of({1, 0}, 5001ms, 50), Texts{});
    EXPECT_EQ(loops_of({1, 2, 3}, 21s, 50), Texts{});
}

TEST(Report, SeesALoopWithADoneInIt) {
    const auto data = [](const std::string& name) {
        std::ostringstream text;
        text << std::ifstream{RECKON_SOURCE_DIR "/tests/why/data/" + name}.rdbuf();
        return text.str();
    };
    const std::string toml = data("mount_loop.toml");
    const Report report = report_of(toml.substr(toml.find("[inputs]")), data("mount_loop.jsonl"));
    EXPECT_EQ(texts_of(report.loops), Texts{"mount -> ride -> walk -> mount x11"});
    EXPECT_EQ(report.loops.at(0).lap_time, 8s);
}

TEST(Report, ListsARotationApartFromTheLoopsEvenIfOneCastIsCutOff) {
    Stage stage;
    for (int lap = 0; lap < 20; ++lap) {
        stage.think(1, 500ms);
        stage.think(2, 500ms);
        if (lap != 9) {
            stage.finish(Outcome::done);
        }
        stage.think(3, 500ms);
        stage.finish(Outcome::done);
    }
    const Report report = report_of(stage.encoder);
    EXPECT_EQ(texts_of(report.loops), Texts{});
    EXPECT_EQ(texts_of(report.work_cycles), Texts{"fight -> flee -> rest -> fight x19"});
}

TEST(Report, SeesALoopInATargetThatComesAndGoesButNoneInOneKillAfterAnother) {
    const auto play_with = [](bool new_targets) {
        Stage stage;
        for (int lap = 0; lap < 20; ++lap) {
            const int target = new_targets ? 7 + lap : 7;
            stage.targets = {static_cast<TargetId>(target)};
            stage.think(target, 500ms);
            stage.targets = {};
            stage.think(3, 500ms);
        }
        return report_of(stage.encoder);
    };
    EXPECT_EQ(texts_of(play_with(false).loops), Texts{"rest <-> shoot x19"});
    const Report slaughter = play_with(true);
    EXPECT_TRUE(slaughter.loops.empty() && slaughter.work_cycles.empty());
}

TEST(Report, CountsTheStopsThatNoThinkLists) {
    Stage stage;
    stage.think(1, 1s, true);
    EXPECT_EQ(stage.brain.stop_all(stage.now).size(), 2U);
    stage.now += 3s;
    stage.think(1, 1s);
    stage.brain = Brain{stage.brain.definition(), 1};
    stage.think(2, 1s);
    EXPECT_EQ(stage.brain.stop_all(stage.now).size(), 1U);
    stage.encoder.despawn(stage.now, 1);
    const Report report = report_of(stage.encoder);
    EXPECT_EQ(use_of(report, "fight").by_host, 2U);
    EXPECT_EQ(use_of(report, "fight").time, 1s);
    EXPECT_EQ(use_of(report, "chat").by_host, 1U);
    EXPECT_EQ(use_of(report, "flee").by_host, 1U);
}

TEST(Report, BlamesTheHostForNoStopThatAThinkListsOrThatAGapHides) {
    Stage stage;
    stage.think(1, 1s);
    stage.encoder.despawn(stage.now, 1);
    stage.think(2, 1s);
    stage.workspace.set_observer(nullptr);
    stage.think(3, 1s);
    stage.workspace.set_observer(&stage.encoder);
    stage.encoder.gap(stage.now, 1, 1);
    stage.think(3, 1s);
    const Report report = report_of(stage.encoder);
    EXPECT_EQ(use_of(report, "fight").interrupted, 1U);
    for (const BehaviorUse& use : report.behaviors) {
        EXPECT_EQ(use.by_host, 0U) << use.behavior;
    }
    EXPECT_FALSE(report.clock_went_back);
}

TEST(Report, CountsEachStepBackOfTheClockOnce) {
    for (const Duration step : {Duration{3s}, Duration{1000h}}) {
        Stage stage;
        stage.now = 1000h;
        stage.think(1, -step);
        for (int think = 0; think < 10; ++think) {
            stage.think(1, 100ms);
        }
        const ClockSteps steps = report_of(stage.encoder).clock_went_back.value();
        EXPECT_EQ(steps.steps, 1U);
        EXPECT_EQ(steps.bots, 1U);
        EXPECT_EQ(steps.longest, step);
    }
}

TEST(Report, SeesAStepBackFromTheTimeOfAReport) {
    Stage stage;
    stage.think(1, 1h);
    stage.finish(Outcome::done);
    stage.now = 1s;
    stage.think(1, 1s);
    EXPECT_EQ(report_of(stage.encoder).clock_went_back.value().longest, 1h - 1s);
}

TEST(Report, FollowsALoopAcrossAClockThatBeganAgain) {
    Stage stage;
    stage.now = 1000h;
    stage.cycle({1, 2}, 1s, 2);
    stage.step_clock(0s);
    stage.cycle({2, 1}, 1s, 2);
    const Report report = report_of(stage.encoder);
    EXPECT_EQ(texts_of(report.loops), Texts{"fight <-> flee x4"});
    EXPECT_EQ(report.bot_time, 8s);
    EXPECT_EQ(report.clock_went_back.value().example, (Example{1, 0s}));
}

TEST(Report, CountsNoTimeForAJumpAheadThatTheClockReturnsFrom) {
    Stage stage;
    stage.think(1, 2s);
    stage.think(2, 1000h);
    stage.think(2, 0s);
    stage.step_clock(3s);
    stage.think(2, 2s);
    stage.think(2, 0s);
    const Report report = report_of(stage.encoder);
    EXPECT_EQ(report.bot_time, 4s);
    EXPECT_DOUBLE_EQ(use_of(report, "fight").share, 0.5);
}

TEST(Report, SeesAFlipFlopBesideAHealthyPriority) {
    Stage stage;
    for (int turn = 0; turn <= 20; ++turn) {
        stage.think(1 + turn % 2, 250ms, true);
        stage.finish(Outcome::done, 1);
        stage.think(1 + turn % 2, 250ms, true);
    }
    EXPECT_EQ(stage.loops(), Texts{"fight <-> flee x10"});
}

TEST(Report, CountsFailuresInARowUntilOneSucceeds) {
    const auto failures = [](int done_every) {
        Stage stage;
        for (int attempt = 1; attempt <= 12; ++attempt) {
            stage.think(1, 5s);
            stage.finish(attempt % done_every == 0 ? Outcome::done : Outcome::failed);
            stage.think(3, 5s);
        }
        return report_of(stage.encoder);
    };
    EXPECT_TRUE(failures(3).failures.empty());
    const Report report = failures(6);
    EXPECT_EQ(report.failures.at(0).behavior, "fight");
    EXPECT_EQ(report.failures.at(0).longest, 5U);
    EXPECT_EQ(report.failures.at(0).example, (Example{1, 45s}));
    EXPECT_EQ(report.loops.at(0).kind, LoopKind::slow_loop);
}

TEST(Report, EstimatesWhatStopsABehaviorFromASample) {
    Stage stage;
    for (int think = 0; think < 8000; ++think) {
        stage.targets.assign(think < 2000 ? 0 : 1, 7);
        stage.think(1, 1s);
    }
    const Report report = report_of(stage.encoder);
    EXPECT_LT(report.explained, 3000U);
    const NeverWins& shoot = report.never_win.at(2);
    EXPECT_EQ(describe(shoot.blockers.at(0)), "vetoed: fails target.picked is true");
    EXPECT_EQ(describe(shoot.blockers.at(1)), "no targets in enemies");
    EXPECT_NEAR(shoot.blockers.at(0).share, 0.75, 0.03);
    EXPECT_GE(shoot.blockers.at(0).example.time, 2000s);
}

TEST(Report, NamesTheOverridingPriority) {
    const Report report = report_of(R"(preset = "playerbot"
behavior = [{ name = "hit", priority = "combat" }, { name = "run", priority = "fleeing" }])",
                                    R"({"t": 0})");
    EXPECT_EQ(describe(report.never_win.at(0).blockers.at(0)), "overridden: by priority fleeing");
}

TEST(Report, FindsBrokenInputsAndSparesTraits) {
    const std::string toml = R"(
[inputs]
health = {}
mana = {}
aim = {}
brave = {}
limit = { default = 0.5 }
kills = {}
path = { lazy = true }
[[behavior]]
name = "act"
considerations = [
  { input = "mana", above = "limit" }, { input = "health", curve = "linear" }, { input = "aim", curve = "linear" },
  { input = "brave", is = true }, { input = "kills", above = 3 }, { input = "path", is = true },
])";
    std::string scenario;
    for (int think = 0; think < 40; ++think) {
        const std::string n = std::to_string(think);
        const std::string odd = std::to_string(think % 2);
        scenario.append(R"({"t": )").append(n).append(R"(, "bot": )").append(odd);
        scenario.append(R"(, "inputs": {"health": )").append(n).append(R"(, "kills": )").append(n);
        scenario.append(R"(, "brave": )")
            .append(odd)
            .append(R"(, "aim": )")
            .append(think == 9 ? "null" : "1")
            .append("}}\n");
    }
    const Report report = report_of(toml, scenario);
    Texts found;
    for (const InputFinding& finding : report.inputs) {
        found.push_back(finding.input + ' ' + describe(finding));
    }
    EXPECT_EQ(found, (Texts{"aim NaN", "health outside [0, 1]: it is 0 to 39", "mana always 0"}));
    EXPECT_EQ(report.inputs.at(0).example, (Example{1, 9ms}));
}

/// Whether a report doubts the range of `x`, which is 0 to 10, when its values go from 0.5 up to `highest`.
bool doubts_range(const std::string& considerations, int highest, const std::string& keys = "") {
    std::string scenario;
    for (int think = 0; think < 50; ++think) {
        const double x = keys.empty() || think % 4 == 0 ? 0.5 + think * highest / 50.0 : 99;
        scenario.append(R"({"t": )" + std::to_string(think))
            .append(R"(, "inputs": {"x": )" + std::to_string(x) + "}}\n");
    }
    const Report report = report_of("[inputs]\nx = { range = [0, 10]" + keys +
                                        " }\n[[behavior]]\nname = 'act'\nconsiderations = [" + considerations + "]\n",
                                    scenario);
    return std::ranges::count(report.inputs, InputFault::out_of_range, &InputFinding::fault) > 0;
}

TEST(Report, SparesARangeThatIsClampedOnPurpose) {
    const std::string rising = "{ input = 'x', curve = 'linear' }";
    EXPECT_FALSE(doubts_range("{ input = 'x', below = 30 }", 40));
    EXPECT_FALSE(doubts_range(rising + ", { input = 'x', below = 9 }", 4000));
    EXPECT_FALSE(doubts_range(rising + ", { if = 'x > 1 and 9 >= x' }", 4000));
    EXPECT_FALSE(doubts_range(
        rising + ", { input = 'x', below = 5, when = 'starting' }, { input = 'x', below = 9, when = 'running' }", 40));
    EXPECT_FALSE(doubts_range("{ input = 'x', curve = 'linear', range = [0, 5] }", 40));
    EXPECT_FALSE(doubts_range("{ input = 'x', curve = 'linear', range = [0, 500] }", 400));
    EXPECT_FALSE(doubts_range("{ input = 'x', curve = 'linear', invert = true }", 40));
    EXPECT_FALSE(doubts_range("{ input = 'x', curve = 'linear', range = [10, 0] }", 40));
    EXPECT_FALSE(doubts_range("{ input = 'x', curve = 'points', points = [[0, 0], [0.8, 1]] }", 40));
    EXPECT_FALSE(doubts_range(rising, 9, ", default = 99"));
}

TEST(Report, DoubtsARangeWhoseClampingLosesSomething) {
    const std::string rising = "{ input = 'x', curve = 'linear' }";
    EXPECT_TRUE(doubts_range(rising, 40));
    EXPECT_TRUE(doubts_range(rising, 40, ", default = 99"));
    EXPECT_TRUE(doubts_range(rising + ", { input = 'x', below = 9, when = 'starting' }", 40));
    EXPECT_TRUE(doubts_range(rising + ", { input = 'x', below = 9, factor = 2 }", 40));
    EXPECT_TRUE(doubts_range(rising + ", { input = 'x', below = 38 }", 40));
    // In the wrong unit, next to nothing reaches the curve.
    EXPECT_TRUE(doubts_range("{ input = 'x', curve = 'linear', invert = true }", 1000));
    EXPECT_TRUE(doubts_range("{ input = 'x', curve = 'linear', range = [0, 5] }", 1000));
}

RunLengths lengths_of(const Report& report, const std::string& behavior) {
    return std::ranges::find(report.behaviors, behavior, &BehaviorUse::behavior)->lengths;
}

TEST(Report, MeasuresRunsWhoseStartAndEndItKnows) {
    Stage stage;
    for (const Duration length : {100ms, 499ms, 1234ms, 9000ms, 5000ms}) {
        stage.think(1, length);
        stage.think(0, 1s);
    }
    stage.think(2, 50ms);
    stage.finish(Outcome::done);
    stage.think(0, 1s);
    stage.think(3, 10ms);
    stage.encoder.gap(stage.now, 1, 5);
    stage.think(3, 10ms);
    stage.think(7, 300ms);
    stage.encoder.despawn(stage.now, 1);
    const Report report = report_of(stage.encoder);
    const RunLengths fight = lengths_of(report, "fight");
    EXPECT_EQ(std::tuple(fight.runs, fight.median, fight.longest, fight.short_runs), std::tuple(5U, 1230ms, 9s, 2U));
    EXPECT_EQ(fight.short_example, (Example{1, 100ms}));
    EXPECT_EQ(fight.longest_example, (Example{1, 4833ms}));
    EXPECT_EQ(lengths_of(report, "flee").median, 50ms);
    EXPECT_EQ(lengths_of(report, "flee").short_runs, 0U) << "it was done";
    EXPECT_EQ(lengths_of(report, "rest").runs, 0U) << "the gap may hide its end";
    EXPECT_EQ(lengths_of(report, "shoot").median, 300ms);
}

TEST(Report, MeasuresAllTheStepsOfARunAsOne) {
    const Report report = report_of("[[behavior]]\nname = 'fetch'\nsteps = ['Goto', 'Take']\n", R"({"t": 0}
{"t": 400, "finish": [{"behavior": "fetch", "outcome": "done"}]}
{"t": 700, "finish": [{"behavior": "fetch", "outcome": "failed"}]})");
    const RunLengths fetch = lengths_of(report, "fetch");
    EXPECT_EQ(std::tuple(fetch.runs, fetch.median, fetch.short_runs), std::tuple(1U, 700ms, 0U));
}

TEST(Report, NamesEveryBotThatDithers) {
    Stage stage;
    stage.encoder.annotate(0s, {.id = 2, .name = "Brom"});
    stage.cycle({1, 2}, 100ms, 3);
    stage.brain = Brain{stage.brain.definition(), 2};
    stage.cycle({7, 8}, 200ms, 5);
    stage.brain = Brain{stage.brain.definition(), 3};
    stage.cycle({1}, 200ms, 9);
    const std::vector<DitheringBot> bots = report_of(stage.encoder).dithering;
    ASSERT_EQ(bots.size(), 2U);
    EXPECT_EQ(std::tuple(bots[0].name, bots[0].laps, bots[0].worst.lap_time), std::tuple("Brom", 5U, 400ms));
    EXPECT_EQ(bots[0].worst.example, (Example{2, 2700ms}));
    EXPECT_EQ(std::tuple(bots[1].bot, describe(bots[1].worst), bots[1].worst.lap_time),
              std::tuple(1U, "fight <-> flee", 200ms));
}

TEST(Report, CountsMarksAndWhatBotsWereRunningAtThem) {
    Stage stage;
    for (const int order : {1, 2, 2, 0}) {
        stage.think(order, 1s);
        stage.encoder.mark({stage.now, "death", 1});
    }
    stage.encoder.mark({stage.now, "death", 99});
    stage.think(3, 1s);
    stage.encoder.mark({stage.now, "capture"});
    stage.encoder.despawn(stage.now, 1);
    stage.encoder.mark({stage.now + 1s, "capture"});
    const std::vector<MarkCount> marks = report_of(stage.encoder).marks;
    ASSERT_EQ(marks.size(), 2U);
    EXPECT_EQ(std::tuple(marks[0].name, marks[0].marks, marks[0].observed, marks[0].first_time),
              std::tuple("death", 5U, 4U, 1s));
    const RunningAtMark& most = marks[0].running.at(0);
    EXPECT_EQ(std::tuple(most.behavior, most.share, most.example), std::tuple("flee", 0.5, Example{1, 1s}));
    EXPECT_EQ(std::tuple(marks[1].marks, marks[1].observed, marks[1].running.at(0).behavior),
              std::tuple(2U, 1U, "rest"));
}

TEST(Report, KeepsOnlySoManyNamesOfMarks) {
    Reporter reporter;
    for (int number = 0; number < 1005; ++number) {
        reporter.on_mark({Time{}, std::to_string(number)});
    }
    EXPECT_EQ(reporter.report().marks.size(), 1000U);
    EXPECT_EQ(reporter.report().other_marks, 5U);
}

TEST(Report, CountsTheThinksThatBreakEachRule) {
    Stage stage;
    stage.brain = Brain{define_2(puppet + R"(
[[rule]]
name = "kept"
never = "rest"
[[rule]]
name = "no talk in a fight"
never = "fight"
if = "chatty"
)"),
                        1};
    for (const bool chatty : {false, true, true, false, true}) {
        stage.think(1, 1s, chatty);
    }
    const std::vector<RuleCount> rules = report_of(stage.encoder).rules;
    ASSERT_EQ(rules.size(), 2U);
    EXPECT_EQ(std::tuple(rules[0].rule, rules[0].thinks, rules[0].times, rules[0].bots),
              std::tuple("no talk in a fight", 3U, 2U, 1U));
    EXPECT_EQ(rules[0].example, (Example{1, 1s}));
    EXPECT_EQ(rules[1].example, std::nullopt);
}

Report report_of_laps(const std::vector<int>& orders, int laps) {
    Stage stage;
    stage.cycle(orders, 1s, laps);
    return report_of(stage.encoder);
}

TEST(Compare, FindsNoChangeInALongerRecordingOfTheSame) {
    const std::vector<ReportChange> changes = compare(report_of_laps({1, 2, 3}, 20), report_of_laps({1, 2, 3}, 200));
    ASSERT_FALSE(changes.empty());
    for (const ReportChange& change : changes) {
        EXPECT_LT(change.weight, 1) << to_string(change.measure) << ' ' << change.subject;
        EXPECT_NEAR(change.a.value.value(), change.b.value.value(), 0.05 * change.a.value.value()) << change.subject;
    }
}

TEST(Compare, LeadsWithWhatChangedMostAndIsTheSameBothWays) {
    const Report calm = report_of_laps({1, 1, 1, 1, 1, 1, 3, 3}, 20);
    const Report timid = report_of_laps({1, 1, 1, 2, 1, 1, 3, 3}, 60);
    const std::vector<ReportChange> changes = compare(calm, timid);
    const auto starts = std::ranges::find_if(
        changes, [](const ReportChange& each) { return each.measure == Measure::starts && each.subject == "flee"; });
    ASSERT_NE(starts, changes.end());
    EXPECT_EQ(starts->a.value, 0);
    EXPECT_EQ(starts->b.value, 7.5);
    EXPECT_EQ(starts->b.example, (Example{1, 3s}));
    for (const ReportChange& change : changes) {
        EXPECT_TRUE(change.subject != "rest" || change.weight < 1);
    }
    EXPECT_GT(starts->weight, clear_change);
    EXPECT_TRUE(std::ranges::is_sorted(changes, std::greater<>{}, &ReportChange::weight));
    EXPECT_DOUBLE_EQ(compare(timid, calm).front().weight, changes.front().weight);
    EXPECT_EQ(compare(Report{}, timid).front().weight, 0) << "an empty recording shows nothing";
    const ReportChange refused = compare(calm, {.refusals = {{.cause = "unset", .thinks = 90}}}).front();
    EXPECT_EQ(std::tuple(refused.measure, refused.a.value, refused.b.value), std::tuple(Measure::refusals, 0.0, 1.0));
    EXPECT_GT(refused.weight, clear_change);
}

} // namespace
} // namespace reckon::test
