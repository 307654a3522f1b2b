// How a decision goes on over several thinks: its steps, its grace, and following a higher priority.

#include "tests/brain/bot.hpp"

#include <gtest/gtest.h>

namespace reckon::test {
namespace {

const std::string errand = R"(
inputs.wanted = { default = 1 }
[[behavior]]
name = "fetch"
steps = ["Goto", "Take"]
cooldown = "1s"
considerations = [{ input = "wanted", is = true, grace = "300ms" }]
)";

/// What a think tells the host, as `-Goto +Take`.
std::string orders(Bot& bot, std::int64_t ms) {
    const Thought thought = bot.think(ms);
    std::string text;
    for (const Stop& stop : thought.stopped) {
        text += " -" + std::string{bot.definition->name(stop.decision.type)};
    }
    for (const Decision& decision : thought.started) {
        text += " +" + std::string{bot.definition->name(decision.type)};
    }
    return text.erase(0, 1);
}

TEST(Steps, DoneStartsTheNextAndTheCooldownFollowsTheLast) {
    Bot bot{define_2(errand)};
    EXPECT_EQ(orders(bot, 0), "+Goto");
    const Decision first = bot.brain.running()[0];
    EXPECT_TRUE(bot.brain.finish(first, Outcome::done, Time{100}));
    EXPECT_EQ(orders(bot, 100), "-Goto +Take");
    EXPECT_FALSE(bot.brain.finish(first, Outcome::done, Time{150})) << "a late report must not end the next step";
    bot.brain.finish(bot.brain.running()[0], Outcome::done, Time{200});
    EXPECT_EQ(orders(bot, 200), "-Take");
    EXPECT_EQ(orders(bot, 1199), "");
    EXPECT_EQ(orders(bot, 1200), "+Goto");
}

TEST(Steps, AFailureEndsThemAll) {
    Bot bot{define_2(errand)};
    bot.think(0);
    bot.brain.finish(bot.brain.running()[0], Outcome::failed, Time{100});
    EXPECT_EQ(orders(bot, 100), "-Goto");
    EXPECT_EQ(orders(bot, 5000), "+Goto");
}

TEST(Steps, AnEditThatRemovesThoseStillToComeEndsTheRunAsDone) {
    Bot bot{define_2(errand)};
    bot.brain.finish(bot.think(0).started[0], Outcome::done, Time{100});
    DefinitionSpec shorter = bot.definition->spec();
    shorter.behaviors[0].steps.pop_back();
    replace(bot.definition, compile(shorter).value()).value();
    bot.senses.clear();
    EXPECT_EQ(orders(bot, 100), "-Goto");
    EXPECT_EQ(orders(bot, 1099), "");
    EXPECT_EQ(orders(bot, 1100), "+Goto");
}

const std::string hauling = R"(
inputs = { wanted.default = 1, alarm.default = 0 }
targets.items.near = { default = 1 }
[[behavior]]
name = "haul"
targets = "items"
steps = ["Goto", "PickUp", "Goto", "Drop"]
max_run = "10s"
cooldown = "1s"
considerations = [{ input = "wanted", is = true }]
[[behavior]]
name = "flee"
weight = 9
considerations = [{ input = "alarm", is = true }]
)";

/// A bot that has begun this step of `haul`, counted from 0.
struct Hauler : Bot {
    explicit Hauler(int step) : Bot{define_2(hauling)} {
        add(1);
        think(0);
        for (int i = 0; i < step; ++i) {
            finish_step();
            think(100);
        }
    }

    void finish_step() { brain.finish(brain.running()[0], Outcome::done, Time{100}); }

    [[nodiscard]] DefinitionPtr with_steps(std::vector<std::string> steps) const {
        DefinitionSpec spec = definition->spec();
        spec.behaviors[0].steps = std::move(steps);
        return compile(spec, definition).value();
    }

    void reload_steps(std::vector<std::string> steps) {
        replace(definition, with_steps(std::move(steps))).value();
        senses.clear();
        add(1);
    }

    /// As `PickUp done`.
    [[nodiscard]] std::string text_of(const Stops& stops) const {
        std::string text;
        for (const Stop& stop : stops) {
            text += std::string{definition->name(stop.decision.type)} + ' ' + std::string{to_string(stop.reason)};
        }
        return text;
    }
};

TEST(Steps, ARunThatEndsBetweenTwoListsWhyInItsOneStop) {
    const auto stops_after = [](std::int64_t ms, const auto& change) {
        Hauler bot{1};
        bot.finish_step();
        change(bot);
        return bot.text_of(bot.think(ms).stopped);
    };
    EXPECT_EQ(stops_after(200, [](Hauler&) {}), "PickUp done");
    EXPECT_EQ(stops_after(10'000, [](Hauler&) {}), "PickUp timed_out");
    EXPECT_EQ(stops_after(200, [](Hauler& bot) { bot.senses.clear(); }), "PickUp target_lost");
    EXPECT_EQ(stops_after(200, [](Hauler& bot) { bot.set("wanted", 0); }), "PickUp interrupted");
    EXPECT_EQ(stops_after(200, [](Hauler& bot) { bot.set("alarm", 1); }), "PickUp interrupted");
    EXPECT_EQ(stops_after(200, [](Hauler& bot) { bot.reload_steps({"Goto", "Drop"}); }), "PickUp interrupted");

    Hauler bot{1};
    bot.finish_step();
    EXPECT_EQ(bot.text_of(bot.brain.stop_all(Time{200})), "PickUp interrupted");
    EXPECT_TRUE(bot.think(300).stopped.empty());
}

TEST(Steps, AReloadGoesOnAtTheSameOccurrenceOfTheName) {
    const std::vector<std::pair<std::vector<std::string>, std::vector<std::uint32_t>>> edits{
        {{"Goto", "PickUp", "PickUp", "Goto", "Drop"}, {0, 1, 3, 4}},
        {{"Goto", "Goto", "PickUp", "Goto", "Drop"}, {0, 2, 1, 4}},
        {{"Look", "Wave", "Goto", "PickUp", "Goto", "Drop"}, {2, 3, 4, 5}}};
    for (const auto& [steps, expected] : edits) {
        for (std::size_t step = 0; step < expected.size(); ++step) {
            Hauler bot{static_cast<int>(step)};
            const Decision held = bot.brain.running()[0];
            bot.reload_steps(steps);
            EXPECT_EQ(orders(bot, 200), "");
            EXPECT_EQ(bot.brain.running()[0].step, expected[step]);
            EXPECT_TRUE(bot.brain.finish(held, Outcome::done, Time{300}));
        }
    }
}

TEST(Steps, AReloadStopsARunWhoseOccurrenceIsGone) {
    Hauler bot{2};
    bot.reload_steps({"Goto", "PickUp", "Drop"});
    EXPECT_EQ(bot.text_of(bot.think(200).stopped), "Goto interrupted");
}

TEST(Steps, OneAddedAfterAnUnlistedLastDoneIsCarriedOut) {
    Hauler bot{3};
    bot.finish_step();
    bot.reload_steps({"Goto", "PickUp", "Goto", "Drop", "Bow"});
    EXPECT_EQ(orders(bot, 200), "-Drop +Bow");
    EXPECT_TRUE(bot.brain.state().history.empty());
}

TEST(Steps, ALoadedStateGoesOnWhereItsStepIsCertain) {
    const auto step_after = [](int step, std::vector<std::string> steps) {
        const Hauler bot{step};
        Brain loaded{bot.with_steps(std::move(steps)), 1};
        const bool is_whole = loaded.restore(bot.brain.state()).value().notes.empty();
        return is_whole ? int{loaded.state().runs.at(0).step} : -1;
    };
    EXPECT_EQ(step_after(0, {"Look", "Goto", "PickUp", "Goto", "Drop"}), 1);
    EXPECT_EQ(step_after(1, {"Look", "Goto", "PickUp", "Goto", "Drop"}), 2);
    EXPECT_EQ(step_after(2, {"Look", "Goto", "PickUp", "Goto", "Drop"}), -1);
    EXPECT_EQ(step_after(2, {"Goto", "PickUp", "Goto", "Look", "Drop"}), 2);
}

TEST(Steps, ReadingTheHistoryOfAStepIsRefused) {
    for (const auto& [type, of] : {std::pair{"Take", ""}, {"Grab", "Take"}}) {
        DefinitionSpec spec = define_2(errand)->spec();
        Consideration lately{"history.since_type", Gate{.at_least = Duration{1000}}};
        lately.of = of;
        spec.behaviors.push_back({.name = "grab", .type = type, .considerations = {lately}});
        EXPECT_NE(to_string(validate(spec)).find("the history has no steps"), std::string::npos) << type;
    }
}

TEST(Steps, ChosenMatchesTheStepThatRuns) {
    Bot bot{define_2(R"(
max_active = 2
priorities = { feet.rank = 2, hands.rank = 1 }
behavior = [
  { name = "fetch", priority = "feet", steps = ["Goto", "Take"] },
  { name = "holster", priority = "hands", considerations = [{ if = "chosen.feet == 'Goto' and chosen.feet == 'fetch'" }] },
  { name = "reach", priority = "hands", considerations = [{ if = "chosen.feet == 'Take'" }] },
]
)")};
    EXPECT_EQ(bot.runs(0), "fetch holster");
    bot.brain.finish(bot.brain.running()[0], Outcome::done, Time{100});
    EXPECT_EQ(bot.runs(100), "fetch reach");
}

TEST(DurationInputs, AMaxRunThatComesToZeroTimesOutAtOnce) {
    Bot bot{define_2(R"(
inputs.patience = { type = "duration", range = ["0s", "10s"], default = "0s" }
behavior = [{ name = "chase", max_run = "patience" }]
)")};
    bot.think(0);
    const Thought next = bot.think(100);
    ASSERT_EQ(next.stopped.size(), 1U);
    EXPECT_EQ(next.stopped[0].reason, StopReason::timed_out);
}

TEST(Grace, EachGateOnAnInputHasItsOwn) {
    Bot bot{define_2(R"(
inputs.far = { default = 5 }
[[behavior]]
name = "aim"
considerations = [{ input = "far", below = 10, grace = "5s" }, { input = "far", above = 2, grace = "1s" }]
)")};
    bot.think(0);
    bot.set("far", 20);
    bot.think(100);
    bot.set("far", 1);
    EXPECT_EQ(bot.runs(2000), "aim");
    EXPECT_EQ(bot.runs(2999), "aim");
    EXPECT_EQ(bot.runs(3000), "");
}

TEST(Grace, ARunningDecisionOutlastsOnlyAShortFailure) {
    Bot bot{define_2(errand)};
    const auto runs_with = [&](std::int64_t ms, float wanted) {
        bot.set("wanted", wanted);
        return !bot.runs(ms).empty();
    };
    EXPECT_FALSE(runs_with(0, 0)) << "it does not help a start";
    EXPECT_TRUE(runs_with(100, 1));
    EXPECT_TRUE(runs_with(200, 0));
    EXPECT_TRUE(runs_with(400, 1));
    EXPECT_TRUE(runs_with(500, 0));
    EXPECT_TRUE(runs_with(799, 0));
    EXPECT_FALSE(runs_with(800, 0));
}

TEST(Chosen, ALowerPriorityFollowsAHigherOneInTheSameThink) {
    Bot bot{define_2(R"(
max_active = 2
targets.foes.threat = { range = [0, 1] }
priorities = { hands.rank = 2, feet.rank = 1 }
[[behavior]]
name = "fire"
priority = "hands"
targets = "foes"
considerations = [{ input = "target.threat", curve = "linear" }]
[[behavior]]
name = "strafe"
priority = "feet"
targets = "foes"
commit = "10s"
considerations = [{ if = "target.id == chosen.hands" }]
)")};
    for (const TargetId worst : {1U, 2U, 1U}) {
        bot.senses.clear();
        bot.add(1).set(bot.theirs("threat"), worst == 1 ? 1 : 0.1);
        bot.add(2).set(bot.theirs("threat"), worst == 2 ? 1 : 0.1);
        EXPECT_EQ(bot.runs(0), "fire:" + std::to_string(worst) + " strafe:" + std::to_string(worst));
    }
}

} // namespace
} // namespace reckon::test
