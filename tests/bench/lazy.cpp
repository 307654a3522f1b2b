#include "tests/bench/batch_host.hpp"
#include "tests/bench/sections.hpp"

#include <cstdio>
#include <stdexcept>

namespace reckon::bench {
namespace {

void think_all_lazily(Host& host, const World& world, Tally& tally, std::size_t& asked) {
    for (std::size_t bot = 0; bot < host.brains.size(); ++bot) {
        const auto answer = [&](const Question& question) {
            ++asked;
            const std::size_t target = question.target - Host::target_id(bot, 0);
            return world.inputs(bot)[own_inputs + target * target_inputs + lazy_input];
        };
        host.sense<lazy_input>(world, bot);
        tally.add(host.brains[bot].think(world.now(), host.senses, host.workspace, answer));
    }
}

} // namespace

/// The standard workload with the last of each target's inputs lazy, beside the same with it given.
void run_lazy(const Options& options) {
    const std::size_t bots = options.shape.bots;
    DefinitionSpec spec = make_spec(make_actions(options.shape), Memory::on);
    Host eager{spec, bots};
    spec.groups[0].inputs[lazy_input].lazy = true;
    Host lazy{spec, bots};
    BatchHost eager_batch{eager};
    BatchHost lazy_batch{lazy};

    World world{options.shape};
    std::size_t asked = 0;
    Tally eager_tally;
    Tally lazy_tally;
    Stopwatch eager_time;
    Stopwatch lazy_time;
    Stopwatch eager_batch_time;
    Stopwatch lazy_batch_time;
    for (std::size_t pass = 0; pass < options.passes; ++pass, world.drift()) {
        eager_time.time(bots, [&] { think_all(eager, world, eager_tally); });
        lazy_time.time(bots, [&] { think_all_lazily(lazy, world, lazy_tally, asked); });
        eager_batch.prepare(world);
        eager_batch_time.time(bots, [&] { eager_batch.think(); });
        lazy_batch.prepare(world);
        lazy_batch_time.time(bots, [&] { lazy_batch.think(); });
    }
    if (lazy_tally.hash != eager_tally.hash) {
        throw std::runtime_error{"a lazy input changed the decisions"};
    }
    eager_batch.check_against(eager);
    lazy_batch.check_against(lazy);

    const auto print = [&](const char* name, double times, std::size_t queries) {
        const double a_think = static_cast<double>(queries) / static_cast<double>(bots * options.passes);
        std::printf("  %-18s %7.2f times the time with it given, %.2f queries a think of %zu, %.1f%% avoided\n", name,
                    times, a_think, options.shape.targets,
                    100 * (1 - a_think / static_cast<double>(options.shape.targets)));
    };
    std::printf("One lazy input a target: the same decisions\n");
    print("single thinks", lazy_time.times(eager_time), asked);
    print("think_many", lazy_batch_time.times(eager_batch_time), lazy_batch.asked);
}

} // namespace reckon::bench
