#pragma once

#include <reckon/result.hpp>

#include "editing/declaration.hpp"

#include <optional>
#include <string>
#include <vector>

// A path in a spec, in the user's words.

namespace reckon::ui {

/// The declaration that a path is in. None for a key at the top of the file.
std::optional<Declaration> declaration_at(const DefinitionSpec& spec, const SpecPath& path);

/// `behavior "flee"`, or `input "distance" of enemies`.
std::string declaration_text(const Declaration& declaration);

/// `behavior "flee", consideration 1 (health below 20)`, or `kind "sniper", sets`.
std::string place_text(const DefinitionSpec& spec, const SpecPath& path);

/// The errors, with each path that has no line moved into the message as its `place_text`.
std::vector<Error> with_places(const DefinitionSpec& spec, std::vector<Error> errors);

} // namespace reckon::ui
