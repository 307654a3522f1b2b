#pragma once

#include <reckon/profile.hpp>
#include <reckon/reckon.hpp>

#include <cstdint>
#include <map>
#include <optional>

namespace companion {

// The game, cut down to a road. Positions are yards along it.

struct Enemy {
    float position = 0;
    float health = 100;
};

struct Herb {
    float position = 0;
    bool reachable = true;
};

struct World {
    reckon::Time now{};
    float leader = 0;
    std::optional<reckon::TargetId> leaders_target{};
    std::map<reckon::TargetId, Enemy> enemies{}; ///< Those that fight the party.
    std::map<reckon::TargetId, Herb> herbs{};
};

enum class Quest : std::uint8_t { none, offered, accepted, complete };

struct Bot {
    reckon::Brain brain;
    float position = 0;
    float health = 100;
    float bags = 0;
    bool in_group = true;
    bool is_leader = false;
    bool may_gather_in_combat = false;
    std::optional<reckon::TargetId> target{};
    Quest quest = Quest::none;
    float quest_work_left = 0; ///< Seconds.
};

/// Connects the game to companion.toml. Keep one for each map, and run all of its bots through it.
class Host {
public:
    /// The workspace outlives the host. Throws `reckon::BadResult` if the definition lacks a name that the game uses.
    Host(reckon::DefinitionPtr definition, reckon::Workspace& workspace);

    [[nodiscard]] Bot spawn(reckon::BotId id) const { return {.brain = {definition_, id}}; }

    /// One tick of one bot: sense, think, act. `diff` is the milliseconds by which `world.now` has just moved.
    reckon::Thought update(Bot& bot, World& world, std::uint32_t diff);

    // Changes for one bot. The others keep the definition's rules.
    void set_in_safe_zone(Bot& bot, bool safe) const;
    void allow_gathering_in_combat(Bot& bot, bool allowed) const;

    /// It times every action. Make it the workspace's observer to count starts and verdicts too.
    reckon::Profile& profile() { return profile_; }

private:
    void sense(const Bot& bot, const World& world);

    reckon::DefinitionPtr definition_;
    reckon::Workspace& workspace_;
    reckon::Senses senses_{definition_};
    reckon::Profile profile_;

    /// Does one tick of a decision. True once it is done.
    using Action = bool (*)(Bot& bot, World& world, reckon::TargetId target, float seconds);
    std::map<reckon::TypeId, Action> actions_;

    // Names become handles once.
    reckon::InputId health_ = definition_->input("health").value();
    reckon::InputId in_combat_ = definition_->input("in_combat").value();
    reckon::InputId has_target_ = definition_->input("has_target").value();
    reckon::InputId in_group_ = definition_->input("in_group").value();
    reckon::InputId is_leader_ = definition_->input("is_leader").value();
    reckon::InputId leader_distance_ = definition_->input("leader_distance").value();
    reckon::InputId bags_ = definition_->input("bags").value();
    reckon::InputId quest_ = definition_->input("quest").value();
    reckon::GroupId enemies_ = definition_->group("enemies").value();
    reckon::TargetInputId enemy_distance_ = definition_->input(enemies_, "distance").value();
    reckon::TargetInputId enemy_health_ = definition_->input(enemies_, "health").value();
    reckon::TargetInputId selected_ = definition_->input(enemies_, "selected").value();
    reckon::TargetInputId leaders_target_ = definition_->input(enemies_, "leaders_target").value();
    reckon::GroupId herbs_ = definition_->group("herbs").value();
    reckon::TargetInputId herb_distance_ = definition_->input(herbs_, "distance").value();
};

} // namespace companion
