// Two halves of the standard workload's bots, one after the other and then side by side.

#include "tests/bench/race.hpp"

#include <array>
#include <atomic>
#include <cstdio>
#include <thread>

namespace reckon::bench {
namespace {

/// It shares no cache line with the other.
struct alignas(128) Half : Race {
    explicit Half(const Shape& shape) : Race({.bots = (shape.bots + 1) / 2}, short_warm_up) {}
};

struct Contestant {
    const char* name = "";
    void (Race::*think)() = nullptr;
    Stopwatch on_one{Stopwatch::Clock::wall};
    Stopwatch on_two{Stopwatch::Clock::wall};
};

/// Brings the bots into this thread's cache with one think, and writes the inputs of the next.
void get_ready(Race& half, const Contestant& contestant) {
    const auto next_inputs = [&] {
        half.world.drift();
        if (contestant.think == &Race::think_in_batch) {
            half.batch.prepare(half.world);
        }
    };
    next_inputs();
    (half.*contestant.think)();
    next_inputs();
}

void time_one_thread(Race& first, Race& second, Contestant& contestant) {
    get_ready(first, contestant);
    get_ready(second, contestant);
    contestant.on_one.time(1, [&] {
        (first.*contestant.think)();
        (second.*contestant.think)();
    });
}

/// The threads wait without sleeping, since starting or waking one would cost a short tick more than a long one.
void time_two_threads(Race& first, Race& second, Contestant& contestant) {
    std::atomic<int> arrivals = 0;
    const auto meet = [&](int meeting) {
        for (++arrivals; arrivals < 2 * meeting;) {
            std::this_thread::yield();
        }
    };
    std::thread other{[&] {
        get_ready(second, contestant);
        meet(1);
        (second.*contestant.think)();
        meet(2);
    }};
    get_ready(first, contestant);
    meet(1);
    contestant.on_two.time(1, [&] {
        (first.*contestant.think)();
        meet(2);
    });
    other.join();
}

} // namespace

void run_threads(const Options& options) {
    Half first{options.shape};
    Half second{options.shape};
    std::array contestants{Contestant{"hand-written loop", &Race::think_by_hand},
                           Contestant{"single thinks", &Race::think_singly},
                           Contestant{"think_many", &Race::think_in_batch}};
    for (std::size_t pass = 0; pass < (options.passes + 1) / 2; ++pass) {
        for (Contestant& contestant : contestants) {
            time_one_thread(first, second, contestant);
            time_two_threads(first, second, contestant);
        }
    }
    std::printf("Two threads: thinks a second, against one\n");
    for (const Contestant& contestant : contestants) {
        std::printf("  %-18s %7.2f times as many\n", contestant.name, contestant.on_one.times(contestant.on_two));
    }
}

} // namespace reckon::bench
