#pragma once

#include "brain/src/moment.hpp"

namespace reckon::detail {

/// The value of a history input for one candidate: `forever` if there is no entry.
Duration read_history(const Moment& moment, const CompiledConsideration& consideration, std::size_t behavior,
                      TargetId target, bool running);

} // namespace reckon::detail
