#pragma once

#include <reckon/definition.hpp>
#include <reckon/types/spec.hpp>

#include "tuning/form.hpp"

namespace reckon::ui {

/// The behavior's name, priority, set and targets. `compiled` knows the preset's priorities.
void edit_identity(Form& form, BehaviorSpec& behavior, const DefinitionSpec& spec, const Definition& compiled);

void edit_timings(Form& form, BehaviorSpec& behavior, const DefinitionSpec& spec);

/// The keys at the top of the file.
void edit_top(Form& form, DefinitionSpec& spec);

} // namespace reckon::ui
