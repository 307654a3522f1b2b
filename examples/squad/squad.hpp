#pragma once

#include <reckon/reckon.hpp>

#include "common/target_memory.hpp"
#include "game.hpp"

#include <cstddef>
#include <map>
#include <random>

namespace squad {

struct Personality {
    float aggression = 0;
    float retreat_health = 0;
    bool can_gun = false;
    bool can_hack = false;
    bool is_ace = false;
};

inline constexpr Personality newbie{.aggression = 0.4F, .retreat_health = 50};
inline constexpr Personality veteran{.aggression = 0.7F, .retreat_health = 25, .can_gun = true};
inline constexpr Personality ace{.aggression = 1, .retreat_health = 10, .can_hack = true, .is_ace = true};

struct Soldier {
    reckon::Brain brain;
    Personality personality;
    Point position{};
    float facing = 0; ///< In degrees from the x axis.
    float health = 100;
    examples::TargetMemory memory{};
    reckon::TargetId shooting_at = 0;
    int unconfirmed_shots = 0;
    reckon::Time next_shot{};
    reckon::Time celebrating_until{};
};

/// Connects the game to squad.toml, and runs one faction's bots.
class Host {
public:
    static constexpr reckon::Duration tick_length{100};

    /// The world and the workspace outlive the host. Throws `reckon::BadResult` if the definition lacks a name.
    Host(reckon::DefinitionPtr definition, World& world, reckon::Workspace& workspace, std::uint32_t seed = 0);

    /// Ids count from 1.
    Soldier& spawn(const Personality& personality);
    /// Adds or removes bots, so that the faction has 100 with these players.
    void backfill(std::size_t players);

    /// Call it every `tick_length`.
    void tick(reckon::Time now);

    // The game's events.
    void on_hit(reckon::BotId victim, reckon::TargetId attacker, float damage, reckon::Time now);
    void on_capture(reckon::Time now);

    std::map<reckon::BotId, Soldier>& soldiers() { return soldiers_; }

private:
    void look_around(Soldier& soldier, reckon::Time now) const;
    void sense(const Soldier& soldier, reckon::Time now);
    /// Does one tick of a decision, and says whether it is done.
    bool act(Soldier& soldier, const reckon::Decision& decision, reckon::Time now);
    bool shoot(Soldier& soldier, reckon::TargetId target, reckon::Time now);

    reckon::DefinitionPtr definition_;
    World& world_;
    reckon::Workspace& workspace_;
    std::uint32_t seed_;
    std::mt19937 random_{seed_};
    reckon::Senses senses_{definition_};
    reckon::Squad squad_{definition_};
    std::map<reckon::BotId, Soldier> soldiers_;
    reckon::BotId last_id_ = 0;

    reckon::InputId health_ = definition_->input("health").value();
    reckon::InputId order_ = definition_->input("order").value();
    reckon::InputId at_objective_ = definition_->input("at_objective").value();
    reckon::InputId at_base_ = definition_->input("at_base").value();
    reckon::InputId base_threatened_ = definition_->input("base_threatened").value();
    reckon::InputId objective_open_ = definition_->input("objective_open").value();
    reckon::InputId celebrating_ = definition_->input("celebrating").value();
    reckon::InputId aggression_ = definition_->input("aggression").value();
    reckon::InputId retreat_health_ = definition_->input("retreat_health").value();
    reckon::InputId can_gun_ = definition_->input("can_gun").value();
    reckon::InputId can_hack_ = definition_->input("can_hack").value();
    reckon::InputId is_ace_ = definition_->input("is_ace").value();
    reckon::GroupId enemies_ = definition_->group("enemies").value();
    reckon::TargetInputId enemy_distance_ = definition_->input(enemies_, "distance").value();
    reckon::TargetInputId spotted_ = definition_->input(enemies_, "spotted").value();
    reckon::TargetInputId unconfirmed_shots_ = definition_->input(enemies_, "unconfirmed_shots").value();
    reckon::GroupId calls_ = definition_->group("calls").value();
    reckon::TargetInputId call_distance_ = definition_->input(calls_, "distance").value();
    reckon::TargetInputId needs_gunner_ = definition_->input(calls_, "needs_gunner").value();
    reckon::TargetInputId needs_hacker_ = definition_->input(calls_, "needs_hacker").value();

    reckon::TypeId retreat_ = definition_->type("retreat").value();
    reckon::TypeId order_defense_ = definition_->type("order_defense").value();
    reckon::TypeId order_attack_ = definition_->type("order_attack").value();
    reckon::TypeId advance_ = definition_->type("advance").value();
    reckon::TypeId fall_back_ = definition_->type("fall_back").value();
    reckon::TypeId engage_ = definition_->type("engage").value();
    reckon::TypeId give_up_ = definition_->type("give_up").value();
    reckon::TypeId answer_call_ = definition_->type("answer_call").value();
    reckon::TypeId cheer_ = definition_->type("cheer").value();
};

} // namespace squad
