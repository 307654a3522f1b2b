#include "panels/bookmarks.hpp"

#include <reckon/files.hpp>
#include <reckon/internal/text_input.hpp>

#include "load.hpp"
#include "same_moment.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <exception>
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

Bookmarks::~Bookmarks() {
    try {
        static_cast<void>(write_unsaved());
    } catch (const std::exception&) { // NOLINT(bugprone-empty-catch): no window is left to tell of it.
    }
}

std::filesystem::path Bookmarks::file_of(const Key& key) const {
    return folder / fmt::format("{}_{}_{}", key.bot, key.time.count(), key.senses);
}

bool Bookmarks::read_note(const Key& key) {
    std::error_code error;
    if (folder.empty() || !std::filesystem::exists(file_of(key), error)) {
        return false;
    }
    constexpr std::size_t longest_note = std::size_t{1} << 20U;
    std::string& note = notes_[key];
    if (const Result<std::string> read = detail::read_file(file_of(key), longest_note); read && key != unsaved_) {
        note = read.value();
    }
    return true;
}

Result<> Bookmarks::write_unsaved() {
    const std::optional<Key> key = std::exchange(unsaved_, std::nullopt);
    if (!key || folder.empty()) {
        return {};
    }
    std::error_code ignored; // Writing the file then fails, and says why.
    std::filesystem::create_directories(folder, ignored);
    return replace_file(file_of(*key), notes_[*key]);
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
            read_note(key);
        }
    }
}

void Bookmarks::update(Session& session) {
    if (std::exchange(recording_version_, session.recording_version()) == session.recording_version()) {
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
    if (!key) {
        return key;
    }
    save(session);
    if (!read_note(*key)) {
        set_note(*key, notes_[*key]);
        save(session);
    }
    if (!std::binary_search(shown_.begin(), shown_.end(), *key)) {
        shown_.insert(std::upper_bound(shown_.begin(), shown_.end(), *key), *key);
        ++version_;
    }
    return key;
}

void Bookmarks::set_note(const Key& key, std::string note) {
    notes_[key] = std::move(note);
    unsaved_ = key;
}

void Bookmarks::save(Session& session) {
    if (const Result<> written = write_unsaved(); !written) {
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
    if (unsaved_ == key) {
        unsaved_.reset();
    }
    ++version_;
}

} // namespace reckon::ui
