#include "fit/formula_limits.hpp"

#include <reckon/internal/formula_syntax.hpp>
#include <reckon/internal/text.hpp>

#include <algorithm>
#include <array>
#include <cmath>

namespace reckon::detail {
namespace {

void name_limit(const FormulaSyntax& comparison, bool is_left, FormulaLimit& limit) {
    constexpr std::array<std::string_view, 4> keys{"below", "at_most", "above", "at_least"}; // From `Syntax::less` on.
    if (const FormulaSyntax& other = comparison.operands[is_left ? 1 : 0]; other.kind == Syntax::name) {
        const auto order = static_cast<std::size_t>(comparison.kind) - static_cast<std::size_t>(Syntax::less);
        limit.input = other.owner.empty() ? other.word : other.owner + "." + other.word;
        limit.key = keys[(order + (is_left ? 2 : 0)) % keys.size()];
    }
}

void add_formula_limits(std::string_view formula, const FormulaSyntax& part, bool is_compared,
                        std::vector<FormulaLimit>& found) {
    const bool is_negative = part.kind == Syntax::negate && formula[part.begin] == '-' &&
                             part.operands.front().begin == part.begin + 1 && part.operands.front().end == part.end;
    const FormulaSyntax& digits = is_negative ? part.operands.front() : part;
    if (digits.kind == Syntax::literal) {
        const char first = formula[digits.begin];
        if (is_compared && ((first >= '0' && first <= '9') || first == '.') && std::isfinite(digits.literal.number())) {
            found.push_back({part.begin, part.end, is_negative ? -digits.literal.number() : digits.literal.number(),
                             digits.literal.form() == Value::Form::duration});
        }
        return;
    }
    const bool compares = part.kind >= Syntax::less && part.kind <= Syntax::greater_equal;
    for (const FormulaSyntax& operand : part.operands) {
        const std::size_t before = found.size();
        add_formula_limits(formula, operand, compares || (is_compared && part.kind < Syntax::equal), found);
        if (compares && found.size() == before + 1 && found.back().begin == operand.begin &&
            found.back().end == operand.end) {
            name_limit(part, &operand == &part.operands.front(), found.back());
        }
    }
}

} // namespace

std::vector<FormulaLimit> formula_limits(std::string_view formula) {
    std::vector<FormulaLimit> found;
    if (const Result<FormulaSyntax> syntax = parse_formula(formula)) {
        add_formula_limits(formula, syntax.value(), false, found);
    }
    std::ranges::sort(found, {}, &FormulaLimit::begin);
    return found;
}

std::string amount_text(float value, bool is_duration) {
    return is_duration ? duration_text(Value{value}.duration()) : number_text(value);
}

std::string with_limit(std::string formula, std::size_t position, float value) {
    if (const std::vector<FormulaLimit> found = formula_limits(formula); position < found.size()) {
        const FormulaLimit& limit = found[position];
        formula.replace(limit.begin, limit.end - limit.begin, amount_text(value, limit.is_duration));
    }
    return formula;
}

} // namespace reckon::detail
