#include <reckon/observers.hpp>

#include "tests/brain/bot.hpp"
#include "tests/support/heap_counter.hpp"

#include <gtest/gtest.h>

#include <cmath>

namespace reckon::test {
namespace {

const std::string hunter = R"(
history_expiry = "5s"
inputs = { health = { default = 1 } }
targets = { prey = { size = { default = 0.5 } }, friends = { size = {} } }
[[behavior]]
name = "hunt"
type = "Attack"
targets = "prey"
considerations = [{ input = "target.size", curve = "linear" }, { input = "health", above = 0.2 }]
[[behavior]]
name = "rest"
weight = 0.1
cooldown = "20s"
)";

TEST(Handles, AMistypedNameSuggestsTheNearOne) {
    const Bot bot{hunter};
    EXPECT_EQ(to_string(bot.definition->input("helth").errors()), R"(unknown input "helth"; did you mean "health"?)");
    EXPECT_EQ(to_string(bot.definition->input(bot.definition->groups()[0], "sise").errors()),
              R"(unknown input "sise" in group "prey"; did you mean "size"?)");
    EXPECT_FALSE(bot.definition->input(GroupId{}, "size"));
    EXPECT_THROW((void)bot.definition->behavior("Attack").value(), BadResult);
}

TEST(Handles, AForeignOrDefaultOneRefusesTheThinkUntilCleared) {
    Bot bot{hunter};
    const auto is_refused = [&] {
        const Refusal refusal = bot.think(0).refusal;
        bot.senses.clear();
        return refusal == Refusal::foreign_handle;
    };
    bot.senses.set(define("inputs = { mana = {} }")->inputs()[0], 1);
    EXPECT_TRUE(is_refused());
    bot.senses.set(InputId{}, 1);
    EXPECT_TRUE(is_refused());
    bot.senses.add_target(GroupId{99, 99}, 1).set(bot.theirs("size"), 1);
    EXPECT_TRUE(is_refused());
    bot.senses.add_target(bot.definition->groups()[1], 1).set(bot.theirs("size"), 1);
    EXPECT_TRUE(is_refused()) << "an input of another group";
    EXPECT_FALSE(bot.brain.clock());
    EXPECT_EQ(bot.runs(0), "rest");
    EXPECT_FALSE(bot.brain.set_enabled(SetId{}, true));
}

TEST(Senses, TakeUpToTheLimitOfTargets) {
    Bot bot{hunter};
    for (TargetId id = 0; id < limits::targets; ++id) {
        bot.add(id).set(bot.theirs("size"), id == 4000 ? 1 : 0.5);
    }
    EXPECT_EQ(bot.runs(0), "hunt:4000");
    bot.add(5000).set(bot.theirs("size"), 1);
    EXPECT_EQ(bot.think(1).targets_left_out, 1U);
    EXPECT_EQ(bot.runs(2), "hunt:4000");
    EXPECT_EQ(bot.brain.counters().targets_left_out, 2U);

    bot.senses.clear();
    bot.senses.add_targets(bot.definition->groups()[0], 5000, [](std::size_t i) { return i; })
        .set(bot.theirs("size"), [](std::size_t i) { return i == 7 || i == 4500 ? 1 : 0.5; });
    EXPECT_EQ(bot.think(3).targets_left_out, 5000 - limits::targets);
    EXPECT_EQ(bot.runs(4), "hunt:7");
}

TEST(Senses, TargetsAddedTogetherAreAsIfAddedSingly) {
    Bot bot{hunter};
    const GroupId prey = bot.definition->groups()[0];
    const auto size_of = [](std::size_t position) { return static_cast<double>(position) / 64; };
    for (std::size_t before = 0; before < 10; ++before) {
        for (const std::size_t count : {0U, 1U, 7U, 8U, 9U, 27U}) {
            bot.senses.clear();
            for (std::size_t i = 0; i < before; ++i) {
                bot.add(i).set(bot.theirs("size"), size_of(i));
            }
            bot.senses.add_targets(prey, count, [&](std::size_t i) { return before + i; })
                .set(bot.theirs("size"), [&](std::size_t i) { return size_of(before + i); });
            bot.add(before + count).set(bot.theirs("size"), size_of(before + count));
            ASSERT_EQ(bot.senses.targets(prey).size(), before + count + 1);
            for (std::size_t i = 0; i <= before + count; ++i) {
                ASSERT_EQ(bot.senses.targets(prey)[i], i);
                ASSERT_EQ(bot.senses.get(bot.theirs("size"), i), size_of(i));
            }
        }
    }
}

TEST(Senses, TargetsThatCannotBeAddedTogetherRefuseTheThink) {
    Bot bot{hunter};
    const auto never = [](std::size_t /*position*/) -> TargetId { throw std::logic_error{"asked"}; };
    const auto refusal = [&](GroupId group, std::size_t count, const auto& id_of) {
        bot.senses.clear();
        bot.senses.add_targets(group, count, id_of).set(bot.theirs("size"), never);
        return bot.think(0).refusal;
    };
    EXPECT_EQ(refusal(GroupId{99, 99}, 3, never), Refusal::foreign_handle);
    EXPECT_EQ(refusal(bot.definition->groups()[1], 3, [](std::size_t i) { return i; }), Refusal::foreign_handle);

    bot.senses.clear();
    EXPECT_THROW(bot.senses.add_targets(bot.definition->groups()[0], 20, never), std::logic_error);
    bot.add(7).set(bot.theirs("size"), 1);
    EXPECT_EQ(bot.runs(0), "hunt:7");
}

TEST(Senses, ClearBringsBackTheDefaults) {
    Bot bot{hunter};
    bot.set("health", 0);
    bot.add(1).set(bot.theirs("size"), 1);
    bot.senses.clear();
    bot.add(2);
    EXPECT_EQ(bot.think(0).active[0].score, 0.5F);
}

TEST(Senses, AnIdAddedTwiceKeepsRunningInEitherOrder) {
    Bot bot{hunter};
    for (int think = 0; think < 3; ++think) {
        bot.senses.clear();
        bot.add(7).set(bot.theirs("size"), think % 2 == 0 ? 0.8 : 0);
        bot.add(7).set(bot.theirs("size"), think % 2 == 0 ? 0 : 0.8);
        const Thought thought = bot.think(think);
        EXPECT_EQ(thought.active[0].run, 1U);
        EXPECT_EQ(thought.active[0].score, think == 0 ? 0.8F : 1);
    }
}

TEST(Brain, CountsNanInputsAndAClockThatWentBack) {
    Bot bot{hunter};
    bot.set("health", NAN);
    bot.add(1).set(bot.theirs("size"), NAN);
    EXPECT_EQ(bot.think(100).nan_inputs, 2U);
    EXPECT_EQ(bot.think(50).time, Time{100});
    EXPECT_EQ(bot.brain.counters().nan_inputs, 4U);
    EXPECT_EQ(bot.brain.counters().clock_went_back, 1U);
}

TEST(Brain, TimeSaturatesAtBothEnds) {
    Bot bot{hunter};
    EXPECT_TRUE(bot.brain.finish(bot.think(INT64_MIN + 1).active[0], Outcome::done, Time{INT64_MIN + 1}));
    EXPECT_EQ(bot.runs(INT64_MIN + 2), "");
    EXPECT_TRUE(bot.brain.finish(bot.think(INT64_MAX).active[0], Outcome::done, Time{INT64_MAX}));
    EXPECT_EQ(bot.runs(INT64_MAX), "");
}

TEST(Brain, ALateFinishCannotEndANewerRun) {
    Bot bot{hunter};
    bot.add(1);
    const Decision first = bot.think(0).started[0];
    EXPECT_TRUE(bot.brain.finish(first, Outcome::done, Time{10}));
    EXPECT_EQ(bot.runs(20), "hunt:1");
    EXPECT_FALSE(bot.brain.finish(first, Outcome::failed, Time{30}));
    EXPECT_EQ(bot.brain.clock(), Time{20});
    EXPECT_TRUE(bot.think(40).stopped.empty());
}

TEST(Brain, StopAllGivesEachStartItsOneStop) {
    Bot bot{hunter};
    bot.brain.finish(bot.think(0).started[0], Outcome::done, Time{5});
    EXPECT_EQ(bot.brain.stop_all(Time{6})[0].reason, StopReason::done);
    bot.add(1);
    EXPECT_TRUE(bot.think(7).stopped.empty());
    EXPECT_EQ(bot.brain.reset(Time{8})[0].reason, StopReason::interrupted);
    EXPECT_TRUE(bot.brain.stop_all(Time{9}).empty());
    EXPECT_TRUE(bot.brain.state().history.empty());
}

TEST(History, EachMapExpiresWhenNothingCanReadIt) {
    Bot bot{hunter};
    const TypeId attack = bot.definition->type("Attack").value();
    bot.brain.store_history(bot.behavior("hunt"), 7, Time{0}).value();
    bot.brain.store_history(bot.behavior("rest"), {}, Time{0}).value();
    EXPECT_FALSE(bot.brain.store_history(bot.behavior("hunt"), {}, Time{0}));
    bot.brain.clean_history(Time{5000});
    EXPECT_EQ(bot.brain.last_stop(attack), Time{0});
    EXPECT_EQ(bot.brain.last_stop(bot.behavior("hunt"), 7), Time{0});
    EXPECT_FALSE(bot.brain.last_stop(bot.behavior("hunt"), 8));
    bot.think(5001);
    EXPECT_EQ(bot.brain.state().history, (std::vector<HistoryEntry>{{HistoryMap::behavior, "rest", {}, Time{0}}}));
    bot.brain.clean_history(Time{20'001});
    EXPECT_FALSE(bot.brain.last_stop(bot.behavior("rest")));
}

TEST(Brain, AWarmedUpThinkAllocatesNothing) {
    Bot bot{hunter};
    const TargetInputId size = bot.theirs("size");
    std::size_t warm = 0;
    for (int think = 0; think < 1000; ++think) {
        warm = think == 200 ? allocations() : warm;
        bot.senses.clear();
        bot.add(static_cast<TargetId>(think)).set(size, 1);
        ASSERT_EQ(bot.think(think * 100).started.size(), 1U);
    }
    EXPECT_EQ(allocations(), warm);
}

struct Watcher : Observer {
    void on_think(const Brain& before, Time now, const Senses& senses, const Thought& thought) override {
        EXPECT_EQ(before.decide(now, senses, own), thought);
        EXPECT_EQ(before.decide(now, senses, *busy).refusal, Refusal::workspace_busy);
        throw std::runtime_error{"disk full"};
    }

    Workspace own;
    Workspace* busy = nullptr;
};

TEST(Observer, SeesTheBrainBeforeAndLeavesItWholeIfItThrows) {
    Bot bot{hunter};
    Watcher watcher;
    watcher.busy = &bot.workspace;
    bot.workspace.set_observer(&watcher);
    EXPECT_THROW(bot.think(0), std::runtime_error);
    EXPECT_EQ(bot.brain.state(), BrainState{.bot = 1});
    bot.workspace.set_observer(nullptr);
    EXPECT_EQ(bot.runs(0), "rest");
}

struct Counter : Observer {
    void on_think(const Brain&, Time, const Senses&, const Thought&) override { ++thinks; }

    int thinks = 0;
};

TEST(Observer, SeveralCanShareAWorkspace) {
    Bot bot{hunter};
    Counter first;
    Counter second;
    Observers both;
    both.add(first);
    both.add(second);
    bot.workspace.set_observer(&both);
    bot.think(0);
    both.remove(first);
    bot.think(1);
    EXPECT_EQ(first.thinks, 1);
    EXPECT_EQ(second.thinks, 2);
}

TEST(Explanation, NamesEverythingInTheWayAndItsCause) {
    Bot bot{R"(
preset = "playerbot"
inputs = { mana = { range = [0, 100] } }
[[behavior]]
name = "bolt"
priority = "combat"
cooldown = "2s"
considerations = [{ input = "mana", curve = "linear" }, { input = "mana", at_least = 50 }]
[[behavior]]
name = "flee"
priority = "fleeing"
)"};
    bot.set("mana", 25);
    bot.brain.store_history(bot.behavior("bolt"), {}, Time{0}).value();
    const Candidate bolt = bot.explain(500, "bolt");
    ASSERT_EQ(bolt.obstacles.size(), 3U);
    EXPECT_EQ(bolt.verdict, Verdict::cooldown);
    EXPECT_EQ(bolt.obstacles[0].time_left, Duration{1500});
    EXPECT_EQ(bolt.obstacles[1].reading, 1U);
    EXPECT_EQ(bolt.obstacles[2].verdict, Verdict::overridden);
    EXPECT_EQ(bolt.obstacles[2].priority, bot.priority("fleeing"));
    EXPECT_EQ(bolt.obstacles[2].rival, 1U);
    EXPECT_TRUE(bolt.readings[0].raw == 25 && bolt.readings[0].x == 0.25F && bolt.readings[0].response == 0.25F);
}

} // namespace
} // namespace reckon::test
