#pragma once

#include <reckon/internal/think_values.hpp>

#include <map>
#include <vector>

namespace reckon::detail {

/// How far a candidate that scores nothing is from running.
struct Shortfall {
    int parts = 0;       ///< The things in its way. Each comparison of a formula that would have to change is one.
    double distance = 0; ///< Their sum, where each counts from 0, for a hair, to 1, for a flag or for a long way.
    double promise = 0;  ///< What it would score without its vetoes.
};

/// Measures the candidates of one think. Both arguments outlive it.
class Shortfalls {
public:
    Shortfalls(const Explanation& explanation, const Senses& senses);

    Shortfall of(const Candidate& candidate);

private:
    Shortfall of_veto(const Candidate& candidate, std::size_t position);
    double curve_distance(const Curve& curve, double raw);
    double gate_distance(const Candidate& candidate, const CompiledConsideration& gate, double raw);

    const Explanation& explanation_;
    ThinkValues values_;
    std::map<const Curve*, std::vector<float>> scoring_xs_; ///< Where each curve is above 0.
};

} // namespace reckon::detail
