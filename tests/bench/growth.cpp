// Work that must grow only as its job does. Each case runs at a tenth of its size and at its size, in turns.

#include <reckon/squad.hpp>

#include "tests/bench/sections.hpp"
#include "tests/support/heap_counter.hpp"

#include <algorithm>
#include <cstdio>
#include <string>

namespace reckon::bench {
namespace {

void expect_count(const char* what, std::size_t count, std::size_t expected) {
    if (count != expected) {
        throw std::runtime_error{std::string{what} + ": " + std::to_string(count) + ", not " +
                                 std::to_string(expected)};
    }
}

/// `Case{size}` sets a case up, and its `run(stopwatch)` times it once.
template <class Case> void compare_sizes(const std::string& what, std::size_t size, std::size_t rounds) {
    Case small{size / 10};
    Case large{size};
    Stopwatch small_time;
    Stopwatch large_time;
    for (std::size_t round = 0; round < rounds; ++round) {
        small.run(small_time);
        large.run(large_time);
    }
    std::printf("  %-58s %9.3f ms %5.1f times\n", what.c_str(), large_time.median() / 1e6,
                large_time.times(small_time));
}

DefinitionPtr herbalist() {
    const auto hour = std::chrono::hours{1};
    return compile({.groups = {{"herbs", {{"worth", {0, 1}, 0.5F}}}},
                    .behaviors = {{.name = "pick",
                                   .targets = "herbs",
                                   .target_cooldown = hour,
                                   .max_run = hour,
                                   .considerations = {{"target.worth", Curve{}}}},
                                  {.name = "guard", .targets = "herbs", .weight = 0, .claim = ClaimSpec{1, hour}}}})
        .value();
}

/// A bot and the names that the cases use.
struct Herbalist {
    void sense(TargetId first, std::size_t count) {
        senses.clear();
        senses.add_targets(herbs, count, [&](std::size_t i) { return first + count - 1 - i; });
    }

    DefinitionPtr definition = herbalist();
    GroupId herbs = definition->groups()[0];
    TargetInputId worth = definition->inputs(herbs)[0];
    Senses senses{definition};
    Workspace workspace;
};

/// Every target but one is on cooldown, and all the others score more.
struct CrowdedThink : Herbalist {
    explicit CrowdedThink(std::size_t stops) : targets(stops * 2 / 5), fresh(stops) {
        for (TargetId target = 0; target < stops; ++target) {
            brain.store_history(definition->behaviors()[0], target, Time{0}).value();
        }
    }

    void run(Stopwatch& stopwatch) {
        senses.clear();
        senses.add_targets(herbs, targets - 1, [](std::size_t i) { return 2 * i; });
        senses.add_target(herbs, ++fresh).set(worth, 0.1F);
        Thought thought;
        stopwatch.time(1, [&] { thought = brain.think(Time{fresh}, senses, workspace); });
        expect_count("the target chosen", thought.started.empty() ? 0 : thought.started[0].target.value_or(0), fresh);
    }

    std::size_t targets;
    TargetId fresh;
    Brain brain{definition, 1};
};

/// Each think loses its target, which leaves a stop and a pause. They last an hour, in which there are `stops` thinks.
struct ManyStops : Herbalist {
    explicit ManyStops(std::size_t count) : stops(count) { play(); }

    void play() {
        for (const TargetId end = target + stops; target < end; ++target) {
            sense(target, 1);
            expect_count("starts", brain.think(Time{target * 3'600'000 / stops}, senses, workspace).started.size(), 1);
        }
    }

    void run(Stopwatch& stopwatch) {
        stopwatch.time(1, [&] { play(); });
    }

    std::size_t stops;
    TargetId target = 0;
    Brain brain{definition, 1};
};

struct ManyOrders : Herbalist {
    explicit ManyOrders(std::size_t count) : orders(count) {}

    void give() {
        for (TargetId target = 0; target < orders; ++target) {
            squad.order(worth, target, 1, forever).value();
        }
        expect_count("orders", squad.orders().size(), orders);
    }

    void run(Stopwatch& stopwatch) {
        stopwatch.time(1, [&] {
            give();
            for (TargetId target = 0; target < orders; ++target) {
                squad.cancel(worth, target);
            }
        });
        expect_count("orders left", squad.orders().size(), 0);
    }

    std::size_t orders;
    Squad squad{definition};
};

/// Each member asks for a target of its own.
void request_claims(Squad& squad, std::size_t members) {
    for (BotId bot = 0; bot < members; ++bot) {
        Thought thought;
        thought.claims.push_back({squad.definition()->behaviors()[1], bot, 1});
        squad.submit(bot, thought);
    }
}

/// Each target has an order on it, and another bot's lease.
struct CrowdedBrief : ManyOrders {
    explicit CrowdedBrief(std::size_t count) : ManyOrders(count) {
        give();
        request_claims(squad, count);
        squad.settle(Time{0});
    }

    void run(Stopwatch& stopwatch) {
        const std::size_t targets = orders * 2 / 5;
        sense(orders - targets, targets);
        stopwatch.time(1, [&] { squad.brief(orders, Time{0}, senses); });
        expect_count("claims", senses.claims().size(), targets);
        expect_count("an ordered value", senses.get(worth, targets - 1) == 1.0F ? 1 : 0, 1);
    }
};

/// Each has a lease, and has submitted a thought.
struct ManyMembers : Herbalist {
    explicit ManyMembers(std::size_t count) : members(count) {}

    void run(Stopwatch& stopwatch) {
        request_claims(squad, members);
        expect_count("leases", squad.settle(Time{0}).size(), members);
        request_claims(squad, members);
        stopwatch.time(1, [&] {
            for (BotId bot = 0; bot < members; ++bot) {
                squad.release(bot);
            }
        });
        expect_count("leases left", squad.leases().size() + squad.settle(Time{0}).size(), 0);
    }

    std::size_t members;
    Squad squad{definition};
};

/// Bots of the standard workload, whose behaviors change places in each reload. A hundred of them are warmed up, and
/// the others are copies.
struct Reloads {
    explicit Reloads(std::size_t bots) : world({.bots = std::min<std::size_t>(bots, 100)}) {
        play_until(short_warm_up, host, world, tally);
        while (host.brains.size() < bots) {
            host.brains.push_back(host.brains[host.brains.size() % world.shape().bots]);
        }
    }

    void tick() {
        for (std::size_t bot = 0; bot < host.brains.size(); ++bot) {
            host.sense(world, bot % world.shape().bots);
            tally.add(host.brains[bot].think(world.now(), host.senses, host.workspace));
        }
        world.drift();
    }

    void run(Stopwatch& stopwatch) {
        DefinitionSpec spec = host.definition->spec();
        std::rotate(spec.behaviors.begin(), spec.behaviors.begin() + 1, spec.behaviors.end());
        replace(host.definition, compile(spec).value()).value();
        stopwatch.time(1, [&] { tick(); });
        expect_count("bots reloaded", host.brains.back().definition() == host.definition ? 1 : 0, 1);
    }

    World world;
    Host host{make_spec(make_actions(world.shape()), Memory::on), world.shape().bots};
    Tally tally;
};

void compare_reload_with_tick(std::size_t bots, std::size_t rounds) {
    Reloads reloads{bots};
    Stopwatch after_reload;
    Stopwatch ordinary;
    for (std::size_t round = 0; round < rounds; ++round) {
        reloads.run(after_reload);
        ordinary.time(1, [&] { reloads.tick(); });
    }
    std::printf("  That tick takes %.1f times an ordinary one.\n", after_reload.times(ordinary));
}

std::size_t weight_scale_bytes(std::size_t behaviors) {
    const Shape shape{.plain_behaviors = behaviors / 4 * 3, .targeted_behaviors = behaviors / 4};
    Brain brain{compile(make_spec(make_actions(shape), Memory::on)).value(), 1};
    const std::size_t before = test::heap_bytes();
    brain.set_weight_scale(brain.definition()->behaviors()[0], 2).value();
    return test::heap_bytes() - before;
}

} // namespace

void run_growth(const Options& options) {
    const std::size_t size = std::clamp<std::size_t>(options.shape.bots, 100, 10'000);
    const std::size_t rounds = (options.passes + 9) / 10;
    const std::string many = std::to_string(size);
    const std::string targets = std::to_string(size * 2 / 5) + " targets";
    std::printf("Growth: each case's time, and that against a tenth of the case\n");
    compare_sizes<CrowdedThink>("a think with " + targets + " and " + many + " stops", size, options.passes);
    compare_sizes<ManyStops>(many + " thinks that each add a stop to " + many, size, rounds);
    compare_sizes<ManyOrders>("giving and cancelling " + many + " orders", size, rounds);
    compare_sizes<CrowdedBrief>("a brief with " + targets + ", " + many + " orders and leases", size, options.passes);
    compare_sizes<ManyMembers>("releasing " + many + " members", size, rounds);
    compare_sizes<Reloads>("the tick after a reload, for " + std::to_string(10 * size) + " bots", 10 * size, rounds);
    compare_reload_with_tick(10 * size, rounds);
    const std::size_t few = weight_scale_bytes(40);
    std::printf("  A weight scale takes %zu bytes with 40 behaviors, and %zu with 4000.\n", few,
                weight_scale_bytes(4000));
}

} // namespace reckon::bench
