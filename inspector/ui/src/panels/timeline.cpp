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
    ImGui::SetNextItemWidth(em(5));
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

} // namespace

void TimelinePanel::move(Session& session, Move move) const {
    if (!session.bot()) {
        return;
    }
    const BotId bot = *session.bot();
    const Recording& recording = *session.recording();
    const std::size_t next = session.think_index() ? *session.think_index() + 1 : 0;
    const std::vector<std::size_t>& changes = track_.runs().changes;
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
    ImGui::SameLine();
    if (button("Fit", "Show the whole recording. Scroll over the timeline to zoom, and right-drag to pan.",
               span_.has_value())) {
        span_.reset();
    }
    ImGui::SameLine(0, em());
    ImGui::AlignTextToFramePadding();
    const std::size_t count = session.recording()->times(*session.bot()).size();
    const std::size_t number = session.think_index() ? *session.think_index() + 1 : 0;
    clipped(fmt::format("{}   think {} of {}", time_text(session.time()), number, count), color::dim);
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
    if (ImGui::IsItemActive()) {
        session.playing = false;
        session.seek(axis.time_at(std::clamp(io.MousePos.x, box.low.x, box.high.x)));
        followed_ = session.time();
    }
    return axis;
}

void TimelinePanel::update(Session& session) {
    if (session.bot()) {
        track_.update(session);
    }
}

void TimelinePanel::draw(Session& session) {
    if (!session.bot()) {
        empty_state("No think has been recorded yet.", session.advice_while_empty);
        return;
    }
    if (std::exchange(source_version_, session.source_version()) != session.source_version()) {
        constexpr double live_span = 30'000;
        span_ = session.is_live() ? std::optional{live_span} : std::nullopt;
        start_ = 0;
    }
    track_.update(session); // Another panel may have just selected a bot.
    draw_controls(session);
    const Box box = canvas("Time", ImGui::GetContentRegionAvail());
    draw_timeline_graph(session, track_, steer(session, box));
}

} // namespace reckon::ui
