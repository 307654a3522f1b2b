#include "snapshot_output.hpp"

#include <reckon/internal/pick_think.hpp>
#include <reckon/internal/sensed_text.hpp>
#include <reckon/internal/text.hpp>

#include "think_json.hpp"
#include "timeline.hpp"

#include <fmt/format.h>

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

Json run_json(const RunState& run) {
    return {{"behavior", run.behavior},
            {"target", run.target},
            {"started", run.started},
            {"reported", run.reported ? Json(to_string(*run.reported)) : Json()}};
}

Json history_json(const HistoryEntry& entry) {
    return {{"map", to_string(entry.map)},
            {"name", entry.name},
            {"target", entry.target},
            {"t", entry.time},
            {"repeats", entry.repeats}};
}

Json pause_json(const PauseState& pause) {
    return {{"behavior", pause.behavior}, {"target", pause.target}, {"t", pause.time}, {"spent", pause.spent}};
}

Json wait_json(const WaitState& wait) {
    return {{"behavior", wait.behavior}, {"target", wait.target}, {"ready", wait.ready}};
}

Json changes_json(const Changes& changes) {
    const auto exclusion_json = [](const auto& entry) -> Json {
        return {{"first", entry.first.first}, {"second", entry.first.second}, {"excluded", entry.second}};
    };
    return {{"priorities", changes.priorities},
            {"weight_scales", changes.weight_scales},
            {"exclusive", changes.exclusive},
            {"exclusions", json_array(changes.exclusions, exclusion_json)},
            {"max_active", changes.max_active}};
}

} // namespace

void print_heading(std::ostream& out, const Snapshot& snapshot) {
    print_think_heading(out, snapshot.thought.time, "bot " + id_text(annotation_in(snapshot, snapshot.before.bot())),
                        snapshot.note, input_warnings(snapshot.now, snapshot.senses, snapshot.thought));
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
        print_paragraph(out, fmt::format("Targets: {}.", listed(names, 20)), body_indent);
    }
}

void print_senses(std::ostream& out, const Snapshot& snapshot) {
    const Senses& senses = snapshot.senses;
    const Definition& definition = *senses.definition();
    std::vector<Row> rows = transformed(definition.inputs(), [&](InputId input) -> Row {
        return {printable(definition.name(input)), value_cell(senses.get(input))};
    });
    print_section(out, {{"INPUT"}, {"VALUE", Align::right}}, rows);

    rows.clear();
    for (const GroupId group : definition.groups()) {
        const std::span<const TargetId> targets = senses.targets(group);
        for (std::size_t index = 0; index < targets.size(); ++index) {
            const std::vector<std::string> values = transformed(definition.inputs(group), [&](TargetInputId input) {
                return fmt::format("{} {}", printable(definition.name(input)), value_cell(senses.get(input, index)));
            });
            rows.push_back({index == 0 ? printable(definition.name(group)) : "",
                            id_text(annotation_in(snapshot, targets[index])), listed(values)});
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
                        run.reported
                            ? fmt::format("{}; it started at {}", to_string(*run.reported), time_text(run.started))
                            : "since " + time_text(run.started)});
    }
    for (const WaitState& wait : state.waits) {
        rows.push_back({"delayed", named(wait.behavior, wait.target), "until " + time_text(wait.ready)});
    }
    for (const HistoryEntry& entry : state.history) {
        rows.push_back({std::string{to_string(entry.map)} + " history", named(entry.name, entry.target),
                        fmt::format("stopped at {}{}", time_text(entry.time),
                                    entry.repeats > 0 ? fmt::format("; {} in a row", entry.repeats + 1) : "")});
    }
    for (const PauseState& pause : state.pauses) {
        rows.push_back(
            {"paused", named(pause.behavior, pause.target),
             fmt::format("at {}, after {} of its max_run", time_text(pause.time), detail::duration_text(pause.spent))});
    }
    for (const std::string& set : state.sets) {
        rows.push_back({"set", printable(set), "on"});
    }
    add_changes(rows, state.changes);
    print_section(out, {{"STATE"}, {"NAME"}, {"DETAIL"}}, rows);
}

void write_heading(Json& json, const Snapshot& snapshot) {
    json["t"] = snapshot.thought.time;
    json["bot"] = snapshot.before.bot();
    if (const Annotation bot = annotation_in(snapshot, snapshot.before.bot()); !bot.name.empty()) {
        json["name"] = bot.name;
    }
    if (!snapshot.note.empty()) {
        json["note"] = snapshot.note;
    }
    write_thought(json, *snapshot.before.definition(), snapshot.thought);
}

void write_senses(Json& json, const Senses& senses) {
    const Definition& definition = *senses.definition();
    Json& inputs = json["inputs"] = Json::object();
    for (const InputId input : definition.inputs()) {
        inputs[std::string{definition.name(input)}] = senses.get(input);
    }
    Json& groups = json["targets"] = Json::object();
    for (const GroupId group : definition.groups()) {
        Json& list = groups[std::string{definition.name(group)}] = Json::array();
        const std::span<const TargetId> targets = senses.targets(group);
        for (std::size_t index = 0; index < targets.size(); ++index) {
            Json target = {{"id", targets[index]}};
            for (const TargetInputId input : definition.inputs(group)) {
                target[std::string{definition.name(input)}] = senses.get(input, index);
            }
            list.push_back(std::move(target));
        }
    }
}

void write_state(Json& json, const BrainState& state) {
    json["state"] = {{"bot", state.bot},
                     {"seed", state.seed},
                     {"runs_started", state.runs_started},
                     {"clock", state.clock},
                     {"sets", state.sets},
                     {"runs", json_array(state.runs, run_json)},
                     {"history", json_array(state.history, history_json)},
                     {"pauses", json_array(state.pauses, pause_json)},
                     {"waits", json_array(state.waits, wait_json)},
                     {"changes", changes_json(state.changes)}};
}

} // namespace reckon::cli
