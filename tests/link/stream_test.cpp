#include <reckon/definition_file.hpp>

#include "tests/link/rig.hpp"

#include <algorithm>
#include <numeric>

namespace reckon::test {
namespace {

std::uint64_t thinks_lost(const Recording& recording, BotId bot) {
    std::uint64_t lost = 0;
    for (const Gap& gap : recording.gaps()) {
        lost += gap.bot == bot ? gap.thinks : 0;
    }
    return lost;
}

TEST(LinkStream, EachClientGetsOnlyTheBotsThatItWatches) {
    LinkRig rig;
    rig.tick(7);
    auto& first = rig.connect();
    auto& second = rig.connect();
    first.client.watch({3, 1, 3, 99}).value();
    second.client.watch({3}).value();
    rig.tick(20);

    const Recording& recording = first.heard.recording;
    EXPECT_EQ((std::vector<BotId>{recording.bots().begin(), recording.bots().end()}), (std::vector<BotId>{1, 3}));
    EXPECT_EQ(recording.thinks(), 40U);
    EXPECT_TRUE(recording.gaps().empty());
    EXPECT_TRUE(rig.game.agrees_with(recording));
    EXPECT_EQ(second.heard.recording.thinks(), 20U);
    EXPECT_TRUE(rig.game.agrees_with(second.heard.recording));
}

TEST(LinkStream, AWatchedBotAndItsTargetsAreOnTheMapAndLeaveItAfterwards) {
    LinkRig rig;
    auto& tool = rig.connect();
    tool.client.watch({2}).value();
    rig.tick();
    const Recording& recording = tool.heard.recording;
    EXPECT_EQ(recording.annotations(rig.game.now),
              (std::vector<Annotation>{{2, "Wolf 2", "wolf", {{100, 2}}}, {1002, "Deer", "prey", {{100, 1002}}}}));
    rig.tick(2);
    EXPECT_EQ(recording.annotation(1002, rig.game.now), (Annotation{1002, "Deer", "prey", {{300, 1002}}}));

    tool.client.watch({}).value();
    rig.tick(60);
    EXPECT_TRUE(recording.annotations(rig.game.now).empty());
}

TEST(LinkStream, TheMapCarriesOnAfterTheClockStepsBack) {
    using namespace std::chrono_literals;
    for (const Duration step : {Duration{7s}, Duration{1h}}) {
        const Game game;
        const Brain& brain = game.bots[0].brain;
        Senses senses{game.definition};
        static_cast<void>(senses.add_target(game.definition->group("prey").value(), 1001));
        Workspace workspace;
        detail::ClientStream stream{std::size_t{1} << 20U};
        const auto asked_at = [&](Time now) {
            detail::HostAnnotations notes;
            stream.add_due_ids(now, notes);
            stream.flush(now, notes);
            return notes.size();
        };
        const Time before = 2h;
        stream.watch(std::vector<BotId>{1});
        stream.on_think(brain, before, senses, brain.decide(before, senses, workspace));
        EXPECT_EQ(asked_at(before), 2U);

        const Time now = before - step;
        EXPECT_EQ(asked_at(now), 2U);
        EXPECT_EQ(asked_at(now + 100ms), 0U);
        EXPECT_EQ(asked_at(now + 5s), 2U);
        EXPECT_EQ(asked_at(now + 5200ms), 1U);
    }
}

TEST(LinkStream, AStalledClientGetsAnExactGapAndWhatFollowsIsRight) {
    LinkRig rig{{.queue_bytes = 2048}};
    auto& slow = rig.connect();
    auto& quick = rig.connect();
    slow.client.watch({1, 2}).value();
    quick.client.watch({1}).value();
    rig.tick(5);
    slow.is_stalled = true;
    rig.tick(200);
    // What follows is under a definition that the slow client has never seen.
    ASSERT_TRUE(replace(rig.game.definition, parse_definition(game_text("0.6"), "", rig.game.definition).value()));
    rig.tick(5);
    slow.is_stalled = false;
    rig.tick(20);

    const Recording& recording = slow.heard.recording;
    for (const BotId bot : {1U, 2U}) {
        EXPECT_GT(thinks_lost(recording, bot), 150U);
        EXPECT_EQ(recording.times(bot).size() + thinks_lost(recording, bot), 230U);
        EXPECT_EQ(recording.times(bot).back(), rig.game.now);
    }
    EXPECT_EQ(recording.gaps().size(), 2U);
    EXPECT_TRUE(rig.game.agrees_with(recording));
    EXPECT_EQ(quick.heard.recording.thinks(), 230U);
}

TEST(LinkStream, ThinksBetweenTwoWatchesAreAGap) {
    LinkRig rig;
    auto& tool = rig.connect();
    for (const BotId bot : {1U, 2U, 1U}) {
        tool.client.watch({bot}).value();
        rig.tick(10);
    }
    ASSERT_EQ(tool.heard.recording.gaps().size(), 1U);
    EXPECT_EQ(tool.heard.recording.gaps()[0], (Gap{Time{2000}, 1, 10}));
    EXPECT_TRUE(rig.game.agrees_with(tool.heard.recording));
}

TEST(LinkStream, AWatcherKeepsNoOldDefinitionAliveInTheHost) {
    LinkRig rig;
    auto& tool = rig.connect();
    tool.client.watch({1}).value();
    std::vector<std::weak_ptr<const Definition>> loaded;
    for (int reload = 0; reload < 100; ++reload) {
        const std::string text = game_text() + "[[behavior]]\nname = \"howl" + std::to_string(reload) + "\"\n";
        if (reload % 2 == 0) {
            tool.client.push(text, FileName{"mine.toml"});
        } else {
            ASSERT_TRUE(replace(rig.game.definition, parse_definition(text, "", rig.game.definition).value()));
        }
        rig.tick();
        loaded.push_back(rig.game.definition);
    }
    EXPECT_EQ(tool.heard.recording.thinks(), 100U);
    EXPECT_LE(std::count_if(loaded.begin(), loaded.end(), [](const auto& each) { return !each.expired(); }), 2);
}

TEST(LinkStream, NoBotIsFollowedOnceItsClientHasGone) {
    LinkRig rig;
    rig.connect().client.watch({1}).value();
    rig.tick();
    EXPECT_TRUE(rig.service.streams.may_follow(1));
    EXPECT_FALSE(rig.service.streams.may_follow(2));
    rig.connections.clear();
    EXPECT_FALSE(rig.service.streams.may_follow(1));
}

TEST(LinkStream, WatchingTooManyIsAnErrorThatChangesNothing) {
    LinkRig rig;
    auto& tool = rig.connect();
    std::vector<BotId> bots(limits::watched_bots);
    std::iota(bots.begin(), bots.end(), 4);
    tool.client.watch(bots).value();
    bots.push_back(1);
    EXPECT_TRUE(mentions(to_string(tool.client.watch(bots).errors()), "64 bots at once, not 65"));
    rig.tick();
    EXPECT_EQ(tool.heard.recording.thinks(), 1U);
}

TEST(LinkList, TheHostIsAskedOnlyOnRequestAndFourTimesASecondAtMost) {
    LinkRig rig;
    auto& tool = rig.connect();
    rig.tick(10);
    EXPECT_EQ(rig.game.times_listed, 0U);
    for (int i = 0; i < 10; ++i) {
        tool.client.request_bots();
        rig.tick();
    }
    EXPECT_EQ(rig.game.times_listed, 4U);
    const Game::Bot& last = rig.game.bots.back();
    EXPECT_EQ(tool.heard.bots.value().back(), (LinkBot{4, "Wolf 4", {last.past.at(rig.game.now).second}}));
}

TEST(LinkList, ALongListArrivesWholeAndSortedWithLongNamesCutBetweenCharacters) {
    LinkRig rig{{}, 2 * wire::bots_a_page};
    rig.game.bots[0].name = std::string(wire::most_text_bytes - 1, 'a') + "\xC3\xA9";
    std::reverse(rig.game.bots.begin(), rig.game.bots.end());
    auto& tool = rig.connect();
    tool.client.request_bots();
    rig.tick();
    const std::vector<LinkBot>& bots = tool.heard.bots.value();
    ASSERT_EQ(bots.size(), 512U);
    EXPECT_EQ(bots.front().name, std::string(wire::most_text_bytes - 1, 'a'));
    EXPECT_EQ(bots.back().name, "Wolf 512");
}

} // namespace
} // namespace reckon::test
