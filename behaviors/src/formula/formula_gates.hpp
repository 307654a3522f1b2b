#pragma once

#include <reckon/internal/formula.hpp>
#include <reckon/internal/kernel.hpp>

#include <vector>

namespace reckon::detail {

/// The plain gates that a condition implies, which the kernel can test and the bounds can use.
struct ImpliedGates {
    std::vector<Term> own;
    std::vector<Term> of_target;
    bool is_whole = true; ///< The condition holds whenever they all pass.
};

/// It finds the comparisons of an input with a number or another input, among those that `and` joins.
ImpliedGates implied_gates(NodeId condition, const FormulaCode& code);

} // namespace reckon::detail
