#include <reckon/internal/source.hpp>
#include <reckon/internal/terms.hpp>
#include <reckon/internal/text.hpp>
#include <reckon/internal/typed_input.hpp>
#include <reckon/limits.hpp>

#include "validate/parts.hpp"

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

/// The history has a behavior with steps under its own type alone, so reading a step's type would miss its runs.
bool check_no_step(const Validation& validation, const PathRef& location, const std::string& type) {
    const bool is_step = validation.names.steps.find(type).has_value();
    if (is_step) {
        validation.report.add(
            location,
            "the type " + quote(type) +
                R"( is a step of a behavior, and the history has no steps. Read "history.since_behavior" of that behavior, or name the step otherwise)");
    }
    return !is_step;
}

void check_of(const Validation& validation, const PathRef& location, const Consideration& consideration,
              Source source) {
    const DeclaredNames& names = validation.names;
    const std::string& of = consideration.of;
    if (!is_history(source)) {
        validation.report.add(location,
                              R"("of" is only for history inputs, not for )" + quote(subject_text(consideration)));
        return;
    }
    const bool type = reads_type(source);
    if (type && !check_no_step(validation, location, of)) {
        return;
    }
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

void check_grace(const Validation& validation, const PathRef& location, const Gate& gate) {
    if (gate.when == When::starting) {
        validation.report.add(location, R"("grace" is for a running decision, but this gate has when = "starting")");
    } else if (const auto* name = std::get_if<std::string>(&*gate.grace)) {
        check_duration_input(validation, location, *name, false);
    } else if (const auto* duration = std::get_if<Duration>(&*gate.grace)) {
        validation.report.check_duration(location, *duration);
    } else {
        validation.report.add(location, R"("grace" must be a duration, such as "300ms")");
    }
}

/// The key of its first comparison, or nothing.
std::string_view first_comparison(const Gate& gate) {
    for (const GateComparison& comparison : comparisons(gate)) {
        if (comparison.bound) {
            return comparison.key;
        }
    }
    return gate.is ? "is" : "";
}

void check_gate(const Validation& validation, const PathRef& location, const Gate& gate) {
    ErrorReport& report = validation.report;
    const std::string_view comparison = first_comparison(gate);
    if (!gate.condition.empty() && !comparison.empty()) {
        report.add(location / comparison,
                   quote(comparison) + R"( may not stand beside "if"; put the comparison in the formula)");
    } else if (gate.condition.empty() && comparison.empty() && gate.factor) {
        report.add(location, R"(a "factor" needs a condition, as in { if = "health < 3", factor = 2 }; )"
                             R"(to always scale the score, use the behavior's "weight")");
    } else if (gate.condition.empty() && comparison.empty()) {
        report.add(location, R"(a gate needs "if", "is", "equals", "above", "below", "at_least" or "at_most")");
    }
    report.check_enum(location / "when", gate.when, When::running);
    report.check_between(location / "factor", gate.factor.value_or(1), 0, limits::weight);
    report.check_text(location / "if", gate.condition);
    if (gate.grace) {
        check_grace(validation, location / "grace", gate);
    }
}

/// What the consideration reads, if that can be told. `of_targets` is null if there is no telling what they carry.
std::optional<Source> check_input(const Validation& validation, const PathRef& location, const std::string& input,
                                  const NameIndex* of_targets) {
    if (input.empty()) {
        validation.report.add(
            location,
            R"(a consideration needs an "input", a formula in "if" or "value", or the "use" of a shared one)");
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
    const bool is_formula = input.find_first_of("+*/<>=(") != std::string::npos ||
                            input.find(" - ") != std::string::npos || input == "target.id" || input == "bot.id" ||
                            input.starts_with("chosen.");
    validation.report.add(location / "input", "unknown input " + quote(input) +
                                                  (is_formula ? R"(; a formula goes in "value" or "if")"
                                                              : input_hint(validation, input, within_reach)));
    return std::nullopt;
}

/// All but its types.
void check_written_out(const Validation& validation, const PathRef& location, const Consideration& consideration,
                       const NameIndex* of_targets) {
    const auto* gate = std::get_if<Gate>(&consideration.rule);
    const bool has_condition = gate != nullptr && !gate->condition.empty();
    std::optional<Source> source = Source::own;
    if (has_condition && !(consideration.input.empty() && consideration.value.empty())) {
        validation.report.add(location / "if", R"("if" is a gate by itself; give it a consideration of its own)");
    } else if (!consideration.value.empty() && !consideration.input.empty()) {
        validation.report.add(location / "value", R"(a consideration reads an "input" or a "value", not both)");
    } else if (gate != nullptr && subject_text(consideration).empty() && first_comparison(*gate).empty()) {
        source.reset(); // It lacks only an "if", which `check_gate` says.
    } else if (!has_condition && consideration.value.empty()) {
        source = check_input(validation, location, consideration.input, of_targets);
    }
    if (source && !consideration.of.empty()) {
        check_of(validation, location / "of", consideration, *source);
    }
    if (gate != nullptr) {
        check_gate(validation, location, *gate);
    } else if (const auto* curve = std::get_if<Curve>(&consideration.rule)) {
        check_curve(validation.report, location, *curve);
    } else if (!subject_text(consideration).empty()) {
        validation.report.add(location, "the consideration on " + quote(subject_text(consideration)) +
                                            R"( needs a "curve", or a gate such as "is", "above" or "below")" +
                                            (consideration.value.empty() ? "" : R"(; a condition goes in "if")"));
    }
    validation.report.check_text(location / "value", consideration.value);
    validation.report.check_text(location / "name", consideration.name);
    validation.report.check_text(location / "note", consideration.note);
}

/// The first key beside `use` that may not be there, or nothing.
std::string_view stray_key(const Consideration& consideration) {
    if (!consideration.input.empty() || !consideration.value.empty()) {
        return consideration.input.empty() ? "value" : "input";
    }
    if (const auto* gate = std::get_if<Gate>(&consideration.rule)) {
        if (!gate->condition.empty() || gate->factor) {
            return gate->factor ? "factor" : "if";
        }
        const std::string_view other = gate->grace ? "grace" : "when";
        return first_comparison(*gate).empty() ? other : first_comparison(*gate);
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
    return quote(subject_text(consideration)) + (consideration.of.empty() ? "" : " of " + quote(consideration.of));
}

/// Whether it is a curve that has no range, on an input that has none either.
bool lacks_range(const Validation& validation, const Consideration& consideration, std::string_view targets) {
    const auto* curve = std::get_if<Curve>(&consideration.rule);
    const auto input = parse_input(consideration.input);
    if (curve == nullptr || !std::holds_alternative<std::monostate>(curve->range) || !input) {
        return false;
    }
    const auto has_none = [](const InputSpec& read) {
        return read.range.empty() && read.values.empty() && read.type != InputType::id;
    };
    if (input->source == Source::own) {
        const auto found = validation.names.inputs.find(input->name);
        return found && has_none(validation.spec.inputs[*found]);
    }
    const auto group = validation.names.groups.find(targets);
    if (input->source != Source::target || !group) {
        return false;
    }
    const auto found = validation.names.group_inputs[*group].find(input->name);
    return found && has_none(validation.spec.groups[*group].inputs[*found]);
}

/// Checks the considerations of one behavior.
class ConsiderationList {
public:
    ConsiderationList(const Validation& validation, const BehaviorSpec& behavior)
        : validation_(validation), report_(validation.report), behavior_(behavior) {}

    void check(const PathRef& location, const Consideration& written) {
        const bool is_shared = !written.use.empty();
        const Consideration* consideration = is_shared ? check_use(validation_, location, written) : &written;
        if (consideration == nullptr) {
            return;
        }
        if (!is_shared) {
            check_written_out(validation_, location, written,
                              behavior_.targets.empty() ? &names_.target_inputs : group_inputs_);
        }
        const bool needs_target = reads_target(validation_, *consideration);
        if (!is_shared && (group_ || !needs_target)) {
            check_types(validation_, location, written, group_);
        } else if (is_shared && group_ && needs_target && report_.is_first(behavior_.targets, "use " + written.use)) {
            check_types(validation_, PathRef{"considerations"} / written.use, *consideration, group_);
        }
        if (const auto priority = validation_.priority_names.find(behavior_.priority);
            priority || validation_.priorities.size() == 1) {
            check_chosen(validation_, location, *consideration, group_, priority.value_or(0));
        }
        if (consideration->input == "history.since_type" && consideration->of.empty() && behavior_.steps.empty()) {
            check_no_step(validation_, location, behavior_.type.empty() ? behavior_.name : behavior_.type);
        }
        check_range(location, *consideration);
        check_target(location, written, *consideration, needs_target && consideration->input.empty());
        check_boost(location, *consideration);
    }

private:
    void check_range(const PathRef& location, const Consideration& consideration) {
        if (lacks_range(validation_, consideration, behavior_.targets) &&
            report_.is_first(consideration.input.starts_with("target.") ? behavior_.targets : "",
                             consideration.input)) {
            report_.add(location,
                        "the curve on " + quote(consideration.input) +
                            R"( needs a "range": add one, such as range = [0, 100], to the input or to the curve)");
        }
    }

    void check_target(const PathRef& location, const Consideration& written, const Consideration& consideration,
                      bool formula_reads) {
        const bool is_shared = !written.use.empty();
        const auto reading = target_reading(validation_, consideration);
        if ((reading || formula_reads) && !std::exchange(targets_settled_, true)) {
            const std::string_view key = consideration.value.empty() ? "if" : "value";
            const std::string_view own_key = formula_reads ? key : "input";
            report_.add(location / (is_shared ? "use" : own_key), reading_text(consideration) +
                                                                      " reads a target, but the behavior " +
                                                                      quote(behavior_.name) + R"( has no "targets")");
        } else if (reading && is_shared && reading->source == Source::target && group_inputs_ != nullptr &&
                   !group_inputs_->find(reading->name)) {
            report_.add(location / "use", quote(written.use) + " reads " + quote(consideration.input) +
                                              ", which the group " + quote(behavior_.targets) + " does not have");
        }
    }

    void check_boost(const PathRef& location, const Consideration& consideration) {
        const auto* gate = std::get_if<Gate>(&consideration.rule);
        if (gate != nullptr && gate->factor > 1.0F && gate->factor <= limits::weight && boost_ <= limits::weight) {
            if (boost_ *= *gate->factor; boost_ > limits::weight) {
                report_.add(location,
                            "the factors of " + quote(behavior_.name) + " multiply to more than the limit of 1000000");
            }
        }
    }

    const Validation& validation_;
    ErrorReport& report_;
    const BehaviorSpec& behavior_;
    const DeclaredNames& names_ = validation_.names;
    std::optional<std::size_t> group_ =
        behavior_.targets.empty() ? std::nullopt : names_.groups.find(behavior_.targets);
    const NameIndex* group_inputs_ = group_ ? &names_.group_inputs[*group_] : nullptr;
    /// A forgotten `targets` is one mistake, however many considerations read a target.
    bool targets_settled_ = !behavior_.targets.empty();
    float boost_ = 1;
};

} // namespace

void check_shared_consideration(const Validation& validation, const PathRef& location, const Consideration& shared) {
    if (shared.use.empty()) {
        check_written_out(validation, location, shared, &validation.names.target_inputs);
        if (!reads_target(validation, shared)) {
            check_types(validation, location, shared, std::nullopt);
        }
    } else {
        validation.report.add(location / "use", "a shared consideration may not use another; write out " +
                                                    quote(shared.use) + " here, or use it directly");
    }
}

void check_considerations(const Validation& validation, const PathRef& location, const BehaviorSpec& behavior) {
    if (validation.report.check_size(location, "considerations in one behavior", behavior.considerations.size(),
                                     limits::considerations)) {
        ConsiderationList list{validation, behavior};
        for (std::size_t i = 0; i < behavior.considerations.size(); ++i) {
            list.check(location / i, behavior.considerations[i]);
        }
    }
}

} // namespace reckon::detail
