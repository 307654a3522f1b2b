#include "actions.hpp"

// How a decision is carried out. Nothing here chooses what to do: that is all in arena.toml. An edited definition may
// ask for nonsense, such as a heal on a herb or a spell without the mana, and that is reported as a failure.

namespace arena {
namespace {

using namespace std::chrono_literals;

constexpr float walk_speed = 3.5F;
constexpr float run_speed = 5;
constexpr float spell_reach = 16;

/// None while the action goes on.
using Progress = std::optional<reckon::Outcome>;
constexpr Progress done = reckon::Outcome::done;
constexpr Progress failed = reckon::Outcome::failed;

/// One tick of one task.
struct Turn {
    World& world;
    Glade& glade;
    Bot& bot;
    Task& task;

    /// True once within reach. A bot takes one step a tick, whichever of its tasks asks first.
    bool approach(const Point& goal, float reach, float speed = run_speed) const {
        if (walk(bot, goal, bot.moved_at == world.now ? 0 : speed, reach)) {
            return true;
        }
        bot.moved_at = world.now;
        return false;
    }

    /// True at the tick that completes `duration` of work, and again after each further one.
    bool work(Duration duration) const {
        task.worked += tick;
        return task.worked % duration == Duration{};
    }

    /// Waits for the next think to report a missing target as lost. If none does, the target was of the wrong kind.
    Progress missed() const {
        task.missed += tick;
        return task.missed > think_interval ? failed : Progress{};
    }

    /// Gets within reach of the target, then works for `duration`, pays the mana and applies the effect.
    template <class Entities, class Effect>
    Progress use_on(Entities& entities, float reach, Duration duration, float mana, const Effect& effect) const {
        auto* target = find(entities, task.decision.target);
        if (target == nullptr) {
            return missed();
        }
        if (bot.mana < mana) {
            return failed;
        }
        if (!approach(target->position, reach) || !work(duration)) {
            return {};
        }
        bot.mana -= mana;
        effect(*target);
        return done;
    }

    void damage(Monster& monster, float amount) const {
        monster.health -= 100 * amount * glade.random.between(0.8F, 1.2F) / monster.species->health;
        monster.threat[bot.member_index] += amount * bot.role().threat;
    }

    void splash(const Point& center, float amount) const {
        for (Monster& monster : glade.monsters) {
            if (monster.engaged && distance(monster.position, center) <= splash_radius) {
                damage(monster, amount);
            }
        }
    }

    void restore(Bot& ally, float amount) const {
        if (ally.alive()) {
            ally.health = std::min(100.0F, ally.health + 100 * amount / ally.role().health);
        }
        for (Monster& monster : glade.monsters) {
            monster.threat[bot.member_index] += monster.engaged ? amount * 0.4F : 0;
        }
    }

    void revive(Bot& ally) const {
        if (!ally.alive()) {
            ++world.statistics.revivals;
            world.workspace.mark({world.now, "revival", ally.id, "by " + bot.name});
            ally.health = 50;
            ally.kind = ally.role().name;
        }
    }
};

Progress attack(const Turn& turn) {
    Monster* monster = find(turn.glade.monsters, turn.task.decision.target);
    if (monster == nullptr) {
        return turn.missed();
    }
    const bool in_sight = turn.glade.in_sight(turn.bot.position, monster->position);
    if (turn.approach(monster->position, in_sight ? turn.bot.role().reach : melee_reach) && turn.work(1s)) {
        turn.damage(*monster, turn.bot.role().damage);
    }
    return {};
}

Progress taunt(const Turn& turn) {
    return turn.use_on(turn.glade.monsters, spell_reach, 500ms, 0, [&](Monster& monster) {
        monster.threat[turn.bot.member_index] =
            *std::max_element(monster.threat.begin(), monster.threat.end()) * 1.3F + 40;
    });
}

Progress cleave(const Turn& turn) {
    return turn.use_on(turn.glade.monsters, splash_radius, 800ms, 0,
                       [&](const Monster& monster) { turn.splash(monster.position, 12); });
}

Progress block(const Turn& turn) {
    turn.bot.shielded_until = turn.world.now + 4s;
    return turn.work(600ms) ? done : Progress{};
}

Progress heal(const Turn& turn) {
    return turn.use_on(turn.glade.bots, spell_reach, 1800ms, 12, [&](Bot& ally) { turn.restore(ally, 55); });
}

Progress flash_heal(const Turn& turn) {
    return turn.use_on(turn.glade.bots, spell_reach, 600ms, 18, [&](Bot& ally) { turn.restore(ally, 45); });
}

Progress renew(const Turn& turn) {
    return turn.use_on(turn.glade.bots, spell_reach, 600ms, 7,
                       [&](Bot& ally) { ally.renewed_until = turn.world.now + 9s; });
}

Progress fireball(const Turn& turn) {
    return turn.use_on(turn.glade.monsters, spell_reach, 1800ms, 12, [&](Monster& monster) {
        turn.damage(monster, 20);
        turn.splash(monster.position, 10);
    });
}

Progress aimed_shot(const Turn& turn) {
    return turn.use_on(turn.glade.monsters, spell_reach, 1500ms, 0,
                       [&](Monster& monster) { turn.damage(monster, 34); });
}

Progress backstab(const Turn& turn) {
    return turn.use_on(turn.glade.monsters, melee_reach, 800ms, 0, [&](Monster& monster) { turn.damage(monster, 32); });
}

Progress interrupt(const Turn& turn) {
    return turn.use_on(turn.glade.monsters, 5, 300ms, 0, [&](const Monster& monster) {
        despawn_if(turn.world, turn.glade.blasts, [&](const Blast& blast) { return blast.caster == monster.id; });
    });
}

Progress drink_potion(const Turn& turn) {
    if (turn.bot.potions == 0) {
        return failed;
    }
    if (!turn.work(1s)) {
        return {};
    }
    --turn.bot.potions;
    turn.restore(turn.bot, 50);
    return done;
}

Progress flee(const Turn& turn) {
    turn.approach(turn.glade.village.position, 1);
    for (Monster& monster : turn.glade.monsters) {
        monster.threat[turn.bot.member_index] *= 0.95F;
    }
    return turn.work(3s) ? done : Progress{};
}

Progress dodge(const Turn& turn) {
    if (const Blast* blast = turn.glade.nearest_blast(turn.bot.position)) {
        turn.approach(along(blast->position, turn.bot.position, blast_radius + 1), 0.3F);
        turn.bot.moved_at = turn.world.now; // Uses up this tick's step, or its attack would walk it back in.
    }
    return {};
}

Progress resurrect(const Turn& turn) {
    return turn.use_on(turn.glade.bots, 3, 3s, 25, [&](Bot& ally) { turn.revive(ally); });
}

Progress release(const Turn& turn) {
    if (turn.bot.alive()) {
        return failed;
    }
    if (!turn.work(2s)) {
        return {};
    }
    turn.revive(turn.bot);
    turn.bot.position = turn.glade.random.around(turn.glade.village.position, 3);
    return done;
}

Progress eat(const Turn& turn) {
    turn.bot.health = std::min(100.0F, turn.bot.health + 9 * tick_seconds);
    return {};
}

Progress meditate(const Turn& turn) {
    turn.bot.mana = std::min(100.0F, turn.bot.mana + 11 * tick_seconds);
    return {};
}

Progress emote(const Turn& turn) {
    return turn.work(1500ms) ? done : Progress{};
}

Progress stand(const Turn&) {
    return {};
}

Progress patrol(const Turn& turn) {
    const Camp* camp = find(turn.glade.camps, turn.task.decision.target);
    if (camp == nullptr) {
        return turn.missed();
    }
    return turn.approach(camp->position, 2, walk_speed) ? done : Progress{};
}

Progress sell(const Turn& turn) {
    if (!turn.approach(turn.glade.village.position, 2, walk_speed) || !turn.work(5s)) {
        return {};
    }
    turn.glade.herbs_carried = 0;
    for (Bot& member : turn.glade.bots) {
        member.potions = 2;
    }
    return done;
}

Progress follow(const Turn& turn) {
    // Each has its own spot beside the leader, so that they do not stand on one another.
    static constexpr std::array<std::array<float, 2>, party_size> spots{{{0, 2}, {-2, 2}, {2, 2}, {-2, -2}, {2, -2}}};
    const Bot& leader = turn.glade.leader();
    const auto [x, y] = spots[turn.bot.member_index];
    const bool arrived = turn.approach(leader.position + Point{x, y}, 1);
    return arrived && leader.moved_at < turn.world.now - 1s ? done : Progress{};
}

Progress gather(const Turn& turn) {
    return turn.use_on(turn.glade.herbs, 1, 1500ms, 0, [&](const Entity& picked) {
        ++turn.glade.herbs_carried;
        ++turn.world.statistics.herbs;
        despawn_if(turn.world, turn.glade.herbs, [id = picked.id](const Entity& herb) { return herb.id == id; });
    });
}

} // namespace

struct Action {
    std::string_view type;
    Progress (*perform)(const Turn&);
};

const Action* find_action(std::string_view type) {
    static constexpr auto actions = std::to_array<Action>({
        {"Attack", attack},
        {"Taunt", taunt},
        {"Cleave", cleave},
        {"Block", block},
        {"Heal", heal},
        {"FlashHeal", flash_heal},
        {"Renew", renew},
        {"Fireball", fireball},
        {"AimedShot", aimed_shot},
        {"Backstab", backstab},
        {"Interrupt", interrupt},
        {"Potion", drink_potion},
        {"Flee", flee},
        {"Dodge", dodge},
        {"Resurrect", resurrect},
        {"Release", release},
        {"Eat", eat},
        {"Meditate", meditate},
        {"Emote", emote},
        {"Wait", stand},
        {"Patrol", patrol},
        {"Sell", sell},
        {"Follow", follow},
        {"Gather", gather},
    });
    const auto found =
        std::find_if(actions.begin(), actions.end(), [&](const Action& one) { return one.type == type; });
    return found == actions.end() ? nullptr : &*found;
}

void finish_dodges(const World& world, const Glade& glade, Bot& bot) {
    for (const Task& task : bot.tasks) {
        if (task.action != nullptr && task.action->perform == dodge && glade.blasts.empty()) {
            bot.brain.finish(task.decision, reckon::Outcome::done, world.now);
        }
    }
}

void act(World& world, Glade& glade, Bot& bot) {
    // A dodge goes first, so that it gets the bot's one step.
    std::stable_partition(bot.tasks.begin(), bot.tasks.end(),
                          [](const Task& task) { return task.action != nullptr && task.action->perform == dodge; });
    for (Task& task : bot.tasks) {
        if (task.action == nullptr || (!bot.alive() && task.action->perform != release)) {
            continue;
        }
        if (const Progress outcome = task.action->perform({world, glade, bot, task})) {
            bot.brain.finish(task.decision, *outcome, world.now);
            task.action = nullptr;
        }
    }
}

} // namespace arena
