#include "tests/c/host.hpp"
#include "tests/support/heap_counter.hpp"

#include <array>

namespace reckon::c_test {
namespace {

class CBatch : public testing::Test {
public:
    reckon_status call(std::int64_t now = 0) {
        const reckon_rows rows = platoon.rows();
        return reckon_think_many(host.batch, &rows, now, &host.events);
    }

    Host host;
    Platoon platoon{host};
};

TEST_F(CBatch, EachRowDecidesAndAnEmptyOneIsSkipped) {
    EXPECT_EQ(host.think_many(platoon.rows(), 0), "patrol, attack on 8, flee");
    platoon.brains[1] = 0;
    platoon.health = {10, 10, 100};
    EXPECT_EQ(host.think_many(platoon.rows(), 100), "flee, patrol");
    EXPECT_EQ(host.stopped(), "patrol, flee");
    EXPECT_EQ(host.events.stopped[0].reason, RECKON_INTERRUPTED);
    EXPECT_EQ(host.think_many(with_size<reckon_rows>(), 200), "");
}

TEST_F(CBatch, ArraysMayMoveBetweenTheCallsOfAThink) {
    ASSERT_EQ(call(), RECKON_OK);
    ASSERT_NE(host.events.question_count, 0U);
    const std::vector<float> health = platoon.health;
    const std::vector<float> distance = platoon.distance;
    const std::vector<std::uint32_t> offsets = platoon.offsets;
    const std::vector<std::uint64_t> ids = platoon.ids;
    platoon.columns[0].cells = health.data();
    platoon.columns[1].cells = distance.data();
    platoon.groups[0].offsets = offsets.data();
    platoon.groups[0].ids = ids.data();
    std::ranges::fill(platoon.health, 0.0F);
    std::ranges::fill(platoon.distance, 40.0F);
    std::ranges::fill(platoon.offsets, 0U);
    std::ranges::fill(platoon.ids, 99U);
    EXPECT_EQ(host.think_many(platoon.rows(), 0), "patrol, attack on 8, flee");
}

TEST_F(CBatch, IdsAndUnsetCellsAreRead) {
    const std::array<std::uint64_t, 3> focus{7, 7, 7};
    const std::array<std::uint8_t, 3> has_focus{1, 0, 1};
    const auto unset_cell = std::bit_cast<float>(std::uint32_t{RECKON_UNSET_BITS});
    const std::array<float, 3> stance{unset_cell, unset_cell, 1};
    platoon.columns.push_back({host.input("stance"), 3, 0, stance.data(), nullptr});
    platoon.columns.push_back({host.input("focus"), 3, 1, focus.data(), has_focus.data()});
    EXPECT_EQ(host.think_many(platoon.rows(), 0), "patrol, attack on 8, flee, shout");
    platoon.columns.back().has_id = nullptr;
    EXPECT_EQ(host.think_many(platoon.rows(), 100), "patrol, focus_fire on 7, flee, shout");
    platoon.columns.resize(2);
    EXPECT_EQ(host.think_many(platoon.rows(), 5000), "patrol, attack on 8, flee");
}

TEST_F(CBatch, AnUnansweredBotIsRefusedAndTheOthersAreListed) {
    ASSERT_EQ(call(), RECKON_OK);
    ASSERT_EQ(call(), RECKON_OK);
    EXPECT_EQ(host.active(), "patrol, flee");
    ASSERT_EQ(host.events.refusal_count, 1U);
    EXPECT_EQ(host.events.refusals[0].row, 1U);
    EXPECT_EQ(host.events.refusals[0].cause, RECKON_UNANSWERED);
    std::array<char, 256> text{};
    EXPECT_EQ(reckon_refusal_text(host.batch, 0, text.data(), count_of(text), nullptr), RECKON_OK);
    EXPECT_TRUE(mentions(text.data(), "\"visible\""));
    EXPECT_EQ(reckon_refusal_text(host.batch, 1, text.data(), count_of(text), nullptr), RECKON_BAD_ARGUMENT);
}

TEST_F(CBatch, AWrongCellRefusesOnlyItsBot) {
    const std::array<float, 3> stance{0, 0, 5};
    platoon.columns.push_back({host.input("stance"), 3, 0, stance.data(), nullptr});
    EXPECT_EQ(host.think_many(platoon.rows(), 0), "patrol, attack on 8");
    ASSERT_EQ(host.events.refusal_count, 1U);
    EXPECT_EQ(host.events.refusals[0].cause, RECKON_WRONG_VALUE);
    EXPECT_EQ(host.events.refusals[0].input, host.input("stance"));
}

TEST_F(CBatch, ABadArrayFailsTheCallAndChangesNoBrain) {
    const auto with = [&](auto& field, auto value, reckon_status status, const char* part) {
        const auto old = std::exchange(field, static_cast<std::remove_reference_t<decltype(field)>>(value));
        EXPECT_TRUE(failed(call(), status, host.batch, part));
        field = old;
    };
    with(platoon.columns[0].count, 2, RECKON_SHORT_ARRAY, "\"health\" has a length of 2");
    with(platoon.columns[1].count, 1, RECKON_SHORT_ARRAY, "\"distance\"");
    with(platoon.groups[0].offset_count, 3, RECKON_SHORT_ARRAY, "3 offsets");
    with(platoon.groups[0].id_count, 1, RECKON_SHORT_ARRAY, "end at 2");
    with(platoon.offsets[1], 900, RECKON_SHORT_ARRAY, "fall from 900");
    with(platoon.columns[0].cells, nullptr, RECKON_BAD_ARGUMENT, "`cells` is null");
    with(platoon.groups[0].ids, nullptr, RECKON_BAD_ARGUMENT, "`ids` is null");
    with(platoon.groups[0].offsets, nullptr, RECKON_BAD_ARGUMENT, "`offsets` is null");
    with(platoon.columns[0].input, host.input("hurt"), RECKON_BAD_ARGUMENT, "derived");
    with(platoon.columns[0].input, host.input("focus"), RECKON_BAD_ARGUMENT, "not one of floats");
    with(platoon.columns[0].holds_ids, 1, RECKON_BAD_ARGUMENT, "\"health\" takes a column of floats");
    with(platoon.groups[0].group, host.input("hurt"), RECKON_BAD_NAME, "needs a group");
    with(platoon.brains[2], platoon.brains[0], RECKON_BAD_ARGUMENT, "row 2 is also in an earlier row");
    with(host.events.size, 8, RECKON_SHORT_ARRAY, "`size` of `events`");
    for (const auto count : {&reckon_rows::brain_count, &reckon_rows::column_count, &reckon_rows::group_count,
                             &reckon_rows::claim_count, &reckon_rows::claim_offset_count}) {
        auto rows = with_size<reckon_rows>();
        rows.*count = 1;
        EXPECT_TRUE(
            failed(reckon_think_many(host.batch, &rows, 0, &host.events), RECKON_BAD_ARGUMENT, host.batch, "is null"));
    }
    host.think_many(platoon.rows(), 0);
    EXPECT_EQ(host.events.started_count, 3U);
}

TEST_F(CBatch, ALaterCallMustBeOfTheSameThink) {
    ASSERT_EQ(call(), RECKON_OK);
    const reckon_events asked = host.events;
    EXPECT_TRUE(failed(call(100), RECKON_BAD_ARGUMENT, host.batch, "the think at 0 ms has open questions"));
    EXPECT_EQ(host.events.question_count, 0U);
    reckon_rows fewer = platoon.rows();
    --fewer.column_count;
    EXPECT_TRUE(failed(reckon_think_many(host.batch, &fewer, 0, &host.events), RECKON_BAD_ARGUMENT, host.batch,
                       "other columns"));
    std::swap(platoon.brains[0], platoon.brains[1]);
    EXPECT_TRUE(failed(call(), RECKON_BAD_ARGUMENT, host.batch, "other brains"));
    std::swap(platoon.brains[0], platoon.brains[1]);
    host.events = asked;
    EXPECT_EQ(host.think_many(platoon.rows(), 0), "patrol, attack on 8, flee");
}

TEST_F(CBatch, OverwrittenQuestionsCannotMisleadIt) {
    ASSERT_EQ(call(), RECKON_OK);
    for (reckon_question& question : std::span{host.events.questions, host.events.question_count}) {
        question = {UINT64_MAX, UINT64_MAX, UINT64_MAX, UINT32_MAX, UINT32_MAX, 1, UINT32_MAX};
    }
    EXPECT_EQ(host.think_many(platoon.rows(), 0), "patrol, attack on 8, flee");
}

TEST_F(CBatch, ABrainThatIsDestroyedWhileItsQuestionIsOpenIsStaleOnlyInTheNextThink) {
    ASSERT_EQ(call(), RECKON_OK);
    ASSERT_EQ(reckon_destroy(platoon.brains[1]), RECKON_OK);
    EXPECT_EQ(host.think_many(platoon.rows(), 0), "patrol, attack on 8, flee");
    EXPECT_TRUE(failed(call(100), RECKON_BAD_HANDLE, host.batch, "row 1 is of a brain that was destroyed"));
}

TEST_F(CBatch, AReloadWhileQuestionsAreOpenWaitsForTheNextThink) {
    ASSERT_EQ(call(), RECKON_OK);
    ASSERT_EQ(host.load(edited(soldier, "name = \"attack\"", "name = \"hit\"")), RECKON_OK);
    EXPECT_EQ(host.think_many(platoon.rows(), 0), "patrol, attack on 8, flee");
    EXPECT_EQ(host.think_many(platoon.rows(), 100), "patrol, hit on 8, flee");
}

TEST_F(CBatch, AReloadCannotMakeItReadFloatsAsIds) {
    ASSERT_EQ(host.load(edited(soldier, "[inputs]", "[inputs]\nprey = { default = 0 }")), RECKON_OK);
    platoon.columns.push_back({host.input("prey"), 3, 0, platoon.health.data(), nullptr});
    EXPECT_EQ(host.think_many(platoon.rows(), 0), "patrol, attack on 8, flee");
    ASSERT_EQ(host.load(edited(soldier, "[inputs]", "[inputs]\nprey = { type = 'id' }")), RECKON_OK);
    EXPECT_TRUE(failed(call(100), RECKON_BAD_ARGUMENT, host.batch, "not one of floats"));
}

TEST_F(CBatch, AWarmBatchAllocatesNothingEvenIfItsRowsChange) {
    const reckon_squad squad = host.add_squad();
    ASSERT_EQ(reckon_brain_set_squad(platoon.brains[0], squad), RECKON_OK);
    std::size_t before = 0;
    for (std::int64_t tick = 0; tick < 40; ++tick) {
        before = tick == 20 ? test::allocations() : before;
        std::rotate(platoon.brains.begin(), platoon.brains.begin() + 1, platoon.brains.end());
        while (call(tick * 2000) == RECKON_OK && host.events.question_count != 0) {
            std::for_each_n(host.events.questions, host.events.question_count,
                            [](reckon_question& one) { one.answer = 1; });
        }
        reckon_squad_settle(squad, tick * 2000, nullptr);
    }
    EXPECT_EQ(test::allocations(), before);
    EXPECT_EQ(host.events.started_count, 3U);
}

} // namespace
} // namespace reckon::c_test
