#include <reckon/fault_guard.hpp>

#include <gtest/gtest.h>

#include <set>
#include <stdexcept>

namespace reckon {
namespace {

using namespace std::chrono_literals;

/// While `awake`, the bot walks and talks at once.
DefinitionSpec walker_spec() {
    const std::vector<Consideration> awake{{"awake", Gate{.is = true}}};
    return {.max_active = 2,
            .inputs = {{.name = "awake", .lazy = true}},
            .priorities = {{"legs", 2}, {"mouth", 1}},
            .behaviors = {{.name = "walk", .priority = "legs", .retry_after = 5s, .considerations = awake},
                          {.name = "talk", .priority = "mouth", .retry_after = 5s, .considerations = awake}}};
}

struct FaultGuardTest : ::testing::Test {
    DefinitionPtr definition = compile(walker_spec()).value();
    Brain brain{definition, 1};
    Senses senses{definition};
    Workspace workspace;
    FaultGuard guard{3};
    std::set<std::string> broken;
    std::string calls;

    Thought think(Time now, bool awake = true) {
        senses.clear();
        return brain.think(now, senses, workspace, [&](const Question&) {
            call("ask");
            return awake;
        });
    }

    void call(const std::string& name) const {
        if (broken.contains(name)) {
            throw std::runtime_error{name + " broke"};
        }
    }

    void act(const char* verb, const Decision& decision) {
        const std::string name = verb + std::string{definition->name(decision.behavior)};
        calls += name + ' ';
        call(name);
    }

    std::optional<Fault> tick(Time now, bool awake = true) {
        calls.clear();
        return guard.run(brain, now, [&] {
            guard.carry_out(
                brain, think(now, awake), [&](const Stop& stop) { act("-", stop.decision); },
                [&](const Decision& decision) { act("+", decision); });
            call("update");
        });
    }
};

TEST_F(FaultGuardTest, AThrowInTheThinkCostsOnlyThatThink) {
    EXPECT_FALSE(tick(0s));
    const BrainState before = brain.state();
    broken = {"ask"};
    const Fault fault = tick(1s, false).value();
    EXPECT_EQ(fault.message(), "ask broke");
    EXPECT_THROW(std::rethrow_exception(fault.thrown), std::runtime_error);
    EXPECT_EQ(fault.in_a_row, 1U);
    EXPECT_FALSE(fault.reset);
    EXPECT_TRUE(brain.state() == before);
    broken.clear();
    EXPECT_FALSE(tick(2s, false));
    EXPECT_EQ(calls, "-walk -talk ");
}

TEST_F(FaultGuardTest, OnlyFaultsInARowResetTheBrain) {
    broken = {"update"};
    EXPECT_EQ(tick(0s).value().in_a_row, 1U);
    EXPECT_EQ(tick(1s).value().in_a_row, 2U);
    broken.clear();
    EXPECT_FALSE(tick(2s));
    broken = {"update"};
    EXPECT_FALSE(tick(3s).value().reset);
    EXPECT_FALSE(tick(4s).value().reset);
    const Fault fault = tick(5s).value();
    EXPECT_TRUE(fault.reset);
    EXPECT_EQ(fault.in_a_row, 3U);
    EXPECT_EQ(fault.stopped.size(), 2U);
    EXPECT_TRUE(brain.running().empty());
    EXPECT_EQ(tick(6s).value().in_a_row, 1U);
    EXPECT_EQ(calls, "+walk +talk ");
}

TEST_F(FaultGuardTest, ALimitOfZeroNeverResets) {
    guard = FaultGuard{0};
    broken = {"update"};
    for (Time now = 0s; now < 30s; now += 1s) {
        EXPECT_FALSE(tick(now).value().reset);
    }
    EXPECT_EQ(guard.in_a_row(), 30U);
}

TEST_F(FaultGuardTest, OnlyTheDecisionWhoseBeginThrewFailsAndBacksOff) {
    broken = {"+walk"};
    EXPECT_EQ(tick(0s).value().message(), "+walk broke");
    EXPECT_EQ(calls, "+walk +talk ");
    broken.clear();
    EXPECT_FALSE(tick(1s));
    EXPECT_EQ(calls, "-walk ");
    EXPECT_FALSE(tick(5s));
    EXPECT_EQ(calls, "+walk ");
}

TEST_F(FaultGuardTest, ACallThatAlwaysThrowsResetsTheBrainWhateverGoodTicksLieBetween) {
    for (const char* name : {"+walk", "-walk"}) {
        brain = Brain{definition, 1};
        broken = {name};
        std::vector<std::uint32_t> counts;
        for (int round = 0; round < 8; ++round) {
            if (const std::optional<Fault> fault = tick(round * 1h, round % 2 == 0)) {
                counts.push_back(fault->in_a_row);
                EXPECT_EQ(fault->reset, fault->in_a_row == 3);
                EXPECT_EQ(definition->name(fault->behavior), "walk");
            }
        }
        EXPECT_EQ(counts, (std::vector<std::uint32_t>{1, 2, 3, 1})) << name;
        guard.clear();
    }
}

TEST_F(FaultGuardTest, ABeginThatWorksAgainStartsItsCountAfresh) {
    for (int round = 0; round < 12; ++round) {
        broken = {round % 3 == 2 ? "" : "+walk"};
        const std::optional<Fault> fault = tick(round * 2h);
        EXPECT_EQ(fault ? fault->in_a_row : 0U, static_cast<std::uint32_t>((round + 1) % 3));
        EXPECT_FALSE(tick(round * 2h + 1h, false));
    }
}

TEST_F(FaultGuardTest, WithoutCarryOutItCountsBeginsToo) {
    const auto counts = [&](int works_every, bool finishes) {
        brain = Brain{definition, 1};
        guard.clear();
        std::string text;
        for (int round = 1; round <= 6; ++round) {
            const Time now = round * 2h;
            broken = {round % works_every == 0 ? "" : "begin"};
            const std::optional<Fault> fault = guard.run(brain, now, [&] {
                for (const Decision& decision : think(now).started) {
                    call("begin");
                    EXPECT_TRUE(!finishes || brain.finish(decision, Outcome::done, now));
                }
            });
            text += std::to_string(fault ? fault->in_a_row : 0);
            EXPECT_FALSE(guard.run(brain, now + 1h, [&] { think(now + 1h, false); }));
        }
        return text;
    };
    EXPECT_EQ(counts(100, false), "123123");
    EXPECT_EQ(counts(3, false), "120120");
    EXPECT_EQ(counts(3, true), "120120");
}

TEST_F(FaultGuardTest, ACancelThatThrowsLosesNoOtherStop) {
    EXPECT_FALSE(tick(0s));
    broken = {"-walk", "-talk"};
    EXPECT_EQ(tick(1s, false).value().message(), "-walk broke");
    EXPECT_EQ(calls, "-walk -talk ");
}

TEST_F(FaultGuardTest, WhatATickStartedButNeverCarriedOutFails) {
    broken = {"begin"};
    EXPECT_TRUE(guard.run(brain, 0s, [&] { call(think(0s).started.empty() ? "nothing" : "begin"); }));
    const Thought next = think(1s);
    ASSERT_EQ(next.stopped.size(), 2U);
    EXPECT_EQ(next.stopped[0].reason, StopReason::failed);
    EXPECT_TRUE(next.active.empty());
}

TEST_F(FaultGuardTest, AResetListsTheStopOfABeginThatHasJustThrown) {
    guard = FaultGuard{1};
    broken = {"+walk"};
    EXPECT_EQ(tick(0s).value().stopped.size(), 2U);
    broken.clear();
    EXPECT_FALSE(tick(1s));
    EXPECT_EQ(calls, "+walk +talk ");
}

TEST_F(FaultGuardTest, AnythingMayBeThrownAndItsMessageIsOneLine) {
    EXPECT_EQ(guard.run(brain, 0s, [] { throw 7; }).value().message(), "an exception that is not a std::exception");
    EXPECT_EQ(guard.run(brain, 0s, [] { throw std::runtime_error{"a\nb"}; }).value().message(), "a\\nb");
}

} // namespace
} // namespace reckon
