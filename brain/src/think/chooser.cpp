#include "think/chooser.hpp"

#include <reckon/internal/prefetch.hpp>

#include <algorithm>
#include <tuple>
#include <utility>

namespace reckon::detail {
namespace {

bool loses_to(const Contender& a, const Contender& b) {
    return beats(b, a);
}

RECKON_NOINLINE void add_to(std::vector<Contender>& pool, const Contender& contender) {
    pool.push_back(contender);
}

} // namespace

void Chooser::need_leases() {
    claims_ = Claims::lease_needed;
    forget();
}

RECKON_FLATTEN void Chooser::choose(std::size_t priority) {
    Scratch& scratch = context_.scratch;
    Choice& choice = scratch.choices[priority];
    priority_ = &context_.program.priorities[priority];
    choice_ = &choice;
    choice.chosen.score = 0;
    choice.committed = false;
    floor_ = 0;
    scratch.contenders.clear();
    scratch.unresolved.clear();

    for (const Tier& tier : context_.policy.priorities[priority].tiers) {
        // A running decision goes first: with its momentum it usually sets a floor that spares scoring the others.
        for (const Running& running : context_.running) {
            if (running.priority == priority && running.behavior->tier == tier.number &&
                score_running(running) == Inputs::unanswered) {
                return;
            }
        }
        if (!choice.committed) {
            score_others(tier);
            if (!scratch.unresolved.empty() && resolve_upper_bounds() == Inputs::unanswered) {
                return;
            }
        }
        if (choice.chosen.score > 0) {
            if (priority_->pick == Pick::weighted && !choice.committed) {
                choice.leader = std::exchange(choice.chosen, draw());
            }
            chosen_ |= bit(priority);
            return;
        }
    }
}

bool Chooser::is_plain(const CompiledBehavior& behavior) const {
    return behavior.is_plain && !priority_->is_staged && !context_.may_back_off();
}

RECKON_FLATTEN bool Chooser::is_free(const Contender& contender) const {
    return contender.score >= context_.program.behaviors[contender.behavior].min_score &&
           visit_holds(context_, contender, stop_at_first) && visit_waits(context_, contender, claims_, stop_at_first);
}

Chooser::Inputs Chooser::score_running(const Running& running) {
    const CompiledBehavior& behavior = *running.behavior;
    if (running.packed_state == nullptr || priority_->is_staged) {
        return score_running_with_checks(running);
    }
    const float score = behavior.with_momentum(scorer_.end_running(running), context_.policy.weights[behavior.column]);
    const auto contender = [&] {
        return Contender{running.run->target, score, running.first_lane, behavior.index, true};
    };
    if (is_plain(behavior) ? score >= behavior.min_score && behavior.is_enabled(context_.brain.sets)
                           : is_free(contender())) {
        add_running(running, contender());
    }
    return Inputs::answered;
}

RECKON_NOINLINE Chooser::Inputs Chooser::score_running_with_checks(const Running& running) {
    const CompiledBehavior& behavior = *running.behavior;
    bool answered = true;
    scorer_.score(behavior.index);
    for_each_lane(running, [&](std::size_t lane) {
        Contender contender = scorer_.contender(behavior.index, lane);
        if (!answered || !is_free(contender)) {
            return;
        }
        // Whatever its score, `commit` keeps it if it is viable.
        answered = !is_committed(running) || scorer_.try_settle(contender);
        if (contender.is_upper_bound) {
            context_.scratch.unresolved.push_back(contender);
        } else if (contender.score >= behavior.min_score) {
            add_running(running, contender);
        }
    });
    return answered ? Inputs::answered : Inputs::unanswered;
}

bool Chooser::is_committed(const Running& running) const {
    return running.behavior->commit > Duration{} && context_.commit_left(running) > Duration{};
}

void Chooser::add_running(const Running& running, const Contender& contender) {
    const bool committed = is_committed(running);
    if (committed && !choice_->committed) {
        choice_->committed = true;
        choice_->chosen.score = 0;
    }
    if (committed == choice_->committed) {
        add_certain(contender);
    }
}

void Chooser::score_others(const Tier& tier) {
    for (const BehaviorBits& behaviors : tier.behaviors) {
        if (const Mask waiting = culler_.cull(behaviors, std::max(floor_, context_.program.least_min_score))) {
            score_by_bound(behaviors.tile * own_tile, waiting);
        }
    }
}

RECKON_FLATTEN void Chooser::score_by_bound(std::size_t first, Mask columns) {
    prefetch(context_.brain.history); // The decision is now likely to change, which writes to the history.
    const float* bounds = context_.scratch.bounds.data();
    // The highest bound is the likeliest to raise the floor over the others.
    std::size_t next = first + lowest_bit(columns);
    for_each_bit(columns & (columns - 1), first,
                 [&](std::size_t column) { next = bounds[column] > bounds[next] ? column : next; });
    while (true) {
        const CompiledBehavior& behavior = context_.program.behaviors[context_.program.behavior_at[next]];
        if (bounds[next] >= std::max(floor_, behavior.min_score) && !is_cooling(context_, behavior)) {
            score_behavior(behavior);
        }
        columns &= ~bit(next - first);
        if (columns == 0) {
            return;
        }
        next = first + lowest_bit(columns);
    }
}

/// Scores and adds the candidates that are not running. The behavior was not culled, and is not on cooldown.
void Chooser::score_behavior(const CompiledBehavior& behavior) {
    const Scratch& scratch = context_.scratch;
    const TargetTable& table = context_.table(behavior);
    const ScorePlan* gates = priority_->is_staged ? &*priority_->required : nullptr;
    const auto least = [&] { return std::max(floor_, behavior.min_score); };
    const float top = scorer_.score({behavior, table, nullptr, gates, context_.policy.weights[behavior.column]}, 0,
                                    table.count, least());

    const float* const scores = scratch.scores.data();
    for (std::size_t first = 0; top >= least() && first < table.count; first += 64) {
        const Running* running = context_.running_of(behavior.index);
        const Mask lanes =
            scratch.kernel.at_least(scores + first, std::min<std::size_t>(table.count - first, 64), least());
        for_each_bit(lanes, first, [&](std::size_t lane) {
            if (scores[lane] < floor_ || (running != nullptr && table.ids[lane] == running->run->target)) {
                return;
            }
            if (is_plain(behavior)) {
                add_certain({table.ids[lane], scores[lane], static_cast<std::uint32_t>(lane), behavior.index});
            } else {
                add_with_checks(behavior.index, lane);
            }
        });
    }
}

RECKON_FLATTEN void Chooser::add_with_checks(std::size_t behavior, std::size_t lane) {
    const Contender contender = scorer_.contender(behavior, lane);
    if (!is_free(contender)) {
        return;
    }
    if (contender.is_upper_bound) {
        context_.scratch.unresolved.push_back(contender);
    } else {
        add_certain(contender);
    }
}

void Chooser::add_certain(const Contender& contender) {
    // Copied member by member, since one wide load would stall on the narrow stores that have just filled it.
    const auto copy = [&] {
        return Contender{contender.target, contender.score, contender.lane, contender.behavior, contender.running};
    };
    if (priority_->pick == Pick::weighted) [[unlikely]] {
        add_to(context_.scratch.contenders, copy());
    }
    if (beats(contender, choice_->chosen)) {
        choice_->chosen = copy();
        floor_ = contender.score * priority_->cutoff;
    }
}

/// Always refines the highest bound, so an input is asked only for a candidate that could still matter.
RECKON_NOINLINE Chooser::Inputs Chooser::resolve_upper_bounds() {
    auto& heap = context_.scratch.unresolved;
    std::make_heap(heap.begin(), heap.end(), loses_to);
    while (!heap.empty() &&
           (priority_->pick == Pick::weighted ? heap.front().score >= floor_ : beats(heap.front(), choice_->chosen))) {
        std::pop_heap(heap.begin(), heap.end(), loses_to);
        Contender& contender = heap.back();
        const float min_score = context_.program.behaviors[contender.behavior].min_score;
        if (contender.score >= min_score && !scorer_.try_refine(contender)) {
            return Inputs::unanswered;
        }
        if (contender.score >= min_score && contender.is_upper_bound) {
            std::push_heap(heap.begin(), heap.end(), loses_to);
            continue;
        }
        if (contender.score >= min_score) {
            add_certain(contender);
        }
        heap.pop_back();
    }
    return Inputs::answered;
}

RECKON_NOINLINE Contender Chooser::draw() const {
    auto& pool = context_.scratch.contenders;
    std::erase_if(pool, [&](const Contender& contender) { return contender.score < floor_; });
    const Contender* kept = nullptr;
    for (const Contender& contender : pool) {
        kept = contender.running && (kept == nullptr || beats(contender, *kept)) ? &contender : kept;
    }
    if (kept != nullptr) {
        return *kept;
    }

    // In an order that the host's order of targets cannot affect.
    std::sort(pool.begin(), pool.end(), [](const Contender& a, const Contender& b) {
        return std::tie(a.behavior, a.target, a.score) < std::tie(b.behavior, b.target, b.score);
    });
    double total = 0;
    for (const Contender& contender : pool) {
        total += contender.score;
    }
    double point = unit_draw(context_.draw(priority_->salt)) * total;
    for (const Contender& contender : pool) {
        point -= contender.score;
        if (point < 0) {
            return contender;
        }
    }
    return pool.back();
}

} // namespace reckon::detail
