#pragma once

#include <reckon/batch.hpp>

#include "tests/bench/workload.hpp"

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace reckon::bench {

/// A server that keeps the workload's inputs as columns, and thinks with `think_many`.
class BatchHost {
public:
    /// It has a copy of each of the host's brains.
    explicit BatchHost(const Host& host);

    /// Writes the world's inputs into the columns.
    void prepare(const World& world);

    /// A think for each bot, with the answers to any lazy inputs.
    void think();

    /// Throws unless each brain is in the same state as the host's.
    void check_against(const Host& host) const;

    std::uint64_t hash = 0; ///< Of the starts, as a `Tally` has.
    std::size_t asked = 0;

private:
    Batch batch_;
    Workspace workspace_;
    std::vector<Brain> brains_;
    Time now_{};
    std::array<std::vector<float>, own_inputs> own_;
    std::vector<std::uint32_t> offsets_;
    std::vector<TargetId> ids_;
    std::array<std::vector<float>, target_inputs> theirs_;
};

} // namespace reckon::bench
