#pragma once

#include "tests/bench/workload.hpp"

#include <cstddef>
#include <vector>

namespace reckon::bench {

/// What a careful programmer writes by hand: a scalar loop over a flat table, with each behavior's gates first, that
/// leaves a candidate as soon as it cannot beat the best so far. It keeps no history.
class Baseline {
public:
    struct Winner {
        float score = 0; ///< 0 if nothing is viable.
        std::size_t action = 0;
        std::size_t target = 0;
    };

    /// If each behavior has a priority of its own, the first that is viable wins.
    enum class Stop : std::uint8_t { never, at_first_viable };

    Baseline(const std::vector<Action>& actions, Stop stop);

    [[nodiscard]] Winner think(const float* inputs, std::size_t targets) const;

private:
    template <bool Ranked> [[nodiscard]] Winner think(const float* inputs, std::size_t targets) const;

    struct Row {
        std::size_t first_axis = 0;
        std::size_t end_axis = 0;
        bool has_targets = false;
        float compensation = 0;
    };

    std::vector<Row> rows_;
    std::vector<Axis> axes_;
    Stop stop_;
};

} // namespace reckon::bench
