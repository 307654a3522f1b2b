#pragma once

#include <reckon/handles.hpp>
#include <reckon/result.hpp>
#include <reckon/time.hpp>
#include <reckon/types/link_bot.hpp>
#include <reckon/types/link_change.hpp>

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

// The tool's end of the link. See docs/link.md.

namespace reckon {

struct LinkAddress {
    std::string host = "127.0.0.1"; ///< A name, or a numeric IPv4 or IPv6 address.
    std::uint16_t port = 0;

    bool operator==(const LinkAddress&) const = default;
};

/// Reads `HOST:PORT`, `[IPV6]:PORT`, or a `PORT` on 127.0.0.1.
Result<LinkAddress> parse_link_address(std::string_view text);
[[nodiscard]] std::string to_string(const LinkAddress& address);

/// The first line of `file` if one is given, and else the environment's `RECKON_TOKEN`, or else nothing, which
/// both ends of the link take for the token in this user's own file.
Result<std::string> read_link_token(const std::optional<std::filesystem::path>& file = std::nullopt);

enum class LinkState : std::uint8_t {
    connecting, ///< The first attempt is under way.
    connected,
    retrying, ///< Nobody listens, the server is full, or the connection was lost. It tries twice a second.
    refused,  ///< For good: a wrong token, another version, or something that is no Reckon server.
};

/// The definition that the server's bots use.
struct LinkDefinition {
    std::string text{};  ///< As `to_toml` writes it, so equal specs have equal texts.
    bool pushed = false; ///< A client pushed it, and `revert` would go back to the host's own.

    bool operator==(const LinkDefinition&) const = default;
};

/// The name that errors show for a file's bytes. It is a type of its own so that the two cannot be swapped.
struct FileName {
    explicit FileName(std::string name) : text(std::move(name)) {}

    std::string text;
};

/// The answer to one `push` or `revert`.
struct LinkVerdict {
    std::uint64_t edit = 0; ///< What that call returned.
    /// Success means that the host has applied it. Errors in a definition have their file, line and column. If the
    /// connection was lost first, the error says so, and the next `LinkDefinition` shows what the server has.
    Result<> result{};
    /// What an applied edit removed, and what in it is new to the host.
    std::vector<LinkChange> changes{};
};

/// What arrived during one `poll`.
struct LinkNews {
    /// A connection was made: `stream` begins a new recording, with its header. Start a new `Recording` for it.
    bool new_stream = false;
    /// The next bytes of a recording of the watched bots, cut anywhere, for `Recording::append` or
    /// `Inspector::append`. It has names and positions of the bots and their targets, their refused thinks, a `Gap`
    /// for lost ones, and their marks and those of the whole match.
    std::string stream{};
    std::optional<std::vector<LinkBot>> bots{}; ///< The answer to `request_bots`, by rising id.
    std::optional<LinkDefinition> definition{}; ///< Comes after connecting, and whenever it changes.
    std::vector<LinkVerdict> verdicts{};        ///< Each edit gets exactly one.
};

/// Connects to a `Link`, and again whenever the connection is lost. One thread uses it at a time, and it makes
/// progress only inside `poll`. The server drops a client that has not polled for a minute.
class LinkClient {
public:
    /// With no token it uses the one that a link keeps for this user. The token is never sent.
    explicit LinkClient(LinkAddress address, std::string token = {});
    /// One that was moved from may only be assigned to or destroyed.
    LinkClient(LinkClient&& other) noexcept;
    LinkClient& operator=(LinkClient&& other) noexcept;
    /// It waits for the lookup of a host's name, if one is under way.
    ~LinkClient();

    /// Sends and receives what it can without blocking. Call it once a frame. A program that has no frames gives
    /// `wait`: the longest that it sleeps while nothing happens.
    [[nodiscard]] LinkNews poll(Duration wait = {});

    [[nodiscard]] LinkState state() const noexcept;
    /// Why it is `retrying` or `refused`, such as "nobody is listening"; else empty.
    [[nodiscard]] const std::string& reason() const noexcept;
    /// Whether it is connected to a server that allows edits.
    [[nodiscard]] bool may_edit() const noexcept;

    /// Asks for the list of bots, once. That costs the server a pass over its bots, so ask every few seconds at most.
    /// A request that has no answer yet outlives a lost connection.
    void request_bots();

    /// Streams these bots in place of those before, now and after each reconnection. A bot need not exist yet.
    /// More than `limits::watched_bots` is an error, and changes nothing.
    Result<> watch(std::vector<BotId> bots);

    /// Offers a definition file's bytes, as in `push(bytes, FileName{"bot.toml"})`. Returns the edit's number, from 1.
    /// Unless `may_edit`, the next `poll` has the refusal: an edit never waits for a connection.
    std::uint64_t push(std::string bytes, FileName file);
    /// The same for going back to the host's own definition.
    std::uint64_t revert();

private:
    struct State;

    std::unique_ptr<State> state_;
};

} // namespace reckon
