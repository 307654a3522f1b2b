#pragma once

#include "session.hpp"

#include <span>

namespace reckon::ui {

/// A new bot with default inputs, one target in each group, and positions around the origin. It has the sets of its
/// kind or, without one, every set on.
Snapshot sandbox(const DefinitionPtr& definition, Workspace& workspace, std::optional<KindId> kind = std::nullopt);

/// Adds a target whose inputs are at their defaults, or else at 0 or none.
void add_plain_target(Senses& senses, GroupId group, TargetId id);

/// A think under the carrier's definition and with what-if values. Values for inputs that it lacks are ignored.
Result<ThinkView> think_again(Snapshot recorded, Carrier& carrier, std::span<const InputChange> what_ifs,
                              Workspace& workspace);

} // namespace reckon::ui
