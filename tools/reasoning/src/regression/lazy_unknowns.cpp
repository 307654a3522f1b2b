#include "regression/lazy_unknowns.hpp"

#include <reckon/internal/behavior_condition.hpp>
#include <reckon/internal/defaults.hpp>
#include <reckon/internal/formula_syntax.hpp>
#include <reckon/internal/inheritance.hpp>
#include <reckon/internal/reload.hpp>
#include <reckon/internal/source.hpp>
#include <reckon/internal/typed_input.hpp>
#include <reckon/limits.hpp>

#include "regression/node_reads.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace reckon::detail {
namespace {

/// A consideration that might give anything. A curve stays a curve, since compensation counts them.
Consideration unknown_like(const Consideration& consideration, const std::string& formula) {
    if (std::holds_alternative<Curve>(consideration.rule)) {
        return {.rule = Curve{.range = Range{}}, .value = formula};
    }
    const auto* gate = std::get_if<Gate>(&consideration.rule);
    return {.rule = Gate{.condition = formula, .factor = gate != nullptr ? gate->factor : std::nullopt}};
}

/// A formula that has no value while the group has a placeholder target. It may give the group one more input.
std::string unknown_formula(GroupSpec& group) {
    auto input = std::ranges::find_if(group.inputs, [](const InputSpec& one) { return one.lazy && is_plain(one); });
    if (input == group.inputs.end()) {
        std::string name = "exists";
        while (position_named(group.inputs, name)) {
            name += '_';
        }
        input = group.inputs.insert(input, {.name = name, .lazy = true});
    }
    return fmt::format("sum({}, target.{})", formula_name(group.name), formula_name(input->name));
}

/// Hides all that a placeholder target would otherwise settle: its id, its history, and that it is the only one.
/// Its score keeps the upper bound of a real target's. The spec's considerations are written out.
void make_group_unknown(DefinitionSpec& spec, std::size_t group, const Program& edited) {
    const std::string formula = unknown_formula(spec.groups[group]);
    const std::vector<bool> misled = nodes_reading(edited, [&](NodeId id) {
        const FormulaNode& node = edited.formulas.nodes[id];
        return (node.is_over_group() || node.operation == Operation::target_id) && node.group == group;
    });
    for (const CompiledBehavior& behavior : edited.behaviors) {
        std::vector<Consideration>& considerations = spec.behaviors[behavior.index].considerations;
        const bool has_placeholder = behavior.group == group;
        for (std::size_t i = 0; i < behavior.plan.considerations.size(); ++i) {
            const CompiledConsideration& one = behavior.plan.considerations[i];
            const bool reads_its_history = one.source == Source::since_context || one.source == Source::since_target;
            if ((has_placeholder && reads_its_history) || judges_any(edited, one, misled)) {
                considerations[i] = unknown_like(considerations[i], formula);
            }
        }
        if (has_placeholder) {
            considerations.resize(std::min(considerations.size() + 1, limits::considerations));
            considerations.back() = unknown_like(considerations.back(), formula);
        }
    }
    for (std::size_t priority = 0; priority < edited.priorities.size(); ++priority) {
        const std::optional<ScorePlan>& plan = edited.priorities[priority].required;
        for (std::size_t i = 0; plan && i < plan->considerations.size(); ++i) {
            const std::string& key = edited.resolved.priorities[priority].required[i];
            if (judges_any(edited, plan->considerations[i], misled)) {
                Consideration& gate =
                    std::ranges::find(spec.considerations, key, &SharedConsideration::key)->consideration;
                gate = unknown_like(gate, formula);
            }
        }
    }
}

/// A placeholder target would also settle a rule's condition that goes over its group, or reads its id.
void make_rules_unknown(DefinitionSpec& spec, std::size_t group, const DefinitionPtr& edited) {
    if (spec.rules.empty()) {
        return;
    }
    Conditions conditions{edited};
    const BehaviorsByName names{edited->resolved()};
    std::vector<bool> misled;
    for (RuleSpec& rule : spec.rules) {
        const BehaviorCondition compiled =
            BehaviorCondition::compile(conditions, names.find_all(names_in(rule)), rule.condition).value();
        // A node comes after its operands.
        for (const FormulaNode& node : std::span{conditions.code().nodes}.subspan(misled.size())) {
            const bool reads_group =
                (node.is_over_group() || node.operation == Operation::target_id) && node.group == group;
            misled.push_back(reads_group ||
                             std::ranges::any_of(node.operands(), [&](NodeId id) -> bool { return misled[id]; }));
        }
        const auto is_misled = [&](const NamedBehavior& named) {
            const Formula* formula = compiled.formula(edited->program().behaviors[named.position].group);
            return formula != nullptr && misled[formula->root.node];
        };
        if (std::ranges::any_of(compiled.behaviors(), is_misled)) {
            rule.condition = unknown_formula(spec.groups[group]) + " > 0";
        }
    }
}

} // namespace

DefinitionPtr with_lazy_unknowns(const DefinitionPtr& edited, const InputMapping& mapping) {
    DefinitionSpec spec = edited->spec();
    const std::vector<MappedGroup>& groups = mapping.groups();
    for (const MappedInput& input : mapping.own()) {
        spec.inputs[input.at.input].lazy |= input.may_lack() && !input.must_be_eager();
    }
    for (std::size_t index = 0; index < groups.size(); ++index) {
        const MappedGroup& group = groups[index];
        for (const MappedInput& input : group.inputs) {
            spec.groups[index].inputs[input.at.input].lazy |=
                (group.is_unknown || (group.from && input.may_lack())) && !input.must_be_eager();
        }
    }
    if (std::ranges::any_of(groups, &MappedGroup::is_unknown)) {
        spec = without_templates(std::move(spec));
        // The placeholder curves must not be refused for their tails.
        spec.min_score = spec.min_score.value_or(default_min_score);
        for (std::size_t index = 0; index < spec.behaviors.size(); ++index) {
            spec.behaviors[index].considerations = edited->resolved().behaviors[index].considerations;
        }
    }
    for (std::size_t index = 0; index < groups.size(); ++index) {
        if (groups[index].is_unknown) {
            make_group_unknown(spec, index, edited->program());
            make_rules_unknown(spec, index, edited);
        }
    }
    return spec == edited->spec() ? edited : compile_stored(std::move(spec), edited).value();
}

} // namespace reckon::detail
