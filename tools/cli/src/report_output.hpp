#pragma once

#include <reckon/report.hpp>

#include "json.hpp"

#include <iosfwd>

namespace reckon::cli {

void print_report(std::ostream& out, const Report& report);

/// The object that `reckon report --json` prints.
Json report_json(const Report& report);
Json refused_thinks_json(const RefusedThinks& refused);

} // namespace reckon::cli
