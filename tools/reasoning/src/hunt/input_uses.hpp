#pragma once

#include "hunt/criteria.hpp"

#include <cstdint>
#include <set>
#include <vector>

namespace reckon::detail::hunting {

/// What the gates, curves and rules say about the values of one input.
struct InputUse {
    std::set<float> edges{}; ///< The values at which a comparison with a fixed number turns.
    std::set<float> bends{}; ///< The ends and the points of curves.
    double lowest = 0;       ///< Of the values that may matter.
    double highest = 0;
    bool is_truth = false;          ///< It is read as a yes or a no.
    bool is_code = false;           ///< It is tested for equality with a number other than 0.
    bool is_signed = false;         ///< Something tells its negative values from 0.
    bool has_unit_curve = false;    ///< A curve spans it from 0 to 1.
    bool leaves_unit_range = false; ///< It is itself compared with something outside [0, 1].
};

struct GroupUse {
    std::vector<InputUse> inputs{};
    double count = 0;      ///< The highest number that a count of its targets is compared with.
    double coordinate = 0; ///< The same for a coordinate of its positions.
    bool compares_ids = false;
};

struct InputUses {
    std::vector<InputUse> own{};
    std::vector<GroupUse> groups{};
};

/// Follows each comparison and curve back through formulas and derived inputs, to the inputs that the host gives.
InputUses find_input_uses(const Criteria& criteria);

} // namespace reckon::detail::hunting
