#include "tests/c/host.hpp"
#include "tests/support/heap_counter.hpp"

#include <array>
#include <cmath>

namespace reckon::c_test {
namespace {

constexpr std::string_view lazy_types = R"(format = 2
[inputs]
prey = { type = "id", lazy = true }
wait = { type = "duration", lazy = true }
[targets.herd]
owner = { type = "id", lazy = true }
[[behavior]]
name = "hunt"
targets = "herd"
considerations = [{ if = "target.owner == prey" }, { input = "wait", above = "1s" }]
)";

TEST(CThink, AQuestionLeavesTheBrainUnchangedUntilItIsAnswered) {
    Host host;
    host.sense(100);
    host.add_enemy(7, 30);
    host.add_enemy(8, 10);
    ASSERT_EQ(reckon_think(host.senses, host.brain, 0, &host.events), RECKON_OK);
    ASSERT_GE(host.events.question_count, 1U);
    EXPECT_EQ(host.events.started_count, 0U);
    std::uint32_t running = 9;
    EXPECT_EQ(reckon_brain_running(host.brain, nullptr, 0, &running), RECKON_OK);
    EXPECT_EQ(running, 0U);
    EXPECT_TRUE(failed(reckon_senses_set(host.senses, host.input("health"), 1), RECKON_BAD_ARGUMENT, host.senses,
                       "questions are open"));
    while (host.events.question_count != 0) {
        for (reckon_question& question : std::span{host.events.questions, host.events.question_count}) {
            EXPECT_EQ(question.input, host.input("enemies", "visible"));
            EXPECT_EQ(question.target_row, question.target - 7);
            question.answer = question.target == 7 ? 1 : 0;
        }
        ASSERT_EQ(reckon_think(host.senses, host.brain, 0, &host.events), RECKON_OK);
    }
    ASSERT_EQ(host.active(), "attack on 7");
    EXPECT_EQ(host.events.started[0].type, host.find(RECKON_TYPE, "Strike"));
    EXPECT_EQ(host.events.started[0].score, 0.25F);
}

TEST(CThink, ALazyInputIsAskedOnlyWhereItIsNotSet) {
    Host host;
    host.sense(100);
    host.add_enemy(8, 10);
    host.set(host.input("enemies", "visible"), 0);
    host.add_enemy(7, 30);
    EXPECT_EQ(host.think(0), "attack on 7");
    EXPECT_EQ(host.asked, 1U);
}

TEST(CThink, IdsAndDurationsCanBeAnswers) {
    Host host{lazy_types};
    constexpr std::uint64_t big = UINT64_MAX - 1;
    for (const std::uint64_t target : {1U, 2U, 3U}) {
        host.add_target("herd", target);
    }
    do {
        for (reckon_question& question : std::span{host.events.questions, host.events.question_count}) {
            question.answer = question.input == host.input("wait") ? 1500 : 1;
            question.answer_id = question.target == 2 ? big - 1 : big;
            question.answer = question.target == 1 ? 0 : question.answer;
        }
        ASSERT_EQ(reckon_think(host.senses, host.brain, 0, &host.events), RECKON_OK) << message_of(host.senses);
    } while (host.events.question_count != 0);
    EXPECT_EQ(host.active(), "hunt on 3");

    ASSERT_EQ(reckon_senses_set_id(host.senses, host.input("herd", "owner"), 4, 1), RECKON_OK);
    EXPECT_TRUE(failed(reckon_think(host.senses, host.brain, 1, &host.events), RECKON_BAD_ARGUMENT, host.senses,
                       "for all the targets or for none"));
}

TEST(CThink, ARefusalNamesItsInput) {
    Host host;
    EXPECT_TRUE(failed(reckon_think(host.senses, host.brain, 0, &host.events), RECKON_REFUSED, host.senses,
                       "\"health\" was not set"));
    ASSERT_EQ(host.events.refusal_count, 1U);
    EXPECT_EQ(host.events.refusals[0].cause, RECKON_UNSET_INPUT);
    EXPECT_EQ(host.events.refusals[0].input, host.input("health"));

    host.sense(100);
    host.add_enemy(7, 30);
    ASSERT_EQ(reckon_think(host.senses, host.brain, 0, &host.events), RECKON_OK);
    EXPECT_TRUE(failed(reckon_think(host.senses, host.brain, 0, &host.events), RECKON_REFUSED, host.senses,
                       R"("visible" of group "enemies" was not answered)"));
}

TEST(CThink, ClearingGivesUpOpenQuestions) {
    Host host;
    host.sense(100);
    host.add_enemy(7, 30);
    ASSERT_EQ(reckon_think(host.senses, host.brain, 0, &host.events), RECKON_OK);
    ASSERT_EQ(host.events.question_count, 1U);
    host.events.question_count = 0;
    host.sense(10);
    EXPECT_EQ(host.think(50), "flee");
}

TEST(CThink, EachTypeOfValueReachesTheDecision) {
    Host host;
    host.sense(100);
    host.add_enemy(UINT64_MAX, 30);
    host.add_enemy(UINT64_MAX - 1, 10);
    host.set(host.input("stance"), 1);
    ASSERT_EQ(reckon_senses_set_id(host.senses, host.input("focus"), UINT64_MAX, 1), RECKON_OK);
    EXPECT_EQ(host.think(0), "focus_fire on 18446744073709551615, shout");
    ASSERT_EQ(reckon_senses_set_id(host.senses, host.input("focus"), UINT64_MAX, 0), RECKON_OK);
    host.set(host.input("stance"), 0);
    host.set(host.input("rest"), 200);
    ASSERT_EQ(host.think(100), "attack on 18446744073709551614");
    ASSERT_EQ(reckon_brain_finish(host.brain, host.events.active[0].run, RECKON_DONE, 100, nullptr), RECKON_OK);
    EXPECT_EQ(host.think(299), "patrol");
    EXPECT_EQ(host.think(300), "attack on 18446744073709551614");
}

TEST(CThink, AValueThatItsInputDoesNotTakeIsRefusedAtOnce) {
    const Host host;
    const auto refused = [&](reckon_status status, const char* part) {
        return failed(status, RECKON_BAD_ARGUMENT, host.senses, part);
    };
    EXPECT_TRUE(refused(reckon_senses_set(host.senses, host.input("stance"), 2), R"("charge", not 2)"));
    EXPECT_TRUE(refused(reckon_senses_set(host.senses, host.input("stance"), std::nan("")), "not NaN"));
    EXPECT_TRUE(refused(reckon_senses_set(host.senses, host.input("focus"), 2), "takes an id"));
    EXPECT_TRUE(refused(reckon_senses_set_id(host.senses, host.input("health"), 2, 1), "takes a number"));
    EXPECT_TRUE(refused(reckon_senses_set(host.senses, host.input("hurt"), 1), "derived"));
    EXPECT_TRUE(refused(reckon_senses_set(host.senses, host.input("zone"), 16777217), "\"zone\""));
    EXPECT_TRUE(refused(reckon_senses_set(host.senses, host.input("enemies", "distance"), 1), "before any target"));
}

TEST(CThink, AHostCanGrantClaimsItself) {
    Host host;
    host.sense(100);
    host.add_target("chests", 4);
    EXPECT_EQ(host.think(0), "patrol");
    ASSERT_EQ(host.events.claim_count, 1U);
    reckon_claim claim = host.events.claims[0];
    EXPECT_EQ(claim.behavior, host.behavior("loot"));
    claim.status = 2;
    EXPECT_EQ(reckon_senses_add_claim(host.senses, &claim), RECKON_BAD_ARGUMENT);
    claim.status = RECKON_GRANTED;
    ASSERT_EQ(reckon_senses_add_claim(host.senses, &claim), RECKON_OK);
    EXPECT_EQ(host.think(100), "loot on 4");
}

TEST(CThink, PointsLieAroundTheirCentersAndIncludeTheOneInUse) {
    Host host;
    const reckon_name spots = host.group("spots");
    const std::array<reckon_brain, 3> brains{host.brain, 0, host.add_brain(2)};
    std::array<float, 6> centers{5, 6, 0, 0, 50, 50};
    std::array<std::uint32_t, 4> offsets{};
    std::array<std::uint64_t, 32> ids{};
    std::uint32_t count = 0;
    const auto points = [&](reckon_name group, std::uint32_t rows, std::uint32_t each, std::uint32_t capacity) {
        return reckon_points(host.batch, group, brains.data(), rows, centers.data(), each, offsets.data(), ids.data(),
                             capacity, &count);
    };
    EXPECT_EQ(points(spots, 3, 1, 17), RECKON_SHORT_ARRAY);
    EXPECT_EQ(count, 18U);
    ASSERT_EQ(points(spots, 3, 1, 18), RECKON_OK);
    EXPECT_EQ(offsets, (std::array<std::uint32_t, 4>{0, 9, 9, 18}));

    host.sense(100);
    std::for_each_n(ids.begin(), 9, [&](std::uint64_t id) { host.add_target("spots", id); });
    ASSERT_EQ(host.think(0), "hide");
    EXPECT_EQ(host.events.active[0].target, reckon_position_id(5, 7));
    std::array<float, 2> position{};
    EXPECT_EQ(reckon_positions_of(&host.events.active[0].target, 1, position.data()), RECKON_OK);
    EXPECT_EQ(position, (std::array<float, 2>{5, 7}));
    EXPECT_EQ(reckon_positions_of(nullptr, 1, position.data()), RECKON_BAD_ARGUMENT);
    reckon_decision running{};
    EXPECT_EQ(reckon_brain_running(host.brain, &running, 1, &count), RECKON_OK);
    EXPECT_EQ(running.is_position, 1);

    centers = {1, 0, 0, 0};
    ASSERT_EQ(points(spots, 1, 2, 32), RECKON_OK);
    EXPECT_EQ(count, 12U + 1);
    EXPECT_EQ(std::count(ids.begin(), ids.begin() + count, running.target), 1);

    EXPECT_TRUE(failed(points(host.group("enemies"), 1, 1, 32), RECKON_BAD_NAME, host.batch, "no \"positions\""));
    centers[0] = INFINITY;
    EXPECT_TRUE(failed(points(spots, 1, 1, 32), RECKON_BAD_ARGUMENT, host.batch, "row 0 is not finite"));
}

TEST(CThink, AWarmThinkAllocatesNothing) {
    Host host;
    const reckon_name health = host.input("health");
    const reckon_name enemies = host.group("enemies");
    const reckon_name distance = host.input("enemies", "distance");
    std::size_t before = 0;
    for (std::int64_t tick = 0; tick < 20; ++tick) {
        before = tick == 10 ? test::allocations() : before;
        reckon_clear(host.senses);
        reckon_senses_set(host.senses, health, tick % 2 == 0 ? 100 : 10);
        reckon_senses_add_target(host.senses, enemies, 7);
        reckon_senses_set(host.senses, distance, 3);
        while (reckon_think(host.senses, host.brain, tick * 2000, &host.events) == RECKON_OK &&
               host.events.question_count != 0) {
            host.events.questions[0].answer = 1;
        }
    }
    EXPECT_EQ(test::allocations(), before);
    EXPECT_EQ(host.stopped(), "attack on 7");
}

} // namespace
} // namespace reckon::c_test
