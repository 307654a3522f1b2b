#include "server_session.hpp"

#include <reckon/definition_file.hpp>

#include <algorithm>

namespace reckon::detail {
namespace {

constexpr std::size_t stream_piece_bytes = std::size_t{256} << 10U;
constexpr std::size_t pages_at_once = 16;

/// The protocol has no field for a path, so an error with no line gets its path in its message.
wire::Verdict verdict_of(const EditOutcome& outcome) {
    wire::Verdict verdict{outcome.result.errors(), outcome.changes};
    for (Error& error : verdict.errors) {
        if (error.line == 0) {
            error.message = to_string(Error{.message = error.message, .path = error.path});
        }
    }
    return verdict;
}

} // namespace

ServerSession::ServerSession(Service& service, WallTime now)
    : service_(service), deadline_(now + silence_limit), rate_limit_time_(now), next_ping_(now + ping_interval) {
    // In this order, so that an exception does not leak a client slot.
    wire::append(outbox_, wire::Welcome{service.options.allow_edits});
    stream_ = service.streams.open();
    if (stream_ == nullptr) {
        outbox_.clear();
        dismiss({false, "the server is full: its limit of clients is " + std::to_string(service.options.max_clients)},
                now);
    }
}

ServerSession::~ServerSession() {
    release_slot();
}

void ServerSession::release_slot() noexcept {
    if (stream_ != nullptr) {
        service_.streams.close(*std::exchange(stream_, nullptr));
    }
}

std::size_t ServerSession::most_message_bytes() const noexcept {
    return is_admitted() && service_.options.allow_edits ? wire::most_message_bytes : wire::small_message_bytes;
}

bool ServerSession::has_room() const {
    return inbox_.size() < most_message_bytes() + wire::small_message_bytes;
}

void ServerSession::receive(std::string_view bytes, WallTime /*now*/) {
    if (is_admitted()) {
        inbox_.add(bytes);
    }
}

void ServerSession::advance(WallTime now) {
    try {
        read_messages(now);
    } catch (const wire::Violation& violation) {
        dismiss({true, std::string{"the server cannot read this client: "} + violation.what()}, now);
    }
    if (is_admitted() && now >= deadline_) {
        dismiss({false, "the server heard nothing for a minute"}, now);
    }
}

void ServerSession::read_messages(WallTime now) {
    // Later messages wait until a pending verdict is sent, so a client has one edit under way at most.
    while (is_admitted() && !verdict_ && rate_limit_time_ < now + burst * message_cost) {
        const std::optional<wire::Message> message = inbox_.take_message(most_message_bytes());
        if (!message) {
            return;
        }
        serve(*message);
        deadline_ = now + silence_limit;
        rate_limit_time_ = std::max(rate_limit_time_, now) + (verdict_ ? edit_cost : message_cost);
    }
}

void ServerSession::serve(const wire::Message& message) {
    const auto* push = std::get_if<wire::Push>(&message);
    if (push != nullptr || std::holds_alternative<wire::Revert>(message)) {
        if (!service_.options.allow_edits) {
            throw wire::Violation{"it sent an edit, and the server is read-only"};
        }
        verdict_ = push != nullptr ? service_.edit_queue.push(push->bytes, push->file) : service_.edit_queue.revert();
    } else if (const auto* watch = std::get_if<wire::Watch>(&message)) {
        service_.streams.watch(*stream_, watch->bots);
    } else if (std::holds_alternative<wire::ListBots>(message)) {
        bots_ = bots_ ? bots_ : service_.edit_queue.request_bots();
    } else if (!std::holds_alternative<wire::Ping>(message)) {
        throw wire::Violation{"it sent a message out of turn"};
    }
}

void ServerSession::dismiss(wire::Farewell farewell, WallTime now) {
    wire::append(outbox_, std::move(farewell));
    deadline_ = now + farewell_time;
    inbox_ = {};
    verdict_.reset();
    bots_.reset();
    release_slot();
}

void ServerSession::send(std::string& bytes, WallTime now) {
    // The verdict is read before the definition and sent after it, so the client gets the edited definition first.
    const EditOutcome* const verdict = verdict_ ? verdict_->get() : nullptr;
    if (is_admitted()) {
        send_definition(now);
    }
    if (is_admitted()) {
        if (verdict != nullptr) {
            wire::append(outbox_, verdict_of(*verdict));
            verdict_.reset();
        }
        if (now >= next_ping_) {
            wire::append(outbox_, wire::Ping{});
            next_ping_ = now + ping_interval;
        }
        send_bots();
        send_stream(now);
    }
    bytes += outbox_;
    outbox_.clear();
}

void ServerSession::send_definition(WallTime now) {
    if (const EditQueue::InUse in_use = service_.edit_queue.in_use(); in_use != sent_definition_) {
        sent_definition_ = in_use;
        std::string text = to_toml(in_use.definition->spec());
        if (text.size() > limits::definition_bytes) {
            dismiss({true, "the server's definition takes more than 4 MiB as TOML, too much to stream"}, now);
        } else {
            wire::append(outbox_, wire::Current{in_use.pushed, std::move(text)});
        }
    }
}

void ServerSession::send_bots() {
    const std::vector<LinkBot>* const bots = bots_ ? bots_->get() : nullptr;
    for (std::size_t page = 0; bots != nullptr && page < pages_at_once; ++page) {
        const std::span<const LinkBot> rest = std::span{*bots}.subspan(bots_sent_);
        const std::span<const LinkBot> some = rest.first(std::min(rest.size(), wire::bots_a_page));
        const bool is_last = some.size() == rest.size();
        wire::append(outbox_, wire::BotPage{is_last, {some.begin(), some.end()}});
        bots_sent_ = is_last ? 0 : bots_sent_ + some.size();
        if (is_last) {
            bots_.reset();
            return;
        }
    }
}

void ServerSession::send_stream(WallTime now) {
    const Result<std::string> stream = service_.streams.take(*stream_);
    if (!stream) {
        dismiss({false, "the server " + stream.errors().front().message}, now);
        return;
    }
    for (std::size_t sent = 0; sent < stream.value().size(); sent += stream_piece_bytes) {
        wire::append(outbox_, wire::Stream{stream.value().substr(sent, stream_piece_bytes)});
    }
}

} // namespace reckon::detail
