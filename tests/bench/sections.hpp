#pragma once

#include "tests/bench/stopwatch.hpp"
#include "tests/bench/workload.hpp"

#include <cstddef>

// The parts of the benchmark. Each prints its lines, and throws if a result is wrong.

namespace reckon::bench {

struct Options {
    Shape shape;
    std::size_t passes = 100; ///< Timed ones.
    std::size_t seeds = 20;   ///< Of the `fit` section.
};

struct Headline {
    double speedup = 0;
    std::size_t bytes_per_bot = 0;
};

// These two return the speed of `think_many` against the bare loop's.
double run_arena(const Options& options);
double run_shooter(const Options& options);

Headline run_standard(const Options& options);
void run_shapes(const Options& options);
void run_scaling(const Options& options);
void run_threads(const Options& options);
void run_growth(const Options& options);
void run_lazy(const Options& options);
void run_recording(const Options& options);
void run_link(const Options& options);
void run_fit(const Options& options);

} // namespace reckon::bench
