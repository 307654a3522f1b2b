#pragma once

#include "session.hpp"

#include <compare>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace reckon::ui {

/// The thinks that the user has marked. A bookmark belongs to its think and not to a file, so it shows in every
/// recording that has that think: a copy, a renamed one, or a stream that was saved.
class Bookmarks {
public:
    struct Key {
        Time time{};
        BotId bot = 0;
        std::uint64_t senses = 0; ///< Their hash.

        auto operator<=>(const Key&) const = default; // NOLINT(modernize-use-nullptr): a false alarm.
    };

    Bookmarks() = default;
    Bookmarks(const Bookmarks&) = delete;
    Bookmarks& operator=(const Bookmarks&) = delete;
    /// Saves a note that is being typed.
    ~Bookmarks();

    /// Each is a file there, so that several inspectors can share it. Empty: they last as long as this does.
    std::filesystem::path folder;

    /// Call it in each frame in which the session has a recording.
    void update(Session& session);

    /// Those of the session's recording, by time and then by bot.
    [[nodiscard]] const std::vector<Key>& shown() const noexcept { return shown_; }
    [[nodiscard]] const std::string& note(const Key& key) const { return notes_.at(key); }
    /// Rises whenever `shown` changes.
    [[nodiscard]] std::uint64_t version() const noexcept { return version_; }

    /// Bookmarks the session's current think, unless it has a bookmark. None if there is no think to read.
    std::optional<Key> add_current(Session& session);
    /// For the key that `add_current` gave last. Writing waits for the disk, so that is left to `save`.
    void set_note(const Key& key, std::string note);
    void save(Session& session);
    void remove(Session& session, const Key& key);

private:
    [[nodiscard]] std::filesystem::path file_of(const Key& key) const;
    /// False if the bookmark has no file.
    bool read_note(const Key& key);
    Result<> write_unsaved();
    void read_folder(const Recording& recording);

    std::map<Key, std::string> notes_;
    std::optional<Key> unsaved_;
    std::vector<Key> shown_;
    std::uint64_t version_ = 0;
    std::uint64_t recording_version_ = 0;
};

} // namespace reckon::ui
