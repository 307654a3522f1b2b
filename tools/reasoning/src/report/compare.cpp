#include <reckon/compare.hpp>
#include <reckon/internal/text.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <utility>

namespace reckon {
namespace {

using detail::printable;

/// A figure, and how much it rests on.
struct Evidence {
    Figure figure{};
    double events = 0;
    double exposure = 0; ///< The minutes, runs or thinks in which it was measured.
};

using Measured = std::map<std::pair<Measure, std::string>, Evidence>;

double minutes_of(const Report& report) {
    return static_cast<double>(report.bot_time.count()) / 60'000;
}

/// Those that were refused count too.
double all_thinks_of(const Report& report) {
    std::uint64_t thinks = report.thinks;
    for (const RefusedThinks& refused : report.refusals) {
        thinks += refused.targets_left_out == 0 ? refused.thinks : 0;
    }
    return static_cast<double>(thinks);
}

/// A cycle reads the same wherever it was entered, and however the report numbered its behaviors.
std::string loop_subject(Loop loop) {
    std::vector<std::string> turned = loop.behaviors;
    for (std::size_t i = 1; i < turned.size(); ++i) {
        std::rotate(turned.begin(), turned.begin() + 1, turned.end());
        loop.behaviors = std::min(loop.behaviors, turned);
    }
    return describe(loop);
}

Measured measures_of(const Report& report) {
    const double minutes = minutes_of(report);
    Measured found;
    const auto add = [&](Measure measure, std::string subject, double value, std::uint64_t events,
                         std::optional<Example> example) -> Evidence& {
        Evidence& evidence = found[{measure, std::move(subject)}];
        evidence.figure = {evidence.figure.value.value_or(0) + value,
                           evidence.figure.example ? evidence.figure.example : example};
        evidence.events += static_cast<double>(events);
        evidence.exposure = minutes;
        return evidence;
    };
    const auto add_rate = [&](Measure measure, std::string subject, std::uint64_t count,
                              std::optional<Example> example) {
        if (minutes > 0) {
            add(measure, std::move(subject), static_cast<double>(count) / minutes, count, example);
        }
    };
    std::uint64_t starts = 0;
    for (const BehaviorUse& use : report.behaviors) {
        const std::string name = printable(use.behavior);
        starts += use.starts;
        add(Measure::time, name, use.share, std::max(use.starts, use.bots), use.example);
        add_rate(Measure::starts, name, use.starts, use.example);
        const auto failure = std::ranges::find(report.failures, use.behavior, &RepeatedFailure::behavior);
        add_rate(Measure::failures, name, use.failed + use.timed_out,
                 failure == report.failures.end() ? use.example : failure->example);
        if (const RunLengths& lengths = use.lengths; lengths.runs > 0) {
            const auto runs = static_cast<double>(lengths.runs);
            add(Measure::median_run, name, static_cast<double>(lengths.median.count()), lengths.runs,
                lengths.longest_example)
                .exposure = runs;
            add(Measure::short_runs, name, static_cast<double>(lengths.short_runs) / runs, lengths.short_runs,
                lengths.short_example)
                .exposure = runs;
        }
    }
    if (minutes > 0) {
        const double idle =
            static_cast<double>(report.idle_time.count()) / static_cast<double>(report.bot_time.count());
        // Idle spells are not counted, so they are taken to be as long as runs.
        add(Measure::idle, "", idle, static_cast<std::uint64_t>(std::ceil(idle * static_cast<double>(starts))), {});
    }
    for (const Loop& loop : report.loops) {
        add_rate(Measure::laps, loop_subject(loop), loop.laps, loop.example);
    }
    for (const MarkCount& mark : report.marks) {
        add_rate(Measure::marks, printable(mark.name), mark.marks, mark.example);
    }
    for (const RuleCount& rule : report.rules) {
        add_rate(Measure::broken_rule, printable(rule.rule), rule.times, rule.times > 0 ? rule.example : std::nullopt);
    }
    for (const InputFinding& input : report.inputs) {
        const std::string group = input.group.empty() ? "" : " of " + printable(input.group);
        // The values of one bot are far from independent, so a fault counts as one event for each bot.
        add(Measure::suspect_input, fmt::format("{}{}, {}", printable(input.input), group, to_string(input.fault)),
            input.share, report.bots, input.example);
    }
    const double thinks = std::max(all_thinks_of(report), 1.0);
    for (const RefusedThinks& refused : report.refusals) {
        add(Measure::refusals, printable(refused.cause), static_cast<double>(refused.thinks) / thinks, refused.thinks,
            {})
            .exposure = thinks;
    }
    return found;
}

bool is_of_runs(Measure measure) {
    return measure == Measure::median_run || measure == Measure::short_runs;
}

/// What a report does not list is 0, unless there was nothing to measure it in.
Evidence evidence_in(const Measured& measured, const Measured::key_type& key, const Report& report) {
    if (const auto found = measured.find(key); found != measured.end()) {
        return found->second;
    }
    const double exposure = key.first == Measure::refusals ? all_thinks_of(report) : minutes_of(report);
    return is_of_runs(key.first) || exposure == 0 ? Evidence{}
                                                  : Evidence{.figure = {.value = 0.0}, .exposure = exposure};
}

/// For a rate, this is the z-score of the difference between two Poisson counts.
double change_weight(const Evidence& a, const Evidence& b) {
    if (!a.figure.value || !b.figure.value || a.exposure == 0 || b.exposure == 0) {
        return 0;
    }
    const double exposure = a.exposure + b.exposure;
    const double pooled = (*a.figure.value * a.exposure + *b.figure.value * b.exposure) / exposure;
    const double size = pooled > 0 ? std::abs(*a.figure.value - *b.figure.value) / pooled : 0;
    return size * std::sqrt((a.events + b.events) * a.exposure * b.exposure) / exposure;
}

} // namespace

std::string_view to_string(Measure measure) noexcept {
    static constexpr std::array<std::string_view, 11> words{"time",        "starts",        "median_run", "short_runs",
                                                            "failures",    "idle",          "laps",       "marks",
                                                            "broken_rule", "suspect_input", "refusals"};
    return detail::word_for(measure, words);
}

std::vector<ReportChange> compare(const Report& a, const Report& b) {
    const Measured of_a = measures_of(a);
    const Measured of_b = measures_of(b);
    Measured either = of_a;
    either.insert(of_b.begin(), of_b.end());
    std::vector<ReportChange> changes;
    for (const auto& [key, unused] : either) {
        const Evidence in_a = evidence_in(of_a, key, a);
        const Evidence in_b = evidence_in(of_b, key, b);
        if (is_of_runs(key.first) || in_a.figure.value.value_or(0) > 0 || in_b.figure.value.value_or(0) > 0) {
            changes.push_back({key.first, key.second, in_a.figure, in_b.figure, change_weight(in_a, in_b)});
        }
    }
    std::stable_sort(changes.begin(), changes.end(),
                     [](const ReportChange& one, const ReportChange& other) { return one.weight > other.weight; });
    return changes;
}

} // namespace reckon
