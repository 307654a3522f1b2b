#pragma once

#include "brain/src/moment.hpp"
#include "brain/src/scorer.hpp"

#include <algorithm>
#include <optional>

// Whatever keeps a candidate from running apart from its score and its rivals: its set, cooldowns and back-offs, its
// delay and its claim. A think and its explanation both ask here.

namespace reckon::detail {

/// Lists the cooldowns and back-offs in force in the scratch's `holds`. `stopped` is what steps 1 and 2 list.
void find_holds(const Moment& moment, const Stops& stopped);

/// Adds to the scratch's `waits` each viable candidate that has a delay. False if a lazy input went unanswered.
bool find_waits(const Moment& moment, Scorer& scorer);

/// How much longer the candidate must stay viable before it may start, if it is viable from now on.
Duration delay_left(const Moment& moment, const Contender& candidate);

/// Calls `visit(verdict, time_left)` for its set and each hold on it, until that returns false. Returns the same.
template <class Visit> bool visit_holds(const Moment& moment, const Contender& candidate, const Visit& visit) {
    if ((moment.program.behaviors[candidate.behavior].set & ~moment.brain.sets) != 0 &&
        !visit(Verdict::disabled, std::nullopt)) {
        return false;
    }
    const auto& holds = moment.scratch.holds;
    auto hold = std::partition_point(holds.begin(), holds.end(),
                                     [&](const Hold& other) { return other.behavior < candidate.behavior; });
    for (; hold != holds.end() && hold->behavior == candidate.behavior; ++hold) {
        // A cooldown never cuts off its own decision.
        const bool applies = (!hold->target || *hold->target == candidate.target) &&
                             (!candidate.running || hold->verdict == Verdict::retry_after);
        if (applies && !visit(hold->verdict, hold->time_left)) {
            return false;
        }
    }
    return true;
}

/// Whether a candidate needs a lease to compete, or only a claim that others have not taken.
enum class Claims : std::uint8_t { open_will_do, lease_needed };

inline std::optional<ClaimStatus> claim_status(const Moment& moment, const Contender& candidate) {
    return moment.senses.claim(moment.program.names<BehaviorKind>().handles()[candidate.behavior],
                               target_of(moment.program, candidate.behavior, candidate.target));
}

/// The same as `visit_holds`, for its delay and its claim.
template <class Visit>
bool visit_waits(const Moment& moment, const Contender& candidate, Claims claims, const Visit& visit) {
    const CompiledBehavior& behavior = moment.program.behaviors[candidate.behavior];
    if (behavior.has_delay && !candidate.running) {
        const Duration left = delay_left(moment, candidate);
        if (left > Duration{} && !visit(Verdict::delayed, std::optional{left})) {
            return false;
        }
    }
    if (!behavior.has_claim) {
        return true;
    }
    const auto status = claim_status(moment, candidate);
    if (status == ClaimStatus::taken) {
        return visit(Verdict::claim_taken, std::nullopt);
    }
    return status || claims == Claims::open_will_do || visit(Verdict::awaiting_claim, std::nullopt);
}

/// A visitor for asking only whether there is any.
inline constexpr auto stop_at_first = [](Verdict /*verdict*/, std::optional<Duration> /*time_left*/) { return false; };

} // namespace reckon::detail
