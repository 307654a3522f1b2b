#include <arena/arena.hpp>

#include "actions.hpp"
#include "perception.hpp"
#include "world.hpp"

#include <iostream>
#include <set>

namespace arena {
namespace {

/// The map sink gets five positions a second, and none for a step that is too short to see.
constexpr Duration map_interval = 2 * tick;
constexpr float least_shown_move = 0.25F;

/// FNV-1a, a byte at a time so that byte order does not matter.
void mix(std::uint64_t& hash, std::uint64_t value) {
    for (unsigned shift = 0; shift < 64; shift += 8) {
        hash = (hash ^ ((value >> shift) & 0xffU)) * 0x100000001b3;
    }
}

/// Above every bot's id, and as short as that allows.
std::uint64_t first_target_id(std::size_t bots) {
    std::uint64_t id = 100;
    while (id <= bots) {
        id *= 10;
    }
    return id;
}

template <class Event> std::vector<Event> by_row(std::span<const Event> events) {
    std::vector<Event> sorted{events.begin(), events.end()};
    std::ranges::stable_sort(sorted, {}, &Event::row);
    return sorted;
}

void cancel(Bot& bot, const reckon::Stop& stop) {
    std::erase_if(bot.tasks, [&](const Task& task) { return task.decision.run == stop.decision.run; });
}

template <class Visit> void for_each_entity(Glade& glade, const Visit& visit) {
    const auto each = [&](auto&... lists) { (std::for_each(lists.begin(), lists.end(), visit), ...); };
    visit(glade.village);
    each(glade.bots, glade.monsters, glade.blasts, glade.camps, glade.villagers, glade.herbs, glade.boulders);
}

} // namespace

struct Arena::State {
    /// What the game keeps for one behavior of the current definition.
    struct Binding {
        const Action* action;
        std::size_t use; ///< Its index in `Statistics::behaviors`.
    };

    explicit State(const reckon::DefinitionPtr& first) : definition(first), perception(first) {}

    /// Looks up what the definition's names mean to the game.
    void bind() {
        std::vector<BehaviorUse>& uses = world.statistics.behaviors;
        bindings.clear();
        for (const reckon::BehaviorSpec& behavior : definition->resolved().behaviors) {
            const auto is_it = [&](const BehaviorUse& use) { return use.name == behavior.name; };
            const auto use = static_cast<std::size_t>(std::find_if(uses.begin(), uses.end(), is_it) - uses.begin());
            if (use == uses.size()) {
                uses.push_back({behavior.name});
            }
            bindings.push_back({find_action(behavior.type), use});
            uses[use].has_action = bindings.back().action != nullptr;
        }
        for (std::size_t index = 0; index < party_size; ++index) {
            const auto set = definition->set(roles[index].name);
            for (Glade& glade : glades) {
                if (set && index < glade.bots.size()) {
                    glade.bots[index].brain.set_enabled(set.value(), true).value();
                }
            }
        }
    }

    const Binding& binding(const reckon::Decision& decision) const {
        return bindings[*definition->index(decision.behavior)];
    }

    /// Thinks for all of this tick's `thinkers` at once.
    void think() {
        brains.clear();
        squads.clear();
        for (const auto& [glade, bot] : thinkers) {
            finish_dodges(world, *glade, *bot);
            brains.push_back(&bot->brain);
            squads.push_back(&glade->squad);
        }
        reckon::Batch& batch = perception.sense(world, thinkers);
        batch.set_squads(squads);
        const reckon::Result<> thought =
            reckon::think_many(world.now, brains, batch, world.workspace, [&](const reckon::BatchQuestion& question) {
                return perception.answer(world, thinkers[question.row], question);
            });

        if (!thought) {
            log_refusals(to_string(thought.errors()), thinkers.size());
        }
        for (const reckon::BatchRefusal& refusal : batch.refusals()) {
            log_refusals(describe_refusal(refusal, *definition), 1);
        }
        for (const reckon::BatchStop& stop : batch.stopped()) {
            cancel(*thinkers[stop.row].bot, stop);
        }
        for (const reckon::BatchDecision& decision : batch.started()) {
            thinkers[decision.row].bot->tasks.push_back({decision, binding(decision).action});
        }
        count(batch);
    }

    /// Logs each cause only once, since it comes back at every think of every bot.
    void log_refusals(const std::string& cause, std::size_t thinks) {
        world.statistics.refusals += thinks;
        if (logged_refusals.insert(cause).second) {
            std::cerr << cause << '\n';
        }
    }

    void count(const reckon::Batch& batch) {
        Statistics& statistics = world.statistics;
        const auto hash = [&](std::uint32_t row, std::initializer_list<std::uint64_t> values) {
            mix(statistics.decision_hash, static_cast<std::uint64_t>(world.now.count()));
            mix(statistics.decision_hash, thinkers[row].bot->id);
            for (const std::uint64_t value : values) {
                mix(statistics.decision_hash, value);
            }
        };
        statistics.thinks += thinkers.size();
        // The hash goes bot by bot, since the order of the bots in a batch's events depends on which are watched.
        const std::vector<reckon::BatchStop> stops = by_row(batch.stopped());
        const std::vector<reckon::BatchDecision> starts = by_row(batch.started());
        auto stop = stops.begin();
        auto start = starts.begin();
        for (std::uint32_t row = 0; row < thinkers.size(); ++row) {
            for (; stop != stops.end() && stop->row == row; ++stop) {
                hash(row, {stop->decision.run, static_cast<std::uint64_t>(stop->reason)});
            }
            for (; start != starts.end() && start->row == row; ++start) {
                hash(row, {start->run, binding(*start).use, start->target.value_or(0)});
                ++statistics.behaviors[binding(*start).use].starts;
            }
        }
        for (const reckon::Decision& decision : batch.active()) {
            ++statistics.behaviors[binding(decision).use].thinks;
        }
    }

    void show(Entity& entity) const {
        const bool is_new = !entity.shown_at;
        const bool has_changed = is_new || entity.kind != entity.shown_kind;
        if (!has_changed && (world.now % map_interval != Duration{} ||
                             distance(entity.position, {entity.shown_at->x, entity.shown_at->y}) < least_shown_move)) {
            return;
        }
        entity.shown_at = {entity.position.x(), entity.position.y()};
        entity.shown_kind = entity.kind;
        sink.annotate(world.now, {entity.id, is_new ? entity.name : std::string{},
                                  std::string{has_changed ? entity.kind : std::string_view{}}, entity.shown_at});
    }

    std::vector<reckon::LinkBot> list_bots() const {
        std::vector<reckon::LinkBot> list;
        for (const Glade& glade : glades) {
            for (const Bot& bot : glade.bots) {
                list.push_back(reckon::link_bot(bot.brain, bot.name));
            }
        }
        return list;
    }

    /// The link asks about a party and its surroundings in a row, so the search begins where the last one ended.
    std::optional<reckon::Annotation> annotation(std::uint64_t id) {
        std::optional<reckon::Annotation> note;
        for (std::size_t tried = 0; tried < glades.size() && !note; ++tried) {
            for_each_entity(glades[last_searched], [&](const Entity& entity) {
                if (entity.id == id) {
                    note = {id, entity.name, std::string{entity.kind}, {{entity.position.x(), entity.position.y()}}};
                }
            });
            last_searched = note ? last_searched : (last_searched + 1) % glades.size();
        }
        return note;
    }

    void step() {
        thinkers.clear();
        for (Glade& glade : glades) {
            update_nature(world, glade);
            update_monsters(world, glade);
            if (sink.annotate) {
                for_each_entity(glade, [this](Entity& entity) { show(entity); });
            }
            for (Bot& bot : glade.bots) {
                // Half of the bots think in each tick.
                if ((world.now + tick * static_cast<std::int64_t>(bot.id - 1)) % think_interval == Duration{}) {
                    thinkers.push_back({&glade, &bot});
                }
            }
        }
        think();
        for (Glade& glade : glades) {
            glade.squad.settle(world.now);
            for (Bot& bot : glade.bots) {
                act(world, glade, bot);
            }
        }
    }

    reckon::DefinitionPtr definition;
    Perception perception;
    std::vector<Binding> bindings;
    MapSink sink;
    World world;
    std::vector<Glade> glades;
    std::vector<Thinker> thinkers;
    std::vector<reckon::Brain*> brains; ///< Beside `thinkers`, as are the squads.
    std::vector<reckon::Squad*> squads;
    std::set<std::string> logged_refusals;
    std::size_t last_searched = 0;
};

reckon::Result<Arena> Arena::create(const reckon::DefinitionPtr& definition, const Options& options) {
    if (options.bots < 1 || options.bots > most_bots) {
        return reckon::Error{"the arena takes 1 to " + std::to_string(most_bots) + " bots, not " +
                             std::to_string(options.bots)};
    }
    auto state = std::make_unique<State>(definition);
    state->world.next_id = first_target_id(options.bots);
    for (std::size_t party = 0; party * party_size < options.bots; ++party) {
        state->glades.push_back(make_glade(state->world, definition, options, party));
    }
    state->bind();
    return Arena{std::move(state)};
}

Arena::Arena(std::unique_ptr<State> state) noexcept : state_(std::move(state)) {}
Arena::Arena(Arena&&) noexcept = default;
Arena& Arena::operator=(Arena&&) noexcept = default;
Arena::~Arena() = default;

void Arena::step() {
    World& world = state_->world;
    state_->step();
    world.now += tick;
    if (state_->sink.despawn) {
        for (const std::uint64_t id : world.despawned) {
            state_->sink.despawn(world.now, id);
        }
    }
    world.despawned.clear();
}

void Arena::set_observer(reckon::Observer* observer) noexcept {
    state_->world.workspace.set_observer(observer);
}

void Arena::set_map_sink(MapSink sink) {
    state_->sink = std::move(sink);
    for (Glade& glade : state_->glades) {
        for_each_entity(glade, [](Entity& entity) { entity.shown_at.reset(); });
    }
}

reckon::Result<> Arena::set_definition(const reckon::DefinitionPtr& edited) {
    // The inspector compiles each edit on its own. Compiling it from the current definition keeps the squads' handles
    // valid, and refuses what a running game cannot follow. The brains are rebound now, and not by `reckon::replace` in
    // their next think, because `bind` may turn on a set that only the new definition has.
    auto related = reckon::compile(edited->spec(), state_->definition);
    if (!related) {
        return related.errors();
    }
    reckon::DefinitionPtr definition = std::move(related).value();
    for (Glade& glade : state_->glades) {
        glade.squad.rebind(definition);
        for (Bot& bot : glade.bots) {
            for (const reckon::Dropped dropped = bot.brain.rebind(definition);
                 const reckon::Stop& stop : dropped.stopped) {
                cancel(bot, stop);
            }
        }
    }
    state_->perception = Perception{definition};
    state_->definition = std::move(definition);
    state_->bind();
    return {};
}

reckon::LinkHost Arena::link_host() {
    return {.bots = [this] { return state_->list_bots(); },
            .annotation = [this](std::uint64_t id) { return state_->annotation(id); },
            .apply = [this](const reckon::DefinitionPtr& definition) { return set_definition(definition); }};
}

const reckon::DefinitionPtr& Arena::definition() const noexcept {
    return state_->definition;
}

reckon::Time Arena::now() const noexcept {
    return state_->world.now;
}

const Statistics& Arena::statistics() const noexcept {
    return state_->world.statistics;
}

} // namespace arena
