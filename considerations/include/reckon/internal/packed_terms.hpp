#pragma once

#include <reckon/internal/kernel.hpp>

#include <memory>
#include <span>

namespace reckon::detail {

/// Packs the terms into one lane each: `own_terms` on the bot's own inputs, and the rest on a target's. Null if there
/// are none or more than the lanes, or if one has an unusual shape.
std::unique_ptr<const PackedTerms> pack_terms(std::span<const Term> terms, std::size_t own_terms);

} // namespace reckon::detail
