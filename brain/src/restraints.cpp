#include "brain/src/restraints.hpp"

#include "brain/src/history.hpp"

#include <tuple>

namespace reckon::detail {
namespace {

bool precedes(const Wait& a, const Wait& b) {
    return std::tie(a.behavior, a.target) < std::tie(b.behavior, b.target);
}

/// The target that a failure holds back; none for all.
std::optional<TargetId> retry_target(const Program& program, std::size_t behavior, TargetId target) {
    return program.behaviors[behavior].retry_scope == RetryScope::target ? target_of(program, behavior, target)
                                                                         : std::nullopt;
}

RECKON_APART void add_holds(const Moment& moment, const Memory& memory) {
    const CompiledBehavior& behavior = moment.program.behaviors[memory.behavior];
    const Duration age = elapsed(memory.time, moment.now);
    auto& holds = moment.scratch.holds;
    if (age < behavior.cooldown && is_in(memory, HistoryMap::behavior)) {
        holds.push_back({Verdict::cooldown, memory.behavior, std::nullopt, behavior.cooldown - age});
    }
    if (age < behavior.target_cooldown && is_in(memory, HistoryMap::context)) {
        holds.push_back({Verdict::target_cooldown, memory.behavior,
                         target_of(moment.program, memory.behavior, memory.target), behavior.target_cooldown - age});
    }
    if (age < behavior.retry_after && is_in(memory, HistoryMap::failure)) {
        holds.push_back({Verdict::retry_after, memory.behavior,
                         retry_target(moment.program, memory.behavior, memory.target), behavior.retry_after - age});
    }
}

RECKON_APART void add_recent_holds(const Moment& moment) {
    const auto add = [&](const Memory& memory) {
        if (elapsed(memory.time, moment.now) < moment.program.behaviors[memory.behavior].longest_hold) {
            add_holds(moment, memory);
        }
    };
    const auto& memories = moment.brain.history.memories;
    const Time long_ago = after(moment.now, -moment.program.longest_hold);
    for (auto memory = memories.rbegin(); memory != memories.rend() && memory->time >= long_ago; ++memory) {
        add(*memory);
    }
    std::for_each(moment.fresh.begin(), moment.fresh.end(), add);
}

/// Sorts them, and returns the scratch's `held`.
RECKON_APART Mask index_holds(std::vector<Hold>& holds) {
    if (holds.size() > 1) {
        std::sort(holds.begin(), holds.end(), [](const Hold& a, const Hold& b) { return a.behavior < b.behavior; });
    }
    Mask held = 0;
    for (const Hold& hold : holds) {
        held |= bit(hold.behavior % 64U);
    }
    return held;
}

Time ready_time(const Moment& moment, const Contender& candidate) {
    const auto waits = moment.brain.waits.all();
    const Wait key{candidate.behavior, candidate.target, {}};
    if (const auto found = std::lower_bound(waits.begin(), waits.end(), key, precedes);
        found != waits.end() && !precedes(key, *found)) {
        return found->ready;
    }
    const CompiledBehavior& behavior = moment.program.behaviors[candidate.behavior];
    const auto choices = static_cast<std::uint64_t>((behavior.delay.to - behavior.delay.from).count()) + 1;
    const auto extra = static_cast<std::int64_t>(moment.draw(mix(behavior.salt, candidate.target)) % choices);
    return after(moment.now, behavior.delay.from + Duration{extra});
}

} // namespace

void find_holds(const Moment& moment, const Stops& stopped) {
    const Program& program = moment.program;
    auto& holds = moment.scratch.holds;
    holds.clear();
    if (moment.now <= moment.brain.history.holds_end || !moment.fresh.empty()) {
        add_recent_holds(moment);
    }
    // A failure sits out the think that lists it, even with no `retry_after`.
    for (const Stop& stop : stopped) {
        if (is_failure(stop.reason)) {
            const auto behavior =
                static_cast<std::uint16_t>(program.names<BehaviorKind>().slots()[stop.decision.behavior.slot].index);
            holds.push_back({Verdict::retry_after, behavior,
                             retry_target(program, behavior, stop.decision.target.value_or(0)), Duration{}});
        }
    }
    // Changing targets is a stop and a start, and must not slip past the cooldown that the stop would begin.
    for (const Running& entry : moment.running) {
        if (program.behaviors[entry.run.behavior].cools_between_targets) {
            holds.push_back({Verdict::cooldown, entry.run.behavior, std::nullopt, std::nullopt});
        }
    }
    moment.scratch.held = holds.empty() ? 0 : index_holds(holds);
}

RECKON_APART bool find_waits(const Moment& moment, Scorer& scorer) {
    auto& waits = moment.scratch.waits;
    for (const std::uint16_t index : moment.program.delayed) {
        const CompiledBehavior& behavior = moment.program.behaviors[index];
        if ((behavior.set & ~moment.brain.sets) != 0 ||
            (moment.scratch.bounds[behavior.place] < behavior.min_score && moment.running_of(index) == nullptr) ||
            !scorer.is_open(moment.policy.level_of[index]) ||
            scorer.score(index) * behavior.momentum < behavior.min_score) {
            continue;
        }
        const auto first = static_cast<std::ptrdiff_t>(waits.size());
        for (std::size_t lane = 0; lane < moment.targets(behavior).size(); ++lane) {
            Contender candidate = scorer.contender(index, lane);
            if (!visit_holds(moment, candidate, stop_at_first)) {
                continue;
            }
            if (!scorer.settle(candidate)) {
                return false;
            }
            if (candidate.score >= behavior.min_score) {
                waits.push_back({index, candidate.target, ready_time(moment, candidate)});
            }
        }
        std::sort(waits.begin() + first, waits.end(), precedes);
        const auto is_twin = [](const Wait& a, const Wait& b) { return a.target == b.target; };
        waits.erase(std::unique(waits.begin() + first, waits.end(), is_twin), waits.end());
    }
    return true;
}

Duration delay_left(const Moment& moment, const Contender& candidate) {
    return elapsed(moment.now, ready_time(moment, candidate));
}

} // namespace reckon::detail
