#include <reckon/definition_file.hpp>
#include <reckon/positions.hpp>

#include "tests/link/rig.hpp"

#include <algorithm>

namespace reckon::test {
namespace {

std::vector<std::string> mark_names(const Recording& recording) {
    std::vector<std::string> names;
    for (const Mark& mark : recording.marks()) {
        names.push_back(mark.name);
    }
    return names;
}

TEST(LinkMarks, AClientGetsThoseOfItsBotsAndOfTheMatch) {
    LinkRig rig;
    detail::ClientStreams& streams = rig.service.streams;
    streams.mark({rig.game.now, "unheard"});
    auto& watcher = rig.connect();
    auto& idler = rig.connect();
    watcher.client.watch({1, 2}).value();
    rig.tick(2);
    watcher.client.watch({1}).value();
    rig.tick();
    streams.mark({rig.game.now, "death", 1, "gored"});
    streams.mark({rig.game.now, "watched_earlier", 2});
    streams.mark({rig.game.now, "never_watched", 3});
    streams.mark({rig.game.now, "dusk"});
    rig.tick();

    const Recording& recording = watcher.heard.recording;
    EXPECT_TRUE(std::ranges::equal(recording.marks(),
                                   std::vector<Mark>{{Time{300}, "death", 1, "gored"}, {Time{300}, "dusk"}}));
    EXPECT_EQ(recording.marks_of(1), (std::vector<PlacedMark>{{3, 0}, {3, 1}}));
    EXPECT_EQ(mark_names(idler.heard.recording), std::vector<std::string>{"dusk"});
}

TEST(LinkMarks, AStalledClientLosesThinksFirstAndIsToldHowManyMarksItLost) {
    LinkRig rig{{.queue_bytes = 1024}};
    auto& tool = rig.connect();
    tool.client.watch({1}).value();
    rig.tick();
    tool.is_stalled = true;
    rig.tick(40);
    for (int count = 0; count < 200; ++count) {
        rig.service.streams.mark({rig.game.now, "howl", 1, std::string(1000, 'o')});
    }
    tool.is_stalled = false;
    rig.tick(2);

    const Recording& recording = tool.heard.recording;
    EXPECT_FALSE(recording.gaps().empty());
    const std::size_t kept = recording.marks().size() - 1;
    ASSERT_TRUE(kept > 60 && kept < 70) << kept;
    EXPECT_EQ(recording.marks().back(),
              (Mark{Time{4100}, "marks_lost", std::nullopt,
                    std::to_string(200 - kept) + " marks did not fit in the client's queue"}));
}

TEST(LinkWatching, ABotIsWatchedOnlyWhileAClientWatchesIt) {
    LinkRig rig;
    detail::ClientStreams& streams = rig.service.streams;
    auto& tool = rig.connect();
    EXPECT_FALSE(streams.watches(1));
    tool.client.watch({1}).value();
    rig.exchange();
    EXPECT_TRUE(streams.watches(1));
    tool.client.watch({2}).value();
    rig.exchange();
    for (BotId bot = 0; bot < 100'000; ++bot) {
        ASSERT_EQ(streams.watches(bot), bot == 2) << bot;
    }
    rig.connections.clear();
    EXPECT_FALSE(streams.watches(2));
}

/// One bot, with a lazy input of its own or of a position, that no think needs.
class LazyHost {
public:
    explicit LazyHost(const std::string& inputs)
        : definition_(parse_definition("format = 2\n" + inputs + "\n[[behavior]]\nname = \"nap\"\n", "").value()) {}

    /// `bots` are watched from just before the think, which is after the host's question if it `asks`.
    void think(bool asks, const std::vector<BotId>& bots) {
        now_ += Duration{1};
        Senses senses{definition_};
        for (const GroupId group : definition_->groups()) {
            add_positions(senses, group, MapPosition{0, 0}, brain_);
        }
        if (asks && streams_.watches(1)) {
            senses.ask_all([](const Question&) { return 1; });
        }
        streams_.watch(*stream_, bots);
        streams_.on_think(brain_, now_, senses, brain_.decide(now_, senses, workspace_));
        streams_.flush(now_, {});
        recording.append(streams_.take(*stream_).value()).value();
    }

    [[nodiscard]] std::vector<std::int64_t> times() const {
        std::vector<std::int64_t> all;
        for (const Time time : recording.times(1)) {
            all.push_back(time.count());
        }
        return all;
    }

    Recording recording;

private:
    DefinitionPtr definition_;
    Brain brain_{definition_, 1};
    Workspace workspace_;
    Time now_{};
    detail::ClientStreams streams_{1, 1U << 20U};
    detail::ClientStream* stream_ = streams_.open();
};

TEST(LinkWatching, AWatchThatBeginsAfterTheHostAskedBeginsWithTheNextThink) {
    for (const char* inputs : {"inputs.seen = { lazy = true }",
                               "[targets.spots]\npositions = { shape = \"ring\", radius = 2, spacing = 1 }\n"
                               "open = { lazy = true }"}) {
        LazyHost host{inputs};
        for (const bool is_watched : {true, true, true, false, true, true}) {
            host.think(true, is_watched ? std::vector<BotId>{1} : std::vector<BotId>{});
        }
        EXPECT_EQ(host.times(), (std::vector<std::int64_t>{2, 3, 6}));
        EXPECT_TRUE(std::ranges::equal(host.recording.gaps(), std::vector<Gap>{{Time{5}, 1, 2}}));
    }
}

TEST(LinkWatching, NoThinkIsLeftOutIfTheHostNeverAsksOrNothingIsLacking) {
    LazyHost silent{"inputs.seen = { lazy = true }"};
    silent.think(false, {1});
    EXPECT_EQ(silent.recording.thinks(), 1U);
    LazyHost eager{"inputs.seen = { default = 0 }"};
    eager.think(true, {1});
    EXPECT_EQ(eager.recording.thinks(), 1U);
}

} // namespace
} // namespace reckon::test
