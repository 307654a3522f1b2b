#pragma once

#include <reckon/brain.hpp>
#include <reckon/carry.hpp>
#include <reckon/types/recording_stream.hpp>

#include "regression/bot_past.hpp"

#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

namespace reckon::detail {

/// A recorded think, decided again.
struct Redecision {
    Thought thought;
    std::optional<Lack> lack{}; ///< Set if it is undecidable. The thought then means nothing.
};

/// How the thinks of one recorded definition are decided under a new one.
///
/// What the recorded definition may lack becomes a lazy input, so the core itself finds out whether a decision depends
/// on it. A group that it lacks gets one stand-in target, of which nothing is known. Where the state is
/// not known, the think is decided in each state that is possible.
class Crossing {
public:
    /// Throws `BadResult` if the new definition has no room for a stand-in.
    Crossing(DefinitionPtr recorded, const DefinitionPtr& wanted, const Assumptions& assumptions);
    Crossing(const Crossing&) = delete;
    Crossing& operator=(const Crossing&) = delete;
    ~Crossing() = default;

    [[nodiscard]] const DefinitionPtr& recorded() const noexcept { return recorded_; }
    /// The wanted definition, or a lazier copy of it.
    [[nodiscard]] const DefinitionPtr& definition() const noexcept { return senses_.definition(); }

    /// Whether `decide` changes the brain that it is given, and learns from each of a bot's thinks for the next.
    [[nodiscard]] bool follows_bots() const noexcept { return !unrecorded_.empty(); }
    /// The bot's next think is then judged by itself.
    void forget(BotId bot) { pasts_.erase(bot); }

    /// `brain` is the think's, bound to `definition()`. What is known or assumed of its state is added to it.
    Redecision decide(Brain& brain, const RecordedThink& think, Workspace& workspace);
    /// The think that was just decided, as a snapshot.
    Carried carried(Brain brain, const RecordedThink& think, const Redecision& decided);
    /// `decide`, and then `carried`.
    Carried carry(const RecordedThink& think, Workspace& workspace);

    /// Whether a recorded and a new thought have the same active behaviors and targets.
    [[nodiscard]] bool agree(const Thought& recorded, const Thought& decided) const noexcept;
    /// An error if the recorded definition lacks a group: a file cannot say that a group's targets are unknown.
    Result<> check_storable() const;

private:
    template <class Id> struct Value {
        Id input;
        std::optional<std::size_t> from; ///< Its position in the recorded definition.
        float otherwise;                 ///< Assumed, or not asked.
    };

    struct Group {
        GroupId group;
        std::size_t from;
        std::vector<Value<TargetInputId>> values;
    };

    struct AssumedClaim {
        BehaviorId behavior;
        std::optional<GroupId> group;
        ClaimStatus status;
    };

    void map_claims(const Assumptions& assumptions);
    void map_inputs(const Assumptions& assumptions);
    void map_group(GroupId group, const Assumptions& assumptions);
    void map_values(const Senses& recorded);
    void fill(const RecordedThink& think);
    void fill_claims(const RecordedThink& think);
    [[nodiscard]] bool is_claim_known(BehaviorId behavior, std::optional<TargetId> target,
                                      const RecordedThink& think) const;
    [[nodiscard]] Lack lack_of(const Question& question) const;
    Redecision decide_in(const Brain& brain, const RecordedThink& think, Workspace& workspace) const;
    Redecision follow(Brain& brain, const RecordedThink& think, Workspace& workspace);
    [[nodiscard]] std::optional<GroupId> unknown_group_of_a_run(const Brain& brain) const;

    DefinitionPtr recorded_;
    Senses senses_;
    Unrecorded unrecorded_;
    std::unordered_map<BotId, BotPast> pasts_;
    bool has_same_inputs_ = false;
    std::vector<Value<InputId>> own_;
    std::vector<Group> groups_;
    std::vector<GroupId> unknown_groups_;
    std::vector<BehaviorId> behaviors_; ///< By the slot of a recorded handle. A default handle if it is gone.
    /// By the same slot: the recorded status that a changed `limit` puts in doubt.
    std::vector<std::optional<ClaimStatus>> doubted_claims_;
    std::vector<AssumedClaim> assumed_claims_;
};

/// The crossings to one definition from all that are still in use.
class Crossings {
public:
    /// The error is for an assumption that names nothing in the definition.
    static Result<Crossings> create(DefinitionPtr definition, Assumptions assumptions);

    /// Valid until the next call. Throws as `Crossing` does.
    Crossing& from(const DefinitionPtr& recorded) {
        return latest_ != nullptr && latest_->recorded() == recorded ? *latest_ : find(recorded);
    }

    /// Call it when a bot is gone, or some of its thinks are.
    void forget(BotId bot);

private:
    Crossings() = default;
    Crossing& find(const DefinitionPtr& recorded);

    DefinitionPtr definition_;
    Assumptions assumptions_;
    std::vector<std::unique_ptr<Crossing>> known_;
    Crossing* latest_ = nullptr;
};

/// A snapshot as a think of a recording. It refers to the snapshot.
class SnapshotThink {
public:
    /// Throws `BadResult` unless the senses and the thought are those of a think that the brain did not refuse.
    explicit SnapshotThink(const Snapshot& snapshot);

    [[nodiscard]] RecordedThink get() const {
        return {snapshot_.before, snapshot_.now, snapshot_.senses, thought_, nullptr, 0};
    }

private:
    const Snapshot& snapshot_;
    Thought thought_;
};

} // namespace reckon::detail
