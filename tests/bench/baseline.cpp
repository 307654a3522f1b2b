#include "tests/bench/baseline.hpp"

#include <algorithm>
#include <cmath>

namespace reckon::bench {
namespace {

constexpr float least_score = 1e-6F; // Reckon's default `min_score`.

float respond(const Axis& axis, float x) {
    float y = x;
    switch (axis.kind) {
    case Kind::gate:
        return (x >= 0.5F) != axis.invert ? 1 : 0;
    case Kind::linear:
        break;
    case Kind::polynomial:
        for (int i = 1; i < axis.power; ++i) {
            y *= x;
        }
        break;
    case Kind::logistic:
        y = 1 / (1 + std::exp(-10 * axis.steepness * (x - 0.5F)));
        break;
    }
    y = std::clamp(axis.slope * y + axis.y_shift, 0.0F, 1.0F);
    return axis.invert ? 1 - y : y;
}

} // namespace

Baseline::Baseline(const std::vector<Action>& actions, Stop stop) : stop_(stop) {
    for (const Action& action : actions) {
        std::vector<Axis> axes = action.axes;
        const auto curves = axes.end() - std::stable_partition(axes.begin(), axes.end(), [](const Axis& axis) {
                                return axis.kind == Kind::gate;
                            });
        rows_.push_back({axes_.size(), axes_.size() + axes.size(), action.has_targets,
                         curves > 0 ? 1 - 1 / static_cast<float>(curves) : 0});
        axes_.insert(axes_.end(), axes.begin(), axes.end());
    }
}

Baseline::Winner Baseline::think(const float* inputs, std::size_t targets) const {
    return stop_ == Stop::at_first_viable ? think<true>(inputs, targets) : think<false>(inputs, targets);
}

template <bool Ranked> Baseline::Winner Baseline::think(const float* inputs, std::size_t targets) const {
    Winner best;
    for (std::size_t action = 0; action < rows_.size() && (!Ranked || best.score < least_score); ++action) {
        const Row& row = rows_[action];
        for (std::size_t target = 0; target < (row.has_targets ? targets : 1); ++target) {
            const float* theirs = inputs + own_inputs + target * target_inputs;
            float score = 1;
            for (std::size_t i = row.first_axis; i < row.end_axis && score > best.score; ++i) {
                const Axis& axis = axes_[i];
                const float response = respond(axis, (axis.reads_target ? theirs : inputs)[axis.input]);
                score *= response + (1 - response) * row.compensation * response;
            }
            if (score > best.score) {
                best = {score, action, target};
            }
        }
    }
    return best;
}

} // namespace reckon::bench
