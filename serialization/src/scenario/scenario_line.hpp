#pragma once

#include <reckon/scenario.hpp>

#include <string_view>

namespace reckon::detail {

/// Reads one line of UTF-8 against the definition. Throws `BadResult`, whose error has no file and no line.
ScenarioLine read_scenario_line(const Definition& definition, std::string_view text);

} // namespace reckon::detail
