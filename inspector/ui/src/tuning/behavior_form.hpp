#pragma once

#include <reckon/definition.hpp>
#include <reckon/types/spec.hpp>

#include "tuning/behavior_chain.hpp"
#include "tuning/form.hpp"

namespace reckon::ui {

/// The behavior's name, type, steps, priority, sets, targets and claim. `compiled` knows the preset's priorities.
void edit_identity(Form& form, BehaviorChain& chain, const DefinitionSpec& spec, const Definition& compiled);

void edit_timings(Form& form, BehaviorChain& chain, const DefinitionSpec& spec);

/// The values of the params that it has.
void edit_params(Form& form, BehaviorChain& chain);

/// The keys at the top of the file.
void edit_top(Form& form, DefinitionSpec& spec);

} // namespace reckon::ui
