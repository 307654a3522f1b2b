#include "definition/read_spec.hpp"

#include <reckon/internal/text.hpp>
#include <reckon/internal/text_input.hpp>
#include <reckon/limits.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace reckon::detail {
namespace {

constexpr auto top_keys = std::to_array<std::string_view>(
    {"format", "preset", "sets", "max_active", "compensation", "momentum", "min_score", "backoff", "refund_cooldown",
     "history_expiry", "inputs", "targets", "considerations", "priorities", "behavior"});
constexpr auto input_keys = std::to_array<std::string_view>({"range", "default", "lazy", "note"});
constexpr auto priority_keys = std::to_array<std::string_view>(
    {"rank", "excludes", "allows", "overrides", "exclusive", "requires", "pick", "cutoff", "note"});
constexpr auto behavior_keys =
    std::to_array<std::string_view>({"name",        "type",           "priority",        "tier",
                                     "set",         "targets",        "weight",          "momentum",
                                     "min_score",   "cooldown",       "target_cooldown", "retry_after",
                                     "retry_scope", "commit",         "max_run",         "delay",
                                     "claim",       "history_on",     "considerations",  "note",
                                     "backoff",     "refund_cooldown"});
constexpr auto claim_keys = std::to_array<std::string_view>({"limit", "lease"});

Range read_input_range(const Field& field) {
    const std::optional<Range> range = field.range();
    if (range && range->empty()) {
        field.refuse("the range [0, 0] has no width");
    }
    return field.is_unread() ? Range{} : range.value_or(no_range);
}

InputSpec read_input(const Field& table) {
    InputSpec input{.name = std::string{table.key()}, .range = Range{}};
    if (!table.is_table_of("an input", input_keys)) {
        return input;
    }
    input.range = read_input_range(table["range"]);
    const Field initial = table["default"];
    const bool* flag = initial.as<bool>();
    input.default_value = flag != nullptr ? static_cast<float>(*flag) : initial.number();
    input.lazy = table["lazy"].boolean().value_or(input.lazy);
    input.note = table["note"].text();
    return input;
}

GroupSpec read_group(const Field& table) {
    GroupSpec group{.name = std::string{table.key()}};
    for (const Field& entry : table.entries()) {
        if (entry.key() == "note" && entry.as<std::string>() != nullptr) {
            group.note = entry.text();
        } else {
            group.inputs.push_back(read_input(entry));
        }
    }
    return group;
}

SharedConsideration read_shared(const Field& table) {
    return {std::string{table.key()}, read_consideration(table)};
}

void read_overrides(const Field& overrides, PrioritySpec& priority) {
    const auto* word = overrides.as<std::string>();
    if (word != nullptr && same_word(*word, "all")) {
        priority.overrides_all = true;
    } else if (overrides.as<TomlList>() != nullptr) {
        priority.overrides = overrides.names();
    } else if (overrides) {
        overrides.refuse_type(R"("all" or a list of names, in [ ])");
        priority.overrides.emplace(); // The preset's list was to be replaced, so it cannot be part of a cycle.
    }
}

PrioritySpec read_priority(const Field& table) {
    PrioritySpec priority{.name = std::string{table.key()}};
    if (!table.is_table_of("a priority", priority_keys)) {
        return priority;
    }
    priority.rank = table["rank"].integer();
    priority.excludes = table["excludes"].names();
    priority.allows = table["allows"].names();
    read_overrides(table["overrides"], priority);
    priority.exclusive = table["exclusive"].boolean();
    priority.required = table["requires"].names();
    priority.pick = table["pick"].word(Pick::weighted).value_or(priority.pick);
    priority.cutoff = table["cutoff"].number();
    priority.note = table["note"].text();
    return priority;
}

TimeRange read_delay(const Field& delay) {
    if (delay.as<TomlList>() != nullptr) {
        return delay.time_range().value_or(TimeRange{});
    }
    const Duration fixed = delay.duration().value_or(Duration{});
    return {fixed, fixed};
}

std::optional<ClaimSpec> read_claim(const Field& table) {
    if (!table.is_table_of("a claim", claim_keys)) {
        return std::nullopt;
    }
    ClaimSpec claim;
    claim.limit = table["limit"].integer().value_or(claim.limit);
    claim.lease = table["lease"].duration().value_or(claim.lease);
    return claim;
}

std::optional<std::vector<StopReason>> read_history_on(const Field& list) {
    if (!list) {
        return std::nullopt;
    }
    std::vector<StopReason> reasons;
    for (const Field& item : list.items("a list of stop reasons, in [ ]")) {
        const std::optional<StopReason> reason = item.word(StopReason::interrupted);
        if (!reason) {
            list.mark_unread();
        }
        reasons.push_back(reason.value_or(StopReason::done));
    }
    return reasons;
}

template <class Read> auto read_each(const std::vector<Field>& fields, Read read) {
    std::vector<decltype(read(fields.front()))> values;
    values.reserve(fields.size());
    for (const Field& field : fields) {
        values.push_back(read(field));
    }
    return values;
}

template <class Read> auto read_named(const Field& table, Read read) {
    return read_each(table.entries(), read);
}

BehaviorSpec read_behavior(const Field& table) {
    BehaviorSpec behavior;
    if (!table.is_table_of("a behavior", behavior_keys)) {
        return behavior;
    }
    behavior.name = table["name"].name();
    behavior.type = table["type"].name();
    behavior.priority = table["priority"].name();
    behavior.tier = table["tier"].integer().value_or(behavior.tier);
    behavior.set = table["set"].name();
    behavior.targets = table["targets"].name();
    behavior.weight = table["weight"].number().value_or(behavior.weight);
    behavior.momentum = table["momentum"].number();
    behavior.min_score = table["min_score"].number();
    behavior.cooldown = table["cooldown"].duration().value_or(behavior.cooldown);
    behavior.target_cooldown = table["target_cooldown"].duration().value_or(behavior.target_cooldown);
    behavior.retry_after = table["retry_after"].duration().value_or(behavior.retry_after);
    behavior.retry_scope = table["retry_scope"].word(RetryScope::behavior).value_or(behavior.retry_scope);
    behavior.backoff = table["backoff"].boolean();
    behavior.refund_cooldown = table["refund_cooldown"].boolean();
    behavior.commit = table["commit"].duration().value_or(behavior.commit);
    behavior.max_run = table["max_run"].duration().value_or(behavior.max_run);
    behavior.delay = read_delay(table["delay"]);
    behavior.claim = read_claim(table["claim"]);
    behavior.history_on = read_history_on(table["history_on"]);
    const Field list = table["considerations"];
    behavior.considerations =
        read_each(list.items("a list of tables, in [ ]", limits::considerations), read_consideration);
    behavior.note = table["note"].text();
    return behavior;
}

/// Refuses the default of an input that an `equals` reads, if a float would round it.
void check_compared_defaults(const Field& top, const DefinitionSpec& spec) {
    std::set<std::string> compared;
    const auto note = [&](const Consideration& consideration) {
        if (const auto* gate = std::get_if<Gate>(&consideration.rule); gate != nullptr && gate->equals) {
            compared.insert(consideration.input);
            const auto* name = std::get_if<std::string>(&*gate->equals);
            compared.insert(name != nullptr ? *name : consideration.input);
        }
    };
    for (const SharedConsideration& shared : spec.considerations) {
        note(shared.consideration);
    }
    for (const BehaviorSpec& behavior : spec.behaviors) {
        std::for_each(behavior.considerations.begin(), behavior.considerations.end(), note);
    }
    const auto check = [&](const Field& table, const std::vector<InputSpec>& inputs, const std::string& prefix) {
        for (const InputSpec& input : inputs) {
            if (input.default_value && compared.contains(prefix + input.name)) {
                const Field declared = table[input.name];
                refuse_if_rounded(declared["default"]);
            }
        }
    };
    check(top["inputs"], spec.inputs, "");
    const Field groups = top["targets"];
    for (const GroupSpec& group : spec.groups) {
        check(groups[group.name], group.inputs, "target.");
    }
}

/// False for a newer format, whose other keys may mean anything.
bool is_readable_format(const Field& format) {
    const std::string known = std::to_string(definition_format);
    const std::int64_t number = format.integer().value_or(definition_format);
    if (number > definition_format) {
        format.refuse(
            fmt::format("format {} is newer than this version of Reckon, which reads format {}", number, known));
    } else if (number < 1) {
        format.refuse_type(known);
    }
    return number <= definition_format;
}

} // namespace

std::int64_t format_of(const TomlNode& document) {
    const TomlEntry* entry = find_entry(document, "format");
    const auto* number = entry != nullptr ? std::get_if<std::int64_t>(&entry->node.value) : nullptr;
    return number != nullptr ? *number : definition_format;
}

DefinitionSpec read_spec(const TomlNode& document, Findings& findings) {
    const Field top{document, findings};
    const Field format = top["format"];
    DefinitionSpec spec;
    if (!is_readable_format(format) || !top.is_table_of("the top level", top_keys)) {
        findings.gave_up = true;
        return spec;
    }
    if (!format && !format.is_unread()) {
        format.refuse(R"("format" is missing; begin the file with format = )" + std::to_string(definition_format));
    }
    for (const std::string_view key : {"backoff", "refund_cooldown"}) {
        if (const Field newer = top[key]; newer && format_of(document) == 1) {
            newer.refuse_key(quote(key) + R"( needs format 2; "reckon upgrade" rewrites the file)");
        }
    }
    spec.preset = top["preset"].word(Preset::playerbot).value_or(spec.preset);
    spec.sets = top["sets"].names();
    spec.max_active = top["max_active"].integer().value_or(spec.max_active);
    spec.compensation = top["compensation"].boolean().value_or(spec.compensation);
    spec.momentum = top["momentum"].number();
    spec.min_score = top["min_score"].number();
    spec.backoff = top["backoff"].boolean().value_or(spec.backoff);
    spec.refund_cooldown = top["refund_cooldown"].boolean().value_or(spec.refund_cooldown);
    spec.history_expiry = top["history_expiry"].duration().value_or(spec.history_expiry);
    spec.inputs = read_named(top["inputs"], read_input);
    spec.groups = read_named(top["targets"], read_group);
    spec.considerations = read_named(top["considerations"], read_shared);
    spec.priorities = read_named(top["priorities"], read_priority);
    const Field list = top["behavior"];
    spec.behaviors =
        read_each(list.items("a list of tables, each under [[behavior]]", limits::behaviors), read_behavior);
    check_compared_defaults(top, spec);
    return spec;
}

} // namespace reckon::detail
