#pragma once

#include <reckon/definition.hpp>
#include <reckon/detail/brain_data.hpp>
#include <reckon/handles.hpp>
#include <reckon/result.hpp>
#include <reckon/senses.hpp>
#include <reckon/time.hpp>
#include <reckon/types/explanation.hpp>
#include <reckon/types/state.hpp>
#include <reckon/types/thought.hpp>
#include <reckon/workspace.hpp>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace reckon {

/// How the host says that a decision ended.
enum class Outcome : std::uint8_t { done, failed };

/// What did not carry over to another definition.
struct Dropped {
    /// Decisions whose behavior or step is gone, or that have another type, or gained or lost their targets. Cancel
    /// them like any stop. Their handles are those of the definition that the brain had. Only `rebind` fills this.
    Stops stopped{};
    std::vector<std::string> notes{}; ///< One line for each thing dropped.
};

/// Oddities that a brain has met. They never affect a decision and are not part of its state.
struct Counters {
    std::uint32_t nan_inputs = 0;
    std::uint32_t clock_went_back = 0;
    std::uint32_t refusals = 0;
    std::uint32_t targets_left_out = 0;
};

/// One bot's mind: a small, copyable value. Different brains may think on different threads at once; one brain
/// is used by one thread at a time.
class Brain {
public:
    /// `definition` is not null. Random draws depend only on `seed`, `bot` and this brain's own past.
    Brain(DefinitionPtr definition, BotId bot, std::uint64_t seed = 0) noexcept;

    // Thinking

    /// Decides, and makes the decision the brain's state. Lazy inputs are asked of `answers`, and kept in `senses`
    /// until those are used for another bot or time.
    /// Neither `answers` nor the observer may change this brain or these senses.
    /// What either throws comes out of it, and the brain is then unchanged. It throws nothing else unless memory runs
    /// out, and after `reserve` it needs none, but for the first think after a reload or a restart of the clock.
    [[nodiscard]] Thought think(Time now, Senses& senses, Workspace& workspace, Answers answers);
    [[nodiscard]] Thought think(Time now, const Senses& senses, Workspace& workspace);

    /// What `think` would return, without changing the brain, asking anything or calling the observer.
    [[nodiscard]] Thought decide(Time now, const Senses& senses, Workspace& workspace) const;

    /// `decide`, with every candidate's readings and result. Call it before `think`, or from an observer.
    [[nodiscard]] Explanation explain(Time now, const Senses& senses, Workspace& workspace) const;

    /// Reports that a running decision ended; the next think lists the stop. False, and no change, if it has
    /// already stopped. After a step that is done, that think starts the next one if the behavior still wins.
    bool finish(const Decision& decision, Outcome outcome, Time now);

    /// Stops everything as `interrupted`, for a despawn. It also lists reported stops that no think has listed.
    [[nodiscard]] Stops stop_all(Time now);

    /// `stop_all`, and then forgets histories, back-offs and delays. The kind, the sets and the changes stay.
    [[nodiscard]] Stops reset(Time now);

    /// The running decisions, in rank order. One that was loaded is among them once a think has started it.
    [[nodiscard]] Decisions running() const noexcept;

    /// When the next `delay` ends, if one is running: wake the bot then, and its reaction is not rounded up to its
    /// think interval.
    [[nodiscard]] std::optional<Time> next_ready() const noexcept;

    // Kinds. A brain starts with none.

    /// Gives the bot a kind's sets, traits and weights, in place of those of the kind that it had. Other sets and the
    /// per-bot changes stay. An edit of the kind reaches the bot with the next reload.
    Result<> set_kind(std::optional<KindId> kind);
    /// A default handle if it has none.
    [[nodiscard]] KindId kind() const noexcept;
    /// The value of one of its own inputs unless the senses set it: its kind's, or else the default.
    [[nodiscard]] std::optional<Value> trait(InputId input) const noexcept;

    // Behavior sets. Each starts off, unless the bot's kind has it.

    Result<> set_enabled(SetId set, bool enabled);
    [[nodiscard]] bool is_enabled(SetId set) const noexcept;

    // Per-bot changes. Setting the definition's own value undoes a change. After an error nothing has changed.

    /// The behavior takes the new priority's `requires` in place of the old one's.
    Result<> set_priority(BehaviorId behavior, PriorityId priority);
    Result<> set_exclusion(PriorityId first, PriorityId second, bool excluded);
    Result<> set_exclusive(PriorityId priority, bool exclusive);
    Result<> set_max_active(std::size_t count);
    /// `scale`, 0 to 1e6, multiplies the weight that the definition or the kind gives, and replaces any earlier scale.
    Result<> set_weight_scale(BehaviorId behavior, float scale);
    void clear_changes();

    /// The rules as they stand for this bot. An unknown handle gives a default handle, false or 1.
    [[nodiscard]] PriorityId priority(BehaviorId behavior) const noexcept;
    [[nodiscard]] bool excludes(PriorityId first, PriorityId second) const noexcept;
    [[nodiscard]] bool is_exclusive(PriorityId priority) const noexcept;
    [[nodiscard]] std::size_t max_active() const noexcept;
    [[nodiscard]] float weight_scale(BehaviorId behavior) const noexcept;

    // Histories. `state().history` lists them whole.

    /// Enters a stop in all three maps, as if the behavior had just stopped. `target` is set if it has targets.
    Result<> store_history(BehaviorId behavior, std::optional<TargetId> target, Time now);

    /// When a behavior, any behavior of a type, or a behavior on a target last stopped, if that is remembered.
    [[nodiscard]] std::optional<Time> last_stop(BehaviorId behavior) const noexcept;
    [[nodiscard]] std::optional<Time> last_stop(TypeId type) const noexcept;
    [[nodiscard]] std::optional<Time> last_stop(BehaviorId behavior, std::optional<TargetId> target) const noexcept;

    /// Moves the clock to `now` and drops what has expired. Every think does this; it is for a brain that sleeps.
    void clean_history(Time now) noexcept;

    // Definitions and state

    /// Swaps in any other definition, which is not null; after a `reload`, the next think does this. The state carries
    /// over by name. Sets, changes and history that it cannot hold are set aside, and come back with a later definition
    /// that can.
    [[nodiscard]] Dropped rebind(DefinitionPtr definition);

    [[nodiscard]] BrainState state() const;

    /// Takes over a state, bot id and seed included, and drops what this brain's definition does not know.
    /// A state that no brain could have had is an error, and changes nothing.
    Result<Dropped> restore(const BrainState& state);

    /// A hash of the state apart from its clock: a cheap way to notice a change. Do not store it.
    [[nodiscard]] std::uint64_t fingerprint() const noexcept;

    /// Makes room for this many remembered stops and delayed candidates, so that no think allocates here.
    void reserve(std::size_t stops, std::size_t waits = 0);

    [[nodiscard]] const DefinitionPtr& definition() const noexcept { return data_.definition; }
    [[nodiscard]] BotId bot() const noexcept { return data_.bot; }
    /// The latest time seen; none before the first think or report.
    [[nodiscard]] std::optional<Time> clock() const noexcept;
    [[nodiscard]] Counters counters() const noexcept { return counters_; }

private:
    friend struct detail::BrainAccess;
    friend struct detail::SensesAccess;

    Thought think(Time now, const Senses& senses, Senses* answered, Workspace& workspace, Answers answers,
                  const Brain& observed);
    /// Whether the clock has begun again, or the senses have followed a reload, since the last think.
    [[nodiscard]] bool is_behind(Time now, const Senses& senses) const;
    Stops catch_up(Time now, const Senses& senses);
    Thought catch_up_and_think(Time now, const Senses& senses, Senses* answered, Workspace& workspace, Answers answers);
    void report_refusal(Time now, const Senses& senses, const Workspace& workspace, const Thought& thought);
    void restart_clock(Time now) noexcept;
    Time advance_clock(Time now) noexcept;

    detail::BrainData data_;
    Counters counters_;
};

} // namespace reckon
