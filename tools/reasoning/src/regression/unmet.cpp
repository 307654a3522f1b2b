#include <reckon/describe.hpp>
#include <reckon/internal/terms.hpp>
#include <reckon/internal/text.hpp>

#include "formula_reads.hpp"
#include "regression/cause.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace reckon::detail {
namespace {

/// The candidate that came nearest to meeting the expectation, if there is any.
const Candidate* nearest(const Explanation& explanation, const NamedDecision& expected) {
    for (const std::size_t position : ranking(explanation)) {
        const Candidate& candidate = explanation.candidates[position];
        if (explanation.definition->name(candidate.behavior) == expected.behavior &&
            (!expected.target || expected.target == candidate.target)) {
            return &candidate;
        }
    }
    return nullptr;
}

/// The position of the lowest response under 1.
std::optional<std::size_t> weakest(const Candidate& candidate) {
    std::optional<std::size_t> found;
    float lowest = 1;
    for (std::size_t position = 0; position < candidate.readings.size(); ++position) {
        if (const float response = candidate.readings[position].response.value_or(1); response < lowest) {
            lowest = response;
            found = position;
        }
    }
    return found;
}

Cause why_it_loses(const ExplainedThink& side, const Candidate& candidate) {
    const Definition& definition = *side.explanation.definition;
    Cause cause{.kind = CauseKind::expectation,
                .behavior = std::string{definition.name(candidate.behavior)},
                .effect = fmt::format("{} loses ({})", label(definition, candidate.behavior, candidate.target),
                                      describe(side.explanation, side.senses, candidate))};
    const bool by_score = candidate.verdict == Verdict::outscored || candidate.verdict == Verdict::below_min_score;
    if (by_score) {
        cause.effect += " with " + score_text(candidate.score);
    }
    if (const auto position = weakest(candidate); position && (by_score || candidate.verdict == Verdict::vetoed)) {
        const Reading& reading = candidate.readings[*position];
        cause.consideration = reading.required ? std::nullopt : position;
        if (by_score) {
            cause.effect += fmt::format("; it is weakest on {}, where {} gives {}",
                                        formula_line(subject_text(*reading.consideration)), value_text(reading),
                                        score_text(reading.response.value_or(1)));
        }
    }
    return cause;
}

} // namespace

std::vector<Cause> find_unmet(std::span<const NamedDecision> expected, const ExplainedThink& side) {
    const Explanation& explanation = side.explanation;
    std::vector<Cause> causes;
    std::vector<PriorityId> explained; // The priorities of those that lose, and of those that beat them.
    for (const NamedDecision& one : expected) {
        const Candidate* candidate = nearest(explanation, one);
        if (candidate == nullptr) {
            causes.push_back(
                {.kind = CauseKind::expectation,
                 .behavior = one.behavior,
                 .effect = fmt::format("{} has no candidate{}", printable(one.behavior), on_target_text(one))});
        } else if (candidate->verdict != Verdict::chosen) {
            causes.push_back(why_it_loses(side, *candidate));
            explained.push_back(candidate->priority);
            for (const Obstacle& obstacle : candidate->obstacles) {
                explained.push_back(obstacle.priority);
            }
        }
    }
    // Unless more run than were expected, an unexpected decision has only replaced one that is explained above.
    const bool has_extras = explanation.thought.active.size() > expected.size();
    for (const NamedDecision& one : named(*explanation.definition, explanation.thought)) {
        const auto is_it = [&](const NamedDecision& other) { return other.behavior == one.behavior; };
        if (has_extras && std::none_of(expected.begin(), expected.end(), is_it) &&
            std::find(explained.begin(), explained.end(), nearest(explanation, one)->priority) == explained.end()) {
            causes.push_back({.kind = CauseKind::expectation,
                              .behavior = one.behavior,
                              .effect = fmt::format("nothing keeps {} from running", printable(one.behavior))});
        }
    }
    if (causes.empty()) {
        causes.push_back({.kind = CauseKind::expectation});
    }
    return causes;
}

} // namespace reckon::detail
