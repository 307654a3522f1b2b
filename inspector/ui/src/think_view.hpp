#pragma once

#include "session.hpp"

#include <span>

namespace reckon::ui {

/// A new bot with every set on, default inputs, and one target in each group.
Snapshot sandbox(const DefinitionPtr& definition, Workspace& workspace);

/// A think under the carrier's definition and with what-if values. Values for inputs that it lacks are ignored.
Result<ThinkView> think_again(Snapshot recorded, Carrier& carrier, std::span<const InputChange> what_ifs,
                              Workspace& workspace);

} // namespace reckon::ui
