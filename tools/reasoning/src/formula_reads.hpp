#pragma once

#include <reckon/internal/program.hpp>
#include <reckon/types/explanation.hpp>

#include <compare>
#include <cstddef>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

// What a consideration or a behavior reads, as nodes of the definition's formulas. A plain input has a node too.

namespace reckon::detail {

/// A formula as it is written, on one line and `printable`.
std::string formula_line(std::string_view formula);

const CompiledBehavior& compiled_of(const Definition& definition, const Candidate& candidate);

/// The consideration behind one of a candidate's readings.
const CompiledConsideration& compiled_of(const Definition& definition, const Candidate& candidate, std::size_t reading);

/// Those of the behaviors, and those that priorities require.
std::vector<const CompiledConsideration*> all_considerations(const Program& program);

/// The bot's own input that a bound of this gate names. Null for a number, a duration and a named value.
const Formula* named_bound(const Program& program, const CompiledConsideration& gate, const Bound& bound);

/// Its subject, and the inputs that give its bounds and its `grace`.
std::vector<NodeId> roots_of(const Program& program, const CompiledConsideration& consideration);

/// The inputs that give its durations.
std::vector<NodeId> timing_roots_of(const CompiledBehavior& behavior);

/// Whether the node is the value of a derived input, or of one that the host gives.
inline bool is_input(const FormulaNode& node) {
    return node.operation == Operation::derived || node.operation == Operation::own_input ||
           node.operation == Operation::target_input;
}

/// Visits the nodes under some roots, each once, in the order in which they are written.
class NodeWalk {
public:
    explicit NodeWalk(const FormulaCode& code) : code_(code) {}

    /// Calls `visit(id, is_over_group)`. A node that is also read over a group is visited once in each way.
    template <class Visit> void from(NodeId root, const Visit& visit) {
        std::vector<Place> waiting{{root}};
        while (!waiting.empty()) {
            Place place = waiting.back();
            const FormulaNode& node = code_.nodes[place.id];
            place.is_over_group = place.is_over_group && node.reads_target;
            place.outer_is_over_group = place.outer_is_over_group && node.reads_outer;
            waiting.pop_back();
            if (!seen_.insert(place).second) {
                continue;
            }
            visit(place.id, place.is_over_group);
            if (node.is_over_group()) {
                place.outer_is_over_group = std::exchange(place.is_over_group, true);
            } else if (node.operation == Operation::outer) {
                place.is_over_group = place.outer_is_over_group;
            }
            for (std::size_t i = node.operand_count; i-- > 0;) {
                place.id = node.operand_ids[i];
                waiting.push_back(place);
            }
        }
    }

private:
    struct Place {
        NodeId id = 0;
        bool is_over_group = false;
        bool outer_is_over_group = false;

        // NOLINTNEXTLINE(readability-implicit-bool-conversion): it is in the code that the compiler writes.
        auto operator<=>(const Place&) const = default;
    };

    const FormulaCode& code_;
    std::set<Place> seen_;
};

} // namespace reckon::detail
