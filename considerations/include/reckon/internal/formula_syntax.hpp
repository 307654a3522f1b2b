#pragma once

#include <reckon/result.hpp>
#include <reckon/types/value.hpp>

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

// A formula as it is written, before its names are looked up.

namespace reckon::detail {

enum class Syntax : std::uint8_t {
    literal, ///< A number, a duration, `true`, `false` or `none`.
    text,    ///< In quotes.
    name,
    call,
    negate,
    add,
    subtract,
    multiply,
    divide,
    less,
    less_equal,
    greater,
    greater_equal,
    equal,
    not_equal,
    in, ///< The first operand is among the others.
    both,
    either,
    opposite,
};

struct FormulaSyntax {
    Syntax kind = Syntax::literal;
    std::size_t begin = 0; ///< In bytes of the formula.
    std::size_t end = 0;
    std::size_t depth = 1;
    Value literal{};
    std::string owner{}; ///< Of a name: what stands before its dot, such as `target`.
    std::string word{};  ///< The name, the function or the text.
    std::vector<FormulaSyntax> operands{};
};

/// The error has a message and an `offset`.
Result<FormulaSyntax> parse_formula(std::string_view formula);

/// An error at this byte of a formula.
Error formula_error(std::string_view formula, std::size_t byte, std::string message);

/// A name as a formula spells it: in backticks, unless it is one plain word.
std::string formula_name(std::string_view name);

} // namespace reckon::detail
