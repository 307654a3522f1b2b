#include "story.hpp"

#include <reckon/flight_recorder.hpp>

#include "common/population.hpp"
#include "resident.hpp"

#include <array>
#include <ostream>
#include <vector>

namespace resident {
namespace {

using namespace std::chrono_literals;

constexpr reckon::BotId mira = 1;
constexpr reckon::BotId ilse = 2;
constexpr reckon::TargetId bandit = 900;
constexpr reckon::TargetId tower = 102;

Item pelts(int count) {
    return {.id = 300, .price = 30, .count = count};
}

Maps world() {
    const Map meadow{
        .level = 1,
        .fare = 10,
        .monsters = {{200, {.distance = 8, .hit = 5, .drop = pelts(1)}}, {201, {.distance = 2, .hit = 70}}},
        .merchants = {{400, {.walk = 15s}}, {401, {20s, 20}}, {402, {15s, 45}}}};
    const Map crypt{.level = 30, .entry_level = 20, .fare = 50, .monsters = {{202, {.distance = 5, .hit = 60}}}};
    const Map top_floor{.level = 100,
                        .entry_level = 300,
                        .fare = 500,
                        .monsters = {{203, {.distance = 3, .health = 500, .level = 80}},
                                     {204, {.distance = 5, .health = 2000, .level = 130}},
                                     {205, {.distance = 6, .health = 800, .level = 98}}}};
    return {{home, meadow}, {101, crypt}, {tower, top_floor}};
}

void name_everyone(examples::Story& story) {
    story.name(fighter_id(mira), "fights");
    story.name(navigator_id(mira), "plans");
    for (const auto& [id, name] : {std::pair{10U, "sword"}, {11U, "bow"},        {100U, "the meadow"},
                                   {101U, "the crypt"},     {200U, "rat"},       {201U, "ogre"},
                                   {102U, "the tower"},     {202U, "lich"},      {203U, "imp"},
                                   {204U, "golem"},         {205U, "wraith"},    {12U, "fireball"},
                                   {300U, "pelt"},          {301U, "bone"},      {302U, "oak staff"},
                                   {303U, "rune staff"},    {400U, "the smith"}, {401U, "the herbalist"},
                                   {402U, "the peddler"},   {900U, "bandit"}}) {
        story.name(id, name);
    }
}

void tell_population(std::ostream& out) {
    const std::array<std::size_t, 2> capacities{1000, 1000};
    std::array<std::size_t, 2> bots{};
    for (std::size_t index = 0; index < 1100; ++index) {
        ++bots.at(examples::server_of(index, capacities).value());
    }
    out << "  Two servers of 1000 places run " << bots[0] << " and " << bots[1]
        << " of 1100 bots. Online on the first:\n";
    examples::Presence presence{bots[0], 40};
    for (reckon::Time time = 4h; time <= 28h; time += 10s) {
        presence.step(time);
        if (time % 4h == 0h) {
            out << "  " << presence.online() << " at " << time % 24h / 1h << ":00" << (time < 28h ? "," : ".\n");
        }
    }
}

/// Keeps the planner's recent thinks, and writes them when she gives up on a map.
reckon::FlightRecorder watch_planner(const reckon::Definition& definition, const std::filesystem::path& folder,
                                     std::vector<std::string>& log) {
    const auto on_report = [&log](const reckon::FlightReport& report) { log.push_back(to_string(report)); };
    auto flights = reckon::FlightRecorder::create({.folder = folder, .on_report = on_report}).value();
    flights.choose(navigator_id(mira), {.starts = {definition.behavior("step_down").value()}}, "Mira").value();
    return flights;
}

void tell_of_caster(examples::Story& story, const reckon::DefinitionPtr& definition, reckon::Time now) {
    story.name(fighter_id(ilse), "fights");
    story.name(navigator_id(ilse), "plans");
    Host host{definition, world(), story.workspace()};
    const auto play = [&](std::string_view event, reckon::Duration length) {
        story.say(now, event);
        for (const reckon::Time end = now + length; now < end; now += 100ms) {
            host.tick(now);
        }
    };
    Bot& bot = host.spawn(ilse,
                          {.level = 400,
                           .money = 500,
                           .weapon = Item{.id = 302, .power = 10},
                           .map = tower,
                           .is_caster = true,
                           .skills = {{12, {30, 6}}},
                           .buffed = true},
                          now);
    bot.drops = {{301, {.id = 301, .price = 1}}, {303, {.id = 303, .power = 25}}};
    play("A bone and a rune staff lie at her feet. The imp gives her no experience; the golem and the wraith do.", 9s);
    story.unname(fighter_id(ilse));
    host.on_death(ilse, true, now);
    play("A player kills her, and she wakes at home.", 10s);
}

} // namespace

void tell_story(examples::Story& story) {
    const auto definition = reckon::load_definition(examples::source_file("resident/resident.toml")).value();
    name_everyone(story);
    std::vector<std::string> flight_log; // The recorder's thread fills it, so it is read only after `wait`.
    std::optional<reckon::FlightRecorder> flights;
    if (story.files().flights) {
        flights = watch_planner(*definition, *story.files().flights, flight_log);
        story.also_tell(&*flights);
    }
    std::optional<Host> host{std::in_place, definition, world(), story.workspace()};
    reckon::Time now{};
    const auto play = [&](std::string_view event, reckon::Duration length) {
        story.say(now, event);
        for (const reckon::Time end = now + length; now < end; now += 100ms) {
            host->tick(now);
        }
    };

    story.scene("Mira has two minds: one fights, and one plans");
    Bot* bot = &host->spawn(mira,
                            {.level = 25,
                             .potions = 0,
                             .bag = {{300, pelts(9)}},
                             .skills = {{10, {20, 1}}, {11, {20, 6}}},
                             .buff_works = false},
                            now);
    play("She has no money, no potions and a buff that never works. A rat is near, and an ogre nearer.", 60s);
    bot->invited_until = now + 10s;
    play("A player invites her, but she is on an errand, and then on another.", 35s);
    bot->character.money += 115;
    play("A quest reward pays the fare to a better map.", 5s);
    play("She could not take the hits of the lich that lives there, so she lands none of her own.", 190s);

    story.scene("Company, and a grudge");
    bot->invited_until = now + 10s;
    play("A player invites her again.", 10s);
    bot->memory.hit_by[bandit] = now;
    play("A bandit hits her. She may strike back for 60 seconds.", 20s);

    story.scene("A restart");
    const SavedBot saved = host->save(mira, now);
    story.say(now, "The server saves her brains in " + std::to_string(saved.fighter.size() + saved.navigator.size()) +
                       " bytes, and is down for 30 seconds.");
    now = {};
    host.emplace(definition, world(), story.workspace());
    bot = &host->wake(saved, now, 30s);
    play("The clock begins again. Her buff is still on cooldown, and her grudge has 10 seconds left.", 20s);
    story.unname(fighter_id(mira));
    play("She hunts with the party until she is bored, and later tries the crypt again.", 16min);
    story.name(fighter_id(mira), "fights");

    story.scene("A fault");
    host->on_fault = [&](reckon::BotId, const reckon::Fault& fault) {
        if (fault.reset) {
            story.say(now, "After " + std::to_string(fault.in_a_row) + " failed ticks in a row she is reset, at home.");
        }
    };
    bot->character.map = 999;
    bot->character.money = 0;
    play("A bug puts her on a map that does not exist.", 15s);

    story.scene("Ilse is a caster at the highest level");
    tell_of_caster(story, definition, now);

    story.scene("The flight recorder");
    if (flights) {
        story.also_tell(nullptr);
        flights->wait();
        for (const std::string& line : flight_log) {
            story.out() << "  " << line << '\n';
        }
        story.out() << "  `reckon why FILE` explains the think that fired a trigger.\n";
    } else {
        story.out() << "  With --flights FOLDER, each time that she steps down is written there as a recording.\n";
    }

    story.scene("The population");
    tell_population(story.out());
}

} // namespace resident
