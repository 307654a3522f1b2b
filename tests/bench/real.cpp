// Thousands of bots replay the thinks of a real game, under its own definition.

#include "tests/bench/race.hpp"
#include "tests/bench/rivals.hpp"
#include "tests/bench/sections.hpp"

#include <algorithm>
#include <cstdio>
#include <stdexcept>
#include <string>

namespace reckon::bench {
namespace {

/// New brains, under the definition without what the bare loop lacks, must find winners as good as its.
void check_bare_loop(const Replay& replay, const PriorityLoop& loop) {
    DefinitionSpec spec = replay.game().definition->spec();
    for (BehaviorSpec& behavior : spec.behaviors) {
        behavior.delay = {};
        behavior.claim.reset();
    }
    for (PrioritySpec& priority : spec.priorities) {
        priority.pick = Pick::best;
        priority.cutoff.reset();
    }
    const DefinitionPtr definition = compile(std::move(spec)).value();
    const HostLayout layout{*definition};
    Senses senses{definition};
    Workspace workspace;
    for (std::size_t bot = 0; bot < replay.bots(); ++bot) {
        const RealThink& think = replay.think(bot);
        Brain brain{definition, bot};
        for (std::size_t set = 0; set < definition->sets().size(); ++set) {
            brain.set_enabled(definition->sets()[set], (think.senses.sets >> set & 1U) != 0).value();
        }
        fill_senses(senses, think.senses, layout, definition->groups());
        const auto answer = [&](const Question& question) { return answer_from(think.senses, layout, question); };
        const Thought thought = brain.think(replay.now(), senses, workspace, answer);
        const PriorityLoop::Winners winners = loop.think(think.bare_senses);
        for (std::size_t place = 0; place < winners.size(); ++place) {
            check_agreement(bot, place < thought.active.size() ? thought.active[place].score : 0, winners[place]);
        }
    }
}

std::string name_think(const Replay& replay, std::size_t bot) {
    return std::string{replay.game().name} + ", bot " + std::to_string(bot) + " at " +
           std::to_string(replay.now().count()) + " ms";
}

void check_batch(const Replay& replay, const SingleThinksHost& single, const ThinkManyHost& many) {
    for (std::size_t bot = 0; bot < replay.bots(); ++bot) {
        if (single.receipts[bot] != many.receipts[bot] ||
            single.brains[bot].fingerprint() != many.brains[bot].fingerprint()) {
            throw std::runtime_error{name_think(replay, bot) + ": think_many and a single think differ"};
        }
    }
}

template <class Rival> void take_turn(const Replay& replay, Rival& rival, void (*tick)(Rival&), Stopwatch& stopwatch) {
    rival.prepare(replay);
    stopwatch.time(replay.bots(), [&] { tick(rival); });
}

double race_game(const RealGame& game, const Options& options) {
    Replay replay{game, options.shape.bots, options.passes};
    BareLoopHost bare{replay};
    SingleThinksHost single{replay};
    ThinkManyHost many{replay};
    check_bare_loop(replay, bare.loop);

    Stopwatch bare_time;
    Stopwatch single_time;
    Stopwatch many_time;
    for (std::size_t pass = 0; pass < options.passes; ++pass, replay.next_tick()) {
        take_turn(replay, bare, tick_bare_loop, bare_time);
        take_turn(replay, many, tick_think_many, many_time);
        take_turn(replay, single, tick_single_thinks, single_time);
        check_batch(replay, single, many);
    }

    const auto a_think = [&](std::size_t count) {
        return static_cast<double>(count) / static_cast<double>(replay.bots() * options.passes);
    };
    std::printf("The %s: %zu bots replay real thinks, median of %zu ticks\n", game.name, replay.bots(), options.passes);
    std::printf("  bare loop          %7.0f ns a think\n", bare_time.median());
    std::printf("  single thinks      %7.0f ns a think, %.2f times as fast as the bare loop\n", single_time.median(),
                bare_time.times(single_time));
    std::printf("  think_many         %7.0f ns a think, %.2f times as fast as the bare loop\n", many_time.median(),
                bare_time.times(many_time));
    std::printf("  lazy queries       %7.2f a single think, %.2f in a batch, which takes %.1f calls\n",
                a_think(single.asked), a_think(many.asked), a_think(many.calls * replay.bots()));
    std::printf("  new decisions      %7.2f a think\n", a_think(many.starts));
    return bare_time.times(many_time);
}

} // namespace

double run_arena(const Options& options) {
    return race_game(capture_arena(options.shape.bots, options.passes), options);
}

double run_shooter(const Options& options) {
    return race_game(capture_shooter(options.shape.bots, options.passes), options);
}

} // namespace reckon::bench
