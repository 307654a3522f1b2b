#include "serialization/src/stored/packing.hpp"
#include "tests/flight/rig.hpp"
#include "tests/support/random_world.hpp"

namespace reckon::test {
namespace {

TEST(Ring, HoldsExactlyTheLatestThinksOfRandomBots) {
    for (std::uint64_t seed = 1; seed <= 20; ++seed) {
        SCOPED_TRACE(seed);
        const ScratchFolder folder;
        FlightRig rig{folder, {.ring_bytes = 4096 * seed}};
        rig.recorder.choose(7, only_requests).value();
        RandomWorld world{seed};
        Brain brain{world.definition, 7, seed};
        Senses senses{world.definition};
        std::vector<std::pair<BrainState, Thought>> live;
        for (int think = 0; think < 300; ++think) {
            world.step();
            world.meddle(brain);
            world.fill(senses, Lazy::withheld);
            const BrainState before = brain.state();
            const auto answer = [&](const Question& question) { return world.answer(question); };
            live.emplace_back(before, brain.think(world.now, senses, rig.workspace, answer));
        }
        const Recording recording = open_and_replay(rig.request());
        ASSERT_GT(recording.thinks(), 1U);
        for (std::size_t i = 0; i < recording.thinks(); ++i) {
            const Snapshot kept = recording.snapshot(7, i).value();
            const auto& [before, thought] = live[live.size() - recording.thinks() + i];
            ASSERT_EQ(kept.before.state(), before);
            ASSERT_EQ(kept.thought, thought);
        }
    }
}

std::size_t unpacked_record_bytes(const fs::path& file) {
    const std::string bytes = contents_of(file);
    std::size_t total = 0;
    detail::ByteReader in{bytes};
    for (in.take(8); !in.rest().empty(); in.take(8)) {
        const std::string_view tag = in.take(4);
        const std::string_view payload = in.take(detail::load_little<std::uint32_t>(in.take(4).data()));
        total += tag == "RECS" ? payload.size() : 0;
        total += tag == "PACK" ? detail::ChunkUnpacker{}.unpack(payload).size() : 0;
    }
    return total;
}

TEST(Ring, IsAtLeastThreeQuartersFullAndNeverOverAtAnyThink) {
    const ScratchFolder folder;
    FlightRig rig{folder, {.ring_bytes = 8192}};
    rig.recorder.choose(7, only_requests).value();
    rig.think(1);
    const std::size_t nearly_empty = unpacked_record_bytes(rig.request().file);
    for (int think = 0; think < 2000; ++think) {
        rig.think(1);
        if (think > 1000 && think % 97 == 0) {
            const FlightReport report = rig.request();
            EXPECT_EQ(open_and_replay(report).last_time(), rig.now);
            EXPECT_GT(unpacked_record_bytes(report.file) - nearly_empty, 6144U);
            EXPECT_LT(unpacked_record_bytes(report.file) - nearly_empty, 8192U + 8 * 11);
        }
    }
}

TEST(Ring, FollowsSwappedDefinitionsAndLetsOldOnesGo) {
    const ScratchFolder folder;
    FlightRig rig{folder};
    rig.recorder.choose(7, only_requests).value();
    rig.swap_in(moody);
    const std::weak_ptr<const Definition> early = rig.definition;
    for (int edit = 1; edit <= 40; ++edit) {
        rig.think_each({1, 2});
        rig.recorder.annotate(7, rig.now, {.id = 40, .name = "Wolf", .position = MapPosition{1, 2}});
        rig.swap_in(moody + "weight = " + std::to_string(edit) + '\n');
    }
    const Recording recording = open_and_replay(rig.request());
    EXPECT_EQ(recording.definitions().size(), 32U);
    EXPECT_EQ(recording.thinks(), 64U);
    EXPECT_EQ(recording.annotation(40, rig.now), (Annotation{40, "Wolf", "", MapPosition{1, 2}}));
    EXPECT_TRUE(early.expired());
}

TEST(Ring, AThinkThatIsLargerThanItBecomesAGap) {
    const ScratchFolder folder;
    FlightRig rig{folder, {.ring_bytes = 4096}};
    rig.recorder.choose(7, only_requests).value();
    const auto think_in_a_crowd = [&](float mood) {
        for (TargetId id = 1; id <= 1000; ++id) {
            rig.senses.add_target(rig.definition->group("foes").value(), id * id * 1'000'000'007);
        }
        rig.think(mood);
        rig.senses.clear();
    };
    think_in_a_crowd(1);
    EXPECT_EQ(open_and_replay(rig.request()).gaps().size(), 1U);
    rig.think(1);
    think_in_a_crowd(2);
    think_in_a_crowd(2);
    rig.think(2);
    think_in_a_crowd(1);
    const Recording recording = open_and_replay(rig.request());
    EXPECT_EQ(recording.thinks(), 2U);
    EXPECT_TRUE(std::ranges::equal(recording.gaps(), std::vector<Gap>{{1s, 7, 1}, {4s, 7, 2}, {6s, 7, 1}}));
}

TEST(Ring, AFileLeavesOutTheOldestThinksToFitButNeverTheNewest) {
    const ScratchFolder folder;
    FlightRig rig{folder, {.ring_bytes = 16384, .max_file_bytes = 8192}};
    rig.recorder.choose(7, only_requests).value();
    Random random{1};
    for (int think = 0; think < 2000; ++think) {
        rig.senses.set(rig.definition->input("noise").value(), random.unit());
        rig.think(1 + random.unit());
    }
    const FlightReport report = rig.request();
    EXPECT_EQ(open_and_replay(report).last_time(), rig.now);
    EXPECT_LE(fs::file_size(report.file), 8192U);
    EXPECT_GT(fs::file_size(report.file), 6000U);

    std::string large = moody;
    for (int more = 0; more < 300; ++more) {
        large += "[[behavior]]\nname = \"another_" + std::to_string(more) + "\"\n";
    }
    rig.swap_in(large);
    rig.think(1);
    EXPECT_EQ(open_and_replay(rig.request()).first_time(), rig.now);
}

TEST(Ring, AFileWhoseDefinitionIsDestroyedStillHasItsNewestThinks) {
    const ScratchFolder folder;
    FlightRig rig{folder, {.ring_bytes = 4096}};
    rig.recorder.choose(7, only_requests).value();
    for (int think = 0; think < 100; ++think) {
        rig.think(1);
    }
    std::string bytes = contents_of(rig.request().file);
    Recording recording;
    EXPECT_FALSE(recording.append(bytes.replace(bytes.find("KEYF"), 200, 200, '\0')));
    EXPECT_EQ(recording.last_time(), rig.now);
}

TEST(Ring, ALongHistoryIsNotStoredAgainAtEachThink) {
    const ScratchFolder folder;
    FlightRig rig{folder};
    rig.swap_in("format = 1\nhistory_expiry = '24h'\n[inputs]\nmood = {}\n[targets.foes]\n[[behavior]]\nname = "
                "'a'\ntargets = 'foes'\n");
    rig.recorder.choose(7, only_requests).value();
    for (TargetId foe = 0; foe < 10'000; ++foe) {
        rig.brain.store_history(rig.definition->behaviors()[0], foe, rig.now).value();
    }
    for (int think = 0; think < 200; ++think) {
        rig.think(1);
    }
    EXPECT_EQ(rig.request().thinks, 200U);
}

TEST(Choosing, OnlyAChosenBotIsObserved) {
    const ScratchFolder folder;
    FlightRig rig{folder};
    EXPECT_FALSE(rig.recorder.observes(7));
    rig.recorder.choose(7).value();
    EXPECT_TRUE(rig.recorder.observes(7));
    EXPECT_FALSE(rig.recorder.observes(8));
    rig.recorder.release(7);
    EXPECT_FALSE(rig.recorder.observes(7));
}

TEST(Choosing, StopsAtMaxBotsUntilOneIsReleased) {
    const ScratchFolder folder;
    FlightRig rig{folder, {.max_bots = 2}};
    rig.recorder.choose(7).value();
    rig.recorder.choose(8).value();
    rig.think(1);
    EXPECT_PRED2(mentions, to_string(rig.recorder.choose(9).errors()), "max_bots is 2");
    rig.recorder.choose(7, only_requests).value();
    EXPECT_EQ(rig.request().thinks, 1U);
    rig.recorder.release(8);
    rig.recorder.release(8);
    EXPECT_PRED2(mentions, to_string(rig.recorder.choose(9, {.starts = {BehaviorId{}}}).errors()), "default handle");
    EXPECT_TRUE(rig.recorder.choose(9));
    EXPECT_FALSE(rig.recorder.choose(10));
}

} // namespace
} // namespace reckon::test
