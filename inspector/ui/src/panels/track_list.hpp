#pragma once

#include "panels/track.hpp"

#include <map>
#include <vector>

namespace reckon::ui {

/// The tracks on the timeline: the selected bot's, that bot's in the compared recording, and the pinned bots'.
class TrackList {
public:
    static constexpr std::size_t most_pins = 6;

    /// The session has a bot.
    void update(Session& session);

    /// From top to bottom. They stay in their places while the user selects among them.
    [[nodiscard]] const std::vector<Track*>& rows() const noexcept { return rows_; }
    /// The bots of the rows, each once.
    [[nodiscard]] const std::vector<BotId>& bots() const noexcept { return bots_; }
    [[nodiscard]] Track& selected(const Session& session) { return tracks_.at({*session.bot(), false}); }

    [[nodiscard]] bool is_pinned(BotId bot) const;
    [[nodiscard]] bool is_full() const noexcept { return pinned_.size() - absent_pins_ >= most_pins; }
    /// It pins no more than `most_pins`.
    void toggle_pin(BotId bot);
    /// Takes a bot's row away, unless the bot is selected.
    void dismiss(BotId bot);

private:
    std::vector<BotId> pinned_;
    std::size_t absent_pins_ = 0;   ///< Of bots that the recording lacks.
    std::optional<BotId> unpinned_; ///< The last bot that was selected without being pinned.
    std::optional<BotId> selected_;
    BotId compared_ = 0; ///< Its id in the other recording.
    std::map<Track::Id, Track> tracks_;
    std::vector<Track*> rows_;
    std::vector<BotId> bots_;
    RenamesPtr renames_;
    std::uint64_t source_version_ = 0;
    std::uint64_t other_version_ = 0;
};

} // namespace reckon::ui
