#include <reckon/link_client.hpp>
#include <reckon/recording.hpp>

#include "tests/c/host.hpp"
#include "tests/serialization/scratch_folder.hpp"

#include <array>

namespace reckon::c_test {
namespace {

class CRecording : public testing::Test, public Host {
public:
    test::DefinitionFolder folder;
    std::string file = (folder.path / "match.recording").string();
};

TEST_F(CRecording, ItHasEveryThinkWithLabelsPositionsAndMarks) {
    const Platoon platoon{*this};
    const std::array<std::uint64_t, 2> ids{12, 8};
    const std::array<float, 4> positions{1, 2, 3, 4};
    ASSERT_EQ(reckon_label(definition, 0, 12, "Brom", "guards"), RECKON_OK);
    ASSERT_EQ(reckon_record_start(definition, file.c_str()), RECKON_OK);
    think_many(platoon.rows(), 1000);
    ASSERT_EQ(reckon_label(definition, 1000, 12, nullptr, "rebels"), RECKON_OK);
    ASSERT_EQ(reckon_locate(definition, 1000, ids.data(), positions.data(), 2), RECKON_OK);
    ASSERT_EQ(reckon_mark(definition, 1000, "death", 12, 1, "by a wolf"), RECKON_OK);
    ASSERT_EQ(reckon_mark(definition, 1000, "dawn", 12, 0, nullptr), RECKON_OK);
    ASSERT_EQ(reckon_forget(definition, 2000, 8), RECKON_OK);
    sense(100);
    think(2000);
    ASSERT_EQ(reckon_record_stop(definition), RECKON_OK);
    think(3000);

    const Recording recording = Recording::open(file).value();
    EXPECT_EQ(recording.thinks(), 4U);
    const Annotation brom{12, "Brom", "rebels", MapPosition{1, 2}};
    EXPECT_EQ(recording.annotations(Time{1000}), (std::vector<Annotation>{{8, "", "", MapPosition{3, 4}}, brom}));
    EXPECT_EQ(recording.annotations(Time{2000}), std::vector{brom});
    EXPECT_TRUE(std::ranges::equal(recording.marks(),
                                   std::vector<Mark>{{Time{1000}, "death", 12, "by a wolf"}, {Time{1000}, "dawn"}}));
}

TEST_F(CRecording, WithoutWatchingBotsAskOnlyWhatTheyNeed) {
    EXPECT_TRUE(failed(reckon_record_watch(definition, 0), RECKON_BAD_ARGUMENT, definition, "not being recorded"));
    Platoon platoon{*this};
    platoon.health[1] = 10; // It flees, whether or not its two enemies are visible.
    ASSERT_EQ(reckon_record_start(definition, file.c_str()), RECKON_OK);
    const std::string decided = think_many(platoon.rows(), 0);
    EXPECT_EQ(asked, 2U);
    ASSERT_EQ(reckon_record_watch(definition, 0), RECKON_OK);
    EXPECT_EQ(think_many(platoon.rows(), 100), decided);
    EXPECT_EQ(asked, 2U);
    ASSERT_EQ(reckon_record_watch(definition, 1), RECKON_OK);
    think_many(platoon.rows(), 200);
    EXPECT_EQ(asked, 4U);
    ASSERT_EQ(reckon_record_stop(definition), RECKON_OK);
    EXPECT_EQ(Recording::open(file).value().thinks(), 9U);
}

TEST_F(CRecording, DestroyingTheDefinitionFinishesItThoughBrainsLiveOn) {
    ASSERT_EQ(reckon_record_start(definition, file.c_str()), RECKON_OK);
    sense(100);
    think(0);
    ASSERT_EQ(reckon_destroy(definition), RECKON_OK);
    EXPECT_EQ(reckon_think(senses, brain, 100, &events), RECKON_OK);
    EXPECT_EQ(Recording::open(file).value().thinks(), 1U);
}

TEST_F(CRecording, MistakesAreErrors) {
    EXPECT_TRUE(failed(reckon_record_stop(definition), RECKON_BAD_ARGUMENT, definition, "not being recorded"));
    EXPECT_TRUE(
        failed(reckon_record_start(definition, (file + "/a/b").c_str()), RECKON_SYSTEM_ERROR, definition, "/a/b"));
    ASSERT_EQ(reckon_record_start(definition, file.c_str()), RECKON_OK);
    EXPECT_TRUE(failed(reckon_record_start(definition, file.c_str()), RECKON_BAD_ARGUMENT, definition, "already"));
    EXPECT_EQ(reckon_mark(definition, 0, nullptr, 0, 0, nullptr), RECKON_BAD_ARGUMENT);
    EXPECT_EQ(reckon_locate(definition, 0, nullptr, nullptr, 1), RECKON_BAD_ARGUMENT);
    std::filesystem::create_directories(file + "/in_the_way");
    sense(100);
    think(0);
    EXPECT_EQ(reckon_record_stop(definition), RECKON_SYSTEM_ERROR);
}

class CLink : public testing::Test, public Host {
public:
    CLink() {
        options.allow_edits = 1;
        options.token = token.c_str();
        EXPECT_EQ(reckon_link_open(definition, &options, &port), RECKON_OK) << message_of(definition);
        client.emplace(LinkAddress{"127.0.0.1", static_cast<std::uint16_t>(port)}, token);
        sense(100);
    }

    /// Plays ticks until `is_done` likes what the client got.
    bool play_until(const std::function<bool(const LinkNews&)>& is_done) {
        for (int tick = 0; tick < 10'000; ++tick) {
            think(now += 100);
            EXPECT_EQ(reckon_link_update(definition, now), RECKON_OK);
            if (is_done(client->poll(Duration{2}))) {
                return true;
            }
        }
        return false;
    }

    const std::string token = std::string(64, 'a');
    reckon_link_options options = with_size<reckon_link_options>();
    std::uint32_t port = 0;
    std::optional<LinkClient> client;
    std::int64_t now = 0;
};

TEST_F(CLink, AClientListsTheLiveBrainsUnderTheirLabels) {
    ASSERT_EQ(reckon_label(definition, 0, 1, "Ada", nullptr), RECKON_OK);
    ASSERT_EQ(reckon_label(definition, 0, 2, "Gone", nullptr), RECKON_OK);
    ASSERT_EQ(reckon_destroy(add_brain(1)), RECKON_OK);
    ASSERT_EQ(reckon_destroy(add_brain(2)), RECKON_OK);
    ASSERT_EQ(reckon_destroy(add_brain(3)), RECKON_OK);
    add_brain(2);
    client->request_bots();
    std::optional<std::vector<LinkBot>> bots;
    ASSERT_TRUE(play_until([&](const LinkNews& news) { return (bots = news.bots).has_value(); }));
    EXPECT_EQ(bots, (std::vector<LinkBot>{{1, "Ada", {"patrol"}}, {2, "", {}}}));
}

TEST_F(CLink, AClientGetsAWatchedBotsThinksLabelAndMarks) {
    ASSERT_EQ(reckon_label(definition, 0, 1, "Ada", nullptr), RECKON_OK);
    client->watch({1}).value();
    Recording stream;
    ASSERT_TRUE(play_until([&](const LinkNews& news) {
        stream.append(news.stream).value();
        EXPECT_EQ(reckon_mark(definition, now, "bell", 0, 0, nullptr), RECKON_OK);
        return stream.thinks() > 0 && !stream.marks().empty() && stream.annotation(1, forever);
    }));
    EXPECT_EQ(stream.annotation(1, forever)->name, "Ada");
    EXPECT_EQ(stream.marks()[0].name, "bell");
}

TEST_F(CLink, APushReachesTheBrainsAndALaterLoadReachesTheClient) {
    ASSERT_TRUE(play_until([&](const LinkNews& /*news*/) { return client->may_edit(); }));
    client->push(edited(soldier, "\"patrol\"", "\"stroll\""), FileName{"bot.toml"});
    ASSERT_TRUE(play_until([](const LinkNews& news) { return !news.verdicts.empty(); }));
    EXPECT_EQ(think(now += 100), "stroll");
    std::uint32_t revision = 0;
    EXPECT_EQ(reckon_revision(definition, &revision), RECKON_OK);
    EXPECT_EQ(revision, 2U);

    ASSERT_EQ(load(edited(soldier, "\"patrol\"", "\"march\"")), RECKON_OK);
    EXPECT_TRUE(
        play_until([](const LinkNews& news) { return news.definition && mentions(news.definition->text, "march"); }));
    EXPECT_EQ(active(), "march");
}

TEST_F(CLink, ClosingFreesItsPort) {
    const Host other;
    EXPECT_TRUE(failed(reckon_link_open(definition, &options, nullptr), RECKON_BAD_ARGUMENT, definition, "already"));
    options.port = 65536;
    EXPECT_TRUE(
        failed(reckon_link_open(other.definition, &options, nullptr), RECKON_BAD_ARGUMENT, other.definition, "65536"));
    options.port = port;
    EXPECT_EQ(reckon_link_open(other.definition, &options, nullptr), RECKON_SYSTEM_ERROR);
    ASSERT_EQ(reckon_link_close(definition), RECKON_OK);
    EXPECT_EQ(reckon_link_update(definition, 0), RECKON_OK);
    EXPECT_EQ(reckon_link_open(other.definition, &options, nullptr), RECKON_OK) << message_of(other.definition);
}

} // namespace
} // namespace reckon::c_test
