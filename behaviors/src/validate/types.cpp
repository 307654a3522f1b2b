// Whether what a consideration reads suits the gate or the curve that judges it.

#include <reckon/internal/condition.hpp>
#include <reckon/internal/formula_syntax.hpp>
#include <reckon/internal/source.hpp>
#include <reckon/internal/terms.hpp>
#include <reckon/internal/text.hpp>
#include <reckon/internal/typed_input.hpp>

#include "validate/parts.hpp"

#include <algorithm>
#include <string>

namespace reckon::detail {
namespace {

bool has_condition(const Consideration& consideration) {
    const auto* gate = std::get_if<Gate>(&consideration.rule);
    return gate != nullptr && !gate->condition.empty();
}

std::string_view subject_key(const Consideration& consideration) {
    if (has_condition(consideration)) {
        return "if";
    }
    return consideration.value.empty() ? "input" : "value";
}

/// The type of a formula, as an input would declare it.
InputSpec as_input(const TypedNode& subject) {
    if (subject.values != nullptr) {
        return {.values = *subject.values};
    }
    const InputType amount = subject.type == FormulaType::duration ? InputType::duration : InputType::number;
    return {.type = subject.type == FormulaType::id || subject.type == FormulaType::choice ? InputType::id : amount};
}

std::string is_text(const std::string& subject, const InputSpec& type) {
    return quote(subject) + " is " + type_text(type.type, type.values);
}

bool is_more_than_a_name(std::string_view text) {
    return text.find_first_of("+*/(.") != std::string_view::npos || text.find(" - ") != std::string_view::npos;
}

void check_bound(const Validation& validation, const PathRef& location, const Bound& bound, const InputSpec& type,
                 const std::string& subject) {
    ErrorReport& report = validation.report;
    const auto* name = std::get_if<std::string>(&bound);
    const auto input =
        name != nullptr && !find_value(type.values, *name) ? validation.names.inputs.find(*name) : std::nullopt;
    if (input) {
        if (const InputSpec& other = validation.spec.inputs[*input];
            other.type != type.type || other.values != type.values) {
            report.add(location, is_text(*name, other) + ", but " + is_text(subject, type));
        }
    } else if (name != nullptr && type.values.empty()) {
        report.add(location, quote(*name) + " is not one of the bot's own inputs, which are all that a bound may name" +
                                 (is_more_than_a_name(*name) ? R"(; write the comparison in an "if")"
                                                             : report.suggest(*name, validation.names.inputs.all())));
    } else {
        check_constant(report, location, bound, type, subject);
    }
}

void check_gate_types(const Validation& validation, const PathRef& location, const Gate& gate, const InputSpec& type,
                      const std::string& subject) {
    ErrorReport& report = validation.report;
    const bool is_flag = type.type != InputType::duration && type.values.empty();
    if (!is_flag && !gate.condition.empty()) {
        report.add(location / "if", is_text(subject, type) + ", which is no condition; compare it with something", 0);
    } else if (!gate.condition.empty() && is_arithmetic(gate.condition)) {
        report.add(location / "if",
                   quote(subject) + R"( is arithmetic, which is no condition; compare it with something, )"
                                    R"(or score it with "value" and a "curve")",
                   0);
    } else if (!is_flag && gate.is) {
        report.add(location / "is", R"("is" tests a flag, but )" + is_text(subject, type));
    }
    for (const GateComparison& comparison : comparisons(gate)) {
        if (!comparison.bound || !gate.condition.empty()) {
            continue;
        }
        if (type.type == InputType::id && comparison.key != "equals") {
            report.add(location / comparison.key, is_text(subject, type) + R"(, and ids have no order; use "equals")");
        } else {
            check_bound(validation, location / comparison.key, *comparison.bound, type, subject);
        }
    }
}

void check_curve_types(ErrorReport& report, const PathRef& location, const Consideration& consideration,
                       const InputSpec& type) {
    const auto& range = std::get<Curve>(consideration.rule).range;
    const std::string& subject = subject_text(consideration);
    if (type.type == InputType::id || !type.values.empty()) {
        report.add(location / "curve", "a curve takes a number or a duration, but " + is_text(subject, type) +
                                           R"(; to prefer one, use a gate with a "factor")");
    } else if (type.type == InputType::duration && std::holds_alternative<Range>(range)) {
        report.add(location / "range",
                   R"("range" must hold durations, such as [0, "4s"], since )" + is_text(subject, type));
    } else if (type.type == InputType::number && std::holds_alternative<TimeRange>(range)) {
        report.add(location / "range", R"("range" must hold numbers, since )" + is_text(subject, type));
    } else if (!consideration.value.empty() && std::holds_alternative<std::monostate>(range)) {
        report.add(location, "the curve on " + quote(subject) + R"( needs a "range", such as range = )" +
                                 (type.type == InputType::duration ? R"([0, "4s"])" : "[0, 1]"));
    }
}

void check_history_types(const Validation& validation, const PathRef& location, const Consideration& consideration) {
    ErrorReport& report = validation.report;
    if (const auto* curve = std::get_if<Curve>(&consideration.rule);
        curve != nullptr && !std::holds_alternative<TimeRange>(curve->range)) {
        report.add(std::holds_alternative<Range>(curve->range) ? location / "range" : location,
                   R"(a curve on a history input needs a "range" in durations, such as [0, "4s"])");
    }
    const auto* gate = std::get_if<Gate>(&consideration.rule);
    if (gate == nullptr) {
        return;
    }
    if (gate->is) {
        report.add(location / "is", R"("is" does not apply to a history input; compare it with a duration)");
    }
    for (const GateComparison& comparison : comparisons(*gate)) {
        const Bound bound = comparison.bound.value_or(Duration{});
        if (const auto* name = std::get_if<std::string>(&bound)) {
            check_duration_input(validation, location / comparison.key, *name,
                                 consideration.input != "history.runtime");
        } else if (const auto* number = std::get_if<float>(&bound)) {
            report.add(location / comparison.key, quote(comparison.key) +
                                                      R"( on a history input must be a duration, such as "2s", not )" +
                                                      number_text(*number));
        } else {
            report.check_duration(location / comparison.key, std::get<Duration>(bound));
        }
    }
}

/// The priorities whose choice it reads.
std::uint64_t choices_read(const Validation& validation, const Consideration& consideration,
                           std::optional<std::size_t> group) {
    const auto read_by = [&](const Formula* formula) {
        return formula != nullptr ? validation.formulas.code().nodes[formula->root.node].priorities : 0;
    };
    std::uint64_t priorities = read_by(validation.formulas.subject(consideration, group));
    if (const auto* gate = std::get_if<Gate>(&consideration.rule)) {
        for (const GateComparison& comparison : comparisons(*gate)) {
            const auto* name = comparison.bound ? std::get_if<std::string>(&*comparison.bound) : nullptr;
            const auto input = name != nullptr ? validation.names.inputs.find(*name) : std::nullopt;
            priorities |= input ? read_by(validation.formulas.input(std::nullopt, *input).formula) : 0;
        }
    }
    return priorities;
}

} // namespace

bool reads_target(const Validation& validation, const Consideration& consideration) {
    if (subject_key(consideration) == "input") {
        return consideration.input.starts_with("target.");
    }
    return validation.formulas.compile(subject_text(consideration), std::nullopt).needs_target;
}

void check_types(const Validation& validation, const PathRef& location, const Consideration& consideration,
                 std::optional<std::size_t> group) {
    const std::string& text = subject_text(consideration);
    if (subject_key(consideration) != "input") {
        if (const std::optional<Error>& error = validation.formulas.compile(text, group).error) {
            validation.report.add(location / subject_key(consideration), error->message, error->offset);
        }
    } else if (const auto input = parse_input(text); input && is_history(input->source)) {
        check_history_types(validation, location, consideration);
    }
    const Formula* subject = validation.formulas.subject(consideration, group);
    if (subject != nullptr && subject->root.type == FormulaType::choice && !has_condition(consideration)) {
        validation.report.add(location / "value", R"(what a priority runs is no value; test it with "if")", 0);
    } else if (const auto* gate = std::get_if<Gate>(&consideration.rule); subject != nullptr && gate != nullptr) {
        check_gate_types(validation, location, *gate, as_input(subject->root), text);
    } else if (subject != nullptr && std::holds_alternative<Curve>(consideration.rule)) {
        check_curve_types(validation.report, location, consideration, as_input(subject->root));
    }
}

void check_chosen(const Validation& validation, const PathRef& location, const Consideration& consideration,
                  std::optional<std::size_t> group, std::size_t priority) {
    const std::span<const MergedPriority> priorities = validation.priorities;
    const MergedPriority& reader = priorities[priority];
    const std::uint64_t read = choices_read(validation, consideration, group);
    for (std::size_t other = 0; read != 0 && other < priorities.size(); ++other) {
        if ((read & priority_bit(other)) == 0 || !priorities[other].rank || !reader.rank) {
            continue;
        }
        const std::string cause =
            quote(reader.name) + " cannot read " + quote("chosen." + std::string{priorities[other].name});
        if (priorities[other].rank <= reader.rank) {
            validation.report.add(location, cause + ": only a priority of a higher rank has chosen by then");
            return;
        }
        for (std::size_t overridden = 0; overridden < priorities.size(); ++overridden) {
            if ((reader.overrides & priority_bit(overridden)) != 0 &&
                priorities[overridden].rank >= priorities[other].rank) {
                validation.report.add(location, cause + ": it overrides " + quote(priorities[overridden].name) +
                                                    ", so it has to choose first");
                return;
            }
        }
    }
}

void check_duration_input(const Validation& validation, const PathRef& location, const std::string& name,
                          bool needs_range) {
    ErrorReport& report = validation.report;
    const auto position = validation.names.inputs.find(name);
    if (!position) {
        report.add(location, location.key() +
                                 R"( must be a duration, such as "2s", or one of the bot's own inputs, not )" +
                                 quote(name) +
                                 (is_more_than_a_name(name)
                                      ? R"(; a formula goes in the "value" of an input with type = "duration")"
                                      : report.suggest(name, validation.names.inputs.all())));
        return;
    }
    const InputSpec& input = validation.spec.inputs[*position];
    const Formula* formula = validation.formulas.input(std::nullopt, *position).formula;
    const FormulaNode root = formula != nullptr ? validation.formulas.code().nodes[formula->root.node] : FormulaNode{};
    const std::string names = location.key() + " names " + quote(name);
    if (input.type != InputType::duration) {
        report.add(location, names + R"(, which needs type = "duration")");
    } else if (root.lazy || root.priorities != 0) {
        report.add(location, names + R"(, which may not be lazy or read "chosen": a think needs it before it scores)");
    } else if (needs_range && input.range.empty()) {
        report.add(
            location,
            names + R"(, which needs a "range", such as [0, "1m"]: stops are remembered for as long as that allows)");
    }
}

bool check_constant(ErrorReport& report, const PathRef& location, const Bound& value, const InputSpec& type,
                    const std::string& subject) {
    const auto* number = std::get_if<float>(&value);
    const auto* duration = std::get_if<Duration>(&value);
    const auto* name = std::get_if<std::string>(&value);
    if (name != nullptr && find_value(type.values, *name)) {
        return true;
    }
    if (duration != nullptr && type.type == InputType::duration) {
        return report.check_duration(location, *duration);
    }
    if (number != nullptr && type.values.empty() &&
        (type.type == InputType::number || (type.type == InputType::duration && *number == 0))) {
        return report.check_finite(location, *number);
    }
    std::string given =
        name != nullptr ? quote(*name) : "the duration " + duration_text(duration != nullptr ? *duration : Duration{});
    given = number != nullptr ? "the number " + number_text(*number) : given;
    std::string hint =
        name != nullptr ? report.suggest(*name, std::vector<std::string_view>{type.values.begin(), type.values.end()})
                        : "";
    if (type.type == InputType::id) {
        hint = R"(; compare it with another id input, or in an "if")";
    } else if (type.type == InputType::duration && number != nullptr) {
        hint = R"(; add a unit, as in "2s")";
    }
    report.add(location, location.key() + " is " + given + ", but " + is_text(subject, type) + hint);
    return false;
}

} // namespace reckon::detail
