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

/// Calls `visit(decision, position)` for each of the bot's thinks in the period, in the order recorded.
template <class Visit> void for_each_thought(const Recording& recording, BotId bot, Period period, const Visit& visit) {
    const std::span<const Time> times = recording.times(bot);
    for (std::size_t position = 0; position < times.size(); ++position) {
        if (period.holds(times[position])) {
            visit(recording.thought(bot, position).value(), position);
        }
    }
}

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

bool has_gap_between(const Recording& recording, BotId bot, Time before, Time after) {
    return std::ranges::any_of(
        recording.gaps(), [&](const Gap& gap) { return gap.bot == bot && before < gap.time && gap.time <= after; });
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
    RecordedThought before;
    std::size_t next_position = 0;
    std::size_t thinks = 0;
    for_each_thought(recording, bot.id, period, [&](const RecordedThought& recorded, std::size_t position) {
        const Time time = recorded.thought.time;
        bool after_gap = add_gaps_until(time);
        const bool follows_on = position == next_position;
        if (!follows_on) {
            before = recording.thought(bot.id, position - 1).value();
            after_gap = has_gap_between(recording, bot.id, before.thought.time, time);
        }
        std::vector<Row> events = event_rows(recorded, follows_on && !after_gap ? before.thought.active : Decisions{});
        if (position != 0) {
            const std::vector<Row> earlier = rows_between(recording, before, recorded, after_gap);
            events.insert(events.begin(), earlier.begin(), earlier.end());
        }
        before = recorded;
        next_position = position + 1;
        ++thinks;
        if (!events.empty()) {
            events.front().front() = time_text(time);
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
    for_each_thought(recording, bot, period, [&](const RecordedThought& recorded, std::size_t /*position*/) {
        JsonWriter json;
        json.begin_object().field("t", recorded.thought.time.count()).field("bot", bot);
        write_thought(json, *recorded.definition, recorded.thought);
        out << json.end().text() << '\n';
    });
}

} // namespace reckon::cli
