#pragma once

#include <reckon/internal/program.hpp>

#include <functional>
#include <span>
#include <string>
#include <vector>

// What reads what, among a definition's formulas. Each result has a flag for each node.

namespace reckon::detail {

/// The node of the input at a position.
inline NodeId node_of_input(const Program& program, std::optional<std::size_t> group, std::size_t input) {
    return program.formulas.input(group, input).root.node;
}

/// The inputs that give a duration: of a behavior, of a `grace`, or of a bound on a history input.
std::vector<NodeId> duration_nodes(const Program& program);

/// These nodes and all that they read.
std::vector<bool> nodes_read_by(const Program& program, std::span<const NodeId> roots);

/// The nodes that are `is_source`, and all that read one.
std::vector<bool> nodes_reading(const Program& program, const std::function<bool(NodeId)>& is_source);

/// Whether one of these nodes is what a consideration judges, or a bound of it. Its `grace` does not count.
bool judges_any(const Program& program, const CompiledConsideration& consideration, const std::vector<bool>& nodes);

} // namespace reckon::detail
