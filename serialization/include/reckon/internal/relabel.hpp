#pragma once

#include <reckon/definition.hpp>
#include <reckon/result.hpp>
#include <reckon/snapshot.hpp>

namespace reckon::detail {

/// The same think under a definition that differs from its own only in names. Each name stands for the one that is at
/// its position. It fails if the two do not have the same number of each sort of name.
Result<Snapshot> relabel(const Snapshot& snapshot, const DefinitionPtr& renamed);

} // namespace reckon::detail
