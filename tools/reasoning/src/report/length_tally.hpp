#pragma once

#include <reckon/report.hpp>

#include <cstdint>
#include <map>

namespace reckon::detail {

/// Counts one behavior's runs by their length to three digits, so its memory is bounded however many there are.
class LengthTally {
public:
    /// `start` is the think that started the run, and `end` the one that shows how it ended.
    void add(Duration length, bool is_done, const Example& start, const Example& end);

    [[nodiscard]] RunLengths lengths() const;

private:
    std::map<Duration, std::uint64_t> counts_;
    RunLengths totals_;
    Duration shortest_ = short_run_limit;
};

} // namespace reckon::detail
