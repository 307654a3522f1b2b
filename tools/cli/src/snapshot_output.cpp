#include "snapshot_output.hpp"

#include <reckon/internal/pick_think.hpp>
#include <reckon/internal/sensed_text.hpp>
#include <reckon/internal/text.hpp>

#include "think_json.hpp"
#include "timeline.hpp"

#include <ostream>

namespace reckon::cli {
namespace {

using detail::printable;

std::string value_cell(std::optional<float> value) {
    return value ? detail::sensed_text(*value) : "not asked";
}

std::string named(const std::string& name, std::optional<TargetId> target) {
    return printable(name) + (target ? " on " + std::to_string(*target) : "");
}

void print_section(std::ostream& out, std::vector<Column> columns, const std::vector<Row>& rows) {
    if (!rows.empty()) {
        out << '\n';
        print_table(out, std::move(columns), rows, body_indent);
    }
}

void add_changes(std::vector<Row>& rows, const Changes& changes) {
    for (const auto& [behavior, priority] : changes.priorities) {
        rows.push_back({"change", printable(behavior), "moved to priority " + printable(priority)});
    }
    for (const auto& [behavior, scale] : changes.weight_scales) {
        rows.push_back({"change", printable(behavior), "weight x" + detail::number_text(scale)});
    }
    for (const auto& [priorities, excluded] : changes.exclusions) {
        rows.push_back({"change", printable(priorities.first),
                        (excluded ? "excludes " : "allows ") + printable(priorities.second)});
    }
    for (const auto& [priority, exclusive] : changes.exclusive) {
        rows.push_back({"change", printable(priority), exclusive ? "exclusive" : "not exclusive"});
    }
    if (changes.max_active) {
        rows.push_back({"change", "max_active", std::to_string(*changes.max_active)});
    }
}

template <class Map> void write_map(JsonWriter& json, std::string_view name, const Map& map) {
    json.key(name).begin_object();
    for (const auto& [key, value] : map) {
        json.field(key, value);
    }
    json.end();
}

void write_changes(JsonWriter& json, const Changes& changes) {
    json.key("changes").begin_object();
    write_map(json, "priorities", changes.priorities);
    write_map(json, "weight_scales", changes.weight_scales);
    write_map(json, "exclusive", changes.exclusive);
    json.key("exclusions").begin_list();
    for (const auto& [priorities, excluded] : changes.exclusions) {
        json.begin_object().field("first", priorities.first).field("second", priorities.second);
        json.field("excluded", excluded).end();
    }
    json.end().field("max_active", changes.max_active).end();
}

} // namespace

void print_heading(std::ostream& out, const Snapshot& snapshot) {
    print_paragraph(out,
                    "== " + time_text(snapshot.thought.time) + ", bot " +
                        id_text(annotation_in(snapshot, snapshot.before.bot())) +
                        (snapshot.note.empty() ? "" : ": " + printable(snapshot.note)),
                    0);
    for (const std::string& warning : input_warnings(snapshot.now, snapshot.senses, snapshot.thought)) {
        print_paragraph(out, "Warning: " + warning + '.', body_indent);
    }
}

void print_target_names(std::ostream& out, const Snapshot& snapshot) {
    std::vector<std::string> names;
    for (const Annotation& annotation : snapshot.annotations) {
        if (annotation.id != snapshot.before.bot() && !annotation.name.empty()) {
            names.push_back(id_text(annotation));
        }
    }
    if (!names.empty()) {
        out << '\n';
        print_paragraph(out, "Targets: " + listed(names, 20) + '.', body_indent);
    }
}

void print_senses(std::ostream& out, const Snapshot& snapshot) {
    const Senses& senses = snapshot.senses;
    const Definition& definition = *senses.definition();
    std::vector<Row> rows;
    for (const InputId input : definition.inputs()) {
        rows.push_back({printable(definition.name(input)), value_cell(senses.get(input))});
    }
    print_section(out, {{"INPUT"}, {"VALUE", Align::right}}, rows);

    rows.clear();
    for (const GroupId group : definition.groups()) {
        const std::span<const TargetId> targets = senses.targets(group);
        for (std::size_t position = 0; position < targets.size(); ++position) {
            std::vector<std::string> values;
            for (const TargetInputId input : definition.inputs(group)) {
                values.push_back(printable(definition.name(input)) + ' ' + value_cell(senses.get(input, position)));
            }
            rows.push_back({position == 0 ? printable(definition.name(group)) : "",
                            id_text(annotation_in(snapshot, targets[position])), listed(values, values.size())});
        }
    }
    print_section(out, {{"GROUP"}, {"TARGET"}, {"INPUTS"}}, rows);

    rows.clear();
    for (const Claim& claim : senses.claims()) {
        rows.push_back({label(definition, claim.behavior, claim.target),
                        claim.status == ClaimStatus::granted ? "granted" : "taken"});
    }
    print_section(out, {{"CLAIM"}, {"STATUS"}}, rows);
}

void print_state(std::ostream& out, const BrainState& state) {
    std::vector<Row> rows;
    rows.reserve(state.runs.size() + state.waits.size() + state.history.size());
    for (const RunState& run : state.runs) {
        rows.push_back({run.reported ? "reported" : "running", named(run.behavior, run.target),
                        (run.reported ? std::string{to_string(*run.reported)} + "; it started at " : "since ") +
                            time_text(run.started)});
    }
    for (const WaitState& wait : state.waits) {
        rows.push_back({"delayed", named(wait.behavior, wait.target), "until " + time_text(wait.ready)});
    }
    for (const HistoryEntry& entry : state.history) {
        rows.push_back({std::string{to_string(entry.map)} + " history", named(entry.name, entry.target),
                        "stopped at " + time_text(entry.time) +
                            (entry.repeats > 0 ? "; " + std::to_string(entry.repeats + 1) + " in a row" : "")});
    }
    for (const PauseState& pause : state.pauses) {
        rows.push_back(
            {"paused", named(pause.behavior, pause.target),
             "at " + time_text(pause.time) + ", after " + detail::duration_text(pause.spent) + " of its max_run"});
    }
    for (const std::string& set : state.sets) {
        rows.push_back({"set", printable(set), "on"});
    }
    add_changes(rows, state.changes);
    print_section(out, {{"STATE"}, {"NAME"}, {"DETAIL"}}, rows);
}

void write_heading(JsonWriter& json, const Snapshot& snapshot) {
    json.field("t", snapshot.thought.time.count()).field("bot", snapshot.before.bot());
    if (const Annotation bot = annotation_in(snapshot, snapshot.before.bot()); !bot.name.empty()) {
        json.field("name", bot.name);
    }
    if (!snapshot.note.empty()) {
        json.field("note", snapshot.note);
    }
    write_thought(json, *snapshot.before.definition(), snapshot.thought);
}

void write_senses(JsonWriter& json, const Senses& senses) {
    const Definition& definition = *senses.definition();
    json.key("inputs").begin_object();
    for (const InputId input : definition.inputs()) {
        json.field(definition.name(input), senses.get(input));
    }
    json.end().key("targets").begin_object();
    for (const GroupId group : definition.groups()) {
        json.key(definition.name(group)).begin_list();
        const std::span<const TargetId> targets = senses.targets(group);
        for (std::size_t position = 0; position < targets.size(); ++position) {
            json.begin_object().field("id", targets[position]);
            for (const TargetInputId input : definition.inputs(group)) {
                json.field(definition.name(input), senses.get(input, position));
            }
            json.end();
        }
        json.end();
    }
    json.end();
}

void write_state(JsonWriter& json, const BrainState& state) {
    json.key("state").begin_object().field("bot", state.bot).field("seed", state.seed);
    json.field("runs_started", state.runs_started);
    json.field("clock", state.clock ? std::optional{state.clock->count()} : std::nullopt).key("sets").begin_list();
    for (const std::string& set : state.sets) {
        json.value(set);
    }
    json.end().key("runs").begin_list();
    for (const RunState& run : state.runs) {
        json.begin_object().field("behavior", run.behavior).field("target", run.target);
        json.field("started", run.started.count());
        json.field("reported", run.reported ? std::optional{to_string(*run.reported)} : std::nullopt).end();
    }
    json.end().key("history").begin_list();
    for (const HistoryEntry& entry : state.history) {
        json.begin_object().field("map", to_string(entry.map)).field("name", entry.name);
        json.field("target", entry.target)
            .field("t", entry.time.count())
            .field("repeats", std::int64_t{entry.repeats})
            .end();
    }
    json.end().key("pauses").begin_list();
    for (const PauseState& pause : state.pauses) {
        json.begin_object().field("behavior", pause.behavior).field("target", pause.target);
        json.field("t", pause.time.count()).field("spent", pause.spent.count()).end();
    }
    json.end().key("waits").begin_list();
    for (const WaitState& wait : state.waits) {
        json.begin_object().field("behavior", wait.behavior).field("target", wait.target);
        json.field("ready", wait.ready.count()).end();
    }
    write_changes(json.end(), state.changes);
    json.end();
}

} // namespace reckon::cli
