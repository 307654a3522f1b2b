#pragma once

#include <reckon/why_not.hpp>

#include <functional>
#include <optional>
#include <vector>

// Searching along one number for the point where losing turns into winning.

namespace reckon::detail {

using Judge = std::function<std::optional<Win>(float)>;

/// Two neighboring floats, of which one loses and one wins.
struct Boundary {
    float losing = 0;
    float winning = 0;
    Win win{};

    [[nodiscard]] bool rises() const { return winning > losing; }
};

/// The next float up or down. Denormals are skipped, since a think counts them as 0.
float next_value(float value, bool up);

/// The boundary nearest to `from`, which loses. It tries the probes, and bisects between a losing and a winning one.
std::optional<Boundary> nearest_boundary(float from, std::vector<float> probes, const Judge& judge);

struct RoundValue {
    float value = 0;
    Win win{};
};

/// The winning value with the fewest digits that is at most `slack` past the boundary.
RoundValue round_past(const Boundary& boundary, double slack, const Judge& judge);

} // namespace reckon::detail
