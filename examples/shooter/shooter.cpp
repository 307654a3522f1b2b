#include "shooter.hpp"

#include <algorithm>
#include <optional>
#include <stdexcept>
#include <string>
#include <utility>

namespace shooter {
namespace {

/// None while the action goes on.
using Progress = std::optional<reckon::Outcome>;

bool is_enemy(const Player& player, const Player& other) {
    return other.team != player.team && other.is_alive();
}

Tile step_away(Tile from, Tile danger) {
    const std::vector<Tile> moves = moves_from(from);
    return *std::max_element(moves.begin(), moves.end(),
                             [&](Tile a, Tile b) { return distance(a, danger) < distance(b, danger); });
}

} // namespace

Host::Host(const reckon::DefinitionPtr& definition, std::uint32_t seed)
    : game_(seed), bindings_(ai::bind(definition).value()), senses_(definition),
      teams_{reckon::Squad{definition}, reckon::Squad{definition}} {
    const std::array kinds{bindings_.kinds.brawler, bindings_.kinds.sniper, bindings_.kinds.scavenger};
    for (const Player& player : game_.players) {
        brains_.emplace_back(definition, player.id, seed).set_kind(kinds[(player.id - 1) % kinds.size()]).value();
    }
}

void Host::tick(reckon::Workspace& workspace) {
    for (const Player& player : game_.players) {
        if (player.is_alive()) {
            think(player, workspace);
        } else {
            static_cast<void>(brains_[player.id - 1].reset(game_.now));
            teams_[player.team].release(player.id);
        }
    }
    for (reckon::Squad& team : teams_) {
        team.settle(game_.now);
    }
    for (Player& player : game_.players) {
        for (const reckon::Decision& decision : brain(player).running()) {
            if (player.is_alive()) {
                act(player, decision);
            }
        }
    }
    game_.advance();
    for (const Death& death : std::exchange(game_.deaths, {})) {
        const std::string text = std::string{death.weapon} + " of bot " + std::to_string(death.killer);
        workspace.mark({death.time, "death", death.victim, text});
    }
}

void Host::sense(const Player& player) {
    const Kit& kit = player.kit;
    const auto since = [&](std::optional<reckon::Time> then) { return then ? game_.now - *then : reckon::forever; };
    bindings_.fill(senses_, {.armor = kit.armor,
                             .bombs = kit.bombs,
                             .bullets = kit.bullets,
                             .charges = kit.charges,
                             .health = kit.health,
                             .shells = kit.shells,
                             .since_kill = since(player.last_kill),
                             .x = player.tile.x,
                             .y = player.tile.y});
    for (const Player& other : game_.players) {
        if (is_enemy(player, other)) {
            bindings_.add_enemies(senses_, other.id,
                                  {.armor = other.kit.armor,
                                   .health = other.kit.health,
                                   .since_hit_me = since(player.last_hit_by[other.id - 1]),
                                   .x = other.tile.x,
                                   .y = other.tile.y});
        } else if (other.is_alive() && other.id != player.id) {
            bindings_.add_allies(senses_, other.id, {.health = other.kit.health});
        }
    }
    for (const Pickup& pickup : game_.pickups) {
        if (game_.now >= pickup.returns) {
            bindings_.add_pickups(senses_, pickup.id, {.kind = pickup.kind, .x = pickup.tile.x, .y = pickup.tile.y});
        }
    }
    for (const Grenade& grenade : game_.grenades) {
        if (find(game_.players, grenade.thrower)->team != player.team) {
            bindings_.add_grenades(senses_, grenade.id, {.x = grenade.tile.x, .y = grenade.tile.y});
        }
    }
    bindings_.add_spots(senses_, position_at(player.tile), brain(player));
}

void Host::think(const Player& player, reckon::Workspace& workspace) {
    sense(player);
    teams_[player.team].brief(player.id, game_.now, senses_);
    const auto path_to = [&](reckon::TargetId id) { return paths_.length(player.tile, game_.entity(id)->tile); };
    const auto answer = bindings_.answers(
        senses_,
        [&](ai::EnemiesVisibleQuestion enemy) { return in_sight(player.tile, game_.entity(enemy.target)->tile); },
        [&](ai::EnemiesPathQuestion enemy) { return path_to(enemy.target); },
        [&](ai::AlliesPathQuestion ally) { return path_to(ally.target); },
        [&](ai::PickupsPathQuestion pickup) { return path_to(pickup.target); },
        [&](ai::SpotsPathQuestion spot) { return paths_.length(player.tile, tile_at(spot.position)); },
        [&](ai::SpotsExposedQuestion spot) {
            return std::any_of(game_.players.begin(), game_.players.end(), [&](const Player& other) {
                return is_enemy(player, other) && in_sight(other.tile, tile_at(spot.position));
            });
        });
    if (workspace.is_watched(player.id)) {
        senses_.ask_all(answer);
    }
    const reckon::Thought thought = brains_[player.id - 1].think(game_.now, senses_, workspace, answer);
    if (!thought) {
        throw std::runtime_error{describe_refusal(thought, *senses_.definition())};
    }
    teams_[player.team].submit(player.id, thought);
}

void Host::act(Player& player, const reckon::Decision& decision) {
    reckon::Brain& mind = brains_[player.id - 1];
    const Progress progress = bindings_.dispatch(
        mind, decision,
        [&](const ai::FireAction& fire) -> Progress {
            Player* victim = find(game_.players, fire.target);
            return victim != nullptr && game_.fire(player, fire.weapon, *victim) ? Progress{} : reckon::Outcome::failed;
        },
        [&](const ai::GotoAction& go) -> Progress {
            const Tile goal = go.position ? tile_at(*go.position) : game_.entity(go.target.value())->tile;
            game_.step(player, paths_.step(player.tile, goal));
            return player.tile == goal ? reckon::Outcome::done : Progress{};
        },
        [&](const ai::TakeAction& take) -> Progress {
            Pickup* pickup = find(game_.pickups, take.target);
            return pickup != nullptr && game_.take(player, *pickup) ? reckon::Outcome::done : reckon::Outcome::failed;
        },
        [&](const ai::DodgeAction& dodge) -> Progress {
            game_.step(player, step_away(player.tile, game_.entity(dodge.target)->tile));
            return {};
        },
        [&](const ai::StrafeAction&) -> Progress {
            game_.step_at_random(player);
            return {};
        },
        [](const ai::TauntAction&) -> Progress { return reckon::Outcome::done; });
    if (progress) {
        mind.finish(decision, *progress, game_.now);
    }
}

} // namespace shooter
