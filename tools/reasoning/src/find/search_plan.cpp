#include "find/search_plan.hpp"

#include <reckon/internal/condition.hpp>
#include <reckon/internal/text.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace reckon::detail {
namespace {

/// A bit for each group whose targets a node reads or goes over.
Mask groups_read_by(const FormulaCode& code, NodeId root) {
    std::vector<Mask> groups(root + 1);
    for (NodeId id = 0; id <= root; ++id) {
        const FormulaNode& node = code.nodes[id];
        const bool has_group =
            node.is_over_group() || node.operation == Operation::target_input || node.operation == Operation::target_id;
        groups[id] = has_group ? bit(node.group) : 0;
        for (const NodeId operand : node.operands()) {
            groups[id] |= groups[operand];
        }
    }
    return groups[root];
}

} // namespace

SearchPlan::SearchPlan(const Search& search, const DefinitionPtr& definition, Mask unrecorded)
    : conditions(definition), spec_(definition->resolved()), behaviors_(spec_), unrecorded_(unrecorded) {
    const bool has_decisions = !search.starts.empty() || !search.stops.empty() || !search.runs.empty();
    has_no_event = !has_decisions && search.breaks.empty() && search.marks.empty();
    plan_rules(search.breaks);
    plan_decisions(MatchKind::starts, search.starts, search.condition);
    plan_decisions(MatchKind::stops, search.stops, search.condition);
    plan_decisions(MatchKind::runs, search.runs, search.condition);
    if (!search.condition.empty() && (has_no_event || !search.breaks.empty() || !search.marks.empty())) {
        plan_condition(search);
    }
}

void SearchPlan::plan_decisions(MatchKind kind, const std::vector<std::string>& wanted, const std::string& condition) {
    std::vector<std::string> known;
    for (const std::string& name : wanted) {
        std::optional<Error>& unknown = names[{false, name}];
        if (!behaviors_.find(name).empty()) {
            known.push_back(name);
        } else if (name != any_name) {
            unknown = Error{"unknown behavior or type " + quote(name) + suggestion(name, behaviors_.names())};
        } else {
            // Those that the condition suits. If it suits none, the first error is the most telling of any group's.
            const std::size_t count = known.size();
            for (const CompiledBehavior& behavior : conditions.definition().program().behaviors) {
                if (condition.empty() || conditions.compile(condition, behavior.group).formula != nullptr) {
                    known.push_back(spec_.behaviors[behavior.index].name);
                }
            }
            if (known.size() == count && !spec_.behaviors.empty()) {
                const auto aimed =
                    std::ranges::find_if(spec_.behaviors, [](const BehaviorSpec& one) { return !one.targets.empty(); });
                known.push_back((aimed != spec_.behaviors.end() ? *aimed : spec_.behaviors.front()).name);
            }
        }
    }
    Result<BehaviorCondition> compiled = BehaviorCondition::compile(conditions, behaviors_.find_all(known), condition);
    if (!compiled) {
        error = compiled.errors().front();
        return;
    }
    for (const Formula* each : compiled.value().formulas()) {
        check(each);
    }
    decisions[static_cast<std::size_t>(kind)] = std::move(compiled).value();
}

void SearchPlan::plan_rules(const std::vector<std::string>& wanted) {
    const std::vector<std::string_view> known = names_of(spec_.rules);
    for (const std::string& name : wanted) {
        const bool is_known = std::ranges::find(known, name) != known.end();
        std::optional<Error>& unknown = names[{true, name}];
        if (known.empty()) {
            unknown = Error{"the definition has no [[rule]]; to search with one that has, give it with --definition"};
        } else if (!is_known && name != any_name) {
            unknown = Error{"unknown rule " + quote(name) + suggestion(name, known)};
        } else {
            wanted_rules.resize(known.size());
            for (std::size_t rule = 0; rule < known.size(); ++rule) {
                wanted_rules[rule] = wanted_rules[rule] || !is_known || known[rule] == name;
            }
        }
    }
    for (std::size_t rule = 0; unrecorded_ != 0 && rule < wanted_rules.size(); ++rule) {
        const RuleSpec& spec = spec_.rules[rule];
        const BehaviorCondition compiled =
            BehaviorCondition::compile(conditions, behaviors_.find_all(names_in(spec)), spec.condition).value();
        for (const Formula* each : compiled.formulas()) {
            if (std::string name = unrecorded_group_in(each); wanted_rules[rule] && !name.empty()) {
                wanted_rules[rule] = false;
                unrecorded_rule_group = std::move(name);
            }
        }
    }
}

std::vector<std::size_t> SearchPlan::suited_groups(const std::string& condition) {
    std::vector<std::size_t> suited;
    for (std::size_t each = 0; each < spec_.groups.size(); ++each) {
        if (conditions.compile(condition, each).formula != nullptr) {
            suited.push_back(each);
        }
    }
    return suited;
}

void SearchPlan::plan_condition(const Search& search) {
    const std::vector<std::string_view> groups = names_of(spec_.groups);
    const auto chosen = std::ranges::find(groups, search.group);
    if (!search.group.empty() && chosen == groups.end()) {
        error = Error{"unknown target group " + quote(search.group) + suggestion(search.group, groups)};
        return;
    }
    const bool needs_group = conditions.compile(search.condition, std::nullopt).needs_target && !groups.empty();
    if (needs_group && chosen != groups.end()) {
        group = static_cast<std::size_t>(chosen - groups.begin());
    } else if (needs_group) {
        const std::vector<std::size_t> suited = suited_groups(search.condition);
        if (suited.size() > 1) {
            std::vector<std::string> quoted(suited.size());
            std::ranges::transform(suited, quoted.begin(), [&](std::size_t each) { return quote(groups[each]); });
            error = Error{fmt::format("the target in the formula could be of {}; choose one with --group",
                                      fmt::join(quoted, " or "))};
            return;
        }
        // If it suits none, the error is that of the group in which the formula gets furthest.
        const auto reach = [&](std::size_t each) {
            return conditions.compile(search.condition, each).error.value_or(Error{}).offset;
        };
        group = suited.empty() ? 0 : suited.front();
        for (std::size_t each = 1; suited.empty() && each < groups.size(); ++each) {
            group = reach(each) > reach(*group) ? each : *group;
        }
    }
    const CompiledFormula& compiled = conditions.compile(search.condition, group);
    formula = compiled.formula;
    if (formula == nullptr) {
        error = error_of(compiled);
    }
    check(formula);
}

void SearchPlan::check(const Formula* condition) {
    if (condition == nullptr || error) {
        return;
    }
    error = condition_error(*condition);
    if (const std::string name = unrecorded_group_in(condition); !name.empty()) {
        error = Error{"the formula reads the group " + quote(name) + ", whose targets were not recorded"};
    }
}

std::string SearchPlan::unrecorded_group_in(const Formula* condition) const {
    const Mask read = unrecorded_ != 0 && condition != nullptr
                          ? groups_read_by(conditions.code(), condition->root.node) & unrecorded_
                          : 0;
    return read != 0 ? spec_.groups[lowest_bit(read)].name : "";
}

} // namespace reckon::detail
