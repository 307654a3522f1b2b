#pragma once

#include <reckon/types/explanation.hpp>

#include "think/scorer.hpp"
#include "think/think_context.hpp"

#include <vector>

namespace reckon::detail {

/// What each of a candidate's considerations read and gave: its behavior's, and then its priority's `requires`.
std::vector<Reading> readings_of(const ThinkContext& context, const Scorer& scorer, const Contender& contender);

} // namespace reckon::detail
