#include "show_recording.hpp"

#include <reckon/internal/pick_think.hpp>
#include <reckon/internal/text.hpp>

#include "bot_timeline.hpp"
#include "timeline.hpp"

#include <algorithm>
#include <map>
#include <ostream>

namespace reckon::cli {
namespace {

using detail::printable;

constexpr std::size_t briefly_shown = 20;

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

void print_damage(std::ostream& out, const Recording& recording, bool all) {
    std::vector<Row> rows;
    for (const DamagedPart& part : recording.damaged_parts()) {
        const std::string span =
            (part.from ? time_text(*part.from) : "the start") + " to " + (part.to ? time_text(*part.to) : "the end");
        rows.push_back({std::to_string(part.offset), std::to_string(part.size), part.is_harmless ? "none" : span,
                        printable(part.cause)});
    }
    print_list(out, {{"DAMAGE AT", Align::right}, {"BYTES", Align::right}, {"THINKS LOST"}, {"CAUSE"}}, rows, all);
}

void print_refusals(std::ostream& out, const Recording& recording, bool all) {
    std::vector<Row> rows;
    for (const RecordedRefusal& refusal : recording.refusals()) {
        rows.push_back({time_text(refusal.from), time_text(refusal.to), std::to_string(refusal.bot),
                        std::to_string(refusal.thinks), refusal_text(refusal)});
    }
    const Align right = Align::right;
    print_list(out, {{"REFUSED FROM", right}, {"TO", right}, {"BOT", right}, {"THINKS", right}, {"CAUSE"}}, rows, all);
}

void write_troubles(JsonWriter& json, const Recording& recording) {
    const auto milliseconds = [](std::optional<Time> time) {
        return time ? std::optional{time->count()} : std::nullopt;
    };
    json.key("damaged_parts").begin_list();
    for (const DamagedPart& part : recording.damaged_parts()) {
        json.begin_object().field("offset", part.offset).field("bytes", part.size).field("cause", part.cause);
        json.field("harmless", part.is_harmless);
        json.field("from", milliseconds(part.from)).field("to", milliseconds(part.to)).end();
    }
    json.end().key("refusals").begin_list();
    for (const RecordedRefusal& refusal : recording.refusals()) {
        json.begin_object().field("bot", refusal.bot).field("from", refusal.from.count());
        json.field("to", refusal.to.count()).field("thinks", refusal.thinks);
        json.field("targets_left_out", refusal.targets_left_out).field("cause", refusal.cause).end();
    }
    json.end();
}

} // namespace

void print_recording(std::ostream& out, const Recording& recording, bool all) {
    out << "A recording of " << counted(recording.thinks(), "think");
    if (recording.thinks() > 0) {
        out << " by " << counted(recording.bots().size(), "bot") << ", from " << time_text(recording.first_time())
            << " to " << time_text(recording.last_time());
    }
    out << (recording.damage() ? ". It is not whole.\n" : ".\n");
    print_damage(out, recording, all);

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
        // Damage gives every bot a gap of unknown size, and has its own list.
        if (gap.thinks > 0) {
            left_out[gap.bot] += gap.thinks;
        } else if (recording.damage() && !all) {
            continue;
        }
        gaps.push_back(
            {time_text(gap.time), std::to_string(gap.bot), gap.thinks > 0 ? std::to_string(gap.thinks) : "unknown"});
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
    print_refusals(out, recording, all);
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
    write_troubles(json, recording);
}

} // namespace reckon::cli
