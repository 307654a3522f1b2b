#include <reckon/internal/formula.hpp>

#include <set>
#include <utility>

namespace reckon::detail {

std::vector<InputRead> FormulaCode::reads(NodeId node) const {
    std::set<InputRead> found;
    std::set<std::pair<NodeId, bool>> seen;
    std::vector<std::pair<NodeId, bool>> waiting{{node, false}};
    while (!waiting.empty()) {
        const auto [id, is_over_group] = waiting.back();
        waiting.pop_back();
        const FormulaNode& next = nodes[id];
        if (next.operation == Operation::own_input) {
            found.insert({std::nullopt, next.index});
        } else if (next.operation == Operation::target_input) {
            found.insert({next.group, next.index, is_over_group});
        }
        for (const NodeId operand : next.operands()) {
            if (const auto [entry, is_new] = seen.emplace(operand, is_over_group || next.is_over_group()); is_new) {
                waiting.push_back(*entry);
            }
        }
    }
    return {found.begin(), found.end()};
}

} // namespace reckon::detail
