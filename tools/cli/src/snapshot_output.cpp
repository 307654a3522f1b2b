#include "snapshot_output.hpp"

#include <reckon/expectations.hpp>
#include <reckon/input_values.hpp>
#include <reckon/internal/pick_think.hpp>
#include <reckon/internal/sensed_text.hpp>
#include <reckon/internal/target_text.hpp>
#include <reckon/internal/text.hpp>
#include <reckon/internal/think_values.hpp>

#include "think_json.hpp"
#include "timeline.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <ostream>

namespace reckon::cli {
namespace {

using detail::printable;

std::string value_cell(std::optional<Value> value, const InputSpec& input) {
    return value ? detail::sensed_text(*value, input) : "not asked";
}

/// An id is exact, a named value is its name, and a duration is its milliseconds.
Json value_json(std::optional<Value> value, const InputSpec& input) {
    if (!value) {
        return nullptr;
    }
    if (input.type == InputType::id) {
        return value->id();
    }
    const float number = value->number();
    const bool is_named = number >= 0 && number < static_cast<float>(input.values.size());
    return is_named ? Json(input.values[static_cast<std::size_t>(number)]) : Json(number);
}

/// Where one of the bot's own inputs has its value from. Nothing if the senses hold it.
std::string origin_cell(const Snapshot& snapshot, InputId input, const InputSpec& spec) {
    if (detail::is_derived(spec)) {
        return "its formula";
    }
    if (const KindSpec* kind = detail::kind_giving(snapshot.senses, snapshot.before.kind(), input)) {
        return "kind " + printable(kind->name);
    }
    return spec.lazy || snapshot.senses.get(input) ? "" : "its default";
}

/// Without the definition, a position cannot be told from an id.
std::string named(const Definition* definition, const std::string& name, std::optional<TargetId> target) {
    if (definition != nullptr && target) {
        if (const Result<BehaviorId> behavior = definition->behavior(name)) {
            return label(*definition, behavior.value(), target);
        }
    }
    return printable(name) + (target ? " on " + std::to_string(*target) : "");
}

void add_run(std::vector<Row>& rows, const RunState& run, const Definition* definition) {
    const std::string name = named(definition, run.behavior, run.target);
    std::string text = run.reported
                           ? fmt::format("{}; it started at {}", to_string(*run.reported), time_text(run.started))
                           : "since " + time_text(run.started);
    if (run.step > 0 || run.step_done) {
        text += fmt::format("; step {}, {}{}", run.step + 1, printable(run.type), run.step_done ? ", is done" : "");
    }
    rows.push_back({run.reported ? "reported" : "running", name, std::move(text)});
    for (const auto& [gate, since] : run.failing) {
        rows.push_back({"grace", name, fmt::format("has failed {} since {}", printable(gate), time_text(since))});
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

Json run_json(const RunState& run) {
    return {{"behavior", run.behavior}, {"target", run.target},
            {"started", run.started},   {"reported", run.reported ? Json(to_string(*run.reported)) : Json()},
            {"step", run.step},         {"step_done", run.step_done},
            {"failing", run.failing}};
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

void print_senses(std::ostream& out, const Snapshot& snapshot) {
    const Senses& senses = snapshot.senses;
    const Definition& definition = *senses.definition();
    const DefinitionSpec& spec = definition.resolved();
    InputValues values{snapshot.before, senses, snapshot.thought};
    std::vector<Row> rows = transformed(definition.inputs(), [&](InputId input) -> Row {
        const InputSpec& own = spec.inputs[definition.index(input).value()];
        return {printable(own.name), value_cell(values.get(input), own), origin_cell(snapshot, input, own)};
    });
    print_section(out, {{"INPUT"}, {"VALUE", Align::right}, {"FROM"}}, rows);

    rows.clear();
    for (const GroupId group : definition.groups()) {
        const std::vector<InputSpec>& inputs = spec.groups[definition.index(group).value()].inputs;
        const std::span<const TargetId> targets = senses.targets(group);
        for (std::size_t index = 0; index < targets.size(); ++index) {
            std::vector<std::string> cells;
            for (std::size_t i = 0; i < inputs.size(); ++i) {
                cells.push_back(printable(inputs[i].name) + ' ' +
                                value_cell(values.get(definition.inputs(group)[i], index), inputs[i]));
            }
            rows.push_back({index == 0 ? printable(definition.name(group)) : "",
                            detail::has_positions(definition, group)
                                ? detail::target_text(definition, group, targets[index])
                                : id_text(annotation_in(snapshot, targets[index])),
                            listed(cells)});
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

void print_state(std::ostream& out, const BrainState& state, const Definition* definition) {
    std::vector<Row> rows;
    if (!state.kind.empty()) {
        rows.push_back({"kind", printable(state.kind)});
    }
    for (const RunState& run : state.runs) {
        add_run(rows, run, definition);
    }
    for (const WaitState& wait : state.waits) {
        rows.push_back({"delayed", named(definition, wait.behavior, wait.target), "until " + time_text(wait.ready)});
    }
    for (const HistoryEntry& entry : state.history) {
        rows.push_back({std::string{to_string(entry.map)} + " history", named(definition, entry.name, entry.target),
                        fmt::format("stopped at {}{}", time_text(entry.time),
                                    entry.repeats > 0 ? fmt::format("; {} in a row", entry.repeats + 1) : "")});
    }
    for (const PauseState& pause : state.pauses) {
        rows.push_back(
            {"paused", named(definition, pause.behavior, pause.target),
             fmt::format("at {}, after {} of its max_run", time_text(pause.time), detail::duration_text(pause.spent))});
    }
    for (const std::string& set : state.sets) {
        rows.push_back({"set", printable(set), "on"});
    }
    for (const std::string& set : state.sets_off) {
        rows.push_back({"set", printable(set), "off, although its kind has it"});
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

std::string expectations_text(const Snapshot& snapshot) {
    const std::vector<std::string> texts = transformed(
        snapshot.expectations, [&](const Expectation& one) { return describe(*snapshot.before.definition(), one); });
    return fmt::format("{}", fmt::join(texts, ", and "));
}

void write_expectations(Json& json, const Snapshot& snapshot) {
    json["expectations"] = json_array(snapshot.expectations, [](const Expectation& one) -> Json {
        return {{"runs", one.runs},
                {"behavior", null_if_empty(one.behavior)},
                {"target", one.target},
                {"priority", null_if_empty(one.priority)}};
    });
}

void write_senses(Json& json, const Snapshot& snapshot) {
    const Definition& definition = *snapshot.senses.definition();
    InputValues values{snapshot.before, snapshot.senses, snapshot.thought};
    Json& inputs = json["inputs"] = Json::object();
    for (const InputId input : definition.inputs()) {
        const InputSpec& spec = definition.resolved().inputs[definition.index(input).value()];
        inputs[spec.name] = value_json(values.get(input), spec);
    }
    Json& groups = json["targets"] = Json::object();
    for (const GroupId group : definition.groups()) {
        const GroupSpec& spec = definition.resolved().groups[definition.index(group).value()];
        Json& list = groups[spec.name] = Json::array();
        const std::span<const TargetId> targets = snapshot.senses.targets(group);
        for (std::size_t index = 0; index < targets.size(); ++index) {
            Json target = {{"id", targets[index]}};
            write_position(target, definition, group, targets[index]);
            for (std::size_t i = 0; i < spec.inputs.size(); ++i) {
                target[spec.inputs[i].name] =
                    value_json(values.get(definition.inputs(group)[i], index), spec.inputs[i]);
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
                     {"kind", null_if_empty(state.kind)},
                     {"sets", state.sets},
                     {"sets_off", state.sets_off},
                     {"runs", json_array(state.runs, run_json)},
                     {"history", json_array(state.history, history_json)},
                     {"pauses", json_array(state.pauses, pause_json)},
                     {"waits", json_array(state.waits, wait_json)},
                     {"changes", changes_json(state.changes)}};
}

} // namespace reckon::cli
