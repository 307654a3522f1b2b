#include <reckon/describe.hpp>
#include <reckon/expectations.hpp>
#include <reckon/internal/terms.hpp>
#include <reckon/internal/text.hpp>

#include "formula_reads.hpp"
#include "regression/cause.hpp"
#include "regression/expected_behaviors.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <tuple>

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

/// Higher for a candidate that is nearer to running: by its result, and then by its score without its vetoes.
auto nearness(const Candidate& candidate) {
    int vetoes = 0;
    float others = 1;
    for (const Reading& reading : candidate.readings) {
        const float response = reading.response.value_or(1);
        vetoes += response == 0 ? 1 : 0;
        others *= response == 0 ? 1 : response;
    }
    return std::tuple{candidate.verdict, -vetoes, candidate.score, others};
}

/// The position of the response that is lowest, or lowest beside that of the same behavior on a better target.
std::optional<std::size_t> weakest(const Candidate& candidate, const Candidate* rival) {
    const bool is_twin = rival != nullptr && rival->behavior == candidate.behavior;
    std::optional<std::size_t> found;
    float lowest = 1;
    for (std::size_t position = 0; position < candidate.readings.size(); ++position) {
        const float share = candidate.readings[position].response.value_or(1) /
                            (is_twin ? rival->readings[position].response.value_or(1) : 1);
        if (share < lowest) {
            lowest = share;
            found = position;
        }
    }
    return found;
}

/// What its curves make of its weight, with their compensation.
double curves_of(const Candidate& candidate) {
    const double rest = double{candidate.weight} * candidate.factor * candidate.momentum;
    return rest > 0 ? candidate.score / rest : 1;
}

/// A score is a product of a weight, factors and curves. This names those of the three in which the candidate is
/// furthest behind its rival, or without one behind 1.
void add_shortfalls(Cause& cause, const Candidate& candidate, const Candidate* rival) {
    const Candidate plain{.score = 1};
    const Candidate& other = rival != nullptr ? *rival : plain;
    const auto behind = [](double own, double better) { return std::log(better / std::max(own, 1e-30)); };
    const std::array gaps{behind(candidate.weight, other.weight), behind(candidate.factor, other.factor),
                          behind(curves_of(candidate), curves_of(other))};
    // If it is not behind in all three together, it loses by a tie or to momentum, and its result says so.
    const bool is_behind = gaps[0] + gaps[1] + gaps[2] > 1e-6;
    const auto matters = [&](double gap) { return is_behind && gap >= std::ranges::max(gaps) / 3; };
    const auto compared = [&](float own, float better) {
        return number_text(own) + (rival != nullptr ? ", against " + number_text(better) : "");
    };
    if (matters(gaps[0])) {
        cause.effect += "; its weight is " + compared(candidate.weight, other.weight);
    }
    if (matters(gaps[1])) {
        cause.effect += "; its factors come to " + compared(candidate.factor, other.factor);
    }
    if (const auto position = weakest(candidate, rival); position && matters(gaps[2])) {
        const Reading& reading = candidate.readings[*position];
        cause.consideration = reading.required ? std::nullopt : position;
        cause.effect +=
            fmt::format("; it is weakest on {}, where {} gives {}", formula_line(subject_text(*reading.consideration)),
                        value_text(reading), score_text(reading.response.value_or(1)));
    }
}

Cause why_it_loses(const ExplainedThink& side, const Candidate& candidate) {
    const Definition& definition = *side.explanation.definition;
    Cause cause{.kind = CauseKind::expectation,
                .behavior = std::string{definition.name(candidate.behavior)},
                .effect = fmt::format("{} loses ({})", label(definition, candidate.behavior, candidate.target),
                                      describe(side.explanation, side.senses, candidate))};
    const Obstacle& first = candidate.obstacles.front();
    if (first.verdict == Verdict::outscored || first.verdict == Verdict::below_min_score) {
        const Candidate* rival = first.rival ? &side.explanation.candidates[*first.rival] : nullptr;
        cause.effect += " with " + score_text(candidate.score);
        add_shortfalls(cause, candidate, rival);
    } else if (first.reading && !candidate.readings[*first.reading].required) {
        cause.consideration = first.reading;
    }
    return cause;
}

/// A loser's lazy inputs are not asked, and it cannot win without them.
std::string unasked_text(const Candidate& candidate) {
    for (const Reading& reading : candidate.readings) {
        if (!reading.response) {
            return fmt::format("; {} is not known, so a fix will need a value for it",
                               formula_line(subject_text(*reading.consideration)));
        }
    }
    return {};
}

/// For a decision that should not run. `others` are in the order of `ranking`.
Cause why_it_wins(const ExplainedThink& side, const Candidate& winner, std::span<const Candidate* const> others) {
    const Definition& definition = *side.explanation.definition;
    std::string effect = fmt::format("nothing keeps {} from running, with {}",
                                     label(definition, winner.behavior, winner.target), score_text(winner.score));
    const auto next = std::ranges::find_if(others, [&](const Candidate* other) {
        return other->priority == winner.priority && other->verdict >= Verdict::lower_tier;
    });
    effect += next == others.end() ? "; it has no viable rival" : "; " + why_it_loses(side, **next).effect;
    return {
        .kind = CauseKind::expectation, .behavior = std::string{definition.name(winner.behavior)}, .effect = effect};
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

Cause find_unmet(const Expectation& expectation, const Brain& brain, const ExplainedThink& side) {
    const Explanation& explanation = side.explanation;
    const std::vector<BehaviorId> behaviors = expected_behaviors(brain, expectation);
    std::vector<const Candidate*> meant;
    std::vector<const Candidate*> others;
    for (const std::size_t position : ranking(explanation)) {
        const Candidate& candidate = explanation.candidates[position];
        const bool is_meant = std::ranges::count(behaviors, candidate.behavior) > 0 &&
                              (!expectation.target || expectation.target == candidate.target);
        (is_meant ? meant : others).push_back(&candidate);
    }
    Cause cause{.kind = CauseKind::expectation, .behavior = expectation.behavior};
    if (meant.empty()) {
        const std::string name = expectation.behavior.empty() ? "a behavior" : printable(expectation.behavior);
        cause.effect = behaviors.empty() ? fmt::format("{} is not in {}", name, printable(expectation.priority))
                                         : fmt::format("there is no target for {}", name);
        return cause;
    }
    const Candidate& best = **std::ranges::max_element(meant, {}, [](const Candidate* one) { return nearness(*one); });
    if (!expectation.runs) {
        return why_it_wins(side, best, others);
    }
    if (best.verdict == Verdict::chosen) {
        cause.effect = label(*explanation.definition, best.behavior, best.target) + " runs, but is at another step";
        return cause;
    }
    cause = why_it_loses(side, best);
    cause.effect += unasked_text(best);
    return cause;
}

} // namespace reckon::detail
