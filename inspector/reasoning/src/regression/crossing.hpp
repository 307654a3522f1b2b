#pragma once

#include <reckon/brain.hpp>
#include <reckon/carry.hpp>

#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace reckon::detail {

/// How the thinks of one recorded definition are decided under a new one.
///
/// What the recorded definition may lack becomes a lazy input, so the core itself finds out whether a decision depends
/// on it. A group that it lacks gets one stand-in target, of which nothing is known.
class Crossing {
public:
    /// Throws `BadResult` if the new definition has no room for a stand-in.
    Crossing(DefinitionPtr recorded, const DefinitionPtr& wanted, const Assumptions& assumptions);

    [[nodiscard]] const DefinitionPtr& recorded() const noexcept { return recorded_; }
    /// The wanted definition, or a lazier copy of it.
    [[nodiscard]] const DefinitionPtr& definition() const noexcept { return senses_.definition(); }

    /// `brain` is of `definition()`, and `senses` are the recorded ones.
    Thought decide(const Brain& brain, Time now, const Senses& senses, Workspace& workspace);
    /// A recorded moment, carried over whole and decided.
    Carried carry(const Brain& before, Time now, const Senses& senses, Workspace& workspace);

    /// Whether a recorded and a new thought have the same active behaviors and targets.
    [[nodiscard]] bool agree(const Thought& recorded, const Thought& decided) const noexcept;
    /// What a thought that was refused as unanswered lacks, as a key of `Assumptions`.
    [[nodiscard]] std::string lacking(const Thought& refused) const;
    /// A warning if the new definition reads stops that the recorded one may have let expire.
    [[nodiscard]] std::optional<std::string> forgotten_history() const;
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

    void map_inputs(const Assumptions& assumptions);
    void map_group(GroupId group, const Assumptions& assumptions);
    void map_values(const Senses& recorded);
    void fill(const Senses& recorded);
    [[nodiscard]] std::optional<GroupId> unknown_group_of_a_run(const Brain& brain) const;

    DefinitionPtr recorded_;
    Senses senses_;
    bool has_same_inputs_ = false;
    std::vector<Value<InputId>> own_;
    std::vector<Group> groups_;
    std::vector<GroupId> unknown_groups_;
    std::vector<BehaviorId> behaviors_; ///< By the slot of a recorded handle. A default handle if it is gone.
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

private:
    Crossings() = default;
    Crossing& find(const DefinitionPtr& recorded);

    DefinitionPtr definition_;
    Assumptions assumptions_;
    std::vector<std::unique_ptr<Crossing>> known_;
    Crossing* latest_ = nullptr;
};

/// Throws `BadResult` unless the senses and the thought are those of a think that the brain did not refuse.
void check_whole(const Snapshot& snapshot);

} // namespace reckon::detail
