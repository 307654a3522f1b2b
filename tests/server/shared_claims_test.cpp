#include <reckon/brain.hpp>
#include <reckon/squad.hpp>

#include <gtest/gtest.h>

#include <array>

namespace reckon {
namespace {

using namespace std::chrono_literals;

/// A bot walks to the pickup, or runs if it is in a hurry.
DefinitionSpec pickup_spec() {
    const ClaimSpec pickup{.name = "pickup"};
    return {.inputs = {{"hurry", {0, 1}, 0.0F}},
            .groups = {{"pickups"}},
            .behaviors = {
                {.name = "walk", .targets = "pickups", .weight = 0.5F, .claim = pickup, .steps = {"Goto", "Take"}},
                {.name = "run", .targets = "pickups", .claim = pickup, .considerations = {{"hurry", Gate{.is = true}}}},
                {.name = "idle", .weight = 0.01F}}};
}

struct SharedClaims : ::testing::Test {
    DefinitionPtr definition = compile(pickup_spec()).value();
    InputId hurry = definition->input("hurry").value();
    GroupId pickups = definition->group("pickups").value();
    Squad squad{definition};
    Senses senses{definition};
    Workspace workspace;
    std::array<Brain, 2> brains{Brain{definition, 0}, Brain{definition, 1}};
    std::array<bool, 2> hurries{};
    Time now{};

    /// The types that the bots then run.
    std::string think_both() {
        std::string doing;
        for (Brain& brain : brains) {
            senses.clear();
            senses.set(hurry, hurries.at(brain.bot()));
            senses.add_target(pickups, 7);
            squad.brief(brain.bot(), now, senses);
            const Thought thought = brain.think(now, senses, workspace);
            squad.submit(brain.bot(), thought);
            doing.append(doing.empty() ? "" : " ")
                .append(thought ? definition->name(thought.active[0].type) : "refused");
        }
        return doing;
    }

    std::string tick() {
        std::string doing = think_both();
        squad.settle(now);
        now += 100ms;
        return doing;
    }

    void reload(const DefinitionSpec& spec) { replace(definition, compile(spec, definition).value()).value(); }
};

TEST_F(SharedClaims, BehaviorsWithOneNameShareTheSlots) {
    hurries = {false, true};
    EXPECT_EQ(tick(), "idle idle");
    EXPECT_EQ(tick(), "idle run");
    EXPECT_EQ(tick(), "idle run");
    EXPECT_EQ(squad.leases().size(), 1U);
}

TEST_F(SharedClaims, BehaviorsWithOtherNamesOrNoneDoNot) {
    for (const std::string name : {"", "other"}) {
        DefinitionSpec spec = pickup_spec();
        spec.behaviors[1].claim = ClaimSpec{.name = name};
        reload(spec);
        hurries = {false, true};
        tick();
        tick();
        EXPECT_EQ(tick(), "Goto run") << name;
    }
}

TEST_F(SharedClaims, ABotThatChangesBetweenThemKeepsItsLeaseWithNoGap) {
    tick();
    EXPECT_EQ(tick(), "Goto idle");
    hurries = {true, true};
    EXPECT_EQ(think_both(), "run idle");
    EXPECT_TRUE(squad.settle(now).empty());
    EXPECT_EQ(definition->name(squad.leases()[0].behavior), "run");
    hurries = {false, true};
    EXPECT_EQ(tick(), "Goto idle");
}

TEST_F(SharedClaims, ALeaseLastsThroughTheStepsAndEndsWithAFailure) {
    tick();
    tick();
    hurries = {false, true};
    ASSERT_TRUE(brains[0].finish(brains[0].running()[0], Outcome::done, now));
    EXPECT_EQ(tick(), "Take idle");
    EXPECT_EQ(tick(), "Take idle");
    ASSERT_TRUE(brains[0].finish(brains[0].running()[0], Outcome::failed, now));
    EXPECT_EQ(tick(), "idle idle");
    tick();
    EXPECT_EQ(tick(), "idle run");
}

TEST_F(SharedClaims, ALeaseOutlastsAReloadThatRenamesItsBehavior) {
    tick();
    tick();
    hurries = {false, true};
    DefinitionSpec spec = pickup_spec();
    spec.behaviors[0].name = "stroll";
    std::swap(spec.behaviors[0], spec.behaviors[1]);
    reload(spec);
    EXPECT_EQ(tick(), "Goto idle");
    EXPECT_EQ(tick(), "Goto idle");
    EXPECT_EQ(definition->name(squad.leases()[0].behavior), "stroll");
}

TEST_F(SharedClaims, ARequestOutlastsAReloadBeforeItIsSettled) {
    tick();
    EXPECT_EQ(think_both(), "Goto idle");
    DefinitionSpec spec = pickup_spec();
    spec.behaviors[0].name = "stroll";
    reload(spec);
    squad.settle(now);
    hurries = {false, true};
    EXPECT_EQ(tick(), "Goto idle");
}

TEST_F(SharedClaims, ALeaseOutlastsAReloadThatRenamesItsClaim) {
    tick();
    tick();
    hurries = {false, true};
    DefinitionSpec spec = pickup_spec();
    spec.behaviors[0].claim = spec.behaviors[1].claim = ClaimSpec{.name = "loot"};
    reload(spec);
    EXPECT_EQ(tick(), "Goto idle");
    EXPECT_EQ(tick(), "Goto idle");
}

TEST_F(SharedClaims, WhenAReloadJoinsTwoClaimsTheHighestScoreStays) {
    DefinitionSpec apart = pickup_spec();
    apart.behaviors[1].claim = ClaimSpec{};
    reload(apart);
    hurries = {false, true};
    tick();
    ASSERT_EQ(tick(), "Goto run");
    reload(pickup_spec());
    tick();
    EXPECT_EQ(tick(), "idle run");
}

} // namespace
} // namespace reckon
