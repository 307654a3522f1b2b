#include <reckon/internal/inheritance.hpp>
#include <reckon/limits.hpp>

#include "definition/read_spec.hpp"

#include <array>

namespace reckon::detail {
namespace {

constexpr auto behavior_keys = std::to_array<std::string_view>({"name",
                                                                "type",
                                                                "priority",
                                                                "tier",
                                                                "set",
                                                                "targets",
                                                                "weight",
                                                                "momentum",
                                                                "min_score",
                                                                "cooldown",
                                                                "target_cooldown",
                                                                "retry_after",
                                                                "retry_scope",
                                                                "commit",
                                                                "max_run",
                                                                "delay",
                                                                "claim",
                                                                "history_on",
                                                                "considerations",
                                                                "note",
                                                                "backoff",
                                                                "refund_cooldown",
                                                                "extends",
                                                                "steps",
                                                                "params"});
constexpr std::span<const std::string_view> template_keys = std::span{behavior_keys}.subspan(1);
constexpr auto claim_keys = std::to_array<std::string_view>({"limit", "lease", "name"});

void read_timing(const Field& field, Timing timing, BehaviorSpec& behavior) {
    if (names_an_input(field)) {
        behavior.duration_inputs[timing] = field.name();
    } else {
        behavior.duration(timing) = field.duration().value_or(Duration{});
    }
}

void read_delay(const Field& delay, BehaviorSpec& behavior) {
    if (delay.as<TomlList>() == nullptr) {
        read_timing(delay, Timing::shortest_delay, behavior);
        behavior.delay.to = behavior.delay.from;
        if (names_an_input(delay)) {
            read_timing(delay, Timing::longest_delay, behavior);
        }
    } else if (const std::vector<Field> ends = delay.pair("a list of two durations"); !ends.empty()) {
        read_timing(ends[0], Timing::shortest_delay, behavior);
        read_timing(ends[1], Timing::longest_delay, behavior);
        behavior.delay = ends[0].is_unread() || ends[1].is_unread() ? TimeRange{} : behavior.delay;
    }
}

std::optional<ClaimSpec> read_claim(const Field& table) {
    if (!table.is_table_of("a claim", claim_keys)) {
        return std::nullopt;
    }
    ClaimSpec claim;
    claim.limit = table["limit"].integer().value_or(claim.limit);
    claim.lease = table["lease"].duration().value_or(claim.lease);
    claim.name = table["name"].name();
    return claim;
}

std::optional<std::vector<StopReason>> read_history_on(const Field& list) {
    if (!list) {
        return std::nullopt;
    }
    return read_each(list.items("a list of stop reasons, in [ ]"), [&](const Field& item) {
        const std::optional<StopReason> reason = item.word(StopReason::interrupted);
        if (!reason) {
            list.mark_unread();
        }
        return reason.value_or(StopReason::done);
    });
}

std::map<std::string, ParamValue> read_params(const Field& table) {
    std::map<std::string, ParamValue> params;
    for (const Field& param : table.entries()) {
        if (const auto* flag = param.as<bool>()) {
            params.emplace(param.key(), *flag);
        } else if (const auto* integer = param.as<std::int64_t>()) {
            params.emplace(param.key(), *integer);
        } else if (const auto* number = param.as<double>()) {
            params.emplace(param.key(), *number);
        } else if (const auto* text = param.as<std::string>()) {
            params.emplace(param.key(), *text);
        } else {
            param.refuse_type("a number, true or false, or text in quotes");
        }
    }
    return params;
}

/// All but the name.
void read_keys(const Field& table, BehaviorSpec& behavior) {
    behavior.extends = table["extends"].name_list();
    behavior.type = table["type"].name();
    const Field steps = table["steps"];
    behavior.steps =
        read_each(steps.items("a list of types, in [ ]", limits::steps), [](const Field& step) { return step.name(); });
    behavior.priority = table["priority"].name();
    behavior.tier = table["tier"].integer().value_or(behavior.tier);
    behavior.set = table["set"].name_list();
    behavior.targets = table["targets"].name();
    behavior.weight = table["weight"].number().value_or(behavior.weight);
    behavior.momentum = table["momentum"].number();
    behavior.min_score = table["min_score"].number();
    for (const Timing timing :
         {Timing::cooldown, Timing::target_cooldown, Timing::retry_after, Timing::commit, Timing::max_run}) {
        read_timing(table[to_string(timing)], timing, behavior);
    }
    read_delay(table["delay"], behavior);
    behavior.retry_scope = table["retry_scope"].word(RetryScope::behavior).value_or(behavior.retry_scope);
    behavior.backoff = table["backoff"].boolean();
    behavior.refund_cooldown = table["refund_cooldown"].boolean();
    behavior.claim = read_claim(table["claim"]);
    behavior.history_on = read_history_on(table["history_on"]);
    behavior.params = read_params(table["params"]);
    const Field list = table["considerations"];
    behavior.considerations =
        read_each(list.items("a list of tables, in [ ]", limits::considerations), read_consideration);
    behavior.note = table["note"].text();
}

void read_resets(const Field& table, BehaviorSpec& behavior) {
    for (const std::string_view key : template_keys) {
        if (table[key] && is_resettable(behavior, key)) {
            behavior.resets.emplace(key);
        }
    }
}

} // namespace

BehaviorSpec read_behavior(const Field& table) {
    BehaviorSpec behavior;
    if (table.is_table_of("a behavior", behavior_keys)) {
        behavior.name = table["name"].name();
        read_keys(table, behavior);
    }
    if (!behavior.extends.empty()) {
        read_resets(table, behavior);
    }
    return behavior;
}

BehaviorSpec read_template(const Field& table) {
    BehaviorSpec behavior{.name = std::string{table.key()}};
    if (table.is_table_of("a template", template_keys)) {
        read_keys(table, behavior);
        read_resets(table, behavior); // Even if it extends none: a behavior may list it after another.
    }
    return behavior;
}

} // namespace reckon::detail
