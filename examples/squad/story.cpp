#include "story.hpp"

#include "squad.hpp"

namespace squad {

using namespace std::chrono_literals;

namespace {

void name_the_cast(examples::Story& story) {
    for (const auto& [id, name] : {std::pair{1U, "Ace"},
                                   {2U, "Vera"},
                                   {3U, "Newt"},
                                   {4U, "Vic"},
                                   {5U, "Rook"},
                                   {6U, "Dash"},
                                   {901U, "scout"},
                                   {902U, "sniper"},
                                   {903U, "guard"},
                                   {904U, "tank"},
                                   {905U, "raider"},
                                   {906U, "lookout"},
                                   {940U, "the jeep"},
                                   {950U, "the turret"},
                                   {951U, "the console"}}) {
        story.name(id, name);
    }
    story.name(call_id(3), "Newt's call");
}

} // namespace

void tell_story(examples::Story& story) {
    World world;
    Host host{reckon::load_definition(examples::source_file("squad/squad.toml")).value(), world, story.workspace()};
    name_the_cast(story);
    reckon::Time now{};
    const auto play = [&](std::string_view event, reckon::Duration length) {
        story.say(now, event);
        for (const reckon::Time end = now + length; now < end; now += Host::tick_length) {
            host.tick(now);
        }
    };

    story.scene("Contact");
    host.backfill(96);
    play("With 96 players, four bots fill the faction: Ace, the veterans Vera and Vic, and the newbie Newt.", 1s);
    world.enemies[901] = {.position = {35, 0}};
    play("A scout comes into view at 35 m, too far for a newbie's nerve.", 5s);
    world.enemies[902] = {.position = {-30, 0}, .behind_glass = true};
    host.on_hit(2, 902, 10, now);
    play("A sniper hits Vera from behind, from where no shot can reach.", 5s);
    world.enemies.clear();
    play("The sniper slips away, and in time is forgotten.", 11s);

    story.scene("A call for help");
    host.soldiers().at(4).position = {0, 10};
    world.calls[950] = {.position = {0, 30}, .need = Need::gunner, .time = now};
    play("A turret needs a gunner. Both veterans could go, and Vic is nearer.", 4s);

    story.scene("Armor");
    host.spawn(host.bindings().kinds.anti_vehicle);
    Soldier& newt = host.soldiers().at(3);
    newt.position = {0, -90};
    newt.facing = -90;
    world.enemies[904] = {.position = {0, -110}, .health = 200, .armored = true};
    play("Rook joins, with a rocket launcher. Newt, on his own, runs into a tank.", 17s);

    story.scene("Vengeance");
    host.soldiers().at(2).position = {-90, 0};
    world.enemies[905] = {.position = {-300, 0}};
    host.on_hit(2, 905, 100, now);
    host.on_respawn(2);
    play("A raider kills Vera from afar, and she respawns at the base.", 12s);
    world.enemies = {{905, {.position = {-115, 0}, .health = 40}}, {906, {.position = {-105, 5}, .health = 40}}};
    play("He comes to loot. His lookout stands nearer than he does.", 7s);

    story.scene("An assault");
    for (const auto& [id, soldier] : host.soldiers()) {
        host.on_respawn(id);
    }
    host.spawn(host.bindings().kinds.driver);
    world.vehicles[940] = {0, 10};
    world.objective_open = true;
    play("They regroup, with Dash, a driver. The enemy's base can be taken.", 4s);
    world.enemies[903] = {.position = {110, 0}};
    host.on_hit(3, 903, 60, now);
    play("A guard wounds Newt. Survival comes before the order.", 18s);
    world.calls[951] = {.position = {100, 2}, .need = Need::hacker, .time = now};
    play("The console needs a hacker.", 2s);
    host.on_capture(now);
    play("The base is captured.", 3s);

    story.scene("Players join");
    for (const std::size_t players : {97U, 99U, 100U}) {
        host.backfill(players);
        const bool has_ace = host.soldiers().contains(1);
        story.say(now, std::to_string(players) + " players. Bots left: " + std::to_string(host.soldiers().size()) +
                           (has_ace ? ", and Ace stays." : "."));
    }
}

} // namespace squad
