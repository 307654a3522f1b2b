// Thousands of bots replay the thinks of a real game, under its own definition.

#include "tests/bench/race.hpp"
#include "tests/bench/rivals.hpp"
#include "tests/bench/sections.hpp"

#include <algorithm>
#include <cstdio>
#include <stdexcept>
#include <string>
#include <utility>

namespace reckon::bench {
namespace {

constexpr std::size_t thinks_for_a_near_tie = 20'000;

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

/// The hand-written loop uses the C library's math, so a near tie may fall the other way. That bot then takes over the
/// state of Reckon's. Returns how many did.
std::size_t check_same_rules(const Replay& replay, const SingleThinksHost& single, SameRulesHost& by_hand) {
    std::size_t differing = 0;
    for (std::size_t bot = 0; bot < replay.bots(); ++bot) {
        if (single.receipts[bot].events == by_hand.receipts[bot].events) {
            check_agreement(bot, single.receipts[bot].score_sum, by_hand.receipts[bot].score_sum);
        } else {
            by_hand.minds[bot] = {by_hand.rules, single.brains[bot]};
            ++differing;
        }
    }
    return differing;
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
    SameRulesHost by_hand{replay, single.brains};
    check_bare_loop(replay, bare.loop);

    Stopwatch bare_time;
    Stopwatch by_hand_time;
    Stopwatch single_time;
    Stopwatch many_time;
    std::size_t differing = 0;
    for (std::size_t pass = 0; pass < options.passes; ++pass, replay.next_tick()) {
        take_turn(replay, bare, tick_bare_loop, bare_time);
        take_turn(replay, many, tick_think_many, many_time);
        take_turn(replay, single, tick_single_thinks, single_time);
        take_turn(replay, by_hand, tick_same_rules, by_hand_time);
        check_batch(replay, single, many);
        differing += check_same_rules(replay, single, by_hand);
    }
    const std::size_t thinks = replay.bots() * options.passes;
    if (differing > 1 + thinks / thinks_for_a_near_tie) {
        throw std::runtime_error{std::string{game.name} + ": Reckon and the loop with the same rules differ in " +
                                 std::to_string(differing) + " of " + std::to_string(thinks) + " thinks"};
    }

    const auto a_think = [&](std::size_t count) { return static_cast<double>(count) / static_cast<double>(thinks); };
    std::printf("The %s: %zu bots replay real thinks, median of %zu ticks\n", game.name, replay.bots(), options.passes);
    std::printf("  bare loop          %7.0f ns a think\n", bare_time.median());
    std::printf("  same-rules loop    %7.0f ns a think, with other decisions than Reckon's in %zu of %zu\n",
                by_hand_time.median(), differing, thinks);
    for (const auto& [name, time] : {std::pair{"single thinks", &single_time}, std::pair{"think_many", &many_time}}) {
        std::printf("  %-18s %7.0f ns a think, %.2f times as fast as the bare loop, %.2f as the same-rules loop\n",
                    name, time->median(), bare_time.times(*time), by_hand_time.times(*time));
    }
    std::printf(
        "  lazy queries       %7.2f a single think, %.2f in the same-rules loop, %.2f in a batch of %.1f calls\n",
        a_think(single.asked), a_think(by_hand.scratch.answers.asked()), a_think(many.asked),
        a_think(many.calls * replay.bots()));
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
