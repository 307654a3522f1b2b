#pragma once

#include <reckon/compare.hpp>
#include <reckon/internal/text.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <string>
#include <string_view>

// A report's figures, as the command and the inspector word them.

namespace reckon::detail {

/// Shows 0% and 100% only when they are exact.
inline std::string percent_text(double share) {
    const long percent = std::lround(share * 100);
    if (percent == 0 && share > 0) {
        return "<1%";
    }
    return percent == 100 && share < 1 ? ">99%" : std::to_string(percent) + '%';
}

inline std::string figure_text(Measure measure, const Figure& figure) {
    if (!figure.value) {
        return "-";
    }
    switch (measure) {
    case Measure::time:
    case Measure::short_runs:
    case Measure::idle:
    case Measure::suspect_input:
    case Measure::refusals:
        return percent_text(*figure.value);
    case Measure::median_run:
        return duration_text(Duration{std::llround(std::min(*figure.value, 1e18))});
    default:
        return number_text(rounded(*figure.value, *figure.value < 10 ? 2 : 3));
    }
}

inline std::string_view measure_phrase(Measure measure) {
    constexpr std::array<std::string_view, 11> phrases{"time",
                                                       "starts a minute",
                                                       "median run",
                                                       "short runs",
                                                       "failures a minute",
                                                       "time with nothing running",
                                                       "laps a minute",
                                                       "marks a minute",
                                                       "times broken a minute",
                                                       "share of values",
                                                       "share of thinks"};
    return word_for(measure, phrases);
}

/// `flee: starts a minute`.
inline std::string change_text(const ReportChange& change) {
    return (change.subject.empty() ? "" : change.subject + ": ") + std::string{measure_phrase(change.measure)};
}

} // namespace reckon::detail
