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

} // namespace
} // namespace reckon::test
