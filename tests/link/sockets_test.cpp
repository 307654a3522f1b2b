#include <reckon/link_client.hpp>

#include "link/src/token_file.hpp"
#include "tests/link/own_home.hpp"
#include "tests/link/rig.hpp"

#include <array>
#include <chrono>
#include <thread>

#ifndef _WIN32
#include <arpa/inet.h>
#include <sys/socket.h>
#include <unistd.h>
#endif

// Every connection here goes to a link that the test itself has opened on loopback.

namespace reckon::test {
namespace {

class LinkSockets : public testing::Test {
protected:
    OwnHome home;
};

struct Tool {
    explicit Tool(std::uint16_t port, const std::string& given = {}) : client({.port = port}, given) {}

    void poll() { heard.add(client.poll(Duration{2})); }

    LinkClient client;
    Heard heard;
};

/// Runs `step` until `is_done`. The limit is only there so that a broken link fails and does not hang.
template <class Step, class Done> bool comes_about(const Step& step, const Done& is_done) {
    const auto limit = std::chrono::steady_clock::now() + std::chrono::seconds{120};
    while (!is_done() && std::chrono::steady_clock::now() < limit) {
        step();
    }
    return is_done();
}

template <class Done> bool play_until(Game& game, Tool& tool, const Done& is_done, std::size_t threads = 1) {
    return comes_about(
        [&] {
            game.tick(threads);
            tool.poll();
        },
        is_done);
}

TEST_F(LinkSockets, AHostOnFourThreadsDecidesTheSameWithAndWithoutAWatcher) {
    Game watched{12};
    watched.open_link().value();
    Tool tool{watched.link->port()};
    for (const std::vector<BotId>& bots : {std::vector<BotId>{1, 2, 3, 4}, {3, 4, 5, 6}, {1, 12}}) {
        tool.client.watch(bots).value();
        tool.client.request_bots();
        ASSERT_TRUE(play_until(
            watched, tool, [&] { return tool.heard.recording.times(bots.back()).size() >= 30; }, 4));
    }
    EXPECT_TRUE(watched.agrees_with(tool.heard.recording));

    Game alone{12};
    while (alone.now < watched.now) {
        alone.think(nullptr);
    }
    EXPECT_EQ(watched.decision_hash(), alone.decision_hash());
}

TEST_F(LinkSockets, AWatchedBotsRefusedThinksReachTheWatcherWithTheirCause) {
    Game game;
    game.open_link().value();
    Tool tool{game.link->port()};
    tool.client.watch({1}).value();
    const Senses foreign{Game{}.definition};
    Workspace workspace;
    workspace.set_observer(&*game.link);
    Thought thought;
    const auto tick = [&] {
        for (Game::Bot& bot : game.bots) {
            thought = bot.brain.think(game.now, foreign, workspace);
        }
        game.link->update(game.now);
        tool.poll();
    };
    const Recording& recording = tool.heard.recording;
    ASSERT_TRUE(comes_about(tick, [&] { return !recording.refusals().empty(); }));
    EXPECT_TRUE(game.link->observes(1));
    EXPECT_FALSE(game.link->observes(2));
    ASSERT_EQ(recording.refusals().size(), 1U);
    EXPECT_EQ(recording.refusals()[0].bot, 1U);
    EXPECT_EQ(recording.refusals()[0].cause, describe_refusal(thought, *game.definition));
    ASSERT_TRUE(play_until(game, tool, [&] { return recording.thinks() > 0; }));
    EXPECT_TRUE(game.agrees_with(recording));
}

TEST_F(LinkSockets, TheLargestDefinitionIsPushedAndReverted) {
    Game game;
    game.open_link().value();
    Tool tool{game.link->port()};
    ASSERT_TRUE(play_until(game, tool, [&] { return tool.client.may_edit(); }));
    std::string text = game_text("9") + '#';
    text.resize(limits::definition_bytes, '-');
    tool.client.push(text, FileName{"mine.toml"});
    const auto update = [&] {
        game.link->update(game.now);
        tool.poll();
    };
    ASSERT_TRUE(comes_about(update, [&] { return tool.heard.verdicts.size() == 1; }));
    EXPECT_EQ(tool.heard.last_errors(), "");
    EXPECT_TRUE(tool.heard.definition.pushed);
    tool.client.revert();
    ASSERT_TRUE(play_until(
        game, tool, [&] { return tool.heard.verdicts.size() == 2; }, 2));
    EXPECT_FALSE(tool.heard.definition.pushed);
}

TEST_F(LinkSockets, AClientThatStopsReadingNeverHoldsUpTheTickAndCatchesUp) {
    Game game{2};
    LinkHost host = game.host();
    // Ever-new long names fill the system's buffers in a few hundred ticks.
    host.annotation = [&](std::uint64_t id) {
        return Annotation{id, std::to_string(game.now.count()) + std::string(30'000, '.')};
    };
    game.link = Link::open(game.definition, host, {.queue_bytes = 1024}).value();
    Tool tool{game.link->port()};
    tool.client.watch({1}).value();
    const Recording& recording = tool.heard.recording;
    ASSERT_TRUE(play_until(game, tool, [&] { return recording.thinks() > 0; }));

    for (int tick = 0; tick < 300; ++tick) {
        game.tick();
        std::this_thread::sleep_for(std::chrono::milliseconds{2});
    }
    const Time stalled_until = game.now;
    ASSERT_TRUE(play_until(game, tool, [&] { return recording.last_time() > stalled_until; }));
    std::uint64_t lost = 0;
    for (const Gap& gap : recording.gaps()) {
        lost += gap.time < recording.last_time() ? gap.thinks : 0;
    }
    EXPECT_GT(lost, 0U);
    EXPECT_EQ(recording.thinks() + lost,
              static_cast<std::uint64_t>((recording.last_time() - recording.first_time()).count() / 100 + 1));
    EXPECT_TRUE(game.agrees_with(recording));
}

TEST_F(LinkSockets, AClientThatVanishesFreesItsPlace) {
    Game game;
    game.link = Link::open(game.definition, game.host(), {.max_clients = 1}).value();
    std::optional<Tool> first{game.link->port()};
    first->client.watch({1}).value();
    ASSERT_TRUE(play_until(game, *first, [&] { return first->heard.recording.thinks() > 0; }));
    Tool second{game.link->port()};
    ASSERT_TRUE(play_until(game, second, [&] { return second.client.state() != LinkState::connecting; }));
    EXPECT_TRUE(mentions(second.client.reason(), "full"));
    first.reset();
    EXPECT_TRUE(play_until(game, second, [&] { return second.client.state() == LinkState::connected; }));
}

TEST_F(LinkSockets, AClientFindsARestartedServerAndWatchesTheSameBots) {
    std::optional<Game> game{std::in_place};
    game->open_link().value();
    const std::uint16_t port = game->link->port();
    Tool tool{port};
    tool.client.watch({2}).value();
    ASSERT_TRUE(play_until(*game, tool, [&] { return tool.heard.recording.thinks() > 5; }));

    game.emplace();
    ASSERT_TRUE(comes_about([&] { tool.poll(); }, [&] { return tool.client.reason() == "nobody is listening"; }));
    EXPECT_EQ(tool.client.state(), LinkState::retrying);
    tool.client.request_bots();
    game->open_link(port).value();
    ASSERT_TRUE(play_until(*game, tool, [&] { return tool.heard.bots && tool.heard.recording.thinks() > 5; }));
    EXPECT_EQ(tool.heard.streams, 2U);
    EXPECT_EQ(tool.heard.recording.bots().front(), 2U);
    EXPECT_TRUE(game->agrees_with(tool.heard.recording));
}

TEST_F(LinkSockets, AWrongTokenAndATakenPortAreNamed) {
    Game game;
    game.open_link().value();
    Tool tool{game.link->port(), "guess"};
    ASSERT_TRUE(play_until(game, tool, [&] { return tool.client.state() == LinkState::refused; }));
    EXPECT_EQ(tool.client.reason(), "the token is wrong");
    EXPECT_TRUE(mentions(to_string(Game{}.open_link(game.link->port()).errors()), "cannot listen on 127.0.0.1:"));
}

TEST_F(LinkSockets, AToolThatStartsFirstFindsTheTokenThatTheLinkMakesAndAnotherUsersDoesNot) {
    Game game;
    game.link = Link::open(game.definition, {}, {.token = token}).value();
    const std::uint16_t port = game.link->port();
    game.link.reset();
    EXPECT_FALSE(std::filesystem::exists(home.token_file()));
    Tool early{port};
    ASSERT_TRUE(comes_about([&] { early.poll(); }, [&] { return early.client.state() == LinkState::retrying; }));
    game.open_link(port).value();
    EXPECT_TRUE(play_until(game, early, [&] { return early.client.may_edit(); }));

    std::filesystem::remove(home.token_file());
    Tool without{port};
    ASSERT_TRUE(play_until(game, without, [&] { return without.client.state() == LinkState::refused; }));
    EXPECT_TRUE(mentions(without.client.reason(), "the server needs a token"));
    detail::ensure_own_token().value();
    Tool other{port};
    ASSERT_TRUE(play_until(game, other, [&] { return other.client.state() == LinkState::refused; }));
    EXPECT_EQ(other.client.reason(), "the server needs another token than this user's own");
}

#ifndef _WIN32
/// A connection that says only what the test gives it.
class RawPeer {
public:
    RawPeer(std::uint16_t port, const std::string& bytes) : socket_(socket(AF_INET, SOCK_STREAM, 0)) {
        sockaddr_in address{};
        address.sin_family = AF_INET;
        address.sin_port = htons(port);
        address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
        EXPECT_EQ(connect(socket_, reinterpret_cast<const sockaddr*>(&address), sizeof address), 0);
        send(socket_, bytes.data(), bytes.size(), MSG_NOSIGNAL);
    }
    RawPeer(const RawPeer&) = delete;
    RawPeer& operator=(const RawPeer&) = delete;
    ~RawPeer() { close(socket_); }

    [[nodiscard]] bool is_cut_off() const {
        std::array<char, 4096> ignored{};
        const ssize_t size = recv(socket_, ignored.data(), ignored.size(), MSG_DONTWAIT);
        return size == 0 || (size < 0 && errno == ECONNRESET);
    }

private:
    int socket_;
};

TEST_F(LinkSockets, GarbageIsCutOffAndIdleConnectionsKeepNobodyOut) {
    Game game;
    game.open_link().value();
    const std::uint16_t port = game.link->port();
    const RawPeer browser{port, "GET / HTTP/1.1\r\n\r\n"};
    const RawPeer liar{port, wire::greeting() + std::string(1000, '\xFF')};
    std::list<RawPeer> idle;
    while (idle.size() < 40) {
        idle.emplace_back(port, "");
    }
    Tool tool{port};
    tool.client.watch({1}).value();
    EXPECT_TRUE(play_until(game, tool, [&] {
        return browser.is_cut_off() && liar.is_cut_off() && idle.front().is_cut_off() &&
               tool.heard.recording.thinks() > 5;
    }));
    EXPECT_TRUE(game.agrees_with(tool.heard.recording));
}
#endif

} // namespace
} // namespace reckon::test
