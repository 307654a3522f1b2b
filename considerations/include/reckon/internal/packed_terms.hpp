#pragma once

#include <reckon/internal/kernel.hpp>

#include <memory>
#include <span>

namespace reckon::detail {

/// Packs the terms into one lane each: `own_terms` on the bot's own inputs, then `target_terms` on a target's, and the
/// rest on values from its history. Null if there are more than the lanes.
std::unique_ptr<const PackedTerms> pack_terms(std::span<const Term> terms, std::size_t own_terms,
                                              std::size_t target_terms);

} // namespace reckon::detail
