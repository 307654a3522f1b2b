#include "panels/time_axis.hpp"

#include "widgets.hpp"

#include <algorithm>
#include <cmath>

namespace reckon::ui {

float TimeAxis::x(Time time) const {
    return box.low.x + box.width() * static_cast<float>(std::clamp((offset(time) - start) / span, -1.0, 2.0));
}

Time TimeAxis::time_at(float x) const {
    constexpr double longest = 9e18;
    const double from_origin = start + span * static_cast<double>((x - box.low.x) / box.width());
    return after(origin, Duration{std::llround(std::clamp(from_origin, -longest, longest))});
}

bool is_under_mouse(const Box& box) {
    return box.contains(ImGui::GetIO().MousePos) && ImGui::IsItemHovered() && !ImGui::IsItemActive();
}

void add_held_point(std::vector<ImVec2>& points, ImVec2 point) {
    if (!points.empty() && point.x - points.back().x > em(0.7F)) {
        points.emplace_back(point.x - 2, points.back().y);
    }
    // A level stretch needs only its ends.
    while (points.size() > 1 && points.back().y == point.y && points[points.size() - 2].y == point.y) {
        points.pop_back();
    }
    points.push_back(point);
}

void draw_caption(ImVec2& corner, const std::string& words, ImU32 tint) {
    const float width = text_width(words);
    fill(Box{corner, plus(corner, {width, em()})}.inset(-1), faded(color::well, 0.85F));
    text_at(corner, words, tint);
    corner.x += width + em(0.8F);
}

} // namespace reckon::ui
