#pragma once

#include <reckon/types/spec.hpp>

#include "tuning/form.hpp"

#include <string>
#include <string_view>

namespace reckon::ui {

/// The weight that a kind gives a behavior in place of its own, if it gives one.
void edit_kind_weight(Form& form, const DefinitionSpec& spec, std::string_view kind, const std::string& behavior);

/// Where the value is written that a kind gives an input: in the kind itself, or in one that it extends.
SpecPath trait_path(const DefinitionSpec& spec, std::string_view kind, const std::string& input);

/// The keys of a kind of the draft but its name. An inherited value is edited in the kind that holds it.
void edit_kind(Form& form, const DefinitionSpec& draft, KindSpec& kind);

} // namespace reckon::ui
