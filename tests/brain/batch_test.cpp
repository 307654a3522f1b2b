#include <reckon/batch.hpp>
#include <reckon/scheduler.hpp>
#include <reckon/squad.hpp>

#include "tests/support/define.hpp"
#include "tests/support/heap_counter.hpp"
#include "tests/support/mentions.hpp"

#include <gtest/gtest.h>

#include <numeric>

namespace reckon::test {
namespace {

using namespace std::chrono_literals;

const std::string gunners = R"(
[inputs]
health = { range = [0, 100] }
hurt = { value = "health < 30" }
stance = { values = ["bold", "shy"], default = "bold" }
ordered = { type = "id" }
[targets.enemies]
distance = { range = [0, 100] }
visible = { lazy = true }
[[behavior]]
name = "shoot"
targets = "enemies"
considerations = [
  { input = "stance", equals = "bold" },
  { input = "target.visible", is = true },
  { input = "target.distance", curve = "linear", invert = true },
  { if = "target.id == ordered", factor = 10 },
]
[[behavior]]
name = "flee"
tier = 1
considerations = [{ input = "hurt", is = true }]
)";

/// Healthy bots with two enemies each: `10 * bot` at 10 m, and one more at 50 m.
struct Gunners {
    explicit Gunners(const std::string& toml = gunners, std::size_t bots = 40) : definition(define_2(toml)) {
        for (std::size_t bot = 0; bot < bots; ++bot) {
            brains.emplace_back(definition, bot);
            health.push_back(100);
            ids.insert(ids.end(), {10 * bot, 10 * bot + 1});
            distances.insert(distances.end(), {10, 50});
            offsets.push_back(static_cast<std::uint32_t>(ids.size()));
        }
        lend();
    }

    void lend() {
        batch.set(input("health"), health);
        batch.set_targets(enemies, offsets, ids);
        batch.set(distance, distances);
    }

    [[nodiscard]] InputId input(const char* name) const { return definition->input(name).value(); }
    Result<> call(Time now = 0ms) { return think_many(now, brains, batch, workspace); }
    std::string error(Time now = 0ms) { return to_string(call(now).errors()); }

    /// Returns how many calls it took.
    template <class Answer> int think(Time now, Answer answer) {
        int calls = 0;
        do {
            batch.answer(answer);
            call(now).value();
            ++calls;
        } while (!batch.questions().empty());
        return calls;
    }

    int think(Time now = 0ms) {
        return think(now, [](const BatchQuestion& /*question*/) { return true; });
    }

    [[nodiscard]] std::string runs(std::size_t bot) const {
        const Decisions running = brains[bot].running();
        if (running.empty()) {
            return "";
        }
        return std::string{definition->name(running[0].behavior)} +
               (running[0].target ? ':' + std::to_string(*running[0].target) : "");
    }

    DefinitionPtr definition;
    GroupId enemies = definition->groups()[0];
    TargetInputId distance = definition->input(enemies, "distance").value();
    std::vector<Brain> brains;
    std::vector<float> health;
    std::vector<std::uint32_t> offsets{0};
    std::vector<TargetId> ids;
    std::vector<float> distances;
    Batch batch{definition};
    Workspace workspace;
};

TEST(Batch, ABotThatAsksIsUnchangedAndEventsWaitForTheLastAnswer) {
    Gunners host;
    host.health[3] = 5;
    host.call().value();
    ASSERT_EQ(host.batch.questions().size(), 39U);
    const BatchQuestion question = host.batch.questions()[3];
    EXPECT_EQ(std::tuple(question.row, question.target, question.target_row), std::tuple(4U, TargetId{40}, 8U));
    EXPECT_EQ(host.runs(3), "flee");
    EXPECT_FALSE(host.brains[4].clock());
    EXPECT_TRUE(host.batch.started().empty());

    EXPECT_EQ(host.think(0ms, [](const BatchQuestion& asked) { return asked.target != 40; }), 2);
    EXPECT_EQ(host.batch.started().size(), 40U);
    EXPECT_EQ(host.runs(4), "shoot:41");
    EXPECT_EQ(host.runs(5), "shoot:50");
}

TEST(Batch, AllQuestionsOfDelayedBehaviorsComeInOneCall) {
    Gunners host{gunners + R"(
[[behavior]]
name = "aim"
targets = "enemies"
delay = "1s"
considerations = [{ input = "target.visible", is = true }]
)"};
    host.call().value();
    EXPECT_EQ(host.batch.questions().size(), 80U);
    EXPECT_EQ(host.think(), 1);
}

TEST(Batch, AQuestionLeftOpenOrAnsweredWronglyRefusesOnlyItsBot) {
    Gunners host;
    host.call().value();
    for (std::size_t question = 2; question < 40; ++question) {
        EXPECT_TRUE(host.batch.answer(question, true));
    }
    host.batch.answer(1, 5s);
    EXPECT_FALSE(host.batch.answer(40, true));
    host.call().value();
    EXPECT_TRUE(host.batch.questions().empty());
    EXPECT_EQ(host.batch.started().size(), 38U);
    ASSERT_EQ(host.batch.refusals().size(), 2U);
    EXPECT_TRUE(mentions(describe_refusal(host.batch.refusals()[0], *host.definition), "answer each of the batch's"));
    EXPECT_EQ(host.batch.refusals()[1].refusal, Refusal::wrong_type);
    EXPECT_EQ(host.brains[0].counters().refusals, 1U);
    EXPECT_EQ(host.brains[2].counters().refusals, 0U);
}

TEST(Batch, AHostThatIgnoresTheQuestionsIsTold) {
    Gunners host;
    host.call().value();
    EXPECT_TRUE(mentions(host.error(100ms), "40 questions open from the time 0 ms"));
    host.batch.clear();
    host.lend();
    EXPECT_TRUE(mentions(host.error(100ms), "cleared with 40 questions open"));
    host.think(100ms);
    EXPECT_EQ(host.runs(0), "shoot:0");
}

TEST(Batch, AMistakeInTheArraysIsNamedAndChangesNoBrain) {
    const auto error_after = [](const auto& spoil) {
        Gunners host;
        spoil(host);
        std::string error = host.error();
        EXPECT_FALSE(host.brains[0].clock());
        return error;
    };
    const std::vector<float> few(39);
    const std::vector<std::uint64_t> ids(40);
    const std::vector<std::uint8_t> flags(2);
    EXPECT_EQ(error_after([&](Gunners& host) { host.batch.set(host.input("health"), few); }),
              R"(the column of the input "health" has a length of 39, but there are 40 bots)");
    EXPECT_TRUE(mentions(error_after([&](Gunners& host) { host.batch.set(host.distance, few); }),
                         R"("distance" of group "enemies" has a length of 39, but there are 80 targets)"));
    EXPECT_TRUE(
        mentions(error_after([&](Gunners& host) { host.batch.set(host.input("ordered"), ids, flags); }), "has_id"));
    EXPECT_TRUE(mentions(error_after([&](Gunners& host) { host.batch.set(host.input("health"), ids); }), "of floats"));
    EXPECT_TRUE(mentions(error_after([&](Gunners& host) { host.batch.set(host.input("hurt"), few); }), "derived"));
    EXPECT_TRUE(mentions(error_after([&](Gunners& host) { host.batch.set(InputId{}, few); }), "a default one"));
    EXPECT_TRUE(mentions(error_after([](Gunners& host) { host.offsets[7] = 1; }), "fall from 12 to 1 at position 7"));
    EXPECT_TRUE(mentions(error_after([](Gunners& host) { host.offsets.back() = 81; }), "end at 81"));
    EXPECT_TRUE(
        mentions(error_after([](Gunners& host) { host.batch.set_targets(host.enemies, {}, {}); }), "set_targets"));
    EXPECT_TRUE(mentions(error_after([](Gunners& host) {
                             host.batch.set_targets(host.enemies, std::span{host.offsets}.first(40), host.ids);
                         }),
                         "40 bots need 41"));
}

TEST(Batch, RowsThatOutnumberTheBrainsAreAnError) {
    Gunners host;
    host.brains.erase(host.brains.begin());
    EXPECT_EQ(host.error(), R"(the column of the input "health" has a length of 40, but there are 39 bots)");
    host.health.pop_back();
    host.lend();
    EXPECT_TRUE(mentions(host.error(), "has 41 offsets, but 39 bots need 40"));
    host.batch.set_targets(host.enemies, std::span{host.offsets}.subspan(1), host.ids);
    host.think();
    EXPECT_EQ(host.runs(0), "shoot:10");
    host.brains.clear();
    EXPECT_TRUE(host.call(100ms));
}

TEST(Batch, AfterAnAnswerThrowsTheTickIsFinishedAndTheNextOneWorks) {
    Gunners host;
    const auto answer = [](const BatchQuestion& question) {
        return question.row < 7 ? true : throw std::runtime_error{"from the answer"};
    };
    EXPECT_THROW(static_cast<void>(think_many(0ms, host.brains, host.batch, host.workspace, answer)),
                 std::runtime_error);
    EXPECT_EQ(host.batch.started().size(), 7U);
    EXPECT_EQ(host.batch.refusals().size(), 33U);
    host.think(100ms);
    EXPECT_EQ(host.batch.started().size(), 33U);
}

TEST(Batch, ABadCellRefusesOnlyItsBotAndAnUnsetOneTakesTheDefault) {
    Gunners host;
    std::vector<float> stances(40, unset);
    stances[1] = 1;
    stances[2] = 2;
    host.health[35] = unset;
    host.batch.set(host.input("stance"), stances);
    host.think();
    ASSERT_EQ(host.batch.refusals().size(), 2U);
    EXPECT_EQ(host.batch.refusals()[0], (BatchRefusal{2, Refusal::wrong_type, {}, host.input("stance")}));
    EXPECT_EQ(host.batch.refusals()[1], (BatchRefusal{35, Refusal::unset_input, {.input = host.input("health")}}));
    EXPECT_EQ(host.runs(0), "shoot:0");
    EXPECT_EQ(host.runs(1), "");
}

TEST(Batch, ASquadsOrdersReachItsMembers) {
    Gunners host;
    Squad squad{host.definition};
    squad.order(host.input("ordered"), 21, forever).value();
    std::vector<Squad*> squads(40);
    squads[2] = &squad;
    host.batch.set_squads(squads);
    host.think();
    EXPECT_EQ(host.runs(2), "shoot:21");
    EXPECT_EQ(host.runs(3), "shoot:30");
}

TEST(Batch, OnlyTheBotsThatAreDueThink) {
    Gunners host;
    std::fill(host.health.begin(), host.health.end(), 1);
    Scheduler scheduler;
    for (const Brain& brain : host.brains) {
        scheduler.add(brain.bot(), 200ms, 0ms).value();
    }
    std::size_t starts = 0;
    for (const Time now : {100ms, 200ms}) {
        std::vector<Brain*> due(40);
        const std::span<const BotId> bots = scheduler.due(now);
        std::for_each(bots.begin(), bots.end(), [&](BotId bot) { due[bot] = &host.brains[bot]; });
        think_many(now, due, host.batch, host.workspace).value();
        EXPECT_EQ(host.batch.active().size(), bots.size());
        EXPECT_LT(bots.size(), 40U);
        starts += host.batch.started().size();
    }
    EXPECT_EQ(starts, 40U);
}

TEST(Batch, ItFollowsAReloadWithTheColumnsThatItHas) {
    Gunners host;
    host.think();
    std::string edited = gunners;
    edited.replace(edited.find("< 30"), 4, "< 300");
    edited.replace(edited.find("health ="), 0, "luck = { default = 1 }\n");
    replace(host.definition, define_2(edited, host.definition)).value();
    host.think(100ms);
    EXPECT_EQ(host.batch.definition(), host.definition);
    EXPECT_EQ(host.batch.stopped().size(), 40U);
    EXPECT_EQ(host.runs(39), "flee");
}

TEST(Batch, ItsColumnsComeBackWhenAnEditIsUndone) {
    Gunners host;
    const std::vector<float> stances(40, 1);
    host.batch.set(host.input("stance"), stances);
    const std::string bare = "[inputs]\nhealth = {}\nordered = { type = 'id' }\n[[behavior]]\nname = 'rest'";
    replace(host.definition, define_2(bare, host.definition)).value();
    host.think();
    EXPECT_EQ(host.runs(0), "rest");
    replace(host.definition, define_2(gunners, host.definition)).value();
    host.think(100ms);
    EXPECT_EQ(host.runs(0), "") << "its stance is shy";
    host.batch.set(host.input("stance"), std::span{host.distances}.first(0));
    EXPECT_TRUE(mentions(host.error(200ms), "a length of 0"));
    const std::vector<float> bold(40, 0);
    host.batch.set(host.input("stance"), bold);
    host.think(200ms);
    EXPECT_EQ(host.runs(1), "shoot:10");
}

TEST(Batch, AnErrorListsNoEventsAndEndsWhenTheArrayIsMended) {
    Gunners host;
    host.think();
    host.batch.set(host.input("health"), host.ids);
    EXPECT_FALSE(host.call(100ms));
    EXPECT_TRUE(host.batch.started().empty());
    EXPECT_FALSE(host.call(100ms));
    host.lend();
    host.think(100ms);
    EXPECT_EQ(host.batch.active().size(), 40U);
}

TEST(Batch, AnInputThatAReloadAddsBetweenCallsWaitsForTheNextThink) {
    Gunners host;
    host.call().value();
    std::string edited = gunners;
    edited.replace(edited.find("health < 30"), 11, "luck < 1");
    edited.replace(edited.find("health ="), 0, "luck = { default = 1 }\n");
    replace(host.definition, define_2(edited, host.definition)).value();
    const std::vector<float> luck(40, 0);
    host.batch.set(host.input("luck"), luck);
    host.think();
    EXPECT_EQ(host.runs(0), "shoot:0");
    host.think(100ms);
    EXPECT_EQ(host.runs(0), "flee");
}

TEST(Batch, AHiddenCrowdTakesFewCalls) {
    for (const char* const more : {"", "[[behavior]]\nname = 'peer'\ntier = 2\n"
                                       "considerations = [{ if = 'count(enemies, target.visible) > 1' }]"}) {
        Gunners host{gunners + more, 1};
        host.ids.resize(1000);
        std::iota(host.ids.begin(), host.ids.end(), TargetId{0});
        host.distances.resize(1000);
        std::transform(host.ids.begin(), host.ids.end(), host.distances.begin(),
                       [](TargetId id) { return static_cast<float>(1000 - id) / 20; });
        host.offsets.back() = 1000;
        host.lend();
        std::size_t asked = 0;
        const int calls = host.think(0ms, [&](const BatchQuestion& question) {
            ++asked;
            return question.target == 900;
        });
        EXPECT_LT(calls, 20);
        EXPECT_LE(asked, *more == 0 ? 200U : 1000U);
        EXPECT_EQ(host.runs(0), "shoot:900");
    }
}

TEST(Batch, ARunningDecisionIsNotAskedWhatOnlyAStartNeeds) {
    Gunners host{R"(
[inputs]
health = {}
[targets.enemies]
distance = {}
visible = { lazy = true }
[[behavior]]
name = "aim"
targets = "enemies"
delay = "100ms"
considerations = [{ input = "target.visible", is = true, when = "starting" }]
)"};
    host.think();
    host.think(100ms);
    host.call(200ms).value();
    EXPECT_EQ(host.batch.questions().size(), 40U);
}

static_assert(!std::convertible_to<std::vector<float>, Borrowed<float>>);
static_assert(std::convertible_to<std::vector<float>&, Borrowed<float>>);
static_assert(std::convertible_to<std::span<float>, Borrowed<float>>);

struct WatchesBotSeven final : Observer {
    void on_think(const Brain& before, Time /*now*/, const Senses& senses, const Thought& /*thought*/) override {
        if (before.bot() == thrower) {
            throw std::runtime_error{"from the observer"};
        }
        if (meddled != nullptr) {
            meddled->clear();
        }
        const Definition& definition = *senses.definition();
        far_one_is_known = senses.get(definition.input(definition.groups()[0], "visible").value(), 1).has_value();
    }

    [[nodiscard]] bool observes(BotId bot) const override { return bot == 7; }
    [[nodiscard]] bool watches(BotId bot) const override { return bot == 7; }

    std::optional<BotId> thrower;
    Batch* meddled = nullptr;
    bool far_one_is_known = false;
};

TEST(Batch, AWatchedBotAsksAllItsLazyInputs) {
    Gunners host{gunners, 32};
    WatchesBotSeven observer;
    host.workspace.set_observer(&observer);
    host.call().value();
    EXPECT_EQ(host.batch.questions().size(), 33U);
    host.think();
    EXPECT_TRUE(observer.far_one_is_known);
}

TEST(Batch, AnObserverCannotChangeItsBatch) {
    Gunners host;
    WatchesBotSeven observer;
    observer.meddled = &host.batch;
    host.workspace.set_observer(&observer);
    host.think();
    EXPECT_EQ(host.batch.started().size(), 40U);
    EXPECT_TRUE(mentions(host.error(100ms), "changed during"));
}

TEST(Batch, AfterAnObserverThrowsTheEventsSoFarAreListed) {
    Gunners host;
    WatchesBotSeven observer;
    observer.thrower = 7;
    host.workspace.set_observer(&observer);
    EXPECT_THROW(host.think(), std::runtime_error);
    EXPECT_EQ(host.batch.started().size(), 7U);
    EXPECT_EQ(host.runs(7), "");
    observer.thrower.reset();
    host.think(100ms);
    EXPECT_EQ(host.batch.started().size(), 33U);
}

TEST(Batch, ABotWithTooManyTargetsKeepsTheFirst) {
    Gunners host{gunners, 1};
    host.ids.resize(limits::targets + 5);
    std::iota(host.ids.begin(), host.ids.end(), TargetId{0});
    host.distances.assign(host.ids.size(), 50);
    host.distances[9] = 40;
    host.distances.back() = 1;
    host.offsets.back() = static_cast<std::uint32_t>(host.ids.size());
    host.lend();
    host.think();
    EXPECT_EQ(host.runs(0), "shoot:9");
    EXPECT_EQ(host.brains[0].counters().targets_left_out, 5U);
}

TEST(Batch, OnceWarmItAllocatesNothing) {
    Gunners host{gunners, 100};
    for (Brain& brain : host.brains) {
        brain.reserve(8);
    }
    std::size_t before = 0;
    for (int tick = 0; tick < 8; ++tick) {
        before = tick == 4 ? allocations() : before;
        std::fill(host.health.begin(), host.health.end(), tick % 2 == 0 ? 100.0F : 1.0F);
        host.batch.clear();
        host.lend();
        host.think(tick * 100ms);
    }
    EXPECT_EQ(allocations(), before);
    EXPECT_EQ(host.batch.started().size(), 100U);
}

} // namespace
} // namespace reckon::test
