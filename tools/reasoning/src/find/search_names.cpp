#include "find/search_names.hpp"

#include <reckon/internal/text.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <charconv>

namespace reckon::detail {
namespace {

constexpr std::size_t most_names_kept = 1024;
constexpr std::size_t most_names_shown = 10;

bool lists_name(const std::vector<std::string>& names, std::string_view name) {
    return std::ranges::find(names, name) != names.end();
}

bool has_words(std::string_view text, std::string_view words) {
    for (; text.size() >= words.size(); text.remove_prefix(1)) {
        if (same_word(text.substr(0, words.size()), words)) {
            return true;
        }
    }
    return false;
}

void keep_name(std::set<std::string>& names, const std::string& name) {
    if (!name.empty() && names.size() < most_names_kept) {
        names.insert(name);
    }
}

/// A suggestion, or else the first few.
std::string other_names_text(const std::string& name, const std::set<std::string>& known) {
    const std::vector<std::string_view> all(known.begin(), known.end());
    if (std::string nearest = suggestion(name, all); !nearest.empty() || all.empty()) {
        return nearest;
    }
    std::vector<std::string> shown(std::min(all.size(), most_names_shown));
    std::ranges::transform(std::span{all}.first(shown.size()), shown.begin(), printable);
    return fmt::format("; it has {}{}", fmt::join(shown, ", "), all.size() > shown.size() ? " and more" : "");
}

} // namespace

SearchNames::SearchNames(const Search& search)
    : search_(search), wants_every_bot_(search.bots.empty() || lists_name(search.bots, any_name)),
      unseen_marks_(search.marks.begin(), search.marks.end()) {
    for (const std::string& word : search.bots) {
        BotId id = 0;
        const char* end = word.data() + word.size();
        const auto read = std::from_chars(word.data(), end, id);
        const bool is_id = read.ec == std::errc{} && read.ptr == end;
        if (is_id) {
            ids_.insert(id);
        }
        unseen_bots_.insert(is_id ? std::to_string(id) : word);
    }
    unseen_bots_.erase(std::string{any_name});
}

bool SearchNames::wants(BotId bot, const std::string& name) const {
    return wants_every_bot_ || ids_.contains(bot) || (!name.empty() && lists_name(search_.bots, name));
}

bool SearchNames::wants(const Mark& mark) const {
    return (lists_name(search_.marks, mark.name) || lists_name(search_.marks, any_name)) &&
           has_words(mark.text, search_.text);
}

void SearchNames::note(const SearchPlan& plan) {
    for (const auto& [name, error] : plan.names) {
        if (const auto [known, is_new] = names_.emplace(name, error); !is_new && known->second) {
            known->second = error;
        }
    }
    has_suited_ = has_suited_ || !plan.error;
    condition_error_ = has_suited_ ? std::nullopt : plan.error;
}

void SearchNames::note_bot(BotId bot, const std::string& name) {
    if (!unseen_bots_.empty()) {
        unseen_bots_.erase(std::to_string(bot));
        if (!name.empty()) {
            unseen_bots_.erase(name);
        }
        keep_name(some_bot_names_, name);
    }
}

void SearchNames::note(const Mark& mark) {
    if (!unseen_marks_.empty()) {
        unseen_marks_.erase(mark.name);
        unseen_marks_.erase(std::string{any_name});
        keep_name(some_mark_names_, mark.name);
    }
}

std::vector<Error> SearchNames::definition_errors() const {
    std::vector<Error> errors;
    for (const auto& [name, error] : names_) {
        if (error && std::ranges::find(errors, *error) == errors.end()) {
            errors.push_back(*error);
        }
    }
    if (condition_error_) {
        errors.push_back(*condition_error_);
    }
    return errors;
}

std::vector<Error> SearchNames::bot_errors() const {
    std::vector<Error> errors;
    errors.reserve(unseen_bots_.size());
    for (const std::string& word : unseen_bots_) {
        errors.push_back({"the recording has no bot " + quote(word) + other_names_text(word, some_bot_names_)});
    }
    return errors;
}

std::vector<std::string> SearchNames::mark_warnings() const {
    if (!unseen_marks_.empty() && some_mark_names_.empty()) {
        return {"the recording has no marks; the host adds them with Workspace::mark"};
    }
    std::vector<std::string> warnings;
    warnings.reserve(unseen_marks_.size());
    for (const std::string& name : unseen_marks_) {
        warnings.push_back("the recording has no mark " + quote(name) + other_names_text(name, some_mark_names_));
    }
    return warnings;
}

} // namespace reckon::detail
