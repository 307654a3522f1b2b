#pragma once

#include <reckon/result.hpp>

#include "editing/declaration.hpp"

#include <string>
#include <vector>

namespace reckon::ui {

struct Rewritten {
    DefinitionSpec spec{};
    std::vector<SpecPath> users{};     ///< The tables that name the declaration, each once.
    std::vector<Declaration> linked{}; ///< It, and the inputs or values that the same words name.
};

/// A copy of a spec with `to` wherever it names a declaration, but for the declaration itself. An empty `to` takes the
/// name out of lists and optional keys, and leaves it in what cannot do without it: a formula, a gate or a curve.
Rewritten replace_references(const DefinitionSpec& spec, const Declaration& declaration, const std::string& to);

} // namespace reckon::ui
