#pragma once

#include <reckon/types/explanation.hpp>

#include "state/history.hpp"
#include "think/claims.hpp"
#include "think/scorer.hpp"
#include "think/think_context.hpp"

#include <optional>
#include <tuple>

// Whatever keeps a candidate from running apart from its score and its rivals: its set, cooldowns and back-offs, its
// delay and its claim. A think and its explanation both ask here.

namespace reckon::detail {

/// Adds to the scratch's `waits` each candidate with a delay that is viable, or would be but for a cooldown or a
/// back-off. It looks at these behaviors, which are in order. False if a lazy input went unanswered.
bool try_find_waits(const ThinkContext& context, Scorer& scorer, std::span<const std::uint16_t> behaviors);

/// The order of a brain's waits.
inline bool precedes(const Wait& a, const Wait& b) {
    return std::tie(a.behavior, a.target) < std::tie(b.behavior, b.target);
}

/// The wait after a failure that followed `repeats` others.
inline Duration wait_after_failure(const ThinkContext& context, const CompiledBehavior& behavior,
                                   std::uint8_t repeats) {
    if (behavior.has_duration_inputs) [[unlikely]] {
        return retry_wait(retry_waits(context.duration(behavior, Timing::retry_after, {}), behavior.backs_off),
                          repeats);
    }
    return behavior.retry_after(repeats);
}

/// How much longer the candidate must stay viable before it may start, if it is viable from now on.
Duration delay_left(const ThinkContext& context, const Contender& candidate);

/// Whether the behavior's `cooldown` keeps it from starting on any target, going by the history.
bool is_cooling(const ThinkContext& context, const CompiledBehavior& behavior);

/// Whether the history may hold a cooldown or a back-off that is in force.
inline bool may_hold(const ThinkContext& context) {
    return context.now <= context.brain.history.holds_end || !context.new_records.empty();
}

/// Calls `visit(verdict, time_left)` if the candidate's set is off, and for each cooldown and back-off that holds it.
/// If `visit` returns false, this stops and returns false.
template <class Visit> bool visit_holds(const ThinkContext& context, const Contender& candidate, const Visit& visit) {
    const CompiledBehavior& behavior = context.behaviors[candidate.behavior];
    if (!behavior.is_enabled(context.brain.sets) && !visit(Verdict::disabled, std::nullopt)) {
        return false;
    }
    // Changing targets is a stop and a start, and must not slip past the cooldown that the stop would begin.
    if (behavior.cools_between_targets && !candidate.running && context.running_of(candidate.behavior) != nullptr &&
        context.duration(behavior, Timing::cooldown, behavior.cooldown) > Duration{} &&
        !visit(Verdict::cooldown, std::nullopt)) {
        return false;
    }
    const auto backs_off_from = [&](TargetId failed) {
        return behavior.retry_scope == RetryScope::behavior || failed == candidate.target;
    };
    // A failure sits out the think that lists it, even with no `retry_after`.
    for (const Run* run : context.failed) {
        if (run->behavior == candidate.behavior && backs_off_from(run->target) &&
            !visit(Verdict::retry_after, std::optional{Duration{}})) {
            return false;
        }
    }
    if (!may_hold(context)) {
        return true;
    }
    const auto passes = [&](StopKey::By by, HistoryMap map, Duration reach, Verdict verdict, const auto& length_of) {
        const bool on_target = by == StopKey::By::context;
        return reach == Duration{} ||
               context.visit_records(
                   {by, candidate.behavior, candidate.target}, reach, [&](const StopRecord& record, Duration age) {
                       return record.behavior != candidate.behavior || !is_in(record, map) ||
                              (on_target && record.target != candidate.target) || age >= length_of(record) ||
                              visit(verdict, std::optional{length_of(record) - age});
                   });
    };
    const auto cools = [&](StopKey::By by, HistoryMap map, Timing timing, Duration longest, Verdict verdict) {
        return !passes(by, map, longest, verdict,
                       [&](const StopRecord& /*record*/) { return context.duration(behavior, timing, longest); });
    };
    // A cooldown never cuts off its own decision.
    if (!candidate.running &&
        (cools(StopKey::By::behavior, HistoryMap::behavior, Timing::cooldown, behavior.cooldown, Verdict::cooldown) ||
         cools(StopKey::By::context, HistoryMap::context, Timing::target_cooldown, behavior.target_cooldown,
               Verdict::target_cooldown))) {
        return false;
    }
    return !context.may_back_off() ||
           passes(behavior.retry_scope == RetryScope::behavior ? StopKey::By::failures : StopKey::By::context,
                  HistoryMap::failure, behavior.last_retry, Verdict::retry_after,
                  [&](const StopRecord& record) { return wait_after_failure(context, behavior, record.repeats); });
}

/// Whether a candidate needs a lease to compete, or only a claim that others have not taken.
enum class Claims : std::uint8_t { open_will_do, lease_needed };

/// The same as `visit_holds`, for its delay and its claim.
template <class Visit>
bool visit_waits(const ThinkContext& context, const Contender& candidate, Claims claims, const Visit& visit) {
    const CompiledBehavior& behavior = context.behaviors[candidate.behavior];
    if (behavior.has_delay && !candidate.running) {
        const Duration left = delay_left(context, candidate);
        if (left > Duration{} && !visit(Verdict::delayed, std::optional{left})) {
            return false;
        }
    }
    if (!behavior.has_claim) {
        return true;
    }
    const auto status = claim_status(context, candidate);
    if (status == ClaimStatus::taken) {
        return visit(Verdict::claim_taken, std::nullopt);
    }
    return status || claims == Claims::open_will_do || visit(Verdict::awaiting_claim, std::nullopt);
}

/// With this visitor, `visit_holds` and `visit_waits` return whether nothing holds the candidate.
inline constexpr auto stop_at_first = [](Verdict /*verdict*/, std::optional<Duration> /*time_left*/) { return false; };

} // namespace reckon::detail
