#pragma once

#include <reckon/report.hpp>

#include "jobs.hpp"
#include "match/moment_list.hpp"

#include <string>
#include <vector>

// A recording's report, as rows. Any thread.

namespace reckon::ui {

/// How a recording keeps the rules of a definition that it may not have been made with.
struct RuleFindings {
    std::vector<RuleCount> rules{};
    std::vector<RecordedMoment> first_breaks{}; ///< One for each rule that is broken.
    std::vector<std::string> warnings{};
};

Result<Report> sum_up_recording(const Recording& recording, Progress& progress);
RuleFindings find_broken_rules(const Recording& recording, const DefinitionPtr& definition, Progress& progress);

/// `rules` stand in for the report's own.
std::vector<MomentRow> report_rows(const Report& report, const RuleFindings& rules);

} // namespace reckon::ui
