#include "bot_timeline.hpp"

#include <reckon/describe.hpp>
#include <reckon/internal/pick_think.hpp>
#include <reckon/internal/text.hpp>

#include "think_json.hpp"
#include "timeline.hpp"

#include <algorithm>
#include <ostream>

namespace reckon::cli {
namespace {

/// A replaced brain counts its runs again, so the number alone does not tell.
bool is_same_run(const Decision& a, const Decision& b) {
    return a.run == b.run && a.behavior == b.behavior && a.target == b.target;
}

bool lists(const Decisions& decisions, const Decision& decision) {
    return std::ranges::any_of(decisions, [&](const Decision& other) { return is_same_run(other, decision); });
}

/// The rows of one think. What it keeps has a row unless it is among those `shown` to be running.
std::vector<Row> event_rows(const RecordedThought& recorded, const Decisions& shown) {
    const Thought& thought = recorded.thought;
    std::vector<Row> rows;
    const auto add = [&](const char* event, const Decision& decision, std::string_view detail) {
        rows.push_back(
            {"", event, label(*recorded.definition, decision.behavior, decision.target), std::string{detail}});
    };
    for (const Stop& stop : thought.stopped) {
        add("stop", stop.decision, to_string(stop.reason));
    }
    for (const Decision& decision : thought.active) {
        if (const bool starts = lists(thought.started, decision); starts || !lists(shown, decision)) {
            add(starts ? "start" : "keep", decision, score_text(decision.score));
        }
    }
    return rows;
}

/// What happened between two neighboring thinks of a bot: a reload, and the stops that the later one does not list.
/// Where the recording has a gap, a think that was left out may have listed those.
std::vector<Row> rows_between(const Recording& recording, const RecordedThought& before, const RecordedThought& after,
                              bool has_gap) {
    std::vector<Row> rows;
    if (before.definition != after.definition) {
        const auto all = recording.definitions();
        const auto number = std::find(all.begin(), all.end(), after.definition) - all.begin() + 1;
        rows.push_back({"", "reload", "definition " + std::to_string(number)});
    }
    const Thought& thought = after.thought;
    for (const Decision& ran : before.thought.active) {
        const bool is_kept = lists(thought.active, ran) && !lists(thought.started, ran);
        const bool is_listed =
            std::ranges::any_of(thought.stopped, [&](const Stop& stop) { return is_same_run(stop.decision, ran); });
        if (!has_gap && !is_kept && !is_listed) {
            rows.push_back({"", "stop", label(*before.definition, ran.behavior, ran.target), "between thinks"});
        }
    }
    return rows;
}

/// Adds its row if it touches the period.
void add_incident_row(std::vector<Row>& rows, const Incident& incident, Period period) {
    if (const auto* gap = std::get_if<Gap>(&incident.what)) {
        if (period.holds(gap->time)) {
            rows.push_back({time_text(gap->time), "gap",
                            gap->thinks == 0 ? "thinks may be missing" : counted(gap->thinks, "think") + " left out"});
        }
        return;
    }
    const auto& refusal = std::get<RecordedRefusal>(incident.what);
    const auto [first, last] = std::minmax(refusal.from, refusal.to);
    if (first <= period.to && last >= period.from) {
        const std::string count = counted(refusal.thinks, "think") + " until " + time_text(refusal.to) + ": ";
        rows.push_back({time_text(refusal.from), refusal.targets_left_out == 0 ? "refused" : "warn",
                        (refusal.thinks == 1 ? "" : count) + refusal_text(refusal)});
    }
}

/// The rows of a think, after those of what happened since the bot's previous one.
std::vector<Row> think_rows(const Recording& recording, BotId bot, std::size_t position, bool is_previous_shown,
                            bool after_gap) {
    const RecordedThought recorded = recording.thought(bot, position).value();
    const RecordedThought before = position == 0 ? RecordedThought{} : recording.thought(bot, position - 1).value();
    std::vector<Row> rows;
    if (position != 0) {
        rows = rows_between(recording, before, recorded, after_gap);
        if (recorded.thought.time < before.thought.time) {
            rows.insert(rows.begin(), {"", "clock", "went back from " + time_text(before.thought.time)});
        }
    }
    const std::vector<Row> events =
        event_rows(recorded, is_previous_shown && !after_gap ? before.thought.active : Decisions{});
    rows.insert(rows.end(), events.begin(), events.end());
    if (!rows.empty()) {
        rows.front().front() = time_text(recorded.thought.time);
    }
    return rows;
}

std::string timeline_summary(const Recording& recording, const Annotation& bot, std::size_t shown) {
    const std::size_t total = recording.times(bot.id).size();
    if (total == 0) {
        return "No think of bot " + id_text(bot) + " is recorded";
    }
    const Period whole = period_of(recording, bot.id);
    return (shown == total ? "" : std::to_string(shown) + " of the ") + counted(total, "think") + " of bot " +
           id_text(bot) + (shown == total ? ", from " : ", which span ") + time_text(whole.from) + " to " +
           time_text(whole.to);
}

} // namespace

Period period_of(const Recording& recording, BotId bot) {
    const std::span<const Time> times = recording.times(bot);
    const auto [first, last] = std::minmax_element(times.begin(), times.end());
    return {*first, *last};
}

std::string refusal_text(const RecordedRefusal& refusal) {
    const std::string count =
        (refusal.thinks == 1 ? " (" : " (up to ") + std::to_string(refusal.targets_left_out) + ')';
    return detail::printable(refusal.cause) + (refusal.targets_left_out == 0 ? "" : count);
}

void print_bot_timeline(std::ostream& out, const Recording& recording, const Annotation& bot, Period period) {
    const std::span<const Time> times = recording.times(bot.id);
    const std::vector<Incident> incidents = recording.incidents(bot.id);
    auto incident = incidents.begin();
    std::vector<Row> rows;
    std::size_t shown = 0;
    for (std::size_t position = 0; position <= times.size(); ++position) {
        bool after_gap = false;
        for (; incident != incidents.end() && incident->position == position; ++incident) {
            after_gap = after_gap || std::holds_alternative<Gap>(incident->what);
            add_incident_row(rows, *incident, period);
        }
        if (position < times.size() && period.holds(times[position])) {
            const bool is_previous_shown = position != 0 && period.holds(times[position - 1]);
            const std::vector<Row> more = think_rows(recording, bot.id, position, is_previous_shown, after_gap);
            rows.insert(rows.end(), more.begin(), more.end());
            ++shown;
        }
    }
    for (const Trigger& trigger : recording.triggers()) {
        if (trigger.bot == bot.id && period.holds(trigger.time)) {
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
    for (std::size_t position = 0; position < times.size(); ++position) {
        if (period.holds(times[position])) {
            const RecordedThought recorded = recording.thought(bot, position).value();
            JsonWriter json;
            json.begin_object().field("t", recorded.thought.time.count()).field("bot", bot);
            write_thought(json, *recorded.definition, recorded.thought);
            out << json.end().text() << '\n';
        }
    }
}

} // namespace reckon::cli
