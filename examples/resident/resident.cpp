#include "resident.hpp"

#include <algorithm>
#include <iostream>
#include <utility>

namespace resident {
namespace {

using namespace std::chrono_literals;

void arrive(Bot& bot, reckon::TargetId map, reckon::Time now) {
    bot.character.map = map;
    bot.target.reset();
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

    bool operator()(const ai::StrikeBackAction&) const { return true; }

    bool operator()(const ai::BuffAction&) const {
        character.buffed = character.buff_works;
        return true;
    }

    bool operator()(const ai::PickMonsterAction& pick) const {
        bot.target = pick.target;
        bot.target_health = maps.at(character.map).monsters.at(pick.target).health;
        return true;
    }

    bool operator()(const ai::AttackAction& attack) const {
        bot.memory.last_progress = now;
        bot.target_health -= character.skills.at(attack.target).damage;
        if (bot.target_health <= 0) {
            bot.target.reset();
            ++character.loot;
        }
        return true;
    }

    bool operator()(const ai::SellLootAction& errand) const {
        if (now - bot.plan_began < errand.takes) {
            return false;
        }
        character.money += std::exchange(character.loot, 0) * 30;
        return true;
    }

    bool operator()(const ai::BuyPotionsAction& errand) const {
        if (now - bot.plan_began < errand.takes) {
            return false;
        }
        const int count = std::min(20 - character.potions, character.money / potion_price);
        character.potions += count;
        character.money -= count * potion_price;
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

    bool operator()(const ai::TravelAction& travel) const {
        character.money -= travel.target ? maps.at(*travel.target).fare : 0;
        arrive(bot, travel.target.value_or(home), now);
        return true;
    }
};

} // namespace

Host::Host(reckon::DefinitionPtr definition, Maps maps, reckon::Workspace& workspace)
    : definition_(std::move(definition)), maps_(std::move(maps)), workspace_(workspace) {}

Bot& Host::spawn(reckon::BotId id, const Character& character, reckon::Time now) {
    Bot bot{character, {{definition_, fighter_id(id)}}, {{definition_, navigator_id(id)}}, {.last_progress = now}};
    bot.fighter.brain.set_kind(bindings_.kinds.fighter).value();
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

/// Both minds get all of these, since a think needs every input that has no default. Each then adds its own targets.
void Host::sense_self(const Bot& bot, reckon::Time now) {
    const Character& character = bot.character;
    bindings_.fill(senses_, {.at_home = character.map == home,
                             .buffed = character.buffed,
                             .dry_spell = now - bot.memory.last_progress,
                             .has_target = bot.target.has_value(),
                             .in_party = character.in_party,
                             .invited = now < bot.invited_until,
                             .level = character.level,
                             .loot = character.loot,
                             .map_level = maps_.at(character.map).level,
                             .max_health = character.max_health,
                             .money = character.money,
                             .potion_price = potion_price,
                             .potions = character.potions});
}

reckon::Thought Host::think(Mind& mind, reckon::Time now) {
    const reckon::Thought thought = mind.brain.think(now, senses_, workspace_);
    if (!thought) {
        std::cerr << describe_refusal(thought, *definition_) << '\n';
    }
    return thought;
}

void Host::fight(Bot& bot, reckon::Time now) {
    if (!bot.character.in_event) {
        carry_out(bot, bot.navigator, now);
    }
    sense_self(bot, now);
    for (const auto& [id, monster] : maps_.at(bot.character.map).monsters) {
        bindings_.add_monsters(senses_, id, {.distance = monster.distance, .hit = monster.hit});
    }
    for (const auto& [id, skill] : bot.character.skills) {
        bindings_.add_skills(senses_, id, {.damage = skill.damage, .reach = skill.reach});
    }
    std::erase_if(bot.memory.hit_by, [&](const auto& attack) { return now - attack.second > 1h; });
    for (const auto& [id, time] : bot.memory.hit_by) {
        bindings_.add_attackers(senses_, id, {.since_hit = now - time});
    }
    think(bot.fighter, now);
    carry_out(bot, bot.fighter, now);
}

/// Only decides. The fighter's tick carries that out, so that the character never changes under a fight.
void Host::navigate(Bot& bot, reckon::Time now) {
    sense_self(bot, now);
    for (const auto& [id, map] : maps_) {
        bindings_.add_maps(senses_, id, {.entry_level = map.entry_level, .fare = map.fare, .level = map.level});
    }
    bot.navigator.brain.set_enabled(bindings_.sets.open_world, !bot.character.in_event).value();
    // After a restart, the first think starts the saved decision again.
    if (!think(bot.navigator, now).started.empty()) {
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
    // progress, but it does count as time since an attack.
    bot.memory.last_progress += now - saved.saved_at;
    for (auto& [attacker, time] : bot.memory.hit_by) {
        time += now - away - saved.saved_at;
    }
    return add(saved.id, std::move(bot), now);
}

} // namespace resident
