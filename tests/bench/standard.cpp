#include "tests/bench/baseline.hpp"
#include "tests/bench/sections.hpp"
#include "tests/support/heap_counter.hpp"

#include <cinttypes>
#include <cmath>
#include <cstdio>
#include <stdexcept>
#include <string>

namespace reckon::bench {
namespace {

constexpr Time warm_up = std::chrono::seconds{120};

/// With momentum and cooldowns off, both must find equally good winners.
void check_winners(const std::vector<Action>& actions, const World& world) {
    const Baseline baseline{actions};
    Host host{make_spec(actions, Memory::off), world.shape().bots};
    for (std::size_t bot = 0; bot < host.brains.size(); ++bot) {
        host.sense(world, bot);
        const Thought thought = host.brains[bot].think(world.now(), host.senses, host.workspace);
        const float ours = thought.active.empty() ? 0 : thought.active[0].score;
        const float theirs = baseline.think(world.inputs(bot), world.shape().targets).score;
        if (std::abs(ours - theirs) > 1e-4F) {
            throw std::runtime_error{"bot " + std::to_string(bot) + ": Reckon's winner scores " + std::to_string(ours) +
                                     ", the baseline's " + std::to_string(theirs)};
        }
    }
}

struct Tally {
    std::uint64_t hash = 0;
    std::size_t changes = 0;
};

void think_all(Host& host, const World& world, Tally& tally) {
    for (std::size_t bot = 0; bot < host.brains.size(); ++bot) {
        host.sense(world, bot);
        const Thought thought = host.brains[bot].think(world.now(), host.senses, host.workspace);
        tally.hash = hash_decisions(tally.hash, thought);
        tally.changes += thought.started.size();
    }
}

/// The brains themselves and all that they hold on the heap, found by letting them go.
std::size_t bytes_per_bot(Host& host) {
    const std::size_t bots = host.brains.size();
    const std::size_t before = test::heap_bytes();
    std::vector<Brain>{}.swap(host.brains);
    return (before - test::heap_bytes() + bots - 1) / bots;
}

} // namespace

Headline run_standard(const Options& options) {
    const std::size_t bots = options.shape.bots;
    const std::vector<Action> actions = make_actions(options.shape);
    const Baseline baseline{actions};
    World world{options.shape};
    Host host{make_spec(actions, Memory::on), bots};
    Tally tally;
    for (; world.now() < warm_up; world.drift()) {
        think_all(host, world, tally);
    }
    check_winners(actions, world);

    tally.changes = 0;
    std::vector<Baseline::Winner> winners(bots);
    Stopwatch ours;
    Stopwatch theirs;
    for (std::size_t pass = 0; pass < options.passes; ++pass, world.drift()) {
        ours.time(bots, [&] { think_all(host, world, tally); });
        theirs.time(bots, [&] {
            for (std::size_t bot = 0; bot < bots; ++bot) {
                winners[bot] = baseline.think(world.inputs(bot), options.shape.targets);
            }
        });
    }

    const Headline headline{theirs.times(ours), bytes_per_bot(host)};
    std::printf("Standard workload: %zu bots, %s kernel, median of %zu passes\n", bots,
                host.workspace.instruction_set() == InstructionSet::avx2 ? "AVX2" : "baseline", options.passes);
    std::printf("  hand-written loop  %7.0f ns a think\n", theirs.median());
    std::printf("  Reckon             %7.0f ns a think, %.2f times as fast\n", ours.median(), headline.speedup);
    std::printf("  memory             %7zu bytes a bot\n", headline.bytes_per_bot);
    std::printf("  new decisions      %7.1f%% of thinks, hash %016" PRIx64 "\n",
                100.0 * static_cast<double>(tally.changes) / static_cast<double>(bots * options.passes), tally.hash);
    return headline;
}

} // namespace reckon::bench
