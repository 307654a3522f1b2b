#include "panels/bots.hpp"

#include "panels/wording.hpp"
#include "shell/panes.hpp"
#include "shell/remote.hpp"
#include "widgets.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace reckon::ui {

void BotsPanel::update(Session& session) {
    // A think from elsewhere has its own names, which the rows must not keep.
    if (!session.is_elsewhere() || server_ != nullptr) {
        roster_.update(session, query_);
    }
}

void BotsPanel::draw(Session& session) {
    map_.update(session);
    if (std::exchange(focus_search_, false)) {
        ImGui::SetKeyboardFocusHere();
    }
    ImGui::SetNextItemWidth(-1);
    const std::string hint =
        "Search " + (server_ != nullptr ? "the server's bots" : count_text(roster_.rows().size(), "bot"));
    const bool is_entered = input_text("Search", query_, hint.c_str(), ImGuiInputTextFlags_EnterReturnsTrue);
    tooltip("By name, id, kind or what it is doing now (Ctrl+B)");
    if (!query_.empty()) {
        const bool finds_nobody = server_ == nullptr && roster_.found().empty();
        if (button("Find it at any time", "Search the whole recording for this") || (is_entered && finds_nobody)) {
            search_ = std::exchange(query_, {});
        }
    }

    const Box room = rest_of_window();
    const auto divide = room.width() > std::max(room.height(), em(24)) ? split_columns : split_rows;
    const Split split = divide("Bots and map", room, list_share_, em(3), map_.is_used());
    if (begin_region("list", split.first)) {
        draw_list(session);
    }
    ImGui::EndChild();
    if (map_.is_used()) {
        if (begin_region("map", split.second, ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse)) {
            map_.draw(session, roster_);
        }
        ImGui::EndChild();
    }
}

void BotsPanel::select_neighbor(Session& session, bool below) {
    const std::vector<std::size_t>& found = roster_.found();
    const auto is_selected = [&](std::size_t row) { return roster_.rows()[row].id == session.bot(); };
    auto selected = std::find_if(found.begin(), found.end(), is_selected);
    if (selected == found.end()) {
        selected = found.begin();
    } else if (below) {
        ++selected;
    } else if (selected != found.begin()) {
        --selected;
    }
    if (selected != found.end()) {
        session.select_bot(roster_.rows()[*selected].id);
    }
}

void BotsPanel::draw_list(Session& session) {
    if (const ThinkView* view = session.think_view(); view != nullptr && session.is_elsewhere()) {
        const Snapshot& think = view->recorded;
        wrapped(fmt::format("{}: {}", session.name_of(think.before.bot()),
                            doing_text(session, *think.before.definition(), think.thought)));
        wrapped("This think is not in the recording, so what other bots did is not known.", color::dim);
    }
    if (session.is_elsewhere() && server_ == nullptr) {
        return;
    }
    // Long names leave no room for a target, so a few such bots get two lines each.
    constexpr std::size_t few = 8;
    has_two_lines_ = server_ == nullptr && roster_.rows().size() <= few && name_width_ > em(4.5F) &&
                     ImGui::GetWindowWidth() - name_width_ < em(13);
    if (server_ != nullptr) {
        server_->draw_bots(query_, [&](BotId bot, float margin) {
            const std::optional<std::size_t> row = roster_.find(bot);
            if (row) {
                draw_row(session, roster_.refresh_row(session, *row), margin);
            }
            return row.has_value();
        });
        return;
    }
    const std::vector<std::size_t>& found = roster_.found();
    if (found.empty()) {
        wrapped(roster_.rows().empty() ? "No bot has thought yet." : "No bot matches at this time.", color::dim);
        return;
    }
    const float pitch = ImGui::GetTextLineHeightWithSpacing() + (has_two_lines_ ? em() : 0);
    if (std::exchange(revealed_, session.bot()) != session.bot()) {
        const auto selected = std::find_if(found.begin(), found.end(),
                                           [&](std::size_t row) { return roster_.rows()[row].id == session.bot(); });
        const float top = static_cast<float>(selected - found.begin()) * pitch;
        if (selected != found.end()) {
            ImGui::SetScrollY(std::min(top, std::max(ImGui::GetScrollY(), top + pitch - ImGui::GetWindowHeight())));
        }
    }
    ImGuiListClipper clipper;
    clipper.Begin(static_cast<int>(found.size()), pitch);
    while (clipper.Step()) {
        for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; ++i) {
            draw_row(session, roster_.refresh_row(session, found[static_cast<std::size_t>(i)]));
        }
    }
}

void BotsPanel::draw_row(Session& session, const Roster::Row& row, float margin) {
    const IdScope id{std::to_string(row.id)};
    const ImVec2 position = plus(ImGui::GetCursorScreenPos(), {em(0.2F), 0});
    const float width = ImGui::GetContentRegionAvail().x - em(0.2F) - margin;
    if (blank_row("bot " + row.name, row.id == session.bot(), has_two_lines_ ? em(2) : 0)) {
        session.select_bot(row.id);
    }
    const std::string kind = row.brain_kind.value_or("");
    if (ImGui::IsItemHovered()) {
        show_tooltip(fmt::format("{} ({}{}id {})\n{}", row.name, kind.empty() ? "" : kind + ", ",
                                 row.kind.empty() || row.kind == kind ? "" : row.kind + ", ", row.id, row.doing));
    }
    name_width_ = std::min(std::max(name_width_, text_width(row.name)), width * 0.5F);
    text_at(position, row.name, color::text, name_width_);
    float left = name_width_ + em(0.9F);
    kind_width_ = std::max(kind_width_, text_width(kind));
    // What a bot does matters more than its kind, which the tooltip also has.
    if (kind_width_ > 0 && width - left - kind_width_ > (has_two_lines_ ? 0 : em(7))) {
        text_at(plus(position, {name_width_ + em(0.5F), 0}), kind, color::dim);
        left += kind_width_ + em(0.5F);
    }
    if (session.is_elsewhere()) {
        return;
    }
    left = has_two_lines_ ? em(0.3F) : left;
    const ImVec2 doing = plus(position, {left, has_two_lines_ ? em() : 0});
    if (!row.behavior.empty()) {
        dot(plus(doing, {0, em(0.55F)}), em(0.27F), series_color(session.color_index(row.behavior)));
    }
    text_at(plus(doing, {em(0.6F), 0}), row.doing, color::dim, std::max(width - left - em(0.6F), 1.0F));
}

} // namespace reckon::ui
