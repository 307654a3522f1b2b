#include "report/length_tally.hpp"

namespace reckon::detail {

void LengthTally::add(Duration length, bool is_done, const Example& start, const Example& end) {
    std::int64_t unit = 1;
    while (length.count() / unit >= 1000) {
        unit *= 10;
    }
    ++counts_[length / unit * unit];
    if (totals_.runs++ == 0 || length > totals_.longest) {
        totals_.longest = length;
        totals_.longest_example = start;
    }
    if (!is_done && length < short_run_limit) {
        ++totals_.short_runs;
        if (length < shortest_) {
            shortest_ = length;
            totals_.short_example = end;
        }
    }
}

RunLengths LengthTally::lengths() const {
    RunLengths lengths = totals_;
    std::uint64_t seen = 0;
    for (auto entry = counts_.begin(); 2 * seen < totals_.runs; ++entry) {
        lengths.median = entry->first;
        seen += entry->second;
    }
    return lengths;
}

} // namespace reckon::detail
