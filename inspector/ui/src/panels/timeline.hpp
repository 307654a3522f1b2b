#pragma once

#include "panels/timeline_graph.hpp"
#include "panels/track.hpp"

namespace reckon::ui {

/// The selected bot's decisions and scores over time, and the controls that move through them.
class TimelinePanel {
public:
    enum class Move : std::uint8_t { first, previous_change, previous_think, play, next_think, next_change, last };

    /// Call it in each frame in which the session has a recording.
    void update(Session& session);
    void draw(Session& session);
    /// Does nothing if there is nowhere to go.
    void move(Session& session, Move move) const;

private:
    void draw_controls(Session& session);
    /// Zooms, pans and scrubs, and returns what is then in view.
    TimeAxis steer(Session& session, const Box& box);

    Track track_;
    // In milliseconds from the recording's first think.
    std::optional<double> span_; ///< None: all of it.
    double start_ = 0;
    Time followed_{};
    std::uint64_t source_version_ = 0;
};

} // namespace reckon::ui
