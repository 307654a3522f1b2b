#pragma once

#include <reckon/types/spec.hpp>

#include "tuning/behavior_chain.hpp"
#include "tuning/form.hpp"

namespace reckon::ui {

/// The name and the value of each param of a behavior or a template, and a field to add one.
void edit_params(Form& form, BehaviorChain& chain, const DefinitionSpec& spec);

} // namespace reckon::ui
