#include <reckon/internal/reload.hpp>
#include <reckon/internal/text.hpp>
#include <reckon/limits.hpp>
#include <reckon/types/spec.hpp>

#include "validate_parts.hpp"

#include <algorithm>
#include <cstdint>
#include <string>
#include <utility>

namespace reckon::detail {
namespace {

constexpr float lowest_min_score = 1e-12F;
constexpr std::size_t highest_claim_limit = 4096;

void check_count(ErrorReport& report, const PathRef& location, std::int64_t count, std::size_t highest) {
    if (count < 1 || std::cmp_greater(count, highest)) {
        report.add(location,
                   location.key() + " must be from 1 to " + std::to_string(highest) + ", not " + std::to_string(count));
    }
}

void check_min_score(ErrorReport& report, const PathRef& location, float min_score) {
    if (report.check_finite(location, min_score) && min_score < lowest_min_score) {
        report.add(location, R"("min_score" must be at least 1e-12, not )" + number_text(min_score));
    }
}

void check_settings(const Validation& validation) {
    const DefinitionSpec& spec = validation.spec;
    ErrorReport& report = validation.report;
    report.check_enum(PathRef{"preset"}, spec.preset, Preset::playerbot);
    for (std::size_t i = 0; i < spec.sets.size(); ++i) {
        report.check_declaration(PathRef{"sets"} / i, "set", validation.names.sets, i);
    }
    check_count(report, PathRef{"max_active"}, spec.max_active, limits::active);
    report.check_between(PathRef{"momentum"}, spec.momentum.value_or(1), 1, limits::weight);
    check_min_score(report, PathRef{"min_score"}, spec.min_score.value_or(1));
    report.check_duration(PathRef{"history_expiry"}, spec.history_expiry);
}

void check_inputs(ErrorReport& report, const PathRef& table, std::span<const InputSpec> inputs,
                  const NameIndex& names) {
    for (std::size_t i = 0; i < inputs.size(); ++i) {
        const InputSpec& input = inputs[i];
        const PathRef location = table / input.name;
        if (report.check_declaration(location, "input", names, i) && input.name.find('.') != std::string::npos) {
            report.add(location, "the input name " + quote(input.name) + " may not contain a dot");
        }
        if (!input.range.empty()) {
            report.check_range(location / "range", input.range);
        }
        report.check_finite(location / "default", input.default_value.value_or(0));
        report.check_text(location / "note", input.note);
    }
}

void check_groups(const Validation& validation) {
    ErrorReport& report = validation.report;
    const PathRef top{"targets"};
    for (std::size_t i = 0; i < validation.spec.groups.size(); ++i) {
        const GroupSpec& group = validation.spec.groups[i];
        const NameIndex& inputs = validation.names.group_inputs[i];
        const PathRef location = top / group.name;
        report.check_declaration(location, "target group", validation.names.groups, i);
        check_inputs(report, location, group.inputs, inputs);
        if (inputs.find("id")) {
            report.add(location / "id", R"(a target input may not be named "id", which is the target's own id)");
        }
        if (!group.note.empty() && inputs.find("note")) {
            report.add(location / "note", R"(a group may have a note or an input named "note", not both)");
        }
        report.check_text(location / "note", group.note);
    }
}

void check_shared_considerations(const Validation& validation) {
    const PathRef top{"considerations"};
    for (std::size_t i = 0; i < validation.spec.considerations.size(); ++i) {
        const SharedConsideration& shared = validation.spec.considerations[i];
        const PathRef location = top / shared.key;
        validation.report.check_declaration(location, "consideration", validation.names.shared, i);
        check_shared_consideration(validation, location, shared.consideration);
    }
}

void check_references(const Validation& validation, const PathRef& location, const BehaviorSpec& behavior) {
    ErrorReport& report = validation.report;
    const bool priorities_known = validation.spec.preset <= Preset::playerbot;
    if (priorities_known && !behavior.priority.empty()) {
        report.look_up(location / "priority", "priority", behavior.priority, validation.priority_names);
    } else if (priorities_known && validation.priorities.size() > 1) {
        report.add(location,
                   "the behavior " + quote(behavior.name) + R"( needs a "priority", since there are several)");
    }
    if (!behavior.set.empty()) {
        report.look_up(location / "set", "set", behavior.set, validation.names.sets);
    }
    if (!behavior.targets.empty()) {
        report.look_up(location / "targets", "target group", behavior.targets, validation.names.groups);
    }
}

void check_timings(ErrorReport& report, const PathRef& location, const BehaviorSpec& behavior) {
    report.check_duration(location / "cooldown", behavior.cooldown);
    report.check_duration(location / "target_cooldown", behavior.target_cooldown);
    report.check_duration(location / "retry_after", behavior.retry_after);
    report.check_enum(location / "retry_scope", behavior.retry_scope, RetryScope::behavior);
    report.check_duration(location / "commit", behavior.commit);
    report.check_duration(location / "max_run", behavior.max_run);
    const auto [from, to] = behavior.delay;
    if (report.check_duration(location / "delay", from) && report.check_duration(location / "delay", to) && from > to) {
        report.add(location / "delay", R"("delay" goes from the shorter time to the longer, not from )" +
                                           duration_text(from) + " to " + duration_text(to));
    }
}

void check_claim(ErrorReport& report, const PathRef& location, const ClaimSpec& claim) {
    check_count(report, location / "limit", claim.limit, highest_claim_limit);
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

void check_behavior(const Validation& validation, const PathRef& location, std::size_t position) {
    const BehaviorSpec& behavior = validation.spec.behaviors[position];
    ErrorReport& report = validation.report;
    report.check_declaration(location / "name", "behavior", validation.names.behaviors, position);
    report.check_text(location / "type", behavior.type);
    check_references(validation, location, behavior);
    report.check_between(location / "weight", behavior.weight, 0, limits::weight);
    report.check_between(location / "momentum", behavior.momentum.value_or(1), 1, limits::weight);
    check_min_score(report, location / "min_score", behavior.min_score.value_or(1));
    check_timings(report, location, behavior);
    if (behavior.claim) {
        check_claim(report, location / "claim", *behavior.claim);
    }
    if (behavior.history_on) {
        check_history_on(report, location / "history_on", *behavior.history_on);
    }
    check_considerations(validation, location / "considerations", behavior);
    report.check_text(location / "note", behavior.note);
}

void check_contents(const DefinitionSpec& spec, ErrorReport& report) {
    const DeclaredNames names{spec};
    const std::vector<MergedPriority> priorities = merge_priorities(spec);
    const NameIndex priority_names{priorities, [](const MergedPriority& priority) { return priority.name; }};
    const Validation validation{spec, names, priorities, priority_names, report};
    check_expansion(validation);
    if (!report.empty()) {
        return;
    }
    check_settings(validation);
    check_inputs(report, PathRef{"inputs"}, spec.inputs, names.inputs);
    check_groups(validation);
    check_shared_considerations(validation);
    check_priorities(validation);
    for (std::size_t i = 0; i < spec.behaviors.size(); ++i) {
        check_behavior(validation, PathRef{"behavior"} / i, i);
    }
}

} // namespace

std::vector<Error> validate_contents(const DefinitionSpec& spec) {
    ErrorReport report;
    check_counts(spec, report);
    if (report.empty()) {
        check_contents(spec, report);
    }
    return std::move(report).take();
}

} // namespace reckon::detail

std::vector<reckon::Error> reckon::validate(const DefinitionSpec& spec) {
    if (std::vector<Error> errors = detail::validate_contents(spec); !errors.empty()) {
        return errors;
    }
    detail::ErrorReport report;
    detail::check_tails(spec, report);
    return std::move(report).take();
}
