#include "tests/brain/bot.hpp"
#include "tests/support/cases.hpp"
#include "tests/support/heap_counter.hpp"
#include "tests/support/random_world.hpp"

#include <reckon/internal/brain_access.hpp>
#include <reckon/internal/program.hpp>
#include <reckon/internal/reload.hpp>

#include "state/carry.hpp"
#include "state/set_aside.hpp"

#include <gtest/gtest.h>

#include <map>
#include <set>
#include <tuple>

namespace reckon::test {
namespace {

void edit_behavior(Random& random, BehaviorSpec& behavior, const GroupSpec& group) {
    const Duration time{100 * random.below(20)};
    switch (random.below(8)) {
    case 0:
        behavior.name += "_renamed";
        break;
    case 1:
        behavior.type += random.one_in(2) ? "Renamed" : "";
        random.shuffle(behavior.steps);
        break;
    case 2:
        behavior.considerations.clear();
        behavior.claim.reset();
        behavior.target_cooldown = {};
        behavior.targets = behavior.targets.empty() ? group.name : "";
        break;
    case 3:
        behavior.delay = {time, 2 * time};
        break;
    case 4:
        behavior.retry_after = {};
        behavior.backoff = false;
        break;
    case 5:
        behavior.retry_scope = RetryScope::behavior;
        break;
    case 6:
        random.shuffle(behavior.considerations);
        behavior.considerations.resize(behavior.considerations.size() / 2);
        break;
    default:
        behavior.cooldown = time;
    }
}

/// A few random edits, each of which leaves the definition valid.
DefinitionPtr randomly_edited(Random& random, const DefinitionPtr& original, const DefinitionPtr& previous) {
    DefinitionSpec spec = original->resolved();
    for (int edits = 0; edits < 5; ++edits) {
        DefinitionSpec edited = spec;
        random.shuffle(edited.behaviors);
        random.shuffle(edited.sets);
        random.shuffle(edited.kinds);
        if (random.one_in(8)) {
            edited.history_expiry = Duration{100 * (1 + random.below(30))};
        } else if (random.one_in(8) && edited.behaviors.size() > 1) {
            edited.behaviors.pop_back();
        } else if (random.one_in(20) && !edited.kinds.empty()) {
            edited.kinds.pop_back();
        } else {
            edit_behavior(random, edited.behaviors[0], edited.groups[0]);
        }
        spec = detail::validate_contents(edited).empty() ? edited : spec;
    }
    return detail::compile_stored(spec, previous).value();
}

Brain brain_with(const detail::BrainData& data) {
    Brain brain{data.definition, 0};
    detail::BrainAccess::data(brain) = data;
    return brain;
}

auto entries_set_aside(const detail::BrainData& data) {
    std::multiset<std::tuple<HistoryMap, std::string, std::optional<TargetId>, Time, int, Duration>> entries;
    const detail::Extras* extras = data.extras.get();
    if (extras != nullptr && extras->set_aside) {
        for (const auto& [entry, retention] : extras->set_aside->history) {
            entries.emplace(entry.map, entry.name, entry.target, extras->set_aside_at + entry.time, entry.repeats,
                            retention);
        }
    }
    return entries;
}

Changes changes_set_aside(const detail::BrainData& data) {
    return data.extras.set_aside() != nullptr ? data.extras.set_aside()->changes : Changes{};
}

void expect_same(const detail::Carried& by_position, const detail::Carried& by_name) {
    EXPECT_EQ(by_position.notes, by_name.notes);
    EXPECT_EQ(brain_with(by_position.data).state(), brain_with(by_name.data).state());
    EXPECT_EQ(by_position.data.sets, by_name.data.sets);
    EXPECT_EQ(entries_set_aside(by_position.data), entries_set_aside(by_name.data));
    EXPECT_EQ(changes_set_aside(by_position.data), changes_set_aside(by_name.data));
}

void count_cases(const Brain& before, const detail::Carried& carried, std::map<std::string, std::size_t>& seen) {
    const detail::BrainData& data = detail::BrainAccess::data(before);
    seen["waits"] += carried.data.extras.waits().empty() ? 0U : 1U;
    seen["pauses"] += carried.data.extras.pauses().empty() ? 0U : 1U;
    seen["lapses"] += carried.data.extras.lapses().empty() ? 0U : 1U;
    seen["kinds"] += before.kind() ? 1U : 0U;
    seen["changes"] += before.state().changes != Changes{} ? 1U : 0U;
    seen["long histories"] += carried.data.history.records.is_long() ? 1U : 0U;
    seen["dropped runs"] += carried.data.runs.all().size() < data.runs.all().size() ? 1U : 0U;
    seen["entries set aside"] += entries_set_aside(carried.data).empty() ? 0U : 1U;
    seen["entries taken back"] += entries_set_aside(data).empty() ? 0U : 1U;
}

void store_many(Random& random, Brain& brain, Time now) {
    for (TargetId target = 0; target < 150; ++target) {
        static_cast<void>(brain.store_history(random.pick(brain.definition()->behaviors()), target, now));
    }
}

/// Both brains think for a while, and must decide alike.
void expect_same_thinks(RandomWorld& world, Brain& brain, Brain other) {
    Senses senses{brain.definition()};
    Workspace workspace;
    for (int think = 0; think < 4; ++think) {
        world.step();
        world.claims.clear();
        world.fill(senses, Lazy::given);
        ASSERT_EQ(brain.think(world.now, senses, workspace), other.think(world.now, senses, workspace));
    }
}

TEST(Carry, ByPositionGivesWhatByNameGives) {
    std::map<std::string, std::size_t> seen;
    for (std::uint64_t seed = 0; seed < cases(100U) && !HasFailure(); ++seed) {
        SCOPED_TRACE("seed " + std::to_string(seed));
        RandomWorld world{seed, 4, seed % 4 == 0 ? Features::format_1 : Features::format_2};
        Random random{seed};
        const DefinitionPtr first = randomly_edited(random, world.definition, world.definition);
        const DefinitionPtr second = randomly_edited(random, world.definition, first);
        Brain brain{world.definition, seed, 7};
        Workspace workspace;
        for (const DefinitionPtr& next : {first, second, world.definition, second, world.definition, first}) {
            if (brain.definition() == world.definition) {
                world.play(brain, workspace, Lazy::given, 15);
            }
            if (random.one_in(12)) {
                store_many(random, brain, world.now);
            }
            const detail::Carried by_name = detail::carry_by_name(brain, next);
            const auto by_position = carry_by_position(detail::BrainAccess::data(brain), next, detail::Notes::wanted);
            ++seen[by_position ? "by position" : "only by name"];
            if (by_position) {
                expect_same(*by_position, by_name);
                count_cases(brain, *by_position, seen);
            }
            static_cast<void>(brain.rebind(next));
            expect_same_thinks(world, brain, brain_with(by_name.data));
        }
    }
    EXPECT_GT(seen["by position"], 4 * seen["only by name"]);
    for (const auto& [what, count] : seen) {
        EXPECT_GE(count, cases(5U) / 2) << what;
    }
}

constexpr const char* patrol = "{ name = 'walk', cooldown = '1s', max_run = '9s' }, { name = 'look', weight = 0.5 }]";

TEST(Carry, AThinkThatFollowsAReloadAllocatesOnlyTheBrainsNewLists) {
    Bot bot{std::string{"behavior = ["} + patrol};
    bot.brain.finish(bot.think(0).started[0], Outcome::done, Time{0});
    bot.think(1);
    Brain first = bot.brain;
    replace(bot.definition, define(std::string{"behavior = [{ name = 'new', weight = 0.1 }, "} + patrol)).value();
    bot.senses.clear();
    ASSERT_TRUE(first.think(Time{2}, bot.senses, bot.workspace));

    const std::size_t before = allocations();
    ASSERT_TRUE(bot.think(2).started.empty());
    EXPECT_EQ(allocations() - before, 1U);
    EXPECT_EQ(bot.brain.last_stop(bot.behavior("walk")), Time{0});
}

TEST(Carry, WhatWasReservedStaysSoAfterAReload) {
    const std::string chase = "targets.foes = {}\nbehavior = [{ name = 'chase', targets = 'foes', max_run = '1m' }";
    Bot bot{chase + "]"};
    bot.brain.reserve(200);
    replace(bot.definition, define(chase + ", { name = 'idle', weight = 0.1 }]")).value();
    std::size_t before = 0;
    for (std::int64_t think = 0; think < 200; ++think) {
        bot.senses.clear();
        bot.add(static_cast<TargetId>(think));
        ASSERT_TRUE(bot.think(think));
        before = think == 0 ? allocations() : before;
    }
    EXPECT_EQ(allocations(), before);
}

TEST(Carry, TheTablesGoWithTheEditsThatTheyAreFor) {
    const Bot bot{std::string{"behavior = ["} + patrol};
    for (int edit = 0; edit < 20; ++edit) {
        Brain brain = bot.brain;
        static_cast<void>(brain.rebind(define("behavior = [{ name = 'walk' }]")));
    }
    EXPECT_EQ(bot.definition->program().carry_tables.size(), 1U);
}

} // namespace
} // namespace reckon::test
