#pragma once

#include <reckon/definition.hpp>

#include <optional>
#include <string>

namespace reckon::detail {

/// A warning for a push, if `pushed` declares inputs or groups that the server's definition does not. A host that
/// looked its handles up at the start sets none of those, so a renamed input silently reads as its default.
std::optional<std::string> warn_of_new_inputs(const Definition& in_use, const Definition& pushed);

} // namespace reckon::detail
