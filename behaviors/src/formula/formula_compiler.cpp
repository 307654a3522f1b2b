#include <reckon/internal/formula_compiler.hpp>

#include <reckon/internal/source.hpp>
#include <reckon/internal/terms.hpp>
#include <reckon/internal/text.hpp>
#include <reckon/internal/typed_input.hpp>
#include <reckon/limits.hpp>

#include "formula/checker.hpp"

#include <algorithm>

namespace reckon::detail {
namespace {

TypedNode declared_type(const InputSpec& input, NodeId node) {
    if (!input.values.empty()) {
        return {node, FormulaType::named, &input.values};
    }
    const FormulaType amount = input.type == InputType::duration ? FormulaType::duration : FormulaType::number;
    return {node, input.type == InputType::id ? FormulaType::id : amount};
}

/// Why a formula cannot be the value of an input, or nothing.
std::string mismatch(const TypedNode& found, const InputSpec& input) {
    const FormulaType type = found.type == FormulaType::choice ? FormulaType::id : found.type;
    if (type == declared_type(input, 0).type && (type != FormulaType::named || *found.values == input.values)) {
        return {};
    }
    if (type == FormulaType::named) {
        return "the formula gives " + type_text(InputType::number, *found.values) +
               R"(, so the input needs the same "values")";
    }
    if (type == FormulaType::number) {
        return "the formula gives a number, but the input is " + type_text(input.type, input.values);
    }
    const InputType needed = type == FormulaType::id ? InputType::id : InputType::duration;
    return "the formula gives " + type_text(needed, {}) + ", so the input needs type = " + quote(to_string(needed));
}

CompiledFormula too_deep() {
    return {.error = Error{.message = "too many derived inputs read one another in a chain: the limit is " +
                                      std::to_string(limits::derived_depth),
                           .offset = 0}};
}

} // namespace

FormulaCompiler::FormulaCompiler(const DefinitionSpec& spec, std::vector<std::string_view> priorities,
                                 FormulaCode& code)
    : spec_(spec), priorities_(std::move(priorities)), code_(code) {
    code_.inputs.resize(spec.groups.size() + 1);
    for (std::size_t table = 0; table <= spec.groups.size(); ++table) {
        const std::vector<InputSpec>& inputs = inputs_of(table == 0 ? std::nullopt : Group{table - 1});
        auto& positions = positions_.emplace_back();
        for (std::size_t i = 0; i < inputs.size(); ++i) {
            positions.emplace(inputs[i].name, i);
        }
        inputs_.emplace_back(inputs.size());
        code_.inputs[table].resize(inputs.size());
    }
    for (std::size_t i = 0; i < spec.behaviors.size(); ++i) {
        const BehaviorSpec& behavior = spec.behaviors[i];
        behaviors_.emplace(behavior.name, i);
        types_.emplace(behavior.type.empty() ? behavior.name : behavior.type, types_.size());
    }
    for (const BehaviorSpec& behavior : spec.behaviors) {
        for (const std::string& step : behavior.steps) {
            types_.emplace(step, types_.size());
        }
    }
}

const CompiledFormula& FormulaCompiler::compile(const std::string& text, Group group) {
    const auto [entry, is_new] = known_.try_emplace({group, text});
    if (is_new) {
        entry->second = Checker{*this, text, group}.check();
    }
    return entry->second;
}

const CompiledFormula& FormulaCompiler::input(Group group, std::size_t input) {
    std::optional<CompiledFormula>& compiled = entry(group, input).compiled;
    if (compiled) {
        return *compiled;
    }
    const InputSpec& spec = inputs_of(group)[input];
    if (!is_derived(spec)) {
        const TypedNode root =
            declared_type(spec, add({.operation = group ? Operation::target_input : Operation::own_input,
                                     .group = static_cast<std::uint8_t>(group.value_or(0)),
                                     .reads_target = group.has_value(),
                                     .lazy = spec.lazy,
                                     .is_id = spec.type == InputType::id,
                                     .index = static_cast<std::uint32_t>(input)}));
        compiled =
            CompiledFormula{&code_.formulas.emplace_back(Formula{root, spec.name, {{0, spec.name.size(), root}}})};
    } else if (!deriving_.empty()) {
        compiled = derive(group, input);
    } else {
        try {
            compiled = derive(group, input);
        } catch (const TooDeep&) {
            deriving_.clear();
            compiled = too_deep();
        }
    }
    code_.inputs[group ? *group + 1 : 0][input] = compiled->formula;
    return *compiled;
}

/// Throws `TooDeep` for the outermost input in progress, which is the one at fault.
CompiledFormula FormulaCompiler::derive(Group group, std::size_t input) {
    if (deriving_.size() == limits::derived_depth) {
        throw TooDeep{};
    }
    const InputSpec& spec = inputs_of(group)[input];
    deriving_.emplace_back(group, input);
    Checker checker{*this, spec.value, group, spec.values.empty() ? nullptr : &spec.values};
    CompiledFormula compiled = checker.check();
    deriving_.pop_back();
    if (compiled.formula == nullptr) {
        return compiled;
    }
    if (entry(group, input).depth = checker.depth() + 1; entry(group, input).depth > limits::derived_depth) {
        return too_deep();
    }
    Formula& formula = code_.formulas.back();
    if (std::string cause = mismatch(formula.root, spec); !cause.empty()) {
        return {.error = Error{.message = std::move(cause), .offset = 0}};
    }
    if (formula.root.type == FormulaType::choice) {
        FormulaNode target = code_.nodes[formula.root.node];
        target.operation = Operation::chosen_target;
        formula.root.node = add(target);
    }
    const FormulaNode kept{.operation = Operation::derived, .index = static_cast<std::uint32_t>(code_.kept_results++)};
    formula.root = declared_type(spec, add(kept, {formula.root.node}));
    return compiled;
}

const Formula* FormulaCompiler::subject(const Consideration& consideration, Group group) {
    if (const auto* gate = std::get_if<Gate>(&consideration.rule); gate != nullptr && !gate->condition.empty()) {
        return compile(gate->condition, group).formula;
    }
    if (!consideration.value.empty()) {
        return compile(consideration.value, group).formula;
    }
    const auto name = parse_input(consideration.input);
    if (!name || is_history(name->source) || (name->source == Source::target && !group)) {
        return nullptr;
    }
    const Group owner = name->source == Source::target ? group : std::nullopt;
    const auto position = find_input(owner, name->name);
    return position ? input(owner, *position).formula : nullptr;
}

NodeId FormulaCompiler::test(const TypedNode& subject, const Gate& gate) {
    std::optional<NodeId> verdict;
    const auto require = [&](NodeId node) { verdict = verdict ? apply(Operation::both, {*verdict, node}) : node; };
    if (gate.is) {
        require(*gate.is ? subject.node : apply(Operation::opposite, {subject.node}));
    }
    const std::vector<std::string> unnamed;
    for (const GateComparison& comparison : comparisons(gate)) {
        if (!comparison.bound) {
            continue;
        }
        const auto number = constant_of(*comparison.bound, subject.values != nullptr ? *subject.values : unnamed);
        const NodeId bound =
            number ? constant(*number)
                   : input(std::nullopt, *find_input(std::nullopt, std::get<std::string>(*comparison.bound)))
                         .formula->root.node;
        require(subject.type == FormulaType::id
                    ? apply(Operation::same_id, {subject.node, bound})
                    : compare(subject.node, bound, comparison.below, comparison.equal, comparison.above));
    }
    return verdict.value_or(subject.node);
}

NodeId FormulaCompiler::compare(NodeId value, NodeId bound, bool below, bool equal, bool above) {
    if (!below && !above) {
        return apply(Operation::equal, {value, bound});
    }
    return apply(equal ? Operation::less_equal : Operation::less, {below ? value : bound, below ? bound : value});
}

std::optional<std::size_t> FormulaCompiler::find_input(Group group, std::string_view name) const {
    const auto& positions = positions_[group ? *group + 1 : 0];
    const auto found = positions.find(name);
    return found != positions.end() ? std::optional{found->second} : std::nullopt;
}

NodeId FormulaCompiler::constant(float number) {
    return add({.number = flushed(number)});
}

NodeId FormulaCompiler::add(FormulaNode node, std::initializer_list<NodeId> operands) {
    for (const NodeId operand : operands) {
        node.operand_ids[node.operand_count++] = operand;
    }
    node.lazy_reads = node.operand_count == 0 && node.lazy ? 1 : 0;
    for (const NodeId id : node.operands()) {
        const FormulaNode& operand = code_.nodes[id];
        const bool is_call = node.is_over_group();
        node.reads_target = node.reads_target || (is_call ? operand.reads_outer : operand.reads_target);
        node.reads_outer = node.reads_outer || (!is_call && operand.reads_outer);
        node.is_pairwise = node.is_pairwise || (is_call ? operand.reads_outer : operand.is_pairwise);
        node.lazy = node.lazy || operand.lazy;
        node.reads_group = node.reads_group || operand.reads_group || (is_call && operand.reads_target);
        node.lazy_reads =
            static_cast<std::uint8_t>(std::min(node.lazy_reads + operand.lazy_reads * (is_call ? 2 : 1), 2));
        node.priorities |= operand.priorities;
    }
    code_.nodes.push_back(node);
    return static_cast<NodeId>(code_.nodes.size() - 1);
}

} // namespace reckon::detail
