#include <reckon/describe.hpp>
#include <reckon/internal/source.hpp>
#include <reckon/internal/text.hpp>

#include "corrected_rules.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace reckon {
namespace {

bool runs(const Thought& thought, const Candidate& candidate) {
    return std::any_of(thought.active.begin(), thought.active.end(), [&](const Decision& decision) {
        return decision.behavior == candidate.behavior && decision.target == candidate.target;
    });
}

/// A history input that is 0 because another decision runs or starts. Release 1 gave that 0 only for `since_target`,
/// and only for a decision that was already running.
const Reading* reading_of_now(const Explanation& explanation, const Candidate& candidate) {
    const auto is_active = [&](const Candidate& other) {
        return &other != &candidate && (other.running || runs(explanation.thought, other));
    };
    const auto runs_on_target = [&](const Candidate& other) {
        return other.running && other.target == candidate.target;
    };
    for (const Reading& reading : candidate.readings) {
        const detail::Source source =
            detail::parse_input(reading.consideration->input).value_or(detail::InputName{}).source;
        if (source > detail::Source::runtime && reading.raw == 0.0 &&
            std::ranges::any_of(explanation.candidates, is_active) &&
            (source != detail::Source::since_target || std::ranges::none_of(explanation.candidates, runs_on_target))) {
            return &reading;
        }
    }
    return nullptr;
}

/// Whether it lacks an input that only its wait needs.
bool waits_unasked(const Definition& definition, const Candidate& candidate) {
    const auto is_hold = [](const Obstacle& obstacle) { return obstacle.verdict <= Verdict::vetoed; };
    const auto is_unknown = [](const Reading& reading) { return !reading.response; };
    return definition.resolved().behaviors[definition.index(candidate.behavior).value_or(0)].delay != TimeRange{} &&
           std::ranges::any_of(candidate.readings, is_unknown) && std::ranges::any_of(candidate.obstacles, is_hold);
}

} // namespace

bool detail::runs_the_same(const Thought& first, const Thought& second) {
    return std::is_permutation(
        first.active.begin(), first.active.end(), second.active.begin(), second.active.end(),
        [](const Decision& a, const Decision& b) { return a.behavior == b.behavior && a.target == b.target; });
}

std::optional<std::string> detail::corrected_rule(const Thought& recorded, const Explanation& explanation) {
    const Definition& definition = *explanation.definition;
    for (const Candidate& candidate : explanation.candidates) {
        if (!explanation.thought && waits_unasked(definition, candidate)) {
            return printable(definition.name(candidate.behavior)) +
                   ": its delay now runs on through a cooldown, so it needs a lazy input that release 1 did not ask";
        }
    }
    for (const Candidate& candidate : explanation.candidates) {
        const bool may_matter = !explanation.thought || candidate.verdict == Verdict::not_drawn ||
                                runs(recorded, candidate) != runs(explanation.thought, candidate);
        if (const Reading* reading = may_matter ? reading_of_now(explanation, candidate) : nullptr) {
            return fmt::format(
                "{}: {} is now 0s while the other behavior runs or starts, and release 1 did not count that",
                printable(definition.name(candidate.behavior)), printable(reading->consideration->input));
        }
    }
    return std::nullopt;
}

std::optional<std::string> describe_difference(const Thought& recorded, const Explanation& explanation,
                                               const TargetNames& names) {
    if (!recorded || (explanation.thought && detail::runs_the_same(recorded, explanation.thought))) {
        return std::nullopt;
    }
    std::string ran;
    for (const Decision& decision : recorded.active) {
        ran += (ran.empty() ? "" : ", ") + label(*explanation.definition, decision, names);
    }
    return fmt::format("The bot ran {}. Thinking again, as shown here, {} ({}).", ran.empty() ? "nothing" : ran,
                       explanation.thought ? "decides otherwise" : "is refused",
                       detail::corrected_rule(recorded, explanation)
                           .value_or("the file was edited, or a rule was corrected since it was written"));
}

} // namespace reckon
