#include "tests/bench/race.hpp"
#include "tests/support/heap_counter.hpp"

#include <cinttypes>
#include <cstdio>

namespace reckon::bench {
namespace {

/// The brains themselves and all that they hold on the heap, found by letting them go.
std::size_t bytes_per_bot(Host& host) {
    const std::size_t bots = host.brains.size();
    const std::size_t before = test::heap_bytes();
    std::vector<Brain>{}.swap(host.brains);
    return (before - test::heap_bytes() + bots - 1) / bots;
}

/// The same race for a host that adds its targets one at a time.
double speedup_singly(Race& race, std::size_t passes) {
    Host& host = race.host;
    Stopwatch ours;
    Stopwatch theirs;
    for (std::size_t pass = 0; pass < passes; ++pass, race.world.drift()) {
        ours.time(host.brains.size(), [&] {
            for (std::size_t bot = 0; bot < host.brains.size(); ++bot) {
                host.sense_singly(race.world, bot);
                race.tally.add(host.brains[bot].think(race.world.now(), host.senses, host.workspace));
            }
        });
        theirs.time(host.brains.size(), [&] { race.think_by_hand(); });
    }
    return theirs.times(ours);
}

} // namespace

Headline run_standard(const Options& options) {
    const std::size_t bots = options.shape.bots;
    Race race{options.shape, std::chrono::seconds{120}};
    for (std::size_t pass = 0; pass < options.passes; ++pass) {
        race.run_pass();
    }
    const double speedup = race.theirs.times(race.ours);
    const double a_tick = static_cast<double>(bots) / 1e6;
    std::printf("Standard workload: %zu bots, %s kernel, median of %zu passes\n", bots,
                race.host.workspace.instruction_set() == InstructionSet::avx2 ? "AVX2" : "baseline", options.passes);
    std::printf("  hand-written loop  %7.0f ns a think\n", race.theirs.median());
    std::printf("  think_many         %7.0f ns a think, %.2f times as fast\n", race.ours_in_batch.median(),
                race.theirs.times(race.ours_in_batch));
    std::printf("  single thinks      %7.0f ns a think, %.2f times as fast\n", race.ours.median(), speedup);
    std::printf("  a tick of all bots %7.2f ms, and %.2f ms at the 99th percentile\n", race.ours.median() * a_tick,
                race.ours.percentile(99) * a_tick);
    std::printf("  new decisions      %7.1f%% of thinks, hash %016" PRIx64 "\n",
                100.0 * static_cast<double>(race.tally.changes) / static_cast<double>(bots * options.passes),
                race.tally.hash);

    std::printf("  add_target for each%7.2f times as fast\n", speedup_singly(race, (options.passes + 3) / 4));
    const Headline headline{speedup, bytes_per_bot(race.host)};
    std::printf("  memory             %7zu bytes a bot\n", headline.bytes_per_bot);
    return headline;
}

} // namespace reckon::bench
