// Steps and kinds, as the guard, the profile and the scheduler meet them.

#include <reckon/fault_guard.hpp>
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
    EXPECT_EQ(fault.value().stopped[0].reason, StopReason::done);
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
