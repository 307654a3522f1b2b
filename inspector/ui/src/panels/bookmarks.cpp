#include "panels/bookmarks.hpp"

#include <reckon/files.hpp>
#include <reckon/internal/text_input.hpp>

#include "load.hpp"
#include "same_moment.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <locale>
#include <sstream>
#include <utility>

namespace reckon::ui {
namespace {

/// Of the bot's latest think at or before a time.
std::optional<Bookmarks::Key> bookmark_key(const Recording& recording, BotId bot, Time time) {
    const std::optional<std::size_t> index = recording.find(bot, time);
    if (!index) {
        return std::nullopt;
    }
    const Result<Snapshot> think = recording.snapshot(bot, *index);
    if (!think) {
        return std::nullopt;
    }
    return Bookmarks::Key{recording.times(bot)[*index], bot, senses_hash(think.value().senses)};
}

bool is_recorded(const Recording& recording, const Bookmarks::Key& key) {
    const std::optional<std::size_t> index = recording.find(key.bot, key.time);
    return index && recording.times(key.bot)[*index] == key.time && bookmark_key(recording, key.bot, key.time) == key;
}

} // namespace

std::filesystem::path Bookmarks::file_of(const Key& key) const {
    return folder / fmt::format("{}_{}_{}", key.bot, key.time.count(), key.senses);
}

void Bookmarks::read_folder(const Recording& recording) {
    namespace fs = std::filesystem;
    std::error_code error;
    for (fs::directory_iterator entry{folder, error}; !error && entry != fs::directory_iterator{};
         entry.increment(error)) {
        std::istringstream name{path_text(entry->path().filename())};
        name.imbue(std::locale::classic());
        Key key;
        std::int64_t milliseconds = 0;
        char separator = 0;
        name >> key.bot >> separator >> milliseconds >> separator >> key.senses;
        key.time = Time{milliseconds};
        if (file_of(key) == entry->path() && is_recorded(recording, key)) {
            constexpr std::size_t longest_note = std::size_t{1} << 20U;
            const Result<std::string> note = detail::read_file(entry->path(), longest_note);
            notes_[key] = note ? note.value() : "";
        }
    }
}

void Bookmarks::update(Session& session) {
    if (std::exchange(source_version_, session.source_version()) == session.source_version()) {
        return;
    }
    read_folder(*session.recording());
    shown_.clear();
    for (const auto& entry : notes_) {
        if (is_recorded(*session.recording(), entry.first)) {
            shown_.push_back(entry.first);
        }
    }
    ++version_;
}

std::optional<Bookmarks::Key> Bookmarks::add_current(Session& session) {
    const std::optional<Key> key = bookmark_key(*session.recording(), *session.bot(), session.time());
    if (key && !std::binary_search(shown_.begin(), shown_.end(), *key)) {
        shown_.insert(std::upper_bound(shown_.begin(), shown_.end(), *key), *key);
        ++version_;
        set_note(session, *key, notes_[*key]);
    }
    return key;
}

void Bookmarks::set_note(Session& session, const Key& key, std::string note) {
    notes_[key] = std::move(note);
    if (folder.empty()) {
        return;
    }
    std::error_code ignored; // Writing the file then fails, and says why.
    std::filesystem::create_directories(folder, ignored);
    if (const Result<> written = replace_file(file_of(key), notes_[key]); !written) {
        session.report({{"this bookmark will be lost when the window closes: " + to_string(written.errors())}});
    }
}

void Bookmarks::remove(Session& session, const Key& key) {
    std::error_code error;
    if (!folder.empty() && std::filesystem::exists(file_of(key), error) &&
        !std::filesystem::remove(file_of(key), error)) {
        session.report({{"cannot remove the bookmark: " + error.message(), path_text(file_of(key))}});
        return;
    }
    std::erase(shown_, key);
    notes_.erase(key);
    ++version_;
}

} // namespace reckon::ui
