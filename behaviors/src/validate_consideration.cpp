#include <reckon/internal/source.hpp>
#include <reckon/internal/text.hpp>
#include <reckon/limits.hpp>

#include "validate_parts.hpp"

#include <array>
#include <string>
#include <utility>

namespace reckon::detail {
namespace {

std::string did_you_mean(std::string_view prefix, std::string_view name) {
    return "; did you mean " + quote(std::string{prefix} + std::string{name}) + '?';
}

/// The likely spelling of an input that does not exist. `of_targets` are the target inputs within reach.
std::string input_hint(const Validation& validation, std::string_view input, const NameIndex& of_targets) {
    const NameIndex& own = validation.names.inputs;
    const std::string_view word = input.substr(input.rfind('.') + 1);
    if (of_targets.find(word)) {
        return did_you_mean("target.", word);
    }
    if (own.find(word)) {
        return did_you_mean("", word);
    }
    std::array<std::string_view, history_inputs.size()> histories = history_inputs;
    for (std::string_view& name : histories) {
        name.remove_prefix(name.find('.') + 1);
        if (name == word) {
            return did_you_mean("history.", word);
        }
    }
    ErrorReport& report = validation.report;
    if (input.starts_with("history.")) {
        const std::string hint = report.suggest(word, histories, "history.");
        return hint.empty() ? "; the history inputs are runtime, since_behavior, since_type, since_context and "
                              "since_target"
                            : hint;
    }
    const std::string hint = word == input ? report.suggest(word, own.all()) : std::string{};
    return hint.empty() ? report.suggest(word, of_targets.all(), "target.") : hint;
}

void check_of(const Validation& validation, const PathRef& location, const Consideration& consideration,
              Source source) {
    const DeclaredNames& names = validation.names;
    const std::string& of = consideration.of;
    if (!is_history(source)) {
        validation.report.add(location, R"("of" is only for history inputs, not for )" + quote(consideration.input));
        return;
    }
    const bool type = reads_type(source);
    const NameIndex& wanted = type ? names.types : names.behaviors;
    const auto mistaken = (type ? names.behaviors : names.types).find(of);
    if (mistaken && !wanted.find(of)) {
        validation.report.add(location, quote(of) + (type ? " is a behavior, but " : " is a type, but ") +
                                            consideration.input + (type ? " reads a type" : " reads a behavior") +
                                            did_you_mean("", wanted.all()[*mistaken]));
    } else {
        validation.report.look_up(location, type ? "behavior type" : "behavior", of, wanted);
    }
}

void check_bound(const Validation& validation, const PathRef& location, const Bound& bound,
                 std::optional<bool> history) {
    ErrorReport& report = validation.report;
    const auto* number = std::get_if<float>(&bound);
    const auto* name = std::get_if<std::string>(&bound);
    if (const auto* duration = std::get_if<Duration>(&bound)) {
        if (history == false) {
            report.add(location, location.key() + " is the duration " + duration_text(*duration) +
                                     ", but only a history input is compared with durations");
        } else {
            report.check_duration(location, *duration);
        }
    } else if (history == true) {
        report.add(location, location.key() + R"( on a history input must be a duration, such as "2s", not )" +
                                 (name != nullptr ? quote(*name) : number_text(*number)));
    } else if (number != nullptr) {
        report.check_finite(location, *number);
    } else if (history == false && !validation.names.inputs.find(*name)) {
        // Beside an unknown input, the text may be a duration for a mistyped history input.
        report.add(location, quote(*name) + " is not one of the bot's own inputs, which are all that a bound may name" +
                                 report.suggest(*name, validation.names.inputs.all()));
    }
}

using NamedBound = std::pair<std::string_view, const std::optional<Bound>*>;

std::array<NamedBound, 5> bounds_of(const Gate& gate) {
    return {{{"equals", &gate.equals},
             {"above", &gate.above},
             {"below", &gate.below},
             {"at_least", &gate.at_least},
             {"at_most", &gate.at_most}}};
}

void check_gate(const Validation& validation, const PathRef& location, const Gate& gate, std::optional<bool> history) {
    bool compares = gate.is.has_value();
    if (compares && history == true) {
        validation.report.add(location / "is", R"("is" does not apply to a history input; compare it with a duration)");
    }
    for (const auto& [key, bound] : bounds_of(gate)) {
        if (const std::optional<Bound>& value = *bound) {
            compares = true;
            check_bound(validation, location / key, *value, history);
        }
    }
    if (!compares) {
        validation.report.add(location, R"(a gate needs "is", "equals", "above", "below", "at_least" or "at_most")");
    }
    validation.report.check_enum(location / "when", gate.when, When::running);
}

/// What the consideration reads, if that can be told. `of_targets` is null if there is no telling what they carry.
std::optional<Source> check_input(const Validation& validation, const PathRef& location, const std::string& input,
                                  const NameIndex* of_targets) {
    if (input.empty()) {
        validation.report.add(location, R"(a consideration needs an "input", or the "use" of a shared one)");
        return std::nullopt;
    }
    if (validation.names.inputs.find(input)) {
        return Source::own; // A dot in it is reported where it is declared.
    }
    const auto parsed = parse_input(input);
    if (parsed && parsed->source != Source::own &&
        (is_history(parsed->source) || of_targets == nullptr || of_targets->find(parsed->name))) {
        return parsed->source;
    }
    const NameIndex& within_reach = of_targets != nullptr ? *of_targets : validation.names.target_inputs;
    validation.report.add(location / "input",
                          "unknown input " + quote(input) + input_hint(validation, input, within_reach));
    return std::nullopt;
}

void check_written_out(const Validation& validation, const PathRef& location, const Consideration& consideration,
                       const NameIndex* of_targets) {
    const auto source = check_input(validation, location, consideration.input, of_targets);
    if (source && !consideration.of.empty()) {
        check_of(validation, location / "of", consideration, *source);
    }
    const auto history = source ? std::optional{is_history(*source)} : std::nullopt;
    if (const auto* gate = std::get_if<Gate>(&consideration.rule)) {
        check_gate(validation, location, *gate, history);
    } else if (const auto* curve = std::get_if<Curve>(&consideration.rule)) {
        check_curve(validation.report, location, *curve, history);
    } else if (!consideration.input.empty()) {
        validation.report.add(location, "the consideration on " + quote(consideration.input) +
                                            R"( needs a "curve", or a gate such as "is", "above" or "below")");
    }
    validation.report.check_text(location / "name", consideration.name);
    validation.report.check_text(location / "note", consideration.note);
}

/// The first key beside `use` that may not be there, or nothing.
std::string_view stray_key(const Consideration& consideration) {
    if (!consideration.input.empty()) {
        return "input";
    }
    if (const auto* gate = std::get_if<Gate>(&consideration.rule)) {
        for (const auto& [key, bound] : bounds_of(*gate)) {
            if (*bound) {
                return key;
            }
        }
        return gate->is ? "is" : "when";
    }
    if (std::holds_alternative<Curve>(consideration.rule)) {
        return "curve";
    }
    if (!consideration.of.empty()) {
        return "of";
    }
    return consideration.name.empty() ? "" : "name";
}

/// The shared consideration that is used, or null.
const Consideration* check_use(const Validation& validation, const PathRef& location, const Consideration& use) {
    const auto shared = validation.report.look_up(location / "use", "consideration", use.use, validation.names.shared);
    if (const std::string_view key = stray_key(use); !key.empty()) {
        validation.report.add(location / key, quote(key) + R"( may not stand beside "use"; only "note" may)");
    }
    validation.report.check_text(location / "note", use.note);
    return shared ? &validation.spec.considerations[*shared].consideration : nullptr;
}

/// What the consideration needs of a target, unless it is at fault itself.
std::optional<InputName> target_reading(const Validation& validation, const Consideration& consideration) {
    const auto input = parse_input(consideration.input);
    if (!input || !consideration.use.empty()) {
        return std::nullopt;
    }
    const auto of = validation.names.behaviors.find(consideration.of);
    const bool of_has_targets = !consideration.of.empty() && of && !validation.spec.behaviors[*of].targets.empty();
    const bool reads = (input->source == Source::target && validation.names.target_inputs.find(input->name)) ||
                       (input->source == Source::since_context && of_has_targets) ||
                       input->source == Source::since_target;
    return reads ? input : std::nullopt;
}

std::string reading_text(const Consideration& consideration) {
    return quote(consideration.input) + (consideration.of.empty() ? "" : " of " + quote(consideration.of));
}

/// Whether it is a curve that has no range, on an input that has none either.
bool lacks_range(const Validation& validation, const Consideration& consideration, std::string_view targets) {
    const auto* curve = std::get_if<Curve>(&consideration.rule);
    const auto input = parse_input(consideration.input);
    if (curve == nullptr || !std::holds_alternative<std::monostate>(curve->range) || !input) {
        return false;
    }
    if (input->source == Source::own) {
        const auto found = validation.names.inputs.find(input->name);
        return found && validation.spec.inputs[*found].range.empty();
    }
    const auto group = validation.names.groups.find(targets);
    if (input->source != Source::target || !group) {
        return false;
    }
    const auto found = validation.names.group_inputs[*group].find(input->name);
    return found && validation.spec.groups[*group].inputs[*found].range.empty();
}

} // namespace

void check_shared_consideration(const Validation& validation, const PathRef& location, const Consideration& shared) {
    if (shared.use.empty()) {
        check_written_out(validation, location, shared, &validation.names.target_inputs);
    } else {
        validation.report.add(location / "use", "a shared consideration may not use another; write out " +
                                                    quote(shared.use) + " here, or use it directly");
    }
}

void check_considerations(const Validation& validation, const PathRef& location, const BehaviorSpec& behavior) {
    if (behavior.considerations.size() > limits::considerations) {
        validation.report.add(location / limits::considerations,
                              "too many considerations in one behavior: the limit is " +
                                  std::to_string(limits::considerations));
        return;
    }
    const DeclaredNames& names = validation.names;
    const auto group = behavior.targets.empty() ? std::nullopt : names.groups.find(behavior.targets);
    const NameIndex* group_inputs = group ? &names.group_inputs[*group] : nullptr;
    // A forgotten `targets` is one mistake, however many considerations read a target.
    bool targets_settled = !behavior.targets.empty();
    for (std::size_t i = 0; i < behavior.considerations.size(); ++i) {
        const PathRef here = location / i;
        const Consideration* consideration = &behavior.considerations[i];
        const bool shared = !consideration->use.empty();
        if (shared) {
            consideration = check_use(validation, here, *consideration);
        } else {
            check_written_out(validation, here, *consideration,
                              behavior.targets.empty() ? &names.target_inputs : group_inputs);
        }
        if (consideration != nullptr && lacks_range(validation, *consideration, behavior.targets) &&
            validation.report.is_first(consideration->input.starts_with("target.") ? behavior.targets : "",
                                       consideration->input)) {
            validation.report.add(here, "the curve on " + quote(consideration->input) +
                                            R"( needs a "range": add one, such as range = [0, 100], )"
                                            "to the input or to the curve");
        }
        const auto reading = consideration != nullptr ? target_reading(validation, *consideration) : std::nullopt;
        if (reading && !std::exchange(targets_settled, true)) {
            validation.report.add(here / (shared ? "use" : "input"), reading_text(*consideration) +
                                                                         " reads a target, but the behavior " +
                                                                         quote(behavior.name) + R"( has no "targets")");
        } else if (reading && shared && reading->source == Source::target && group_inputs != nullptr &&
                   !group_inputs->find(reading->name)) {
            validation.report.add(here / "use", quote(behavior.considerations[i].use) + " reads " +
                                                    quote(consideration->input) + ", which the group " +
                                                    quote(behavior.targets) + " does not have");
        }
    }
}

} // namespace reckon::detail
