#pragma once

#include <reckon/types/value.hpp>

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace reckon::detail {

/// A number or a duration that is written in a formula, on a side of `<`, `<=`, `>` or `>=`.
struct FormulaLimit {
    std::size_t begin = 0; ///< In bytes, with its minus sign.
    std::size_t end = 0;
    float value = 0; ///< Milliseconds for a duration.
    bool is_duration = false;
    std::string input{};    ///< If it is a whole side, and the other is a name: that, as `target.distance`.
    std::string_view key{}; ///< And what a plain gate would call it: `below`.
};

/// In the order of the text. None if it does not parse.
std::vector<FormulaLimit> formula_limits(std::string_view formula);

/// A number, or with `is_duration` milliseconds, as a definition spells it.
std::string amount_text(float value, bool is_duration);

/// The formula with another value for the limit at this position among its limits.
std::string with_limit(std::string formula, std::size_t position, float value);

} // namespace reckon::detail
