#pragma once

#include "panels/timeline_graph.hpp"
#include "panels/timeline_popups.hpp"

namespace reckon::ui {

/// The decisions, inputs and scores of the selected and the pinned bots over time, and the controls that move through
/// them.
class TimelinePanel {
public:
    enum class Move : std::uint8_t {
        first,
        previous_change,
        previous_think,
        play,
        next_think,
        next_change,
        last,
        previous_mark,
        next_mark,
    };
    using Popup = TimelinePopups::Popup;

    TimelinePanel() = default;
    TimelinePanel(const TimelinePanel&) = delete;
    TimelinePanel& operator=(const TimelinePanel&) = delete;
    ~TimelinePanel() = default;

    /// Call it in each frame in which the session has a recording. It draws the popups, which a shortcut may open while
    /// the panel is hidden.
    void update(Session& session);
    void draw(Session& session);
    /// Does nothing if there is nowhere to go.
    void move(Session& session, Move move);
    void open(Popup popup) noexcept {
        popups_.open(popup);
        button_offset_ = {};
    }
    /// Pins the selected bot, or unpins it.
    void toggle_pin(Session& session);

    /// What its pane should grow by for the pinned tracks and the plots, in pixels.
    [[nodiscard]] float extra_height() const { return TimelineRows::extra_height(tracks_, plots_.chosen().size()); }
    void set_bookmark_folder(std::filesystem::path folder) { bookmarks_.folder = std::move(folder); }

private:
    void follow(Session& session);
    void draw_controls(Session& session);
    void draw_tools(Session& session);
    /// Zooms and pans, and returns what is then in view.
    TimeAxis steer(Session& session, const Box& box);
    /// Goes to a mark that is clicked, or scrubs.
    void take_mouse(Session& session, const TimeAxis& axis, const Box& marks);
    /// One track that is not pinned needs no name.
    [[nodiscard]] bool has_names(const Session& session) const;
    void draw_track_name(Session& session, std::size_t row, const Box& box);
    void draw_margin(Session& session, const TimelineRows& rows, float left);

    TrackList tracks_;
    Plots plots_;
    Bookmarks bookmarks_;
    TimelineMarks marks_{tracks_, bookmarks_};
    TimelinePopups popups_{tracks_, plots_, bookmarks_};
    std::optional<ImVec2> popup_corner_; ///< None while the panel is hidden.
    ImVec2 button_offset_{};             ///< From there to the button that opened the popup.
    bool holds_a_mark_ = false;
    // In milliseconds from the recording's first think.
    std::optional<double> span_; ///< None: all of it.
    double start_ = 0;
    Time followed_{};
    std::uint64_t source_version_ = 0;
};

} // namespace reckon::ui
