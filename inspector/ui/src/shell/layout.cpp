#include "shell/layout.hpp"

#include "panels/state.hpp"
#include "shell/panes.hpp"
#include "widgets.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

namespace reckon::ui {
namespace {

struct Tab {
    std::string_view name;
    std::string_view tip;
};

/// In the order of `Panel`.
constexpr std::array<Tab, 10> tabs{{
    {"Bots", "What each bot is doing, and where (B)"},
    {"Why", "What was chosen, and why the others were not (W)"},
    {"History", "What the bot remembers, and for how long (H)"},
    {"Priorities", "Which priority keeps which from running (P)"},
    {"Timeline", "The bot's decisions and scores over time (L)"},
    {"Tuning", "Edit curves, gates, weights and timings (T)"},
    {"What if", "Move the inputs, and watch the winner change (I)"},
    {"Definition", "Add, rename and remove the definition's parts (D)"},
    {"Find", "Search the whole recording (Ctrl+F)"},
    {"Report", "What went wrong in the recording, and how two recordings differ (R)"},
}};

constexpr std::array right_tabs{
    Panel::tuning, Panel::definition, Panel::what_if, Panel::find, Panel::report,
};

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
    } else if (session.bot() && session.think_view() != nullptr) {
        words = fmt::format("{} at {}", session.name_of(*session.bot()),
                            time_text(session.think_view()->recorded.thought.time));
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

Layout::Shares Layout::enlarged(Panel panel) {
    return panel == Panel::bots ? Shares{.above_timeline = 0.8F, .bots = 0.55F} : Shares{.above_timeline = 0.35F};
}

void Layout::toggle(Panel panel) {
    shares_ = shares_ == enlarged(panel) ? Shares{} : enlarged(panel);
    bring_to_front(panel);
}

void Layout::search_bots() {
    bring_to_front(Panel::bots);
    bots.focus_search();
}

void Layout::begin_search() {
    bring_to_front(Panel::find);
    find_.focus();
}

void Layout::search_for(const std::optional<std::string>& words) {
    if (words) {
        find_.search_for(*words);
        bring_to_front(Panel::find);
        gives_results_keys_ = true;
    }
}

void Layout::select_neighbor(Session& session, bool below) {
    if (results_have_keys_ && results().has_moments()) {
        results().step(session, below);
    } else {
        bots.select_neighbor(session, below);
    }
}

void Layout::bring_to_front(Panel panel) {
    std::erase(raised_, panel);
    raised_.insert(raised_.begin(), panel);
}

void Layout::update(Session& session) {
    tuning_.update(session);
    find_.update(session);
    report.update(session);
    results_have_keys_ = false;
    search_for(bots.take_search());
    if (session.recording() != nullptr) {
        bots.update(session);
        timeline.update(session);
    }
    if (const std::optional<Panel> raised = std::exchange(session.raise, std::nullopt)) {
        bring_to_front(*raised);
        gives_results_keys_ = gives_results_keys_ || raised == Panel::find || raised == Panel::report;
        shares_ = raised == Panel::bots || raised == Panel::timeline ? enlarged(*raised) : shares_;
    }
}

void Layout::draw(Session& session, const Box& box) {
    update(session);
    const bool has_thinks = session.recording() != nullptr;
    const bool right_pane = box.width() >= em(54);
    const bool bots_pane = has_thinks && box.width() >= em(72);
    const bool timeline_pane = has_thinks && box.height() >= em(30);
    const Split columns = split_columns("Beside tuning", box, shares_.beside_tuning, em(25), right_pane);
    const float grown =
        std::clamp(timeline.extra_height() / box.height(), 0.0F, std::max(shares_.above_timeline - 0.5F, 0.0F));
    float above_timeline = shares_.above_timeline - grown;
    const Split rows = split_rows("Above the timeline", columns.first, above_timeline, em(7), timeline_pane);
    if (ImGui::IsItemActive() && timeline_pane) {
        shares_.above_timeline =
            above_timeline + (above_timeline > 0.5F ? timeline.extra_height() / box.height() : 0.0F);
    }
    const Split top = split_columns("Beside the bots", rows.first, shares_.bots, em(8), bots_pane);

    std::vector<Panel> middle{Panel::bots, Panel::why, Panel::history, Panel::priorities, Panel::timeline};
    middle.insert(middle.end(), right_tabs.begin(), right_tabs.end());
    std::erase_if(middle, [&](Panel panel) {
        return (panel == Panel::bots && (bots_pane || !has_thinks)) ||
               (panel == Panel::timeline && (timeline_pane || !has_thinks)) || (panel >= Panel::tuning && right_pane);
    });
    const auto pane = [](const char* id, const Box& pane_box, const auto& draw_inside) {
        if (begin_pane(id, pane_box)) {
            draw_inside();
        }
        ImGui::EndChild();
    };
    if (bots_pane) {
        pane("bots", top.first, [&] { bots.draw(session); });
    }
    if (timeline_pane) {
        pane("timeline", rows.second, [&] { timeline.draw(session); });
    }
    pane("middle", bots_pane ? top.second : top.first, [&] { draw_tabs(session, middle, Panel::why); });
    if (right_pane) {
        pane("right", columns.second,
             [&] { draw_tabs(session, right_tabs, has_thinks ? Panel::tuning : Panel::what_if); });
    }
}

void Layout::draw_tabs(Session& session, std::span<const Panel> panels, Panel usual) {
    const auto raised = std::find_first_of(raised_.begin(), raised_.end(), panels.begin(), panels.end());
    const Panel in_front = raised != raised_.end() ? *raised : usual;
    for (const Panel panel : panels) {
        if (panel != panels.front()) {
            ImGui::SameLine();
        }
        const Tab& entry = tabs.at(static_cast<std::size_t>(panel));
        if (tab(entry.name, panel == in_front, entry.tip)) {
            bring_to_front(panel);
            gives_results_keys_ = panel == Panel::report;
            if (panel == Panel::find) {
                find_.focus();
            }
        }
    }
    if (usual == Panel::why) {
        draw_subject(session);
    }
    const IdScope id{static_cast<std::size_t>(in_front)};
    if (begin_child("panel", {}, false, in_front == Panel::priorities ? ImGuiWindowFlags_HorizontalScrollbar : 0)) {
        draw_panel(session, in_front);
    }
    ImGui::EndChild();
}

void Layout::draw_results(Session& session, Panel panel) {
    // A game's own window keeps the keyboard if it has it.
    if (std::exchange(gives_results_keys_, false) && ImGui::IsWindowFocused(ImGuiFocusedFlags_RootAndChildWindows)) {
        ImGui::SetWindowFocus();
    }
    lists_report_ = panel == Panel::report;
    results_have_keys_ = ImGui::IsWindowFocused(ImGuiFocusedFlags_ChildWindows);
    if (lists_report_) {
        search_for(report.draw(session));
    } else {
        find_.draw(session);
    }
}

void Layout::draw_panel(Session& session, Panel panel) {
    if (panel == Panel::bots) {
        bots.draw(session);
    } else if (panel == Panel::timeline) {
        timeline.draw(session);
    } else if (panel == Panel::tuning) {
        tuning_.draw_tuning(session);
    } else if (panel == Panel::definition) {
        tuning_.draw_definition(session);
    } else if (panel == Panel::what_if) {
        tuning_.draw_what_if(session);
    } else if (panel == Panel::find || panel == Panel::report) {
        draw_results(session, panel);
    } else if (session.think_view() == nullptr) {
        empty_state("There is no think to show yet.", session.bot()
                                                          ? "This bot first thinks later. Press Right to go there."
                                                          : session.advice_while_empty);
    } else if (panel == Panel::why) {
        why_.draw(session);
    } else if (panel == Panel::history) {
        draw_history(session);
    } else {
        draw_priorities(session);
    }
}

} // namespace reckon::ui
