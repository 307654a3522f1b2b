#pragma once

#include "panels/bookmarks.hpp"
#include "panels/time_axis.hpp"
#include "panels/track_list.hpp"

#include <array>
#include <string>
#include <vector>

namespace reckon::ui {

/// The moments to go to: flips and the host's events of the bots on the timeline, pushes, and bookmarks.
class TimelineMarks {
public:
    /// The later are drawn over the earlier.
    enum class Kind : std::uint8_t { flip, event, push, bookmark };

    struct Entry {
        Kind kind = Kind::flip;
        Time time{};
        std::optional<BotId> bot{}; ///< None for an event of the whole match.
        std::size_t index = 0;      ///< Of the think, or in the list of events, pushes or bookmarks.
        std::size_t count = 1;      ///< Of flips in a row.
    };

    TimelineMarks(TrackList& tracks, const Bookmarks& bookmarks) : tracks_(tracks), bookmarks_(bookmarks) {}

    /// Call it after the tracks and the bookmarks were updated.
    void update(const Session& session);
    [[nodiscard]] bool empty() const;

    /// Goes to the next mark or the previous one, if there is one.
    void step(Session& session, bool forward) const;
    /// Goes to the mark at this point of the strip. False if none is there.
    bool click(Session& session, const TimeAxis& axis, float x) const;
    /// The last item is the axis' box.
    void draw(const Session& session, const TimeAxis& axis, const Box& strip) const;

private:
    void find_flips(const Session& session);
    void find_events(const Session& session);
    /// Not very many, with the one that a click means first.
    [[nodiscard]] std::vector<Entry> marks_at(const Session& session, const TimeAxis& axis, float x) const;
    [[nodiscard]] std::string describe(const Session& session, const Entry& entry) const;
    std::vector<Entry>& list(Kind kind) { return lists_.at(static_cast<std::size_t>(kind)); }

    TrackList& tracks_;
    const Bookmarks& bookmarks_;
    std::array<std::vector<Entry>, 4> lists_; ///< For each kind, by time.

    // What the lists were made from.
    std::uint64_t source_version_ = 0;
    std::vector<BotId> bots_;
    std::vector<std::pair<BotId, std::size_t>> flips_;
    std::size_t events_seen_ = 0;
    std::uint64_t bookmarks_version_ = 0;
};

} // namespace reckon::ui
