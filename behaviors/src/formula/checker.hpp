#pragma once

#include <reckon/internal/formula_compiler.hpp>
#include <reckon/internal/formula_syntax.hpp>

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace reckon::detail {

/// 0 needs no unit.
inline bool is_zero(const FormulaSyntax& syntax) {
    return syntax.kind == Syntax::literal && syntax.literal == Value{0};
}

/// Turns one formula's syntax into nodes.
class FormulaCompiler::Checker {
public:
    /// `values` are the named values of the derived input that the formula is for, if it has any.
    Checker(FormulaCompiler& compiler, const std::string& text, Group group,
            const std::vector<std::string>* values = nullptr)
        : compiler_(compiler), text_(text), values_(values), group_(group) {}

    CompiledFormula check();

    /// The longest chain of derived inputs that it reads.
    [[nodiscard]] std::size_t depth() const { return depth_; }

private:
    /// A checked part of the formula.
    struct Part : TypedNode {
        const FormulaSyntax* syntax = nullptr;
        std::size_t cost = 1; ///< In nodes to evaluate, which `in` multiplies.
    };

    /// Thrown by the steps.
    struct Failure {
        CompiledFormula result;
    };

    // checker.cpp
    Part part(const FormulaSyntax& syntax);
    Part literal(const FormulaSyntax& syntax);
    Part combine(const FormulaSyntax& syntax, Operation operation, FormulaType type,
                 std::initializer_list<Part> operands);
    Part condition(const FormulaSyntax& syntax);
    void check_no_bare_value(const FormulaSyntax& connective) const;
    void check_not_twice(const FormulaSyntax& syntax) const;
    Part amount(const FormulaSyntax& syntax);
    Part arithmetic(const FormulaSyntax& syntax);
    FormulaType common_type(const Part& first, const Part& second) const;
    [[noreturn]] void refuse(const FormulaSyntax& syntax, std::string message, bool needs_target = false) const;
    [[nodiscard]] std::string quoted(const FormulaSyntax& syntax) const;
    [[nodiscard]] std::string described(const Part& part) const;
    [[nodiscard]] std::string suggest(std::string_view word, std::span<const std::string_view> known,
                                      std::string_view prefix = {}) const;

    // check_comparison.cpp
    Part comparison(const FormulaSyntax& syntax, Syntax kind, Part left, Part right);
    Part membership(const FormulaSyntax& syntax);
    Part identity(const FormulaSyntax& syntax, Part left, Part right);
    Part runs(const FormulaSyntax& syntax, const Part& choice, const FormulaSyntax& name);
    Part as_id(Part part);
    void match_named(const Part& named, Part& other);
    void note_compared(const Part& part);

    // check_name.cpp
    Part name(const FormulaSyntax& syntax);
    Part of_target(const FormulaSyntax& syntax, Group group);
    Part of_outer(const FormulaSyntax& syntax);
    Part input(const FormulaSyntax& syntax, Group group);
    Part choice(const FormulaSyntax& syntax);
    [[noreturn]] void refuse_unknown(const FormulaSyntax& syntax, Group group) const;
    [[nodiscard]] std::string hint_for_bare(const FormulaSyntax& syntax) const;
    void check_no_cycle(const FormulaSyntax& syntax, Group group, std::size_t input) const;

    // check_call.cpp
    Part call(const FormulaSyntax& syntax);
    Part extreme(const FormulaSyntax& syntax, Operation operation);
    Part measure(const FormulaSyntax& syntax, Operation operation);
    Part branch(const FormulaSyntax& syntax);
    Part over_group(const FormulaSyntax& syntax, Operation operation, bool takes_value);
    [[nodiscard]] Group group_named(const FormulaSyntax& syntax) const;
    void check_arguments(const FormulaSyntax& syntax, std::size_t fewest, std::size_t most,
                         std::string_view usage) const;

    FormulaCompiler& compiler_;
    const std::string& text_;
    const std::vector<std::string>* values_;
    Group group_;                ///< Of `target`, where the checker is.
    std::optional<Group> outer_; ///< What `group_` was outside the call over a group that the checker is in.
    std::vector<Mention> mentions_;
    std::size_t depth_ = 0;
};

} // namespace reckon::detail
