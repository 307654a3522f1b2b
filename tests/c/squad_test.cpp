#include "tests/c/host.hpp"

#include <array>

namespace reckon::c_test {
namespace {

/// Two members, of whom the first holds the only chest.
class CSquad : public testing::Test, public Host {
public:
    CSquad() {
        EXPECT_EQ(reckon_brain_set_squad(brain, squad), RECKON_OK);
        EXPECT_EQ(reckon_brain_set_squad(second, squad), RECKON_OK);
        sense(100);
        add_target("chests", 4);
        think(0);
        EXPECT_EQ(second_thinks(), "patrol");
    }

    std::string second_thinks() {
        std::string decided = think(now, second);
        EXPECT_EQ(reckon_squad_settle(squad, now, &new_leases), RECKON_OK);
        now += 100;
        return decided;
    }

    reckon_squad squad = add_squad();
    reckon_brain second = add_brain(2);
    std::int64_t now = 0;
    std::uint32_t new_leases = 0;
};

TEST_F(CSquad, OneMemberGetsTheLease) {
    reckon_lease lease{};
    std::uint32_t count = 0;
    EXPECT_EQ(new_leases, 1U);
    EXPECT_EQ(reckon_squad_leases(squad, nullptr, 0, &count), RECKON_SHORT_ARRAY);
    ASSERT_EQ(reckon_squad_leases(squad, &lease, 1, &count), RECKON_OK);
    EXPECT_EQ(std::tuple(lease.behavior, lease.target, lease.bot, +lease.has_target, +lease.is_new),
              std::tuple(behavior("loot"), 4U, 1U, 1, 1));
    EXPECT_EQ(think(now), "loot on 4");
    EXPECT_EQ(second_thinks(), "patrol");
    ASSERT_EQ(reckon_squad_leases(squad, &lease, 1, &count), RECKON_OK);
    EXPECT_EQ(lease.is_new, 0);
}

TEST_F(CSquad, LeavingFreesTheLease) {
    ASSERT_EQ(reckon_brain_set_squad(brain, 0), RECKON_OK);
    second_thinks();
    EXPECT_EQ(second_thinks(), "loot on 4");
}

TEST_F(CSquad, ADespawnFreesTheLease) {
    std::array<reckon_decision, RECKON_MAX_ACTIVE> stops{};
    std::uint32_t count = 0;
    ASSERT_EQ(reckon_brain_despawn(brain, now, stops.data(), count_of(stops), &count), RECKON_OK);
    second_thinks();
    EXPECT_EQ(second_thinks(), "loot on 4");
}

TEST_F(CSquad, ADestroyedMemberLosesItsLeaseAtTheNextSettle) {
    ASSERT_EQ(reckon_destroy(brain), RECKON_OK);
    second_thinks();
    second_thinks();
    EXPECT_EQ(second_thinks(), "loot on 4");
}

TEST_F(CSquad, ALateFinalizerLeavesTheLeaseWithAnotherMemberOfThatId) {
    const reckon_brain heir = add_brain(1);
    ASSERT_EQ(reckon_brain_set_squad(heir, squad), RECKON_OK);
    ASSERT_EQ(reckon_destroy(brain), RECKON_OK);
    second_thinks();
    EXPECT_EQ(think(now, heir), "loot on 4");
}

TEST_F(CSquad, OrdersHoldUntilTheyExpireOrAreCancelled) {
    const reckon_name visible = input("enemies", "visible");
    add_enemy(7, 10);
    set(visible, 0);
    ASSERT_EQ(reckon_squad_order(squad, input("stance"), 0, 1, 100), RECKON_OK);
    EXPECT_EQ(second_thinks(), "patrol, shout");
    EXPECT_EQ(second_thinks(), "patrol");

    ASSERT_EQ(reckon_squad_order(squad, visible, 7, 1, INT64_MAX), RECKON_OK);
    ASSERT_EQ(reckon_squad_cancel(squad, visible, 8, 1), RECKON_OK);
    EXPECT_EQ(second_thinks(), "attack on 7");
    ASSERT_EQ(reckon_squad_cancel(squad, visible, 0, 0), RECKON_OK);
    ASSERT_EQ(reckon_squad_order_id(squad, input("focus"), 0, 7, 1, INT64_MAX), RECKON_OK);
    EXPECT_EQ(second_thinks(), "focus_fire on 7");
    ASSERT_EQ(reckon_squad_cancel(squad, input("focus"), 0, 0), RECKON_OK);
    now += 2000;
    EXPECT_EQ(second_thinks(), "patrol");

    EXPECT_TRUE(failed(reckon_squad_order(squad, input("stance"), 0, 1, 0), RECKON_BAD_ARGUMENT, squad, "above 0"));
    EXPECT_TRUE(failed(reckon_squad_order(squad, input("stance"), 0, 2, 1), RECKON_BAD_ARGUMENT, squad, "not 2"));
}

TEST_F(CSquad, TheMembersOfADestroyedSquadHaveNone) {
    ASSERT_EQ(reckon_squad_order(squad, input("stance"), 0, 1, 100), RECKON_OK);
    EXPECT_EQ(think(100, second), "patrol, shout");
    ASSERT_EQ(reckon_destroy(squad), RECKON_OK);
    EXPECT_EQ(think(200, second), "patrol");
}

} // namespace
} // namespace reckon::c_test
