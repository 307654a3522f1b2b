#pragma once

#include <reckon/internal/program.hpp>

#include <limits>
#include <vector>

namespace reckon::detail {

/// The values from `low` to `high`. It is empty if `low` is the greater.
struct ValueSpan {
    float low = -std::numeric_limits<float>::infinity();
    float high = std::numeric_limits<float>::infinity();

    [[nodiscard]] bool may_be_true() const { return low != 0 || high != 0; }
    [[nodiscard]] bool may_be_false() const { return low <= 0 && high >= 0; }
};

/// What each part of a definition's formulas can come to, other than NaN, while the inputs that the host gives are
/// within their ranges. A span may be too wide, but is never too narrow. The program outlives it.
class FormulaBounds {
public:
    explicit FormulaBounds(const Program& program);

    /// False only if it is certain that the condition is never true.
    [[nodiscard]] bool may_hold(NodeId condition) const;

private:
    [[nodiscard]] ValueSpan input_span(const FormulaNode& node) const;
    [[nodiscard]] ValueSpan span_of_node(const FormulaNode& node) const;
    [[nodiscard]] bool is_foreign_choice(const FormulaNode& equality) const;

    const Program& program_;
    std::vector<ValueSpan> spans_; ///< Of each node.
};

} // namespace reckon::detail
