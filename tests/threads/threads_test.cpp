#include <reckon/definition_file.hpp>
#include <reckon/files.hpp>

#include "examples/server/server.hpp"
#include "tests/support/cases.hpp"

#include <gtest/gtest.h>

namespace reckon::test {
namespace {

using server::Server;
using server::Statistics;

const std::filesystem::path original = RECKON_SOURCE_DIR "/examples/server/bot.toml";

/// A copy of the definition with some text replaced.
std::filesystem::path edited(const std::vector<std::pair<std::string, std::string>>& edits) {
    std::string text = read_definition_bytes(original).value();
    for (const auto& [before, replacement] : edits) {
        text.replace(text.find(before), before.size(), replacement);
    }
    std::filesystem::path file = std::filesystem::current_path() / "edited_bot.toml";
    replace_file(file, text).value();
    return file;
}

class Threads : public testing::Test {
    void TearDown() override {
        std::filesystem::remove("edited_bot.toml");
        std::filesystem::remove("server.recording");
    }
};

/// A minute of a server's life. In each tick the 50 oldest bots leave and 50 new ones come.
template <class Midway> Statistics play(std::size_t threads, BotId bots, const Midway& midway) {
    Server server{original, threads};
    BotId oldest = 0;
    for (BotId id = 0; id < bots; ++id) {
        server.spawn(id);
    }
    for (std::uint32_t tick = 0; tick < 24; ++tick) {
        server.tick(tick % 5 == 4 ? 0 : 3000, bots * 2 / 5);
        for (int count = 0; count < 50; ++count, ++oldest) {
            server.despawn(oldest);
            server.spawn(oldest + bots);
        }
        if (tick % 8 == 7) {
            midway(server, tick / 8);
        }
    }
    for (BotId id = oldest; id < oldest + bots; ++id) {
        server.despawn(id);
    }
    return server.statistics();
}

void never_reload(Server&, std::uint32_t) {}

void reload_edits(Server& server, std::uint32_t round) {
    const auto file = edited(
        {{"\"shoot\"", "\"snipe\"\ntype = \"shoot\""}, {"limit = 2", "limit = 1"}, {"below = 10", "below = 20"}});
    server.reload(round % 2 == 0 ? file : original).value();
}

TEST_F(Threads, TenThousandBotsDecideTheSameOnOneTwoAndEight) {
    const Statistics alone = play(1, cases(10'000U), reload_edits);
    EXPECT_GT(alone.thinks, cases(50'000U));
    EXPECT_GT(alone.questions, cases(10'000U));
    EXPECT_GT(alone.leases, cases(1'000U));
    EXPECT_GT(alone.resets, cases(10U));
    EXPECT_EQ(alone.stops, alone.starts);
    for (const std::size_t threads : {2U, 8U}) {
        const Statistics shared = play(threads, cases(10'000U), reload_edits);
        EXPECT_EQ(shared.hash, alone.hash) << threads;
        EXPECT_TRUE(shared == alone) << threads;
    }
}

TEST_F(Threads, ARecordedServerDecidesTheSameAnswersEveryLazyInputAndMarksItsFaults) {
    const auto run = [](Observer* observer) {
        Server server{original, 4};
        server.set_observer(observer);
        for (BotId id = 400; id < 500; ++id) {
            server.spawn(id);
        }
        for (int tick = 0; tick < 4; ++tick) {
            server.tick(10'000);
        }
        return server.statistics();
    };
    Recorder recorder = Recorder::create("server.recording").value();
    const Statistics recorded = run(&recorder);
    recorder.finish().value();
    EXPECT_EQ(recorded.hash, run(nullptr).hash);
    EXPECT_EQ(recorded.questions, 4 * recorded.thinks);

    const Recording recording = Recording::open("server.recording").value();
    ASSERT_EQ(recording.marks().size(), recorded.faults);
    ASSERT_GT(recorded.faults, 0U);
    EXPECT_EQ(recording.marks()[0], (Mark{Time{10'000}, "fault", 499, "this bot's game state is broken"}));
}

TEST_F(Threads, ABadFileOnReloadChangesNothing) {
    const Statistics with_bad_files = play(2, 500, [](Server& server, std::uint32_t) {
        const DefinitionPtr before = server.definition();
        EXPECT_FALSE(server.reload(edited({{"below = 10", "below = 90"}, {"target.visible", "target.visibel"}})));
        EXPECT_FALSE(server.reload(edited({{"[inputs]", "[inputs"}})));
        EXPECT_FALSE(server.reload("no_such_file.toml"));
        EXPECT_EQ(server.definition(), before);
    });
    EXPECT_TRUE(with_bad_files == play(2, 500, never_reload));
    EXPECT_NE(with_bad_files.hash, play(2, 500, reload_edits).hash);
}

} // namespace
} // namespace reckon::test
