#include "resident.hpp"

#include <algorithm>
#include <iostream>
#include <utility>

namespace resident {
namespace {

using namespace std::chrono_literals;

void arrive(Bot& bot, reckon::TargetId map, reckon::Time now) {
    bot.character.map = map;
    bot.character.position = {};
    bot.target.reset();
    bot.drops.clear();
    bot.memory.last_progress = now;
}

/// The guard has reset the mind that kept failing. The other, and the game's side of the bot, start afresh too.
void reset(Bot& bot, reckon::Time now) {
    for (Mind* mind : {&bot.fighter, &bot.navigator}) {
        static_cast<void>(mind->brain.reset(now)); // No action here needs cancelling.
        mind->guard.clear();
    }
    bot.memory = {};
    arrive(bot, home, now);
}

/// One tick of each type of behavior, which says whether it is done.
struct Actions {
    Bot& bot;
    const Maps& maps;
    reckon::Time now;
    Character& character = bot.character;

    [[nodiscard]] const Map& map() const { return maps.at(character.map); }

    bool operator()(const ai::StrikeBackAction&) const { return true; }

    bool operator()(const ai::BuffAction&) const {
        character.buffed = character.buff_works;
        return true;
    }

    bool operator()(const ai::PickMonsterAction& pick) const {
        const Monster& monster = map().monsters.at(pick.target);
        bot.target = pick.target;
        bot.target_health = monster.health;
        bot.target_position = {character.position.x + monster.distance, character.position.y};
        return true;
    }

    bool operator()(const ai::AttackAction& attack) const {
        bot.memory.last_progress = now;
        bot.target_health -= character.skills.at(attack.target).damage + character.weapon.value_or(Item{}).power;
        if (bot.target && bot.target_health <= 0) {
            if (const std::optional<Item>& drop = map().monsters.at(*bot.target).drop) {
                stow(bot.drops, *drop);
            }
            bot.target.reset();
        }
        return true;
    }

    bool operator()(const ai::KeepDistanceAction& go) const { return walk(character.position, go.position, 2); }
    bool operator()(const ai::WalkToGraveAction&) const {
        return walk(character.position, bot.memory.death.position, 2);
    }

    bool operator()(const ai::PickUpAction& pick) const {
        stow(character.bag, take(bot.drops, pick.target));
        return true;
    }

    bool operator()(const ai::UnequipAction&) const {
        if (const std::optional<Item> weapon = std::exchange(character.weapon, {})) {
            stow(character.bag, *weapon);
        }
        return true;
    }

    bool operator()(const ai::EquipAction& equip) const {
        if (character.bag.at(equip.target).cursed) {
            bot.fighter.brain.finish(equip.decision, reckon::Outcome::failed, now);
            return false;
        }
        character.weapon = take(character.bag, equip.target);
        return true;
    }

    bool operator()(const ai::WalkToMerchantAction& go) const {
        const auto merchant = map().merchants.find(go.target);
        return merchant != map().merchants.end() && now - bot.plan_began >= merchant->second.walk;
    }

    bool operator()(const ai::SellLootAction&) const {
        for (const auto& [id, item] : std::exchange(character.bag, {})) {
            character.money += item.price * item.count;
        }
        return true;
    }

    bool operator()(const ai::BuyPotionsAction& buy) const {
        if (const std::optional<int> price = map().merchants.at(buy.target).potion_price) {
            const int count = std::min(20 - character.potions, character.money / *price);
            character.potions += count;
            character.money -= count * *price;
        }
        return true;
    }

    bool operator()(const ai::AcceptInvitationAction&) const {
        character.in_party = true;
        bot.invited_until.reset();
        return true;
    }

    bool operator()(const ai::LeavePartyAction&) const {
        character.in_party = false;
        return true;
    }

    bool operator()(const ai::TravelAction& travel) const { return go_to(travel.target); }
    bool operator()(const ai::WarpBackAction& warp) const { return go_to(warp.target); }

    /// With no map it walks home, for nothing.
    [[nodiscard]] bool go_to(std::optional<reckon::TargetId> map) const {
        character.money -= map ? maps.at(*map).fare : 0;
        arrive(bot, map.value_or(home), now);
        return true;
    }
};

} // namespace

Host::Host(reckon::DefinitionPtr definition, Maps maps, reckon::Workspace& workspace)
    : definition_(std::move(definition)), maps_(std::move(maps)), workspace_(workspace) {}

Bot& Host::spawn(reckon::BotId id, const Character& character, reckon::Time now) {
    Bot bot{character, {{definition_, fighter_id(id)}}, {{definition_, navigator_id(id)}}, {.last_progress = now}};
    bot.fighter.brain.set_kind(character.is_caster ? bindings_.kinds.caster : bindings_.kinds.fighter).value();
    bot.navigator.brain.set_kind(bindings_.kinds.navigator).value();
    return add(id, std::move(bot), now);
}

Bot& Host::add(reckon::BotId id, Bot bot, reckon::Time now) {
    scheduler_.add(fighter_id(id), 500ms, now).value();
    scheduler_.add(navigator_id(id), 1s, now).value();
    return bots_.emplace(id, std::move(bot)).first->second;
}

void Host::tick(reckon::Time now) {
    for (const reckon::BotId due : scheduler_.due(now)) {
        const reckon::BotId id = due / 2;
        Bot& bot = bots_.at(id);
        const bool fights = due == fighter_id(id);
        Mind& mind = fights ? bot.fighter : bot.navigator;
        const auto fault = mind.guard.run(mind.brain, now, [&] { fights ? fight(bot, now) : navigate(bot, now); });
        if (fault && fault->reset) {
            reset(bot, now);
        }
        if (fault && on_fault) {
            on_fault(id, *fault);
        }
    }
}

void Host::on_death(reckon::BotId id, bool by_player, reckon::Time now) {
    Bot& bot = bots_.at(id);
    bot.memory.death = {bot.character.map, bot.character.position, now, by_player};
    static_cast<void>(bot.navigator.brain.stop_all(now)); // Its errand was on that map.
    arrive(bot, home, now);
}

/// Both minds get all of these, since a think needs every input that has no default. Each then adds its own targets.
void Host::sense_self(const Bot& bot, reckon::Time now) {
    const Character& character = bot.character;
    bindings_.fill(senses_, {.at_home = character.map == home,
                             .buffed = character.buffed,
                             .death_map = bot.memory.death.map,
                             .dry_spell = now - bot.memory.last_progress,
                             .has_target = bot.target.has_value(),
                             .in_party = character.in_party,
                             .invited = now < bot.invited_until,
                             .killed_by_player = bot.memory.death.by_player,
                             .level = character.level,
                             .map_level = maps_.at(character.map).level,
                             .max_health = character.max_health,
                             .money = character.money,
                             .potions = character.potions,
                             .prey_distance = distance(character.position, bot.target_position),
                             .since_death = now - bot.memory.death.time,
                             .weapon_power = character.weapon.value_or(Item{}).power});
    for (const auto& [id, item] : character.bag) {
        bindings_.add_bag(senses_, id, {.count = item.count, .level = item.level, .power = item.power});
    }
}

reckon::Thought Host::think(const Bot& bot, Mind& mind, reckon::Time now) {
    const auto is_walkable = [&](ai::SpotsWalkableQuestion spot) {
        return distance({}, spot.position) <= maps_.at(bot.character.map).radius;
    };
    const reckon::Thought thought = bindings_.think(mind.brain, now, senses_, workspace_, is_walkable);
    if (!thought) {
        std::cerr << describe_refusal(thought, *definition_) << '\n';
    }
    return thought;
}

void Host::fight(Bot& bot, reckon::Time now) {
    if (!bot.character.in_event) {
        carry_out(bot, bot.navigator, now);
    }
    walk(bot.target_position, bot.character.position, 0.5F); // Its prey comes for it.
    sense_self(bot, now);
    for (const auto& [id, monster] : maps_.at(bot.character.map).monsters) {
        bindings_.add_monsters(senses_, id, {.distance = monster.distance, .hit = monster.hit, .level = monster.level});
    }
    if (bot.target && bot.character.is_caster) {
        bindings_.add_spots(senses_, bot.character.position, bot.fighter.brain, [&](reckon::MapPosition spot) {
            return ai::SpotsInputs{.prey_distance = distance(spot, bot.target_position)};
        });
    }
    for (const auto& [id, item] : bot.drops) {
        bindings_.add_drops(senses_, id, {.level = item.level, .power = item.power, .price = item.price});
    }
    for (const auto& [id, skill] : bot.character.skills) {
        bindings_.add_skills(senses_, id, {.damage = skill.damage, .reach = skill.reach});
    }
    std::erase_if(bot.memory.hit_by, [&](const auto& attack) { return now - attack.second > 1h; });
    for (const auto& [id, time] : bot.memory.hit_by) {
        bindings_.add_attackers(senses_, id, {.since_hit = now - time});
    }
    think(bot, bot.fighter, now);
    carry_out(bot, bot.fighter, now);
}

/// Only decides. The fighter's tick carries that out, so that the character never changes under a fight.
void Host::navigate(Bot& bot, reckon::Time now) {
    sense_self(bot, now);
    for (const auto& [id, map] : maps_) {
        bindings_.add_maps(senses_, id, {.entry_level = map.entry_level, .fare = map.fare, .level = map.level});
    }
    for (const auto& [id, merchant] : maps_.at(bot.character.map).merchants) {
        bindings_.add_merchants(senses_, id,
                                {.potion_price = merchant.potion_price.value_or(0),
                                 .sells_potions = merchant.potion_price.has_value(),
                                 .walk = merchant.walk});
    }
    bot.navigator.brain.set_enabled(bindings_.sets.open_world, !bot.character.in_event).value();
    // After a restart, the first think starts the saved decision again.
    if (!think(bot, bot.navigator, now).started.empty()) {
        bot.plan_began = now;
    }
}

void Host::carry_out(Bot& bot, Mind& mind, reckon::Time now) const {
    for (const reckon::Decision& decision : mind.brain.running()) {
        if (bindings_.dispatch(mind.brain, decision, Actions{bot, maps_, now})) {
            mind.brain.finish(decision, reckon::Outcome::done, now);
        }
    }
}

SavedBot Host::save(reckon::BotId id, reckon::Time now) const {
    const Bot& bot = bots_.at(id);
    return {id,
            bot.character,
            reckon::save_state(bot.fighter.brain, now),
            reckon::save_state(bot.navigator.brain, now),
            bot.memory,
            now};
}

Bot& Host::wake(const SavedBot& saved, reckon::Time now, reckon::Duration away) {
    Bot bot{saved.character, {{definition_, 0}}, {{definition_, 0}}, saved.memory};
    // The value lists what an edit of the definition has dropped since the save.
    static_cast<void>(reckon::load_state(bot.fighter.brain, saved.fighter, now, away).value());
    static_cast<void>(reckon::load_state(bot.navigator.brain, saved.navigator, now, away).value());

    // The bot's own memory moves to the new clock too. Time spent offline does not count as time without
    // progress, but it does count as time since an attack or a death.
    bot.memory.last_progress += now - saved.saved_at;
    bot.memory.death.time += now - away - saved.saved_at;
    for (auto& [attacker, time] : bot.memory.hit_by) {
        time += now - away - saved.saved_at;
    }
    return add(saved.id, std::move(bot), now);
}

} // namespace resident
