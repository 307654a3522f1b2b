#pragma once

#include <reckon/scenario.hpp>

#include "serialization/src/json_input.hpp"

namespace reckon::detail {

/// Checks one line's JSON against the definition. Throws `BadResult`, whose error has only a message.
ScenarioLine read_scenario_line(const Definition& definition, const JsonValue& json);

} // namespace reckon::detail
