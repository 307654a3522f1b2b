#include "attachment.hpp"

#include <reckon/internal/pick_think.hpp>
#include <reckon/internal/text.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <utility>

namespace reckon::cli {

Attachment::Attachment(const LinkAddress& address, std::string token, Duration timeout)
    : name_(to_string(address)), has_token_(!token.empty()), client_(address, std::move(token)), timeout_(timeout) {
    await([&] { return definition_.has_value(); }, "a Reckon server to answer");
}

bool Attachment::poll() {
    LinkNews news = client_.poll(Duration{50});
    stream_ += news.stream;
    if (news.definition) {
        definition_ = std::move(news.definition);
    }
    if (news.bots) {
        bots_ = std::move(news.bots);
    }
    if (!news.verdicts.empty()) {
        verdict_ = std::move(news.verdicts.back());
    }
    return client_.state() == LinkState::connecting || client_.state() == LinkState::connected;
}

void Attachment::await(const std::function<bool()>& has_arrived, const std::string& awaited) {
    const auto start = std::chrono::steady_clock::now();
    for (bool is_alive = true; !has_arrived(); is_alive = poll()) {
        if (!is_alive) {
            const std::string advice = std::string{"; give the server's in RECKON_TOKEN or with --token-file"} +
                                       (has_token_ ? ", or neither if its host gives none" : "");
            refuse(reason() + (reason().find("token") != std::string::npos ? advice : ""), name_);
        }
        if (std::chrono::duration_cast<Duration>(std::chrono::steady_clock::now() - start) > timeout_) {
            refuse(fmt::format("waited {} for {}; --timeout waits longer", detail::duration_text(timeout_), awaited),
                   name_);
        }
    }
}

std::vector<LinkBot> Attachment::bots() {
    bots_.reset();
    client_.request_bots();
    await([&] { return bots_.has_value(); }, "the server's next tick to list the bots");
    return std::move(*bots_);
}

std::vector<Annotation> Attachment::pick(const std::vector<std::string>& words) {
    std::vector<Annotation> known;
    for (LinkBot& bot : bots()) {
        known.push_back({bot.id, std::move(bot.name)});
    }
    std::vector<Annotation> picked;
    for (const std::string& word : words) {
        // A host need not list its bots, and one is then watched by its id alone.
        const Annotation bot =
            known.empty() && parse_id(word) ? Annotation{*parse_id(word)} : pick_named(known, word, "bot", name_);
        if (std::find(picked.begin(), picked.end(), bot) == picked.end()) {
            picked.push_back(bot);
        }
    }
    return picked;
}

void Attachment::watch(const std::vector<Annotation>& bots) {
    std::vector<BotId> ids(bots.size());
    std::transform(bots.begin(), bots.end(), ids.begin(), [](const Annotation& bot) { return bot.id; });
    if (const Result<> watched = client_.watch(std::move(ids)); !watched) {
        refuse(watched.errors().front().message);
    }
}

LinkVerdict Attachment::push(std::string bytes, FileName file) {
    client_.push(std::move(bytes), std::move(file));
    return await_verdict();
}

LinkVerdict Attachment::revert() {
    client_.revert();
    return await_verdict();
}

LinkVerdict Attachment::await_verdict() {
    verdict_.reset();
    await([&] { return verdict_.has_value(); }, "the server's next tick to apply the edit");
    std::vector<Error> errors = verdict_->result.errors();
    for (Error& error : errors) {
        error.file = error.file.empty() ? name_ : error.file;
    }
    return {verdict_->edit, std::move(errors), std::move(verdict_->changes)};
}

void Attachment::follow(const std::function<bool(std::string_view)>& take, const std::string& awaited) {
    await([&] { return take(std::exchange(stream_, {})); }, awaited);
}

std::optional<std::string> Attachment::read() {
    const bool is_alive = client_.state() == LinkState::connected && poll();
    return is_alive || !stream_.empty() ? std::optional{std::exchange(stream_, {})} : std::nullopt;
}

} // namespace reckon::cli
