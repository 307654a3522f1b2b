// Steps and kinds, as the guard, the profile, the trouble detector and the scheduler meet them.

#include <reckon/fault_guard.hpp>
#include <reckon/internal/trouble_detector.hpp>
#include <reckon/profile.hpp>
#include <reckon/scheduler.hpp>

#include <gtest/gtest.h>

#include <stdexcept>

namespace reckon {
namespace {

using namespace std::chrono_literals;

DefinitionSpec courier_spec(Duration reaction = 0ms) {
    return {
        .sets = {"work"},
        .inputs = {{.name = "reaction", .default_value = 0.0F, .type = InputType::duration}},
        .behaviors = {{.name = "fetch",
                       .set = "work",
                       .duration_inputs = {{Timing::shortest_delay, "reaction"}, {Timing::longest_delay, "reaction"}},
                       .steps = {"Goto", "Take"}}},
        .kinds = {{.name = "courier", .sets = {"work"}, .inputs = {{"reaction", reaction}}}}};
}

struct StepsAndKinds : ::testing::Test {
    StepsAndKinds() { brain.set_kind(courier).value(); }

    DefinitionPtr definition = compile(courier_spec()).value();
    KindId courier = definition->kind("courier").value();
    Brain brain{definition, 1};
    Senses senses{definition};
    Workspace workspace;

    Thought think(Time now) {
        senses.clear();
        return brain.think(now, senses, workspace);
    }

    /// Ticks until the guard resets the brain. Each first step is done by the next tick.
    template <class Tick> std::optional<Fault> until_reset(FaultGuard& guard, const Tick& tick) {
        for (Time now = 0s; now < 1h; now += 1min) {
            for (const Decision& decision : brain.running()) {
                brain.finish(decision, Outcome::done, now);
            }
            if (std::optional<Fault> fault = guard.run(brain, now, [&] { tick(think(now)); }); fault && fault->reset) {
                return fault;
            }
        }
        return std::nullopt;
    }
};

void fail_at_second_step(const Decision& decision) {
    if (decision.step == 1) {
        throw std::runtime_error{"no hands"};
    }
}

TEST_F(StepsAndKinds, AStepThatAlwaysThrowsResetsTheBrainThoughTheOneBeforeItWorks) {
    FaultGuard guard{3};
    const auto ignore = [](const auto&) {};
    const auto in_begin = [&](const Thought& thought) { guard.carry_out(brain, thought, ignore, fail_at_second_step); };
    const auto in_cancel = [&](const Thought& thought) {
        guard.carry_out(
            brain, thought, [](const Stop& stop) { fail_at_second_step(stop.decision); }, ignore);
    };
    const auto in_a_plain_loop = [](const Thought& thought) {
        for (const Decision& decision : thought.started) {
            fail_at_second_step(decision);
        }
    };
    EXPECT_EQ(until_reset(guard, in_begin).value_or(Fault{}).in_a_row, 3U);
    EXPECT_EQ(until_reset(guard, in_cancel).value_or(Fault{}).in_a_row, 3U);
    EXPECT_EQ(until_reset(guard, in_a_plain_loop).value_or(Fault{}).in_a_row, 3U);
}

TEST_F(StepsAndKinds, AResetKeepsTheKindAndStartsFromTheFirstStep) {
    FaultGuard guard{1};
    brain.finish(think(0s).started[0], Outcome::done, 0s);
    const std::optional<Fault> fault = guard.run(brain, 1s, [] { throw std::runtime_error{"blind"}; });
    ASSERT_EQ(fault.value().stopped.size(), 1U);
    EXPECT_EQ(fault.value().stopped[0].reason, StopReason::interrupted);
    EXPECT_EQ(brain.kind(), courier);
    const Thought thought = think(2s);
    ASSERT_EQ(thought.started.size(), 1U);
    EXPECT_EQ(definition->name(thought.started[0].type), "Goto");
}

TEST_F(StepsAndKinds, AProfileCountsOneStartForAllTheSteps) {
    Profile profile;
    workspace.set_observer(&profile);
    for (Time now = 0s; now < 4s; now += 1s) {
        const Thought thought = think(now);
        ASSERT_EQ(thought.started.size(), 1U);
        brain.finish(thought.started[0], Outcome::done, now);
    }
    EXPECT_EQ(profile.behavior("fetch").starts, 2U);
}

/// A bot that fetches unless it is scared, and what a detector finds in its thinks.
struct WatchedCourier {
    /// Reports the outcome of what runs, if there is one, and thinks a second later.
    void tick(std::optional<Outcome> outcome, bool is_scared = false) {
        now += 1s;
        if (outcome) {
            brain.finish(brain.running()[0], *outcome, now);
        }
        senses.clear();
        senses.set(definition->inputs()[0], is_scared);
        const Brain before = brain;
        const detail::Troubles troubles = detector.add(before, brain.think(now, senses, workspace), {},
                                                       [](BehaviorId behavior) { return behavior.tag; });
        found.laps.insert(found.laps.end(), troubles.laps.begin(), troubles.laps.end());
        found.failures.insert(found.failures.end(), troubles.failures.begin(), troubles.failures.end());
    }

    DefinitionPtr definition =
        compile({.inputs = {{"scared"}},
                 .behaviors = {{.name = "fetch", .weight = 0.1F, .steps = {"Goto", "Open", "Take"}},
                               {.name = "flee", .considerations = {{"scared", Gate{.is = true}}}}}})
            .value();
    Brain brain{definition, 1};
    Senses senses{definition};
    Workspace workspace;
    detail::TroubleDetector detector;
    detail::Troubles found;
    Time now{};
};

TEST(StepTroubles, ALastStepThatKeepsFailingIsARepeatedFailureUntilItIsDone) {
    WatchedCourier courier;
    for (const Outcome last : {Outcome::failed, Outcome::failed, Outcome::failed, Outcome::done, Outcome::failed}) {
        courier.now += 1min;
        courier.tick(std::nullopt);
        courier.tick(Outcome::done);
        courier.tick(Outcome::done);
        courier.tick(last);
    }
    ASSERT_EQ(courier.found.failures.size(), 1U);
    EXPECT_EQ(courier.found.failures[0].in_a_row, 3U);
}

TEST(StepTroubles, StepsThatAllGetDoneAreNoLoop) {
    WatchedCourier courier;
    courier.tick(std::nullopt);
    for (int step = 0; step < 30; ++step) {
        courier.tick(Outcome::done);
    }
    EXPECT_TRUE(courier.found.laps.empty());
}

TEST(StepTroubles, ABehaviorThatIsAlwaysCutOffBeforeItsLastStepFlipFlops) {
    for (const std::optional<Outcome> second_step : {std::optional{Outcome::done}, std::optional<Outcome>{}}) {
        WatchedCourier courier;
        for (int lap = 0; lap < 4; ++lap) {
            courier.tick(std::nullopt);
            courier.tick(Outcome::done);
            courier.tick(second_step, true);
        }
        ASSERT_EQ(courier.found.laps.size(), 1U);
        EXPECT_EQ(courier.found.laps[0].kind, LoopKind::flip_flop);
        EXPECT_EQ(courier.found.laps[0].behaviors.size(), 2U);
    }
}

TEST_F(StepsAndKinds, ABotIsWokenAfterItsKindsReactionAsTheLatestReloadHasIt) {
    for (const Duration reaction : {150ms, 420ms}) {
        replace(definition, compile(courier_spec(reaction), definition).value()).value();
        const Time begin = brain.clock().value_or(0s) + 1s;
        static_cast<void>(brain.reset(begin));
        Scheduler scheduler;
        scheduler.add(1, 1h, begin).value();
        scheduler.wake(1);
        std::optional<Time> started;
        for (Time now = begin; !started && now < begin + 1s; now += 10ms) {
            if (!scheduler.due(now).empty()) {
                started = think(now).started.empty() ? std::nullopt : std::optional{now};
                scheduler.wake_at(1, brain.next_ready().value_or(forever));
            }
        }
        EXPECT_EQ(started, begin + reaction);
    }
}

} // namespace
} // namespace reckon
