#include "resident.hpp"

#include <algorithm>
#include <iostream>
#include <utility>

namespace resident {
namespace {

using namespace std::chrono_literals;

float seconds(reckon::Duration duration) {
    return std::chrono::duration<float>{duration}.count();
}

bool may_warp(const Character& character, const Map& map) {
    return character.level >= map.entry_level && character.money >= map.fare;
}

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

} // namespace

Host::Host(reckon::DefinitionPtr definition, Maps maps, reckon::Workspace& workspace)
    : definition_(std::move(definition)), maps_(std::move(maps)), workspace_(workspace) {}

Bot& Host::spawn(reckon::BotId id, const Character& character, reckon::Time now) {
    Bot bot{character, {{definition_, fighter_id(id)}}, {{definition_, navigator_id(id)}}, {.last_progress = now}};
    bot.fighter.brain.set_enabled(combat_, true).value();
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
    senses_.clear();
    senses_.set(has_target_, bot.target.has_value());
    senses_.set(buffed_, character.buffed);
    senses_.set(dry_spell_, seconds(now - bot.memory.last_progress));
    senses_.set(at_home_, character.map == home);
    senses_.set(money_, character.money);
    senses_.set(potions_, character.potions);
    senses_.set(potion_price_, potion_price);
    senses_.set(loot_, character.loot);
    senses_.set(invited_, now < bot.invited_until);
    senses_.set(in_party_, character.in_party);
}

reckon::Thought Host::think(Mind& mind, reckon::Time now) {
    const reckon::Thought thought = mind.brain.think(now, senses_, workspace_);
    if (!thought) {
        std::cerr << describe_refusal(thought, *definition_) << '\n';
    }
    return thought;
}

void Host::fight(Bot& bot, reckon::Time now) {
    carry_out_journey(bot, now);

    Character& character = bot.character;
    sense_self(bot, now);
    for (const auto& [id, monster] : maps_.at(character.map).monsters) {
        senses_.add_target(monsters_, id)
            .set(distance_, monster.distance)
            .set(hit_, monster.hit / character.max_health);
    }
    for (const auto& [id, skill] : character.skills) {
        senses_.add_target(skills_, id).set(damage_, skill.damage).set(reach_, skill.reach);
    }
    std::erase_if(bot.memory.hit_by, [&](const auto& attack) { return now - attack.second > 1h; });
    for (const auto& [id, time] : bot.memory.hit_by) {
        senses_.add_target(attackers_, id).set(since_hit_, seconds(now - time));
    }

    // Each of the fighter's actions takes one tick.
    for (const reckon::Decision& decision : think(bot.fighter, now).started) {
        if (decision.type == buff_) {
            character.buffed = character.buff_works;
        } else if (decision.type == pick_monster_) {
            bot.target = decision.target;
            bot.target_health = maps_.at(character.map).monsters.at(*decision.target).health;
        } else if (decision.type == attack_) {
            bot.memory.last_progress = now;
            bot.target_health -= character.skills.at(*decision.target).damage;
            if (bot.target_health <= 0) {
                bot.target.reset();
                ++character.loot;
            }
        }
        bot.fighter.brain.finish(decision, reckon::Outcome::done, now);
    }
}

/// Only decides. It leaves the character alone, so that it never changes under a fight.
void Host::navigate(Bot& bot, reckon::Time now) {
    const Character& character = bot.character;
    sense_self(bot, now);
    for (const auto& [id, map] : maps_) {
        const auto is_harder = [&character, level = map.level](const auto& other) {
            return may_warp(character, other.second) && other.second.level > level;
        };
        if (may_warp(character, map)) {
            senses_.add_target(open_maps_, id)
                .set(gain_, map.level - maps_.at(character.map).level)
                .set(harder_maps_, std::count_if(maps_.begin(), maps_.end(), is_harder));
        }
    }
    bot.navigator.brain.set_enabled(open_world_, !character.in_event).value();
    // After a restart, the first think starts the saved journey again.
    for (const reckon::Decision& decision : think(bot.navigator, now).started) {
        bot.journey = decision.run;
        bot.journey_began = now;
    }
}

/// Does what the navigator has decided, in the fighter's tick.
void Host::carry_out_journey(Bot& bot, reckon::Time now) const {
    Character& character = bot.character;
    for (const reckon::Decision& decision : bot.navigator.brain.running()) {
        const bool is_errand = decision.type == sell_loot_ || decision.type == buy_potions_;
        if (decision.run != bot.journey || character.in_event || (is_errand && now - bot.journey_began < 20s)) {
            continue;
        }
        if (decision.type == sell_loot_) {
            character.money += std::exchange(character.loot, 0) * 30;
        } else if (decision.type == buy_potions_) {
            const int count = std::min(20 - character.potions, character.money / potion_price);
            character.potions += count;
            character.money -= count * potion_price;
        } else if (decision.type == accept_invitation_ || decision.type == leave_party_) {
            character.in_party = decision.type == accept_invitation_;
            bot.invited_until.reset();
        } else if (decision.type == travel_) {
            character.money -= decision.target ? maps_.at(*decision.target).fare : 0;
            arrive(bot, decision.target.value_or(home), now);
        }
        bot.navigator.brain.finish(decision, reckon::Outcome::done, now);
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
