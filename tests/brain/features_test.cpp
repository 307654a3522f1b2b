#include <reckon/lint.hpp>

#include "tests/brain/bot.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <map>
#include <set>

namespace reckon::test {
namespace {

const std::string gambler = R"(
priorities = { any = { rank = 1, pick = "weighted", cutoff = 0.15 } }
behavior = [{ name = "a", weight = 6 }, { name = "b", weight = 3 }, { name = "c" }, { name = "d", weight = 0.5 }]
)";

void expect_proportions(std::map<std::string, double> wins) {
    EXPECT_NEAR(wins["a"], 6000, 200);
    EXPECT_NEAR(wins["b"], 3000, 200);
    EXPECT_NEAR(wins["c"], 1000, 120);
    EXPECT_EQ(wins["d"], 0) << "it is under the cutoff";
}

TEST(WeightedPick, MatchesItsProportionsAcrossBots) {
    Bot bot{gambler};
    std::map<std::string, double> wins;
    for (BotId id = 0; id < 10'000; ++id) {
        bot.brain = Brain{bot.definition, id};
        ++wins[bot.runs(0)];
    }
    expect_proportions(wins);
}

TEST(WeightedPick, MatchesItsProportionsOverOneBotsLife) {
    Bot bot{gambler};
    std::map<std::string, double> wins;
    for (int think = 0; think < 10'000; ++think) {
        const std::string drawn = bot.runs(think);
        ASSERT_EQ(bot.runs(think), drawn) << "a running decision stays";
        ++wins[drawn];
        bot.brain.finish(bot.brain.running()[0], Outcome::done, Time{think});
    }
    expect_proportions(wins);
}

const std::string sniper = R"(
inputs = { hurt = {}, path = { lazy = true, default = 1 } }
targets.enemies = { threat = {}, visible = { lazy = true } }
priorities = { high = { rank = 2 }, low = { rank = 1 } }
[[behavior]]
name = "shoot"
priority = "high"
targets = "enemies"
considerations = [{ input = "target.visible", is = true }, { input = "target.threat", curve = "linear" }]
[[behavior]]
name = "walk"
priority = "low"
considerations = [{ input = "path", curve = "linear" }]
)";

struct Sniper : Bot {
    Sniper() : Bot(sniper) {
        for (const TargetId id : {2U, 9U, 5U, 0U}) {
            add(id).set(theirs("threat"), static_cast<double>(id) / 10);
        }
    }
};

TEST(LazyInput, IsAskedBestFirstAndOnlyWhileItCanMatter) {
    Sniper bot;
    std::vector<TargetId> asked;
    const auto sees_only_near = [&](const Question& question) {
        EXPECT_TRUE(question.is(bot.theirs("visible"))) << "the lower priority cannot run, so its path is not needed";
        asked.push_back(question.target);
        return question.target < 9;
    };
    EXPECT_EQ(bot.runs(0, sees_only_near), "shoot:5");
    EXPECT_EQ(asked, (std::vector<TargetId>{9, 5}));

    const Candidate unasked = bot.explain(0, "shoot", 2);
    EXPECT_EQ(unasked.verdict, Verdict::outscored);
    EXPECT_TRUE(unasked.score_is_bound && !unasked.readings[0].raw && !unasked.readings[0].response);
    EXPECT_EQ(bot.explain(0, "walk").verdict, Verdict::outranked);
    EXPECT_FALSE(bot.senses.get(bot.definition->input("path").value())) << "not asked is not the default";
}

TEST(LazyInput, WithNobodyToAskTheThinkIsRefusedAndNamesIt) {
    Sniper bot;
    const Thought thought = bot.think(0);
    EXPECT_EQ(thought.refusal, Refusal::unanswered);
    EXPECT_EQ(thought.unanswered, (Question{.target_input = bot.theirs("visible"), .target = 9}));
    EXPECT_EQ(bot.explain(0, "shoot", 9).verdict, Verdict::not_asked);
    EXPECT_EQ(bot.brain.state(), BrainState{.bot = 1});
}

TEST(LazyInput, AnAnswerOfNanIsAnAnswerAndIsCounted) {
    Sniper bot;
    const Thought thought = bot.think(0, [](const Question&) { return NAN; });
    EXPECT_TRUE(thought && thought.active.empty());
    EXPECT_EQ(thought.nan_inputs, 4U) << "three targets with any threat, and the path";
}

TEST(LazyInput, ACallbackThatThrowsLeavesTheBrainWhole) {
    Sniper bot;
    EXPECT_THROW(bot.think(0, [](const Question&) -> float { throw std::runtime_error{"no map"}; }),
                 std::runtime_error);
    EXPECT_EQ(bot.brain.state(), BrainState{.bot = 1});
    EXPECT_EQ(bot.runs(0, [](const Question&) { return 1; }), "shoot:9");
}

TEST(LazyInput, AWatchedBotAsksForAll) {
    Sniper bot;
    int asked = 0;
    bot.senses.ask_all([&](const Question&) { return ++asked; });
    EXPECT_EQ(asked, 5);
    EXPECT_FALSE(bot.explain(0, "shoot", 2).score_is_bound);
}

const std::string guard = R"(
inputs = { noise = { default = 1 } }
behavior = [{ name = "look", delay = ["1s", "3s"], considerations = [{ input = "noise", is = true }] }]
)";

TEST(Delay, IsDrawnForEachBotFromItsRange) {
    Bot bot{guard};
    std::set<Duration> delays;
    for (BotId id = 0; id < 300; ++id) {
        bot.brain = Brain{bot.definition, id};
        const Duration delay = bot.explain(0, "look").obstacles.at(0).time_left.value();
        ASSERT_EQ(bot.runs(0), "");
        ASSERT_EQ(bot.runs(delay.count() - 1), "");
        EXPECT_EQ(bot.brain.next_ready(), delay);
        EXPECT_EQ(bot.runs(delay.count()), "look");
        EXPECT_FALSE(bot.brain.next_ready());
        delays.insert(delay);
    }
    EXPECT_GT(delays.size(), 250U);
    EXPECT_TRUE(*delays.begin() >= Duration{1000} && *delays.begin() < Duration{1100});
    EXPECT_TRUE(*delays.rbegin() > Duration{2900} && *delays.rbegin() <= Duration{3000});
}

TEST(Delay, SteadiesAFlickeringInput) {
    Bot bot{guard};
    for (int think = 0; think < 100; ++think) {
        bot.set("noise", think % 9 == 0 ? 0 : 1);
        ASSERT_EQ(bot.runs(think * 100), "");
    }
}

TEST(Delay, MustBeatTheMomentumOfWhatStartedMeanwhileAndTheLintSaysSo) {
    for (const bool is_close : {false, true}) {
        Bot bot{std::string{"behavior = [{ name = 'wave', delay = '2s' }, { name = 'patrol', weight = "} +
                (is_close ? "0.85 }]" : "0.75 }]")};
        EXPECT_EQ(bot.runs(0), "patrol");
        EXPECT_EQ(bot.runs(3000), is_close ? "patrol" : "wave");
        EXPECT_EQ(lint(*bot.definition).size(), is_close ? 1U : 0U);
    }
}

TEST(Claim, ABotRequestsItsBestOpenOneAndMeanwhileDoesTheNextBest) {
    Bot bot{R"(
targets.doors = {}
behavior = [{ name = "hack", targets = "doors", claim = {} }, { name = "wait", weight = 0.5 }]
)"};
    bot.add(1);
    bot.add(2);
    bot.senses.set_claim({bot.behavior("hack"), 1, ClaimStatus::taken});
    EXPECT_EQ(bot.explain(0, "hack", 1).verdict, Verdict::claim_taken);
    EXPECT_EQ(bot.explain(0, "hack", 2).verdict, Verdict::awaiting_claim);
    const Thought waiting = bot.think(0);
    EXPECT_EQ(waiting.active[0].behavior, bot.behavior("wait"));
    ASSERT_EQ(waiting.claims.size(), 1U);
    EXPECT_EQ(waiting.claims[0], (ClaimRequest{bot.behavior("hack"), 2, 1}));

    bot.senses.set_claim({bot.behavior("hack"), 2, ClaimStatus::granted});
    EXPECT_EQ(bot.runs(1), "hack:2");
    EXPECT_EQ(bot.think(2).claims.size(), 1U) << "it renews its lease";
    bot.senses.set_claim({bot.behavior("hack"), 2, ClaimStatus::taken});
    EXPECT_EQ(bot.runs(3), "wait");
}

TEST(Claim, OneThatIsNotRequestedLosesToWhatTheBotWants) {
    Bot bot{define_2(R"(
max_active = 2
priorities = { work = { rank = 3, excludes = ["play"] }, play = { rank = 2 }, mouth = { rank = 1 } }
behavior = [
  { name = "haul", priority = "work", claim = {} },
  { name = "build", priority = "work", claim = {}, weight = 0.5 },
  { name = "swing", priority = "play", claim = {} },
  { name = "sit", priority = "play", weight = 0.1 },
  { name = "hum", priority = "mouth", claim = {}, considerations = [{ if = "chosen.play == 'sit'" }] },
]
)")};
    EXPECT_EQ(bot.runs(0), "sit");
    EXPECT_EQ(bot.explain(1, "haul").verdict, Verdict::awaiting_claim);
    EXPECT_EQ(bot.explain(1, "build").verdict, Verdict::outscored);
    EXPECT_EQ(bot.explain(1, "swing").verdict, Verdict::excluded);
    EXPECT_EQ(bot.explain(1, "hum").verdict, Verdict::outranked);
}

const std::string worker = R"(
preset = "playerbot"
inputs = { safe = {} }
considerations.is_safe = { input = "safe", is = true }
priorities.errand = { rank = 200, requires = ["is_safe"] }
behavior = [{ name = "fight", priority = "combat" }, { name = "gather", priority = "gathering" }]
)";

TEST(Changes, AMovedBehaviorTakesItsNewPrioritiesRankAndRequires) {
    Bot bot{worker};
    const Brain untouched = bot.brain;
    bot.brain.set_priority(bot.behavior("gather"), bot.priority("errand")).value();
    EXPECT_EQ(bot.runs(0), "fight");
    bot.set("safe", 1);
    EXPECT_EQ(bot.runs(1), "gather");
    EXPECT_EQ(untouched.priority(bot.behavior("gather")), bot.priority("gathering"));
}

TEST(Changes, RunningSideBySideTakesAllThreeAndEachCanBeUndone) {
    Bot bot{worker};
    bot.brain.set_exclusion(bot.priority("gathering"), bot.priority("combat"), false).value();
    bot.brain.set_exclusive(bot.priority("combat"), false).value();
    EXPECT_EQ(bot.explain(0, "gather").verdict, Verdict::outranked);
    bot.brain.set_max_active(2).value();
    EXPECT_EQ(bot.runs(0), "fight gather");
    bot.brain.set_weight_scale(bot.behavior("fight"), 0).value();
    EXPECT_EQ(bot.runs(1), "gather");

    bot.brain.set_weight_scale(bot.behavior("fight"), 1).value();
    bot.brain.set_exclusion(bot.priority("combat"), bot.priority("gathering"), true).value();
    bot.brain.set_exclusive(bot.priority("combat"), true).value();
    bot.brain.set_max_active(1).value();
    EXPECT_EQ(bot.brain.state().changes, Changes{});
}

TEST(Changes, ABadOneIsAnErrorAndChangesNothing) {
    Bot bot{worker};
    EXPECT_EQ(to_string(bot.brain.set_max_active(9).errors()), "max_active is 9; it must be 1 to 8");
    EXPECT_FALSE(bot.brain.set_weight_scale(bot.behavior("fight"), NAN));
    EXPECT_FALSE(bot.brain.set_exclusion(bot.priority("idle"), bot.priority("idle"), true));
    EXPECT_FALSE(bot.brain.set_priority(bot.behavior("fight"), PriorityId{}));
    EXPECT_EQ(bot.brain.state().changes, Changes{});
}

} // namespace
} // namespace reckon::test
