#pragma once

#include "inspector/ui/src/session.hpp"

#include <span>

namespace reckon::ui {

/// A new bot with every set on, default inputs, and one target in each group.
Snapshot sandbox(const DefinitionPtr& definition, Workspace& workspace);

/// A think under a definition and with what-if values. Values that the think has no place for are left out.
Moment think_again(Snapshot recorded, const DefinitionPtr& definition, std::span<const InputChange> what_ifs,
                   Workspace& workspace);

} // namespace reckon::ui
