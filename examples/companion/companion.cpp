#include "companion.hpp"

#include <algorithm>
#include <cmath>
#include <iostream>
#include <utility>

namespace companion {
namespace {

/// One tick of each type of behavior, which says whether it is done. None of them decides anything: one that is not
/// done goes on until a think stops it.
struct Actions {
    const Host& host;
    Bot& bot;
    World& world;
    float seconds;

    /// True once the bot is there.
    [[nodiscard]] bool run_to(float goal) const {
        bot.position += std::clamp(goal - bot.position, -7 * seconds, 7 * seconds);
        return std::abs(goal - bot.position) < 1;
    }

    bool operator()(const ai::ReleaseSpiritAction&) const { return false; }
    bool operator()(const ai::StandGuardAction&) const { return false; }
    bool operator()(const ai::IdleAction&) const { return false; }
    bool operator()(const ai::BattleShoutAction&) const { return true; }
    bool operator()(const ai::FollowAction&) const { return run_to(world.leader); }
    bool operator()(const ai::FleeAction&) const { return run_to(world.leader - 30); }
    bool operator()(const ai::CloseInAction& chase) const { return run_to(world.enemies.at(chase.target).position); }

    bool operator()(const ai::TakePositionAction& take) const {
        const Enemy& enemy = world.enemies.at(take.target);
        const float stand_at = bot.brain.trait(host.bindings().inputs.stand_at).value_or(0).number();
        return run_to(enemy.position + enemy.facing * stand_at);
    }

    bool operator()(const ai::LearnToGatherInCombatAction&) const {
        host.allow_gathering_in_combat(bot, true);
        return true;
    }

    bool operator()(const ai::DrinkPotionAction&) const {
        bot.health = std::min(bot.health + 30, 100.0F);
        return true;
    }

    bool operator()(const ai::SelectTargetAction& select) const {
        bot.target = select.target;
        return true;
    }

    bool operator()(const ai::HitAction& hit) const {
        world.enemies.at(hit.target).health -= static_cast<float>(hit.damage);
        if (world.enemies.at(hit.target).health <= 0) {
            world.enemies.erase(hit.target);
        }
        return true;
    }

    bool operator()(const ai::EatAction&) const {
        bot.health = std::min(bot.health + 10 * seconds, 100.0F);
        return false;
    }

    bool operator()(const ai::AcceptQuestAction&) const {
        bot.quest = Quest::accepted;
        bot.quest_work_left = 3;
        return true;
    }

    bool operator()(const ai::PursueQuestAction&) const {
        bot.quest_work_left -= seconds;
        bot.quest = bot.quest_work_left > 0 ? Quest::accepted : Quest::complete;
        return bot.quest == Quest::complete;
    }

    bool operator()(const ai::TurnInQuestAction&) const {
        bot.quest = Quest::none;
        return true;
    }

    bool operator()(const ai::GatherAction& gather) const {
        if (!run_to(world.herbs.at(gather.target).position)) {
            return false;
        }
        world.herbs.erase(gather.target);
        bot.bags += 10;
        return true;
    }

    bool operator()(const ai::SellLootAction&) const {
        bot.bags = 0;
        return true;
    }
};

} // namespace

Host::Host(reckon::DefinitionPtr definition, reckon::Workspace& workspace)
    : definition_(std::move(definition)), workspace_(workspace) {}

Bot Host::spawn(reckon::BotId id, reckon::KindId role) const {
    Bot bot{.brain = {definition_, id}};
    bot.brain.set_kind(role).value();
    return bot;
}

void Host::sense(const Bot& bot, const World& world) {
    bindings_.fill(senses_, {.bags = bot.bags,
                             .health = bot.health,
                             .leader = bot.leader,
                             .leader_distance = std::abs(world.leader - bot.position),
                             .leaders_target = world.leaders_target,
                             .ordered_herb = bot.ordered_herb,
                             .overruled = bot.overruled,
                             .quest = bot.quest,
                             .selected = bot.target});
    for (const auto& [id, enemy] : world.enemies) {
        bindings_.add_enemies(senses_, id,
                              {.ahead = (bot.position - enemy.position) * enemy.facing, .health = enemy.health});
    }
    for (const auto& [id, herb] : world.herbs) {
        bindings_.add_herbs(senses_, id, {.distance = std::abs(herb.position - bot.position)});
    }
}

reckon::Thought Host::update(Bot& bot, World& world, std::uint32_t diff) {
    if (bot.may_gather_in_combat) {
        bot.brain.set_max_active(world.enemies.empty() ? 1 : 2).value();
    }
    sense(bot, world);
    // A real game would search for a path here.
    const auto search_path = [&](ai::HerbsReachableQuestion herb) { return world.herbs.at(herb.target).reachable; };
    const reckon::Thought thought = bindings_.think(bot.brain, world.now, senses_, workspace_, search_path);
    if (!thought) {
        std::cerr << describe_refusal(thought, *definition_) << '\n';
    }

    for (const reckon::Decision& decision : thought.started) {
        bot.since_update[decision.behavior] = {};
    }
    for (const reckon::Decision& decision : thought.active) {
        carry_out(bot, world, decision, reckon::Duration{diff});
    }
    return thought;
}

/// A behavior with an `interval` is updated no more often than that, and then gets all the time that has passed.
void Host::carry_out(Bot& bot, World& world, const reckon::Decision& decision, reckon::Duration diff) {
    reckon::Duration& waited = bot.since_update[decision.behavior];
    waited += diff;
    if (waited < definition_->param(decision.behavior, interval_).duration) {
        return;
    }
    const Actions actions{*this, bot, world, std::chrono::duration<float>{std::exchange(waited, {})}.count()};
    const auto act = [&] { return bindings_.dispatch(bot.brain, decision, actions); };
    if (profile_.execute(*definition_, decision.behavior, act)) {
        bot.brain.finish(decision, reckon::Outcome::done, world.now);
    }
}

void Host::set_in_safe_zone(Bot& bot, bool safe) const {
    const reckon::PriorityId priority = definition_->priority(safe ? "safe_gathering" : "gathering").value();
    bot.brain.set_priority(definition_->behavior("gather").value(), priority).value();
}

void Host::allow_gathering_in_combat(Bot& bot, bool allowed) const {
    // Three rules stand in the way: the exclusion, `exclusive`, and `max_active`, which `update` raises for each fight.
    bot.may_gather_in_combat = allowed;
    bot.overruled = 0;
    const reckon::PriorityId combat = definition_->priority("combat").value();
    bot.brain.set_exclusion(combat, definition_->priority("gathering").value(), !allowed).value();
    bot.brain.set_exclusive(combat, !allowed).value();
    bot.brain.set_max_active(1).value();
    // Once combat is not exclusive, whatever it does not exclude could run beside it too.
    bot.brain.set_exclusion(combat, definition_->priority("movement").value(), allowed).value();
}

} // namespace companion
