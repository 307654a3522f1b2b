#pragma once

#include <reckon/types/value.hpp>

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

namespace reckon::detail {

enum class TokenKind : std::uint8_t { literal, text, name, symbol, end };

struct FormulaToken {
    TokenKind kind = TokenKind::end;
    std::size_t begin = 0;
    std::size_t end = 0;
    std::string_view word{}; ///< Without its quotes. `and`, `or`, `not` and `in` are symbols, in lower case.
    Value literal{};
};

/// The last token is the end. They refer to `formula`. Throws `BadResult`.
std::vector<FormulaToken> formula_tokens(std::string_view formula);

} // namespace reckon::detail
