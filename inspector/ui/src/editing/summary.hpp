#pragma once

#include "editing/declaration.hpp"

#include <cstddef>
#include <string>

namespace reckon::ui {

/// A few words on a declaration, for its row: `0 to 100, lazy`. `index` is its position among its `sibling_names`.
std::string summary_of(const DefinitionSpec& spec, const Declaration& declaration, std::size_t index);

} // namespace reckon::ui
