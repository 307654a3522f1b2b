#include "formula/formula_gates.hpp"

#include <reckon/internal/source.hpp>
#include <reckon/internal/terms.hpp>

#include <cmath>

namespace reckon::detail {
namespace {

class GateFinder {
public:
    explicit GateFinder(const FormulaCode& code) : code_(code) {}

    /// Adds what follows if the node is true, or is false. NaN is neither, and passes no gate.
    void add(NodeId id, bool holds) {
        const FormulaNode& node = underived(id);
        const Operation operation = node.operation;
        // Derived inputs that read one another twice over could make the parts exponentially many.
        const bool has_room = ++parts_seen_ <= most_parts;
        if (has_room && operation == Operation::opposite) {
            add(node.operand_ids[0], !holds);
        } else if (has_room && operation == (holds ? Operation::both : Operation::either)) {
            add(node.operand_ids[0], holds);
            add(node.operand_ids[1], holds);
        } else if (!has_room || !add_test(node, holds)) {
            found.is_whole = false;
        }
    }

    ImpliedGates found;

private:
    static constexpr std::size_t most_parts = 32;

    [[nodiscard]] const FormulaNode& underived(NodeId id) const {
        const FormulaNode& node = code_.nodes[id];
        return node.operation == Operation::derived ? underived(node.operand_ids[0]) : node;
    }

    static bool is_input(const FormulaNode& node) {
        return (node.operation == Operation::own_input || node.operation == Operation::target_input) && !node.is_id;
    }

    [[nodiscard]] std::optional<float> number_of(const FormulaNode& node) const {
        if (node.operation == Operation::negate) {
            const std::optional<float> size = number_of(underived(node.operand_ids[0]));
            return size ? std::optional{snap_to_zero(-*size)} : std::nullopt;
        }
        return node.operation == Operation::constant && std::isfinite(node.number) ? std::optional{node.number}
                                                                                   : std::nullopt;
    }

    bool add_test(const FormulaNode& node, bool holds) {
        if (is_input(node)) {
            return add_comparison(node, {}, {holds, !holds, holds});
        }
        if (node.operation < Operation::less || node.operation > Operation::equal) {
            return false;
        }
        const Sides sides{(node.operation != Operation::equal) == holds, (node.operation != Operation::less) == holds,
                          !holds};
        const FormulaNode& left = underived(node.operand_ids[0]);
        const FormulaNode& right = underived(node.operand_ids[1]);
        return add_comparison(left, right, sides) ||
               add_comparison(right, left, {sides.above, sides.equal, sides.below});
    }

    bool add_comparison(const FormulaNode& value, const FormulaNode& bound, Sides sides) {
        const std::optional<float> number = number_of(bound);
        const bool is_same_for_all_targets = number || (is_input(bound) && !bound.reads_target);
        if (!is_input(value) || !is_same_for_all_targets) {
            return false;
        }
        (value.reads_target ? found.of_target : found.own)
            .push_back(number ? interval_term(sides, value.index, *number)
                              : comparison_term(sides, value.index, bound.index));
        return true;
    }

    const FormulaCode& code_;
    std::size_t parts_seen_ = 0;
};

} // namespace

ImpliedGates implied_gates(NodeId condition, const FormulaCode& code) {
    GateFinder finder{code};
    finder.add(condition, true);
    return std::move(finder.found);
}

} // namespace reckon::detail
