#include <reckon/definition_file.hpp>

#include "tests/bench/sections.hpp"

#include <cstdio>

namespace reckon::bench {
namespace {

/// A warmed-up host and its world.
struct Server {
    explicit Server(const Shape& shape) : world(shape), host(make_spec(make_actions(shape), Memory::on), shape.bots) {
        play_until(short_warm_up, host, world, tally);
    }

    void tick() { think_all(host, world, tally); }

    World world;
    Host host;
    Tally tally;
};

void print_growth(const char* what, std::size_t from, const Stopwatch& small, const Stopwatch& large) {
    std::printf("  %-24s %7.1f times the time, from %zu to %zu\n", what, large.times(small), from, 10 * from);
}

void compare(const char* what, std::size_t from, const Shape& less, const Shape& more, std::size_t passes) {
    Server small{less};
    Server large{more};
    Stopwatch small_time;
    Stopwatch large_time;
    for (std::size_t pass = 0; pass < passes; ++pass) {
        small_time.time(1, [&] { small.tick(); });
        small.world.drift();
        large_time.time(1, [&] { large.tick(); });
        large.world.drift();
    }
    print_growth(what, from, small_time, large_time);
}

void compare_loading(std::size_t rounds) {
    constexpr std::size_t behaviors = 400;
    const auto text_of = [](std::size_t count) {
        return to_toml(
            make_spec(make_actions({.plain_behaviors = count / 4 * 3, .targeted_behaviors = count / 4}), Memory::on));
    };
    const std::string less = text_of(behaviors);
    const std::string more = text_of(10 * behaviors);
    Stopwatch small;
    Stopwatch large;
    for (std::size_t round = 0; round < rounds; ++round) {
        small.time(1, [&] { parse_definition(less, {}).value(); });
        large.time(1, [&] { parse_definition(more, {}).value(); });
    }
    print_growth("behaviors to load", behaviors, small, large);
}

} // namespace

void run_scaling(const Options& options) {
    const std::size_t few = (options.shape.bots + 9) / 10;
    const std::size_t passes = (options.passes + 1) / 2;
    std::printf("Ten times the work\n");
    compare("bots", few, {.bots = few}, {.bots = 10 * few}, passes);
    compare("behaviors", 48, {.bots = few, .plain_behaviors = 36, .targeted_behaviors = 12},
            {.bots = few, .plain_behaviors = 360, .targeted_behaviors = 120}, passes);
    compare("targets", 20, {.bots = few, .targets = 20}, {.bots = few, .targets = 200}, passes);
    compare_loading((options.passes + 19) / 20);
}

} // namespace reckon::bench
