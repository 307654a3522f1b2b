#pragma once

#include "hunt/sketch.hpp"
#include "hunt/space.hpp"

#include <string>
#include <string_view>

namespace reckon::detail::hunting {

/// The sketch as JSON Lines, which give only what differs from the defaults and from the line before. The last line has
/// the note.
std::string scenario_text(const DefinitionPtr& definition, const Space& space, const Sketch& sketch,
                          std::string_view note);

} // namespace reckon::detail::hunting
