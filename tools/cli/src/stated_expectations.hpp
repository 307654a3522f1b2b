#pragma once

#include <reckon/snapshot.hpp>

#include <string>
#include <vector>

namespace reckon::cli {

/// The values of `--expect`, `--expect-not` and `--expect-same`.
struct ExpectOptions {
    std::vector<std::string> runs;
    std::vector<std::string> runs_not;
    std::vector<std::string> same;
};

/// Throws `BadResult` for one that names something that is not in the snapshot, and for two that cannot both be met.
std::vector<Expectation> read_expect_options(const ExpectOptions& options, const Snapshot& snapshot);

} // namespace reckon::cli
