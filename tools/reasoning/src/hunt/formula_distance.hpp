#pragma once

#include "hunt/criteria.hpp"

#include <cstddef>

// A distance is 0 where something is as wanted, and otherwise falls as it comes nearer to that. Distances use only
// operations that IEEE 754 rounds exactly, so a seed finds the same on every platform.

namespace reckon::detail::hunting {

/// Rises with a gap of any size, from 0 towards 1.
double squashed(double gap);

/// How far conditions are from holding, or from failing, in one think.
class FormulaDistance {
public:
    FormulaDistance(const Criteria& criteria, Evaluator& evaluator, const Senses& senses)
        : criteria_(criteria), evaluator_(evaluator), senses_(senses) {}

    /// `lane` is the position of the target that `target` reads.
    double of(NodeId condition, std::size_t lane, bool holds);
    double of(const GateCriterion& gate, std::size_t lane, bool holds);

    /// Until all the gates hold that a behavior has to pass to start.
    double of_start(std::size_t behavior, std::size_t lane);

    /// How many candidates the behavior has.
    [[nodiscard]] std::size_t lanes_of(std::size_t behavior) const;

private:
    struct Lanes {
        std::size_t target = 0;
        std::size_t outer = 0;
    };

    Computed value(NodeId id, Lanes lanes) { return evaluator_.value_inside(id, lanes.target, lanes.outer); }
    [[nodiscard]] std::size_t targets_in(std::size_t group) const;

    double of_node(NodeId id, Lanes lanes, bool holds);
    double of_operands(const FormulaNode& node, Lanes lanes, bool holds);
    double of_comparison(const FormulaNode& node, Lanes lanes, bool holds);
    double of_any(const FormulaNode& node, Lanes lanes, bool holds);
    double of_choice(const FormulaNode& chosen, float wanted);
    double of_count(NodeId id, Lanes lanes, bool rises);

    const Criteria& criteria_;
    Evaluator& evaluator_;
    const Senses& senses_;
    /// Derived inputs can make a formula's tree very large. Once this is 0, a part is only as wanted or not.
    std::size_t steps_left_ = 4096;
};

} // namespace reckon::detail::hunting
