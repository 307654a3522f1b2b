#pragma once

#include <reckon/diff.hpp>
#include <reckon/types/explanation.hpp>

#include <vector>

namespace reckon::detail {

/// An edit that changed a candidate's score in one think.
struct Mover {
    Cause cause;
    double lift = 0;     ///< The logarithm of the factor that it put on the score. A veto counts as a very large one.
    bool vetoes = false; ///< It is a consideration that gives 0 on one side only.
};

/// One candidate under one definition.
struct Scored {
    const Definition& definition;
    const Candidate& candidate;
};

/// The edited considerations, weight, momentum and compensation of a candidate that both definitions have.
std::vector<Mover> find_movers(const Scored& before, const Scored& after);

} // namespace reckon::detail
