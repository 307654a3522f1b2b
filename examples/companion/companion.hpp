#pragma once

#include <reckon/profile.hpp>
#include <reckon/reckon.hpp>

#include "companion_bindings.hpp"

#include <cstdint>
#include <map>
#include <optional>

namespace companion {

// The game, cut down to a road. Positions are yards along it.

inline constexpr reckon::BotId player = 1000;

struct Enemy {
    float position = 0;
    float health = 100;
    float facing = -1; ///< 1 up the road, -1 down it.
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

using Quest = ai::QuestValue;

struct Bot {
    reckon::Brain brain;
    float position = 0;
    float health = 100;
    float bags = 0;
    std::optional<reckon::BotId> leader = player; ///< None outside a party.
    bool may_gather_in_combat = false;
    std::optional<reckon::TargetId> ordered_herb{};
    int overruled = 0;
    std::optional<reckon::TargetId> target{};
    Quest quest = Quest::none;
    float quest_work_left = 0; ///< Seconds.
    std::map<reckon::BehaviorId, reckon::Duration> since_update{};
};

/// The player sends a bot that is fighting to a herb.
inline void overrule(Bot& bot, reckon::TargetId herb) {
    bot.ordered_herb = herb;
    ++bot.overruled;
}

/// Connects the game to companion.toml. Keep one for each map, and run all of its bots through it.
class Host {
public:
    /// The workspace outlives the host. Throws `reckon::BadResult` if the definition lacks a name that the game uses.
    Host(reckon::DefinitionPtr definition, reckon::Workspace& workspace);

    [[nodiscard]] Bot spawn(reckon::BotId id, reckon::KindId role) const;
    [[nodiscard]] const ai::Bindings& bindings() const { return bindings_; }

    /// One tick of one bot: sense, think, act. `diff` is the milliseconds by which `world.now` has just moved.
    reckon::Thought update(Bot& bot, World& world, std::uint32_t diff);

    // Changes for one bot. The others keep the definition's rules.
    void set_in_safe_zone(Bot& bot, bool safe) const;
    void allow_gathering_in_combat(Bot& bot, bool allowed) const;

    /// It times every action. Make it the workspace's observer to count starts and verdicts too.
    reckon::Profile& profile() { return profile_; }

private:
    void sense(const Bot& bot, const World& world);
    void carry_out(Bot& bot, World& world, const reckon::Decision& decision, reckon::Duration diff);

    reckon::DefinitionPtr definition_;
    ai::Bindings bindings_ = ai::bind(definition_).value();
    reckon::Workspace& workspace_;
    reckon::Senses senses_{definition_};
    reckon::Profile profile_;
    reckon::ParamId interval_ = definition_->param("interval").value();
};

} // namespace companion
