#include "panels/why_row.hpp"

#include <reckon/describe.hpp>

#include "panels/wording.hpp"
#include "widgets.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace reckon::ui {
namespace {

std::string reason_text(const Session& session, BehaviorId behavior, const Candidate* candidate) {
    const ThinkView& view = *session.think_view();
    if (candidate == nullptr) {
        const Definition& definition = *view.explanation.definition;
        return fmt::format("no {} to choose from",
                           definition.resolved().behaviors[*definition.index(behavior)].targets);
    }
    if (candidate->verdict == Verdict::chosen) {
        return candidate->running ? "chosen: keeps running" : "chosen: starts now";
    }
    return result_text(view, *candidate);
}

/// A high score that is out of the running should not outshine the winner's.
bool competes(const Candidate& candidate) {
    return candidate.score > 0 && candidate.verdict != Verdict::disabled;
}

void draw_score(const Box& box, const Candidate& candidate, float top_score) {
    const bool chosen = candidate.verdict == Verdict::chosen;
    bar(box, candidate.score / top_score,
        chosen ? faded(color::good, 0.55F) : faded(color::dim, competes(candidate) ? 0.35F : 0.12F));
    const std::string digits = (candidate.score_is_bound ? "<=" : "") + score_text(candidate.score);
    text_at({box.high.x - text_width(digits) - em(0.2F), box.center().y - em(0.5F)}, digits,
            competes(candidate) ? color::text : color::dim);
}

/// A text in lines, at an offset from a row's corner.
struct RowCell {
    std::vector<std::string_view> lines{};
    ImVec2 offset{};
    float width = 0;

    [[nodiscard]] float bottom() const { return offset.y + em(static_cast<float>(lines.size())); }
};

RowCell cell_of(std::string_view words, ImVec2 offset, float width) {
    constexpr std::size_t most_lines = 6;
    return {lines_of(words, width, most_lines), offset, std::max(width, 1.0F)};
}

/// False if it was cut.
bool draw_cell(const RowCell& cell, ImVec2 corner, ImU32 tint) {
    bool whole = true;
    ImVec2 position = plus(corner, cell.offset);
    for (const std::string_view words : cell.lines) {
        whole = text_at(position, words, tint, cell.width) && whole;
        position.y += em();
    }
    return whole;
}

struct RowCells {
    RowCell label{};
    RowCell reason{};
};

/// A result that is too long for its column goes under the name, where it has the whole width.
RowCells lay_out_row(std::string_view label, std::string_view reason, float name_width, float reason_left,
                     float right) {
    const float left = em(1.1F);
    RowCells cells{cell_of(label, {left, 0}, name_width - em(1.4F)),
                   cell_of(reason, {reason_left, 0}, right - reason_left)};
    const auto is_too_wide = [&](std::string_view words) { return text_width(words) > cells.reason.width; };
    if (cells.reason.lines.size() > 2 || std::ranges::any_of(cells.reason.lines, is_too_wide)) {
        cells.reason = cell_of(reason, {2 * left, cells.label.bottom()}, right - 2 * left);
    }
    return cells;
}

/// Within a window's height of what can be seen.
bool is_near_view() {
    const float height = ImGui::GetWindowHeight();
    const float y = ImGui::GetCursorPosY() - ImGui::GetScrollY();
    return y > -height && y < 2 * height;
}

} // namespace

WhyClick draw_why_row(const Session& session, const WhyRow& row, const WhyColumns& columns) {
    const Candidate* candidate = row.candidate;
    const std::string name{session.think_view()->explanation.definition->name(row.behavior)};
    const ImVec2 position = ImGui::GetCursorScreenPos();
    const float width = ImGui::GetContentRegionAvail().x;
    const bool is_wide = width > em(56);
    const std::string_view ask_label = is_wide ? "Why not this?" : "?";
    const float right = width - text_width(ask_label) - 2 * ImGui::GetStyle().FramePadding.x;
    const float reason_left = columns.name_width + em(is_wide ? 8.5F : 5.1F);

    // There may be thousands of rows, so those far out of view keep the height that they last had.
    float& height = *ImGui::GetStateStorage()->GetFloatRef(ImGui::GetID("height"), em());
    std::string label;
    std::string reason;
    RowCells cells;
    if (is_near_view()) {
        label = session.label(name, candidate != nullptr ? candidate->target : std::nullopt);
        label += row.hidden_targets > 0 ? " +" + std::to_string(row.hidden_targets) : "";
        reason = reason_text(session, row.behavior, candidate);
        cells = lay_out_row(label, reason, columns.name_width, reason_left, right - em(0.3F));
        height = std::max(cells.label.bottom(), cells.reason.bottom());
    }
    WhyClick click = blank_row("candidate " + name, row.open, height) ? WhyClick::row : WhyClick::none;
    const bool chosen = candidate != nullptr && candidate->verdict == Verdict::chosen;
    const bool hovered = ImGui::IsItemHovered();
    const bool visible = ImGui::IsItemVisible();
    if (!chosen) {
        ImGui::SameLine();
        ImGui::SetCursorScreenPos(plus(position, {right, 0}));
        if (small_button(ask_label, "Why not this? Finds the smallest change that would make it win.")) {
            click = WhyClick::why_not;
        }
        mark("why not " + name);
    }
    if (!visible) {
        return click;
    }

    if (!row.is_other_target) {
        dot(plus(position, {em(0.45F), em(0.55F)}), em(0.27F), series_color(session.color_index(name)));
    }
    const ImU32 tint = candidate != nullptr && competes(*candidate) ? color::text : color::dim;
    bool whole = draw_cell(cells.label, position, chosen ? color::good : tint);
    if (candidate != nullptr) {
        draw_score({plus(position, {columns.name_width, 0}), plus(position, {reason_left - em(0.6F), em()})},
                   *candidate, columns.top_score);
    }
    whole = draw_cell(cells.reason, position, chosen ? color::good : color::dim) && whole;
    if (cells.label.lines.size() > 1 || cells.reason.lines.size() > 1) {
        mark_text(fmt::format("{}\n{}", label, reason));
    }
    if (hovered && !whole && ImGui::GetIO().MousePos.x < position.x + right) {
        show_tooltip(fmt::format("{}\n{}", label, reason));
    }
    return click;
}

} // namespace reckon::ui
