#include "inspector/ui/src/shell/layout.hpp"

#include "inspector/ui/src/panels/state.hpp"
#include "inspector/ui/src/shell/panes.hpp"
#include "inspector/ui/src/widgets.hpp"

#include <array>
#include <utility>

namespace reckon::ui {
namespace {

struct Tab {
    Panel panel;
    std::string_view name;
    std::string_view tip;
};

constexpr std::array middle_tabs{
    Tab{Panel::why, "Why", "What was chosen, and why the others were not (W)"},
    Tab{Panel::history, "History", "What the bot remembers, and for how long (H)"},
    Tab{Panel::priorities, "Priorities", "Which level keeps which from running (P)"},
};

constexpr std::array right_tabs{
    Tab{Panel::tuning, "Tuning", "Edit curves, gates, weights and timings (T)"},
    Tab{Panel::what_if, "What if", "Move the inputs, and watch the winner change (I)"},
};

void draw_tabs(std::span<const Tab> tabs, Panel& in_front) {
    for (const Tab& entry : tabs) {
        if (&entry != tabs.data()) {
            ImGui::SameLine();
        }
        if (tab(entry.name, entry.panel == in_front, entry.tip)) {
            in_front = entry.panel;
        }
    }
}

/// Whose think this is, at the right end of the tabs' line.
void draw_subject(Session& session) {
    std::string words = "Sandbox";
    std::string_view tip = "A new bot with every set on. Set its inputs in What if, or open a recording.";
    const bool visits = !session.visiting().empty();
    if (visits) {
        words = session.visiting();
        tip = "A think from outside the recording";
        ImGui::SameLine(0, em());
        if (small_button("Back", "Leave this think")) {
            session.end_visit();
        }
    } else if (session.bot() && session.moment() != nullptr) {
        words = session.name_of(*session.bot()) + " at " + time_text(session.moment()->recorded.thought.time);
        tip = {};
    } else if (session.recording() != nullptr) {
        return;
    }
    ImGui::SameLine(0, em());
    ImGui::SetCursorPosX(ImGui::GetCursorPosX() + std::max(ImGui::GetContentRegionAvail().x - text_width(words), 0.0F));
    clipped(words, visits ? color::notice : color::dim);
    tooltip(tip);
}

} // namespace

void Layout::draw(Session& session, const Box& box) {
    tuning_.update(session);
    if (const std::optional<Panel> raised = std::exchange(session.raise, std::nullopt)) {
        middle_ = raised == Panel::why || raised == Panel::history || raised == Panel::priorities ? *raised : middle_;
        right_ = raised == Panel::tuning || raised == Panel::what_if ? *raised : right_;
    }
    const bool has_thinks = session.recording() != nullptr;
    const Split columns = split_columns("Beside tuning", box, shares_.beside_tuning, em(14));
    const Split rows = split_rows("Above the timeline", columns.first, shares_.above_timeline, em(6), has_thinks);
    const Split top = split_columns("Beside the bots", rows.first, shares_.bots, em(8), has_thinks);

    const auto pane = [](const char* id, const Box& place, const auto& draw_inside) {
        if (begin_pane(id, place)) {
            draw_inside();
        }
        ImGui::EndChild();
    };
    if (has_thinks) {
        pane("bots", top.first, [&] { bots.draw(session); });
        pane("timeline", rows.second, [&] { timeline.draw(session); });
    }
    pane("middle", has_thinks ? top.second : top.first, [&] { draw_middle(session); });
    pane("right", columns.second, [&] { draw_right(session); });
}

void Layout::draw_middle(Session& session) {
    draw_tabs(middle_tabs, middle_);
    draw_subject(session);
    const IdScope id{static_cast<std::size_t>(middle_)};
    if (begin_child("panel", {}, false, middle_ == Panel::priorities ? ImGuiWindowFlags_HorizontalScrollbar : 0)) {
        if (session.moment() == nullptr) {
            empty_state("There is no think to show yet.", session.bot()
                                                              ? "This bot first thinks later. Press Right to go there."
                                                              : "The first bot that thinks will appear here.");
        } else if (middle_ == Panel::why) {
            why_.draw(session);
        } else if (middle_ == Panel::history) {
            draw_history(session);
        } else {
            draw_priorities(session);
        }
    }
    ImGui::EndChild();
}

void Layout::draw_right(Session& session) {
    draw_tabs(right_tabs, right_);
    const IdScope id{static_cast<std::size_t>(right_)};
    if (begin_child("panel")) {
        if (right_ == Panel::tuning) {
            tuning_.draw_tuning(session);
        } else {
            tuning_.draw_what_if(session);
        }
    }
    ImGui::EndChild();
}

} // namespace reckon::ui
