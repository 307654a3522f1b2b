#include "lint/bounds.hpp"

#include <reckon/internal/terms.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

namespace reckon::detail {
namespace {

/// The ends, and each x where the curve may turn. It is monotonic between them, so no spike can hide.
std::vector<float> turning_points(const Curve& curve) {
    const float shift = curve.x_shift.value_or(0.0F);
    std::vector<float> xs{0, 1};
    if (curve.kind == CurveKind::polynomial) {
        xs.push_back(shift);
    } else if (curve.kind == CurveKind::normal) {
        xs.push_back(shift + 0.5F);
    } else if (curve.kind == CurveKind::sine) {
        for (const float quarter : {0.25F, 0.75F}) {
            xs.push_back(shift + quarter - std::floor(shift + quarter));
        }
    }
    for (const Point& point : curve.points) {
        xs.push_back(point.x);
    }
    for (float& x : xs) {
        x = std::clamp(x, 0.0F, 1.0F);
    }
    return xs;
}

} // namespace

ResponseBounds response_bounds(const Curve& curve) {
    const std::vector<float> xs = turning_points(curve);
    const std::vector<float> responses = sample(curve, xs);
    const auto [lowest, highest] = std::minmax_element(responses.begin(), responses.end());
    return {*lowest, *highest, xs[static_cast<std::size_t>(lowest - responses.begin())]};
}

float highest_at_start(const Consideration& consideration, const ResponseBounds& bounds) {
    const auto& curve = std::get<Curve>(consideration.rule);
    const auto* range = std::get_if<TimeRange>(&curve.range);
    if (range == nullptr || !reads_own_runtime(consideration)) {
        return bounds.highest;
    }
    // The runtime is 0, which lies at or past one end of any range of durations.
    return sample(curve, std::array{range->from < range->to ? 0.0F : 1.0F}).front();
}

double score_of(float weight, std::span<const float> responses, bool compensation) {
    double score = weight;
    for (const float response : responses) {
        score *= compensated(response, compensation ? compensation_for(responses.size()) : 0);
    }
    return score;
}

} // namespace reckon::detail
