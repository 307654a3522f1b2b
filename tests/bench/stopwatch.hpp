#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace reckon::bench {

/// Times passes over all bots. Rivals take turns pass by pass, so that a machine's drift affects them alike.
class Stopwatch {
public:
    enum class Clock : std::uint8_t {
        thread, ///< This thread's processor time, which leaves out other programs. On Windows it is `wall`.
        wall,   ///< For work that waits for other threads.
    };

    Stopwatch() = default;
    explicit Stopwatch(Clock clock) : clock_(clock) {}

    template <class Pass> void time(std::size_t thinks, const Pass& pass) {
        const std::chrono::nanoseconds start = read_clock();
        pass();
        nanoseconds_.push_back(static_cast<double>((read_clock() - start).count()) / static_cast<double>(thinks));
    }

    /// Nanoseconds a think, in the median pass.
    [[nodiscard]] double median() const;

    /// Nanoseconds a think, in the pass that this share of the passes was no slower than.
    [[nodiscard]] double percentile(std::size_t percent) const;

    /// The median, over the passes, of this time divided by that of the rival's turn beside it.
    [[nodiscard]] double times(const Stopwatch& rival) const;

private:
    [[nodiscard]] std::chrono::nanoseconds read_clock() const;

    Clock clock_ = Clock::thread;
    std::vector<double> nanoseconds_;
};

} // namespace reckon::bench
