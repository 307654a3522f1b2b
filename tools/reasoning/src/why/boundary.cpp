#include "why/boundary.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <limits>

namespace reckon::detail {
namespace {

constexpr std::int64_t denormals = 0x7FFFFF;

/// Numbers the floats in order, so that a bisection ends on two neighbors within 32 steps.
std::int64_t ordinal(float value) {
    const std::int64_t size = std::bit_cast<std::uint32_t>(std::abs(value));
    const std::int64_t number = std::max(size - denormals, std::int64_t{0});
    return value < 0 ? -number : number;
}

float from_ordinal(std::int64_t number) {
    const float size = number == 0 ? 0 : std::bit_cast<float>(static_cast<std::uint32_t>(std::abs(number) + denormals));
    return number < 0 ? -size : size;
}

Boundary bisect(const Boundary& wide, const Judge& judge) {
    std::int64_t losing = ordinal(wide.losing);
    std::int64_t winning = ordinal(wide.winning);
    Win win = wide.win;
    while (std::abs(winning - losing) > 1) {
        const std::int64_t middle = losing + (winning - losing) / 2;
        if (const std::optional<Win> won = judge(from_ordinal(middle))) {
            winning = middle;
            win = *won;
        } else {
            losing = middle;
        }
    }
    return {from_ordinal(losing), from_ordinal(winning), win};
}

double distance(float a, float b) {
    return a == b ? 0 : std::abs(double{a} - double{b});
}

/// Walks away from `from`, but no farther than it takes to beat `best`.
template <class Probe>
void walk(float from, Probe probe, Probe end, const Judge& judge, std::optional<Boundary>& best) {
    const auto is_nearer = [&](float value) { return !best || distance(from, value) < distance(from, best->winning); };
    for (float losing = from; probe != end && is_nearer(losing); losing = *probe++) {
        if (const std::optional<Win> win = judge(*probe)) {
            if (const Boundary boundary = bisect({losing, *probe, *win}, judge); is_nearer(boundary.winning)) {
                best = boundary;
            }
            return;
        }
    }
}

} // namespace

float next_value(float value, bool up) {
    const std::int64_t last = ordinal(std::numeric_limits<float>::infinity());
    return from_ordinal(std::clamp(ordinal(value) + (up ? 1 : -1), -last, last));
}

std::optional<Boundary> nearest_boundary(float from, std::vector<float> probes, const Judge& judge) {
    std::erase_if(probes, [&](float probe) { return !std::isfinite(probe) || ordinal(probe) == ordinal(from); });
    std::sort(probes.begin(), probes.end());
    probes.erase(std::unique(probes.begin(), probes.end()), probes.end());
    const auto first_above = std::upper_bound(probes.begin(), probes.end(), from);
    std::optional<Boundary> best;
    walk(from, first_above, probes.end(), judge, best);
    walk(from, std::make_reverse_iterator(first_above), probes.rend(), judge, best);
    return best;
}

RoundValue round_past(const Boundary& boundary, double slack, const Judge& judge) {
    const double sign = boundary.rises() ? 1 : -1;
    const double edge = sign * boundary.winning;
    const int coarsest = static_cast<int>(std::ceil(std::log10(std::max(std::abs(edge), slack))));
    for (int exponent = coarsest; exponent > coarsest - 9; --exponent) {
        const double step = std::pow(10.0, exponent);
        // The float nearest to a round number may lie on either side of it, so the multiple below is tried too.
        for (const double count : {std::floor(edge / step), std::floor(edge / step) + 1}) {
            if (std::abs(count * step) > std::numeric_limits<float>::max()) {
                continue;
            }
            const auto size = static_cast<float>(count * step);
            const float value = size == 0 ? 0 : static_cast<float>(sign) * size;
            if (size < edge || size - edge > slack * 1.001) {
                continue;
            }
            if (const std::optional<Win> win = judge(value)) {
                return {value, *win};
            }
        }
    }
    return {boundary.winning, boundary.win};
}

} // namespace reckon::detail
