#include <reckon/internal/text.hpp>

#include "formula/checker.hpp"

#include <algorithm>
#include <array>
#include <utility>

namespace reckon::detail {
namespace {

/// What to write for a function of other languages, or nothing.
std::string foreign_function_hint(std::string_view function) {
    constexpr std::string_view mean = "sum(GROUP, value) / count(GROUP)";
    constexpr auto replacements =
        std::to_array<std::pair<std::string_view, std::string_view>>({{"all", "not any(GROUP, not condition)"},
                                                                      {"avg", mean},
                                                                      {"average", mean},
                                                                      {"mean", mean},
                                                                      {"len", "count(GROUP)"},
                                                                      {"size", "count(GROUP)"},
                                                                      {"pow", "x * x, or use a polynomial curve"}});
    const auto found = std::find_if(replacements.begin(), replacements.end(),
                                    [&](const auto& row) { return same_word(row.first, function); });
    return found != replacements.end() ? "; write " + std::string{found->second} : "";
}

} // namespace

FormulaCompiler::Checker::Part FormulaCompiler::Checker::call(const FormulaSyntax& syntax) {
    const auto is = [&](std::string_view function) { return same_word(syntax.word, function); };
    if (is("min") || is("max")) {
        if (!group_named(syntax.operands.front())) {
            return extreme(syntax, is("min") ? Operation::least : Operation::greatest);
        }
        if (const FormulaSyntax& first = syntax.operands.front(); compiler_.find_input(std::nullopt, first.word)) {
            refuse(first, quoted(first) + " is both an input and a group, so this call is ambiguous; rename one");
        }
        return over_group(syntax, is("min") ? Operation::least_of : Operation::greatest_of, true);
    }
    if (is("sum") || is("count") || is("any")) {
        return over_group(syntax, is("any") ? Operation::any_of : Operation::sum_of, is("sum"));
    }
    if (is("abs")) {
        check_arguments(syntax, 1, 1, "(x)");
        const Part operand = amount(syntax.operands[0]);
        return combine(syntax, Operation::absolute, operand.type, {operand});
    }
    if (is("sqrt") || is("hypot")) {
        return measure(syntax, is("sqrt") ? Operation::root : Operation::hypotenuse);
    }
    if (is("clamp")) {
        check_arguments(syntax, 3, 3, "(x, lowest, highest)");
        const Part value = amount(syntax.operands[0]);
        const Part lowest = amount(syntax.operands[1]);
        const Part highest = amount(syntax.operands[2]);
        const Part raised = combine(syntax, Operation::greatest, common_type(value, lowest), {value, lowest});
        return combine(syntax, Operation::least, common_type(value, highest), {raised, highest});
    }
    if (is("if")) {
        return branch(syntax);
    }
    constexpr std::array<std::string_view, 10> functions{"min",   "max", "abs",   "clamp", "sqrt",
                                                         "hypot", "if",  "count", "sum",   "any"};
    const std::string foreign = foreign_function_hint(syntax.word);
    const std::string hint = foreign.empty() ? suggest(syntax.word, functions) : foreign;
    refuse(syntax,
           "unknown function " + quote(syntax.word) +
               (hint.empty() ? "; the functions are min, max, abs, clamp, sqrt, hypot, if, count, sum and any" : hint));
}

FormulaCompiler::Checker::Part FormulaCompiler::Checker::extreme(const FormulaSyntax& syntax, Operation operation) {
    check_arguments(syntax, 2, 16, "(a, b) with up to 16 values, or over a group (GROUP, value)");
    Part result = amount(syntax.operands.front());
    for (auto operand = syntax.operands.begin() + 1; operand != syntax.operands.end(); ++operand) {
        const Part next = amount(*operand);
        result = combine(is_zero(*result.syntax) ? *operand : *result.syntax, operation, common_type(result, next),
                         {result, next});
    }
    result.syntax = &syntax;
    return result;
}

FormulaCompiler::Checker::Part FormulaCompiler::Checker::measure(const FormulaSyntax& syntax, Operation operation) {
    const bool is_root = operation == Operation::root;
    check_arguments(syntax, is_root ? 1 : 2, is_root ? 1 : 3, is_root ? "(x)" : "(x, y) or (x, y, z)");
    const auto number = [&](const FormulaSyntax& operand) {
        const Part found = amount(operand);
        if (found.type != FormulaType::number) {
            refuse(operand, described(found) + "; turn it into a number of seconds first, as in (x / 1s)");
        }
        return found;
    };
    Part result = number(syntax.operands.front());
    for (auto operand = syntax.operands.begin() + 1; operand != syntax.operands.end(); ++operand) {
        result = combine(syntax, operation, FormulaType::number, {result, number(*operand)});
    }
    return is_root ? combine(syntax, operation, FormulaType::number, {result}) : result;
}

FormulaCompiler::Checker::Part FormulaCompiler::Checker::branch(const FormulaSyntax& syntax) {
    check_arguments(syntax, 3, 3, "(condition, then, else)");
    const Part test = condition(syntax.operands[0]);
    Part first = part(syntax.operands[1]);
    Part second = part(syntax.operands[2]);
    const auto is_id = [](const Part& one) { return one.type == FormulaType::id || one.type >= FormulaType::none; };
    if (is_id(first) && is_id(second)) {
        return combine(syntax, Operation::branch, FormulaType::id, {test, as_id(first), as_id(second)});
    }
    if (first.type == FormulaType::text && second.type == FormulaType::text) {
        if (values_ == nullptr) {
            refuse(syntax, R"(only a derived input with "values" can choose between two names)");
        }
        match_named({{0, FormulaType::named, values_}, &syntax}, first);
    }
    if (first.type == FormulaType::named || second.type == FormulaType::named) {
        first.type == FormulaType::named ? match_named(first, second) : match_named(second, first);
        Part result = combine(syntax, Operation::branch, FormulaType::named, {test, first, second});
        result.values = first.values;
        return result;
    }
    return combine(syntax, Operation::branch, common_type(first, second), {test, first, second});
}

/// Without a value of its own, each target counts as 1.
FormulaCompiler::Checker::Part FormulaCompiler::Checker::over_group(const FormulaSyntax& syntax, Operation operation,
                                                                    bool takes_value) {
    const FormulaSyntax& first = syntax.operands.front();
    const Group group = group_named(first);
    const std::string_view usage =
        takes_value ? "(GROUP, value) or (GROUP, value, condition)" : "(GROUP) or (GROUP, condition)";
    if (!group) {
        const std::string hint = suggest(first.word, names_of(compiler_.spec_.groups));
        refuse(first, quoted(first) + " is not a target group" +
                          (hint.empty() ? "; write " + syntax.word + std::string{usage} : hint));
    }
    const std::size_t required = takes_value ? 2 : 1;
    check_arguments(syntax, required, required + 1, usage);

    const std::optional<Group> outermost =
        std::exchange(outer_, std::optional<Group>{std::in_place, std::exchange(group_, group)});
    const std::size_t mentioned = mentions_.size();
    const Part one{{compiler_.constant(1)}};
    const Part value = takes_value ? amount(syntax.operands[1]) : one;
    const Part test = syntax.operands.size() > required ? condition(syntax.operands[required]) : one;
    group_ = *std::exchange(outer_, outermost);

    const FormulaNode node{.operation = operation,
                           .group = static_cast<std::uint8_t>(*group),
                           .index = static_cast<std::uint32_t>(compiler_.code_.kept_results++)};
    const Part result{{compiler_.add(node, {value.node, test.node}), value.type}, &syntax};
    const std::vector<FormulaNode>& nodes = compiler_.code_.nodes;
    if (nodes[result.node].is_pairwise && (nodes[value.node].is_pairwise || nodes[test.node].is_pairwise)) {
        refuse(syntax,
               R"(a call that reads "outer" may not read another such call, which would try every three targets)");
    }
    mentions_.resize(mentioned);
    mentions_.push_back({syntax.begin, syntax.end, result});
    return result;
}

FormulaCompiler::Group FormulaCompiler::Checker::group_named(const FormulaSyntax& syntax) const {
    const std::vector<GroupSpec>& groups = compiler_.spec_.groups;
    const auto found =
        std::find_if(groups.begin(), groups.end(), [&](const GroupSpec& group) { return group.name == syntax.word; });
    const bool is_group = syntax.kind == Syntax::name && syntax.owner.empty() && found != groups.end();
    return is_group ? Group{static_cast<std::size_t>(found - groups.begin())} : std::nullopt;
}

void FormulaCompiler::Checker::check_arguments(const FormulaSyntax& syntax, std::size_t fewest, std::size_t most,
                                               std::string_view usage) const {
    if (syntax.operands.size() < fewest || syntax.operands.size() > most) {
        refuse(syntax, syntax.word + " does not take " + counted(syntax.operands.size(), "argument") + "; write " +
                           syntax.word + std::string{usage});
    }
}

} // namespace reckon::detail
