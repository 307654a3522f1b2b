#pragma once

#include "tests/bench/workload.hpp"

#include <algorithm>
#include <chrono>
#include <cstddef>
#include <functional>
#include <vector>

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

Headline run_standard(const Options& options);
void run_shapes(const Options& options);
void run_scaling(const Options& options);
void run_lazy(const Options& options);
void run_recording(const Options& options);
void run_link(const Options& options);
void run_fit(const Options& options);

/// Times passes over all bots. Rivals take turns pass by pass, so that a machine's drift affects them alike.
class Stopwatch {
public:
    template <class Pass> void time(std::size_t thinks, const Pass& pass) {
        const auto start = std::chrono::steady_clock::now();
        pass();
        const std::chrono::duration<double, std::nano> taken = std::chrono::steady_clock::now() - start;
        nanoseconds_.push_back(taken.count() / static_cast<double>(thinks));
    }

    /// Nanoseconds a think, in the median pass.
    [[nodiscard]] double median() const { return median_of(nanoseconds_); }

    /// Nanoseconds a think, in the pass that this share of the passes was no slower than.
    [[nodiscard]] double percentile(std::size_t percent) const {
        std::vector<double> values = nanoseconds_;
        std::sort(values.begin(), values.end());
        return values[(values.size() * percent + 99) / 100 - 1];
    }

    /// The median, over the passes, of this time divided by that of the rival's turn beside it.
    [[nodiscard]] double times(const Stopwatch& rival) const {
        std::vector<double> ratios = nanoseconds_;
        std::transform(ratios.begin(), ratios.end(), rival.nanoseconds_.begin(), ratios.begin(), std::divides{});
        return median_of(std::move(ratios));
    }

private:
    static double median_of(std::vector<double> values) {
        std::sort(values.begin(), values.end());
        return values[values.size() / 2];
    }

    std::vector<double> nanoseconds_;
};

/// A line of the `shapes` section.
void print_shape(const char* name, const Stopwatch& ours, const Stopwatch& theirs);

/// The line for the arena's definition.
void race_arena(const Options& options);

} // namespace reckon::bench
