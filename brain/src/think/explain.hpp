#pragma once

#include <reckon/types/explanation.hpp>

#include "think/think.hpp"

#include <vector>

namespace reckon::detail {

/// Every candidate of a think that has decided, and that may ask nothing.
std::vector<Candidate> explain_candidates(Think& think, const Thought& thought);

} // namespace reckon::detail
