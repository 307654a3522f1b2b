#include "world.hpp"

namespace arena {
namespace {

using namespace std::chrono_literals;

constexpr Species wolf{"Wolf", 130, melee_reach, 11, 1000ms, 4.5F, 0.3F, false};
constexpr Species shaman{"Shaman", 170, 6, 13, 1500ms, 3.5F, 0.7F, true};
constexpr Species ogre{"Ogre", 420, melee_reach, 52, 2000ms, 3.2F, 1, false};

constexpr float notice_radius = 9;
/// A monster gives up on a bot that is farther than this from its camp. It keeps its wounds, so that a party that
/// lost a fight wins the next one and is never stuck.
constexpr float leash = 24;
constexpr float blast_damage = 55;

/// A camp has about as much health as its party can handle, and now and then more.
void fill_camp(World& world, Glade& glade, std::size_t camp) {
    float budget = glade.random.between(100, 260) * static_cast<float>(glade.bots.size());
    do {
        const float draw = glade.random.between(0, 1);
        const Species& common = draw < 0.55F ? shaman : wolf;
        const Species& species = draw < 0.25F && budget >= ogre.health ? ogre : common;
        const Point home = glade.random.around(glade.camps[camp].position, 3);
        glade.monsters.push_back({{world.next_id++, std::string{species.name}, "monster", home}, &species, camp, home});
        ++glade.camps[camp].monsters;
        budget -= species.health;
    } while (budget >= wolf.health);
}

bool is_within(const Bot& bot, const Point& point, float radius) {
    return bot.alive() && distance(bot.position, point) < radius;
}

bool anybody_within(const Glade& glade, const Point& point, float radius) {
    return std::any_of(glade.bots.begin(), glade.bots.end(),
                       [&](const Bot& bot) { return is_within(bot, point, radius); });
}

void hurt(World& world, Glade& glade, Bot& bot, float damage, const Entity& cause) {
    const float taken = damage * glade.random.between(0.7F, 1.3F) * (world.now < bot.shielded_until ? 0.4F : 1.0F);
    bot.health = std::max(0.0F, bot.health - 100 * taken / bot.role().health);
    if (!bot.alive()) {
        ++world.statistics.deaths;
        world.workspace.mark({world.now, "death", bot.id, "killed by " + cause.name});
        bot.kind = "dead";
        bot.renewed_until = {};
    }
}

/// The bot inside the leash with the most threat, and of equals the nearest.
Bot* choose_victim(Glade& glade, Monster& monster) {
    Bot* victim = nullptr;
    float highest = 0;
    for (Bot& bot : glade.bots) {
        if (!is_within(bot, glade.camps[monster.camp].position, leash)) {
            monster.threat[bot.member_index] = 0;
            continue;
        }
        const float loyalty = bot.member_index == monster.victim ? 1.2F : 1.0F;
        const float pull = monster.threat[bot.member_index] * loyalty - distance(bot.position, monster.position);
        if (victim == nullptr || pull > highest) {
            victim = &bot;
            highest = pull;
        }
    }
    return victim;
}

void begin_blast(World& world, Glade& glade, Monster& monster) {
    const Bot& mark = glade.bots[static_cast<std::size_t>(glade.random.next() % glade.bots.size())];
    if (is_within(mark, monster.position, 20)) {
        const Point position = glade.random.around(mark.position, 1);
        glade.blasts.push_back({{world.next_id++, "Blast", "blast", position}, monster.id, world.now + 2s});
        monster.next_swing = world.now + 2s;
        monster.next_cast = world.now + 9s;
    }
}

void fight(World& world, Glade& glade, Monster& monster) {
    Bot* victim = choose_victim(glade, monster);
    if (victim == nullptr) {
        monster.engaged = false;
        return;
    }
    monster.victim = victim->member_index;
    const Species& species = *monster.species;
    if (!walk(monster, victim->position, species.speed, species.reach) || world.now < monster.next_swing) {
        return;
    }
    monster.next_swing = world.now + species.swing;
    if (species.casts && world.now >= monster.next_cast) {
        begin_blast(world, glade, monster);
    } else {
        hurt(world, glade, *victim, species.damage, monster);
    }
}

void land_blasts(World& world, Glade& glade) {
    for (const Blast& blast : glade.blasts) {
        for (Bot& bot : glade.bots) {
            if (world.now >= blast.lands && is_within(bot, blast.position, blast_radius)) {
                hurt(world, glade, bot, blast_damage, blast);
            }
        }
    }
    despawn_if(world, glade.blasts, [&](const Blast& blast) {
        return world.now >= blast.lands || find(glade.monsters, blast.caster) == nullptr;
    });
}

void bury(World& world, Glade& glade) {
    const auto is_slain = [](const Monster& monster) { return monster.health <= 0; };
    for (const Monster& monster : glade.monsters) {
        if (is_slain(monster)) {
            ++world.statistics.kills;
            Camp& camp = glade.camps[monster.camp];
            camp.refills = world.now + 50s;
            if (--camp.monsters == 0) {
                world.workspace.mark({world.now, "camp_cleared", glade.leader().id, camp.name});
            }
        }
    }
    despawn_if(world, glade.monsters, is_slain);
}

} // namespace

void update_monsters(World& world, Glade& glade) {
    bury(world, glade);
    for (std::size_t index = 0; index < glade.camps.size(); ++index) {
        const Camp& camp = glade.camps[index];
        if (camp.monsters == 0 && world.now >= camp.refills &&
            !anybody_within(glade, camp.position, 2 * notice_radius)) {
            fill_camp(world, glade, index);
        }
    }
    for (Monster& monster : glade.monsters) {
        if (!monster.engaged && anybody_within(glade, glade.camps[monster.camp].position, notice_radius)) {
            monster.engaged = true;
            monster.next_cast = world.now + Duration{1000 + static_cast<std::int64_t>(glade.random.next() % 5000)};
        }
        if (monster.engaged) {
            fight(world, glade, monster);
        } else {
            walk(monster, monster.home, monster.species->speed, 0.1F);
        }
    }
    land_blasts(world, glade);
}

} // namespace arena
