#include <reckon/describe.hpp>
#include <reckon/internal/describe_consideration.hpp>
#include <reckon/internal/text.hpp>
#include <reckon/internal/think_values.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace reckon {
namespace {

using detail::duration_text;
using detail::number_text;
using detail::printable;

const BehaviorSpec& spec_of(const Definition& definition, const Candidate& candidate) {
    return definition.resolved().behaviors.at(definition.index(candidate.behavior).value());
}

const PrioritySpec& priority_of(const Definition& definition, const Candidate& candidate) {
    return definition.resolved().priorities.at(definition.index(candidate.priority).value());
}

std::string label_of(const Definition& definition, const Candidate& candidate, const TargetNames& names) {
    return label(definition, candidate.behavior, candidate.target, names);
}

std::string time_left_text(const Obstacle& obstacle) {
    return obstacle.time_left ? duration_text(*obstacle.time_left) + " left" : "";
}

std::string vetoed_text(const Explanation& explanation, const Senses& senses, const Candidate& candidate,
                        std::size_t reading, const TargetNames& names) {
    const Definition& definition = *explanation.definition;
    detail::ThinkValues values{explanation, senses};
    const std::string text = detail::veto_text(definition, candidate, reading, values, names);
    return candidate.readings[reading].required
               ? fmt::format("{} ({} requires it)", text, printable(definition.name(candidate.priority)))
               : text;
}

std::string outscored_text(const Definition& definition, const Candidate& candidate, const Candidate& rival,
                           const TargetNames& names) {
    const std::string name = label_of(definition, rival, names);
    if (const PrioritySpec& priority = priority_of(definition, candidate); priority.pick == Pick::weighted) {
        return fmt::format("under the cutoff, {} of the best score", number_text(priority.cutoff.value_or(0.5F)));
    }
    if (rival.score == candidate.score) {
        if (rival.running) {
            return fmt::format("a tie goes to {}, which is running", name);
        }
        return fmt::format("a tie goes to {}{}", name,
                           rival.behavior == candidate.behavior ? ", the lower id" : ", earlier in the file");
    }
    const bool by_momentum =
        rival.running && !candidate.score_is_bound && rival.score / rival.momentum < candidate.score;
    return fmt::format("by {}{}", name, by_momentum ? ", only through its momentum" : "");
}

/// The cause of an obstacle that another candidate put there.
std::string rivalry_text(const Definition& definition, const Candidate& candidate, const Obstacle& obstacle,
                         const Candidate& rival, const TargetNames& names) {
    const std::string name = label_of(definition, rival, names);
    switch (obstacle.verdict) {
    case Verdict::cooldown:
        return fmt::format("leaving {} would start one", name);
    case Verdict::lower_tier:
        return fmt::format("{} is in tier {}", name, spec_of(definition, rival).tier);
    case Verdict::committed:
        return fmt::format("to {}{}", name, obstacle.time_left ? ", " + time_left_text(obstacle) : "");
    case Verdict::outscored:
        return outscored_text(definition, candidate, rival, names);
    case Verdict::not_drawn:
        return rival.running ? name + " stays, as it is running" : "the draw went to " + name;
    case Verdict::outranked:
        return name + (rival.verdict == Verdict::awaiting_claim ? " comes first, and waits for its claim"
                                                                : " took the last slot of max_active");
    default:
        return fmt::format("by {} in priority {}", name, printable(definition.name(rival.priority)));
    }
}

std::string sets_off_text(const Explanation& explanation, const NameList& sets) {
    const std::string list = printable(fmt::format("{}", fmt::join(sets, ", ")));
    std::string text = sets.size() == 1 ? "the set " + list + " is off" : "the sets " + list + " are off";
    const Definition& definition = *explanation.definition;
    if (const std::optional<std::size_t> index = definition.index(explanation.kind)) {
        const KindSpec& kind = definition.resolved().kinds[*index];
        const auto had = std::ranges::find_first_of(sets, kind.sets);
        text += had == sets.end() ? " in kind " + printable(kind.name)
                                  : fmt::format("; the host turned {} off", sets.size() == 1 ? "it" : printable(*had));
    }
    return text;
}

/// Nothing for a claim that is the behavior's alone.
std::string shared_claim_text(const BehaviorSpec& behavior, std::string_view preposition) {
    return behavior.claim && !behavior.claim->name.empty()
               ? fmt::format(" {} the claim {}", preposition, printable(behavior.claim->name))
               : "";
}

/// Names the inputs that give the duration behind a hold, such as ` (reaction)`.
std::string timing_inputs_text(const BehaviorSpec& behavior, Verdict verdict) {
    const std::string_view key = verdict == Verdict::delayed ? "delay" : to_string(verdict);
    std::vector<std::string> names;
    for (const auto& [timing, input] : behavior.duration_inputs) {
        if (to_string(timing) == key && (names.empty() || names.back() != printable(input))) {
            names.push_back(printable(input));
        }
    }
    return names.empty() ? "" : fmt::format(" ({})", fmt::join(names, " to "));
}

std::string cause_text(const Explanation& explanation, const Senses& senses, const Candidate& candidate,
                       const Obstacle& obstacle, const TargetNames& names) {
    const Definition& definition = *explanation.definition;
    if (obstacle.reading) {
        return vetoed_text(explanation, senses, candidate, *obstacle.reading, names);
    }
    if (obstacle.rival) {
        return rivalry_text(definition, candidate, obstacle, explanation.candidates.at(*obstacle.rival), names);
    }
    if (obstacle.priority) {
        return "by priority " + printable(definition.name(obstacle.priority));
    }
    const BehaviorSpec& spec = spec_of(definition, candidate);
    if (obstacle.verdict == Verdict::retry_after && obstacle.time_left <= Duration{}) {
        return "it sits out this think";
    }
    switch (obstacle.verdict) {
    case Verdict::disabled:
        return sets_off_text(explanation, spec.set);
    case Verdict::below_min_score: {
        const KindSpec* kind = detail::kind_weighing(definition, explanation.kind, candidate.behavior);
        return "needs " + number_text(spec.min_score.value_or(0)) +
               (kind != nullptr ? fmt::format("; kind {} gives it a weight of {}", printable(kind->name),
                                              number_text(kind->weights.at(spec.name)))
                                : "");
    }
    case Verdict::claim_taken:
        return "other bots hold every slot" + shared_claim_text(spec, "of");
    case Verdict::awaiting_claim:
        return "it has no lease yet" + shared_claim_text(spec, "on");
    case Verdict::not_asked:
        return "it depends on a lazy input";
    default:
        return obstacle.time_left ? time_left_text(obstacle) + timing_inputs_text(spec, obstacle.verdict) : "";
    }
}

std::string list_text(const std::vector<std::string>& parts, std::string_view before_last) {
    std::string text;
    for (const std::string& part : parts) {
        if (!text.empty()) {
            text += &part == &parts.back() ? before_last : ", ";
        }
        text += part;
    }
    return text;
}

std::string with_result(const Explanation& explanation, const Senses& senses, const Candidate& candidate,
                        const TargetNames& names) {
    return fmt::format("{} ({})", label_of(*explanation.definition, candidate, names),
                       describe(explanation, senses, candidate, names));
}

/// The winner has just been named, so one that lost to it on score alone comes with the two scores.
std::string rival_text(const Explanation& explanation, const Senses& senses, const Candidate& rival,
                       const TargetNames& names) {
    const Decisions& active = explanation.thought.active;
    if (rival.verdict != Verdict::outscored || active.size() != 1 || rival.score >= active[0].score ||
        explanation.candidates[rival.obstacles.at(0).rival.value_or(0)].verdict != Verdict::chosen) {
        return with_result(explanation, senses, rival, names);
    }
    return fmt::format("{} ({} against {}{})", label_of(*explanation.definition, rival, names),
                       score_text(active[0].score), rival.score_is_bound ? "at most " : "", score_text(rival.score));
}

/// An interrupted decision comes with what interrupted it.
std::string stop_text(const Explanation& explanation, const Senses& senses, const Stop& stop,
                      const TargetNames& names) {
    const std::string name = label(*explanation.definition, stop.decision, names);
    for (const Candidate& candidate : explanation.candidates) {
        if (stop.reason == StopReason::interrupted && candidate.running &&
            candidate.behavior == stop.decision.behavior) {
            return fmt::format("{} ({})", name, describe(explanation, senses, candidate, names));
        }
    }
    return fmt::format("{} ({})", name, to_string(stop.reason));
}

/// A decision that runs only through a `grace` comes with the one that ends first.
std::string active_text(const Explanation& explanation, const Decision& decision, const TargetNames& names) {
    const auto candidate = std::ranges::find_if(explanation.candidates, [&](const Candidate& each) {
        return each.behavior == decision.behavior && each.verdict == Verdict::chosen;
    });
    std::string name = label(*explanation.definition, decision, names);
    if (candidate == explanation.candidates.end()) {
        return name;
    }
    const auto left = [](const Reading& reading) {
        return reading.factor ? forever : reading.grace_left.value_or(forever);
    };
    const auto first = std::ranges::min_element(candidate->readings, {}, left);
    if (first == candidate->readings.end() || left(*first) == forever) {
        return name;
    }
    Consideration failing = *first->consideration;
    std::get<Gate>(failing.rule).grace.reset();
    return fmt::format("{} (it fails {}, which grace forgives for another {})", name, describe(failing),
                       duration_text(left(*first)));
}

/// `starts flee`, `keeps follow and chat`, `stops fight (done)`: those that apply.
std::vector<std::string> clauses(const Explanation& explanation, const Senses& senses, const TargetNames& names) {
    const Thought& thought = explanation.thought;
    std::vector<std::string> started;
    std::vector<std::string> kept;
    std::vector<std::string> stopped;
    for (const Decision& decision : thought.active) {
        const bool is_new = std::any_of(thought.started.begin(), thought.started.end(),
                                        [&](const Decision& other) { return other.run == decision.run; });
        (is_new ? started : kept).push_back(active_text(explanation, decision, names));
    }
    for (const Stop& stop : thought.stopped) {
        stopped.push_back(stop_text(explanation, senses, stop, names));
    }
    std::vector<std::string> result;
    const auto add = [&](const char* verb, const std::vector<std::string>& labels) {
        if (!labels.empty()) {
            result.push_back(verb + list_text(labels, " and "));
        }
    };
    add("stops ", stopped);
    add("keeps ", kept);
    add("starts ", started);
    if (thought.active.empty()) {
        result.emplace_back("runs nothing");
    }
    return result;
}

} // namespace

std::string describe(const Explanation& explanation, const Senses& senses, const Candidate& candidate,
                     const Obstacle& obstacle, const TargetNames& names) {
    const std::string cause = cause_text(explanation, senses, candidate, obstacle, names);
    return std::string{to_string(obstacle.verdict)} + (cause.empty() ? "" : ": " + cause);
}

std::string describe(const Explanation& explanation, const Senses& senses, const Candidate& candidate,
                     const TargetNames& names) {
    return candidate.obstacles.empty() ? std::string{to_string(candidate.verdict)}
                                       : describe(explanation, senses, candidate, candidate.obstacles.front(), names);
}

std::string describe(const Explanation& explanation, const Senses& senses, const TargetNames& names) {
    if (!explanation.thought) {
        return "The think was refused: " + describe_refusal(explanation.thought, *explanation.definition);
    }
    std::string text = list_text(clauses(explanation, senses, names), " and ");
    text.front() = static_cast<char>(text.front() - 'a' + 'A');
    const std::vector<std::size_t> rivals = closest_rivals(explanation);
    if (explanation.candidates.empty()) {
        text += ": there is no candidate";
    } else if (!rivals.empty()) {
        // A rival that was running has been named among the stops.
        if (const Candidate& rival = explanation.candidates[rivals.front()]; !rival.running && rival.score > 0) {
            text += explanation.thought.active.size() == 1 ? " rather than " : "; the nearest loser is ";
            text += rival_text(explanation, senses, rival, names);
        }
    }
    return text + '.';
}

} // namespace reckon
