#pragma once

#include <reckon/types/explanation.hpp>
#include <reckon/what_if.hpp>

#include <cstddef>
#include <span>
#include <vector>

namespace reckon::detail {

class Trial;

/// The values of one input that are worth trying.
struct Probes {
    std::vector<float> values;
    std::vector<float> bounds; ///< Where a comparison turns, so that both sides are to be tried too.
    /// It is only ever tested as a flag or for equality: a flag or a state, with no meaning between its values.
    bool discrete = true;
    Range range{}; ///< What the size of a change is measured against.
};

/// Both sides of every comparison that the input can turn, and points along every curve that it moves. The input is
/// `from` now. Formulas are followed for the first few `readers` of each behavior, which are positions of candidates.
Probes find_probes(Trial& trial, std::span<const std::size_t> readers, const InputRef& input, float from);

/// The part of `find_probes` that concerns formulas and durations.
void add_formula_probes(Probes& probes, Trial& trial, std::span<const std::size_t> readers, const InputRef& input,
                        float from);

/// The values of x, from 0 to 1, at which to try a curve: an even grid, and its corners and peak.
std::vector<double> curve_probes(const Curve& curve, int grid_steps = 64);

/// What a resolved curve spans. Durations are in milliseconds.
Range span_of(const Curve& curve);

} // namespace reckon::detail
