#pragma once

#include <reckon/detail/brain_data.hpp>
#include <reckon/types/state.hpp>

namespace reckon::detail {

/// Whether a brain has a policy of its own, and not its kind's or its definition's.
bool has_changes(const BrainData& brain) noexcept;

/// Gives a brain the policy of this kind, or of none, with no changes. Its sets stay as they are.
void share_policy(BrainData& brain, std::optional<std::size_t> kind);

/// The sets that are on or off by the host's choice, whatever an edit does to the bot's kind.
std::uint64_t switched_sets(const BrainData& brain) noexcept;

/// Gives a brain the sets of its kind, but for those that are `switched`, which are as in `on`.
void switch_sets(BrainData& brain, std::uint64_t switched, std::uint64_t on);

/// Where a brain's policy differs from its definition's.
Changes changes_of(const BrainData& brain);

/// Makes an edited copy of a policy the brain's own, unless it equals its kind's or the definition's.
void adopt(BrainData& brain, Policy policy);

/// Puts the running decisions in the order of the brain's priorities, before the reported ones.
void sort_runs(BrainData& brain);

} // namespace reckon::detail
