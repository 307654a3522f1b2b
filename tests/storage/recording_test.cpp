#include <reckon/files.hpp>

#include "tests/storage/story.hpp"
#include "tests/support/cases.hpp"
#include "tests/support/heap_counter.hpp"

#include <gtest/gtest.h>

#include <bit>
#include <functional>
#include <map>

namespace reckon::test {
namespace {

class OnThink final : public RecordingListener {
public:
    explicit OnThink(std::function<void(const RecordedThink&)> call) : call_(std::move(call)) {}
    void on_think(const RecordedThink& think) override { call_(think); }

private:
    std::function<void(const RecordedThink&)> call_;
};

/// Three bots, recorded from mid-game on, to which all that a host can do is done.
struct RandomGame {
    explicit RandomGame(std::uint64_t seed) {
        RandomWorld world{seed};
        std::vector<Brain> brains{{world.definition, 1, seed}, {world.definition, ogre}, {world.definition, 0}};
        Workspace workspace;
        live.next = &encoder;
        for (int step = 0; step < 90; ++step) {
            Brain& brain = brains[world.random.below(brains.size())];
            world.step();
            const bool is_dropped = step < 15 || world.random.one_in(15);
            workspace.set_observer(is_dropped ? nullptr : &live);
            disturb(world, brain);
            think_in(world, brain, workspace);
        }
        bytes = finished(encoder);
    }

    void disturb(RandomWorld& world, Brain& brain) {
        const std::size_t what = world.random.below(50);
        if (what == 0) {
            DefinitionSpec spec = world.definition->spec();
            world.random.shuffle(spec.behaviors);
            spec.momentum = 2;
            static_cast<void>(brain.rebind(compile(spec, world.definition).value()));
        } else if (what == 1) {
            encoder.despawn(world.now, brain.bot());
        } else if (what == 2) {
            brain = Brain{brain.definition(), brain.bot()};
            world.now -= Duration{5000};
        } else if (what == 3) {
            encoder.keyframe();
        } else if (what == 4) {
            world.now += Duration{100'000};
            static_cast<void>(brain.stop_all(world.now));
        }
    }

    RecordingEncoder encoder;
    Collector live;
    std::string bytes;
};

Recording in_memory(std::string_view bytes) {
    Recording recording;
    recording.append(bytes).value();
    return recording;
}

TEST(Recording, GivesBackEveryThinkToTheBitAndEachDecidesTheSame) {
    Workspace workspace;
    for (std::uint64_t seed = 0; seed < cases(60U); ++seed) {
        const RandomGame game{seed};
        Collector read;
        RecordingDecoder decoder;
        for (std::size_t done = 0; done < game.bytes.size(); done += 1 + seed * seed) {
            decoder.feed(std::string_view{game.bytes}.substr(done, 1 + seed * seed), read).value();
        }
        ASSERT_FALSE(decoder.end().value().damage);
        ASSERT_EQ(describe(read.thinks), describe(game.live.thinks)) << "seed " << seed;
        for (const Snapshot& think : read.thinks) {
            ASSERT_TRUE(think.before.decide(think.now, think.senses, workspace) == think.thought) << "seed " << seed;
        }
    }
}

TEST(Recording, ABrainThatFollowsOnlyNewStatesDecidesTheSame) {
    Workspace workspace;
    std::size_t without_state = 0;
    for (std::uint64_t seed = 0; seed < cases(30U); ++seed) {
        std::map<std::size_t, Brain> own;
        OnThink listener{[&](const RecordedThink& think) {
            if (think.has_new_state) {
                own.insert_or_assign(think.slot, Brain{think.before.definition(), 0});
                ASSERT_EQ(errors_of(own.at(think.slot).restore(think.before.state())), "");
            }
            without_state += think.has_new_state ? 0 : 1;
            EXPECT_LT(think.slot, 3U);
            EXPECT_TRUE(own.at(think.slot).decide(think.thought.time, think.senses, workspace) == think.thought);
        }};
        ASSERT_EQ(errors_of(decode(RandomGame{seed}.bytes, listener)), "");
    }
    EXPECT_GT(without_state, cases(100U));
}

void expect_seeks(const Recording& recording, const std::vector<Snapshot>& live) {
    std::map<BotId, std::vector<Snapshot>> by_bot;
    for (const Snapshot& think : live) {
        const BotId bot = think.before.bot();
        const std::size_t position = by_bot[bot].size();
        by_bot[bot].push_back(think);
        const Snapshot found = recording.snapshot(bot, position).value();
        ASSERT_EQ(describe(found), describe(think));
        ASSERT_TRUE(recording.thought(bot, position).value().thought == found.thought);
        ASSERT_EQ(recording.times(bot)[recording.find(bot, think.thought.time).value()], think.thought.time);
    }
    for (const auto& [bot, thinks] : by_bot) {
        Collector read;
        recording.replay(bot, read).value();
        ASSERT_EQ(describe(read.thinks), describe(thinks));
    }
}

TEST(Recording, SeeksToEveryThinkOfEveryBot) {
    const Folder folder;
    for (std::uint64_t seed = 0; seed < cases(20U) && !HasFailure(); ++seed) {
        const RandomGame game{seed};
        in_memory(game.bytes).save(folder / "a").value();
        ASSERT_EQ(bytes_of(folder / "a"), game.bytes);
        const Recording recording = seed % 2 == 0 ? Recording::open(folder / "a").value() : in_memory(game.bytes);
        EXPECT_EQ(std::vector(recording.bots().begin(), recording.bots().end()), (std::vector<BotId>{0, 1, ogre}));
        expect_seeks(recording, game.live.thinks);
        Collector read;
        EXPECT_EQ(recording.replay(read).value().thinks, game.live.thinks.size());
    }
}

TEST(Recording, FindsTheLatestThinkAtOrBeforeATime) {
    const Story story;
    const Recording recording = in_memory(story.recording);
    EXPECT_EQ(recording.find(7, Time{999}), std::nullopt);
    EXPECT_EQ(recording.find(7, Time{1999}), 1U);
    EXPECT_EQ(recording.find(7, Time{2000}), 2U);
    EXPECT_EQ(recording.find(8, forever), std::nullopt);
    EXPECT_PRED2(contains, errors_of(recording.snapshot(7, 5)), "bot 7 has no think at position 5");
    EXPECT_PRED2(contains, errors_of(recording.thought(8, 0)), "bot 8 has no think");

    RecordingEncoder encoder;
    for (const std::size_t position : {4U, 0U, 2U, 0U}) {
        const Snapshot& think = story.thinks[position];
        encoder.on_think(think.before, think.now, think.senses, think.thought);
    }
    const Recording shuffled = in_memory(finished(encoder));
    EXPECT_EQ(shuffled.find(7, Time{1500}), 3U);
    EXPECT_EQ(shuffled.find(7, forever), 0U);
}

TEST(Recording, KeepsTheBitsOfEveryKindOfValue) {
    Snapshot think = Story{}.thinks[0];
    const InputId health = think.before.definition()->inputs()[0];
    std::vector<std::uint32_t> given;
    RecordingEncoder encoder;
    for (std::uint32_t high = 0; high <= 0xFFFF; high += case_divisor) {
        given.push_back(high << 16U | (high % 7 == 0 ? 1U : 0U));
        think.senses.set(health, std::bit_cast<float>(given.back()));
        encoder.on_think(think.before, think.now, think.senses, think.thought);
    }
    std::vector<std::uint32_t> read;
    OnThink listener{[&](const RecordedThink& recorded) {
        read.push_back(std::bit_cast<std::uint32_t>(*recorded.senses.get(recorded.before.definition()->inputs()[0])));
    }};
    ASSERT_EQ(errors_of(decode(finished(encoder), listener)), "");
    EXPECT_TRUE(read == given);
}

TEST(Recording, AnySegmentsAfterKeyframesAreARecording) {
    const Story story;
    RecordingEncoder encoder;
    std::vector<std::string> segments;
    for (const Snapshot& think : story.thinks) {
        encoder.on_think(think.before, think.now, think.senses, think.thought);
        encoder.take(segments.emplace_back());
        encoder.keyframe();
    }
    Collector read;
    ASSERT_EQ(errors_of(decode(RecordingEncoder::header() + segments[1] + segments[3], read)), "");
    EXPECT_EQ(describe(read.thinks), describe({story.thinks[1], story.thinks[3]}));
    EXPECT_EQ(read.definitions.size(), 1U);
}

TEST(Recording, AnAnnotationKeepsItsFieldsUntilTheyAreGivenAgain) {
    RecordingEncoder encoder;
    encoder.annotate(Time{10}, {5, "Ana", "party", MapPosition{1, 2}});
    encoder.annotate(Time{20}, {.id = 5, .position = MapPosition{3, 4}});
    encoder.annotate(Time{30}, {.id = 5, .kind = "ghost"});
    encoder.despawn(Time{40}, 5);
    const Recording recording = in_memory(finished(encoder));
    EXPECT_TRUE(recording.annotations(Time{9}).empty());
    EXPECT_TRUE((recording.annotations(Time{29}).at(0) == Annotation{5, "Ana", "party", MapPosition{3, 4}}));
    EXPECT_TRUE((recording.annotations(Time{39}).at(0) == Annotation{5, "Ana", "ghost", MapPosition{3, 4}}));
    EXPECT_TRUE(recording.annotations(Time{40}).empty());
    EXPECT_TRUE((recording.annotation(5, Time{40}) == Annotation{5, "Ana", "ghost"}));
    EXPECT_FALSE(recording.annotation(6, Time{40}));
}

TEST(Recording, WhatIsTooLargeForTheFormatIsAnErrorAndSpoilsNothingBefore) {
    const Snapshot think = Story{}.thinks[0];
    RecordingEncoder encoder;
    encoder.on_think(think.before, think.now, think.senses, think.thought);
    encoder.annotate(Time{}, {1, std::string(std::size_t{32} << 20U, 'a')});
    EXPECT_PRED2(contains, errors_of(encoder.status()), "more than 31.5 MiB");
    std::string bytes = RecordingEncoder::header();
    encoder.take(bytes);
    EXPECT_EQ(in_memory(bytes).thinks(), 1U);
}

/// An encoder joined to a decoder, for bots that idle.
struct Pipe {
    Pipe() {
        workspace.set_observer(&encoder);
        decoder.feed(RecordingEncoder::header(), listener).value();
    }

    void think(Brain& brain) {
        static_cast<void>(brain.think(now += Duration{1}, senses, workspace));
        bytes.clear();
        encoder.take(bytes);
        decoder.feed(bytes, listener).value();
    }

    DefinitionPtr definition = Story{}.thinks[0].before.definition();
    Senses senses{definition};
    Workspace workspace;
    RecordingEncoder encoder;
    RecordingDecoder decoder;
    std::size_t highest_slot = 0;
    OnThink listener{[this](const RecordedThink& think) { highest_slot = std::max(highest_slot, think.slot); }};
    Time now{100'000};
    std::string bytes;
};

TEST(Recording, AThinkThatChangesNoStateAllocatesOnNeitherSide) {
    Pipe pipe;
    Brain brain{pipe.definition, 1};
    for (int think = 0; think < 3; ++think) {
        pipe.think(brain);
    }
    const std::size_t before = allocations();
    for (int think = 0; think < 1000; ++think) {
        pipe.think(brain);
    }
    EXPECT_EQ(allocations(), before);
    EXPECT_EQ(pipe.decoder.end().value().thinks, 1003U);
}

TEST(Recording, MemoryStaysFlatWithEverNewBotsThatDespawn) {
    Pipe pipe;
    std::size_t early = 0;
    for (BotId bot = 0; bot < 5000; ++bot) {
        early = bot == 100 ? heap_bytes() : early;
        Brain brain{pipe.definition, bot};
        pipe.think(brain);
        pipe.encoder.despawn(pipe.now, bot);
    }
    EXPECT_LE(heap_bytes(), early + 256); // A longer id takes a few more bytes of a buffer.
}

TEST(Recording, KeyframesForgetBotsThatNeverDespawn) {
    Pipe pipe;
    for (BotId bot = 0; bot < 270'000; ++bot) {
        Brain brain{pipe.definition, bot / 100};
        pipe.think(brain);
    }
    EXPECT_EQ(pipe.highest_slot, 262'144U / 100);
}

TEST(Recording, ProgressCanStopTheOpening) {
    const auto stop = [](std::uint64_t done, std::uint64_t total) { return done != total; };
    EXPECT_PRED2(contains, errors_of(Recording::open(sample_path("v1.recording"), stop)), "cancelled");
}

} // namespace
} // namespace reckon::test
