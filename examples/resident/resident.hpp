#pragma once

#include <reckon/reckon.hpp>

#include "game.hpp"

#include <functional>
#include <map>
#include <optional>
#include <string>

namespace resident {

/// What a bot remembers beyond its brains' own histories.
struct Memory {
    reckon::Time last_progress{}; ///< Its latest hit, or its arrival on this map.
    std::map<reckon::TargetId, reckon::Time> hit_by{};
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
    std::optional<reckon::Time> invited_until{};
    std::uint64_t journey = 0; ///< The run of the navigator that is being carried out.
    reckon::Time journey_began{};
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

    [[nodiscard]] SavedBot save(reckon::BotId id, reckon::Time now) const;
    /// `now` is on the new clock, and `away` is how long the server was down. A bad blob adds no bot.
    Bot& wake(const SavedBot& saved, reckon::Time now, reckon::Duration away);

    /// Told of each tick that threw.
    std::function<void(reckon::BotId, const reckon::Fault&)> on_fault;

private:
    Bot& add(reckon::BotId id, Bot bot, reckon::Time now);
    void sense_self(const Bot& bot, reckon::Time now);
    reckon::Thought think(Mind& mind, reckon::Time now);
    void fight(Bot& bot, reckon::Time now);
    void navigate(Bot& bot, reckon::Time now);
    void carry_out_journey(Bot& bot, reckon::Time now) const;

    reckon::DefinitionPtr definition_;
    Maps maps_;
    reckon::Workspace& workspace_;
    reckon::Senses senses_{definition_};
    reckon::Scheduler scheduler_;
    std::map<reckon::BotId, Bot> bots_;

    reckon::SetId combat_ = definition_->set("combat").value();
    reckon::SetId open_world_ = definition_->set("open_world").value();

    reckon::InputId has_target_ = definition_->input("has_target").value();
    reckon::InputId buffed_ = definition_->input("buffed").value();
    reckon::InputId dry_spell_ = definition_->input("dry_spell").value();
    reckon::InputId at_home_ = definition_->input("at_home").value();
    reckon::InputId money_ = definition_->input("money").value();
    reckon::InputId potions_ = definition_->input("potions").value();
    reckon::InputId potion_price_ = definition_->input("potion_price").value();
    reckon::InputId loot_ = definition_->input("loot").value();
    reckon::InputId invited_ = definition_->input("invited").value();
    reckon::InputId in_party_ = definition_->input("in_party").value();
    reckon::GroupId monsters_ = definition_->group("monsters").value();
    reckon::TargetInputId distance_ = definition_->input(monsters_, "distance").value();
    reckon::TargetInputId hit_ = definition_->input(monsters_, "hit").value();
    reckon::GroupId skills_ = definition_->group("skills").value();
    reckon::TargetInputId damage_ = definition_->input(skills_, "damage").value();
    reckon::TargetInputId reach_ = definition_->input(skills_, "reach").value();
    reckon::GroupId attackers_ = definition_->group("attackers").value();
    reckon::TargetInputId since_hit_ = definition_->input(attackers_, "since_hit").value();
    reckon::GroupId open_maps_ = definition_->group("maps").value();
    reckon::TargetInputId gain_ = definition_->input(open_maps_, "gain").value();
    reckon::TargetInputId harder_maps_ = definition_->input(open_maps_, "harder_maps").value();

    reckon::TypeId buff_ = definition_->type("buff").value();
    reckon::TypeId pick_monster_ = definition_->type("pick_monster").value();
    reckon::TypeId attack_ = definition_->type("attack").value();
    reckon::TypeId sell_loot_ = definition_->type("sell_loot").value();
    reckon::TypeId buy_potions_ = definition_->type("buy_potions").value();
    reckon::TypeId accept_invitation_ = definition_->type("accept_invitation").value();
    reckon::TypeId leave_party_ = definition_->type("leave_party").value();
    reckon::TypeId travel_ = definition_->type("travel").value();
};

} // namespace resident
