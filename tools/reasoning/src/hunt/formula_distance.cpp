#include "hunt/formula_distance.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace reckon::detail::hunting {
namespace {

/// More than a condition on one target usually comes to, so that adding a target is progress.
constexpr double without_targets = 8;
constexpr double unreached = std::numeric_limits<double>::infinity();

bool compares(Operation operation, const Computed& left, const Computed& right) {
    switch (operation) {
    case Operation::less:
        return left.number < right.number;
    case Operation::less_equal:
        return left.number <= right.number;
    case Operation::same_id:
        return left.is_true() && right.is_true() && left.id == right.id;
    default:
        return left.number == right.number;
    }
}

} // namespace

double squashed(double gap) {
    const double root = std::sqrt(std::abs(gap));
    return std::isfinite(root) ? root / (root + 3) : 1;
}

double FormulaDistance::of(NodeId condition, std::size_t lane, bool holds) {
    return of_node(condition, {lane, lane}, holds);
}

double FormulaDistance::of(const GateCriterion& gate, std::size_t lane, bool holds) {
    double distance = holds ? 0 : 1;
    for (const FormulaNode& part : gate.parts) {
        const double each = of_operands(part, {lane, lane}, holds);
        distance = holds ? distance + each : std::min(distance, each);
    }
    return distance;
}

double FormulaDistance::of_start(std::size_t behavior, std::size_t lane) {
    double distance = 0;
    for (const GateCriterion& gate : criteria_.behaviors[behavior].gates) {
        distance += gate.has_factor || gate.when == When::running ? 0 : of(gate, lane, true);
    }
    return distance;
}

std::size_t FormulaDistance::lanes_of(std::size_t behavior) const {
    const auto group = criteria_.program.behaviors[behavior].group;
    return group ? targets_in(*group) : 1;
}

std::size_t FormulaDistance::targets_in(std::size_t group) const {
    return senses_.targets(senses_.definition()->groups()[group]).size();
}

double FormulaDistance::of_node(NodeId id, Lanes lanes, bool holds) {
    const Computed result = value(id, lanes);
    if (holds ? result.is_true() : result.is_false()) {
        return 0;
    }
    if (steps_left_ == 0) {
        return 1;
    }
    --steps_left_;
    return std::max(of_operands(criteria_.code().nodes[id], lanes, holds), 0.25);
}

/// For a node that is no condition in itself, the caller knows that it is not as wanted.
double FormulaDistance::of_operands(const FormulaNode& node, Lanes lanes, bool holds) {
    const auto& operands = node.operand_ids;
    switch (node.operation) {
    case Operation::derived:
        return of_node(operands[0], lanes, holds);
    case Operation::outer:
        return of_node(operands[0], {lanes.outer, lanes.outer}, holds);
    case Operation::opposite:
        return of_node(operands[0], lanes, !holds);
    case Operation::both:
    case Operation::either: {
        const bool needs_all = holds == (node.operation == Operation::both);
        double distance = needs_all ? 0 : unreached;
        for (const NodeId operand : node.operands()) {
            const double each = of_node(operand, lanes, holds);
            distance = needs_all ? distance + each : std::min(distance, each);
        }
        return distance;
    }
    case Operation::branch: {
        const double first = of_node(operands[0], lanes, true) + of_node(operands[1], lanes, holds);
        return std::min(first, of_node(operands[0], lanes, false) + of_node(operands[2], lanes, holds));
    }
    case Operation::less:
    case Operation::less_equal:
    case Operation::equal:
    case Operation::same_id:
        return of_comparison(node, lanes, holds);
    case Operation::any_of:
    case Operation::sum_of:
        return of_any(node, lanes, holds);
    default:
        return 1;
    }
}

double FormulaDistance::of_comparison(const FormulaNode& node, Lanes lanes, bool holds) {
    const Computed left = value(node.operand_ids[0], lanes);
    const Computed right = value(node.operand_ids[1], lanes);
    if (compares(node.operation, left, right) == holds) {
        return 0;
    }
    if (node.operation == Operation::same_id) {
        return left.is_true() && right.is_true() ? 0.5 : 1;
    }
    const FormulaNode& first = criteria_.code().nodes[node.operand_ids[0]];
    if (first.operation == Operation::chosen || first.operation == Operation::chosen_type ||
        first.operation == Operation::chosen_step) {
        return holds ? of_choice(first, right.number) : 1;
    }
    const bool rises = left.number == right.number ? !holds : left.number < right.number;
    double gap = std::abs(double{left.number} - right.number);
    gap += 0.9 * of_count(node.operand_ids[0], lanes, rises);
    gap += 0.9 * of_count(node.operand_ids[1], lanes, !rises);
    return 0.25 + 0.75 * squashed(gap);
}

double FormulaDistance::of_any(const FormulaNode& node, Lanes lanes, bool holds) {
    double distance = holds ? without_targets : 0;
    for (std::size_t lane = 0; lane < targets_in(node.group); ++lane) {
        const double each = of_node(node.operand_ids[1], {lane, lanes.target}, holds);
        distance = holds ? std::min(distance, each) : distance + each;
    }
    return distance;
}

/// Until a priority runs the behavior or the type that a formula asks `chosen` for.
double FormulaDistance::of_choice(const FormulaNode& chosen, float wanted) {
    const Program& program = criteria_.program;
    double nearest = without_targets;
    for (const CompiledBehavior& behavior : program.behaviors) {
        const auto number =
            static_cast<float>(1 + (chosen.operation == Operation::chosen ? behavior.index : behavior.type));
        if (number != wanted || program.policy.priority_of[behavior.index] != chosen.index) {
            continue;
        }
        for (std::size_t lane = 0; lane < lanes_of(behavior.index) && steps_left_ > 0; ++lane) {
            --steps_left_;
            nearest = std::min(nearest, of_start(behavior.index, lane));
        }
    }
    return 0.5 + nearest;
}

/// From 0 to 1: until one more target, or one fewer, passes the condition of a count. 0 if the node is no count.
double FormulaDistance::of_count(NodeId id, Lanes lanes, bool rises) {
    const std::vector<FormulaNode>& nodes = criteria_.code().nodes;
    while (nodes[id].operation == Operation::derived) {
        id = nodes[id].operand_ids[0];
    }
    const FormulaNode& node = nodes[id];
    if (node.operation != Operation::sum_of || nodes[node.operand_ids[0]].operation != Operation::constant) {
        return 0;
    }
    double nearest = 1;
    for (std::size_t lane = 0; lane < targets_in(node.group); ++lane) {
        if (const double each = of_node(node.operand_ids[1], {lane, lanes.target}, rises); each > 0) {
            nearest = std::min(nearest, squashed(each));
        }
    }
    return nearest;
}

} // namespace reckon::detail::hunting
