#pragma once

#include <reckon/detail/brain_data.hpp>
#include <reckon/types/state.hpp>

namespace reckon::detail {

/// Where a brain's policy differs from its definition's.
Changes changes_of(const BrainData& brain);

/// Makes an edited copy of a policy the brain's own, unless it equals the definition's.
void adopt(BrainData& brain, Policy policy);

/// Puts the running decisions in the order of the brain's priorities, before the reported ones.
void sort_runs(BrainData& brain);

} // namespace reckon::detail
