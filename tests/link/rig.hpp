#pragma once

#include "link/src/secure_client.hpp"
#include "link/src/secure_server.hpp"
#include "tests/link/game.hpp"

#include <list>
#include <thread>

namespace reckon::test {

namespace wire = detail::wire;

/// It spells a key, so no handshake waits for it to be stretched.
inline const std::string token = "0123456789abcdef0123456789abcdef0123456789abcdef0123456789abcdef";

/// All that a client has been told.
struct Heard {
    void add(LinkNews news) {
        if (news.new_stream) {
            ++streams;
            recording = Recording{};
        }
        recording.append(news.stream).value();
        bots = news.bots ? news.bots : bots;
        definition = news.definition.value_or(definition);
        verdicts.insert(verdicts.end(), news.verdicts.begin(), news.verdicts.end());
    }

    [[nodiscard]] std::string last_errors() const {
        return to_string(verdicts.at(verdicts.size() - 1).result.errors());
    }

    std::size_t streams = 0;
    Recording recording;
    std::optional<std::vector<LinkBot>> bots;
    LinkDefinition definition;
    std::vector<LinkVerdict> verdicts;
};

/// A game and its clients with no socket between them, on a clock that only the test moves.
class LinkRig final : public Observer {
public:
    struct Connection {
        Connection(LinkRig& rig, const std::string& given)
            : server(rig.service, rig.credentials, rig.wall), secure(given) {
            secure.begin(rig.wall);
        }

        detail::SecureServer server;
        detail::SecureClient secure;
        detail::ClientSession& client = secure.session;
        std::string sent;     ///< All that the client has put on the wire.
        std::string received; ///< And all that the server has.
        Heard heard;
        bool is_stalled = false; ///< The client reads nothing.
    };

    explicit LinkRig(const LinkOptions& options = {.allow_edits = true}, std::size_t bots = 4)
        : game(bots), service(game.definition, game.host(), options),
          credentials(options.token.empty() ? token : options.token) {}

    Connection& connect(const std::string& given = token) {
        Connection& connection = connections.emplace_back(*this, given);
        // A typed token is stretched on other threads.
        for (exchange(); connection.client.state() == LinkState::connecting; exchange()) {
            std::this_thread::sleep_for(std::chrono::milliseconds{1});
        }
        return connection;
    }

    /// Carries bytes both ways until all is said.
    void exchange() {
        for (int round = 0; round < 3; ++round) {
            for (Connection& each : connections) {
                std::string bytes;
                each.secure.send(bytes, wall);
                each.sent += bytes;
                each.server.receive(bytes, wall);
                each.server.advance(wall);
                if (bytes.clear(); !each.is_stalled) {
                    each.server.send(bytes, wall);
                    each.received += bytes;
                    each.secure.receive(bytes, wall);
                    each.heard.add(each.client.take_news());
                }
            }
        }
    }

    void tick(int count = 1) {
        for (; count > 0; --count) {
            exchange();
            wall += Duration{100};
            game.think(this);
            service.update(game.now, wall);
            exchange();
        }
    }

    void on_think(const Brain& before, Time now, const Senses& senses, const Thought& thought) override {
        if (service.streams.may_follow(before.bot())) {
            service.streams.on_think(before, now, senses, thought);
        }
    }

    Game game;
    detail::Service service;
    detail::Credentials credentials;
    detail::WallTime wall;
    std::list<Connection> connections;
};

inline std::string frame(const wire::Message& message) {
    std::string bytes;
    wire::append(bytes, message);
    return bytes;
}

} // namespace reckon::test
