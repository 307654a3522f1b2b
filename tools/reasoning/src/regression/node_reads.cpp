#include "regression/node_reads.hpp"

#include "for_each_bound.hpp"
#include "formula_reads.hpp"

#include <algorithm>

// A node's operands always come before it.

namespace reckon::detail {
namespace {

/// Adds nothing for a name that is no input's, as a named value's.
void add_own_node(std::vector<NodeId>& nodes, const Program& program, const std::string& name) {
    const Names<InputKind>& names = program.names<InputKind>();
    if (const std::optional<std::size_t> input = names.index(names.find(name))) {
        nodes.push_back(node_of_input(program, std::nullopt, *input));
    }
}

void add_duration_nodes(std::vector<NodeId>& nodes, const Program& program, const Consideration& consideration) {
    const auto add = [&](const std::string& name) { add_own_node(nodes, program, name); };
    if (is_history(parse_input(consideration.input).value_or(InputName{}).source)) {
        for_each_bound<std::string>(consideration, add);
    }
    const auto* gate = std::get_if<Gate>(&consideration.rule);
    if (const auto* name = gate != nullptr && gate->grace ? std::get_if<std::string>(&*gate->grace) : nullptr) {
        add(*name);
    }
}

} // namespace

std::vector<NodeId> duration_nodes(const Program& program) {
    std::vector<NodeId> nodes;
    for (const SharedConsideration& shared : program.resolved.considerations) {
        add_duration_nodes(nodes, program, shared.consideration);
    }
    for (const BehaviorSpec& behavior : program.resolved.behaviors) {
        for (const Consideration& consideration : behavior.considerations) {
            add_duration_nodes(nodes, program, consideration);
        }
        for (const auto& entry : behavior.duration_inputs) {
            add_own_node(nodes, program, entry.second);
        }
    }
    return nodes;
}

std::vector<bool> nodes_read_by(const Program& program, std::span<const NodeId> roots) {
    const std::vector<FormulaNode>& nodes = program.formulas.nodes;
    std::vector<bool> is_read(nodes.size());
    for (const NodeId root : roots) {
        is_read[root] = true;
    }
    for (std::size_t id = nodes.size(); id-- > 0;) {
        for (const NodeId operand : nodes[id].operands()) {
            is_read[operand] = is_read[operand] || is_read[id];
        }
    }
    return is_read;
}

std::vector<bool> nodes_reading(const Program& program, const std::function<bool(NodeId)>& is_source) {
    const std::vector<FormulaNode>& nodes = program.formulas.nodes;
    std::vector<bool> reads(nodes.size());
    for (NodeId id = 0; id < nodes.size(); ++id) {
        reads[id] = is_source(id) ||
                    std::ranges::any_of(nodes[id].operands(), [&](NodeId operand) -> bool { return reads[operand]; });
    }
    return reads;
}

bool judges_any(const Program& program, const CompiledConsideration& consideration, const std::vector<bool>& nodes) {
    std::vector<NodeId> roots = roots_of(program, consideration);
    if (consideration.grace && consideration.grace->input) {
        roots.erase(std::ranges::find(roots, *consideration.grace->input));
    }
    return std::ranges::any_of(roots, [&](NodeId id) { return nodes[id]; });
}

} // namespace reckon::detail
