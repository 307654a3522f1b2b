#include "client_session.hpp"

#include <reckon/internal/text.hpp>
#include <reckon/internal/text_input.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace reckon::detail {
namespace {

constexpr std::size_t most_unanswered_edits = 16;
/// The most memory for a list of bots: about two million bots with short names.
constexpr std::size_t most_list_bytes = std::size_t{256} << 20U;

std::size_t bytes_held_by(const LinkBot& bot) {
    std::size_t bytes = sizeof bot + bot.name.size();
    for (const std::string& behavior : bot.doing) {
        bytes += sizeof(std::string) + behavior.size();
    }
    return bytes;
}

} // namespace

void ClientSession::begin(WallTime now) {
    stage_ = Stage::welcome;
    heard_ = now;
    next_ping_ = now + ping_interval;
    watch_is_due_ = !watched_.empty();
    has_asked_for_bots_ = false;
}

void ClientSession::lose(std::string reason) {
    close(LinkState::retrying, std::move(reason));
}

void ClientSession::refuse(std::string reason) {
    close(LinkState::refused, std::move(reason));
}

void ClientSession::close(LinkState state, std::string reason) {
    stage_ = Stage::closed;
    state_ = state;
    reason_ = std::move(reason);
    inbox_ = {};
    bots_so_far_ = {};
    list_bytes_ = 0;
    for (const Edit& edit : std::exchange(edits_, {})) {
        news_.verdicts.push_back(
            {edit.number, Error{edit.unsent ? "the connection was lost before the edit was sent"
                                            : "the connection was lost before the server answered, so the edit may "
                                              "or may not be applied"}});
    }
}

void ClientSession::receive(std::string_view bytes, WallTime now) {
    if (!is_open()) {
        return;
    }
    heard_ = now;
    inbox_.add(bytes);
    try {
        while (is_open()) {
            std::optional<wire::Message> message = inbox_.take_message(wire::most_message_bytes);
            if (!message) {
                return;
            }
            read(std::move(*message));
        }
    } catch (const wire::Violation& violation) {
        refuse(std::string{"cannot read the server: "} + violation.what());
    }
}

void ClientSession::advance(WallTime now) {
    if (is_open() && now - heard_ >= silence_limit) {
        lose("the server has not answered for " + duration_text(silence_limit));
    }
}

void ClientSession::read(wire::Message message) {
    if (const auto* farewell = std::get_if<wire::Farewell>(&message)) {
        close(farewell->for_good ? LinkState::refused : LinkState::retrying, printable(farewell->reason));
    } else if (stage_ == Stage::welcome) {
        const auto* welcome = std::get_if<wire::Welcome>(&message);
        if (welcome == nullptr) {
            throw wire::Violation{"its first message is no welcome"};
        }
        stage_ = Stage::connected;
        state_ = LinkState::connected;
        reason_.clear();
        is_editable_ = welcome->may_edit;
        news_.new_stream = true;
    } else if (const auto* stream = std::get_if<wire::Stream>(&message)) {
        news_.stream += stream->bytes;
    } else if (auto* current = std::get_if<wire::Current>(&message)) {
        news_.definition = LinkDefinition{std::move(current->text), current->pushed};
    } else if (auto* page = std::get_if<wire::BotPage>(&message); page != nullptr && has_asked_for_bots_) {
        read_page(std::move(*page));
    } else if (auto* verdict = std::get_if<wire::Verdict>(&message)) {
        read_verdict(std::move(*verdict));
    } else if (!std::holds_alternative<wire::Ping>(message)) {
        throw wire::Violation{"it sent a message out of turn"};
    }
}

void ClientSession::read_page(wire::BotPage page) {
    for (LinkBot& bot : page.bots) {
        list_bytes_ += bytes_held_by(bot);
        bots_so_far_.push_back(std::move(bot));
    }
    if (list_bytes_ > most_list_bytes) {
        throw wire::Violation{"its list of bots takes more than 256 MiB"};
    }
    if (page.is_last) {
        const auto by_id = [](const LinkBot& a, const LinkBot& b) { return a.id < b.id; };
        if (!std::is_sorted(bots_so_far_.begin(), bots_so_far_.end(), by_id)) {
            std::sort(bots_so_far_.begin(), bots_so_far_.end(), by_id);
        }
        news_.bots = std::exchange(bots_so_far_, {});
        list_bytes_ = 0;
        wants_bots_ = false;
        has_asked_for_bots_ = false;
    }
}

void ClientSession::read_verdict(wire::Verdict verdict) {
    if (edits_.empty() || edits_.front().unsent) {
        throw wire::Violation{"it sent a verdict on no edit"};
    }
    for (Error& error : verdict.errors) {
        error.message = printable(error.message);
    }
    news_.verdicts.push_back({edits_.front().number, std::move(verdict.errors), std::move(verdict.changes)});
    edits_.pop_front();
}

void ClientSession::send(std::string& bytes, WallTime now) {
    if (stage_ != Stage::connected) {
        return;
    }
    if (std::exchange(watch_is_due_, false)) {
        wire::append(bytes, wire::Watch{watched_});
    }
    if (wants_bots_ && !std::exchange(has_asked_for_bots_, true)) {
        wire::append(bytes, wire::ListBots{});
    }
    if (!edits_.empty() && edits_.front().unsent) {
        wire::append(bytes, *edits_.front().unsent);
        edits_.front().unsent.reset();
    }
    if (now >= next_ping_) {
        wire::append(bytes, wire::Ping{});
        next_ping_ = now + ping_interval;
    }
}

Result<> ClientSession::watch(std::vector<BotId> bots) {
    std::sort(bots.begin(), bots.end());
    bots.erase(std::unique(bots.begin(), bots.end()), bots.end());
    if (bots.size() > limits::watched_bots) {
        return Error{fmt::format("a client may watch {} bots at once, not {}", limits::watched_bots, bots.size())};
    }
    watch_is_due_ = watch_is_due_ || bots != watched_;
    watched_ = std::move(bots);
    return {};
}

std::uint64_t ClientSession::push(std::string bytes, FileName file) {
    if (bytes.size() > limits::definition_bytes) {
        news_.verdicts.push_back({++edits_made_, too_large(file.text, limits::definition_bytes)});
        return edits_made_;
    }
    return edit(wire::Push{std::move(file.text), std::move(bytes)});
}

std::uint64_t ClientSession::revert() {
    return edit(wire::Revert{});
}

std::uint64_t ClientSession::edit(wire::Message message) {
    const std::uint64_t number = ++edits_made_;
    if (stage_ != Stage::connected) {
        news_.verdicts.push_back({number, Error{"there is no connection to the server"}});
    } else if (!is_editable_) {
        news_.verdicts.push_back({number, Error{"the server is read-only: its host does not allow edits"}});
    } else if (edits_.size() >= most_unanswered_edits) {
        news_.verdicts.push_back({number, Error{"too many edits are waiting for the server's answer"}});
    } else {
        edits_.push_back({number, std::move(message)});
    }
    return number;
}

bool ClientSession::has_news() const noexcept {
    return news_.new_stream || !news_.stream.empty() || news_.bots || news_.definition || !news_.verdicts.empty();
}

LinkNews ClientSession::take_news() {
    return std::exchange(news_, {});
}

} // namespace reckon::detail
