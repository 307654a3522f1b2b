#include "panels/map_legend.hpp"

#include <reckon/describe.hpp>
#include <reckon/internal/text.hpp>

#include "widgets.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

namespace reckon::ui {
namespace {

float legend_pitch() {
    return std::floor(em(1.15F));
}

float entry_width(const LegendEntry& entry) {
    return text_width(entry.name) + em(1.3F);
}

void draw_entry(ImVec2 corner, const LegendEntry& entry, float width) {
    dot(plus(corner, {em(0.3F), em(0.55F)}), em(0.25F), entry.tint);
    text_at(plus(corner, {em(0.75F), 0}), entry.name, color::dim, std::max(width - em(0.75F), 1.0F));
}

/// In the bottom right corner. Returns its left end.
float draw_map_scale(const Box& box, float scale) {
    const float most = std::clamp(box.width() / 4, 1.0F, em(8)) / scale;
    float length = std::pow(10.0F, std::floor(std::log10(most)));
    for (const float factor : {5.0F, 2.0F}) {
        if (length * factor <= most) {
            length *= factor;
            break;
        }
    }
    const ImVec2 right = minus(box.high, {em(0.2F), em(0.35F)});
    const ImVec2 left = minus(right, {length * scale, 0});
    const ImVec2 up{0, -em(0.3F)};
    const std::array points{plus(left, up), left, right, plus(right, up)};
    polyline(points, color::dim);
    const std::string label = detail::number_text(detail::rounded(static_cast<double>(length), 1));
    const float start = left.x - em(0.3F) - text_width(label);
    text_at({start, box.high.y - legend_pitch()}, label, color::dim);
    mark("scale of " + label, {plus(left, up), right});
    return start;
}

} // namespace

ImU32 score_color(float share) {
    // It gets lighter all the way, so that it also reads without color.
    const std::array<ImVec4, 3> stops{ImVec4{0.33F, 0.33F, 0.72F, 1}, ImVec4{0.2F, 0.7F, 0.62F, 1},
                                      ImVec4{0.99F, 0.91F, 0.25F, 1}};
    const float along = std::clamp(share, 0.0F, 1.0F) * 2;
    const ImVec4& from = stops.at(along < 1 ? 0 : 1);
    const ImVec4& to = stops.at(along < 1 ? 1 : 2);
    const float part = along < 1 ? along : along - 1;
    return ImGui::ColorConvertFloat4ToU32(
        {std::lerp(from.x, to.x, part), std::lerp(from.y, to.y, part), std::lerp(from.z, to.z, part), 1});
}

void draw_score_legend(const Box& box, const std::string& behavior, float best) {
    if (best <= 0) {
        text_at(box.low, behavior + ": all 0", color::dim, box.width());
        return;
    }
    const std::string top = score_text(best);
    const float ramp_width = std::floor(em(1.8F));
    const float rest = ramp_width + text_width("0" + top) + em(0.9F);
    const float name_width = std::max(std::min(text_width(behavior), box.width() - rest), 1.0F);
    text_at(box.low, behavior, color::dim, name_width);
    const ImVec2 zero = plus(box.low, {name_width + em(0.5F), 0});
    text_at(zero, "0", color::dim);
    const ImVec2 ramp{std::floor(zero.x + text_width("0") + em(0.2F)), zero.y};
    for (int step = 0; step < static_cast<int>(ramp_width); ++step) {
        const auto x = static_cast<float>(step);
        fill({plus(ramp, {x, em(0.3F)}), plus(ramp, {x + 1, em(0.8F)})}, score_color(x / (ramp_width - 1)));
    }
    text_at(plus(ramp, {ramp_width + em(0.2F), 0}), top, color::dim);
}

ImU32 kind_color(const std::string& kind, std::size_t index) {
    constexpr std::array<std::pair<std::string_view, ImU32>, 4> named{{{"red", IM_COL32(240, 75, 75, 255)},
                                                                       {"blue", IM_COL32(80, 120, 255, 255)},
                                                                       {"green", IM_COL32(70, 205, 80, 255)},
                                                                       {"yellow", IM_COL32(250, 230, 40, 255)}}};
    for (const auto& [name, tint] : named) {
        if (detail::same_word(kind, name)) {
            return tint;
        }
    }
    return series_color(index);
}

float legend_height() {
    return 2 * legend_pitch();
}

void draw_legend(const Box& box, std::span<const LegendEntry> entries, float scale) {
    ImGui::SetCursorScreenPos(box.low);
    canvas("Legend", minus(box.high, box.low));
    const float scale_start = draw_map_scale(box, scale);
    ImVec2 corner = box.low;
    std::size_t drawn = 0;
    for (; drawn < entries.size(); ++drawn) {
        const float width = entry_width(entries[drawn]);
        if (drawn > 0 && corner.y == box.low.y && corner.x + width > box.high.x + em(0.5F)) {
            corner = {box.low.x, corner.y + legend_pitch()};
        }
        if (corner.y > box.low.y && corner.x + width > scale_start - (drawn + 1 < entries.size() ? em(2) : 0)) {
            break;
        }
        draw_entry(corner, entries[drawn], box.high.x - corner.x);
        corner.x += width;
    }
    if (drawn == entries.size()) {
        tooltip("The kinds in view, and a length in the game's units. A bot is round, and anything else square.");
        return;
    }
    text_at(corner, fmt::format("+{}", entries.size() - drawn), color::dim);
    if (ImGui::IsItemHovered()) {
        ImGui::BeginTooltip();
        for (const LegendEntry& entry : entries) {
            draw_entry(ImGui::GetCursorScreenPos(), entry, entry_width(entry));
            ImGui::Dummy({entry_width(entry), em()});
        }
        ImGui::EndTooltip();
    }
}

} // namespace reckon::ui
