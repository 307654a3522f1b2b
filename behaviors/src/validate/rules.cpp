#include <reckon/internal/condition.hpp>
#include <reckon/internal/rule_names.hpp>
#include <reckon/internal/text.hpp>

#include "validate/parts.hpp"

#include <set>
#include <string>

namespace reckon::detail {
namespace {

/// The names that stand for something, each once.
std::vector<std::string> check_rule_names(ErrorReport& report, const PathRef& location, const NameList& names,
                                          const BehaviorsByName& behaviors) {
    std::vector<std::string> known;
    NameIndex seen;
    for (std::size_t i = 0; i < names.size(); ++i) {
        if (behaviors.find(names[i]).empty()) {
            report.add(names.size() == 1 ? location : location / i,
                       "unknown behavior or type " + quote(names[i]) + report.suggest(names[i], behaviors.names()));
        } else if (!seen.add(names[i])) {
            report.add(location / i, quote(names[i]) + " is listed twice in " + location.key());
        } else {
            known.push_back(names[i]);
        }
    }
    return known;
}

/// False if it reported an error.
bool check_condition_for(const Validation& validation, const PathRef& location, const std::string& condition,
                         const BehaviorSpec& behavior, std::optional<std::size_t> group) {
    const CompiledFormula& compiled = validation.formulas.compile(condition, group);
    const std::optional<Error> error =
        compiled.formula != nullptr ? condition_error(*compiled.formula) : compiled.error;
    if (error) {
        const std::string advice = ", since " + quote(behavior.name) +
                                   R"( has no "targets"; to ask about a group, write any(GROUP, CONDITION))";
        validation.report.add(location, error->message + (compiled.needs_target ? advice : ""), error->offset);
    }
    return !error;
}

void check_rule_condition(const Validation& validation, const PathRef& location, const std::string& condition,
                          std::span<const NamedBehavior> behaviors) {
    if (condition.empty() || !validation.report.check_text(location, condition)) {
        return;
    }
    std::set<std::string_view> checked;
    for (const NamedBehavior& named : behaviors) {
        const BehaviorSpec& behavior = validation.spec.behaviors[named.position];
        if (!checked.insert(behavior.targets).second) {
            continue;
        }
        const auto group = behavior.targets.empty() ? std::nullopt : validation.names.groups.find(behavior.targets);
        if ((group || behavior.targets.empty()) &&
            !check_condition_for(validation, location, condition, behavior, group)) {
            return;
        }
    }
}

} // namespace

void check_rules(const Validation& validation) {
    const std::vector<RuleSpec>& rules = validation.spec.rules;
    if (rules.empty()) {
        return;
    }
    ErrorReport& report = validation.report;
    const BehaviorsByName behaviors{validation.spec};
    const NameIndex names{rules, [](const RuleSpec& rule) -> std::string_view { return rule.name; }};
    const PathRef list{"rule"};
    for (std::size_t i = 0; i < rules.size(); ++i) {
        const RuleSpec& rule = rules[i];
        const PathRef location = list / i;
        report.check_declaration(location / "name", "rule", names, i);
        if (rule.never.empty() && rule.always.empty()) {
            report.add(location, R"(this rule needs "never" or "always", with the name of a behavior or a type)");
        } else if (!rule.never.empty() && !rule.always.empty()) {
            report.add(location / "always", R"(a rule has "never" or "always", not both; write two rules)");
        }
        const std::vector<std::string> known =
            check_rule_names(report, location / (rule.never.empty() ? "always" : "never"), names_in(rule), behaviors);
        check_rule_condition(validation, location / "if", rule.condition, behaviors.find_all(known));
        report.check_text(location / "note", rule.note);
    }
}

} // namespace reckon::detail
