#include "tests/bindings/soldier.hpp"
#include "tests/support/heap_counter.hpp"

#include <gtest/gtest.h>

#include <array>
#include <type_traits>

namespace reckon::test {
namespace {

using namespace std::chrono_literals;

static_assert(std::is_same_v<decltype(soldier::FireAction::target), TargetId>);
static_assert(std::is_same_v<decltype(soldier::FireAction::burst), std::int64_t>);
static_assert(std::is_same_v<decltype(soldier::FireAction::spread), double>);
static_assert(std::is_same_v<decltype(soldier::FireAction::pause), Duration>);
static_assert(std::is_same_v<decltype(soldier::FireAction::loud), std::optional<bool>>);
static_assert(std::is_same_v<decltype(soldier::DuckAction::position), MapPosition>);
static_assert(from_string<soldier::PickupsKindValue>("laser") == soldier::PickupsKindValue::laser);
static_assert(!from_string<soldier::PickupsKindValue>("gun"));

TEST(Bindings, GiveEachInputInItsType) {
    Soldier bot;
    constexpr TargetId large = (TargetId{1} << 63U) + 1;
    bot.bindings.fill(bot.senses, {.courage = true,
                                   .flee_at = std::optional{2.5},
                                   .health = 7,
                                   .ordered = large,
                                   .reaction = 1.5s,
                                   .stance = soldier::StanceValue::crouch});
    const auto& inputs = bot.bindings.inputs;
    EXPECT_EQ(bot.senses.value(inputs.courage), Value{1});
    EXPECT_EQ(bot.senses.value(inputs.flee_at), Value{2.5});
    EXPECT_EQ(bot.senses.value(inputs.health), Value{7});
    EXPECT_EQ(bot.senses.value(inputs.ordered), Value{large});
    EXPECT_EQ(bot.senses.value(inputs.reaction), Value{1500ms});
    EXPECT_EQ(bot.senses.value(inputs.stance), Value{1});
}

TEST(Bindings, LeaveAnOptionalInputToItsTrait) {
    Soldier bot;
    const auto hides = [&](std::optional<int> flee_at) {
        bot.bindings.fill(bot.senses, {.flee_at = flee_at, .health = 4});
        bot.bindings.add_cover(bot.senses, MapPosition{10, 10}, bot.brain,
                               [](MapPosition) { return soldier::CoverInputs{.exposure = 1}; });
        return bot.action<soldier::GotoAction>(bot.think().active[0]).has_value();
    };
    EXPECT_FALSE(hides(3));
    EXPECT_TRUE(hides(std::nullopt));
}

TEST(Bindings, HandAnActionItsTargetAndParams) {
    Soldier bot;
    constexpr TargetId large = (TargetId{1} << 60U) + 1;
    bot.bindings.fill(bot.senses, {.health = 10, .ordered = large});
    bot.bindings.add_enemies(bot.senses, large - 1, {.distance = 10});
    bot.bindings.add_enemies(bot.senses, large, {.distance = 20});
    const Decision decision = bot.think().active[0];
    const soldier::FireAction fire = bot.action<soldier::FireAction>(decision).value();
    EXPECT_EQ(fire.decision, decision);
    EXPECT_EQ(fire.target, large);
    EXPECT_EQ(fire.weapon, "laser");
    EXPECT_EQ(fire.burst, 3);
    EXPECT_EQ(fire.spread, 0.5);
    EXPECT_EQ(fire.pause, 1500ms);
    EXPECT_EQ(fire.loud, true);
}

TEST(Bindings, AskEachQuestionOfItsHandler) {
    Soldier bot;
    const auto fired = [&] {
        bot.bindings.fill(bot.senses, {.health = 10, .ordered = 7});
        bot.bindings.add_enemies(bot.senses, 7, {.distance = 10});
        return bot.action<soldier::FireAction>(bot.think().active[0]);
    };
    bot.hidden = 7;
    EXPECT_FALSE(fired());
    bot.hunted = bot.brain.bot();
    EXPECT_EQ(fired().value().weapon, "gun");
    EXPECT_EQ(fired().value().loud, std::nullopt);
    bot.alarm = soldier::AlarmValue::green;
    EXPECT_FALSE(fired());
}

TEST(Bindings, AnswerAllForAWatchedBot) {
    Soldier bot;
    bot.bindings.fill(bot.senses, {.health = 10});
    bot.bindings.add_enemies(bot.senses, 7, {.distance = 10});
    const auto answers = bot.bindings.answers(
        bot.senses, [](soldier::AlarmQuestion) { return soldier::AlarmValue::green; },
        [](soldier::CoverWalkQuestion) { return 1s; }, [](const auto& question) { return question.target + 1; });
    bot.senses.ask_all(answers);
    EXPECT_EQ(bot.senses.value(bot.bindings.inputs.alarm), Value{1});
    EXPECT_EQ(bot.senses.value(bot.bindings.targets.enemies.hunts, 0), Value{8});
}

TEST(Bindings, TellAPositionFromAnEntityInEachStep) {
    Soldier bot;
    ASSERT_EQ(bot.choose_pickup(), 3U);
    const soldier::GotoAction fetch = bot.action<soldier::GotoAction>(bot.brain.running()[0]).value();
    EXPECT_EQ(fetch.target, 3U);
    EXPECT_EQ(fetch.position, std::nullopt);

    const auto hide = [&] {
        const std::array centers{MapPosition{10, 10}, MapPosition{30, 10}};
        bot.bindings.fill(bot.senses, {.health = 1});
        bot.bindings.add_cover(bot.senses, centers, bot.brain, [](MapPosition point) {
            return soldier::CoverInputs{.exposure = point.x == 31 ? 1 : 5};
        });
        return bot.think().active[0];
    };
    const soldier::GotoAction run = bot.action<soldier::GotoAction>(hide()).value();
    EXPECT_EQ(run.target, std::nullopt);
    EXPECT_EQ(run.position, (MapPosition{31, 11}));
    bot.brain.finish(run.decision, Outcome::done, bot.now);
    EXPECT_EQ(bot.action<soldier::DuckAction>(hide()).value().position, (MapPosition{31, 11}));
}

TEST(Bindings, NeverTakeANumberForAnEnumeratorOrTheReverse) {
    Soldier bot;
    bot.bindings.fill(bot.senses, {.health = 10, .stance = static_cast<soldier::StanceValue>(1)});
    EXPECT_EQ(bot.think().refusal, Refusal::wrong_type);
    bot.bindings.fill(bot.senses, {.health = 10});
    bot.senses.set(bot.bindings.inputs.stance, soldier::StanceValue::crouch);
    EXPECT_EQ(bot.think().refusal, Refusal::wrong_type);
}

TEST(Bindings, RefuseAWholeNumberThatEqualsWouldMistake) {
    Soldier bot{{{"health < flee_at", "health == 16777216"}}};
    bot.bindings.fill(bot.senses, {.health = 16'777'217});
    EXPECT_EQ(bot.think().refusal, Refusal::rounded_input);
}

TEST(Bindings, ThrowForADecisionOfAnotherDefinition) {
    const Soldier bot;
    EXPECT_THROW(bot.action<soldier::IdleAction>(Decision{}), BadResult);
}

TEST(Bindings, AllocateNothingOnceWarm) {
    Soldier bot;
    bot.brain.reserve(16);
    std::size_t actions = 0;
    const auto tick = [&](int health) {
        bot.bindings.fill(bot.senses, {.health = health, .ordered = 7, .stance = soldier::StanceValue::crouch});
        bot.bindings.add_enemies(bot.senses, 7, {.distance = 10});
        bot.bindings.add_pickups(bot.senses, 3, {.kind = soldier::PickupsKindValue::armor});
        bot.bindings.add_cover(bot.senses, MapPosition{10, 10}, bot.brain,
                               [](MapPosition) { return soldier::CoverInputs{.exposure = 1}; });
        for (const Decision& decision : bot.think().active) {
            bot.bindings.dispatch(bot.brain, decision, [&](const auto& /*action*/) { ++actions; });
        }
    };
    tick(1);
    tick(10);
    const std::size_t before = allocations();
    tick(1);
    tick(10);
    EXPECT_EQ(allocations(), before);
    EXPECT_EQ(actions, 8U);
}

} // namespace
} // namespace reckon::test
