#include "tests/brain/bot.hpp"
#include "tests/support/cases.hpp"
#include "tests/support/random.hpp"

#include <reckon/positions.hpp>

#include <gtest/gtest.h>

#include <cmath>
#include <limits>
#include <set>

namespace reckon::test {
namespace {

Bot cover_seeker(const PositionsSpec& positions) {
    DefinitionSpec spec = define_2(R"(
targets.spots.east = { range = [-100, 100], default = 0 }
[[behavior]]
name = "hide"
targets = "spots"
steps = ["Goto", "Crouch"]
commit = "1m"
considerations = [{ input = "target.east", curve = "linear" }]
)")
                              ->spec();
    spec.groups[0].positions = positions;
    return Bot{compile(spec).value()};
}

std::multiset<TargetId> look_around(Bot& bot, std::initializer_list<MapPosition> centers) {
    const GroupId spots = bot.definition->groups()[0];
    bot.senses.clear();
    add_positions(bot.senses, spots, centers, bot.brain).set(bot.theirs("east"), [](MapPosition at) { return at.x; });
    return {bot.senses.targets(spots).begin(), bot.senses.targets(spots).end()};
}

/// Tries every point of the lattice near the origin.
std::multiset<TargetId> plain_points(const PositionsSpec& positions, std::initializer_list<MapPosition> centers) {
    std::multiset<TargetId> points;
    for (int cell = 0; cell < 81 * 81; ++cell) {
        const int row = cell / 81;
        const MapPosition point{static_cast<float>(cell % 81 - 40) * positions.spacing,
                                static_cast<float>(row - 40) * positions.spacing};
        const auto holds_it = [&](MapPosition center) {
            const double x = std::abs(double{point.x} - center.x);
            const double y = std::abs(double{point.y} - center.y);
            const double inner = positions.inner_radius.value_or(positions.radius - positions.spacing);
            return positions.shape == PositionShape::grid
                       ? std::max(x, y) <= positions.radius
                       : std::hypot(x, y) <= positions.radius && std::hypot(x, y) >= inner;
        };
        if (std::ranges::any_of(centers, holds_it)) {
            points.insert(position_id(point));
        }
    }
    return points;
}

TEST(Positions, EachPointOfTheShapesIsAddedOnce) {
    for (std::uint64_t seed = 0; seed < cases(60U); ++seed) {
        Random random{seed};
        PositionsSpec positions{random.pick({PositionShape::ring, PositionShape::grid}), random.between(3, 15),
                                random.between(0.7F, 3)};
        if (positions.shape == PositionShape::ring && random.one_in(2)) {
            positions.inner_radius = (positions.radius - positions.spacing) * random.unit();
        }
        Bot bot = cover_seeker(positions);
        const MapPosition first{random.between(-9, 9), random.between(-9, 9)};
        const MapPosition second{random.between(-9, 9), random.between(-9, 9)};
        ASSERT_EQ(look_around(bot, {first, second}), plain_points(positions, {first, second})) << seed;
    }
}

TEST(Positions, ABotKeepsItsPointAsItWalksThereAndBetweenSteps) {
    Bot bot = cover_seeker({PositionShape::ring, 10, 2});
    look_around(bot, {{0, 0}});
    const Decision walk = bot.think(0).started[0];
    EXPECT_EQ(reckon::position_of(walk.target.value()), (MapPosition{10, 0}));

    look_around(bot, {{10, 0}});
    EXPECT_TRUE(bot.think(100).stopped.empty());
    bot.brain.finish(walk, Outcome::done, Time{200});
    look_around(bot, {{10, 0}});
    const Thought arrived = bot.think(200);
    EXPECT_TRUE(arrived.started[0].step == 1 && arrived.started[0].target == walk.target);
}

TEST(Positions, TheRunningPointTakesItsInputsFromTheCallWhoseAreaHasIt) {
    Bot bot = cover_seeker({PositionShape::grid, 1, 1});
    for (std::int64_t ms = 0; ms < 300; ms += 100) {
        bot.senses.clear();
        for (const float x : {-100.0F, 50.0F, -90.0F}) {
            add_positions(bot.senses, bot.definition->groups()[0], MapPosition{x, 0}, bot.brain)
                .set(bot.theirs("east"), [&](MapPosition) { return x; });
        }
        EXPECT_EQ(bot.senses.targets(bot.definition->groups()[0]).size(), 27U);
        EXPECT_EQ(bot.think(ms).active[0].score, ms == 0 ? 0.75F : 0.875F);
    }
}

TEST(Positions, AFormulaReadsTheirCoordinates) {
    Bot bot{define_2(R"(
targets.spots.positions = { shape = "grid", radius = 3, spacing = 1.5 }
[[behavior]]
name = "stand"
targets = "spots"
considerations = [{ if = "not any(spots, target.y > outer.y) and target.x == -1.5" }]
)")};
    add_positions(bot.senses, bot.definition->groups()[0], MapPosition{0, 0}, bot.brain);
    EXPECT_EQ(bot.think(0).active[0].target, position_id({-1.5F, 3}));
}

TEST(Positions, AFullGroupKeepsTheRunningPoint) {
    Bot bot = cover_seeker({PositionShape::grid, 31, 1});
    look_around(bot, {{0, 0}});
    bot.think(0);
    look_around(bot, {{200, 0}, {400, 0}, {0, 0}});
    const Thought thought = bot.think(100);
    EXPECT_TRUE(thought.targets_left_out > 0 && thought.stopped.empty());
}

TEST(Positions, ARunOnAnEntityDoesNotBecomeOneOnAPoint) {
    Bot bot = cover_seeker({PositionShape::grid, 1, 1});
    const RunState on_entity{.behavior = "hide", .type = "Goto", .target = 4, .run = 1};
    bot.brain.restore({.bot = 1, .runs_started = 1, .clock = Time{0}, .runs = {on_entity}}).value();
    EXPECT_FALSE(look_around(bot, {{0, 0}}).contains(4));
}

TEST(Positions, AShapeThatCouldMissEveryPointIsRefused) {
    DefinitionSpec spec = cover_seeker({PositionShape::grid, 1, 2}).definition->spec();
    for (const PositionsSpec& narrow : {PositionsSpec{PositionShape::grid, 0.9F, 2},
                                        {PositionShape::ring, 1, 2},
                                        {PositionShape::ring, 3, 2, 2.9F}}) {
        spec.groups[0].positions = narrow;
        EXPECT_NE(to_string(validate(spec)).find("could miss every point"), std::string::npos) << narrow.radius;
    }
}

TEST(Positions, ACenterThatIsNowhereRefusesTheThink) {
    Bot bot = cover_seeker({PositionShape::grid, 4, 2});
    for (const float x : {std::numeric_limits<float>::quiet_NaN(), std::numeric_limits<float>::infinity(), 1e9F}) {
        EXPECT_TRUE(look_around(bot, {{x, 0}}).empty());
        EXPECT_EQ(bot.think(0).refusal, Refusal::wrong_type);
    }
}

} // namespace
} // namespace reckon::test
