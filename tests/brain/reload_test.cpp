#include <reckon/squad.hpp>

#include "tests/brain/bot.hpp"
#include "tests/support/mentions.hpp"

#include <gtest/gtest.h>

namespace reckon::test {
namespace {

TEST(Reload, OldHandlesFollowTheirNamesAndRemovedOnesDoNothing) {
    Bot bot{"inputs = { a = {}, b = {} }\ntargets = { gone = { x = {} }, kept = { x = {}, y = {} } }"};
    const DefinitionPtr first = bot.definition;
    const GroupId gone = first->groups()[0];
    const GroupId kept = first->groups()[1];
    (void)bot.reload(R"(
inputs = { b = {} }
targets = { kept = { y = {} } }
behavior = [{ name = "act", targets = "kept", considerations = [{ input = "b", is = true }, { input = "target.y", equals = 3 }] }]
)");
    bot.senses.set(first->inputs()[0], 1);
    bot.senses.set(first->inputs()[1], 1);
    bot.senses.add_target(gone, 1).set(first->inputs(gone)[0], 1);
    bot.senses.add_target(kept, 2).set(first->inputs(kept)[1], 3).set(first->inputs(kept)[0], 4);
    EXPECT_EQ(bot.runs(0), "act:2");
    EXPECT_EQ(bot.definition->name(first->inputs()[0]), "a");
    EXPECT_FALSE(bot.definition->input("a"));

    (void)bot.reload("inputs = { a = {} }\nbehavior = [{ name = 'act' }]");
    EXPECT_EQ(bot.definition->input("a").value(), first->inputs()[0]) << "a name that returns has its old handle";
}

TEST(Replace, IsAllThatAHostHasToCall) {
    const std::string inputs = "inputs = { hurt = {} }\ntargets = { foes = {} }\n";
    Bot bot{inputs + "behavior = [{ name = 'old' }]"};
    const InputId hurt = bot.definition->inputs()[0];
    Squad squad{bot.definition};
    Brain sleeper{bot.definition, 2};
    const Decision old = bot.think(0).started[0];

    EXPECT_FALSE(replace(bot.definition, define("")));
    replace(bot.definition, define(inputs + "behavior = [{ name = 'unseen' }]")).value();
    replace(bot.definition,
            define(inputs + "behavior = [{ name = 'new', considerations = [{ input = 'hurt', is = true }] }]"))
        .value();
    EXPECT_EQ(bot.think(1).active[0].behavior, old.behavior) << "a think that was being prepared is not disturbed";

    bot.senses.clear();
    bot.senses.set(InputId{}, 1);
    EXPECT_FALSE(bot.think(2)) << "and the stop must not be lost in a refusal";
    bot.senses.clear();
    bot.senses.set(hurt, true);
    const Thought foreseen = bot.brain.decide(Time{2}, bot.senses, bot.workspace);
    const Thought thought = bot.think(2);
    EXPECT_EQ(thought, foreseen);
    ASSERT_EQ(thought.stopped.size(), 1U);
    EXPECT_EQ(thought.stopped[0].decision.run, old.run);
    EXPECT_EQ(bot.definition->name(thought.stopped[0].decision.behavior), "old");
    EXPECT_EQ(thought.started[0].behavior, bot.behavior("new"));
    EXPECT_EQ(sleeper.think(Time{9}, bot.senses, bot.workspace).started[0].behavior, bot.behavior("new"));
    squad.settle(Time{9});
    EXPECT_EQ(squad.definition(), bot.definition);
}

TEST(Replace, LetsEarlierDefinitionsGoAndWorksFromAnyCopyOfThePointer) {
    DefinitionPtr definition = define("behavior = [{ name = 'a' }]");
    DefinitionPtr stale = definition;
    Senses senses{definition};
    replace(definition, define("behavior = [{ name = 'b' }]")).value();
    const BehaviorId b = definition->behaviors()[0];
    replace(stale, define("behavior = [{ name = 'c' }, { name = 'b' }]")).value();
    EXPECT_EQ(stale->behaviors()[1], b);

    const std::weak_ptr<const Definition> second = std::exchange(definition, nullptr);
    EXPECT_TRUE(second.expired());
    senses.clear();
    EXPECT_EQ(senses.definition(), stale);
}

TEST(Replace, OutlivesATemporaryCopyOfThePointerAndNeedsADefinition) {
    DefinitionPtr definition = define("behavior = [{ name = 'a' }]");
    Senses senses{definition};
    {
        DefinitionPtr copy = definition;
        replace(copy, define("behavior = [{ name = 'b' }]")).value();
    }
    senses.clear();
    EXPECT_TRUE(senses.definition()->behavior("b"));

    const std::weak_ptr<const Definition> latest = senses.definition();
    senses = Senses{define("behavior = [{ name = 'c' }]")};
    definition = nullptr;
    EXPECT_TRUE(latest.expired());
    EXPECT_FALSE(replace(definition, senses.definition()));
    EXPECT_TRUE(mentions(to_string(reload(definition, "bot.toml").errors()), "call load_definition first"));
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

TEST(Reload, ABackOffEndsWithItsRuleAndComesBackWithARevert) {
    const std::string with_rule = "behavior = [{ name = 'a', retry_after = '10s' }]";
    Bot bot{with_rule};
    bot.brain.finish(bot.think(0).started[0], Outcome::failed, Time{0});
    EXPECT_EQ(bot.runs(1), "");
    (void)bot.reload("behavior = [{ name = 'a' }]");
    EXPECT_EQ(bot.explain(2, "a").verdict, Verdict::chosen);
    (void)bot.reload(with_rule);
    EXPECT_EQ(bot.runs(9999), "");
    EXPECT_EQ(bot.runs(10'000), "a");
}

constexpr const char* whole = R"(
sets = ["elite"]
priorities = { high = { rank = 2 }, low = { rank = 1 } }
behavior = [
  { name = "idle", priority = "low", weight = 0.1 },
  { name = "nuke", priority = "high", set = "elite", cooldown = "1h" },
  { name = "taunt", priority = "low", weight = 0 },
])";

/// It has used its nuke, and has a set and changes of each kind.
Bot veteran() {
    Bot bot{whole};
    bot.brain.set_enabled(bot.definition->sets()[0], true).value();
    bot.brain.set_weight_scale(bot.behavior("nuke"), 2).value();
    bot.brain.set_priority(bot.behavior("taunt"), bot.priority("high")).value();
    bot.brain.set_exclusion(bot.priority("high"), bot.priority("low"), true).value();
    bot.brain.set_exclusive(bot.priority("high"), true).value();
    bot.brain.set_max_active(2).value();
    bot.brain.finish(bot.think(0).started[0], Outcome::done, Time{0});
    return bot;
}

TEST(Reload, WhatAnEditHasNoPlaceForComesBackWhenItIsUndone) {
    for (const char* edit : {"behavior = [{ name = 'idle' }]", R"(
sets = ["elite"]
max_active = 2
priorities = { high = { rank = 2, exclusive = true, excludes = ["low"] }, low = { rank = 1 } }
behavior = [
  { name = "idle", priority = "low" },
  { name = "nuke", priority = "high", weight = 0, cooldown = "1s" },
  { name = "taunt", priority = "high", weight = 0 },
])"}) {
        Bot bot = veteran();
        const BrainState before = bot.brain.state();
        (void)bot.reload(edit);
        EXPECT_EQ(bot.runs(120'000), "idle");
        (void)bot.reload(edit);
        EXPECT_TRUE(bot.reload(whole).notes.empty());
        EXPECT_EQ(bot.brain.state().sets, before.sets);
        EXPECT_EQ(bot.brain.state().changes, before.changes);
        EXPECT_EQ(bot.runs(3'599'999), "idle");
        EXPECT_EQ(bot.runs(3'600'000), "nuke");
    }
}

TEST(Reload, WhatALoadHasNoPlaceForComesBackToo) {
    Bot bot{"behavior = [{ name = 'idle' }]"};
    const BrainState saved = veteran().brain.state();
    EXPECT_FALSE(bot.brain.restore(saved).value().notes.empty());
    (void)bot.reload(whole);
    EXPECT_EQ(bot.brain.state().changes, saved.changes);
    EXPECT_EQ(bot.explain(1, "nuke").verdict, Verdict::cooldown);
}

TEST(Reload, WhatTheHostUndidMeanwhileDoesNotComeBack) {
    Bot bot = veteran();
    (void)bot.reload("max_active = 2\nbehavior = [{ name = 'idle' }]");
    bot.brain.set_max_active(2).value();
    (void)bot.reload(whole);
    EXPECT_EQ(bot.brain.max_active(), 1U);

    (void)bot.reload("behavior = [{ name = 'idle' }]");
    bot.brain.clear_changes();
    (void)bot.brain.reset(Time{1});
    (void)bot.reload(whole);
    EXPECT_EQ(bot.brain.state().changes, Changes{});
    EXPECT_EQ(bot.runs(2), "nuke");
}

TEST(Reload, AnEditThatTheRunningHostCannotFollowIsRefused) {
    const std::string act = "\nbehavior = [{ name = 'act' }]";
    const DefinitionPtr running = define_2("inputs = { hp = {} }\ntargets = { foes = { range = {} } }" + act);
    const auto errors = [&](const std::string& toml) {
        return to_string(parse_definition("format = 2\n" + toml, "new.toml", running).errors());
    };
    EXPECT_TRUE(mentions(errors("inputs = { health = { default = 1 } }\ntargets = { foes = { range = {} } }" + act),
                         R"(new.toml:2:12: the input "health" is new and "hp" is gone)"));
    EXPECT_TRUE(mentions(errors("inputs = { hp = {} }\ntargets = { foes = { far = { default = 1 } } }" + act),
                         R"("foes.far" is new and "foes.range" is gone)"));
    EXPECT_TRUE(mentions(errors("inputs = { hp = {} }\ntargets = { enemies = { range = {} } }" + act),
                         R"(group "enemies" is new and "foes" is gone)"));
    EXPECT_TRUE(
        mentions(errors("inputs = { hp = {}, mana = {} }" + act), R"("mana" is new, so the running host does not)"));
    EXPECT_TRUE(mentions(errors("inputs = { hp = {} }"), "no behaviors"));
    EXPECT_EQ(errors("inputs = { hp = {}, mana = { default = 0 }, path = { lazy = true } }" + act), "");
    EXPECT_EQ(errors(act), "");
}

TEST(Reload, AnInputThatTheHostMayNotBeSettingStaysOptional) {
    const auto load = [](const std::string& input, const DefinitionPtr& running) {
        return parse_definition("format = 2\ninputs.hp = " + input + "\ntargets.foes.far = " + input +
                                    "\nbehavior = [{ name = 'act' }]",
                                "t", running);
    };
    const DefinitionPtr optional = load("{ default = 1 }", nullptr).value();
    const DefinitionPtr lazy = load("{ lazy = true }", nullptr).value();
    EXPECT_TRUE(mentions(to_string(load("{}", optional).errors()), R"(t:2:8: the input "hp" had a "default")"));
    EXPECT_TRUE(mentions(to_string(load("{}", optional).errors()), R"("foes.far" had a "default")"));
    EXPECT_TRUE(mentions(to_string(load("{ default = 1 }", lazy).errors()), R"("hp" was lazy)"));

    const DefinitionPtr required = load("{}", nullptr).value();
    for (const char* edit : {"{ default = 1 }", "{ lazy = true }"}) {
        EXPECT_EQ(to_string(load("{}", load(edit, required).value()).errors()), "") << "undoing " << edit;
    }
}

TEST(Reload, NoSeriesOfEditsLeavesTheHostBehind) {
    const std::string grid = "targets.spots.positions = { shape = 'grid', radius = 1, spacing = 1 }";
    const std::vector<std::vector<std::string>> series{{"inputs.mood.values = ['calm']", "inputs.mood = {}"},
                                                       {"inputs.mood = {}", "inputs.mood.values = ['calm']"},
                                                       {"inputs.nerve = {}\nkinds.grunt.inputs.nerve = 1",
                                                        "inputs.nerve.default = 1\nkinds.grunt = {}",
                                                        "inputs.nerve = {}\nkinds.grunt = {}"},
                                                       {grid, "", "targets.spots = {}"}};
    for (const std::vector<std::string>& edits : series) {
        DefinitionPtr running;
        for (const std::string& edit : edits) {
            const auto next = parse_definition("format = 2\nbehavior = [{ name = 'a' }]\n" + edit, "t", running);
            ASSERT_EQ(to_string(next.errors()).find("restart the host") != std::string::npos, &edit == &edits.back())
                << edit;
            running = next ? next.value() : running;
        }
    }
}

TEST(Reload, AHostMayGoOnSettingALazyInputThatIsNowDerived) {
    Bot bot{define_2("inputs.path.lazy = true\nbehavior = [{ name = 'a' }]")};
    replace(bot.definition, define_2("inputs.path.value = '1'\nbehavior = [{ name = 'a' }]")).value();
    bot.senses.clear();
    bot.set("path", 2);
    EXPECT_EQ(bot.runs(0), "a");
}

TEST(Reload, ASetThatAnEditRemovedCanStillBeSwitched) {
    for (const bool enabled : {false, true}) {
        Bot bot{whole};
        const SetId set = bot.definition->sets()[0];
        bot.brain.set_enabled(set, !enabled).value();
        (void)bot.reload("behavior = [{ name = 'idle' }]");
        EXPECT_TRUE(bot.brain.set_enabled(set, enabled));
        (void)bot.reload(whole);
        EXPECT_EQ(bot.brain.is_enabled(set), enabled);
    }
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

TEST(Reload, TwoDecisionsLeftInOnePriorityAreSettledByTheTieOrder) {
    const std::string priorities = "max_active = 2\npriorities = { high = { rank = 2 }, low = { rank = 1 } }\n";
    Bot bot{priorities + "behavior = [{ name = 'a', priority = 'low' }, { name = 'b', priority = 'high' }]"};
    EXPECT_EQ(bot.runs(0), "b a");
    (void)bot.reload(priorities + "behavior = [{ name = 'a', priority = 'low' }, { name = 'b', priority = 'low' }]");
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
