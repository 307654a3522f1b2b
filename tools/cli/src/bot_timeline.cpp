#include "bot_timeline.hpp"

#include <reckon/describe.hpp>
#include <reckon/internal/pick_think.hpp>
#include <reckon/internal/run_key.hpp>
#include <reckon/internal/text.hpp>

#include "think_json.hpp"
#include "timeline.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <ostream>

namespace reckon::cli {
namespace {

/// A decision with its target's name, as `reckon why` gives it for the bot's think at `index`.
struct ThinkLabels {
    const Recording& recording;
    BotId bot{};
    std::size_t index{};

    [[nodiscard]] std::string of(const Definition& definition, const Decision& decision) const {
        if (!decision.target) {
            return label(definition, decision);
        }
        const Result<Snapshot> think = recording.snapshot(bot, index);
        return label(definition, decision, think ? TargetNames{think.value().annotations} : TargetNames{});
    }

    /// For what stops: its target may have despawned since, and another may have the id.
    [[nodiscard]] ThinkLabels previous() const { return {recording, bot, index == 0 ? 0 : index - 1}; }
};

/// The rows of one think. A run that goes on gets a "keep" row, unless the timeline already shows it in `shown`.
std::vector<Row> event_rows(const RecordedThought& recorded, const RecordedThought* shown, const ThinkLabels& labels) {
    const Definition& definition = *recorded.definition;
    const Thought& thought = recorded.thought;
    std::vector<Row> rows;
    const auto add = [&](const char* event, const Decision& decision, std::string_view detail) {
        rows.push_back({"", event, labels.of(definition, decision), std::string{detail}});
    };
    for (const Stop& stop : thought.stopped) {
        rows.push_back(
            {"", "stop", labels.previous().of(definition, stop.decision), std::string{to_string(stop.reason)}});
    }
    for (const Decision& decision : thought.active) {
        const detail::RunKey run = detail::run_key(definition, decision);
        if (!continues_run(definition, thought, run)) {
            add("start", decision, score_text(decision.score));
        } else if (shown == nullptr || !has_run(*shown->definition, shown->thought.active, run)) {
            add("keep", decision, score_text(decision.score));
        }
    }
    return rows;
}

/// What happened between two neighboring thinks of a bot: a reload, and the stops that the later one does not list.
/// Where the recording has a gap, a think that was left out may have listed those.
std::vector<Row> rows_between(const Recording& recording, const RecordedThought& before, const RecordedThought& after,
                              bool has_gap, const ThinkLabels& labels) {
    std::vector<Row> rows;
    if (before.definition != after.definition) {
        const auto all = recording.definitions();
        const auto number = std::find(all.begin(), all.end(), after.definition) - all.begin() + 1;
        rows.push_back({"", "reload", "definition " + std::to_string(number)});
    }
    for (const Decision& ran : before.thought.active) {
        const detail::RunKey run = detail::run_key(*before.definition, ran);
        if (!has_gap && !continues_run(*after.definition, after.thought, run) &&
            !stop_reason(*after.definition, after.thought, run)) {
            rows.push_back({"", "stop", labels.previous().of(*before.definition, ran), "between thinks"});
        }
    }
    return rows;
}

/// Adds a row for a gap or a refusal that overlaps the period.
void add_incident_row(std::vector<Row>& rows, const Incident& incident, Period period) {
    if (const auto* gap = std::get_if<Gap>(&incident.what)) {
        if (period.contains(gap->time)) {
            rows.push_back({time_text(gap->time), "gap",
                            gap->thinks == 0 ? "thinks may be missing" : counted(gap->thinks, "think") + " left out"});
        }
        return;
    }
    const auto& refusal = std::get<RecordedRefusal>(incident.what);
    const auto [first, last] = std::minmax(refusal.from, refusal.to);
    if (first <= period.to && last >= period.from) {
        const std::string count = fmt::format("{} until {}: ", counted(refusal.thinks, "think"), time_text(refusal.to));
        rows.push_back({time_text(refusal.from), refusal.targets_left_out == 0 ? "refused" : "warn",
                        (refusal.thinks == 1 ? "" : count) + refusal_text(refusal)});
    }
}

/// The rows of a think, after those of what happened since the bot's previous one.
std::vector<Row> think_rows(const Recording& recording, BotId bot, std::size_t index, bool is_previous_shown,
                            bool after_gap) {
    const RecordedThought recorded = recording.thought(bot, index).value();
    const RecordedThought before = index == 0 ? RecordedThought{} : recording.thought(bot, index - 1).value();
    const ThinkLabels labels{recording, bot, index};
    std::vector<Row> rows;
    if (index != 0) {
        rows = rows_between(recording, before, recorded, after_gap, labels);
        if (recorded.thought.time < before.thought.time) {
            rows.insert(rows.begin(), {"", "clock", "went back from " + time_text(before.thought.time)});
        }
    }
    const std::vector<Row> events = event_rows(recorded, is_previous_shown && !after_gap ? &before : nullptr, labels);
    rows.insert(rows.end(), events.begin(), events.end());
    if (!rows.empty()) {
        rows.front().front() = time_text(recorded.thought.time);
    }
    return rows;
}

std::string timeline_summary(const Recording& recording, const Annotation& bot, std::size_t shown) {
    const std::size_t total = recording.times(bot.id).size();
    if (total == 0) {
        return fmt::format("No think of bot {} is recorded", id_text(bot));
    }
    const Period whole = period_of(recording, bot.id);
    return fmt::format("{}{} of bot {}, {} {} to {}", shown == total ? "" : fmt::format("{} of the ", shown),
                       counted(total, "think"), id_text(bot), shown == total ? "from" : "which span",
                       time_text(whole.from), time_text(whole.to));
}

} // namespace

Period period_of(const Recording& recording, BotId bot) {
    const std::span<const Time> times = recording.times(bot);
    const auto [first, last] = std::minmax_element(times.begin(), times.end());
    return {*first, *last};
}

std::string refusal_text(const RecordedRefusal& refusal) {
    const std::string count = fmt::format(" ({}{})", refusal.thinks == 1 ? "" : "up to ", refusal.targets_left_out);
    return detail::printable(refusal.cause) + (refusal.targets_left_out == 0 ? "" : count);
}

std::string mark_text(const Mark& mark) {
    return detail::printable(mark.text.empty() ? mark.name : mark.name + ": " + mark.text);
}

void print_bot_timeline(std::ostream& out, const Recording& recording, const Annotation& bot, Period period) {
    const std::span<const Time> times = recording.times(bot.id);
    const std::vector<Incident> incidents = recording.incidents(bot.id);
    auto incident = incidents.begin();
    const std::vector<PlacedMark> marks = recording.marks_of(bot.id);
    auto placed = marks.begin();
    std::vector<Row> rows;
    std::size_t shown = 0;
    for (std::size_t index = 0; index <= times.size(); ++index) {
        bool after_gap = false;
        for (; incident != incidents.end() && incident->position == index; ++incident) {
            after_gap = after_gap || std::holds_alternative<Gap>(incident->what);
            add_incident_row(rows, *incident, period);
        }
        for (; placed != marks.end() && placed->position == index; ++placed) {
            if (const Mark& mark = recording.marks()[placed->index]; period.contains(mark.time)) {
                rows.push_back({time_text(mark.time), "mark", mark_text(mark)});
            }
        }
        if (index < times.size() && period.contains(times[index])) {
            const bool is_previous_shown = index != 0 && period.contains(times[index - 1]);
            const std::vector<Row> more = think_rows(recording, bot.id, index, is_previous_shown, after_gap);
            rows.insert(rows.end(), more.begin(), more.end());
            ++shown;
        }
    }
    for (const Trigger& trigger : recording.triggers()) {
        if (trigger.bot == bot.id && period.contains(trigger.time)) {
            rows.push_back({time_text(trigger.time), "trigger", std::string{to_string(trigger.kind)}});
        }
    }
    if (!rows.empty()) {
        print_table(out, {{"TIME", Align::right}, {"EVENT"}, {"DECISION"}, {"SCORE/REASON", Align::right}}, rows, 0);
        out << '\n';
    }
    print_paragraph(out, timeline_summary(recording, bot, shown), 0);
}

void print_bot_thinks(std::ostream& out, const Recording& recording, BotId bot, Period period) {
    const std::span<const Time> times = recording.times(bot);
    for (std::size_t index = 0; index < times.size(); ++index) {
        if (period.contains(times[index])) {
            const RecordedThought recorded = recording.thought(bot, index).value();
            Json json = {{"t", recorded.thought.time}, {"bot", bot}};
            write_thought(json, *recorded.definition, recorded.thought);
            print_json(out, json);
        }
    }
}

} // namespace reckon::cli
