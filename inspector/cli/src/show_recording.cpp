#include "inspector/cli/src/show_recording.hpp"

#include <reckon/describe.hpp>

#include "considerations/src/text.hpp"
#include "inspector/cli/src/pick_think.hpp"
#include "inspector/cli/src/think_json.hpp"
#include "inspector/cli/src/timeline.hpp"

#include <algorithm>
#include <map>
#include <ostream>

namespace reckon::cli {
namespace {

using detail::printable;

constexpr std::size_t briefly_shown = 20;

Period period_of(const Recording& recording, BotId bot) {
    const std::span<const Time> times = recording.times(bot);
    const auto [first, last] = std::minmax_element(times.begin(), times.end());
    return {*first, *last};
}

void print_list(std::ostream& out, std::vector<Column> columns, std::span<const Row> rows, bool all) {
    if (rows.empty()) {
        return;
    }
    const std::size_t shown = all ? rows.size() : std::min(rows.size(), briefly_shown);
    out << '\n';
    print_table(out, std::move(columns), rows.first(shown), 2);
    if (shown < rows.size()) {
        out << "  and " << rows.size() - shown << " more; --all shows them\n";
    }
}

/// Calls `visit` with each of the bot's decisions in the period, in the order recorded.
template <class Visit> void for_each_thought(const Recording& recording, BotId bot, Period period, const Visit& visit) {
    const std::span<const Time> times = recording.times(bot);
    for (std::size_t position = 0; position < times.size(); ++position) {
        if (period.holds(times[position])) {
            visit(recording.thought(bot, position).value());
        }
    }
}

/// The rows of one think. The first think shown also says what was running already.
std::vector<Row> event_rows(const RecordedThought& recorded, bool is_first) {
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
        const bool starts = std::any_of(thought.started.begin(), thought.started.end(),
                                        [&](const Decision& other) { return other.run == decision.run; });
        if (starts || is_first) {
            add(starts ? "start" : "keep", decision, score_text(decision.score));
        }
    }
    return rows;
}

/// What a reload, a reset or a restored state stopped since the think before. No think lists these.
std::vector<Row> unlisted_stop_rows(const RecordedThought& before, const Thought& thought) {
    std::vector<Row> rows;
    for (const Decision& ran : before.thought.active) {
        const auto is_it = [&](const Decision& other) {
            return other.run == ran.run && other.behavior == ran.behavior && other.target == ran.target;
        };
        const bool is_kept = std::ranges::any_of(thought.active, is_it) && std::ranges::none_of(thought.started, is_it);
        if (!is_kept && std::ranges::none_of(thought.stopped, is_it, &Stop::decision)) {
            rows.push_back({"", "stop", label(*before.definition, ran.behavior, ran.target), "between thinks"});
        }
    }
    return rows;
}

} // namespace

void print_recording(std::ostream& out, const Recording& recording, bool all) {
    out << "A recording of " << counted(recording.thinks(), "think");
    if (recording.thinks() > 0) {
        out << " by " << counted(recording.bots().size(), "bot") << ", from " << time_text(recording.first_time())
            << " to " << time_text(recording.last_time());
    }
    out << (recording.damage() ? ". It ends early.\n" : ".\n");

    std::vector<Row> rows;
    for (const Trigger& trigger : recording.triggers()) {
        rows.push_back({std::string{to_string(trigger.kind)}, time_text(trigger.time), std::to_string(trigger.bot),
                        printable(trigger.cause)});
    }
    print_list(out, {{"TRIGGER"}, {"TIME", Align::right}, {"BOT", Align::right}, {"CAUSE"}}, rows, all);

    rows.clear();
    for (const DefinitionPtr& definition : recording.definitions()) {
        std::vector<std::string> names;
        for (const BehaviorId behavior : definition->behaviors()) {
            names.push_back(printable(definition->name(behavior)));
        }
        rows.push_back({std::to_string(rows.size() + 1), listed(names, all ? names.size() : 6)});
    }
    print_list(out, {{"DEFINITION", Align::right}, {"BEHAVIORS"}}, rows, all);

    std::map<BotId, std::uint64_t> left_out;
    std::vector<Row> gaps;
    for (const Gap& gap : recording.gaps()) {
        left_out[gap.bot] += gap.thinks;
        gaps.push_back({time_text(gap.time), std::to_string(gap.bot), std::to_string(gap.thinks)});
    }
    rows.clear();
    for (const Annotation& bot : list_bots(recording)) {
        const Period period = period_of(recording, bot.id);
        rows.push_back({std::to_string(bot.id), printable(bot.name), printable(bot.kind),
                        std::to_string(recording.times(bot.id).size()), time_text(period.from), time_text(period.to),
                        left_out.contains(bot.id) ? std::to_string(left_out[bot.id]) : ""});
    }
    const Align right = Align::right;
    print_list(
        out,
        {{"BOT", right}, {"NAME"}, {"KIND"}, {"THINKS", right}, {"FROM", right}, {"TO", right}, {"LEFT OUT", right}},
        rows, all);
    print_list(out, {{"GAP UNTIL", right}, {"BOT", right}, {"THINKS", right}}, gaps, all);
}

void write_recording(JsonWriter& json, const Recording& recording) {
    json.field("thinks", recording.thinks());
    json.field("from", recording.first_time().count()).field("to", recording.last_time().count());
    const std::optional<Error> damage = recording.damage();
    json.field("damage", damage ? std::optional{damage->message} : std::nullopt).key("definitions").begin_list();
    for (const DefinitionPtr& definition : recording.definitions()) {
        json.begin_object().key("behaviors").begin_list();
        for (const BehaviorId behavior : definition->behaviors()) {
            json.value(definition->name(behavior));
        }
        json.end().end();
    }
    json.end().key("bots").begin_list();
    for (const Annotation& bot : list_bots(recording)) {
        const Period period = period_of(recording, bot.id);
        json.begin_object().field("bot", bot.id).field("name", bot.name).field("kind", bot.kind);
        json.field("thinks", recording.times(bot.id).size());
        json.field("from", period.from.count()).field("to", period.to.count()).end();
    }
    json.end().key("gaps").begin_list();
    for (const Gap& gap : recording.gaps()) {
        json.begin_object().field("t", gap.time.count()).field("bot", gap.bot).field("thinks", gap.thinks).end();
    }
    json.end().key("triggers").begin_list();
    for (const Trigger& trigger : recording.triggers()) {
        json.begin_object().field("trigger", to_string(trigger.kind)).field("t", trigger.time.count());
        json.field("bot", trigger.bot).field("cause", trigger.cause).end();
    }
    json.end();
}

void print_bot_timeline(std::ostream& out, const Recording& recording, const Annotation& bot, Period period) {
    std::vector<Gap> gaps;
    std::copy_if(recording.gaps().begin(), recording.gaps().end(), std::back_inserter(gaps),
                 [&](const Gap& gap) { return gap.bot == bot.id && period.holds(gap.time); });
    auto gap = gaps.begin();
    std::vector<Row> rows;
    const auto add_gaps_until = [&](Time time) {
        const auto first = gap;
        for (; gap != gaps.end() && gap->time <= time; ++gap) {
            rows.push_back({time_text(gap->time), "gap", counted(gap->thinks, "think") + " left out"});
        }
        return gap != first;
    };
    std::optional<RecordedThought> before;
    std::size_t thinks = 0;
    for_each_thought(recording, bot.id, period, [&](const RecordedThought& recorded) {
        const bool after_gap = add_gaps_until(recorded.thought.time);
        std::vector<Row> events = event_rows(recorded, thinks++ == 0 || after_gap);
        if (before && !after_gap) {
            const std::vector<Row> stops = unlisted_stop_rows(*before, recorded.thought);
            events.insert(events.begin(), stops.begin(), stops.end());
        }
        if (before && before->definition != recorded.definition) {
            const auto all = recording.definitions();
            const auto number = std::find(all.begin(), all.end(), recorded.definition) - all.begin() + 1;
            events.insert(events.begin(), {"", "reload", "definition " + std::to_string(number)});
        }
        before = recorded;
        if (!events.empty()) {
            events.front().front() = time_text(recorded.thought.time);
        }
        rows.insert(rows.end(), events.begin(), events.end());
    });
    add_gaps_until(forever);
    for (const Trigger& trigger : recording.triggers()) {
        if (trigger.bot == bot.id && period.holds(trigger.time)) {
            rows.push_back({time_text(trigger.time), "trigger", std::string{to_string(trigger.kind)}});
        }
    }
    if (!rows.empty()) {
        print_table(out, {{"TIME", Align::right}, {"EVENT"}, {"DECISION"}, {"SCORE/REASON", Align::right}}, rows, 0);
        out << '\n';
    }
    const Period whole = period_of(recording, bot.id);
    const std::size_t total = recording.times(bot.id).size();
    print_paragraph(out,
                    (thinks == total ? "" : std::to_string(thinks) + " of the ") + counted(total, "think") +
                        " of bot " + id_text(bot) + (thinks == total ? ", from " : ", which span ") +
                        time_text(whole.from) + " to " + time_text(whole.to),
                    0);
}

void print_bot_thinks(std::ostream& out, const Recording& recording, BotId bot, Period period) {
    for_each_thought(recording, bot, period, [&](const RecordedThought& recorded) {
        JsonWriter json;
        json.begin_object().field("t", recorded.thought.time.count()).field("bot", bot);
        write_thought(json, *recorded.definition, recorded.thought);
        out << json.end().text() << '\n';
    });
}

} // namespace reckon::cli
