#include "companion.hpp"

#include <algorithm>
#include <cmath>
#include <iostream>

namespace companion {
namespace {

using reckon::TargetId;

/// True once the bot is there.
bool run_to(Bot& bot, float goal, float seconds) {
    const float stride = 7 * seconds;
    bot.position += std::clamp(goal - bot.position, -stride, stride);
    return std::abs(goal - bot.position) < 1;
}

// What each type of behavior does in the game. None of them decides anything: one that returns false goes on until a
// think stops it.

bool wait(Bot&, World&, TargetId, float) {
    return false;
}

bool shout(Bot&, World&, TargetId, float) {
    return true;
}

bool flee(Bot& bot, World& world, TargetId, float seconds) {
    run_to(bot, world.leader - 30, seconds);
    return false;
}

bool drink_potion(Bot& bot, World&, TargetId, float) {
    bot.health = std::min(bot.health + 30, 100.0F);
    return true;
}

bool select_target(Bot& bot, World&, TargetId enemy, float) {
    bot.target = enemy;
    return true;
}

bool close_in(Bot& bot, World& world, TargetId enemy, float seconds) {
    return run_to(bot, world.enemies.at(enemy).position, seconds);
}

template <int Damage> bool hit(Bot&, World& world, TargetId enemy, float) {
    world.enemies.at(enemy).health -= Damage;
    if (world.enemies.at(enemy).health <= 0) {
        world.enemies.erase(enemy);
    }
    return true;
}

bool eat(Bot& bot, World&, TargetId, float seconds) {
    bot.health = std::min(bot.health + 10 * seconds, 100.0F);
    return false;
}

bool follow(Bot& bot, World& world, TargetId, float seconds) {
    return run_to(bot, world.leader, seconds);
}

bool accept_quest(Bot& bot, World&, TargetId, float) {
    bot.quest = Quest::accepted;
    bot.quest_work_left = 3;
    return true;
}

bool pursue_quest(Bot& bot, World&, TargetId, float seconds) {
    bot.quest_work_left -= seconds;
    bot.quest = bot.quest_work_left > 0 ? Quest::accepted : Quest::complete;
    return bot.quest == Quest::complete;
}

bool turn_in_quest(Bot& bot, World&, TargetId, float) {
    bot.quest = Quest::none;
    return true;
}

bool gather(Bot& bot, World& world, TargetId herb, float seconds) {
    if (!run_to(bot, world.herbs.at(herb).position, seconds)) {
        return false;
    }
    world.herbs.erase(herb);
    bot.bags += 10;
    return true;
}

bool sell_loot(Bot& bot, World&, TargetId, float) {
    bot.bags = 0;
    return true;
}

} // namespace

Host::Host(reckon::DefinitionPtr definition, reckon::Workspace& workspace)
    : definition_(std::move(definition)), workspace_(workspace) {
    const std::map<std::string_view, Action> actions{
        {"release_spirit", wait},
        {"flee", flee},
        {"drink_potion", drink_potion},
        {"select_target", select_target},
        {"close_in", close_in},
        {"strike", hit<40>},
        {"finishing_blow", hit<60>},
        {"battle_shout", shout},
        {"stand_guard", wait},
        {"eat", eat},
        {"follow", follow},
        {"accept_quest", accept_quest},
        {"pursue_quest", pursue_quest},
        {"turn_in_quest", turn_in_quest},
        {"gather", gather},
        {"sell_loot", sell_loot},
        {"idle", wait},
    };
    for (const reckon::TypeId type : definition_->types()) {
        const std::string name{definition_->name(type)};
        if (!actions.contains(name)) {
            reckon::throw_bad_result({{.message = "the game has no action for the type \"" + name + '"'}});
        }
        actions_[type] = actions.at(name);
    }
}

void Host::sense(const Bot& bot, const World& world) {
    senses_.clear();
    senses_.set(health_, bot.health);
    senses_.set(in_combat_, !world.enemies.empty());
    senses_.set(has_target_, bot.target && world.enemies.contains(*bot.target));
    senses_.set(in_group_, bot.in_group);
    senses_.set(is_leader_, bot.is_leader);
    senses_.set(leader_distance_, std::abs(world.leader - bot.position));
    senses_.set(bags_, bot.bags);
    senses_.set(quest_, static_cast<int>(bot.quest));
    for (const auto& [id, enemy] : world.enemies) {
        senses_.add_target(enemies_, id)
            .set(enemy_distance_, std::abs(enemy.position - bot.position))
            .set(enemy_health_, enemy.health)
            .set(selected_, id == bot.target)
            .set(leaders_target_, id == world.leaders_target);
    }
    for (const auto& [id, herb] : world.herbs) {
        senses_.add_target(herbs_, id).set(herb_distance_, std::abs(herb.position - bot.position));
    }
}

reckon::Thought Host::update(Bot& bot, World& world, std::uint32_t diff) {
    if (bot.may_gather_in_combat) {
        bot.brain.set_max_active(world.enemies.empty() ? 1 : 2).value();
    }
    sense(bot, world);
    // `reachable` is the only lazy input. A real game would search for a path here.
    const auto search_path = [&](const reckon::Question& question) {
        return world.herbs.at(question.target).reachable;
    };
    const reckon::Thought thought = bot.brain.think(world.now, senses_, workspace_, search_path);
    if (!thought) {
        std::cerr << describe_refusal(thought, *definition_) << '\n';
    }

    const float seconds = static_cast<float>(diff) / 1000;
    for (const reckon::Decision& decision : thought.active) {
        const auto act = [&] { return actions_.at(decision.type)(bot, world, decision.target.value_or(0), seconds); };
        if (profile_.execute(*definition_, decision.behavior, act)) {
            bot.brain.finish(decision, reckon::Outcome::done, world.now);
        }
    }
    return thought;
}

void Host::set_in_safe_zone(Bot& bot, bool safe) const {
    const reckon::PriorityId priority = definition_->priority(safe ? "safe_gathering" : "gathering").value();
    bot.brain.set_priority(definition_->behavior("gather").value(), priority).value();
}

void Host::allow_gathering_in_combat(Bot& bot, bool allowed) const {
    // Three rules stand in the way: the exclusion, `exclusive`, and `max_active`, which `update` raises for each fight.
    bot.may_gather_in_combat = allowed;
    const reckon::PriorityId combat = definition_->priority("combat").value();
    bot.brain.set_exclusion(combat, definition_->priority("gathering").value(), !allowed).value();
    bot.brain.set_exclusive(combat, !allowed).value();
    bot.brain.set_max_active(1).value();
    // Once combat is not exclusive, whatever it does not exclude could run beside it too.
    bot.brain.set_exclusion(combat, definition_->priority("movement").value(), allowed).value();
}

} // namespace companion
