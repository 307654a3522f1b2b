#include "tests/link/rig.hpp"

#include <random>

namespace reckon::test {
namespace {

using namespace std::chrono_literals;
using detail::ServerSession;

std::string size_field(std::size_t size) {
    return {static_cast<char>(size), static_cast<char>(size >> 8U), static_cast<char>(size >> 16U),
            static_cast<char>(size >> 24U)};
}

/// The reason that a server gives for ending a session in which these bytes came. Empty if it gives none.
std::string farewell_after(LinkRig& rig, const std::string& bytes) {
    ServerSession server{rig.service, rig.wall};
    server.receive(bytes, rig.wall);
    server.advance(rig.wall);
    std::string answer;
    server.send(answer, rig.wall);
    wire::Inbox inbox;
    inbox.add(answer);
    while (const auto message = inbox.take_message(wire::most_message_bytes)) {
        if (const auto* farewell = std::get_if<wire::Farewell>(&*message)) {
            EXPECT_TRUE(server.is_over(rig.wall + 1s));
            return farewell->reason;
        }
    }
    return {};
}

TEST(LinkGuard, ByDefaultBothEndsRefuseAnEdit) {
    LinkRig rig{{}};
    const DefinitionPtr own = rig.game.definition;
    auto& tool = rig.connect();
    EXPECT_EQ(tool.client.state(), LinkState::connected);
    EXPECT_FALSE(tool.client.may_edit());
    tool.client.push(game_text("9"), FileName{"mine.toml"});
    rig.tick();
    EXPECT_TRUE(mentions(tool.heard.last_errors(), "read-only"));
    EXPECT_TRUE(mentions(farewell_after(rig, frame(wire::Push{"f", game_text("9")})), "read-only"));
    EXPECT_TRUE(mentions(farewell_after(rig, frame(wire::Revert{})), "read-only"));
    rig.tick();
    EXPECT_EQ(rig.game.definition, own);
}

TEST(LinkGuard, UnsafeOptionsAreRefusedBeforeAnythingListens) {
    Game game;
    const auto refusal = [&](const LinkOptions& options) {
        return to_string(Link::open(game.definition, game.host(), options).errors());
    };
    // Addresses kept for documentation, which no machine has: a broken check could not listen on them either.
    EXPECT_TRUE(mentions(refusal({.address = "192.0.2.1", .token = "short"}), "not loopback, needs a token"));
    EXPECT_TRUE(mentions(refusal({.address = "2001:db8::1", .token = "short"}), "at least 16 bytes"));
    EXPECT_TRUE(mentions(refusal({.address = "localhost"}), "must be numeric"));
    EXPECT_TRUE(mentions(refusal({.token = std::string(257, 'a')}), "longer than 256"));
    EXPECT_TRUE(mentions(refusal({.max_clients = 0}), "max_clients"));
    EXPECT_TRUE(mentions(refusal({.queue_bytes = 1}), "queue_bytes"));
    EXPECT_TRUE(mentions(to_string(Link::open(game.definition, {}, {.token = token, .allow_edits = true}).errors()),
                         "LinkHost::apply"));
}

TEST(LinkGuard, TheWireKeepsItsLayout) {
    using namespace std::string_literals;
    EXPECT_EQ(wire::greeting(), "RECKLINK\2\0\0\0"s);
    EXPECT_EQ(frame(wire::Watch{{258}}), "\x0E\0\0\0\1\2\1\0\0\0\2\1\0\0\0\0\0\0"s);
    EXPECT_EQ(frame(wire::Verdict{{}, {{LinkChange::Kind::new_type, "xy"}}}),
              "\x11\0\0\0\1\x0A\0\0\0\0\1\0\0\0\5\2\0\0\0xy"s);
}

TEST(LinkGuard, AMessagePastItsLimitIsRefusedByItsSizeAlone) {
    LinkRig editable;
    LinkRig read_only{{}};
    EXPECT_TRUE(mentions(farewell_after(read_only, size_field(4097)), "past the limit of 4096"));
    EXPECT_EQ(farewell_after(editable, size_field(wire::most_message_bytes)), "");
    EXPECT_TRUE(mentions(farewell_after(editable, size_field(wire::most_message_bytes + 1)), "limit"));
    EXPECT_TRUE(mentions(farewell_after(editable, size_field(6) + "\1\2" + size_field(65)), "limit of 64"));
    EXPECT_TRUE(mentions(farewell_after(editable, size_field(0)), "does not begin"));
}

TEST(LinkGuard, AFullServerTurnsAClientAwayUntilThereIsRoom) {
    LinkRig rig{{.max_clients = 1}};
    rig.connect();
    const auto& second = rig.connect();
    EXPECT_EQ(second.client.state(), LinkState::retrying);
    EXPECT_TRUE(mentions(second.client.reason(), "full"));
    rig.connections.pop_front();
    EXPECT_EQ(rig.connect().client.state(), LinkState::connected);
}

TEST(LinkGuard, AFloodIsServedAtTheRateAndThenNoLongerRead) {
    LinkRig rig;
    ServerSession server{rig.service, rig.wall};
    std::string flood;
    for (int i = 0; i < 200; ++i) {
        flood += frame(wire::Ping{});
    }
    server.receive(flood + frame(wire::Watch{{1}}), rig.wall);
    server.advance(rig.wall);
    server.advance(rig.wall + 990ms);
    EXPECT_FALSE(rig.service.streams.may_follow(1));
    server.advance(rig.wall + 1010ms);
    EXPECT_TRUE(rig.service.streams.may_follow(1));

    EXPECT_TRUE(server.has_room());
    server.receive(std::string(wire::most_message_bytes + wire::small_message_bytes, '\0'), rig.wall);
    EXPECT_FALSE(server.has_room());
}

TEST(LinkGuard, ASilentPeerTimesOutButAQuietOneDoesNot) {
    LinkRig rig;
    auto& tool = rig.connect();
    for (int second = 0; second < 100; ++second) {
        rig.wall += 1s;
        rig.exchange();
    }
    EXPECT_TRUE(tool.server.is_admitted());
    tool.client.advance(rig.wall + 9s);
    EXPECT_EQ(tool.client.state(), LinkState::connected);
    tool.client.advance(rig.wall + 10s);
    EXPECT_EQ(tool.client.state(), LinkState::retrying);
    tool.server.advance(rig.wall + 60s);
    EXPECT_FALSE(tool.server.is_admitted());
}

TEST(LinkGuard, AServersWordsCannotSteerTheTerminal) {
    detail::ClientSession client;
    client.begin({});
    client.receive(frame(wire::Farewell{true, "go\x1b[2J\naway"}), {});
    EXPECT_TRUE(mentions(client.reason(), "away"));
    EXPECT_EQ(client.reason().find_first_of("\x1b\n"), std::string::npos);
}

TEST(LinkGuard, DamagedConversationsNeverDisturbAnotherClient) {
    LinkRig rig;
    auto& tool = rig.connect();
    tool.client.watch({1}).value();
    const std::string whole = frame(wire::Watch{{1, 2}}) + frame(wire::ListBots{}) + frame(wire::Revert{});
    std::mt19937 random{1};
    std::size_t refused = 0;
    for (std::size_t at = 0; at < whole.size(); ++at) {
        EXPECT_EQ(farewell_after(rig, whole.substr(0, at)), "");
        std::string damaged = whole;
        damaged[at] = static_cast<char>(damaged[at] ^ static_cast<char>(1 + random() % 255));
        refused += farewell_after(rig, damaged).empty() ? 0U : 1U;
        rig.tick();
    }
    EXPECT_GT(refused, whole.size() / 3);
    EXPECT_EQ(tool.heard.recording.thinks(), whole.size());
    EXPECT_TRUE(rig.game.agrees_with(tool.heard.recording));
}

TEST(LinkAddress, ReadsHostsAndPortsAndNamesWhatIsWrong) {
    for (const char* text : {"game.example:7777", "10.0.0.1:1", "[::1]:65535"}) {
        EXPECT_EQ(to_string(parse_link_address(text).value()), text);
    }
    EXPECT_EQ(parse_link_address("7777").value(), (LinkAddress{"127.0.0.1", 7777}));
    for (const char* text : {"", "host", ":1", "host:", "host:0", "host:65536", "host:-1", "::1:7", "[]:7", "a\nb:7",
                             "http://host:7", "host:7 "}) {
        EXPECT_TRUE(mentions(to_string(parse_link_address(text).errors()), "HOST:PORT")) << text;
    }
}

} // namespace
} // namespace reckon::test
