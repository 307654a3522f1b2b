#include "definition/read_spec.hpp"

#include <reckon/internal/rule_names.hpp>
#include <reckon/internal/text.hpp>
#include <reckon/internal/text_input.hpp>
#include <reckon/limits.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace reckon::detail {
namespace {

constexpr auto top_keys =
    std::to_array<std::string_view>({"format", "include", "preset", "sets", "max_active", "compensation", "momentum",
                                     "min_score", "backoff", "refund_cooldown", "history_expiry", "inputs", "targets",
                                     "considerations", "priorities", "kinds", "templates", "behavior", "rule"});
constexpr auto priority_keys = std::to_array<std::string_view>(
    {"rank", "excludes", "allows", "overrides", "exclusive", "requires", "pick", "cutoff", "note"});
constexpr auto rule_keys = std::to_array<std::string_view>({"name", "never", "always", "if", "note"});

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

RuleSpec read_rule_spec(const Field& table) {
    if (!table.is_table_of("a rule", rule_keys)) {
        return {};
    }
    return {table["name"].name(), table["never"].name_list(), table["always"].name_list(), read_formula(table["if"]),
            table["note"].text()};
}

template <class Read> auto read_named(const Field& table, Read read) {
    return read_each(table.entries(), read);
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
    for (const auto* behaviors : {&spec.templates, &spec.behaviors}) {
        for (const BehaviorSpec& behavior : *behaviors) {
            std::for_each(behavior.considerations.begin(), behavior.considerations.end(), note);
        }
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

} // namespace

bool is_top_key(std::string_view key) {
    return std::find(top_keys.begin(), top_keys.end(), key) != top_keys.end();
}

bool check_format(const Field& format) {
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

std::int64_t format_of(const TomlNode& document) {
    const TomlEntry* entry = find_entry(document, "format");
    const auto* number = entry != nullptr ? std::get_if<std::int64_t>(&entry->node.value) : nullptr;
    return number != nullptr ? *number : definition_format;
}

DefinitionSpec read_spec(const TomlNode& document, Findings& findings) {
    const Field top{document, findings};
    const Field format = top["format"];
    DefinitionSpec spec;
    if (!check_format(format) || !top.is_table_of("the top level", top_keys)) {
        findings.gave_up = true;
        return spec;
    }
    if (!format && !format.is_unread()) {
        format.refuse(fmt::format(R"("format" is missing; begin the file with format = {}. )"
                                  "If another file includes this one, load that one",
                                  definition_format));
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
    spec.kinds = read_named(top["kinds"], read_kind);
    spec.templates = read_named(top["templates"], read_template);
    const Field list = top["behavior"];
    spec.behaviors =
        read_each(list.items("a list of tables, each under [[behavior]]", limits::behaviors), read_behavior);
    const Field rules = top["rule"];
    spec.rules = read_each(rules.items("a list of tables, each under [[rule]]", limits::rules), read_rule_spec);
    check_compared_defaults(top, spec);
    return spec;
}

} // namespace reckon::detail
