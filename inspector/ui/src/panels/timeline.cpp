#include "panels/timeline.hpp"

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

using Move = TimelinePanel::Move;

struct Control {
    Move move;
    std::string_view name;
    std::string_view tip;
    /// The icon from left to right: `<` and `>` are triangles, `|` a bar and `*` a dot.
    std::string_view icon;
};

constexpr std::array controls{
    Control{Move::first, "First", "First think (Home)", "|<<"},
    Control{Move::previous_change, "Previous change", "Previous change of decision (Shift+Left)", "*<"},
    Control{Move::previous_think, "Previous think", "Previous think (Left)", "<|"},
    Control{Move::play, "Play", "Play or pause (Space)", ">"},
    Control{Move::next_think, "Next think", "Next think (Right)", "|>"},
    Control{Move::next_change, "Next change", "Next change of decision (Shift+Right)", ">*"},
    Control{Move::last, "Last", "Last think, or catch up with a live stream (End)", ">>|"},
};

void draw_icon(ImVec2 center, std::string_view icon, float height, ImU32 tint) {
    const auto width_of = [&](char part) { return height * (part == '|' ? 0.42F : 0.75F); };
    float left = center.x;
    for (const char part : icon) {
        left -= width_of(part) / 2;
    }
    for (const char part : icon) {
        const Box box{{left, center.y - height / 2}, {left + width_of(part), center.y + height / 2}};
        if (part == '|') {
            fill({box.at(0.2F, 1), box.at(0.8F, 0)}, tint);
        } else if (part == '*') {
            dot(box.center(), height * 0.28F, color::notice);
        } else if (part == '>') {
            ImGui::GetWindowDrawList()->AddTriangleFilled(box.at(0, 1), box.at(1, 0.5F), box.at(0, 0), tint);
        } else {
            ImGui::GetWindowDrawList()->AddTriangleFilled(box.at(1, 1), box.at(1, 0), box.at(0, 0.5F), tint);
        }
        left = box.high.x;
    }
}

void draw_speed(Session& session) {
    ImGui::SetNextItemWidth(em(4.8F));
    const bool open = ImGui::BeginCombo("##speed", (detail::number_text(session.speed) + "x").c_str());
    if (!open) {
        mark("Speed");
        tooltip("Playback speed");
        return;
    }
    for (const float speed : {0.1F, 0.25F, 0.5F, 1.0F, 2.0F, 5.0F, 20.0F}) {
        if (selectable(detail::number_text(speed) + "x", speed == session.speed)) {
            session.speed = speed;
        }
    }
    ImGui::EndCombo();
}

/// Continues the line if this much fits on it.
void same_line_if_room(float width, float gap) {
    ImGui::SameLine(0, gap);
    if (ImGui::GetContentRegionAvail().x < width) {
        ImGui::NewLine();
    }
}

/// A button that stays as wide while the time runs.
bool time_button(const Session& session) {
    const IdScope id{"Go to a time"};
    const Time last = session.recording()->last_time() / 1000 * 1000;
    const float padding = ImGui::GetStyle().FramePadding.x;
    const float width = std::max(text_width(time_text(last) + ".000"), text_width(time_text(session.time())));
    same_line_if_room(width + 2 * padding, em(0.4F));
    const bool clicked = ImGui::Button("##time", {width + 2 * padding, 0});
    text_at(plus(last_item().low, ImGui::GetStyle().FramePadding), time_text(session.time()));
    mark("Go to a time");
    tooltip("Go to a time (J)");
    return clicked;
}

/// Which think this is, or why playing paused at it.
void draw_place(const Session& session, float width) {
    ImGui::AlignTextToFramePadding();
    if (!session.pause_cause().empty()) {
        clipped(session.pause_cause(), color::notice, width);
        return;
    }
    const std::size_t count = session.recording()->times(*session.bot()).size();
    const std::size_t number = session.think_index() ? *session.think_index() + 1 : 0;
    const bool is_roomy = text_width(fmt::format("think {0} of {0}", count)) <= width;
    clipped(is_roomy ? fmt::format("think {} of {}", number, count) : fmt::format("{}/{}", number, count), color::dim,
            width);
}

/// A small cross at the right of a row's name.
bool remove_button(const std::string& name, const Box& box, std::string_view tip) {
    ImGui::SetCursorScreenPos({box.high.x - em(1.1F), box.low.y});
    const Box cross = canvas("remove " + name, {em(1.1F), std::min(em(1.1F), box.height())});
    text_at(plus(cross.low, {em(0.1F), 0}), "×", ImGui::IsItemHovered() ? color::text : color::dim);
    tooltip(tip);
    return ImGui::IsItemDeactivated() && ImGui::IsItemHovered();
}

} // namespace

void TimelinePanel::toggle_pin(Session& session) {
    if (tracks_.is_full() && !tracks_.is_pinned(*session.bot())) {
        open(Popup::pin);
    } else {
        tracks_.toggle_pin(*session.bot());
    }
}

void TimelinePanel::move(Session& session, Move move) {
    if (!session.bot()) {
        return;
    }
    follow(session);
    const BotId bot = *session.bot();
    const Recording& recording = *session.recording();
    const std::size_t next = session.think_index() ? *session.think_index() + 1 : 0;
    const std::vector<std::size_t>& changes = tracks_.selected(session).runs().changes;
    switch (move) {
    case Move::first:
        return session.go_to(bot, 0);
    case Move::previous_change:
        if (const auto here = std::lower_bound(changes.begin(), changes.end(), session.think_index().value_or(0));
            here != changes.begin()) {
            session.go_to(bot, *std::prev(here));
        }
        return;
    case Move::previous_think:
        return session.go_to(bot, std::max<std::size_t>(next, 2) - 2);
    case Move::play:
        if (!session.playing && !session.is_live() && next == recording.times(bot).size()) {
            session.go_to(bot, 0);
        }
        session.playing = !session.playing;
        return;
    case Move::next_think:
        return session.go_to(bot, next);
    case Move::next_change:
        if (const auto change = std::lower_bound(changes.begin(), changes.end(), next); change != changes.end()) {
            session.go_to(bot, *change);
        }
        return;
    case Move::previous_mark:
    case Move::next_mark:
        return marks_.step(session, move == Move::next_mark);
    case Move::last:
        session.go_to(bot, recording.times(bot).size() - 1);
        session.playing = session.is_live();
    }
}

void TimelinePanel::draw_controls(Session& session) {
    for (const Control& control : controls) {
        const IdScope id{control.name};
        const bool is_play = control.move == Move::play;
        if (ImGui::Button("##control", {em(is_play ? 3 : 2), 0})) {
            move(session, control.move);
        }
        mark(control.name);
        tooltip(control.tip);
        draw_icon(last_item().center(), is_play && session.playing ? "||" : control.icon, em(is_play ? 0.8F : 0.62F),
                  is_play ? color::good : color::text);
        ImGui::SameLine(0, em(0.2F));
    }
    ImGui::SameLine();
    draw_speed(session);
    if (time_button(session)) {
        open(Popup::go_to_time);
        button_offset_ = minus(last_item().low, *popup_corner_);
    }
    draw_tools(session);
}

void TimelinePanel::draw_tools(Session& session) {
    struct Tool {
        Popup popup;
        std::string name;
        std::string tip;
    };
    const auto& pauses = session.pause_rule.behaviors;
    const std::array tools{
        Tool{Popup::pin, "Pin", "Keep other bots' tracks on the timeline. K pins the selected bot."},
        Tool{Popup::plot, "Plot", "Draw an input over time (Shift+K)"},
        Tool{Popup::bookmark, "Bookmark", "Bookmark this think, or edit its bookmark (Ctrl+D)"},
        Tool{Popup::pause, pauses.empty() ? "Pause at" : fmt::format("Pause at ({})", pauses.size()),
             pauses.empty() ? "Pause when a behavior starts (Shift+Space)"
                            : "Pauses when one of these starts: " + joined({pauses.begin(), pauses.end()})},
    };
    const float gap = em(0.2F);
    const auto width_of = [&](std::string_view name) {
        return text_width(name) + 2 * ImGui::GetStyle().FramePadding.x + gap;
    };
    float width = span_ ? width_of("Zoom out") : 0;
    for (const Tool& tool : tools) {
        width += width_of(tool.name);
    }

    same_line_if_room(width, em(0.6F));
    const ImVec2 start = ImGui::GetCursorScreenPos();
    const float room = std::max(ImGui::GetContentRegionAvail().x - width + gap, 0.0F);
    if (room > em(3)) {
        draw_place(session, room - em(0.4F));
        ImGui::SameLine();
    }
    ImGui::SetCursorScreenPos(plus(start, {room, 0}));
    if (span_) {
        if (button("Zoom out", "Show the whole recording. Scroll over the timeline to zoom, and right-drag to pan.")) {
            span_.reset();
        }
        ImGui::SameLine(0, gap);
    }
    for (const Tool& tool : tools) {
        if (&tool != tools.data()) {
            ImGui::SameLine(0, gap);
        }
        if (button(tool.name, tool.tip, tool.popup != Popup::bookmark || session.think_index())) {
            open(tool.popup);
            button_offset_ = minus(last_item().low, *popup_corner_);
        }
    }
}

TimeAxis TimelinePanel::steer(Session& session, const Box& box) {
    const Recording& recording = *session.recording();
    const ImGuiIO& io = ImGui::GetIO();
    TimeAxis axis{box, recording.first_time()};
    // A little more than all, so that the last decision has a band too.
    const double whole = std::max(axis.offset(recording.last_time()) * 1.02, 100.0);
    const auto mouse = static_cast<double>((io.MousePos.x - box.low.x) / box.width());
    if (ImGui::IsItemHovered() && io.MouseWheel != 0) {
        const double old = span_.value_or(whole);
        const double span = std::max(old * std::pow(0.75, static_cast<double>(io.MouseWheel)), 50.0);
        start_ += (old - span) * mouse;
        span_ = span < whole || io.MouseWheel > 0 ? std::optional{span} : std::nullopt;
    }
    axis.span = span_.value_or(whole);
    if (ImGui::IsItemHovered() && (io.MouseDown[ImGuiMouseButton_Right] || io.MouseDown[ImGuiMouseButton_Middle])) {
        start_ -= axis.span * static_cast<double>(io.MouseDelta.x / box.width());
    }
    const double now = axis.offset(session.time());
    if (std::exchange(followed_, session.time()) != session.time() && !ImGui::IsItemActive()) {
        const bool in_view = now >= start_ && now <= start_ + axis.span;
        start_ = in_view ? std::max(start_, now - axis.span * 0.95) : now - axis.span / 2;
    }
    start_ = std::clamp(start_, 0.0, std::max(whole - axis.span, 0.0));
    axis.start = start_;
    return axis;
}

void TimelinePanel::take_mouse(Session& session, const TimeAxis& axis, const Box& marks) {
    const ImVec2 mouse = ImGui::GetIO().MousePos;
    if (ImGui::IsItemActivated()) {
        holds_a_mark_ = !marks_.empty() && marks.inset(-2).contains(mouse) && marks_.click(session, axis, mouse.x);
    }
    if (ImGui::IsItemActive() && !holds_a_mark_) {
        session.playing = false;
        session.seek(axis.time_at(std::clamp(mouse.x, axis.box.low.x, axis.box.high.x)));
        followed_ = session.time();
    }
}

void TimelinePanel::draw_track_name(Session& session, std::size_t row, const Box& box) {
    const Track::Id id = tracks_.rows()[row]->id();
    const bool selected = !id.compared && id.bot == session.bot();
    const std::string name = id.compared ? session.other_source().name : session.name_of(id.bot);
    const IdScope scope{row};
    if (selected) {
        fill(box, color::raised, em(0.2F));
    }
    fill({box.low, {box.low.x + em(0.2F), box.high.y}}, series_color(row));
    ImGui::SetCursorScreenPos(box.low);
    const Box label = canvas("track " + name, {box.width() - em(1.1F), box.height()});
    text_at(plus(label.low, {em(0.45F), 0}), name, selected ? color::text : color::dim, label.width() - em(0.45F));
    if (id.compared) {
        tooltip(fmt::format("The selected bot in {}{}", name,
                            session.can_switch_source() ? ". Click to switch to that recording." : ""));
    } else {
        tooltip(name + (selected ? "" : ". Click to select it."));
    }
    if (ImGui::IsItemActivated()) {
        id.compared ? session.switch_source() : session.select_bot(id.bot);
    }
    if (!id.compared && (!selected || tracks_.is_pinned(id.bot)) &&
        remove_button(name, box, selected ? "Unpin it" : "Take it off the timeline")) {
        tracks_.dismiss(id.bot);
    }
}

void TimelinePanel::draw_margin(Session& session, const TimelineRows& rows, float left) {
    const auto beside = [&](const Box& row) { return Box{{left, row.low.y}, {row.low.x - em(0.2F), row.high.y - 1}}; };
    std::optional<Plot> removed;
    for (std::size_t i = 0; i < rows.plots.size(); ++i) {
        const IdScope scope{i};
        if (remove_button(plot_name(session, plots_.chosen()[i]), beside(rows.plots[i]), "Remove this plot")) {
            removed = plots_.chosen()[i];
        }
    }
    if (removed) {
        plots_.toggle(session, *removed);
    }
    for (std::size_t i = 0; i < rows.tracks.size() && has_names(session); ++i) {
        draw_track_name(session, i, beside(rows.tracks[i]));
    }
}

bool TimelinePanel::has_names(const Session& session) const {
    return tracks_.rows().size() > 1 || tracks_.is_pinned(*session.bot());
}

void TimelinePanel::follow(Session& session) {
    tracks_.update(session);
    bookmarks_.update(session);
    marks_.update(session);
    session.pause_rule.other_bots = tracks_.bots();
}

void TimelinePanel::update(Session& session) {
    if (!session.bot()) {
        return;
    }
    follow(session);
    const ImVec2 corner = popup_corner_ ? plus(*popup_corner_, button_offset_) : ImGui::GetCursorScreenPos();
    popups_.draw(session, minus(corner, {0, em(0.2F)}));
    popup_corner_.reset();
}

void TimelinePanel::draw(Session& session) {
    if (!session.bot()) {
        empty_state("No think has been recorded yet.", session.advice_while_empty);
        return;
    }
    if (session.is_elsewhere()) {
        empty_state("The think on screen is not in this recording.", "Back, above Why, returns to the timeline.");
        return;
    }
    if (std::exchange(source_version_, session.source_version()) != session.source_version()) {
        constexpr double live_span = 30'000;
        span_ = session.is_live() ? std::optional{live_span} : std::nullopt;
        start_ = 0;
    }
    popup_corner_ = ImGui::GetCursorScreenPos();
    draw_controls(session);
    follow(session); // Another panel may have just selected a bot.

    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const ImVec2 room = ImGui::GetContentRegionAvail();
    const float plots_margin = plots_.chosen().empty() ? 0 : em(1.3F);
    const float margin = std::floor(has_names(session) ? std::min(em(7), room.x / 4) : plots_margin);
    ImGui::SetCursorScreenPos(plus(corner, {margin, 0}));
    const Box box = canvas("Time", minus(room, {margin, 0}));
    const TimelineRows rows{box, tracks_, plots_.chosen().size(), !marks_.empty()};
    const TimeAxis axis = steer(session, box);
    draw_timeline_graph(session, tracks_, plots_, marks_, axis, rows);
    // These may select another bot, so they come after all that is drawn of the selected one.
    take_mouse(session, axis, rows.marks);
    draw_margin(session, rows, corner.x);
}

} // namespace reckon::ui
