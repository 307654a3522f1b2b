#include "panels/timeline_graph.hpp"

#include <reckon/describe.hpp>
#include <reckon/internal/text.hpp>

#include "panels/wording.hpp"
#include "widgets.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

namespace reckon::ui {
namespace {

/// The heights that rows like, in ems.
constexpr float lane_height = 1.3F;
constexpr float plot_height = 2.7F;

float lane_count(const Track& track) {
    return static_cast<float>(std::max<std::size_t>(track.runs().lanes.size(), 1));
}

float lane_count(const TrackList& tracks) {
    float lanes = 0;
    for (const Track* track : tracks.rows()) {
        lanes += lane_count(*track);
    }
    return lanes;
}

/// The least round number of milliseconds that is at least this.
std::int64_t tick_step(double least) {
    constexpr std::array<std::int64_t, 22> steps{
        1,    2,      5,      10,     20,     50,      100,     200,     500,     1000,      2000,
        5000, 10'000, 15'000, 30'000, 60'000, 120'000, 300'000, 600'000, 900'000, 1'800'000, 3'600'000};
    const auto found = std::lower_bound(steps.begin(), steps.end(), least, [](std::int64_t step, double other) {
        return static_cast<double>(step) < other;
    });
    return found != steps.end()
               ? *found
               : steps.back() * static_cast<std::int64_t>(std::ceil(least / static_cast<double>(steps.back())));
}

void draw_ruler(const TimeAxis& axis) {
    const Time last = axis.time_at(axis.box.high.x);
    const float pitch = text_width(time_text(last)) + em(2.5F);
    const Duration step{tick_step(axis.span * static_cast<double>(pitch / std::max(axis.box.width(), pitch)))};
    for (Time tick = axis.time_at(axis.box.low.x) / step * step; tick < last; tick = after(tick, step)) {
        const float x = std::floor(axis.x(tick));
        const std::string label = time_text(tick);
        line({x, axis.box.low.y}, {x, axis.box.high.y}, faded(color::grid, 0.6F));
        if (x >= axis.box.low.x && x + em(0.3F) + text_width(label) < axis.box.high.x) {
            text_at({x + em(0.3F), axis.box.low.y + em(0.1F)}, label, color::dim);
        }
    }
}

/// `bolt on Wolf`. A compared recording has its own names for its ids.
std::string band_label(const Session& session, const Track& track, const Band& band) {
    const std::string& behavior = track.runs().behaviors[band.behavior];
    if (!track.id().compared || !band.target || session.targets_positions(behavior)) {
        return session.label(behavior, band.target);
    }
    const std::string name = track.recording(session)->annotation(*band.target, band.from).value_or(Annotation{}).name;
    return fmt::format("{} on {}", behavior, name.empty() ? std::to_string(*band.target) : name);
}

/// Its label and its tooltip.
void describe_band(Session& session, const Track& track, const Band& band, const Box& box) {
    const Runs& runs = track.runs();
    const std::string& behavior = runs.behaviors[band.behavior];
    const std::string type = band.step_type ? runs.step_types[*band.step_type] : "";
    const std::string step = band.step_type ? fmt::format(" [{}]", type) : "";
    const std::string& shortest = band.step > 0 && band.step_type ? type : behavior;
    if (box.width() > std::min(em(2.6F), text_width(shortest) + em(0.5F)) && box.height() >= em(0.85F)) {
        const float room = box.width() - em(0.5F);
        const std::array labels{band_label(session, track, band) + step, behavior + step};
        const auto fits = std::ranges::find_if(labels, [&](const auto& label) { return text_width(label) <= room; });
        text_at({box.low.x + em(0.25F), box.center().y - em(0.5F)}, fits != labels.end() ? *fits : shortest,
                color::window, room);
    }
    if (is_under_mouse(box)) {
        const std::string ending = band.reason ? ", then " + std::string{to_string(*band.reason)} : "";
        show_tooltip(fmt::format("{}{}\nfrom {} for {}{}\nin the priority {}", band_label(session, track, band),
                                 band.step_type ? fmt::format(", step {}: {}", band.step + 1, type) : "",
                                 time_text(band.from), detail::duration_text(elapsed(band.from, band.to)), ending,
                                 runs.priorities[band.priority].name));
    }
}

/// At most one band for each `least_width` pixels, however many there are. True if the mouse is on one.
bool draw_lane(Session& session, const Track& track, const std::vector<Band>& lane, const TimeAxis& axis,
               const Box& row, float least_width) {
    std::vector<ImU32> colors;
    colors.reserve(track.runs().behaviors.size());
    for (const std::string& behavior : track.runs().behaviors) {
        colors.push_back(series_color(session.color_index(behavior)));
    }
    // What still runs at the last think goes on to the edge, unless the bot's thinks end long before the others'.
    const auto end_of = [&](const Band& band) {
        const float slack = axis.box.width() / 25;
        return axis.x(band.to) + (band.running ? slack : 0);
    };
    float drawn = axis.box.low.x;
    bool is_on_a_band = false;
    for (auto band = lane.begin(); drawn < axis.box.high.x; ++band) {
        const auto is_behind = [&, reached = axis.time_at(drawn)](const Band& other) {
            return other.running ? end_of(other) <= drawn : other.to <= reached;
        };
        // The next band is near, so the search goes out from here and leaves the rest of a long lane untouched.
        std::ptrdiff_t stride = 16;
        for (; stride < lane.end() - band && is_behind(band[stride]); stride *= 2) {
            band += stride;
        }
        band = std::partition_point(band, band + std::min(stride, lane.end() - band), is_behind);
        if (band == lane.end()) {
            break;
        }
        const float left = std::max(std::floor(axis.x(band->from)), drawn);
        drawn = std::max(std::min(std::floor(end_of(*band)), axis.box.high.x), left + least_width);
        const Box box{{left, row.low.y}, {drawn, row.high.y}};
        fill({box.low, minus(box.high, {box.width() > least_width + 3 ? 1.0F : 0, 0})}, colors[band->behavior]);
        if (box.width() > em() || is_under_mouse(box)) {
            describe_band(session, track, *band, box);
        }
        is_on_a_band = is_on_a_band || is_under_mouse(box);
    }
    return is_on_a_band;
}

std::string lane_name(const Runs& runs, std::size_t lane) {
    std::vector<std::string> names;
    for (const LanePriority& priority : runs.priorities) {
        if (priority.lane == lane) {
            names.push_back(priority.name);
        }
    }
    return fmt::format("The lane of the {} {}", names.size() == 1 ? "priority" : "priorities", joined(names));
}

/// The behaviors worth a line, each with whether it stands out: the selected and the running ones come last.
std::vector<std::pair<std::string, bool>> lines_to_draw(const Session& session, const Runs& runs) {
    constexpr std::size_t most_faint = 16;
    std::vector<std::string> bold{session.selection.behavior};
    if (const ThinkView* view = session.think_view()) {
        for (const Decision& decision : view->recorded.thought.active) {
            if (const auto name = view->recorded.before.definition()->name(decision.behavior); name != bold[0]) {
                bold.emplace_back(name);
            }
        }
    }
    std::vector<std::pair<std::string, bool>> lines;
    for (const std::string& behavior : runs.behaviors) {
        if (lines.size() < most_faint && std::find(bold.begin(), bold.end(), behavior) == bold.end()) {
            lines.emplace_back(behavior, false);
        }
    }
    std::reverse(bold.begin(), bold.end());
    for (const std::string& behavior : bold) {
        lines.emplace_back(behavior, true);
    }
    return lines;
}

/// A behavior's line, with x on the screen and y the score. A score holds until the next think.
std::vector<ImVec2> score_line(std::span<const Scores* const> thinks, const std::string& behavior,
                               const TimeAxis& axis) {
    std::vector<ImVec2> points;
    const Definition* definition = nullptr;
    std::optional<std::size_t> index;
    for (const Scores* think : thinks) {
        if (std::exchange(definition, think->definition.get()) != think->definition.get()) {
            const auto handle = definition->behavior(behavior);
            index = handle ? definition->index(handle.value()) : std::nullopt;
        }
        if (!index) {
            continue;
        }
        add_held_point(points, {axis.x(think->time), think->best[*index]});
    }
    return points;
}

void draw_scores(Session& session, Track& track, const TimeAxis& axis, const Box& plot) {
    const auto thinks = track.scores(session, axis.time_at(plot.low.x), axis.time_at(plot.high.x));
    const auto lines = lines_to_draw(session, track.runs());
    std::vector<std::vector<ImVec2>> points;
    float top = 1;
    for (const auto& entry : lines) {
        for (const ImVec2 point : points.emplace_back(score_line(thinks, entry.first, axis))) {
            top = std::max(top, std::ceil(point.y * 2) / 2);
        }
    }
    std::string tip;
    for (std::size_t i = 0; i < lines.size(); ++i) {
        const auto& [behavior, bold] = lines[i];
        float under_mouse = 0;
        for (ImVec2& point : points[i]) {
            under_mouse = point.x <= ImGui::GetIO().MousePos.x ? point.y : under_mouse;
            point.y = plot.at(0, point.y / top).y;
        }
        polyline(points[i], faded(series_color(session.color_index(behavior)), bold ? 1 : 0.28F), bold ? em(0.13F) : 1);
        if (under_mouse > 0) {
            tip.insert(0, fmt::format("\n{}  {}", score_text(under_mouse), behavior));
        }
    }
    if (is_under_mouse(plot)) {
        show_tooltip(
            fmt::format("Scores as recorded, near {}{}", time_text(axis.time_at(ImGui::GetIO().MousePos.x)), tip));
    }

    ImVec2 corner = plus(plot.low, {em(0.3F), 0});
    draw_caption(corner, "score, 0 to " + detail::number_text(top), color::dim);
    for (std::size_t i = 0; i < lines.size(); ++i) {
        if (lines[i].second && !points[i].empty()) {
            draw_caption(corner, lines[i].first, series_color(session.color_index(lines[i].first)));
        }
    }
}

void draw_holes(const Track& track, const TimeAxis& axis, float top, float bottom) {
    float drawn = axis.box.low.x;
    for (const Track::GapSpan& gap : track.gaps()) {
        const float right = std::min(axis.x(gap.to) + 1, axis.box.high.x);
        const Box box{{std::max(axis.x(gap.from), drawn), top}, {right, bottom}};
        if (box.width() < 1) {
            continue;
        }
        drawn = right;
        fill(box, faded(color::well, 0.85F));
        outline(box, faded(color::bad, 0.7F));
        const std::string words = gap.thinks == 0 ? "not watched" : count_text(gap.thinks, "think") + " left out";
        if (box.width() > em(2)) {
            const std::string label = text_width(words) < box.width() ? words : "gap";
            text_at(minus(box.center(), {text_width(label) / 2, em(0.5F)}), label, color::bad);
        }
        if (is_under_mouse(box)) {
            show_tooltip("A gap: " + words);
        }
    }
}

void draw_track(Session& session, const Track& track, const TimeAxis& axis, const Box& row, float least_width) {
    const float pitch = row.height() / lane_count(track);
    float y = row.low.y;
    for (std::size_t lane = 0; lane < track.runs().lanes.size(); ++lane) {
        const Box box{{row.low.x, std::floor(y)},
                      {row.high.x, std::floor(y + pitch) - (pitch > em(1.2F) ? 2.0F : 1.0F)}};
        if (!draw_lane(session, track, track.runs().lanes[lane], axis, box, least_width) && is_under_mouse(box)) {
            show_tooltip(lane_name(track.runs(), lane));
        }
        mark("lane", box);
        y += pitch;
    }
    if (track.recording(session)->times(track.id().bot).empty()) {
        text_at(plus(row.low, {em(0.3F), 0}), "This bot is not in that recording.", color::dim);
    }
}

} // namespace

TimelineRows::TimelineRows(const Box& box, const TrackList& track_list, std::size_t plot_count, bool has_marks) {
    float y = box.low.y + em(1.3F);
    const auto take = [&](float height, float gap) {
        const Box row{{box.low.x, y}, {box.high.x, y + std::max(height, 0.0F)}};
        y = row.high.y + gap;
        return row;
    };
    marks = take(has_marks ? std::floor(em(0.7F)) : 0, has_marks ? em(0.2F) : 0);
    const float gap = em(0.3F);
    const auto graphs = static_cast<float>(plot_count + 1);
    const float room = box.high.y - y - gap * (static_cast<float>(track_list.rows().size()) + graphs);
    const float lanes = lane_count(track_list);
    const float pitch = std::min(em(1.45F), room * lane_height / (lanes * lane_height + graphs * plot_height));
    for (const Track* track : track_list.rows()) {
        tracks.push_back(take(pitch * lane_count(*track), gap));
    }
    const float graph = (room - pitch * lanes) / graphs;
    while (plots.size() < plot_count) {
        plots.push_back(take(graph, gap));
    }
    scores = take(graph, gap);
}

float TimelineRows::extra_height(const TrackList& track_list, std::size_t plot_count) {
    const float lanes = track_list.rows().empty() ? 0 : lane_count(track_list) - lane_count(*track_list.rows().front());
    return em(lanes * lane_height + static_cast<float>(plot_count) * plot_height);
}

void draw_timeline_graph(Session& session, TrackList& tracks, Plots& plots, const TimelineMarks& marks,
                         const TimeAxis& axis, const TimelineRows& rows) {
    const Box& box = axis.box;
    fill(box, color::well, em(0.27F));
    ImGui::GetWindowDrawList()->PushClipRect(box.low, box.high, true);
    draw_ruler(axis);

    // Not every renderer takes more than 65,536 vertices from one window.
    constexpr float most_bands = 5000;
    const float least_width = std::ceil(lane_count(tracks) * box.width() / most_bands);
    for (std::size_t i = 0; i < tracks.rows().size(); ++i) {
        draw_track(session, *tracks.rows()[i], axis, rows.tracks[i], least_width);
    }
    plots.update(session, tracks.rows(), axis);
    for (std::size_t i = 0; i < rows.plots.size(); ++i) {
        plots.draw(session, i, axis, rows.plots[i]);
        line(plus(rows.plots[i].at(0, 0), {0, 1}), plus(rows.plots[i].high, {0, 1}), color::grid);
    }
    if (rows.scores.height() > em()) {
        draw_scores(session, tracks.selected(session), axis, rows.scores);
    }
    for (std::size_t i = 0; i < tracks.rows().size(); ++i) {
        const Box& row = rows.tracks[i];
        draw_holes(*tracks.rows()[i], axis, row.low.y, tracks.rows().size() == 1 ? box.high.y : row.high.y);
    }

    const ImVec2 head{std::floor(axis.x(session.time())), box.low.y};
    line(head, {head.x, box.high.y}, color::window, em(0.27F));
    line(head, {head.x, box.high.y}, color::notice, em(0.12F));
    ImGui::GetWindowDrawList()->AddTriangleFilled(plus(head, {-em(0.35F), 0}), plus(head, {em(0.4F), 0}),
                                                  plus(head, {0, em(0.45F)}), color::notice);
    marks.draw(session, axis, rows.marks);
    ImGui::GetWindowDrawList()->PopClipRect();
}

} // namespace reckon::ui
