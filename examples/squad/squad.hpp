#pragma once

#include <reckon/reckon.hpp>

#include "common/target_memory.hpp"
#include "game.hpp"
#include "squad_bindings.hpp"

#include <cstddef>
#include <map>
#include <optional>
#include <random>

namespace squad {

struct Soldier {
    reckon::Brain brain;
    Point position{};
    float facing = 0; ///< In degrees from the x axis.
    float health = 100;
    examples::TargetMemory memory{};
    reckon::TargetId shooting_at = 0;
    int unconfirmed_shots = 0;
    reckon::Time next_shot{};
    reckon::Time celebrating_until{};
    float misses_due = 0;    ///< Each shot adds its chance to miss, and a whole one is a miss.
    float next_sidestep = 1; ///< Meters to the left.
    std::optional<reckon::TargetId> killer{};
    reckon::Time died_at{};
    Point grave{};
};

/// A bot has one call at a time.
constexpr reckon::TargetId call_id(reckon::BotId caller) {
    return 1'000'000 + caller;
}

/// Connects the game to squad.toml, and runs one faction's bots.
class Host {
public:
    static constexpr reckon::Duration tick_length{100};

    /// The world and the workspace outlive the host. Throws `reckon::BadResult` if the definition lacks a name.
    Host(reckon::DefinitionPtr definition, World& world, reckon::Workspace& workspace, std::uint32_t seed = 0);

    /// Ids count from 1.
    Soldier& spawn(reckon::KindId kind);
    /// Adds or removes bots, so that the faction has 100 with these players.
    void backfill(std::size_t players);

    /// Call it every `tick_length`.
    void tick(reckon::Time now);

    // The game's events.
    void on_hit(reckon::BotId victim, reckon::TargetId attacker, float damage, reckon::Time now);
    void on_respawn(reckon::BotId id);
    void on_capture(reckon::Time now);

    std::map<reckon::BotId, Soldier>& soldiers() { return soldiers_; }
    [[nodiscard]] const ai::Bindings& bindings() const { return bindings_; }

private:
    void look_around(Soldier& soldier, reckon::Time now) const;
    void sense(const Soldier& soldier, reckon::Time now);
    /// Does one tick of a decision, and says whether it is done.
    bool act(Soldier& soldier, const reckon::Decision& decision, reckon::Time now);
    bool shoot(Soldier& soldier, const ai::ShootAction& shot, reckon::Time now);

    reckon::DefinitionPtr definition_;
    ai::Bindings bindings_ = ai::bind(definition_).value();
    World& world_;
    reckon::Workspace& workspace_;
    std::uint32_t seed_;
    std::mt19937 random_{seed_};
    reckon::Senses senses_{definition_};
    reckon::Squad squad_{definition_};
    std::map<reckon::BotId, Soldier> soldiers_;
    reckon::BotId last_id_ = 0;
};

} // namespace squad
