#pragma once

#include <reckon/types/spec.hpp>

#include "tuning/form.hpp"

#include <string>

namespace reckon::ui {

/// The keys of a priority but its name. It may be one of the preset's, for which the draft has no table yet.
void edit_priority(Form& form, DefinitionSpec& draft, const std::string& name);

} // namespace reckon::ui
