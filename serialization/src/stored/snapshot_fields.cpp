#include "stored/snapshot_fields.hpp"

#include <reckon/internal/program.hpp>
#include <reckon/internal/target_text.hpp>
#include <reckon/internal/text.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>

namespace reckon::detail {
namespace {

std::string read_priority(const Field& field, const Definition& definition) {
    return std::string{definition.name(found_at(field, definition.priority(needed(field).name())))};
}

std::string read_behavior(const Field& field, const Definition& definition) {
    return std::string{definition.name(found_at(field, definition.behavior(needed(field).name())))};
}

HistoryEntry read_history_entry(const Field& row, const Definition& definition) {
    HistoryEntry entry{.map = needed(row["map"]).word(HistoryMap::failure).value_or(HistoryMap::behavior),
                       .time = read_time(needed(row["time"])).value_or(Time{})};
    entry.repeats =
        static_cast<std::uint8_t>(std::min<std::uint64_t>(read_unsigned(row["repeats"]).value_or(0), UINT8_MAX));
    if (row["map"].is_unread()) {
        return entry;
    }
    if (entry.map == HistoryMap::context || entry.map == HistoryMap::failure) {
        const RowContext context{row, definition, "name"};
        entry.name = context.name;
        entry.target = context.target;
        return entry;
    }
    const Field name = row["name"];
    entry.name = entry.map == HistoryMap::type ? definition.name(found_at(name, definition.type(needed(name).name())))
                                               : read_behavior(name, definition);
    if (const Field target = row["target"]) {
        target.refuse("only the context and failure maps have targets");
    }
    return entry;
}

Changes read_changes(const Field& table, const Definition& definition) {
    Changes changes;
    if (!is_table(table, "the changes", {"max_active", "priorities", "weight_scales", "exclusions", "exclusive"})) {
        return changes;
    }
    if (const auto count = read_unsigned(table["max_active"])) {
        changes.max_active = static_cast<std::uint32_t>(std::min<std::uint64_t>(*count, UINT32_MAX));
    }
    for_each_row(table["priorities"], "a move", {"behavior", "priority"}, [&](const Field& row) {
        changes.priorities[read_behavior(row["behavior"], definition)] = read_priority(row["priority"], definition);
    });
    for_each_row(table["weight_scales"], "a weight scale", {"behavior", "scale"}, [&](const Field& row) {
        changes.weight_scales[read_behavior(row["behavior"], definition)] = needed(row["scale"]).number().value_or(0);
    });
    for_each_row(table["exclusions"], "an exclusion", {"first", "second", "excluded"}, [&](const Field& row) {
        changes.exclusions[{read_priority(row["first"], definition), read_priority(row["second"], definition)}] =
            needed(row["excluded"]).boolean().value_or(false);
    });
    for_each_row(table["exclusive"], "a changed exclusive", {"priority", "exclusive"}, [&](const Field& row) {
        changes.exclusive[read_priority(row["priority"], definition)] =
            needed(row["exclusive"]).boolean().value_or(false);
    });
    return changes;
}

std::vector<std::string> read_set_names(const Field& list, const Definition& definition) {
    std::vector<std::string> sets;
    for (const Field& set : items_within(list, "a list of names, in [ ]", limits::sets)) {
        sets.emplace_back(definition.name(found_at(set, definition.set(set.name()))));
    }
    return sets;
}

std::map<std::string, Time> read_failing(const Field& table, const Definition& definition) {
    const std::vector<std::string>& subjects = definition.program().grace_subjects;
    std::map<std::string, Time> failing;
    for (const Field& since : table.entries()) {
        if (!std::binary_search(subjects.begin(), subjects.end(), since.key())) {
            const std::vector<std::string_view> known{subjects.begin(), subjects.end()};
            since.refuse_key(fmt::format(R"(no gate with a "grace" judges {}{})", quote(since.key()),
                                         suggestion(since.key(), known)));
            break;
        }
        failing.emplace(since.key(), read_time(since).value_or(Time{}));
    }
    return failing;
}

RunState read_run_state(const Field& row, const Definition& definition) {
    const RowContext context{row, definition};
    return {context.name,
            std::string{definition.name(context.type)},
            context.target,
            read_unsigned(needed(row["run"])).value_or(0),
            read_time(needed(row["started"])).value_or(Time{}),
            row["reported"].word(StopReason::failed),
            row["restored"].boolean().value_or(false),
            context.step,
            row["step_done"].boolean().value_or(false),
            read_failing(row["failing"], definition)};
}

} // namespace

std::vector<Field> items_within(const Field& list, std::string_view expected, std::size_t limit,
                                std::string_view cause) {
    std::vector<Field> items = list.items(expected, limit);
    if (items.size() > limit) {
        items.back().refuse(std::string{cause} + std::to_string(limit));
        items.clear();
    }
    return items;
}

const Field& needed(const Field& field) {
    if (!field && !field.is_unread()) {
        field.refuse(quote(field.key()) + " is missing");
    }
    return field;
}

bool is_table(const Field& field, std::string_view what, Keys keys) {
    return field.is_table_of(what, {keys.begin(), keys.size()});
}

std::optional<std::uint64_t> read_unsigned(const Field& field) {
    if (const auto* whole = field.as<std::int64_t>(); whole != nullptr && *whole >= 0) {
        return static_cast<std::uint64_t>(*whole);
    }
    if (const auto* text = field.as<std::string>()) {
        std::uint64_t value = 0;
        const char* end = text->data() + text->size();
        if (const auto parsed = std::from_chars(text->data(), end, value);
            parsed.ec == std::errc{} && parsed.ptr == end) {
            return value;
        }
    }
    field.refuse_type("a whole number from 0 to 2^64 - 1 (from 2^63 on, in quotes)");
    return std::nullopt;
}

std::optional<Time> read_time(const Field& field) {
    const std::optional<std::int64_t> count = field.integer();
    return count ? std::optional{Time{*count}} : std::nullopt;
}

std::optional<TargetId> read_target(const Field& field, bool is_position) {
    if (!is_position || field.as<TomlList>() == nullptr) {
        return read_unsigned(field);
    }
    const std::optional<Range> point = field.range();
    if (point && !(std::isfinite(point->from) && std::isfinite(point->to))) {
        field.refuse("a position's coordinates must be finite");
    }
    return point ? std::optional{position_id({point->from, point->to})} : std::nullopt;
}

RowContext::RowContext(const Field& row, const Definition& definition, std::string_view key)
    : behavior(found_at(row[key], definition.behavior(needed(row[key]).name()))) {
    if (const std::optional<std::size_t> index = definition.index(behavior)) {
        const BehaviorSpec& spec = definition.resolved().behaviors[*index];
        name = spec.name;
        target = read_target(row["target"], spec.targets.empty() || has_positions(definition, behavior));
        const CompiledBehavior& compiled = definition.program().behaviors[*index];
        if (const std::uint64_t given = read_unsigned(row["step"]).value_or(0); given < compiled.step_count()) {
            step = static_cast<std::uint8_t>(given);
        } else {
            row["step"].refuse(fmt::format("behavior {} has {}, and the first is step 0", quote(name),
                                           counted(compiled.step_count(), "step")));
        }
        type = compiled.type_at(step);
        if (const Field given = row["target"]; !spec.targets.empty()) {
            needed(given);
        } else if (given) {
            given.refuse(fmt::format("behavior {} has no targets", quote(name)));
        }
    }
}

BrainState read_state_table(const Field& table, const Definition& definition) {
    BrainState state;
    if (!is_table(table, "the state",
                  {"bot", "seed", "runs_started", "clock", "kind", "sets", "sets_off", "runs", "history", "waits",
                   "pauses", "changes"})) {
        return state;
    }
    state.bot = read_unsigned(needed(table["bot"])).value_or(0);
    state.seed = read_unsigned(needed(table["seed"])).value_or(0);
    state.runs_started = read_unsigned(needed(table["runs_started"])).value_or(0);
    state.clock = read_time(table["clock"]);
    if (const Field kind = table["kind"]) {
        state.kind = definition.name(found_at(kind, definition.kind(kind.name())));
    }
    state.sets = read_set_names(table["sets"], definition);
    state.sets_off = read_set_names(table["sets_off"], definition);
    for_each_row(
        table["runs"], "a run",
        {"behavior", "target", "step", "run", "started", "reported", "step_done", "restored", "failing"},
        [&](const Field& row) { state.runs.push_back(read_run_state(row, definition)); }, limits::active);
    for_each_row(table["history"], "a history entry", {"map", "name", "target", "time", "repeats"},
                 [&](const Field& row) { state.history.push_back(read_history_entry(row, definition)); });
    for_each_row(table["waits"], "a wait", {"behavior", "target", "ready"}, [&](const Field& row) {
        const RowContext context{row, definition};
        state.waits.push_back({context.name, context.target, read_time(needed(row["ready"])).value_or(Time{})});
    });
    for_each_row(table["pauses"], "a pause", {"behavior", "target", "time", "spent"}, [&](const Field& row) {
        const RowContext context{row, definition};
        state.pauses.push_back({context.name, context.target, read_time(needed(row["time"])).value_or(Time{}),
                                read_time(needed(row["spent"])).value_or(Duration{})});
    });
    state.changes = read_changes(table["changes"], definition);
    return state;
}

} // namespace reckon::detail
