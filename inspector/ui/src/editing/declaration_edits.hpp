#pragma once

#include <reckon/result.hpp>

#include "declaration.hpp"

#include <vector>

// Adds, renames and removes a declaration. Each function returns an edited copy of a spec, which may be invalid.

namespace reckon::ui {

/// With a new declaration that is valid as it is. It fails, and says why, if the name will not do or there is no room.
Result<DefinitionSpec> with_added(const DefinitionSpec& spec, const Declaration& added);

/// With another name for a declaration, wherever it is named. It fails, and says why, if the name will not do.
/// A behavior's type changes with its name, unless something else has that type too.
Result<DefinitionSpec> with_renamed(const DefinitionSpec& spec, const Rename& rename);

struct Removal {
    DefinitionSpec spec{};
    std::vector<SpecPath> users{}; ///< In the spec before.
};

/// Without a declaration. Lists and optional keys lose its name, while formulas, gates and curves keep it.
Removal without_declared(const DefinitionSpec& spec, const Declaration& removed);

/// A priority's table, which it adds for one of the preset's or for `default`.
PrioritySpec& priority_table(DefinitionSpec& spec, const std::string& name);

bool is_of_preset(const DefinitionSpec& spec, const Declaration& declaration);

/// Writes out a lone priority in the behaviors, which must name it once there are more.
void name_the_only_priority(DefinitionSpec& spec);

/// `stem`, or else `stem_2`, `stem_3` and so on: the first that is not declared.
std::string unused_name(const DefinitionSpec& spec, const Declaration& stem);

} // namespace reckon::ui
