#include "panels/timeline_popups.hpp"

#include "panels/wording.hpp"
#include "widgets.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <set>
#include <utility>

namespace reckon::ui {
namespace {

constexpr float popup_width = 22; // In ems.

/// Those that are on, and then the others.
template <class Item, class All> std::vector<Item> chosen_first(std::vector<Item> chosen, const All& all) {
    std::vector<Item> items = chosen;
    std::copy_if(all.begin(), all.end(), std::back_inserter(items),
                 [&](const Item& item) { return std::find(chosen.begin(), chosen.end(), item) == chosen.end(); });
    return items;
}

/// The recorded thinks can start what an edit has removed, and a push what they have not seen yet.
std::vector<std::string> behaviors_to_pause_at(Session& session) {
    std::vector<DefinitionPtr> definitions{session.document()->definition()};
    for (const DefinitionPtr& recorded : session.recording()->definitions()) {
        definitions.push_back(session.renames()->with_new_names(recorded));
    }
    std::set<std::string> names;
    for (const DefinitionPtr& definition : definitions) {
        for (const BehaviorSpec& behavior : definition->resolved().behaviors) {
            names.insert(behavior.name);
        }
    }
    const auto& chosen = session.pause_rule.behaviors;
    return chosen_first(std::vector<std::string>{chosen.begin(), chosen.end()}, names);
}

bool check_row(const std::string& name, bool on, bool enabled) {
    const ImVec2 position = ImGui::GetCursorScreenPos();
    const bool clicked = blank_row("choose " + name, false);
    const Box square = Box{position, plus(position, {em(), em()})}.inset(em(0.12F));
    outline(square, color::dim);
    if (on) {
        fill(square.inset(em(0.16F)), color::good);
    }
    const float left = position.x + em(1.4F);
    if (!text_at({left, position.y}, name, enabled ? color::text : color::dim, last_item().high.x - left)) {
        tooltip(name);
    }
    return clicked;
}

} // namespace

bool TimelinePopups::prepare(Session& session) {
    typed_.clear();
    error_.clear();
    names_.clear();
    focus_ = true;
    if (open_ == Popup::pin) {
        bots_ = chosen_first(tracks_.bots(), session.recording()->bots());
        for (const BotId bot : bots_) {
            names_.push_back(session.name_of(bot));
        }
    } else if (open_ == Popup::plot) {
        possible_plots_ = chosen_first(plots_.chosen(), possible_plots(session));
        for (const Plot& plot : possible_plots_) {
            names_.push_back(plot_name(session, plot));
        }
    } else if (open_ == Popup::pause) {
        names_ = behaviors_to_pause_at(session);
    } else if (open_ == Popup::bookmark) {
        const std::optional<Bookmarks::Key> key = bookmarks_.add_current(session);
        if (!key) {
            return false;
        }
        bookmark_ = *key;
        typed_ = bookmarks_.note(*key);
    }
    search();
    return true;
}

void TimelinePopups::search() {
    const std::string wanted = lower_case(typed_);
    found_.clear();
    for (std::size_t i = 0; i < names_.size(); ++i) {
        if (lower_case(names_[i]).find(wanted) != std::string::npos ||
            (open_ == Popup::pin && wanted == std::to_string(bots_[i]))) {
            found_.push_back(i);
        }
    }
}

bool TimelinePopups::draw_field(std::string_view name, const char* hint) {
    if (std::exchange(focus_, false)) {
        ImGui::SetKeyboardFocusHere();
    }
    ImGui::SetNextItemWidth(em(popup_width));
    const std::string before = typed_;
    // The field also knows the keypad's Enter, but not one that is pressed after a click elsewhere.
    entered_ = input_text(name, typed_, hint, ImGuiInputTextFlags_EnterReturnsTrue) || pressed(Key::enter);
    return typed_ != before;
}

void TimelinePopups::draw_checklist(const Checklist& list) {
    if (draw_field("Filter", list.hint)) {
        search();
    }
    const float pitch = ImGui::GetTextLineHeightWithSpacing();
    const auto height = static_cast<float>(std::clamp<std::size_t>(names_.size(), 1, 12));
    if (begin_child("choices", {em(popup_width), pitch * height})) {
        if (found_.empty()) {
            text("Nothing matches.", color::dim);
        }
        ImGuiListClipper clipper;
        clipper.Begin(static_cast<int>(found_.size()), pitch);
        while (clipper.Step()) {
            for (int row = clipper.DisplayStart; row < clipper.DisplayEnd; ++row) {
                const std::size_t i = found_[static_cast<std::size_t>(row)];
                const IdScope id{i};
                if (check_row(names_[i], list.is_on(i), list.is_on(i) || list.full.empty())) {
                    list.toggle(i);
                }
            }
        }
    }
    ImGui::EndChild();
    const bool is_refused = !list.full.empty() && !found_.empty() && !list.is_on(found_.front());
    clipped(list.full.empty() ? "Click any, or type and press Enter." : list.full,
            list.full.empty() ? color::dim : color::notice, em(popup_width));
    if (!entered_) {
        return;
    }
    focus_ = found_.empty() || is_refused;
    if (!focus_) {
        // With nothing typed, Enter only ends the choosing.
        if (!typed_.empty()) {
            list.toggle(found_.front());
        }
        ImGui::CloseCurrentPopup();
    }
}

void TimelinePopups::draw_time(Session& session) {
    text("Go to a time");
    if (draw_field("Typed time", "12.5s or 1:30, then Enter")) {
        error_.clear();
    }
    if (entered_) {
        const Result<Time> time = parse_time_in(*session.recording(), typed_);
        if (time) {
            session.playing = false;
            session.seek(time.value());
            ImGui::CloseCurrentPopup();
        } else {
            error_ = time.errors().front().message;
            focus_ = true;
        }
    }
    if (!error_.empty()) {
        clipped(error_, color::bad, em(popup_width));
    }
}

void TimelinePopups::draw_bookmark(Session& session) {
    clipped(fmt::format("Bookmarked {} at {}", session.name_of(bookmark_.bot), time_text(bookmark_.time)), color::text,
            em(popup_width));
    if (draw_field("Note", "A note, if you like")) {
        bookmarks_.set_note(bookmark_, typed_);
    }
    if (button("Done") || entered_) {
        ImGui::CloseCurrentPopup();
    }
    ImGui::SameLine();
    if (button("Remove the bookmark")) {
        bookmarks_.remove(session, bookmark_);
        ImGui::CloseCurrentPopup();
    }
}

void TimelinePopups::draw_contents(Session& session) {
    const auto limit = [](bool reached, std::size_t most) {
        return reached ? fmt::format("There is room for {}. Take one away first.", most) : "";
    };
    auto& pauses = session.pause_rule.behaviors;
    const auto toggle_pause = [&](std::size_t i) {
        if (pauses.erase(names_[i]) == 0) {
            pauses.insert(names_[i]);
        }
    };
    switch (open_) {
    case Popup::go_to_time:
        return draw_time(session);
    case Popup::bookmark:
        return draw_bookmark(session);
    case Popup::pin:
        text("Keep these bots on the timeline");
        return draw_checklist({"Search bots", limit(tracks_.is_full(), TrackList::most_pins),
                               [&](std::size_t i) { return tracks_.is_pinned(bots_[i]); },
                               [&](std::size_t i) { tracks_.toggle_pin(bots_[i]); }});
    case Popup::plot:
        text("Plot these inputs");
        return draw_checklist({"Search inputs", limit(plots_.chosen().size() == Plots::most, Plots::most),
                               [&](std::size_t i) { return plots_.has(possible_plots_[i]); },
                               [&](std::size_t i) { plots_.toggle(session, possible_plots_[i]); }});
    case Popup::pause:
        text("Pause when a bot on the timeline starts");
        draw_checklist(
            {"Search behaviors", {}, [&](std::size_t i) { return pauses.contains(names_[i]); }, toggle_pause});
    }
}

void TimelinePopups::draw(Session& session, ImVec2 corner) {
    constexpr const char* id = "timeline popup";
    if (const std::optional<Popup> wanted = std::exchange(wanted_, std::nullopt)) {
        open_ = *wanted;
        if (prepare(session)) {
            ImGui::OpenPopup(id);
        }
    }
    if (!ImGui::IsPopupOpen(id)) {
        bookmarks_.save(session);
        return;
    }
    const ImGuiViewport& viewport = *ImGui::GetMainViewport();
    corner.x = std::max(std::min(corner.x, viewport.Pos.x + viewport.Size.x - em(popup_width + 2)), viewport.Pos.x);
    const bool fits_above = corner.y - viewport.Pos.y > em(23);
    ImGui::SetNextWindowPos(plus(corner, {0, fits_above ? 0 : em(2)}), ImGuiCond_Always, {0, fits_above ? 1.0F : 0.0F});
    if (!ImGui::BeginPopup(id)) {
        return;
    }
    draw_contents(session);
    ImGui::EndPopup();
}

} // namespace reckon::ui
