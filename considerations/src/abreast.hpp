#pragma once

#include "considerations/src/kernel.hpp"

#include <memory>
#include <span>

namespace reckon::detail {

/// The terms side by side, of which the first `own_terms` read the bot's own inputs. Null if there are none, if there
/// are more than the lanes, or if one has a rare shape.
std::unique_ptr<const Abreast> put_abreast(std::span<const Term> terms, std::size_t own_terms);

} // namespace reckon::detail
