#include <reckon/input_values.hpp>
#include <reckon/internal/defaults.hpp>
#include <reckon/internal/evaluator.hpp>
#include <reckon/internal/program.hpp>
#include <reckon/internal/text.hpp>

#include "panels/state.hpp"
#include "panels/wording.hpp"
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

/// The value in this think of a duration that names an input.
Duration input_duration(const Snapshot& think, const detail::CompiledBehavior& behavior, Timing timing) {
    InputValues values{think.before, think.senses};
    return values.evaluator().duration(behavior.timings[static_cast<std::size_t>(timing)]);
}

/// The greatest age at which the brain keeps the entry. For a failure, the length of its back-off.
Duration retention(const Snapshot& think, const HistoryEntry& entry) {
    const Definition& definition = *think.before.definition();
    const detail::Program& program = definition.program();
    if (entry.map == HistoryMap::type) {
        return program.keep_type[*definition.index(definition.type(entry.name).value())];
    }
    const auto& behavior = program.behaviors[*definition.index(definition.behavior(entry.name).value())];
    if (entry.map == HistoryMap::failure && behavior.reads_input_for(Timing::retry_after)) {
        const Duration first = input_duration(think, behavior, Timing::retry_after);
        return detail::retry_wait(detail::retry_waits(first, behavior.backs_off), entry.repeats);
    }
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
    // Targets that are out of sight may have one name.
    const IdScope id{std::to_string(target.value_or(0))};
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
            const Duration kept = retention(session.think_view()->shown, entry);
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

/// Its step, and the gates that it fails within their grace.
void draw_progress(const Definition& definition, const RunState& run, Time now) {
    const std::size_t steps =
        definition.resolved().behaviors[*definition.index(definition.behavior(run.behavior).value())].steps.size();
    ImGui::Indent();
    if (steps > 0) {
        clipped(fmt::format("step {} of {}: {}{}", run.step + 1, steps, run.type, run.step_done ? ", done" : ""),
                color::dim);
    }
    for (const auto& [gate, since] : run.failing) {
        clipped(fmt::format("its gate on {} has failed for {}", gate, detail::duration_text(elapsed(since, now))),
                color::dim);
    }
    ImGui::Unindent();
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
        draw_progress(*session.think_view()->shown.before.definition(), run, now);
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
        const Duration max_run = behavior.reads_input_for(Timing::max_run)
                                     ? input_duration(session.think_view()->shown, behavior, Timing::max_run)
                                     : behavior.max_run;
        if (max_run == Duration{} ||
            elapsed(pause.time, run != state.runs.end() ? run->started : now) > behavior.keep_pause) {
            continue;
        }
        if (std::exchange(is_first, false)) {
            heading("Pauses");
            tooltip("The time that earlier runs on a target count towards max_run");
        }
        const Box room = draw_entry(session, pause.behavior, pause.target, true,
                                    detail::duration_text(elapsed(pause.time, now)) + " ago");
        text_at(room.low,
                fmt::format("{} of {} spent", detail::duration_text(pause.spent), detail::duration_text(max_run)),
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
    if (brain.kind()) {
        heading("Kind");
        wrapped(kind_name(brain));
    }
    std::vector<std::string> sets;
    for (const SetId set : brain.definition()->sets()) {
        if (brain.is_enabled(set)) {
            sets.emplace_back(brain.definition()->name(set));
        }
    }
    if (!sets.empty()) {
        heading("Sets that are on");
        wrapped(joined(sets));
    }
    if (!state.sets_off.empty()) {
        heading("Sets of its kind that the host turned off");
        wrapped(joined(state.sets_off));
    }
}

} // namespace reckon::ui
