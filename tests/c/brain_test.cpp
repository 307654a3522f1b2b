#include <reckon/snapshot.hpp>

#include "tests/c/host.hpp"
#include "tests/serialization/scratch_folder.hpp"

#include <array>
#include <cmath>

namespace reckon::c_test {
namespace {

class CBrain : public testing::Test, public Host {
public:
    [[nodiscard]] reckon_brain_info info(reckon_brain other = 0) const {
        auto found = with_size<reckon_brain_info>();
        EXPECT_EQ(reckon_brain_get(other != 0 ? other : brain, &found), RECKON_OK);
        return found;
    }

    std::uint64_t begin_attack() {
        sense(100);
        add_enemy(7, 10);
        EXPECT_EQ(think(0), "attack on 7");
        return events.active_count != 0 ? events.active[0].run : 0;
    }

    [[nodiscard]] std::vector<std::uint8_t> saved(std::int64_t now) {
        EXPECT_EQ(reckon_brain_save(brain, now, nullptr, 0, &count), RECKON_SHORT_ARRAY);
        std::vector<std::uint8_t> bytes(count);
        EXPECT_EQ(reckon_brain_save(brain, now, bytes.data(), count, &count), RECKON_OK);
        return bytes;
    }

    [[nodiscard]] static std::string explanation(reckon_brain of) {
        std::string why(8192, '\0');
        EXPECT_EQ(reckon_brain_explain(of, why.data(), count_of(why), nullptr), RECKON_OK) << message_of(of);
        return why.substr(0, why.find('\0'));
    }

    std::array<reckon_decision, RECKON_MAX_ACTIVE> list{};
    std::uint32_t count = 0;
};

TEST_F(CBrain, ARunEndsOnceWithItsOutcome) {
    const std::uint64_t run = begin_attack();
    std::int32_t was_running = 1;
    EXPECT_EQ(reckon_brain_finish(brain, run + 1, RECKON_DONE, 10, &was_running), RECKON_OK);
    EXPECT_EQ(was_running, 0);
    EXPECT_TRUE(failed(reckon_brain_finish(brain, run, RECKON_TIMED_OUT, 10, nullptr), RECKON_BAD_ARGUMENT, brain,
                       "`outcome` is 2"));
    for (const std::int32_t expected : {1, 0}) {
        EXPECT_EQ(reckon_brain_finish(brain, run, RECKON_FAILED, 10, &was_running), RECKON_OK);
        EXPECT_EQ(was_running, expected);
    }
    EXPECT_EQ(think(20), "patrol");
    ASSERT_EQ(stopped(), "attack on 7");
    EXPECT_EQ(events.stopped[0].reason, RECKON_FAILED);
}

TEST_F(CBrain, StoppingKeepsACooldownAndAResetForgetsIt) {
    begin_attack();
    EXPECT_EQ(reckon_brain_stop_all(brain, 10, list.data(), 7, &count), RECKON_SHORT_ARRAY);
    ASSERT_EQ(reckon_brain_stop_all(brain, 10, list.data(), 8, &count), RECKON_OK);
    EXPECT_EQ(text(list.data(), count), "attack on 7");
    EXPECT_EQ(list[0].reason, RECKON_INTERRUPTED);
    EXPECT_EQ(think(20), "patrol");
    ASSERT_EQ(reckon_brain_reset(brain, 30, list.data(), 8, &count), RECKON_OK);
    EXPECT_EQ(text(list.data(), count), "patrol");
    EXPECT_EQ(think(40), "attack on 7");
}

TEST_F(CBrain, ADespawnListsTheStopsAndDestroysTheBrain) {
    begin_attack();
    EXPECT_EQ(reckon_brain_despawn(brain, 10, list.data(), 8, nullptr), RECKON_BAD_ARGUMENT);
    ASSERT_EQ(reckon_brain_despawn(brain, 10, list.data(), 8, &count), RECKON_OK);
    EXPECT_EQ(text(list.data(), count), "attack on 7");
    EXPECT_EQ(reckon_destroy(brain), RECKON_BAD_HANDLE);
}

TEST_F(CBrain, AKindGivesTraitsAndSetsAndADelayItsWakeUp) {
    const reckon_name sniper = find(RECKON_KIND, "sniper");
    const reckon_name ranged = find(RECKON_SET, "ranged");
    double trait = 0;
    std::int32_t enabled = 0;
    EXPECT_EQ(info().next_ready, INT64_MAX);
    ASSERT_EQ(reckon_brain_set_kind(brain, sniper), RECKON_OK);
    EXPECT_EQ(info().kind, sniper);
    EXPECT_EQ(reckon_brain_trait(brain, input("courage"), &trait), RECKON_OK);
    EXPECT_EQ(trait, 3);
    EXPECT_EQ(reckon_brain_trait(brain, input("health"), &trait), RECKON_OK);
    EXPECT_TRUE(std::isnan(trait));
    EXPECT_EQ(reckon_brain_is_enabled(brain, ranged, &enabled), RECKON_OK);
    EXPECT_EQ(enabled, 1);
    sense(100);
    EXPECT_EQ(think(1000), "patrol");
    EXPECT_EQ(info().next_ready, 1300);
    EXPECT_EQ(think(1300), "patrol, aim");
    ASSERT_EQ(reckon_brain_set_enabled(brain, ranged, 0), RECKON_OK);
    EXPECT_EQ(think(1400), "patrol");
    ASSERT_EQ(reckon_brain_set_kind(brain, 0), RECKON_OK);
    EXPECT_EQ(info().kind, 0U);
}

TEST_F(CBrain, AKindThatAReloadAddedCanBeGivenBeforeTheNextThinkUnlessAStopWouldBeLost) {
    const reckon_brain fleeing = add_brain(2);
    sense(10);
    think(0, fleeing);
    sense(100);
    think(0);
    ASSERT_EQ(
        load(edited(edited(soldier, "[kinds.sniper]", "[kinds.scout]\n[kinds.sniper]"), "\"patrol\"", "\"stroll\"")),
        RECKON_OK);
    const reckon_name scout = find(RECKON_KIND, "scout");
    EXPECT_EQ(reckon_brain_set_kind(fleeing, scout), RECKON_OK);
    EXPECT_EQ(info(fleeing).kind, scout);
    EXPECT_TRUE(failed(reckon_brain_set_kind(brain, scout), RECKON_BAD_ARGUMENT, brain, "let it think first"));
    think(100);
    EXPECT_EQ(stopped(), "patrol");
    EXPECT_EQ(reckon_brain_set_kind(brain, scout), RECKON_OK);
}

TEST_F(CBrain, EachChangeAltersTheDecisionUntilItIsCleared) {
    const reckon_name legs = find(RECKON_PRIORITY, "legs");
    const reckon_name voice = find(RECKON_PRIORITY, "voice");
    sense(10);
    set(input("stance"), 1);
    std::int64_t now = 0;
    const auto after = [&](reckon_status status) {
        EXPECT_EQ(status, RECKON_OK) << message_of(brain);
        std::string changed = think(now += 100);
        EXPECT_EQ(reckon_brain_clear_changes(brain), RECKON_OK);
        EXPECT_EQ(think(now += 100), "flee, shout");
        return changed;
    };
    EXPECT_EQ(after(reckon_brain_set_weight_scale(brain, behavior("patrol"), 100)), "patrol, shout");
    EXPECT_EQ(after(reckon_brain_set_priority(brain, behavior("flee"), voice)), "patrol, flee");
    EXPECT_EQ(after(reckon_brain_set_exclusion(brain, legs, voice, 1)), "flee");
    EXPECT_EQ(after(reckon_brain_set_exclusive(brain, legs, 1)), "flee");
    EXPECT_EQ(after(reckon_brain_set_max_active(brain, 1)), "flee");
    EXPECT_EQ(reckon_brain_set_max_active(brain, 9), RECKON_BAD_ARGUMENT);
    EXPECT_EQ(reckon_brain_set_weight_scale(brain, behavior("patrol"), -1), RECKON_BAD_ARGUMENT);
    EXPECT_EQ(reckon_brain_set_exclusive(brain, behavior("patrol"), 1), RECKON_BAD_NAME);
}

TEST_F(CBrain, ASavedStateCarriesItsIdAndCooldownToAnotherClock) {
    ASSERT_EQ(reckon_brain_finish(brain, begin_attack(), RECKON_DONE, 0, nullptr), RECKON_OK);
    std::vector<std::uint8_t> bytes = saved(200);
    const reckon_brain heir = add_brain(50);
    std::uint32_t dropped = 9;
    EXPECT_EQ(reckon_brain_load(heir, bytes.data(), count - 1, 0, 0, nullptr), RECKON_BAD_DATA);
    EXPECT_EQ(reckon_brain_load(heir, nullptr, 0, 0, 0, nullptr), RECKON_BAD_DATA);
    EXPECT_EQ(reckon_brain_load(heir, bytes.data(), count, 0, -1, nullptr), RECKON_BAD_ARGUMENT);
    EXPECT_EQ(info(heir).bot, 50U);
    ASSERT_EQ(reckon_brain_load(heir, bytes.data(), count, 90'000, 300, &dropped), RECKON_OK);
    EXPECT_EQ(dropped, 0U);
    EXPECT_EQ(info(heir).bot, 1U);
    EXPECT_EQ(think(90'499, heir), "patrol");
    EXPECT_EQ(think(90'500, heir), "attack on 7");
}

TEST_F(CBrain, ALoadListsWhatItDrops) {
    begin_attack();
    const std::vector<std::uint8_t> bytes = saved(0);
    const Host other{edited(soldier, "name = \"attack\"", "name = \"hit\"")};
    std::uint32_t dropped = 0;
    ASSERT_EQ(reckon_brain_load(other.brain, bytes.data(), count, 0, 0, &dropped), RECKON_OK);
    EXPECT_EQ(dropped, 1U);
    EXPECT_TRUE(mentions(message_of(other.brain), "attack"));
}

TEST_F(CBrain, AWatchedBrainExplainsItsLatestThinkWithEveryLazyInput) {
    const test::DefinitionFolder folder;
    const std::string file = (folder.path / "a.snapshot").string();
    EXPECT_TRUE(failed(reckon_brain_explain(brain, nullptr, 0, nullptr), RECKON_BAD_ARGUMENT, brain, "watch it"));
    ASSERT_EQ(reckon_brain_watch(brain, 1), RECKON_OK);
    EXPECT_TRUE(failed(reckon_brain_save_snapshot(brain, file.c_str()), RECKON_BAD_ARGUMENT, brain, "has not thought"));
    ASSERT_EQ(reckon_label(definition, 0, 7, "Wolf", nullptr), RECKON_OK);
    sense(10);
    add_enemy(7, 10);
    EXPECT_EQ(think(0), "flee");
    EXPECT_EQ(asked, 1U);
    EXPECT_TRUE(mentions(explanation(brain), "Starts flee"));
    EXPECT_TRUE(mentions(explanation(brain), "attack on Wolf: outscored"));

    ASSERT_EQ(reckon_brain_save_snapshot(brain, file.c_str()), RECKON_OK);
    const Snapshot snapshot = load_snapshot(file).value();
    EXPECT_EQ(snapshot.before.definition()->name(snapshot.thought.started[0].behavior), "flee");
    EXPECT_EQ(snapshot.annotations.at(0).name, "Wolf");
    EXPECT_EQ(reckon_brain_save_snapshot(brain, (file + "/b").c_str()), RECKON_SYSTEM_ERROR);

    ASSERT_EQ(reckon_brain_watch(brain, 0), RECKON_OK);
    think(100);
    EXPECT_EQ(asked, 1U);
    EXPECT_EQ(reckon_brain_explain(brain, nullptr, 0, nullptr), RECKON_BAD_ARGUMENT);
}

TEST_F(CBrain, InABatchItKeepsItsOwnThinkEvenIfIdsRepeatAndAfterAReload) {
    Platoon platoon{*this};
    platoon.brains[2] = add_brain(12);
    ASSERT_EQ(reckon_brain_watch(platoon.brains[1], 1), RECKON_OK);
    think_many(platoon.rows(), 0);
    EXPECT_TRUE(mentions(explanation(platoon.brains[1]), "Starts attack on 8"));
    platoon.brains[2] = 0;
    ASSERT_EQ(load(edited(soldier, "name = \"attack\"", "name = \"hit\"")), RECKON_OK);
    think_many(platoon.rows(), 100);
    EXPECT_TRUE(mentions(explanation(platoon.brains[1]), "Starts hit on 8"));
}

TEST_F(CBrain, ARefusedThinkIsExplainedToo) {
    ASSERT_EQ(reckon_brain_watch(brain, 1), RECKON_OK);
    ASSERT_EQ(reckon_think(senses, brain, 0, &events), RECKON_REFUSED);
    EXPECT_TRUE(mentions(explanation(brain), "\"health\" was not set"));
}

} // namespace
} // namespace reckon::c_test
