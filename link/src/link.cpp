#include <reckon/link.hpp>

#include "listener.hpp"
#include "service.hpp"
#include "wire.hpp"

namespace reckon {
namespace {

Result<> check_link_options(const LinkHost& host, const LinkOptions& options) {
    if (options.token.size() > detail::wire::most_token_bytes) {
        return Error{"the link's token is longer than 256 bytes"};
    }
    if (options.allow_edits && !host.apply) {
        return Error{"a link that allows edits needs LinkHost::apply"};
    }
    if (options.max_clients < 1 || options.max_clients > 64) {
        return Error{"the link's max_clients must be from 1 to 64, not " + std::to_string(options.max_clients)};
    }
    if (options.queue_bytes < 1024 || options.queue_bytes > std::size_t{64} << 20U) {
        return Error{"the link's queue_bytes must be from 1 KiB to 64 MiB, not " + std::to_string(options.queue_bytes)};
    }
    return {};
}

} // namespace

LinkBot link_bot(const Brain& brain, std::string name) {
    LinkBot bot{brain.bot(), std::move(name)};
    for (const Decision& decision : brain.running()) {
        bot.doing.emplace_back(brain.definition()->name(decision.behavior));
    }
    return bot;
}

struct Link::State {
    State(const DefinitionPtr& definition, LinkHost host, const LinkOptions& options)
        : service(definition, std::move(host), options) {}

    detail::Service service;
    std::unique_ptr<detail::Listener> listener;
};

Result<Link> Link::open(const DefinitionPtr& definition, LinkHost host, const LinkOptions& options) {
    if (const Result<> checked = check_link_options(host, options); !checked) {
        return checked.errors();
    }
    auto state = std::make_unique<State>(definition, std::move(host), options);
    auto listener = detail::Listener::open(state->service);
    if (!listener) {
        return listener.errors();
    }
    state->listener = std::move(listener).value();
    return Link{std::move(state)};
}

Link::Link(std::unique_ptr<State> state) noexcept : state_(std::move(state)) {}
Link::Link(Link&&) noexcept = default;
Link& Link::operator=(Link&&) noexcept = default;
Link::~Link() = default;

void Link::on_think(const Brain& before, Time now, const Senses& senses, const Thought& thought) noexcept {
    if (detail::ClientStreams& streams = state_->service.streams; streams.may_follow(before.bot())) [[unlikely]] {
        streams.on_think(before, now, senses, thought);
    }
}

void Link::on_refusal(const Brain& brain, Time now, const Senses& senses, const Thought& thought) noexcept {
    on_think(brain, now, senses, thought);
}

bool Link::observes(BotId bot) const noexcept {
    return state_->service.streams.may_follow(bot);
}

bool Link::watches(BotId bot) const noexcept {
    return state_->service.streams.watches(bot);
}

void Link::mark(const Mark& event) noexcept {
    state_->service.streams.mark(event);
}

void Link::update(Time now) {
    state_->service.update(now, detail::WallClock::now());
}

void Link::note_reload(const DefinitionPtr& definition) {
    state_->service.edit_queue.note_reload(definition);
}

std::uint16_t Link::port() const noexcept {
    return state_->listener->port();
}

} // namespace reckon
