#include <reckon/why_not.hpp>

#include <reckon/describe.hpp>
#include <reckon/internal/text.hpp>

#include "why/nearest_first.hpp"
#include "why/trial.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace reckon {
namespace {

std::vector<std::size_t> candidates_asked_about(const WhyNot& answer) {
    const std::vector<Candidate>& all = answer.explanation.candidates;
    std::vector<std::size_t> positions = detail::nearest_first(answer.explanation);
    std::erase_if(positions, [&](std::size_t position) {
        return all[position].behavior != answer.behavior || (answer.target && all[position].target != answer.target);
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

std::vector<std::size_t> detail::nearest_first(const Explanation& explanation) {
    const std::vector<Candidate>& all = explanation.candidates;
    std::vector<std::size_t> positions = ranking(explanation);
    // Of those that score nothing, the one with the least in its way is the nearest.
    const auto obstacle_count = [&](std::size_t at) { return all[at].score > 0 ? 0 : all[at].obstacles.size(); };
    std::stable_sort(positions.begin(), positions.end(),
                     [&](std::size_t a, std::size_t b) { return obstacle_count(a) < obstacle_count(b); });
    return positions;
}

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
    answer.candidates = candidates_asked_about(answer);
    detail::sort_by_failing_parts(answer, senses);
    answer.standing = standing_of(answer, senses, spec);
    if (answer.standing == Standing::lost) {
        find_remedies(answer, before, now, senses);
        detail::find_causes(answer, senses);
    }
    return answer;
}

} // namespace reckon
