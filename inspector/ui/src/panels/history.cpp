#include <reckon/internal/program.hpp>
#include <reckon/internal/text.hpp>

#include "panels/state.hpp"
#include "widgets.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

namespace reckon::ui {
namespace {

struct Section {
    HistoryMap map;
    std::string_view title;
    std::string_view tip;
};

constexpr std::array sections{
    Section{HistoryMap::behavior, "By behavior", "When each behavior last stopped: cooldown, history.since_behavior"},
    Section{HistoryMap::type, "By type", "When any behavior of a type last stopped: history.since_type"},
    Section{HistoryMap::context, "By context",
            "When a behavior last stopped on a target: target_cooldown, history.since_context, history.since_target"},
    Section{HistoryMap::failure, "Back-offs",
            "When a behavior last failed or timed out, and how often in a row: retry_after, backoff"},
};

/// The greatest age at which the brain keeps the entry. For a failure, the length of its back-off.
Duration retention(const Definition& definition, const HistoryEntry& entry) {
    const detail::Program& program = definition.program();
    if (entry.map == HistoryMap::type) {
        return program.keep_type[*definition.index(definition.type(entry.name).value())];
    }
    const auto& behavior = program.behaviors[*definition.index(definition.behavior(entry.name).value())];
    if (entry.map == HistoryMap::failure) {
        return behavior.retry_after(entry.repeats);
    }
    return entry.map == HistoryMap::behavior ? behavior.keep_behavior : behavior.keep_context;
}

/// Starts a row with a name and an age, and returns the room to their right.
Box draw_entry(Session& session, const std::string& name, std::optional<TargetId> target, bool is_behavior,
               const std::string& age) {
    const ImVec2 position = ImGui::GetCursorScreenPos();
    const float width = std::min(ImGui::GetContentRegionAvail().x, em(50));
    const std::string label = session.label(name, target);
    if (blank_row("history " + label, false) && is_behavior) {
        session.selection = {name, target};
        session.raise = Panel::why;
    }
    if (is_behavior) {
        dot(plus(position, {em(0.45F), em(0.55F)}), em(0.27F), series_color(session.color_index(name)));
    }
    if (!text_at(plus(position, {em(1.1F), 0}), label, color::text, width * 0.45F - em(1.5F))) {
        tooltip(label);
    }
    text_at(plus(position, {width * 0.45F, 0}), age, color::text, width * 0.22F);
    return {plus(position, {width * 0.68F, 0}), plus(position, {width, em()})};
}

void draw_section(Session& session, const Section& section, const BrainState& state, Time now) {
    std::vector<const HistoryEntry*> entries;
    for (const HistoryEntry& entry : state.history) {
        if (entry.map == section.map) {
            entries.push_back(&entry);
        }
    }
    if (entries.empty() && section.map == HistoryMap::failure) {
        return;
    }
    std::stable_sort(entries.begin(), entries.end(), [](const auto* a, const auto* b) { return a->time > b->time; });
    const IdScope id{section.title};
    heading(section.title);
    tooltip(section.tip);
    if (entries.empty()) {
        text("Nothing has stopped lately.", color::dim);
    }
    ImGuiListClipper clipper;
    clipper.Begin(static_cast<int>(entries.size()), ImGui::GetTextLineHeightWithSpacing());
    while (clipper.Step()) {
        for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; ++i) {
            const HistoryEntry& entry = *entries[static_cast<std::size_t>(i)];
            const Duration age = elapsed(entry.time, now);
            const Duration kept = retention(*session.think_view()->shown.before.definition(), entry);
            const Duration left = std::max(kept - age, Duration{});
            const Box room =
                draw_entry(session, entry.name, entry.target, entry.map != HistoryMap::type,
                           fmt::format("{} ago{}", detail::duration_text(age),
                                       entry.repeats > 0 ? ", x" + std::to_string(entry.repeats + 1) : ""));
            bar(room, static_cast<float>(left.count()) / std::max(static_cast<float>(kept.count()), 1.0F),
                faded(color::good, 0.3F));
            const bool is_over = entry.map == HistoryMap::failure && left == Duration{};
            text_at(plus(room.low, {em(0.3F), 0}), is_over ? "over" : "expires in " + detail::duration_text(left),
                    color::text, room.width() - em(0.3F));
        }
    }
}

void draw_runs(Session& session, const BrainState& state, Time now) {
    heading("Running before this think");
    if (state.runs.empty()) {
        text("Nothing.", color::dim);
    }
    for (const RunState& run : state.runs) {
        const Box room = draw_entry(session, run.behavior, run.target, true,
                                    "for " + detail::duration_text(elapsed(run.started, now)));
        if (run.reported) {
            text_at(room.low, "reported " + std::string{to_string(*run.reported)}, color::dim);
        }
    }
    if (!state.waits.empty()) {
        heading("Waiting out a delay");
    }
    const IdScope id{"waits"};
    for (const WaitState& wait : state.waits) {
        draw_entry(session, wait.behavior, wait.target, true,
                   wait.ready > now ? detail::duration_text(elapsed(now, wait.ready)) + " left" : "ready");
    }
}

/// The pauses that still count: a run has resumed from it, or one that starts now would.
void draw_pauses(Session& session, const BrainState& state, Time now) {
    const Definition& definition = *session.think_view()->shown.before.definition();
    const IdScope id{"pauses"};
    bool is_first = true;
    for (const PauseState& pause : state.pauses) {
        const auto& behavior =
            definition.program().behaviors[*definition.index(definition.behavior(pause.behavior).value())];
        const auto run = std::find_if(state.runs.begin(), state.runs.end(), [&](const RunState& one) {
            return one.behavior == pause.behavior && one.target == pause.target;
        });
        if (behavior.max_run == Duration{} ||
            elapsed(pause.time, run != state.runs.end() ? run->started : now) > behavior.keep_pause) {
            continue;
        }
        if (std::exchange(is_first, false)) {
            heading("Pauses");
            tooltip("The time that earlier runs on a target count towards max_run");
        }
        const Box room = draw_entry(session, pause.behavior, pause.target, true,
                                    detail::duration_text(elapsed(pause.time, now)) + " ago");
        text_at(
            room.low,
            fmt::format("{} of {} spent", detail::duration_text(pause.spent), detail::duration_text(behavior.max_run)),
            color::text, room.width());
    }
}

} // namespace

void draw_history(Session& session) {
    const Snapshot& shown = session.think_view()->shown;
    const Time now = std::max(shown.now, shown.before.clock().value_or(shown.now));
    Brain brain = shown.before;
    brain.clean_history(now);
    const BrainState state = brain.state();

    draw_runs(session, state, now);
    draw_pauses(session, state, now);
    for (const Section& section : sections) {
        draw_section(session, section, state, now);
    }
    if (!state.sets.empty()) {
        heading("Sets that are on");
        std::string names;
        for (const std::string& set : state.sets) {
            names += (names.empty() ? "" : ", ") + set;
        }
        wrapped(names);
    }
}

} // namespace reckon::ui
