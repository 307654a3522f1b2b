// A host's ordinary slips: none may freeze or mislead a bot in silence.

#include <reckon/squad.hpp>
#include <reckon/state_blob.hpp>

#include "tests/brain/bot.hpp"
#include "tests/support/heap_counter.hpp"
#include "tests/support/mentions.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <vector>

namespace reckon::test {
namespace {

struct RefusalLog final : Observer {
    void on_think(const Brain& /*before*/, Time /*now*/, const Senses& /*senses*/,
                  const Thought& /*thought*/) override {}
    void on_refusal(const Brain& brain, Time /*now*/, const Senses& /*senses*/, const Thought& thought) override {
        lines.push_back(describe_refusal(thought, *brain.definition()));
    }
    std::vector<std::string> lines;
};

/// The reason why a think is refused, which the observer and the counter must have too.
std::string refusal_of(Bot& bot, Answers answers = {}) {
    RefusalLog log;
    const std::uint32_t before = bot.brain.counters().refusals;
    bot.workspace.set_observer(&log);
    const Thought thought = bot.think(0, answers);
    bot.workspace.set_observer(nullptr);
    bot.senses.clear();
    EXPECT_EQ(log.lines.size(), thought ? 0U : 1U);
    EXPECT_EQ(bot.brain.counters().refusals - before, log.lines.size());
    return log.lines.empty() ? "" : log.lines[0];
}

TEST(Slips, AnInputWithNoDefaultMustBeSetEvenIfNothingReadsIt) {
    Bot bot{define_2(R"(inputs = { health = {}, mood = { default = 1 }, path = { lazy = true } }
targets.foes = { size = {} }
behavior = [{ name = "idle" }])")};
    EXPECT_TRUE(mentions(refusal_of(bot), R"(input "health" was not set)"));
    for (const TargetId count : {1U, 8U, 9U, 20U}) {
        for (TargetId unset = 0; unset <= count; ++unset) {
            bot.set("health", 1);
            for (TargetId id = 0; id < count; ++id) {
                const Senses::Target target = bot.add(id);
                if (id != unset) {
                    target.set(bot.theirs("size"), NAN);
                }
            }
            EXPECT_EQ(refusal_of(bot), unset == count
                                           ? ""
                                           : R"(input "size" of group "foes" on target )" + std::to_string(unset) +
                                                 R"( was not set; set it, or give it a "default")");
        }
    }
}

TEST(Slips, AForeignHandleIsNamed) {
    Bot bot{"inputs = { a = {}, b = {} }\ntargets = { foes = { size = {} }, herbs = {} }"};
    bot.senses.set(define("inputs = { b = {} }")->inputs()[0], 1);
    EXPECT_TRUE(mentions(refusal_of(bot), R"(the handle of input "b" is of an unrelated definition)"));
    bot.senses.add_target(GroupId{}, 1);
    EXPECT_TRUE(mentions(refusal_of(bot), "a default group handle"));
    bot.senses.add_target(bot.definition->groups()[1], 1).set(bot.theirs("size"), 1);
    EXPECT_TRUE(mentions(refusal_of(bot), R"(input "size" of group "foes" was set on a target of another group)"));
}

TEST(Slips, AWholeNumberThatEqualsWouldMistakeRefusesTheThink) {
    Bot bot{R"(inputs = { ordered = {}, gold = {} }
targets.foes = { guid = { lazy = true } }
behavior = [{ name = "a", targets = "foes", considerations = [{ input = "target.guid", equals = "ordered" }] }])"};
    const InputId ordered = bot.definition->input("ordered").value();
    bot.senses.set(ordered, 20'000'001);
    EXPECT_TRUE(mentions(refusal_of(bot), R"(input "ordered" does not fit in a 32-bit float)"));
    bot.senses.set(ordered, -20'000'001.0);
    EXPECT_NE(refusal_of(bot), "");
    bot.add(1).set(bot.theirs("guid"), (std::uint64_t{1} << 60U) + 1);
    EXPECT_TRUE(mentions(refusal_of(bot), R"("guid")"));
    bot.senses.add_targets(bot.definition->groups()[0], 3, [](std::size_t i) { return i; })
        .set(bot.theirs("guid"), [](std::size_t i) { return 16'777'215 + i; });
    EXPECT_TRUE(mentions(refusal_of(bot), R"("guid")"));
    bot.add(1);
    EXPECT_TRUE(mentions(refusal_of(bot, [](const Question& /*question*/) { return 20'000'001; }), R"("guid")"));

    Squad squad{bot.definition};
    EXPECT_FALSE(squad.order(ordered, 20'000'001, forever));
    EXPECT_FALSE(squad.order(bot.theirs("guid"), 1, 20'000'001, forever));
    EXPECT_TRUE(squad.order(bot.definition->input("gold").value(), 20'000'001, forever));

    bot.senses.set(bot.definition->input("gold").value(), 20'000'001);
    bot.senses.set(ordered, std::int64_t{1} << 40U);
    bot.add(1).set(bot.theirs("guid"), 0x1p40);
    EXPECT_EQ(bot.runs(0), "a:1");
}

TEST(Slips, ADefinitionCannotSpellSuchANumberEither) {
    const auto errors = [](const std::string& initial, const std::string& bound) {
        return to_string(parse_definition("format = 1\ninputs.id = { default = " + initial +
                                              " }\nbehavior = [{ name = 'a', considerations = [{ input = 'id', " +
                                              bound + " }] }]",
                                          "t")
                             .errors());
    };
    EXPECT_TRUE(mentions(errors("0", "equals = 20000001"), "t:3:70: 20000001 does not fit"));
    EXPECT_TRUE(mentions(errors("0", "equals = 3000000001.0"), "does not fit"));
    EXPECT_TRUE(mentions(errors("20000001", "equals = 1"), "t:2:25: 20000001 does not fit"));
    EXPECT_EQ(errors("20000001", "above = 20000001"), "");
    EXPECT_EQ(errors("1e12", "equals = 20000000"), "");
}

TEST(Slips, ALazyAnswerIsOnlyForTheThinkThatAskedIt) {
    Bot first{R"(targets.foes = { visible = { lazy = true } }
behavior = [{ name = "shoot", targets = "foes", considerations = [{ input = "target.visible", is = true }] }])"};
    Brain second{first.definition, 2};
    const auto yes = [](const Question& /*question*/) { return true; };
    const auto no = [](const Question& /*question*/) { return false; };
    first.add(1);
    EXPECT_EQ(first.runs(0, yes), "shoot:1");
    EXPECT_EQ(second.think(Time{0}, first.senses, first.workspace).refusal, Refusal::unanswered);
    EXPECT_TRUE(second.think(Time{0}, first.senses, first.workspace, no).active.empty());
    EXPECT_EQ(first.runs(0, yes), "shoot:1");
    EXPECT_EQ(first.runs(0, no), "shoot:1") << "the same think again";
    EXPECT_EQ(first.runs(1, no), "");

    first.senses.ask_all(yes);
    EXPECT_EQ(first.runs(2, no), "shoot:1");
    EXPECT_EQ(first.runs(3, no), "");
    first.senses.find_target(first.definition->groups()[0], 1).value().set(first.theirs("visible"), true);
    EXPECT_EQ(first.runs(4, no), "shoot:1") << "what the host sets stays";
}

TEST(Slips, AfterTheClockStepsBackEveryWaitGoesOnFromTheNewTime) {
    for (const auto& [before, now] :
         {std::pair<std::int64_t, std::int64_t>{UINT32_MAX, 40}, {50'000, 0}, {INT64_MAX - 1, -5}}) {
        Bot bot{
            R"(behavior = [{ name = "late", weight = 3, delay = "8s" }, { name = "strike", weight = 2, cooldown = "5s" },
            { name = "walk", max_run = "3s", retry_after = "1m" }])"};
        const std::int64_t begin = before - (before == INT64_MAX - 1 ? 9000 : 1000);
        bot.brain.finish(bot.think(begin).started[0], Outcome::done, Time{begin});
        EXPECT_EQ(bot.runs(begin), "walk");
        EXPECT_EQ(bot.runs(begin + 1000), "walk");

        const Thought foreseen = bot.brain.decide(Time{now}, bot.senses, bot.workspace);
        EXPECT_EQ(bot.think(now), foreseen);
        EXPECT_EQ(foreseen.time, Time{now});
        EXPECT_EQ(bot.runs(now + 1999), "walk");
        EXPECT_EQ(bot.runs(now + 2000), "");
        EXPECT_EQ(bot.runs(now + 3999), "");
        EXPECT_EQ(bot.runs(now + 4000), "strike");
        EXPECT_EQ(bot.runs(now + 7000), "late");
        EXPECT_EQ(bot.brain.counters().clock_went_back, 1U);
    }
}

TEST(Slips, AClockThatJumpsAheadOnceAndReturnsEndsNoCooldown) {
    Bot bot{R"(inputs.go = {}
behavior = [{ name = "strike", cooldown = "30s", considerations = [{ input = "go", is = true }] }])"};
    bot.set("go", 1);
    bot.brain.finish(bot.think(1000).started[0], Outcome::done, Time{1000});
    bot.set("go", 0);
    bot.think(2000);
    bot.think(3'600'000);
    bot.set("go", 1);
    EXPECT_EQ(bot.runs(3000), "");
    EXPECT_EQ(bot.runs(30'999), "");
    EXPECT_EQ(bot.runs(31'000), "strike");
}

TEST(Slips, TheFirstThinkAfterALoadStartsWhatStillRuns) {
    const char* toml =
        "inputs.rested = {}\nbehavior = [{ name = 'rest', considerations = [{ input = 'rested', is = false }] }]";
    Bot saved{toml};
    const Decision running = saved.think(90'000).started[0];
    const std::string blob = save_state(saved.brain);

    Bot bot{toml};
    (void)load_state(bot.brain, blob).value();
    EXPECT_TRUE(bot.brain.running().empty()) << "a host that begins these itself must not begin them twice";
    const Thought first = bot.think(0);
    ASSERT_EQ(first.started.size(), 1U);
    EXPECT_EQ(first.started[0].run, running.run);
    EXPECT_TRUE(bot.think(1).started.empty());
    EXPECT_EQ(bot.brain.stop_all(Time{2}).size(), 1U);

    // What was never started here gets no stop.
    (void)load_state(bot.brain, blob, Time{0}).value();
    bot.set("rested", 1);
    EXPECT_TRUE(bot.think(1).stopped.empty());
    EXPECT_TRUE(bot.brain.state().runs.empty());
    (void)load_state(bot.brain, blob).value();
    EXPECT_TRUE(bot.brain.stop_all(Time{90'000}).empty());
}

TEST(Slips, ACrowdLeavesNoRoomBehindUnlessItWasReserved) {
    for (const bool reserves : {false, true}) {
        Bot bot{"targets.foes = {}\nbehavior = [{ name = 'a', targets = 'foes', delay = '1s' }]"};
        bot.workspace.reserve(*bot.definition, limits::targets);
        bot.senses.add_targets(bot.definition->groups()[0], limits::targets, [](std::size_t i) { return i; });
        bot.brain.reserve(0, reserves ? limits::targets : 0);
        const std::size_t before = heap_bytes();
        const std::size_t allocated = allocations();
        bot.think(0);
        bot.senses.clear();
        bot.think(1);
        EXPECT_LT(heap_bytes() - before, 2048U);
        EXPECT_EQ(allocations() == allocated, reserves);
    }
}

} // namespace
} // namespace reckon::test
