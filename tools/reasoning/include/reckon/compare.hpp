#pragma once

#include <reckon/report.hpp>

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

// Two recordings side by side. Every figure is a share, a median or a rate, so their lengths may differ. Any thread.

namespace reckon {

/// A rate is for each minute of one bot's time.
enum class Measure : std::uint8_t {
    time,          ///< A behavior's share of the time.
    starts,        ///< The rate of its starts.
    median_run,    ///< In milliseconds.
    short_runs,    ///< Their share of its runs.
    failures,      ///< The rate of its failures and timeouts.
    idle,          ///< The share of the time in which nothing runs.
    laps,          ///< The rate of a loop's laps.
    marks,         ///< The rate of the marks of one name.
    broken_rule,   ///< The rate of `RuleCount::times`.
    suspect_input, ///< The share of its values that have the fault.
    refusals,      ///< The share of the thinks that were refused, or that lost targets, for one cause.
};

std::string_view to_string(Measure measure) noexcept;

/// One measure in one of the recordings.
struct Figure {
    std::optional<double> value{}; ///< None if there is nothing to measure, such as the runs of what never ran.
    std::optional<Example> example{};
};

struct ReportChange {
    Measure measure = Measure::time;
    std::string subject{}; ///< The behavior, loop, mark, rule, input or cause, on one line. Empty for `idle`.
    Figure a{};
    Figure b{};
    /// How much the change stands out: its relative size times the square root of the events behind it. Between
    /// recordings of different lengths, the shorter counts most. Under `clear_change` it may well be chance.
    double weight = 0;
};

inline constexpr double clear_change = 3;

/// The greatest `weight` first. A rate or a share of the time that is 0 in both is left out.
std::vector<ReportChange> compare(const Report& a, const Report& b);

} // namespace reckon
