#pragma once

#include "think/think_context.hpp"

namespace reckon::detail {

/// The value of a consideration's history input for one candidate. It is `forever` where there is no entry, or none
/// that is at most `reach` old.
Duration read_history(const ThinkContext& context, const CompiledConsideration& consideration,
                      const CompiledBehavior& behavior, TargetId target, bool running, Duration reach);

/// What the kernel is given for such a value: a gate's verdict, or a curve's x.
float history_value(const CompiledConsideration& consideration, Duration duration);

} // namespace reckon::detail
