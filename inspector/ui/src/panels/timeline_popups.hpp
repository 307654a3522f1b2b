#pragma once

#include "panels/bookmarks.hpp"
#include "panels/plots.hpp"
#include "panels/track_list.hpp"

#include <functional>
#include <string>
#include <vector>

namespace reckon::ui {

/// The small windows of the timeline's buttons. One is open at a time.
class TimelinePopups {
public:
    enum class Popup : std::uint8_t { go_to_time, pin, plot, bookmark, pause };

    TimelinePopups(TrackList& tracks, Plots& plots, Bookmarks& bookmarks)
        : tracks_(tracks), plots_(plots), bookmarks_(bookmarks) {}

    /// It opens at the next `draw`. That of a bookmark also makes the bookmark.
    void open(Popup popup) noexcept { wanted_ = popup; }
    /// `corner` is for its bottom left. The session has a bot.
    void draw(Session& session, ImVec2 corner);

private:
    /// Things to turn on and off, by their index in `names_`.
    struct Checklist {
        const char* hint = "";
        std::string full{}; ///< If not empty: why no more can be turned on.
        std::function<bool(std::size_t)> is_on{};
        std::function<void(std::size_t)> toggle{};
    };

    /// False if there is nothing to show.
    bool prepare(Session& session);
    void search();
    /// True if the text has changed.
    bool draw_field(std::string_view name, const char* hint);
    void draw_checklist(const Checklist& list);
    void draw_time(Session& session);
    void draw_bookmark(Session& session);
    void draw_contents(Session& session);

    TrackList& tracks_;
    Plots& plots_;
    Bookmarks& bookmarks_;
    std::optional<Popup> wanted_;
    Popup open_ = Popup::go_to_time;
    bool focus_ = false;
    bool entered_ = false; ///< In this frame.
    std::string typed_;
    std::string error_;
    std::vector<std::string> names_;
    std::vector<std::size_t> found_; ///< The indices of the names that match what is typed.
    std::vector<BotId> bots_;
    std::vector<Plot> possible_plots_;
    Bookmarks::Key bookmark_;
};

} // namespace reckon::ui
