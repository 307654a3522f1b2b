#pragma once

#include <reckon/types/spec.hpp>

#include "tuning/form.hpp"

#include <string>

namespace reckon::ui {

/// A value of an input, as its `default_value` holds it, in the field that suits its type.
bool edit_constant(Form& form, Form::Key key, const InputSpec& input, float& value);

/// The formula of a derived input of a group, or with an empty `group` of the bot.
void edit_derived(Form& form, const std::string& group, const InputSpec& input);

/// The formulas of the derived inputs, the defaults of the bot's own, and the shapes of the groups of positions.
/// It draws nothing for a definition that has none.
void edit_inputs(FormContext& context, const DefinitionSpec& spec);

} // namespace reckon::ui
