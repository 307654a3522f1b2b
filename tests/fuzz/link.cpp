// Feeds the same bytes to both ends of the link: as a handshake, and as the text that follows a good one. The first
// byte sets the size of the pieces in which they arrive, and whether the server allows edits.

#include <reckon/definition_file.hpp>
#include <reckon/recording.hpp>

#include "link/src/secure_client.hpp"
#include "link/src/secure_server.hpp"

#include <algorithm>
#include <cstdlib>

namespace {

using namespace reckon;
using namespace reckon::detail;

constexpr Duration piece_time{100};

std::string frame(const wire::Message& message) {
    std::string bytes;
    wire::append(bytes, message);
    return bytes;
}

void require(bool holds) {
    if (!holds) {
        std::abort();
    }
}

/// At most 32 pieces, so that a long input is not slow.
template <class Take> void in_pieces(std::string_view bytes, std::size_t size, const Take& take) {
    size = std::max(size, bytes.size() / 32 + 1);
    for (std::size_t at = 0; at < bytes.size(); at += size) {
        take(bytes.substr(at, size));
    }
}

/// Whatever the server hears, what it says must be readable, and only an admitted client may change the definition.
void feed_server(std::string_view opening, std::string_view bytes, std::size_t piece, bool allow_edits) {
    static const DefinitionPtr own = parse_definition("format = 1\n[[behavior]]\nname = \"nap\"\n", "own").value();
    Brain brain{own, 1};
    const LinkHost host{.bots = [&] { return std::vector{link_bot(brain, "Wolf")}; },
                        .annotation =
                            [](std::uint64_t id) {
                                return Annotation{id, "Wolf"};
                            },
                        .apply =
                            [&](const DefinitionPtr& next) {
                                require(allow_edits);
                                static_cast<void>(brain.rebind(next));
                                return Result<>{};
                            }};
    Service service{own, host, {.allow_edits = allow_edits, .queue_bytes = 1024}};
    WallTime wall;
    ServerSession server{service, wall};
    Workspace workspace;
    Time now{};
    std::string said;
    const auto turn = [&](std::string_view some) {
        server.receive(some, wall += piece_time);
        server.advance(wall);
        const Senses senses{brain.definition()};
        now += piece_time;
        service.streams.on_think(brain, now, senses, brain.decide(now, senses, workspace));
        service.streams.mark({now, "tick", brain.bot()});
        service.update(now, wall);
        server.send(said, wall);
    };
    turn(opening);
    in_pieces(bytes, piece, turn);
    turn({});

    wire::Inbox inbox;
    inbox.add(said);
    Recording recording;
    while (const auto message = inbox.take_message(wire::most_message_bytes)) {
        if (const auto* stream = std::get_if<wire::Stream>(&*message)) {
            recording.append(stream->bytes).value();
        }
    }
    require(inbox.size() == 0);
}

/// Whatever the client hears, each of its edits gets exactly one verdict.
void feed_client(std::string_view opening, std::string_view bytes, std::size_t piece) {
    WallTime wall;
    ClientSession client;
    client.begin(wall);
    client.request_bots();
    Recording recording;
    std::uint64_t edits = 0;
    std::size_t verdicts = 0;
    const auto turn = [&](std::string_view some) {
        client.receive(some, wall += piece_time);
        edits = client.revert();
        client.advance(wall);
        std::string said;
        client.send(said, wall);
        const LinkNews news = client.take_news();
        verdicts += news.verdicts.size();
        static_cast<void>(recording.append(news.stream));
    };
    turn(opening);
    in_pieces(bytes, piece, turn);
    client.lose("the input has ended");
    require(verdicts + client.take_news().verdicts.size() == edits);
}

/// Bytes that were made without the token get past neither end's handshake.
void feed_handshakes(std::string_view opening, std::string_view bytes, std::size_t piece) {
    static const std::string token(64, 'a');
    static const DefinitionPtr own = parse_definition("format = 1\n[[behavior]]\nname = \"nap\"\n", "own").value();
    static Credentials credentials{token};
    static SecureClient client{token};
    Service service{own, {}, {}};
    SecureServer server{service, credentials, {}};
    client.begin({});
    const auto turn = [&](std::string_view some) {
        for (Session* const end : std::initializer_list<Session*>{&server, &client}) {
            std::string said;
            end->receive(some, {});
            end->advance({});
            end->send(said, {});
        }
        require(!server.is_admitted() && client.session.state() != LinkState::connected);
    };
    turn(opening);
    in_pieces(bytes, piece, turn);
}

} // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    if (size == 0) {
        return 0;
    }
    const std::size_t piece = data[0] / 2U + 1;
    const bool allow_edits = data[0] % 2 == 1;
    const std::string_view bytes{reinterpret_cast<const char*>(data) + 1, size - 1};
    feed_server({}, bytes, piece, allow_edits);
    feed_handshakes({}, bytes, piece);
    feed_handshakes(wire::greeting() + std::string(wire::salt_bytes, 's'), bytes, piece);
    feed_client({}, bytes, piece);
    feed_client(frame(wire::Welcome{true}), bytes, piece);
    // Chance would seldom frame a definition that compiles.
    if (allow_edits && bytes.starts_with("format")) {
        feed_server(frame(wire::Watch{{1}}), frame(wire::Push{"pushed", std::string{bytes}}) + frame(wire::Revert{}),
                    SIZE_MAX / 2, true);
    }
    return 0;
}
