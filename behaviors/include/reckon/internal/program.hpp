#pragma once

#include <reckon/handles.hpp>
#include <reckon/internal/bound_table.hpp>
#include <reckon/internal/defaults.hpp>
#include <reckon/internal/formula.hpp>
#include <reckon/internal/kernel.hpp>
#include <reckon/internal/names.hpp>
#include <reckon/internal/policy.hpp>
#include <reckon/internal/source.hpp>
#include <reckon/types/param.hpp>
#include <reckon/types/spec.hpp>

#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
#include <cstdint>
#include <limits>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <tuple>
#include <vector>

// A definition, compiled. Every index in it is a position in the resolved spec's lists.

namespace reckon::detail {

/// False for a lazy input that was not asked, and for one without a default that was not set.
inline bool is_asked(float value) {
    return std::bit_cast<std::uint32_t>(value) != not_asked_bits;
}

/// A duration that is fixed, or that one of the bot's own inputs gives.
struct DurationSource {
    Duration longest{}; ///< The duration itself, if it is fixed.
    std::optional<NodeId> input{};
    Duration shortest{}; ///< That the input can make it.
};

/// A bound of a gate on a history input, and on which sides of it a time passes.
struct TimeBound {
    DurationSource source;
    bool below = false;
    bool equal = false;
    bool above = false;
};

struct CompiledConsideration {
    const Consideration* spec = nullptr;
    Source source = Source::own; ///< For a formula: `target` if it reads the candidate's, and else `own`.
    bool is_computed = false;    ///< The evaluator has a part in it, and not the kernel alone.
    bool is_filled = false;      ///< It reads one of `Program::filled_inputs`, as the kernel does any other input.
    When when = When::always;
    bool is_gate = false;
    bool lazy = false;        ///< Its input or a bound is lazy.
    bool is_cooldown = false; ///< It holds its behavior back for a while after a run of that behavior or its type.
    std::uint32_t input = 0;
    std::optional<std::uint32_t> of;
    /// On a history input: what a gate passes, or a curve's range. The kernel is then given x, as a float cannot
    /// hold 30 days to the millisecond.
    TimeRange durations;
    Duration horizon{}; ///< On a history input: it treats any older entry as if there were none.
    std::vector<Term> terms;
    /// For a curve on a history input: its factors at the shorter and the longer end of its range, where times mostly
    /// are.
    std::array<float, 2> end_factors{};

    const Formula* subject = nullptr;   ///< What it judges, unless that is a history input.
    NodeId computed = 0;                ///< With `is_computed` or `is_filled`: a gate's verdict or a curve's value.
    std::vector<TimeBound> time_bounds; ///< Those that name an input.
    std::optional<float> factor;
    std::optional<DurationSource> grace;
    std::uint32_t grace_subject = 0; ///< In `Program::grace_subjects`.
};

/// Terms in the order of multiplication: those on the bot's own inputs, then those on its targets'.
struct TermList {
    std::vector<Term> terms;
    std::uint32_t own_terms = 0;
    /// For each term: a number that it shares with those that give the same response for the same rows of a batch.
    std::vector<std::uint32_t> responses;
};

/// A gate that only compares a lazy input with numbers. Most lazy inputs are read so, and this is quick to test.
struct LazyGate {
    Term interval{};
    bool reads_target = false;
    When when = When::always;
};

/// A product of considerations, in two stages. The kernel multiplies the terms of the first in its lanes. Whatever
/// depends on history, a lazy input or a formula is left to the second, which takes one candidate at a time.
///
/// Curves multiply in one order (own, target, history; each in file order) whatever their stage, so making an input
/// lazy or derived never changes a score's bits.
struct ScorePlan {
    bool is_staged = false; ///< Its second stage has more than `lazy_gates`.
    bool lazy = false;
    bool asks_once = false; ///< A candidate reads one lazy input and no other.
    bool has_grace = false;
    bool reads_chosen = false;
    float boost = 1;                                   ///< The most that its factors can multiply a score by.
    TermList starting;                                 ///< The first stage, for a candidate that is not running.
    std::optional<TermList> running;                   ///< The same for one that is, if a `when` makes them differ.
    std::vector<CompiledConsideration> considerations; ///< In file order.

    // The second stage. All but the first are positions in `considerations`.
    std::vector<LazyGate> lazy_gates;
    std::vector<std::uint8_t> gates;
    std::vector<std::uint8_t> curves;     ///< In the order of multiplication.
    std::vector<std::uint8_t> all_curves; ///< Those of both stages, if one of `curves` comes before one of the first's.
    std::vector<std::uint8_t> factors;    ///< They multiply the finished score.
    std::vector<std::uint8_t> lazy_ones;  ///< Those of the stage that are lazy, in file order.

    [[nodiscard]] const TermList& first_stage(bool is_running) const {
        return is_running && running ? *running : starting;
    }
};

/// The members that every think reads come first, to share a cache line.
struct alignas(64) CompiledBehavior {
    BehaviorId id;
    TypeId type_id; ///< What the host executes first.
    Mask sets = 0;
    std::optional<std::uint8_t> group;
    std::uint8_t table = 0;             ///< Among the senses' target tables: its group's, or the one after all groups'.
    bool cools_between_targets = false; ///< While it runs on one target, its cooldown keeps it from the others.
    bool is_plain = false; ///< Only its score, set and `cooldown` can stop it, unless something failed lately.
    bool has_claim = false;
    bool has_delay = false;
    bool is_bounded_by_waits = false; ///< Finding its waits gives the very scores that its priority will see.
    bool caps_momentum = false;       ///< Momentum closes at most half the gap to a perfect score.
    bool refunds_cooldown = false;
    bool has_duration_inputs = false; ///< Its durations below are then the longest that they can be.
    bool reads_stops = false;         ///< A consideration reads the time since one.
    std::uint8_t history_on = 0;      ///< A bit for each `StopReason`.
    RetryScope retry_scope = RetryScope::target;
    std::uint16_t index = 0;
    std::uint16_t type = 0;
    std::uint16_t column = 0; ///< In the bound table.
    std::uint16_t column_in_group = 0;
    std::uint16_t tile = 0;
    TileBits tile_bit = 0;
    TileBits if_alone = 0; ///< Its bit if, while it runs, none of its other candidates can start.
    float momentum = 1;
    float min_score = 0;
    std::int64_t tier = 0;
    std::unique_ptr<const PackedTerms> packed; ///< The first stage of a running candidate, if its terms fit.
    Duration commit{};
    Duration max_run{};
    Duration cooldown{};
    Duration longest_cooldown{}; ///< Of that and the next.
    Duration target_cooldown{};
    Duration first_retry{}; ///< The wait after one failure, which doubles with each further one...
    Duration last_retry{};  ///< ...up to this.
    ScorePlan plan;
    TimeRange delay;
    Duration keep_behavior{}; ///< How long its entry in the behavior map can still be read.
    Duration keep_context{};
    Duration keep_failure{};
    Duration keep_pause{};
    std::uint64_t salt = 0; ///< Of its random draws.
    bool backs_off = false;
    bool counts_repeats = false;         ///< The wait after a failure can grow.
    std::vector<DurationSource> timings; ///< By `Timing`, if it `has_duration_inputs`.
    std::vector<TypeId> step_types;
    std::vector<std::pair<ParamId, Param>> params;

    [[nodiscard]] bool is_enabled(Mask sets_on) const { return sets == 0 || (sets & sets_on) != 0; }
    [[nodiscard]] TypeId type_at(std::size_t step) const { return step == 0 ? type_id : step_types[step]; }
    [[nodiscard]] std::size_t step_count() const { return std::max<std::size_t>(step_types.size(), 1); }

    [[nodiscard]] bool reads_input_for(Timing timing) const {
        return has_duration_inputs && timings[static_cast<std::size_t>(timing)].input;
    }

    [[nodiscard]] bool enters_history(StopReason reason) const {
        return has(history_on, static_cast<std::size_t>(reason));
    }

    /// The longest wait after a failure that followed `repeats` others.
    [[nodiscard]] Duration retry_after(std::uint8_t repeats) const {
        return retry_wait({first_retry, last_retry}, repeats);
    }

    /// The score of its running candidate. `weight` is the perfect score.
    [[nodiscard]] float with_momentum(float score, float weight) const {
        return detail::with_momentum(score, weight, momentum, caps_momentum);
    }
};

struct CompiledPriority {
    Pick pick = Pick::best;
    float cutoff = 1; ///< The share of the best score that still matters: 1 unless the pick is weighted.
    std::uint64_t salt = 0;
    Mask sees = 0; ///< The priorities that are settled before it may have to choose, which `chosen` can read.
    std::optional<ScorePlan> required;
};

/// What the definition asks of the values of the bot's own inputs, or of one group's.
struct InputRules {
    std::vector<std::uint32_t> required; ///< Those that the host must set.
    std::vector<std::uint32_t> lazy;
    std::vector<bool> is_exact;     ///< For each: whether an `equals` reads it.
    std::vector<bool> is_ignored;   ///< For each: whether an edit has derived it while the host goes on setting it.
    std::vector<std::uint32_t> ids; ///< Those of that type that the host gives.
    std::span<const InputSpec> specs;
    std::vector<float> may_lack; ///< Laid out as the defaults are: "not asked" for a lazy or derived one, and else 0.
};

/// One of the bot's derived inputs that a think works out first.
struct FilledInput {
    std::uint32_t input = 0;
    NodeId formula = 0;
    /// Set if it only counts the group's targets, up to `most`: that is `any(group)` or `count(group)`.
    std::optional<std::uint8_t> group{};
    std::uint32_t most = 0;
};

/// A gate on the bot's own inputs, and a bit for each priority that needs it to pass.
struct SharedGate {
    Term term{};
    Mask users = 0;
};

struct CompiledGroup {
    InputRules rules;
    std::vector<TargetInputId> inputs;
    std::vector<Slot> slots;     ///< Of this group's inputs only.
    std::vector<float> defaults; ///< One block of targets.
    BoundTable bound_table;      ///< Of the terms on these inputs.
    HandleCache handle_cache;    ///< Gives each input's offset in a block.
};

/// What the definitions that have replaced one another share.
struct Lineage;
struct HostModel;
struct CarryTables;
class ClaimRules;

/// What a host may rely on, in the first of the definitions that were loaded from one another.
struct FirstDefinition {
    std::map<std::string, InputSpec> inputs; ///< The types of those that it gives, as "health" or "enemies.distance".
    DefinitionSpec spec;                     ///< Only its groups' positions, its kinds, and its behaviors' params.
};

struct Program {
    Program() = default;
    Program(const Program&) = delete; // Its considerations point into `resolved`.
    Program& operator=(const Program&) = delete;
    ~Program() = default;

    // Only `replace` changes these. It sets the others before it sets the first, or hands the definition out.
    mutable std::atomic<bool> is_replaced = false;
    mutable std::shared_ptr<Lineage> successors; ///< Once it is replaced. This keeps the latest definition alive.
    mutable std::weak_ptr<Lineage> lineage;      ///< The same object, if it replaced another.
    mutable std::uint64_t generation = 0;        ///< Counts the replacements before it.

    DefinitionSpec spec;
    DefinitionSpec resolved;
    std::tuple<Names<InputKind>, Names<GroupKind>, Names<TargetInputKind>, Names<BehaviorKind>, Names<TypeKind>,
               Names<PriorityKind>, Names<SetKind>, Names<BotKind>, Names<ParamKind>>
        all_names;

    /// What this definition and those that it was loaded from show of the host: the inputs that it may set, as
    /// "health" or "enemies.distance", and those that it must.
    std::set<std::string> ever_eager;
    std::set<std::string> ever_required;
    std::shared_ptr<const FirstDefinition> first;

    std::vector<float> defaults; ///< Of the bot's own inputs, in whole blocks.
    InputRules rules;            ///< Of the same.
    std::vector<CompiledGroup> groups;
    std::vector<CompiledBehavior> behaviors;
    std::vector<CompiledPriority> priorities;
    std::vector<std::uint16_t> delayed; ///< The behaviors with a delay.
    std::vector<Duration> keep_type;    ///< For each type: how long its history entry can still be read.
    std::vector<Segment> segments;
    Duration shortest_keep = forever; ///< No entry of a history expires sooner.
    bool has_claims = false;
    bool has_max_run = false;
    bool needs_evaluator = false; ///< It has formulas or traits.
    bool reads_chosen = false;
    bool has_graces = false;
    bool has_steps = false;     ///< A behavior has several.
    bool reads_stops = false;   ///< A consideration reads the time since one.
    bool has_refunds = false;   ///< A behavior has both `commit` and `refund_cooldown`.
    Mask staged_priorities = 0; ///< Their `requires` have a second stage, which is tested for each candidate.
    Mask refunding_sets = 0;    ///< Those with a behavior that has both `commit` and `refund_cooldown`.
    Mask targeted_groups = 0;   ///< Those that a behavior has as its targets.
    std::size_t tiles = 0;
    std::vector<float> min_scores; ///< For each column in the bound table; then infinity to the end of its tile.
    /// Where the columns of each target table's behaviors begin, and where the last one's end.
    std::vector<std::size_t> first_columns;
    std::vector<TileBits> group_members; ///< For each tile, and in it for each group: the behaviors with its targets.
    std::vector<TileBits> delayed_bits;  ///< For each tile.
    std::size_t response_count = 0;      ///< The numbers in every `TermList::responses` are below it.
    BoundTable bound_table;              ///< Of all behaviors' terms on the bot's own inputs.
    std::vector<std::uint16_t> behavior_at; ///< For each column in that bound table.
    /// For each tile of the bound table: the behaviors in no set, and then those in each.
    std::vector<TileBits> set_members;
    std::size_t set_count = 0;
    std::vector<SharedGate> priority_gates; ///< The first stage of every priority's `requires`.
    Policy policy;
    HandleCache input_cache;
    HandleCache group_cache;

    FormulaCode formulas;
    /// The bot's own inputs that its kind or their default fills in. The senses keep only what the host sets.
    std::vector<std::uint32_t> traits;
    /// Those of its derived inputs that a think works out first, so that they are bounded and culled as given ones are.
    std::vector<FilledInput> filled_inputs;
    std::vector<Policy> kind_policies;
    std::vector<std::uint16_t> delayed_by_choice; ///< As `delayed`, for the behaviors that read `chosen`.
    /// Those of `delayed` that are sure to ask a lazy input wherever their first stage is viable, by that input.
    std::vector<std::uint16_t> sure_askers;
    std::vector<std::string> grace_subjects; ///< The `grace_keys` of every plan, sorted.

    /// The generated bindings that every edit must suit. No think reads them.
    mutable std::vector<std::shared_ptr<const HostModel>> hosts;
    mutable std::mutex hosts_mutex;

    /// What brains and squads work out once for all of them. A think reads it only to follow a reload.
    mutable std::vector<std::shared_ptr<const CarryTables>> carry_tables;
    mutable std::shared_ptr<const ClaimRules> claim_rules;
    mutable std::mutex cache_mutex;

    /// The rules of a bot of this kind, or of none, that has no changes.
    [[nodiscard]] const Policy& policy_for(std::optional<std::size_t> kind) const {
        return kind ? kind_policies[*kind] : policy;
    }

    template <class Kind> [[nodiscard]] Names<Kind>& names() { return std::get<Names<Kind>>(all_names); }
    template <class Kind> [[nodiscard]] const Names<Kind>& names() const { return std::get<Names<Kind>>(all_names); }
};

} // namespace reckon::detail
