#include "tests/bench/sections.hpp"

#include <cstdio>
#include <stdexcept>

namespace reckon::bench {

/// The standard workload with the last of each target's inputs lazy, beside the same with it given.
void run_lazy(const Options& options) {
    const std::size_t bots = options.shape.bots;
    constexpr std::size_t lazy_input = target_inputs - 1;
    DefinitionSpec spec = make_spec(make_actions(options.shape), Memory::on);
    Host eager{spec, bots};
    spec.groups[0].inputs[lazy_input].lazy = true;
    Host lazy{spec, bots};

    World world{options.shape};
    std::size_t asked = 0;
    Tally given;
    std::uint64_t lazy_hash = 0;
    Stopwatch eager_time;
    Stopwatch lazy_time;
    for (std::size_t pass = 0; pass < options.passes; ++pass, world.drift()) {
        eager_time.time(bots, [&] { think_all(eager, world, given); });
        lazy_time.time(bots, [&] {
            for (std::size_t bot = 0; bot < bots; ++bot) {
                const auto answer = [&](const Question& question) {
                    ++asked;
                    const std::size_t target = question.target - Host::target_id(bot, 0);
                    return world.inputs(bot)[own_inputs + target * target_inputs + lazy_input];
                };
                lazy.sense<lazy_input>(world, bot);
                lazy_hash =
                    hash_decisions(lazy_hash, lazy.brains[bot].think(world.now(), lazy.senses, lazy.workspace, answer));
            }
        });
    }
    if (lazy_hash != given.hash) {
        throw std::runtime_error{"a lazy input changed the decisions"};
    }

    const double a_think = static_cast<double>(asked) / static_cast<double>(bots * options.passes);
    std::printf("One lazy input a target: the same decisions\n");
    std::printf("  queries            %7.2f a think of %zu, %.1f%% avoided\n", a_think, options.shape.targets,
                100 * (1 - a_think / static_cast<double>(options.shape.targets)));
    std::printf("  Reckon's own time  %7.2f times that with the input given\n", lazy_time.times(eager_time));
}

} // namespace reckon::bench
