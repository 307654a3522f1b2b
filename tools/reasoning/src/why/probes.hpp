#pragma once

#include <reckon/types/explanation.hpp>
#include <reckon/what_if.hpp>

#include <vector>

namespace reckon::detail {

/// The values of one input that are worth trying.
struct Probes {
    std::vector<float> values;
    /// It is only ever tested with `is` or `equals`: a flag or a state, with no meaning between its values.
    bool discrete = true;
};

/// Both sides of every gate that reads the input or has it as a bound, and points along every curve on it.
Probes find_probes(const Explanation& explanation, const Senses& senses, const InputRef& input);

/// The values of x, from 0 to 1, at which to try a curve: an even grid, and its corners and peak.
std::vector<double> curve_probes(const Curve& curve);

} // namespace reckon::detail
