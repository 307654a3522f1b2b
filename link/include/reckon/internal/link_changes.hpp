#pragma once

#include <reckon/definition.hpp>
#include <reckon/types/link_change.hpp>

#include <vector>

// What an edit means to a host whose code was written for its `own` definition.

namespace reckon::detail {

/// In the order of their kinds, and then of their names.
std::vector<LinkChange> find_changes(const Definition& own, const Definition& in_use, const Definition& next);

} // namespace reckon::detail
