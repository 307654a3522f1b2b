#include "tests/bench/race.hpp"

#include <cstdio>

namespace reckon::bench {
namespace {

void race_shape(const char* name, const Shape& shape, std::size_t passes, Baseline::Stop stop = Baseline::Stop::never) {
    Race race{shape, short_warm_up, stop};
    for (std::size_t pass = 0; pass < passes; ++pass) {
        race.run_pass();
    }
    std::printf("  %-25s %7.0f %7.0f %7.0f  %5.2f and %5.2f times as fast\n", name, race.theirs.median(),
                race.ours.median(), race.ours_in_batch.median(), race.theirs.times(race.ours),
                race.theirs.times(race.ours_in_batch));
}

} // namespace

void run_shapes(const Options& options) {
    const std::size_t few = (options.shape.bots + 9) / 10;
    std::printf("Other shapes: ns a think for the hand-written loop, single thinks and think_many\n");
    const Shape ranked{
        .bots = options.shape.bots, .plain_behaviors = 5, .targeted_behaviors = 0, .targets = 0, .ranked = true};
    race_shape("5 behaviors, 5 priorities", ranked, options.passes);
    race_shape("  loop stops at a winner", ranked, options.passes, Baseline::Stop::at_first_viable);
    race_shape("500 behaviors", {.bots = few, .plain_behaviors = 375, .targeted_behaviors = 125}, options.passes);
    race_shape("200 targets", {.bots = few, .targets = 200}, options.passes);
}

} // namespace reckon::bench
