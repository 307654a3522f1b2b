#include "tests/bench/stopwatch.hpp"

#include <algorithm>
#include <ctime>
#include <functional>
#include <utility>

namespace reckon::bench {
namespace {

double median_of(std::vector<double> values) {
    std::sort(values.begin(), values.end());
    return values[values.size() / 2];
}

} // namespace

double Stopwatch::median() const {
    return median_of(nanoseconds_);
}

double Stopwatch::percentile(std::size_t percent) const {
    std::vector<double> values = nanoseconds_;
    std::sort(values.begin(), values.end());
    return values[(values.size() * percent + 99) / 100 - 1];
}

double Stopwatch::times(const Stopwatch& rival) const {
    std::vector<double> ratios = nanoseconds_;
    std::transform(ratios.begin(), ratios.end(), rival.nanoseconds_.begin(), ratios.begin(), std::divides{});
    return median_of(std::move(ratios));
}

std::chrono::nanoseconds Stopwatch::read_clock() const {
#ifdef CLOCK_THREAD_CPUTIME_ID
    if (timespec time{}; clock_ == Clock::thread && clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time) == 0) {
        return std::chrono::seconds{time.tv_sec} + std::chrono::nanoseconds{time.tv_nsec};
    }
#endif
    return std::chrono::steady_clock::now().time_since_epoch();
}

} // namespace reckon::bench
