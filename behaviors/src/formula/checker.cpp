#include "formula/checker.hpp"

#include <reckon/internal/text.hpp>
#include <reckon/internal/typed_input.hpp>
#include <reckon/limits.hpp>

#include <algorithm>
#include <cctype>
#include <utility>

namespace reckon::detail {
namespace {

constexpr std::size_t highest_cost = 16 * limits::formula_parts;
constexpr std::size_t most_formula_suggestions = 100;

std::size_t part_count(const FormulaSyntax& syntax) {
    std::size_t count = 1;
    for (const FormulaSyntax& operand : syntax.operands) {
        count += part_count(operand);
    }
    return count;
}

} // namespace

CompiledFormula FormulaCompiler::Checker::check() {
    if (compiler_.parts_ > limits::all_formula_parts) {
        return {};
    }
    const Result<FormulaSyntax> syntax = parse_formula(text_);
    if (!syntax) {
        return {.error = syntax.errors().front()};
    }
    try {
        if (compiler_.parts_ += part_count(syntax.value()); compiler_.parts_ > limits::all_formula_parts) {
            refuse(syntax.value(), "the formulas have too many names, numbers and operators: the limit for all is " +
                                       std::to_string(limits::all_formula_parts));
        }
        const Part root = part(syntax.value());
        if (root.type == FormulaType::text || root.type == FormulaType::none) {
            refuse(syntax.value(), quoted(syntax.value()) + " must be compared with something");
        }
        return {&compiler_.code_.formulas.emplace_back(Formula{root, text_, std::move(mentions_)})};
    } catch (const Failure& failure) {
        return failure.result;
    }
}

FormulaCompiler::Checker::Part FormulaCompiler::Checker::part(const FormulaSyntax& syntax) {
    const std::vector<FormulaSyntax>& operands = syntax.operands;
    switch (syntax.kind) {
    case Syntax::literal:
        return literal(syntax);
    case Syntax::text:
        return {{0, FormulaType::text}, &syntax};
    case Syntax::name: {
        const Part named = name(syntax);
        mentions_.push_back({syntax.begin, syntax.end, named});
        return named;
    }
    case Syntax::call:
        return call(syntax);
    case Syntax::negate: {
        const Part operand = amount(operands[0]);
        return combine(syntax, Operation::negate, operand.type, {operand});
    }
    case Syntax::subtract:
        check_not_twice(syntax);
        return arithmetic(syntax);
    case Syntax::add:
    case Syntax::multiply:
    case Syntax::divide:
        return arithmetic(syntax);
    case Syntax::in:
        return membership(syntax);
    case Syntax::both:
    case Syntax::either:
        check_no_bare_value(syntax);
        return combine(syntax, syntax.kind == Syntax::both ? Operation::both : Operation::either, FormulaType::number,
                       {condition(operands[0]), condition(operands[1])});
    case Syntax::opposite:
        return combine(syntax, Operation::opposite, FormulaType::number, {condition(operands[0])});
    default: {
        check_not_twice(syntax);
        const Part left = part(operands[0]);
        return comparison(syntax, syntax.kind, left, part(operands[1]));
    }
    }
}

FormulaCompiler::Checker::Part FormulaCompiler::Checker::literal(const FormulaSyntax& syntax) {
    const Value::Form form = syntax.literal.form();
    const FormulaType type = form == Value::Form::duration ? FormulaType::duration : FormulaType::number;
    return {{compiler_.constant(syntax.literal.number()), form == Value::Form::none ? FormulaType::none : type},
            &syntax};
}

FormulaCompiler::Checker::Part FormulaCompiler::Checker::combine(const FormulaSyntax& syntax, Operation operation,
                                                                 FormulaType type,
                                                                 std::initializer_list<Part> operands) {
    FormulaNode node{operation};
    Part result{{0, type}, &syntax};
    for (const Part& operand : operands) {
        node.operand_ids[node.operand_count++] = operand.node;
        result.cost += operand.cost;
    }
    if (result.cost > highest_cost) {
        refuse(syntax,
               R"(too much is worked out again for each item of an "in"; move its left side to a derived input)");
    }
    result.node = compiler_.add(node);
    return result;
}

FormulaCompiler::Checker::Part FormulaCompiler::Checker::condition(const FormulaSyntax& syntax) {
    const Part found = part(syntax);
    if (found.type == FormulaType::text) {
        refuse(syntax,
               quoted(syntax) + " is no condition by itself; to test for one of several, write x in ['a', 'b']");
    }
    if (found.type != FormulaType::number && found.type != FormulaType::id && found.type != FormulaType::choice) {
        refuse(syntax, described(found) + ", which is no condition; compare it with something");
    }
    return found;
}

/// Refuses `x == 1 or 2`.
void FormulaCompiler::Checker::check_no_bare_value(const FormulaSyntax& connective) const {
    const FormulaSyntax& last = connective.operands[1];
    if (last.kind == Syntax::literal && connective.operands[0].kind != Syntax::literal &&
        connective.operands[0].kind != Syntax::name &&
        std::isdigit(static_cast<unsigned char>(text_[last.end - 1])) != 0) {
        refuse(last, quoted(last) + " is no condition by itself; to test for one of several, write x in [1, 2]");
    }
}

/// Refuses `count(foes, target.far < target.far)`, where one was meant as the target outside the call.
void FormulaCompiler::Checker::check_not_twice(const FormulaSyntax& syntax) const {
    const FormulaSyntax& left = syntax.operands[0];
    const FormulaSyntax& right = syntax.operands[1];
    if (outer_ && *outer_ && left.kind == Syntax::name && right.kind == Syntax::name && left.owner == "target" &&
        right.owner == "target" && left.word == right.word) {
        refuse(right, "both sides read the same target; the one outside this call is " + quote("outer." + right.word));
    }
}

FormulaCompiler::Checker::Part FormulaCompiler::Checker::amount(const FormulaSyntax& syntax) {
    const Part found = part(syntax);
    if (found.type != FormulaType::number && found.type != FormulaType::duration) {
        refuse(syntax, described(found) + ", but arithmetic takes numbers and durations");
    }
    return found;
}

FormulaCompiler::Checker::Part FormulaCompiler::Checker::arithmetic(const FormulaSyntax& syntax) {
    const Part left = amount(syntax.operands[0]);
    const Part right = amount(syntax.operands[1]);
    if (syntax.kind == Syntax::add || syntax.kind == Syntax::subtract) {
        return combine(syntax, syntax.kind == Syntax::add ? Operation::add : Operation::subtract,
                       common_type(left, right), {left, right});
    }
    const bool is_product = syntax.kind == Syntax::multiply;
    const int durations = (left.type == FormulaType::duration ? 1 : 0) +
                          (right.type == FormulaType::duration ? 1 : 0) * (is_product ? 1 : -1);
    if (durations < 0 || durations > 1) {
        refuse(*right.syntax, described(right) + "; turn it into a number of seconds first, as in (x / 1s)");
    }
    return combine(syntax, is_product ? Operation::multiply : Operation::divide,
                   durations == 1 ? FormulaType::duration : FormulaType::number, {left, right});
}

/// Of two numbers or two durations.
FormulaType FormulaCompiler::Checker::common_type(const Part& first, const Part& second) const {
    const bool are_amounts = first.type <= FormulaType::duration && second.type <= FormulaType::duration;
    if (are_amounts && (first.type == second.type || is_zero(*second.syntax))) {
        return first.type;
    }
    if (are_amounts && is_zero(*first.syntax)) {
        return second.type;
    }
    const auto is_quoted_time = [](const Part& one) {
        return one.type == FormulaType::text && parse_duration(one.syntax->word);
    };
    const char* unquote =
        is_quoted_time(first) || is_quoted_time(second) ? "; in a formula, a duration has no quotes" : "";
    refuse(*second.syntax, described(second) + ", but " + described(first) +
                               (are_amounts ? "; a duration has a unit, as in 2s or x * 1s" : unquote));
}

void FormulaCompiler::Checker::refuse(const FormulaSyntax& syntax, std::string message, bool needs_target) const {
    throw Failure{{nullptr, formula_error(text_, syntax.begin, std::move(message)), needs_target}};
}

std::string FormulaCompiler::Checker::quoted(const FormulaSyntax& syntax) const {
    return quote(syntax.kind == Syntax::text ? syntax.word : text_.substr(syntax.begin, syntax.end - syntax.begin));
}

std::string FormulaCompiler::Checker::described(const Part& part) const {
    constexpr std::array<std::string_view, 7> nouns{
        "a number", "a duration", "an id", "", "a name in quotes", "the lack of an id", "what a priority runs"};
    return quoted(*part.syntax) + " is " +
           (part.values != nullptr ? type_text(InputType::number, *part.values)
                                   : std::string{word_for(part.type, nouns)});
}

std::string FormulaCompiler::Checker::suggest(std::string_view word, std::span<const std::string_view> known,
                                              std::string_view prefix) const {
    std::string text = ++compiler_.suggestions_ <= most_formula_suggestions ? suggestion(word, known) : "";
    return text.empty() ? text : text.insert(text.find('"') + 1, prefix);
}

} // namespace reckon::detail
