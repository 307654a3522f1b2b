#pragma once

#include <reckon/compare.hpp>
#include <reckon/report.hpp>

#include "json.hpp"

#include <iosfwd>
#include <string>

namespace reckon::cli {

void print_report(std::ostream& out, const Report& report);

/// `file_a` and `file_b` are the names to show.
void print_comparison(std::ostream& out, const std::string& file_a, const Report& a, const std::string& file_b,
                      const Report& b);

/// The options with which `reckon why` explains that think.
std::string example_cell(const Example& example);

/// The object that `reckon report --json` prints.
Json report_json(const Report& report);
Json report_change_json(const ReportChange& change);
Json refused_thinks_json(const RefusedThinks& refused);

} // namespace reckon::cli
