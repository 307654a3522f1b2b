#include "story.hpp"

#include "common/strategies.hpp"
#include "companion.hpp"

#include <array>
#include <iomanip>
#include <ostream>

namespace companion {
namespace {

using namespace std::chrono_literals;

void print_profile(std::ostream& out, const reckon::Profile& profile) {
    out << "  BEHAVIOR        EXECUTIONS  TOTAL ns  MEAN ns  LONGEST ns  EXCLUDED\n";
    for (const char* name : {"strike", "close_in", "follow", "gather", "idle"}) {
        const reckon::BehaviorProfile row = profile.behavior(name);
        out << "  " << std::left << std::setw(16) << name << std::right << std::setw(10) << row.executions
            << std::setw(10) << row.total.count() << std::setw(9) << row.mean().count() << std::setw(12)
            << row.longest.count() << std::setw(10) << row.times(reckon::Verdict::excluded) << '\n';
    }
}

/// A strategy as it was written before the server had Reckon.
struct OldStrategy {
    float wanted = 0;
    std::uint32_t ran_for = 0;

    [[nodiscard]] float relevance() const { return wanted; }
    void update(std::uint32_t diff) { ran_for += diff; }
};

void run_old_strategies(std::ostream& out) {
    OldStrategy follow{.wanted = 1};
    OldStrategy combat;
    examples::Strategies strategies{2};
    strategies.add("LeaderFollow", follow).value();
    strategies.add("SoloCombat", combat).value();

    reckon::Workspace workspace;
    for (const float relevance : {0.0F, 0.2F}) {
        combat.wanted = relevance;
        strategies.update(100, workspace);
        out << "  LeaderFollow has relevance 1 and SoloCombat " << relevance << ": " << strategies.last_winner()
            << " runs, at priority " << *strategies.active_rank() << ".\n";
    }
}

void show_roles(examples::Story& story, Host& host, reckon::Time now) {
    World world{.now = now, .enemies = {{10, {.position = 20, .health = 1000}}}};
    story.name(10, "troll");
    story.name(3, "Sly");
    story.name(4, "Wren");
    std::array party{host.spawn(3, host.bindings().kinds.melee), host.spawn(4, host.bindings().kinds.ranged)};
    story.say(now, "A troll faces Sly, a rogue, and Wren, an archer, from 20 yards.");
    for (; world.now < now + 5s; world.now += 500ms) {
        for (Bot& bot : party) {
            host.update(bot, world, 500);
        }
    }
    story.out() << "  Sly stands " << party[0].position - 20 << " yards behind it, and Wren " << 20 - party[1].position
                << " in front.\n";
}

} // namespace

void tell_story(examples::Story& story) {
    Host host{reckon::load_definition(examples::source_file("companion/companion.toml")).value(), story.workspace()};
    story.also_tell(&host.profile());
    World world;
    Bot bot = host.spawn(1, host.bindings().kinds.tank);
    for (const auto& [id, name] : {std::pair{1U, "Brann"},
                                   {7U, "wolf"},
                                   {8U, "boar"},
                                   {9U, "bear"},
                                   {20U, "sage on a cliff"},
                                   {21U, "thyme"},
                                   {22U, "mint"},
                                   {23U, "basil"},
                                   {24U, "fennel"},
                                   {25U, "clover"}}) {
        story.name(id, name);
    }
    const auto play = [&](std::string_view event, reckon::Duration length, float damage_a_tick = 0) {
        story.say(world.now, event);
        for (const reckon::Time end = world.now + length; world.now < end; world.now += 500ms) {
            bot.health -= world.enemies.empty() ? 0 : damage_a_tick;
            host.update(bot, world, 500);
        }
    };

    story.scene("A fight");
    world.leader = 15;
    play("The leader walks ahead.", 3s);
    world.enemies = {{7, {.position = 30}}, {8, {.position = 24}}};
    world.leaders_target = 7;
    play("The leader attacks a wolf. A boar, which is nearer, joins in.", 4s, 5);
    world.leader = 0;
    play("The leader backs away. Brann stays with his enemies.", 4s, 8);
    world.enemies.clear();
    play("The leader finishes the fight.", 12s);

    story.scene("A quest, with a priority for each state");
    bot.quest = Quest::offered;
    world.leader = 20;
    play("A quest is on offer, and the leader walks on.", 8s);

    story.scene("Other rules for this one bot");
    world.herbs = {{20, {.position = 21, .reachable = false}}, {21, {.position = 10}}};
    world.leader = 45;
    play("Herbs grow by the road, but following comes first.", 1s);
    host.set_in_safe_zone(bot, true);
    play("This is a safe zone: gathering moves above following.", 8s);
    host.set_in_safe_zone(bot, false);
    world.enemies = {{9, {.position = bot.position + 3, .health = 1000}}};
    for (const reckon::TargetId herb : {22U, 23U, 24U, 25U}) {
        world.herbs[herb] = {.position = bot.position};
    }
    play("A bear attacks in a bed of herbs.", 1500ms);
    for (const reckon::TargetId herb : {22U, 23U, 24U}) {
        overrule(bot, herb);
        play("The player tells him to pick one now.", 2s);
    }

    story.scene("Each role has its place");
    show_roles(story, host, world.now);

    story.scene("The profile");
    story.also_tell(nullptr);
    print_profile(story.out(), host.profile());

    story.scene("Strategy objects from before Reckon");
    run_old_strategies(story.out());
}

} // namespace companion
