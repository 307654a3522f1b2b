#include <reckon/recorder.hpp>
#include <reckon/recording.hpp>

#include <arena/arena.hpp>

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

namespace {

using namespace std::chrono_literals;
using arena::Arena;
using reckon::Duration;
using reckon::Time;

Arena make(const arena::Options& options,
           const reckon::DefinitionPtr& definition = arena::default_definition().value()) {
    return Arena::create(definition, options).value();
}

void play(Arena& game, Duration length) {
    for (const Time end = game.now() + length; game.now() < end;) {
        game.step();
    }
}

std::uint64_t hash_of(Arena game, Duration length) {
    play(game, length);
    return game.statistics().decision_hash;
}

reckon::Recording record(Arena& game, Duration length) {
    reckon::RecordingEncoder encoder;
    game.record_to(encoder);
    play(game, length);
    game.set_observer(nullptr);
    game.set_map_sink({});
    std::string bytes = reckon::RecordingEncoder::header();
    encoder.take(bytes);
    reckon::Recording recording;
    recording.append(bytes + reckon::RecordingEncoder::footer()).value();
    return recording;
}

/// The built-in definition after an edit. It is not loaded from any other.
template <class Edit> reckon::DefinitionPtr edited(const Edit& edit) {
    reckon::DefinitionSpec spec = arena::default_definition().value()->spec();
    edit(spec);
    return reckon::compile(std::move(spec)).value();
}

std::uint64_t starts(const Arena& game, std::string_view behavior) {
    const auto& uses = game.statistics().behaviors;
    const auto found = std::find_if(uses.begin(), uses.end(), [&](const auto& use) { return use.name == behavior; });
    return uses.at(static_cast<std::size_t>(found - uses.begin())).starts;
}

/// Follows each bot's starts, and how far it strays.
struct Watcher : reckon::Observer {
    void on_think(const reckon::Brain& before, Time now, const reckon::Senses& senses,
                  const reckon::Thought& thought) override {
        const reckon::Definition& definition = *before.definition();
        if (!thought.started.empty()) {
            last_start[before.bot()] = now;
        }
        longest_unchanged = std::max(longest_unchanged, now - last_start[before.bot()]);
        strayed += senses.get(definition.input("leader_distance").value()) > 20.0F ? 1U : 0U;
        without_decision += thought.active.empty() ? 1U : 0U;
    }

    std::map<reckon::BotId, Time> last_start;
    Duration longest_unchanged{};
    std::uint64_t strayed = 0;
    std::uint64_t without_decision = 0;
};

Watcher watch(Arena& game, Duration length) {
    Watcher watcher;
    game.set_observer(&watcher);
    play(game, length);
    game.set_observer(nullptr);
    return watcher;
}

// An edit of the game or of arena.toml moves this hash. A change of compiler, CPU or build type must not.
TEST(Arena, ASeedPlaysTheSameGameEverywhere) {
    EXPECT_EQ(hash_of(make({}), 120s), 0x18572212d3c91972U);
    EXPECT_NE(hash_of(make({.seed = 2}), 20s), hash_of(make({.seed = 1}), 20s));
}

TEST(Arena, BotsUseEveryBehaviorStayTogetherAndMostlyWin) {
    Arena game = make({.bots = 50});
    const Watcher watcher = watch(game, 5min);
    const arena::Statistics& statistics = game.statistics();
    EXPECT_GE(statistics.behaviors.size(), 15U);
    for (const arena::BehaviorUse& use : statistics.behaviors) {
        EXPECT_TRUE(use.has_action) << use.name;
        EXPECT_GT(use.starts, 0U) << use.name;
    }
    EXPECT_EQ(statistics.refusals, 0U);
    EXPECT_GT(statistics.revivals, 0U);
    EXPECT_GT(statistics.kills, 5 * statistics.deaths);
    EXPECT_LT(watcher.strayed, statistics.thinks / 20);
    EXPECT_LT(watcher.without_decision, statistics.thinks / 1000);
    EXPECT_LT(watcher.longest_unchanged, 60s);
    EXPECT_GT(statistics.lazy_asked, 0U);
    EXPECT_LT(statistics.lazy_asked, statistics.lazy_offered / 10);
}

TEST(Arena, APartyOfAnySizeKeepsMakingProgress) {
    for (std::size_t bots = 1; bots <= arena::party_size; ++bots) {
        Arena game = make({.bots = bots, .seed = bots});
        for (int period = 0; period < 5; ++period) {
            const std::uint64_t kills = game.statistics().kills;
            play(game, 3min);
            EXPECT_GT(game.statistics().kills, kills) << bots << " bots, period " << period;
        }
    }
}

TEST(Arena, ARecordingBegunInMidGameNamesAndPlacesEveryBotAndTarget) {
    Arena game = make({.bots = 5});
    record(game, 10s);
    const reckon::Recording recording = record(game, 90s);
    std::set<std::string> kinds;
    for (const reckon::BotId bot : recording.bots()) {
        for (std::size_t position = 0; position < recording.times(bot).size(); position += 3) {
            const reckon::Snapshot think = recording.snapshot(bot, position).value();
            const reckon::Definition& definition = *think.before.definition();
            const reckon::MapPosition own = recording.annotation(bot, think.now).value().position.value();
            for (const reckon::GroupId group : definition.groups()) {
                const auto targets = think.senses.targets(group);
                for (std::size_t index = 0; index < targets.size(); ++index) {
                    const reckon::Annotation note = recording.annotation(targets[index], think.now).value();
                    ASSERT_TRUE(!note.name.empty() && note.position) << note.id << " at " << think.now.count();
                    const float sensed = think.senses.get(definition.input(group, "distance").value(), index).value();
                    ASSERT_NEAR(std::hypot(note.position->x - own.x, note.position->y - own.y), sensed, 2);
                    kinds.insert(note.kind);
                }
            }
        }
    }
    for (const char* kind : {"tank", "healer", "monster", "herb", "place"}) {
        EXPECT_TRUE(kinds.contains(kind)) << kind;
    }
}

TEST(Arena, WhatIsSlainOrPickedLeavesTheMap) {
    Arena game = make({.bots = 5});
    std::map<std::uint64_t, std::string> on_map;
    std::map<std::string, std::uint64_t> gone;
    game.set_map_sink({[&](Time, const reckon::Annotation& note) { on_map.emplace(note.id, note.kind); },
                       [&](Time, std::uint64_t id) {
                           ++gone[on_map.at(id)];
                           on_map.erase(id);
                       }});
    play(game, 10min);
    EXPECT_EQ(gone["monster"], game.statistics().kills);
    EXPECT_EQ(gone["herb"], game.statistics().herbs);
    EXPECT_GT(gone["blast"], 0U);
    EXPECT_LT(on_map.size(), 70U);
}

TEST(Arena, ARecordingMarksEachDeathAndRevival) {
    Arena game = make({});
    const reckon::Recording recording = record(game, 120s);
    std::map<std::string, std::uint64_t> counts;
    for (const reckon::Mark& mark : recording.marks()) {
        ++counts[mark.name];
        if (mark.name == "death") {
            EXPECT_EQ(recording.annotation(mark.bot.value(), mark.time).value().kind, "dead");
        }
    }
    EXPECT_GT(counts["death"], 0U);
    EXPECT_EQ(counts["death"], game.statistics().deaths);
    EXPECT_EQ(counts["revival"], game.statistics().revivals);
    EXPECT_GT(counts["camp_cleared"], 0U);
    EXPECT_EQ(game.statistics().lazy_asked, game.statistics().lazy_offered);
}

TEST(Arena, SwappingInTheSameRulesChangesNothing) {
    Arena game = make({});
    for (int second = 0; second < 60; ++second) {
        play(game, 1s);
        ASSERT_TRUE(game.set_definition(arena::default_definition().value()));
    }
    EXPECT_EQ(game.statistics().decision_hash, hash_of(make({}), 60s));
}

TEST(Arena, AnEditThatRemovesARunningBehaviorTakesEffectAndCanBeUndone) {
    Arena game = make({});
    const reckon::DefinitionPtr original = game.definition();
    play(game, 10s);
    const std::uint64_t before = starts(game, "fireball");
    ASSERT_GT(before, 0U);
    ASSERT_TRUE(game.set_definition(edited([](reckon::DefinitionSpec& spec) {
        std::erase_if(spec.behaviors, [](const auto& behavior) { return behavior.name == "fireball"; });
    })));
    play(game, 60s);
    EXPECT_EQ(starts(game, "fireball"), before);
    ASSERT_TRUE(game.set_definition(original));
    play(game, 60s);
    EXPECT_GT(starts(game, "fireball"), before);
}

TEST(Arena, ARenamedInputIsRefusedAndLaterEditsAreStillTaken) {
    const auto with = [](const std::string& input, float weight) {
        return edited([&](reckon::DefinitionSpec& spec) {
            spec.inputs.push_back({.name = input, .default_value = 1});
            spec.behaviors[0].weight = weight;
        });
    };
    Arena game = make({}, with("mood", 0.4F));
    const reckon::DefinitionPtr original = game.definition();
    play(game, 5s);
    EXPECT_FALSE(game.set_definition(with("temper", 0.4F)));
    EXPECT_EQ(game.definition(), original);
    ASSERT_TRUE(game.set_definition(with("mood", 0.5F)));
    EXPECT_EQ(game.definition()->spec().behaviors[0].weight, 0.5F);
    play(game, 5s);
    EXPECT_EQ(game.statistics().refusals, 0U);
}

TEST(Arena, MakingEveryInputLazyChangesNoDecision) {
    const reckon::DefinitionPtr lazy = edited([](reckon::DefinitionSpec& spec) {
        const auto make_lazy = [](reckon::InputSpec& input) { input.lazy = input.value.empty(); };
        std::for_each(spec.inputs.begin(), spec.inputs.end(), make_lazy);
        for (reckon::GroupSpec& group : spec.groups) {
            std::for_each(group.inputs.begin(), group.inputs.end(), make_lazy);
        }
    });
    EXPECT_EQ(hash_of(make({}, lazy), 120s), hash_of(make({}), 120s));
}

TEST(Arena, AnActionOnTheWrongKindOfTargetFailsAndTheGameGoesOn) {
    reckon::DefinitionSpec spec;
    spec.groups.push_back({.name = "allies"});
    spec.behaviors.push_back({.name = "pick_a_friend", .type = "Gather", .targets = "allies"});
    Arena game = make({.bots = 2}, reckon::compile(spec).value());
    play(game, 10s);
    // Each of two bots tries each of two allies after 0, 1, 3 and 7 seconds. Only a failure makes it start again.
    EXPECT_EQ(starts(game, "pick_a_friend"), 16U);
    EXPECT_EQ(game.statistics().herbs, 0U);
}

TEST(Arena, RefusesANumberOfBotsOutsideItsLimits) {
    for (const std::size_t bots : {std::size_t{0}, arena::most_bots + 1}) {
        const auto game = Arena::create(arena::default_definition().value(), {.bots = bots});
        ASSERT_FALSE(game);
        EXPECT_EQ(to_string(game.errors()), "the arena takes 1 to 100000 bots, not " + std::to_string(bots));
    }
}

} // namespace
