#pragma once

#include <reckon/reckon.hpp>

#include "game.hpp"
#include "resident_bindings.hpp"

#include <functional>
#include <map>
#include <optional>
#include <string>

namespace resident {

struct Death {
    std::optional<reckon::TargetId> map{}; ///< None if it has never died.
    reckon::MapPosition position{};
    reckon::Time time{};
    bool by_player = false;
};

/// What a bot remembers beyond its brains' own histories.
struct Memory {
    reckon::Time last_progress{}; ///< Its latest hit, or its arrival on this map.
    std::map<reckon::TargetId, reckon::Time> hit_by{};
    Death death{};
};

struct Mind {
    reckon::Brain brain;
    reckon::FaultGuard guard{20};
};

struct Bot {
    Character character;
    Mind fighter;
    Mind navigator;
    Memory memory{};

    // These are not saved.
    std::optional<reckon::TargetId> target{};
    float target_health = 0;
    reckon::MapPosition target_position{};
    Items drops{};
    std::optional<reckon::Time> invited_until{};
    reckon::Time plan_began{}; ///< When the navigator last started a decision.
};

/// One bot's row in the database.
struct SavedBot {
    reckon::BotId id = 0;
    Character character{};
    std::string fighter{}; ///< A blob.
    std::string navigator{};
    Memory memory{};
    reckon::Time saved_at{};
};

/// The scheduler and a recording know a brain by its id, so each mind has its own.
constexpr reckon::BotId fighter_id(reckon::BotId bot) {
    return bot * 2;
}
constexpr reckon::BotId navigator_id(reckon::BotId bot) {
    return bot * 2 + 1;
}

/// Connects the game to resident.toml, and runs one server's bots. Its functions throw `reckon::BadResult`.
class Host {
public:
    /// The workspace outlives the host.
    Host(reckon::DefinitionPtr definition, Maps maps, reckon::Workspace& workspace);

    Bot& spawn(reckon::BotId id, const Character& character, reckon::Time now);
    /// Runs the minds that are due.
    void tick(reckon::Time now);
    /// The bot comes back to life at home.
    void on_death(reckon::BotId id, bool by_player, reckon::Time now);

    [[nodiscard]] SavedBot save(reckon::BotId id, reckon::Time now) const;
    /// `now` is on the new clock, and `away` is how long the server was down. A bad blob adds no bot.
    Bot& wake(const SavedBot& saved, reckon::Time now, reckon::Duration away);

    /// Told of each tick that threw.
    std::function<void(reckon::BotId, const reckon::Fault&)> on_fault;

private:
    Bot& add(reckon::BotId id, Bot bot, reckon::Time now);
    void sense_self(const Bot& bot, reckon::Time now);
    reckon::Thought think(const Bot& bot, Mind& mind, reckon::Time now);
    void fight(Bot& bot, reckon::Time now);
    void navigate(Bot& bot, reckon::Time now);
    void carry_out(Bot& bot, Mind& mind, reckon::Time now) const;

    reckon::DefinitionPtr definition_;
    ai::Bindings bindings_ = ai::bind(definition_).value();
    Maps maps_;
    reckon::Workspace& workspace_;
    reckon::Senses senses_{definition_};
    reckon::Scheduler scheduler_;
    std::map<reckon::BotId, Bot> bots_;
};

} // namespace resident
