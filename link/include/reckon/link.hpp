#pragma once

#include <reckon/annotation.hpp>
#include <reckon/definition.hpp>
#include <reckon/result.hpp>
#include <reckon/time.hpp>
#include <reckon/types/link_bot.hpp>
#include <reckon/workspace.hpp>

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

// The server's end of the link, for the inspector and `reckon attach`. See docs/link.md.

namespace reckon {

struct LinkOptions {
    std::uint16_t port = 0;            ///< 0 takes a free one: see `Link::port`.
    std::string address = "127.0.0.1"; ///< A numeric IPv4 or IPv6 address.
    /// The secret that every client must have: up to 256 bytes, and at least 16 off loopback. If it is empty, the link
    /// keeps a random one in a file that only this user can read, where this user's tools find it.
    std::string token{};
    bool allow_edits = false;    ///< Needs `LinkHost::apply`.
    std::size_t max_clients = 4; ///< 1 to 64.
    /// How much of its stream may wait for one client, 1 KiB to 64 MiB. Past it, that client loses thinks.
    std::size_t queue_bytes = std::size_t{1} << 20U;
};

/// What the link asks of the game. Each runs only inside `Link::update`, on its thread, and what it throws comes out
/// of there. Any may be empty.
struct LinkHost {
    /// A `link_bot` for each bot. It runs only when a client asks, and at most four times a second.
    std::function<std::vector<LinkBot>()> bots{};
    /// The name, kind and position of a watched bot or of a target that one senses. None if it is gone or unknown.
    std::function<std::optional<Annotation>(std::uint64_t id)> annotation{};
    /// Makes the bots use an edit, which is valid and keeps all handles: `return reckon::replace(definition, edited);`.
    /// To refuse it, change nothing and return an error, which the client sees.
    std::function<Result<>(const DefinitionPtr& edited)> apply{};
};

/// Listens for clients on a thread of its own, and streams the thinks of the bots that they watch. Make it the
/// observer of every workspace: any number of threads may think at once. It never changes a decision by watching, and
/// no client can make a think or `update` wait for the network.
class Link final : public Observer {
public:
    /// `definition` is the host's own, and not null. The error is for unsafe options, a port that is taken, or a
    /// token file that cannot be made or is open to others.
    static Result<Link> open(const DefinitionPtr& definition, LinkHost host, const LinkOptions& options = {});

    /// No workspace may point to it when it is moved or destroyed. One that was moved from may only be assigned to or
    /// destroyed.
    Link(Link&& other) noexcept;
    Link& operator=(Link&& other) noexcept;
    /// Closes every connection. A pushed definition stays with the bots.
    ~Link() override;

    void on_think(const Brain& before, Time now, const Senses& senses, const Thought& thought) noexcept override;
    void on_refusal(const Brain& brain, Time now, const Senses& senses, const Thought& thought) noexcept override;
    /// False for nearly every bot that no client watches or has lately watched. It takes no lock.
    [[nodiscard]] bool observes(BotId bot) const noexcept override;
    /// True for the bots that a client watches, and very rarely for another. It takes no lock.
    [[nodiscard]] bool watches(BotId bot) const noexcept override;
    /// Sends an event, at the next `update`, to the clients that watch its bot. One of the whole match goes to all.
    /// Any thread may call it, and it takes no lock unless some client may want the event.
    void mark(const Mark& event) noexcept override;

    /// Sends what was watched since the last call, answers clients and applies their edits. Call it once a tick, from
    /// one thread at a time, at a point where the functions of `LinkHost` are safe to run.
    void update(Time now);

    /// For a host that changes its definition without `reload` or `replace`, which `update` notices by itself. The
    /// definition, which is not null, replaces a pushed one and is what a revert goes back to. Call it where you would
    /// call `update`; inside `apply` it does nothing.
    void note_reload(const DefinitionPtr& definition);

    [[nodiscard]] std::uint16_t port() const noexcept;

private:
    struct State;
    explicit Link(std::unique_ptr<State> state) noexcept;

    std::unique_ptr<State> state_;
};

} // namespace reckon
