#include "think/fallbacks.hpp"

#include "think/restraints.hpp"

#include <algorithm>

namespace reckon::detail {
namespace {

bool share_a_claim(const Program& program, const Contender& a, const Contender& b) {
    const auto name = [&](const Contender& contender) -> std::string_view {
        const std::optional<ClaimSpec>& claim = program.resolved.behaviors[contender.behavior].claim;
        return claim ? std::string_view{claim->name} : std::string_view{};
    };
    return a.target == b.target && (a.behavior == b.behavior || (!name(a).empty() && name(a) == name(b)));
}

bool beats_floor(const ThinkContext& context, const Contender& contender, float floor) {
    return contender.score > floor && contender.score >= context.program.behaviors[contender.behavior].min_score;
}

/// Fills the scratch's `unresolved` with the candidates of the same tier whose claims are open.
void gather_open_claims(const ThinkContext& context, Scorer& scorer, const Contender& requested, float floor) {
    context.scratch.unresolved.clear();
    for (const CompiledBehavior& behavior : context.program.behaviors) {
        if (!behavior.has_claim || behavior.tier != context.program.behaviors[requested.behavior].tier ||
            context.policy.priority_of[behavior.index] != context.policy.priority_of[requested.behavior] ||
            context.targets(behavior).empty()) {
            continue;
        }
        scorer.score(behavior.index);
        for (std::size_t lane = 0; lane < context.targets(behavior).size(); ++lane) {
            const Contender contender = scorer.contender(behavior.index, lane);
            if (beats_floor(context, contender, floor) && !claim_status(context, contender) &&
                visit_holds(context, contender, stop_at_first) &&
                visit_waits(context, contender, Claims::open_will_do, stop_at_first)) {
                context.scratch.unresolved.push_back(contender);
            }
        }
    }
}

/// Moves the best of those to the scratch's `contenders`, after `requested`. A lazy input is asked only for a
/// candidate that could be the next best.
void rank_open_claims(const ThinkContext& context, Scorer& scorer, const Contender& requested, float floor) {
    const auto is_worse = [](const Contender& a, const Contender& b) { return beats(b, a); };
    auto& heap = context.scratch.unresolved;
    auto& ranked = context.scratch.contenders;
    ranked.assign(1, requested);
    std::make_heap(heap.begin(), heap.end(), is_worse);
    while (!heap.empty() && ranked.size() <= SensesAccess::fallback_depth(context.senses)) {
        std::pop_heap(heap.begin(), heap.end(), is_worse);
        Contender& next = heap.back();
        const auto is_twin = [&](const Contender& other) { return share_a_claim(context.program, next, other); };
        if (!next.is_upper_bound) {
            if (std::none_of(ranked.begin(), ranked.end(), is_twin)) {
                ranked.push_back(next);
            }
        } else if (scorer.can_ask() && scorer.try_refine(next) && beats_floor(context, next, floor)) {
            std::push_heap(heap.begin(), heap.end(), is_worse);
            continue;
        }
        heap.pop_back();
    }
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
    for (std::size_t i = 1; i < ranked.size(); ++i) {
        if (i <= at_each_end || i + at_each_end >= ranked.size()) {
            const Contender& contender = ranked[i];
            fallbacks.push_back({behaviors[contender.behavior].id,
                                 target_of(context.program, contender.behavior, contender.target), contender.score});
        }
    }
    return fallbacks;
}

} // namespace reckon::detail
