#include "lint/formula_bounds.hpp"

#include <reckon/internal/source.hpp>
#include <reckon/internal/typed_input.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <map>
#include <set>

namespace reckon::detail {
namespace {

constexpr float unbounded = std::numeric_limits<float>::infinity();

ValueSpan truth_span(bool may_be_false, bool may_be_true) {
    return {may_be_false ? 0.0F : 1.0F, may_be_true ? 1.0F : 0.0F};
}

ValueSpan joined_span(ValueSpan a, ValueSpan b) {
    return {std::min(a.low, b.low), std::max(a.high, b.high)};
}

/// For an operation that has its extremes at the ends of its operands. Rounding keeps the order, so floats will do.
template <class Apply> ValueSpan corner_span(ValueSpan a, ValueSpan b, const Apply& apply) {
    const std::array corners{apply(a.low, b.low), apply(a.low, b.high), apply(a.high, b.low), apply(a.high, b.high)};
    if (std::ranges::any_of(corners, [](float corner) { return std::isnan(corner); })) {
        return {};
    }
    return {snap_to_zero(std::ranges::min(corners)), snap_to_zero(std::ranges::max(corners))};
}

ValueSpan amount_span(Operation operation, ValueSpan a, ValueSpan b) {
    switch (operation) {
    case Operation::derived:
    case Operation::outer:
        return a;
    case Operation::negate:
        return {-a.high, -a.low};
    case Operation::absolute:
        return {std::max({a.low, -a.high, 0.0F}), std::max(-a.low, a.high)};
    case Operation::root:
        return {std::sqrt(std::max(a.low, 0.0F)), std::sqrt(std::max(a.high, 0.0F))};
    case Operation::add:
        return corner_span(a, b, std::plus{});
    case Operation::subtract:
        return corner_span(a, b, std::minus{});
    case Operation::multiply:
        return corner_span(a, b, std::multiplies{});
    case Operation::divide:
        return b.may_be_false() ? ValueSpan{} : corner_span(a, b, std::divides{});
    case Operation::least:
        return {std::min(a.low, b.low), std::min(a.high, b.high)};
    case Operation::greatest:
        return {std::max(a.low, b.low), std::max(a.high, b.high)};
    case Operation::hypotenuse:
        return {0, unbounded};
    case Operation::sum_of:
        return {a.low < 0 ? -unbounded : 0, a.high > 0 ? unbounded : 0};
    case Operation::least_of:
        return {a.low, unbounded};
    case Operation::greatest_of:
        return {-unbounded, a.high};
    default:
        return {};
    }
}

} // namespace

FormulaBounds::FormulaBounds(const Program& program) : program_(program) {
    spans_.reserve(program.formulas.nodes.size());
    for (const FormulaNode& node : program.formulas.nodes) {
        spans_.push_back(span_of_node(node)); // Its operands come before it.
    }
}

/// A default or a trait counts even if it is outside the range.
ValueSpan FormulaBounds::input_span(const FormulaNode& node) const {
    const DefinitionSpec& written = program_.spec;
    const InputSpec& input = (node.reads_target ? written.groups[node.group].inputs : written.inputs)[node.index];
    if (!input.values.empty()) {
        return {0, static_cast<float>(input.values.size() - 1)};
    }
    if (input.range.empty()) {
        return {};
    }
    ValueSpan span{input.range.from, input.range.from};
    const auto include = [&](float value) { span = joined_span(span, {snap_to_zero(value), snap_to_zero(value)}); };
    include(input.range.from);
    include(input.range.to);
    include(input.default_value.value_or(input.range.to));
    for (const KindSpec& kind : written.kinds) {
        if (const auto trait = kind.inputs.find(input.name); !node.reads_target && trait != kind.inputs.end()) {
            include(constant_of(trait->second, {}).value_or(input.range.to));
        }
    }
    return span;
}

/// Whether it asks a priority for a behavior, a type or a step that it does not have.
bool FormulaBounds::is_foreign_choice(const FormulaNode& equality) const {
    const FormulaNode& choice = program_.formulas.nodes[equality.operand_ids[0]];
    if (choice.operation != Operation::chosen && choice.operation != Operation::chosen_type &&
        choice.operation != Operation::chosen_step) {
        return false;
    }
    const auto is_wanted = [&](std::size_t index) {
        return static_cast<float>(1 + index) == spans_[equality.operand_ids[1]].low;
    };
    const auto is_wanted_step = [&](TypeId step) { return is_wanted(program_.names<TypeKind>().index(step).value()); };
    return std::ranges::none_of(program_.behaviors, [&](const CompiledBehavior& behavior) {
        const bool matches = choice.operation == Operation::chosen_step
                                 ? std::ranges::any_of(behavior.step_types, is_wanted_step)
                                 : is_wanted(choice.operation == Operation::chosen ? behavior.index : behavior.type);
        return matches &&
               program_.resolved.behaviors[behavior.index].priority == program_.resolved.priorities[choice.index].name;
    });
}

ValueSpan FormulaBounds::span_of_node(const FormulaNode& node) const {
    const auto operand = [&](std::size_t i) {
        return i < node.operand_count ? spans_[node.operand_ids[i]] : ValueSpan{};
    };
    const ValueSpan a = operand(0);
    const ValueSpan b = operand(1);
    switch (node.operation) {
    case Operation::constant:
        return {node.number, node.number};
    case Operation::own_input:
    case Operation::target_input:
        return input_span(node);
    case Operation::opposite:
        return truth_span(a.may_be_true(), a.may_be_false());
    case Operation::less:
        return truth_span(a.high >= b.low, a.low < b.high);
    case Operation::less_equal:
        return truth_span(a.high > b.low, a.low <= b.high);
    case Operation::equal:
        return truth_span(a.low != b.high || a.high != b.low,
                          a.low <= b.high && b.low <= a.high && !is_foreign_choice(node));
    case Operation::same_id:
        return truth_span(true, true);
    case Operation::both:
        return truth_span(a.may_be_false() || b.may_be_false(), a.may_be_true() && b.may_be_true());
    case Operation::either:
        return truth_span(a.may_be_false() && b.may_be_false(), a.may_be_true() || b.may_be_true());
    case Operation::any_of:
        return truth_span(true, b.may_be_true());
    case Operation::branch:
        return joined_span(a.may_be_true() ? b : operand(2), a.may_be_false() ? operand(2) : b);
    default:
        return amount_span(node.operation, a, b);
    }
}

/// The comparisons that are joined by `and` narrow the values that they share, as in `x < 3 and x > 5`.
bool FormulaBounds::may_hold(NodeId condition) const {
    std::map<NodeId, ValueSpan> narrowed;
    const auto span = [&](NodeId id) -> ValueSpan& { return narrowed.try_emplace(id, spans_[id]).first->second; };
    const auto order = [&](NodeId lesser, NodeId greater, bool is_strict) {
        const float high = span(greater).high;
        const float low = span(lesser).low;
        span(lesser).high = std::min(span(lesser).high, is_strict ? std::nextafter(high, -unbounded) : high);
        span(greater).low = std::max(span(greater).low, is_strict ? std::nextafter(low, unbounded) : low);
    };
    std::set<NodeId> seen;
    for (std::vector<NodeId> waiting{condition}; !waiting.empty();) {
        const NodeId id = waiting.back();
        waiting.pop_back();
        if (!seen.insert(id).second) {
            continue;
        }
        const FormulaNode& node = program_.formulas.nodes[id];
        if (node.operation == Operation::both || node.operation == Operation::derived) {
            waiting.insert(waiting.end(), node.operands().begin(), node.operands().end());
        } else if (node.operation == Operation::less || node.operation == Operation::less_equal) {
            order(node.operand_ids[0], node.operand_ids[1], node.operation == Operation::less);
        } else if (node.operation == Operation::equal) {
            order(node.operand_ids[0], node.operand_ids[1], false);
            order(node.operand_ids[1], node.operand_ids[0], false);
        }
    }
    return spans_[condition].may_be_true() &&
           std::ranges::all_of(narrowed, [](const auto& entry) { return entry.second.low <= entry.second.high; });
}

} // namespace reckon::detail
