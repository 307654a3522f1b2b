#include "session.hpp"

#include <utility>

namespace reckon::ui {
namespace {

/// The one with its id or, since a host may give other ids in each match, with its name.
std::optional<BotId> same_bot_in(const Recording& other, const Recording& own, BotId bot, Time time) {
    if (!other.times(bot).empty()) {
        return bot;
    }
    const std::string name = own.annotation(bot, time).value_or(Annotation{}).name;
    for (const BotId id : other.bots()) {
        if (!name.empty() && other.annotation(id, other.times(id).back()).value_or(Annotation{}).name == name) {
            return id;
        }
    }
    return std::nullopt;
}

} // namespace

void Session::compare_with(Source other) {
    other_source_ = std::move(other);
    ++other_version_;
}

std::optional<BotId> Session::compared_bot() const {
    return bot_ && other_source_.recording ? same_bot_in(*other_source_.recording, *recording(), *bot_, time_)
                                           : std::nullopt;
}

bool Session::has_own_definition() const noexcept {
    return document_ && (!document_->file().empty() || document_->dirty());
}

void Session::set_source_in_place(Source source) {
    const std::optional<BotId> bot = bot_ ? same_bot_in(*source.recording, *recording(), *bot_, time_) : std::nullopt;
    const Time time = time_;
    const auto definitions = source.recording->definitions();
    if (!has_own_definition() && !definitions.empty() && !(document_ && document_->can_redo())) {
        set_document(DefinitionDocument{definitions.back()});
    }
    set_source(std::move(source));
    if (bot) {
        select_bot(*bot);
    }
    seek(time);
}

bool Session::can_switch_source() const noexcept {
    return other_source_.recording && !source_.file.empty();
}

void Session::switch_source() {
    if (can_switch_source()) {
        Source other = other_source_;
        compare_with(source_);
        set_source_in_place(std::move(other));
    }
}

} // namespace reckon::ui
