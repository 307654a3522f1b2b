#pragma once

#include <reckon/internal/formula.hpp>
#include <reckon/result.hpp>

#include <optional>
#include <string>

namespace reckon::detail {

/// As a condition it would hold for every value but 0, which is hardly ever meant.
bool is_arithmetic(const std::string& formula);

/// Why a formula cannot be the condition of a rule or a search. None if it can.
std::optional<Error> condition_error(const Formula& formula);

} // namespace reckon::detail
