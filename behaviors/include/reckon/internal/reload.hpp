#pragma once

#include <reckon/definition.hpp>

#include <vector>

namespace reckon::detail {

/// `compile` without `validate_reload`, for a tool, which keeps the handles of `previous` but runs no host.
Result<DefinitionPtr> compile_related(DefinitionSpec spec, const DefinitionPtr& previous);

/// What keeps a host that runs `previous` from swapping in `edited`, which was compiled from it.
std::vector<Error> validate_reload(const Definition& edited, const Definition& previous);

} // namespace reckon::detail
