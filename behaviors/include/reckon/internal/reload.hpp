#pragma once

#include <reckon/definition.hpp>

#include <vector>

namespace reckon::detail {

/// `compile` without `validate_reload`, for a tool, which keeps the handles of `previous` but runs no host.
Result<DefinitionPtr> compile_related(DefinitionSpec spec, const DefinitionPtr& previous);

/// The same for a definition that a host has run already, which is not asked about tails: a stored file must open even
/// if a later release would ask more.
Result<DefinitionPtr> compile_stored(DefinitionSpec spec, const DefinitionPtr& previous);

/// `validate` without its questions about tails and about params that name an input.
std::vector<Error> validate_contents(const DefinitionSpec& spec);

/// What keeps a host that runs `previous` from swapping in `edited`, which was compiled from it.
std::vector<Error> validate_reload(const Definition& edited, const Definition& previous);

/// `replace` for a definition that was just compiled from `definition`, and that nothing else has yet.
void succeed(DefinitionPtr& definition, DefinitionPtr successor);

/// The latest of the definitions that have replaced this one. Itself if none has.
DefinitionPtr current(const DefinitionPtr& definition);

/// Whether `later` has replaced `earlier`, in one step or several.
bool is_successor(const Definition& later, const Definition& earlier);

} // namespace reckon::detail
