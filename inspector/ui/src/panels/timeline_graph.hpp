#pragma once

#include "panels/plots.hpp"
#include "panels/time_axis.hpp"
#include "panels/timeline_marks.hpp"
#include "panels/track_list.hpp"

#include <vector>

namespace reckon::ui {

/// How the rows share the height of the timeline's box. Each is as wide as the box.
struct TimelineRows {
    Box marks{}; ///< It has no height while there are none.
    std::vector<Box> tracks{};
    std::vector<Box> plots{};
    Box scores{};

    TimelineRows(const Box& box, const TrackList& track_list, std::size_t plot_count, bool has_marks);

    /// The height that the rows would like beyond that of one track with its scores.
    static float extra_height(const TrackList& track_list, std::size_t plot_count);
};

/// The ruler, the marks, the bands, the gaps, the plots, the score lines and the cursor. The last item is the box.
void draw_timeline_graph(Session& session, TrackList& tracks, Plots& plots, const TimelineMarks& marks,
                         const TimeAxis& axis, const TimelineRows& rows);

} // namespace reckon::ui
