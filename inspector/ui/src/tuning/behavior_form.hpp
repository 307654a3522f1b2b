#pragma once

#include <reckon/types/spec.hpp>

#include "tuning/behavior_chain.hpp"
#include "tuning/form.hpp"

namespace reckon::ui {

void edit_weight(Form& form, BehaviorChain& chain);

/// All keys of a behavior or a template but its name, weight and considerations, and then the table's other problems.
void edit_keys(Form& form, BehaviorChain& chain, const DefinitionSpec& spec);

/// The keys at the top of the file.
void edit_top(Form& form, DefinitionSpec& spec);

} // namespace reckon::ui
