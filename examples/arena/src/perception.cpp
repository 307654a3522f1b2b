#include "perception.hpp"

#include <limits>

// A game with a fixed set of inputs would use generated bindings. This one is tuned while it runs, and an edit
// may remove any input, make it lazy or give it a formula, so it looks each declared name up in a table of readers.

namespace arena {

struct Perception::Sighting {
    const Glade& glade;
    const Bot& bot;
    const Entity& target;

    // The table below calls these only for the group that holds that kind.
    [[nodiscard]] const Monster& monster() const { return static_cast<const Monster&>(target); }
    [[nodiscard]] const Bot& ally() const { return static_cast<const Bot&>(target); }
    [[nodiscard]] const Camp& camp() const { return static_cast<const Camp&>(target); }
};

namespace {

using Sighting = Perception::Sighting;

constexpr float herb_sight = 15;
constexpr float villager_sight = 12;
constexpr float blast_sight = 8;
/// The answer to a question that the game cannot answer. It vetoes, and is counted.
constexpr float unknown = std::numeric_limits<float>::quiet_NaN();

float flag(bool value) {
    return value ? 1 : 0;
}

template <class Entities, class Predicate> float count(const Entities& entities, const Predicate& predicate) {
    return static_cast<float>(std::count_if(entities.begin(), entities.end(), predicate));
}

float attackers(const Glade& glade, const Bot& bot) {
    return count(glade.monsters,
                 [&](const Monster& monster) { return monster.engaged && monster.victim == bot.member_index; });
}

float blast_distance(const Glade& glade, const Bot& bot) {
    const Blast* blast = glade.nearest_blast(bot.position);
    return blast == nullptr ? blast_sight : std::min(blast_sight, distance(bot.position, blast->position));
}

float healer_alive(const Glade& glade, const Bot&) {
    return flag(glade.bots.size() > healer && glade.bots[healer].alive());
}

float party_spread(const Glade& glade, const Bot&) {
    float farthest = 0;
    for (const Bot& member : glade.bots) {
        farthest = std::max(farthest, distance(member.position, glade.leader().position));
    }
    return farthest;
}

float crowd(const Sighting& seen) {
    return count(seen.glade.monsters, [&](const Monster& other) {
        return other.engaged && distance(other.position, seen.target.position) <= splash_radius;
    });
}

float casting(const Sighting& seen) {
    return flag(count(seen.glade.blasts, [&](const Blast& blast) { return blast.caster == seen.target.id; }) > 0);
}

float visible(const Sighting& seen) {
    return flag(seen.glade.in_sight(seen.bot.position, seen.target.position));
}

float target_distance(const Sighting& seen) {
    return distance(seen.bot.position, seen.target.position);
}

template <class Read> struct Reader {
    std::string_view name;
    Read read;
};

constexpr auto own_readers = std::to_array<Reader<Perception::ReadOwn>>({
    {"health", [](const Glade&, const Bot& bot) { return bot.health; }},
    {"mana", [](const Glade&, const Bot& bot) { return bot.mana; }},
    {"retreat_health", [](const Glade&, const Bot& bot) { return bot.retreat_health; }},
    {"sociability", [](const Glade&, const Bot& bot) { return bot.sociability; }},
    {"potions", [](const Glade&, const Bot& bot) { return static_cast<float>(bot.potions); }},
    {"attackers", attackers},
    {"blast_distance", blast_distance},
    {"healer_alive", healer_alive},
    {"is_leader", [](const Glade& glade, const Bot& bot) { return flag(glade.leader().id == bot.id); }},
    {"leader_distance",
     [](const Glade& glade, const Bot& bot) { return distance(bot.position, glade.leader().position); }},
    {"party_spread", party_spread},
    {"herbs_carried", [](const Glade& glade, const Bot&) { return static_cast<float>(glade.herbs_carried); }},
});

/// A name without a group serves every group.
constexpr auto target_readers = std::to_array<Reader<Perception::ReadTarget>>({
    {"distance", target_distance},
    {"visible", visible},
    {"enemies.health", [](const Sighting& seen) { return seen.monster().health; }},
    {"enemies.danger", [](const Sighting& seen) { return seen.monster().species->danger; }},
    {"enemies.crowd", crowd},
    {"enemies.on_tank", [](const Sighting& seen) { return flag(seen.monster().victim == tank); }},
    {"enemies.casting", casting},
    {"allies.health", [](const Sighting& seen) { return seen.ally().health; }},
    {"allies.mana", [](const Sighting& seen) { return seen.ally().mana; }},
    {"allies.attackers", [](const Sighting& seen) { return attackers(seen.glade, seen.ally()); }},
    {"camps.monsters", [](const Sighting& seen) { return static_cast<float>(seen.camp().monsters); }},
});

template <class Read, std::size_t size>
Read find_reader(const std::array<Reader<Read>, size>& readers, std::string_view name) {
    const auto found = std::find_if(readers.begin(), readers.end(), [&](const auto& one) { return one.name == name; });
    return found == readers.end() ? nullptr : found->read;
}

template <class Bindings, class... Subject> void add_values(Bindings& bindings, const Subject&... subject) {
    for (auto& binding : bindings) {
        if (!binding.lazy && binding.read != nullptr) {
            binding.column.push_back(binding.read(subject...));
        }
    }
}

template <class Bindings> void clear_columns(Bindings& bindings) {
    for (auto& binding : bindings) {
        binding.column.clear();
    }
}

} // namespace

Perception::Perception(const reckon::DefinitionPtr& definition)
    : batch_(definition), groups_{bind_group("enemies"), bind_group("allies"), bind_group("herbs"),
                                  bind_group("villagers"), bind_group("camps")} {
    for (const reckon::InputSpec& input : definition->spec().inputs) {
        if (input.value.empty()) {
            own_.push_back({definition->input(input.name).value(), find_reader(own_readers, input.name), input.lazy,
                            input.default_value.value_or(unknown)});
        }
    }
}

Perception::Group Perception::bind_group(std::string_view name) const {
    const reckon::Definition& definition = *batch_.definition();
    const auto id = definition.group(name);
    if (!id) {
        return {};
    }
    Group group{id.value()};
    for (const reckon::InputSpec& input : definition.resolved().groups[*definition.index(group.id)].inputs) {
        const ReadTarget common = find_reader(target_readers, input.name);
        const ReadTarget read =
            common != nullptr ? common : find_reader(target_readers, std::string{name} + "." + input.name);
        if (input.value.empty()) {
            group.inputs.push_back({definition.input(group.id, input.name).value(), read, input.lazy,
                                    input.default_value.value_or(unknown)});
        }
    }
    return group;
}

void Perception::add_row(const Glade& glade, const Bot& bot) {
    add_values(own_, glade, bot);
    const auto add_those = [&](Group& group, const auto& entities, const auto& is_sensed) {
        for (const auto& entity : entities) {
            if (is_sensed(entity)) {
                group.ids.push_back(entity.id);
                group.targets.push_back(&entity);
                add_values(group.inputs, Sighting{glade, bot, entity});
            }
        }
        group.offsets.push_back(static_cast<std::uint32_t>(group.ids.size()));
    };
    const auto within = [&](float sight) {
        return [&bot, sight](const Entity& entity) { return distance(bot.position, entity.position) < sight; };
    };
    add_those(groups_[enemies], glade.monsters, [](const Monster& monster) { return monster.engaged; });
    add_those(groups_[allies], glade.bots, [](const Bot&) { return true; });
    add_those(groups_[herbs], glade.herbs, within(herb_sight));
    add_those(groups_[villagers], glade.villagers, within(villager_sight));
    add_those(groups_[camps], glade.camps, [&](const Camp&) { return glade.leader().id == bot.id; });
}

reckon::Batch& Perception::sense(World& world, std::span<const Thinker> thinkers) {
    clear_columns(own_);
    for (Group& group : groups_) {
        group.offsets.assign(1, 0);
        group.ids.clear();
        group.targets.clear();
        clear_columns(group.inputs);
    }
    for (const Thinker& thinker : thinkers) {
        add_row(*thinker.glade, *thinker.bot);
    }

    // The columns are lent only once they are full, since a vector that grows may move.
    const auto lend = [&](const auto& bindings, std::size_t rows) {
        for (const auto& binding : bindings) {
            if (binding.lazy) {
                world.statistics.lazy_offered += rows;
            } else if (binding.read != nullptr) {
                batch_.set(binding.input, binding.column);
            }
        }
    };
    batch_.clear();
    lend(own_, thinkers.size());
    for (const Group& group : groups_) {
        if (group.id) {
            batch_.set_targets(group.id, group.offsets, group.ids);
            lend(group.inputs, group.ids.size());
        }
    }
    return batch_;
}

float Perception::answer(World& world, const Thinker& thinker, const reckon::BatchQuestion& question) const {
    ++world.statistics.lazy_asked;
    for (const auto& binding : own_) {
        if (question.is(binding.input)) {
            return binding.read != nullptr ? binding.read(*thinker.glade, *thinker.bot) : binding.default_value;
        }
    }
    for (const Group& group : groups_) {
        for (const auto& binding : group.inputs) {
            if (question.is(binding.input)) {
                const Sighting sighting{*thinker.glade, *thinker.bot, *group.targets[question.target_row]};
                return binding.read != nullptr ? binding.read(sighting) : binding.default_value;
            }
        }
    }
    return unknown;
}

} // namespace arena
