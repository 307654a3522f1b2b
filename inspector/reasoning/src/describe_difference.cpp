#include <reckon/describe.hpp>

#include "considerations/src/source.hpp"
#include "considerations/src/text.hpp"
#include "inspector/reasoning/src/corrected_rules.hpp"

#include <algorithm>

namespace reckon {
namespace {

bool runs(const Thought& thought, const Candidate& candidate) {
    return std::any_of(thought.active.begin(), thought.active.end(), [&](const Decision& decision) {
        return decision.behavior == candidate.behavior && decision.target == candidate.target;
    });
}

/// A reading of the time since a stop that is 0.
const Reading* reading_of_now(const Candidate& candidate) {
    const auto found = std::find_if(candidate.readings.begin(), candidate.readings.end(), [](const Reading& reading) {
        const detail::Source source =
            detail::parse_input(reading.consideration->input).value_or(detail::InputName{}).source;
        return source > detail::Source::runtime && source != detail::Source::since_target && reading.raw == 0.0;
    });
    return found != candidate.readings.end() ? &*found : nullptr;
}

} // namespace

bool detail::runs_the_same(const Thought& first, const Thought& second) {
    return std::equal(
        first.active.begin(), first.active.end(), second.active.begin(), second.active.end(),
        [](const Decision& a, const Decision& b) { return a.behavior == b.behavior && a.target == b.target; });
}

std::optional<std::string> detail::corrected_rule(const Thought& recorded, const Explanation& explanation) {
    if (explanation.thought.time < recorded.time) {
        return "the clock had gone back; release 1 held the time still, and a brain now carries on from the new time";
    }
    for (const Candidate& candidate : explanation.candidates) {
        const bool has_changed = runs(recorded, candidate) != runs(explanation.thought, candidate);
        if (const Reading* reading = has_changed || !explanation.thought ? reading_of_now(candidate) : nullptr) {
            return "a behavior that is running is now 0s ago for " + printable(reading->consideration->input) + " of " +
                   label(*explanation.definition, candidate.behavior, candidate.target) +
                   ", and release 1 counted only its stops";
        }
    }
    if (explanation.thought.refusal == Refusal::unanswered) {
        return "a delay now runs on through a cooldown, so it needs a lazy input that release 1 did not ask";
    }
    return std::nullopt;
}

std::optional<std::string> describe_difference(const Thought& recorded, const Explanation& explanation) {
    if (explanation.thought && detail::runs_the_same(recorded, explanation.thought)) {
        return std::nullopt;
    }
    std::string ran;
    for (const Decision& decision : recorded.active) {
        ran += (ran.empty() ? "" : ", ") + label(*explanation.definition, decision.behavior, decision.target);
    }
    return "The bot ran " + (ran.empty() ? "nothing" : ran) + ". Thinking again decides otherwise: " +
           detail::corrected_rule(recorded, explanation)
               .value_or("the file was edited, or a rule was corrected since it was written") +
           '.';
}

} // namespace reckon
