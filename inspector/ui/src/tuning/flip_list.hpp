#pragma once

#include "session.hpp"
#include "tuning/flip_count.hpp"

#include <cstdint>

namespace reckon::ui {

/// How many of the flips that were explained are due to a rule that was corrected after release 1.
enum class FlipsByCorrection : std::uint8_t { none, some, all };

FlipsByCorrection flips_by_correction(const Diff& diff);

/// How many there are, in a sentence, or why they could not be counted.
void sum_up_flips(const FlipCount& count);

/// The groups of thinks that flip, break a rule or are undecidable. A click steps through a group.
void list_flips(Session& session, const FlipCount& count);

} // namespace reckon::ui
