#include "hunt/criteria.hpp"

#include <reckon/internal/behavior_condition.hpp>
#include <reckon/internal/terms.hpp>
#include <reckon/internal/text.hpp>
#include <reckon/internal/typed_input.hpp>

#include "formula_reads.hpp"

namespace reckon::detail::hunting {
namespace {

FormulaNode node_of(Operation operation, NodeId first) {
    return {.operation = operation, .operand_count = 1, .operand_ids = {first}};
}

FormulaNode node_of(Operation operation, NodeId first, NodeId second) {
    return {.operation = operation, .operand_count = 2, .operand_ids = {first, second}};
}

FormulaNode comparison_of(const GateComparison& comparison, const TypedNode& subject, NodeId bound) {
    if (!comparison.below && !comparison.above) {
        return node_of(subject.type == FormulaType::id ? Operation::same_id : Operation::equal, subject.node, bound);
    }
    const Operation order = comparison.equal ? Operation::less_equal : Operation::less;
    return comparison.below ? node_of(order, subject.node, bound) : node_of(order, bound, subject.node);
}

} // namespace

Criteria::Criteria(const DefinitionPtr& definition) : program(definition->program()), conditions(definition) {
    const BehaviorsByName named{program.resolved};
    for (const RuleSpec& rule : program.spec.rules) {
        rules.push_back(cases_of(rule, named));
    }
    for (const CompiledBehavior& behavior : program.behaviors) {
        BehaviorCriteria& criteria = behaviors.emplace_back();
        add(behavior.plan, behavior.group, criteria);
        if (const auto& required = program.priorities[program.policy.priority_of[behavior.index]].required) {
            add(*required, std::nullopt, criteria);
        }
    }
}

void Criteria::add(const ScorePlan& plan, std::optional<std::size_t> group, BehaviorCriteria& criteria) {
    for (const CompiledConsideration& consideration : plan.considerations) {
        if (is_history(consideration.source)) {
            continue;
        }
        const Consideration& spec = *consideration.spec;
        const Formula* subject =
            spec.input.empty()
                ? conditions.compile(subject_text(spec), group).formula
                : &code().input(consideration.source == Source::target ? group : std::nullopt, consideration.input);
        if (subject == nullptr) { // The constants of gates have taken the code past the limit on its size.
            continue;
        }
        if (const auto* gate = std::get_if<Gate>(&spec.rule)) {
            criteria.gates.push_back(criterion_of(*gate, subject->root));
        } else {
            criteria.curves.push_back({subject->root.node, &std::get<Curve>(spec.rule)});
        }
    }
}

GateCriterion Criteria::criterion_of(const Gate& gate, const TypedNode& subject) {
    GateCriterion criterion{.when = gate.when, .has_factor = gate.factor.has_value()};
    if (gate.is || !gate.condition.empty()) {
        criterion.parts.push_back(gate.is.value_or(true) ? node_of(Operation::both, subject.node)
                                                         : node_of(Operation::opposite, subject.node));
    }
    const std::vector<std::string> unnamed;
    for (const GateComparison& comparison : comparisons(gate)) {
        if (!comparison.bound) {
            continue;
        }
        const auto number = constant_of(*comparison.bound, subject.values != nullptr ? *subject.values : unnamed);
        const Formula* bound =
            number
                ? conditions.compile(number_text(*number), std::nullopt).formula
                : &code().input(std::nullopt, program.names<InputKind>().at(std::get<std::string>(*comparison.bound)));
        if (bound != nullptr) {
            criterion.parts.push_back(comparison_of(comparison, subject, bound->root.node));
        }
    }
    return criterion;
}

std::vector<RuleCase> Criteria::cases_of(const RuleSpec& rule, const BehaviorsByName& named) {
    const auto compiled =
        BehaviorCondition::compile(conditions, named.find_all(names_in(rule)), rule.condition).value();
    std::vector<RuleCase> cases;
    for (const NamedBehavior& behavior : compiled.behaviors()) {
        const Formula* condition = compiled.formula(program.behaviors[behavior.position].group);
        cases.push_back({behavior.position, condition != nullptr ? std::optional{condition->root.node} : std::nullopt});
    }
    return cases;
}

Reads Criteria::reads(std::size_t behavior, std::optional<NodeId> condition) const {
    Reads found;
    if (const auto group = program.behaviors[behavior].group) {
        found.groups.push_back(*group);
    }
    const auto visit = [&](NodeId id, bool /*is_over_group*/) {
        const FormulaNode& node = code().nodes[id];
        if (node.operation == Operation::own_input) {
            found.inputs.push_back({std::nullopt, node.index});
        } else if (node.operation == Operation::target_input) {
            found.inputs.push_back({node.group, node.index});
        } else if (node.is_over_group()) {
            found.groups.push_back(node.group);
        }
    };
    NodeWalk walk{code()};
    for (const GateCriterion& gate : behaviors[behavior].gates) {
        for (const FormulaNode& part : gate.parts) {
            for (const NodeId operand : part.operands()) {
                walk.from(operand, visit);
            }
        }
    }
    for (const CurveCriterion& curve : behaviors[behavior].curves) {
        walk.from(curve.subject, visit);
    }
    if (condition) { // A walk of its own, so that what both read is listed twice and changed more often.
        NodeWalk{code()}.from(*condition, visit);
    }
    return found;
}

double raw_at(const Curve& curve, float x) {
    if (const auto* times = std::get_if<TimeRange>(&curve.range)) {
        return static_cast<double>(times->from.count()) + static_cast<double>((times->to - times->from).count()) * x;
    }
    const Range range = std::get<Range>(curve.range);
    return range.from + (double{range.to} - range.from) * x;
}

} // namespace reckon::detail::hunting
