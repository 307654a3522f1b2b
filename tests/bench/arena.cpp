// The arena's rules without formulas, on the thinks of a real game.

#include <reckon/input_values.hpp>

#include <arena/arena.hpp>

#include "tests/bench/flat_host.hpp"
#include "tests/bench/priority_loop.hpp"
#include "tests/bench/race.hpp"

#include <algorithm>
#include <utility>

namespace reckon::bench {
namespace {

/// Keeps each think of a game, to be thought again by both under `definition`. What the game's own definition derives
/// is then one more given input.
struct Captured final : Observer {
    explicit Captured(DefinitionPtr plain) : definition(std::move(plain)) {}

    void on_think(const Brain& before, Time time, const Senses& senses, const Thought& /*thought*/) override {
        const Definition& played = *senses.definition();
        now = time;
        static_cast<void>(brains.emplace_back(before).rebind(definition));
        for (Claim& claim : claims.emplace_back(senses.claims().begin(), senses.claims().end())) {
            claim.behavior = definition->behavior(played.name(claim.behavior)).value();
        }
        FlatSenses& flat = inputs.emplace_back();
        for (std::size_t set = 0; set < definition->sets().size(); ++set) {
            flat.sets |= brains.back().is_enabled(definition->sets()[set]) ? std::uint64_t{1} << set : 0;
        }
        // A lazy input that the game was not asked is taken to be true.
        InputValues values{before, senses};
        for (const InputSpec& input : definition->spec().inputs) {
            flat.values.push_back(values.get(played.input(input.name).value()).value_or(1).number());
        }
        for (const GroupSpec& spec : definition->spec().groups) {
            const GroupId group = played.group(spec.name).value();
            const auto ids = senses.targets(group);
            flat.groups.push_back({ids.size(), flat.values.size(), flat.ids.size()});
            flat.ids.insert(flat.ids.end(), ids.begin(), ids.end());
            for (std::size_t target = 0; target < ids.size(); ++target) {
                for (const InputSpec& input : spec.inputs) {
                    flat.values.push_back(
                        values.get(played.input(group, input.name).value(), target).value_or(1).number());
                }
            }
        }
    }

    DefinitionPtr definition;
    Time now{};
    std::vector<Brain> brains;
    std::vector<std::vector<Claim>> claims;
    std::vector<FlatSenses> inputs;
};

/// New brains, under the definition without what the baseline lacks, must find winners as good as its.
void check_winners(const Definition& whole, const PriorityLoop& baseline, const Captured& captured) {
    DefinitionSpec spec = whole.spec();
    for (BehaviorSpec& behavior : spec.behaviors) {
        behavior.delay = {};
        behavior.claim.reset();
    }
    for (PrioritySpec& priority : spec.priorities) {
        priority.pick = Pick::best;
        priority.cutoff.reset();
    }
    const DefinitionPtr definition = compile(std::move(spec)).value();
    FlatHost host{definition};
    for (std::size_t bot = 0; bot < captured.inputs.size(); ++bot) {
        Brain brain{definition, bot};
        for (std::size_t set = 0; set < definition->sets().size(); ++set) {
            brain.set_enabled(definition->sets()[set], (captured.inputs[bot].sets >> set & 1U) != 0).value();
        }
        const Thought thought = host.think(brain, captured.now, captured.inputs[bot], {});
        const PriorityLoop::Winners winners = baseline.think(captured.inputs[bot]);
        for (std::size_t place = 0; place < winners.size(); ++place) {
            check_agreement(bot, place < thought.active.size() ? thought.active[place].score : 0, winners[place]);
        }
    }
}

} // namespace

void race_arena(const Options& options) {
    const DefinitionPtr definition = load_definition(RECKON_PLAIN_ARENA).value();
    const PriorityLoop baseline{*definition};
    FlatHost host{definition};
    arena::Arena game = arena::Arena::create(arena::default_definition().value(),
                                             {.bots = std::max(options.shape.bots / 5, arena::party_size)})
                            .value();
    while (game.now() < std::chrono::seconds{60}) {
        game.step();
    }

    Stopwatch ours;
    Stopwatch theirs;
    Tally tally;
    for (std::size_t pass = 0; pass < options.passes; ++pass) {
        Captured captured{definition};
        game.set_observer(&captured);
        game.step();
        const std::size_t thinks = captured.brains.size();
        // The game has just run another definition. A server's own would be in the cache.
        for (std::size_t i = 0; i < thinks; ++i) {
            Brain copy = captured.brains[i];
            tally.add(host.think(copy, captured.now, captured.inputs[i], captured.claims[i]));
            static_cast<void>(baseline.think(captured.inputs[i]));
        }
        for (Brain& brain : captured.brains) {
            brain.reserve(32, 8); // A copy has none of the spare room that the game's own brain has.
        }
        std::vector<PriorityLoop::Winners> winners(thinks);
        ours.time(thinks, [&] {
            for (std::size_t i = 0; i < thinks; ++i) {
                tally.add(host.think(captured.brains[i], captured.now, captured.inputs[i], captured.claims[i]));
            }
        });
        theirs.time(thinks, [&] {
            for (std::size_t i = 0; i < thinks; ++i) {
                winners[i] = baseline.think(captured.inputs[i]);
            }
        });
        if (pass == 0) {
            check_winners(*definition, baseline, captured);
        }
    }
    print_shape("the arena's definition", ours, theirs);
}

} // namespace reckon::bench
