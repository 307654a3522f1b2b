#include <reckon/internal/text.hpp>
#include <reckon/internal/typed_input.hpp>
#include <reckon/limits.hpp>

#include "validate/parts.hpp"

#include <cmath>
#include <map>
#include <string>

namespace reckon::detail {
namespace {

constexpr std::size_t highest_claim_limit = 4096;

void check_references(const Validation& validation, const PathRef& location, const BehaviorSpec& behavior) {
    ErrorReport& report = validation.report;
    const bool priorities_known = validation.spec.preset <= Preset::playerbot;
    if (priorities_known && !behavior.priority.empty()) {
        report.look_up(location / "priority", "priority", behavior.priority, validation.priority_names);
    } else if (priorities_known && validation.priorities.size() > 1) {
        report.add(location,
                   "the behavior " + quote(behavior.name) + R"( needs a "priority", since there are several)");
    }
    report.check_names(location / "set", "set", behavior.set, validation.names.sets);
    if (!behavior.targets.empty()) {
        report.look_up(location / "targets", "target group", behavior.targets, validation.names.groups);
    }
}

void check_timings(const Validation& validation, const PathRef& location, const BehaviorSpec& behavior) {
    ErrorReport& report = validation.report;
    for (const auto& [timing, input] : behavior.duration_inputs) {
        if (report.check_enum(location / "duration_inputs", timing, Timing::longest_delay)) {
            check_duration_input(validation, location / to_string(timing), input, needs_range(timing));
        }
    }
    report.check_duration(location / "cooldown", behavior.cooldown);
    report.check_duration(location / "target_cooldown", behavior.target_cooldown);
    report.check_duration(location / "retry_after", behavior.retry_after);
    report.check_enum(location / "retry_scope", behavior.retry_scope, RetryScope::behavior);
    report.check_duration(location / "commit", behavior.commit);
    report.check_duration(location / "max_run", behavior.max_run);
    const auto [from, to] = behavior.delay;
    const bool is_fixed = !behavior.duration_inputs.contains(Timing::shortest_delay) &&
                          !behavior.duration_inputs.contains(Timing::longest_delay);
    if (report.check_duration(location / "delay", from) && report.check_duration(location / "delay", to) && is_fixed &&
        from > to) {
        report.add(location / "delay", R"("delay" goes from the shorter time to the longer, not from )" +
                                           duration_text(from) + " to " + duration_text(to));
    }
}

void check_claim(ErrorReport& report, const PathRef& location, const ClaimSpec& claim) {
    report.check_text(location / "name", claim.name);
    report.check_count(location / "limit", claim.limit, highest_claim_limit);
    if (claim.lease <= Duration{} || claim.lease > limits::duration) {
        report.add(location / "lease",
                   R"("lease" must be above 0 and at most 30 days, not )" + duration_text(claim.lease));
    }
}

void check_history_on(ErrorReport& report, const PathRef& location, std::span<const StopReason> reasons) {
    NameIndex seen;
    for (std::size_t i = 0; i < reasons.size(); ++i) {
        if (report.check_enum(location / i, reasons[i], StopReason::interrupted) && !seen.add(to_string(reasons[i]))) {
            report.add(location / i, quote(to_string(reasons[i])) + R"( is listed twice in "history_on")");
        }
    }
}

void check_steps(ErrorReport& report, const PathRef& location, std::span<const std::string> steps) {
    if (!report.check_size(location, "steps", steps.size(), limits::steps)) {
        return;
    }
    for (std::size_t i = 0; i < steps.size(); ++i) {
        if (steps[i].empty()) {
            report.add(location / i, "this step needs the name of a type");
        }
        report.check_text(location / i, steps[i]);
    }
}

void check_behavior(const Validation& validation, const PathRef& location, std::size_t position) {
    const BehaviorSpec& behavior = validation.spec.behaviors[position];
    ErrorReport& report = validation.report;
    report.check_declaration(location / "name", "behavior", validation.names.behaviors, position);
    report.check_text(location / "type", behavior.type);
    check_references(validation, location, behavior);
    report.check_between(location / "weight", behavior.weight, 0, limits::weight);
    report.check_between(location / "momentum", behavior.momentum.value_or(1), 1, limits::weight);
    report.check_min_score(location / "min_score", behavior.min_score.value_or(1));
    check_timings(validation, location, behavior);
    check_steps(report, location / "steps", behavior.steps);
    if (behavior.claim) {
        check_claim(report, location / "claim", *behavior.claim);
    }
    if (behavior.history_on) {
        check_history_on(report, location / "history_on", *behavior.history_on);
    }
    check_considerations(validation, location / "considerations", behavior);
    report.check_text(location / "note", behavior.note);
}

/// Behaviors that share a claim must agree on what it is.
void check_shared_claims(const Validation& validation) {
    std::map<std::string_view, const BehaviorSpec*> first_users;
    for (std::size_t i = 0; i < validation.spec.behaviors.size(); ++i) {
        const BehaviorSpec& behavior = validation.spec.behaviors[i];
        if (!behavior.claim || behavior.claim->name.empty()) {
            continue;
        }
        const BehaviorSpec& first = *first_users.emplace(behavior.claim->name, &behavior).first->second;
        if (first.claim != behavior.claim || first.targets.empty() != behavior.targets.empty()) {
            validation.report.add(PathRef{"behavior"} / i / "claim",
                                  quote(behavior.name) + " shares the claim " + quote(behavior.claim->name) + " with " +
                                      quote(first.name) +
                                      (first.claim != behavior.claim ? R"(, so both need the same "limit" and "lease")"
                                                                     : R"(, so both or neither need "targets")"));
        }
    }
}

/// The host reads a param in one way, whichever behavior it is of.
void check_params(const Validation& validation) {
    ErrorReport& report = validation.report;
    std::map<std::string_view, const BehaviorSpec*> first_users;
    for (std::size_t i = 0; i < validation.spec.behaviors.size(); ++i) {
        const BehaviorSpec& behavior = validation.spec.behaviors[i];
        const PathRef list{"behavior"};
        const PathRef owner = list / i;
        const PathRef table = owner / "params";
        if (!report.check_size(table, "params in one behavior", behavior.params.size(), limits::params)) {
            continue;
        }
        for (const auto& [name, value] : behavior.params) {
            const BehaviorSpec& first = *first_users.emplace(name, &behavior).first->second;
            const auto* number = std::get_if<double>(&value);
            const auto* text = std::get_if<std::string>(&value);
            if (name.empty()) {
                report.add(table / name, "this param needs a name");
            } else if (number != nullptr && !std::isfinite(*number)) {
                report.add(table / name, quote(name) + " must be a finite number");
            } else if (const std::string_view sort = param_sort(first.params.at(name)); sort != param_sort(value)) {
                report.add(table / name, "the param " + quote(name) + " is " + std::string{param_sort(value)} +
                                             " here, but " + std::string{sort} + " in " + quote(first.name));
            }
            report.check_text(table / name, name);
            report.check_text(table / name, text != nullptr ? *text : "");
        }
    }
}

} // namespace

void check_duration_params(const Validation& validation) {
    const std::vector<BehaviorSpec>& behaviors = validation.spec.behaviors;
    std::map<std::string_view, std::string_view> first_with_duration;
    for (const BehaviorSpec& behavior : behaviors) {
        for (const auto& [name, value] : behavior.params) {
            if (const auto* text = std::get_if<std::string>(&value); text != nullptr && parse_duration(*text)) {
                first_with_duration.emplace(name, behavior.name);
            }
        }
    }
    for (std::size_t i = 0; i < behaviors.size(); ++i) {
        for (const auto& [name, value] : behaviors[i].params) {
            const auto* text = std::get_if<std::string>(&value);
            const auto input = text != nullptr ? validation.names.inputs.find(*text) : std::nullopt;
            const auto other = first_with_duration.find(name);
            if (input && validation.spec.inputs[*input].type == InputType::duration &&
                other != first_with_duration.end() && !parse_duration(*text)) {
                validation.report.add(PathRef{"behavior"} / i / "params" / name,
                                      "the param " + quote(name) + " is a duration in " + quote(other->second) +
                                          ", but here it is the text " + quote(*text) +
                                          ", since a param cannot read an input. Write a duration, or have the host "
                                          "read the input");
            }
        }
    }
}

void check_behaviors(const Validation& validation) {
    for (std::size_t i = 0; i < validation.spec.behaviors.size(); ++i) {
        check_behavior(validation, PathRef{"behavior"} / i, i);
    }
    check_shared_claims(validation);
    check_params(validation);
}

} // namespace reckon::detail
