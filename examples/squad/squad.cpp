#include "squad.hpp"

#include "common/population.hpp"

#include <algorithm>
#include <cmath>
#include <iostream>
#include <numbers>
#include <vector>

namespace squad {
namespace {

using namespace std::chrono_literals;

bool is_at(const Soldier& soldier, Point goal) {
    return distance(soldier.position, goal) <= 5;
}

/// True once the soldier is there. `stride` is in meters a tick.
bool run_to(Soldier& soldier, Point goal, float stride = 0.8F) {
    if (!is_at(soldier, goal)) {
        const float share = stride / distance(soldier.position, goal);
        soldier.facing = direction(soldier.position, goal);
        soldier.position.x += (goal.x - soldier.position.x) * share;
        soldier.position.y += (goal.y - soldier.position.y) * share;
    }
    return is_at(soldier, goal);
}

/// To the left and the right in turn.
void sidestep(Soldier& soldier) {
    const float angle = soldier.facing * std::numbers::pi_v<float> / 180;
    soldier.position.x -= std::sin(angle) * soldier.next_sidestep;
    soldier.position.y += std::cos(angle) * soldier.next_sidestep;
    soldier.next_sidestep = -soldier.next_sidestep;
}

} // namespace

Host::Host(reckon::DefinitionPtr definition, World& world, reckon::Workspace& workspace, std::uint32_t seed)
    : definition_(std::move(definition)), world_(world), workspace_(workspace), seed_(seed) {}

Soldier& Host::spawn(reckon::KindId kind) {
    Soldier soldier{{definition_, ++last_id_, seed_}, world_.base};
    soldier.brain.set_kind(kind).value();
    return soldiers_.emplace(last_id_, std::move(soldier)).first->second;
}

void Host::backfill(std::size_t players) {
    std::vector<examples::Seat> seats;
    seats.reserve(soldiers_.size());
    for (const auto& [id, soldier] : soldiers_) {
        seats.push_back({id, soldier.brain.kind() == bindings_.kinds.ace ? 1 : 0});
    }
    const examples::Backfill change = examples::backfill(players, seats);
    for (const reckon::BotId id : change.leaving) {
        squad_.release(id);
        soldiers_.erase(id);
    }
    for (std::size_t count = 0; count < change.joining; ++count) {
        const reckon::KindId regular = last_id_ % 2 == 0 ? bindings_.kinds.newbie : bindings_.kinds.veteran;
        spawn(soldiers_.empty() ? bindings_.kinds.ace : regular);
    }
}

void Host::tick(reckon::Time now) {
    for (auto& [id, soldier] : soldiers_) {
        if (soldier.health > 0) {
            look_around(soldier, now);
            sense(soldier, now);
            squad_.brief(id, now, senses_);
            const reckon::Thought thought = soldier.brain.think(now, senses_, workspace_);
            if (!thought) {
                std::cerr << describe_refusal(thought, *definition_) << '\n';
            }
            squad_.submit(id, thought);
        }
    }
    squad_.settle(now);

    // Every bot has thought before any acts, so the loop above could run on many threads. This one may give orders.
    for (auto& [id, soldier] : soldiers_) {
        for (const reckon::Decision& decision : soldier.brain.running()) {
            if (act(soldier, decision, now)) {
                soldier.brain.finish(decision, reckon::Outcome::done, now);
            }
        }
    }
}

void Host::look_around(Soldier& soldier, reckon::Time now) const {
    for (const auto& [id, enemy] : world_.enemies) {
        const float bearing = direction(soldier.position, enemy.position) - soldier.facing;
        soldier.memory.look_at(id, distance(soldier.position, enemy.position), bearing, now);
    }
    soldier.memory.forget_unseen(now);
}

void Host::sense(const Soldier& soldier, reckon::Time now) {
    bindings_.fill(senses_, {.at_base = is_at(soldier, world_.base),
                             .at_grave = is_at(soldier, soldier.grave),
                             .at_objective = is_at(soldier, world_.objective),
                             .base_threatened = world_.base_threatened,
                             .celebrating = now < soldier.celebrating_until,
                             .health = soldier.health,
                             .killer = soldier.killer,
                             .objective_open = world_.objective_open,
                             .shooting_at = soldier.shooting_at,
                             .since_death = now - soldier.died_at,
                             .unconfirmed_shots = soldier.unconfirmed_shots});
    for (const auto& [id, enemy] : soldier.memory.known()) {
        const bool armored = world_.enemies.contains(id) && world_.enemies.at(id).armored;
        bindings_.add_enemies(
            senses_, id, {.armored = armored, .distance = enemy.distance, .spotted = soldier.memory.spotted(enemy)});
    }
    for (const auto& [id, call] : world_.calls) {
        bindings_.add_calls(senses_, id,
                            {.age = now - call.time,
                             .caller = call.caller,
                             .caller_health = call.caller_health,
                             .distance = distance(soldier.position, call.position),
                             .need = call.need});
    }
    for (const auto& [id, position] : world_.vehicles) {
        bindings_.add_vehicles(senses_, id, {.distance = distance(soldier.position, position)});
    }
}

bool Host::act(Soldier& soldier, const reckon::Decision& decision, reckon::Time now) {
    return bindings_.dispatch(
        soldier.brain, decision, //
        [&](const ai::ShootAction& shot) { return shoot(soldier, shot, now); },
        [&](const ai::StrafeAction&) {
            sidestep(soldier);
            return true;
        },
        [&](const ai::SeekKillerAction&) { return run_to(soldier, soldier.grave); },
        [&](const ai::BoardAction& board) { return run_to(soldier, world_.vehicles.at(board.target)); },
        [&](const ai::DriveAction& drive) {
            const bool is_there = run_to(soldier, world_.objective, 3);
            world_.vehicles.at(drive.target) = soldier.position;
            return is_there;
        },
        [&](const ai::CallForHelpAction& call) {
            const reckon::BotId id = soldier.brain.bot();
            const Need need = reckon::from_string<Need>(call.need).value_or(Need::backup);
            world_.calls[call_id(id)] = {soldier.position, need, now, id, soldier.health};
            return true;
        },
        [&](const ai::AdvanceAction&) { return run_to(soldier, world_.objective); },
        [&](const ai::FallBackAction&) { return run_to(soldier, world_.base); },
        [&](const ai::GiveUpAction&) {
            soldier.unconfirmed_shots = 0;
            return true;
        },
        [&](const ai::GiveOrderAction& give) {
            squad_.order_for(bindings_.inputs.order, give.order, give.lasts).value();
            return true;
        },
        [&](const ai::AnswerCallAction& answer) {
            const auto call = world_.calls.find(answer.target);
            return call != world_.calls.end() && run_to(soldier, call->second.position) &&
                   world_.calls.erase(answer.target) > 0;
        },
        [&](const ai::CheerAction&) {
            soldier.celebrating_until = now;
            return true;
        },
        [&](const ai::RetreatAction&) {
            soldier.health = run_to(soldier, world_.base) ? 100 : soldier.health;
            return false;
        },
        [](const ai::StandAction&) { return false; });
}

/// True once the target is destroyed.
bool Host::shoot(Soldier& soldier, const ai::ShootAction& shot, reckon::Time now) {
    const reckon::TargetId target = shot.target;
    if (soldier.shooting_at != target) {
        soldier.shooting_at = target;
        soldier.unconfirmed_shots = 0;
    }
    if (now < soldier.next_shot) {
        return false;
    }
    soldier.next_shot = now + shot.reload;
    ++soldier.unconfirmed_shots;
    const auto found = world_.enemies.find(target);
    if (found == world_.enemies.end()) {
        return false;
    }
    Enemy& enemy = found->second;
    soldier.facing = direction(soldier.position, enemy.position);
    soldier.misses_due += 1 - soldier.brain.trait(bindings_.inputs.accuracy).value_or(1).number();
    if (soldier.misses_due >= 1) {
        --soldier.misses_due;
        return false;
    }
    if (enemy.behind_glass) {
        return false;
    }
    soldier.unconfirmed_shots = 0;
    enemy.health -= static_cast<float>(shot.damage);
    if (enemy.health > 0) {
        return false;
    }
    world_.enemies.erase(found);
    for (auto& [id, witness] : soldiers_) {
        witness.memory.forget(target);
        if (witness.killer == target) {
            witness.killer.reset();
        }
    }
    return true;
}

void Host::on_hit(reckon::BotId victim, reckon::TargetId attacker, float damage, reckon::Time now) {
    Soldier& soldier = soldiers_.at(victim);
    soldier.memory.attacked_by(attacker, distance(soldier.position, world_.enemies.at(attacker).position), now);
    soldier.health -= damage;
    if (soldier.health <= 0) {
        // The dead do not think, so nothing else would end their decisions or free their claims at once.
        static_cast<void>(soldier.brain.stop_all(now));
        squad_.release(victim);
        soldier.killer = attacker;
        soldier.died_at = now;
        soldier.grave = soldier.position;
    }
}

void Host::on_respawn(reckon::BotId id) {
    Soldier& soldier = soldiers_.at(id);
    soldier.health = 100;
    soldier.position = world_.base;
    soldier.memory = examples::TargetMemory{};
}

/// Picks 1 to 6 of the living. The definition's `delay` gives each its own moment.
void Host::on_capture(reckon::Time now) {
    world_.objective_open = false;
    squad_.cancel(bindings_.inputs.order);
    std::vector<Soldier*> living;
    for (auto& [id, soldier] : soldiers_) {
        if (soldier.health > 0) {
            living.push_back(&soldier);
        }
    }
    for (auto count = 1 + random_() % 6; count > 0 && !living.empty(); --count) {
        std::swap(living[random_() % living.size()], living.back());
        living.back()->celebrating_until = now + 3s;
        living.pop_back();
    }
}

} // namespace squad
