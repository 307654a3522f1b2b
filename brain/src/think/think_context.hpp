#pragma once

#include <reckon/detail/brain_data.hpp>
#include <reckon/detail/short_list.hpp>
#include <reckon/internal/inlining.hpp>
#include <reckon/internal/program.hpp>
#include <reckon/internal/senses_access.hpp>
#include <reckon/senses.hpp>
#include <reckon/squad.hpp>

#include "state/history.hpp"
#include "think/scratch.hpp"

#include <span>
#include <utility>

namespace reckon::detail {

inline const Policy& policy_of(const BrainData& brain) {
    return brain.policy ? *brain.policy : brain.definition->program().policy;
}

/// A behavior's target as the API gives it.
inline std::optional<TargetId> target_of(const Program& program, std::size_t behavior, TargetId target) {
    return program.behaviors[behavior].group ? std::optional{target} : std::nullopt;
}

inline Decision decision_of(const Program& program, const Run& run, float score = 0) {
    const CompiledBehavior& behavior = program.behaviors[run.behavior];
    return {behavior.id, behavior.type_at(run.step), target_of(program, run.behavior, run.target), run.number, score,
            run.step};
}

/// Adds the ends of runs that the host has reported, in that order.
inline void list_reported(const BrainData& brain, Stops& stops) {
    for (const Run& run : brain.runs.all()) {
        if (run.reported && !run.restored) {
            stops.push_back({decision_of(brain.definition->program(), run), *run.reported});
        }
    }
}

/// A decision that still runs after step 2.
struct Running {
    const Run* run = nullptr; ///< In the brain.
    const CompiledBehavior* behavior = nullptr;
    const TargetId* ids = nullptr; ///< Of its behavior's targets.
    /// The first and the last lane that hold its target. They differ only if the host added the id twice.
    std::uint32_t first_lane = 0;
    std::uint32_t last_lane = 0;
    std::uint16_t priority = 0;
    std::uint16_t index = 0; ///< Of its behavior.
    float product = 0;       ///< Of the first stage, in the first lane.
};

/// Where a batch keeps a behavior's products.
struct ProductRows {
    std::uint32_t starting = 0;
    std::uint32_t running = 0;
    /// They are for each row of its table. If not, they are for each bot and lack the terms on its targets.
    bool are_whole = true;
};

/// What a think in a batch has in place of `Senses`, besides the columns.
struct BatchRow {
    const float* products = nullptr;
    const ProductRows* places = nullptr; ///< In `products`, for each behavior.
    const float* highest = nullptr;      ///< For each column in the bound table: no product of this bot's is more.
    const Squad* squad = nullptr;
    Time now{}; ///< As the host gave it.
    std::span<const Claim> claims{};
};

/// A decision that this think would start. Lower priorities' history inputs count it as running.
struct Starting {
    const CompiledBehavior* behavior = nullptr;
    TargetId target = 0;
    std::size_t priority = 0;
};

/// Calls `visit(lane)` for each lane that holds the decision's target.
template <class Visit> void for_each_lane(const Running& running, const Visit& visit) {
    visit(running.first_lane);
    for (std::size_t lane = running.first_lane + 1; lane <= running.last_lane; ++lane) {
        if (running.ids[lane] == running.run->target) [[unlikely]] {
            visit(lane);
        }
    }
}

/// The inputs of a think, and what its first steps found: what still runs and what has just stopped.
struct ThinkContext {
    const BrainData& brain;
    const Program& program;
    const Policy& policy;
    Scratch& scratch;
    Time now;
    BotInputs inputs;
    const BatchRow* batch = nullptr; ///< Null if the inputs are in senses.

    const CompiledBehavior* behaviors = program.behaviors.data();
    const float* weights = policy.values->weights.data(); ///< These two go by column, and have the bot's scales.
    const float* ceilings = policy.values->ceilings.data();
    mutable bool is_evaluator_begun = false;

    Mask open_priorities = 0; ///< Those whose `requires` may pass.
    ShortList<Running, limits::active> running{};
    Mask running_priorities = 0;
    ShortList<StopRecord, limits::active> new_records{}; ///< This think's stops, not yet in the brain.
    ShortList<const Run*, limits::active> failed{};      ///< Those whose failure this think lists.
    ShortList<Starting, limits::active> starting{};

    /// Most thinks have no use for it, so it begins when it is first wanted.
    [[nodiscard]] Evaluator& evaluator() const {
        if (!std::exchange(is_evaluator_begun, true)) {
            scratch.evaluator.begin(inputs, program, brain.bot);
        }
        return scratch.evaluator;
    }

    /// Whether a back-off may be in force.
    [[nodiscard]] bool may_back_off() const { return now <= brain.history.backoffs_end || !failed.empty(); }

    /// One of a behavior's durations as it is for this bot now. `fixed` is that duration in the compiled behavior.
    [[nodiscard]] Duration duration(const CompiledBehavior& behavior, Timing timing, Duration fixed) const {
        if (behavior.has_duration_inputs) [[unlikely]] {
            return evaluator().duration(behavior.timings[static_cast<std::size_t>(timing)]);
        }
        return fixed;
    }

    /// How much longer a running decision is within its `commit`. It is 0 or less once it is not.
    [[nodiscard]] Duration commit_left(const Running& entry) const {
        return duration(*entry.behavior, Timing::commit, entry.behavior->commit) - elapsed(entry.run->started, now);
    }

    [[nodiscard]] const Running* running_of(std::size_t behavior) const {
        for (const Running& entry : running) {
            if (entry.index == behavior) {
                return &entry;
            }
        }
        return nullptr;
    }

    /// The target of each of a behavior's candidates. A behavior without targets has one, with target 0.
    [[nodiscard]] std::span<const TargetId> targets(const CompiledBehavior& behavior) const {
        return inputs.targets(behavior.table);
    }

    /// Calls `visit(record, age)` as `visit_stops` does for those at most `reach` old, this think's included.
    template <class Visit> bool visit_records(const StopKey& key, Duration reach, const Visit& visit) const {
        for (const StopRecord& record : new_records) {
            if (!visit(record, Duration{})) {
                return false;
            }
        }
        return visit_stops(brain.history, key, after(now, -reach),
                           [&](const StopRecord& record) { return visit(record, now - record.time); });
    }

    /// Random bits that depend only on the seed, the bot, how many decisions it has started, and `salt`. They do not
    /// depend on earlier draws, so skipping a priority or explaining a think cannot change a later one.
    [[nodiscard]] std::uint64_t draw(std::uint64_t salt) const {
        return bot_draw(brain.seed, brain.bot, brain.runs_started, salt);
    }
};

} // namespace reckon::detail
