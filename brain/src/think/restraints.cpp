#include "think/restraints.hpp"

#include <algorithm>

namespace reckon::detail {
namespace {

RECKON_NOINLINE Time draw_ready_time(const ThinkContext& context, const Contender& candidate) {
    const CompiledBehavior& behavior = context.behaviors[candidate.behavior];
    const Duration shortest = context.duration(behavior, Timing::shortest_delay, behavior.delay.from);
    const Duration longest = std::max(shortest, context.duration(behavior, Timing::longest_delay, behavior.delay.to));
    const auto choices = static_cast<std::uint64_t>((longest - shortest).count()) + 1;
    const auto extra = static_cast<std::int64_t>(context.draw(mix(behavior.salt, candidate.target)) % choices);
    return after(context.now, shortest + Duration{extra});
}

/// Finds when candidates may start. That is quickest in the order of the brain's waits, as they mostly come.
class ReadyTimes {
public:
    explicit ReadyTimes(const ThinkContext& context) : context_(context), waits_(context.brain.extras.waits()) {}

    Time of(const Contender& candidate) {
        const auto is_next = [&] {
            return next_ != waits_.end() && next_->behavior == candidate.behavior && next_->target == candidate.target;
        };
        if (!is_next()) {
            next_ = std::lower_bound(waits_.begin(), waits_.end(), Wait{candidate.behavior, candidate.target, {}},
                                     [](const Wait& a, const Wait& b) { return precedes(a, b); });
        }
        return is_next() ? (next_++)->ready : draw_ready_time(context_, candidate.copy());
    }

private:
    const ThinkContext& context_;
    std::span<const Wait> waits_;
    std::span<const Wait>::iterator next_ = waits_.begin();
};

} // namespace

bool is_cooling(const ThinkContext& context, const CompiledBehavior& behavior) {
    if (behavior.cooldown == Duration{} || !may_hold(context)) {
        return false;
    }
    const Duration cooldown = context.duration(behavior, Timing::cooldown, behavior.cooldown);
    return cooldown > Duration{} &&
           !context.visit_records({StopKey::By::behavior, behavior.index}, cooldown - Duration{1},
                                  [&](const StopRecord& record, Duration /*age*/) {
                                      return record.behavior != behavior.index || !is_in(record, HistoryMap::behavior);
                                  });
}

namespace {

/// Sorts those from `first` on, which are of one behavior, and drops any twin.
RECKON_NOINLINE void sort_waits(std::vector<Wait>& waits, std::ptrdiff_t first) {
    std::sort(waits.begin() + first, waits.end(), [](const Wait& a, const Wait& b) { return a.target < b.target; });
    const auto is_twin = [](const Wait& a, const Wait& b) { return a.target == b.target; };
    waits.erase(std::unique(waits.begin() + first, waits.end(), is_twin), waits.end());
}

/// False if the think is unanswered. A batch then goes on, so that one call lists all the questions that are sure.
RECKON_FLATTEN bool settle_or_list(Scorer& scorer, Contender& candidate) {
    if (scorer.is_unanswered()) {
        scorer.list_sure_question(candidate);
        return false;
    }
    return scorer.try_settle(candidate);
}

/// Adds those of one behavior.
bool add_waits(const ThinkContext& context, Scorer& scorer, const CompiledBehavior& behavior, ReadyTimes& ready_times) {
    auto& waits = context.scratch.waits;
    const auto first = static_cast<std::ptrdiff_t>(waits.size());
    bool is_sorted = true;
    std::optional<TargetId> last;
    float best_ready = 0;
    const bool goes_on = scorer.visit_candidates(
        behavior, context.ceilings[behavior.column], behavior.min_score, [&](Contender candidate) {
            if (candidate.is_upper_bound) {
                Contender settled = candidate.copy();
                if (!settle_or_list(scorer, settled)) {
                    return context.scratch.lists_questions;
                }
                candidate.score = settled.score;
            }
            if (candidate.score >= behavior.min_score) {
                const Time ready = ready_times.of(candidate);
                best_ready =
                    ready <= context.now && !candidate.running ? std::max(best_ready, candidate.score) : best_ready;
                is_sorted = is_sorted && (!last || *last < candidate.target);
                last = candidate.target;
                Wait& wait = waits.emplace_back();
                wait.behavior = behavior.index;
                wait.target = candidate.target;
                wait.ready = ready;
            }
            return true;
        });
    if (!is_sorted) {
        sort_waits(waits, first);
    }
    context.scratch.best_ready[behavior.column] = best_ready;
    return goes_on;
}

} // namespace

RECKON_FLATTEN bool try_find_waits(const ThinkContext& context, Scorer& scorer,
                                   std::span<const std::uint16_t> behaviors) {
    ReadyTimes ready_times{context};
    scorer.waive_cooldowns(true);
    for (const std::uint16_t index : behaviors) {
        const CompiledBehavior& behavior = context.behaviors[index];
        const bool may_be_viable = (context.scratch.may_be_viable[behavior.tile] & behavior.tile_bit) != 0 ||
                                   (context.running_of(index) != nullptr && behavior.is_enabled(context.brain.sets));
        if (may_be_viable && has(context.open_priorities, context.policy.priority_of[index]) &&
            !add_waits(context, scorer, behavior, ready_times)) {
            break;
        }
    }
    scorer.waive_cooldowns(false);
    return !scorer.is_unanswered();
}

Duration delay_left(const ThinkContext& context, const Contender& candidate) {
    return elapsed(context.now, ReadyTimes{context}.of(candidate));
}

} // namespace reckon::detail
