#pragma once

#include <reckon/report.hpp>

#include "json_writer.hpp"

#include <iosfwd>

namespace reckon::cli {

void print_report(std::ostream& out, const Report& report);

/// Adds members to the writer's open object. docs/debugging.md lists them.
void write_report(JsonWriter& json, const Report& report);

} // namespace reckon::cli
