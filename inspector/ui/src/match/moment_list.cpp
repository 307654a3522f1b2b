#include "match/moment_list.hpp"

#include "widgets.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace reckon::ui {
namespace {

float moment_row_padding() {
    return std::round(em(0.15F));
}

float behavior_dot_width(const MomentRow& row) {
    return row.moment && !row.moment->behavior.empty() ? em(0.85F) : 0;
}

/// An estimate, since measuring thousands of texts would take more than a frame.
std::size_t detail_line_count(const MomentRow& row, float width) {
    const float length = static_cast<float>(row.detail.size()) * em(0.53F);
    return std::min(static_cast<std::size_t>(std::ceil(length / std::max(width, 1.0F))), std::size_t{3});
}

/// False if it was cut.
bool draw_row_detail(const MomentRow& row, ImVec2 position, float width) {
    bool whole = true;
    for (const std::string_view part : lines_of(row.detail, width, detail_line_count(row, width))) {
        whole = text_at(position, part, color::dim, width) && whole;
        position.y += em();
    }
    return whole;
}

struct DrawnCells {
    float left = 0;
    const MomentCell* hovered = nullptr;
};

DrawnCells draw_row_cells(const MomentRow& row, const Box& first_line, bool is_row_hovered) {
    DrawnCells drawn{first_line.high.x};
    for (auto cell = row.cells.rbegin(); cell != row.cells.rend(); ++cell) {
        const float width = text_width(cell->text);
        const float right = drawn.left;
        drawn.left -= std::max(width + em(0.4F), em(3.65F));
        const Box box{{drawn.left, first_line.low.y}, {right, first_line.high.y}};
        const bool leads_on = cell->moment || !cell->search.empty();
        const bool is_hovered = is_row_hovered && box.contains(ImGui::GetIO().MousePos);
        text_at({right - width, box.low.y}, cell->text, leads_on ? color::good : color::dim);
        if (is_hovered && leads_on) {
            line({right - width, box.high.y}, box.high, color::good);
        }
        mark("figure of " + row.title, box);
        drawn.hovered = is_hovered ? &*cell : drawn.hovered;
    }
    return drawn;
}

void draw_heading_row(const MomentRow& row, const Box& box) {
    const Box words{{box.low.x, box.high.y - em(1.3F)}, {box.high.x, box.high.y - em(0.3F)}};
    const bool is_hovered = ImGui::IsWindowHovered() && box.contains(ImGui::GetIO().MousePos);
    const DrawnCells cells = draw_row_cells(row, words, is_hovered);
    text_at(words.low, row.title, color::dim, std::max(cells.left - box.low.x, 1.0F));
    line({box.low.x, box.high.y - em(0.15F)}, {box.high.x, box.high.y - em(0.15F)}, color::grid);
    if (const std::string& tip = cells.hovered != nullptr ? cells.hovered->tip : row.tip; is_hovered && !tip.empty()) {
        show_tooltip(tip);
    }
}

} // namespace

void MomentList::set_rows(std::vector<MomentRow> rows) {
    if (selected_) {
        const MomentRow& old = rows_[*selected_];
        const auto same = std::ranges::find_if(
            rows, [&](const MomentRow& row) { return row.title == old.title && row.moment == old.moment; });
        selected_ = same != rows.end() ? std::optional<std::size_t>{same - rows.begin()} : std::nullopt;
    }
    rows_ = std::move(rows);
    has_moments_ = std::ranges::any_of(rows_, [](const MomentRow& row) { return row.moment.has_value(); });
    tops_.clear();
}

void MomentList::step(Session& session, bool forward) {
    // Going up from the first row wraps to a number past the last.
    const auto next = [&](std::size_t index) { return forward ? index + 1 : index - 1; };
    const std::size_t start = forward ? 0 : rows_.size() - 1;
    for (std::size_t index = selected_ ? next(*selected_) : start; index < rows_.size(); index = next(index)) {
        if (const std::optional<RecordedMoment>& moment = rows_[index].moment) {
            selected_ = index;
            reveals_ = true;
            go_to_moment(session, *moment);
            return;
        }
    }
}

void MomentList::measure(float width) {
    measured_for_ = {width, em()};
    const auto longest = std::ranges::max_element(rows_, {}, [](const MomentRow& row) { return row.time.size(); });
    time_width_ = longest == rows_.end() || longest->time.empty() ? 0 : text_width(longest->time) + em(0.7F);
    const float font = em();
    const float padding = 2 * moment_row_padding();
    tops_.assign(1, 0);
    for (const MomentRow& row : rows_) {
        const std::size_t lines =
            (row.style == MomentRow::Style::note ? 0 : 1) +
            (row.detail.empty() ? 0 : detail_line_count(row, width - time_width_ - behavior_dot_width(row)));
        const float gap = row.style != MomentRow::Style::entry && tops_.size() > 1 ? std::round(font * 0.7F) : 0;
        tops_.push_back(tops_.back() + static_cast<float>(lines) * font + padding + gap);
    }
}

void MomentList::reveal_selected() const {
    if (selected_) {
        const float lowest = tops_[*selected_ + 1] + em() - ImGui::GetWindowHeight();
        ImGui::SetScrollY(std::max(std::min(std::max(ImGui::GetScrollY(), lowest), tops_[*selected_] - em(2)), 0.0F));
    }
}

std::optional<std::string> MomentList::draw(Session& session) {
    if (begin_child("moments")) {
        const ImVec2 origin = ImGui::GetCursorScreenPos();
        const float width = ImGui::GetContentRegionAvail().x - em(0.2F);
        if (tops_.empty() || measured_for_.x != width || measured_for_.y != em()) {
            measure(width);
        }
        if (std::exchange(reveals_, false)) {
            reveal_selected();
        }
        const float bottom = ImGui::GetScrollY() + ImGui::GetWindowHeight();
        const auto first = std::upper_bound(tops_.begin() + 1, tops_.end(), ImGui::GetScrollY()) - tops_.begin() - 1;
        for (auto i = static_cast<std::size_t>(first); i < rows_.size() && tops_[i] < bottom; ++i) {
            const Box box{plus(origin, {0, tops_[i]}), plus(origin, {width, tops_[i + 1]})};
            if (rows_[i].style == MomentRow::Style::entry) {
                draw_entry(session, i, box);
            } else if (rows_[i].style == MomentRow::Style::heading) {
                draw_heading_row(rows_[i], box);
            } else {
                const float height = em(static_cast<float>(detail_line_count(rows_[i], width)));
                draw_row_detail(rows_[i], {box.low.x, box.high.y - moment_row_padding() - height}, width);
            }
        }
        ImGui::SetCursorScreenPos(plus(origin, {0, tops_.back()}));
        ImGui::Dummy({1, 1});
    }
    ImGui::EndChild();
    const MomentCell clicked = std::exchange(clicked_, std::nullopt).value_or(MomentCell{});
    if (clicked.moment) {
        go_to_moment(session, *clicked.moment);
        session.raise = Panel::why;
    }
    return clicked.search.empty() ? std::nullopt : std::optional{clicked.search};
}

void MomentList::draw_entry(Session& session, std::size_t index, const Box& box) {
    const MomentRow& row = rows_[index];
    const IdScope id{index};
    const float spacing = ImGui::GetStyle().ItemSpacing.y;
    ImGui::SetCursorScreenPos(plus(box.low, {0, spacing / 2}));
    const bool is_clicked = blank_row("moment " + row.title, selected_ == index, box.height() - spacing);
    const bool is_hovered = ImGui::IsItemHovered();
    ImVec2 position = plus(box.low, {0, moment_row_padding()});
    const DrawnCells cells = draw_row_cells(row, {position, {box.high.x, position.y + em()}}, is_hovered);
    text_at(position, row.time, color::dim);
    position.x += time_width_;
    if (row.moment && !row.moment->behavior.empty()) {
        dot(plus(position, {em(0.3F), em(0.55F)}), em(0.27F), series_color(session.color_index(row.moment->behavior)));
        position.x += behavior_dot_width(row);
    }
    bool whole = draw_row_detail(row, plus(position, {0, em()}), box.high.x - position.x);
    whole = text_at(position, row.title, color::text, std::max(cells.left - position.x, 1.0F)) && whole;

    if (cells.hovered != nullptr && !cells.hovered->tip.empty()) {
        show_tooltip(cells.hovered->tip);
    } else if (!whole) {
        const auto on_its_line = [](const std::string& words) { return words.empty() ? "" : '\n' + words; };
        tooltip(row.title + on_its_line(row.detail) + on_its_line(row.tip));
    } else {
        tooltip(row.tip);
    }
    if (is_clicked) {
        selected_ = index;
        const bool leads_on = cells.hovered != nullptr && (cells.hovered->moment || !cells.hovered->search.empty());
        clicked_ = leads_on ? *cells.hovered : MomentCell{.moment = row.moment};
    }
}

} // namespace reckon::ui
