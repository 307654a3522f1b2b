#pragma once

#include "behaviors/src/program.hpp"

#include <optional>
#include <span>
#include <vector>

namespace reckon::detail {

/// Compiles resolved considerations that read targets of `group`, if any. The program's names and inputs are in
/// place.
Formula compile_formula(std::span<const Consideration* const> considerations, std::optional<std::size_t> group,
                        Program& program);

} // namespace reckon::detail
