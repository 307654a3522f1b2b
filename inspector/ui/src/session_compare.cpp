#include "session.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

namespace reckon::ui {

/// A host may give other ids in each match, so a name counts first, unless several bots have it.
std::optional<BotId> Session::same_bot_in(const Recording& other) const {
    if (!bot_) {
        return std::nullopt;
    }
    const auto last_name = [](const Recording& in, BotId id) {
        return in.annotation(id, in.times(id).back()).value_or(Annotation{}).name;
    };
    const std::string name = last_name(*recording(), *bot_);
    const bool has_id = !other.times(*bot_).empty();
    if (has_id && (shared_names_.contains(name) || last_name(other, *bot_) == name)) {
        return bot_;
    }
    std::vector<BotId> namesakes;
    std::ranges::copy_if(other.bots(), std::back_inserter(namesakes),
                         [&](BotId id) { return !name.empty() && last_name(other, id) == name; });
    if (has_id && namesakes.size() != 1) {
        return bot_;
    }
    return namesakes.empty() ? std::nullopt : std::optional{namesakes.front()};
}

void Session::compare_with(Source other) {
    other_source_ = std::move(other);
    ++other_version_;
}

std::optional<BotId> Session::compared_bot() const {
    return other_source_.recording ? same_bot_in(*other_source_.recording) : std::nullopt;
}

bool Session::has_own_definition() const noexcept {
    return document_ && (!document_->file().empty() || document_->dirty());
}

void Session::set_source_in_place(Source source) {
    const std::optional<BotId> bot = same_bot_in(*source.recording);
    const Time time = time_;
    const auto definitions = source.recording->definitions();
    const bool is_fitted = fitting.status(*this) || fitting.applicable() != nullptr;
    if (!has_own_definition() && !is_fitted && !definitions.empty() && !(document_ && document_->can_redo())) {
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
