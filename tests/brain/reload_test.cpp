#include "tests/brain/bot.hpp"

#include <gtest/gtest.h>

namespace reckon::test {
namespace {

TEST(Reload, OldHandlesFollowTheirNamesAndRemovedOnesDoNothing) {
    Bot bot{"inputs = { a = {}, b = {} }\ntargets = { gone = { x = {} }, kept = { x = {}, y = {} } }"};
    const DefinitionPtr first = bot.definition;
    const GroupId gone = first->groups()[0];
    const GroupId kept = first->groups()[1];
    (void)bot.reload(R"(
inputs = { c = {}, b = {} }
targets = { kept = { y = {} } }
behavior = [{ name = "act", targets = "kept", considerations = [{ input = "b", is = true }, { input = "c", is = false }, { input = "target.y", equals = 3 }] }]
)");
    bot.senses.set(first->inputs()[0], 1);
    bot.senses.set(first->inputs()[1], 1);
    bot.senses.add_target(gone, 1).set(first->inputs(gone)[0], 1);
    bot.senses.add_target(kept, 2).set(first->inputs(kept)[1], 3).set(first->inputs(kept)[0], 4);
    EXPECT_EQ(bot.runs(0), "act:2");
    EXPECT_EQ(bot.definition->name(first->inputs()[0]), "a");
    EXPECT_FALSE(bot.definition->input("a"));

    (void)bot.reload("inputs = { a = {} }");
    EXPECT_EQ(bot.definition->input("a").value(), first->inputs()[0]) << "a name that returns has its old handle";
}

TEST(Reload, SensesOfAnotherDefinitionAreRefused) {
    Bot bot{"behavior = [{ name = 'a' }]"};
    (void)bot.brain.rebind(define("behavior = [{ name = 'a' }]", bot.definition));
    EXPECT_EQ(bot.think(0).refusal, Refusal::wrong_definition);
}

TEST(Reload, RunsCooldownsSetsAndChangesCarryOverByName) {
    Bot bot{"sets = ['s']\nbehavior = [{ name = 'a', cooldown = '1s' }, { name = 'b', set = 's', weight = 0.5 }]"};
    bot.brain.set_enabled(bot.definition->sets()[0], true).value();
    bot.brain.set_weight_scale(bot.behavior("b"), 0.5F).value();
    bot.brain.finish(bot.think(0).started[0], Outcome::done, Time{0});
    const Decision running = bot.think(1).started[0];

    const Dropped dropped = bot.reload(
        "sets = ['t', 's']\nbehavior = [{ name = 'b', set = 's', weight = 0.5 }, { name = 'a', cooldown = '3s' }]");
    EXPECT_TRUE(dropped.stopped.empty() && dropped.notes.empty());
    const Thought thought = bot.think(2999);
    EXPECT_TRUE(thought.started.empty());
    EXPECT_EQ(thought.active[0].score, 0.5F * 0.5F * 1.25F);
    EXPECT_TRUE(bot.brain.finish(running, Outcome::done, Time{2999}));
    EXPECT_EQ(bot.runs(3000), "a");
}

TEST(Reload, ABackOffEndsWithItsRuleAndDoesNotReturnWithIt) {
    const std::string with_rule = "behavior = [{ name = 'a', retry_after = '10s' }]";
    Bot bot{with_rule};
    bot.brain.finish(bot.think(0).started[0], Outcome::failed, Time{0});
    EXPECT_EQ(bot.runs(1), "");
    (void)bot.reload("behavior = [{ name = 'a' }]");
    (void)bot.reload(with_rule);
    EXPECT_EQ(bot.runs(2), "a");
}

TEST(Reload, ADecisionThatCannotGoOnGetsItsStop) {
    for (const char* edit : {"behavior = [{ name = 'other' }]", "behavior = [{ name = 'a', type = 'Other' }]",
                             "targets.all = {}\nbehavior = [{ name = 'a', targets = 'all' }]"}) {
        Bot bot{"behavior = [{ name = 'a' }]"};
        Decision started = bot.think(0).started[0];
        started.score = 0;
        const Dropped dropped = bot.reload(edit);
        ASSERT_EQ(dropped.stopped.size(), 1U) << edit;
        EXPECT_EQ(dropped.stopped[0], (Stop{started, StopReason::interrupted}));
        EXPECT_TRUE(dropped.notes.at(0).starts_with(R"(dropped the decision of "a": )"));
        EXPECT_TRUE(bot.think(1).stopped.empty());
    }
}

TEST(Reload, TwoDecisionsLeftInOneLevelAreSettledByTheTieOrder) {
    const std::string levels = "max_active = 2\npriorities = { high = { rank = 2 }, low = { rank = 1 } }\n";
    Bot bot{levels + "behavior = [{ name = 'a', priority = 'low' }, { name = 'b', priority = 'high' }]"};
    EXPECT_EQ(bot.runs(0), "b a");
    (void)bot.reload(levels + "behavior = [{ name = 'a', priority = 'low' }, { name = 'b', priority = 'low' }]");
    const Thought thought = bot.think(1);
    EXPECT_TRUE(thought.started.empty());
    EXPECT_EQ(thought.active[0].behavior, bot.behavior("a"));
    EXPECT_EQ(thought.stopped[0].decision.behavior, bot.behavior("b"));
}

TEST(Reload, AWaitFollowsItsEditedDelay) {
    Bot bot{"behavior = [{ name = 'a', delay = '10m' }]"};
    bot.think(0);
    (void)bot.reload("behavior = [{ name = 'a', delay = '1s' }]");
    EXPECT_EQ(bot.runs(999), "");
    (void)bot.reload("behavior = [{ name = 'a', delay = '5s' }]");
    EXPECT_EQ(bot.runs(4999), "");
    EXPECT_EQ(bot.runs(5000), "a");
}

TEST(Explanation, ACommitDoesNotHideALowerScore) {
    Bot bot{"behavior = [{ name = 'a', commit = '2s' }, { name = 'b', weight = 0.1 }]"};
    bot.think(0);
    const Candidate loser = bot.explain(500, "b");
    EXPECT_EQ(loser.verdict, Verdict::committed);
    EXPECT_EQ(loser.obstacles.back().verdict, Verdict::outscored);
}

TEST(Restore, AStateThatNoBrainCouldHaveChangesNothing) {
    Bot bot{"behavior = [{ name = 'a' }]"};
    bot.think(10);
    const BrainState good = bot.brain.state();
    std::vector<BrainState> bad(6, good);
    bad[0].runs.push_back(good.runs[0]);
    bad[1].runs_started = 0;
    bad[2].clock = Time{9};
    bad[3].runs[0].reported = StopReason::timed_out;
    bad[4].history.push_back({HistoryMap::behavior, "a", {}, Time{11}});
    bad[5].changes.max_active = 0;
    for (const BrainState& state : bad) {
        EXPECT_FALSE(bot.brain.restore(state));
        EXPECT_EQ(bot.brain.state(), good);
    }
}

} // namespace
} // namespace reckon::test
