#include "show_recording.hpp"

#include <reckon/internal/pick_think.hpp>
#include <reckon/internal/text.hpp>

#include "bot_timeline.hpp"
#include "timeline.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <ostream>

namespace reckon::cli {
namespace {

using detail::printable;

constexpr std::size_t briefly_shown = 20;

void print_list(std::ostream& out, std::vector<Column> columns, std::span<const Row> rows, bool all) {
    const std::size_t shown = all ? rows.size() : std::min(rows.size(), briefly_shown);
    print_section(out, std::move(columns), rows.first(shown));
    if (shown < rows.size()) {
        out << fmt::format("  and {} more; --all shows them\n", rows.size() - shown);
    }
}

void print_damage(std::ostream& out, const Recording& recording, bool all) {
    std::vector<Row> rows;
    for (const DamagedPart& part : recording.damaged_parts()) {
        const std::string span = fmt::format("{} to {}", part.from ? time_text(*part.from) : "the start",
                                             part.to ? time_text(*part.to) : "the end");
        rows.push_back({std::to_string(part.offset), std::to_string(part.size), part.is_harmless ? "none" : span,
                        printable(part.cause)});
    }
    print_list(out, {{"DAMAGE AT", Align::right}, {"BYTES", Align::right}, {"THINKS LOST"}, {"CAUSE"}}, rows, all);
}

void print_refusals(std::ostream& out, const Recording& recording, bool all) {
    const std::vector<Row> rows = transformed(recording.refusals(), [&](const RecordedRefusal& refusal) -> Row {
        return {time_text(refusal.from), time_text(refusal.to), std::to_string(refusal.bot),
                std::to_string(refusal.thinks), refusal_text(refusal)};
    });
    const Align right = Align::right;
    print_list(out, {{"REFUSED FROM", right}, {"TO", right}, {"BOT", right}, {"THINKS", right}, {"CAUSE"}}, rows, all);
}

void print_marks(std::ostream& out, const Recording& recording, bool all) {
    const std::vector<Row> rows = transformed(recording.marks(), [](const Mark& mark) -> Row {
        return {printable(mark.name), time_text(mark.time), mark.bot ? std::to_string(*mark.bot) : "",
                printable(mark.text)};
    });
    print_list(out, {{"MARK"}, {"TIME", Align::right}, {"BOT", Align::right}, {"TEXT"}}, rows, all);
}

/// The kind that the definition gave the bot in its last think. Empty if it had none.
std::string last_kind(const Recording& recording, BotId bot) {
    const auto has_kinds = [](const DefinitionPtr& definition) { return !definition->kinds().empty(); };
    if (std::ranges::none_of(recording.definitions(), has_kinds)) {
        return {};
    }
    const Result<Snapshot> last = recording.snapshot(bot, recording.times(bot).size() - 1);
    return last ? last.value().before.state().kind : "";
}

Json gap_json(const Gap& gap) {
    return {{"t", gap.time}, {"bot", gap.bot}, {"thinks", gap.thinks}};
}

Json trigger_json(const Trigger& trigger) {
    return {{"trigger", to_string(trigger.kind)}, {"t", trigger.time}, {"bot", trigger.bot}, {"cause", trigger.cause}};
}

Json recorded_mark_json(const Mark& mark) {
    return {{"mark", mark.name}, {"t", mark.time}, {"bot", mark.bot}, {"text", mark.text}};
}

Json damaged_part_json(const DamagedPart& part) {
    return {{"offset", part.offset},        {"bytes", part.size}, {"cause", part.cause},
            {"harmless", part.is_harmless}, {"from", part.from},  {"to", part.to}};
}

Json recorded_refusal_json(const RecordedRefusal& refusal) {
    return {{"bot", refusal.bot},
            {"from", refusal.from},
            {"to", refusal.to},
            {"thinks", refusal.thinks},
            {"targets_left_out", refusal.targets_left_out},
            {"cause", refusal.cause}};
}

} // namespace

void print_recording(std::ostream& out, const Recording& recording, bool all) {
    out << "A recording of " << counted(recording.thinks(), "think");
    if (recording.thinks() > 0) {
        out << fmt::format(" by {}, from {} to {}", counted(recording.bots().size(), "bot"),
                           time_text(recording.first_time()), time_text(recording.last_time()));
    }
    out << (recording.damage() ? ". It is not whole.\n" : ".\n");
    print_damage(out, recording, all);

    std::vector<Row> rows = transformed(recording.triggers(), [&](const Trigger& trigger) -> Row {
        return {std::string{to_string(trigger.kind)}, time_text(trigger.time), std::to_string(trigger.bot),
                printable(trigger.cause)};
    });
    print_list(out, {{"TRIGGER"}, {"TIME", Align::right}, {"BOT", Align::right}, {"CAUSE"}}, rows, all);

    rows.clear();
    for (const DefinitionPtr& definition : recording.definitions()) {
        const std::vector<std::string> names = transformed(
            definition->behaviors(), [&](BehaviorId behavior) { return printable(definition->name(behavior)); });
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
        const std::string kind = last_kind(recording, bot.id);
        rows.push_back({std::to_string(bot.id), printable(bot.name), printable(kind.empty() ? bot.kind : kind),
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
    print_marks(out, recording, all);
}

void write_recording(Json& json, const Recording& recording) {
    json["thinks"] = recording.thinks();
    json["from"] = recording.first_time();
    json["to"] = recording.last_time();
    json["damage"] = recording.damage() ? Json(recording.damage()->message) : Json();
    json["definitions"] = json_array(recording.definitions(), [](const DefinitionPtr& definition) -> Json {
        return {
            {"behaviors", json_array(definition->behaviors(), [&](BehaviorId id) { return definition->name(id); })}};
    });
    json["bots"] = json_array(list_bots(recording), [&](const Annotation& bot) -> Json {
        const Period period = period_of(recording, bot.id);
        Json item = {{"bot", bot.id},       {"name", bot.name},
                     {"kind", bot.kind},    {"thinks", recording.times(bot.id).size()},
                     {"from", period.from}, {"to", period.to}};
        if (const std::string kind = last_kind(recording, bot.id); !kind.empty()) {
            item["bot_kind"] = kind;
        }
        return item;
    });
    json["gaps"] = json_array(recording.gaps(), gap_json);
    json["triggers"] = json_array(recording.triggers(), trigger_json);
    json["damaged_parts"] = json_array(recording.damaged_parts(), damaged_part_json);
    json["refusals"] = json_array(recording.refusals(), recorded_refusal_json);
    json["marks"] = json_array(recording.marks(), recorded_mark_json);
}

} // namespace reckon::cli
