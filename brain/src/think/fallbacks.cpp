#include "think/fallbacks.hpp"

#include "think/restraints.hpp"

#include <algorithm>
#include <string_view>
#include <tuple>
#include <vector>

namespace reckon::detail {
namespace {

/// The same for two candidates that would take one slot.
std::tuple<TargetId, std::string_view, std::size_t> claim_key(const Program& program, const Contender& contender) {
    const std::optional<ClaimSpec>& claim = program.resolved.behaviors[contender.behavior].claim;
    if (claim && !claim->name.empty()) {
        return {contender.target, claim->name, 0};
    }
    return {contender.target, {}, contender.behavior};
}

/// Adds it unless one with its key is there already. `listed` is sorted by key.
void add_unless_listed(const Program& program, const Contender& contender, std::vector<Contender>& listed) {
    const auto key = claim_key(program, contender);
    const auto found = std::partition_point(listed.begin(), listed.end(),
                                            [&](const Contender& other) { return claim_key(program, other) < key; });
    if (found == listed.end() || claim_key(program, *found) != key) {
        listed.insert(found, contender);
    }
}

bool beats_floor(const ThinkContext& context, const Contender& contender, float floor) {
    return contender.score > floor && contender.score >= context.behaviors[contender.behavior].min_score;
}

/// Fills the scratch's `unresolved` with the candidates of the same tier whose claims are open.
void gather_open_claims(const ThinkContext& context, Scorer& scorer, const Contender& requested, float floor) {
    context.scratch.unresolved.clear();
    for (const CompiledBehavior& behavior : context.program.behaviors) {
        if (!behavior.has_claim || behavior.tier != context.behaviors[requested.behavior].tier ||
            context.policy.priority_of[behavior.index] != context.policy.priority_of[requested.behavior] ||
            context.targets(behavior).empty()) {
            continue;
        }
        scorer.visit_candidates(behavior, 1, least_product, [&](const Contender& contender) {
            if (beats_floor(context, contender, floor) && !claim_status(context, contender) &&
                visit_holds(context, contender, stop_at_first) &&
                visit_waits(context, contender, Claims::open_will_do, stop_at_first)) {
                context.scratch.unresolved.push_back(contender);
            }
            return true;
        });
    }
}

/// Moves the best of those to the scratch's `contenders`, best first. A lazy input is asked only for a
/// candidate that could be the next best.
void rank_open_claims(const ThinkContext& context, Scorer& scorer, const Contender& requested, float floor) {
    const auto is_worse = [](const Contender& a, const Contender& b) { return beats(b, a); };
    auto& heap = context.scratch.unresolved;
    auto& ranked = context.scratch.contenders;
    const std::uint32_t depth = fallback_depth(context);
    ranked.assign(1, requested);
    std::make_heap(heap.begin(), heap.end(), is_worse);
    while (!heap.empty() && !scorer.is_unanswered() && ranked.size() <= depth) {
        std::pop_heap(heap.begin(), heap.end(), is_worse);
        Contender& next = heap.back();
        if (!next.is_upper_bound) {
            add_unless_listed(context.program, next, ranked);
        } else if ((scorer.can_ask() || context.scratch.lists_questions) && scorer.try_refine(next) &&
                   beats_floor(context, next, floor)) {
            std::push_heap(heap.begin(), heap.end(), is_worse);
            continue;
        }
        heap.pop_back();
    }
    std::erase_if(ranked, [&](const Contender& listed) {
        return listed.behavior == requested.behavior && listed.target == requested.target;
    });
    std::sort(ranked.begin(), ranked.end(), beats);
}

} // namespace

ClaimFallbacks find_fallbacks(const ThinkContext& context, Scorer& scorer, const Contender& requested,
                              const Contender* meanwhile) {
    const auto& behaviors = context.program.behaviors;
    const bool is_rival =
        meanwhile != nullptr && behaviors[meanwhile->behavior].tier == behaviors[requested.behavior].tier;
    const float floor = is_rival ? meanwhile->score : 0;
    gather_open_claims(context, scorer, requested, floor);
    rank_open_claims(context, scorer, requested, floor);

    // The first few are for when its rivals want other things, and the last few for when they all want the same.
    constexpr std::size_t at_each_end = 4;
    const auto& ranked = context.scratch.contenders;
    ClaimFallbacks fallbacks;
    for (std::size_t i = 0; i < ranked.size(); ++i) {
        if (i < at_each_end || i + at_each_end >= ranked.size()) {
            const Contender& contender = ranked[i];
            fallbacks.push_back({behaviors[contender.behavior].id,
                                 target_of(context.program, contender.behavior, contender.target), contender.score});
        }
    }
    return fallbacks;
}

} // namespace reckon::detail
