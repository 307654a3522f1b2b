#pragma once

#include <reckon/internal/json_input.hpp>
#include <reckon/scenario.hpp>

#include <cstdint>

// The inputs and targets of a scenario's line. Each function throws `BadResult`.

namespace reckon::detail {

std::uint64_t read_id(const JsonValue& value);

/// A target of this group: an id, or for a group of positions a point.
TargetId read_target_id(const GroupSpec& group, const JsonValue& value);

/// Reads one member of "inputs" into the line.
void read_own_input(const Definition& definition, const JsonValue& member, ScenarioLine& line);

/// Reads one member of "targets" into the line.
void read_group(const Definition& definition, const JsonValue& member, ScenarioLine& line);

} // namespace reckon::detail
