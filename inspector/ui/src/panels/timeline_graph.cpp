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

bool is_under_mouse(const Box& box) {
    return ImGui::IsItemHovered() && !ImGui::IsItemActive() && box.contains(ImGui::GetIO().MousePos);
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

void draw_band(Session& session, const Runs& runs, const Band& band, const Box& box) {
    const std::string& behavior = runs.behaviors[band.behavior];
    const bool wide = box.width() > 4;
    fill({box.low, minus(box.high, {wide ? 1.0F : 0, 0})}, series_color(session.color_index(behavior)));
    const std::string type = band.step_type ? runs.step_types[*band.step_type] : "";
    const std::string step = band.step_type ? fmt::format(" [{}]", type) : "";
    const std::string& shortest = band.step > 0 && band.step_type ? type : behavior;
    if (box.width() > std::min(em(2.6F), text_width(shortest) + em(0.5F)) && box.height() >= em()) {
        const float room = box.width() - em(0.5F);
        const std::array labels{session.label(behavior, band.target) + step, behavior + step};
        const auto fits = std::ranges::find_if(labels, [&](const auto& label) { return text_width(label) <= room; });
        text_at({box.low.x + em(0.25F), box.center().y - em(0.5F)}, fits != labels.end() ? *fits : shortest,
                color::window, room);
    }
    if (is_under_mouse(box)) {
        const std::string ending = band.reason ? ", then " + std::string{to_string(*band.reason)} : "";
        show_tooltip(fmt::format("{}{}\nfrom {} for {}{}", session.label(behavior, band.target),
                                 band.step_type ? fmt::format(", step {}: {}", band.step + 1, type) : "",
                                 time_text(band.from), detail::duration_text(elapsed(band.from, band.to)), ending));
    }
}

/// At most one band for each pixel, however many there are.
void draw_lane(Session& session, const Runs& runs, const std::vector<Band>& lane, const TimeAxis& axis, float top,
               float bottom) {
    // What still runs at the last think goes on to the edge, unless the bot's thinks end long before the others'.
    const auto end_of = [&](const Band& band) {
        const float slack = axis.box.width() / 25;
        return axis.x(band.to) + (band.running ? slack : 0);
    };
    float drawn = axis.box.low.x;
    for (auto band = lane.begin(); drawn < axis.box.high.x; ++band) {
        band = std::partition_point(band, lane.end(), [&](const Band& other) { return end_of(other) <= drawn; });
        if (band == lane.end()) {
            return;
        }
        const float left = std::max(std::floor(axis.x(band->from)), drawn);
        drawn = std::max(std::min(std::floor(end_of(*band)), axis.box.high.x), left + 1);
        draw_band(session, runs, *band, {{left, top}, {drawn, bottom}});
    }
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
        const float x = axis.x(think->time);
        if (!points.empty() && x - points.back().x > em(0.7F)) {
            points.emplace_back(x - 2, points.back().y);
        }
        points.emplace_back(x, think->best[*index]);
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

    float left = plot.low.x + em(0.3F);
    const auto caption = [&](const std::string& words, ImU32 tint) {
        const ImVec2 corner{left, plot.low.y};
        fill(Box{corner, plus(corner, {text_width(words), em()})}.inset(-2), faded(color::well, 0.85F));
        text_at(corner, words, tint);
        left += text_width(words) + em(0.8F);
    };
    caption("score, 0 to " + detail::number_text(top), color::dim);
    for (std::size_t i = 0; i < lines.size(); ++i) {
        if (lines[i].second && !points[i].empty()) {
            caption(lines[i].first, series_color(session.color_index(lines[i].first)));
        }
    }
}

void draw_holes(const Track& track, const TimeAxis& axis, float top) {
    float drawn = axis.box.low.x;
    for (const Track::GapSpan& gap : track.gaps()) {
        const float right = std::min(axis.x(gap.to) + 1, axis.box.high.x);
        const Box box{{std::max(axis.x(gap.from), drawn), top}, {right, axis.box.high.y}};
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

} // namespace

float TimeAxis::x(Time time) const {
    return box.low.x + box.width() * static_cast<float>(std::clamp((offset(time) - start) / span, -1.0, 2.0));
}

Time TimeAxis::time_at(float x) const {
    constexpr double longest = 9e18;
    const double from_origin = start + span * static_cast<double>((x - box.low.x) / box.width());
    return after(origin, Duration{std::llround(std::clamp(from_origin, -longest, longest))});
}

void draw_timeline_graph(Session& session, Track& track, const TimeAxis& axis) {
    const Box& box = axis.box;
    fill(box, color::well, em(0.27F));
    ImGui::GetWindowDrawList()->PushClipRect(box.low, box.high, true);
    draw_ruler(axis);

    const Runs& runs = track.runs();
    const float top = box.low.y + em(1.3F);
    const auto lanes = static_cast<float>(std::max<std::size_t>(runs.lanes.size(), 1));
    const float pitch = std::floor(std::min(em(1.45F), (box.high.y - top) * 0.6F / lanes));
    float y = top;
    for (const std::vector<Band>& lane : runs.lanes) {
        draw_lane(session, runs, lane, axis, y, y + pitch - 2);
        y += pitch;
    }
    if (const Box plot{{box.low.x, y + em(0.3F)}, minus(box.high, {0, em(0.25F)})}; plot.height() > em()) {
        draw_scores(session, track, axis, plot);
    }
    draw_holes(track, axis, top);

    const ImVec2 head{std::floor(axis.x(session.time())), box.low.y};
    line(head, {head.x, box.high.y}, color::window, em(0.27F));
    line(head, {head.x, box.high.y}, color::notice, em(0.12F));
    ImGui::GetWindowDrawList()->AddTriangleFilled(plus(head, {-em(0.35F), 0}), plus(head, {em(0.4F), 0}),
                                                  plus(head, {0, em(0.45F)}), color::notice);
    ImGui::GetWindowDrawList()->PopClipRect();
}

} // namespace reckon::ui
