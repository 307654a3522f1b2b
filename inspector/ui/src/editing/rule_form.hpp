#pragma once

#include <reckon/types/spec.hpp>

#include "tuning/form.hpp"

namespace reckon::ui {

/// The keys of a rule but its name.
void edit_rule(Form& form, const DefinitionSpec& draft, RuleSpec& rule);

} // namespace reckon::ui
