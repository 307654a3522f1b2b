#include "think/chooser.hpp"

#include <reckon/internal/prefetch.hpp>

#include <algorithm>
#include <tuple>
#include <utility>

namespace reckon::detail {
namespace {

constexpr auto loses_to = [](const Contender& a, const Contender& b) { return beats(b, a); };

RECKON_FLATTEN bool settle(Scorer& scorer, Contender& contender) {
    return scorer.try_settle(contender);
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
    const CompiledPriority& rules = context_.program.priorities[priority];
    choice_ = &choice;
    priority_ = &rules;
    choice.chosen.score = 0;
    choice.committed = false;
    floor_ = 0;
    has_unresolved_ = false;
    if (rules.pick == Pick::weighted) {
        scratch.contenders.clear();
    }
    // Those that run are in the order of their priorities.
    const Running* const end = context_.running.end();
    const Running* first_running = has(context_.running_priorities, priority) ? context_.running.begin() : end;
    while (first_running != end && first_running->priority != priority) {
        ++first_running;
    }

    const std::span<const TierPart> parts = context_.policy.priorities[priority].parts;
    for (const TierPart* tier = parts.data(); tier != parts.data() + parts.size(); tier += tier->parts_left) {
        bar_ = 0;
        // A running decision goes first: with its momentum it usually sets a floor that spares scoring the others.
        for (const Running* running = first_running; running != end && running->priority == priority; ++running) {
            if (running->behavior->tier == tier->tier && !score_running(*running)) {
                return;
            }
        }
        if (choice.committed) {
            break;
        }
        if (!score_others({tier, tier->parts_left})) {
            return;
        }
        if (choice.chosen.score > 0) {
            if (rules.pick == Pick::weighted) {
                choice.leader = std::exchange(choice.chosen, draw());
            }
            break;
        }
    }
    chosen_ |= choice.chosen.score > 0 ? bit(priority) : 0;
}

/// A candidate that is not running has passed the culler and `is_cooling`.
bool Chooser::is_free(const CompiledBehavior& behavior, const Contender& contender) const {
    if (contender.score < behavior.min_score) {
        return false;
    }
    if ((contender.running ? !behavior.has_claim : behavior.is_plain) && !context_.may_back_off()) {
        return behavior.is_enabled(context_.brain.sets);
    }
    return has_no_restraint(contender.copy());
}

RECKON_FLATTEN bool Chooser::has_no_restraint(const Contender& contender) const {
    return visit_holds(context_, contender, stop_at_first) && visit_waits(context_, contender, claims_, stop_at_first);
}

bool Chooser::score_running(const Running& running) {
    return offer_running(running, scorer_.contender(running, running.first_lane)) &&
           (running.first_lane == running.last_lane || score_twins(running));
}

RECKON_FLATTEN bool Chooser::score_twins(const Running& running) {
    bool is_answered = true;
    for_each_lane(running, [&](std::size_t lane) {
        is_answered =
            is_answered && (lane == running.first_lane || offer_running(running, scorer_.contender(running, lane)));
    });
    return is_answered;
}

bool Chooser::offer_running(const Running& running, Contender contender) {
    const CompiledBehavior& behavior = *running.behavior;
    if (!is_free(behavior, contender)) {
        return true;
    }
    // Whatever its score, `commit` keeps it if it is viable.
    const bool is_committed = behavior.commit > Duration{} && context_.commit_left(running) > Duration{};
    if (contender.is_upper_bound) {
        if (!is_committed) {
            add_unresolved(contender.copy());
            return true;
        }
        Contender settled = contender.copy();
        const bool is_answered = settle(scorer_, settled);
        if (!is_answered || settled.score < behavior.min_score) {
            return is_answered;
        }
        contender = settled.copy();
    }
    if (is_committed && !choice_->committed) {
        choice_->committed = true;
        choice_->chosen.score = 0;
    }
    if (is_committed == choice_->committed) {
        add_certain(contender);
    }
    return true;
}

bool Chooser::score_others(std::span<const TierPart> tier) {
    for (const TierPart& part : tier) {
        score_part(part, context_.scratch.may_be_viable[part.tile] & part.bits);
    }
    return !has_unresolved_ || resolve(tier);
}

/// Scores those of these behaviors that reach the bar, and notes the rest.
void Chooser::score_part(const TierPart& part, TileBits behaviors) {
    context_.scratch.unscored[part.tile] = behaviors;
    if (const TileBits columns = behaviors != 0 ? culler_.cull(part, behaviors, bar_) : 0) {
        score_by_bound(part.tile, columns);
    }
}

/// It always turns to the highest bound, be that a behavior's or an unresolved candidate's. So an input is asked only
/// for a candidate that could still matter.
RECKON_FLATTEN bool Chooser::resolve(std::span<const TierPart> tier) {
    while (!context_.scratch.unresolved.empty() && is_worth_refining()) {
        if (!refine_best()) {
            list_likely_questions();
            return false;
        }
        for (const TierPart& part : tier) {
            score_part(part, context_.scratch.unscored[part.tile]);
        }
    }
    has_unresolved_ = false;
    return true;
}

RECKON_FLATTEN void Chooser::score_by_bound(std::size_t tile, TileBits columns) {
    if (context_.batch == nullptr) {
        prefetch(context_.brain.history); // The decision may now change, which writes to the history.
    }
    const float* const bounds = &context_.scratch.bounds[tile * own_tile];
    const std::uint16_t* const behaviors = &context_.program.behavior_at[tile * own_tile];
    // The highest bound is the likeliest to raise the floor over the others.
    std::size_t next = lowest_bit(columns);
    for_each_bit(columns & (columns - 1), 0,
                 [&](std::size_t column) { next = bounds[column] > bounds[next] ? column : next; });
    while (true) {
        const TileBits column = TileBits{1} << next;
        if (const CompiledBehavior& behavior = context_.behaviors[behaviors[next]]; bounds[next] >= bar_) {
            context_.scratch.unscored[tile] &= ~column;
            const float bound =
                behavior.is_bounded_by_waits ? context_.scratch.best_ready[behavior.column] : bounds[next];
            if (bound >= std::max(floor_, behavior.min_score) && !is_cooling(context_, behavior)) {
                score_behavior(behavior);
            }
        }
        columns &= ~column;
        if (columns == 0) {
            return;
        }
        next = lowest_bit(columns);
    }
}

/// Scores and adds the candidates that are not running.
void Chooser::score_behavior(const CompiledBehavior& behavior) {
    const std::span<const TargetId> ids = context_.targets(behavior);
    const float* const products = scorer_.products(behavior);
    const float ceiling = context_.ceilings[behavior.column];
    for (std::size_t first = 0; first < ids.size(); first += 64) {
        const Mask lanes =
            context_.scratch.kernel.at_least(products + first, std::min<std::size_t>(ids.size() - first, 64), ceiling,
                                             std::max(floor_, behavior.min_score));
        const Running* const running = lanes != 0 ? context_.running_of(behavior.index) : nullptr;
        for_each_bit(lanes, first, [&](std::size_t lane) {
            if (products[lane] * ceiling < floor_ || (running != nullptr && ids[lane] == running->run->target)) {
                return;
            }
            const Contender contender = scorer_.contender(behavior, ids[lane], lane, products[lane], false);
            if (contender.score < floor_ || !is_free(behavior, contender)) {
                return;
            }
            if (contender.is_upper_bound) {
                add_unresolved(contender.copy());
            } else {
                add_certain(contender);
            }
        });
    }
}

void Chooser::add_certain(const Contender& contender) {
    if (priority_->pick == Pick::weighted) [[unlikely]] {
        add_to(context_.scratch.contenders, contender.copy());
    }
    if (beats(contender, choice_->chosen)) {
        choice_->chosen = contender.copy();
        floor_ = contender.score * priority_->cutoff;
        bar_ = std::max(bar_, floor_);
    }
}

RECKON_FLATTEN void Chooser::add_unresolved(const Contender& contender) {
    auto& heap = context_.scratch.unresolved;
    if (!std::exchange(has_unresolved_, true)) {
        heap.clear();
    }
    add_to(heap, contender);
    std::push_heap(heap.begin(), heap.end(), loses_to);
    bar_ = std::max(bar_, contender.score);
}

RECKON_NOINLINE void Chooser::list_likely_questions() {
    auto& heap = context_.scratch.unresolved;
    for (std::size_t left = context_.scratch.spare_questions; left != 0 && !heap.empty() && is_worth_refining();
         --left) {
        scorer_.list_question(heap.front());
        std::pop_heap(heap.begin(), heap.end(), loses_to);
        heap.pop_back();
    }
}

bool Chooser::is_worth_refining() const {
    const Contender& best = context_.scratch.unresolved.front();
    return priority_->pick == Pick::weighted ? best.score >= floor_ : beats(best, choice_->chosen);
}

bool Chooser::refine_best() {
    auto& heap = context_.scratch.unresolved;
    std::pop_heap(heap.begin(), heap.end(), loses_to);
    Contender contender = heap.back();
    heap.pop_back();
    if (!scorer_.try_refine(contender)) {
        return false;
    }
    if (contender.score >= std::max(floor_, context_.behaviors[contender.behavior].min_score)) {
        if (contender.is_upper_bound) {
            add_unresolved(contender);
        } else {
            add_certain(contender);
        }
    }
    bar_ = heap.empty() ? floor_ : std::max(floor_, heap.front().score);
    return true;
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
