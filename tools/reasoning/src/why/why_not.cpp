#include <reckon/why_not.hpp>

#include <reckon/internal/text.hpp>
#include <reckon/outline.hpp>

#include "why/trial.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace reckon {
namespace {

std::vector<std::size_t> candidates_asked_about(const WhyNot& answer, const Senses& senses) {
    std::vector<std::size_t> positions = nearest_first(answer.explanation, senses, answer.behavior);
    std::erase_if(positions, [&](std::size_t position) {
        return answer.target && answer.explanation.candidates[position].target != answer.target;
    });
    return positions;
}

Standing standing_of(const WhyNot& answer, const Senses& senses, const BehaviorSpec& spec) {
    if (answer.candidates.empty()) {
        const bool is_empty = senses.targets(senses.definition()->group(spec.targets).value()).empty();
        return is_empty ? Standing::no_targets : Standing::target_absent;
    }
    const Candidate& nearest = answer.explanation.candidates[answer.candidates.front()];
    return nearest.verdict == Verdict::chosen ? Standing::chosen : Standing::lost;
}

void find_remedies(WhyNot& answer, const Brain& before, Time now, const Senses& senses) {
    detail::Trial trial{answer, senses};
    // With nothing changed, only a lease or its own delay can be in the way.
    const std::optional<Win> unchanged = trial.judge(before, now, trial.senses());
    answer.lease_suffices = unchanged && unchanged->delay == Duration{};
    if (!answer.lease_suffices) {
        answer.wait = find_wait_remedy(trial, before, now, senses);
    }
    if (!unchanged) {
        trial.begin_search();
        answer.weight = find_weight_remedy(trial, before, now);
        trial.begin_search();
        answer.inputs = find_input_remedies(trial, before, now);
        trial.begin_search();
        answer.sets = find_set_remedies(trial, before, now);
        answer.kinds = find_kind_remedies(trial, before, now);
    }
}

} // namespace

Result<WhyNot> why_not(const Brain& before, Time now, const Senses& senses, BehaviorId behavior,
                       std::optional<TargetId> target) {
    const Definition& definition = *before.definition();
    const std::optional<std::size_t> index = definition.index(behavior);
    if (!index) {
        return Error{"the behavior asked about is not one of this definition"};
    }
    const BehaviorSpec& spec = definition.resolved().behaviors[*index];
    if (target && spec.targets.empty()) {
        return Error{fmt::format("the behavior {} takes no target", detail::quote(spec.name))};
    }
    Workspace workspace;
    WhyNot answer{.explanation = before.explain(now, senses, workspace), .behavior = behavior, .target = target};
    if (const Thought& thought = answer.explanation.thought; !thought && thought.refusal != Refusal::unanswered) {
        return Error{"the think is refused: " + std::string{to_string(thought.refusal)}};
    }
    answer.candidates = candidates_asked_about(answer, senses);
    answer.standing = standing_of(answer, senses, spec);
    if (answer.standing == Standing::lost) {
        find_remedies(answer, before, now, senses);
        detail::find_causes(answer, senses);
    }
    return answer;
}

} // namespace reckon
