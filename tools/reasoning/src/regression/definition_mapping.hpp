#pragma once

#include <reckon/brain.hpp>
#include <reckon/carry.hpp>
#include <reckon/rules.hpp>
#include <reckon/types/recording_stream.hpp>

#include "regression/bot_past.hpp"
#include "regression/edited_defaults.hpp"
#include "regression/input_mapping.hpp"

#include <cstddef>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

namespace reckon::detail {

/// A recorded think, decided again.
struct Redecision {
    Thought thought{};
    std::optional<MissingData> lacking{};    ///< Set if the decision depends on it. The thought then means nothing.
    bool flips_anyway = false;               ///< Whatever is lacking, the decision is not the recorded one.
    std::optional<BrainState> other_state{}; ///< If part of the state is lacking, one that decides otherwise.
};

/// What became of one expectation.
struct Finding {
    std::optional<bool> is_met{}; ///< None if it depends on what is `lacking`.
    MissingData lacking{};
};

/// A snapshot's think, decided again for its expectations.
struct ExpectedOutcome {
    Redecision decided{};
    std::vector<Finding> findings{}; ///< One for each expectation.
};

/// What the new definition's rules say of a think that was decided again.
struct RuleFindings {
    std::vector<BrokenRule> broken{};     ///< For certain.
    std::optional<MissingData> lacking{}; ///< Whether it breaks another depends on this.
};

/// How the thinks of one recorded definition are decided under a new one.
///
/// An input that a recorded think may lack becomes lazy, so the think itself finds out whether the decision depends on
/// it. A group that was not recorded gets one placeholder target, whose inputs are all unknown. If part of the state is
/// unknown, the think is decided in each possible state.
class DefinitionMapping {
public:
    /// Throws `BadResult` if the new definition has no room for a placeholder's input.
    DefinitionMapping(DefinitionPtr recorded, DefinitionPtr edited, const Assumptions& assumptions);
    DefinitionMapping(const DefinitionMapping&) = delete;
    DefinitionMapping& operator=(const DefinitionMapping&) = delete;
    ~DefinitionMapping() = default;

    [[nodiscard]] const DefinitionPtr& recorded() const noexcept { return recorded_; }
    /// The new definition, or its copy from `with_lazy_unknowns`.
    [[nodiscard]] const DefinitionPtr& definition() const noexcept { return senses_.definition(); }
    [[nodiscard]] const InputMapping& inputs() const noexcept { return inputs_; }
    [[nodiscard]] const EditedDefaults& defaults() const noexcept { return defaults_; }
    /// Whether a bot that was recorded with this kind, or with none, may be of one that is new.
    [[nodiscard]] bool lacks_kind(const std::string& recorded) const;

    /// Moves a recorded brain to `definition()`. Unlike in a reload, a run goes on if its behavior has other types.
    void bind(Brain& brain) const;

    /// Whether `decide` changes the brain that it is given, and learns from each of a bot's thinks for the next.
    [[nodiscard]] bool follows_bots() const noexcept { return !unrecorded_.empty(); }
    /// The bot's next think is then judged by itself.
    void forget(BotId bot) { pasts_.erase(bot); }

    /// `brain` is the think's, bound to `definition()`. What is known or assumed of its state is added to it.
    Redecision decide(Brain& brain, const RecordedThink& think, Workspace& workspace);
    /// The same for a think by itself. The behaviors that are expected to run have waited, and have their open claims.
    ExpectedOutcome decide(Brain& brain, const RecordedThink& think, std::span<const Expectation> expectations,
                           Workspace& workspace);
    /// For the think that was just decided, and lacked nothing.
    RuleFindings check_rules(const Brain& brain, const Thought& thought);
    /// The think that was just decided, as a snapshot.
    Carried carried(Brain brain, const RecordedThink& think, const Redecision& decided);
    /// For a think that was just found to lack something: one way for it to decide otherwise than it did. Failing that,
    /// the think as far as it is known.
    Snapshot possible_flip(const Brain& brain, const RecordedThink& think, const Redecision& decided,
                           Workspace& workspace) const;
    /// Whether the think that was just decided took a claim's answer from this assumption.
    [[nodiscard]] bool has_assumed_claim(const std::string& key) const;
    /// For a think that just flipped: the edited defaults, if it flips only through the values assumed for them.
    std::vector<Cause> defaults_behind(const Brain& brain, const RecordedThink& think, Workspace& workspace);
    /// `decide`, and then `carried`.
    Carried carry(const RecordedThink& think, std::span<const Expectation> expectations, Workspace& workspace);

    /// Whether a recorded and a new thought have the same active behaviors and targets.
    [[nodiscard]] bool agree(const Thought& recorded, const Thought& decided) const noexcept;
    /// An error if the recorded definition lacks a group: a file cannot say that a group's targets are unknown.
    Result<> check_storable() const;

private:
    struct AssumedClaim {
        BehaviorId behavior;
        std::optional<GroupId> group;
        ClaimStatus status;
        bool is_used = false; ///< In the latest think.
    };

    void map_claims(const Assumptions& assumptions);
    std::optional<MissingData> fill_recorded(const RecordedThink& think);
    std::optional<MissingData> fill(const RecordedThink& think);
    std::optional<MissingData> fill_with_placeholders(const RecordedThink& think);
    void fill_claims(const RecordedThink& think);
    [[nodiscard]] bool is_claim_known(BehaviorId behavior, std::optional<TargetId> target, const Senses& senses,
                                      const RecordedThink& think) const;
    bool try_assume_claim(const Thought& thought, Senses& senses, const RecordedThink& think);
    Thought decide_with_assumed_claims(const Brain& brain, Senses& senses, const RecordedThink& think,
                                       Workspace& workspace);
    Redecision decide_in(const Brain& brain, Senses& senses, const RecordedThink& think, Workspace& workspace);
    [[nodiscard]] bool may_agree(const Brain& brain, const RecordedThink& think, Workspace& workspace) const;
    [[nodiscard]] bool may_agree_by_claims(const Brain& brain, const Senses& senses, const RecordedThink& think,
                                           Workspace& workspace) const;
    [[nodiscard]] bool rules_out(const Brain& brain, const Senses& senses, const RecordedThink& think,
                                 Workspace& workspace) const;
    [[nodiscard]] std::optional<ClaimStatus> assumed_status(BehaviorId behavior) const;
    [[nodiscard]] Brain brain_in(const BrainState& state) const;
    PossibleStates possible_states(Brain& brain, const RecordedThink& think, const BrainState& recorded);
    Redecision decide_among(Brain& brain, const PossibleStates& states, const RecordedThink& think,
                            Workspace& workspace);
    Redecision follow(Brain& brain, const RecordedThink& think, Workspace& workspace);
    [[nodiscard]] std::optional<GroupId> unknown_group_of_a_run(const Brain& brain) const;
    void retime_waits(BrainState& state, const Brain& brain, const RecordedThink& think) const;

    void let_start(const Expectation& expectation, const Brain& brain, PossibleStates& states,
                   const RecordedThink& think, Workspace& workspace);
    Finding judge_among(const Expectation& expectation, const Brain& brain, const PossibleStates& states,
                        const RecordedThink& think, Workspace& workspace);
    Finding judge_in(const Expectation& expectation, const Brain& brain, const RecordedThink& think,
                     Workspace& workspace);
    Finding judge_by_claims(const Expectation& expectation, const Brain& brain, const Senses& senses,
                            const RecordedThink& think, Workspace& workspace);

    DefinitionPtr recorded_;
    DefinitionPtr edited_;
    InputMapping inputs_;
    Senses senses_;
    EditedDefaults defaults_;
    Unrecorded unrecorded_;
    RuleChecker rules_;
    std::unordered_map<BotId, BotPast> pasts_;
    bool has_other_steps_ = false;
    std::vector<GroupId> unknown_groups_;
    std::vector<BehaviorId> behaviors_; ///< By the slot of a recorded handle. A default handle if it is gone.
    /// By the same slot: a bit for each recorded status that an edit of the claim may have changed.
    std::vector<Mask> uncertain_claims_;
    std::vector<AssumedClaim> assumed_claims_;
};

/// The mappings to one new definition, from each recorded one that is still in use.
class DefinitionMappings {
public:
    /// The error is for an assumption that names nothing in the definition.
    static Result<DefinitionMappings> create(DefinitionPtr definition, Assumptions assumptions);

    /// Valid until the next call. Throws as `DefinitionMapping` does.
    DefinitionMapping& find_or_add(const DefinitionPtr& recorded) {
        return latest_ != nullptr && latest_->recorded() == recorded ? *latest_ : switch_to(recorded);
    }

    /// Call it when a bot is gone, or some of its thinks are.
    void forget(BotId bot);

private:
    DefinitionMappings() = default;
    DefinitionMapping& switch_to(const DefinitionPtr& recorded);

    DefinitionPtr definition_;
    Assumptions assumptions_;
    std::vector<std::unique_ptr<DefinitionMapping>> known_;
    DefinitionMapping* latest_ = nullptr;
};

/// A snapshot as a think of a recording. It refers to the snapshot.
class SnapshotThink {
public:
    /// Throws `BadResult` unless the senses and the thought are those of a think that the brain did not refuse.
    explicit SnapshotThink(const Snapshot& snapshot);

    [[nodiscard]] RecordedThink get() const {
        return {snapshot_.before, snapshot_.now, snapshot_.senses, thought_, false, 0};
    }

private:
    const Snapshot& snapshot_;
    Thought thought_;
};

} // namespace reckon::detail
