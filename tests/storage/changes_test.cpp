// A think is stored as changes from the bot's previous one, and chunks are compressed.

#include <reckon/definition_file.hpp>
#include <reckon/state_blob.hpp>

#include "serialization/src/stored/packing.hpp"
#include "serialization/src/stored/record_writing.hpp"
#include "tests/storage/story.hpp"
#include "tests/support/cases.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <numeric>

namespace reckon::test {
namespace {

using namespace std::chrono_literals;

/// One bot that strikes the nearest foe, and remembers each for a day.
struct Brawl {
    Brawl() { workspace.set_observer(&encoder); }

    Thought think(std::span<const TargetId> foes) {
        senses.clear();
        for (const TargetId foe : foes) {
            senses.add_target(group, foe).set(closeness, Random{foe}.between(0.1F, 1));
        }
        return brain.think(now += 100ms, senses, workspace);
    }

    /// Before compression.
    std::size_t bytes_of_think(std::span<const TargetId> foes) {
        encoder.take(bytes);
        think(foes);
        return encoder.pending();
    }

    Recording recording() {
        encoder.take(bytes);
        Recording opened;
        opened.append(bytes).value();
        return opened;
    }

    DefinitionPtr definition = parse_definition(R"(format = 1
history_expiry = "24h"
[targets.foes]
near = {}
[[behavior]]
name = "strike"
targets = "foes"
retry_after = "1h"
max_run = "1h"
considerations = [{ input = "target.near", curve = "linear" }]
)",
                                                "brawl")
                                   .value();
    GroupId group = definition->groups()[0];
    TargetInputId closeness = definition->inputs(group)[0];
    Brain brain{definition, 7};
    Senses senses{definition};
    Workspace workspace;
    RecordingEncoder encoder;
    Time now{};
    std::string bytes = RecordingEncoder::header();
};

TEST(RecordedChanges, AThinkTakesTheSameRoomHoweverLongTheHistoryAndThePauses) {
    Brawl brawl;
    std::vector<std::size_t> sizes;
    std::vector<std::pair<std::size_t, BrainState>> states;
    for (TargetId foe = 0; foe < 1500; ++foe) {
        if (foe % 499 == 0) {
            states.emplace_back(foe, brawl.brain.state());
        }
        sizes.push_back(brawl.bytes_of_think(std::array{foe}));
        if (foe % 3 != 0) { // The others lose their target, which leaves a pause.
            brawl.brain.finish(brawl.brain.running()[0], foe % 3 == 1 ? Outcome::done : Outcome::failed, brawl.now);
        }
    }
    ASSERT_GT(states.back().second.history.size(), 1400U);
    ASSERT_GT(states.back().second.pauses.size(), 400U);
    EXPECT_LT(std::count_if(sizes.begin() + 300, sizes.end(), [](std::size_t size) { return size > 100; }), 2);
    EXPECT_LT(std::accumulate(sizes.begin(), sizes.end(), std::size_t{0}), 100 * sizes.size());
    const Recording recording = brawl.recording();
    std::reverse(states.begin(), states.end());
    for (const auto& [position, state] : states) {
        EXPECT_TRUE(recording.snapshot(7, position).value().before.state() == state) << position;
    }
}

TEST(RecordedChanges, EachBotKeepsItsOwnThinksThroughNewOrdersDespawnsAndKeyframes) {
    constexpr std::size_t ticks = 12;
    Brawl brawl;
    std::vector<Brain> brains;
    for (BotId bot = 0; bot < 9; ++bot) {
        brains.emplace_back(brawl.definition, bot);
    }
    for (std::size_t tick = 0; tick < ticks; ++tick) {
        if (tick % 4 == 1) {
            brawl.encoder.despawn(brawl.now, brains[tick / 4].bot());
        } else if (tick % 4 == 2) {
            brawl.encoder.keyframe();
        } else if (tick % 4 == 3) {
            std::rotate(brains.begin() + 1, brains.begin() + 3, brains.end());
        }
        for (Brain& brain : brains) {
            std::swap(brain, brawl.brain);
            brawl.think(std::array{TargetId{100 * brawl.brain.bot() + tick}});
            std::swap(brain, brawl.brain);
        }
    }
    const Recording recording = brawl.recording();
    for (const Brain& brain : brains) {
        for (std::size_t tick = 1; tick < ticks; ++tick) {
            const Brain before = recording.snapshot(brain.bot(), tick).value().before;
            ASSERT_EQ(before.running().size(), 1U);
            EXPECT_EQ(before.running()[0].target, 100 * brain.bot() + tick - 1);
        }
    }
}

TEST(RecordedChanges, ARecordingOfWhatIsReadIsAsSmallAndAsExact) {
    Brawl brawl;
    for (TargetId foe = 0; foe < 200; ++foe) {
        brawl.think(std::array{foe});
        brawl.brain.finish(brawl.brain.running()[0], Outcome::done, brawl.now);
    }
    brawl.think({});
    BrainState edited = brawl.brain.state();
    for (int times = 0; times < 2; ++times) {
        std::erase_if(edited.history,
                      [&](const HistoryEntry& entry) { return times > 0 && entry.map == HistoryMap::type; });
        static_cast<void>(brawl.brain.restore(edited).value());
        brawl.think({});
    }
    const std::size_t size = brawl.encoder.pending();
    Collector read;
    brawl.recording().replay(read).value();
    RecordingEncoder again;
    for (const Snapshot& think : read.thinks) {
        again.on_think(think.before, think.now, think.senses, think.thought);
    }
    EXPECT_LT(again.pending(), size + size / 10);
    Collector copied;
    decode(finished(again), copied).value();
    EXPECT_TRUE(copied.thinks.back().before.state() == edited);
}

TEST(RecordedChanges, ATargetKeepsItsValuesWhenOthersComeGoOrMove) {
    Brawl brawl;
    std::vector<TargetId> foes(200);
    std::iota(foes.begin(), foes.end(), TargetId{1} << 40U);
    const std::size_t whole = brawl.bytes_of_think(foes);
    brawl.think(foes);
    brawl.think(foes);
    EXPECT_LT(brawl.bytes_of_think(foes), 50U);
    foes.erase(foes.begin() + 3);
    foes.insert(foes.begin() + 100, 5);
    std::swap(foes[20], foes[30]);
    EXPECT_LT(brawl.bytes_of_think(foes), whole / 4);
    const Snapshot read = brawl.recording().snapshot(7, 4).value();
    const Definition& definition = *read.before.definition();
    ASSERT_TRUE(std::ranges::equal(read.senses.targets(definition.groups()[0]), foes));
    for (std::size_t position = 0; position < foes.size(); ++position) {
        EXPECT_EQ(read.senses.get(definition.inputs(definition.groups()[0])[0], position),
                  brawl.senses.get(brawl.closeness, position));
    }
}

/// What a host may do that is no step forward from the previous think.
void surprise(Random& dice, RandomWorld& world, Brain& brain, Brain& earlier) {
    const std::size_t what = dice.below(40);
    if (what < 3) {
        earlier = brain;
    } else if (what < 6) {
        brain = earlier;
    } else if (what == 6) {
        static_cast<void>(brain.restore(earlier.state()).value());
    } else if (what == 7) {
        static_cast<void>(brain.reset(world.now));
    } else if (what == 8) {
        brain.clean_history(world.now += Duration{dice.below(20'000)});
    } else if (what == 9) {
        static_cast<void>(load_state(brain, save_state(brain)).value());
    } else if (what == 10) {
        world.now += dice.pick({Duration{-3000}, Duration{-5}, Duration{90'000}, Duration{-90'000}});
    } else if (what < 14) {
        static_cast<void>(brain.store_history(dice.pick(brain.definition()->behaviors()), dice.below(3), world.now));
    }
}

TEST(RecordedChanges, EveryThinkComesBackWhateverTheHostDidToTheBrainInBetween) {
    for (std::uint64_t seed = 0; seed < cases(30U); ++seed) {
        RandomWorld world{seed, 12, seed % 3 == 0 ? Features::format_1 : Features::format_2};
        Random dice{seed};
        Brain brain{world.definition, 7, seed};
        Brain earlier = brain;
        RecordingEncoder encoder;
        Collector live;
        live.next = &encoder;
        Workspace workspace;
        workspace.set_observer(&live);
        for (int think = 0; think < 80; ++think) {
            world.step();
            surprise(dice, world, brain, earlier);
            think_in(world, brain, workspace);
        }
        Collector read;
        ASSERT_EQ(decode(finished(encoder), read).value().damage, std::nullopt) << "seed " << seed;
        ASSERT_EQ(describe(read.thinks), describe(live.thinks)) << "seed " << seed;
    }
}

TEST(RecordedChanges, AnOlderCopyOfABrainBringsBackTheStopsThatHadExpired) {
    Brawl brawl;
    brawl.definition = parse_definition("format = 1\nhistory_expiry = '1s'\n[[behavior]]\nname = "
                                        "'a'\n[[behavior]]\nname = 'b'\nweight = 2\nhistory_on = []\n",
                                        "brief")
                           .value();
    brawl.brain = Brain{brawl.definition, 7};
    brawl.senses = Senses{brawl.definition};
    brawl.brain.store_history(brawl.definition->behaviors()[0], std::nullopt, 0s).value();
    brawl.think({});
    Brain older = brawl.brain;
    while (brawl.now < 2s) {
        brawl.think({});
    }
    ASSERT_TRUE(brawl.brain.state().history.empty());
    older.finish(older.running()[0], Outcome::failed, brawl.now); // This moves its clock, and drops nothing.
    const BrainState state = (brawl.brain = older).state();
    brawl.think({});
    EXPECT_TRUE(brawl.recording().snapshot(7, 20).value().before.state() == state);
}

std::string records_of_a_random_bot(std::string& before_them) {
    RandomWorld world{5, 4, Features::format_2};
    Brain brain{world.definition, 7};
    RecordingEncoder encoder;
    Workspace workspace;
    workspace.set_observer(&encoder);
    world.play(brain, workspace, Lazy::withheld, 12);
    const std::string bytes = finished(encoder);
    std::string records;
    detail::ByteReader in{bytes};
    for (before_them = in.take(8); !in.rest().empty(); in.take(8)) {
        const std::string_view tag = in.take(4);
        const std::string_view payload = in.take(detail::load_little<std::uint32_t>(in.take(4).data()));
        if (tag == "DEFN") {
            detail::append_chunk(before_them, tag, payload);
        } else if (tag == "PACK" || tag == "RECS") {
            records += tag == "PACK" ? detail::ChunkUnpacker{}.unpack(payload) : payload;
        }
    }
    return records;
}

TEST(RecordedChanges, ChangedUnderAGoodChecksumTheyAreRefusedOrSound) {
    std::string start;
    const std::string records = records_of_a_random_bot(start);
    std::string packed;
    detail::ChunkPacker{}.append_records(packed, records);
    ASSERT_TRUE(packed.starts_with("PACK"));
    RecordingDecoder decoder;
    Collector read;
    decoder.feed(start + packed, read).value();
    ASSERT_EQ(read.thinks.size(), 12U);

    Random dice{1};
    Workspace workspace;
    std::size_t refused = 0;
    for (std::size_t round = 0; round < cases(1500U); ++round) {
        std::string payload = round % 4 == 0 ? packed.substr(8, packed.size() - 16) : records;
        payload[dice.below(payload.size())] ^= dice.pick({'\x01', '\x04', '\x10', '\x7F', '\x80'});
        std::string chunk;
        detail::append_chunk(chunk, round % 4 == 0 ? "PACK" : "RECS", payload);
        read.thinks.clear();
        refused += decoder.feed(chunk, read) ? 0U : 1U;
        for (Snapshot& think : read.thinks) {
            static_cast<void>(think.before.think(think.now, think.senses, workspace));
            ASSERT_EQ(errors_of(load_state(think.before, save_state(think.before))), "") << round;
        }
    }
    EXPECT_GT(refused, cases(150U));
}

TEST(Packing, ThinksThatRepeatShrinkToASixteenthAndNoFurther) {
    Brawl brawl;
    while (brawl.now < 4s) {
        for (BotId bot = 0; bot < 100; ++bot) {
            Brain brain{brawl.definition, bot};
            static_cast<void>(brain.think(brawl.now, brawl.senses, brawl.workspace));
        }
        brawl.now += 100ms;
    }
    const std::size_t before = brawl.encoder.pending();
    EXPECT_EQ(brawl.recording().thinks(), 4000U);
    EXPECT_GT(brawl.bytes.size(), before / 16);
    EXPECT_LT(brawl.bytes.size(), before / 12);
}

} // namespace
} // namespace reckon::test
