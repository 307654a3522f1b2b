#pragma once

#include <reckon/types/spec.hpp>

#include "tuning/form.hpp"

#include <string>

namespace reckon::ui {

/// A value of an input, as its `default_value` holds it, in the field that suits its type.
bool edit_constant(Form& form, Form::Key key, const InputSpec& input, float& value);

/// The formula of a derived input of a group, or with an empty `group` of the bot.
void edit_derived(Form& form, const std::string& group, const InputSpec& input);

/// Every key of an input of the draft but its name. `declared` says which it is.
void edit_input(Form& form, const DefinitionSpec& draft, const Declaration& declared, InputSpec& input);

/// A group's note and its positions.
void edit_group(FormContext& context, Form& form, GroupSpec& group);

} // namespace reckon::ui
