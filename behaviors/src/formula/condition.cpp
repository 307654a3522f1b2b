#include <reckon/internal/condition.hpp>

#include <reckon/internal/formula_syntax.hpp>
#include <reckon/internal/text.hpp>
#include <reckon/internal/typed_input.hpp>

namespace reckon::detail {

bool is_arithmetic(const std::string& formula) {
    const Result<FormulaSyntax> parsed = parse_formula(formula);
    if (!parsed) {
        return false;
    }
    const FormulaSyntax& outermost = parsed.value();
    switch (outermost.kind) {
    case Syntax::negate:
    case Syntax::add:
    case Syntax::subtract:
    case Syntax::multiply:
    case Syntax::divide:
        return true;
    case Syntax::call:
        return outermost.word == "abs" || outermost.word == "clamp" || outermost.word == "sqrt" ||
               outermost.word == "hypot";
    default:
        return false;
    }
}

std::optional<Error> condition_error(const Formula& formula) {
    std::string sort;
    if (formula.root.values != nullptr) {
        sort = type_text(InputType::number, *formula.root.values);
    } else if (formula.root.type == FormulaType::duration) {
        sort = type_text(InputType::duration, {});
    } else if (is_arithmetic(formula.text)) {
        sort = "arithmetic";
    } else {
        return std::nullopt;
    }
    return Error{.message = quote(formula.text) + " is " + sort + ", which is no condition; compare it with something",
                 .offset = 0};
}

} // namespace reckon::detail
