#include "world.hpp"

namespace arena {
namespace {

using namespace std::chrono_literals;

constexpr float glade_spacing = 90;
constexpr float boulder_radius = 2.5F;
constexpr std::size_t most_herbs = 7;

struct Site {
    std::string_view name;
    float x;
    float y;
};

constexpr std::array<Site, 4> camp_sites{
    {{"Old mill", -8, 21}, {"Stone circle", 22, 19}, {"Burnt oak", 24, -16}, {"Ford", -6, -22}}};
constexpr std::array<std::string_view, 3> trades{"Baker", "Smith", "Herbalist"};
constexpr std::array<std::string_view, 20> bot_names{"Brom",  "Elara", "Vex",   "Ignis", "Wren",  "Hilda", "Tomas",
                                                     "Shade", "Zora",  "Finn",  "Garth", "Mira",  "Quill", "Orin",
                                                     "Sylva", "Dagna", "Lucan", "Nix",   "Pyria", "Rook"};

/// Glades fill a growing square, so that a party's position does not depend on how many there are.
Point glade_center(std::size_t party) {
    std::size_t ring = 0;
    while ((ring + 1) * (ring + 1) <= party) {
        ++ring;
    }
    const std::size_t step = party - ring * ring;
    const std::size_t column = step < ring ? ring : step - ring;
    return Point{static_cast<float>(column), static_cast<float>(std::min(step, ring))} * glade_spacing;
}

Entity spawn(World& world, std::string_view name, std::string_view kind, const Point& position) {
    return {world.next_id++, std::string{name}, kind, position};
}

void add_bot(Glade& glade, const reckon::DefinitionPtr& definition, std::size_t index, std::uint64_t seed) {
    const std::size_t member_index = index % party_size;
    std::string name{bot_names[index % bot_names.size()]};
    if (index >= bot_names.size()) {
        name += " " + std::to_string(index / bot_names.size() + 1);
    }
    const Point position = glade.random.around(glade.village.position, 3);
    Bot bot{
        {index + 1, std::move(name), roles[member_index].name, position}, {definition, index + 1, seed}, member_index};
    bot.retreat_health = member_index == tank ? glade.random.between(10, 20) : glade.random.between(25, 50);
    bot.sociability = glade.random.between(0.2F, 1);
    glade.bots.push_back(std::move(bot));
}

void grow_herb(World& world, Glade& glade) {
    // Near the paths between camps, where a party will pass.
    const auto camp = static_cast<std::size_t>(glade.random.next() % glade.camps.size());
    const Point& from = glade.camps[camp].position;
    const Point& to = glade.camps[(camp + 1) % glade.camps.size()].position;
    const Point on_path = from + (to - from) * glade.random.between(0, 1);
    glade.herbs.push_back(spawn(world, "Herb", "herb", glade.random.around(on_path, 7)));
}

} // namespace

const Bot& Glade::leader() const {
    const auto found = std::find_if(bots.begin(), bots.end(), [](const Bot& bot) { return bot.alive(); });
    return found == bots.end() ? bots.front() : *found;
}

const Blast* Glade::nearest_blast(const Point& point) const {
    const auto found = std::min_element(blasts.begin(), blasts.end(), [&](const Blast& left, const Blast& right) {
        return distance(point, left.position) < distance(point, right.position);
    });
    return found == blasts.end() ? nullptr : &*found;
}

bool Glade::in_sight(const Point& from, const Point& to) const {
    return distance(from, to) <= melee_reach || std::none_of(boulders.begin(), boulders.end(), [&](const Entity& rock) {
               return distance_to_segment(rock.position, from, to) < boulder_radius;
           });
}

bool walk(Entity& walker, const Point& goal, float speed, float reach) {
    const float left = distance(walker.position, goal);
    if (left <= reach) {
        return true;
    }
    walker.position = along(walker.position, goal, std::min(left, speed * tick_seconds));
    return false;
}

Glade make_glade(World& world, const reckon::DefinitionPtr& definition, const Options& options, std::size_t party) {
    Glade glade{Random{Random{Random{options.seed}.next() + party}.next()}, reckon::Squad{definition}};
    glade.center = glade_center(party);
    glade.village = spawn(world, "Village", "place", glade.center + Point{-30, 0});
    for (const std::string_view trade : trades) {
        const Point position = glade.random.around(glade.village.position, 7);
        glade.villagers.push_back({spawn(world, trade, "villager", position), position});
    }
    for (const Site& site : camp_sites) {
        const Point position = glade.random.around(glade.center + Point{site.x, site.y}, 3);
        glade.camps.push_back({spawn(world, site.name, "place", position)});
        const Point boulder = glade.random.around(along(position, glade.center, 5), 5);
        glade.boulders.push_back(spawn(world, "Boulder", "boulder", boulder));
    }
    while (glade.herbs.size() < most_herbs) {
        grow_herb(world, glade);
    }
    for (std::size_t index = party * party_size; index < std::min(options.bots, (party + 1) * party_size); ++index) {
        add_bot(glade, definition, index, options.seed);
    }
    return glade;
}

void update_nature(World& world, Glade& glade) {
    for (Bot& bot : glade.bots) {
        if (bot.alive()) {
            const float regained = world.now < bot.renewed_until ? 400 / bot.role().health : 0.2F;
            bot.health = std::min(100.0F, bot.health + regained * tick_seconds);
            bot.mana = std::min(100.0F, bot.mana + 0.8F * tick_seconds);
        }
    }
    for (Villager& villager : glade.villagers) {
        if (walk(villager, villager.goal, 1, 0.1F) && glade.random.chance(0.01F)) {
            villager.goal = glade.random.around(glade.village.position, 7);
        }
    }
    if (glade.herbs.size() < most_herbs && world.now >= glade.next_herb) {
        grow_herb(world, glade);
        glade.next_herb = world.now + 10s;
    }
}

} // namespace arena
