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
