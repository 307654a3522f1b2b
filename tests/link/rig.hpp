#pragma once

#include "inspector/link/src/client_session.hpp"
#include "inspector/link/src/server_session.hpp"
#include "tests/link/game.hpp"

#include <list>

namespace reckon::test {

namespace wire = detail::wire;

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
        Connection(detail::Service& service, const std::string& given, detail::WallTime now)
            : server(service, now), client(given) {
            client.begin(now);
        }

        detail::ServerSession server;
        detail::ClientSession client;
        Heard heard;
        bool is_stalled = false; ///< The client reads nothing.
    };

    explicit LinkRig(const LinkOptions& options = {.token = token, .allow_edits = true}, std::size_t bots = 4)
        : game(bots), service(game.definition, game.host(), options) {}

    Connection& connect(const std::string& given = token) {
        Connection& connection = connections.emplace_back(service, given, wall);
        exchange();
        return connection;
    }

    /// Carries bytes both ways until all is said.
    void exchange() {
        for (int round = 0; round < 3; ++round) {
            for (Connection& each : connections) {
                std::string bytes;
                each.client.send(bytes, wall);
                each.server.receive(bytes, wall);
                each.server.advance(wall);
                if (bytes.clear(); !each.is_stalled) {
                    each.server.send(bytes, wall);
                    each.client.receive(bytes, wall);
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
        if (service.feeds.may_follow(before.bot())) {
            service.feeds.on_think(before, now, senses, thought);
        }
    }

    Game game;
    detail::Service service;
    detail::WallTime wall;
    std::list<Connection> connections;
};

inline std::string frame(const wire::Message& message) {
    std::string bytes;
    wire::append(bytes, message);
    return bytes;
}

} // namespace reckon::test
