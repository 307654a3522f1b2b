#pragma once

#include <reckon/senses.hpp>
#include <reckon/types/explanation.hpp>

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

// What matters most in an explanation, and how a score comes about. A position is one in `Explanation::candidates`,
// and `senses` are those of the think that was explained. Any thread.

namespace reckon {

/// The positions of a behavior's candidates, that which came nearest to running first. Of those that score nothing,
/// the nearest has the fewest things in its way, and then misses its gates and curves by the least.
std::vector<std::size_t> nearest_first(const Explanation& explanation, const Senses& senses, BehaviorId behavior);

/// One priority's candidates. Each list has the nearest to running first.
struct PriorityOutline {
    PriorityId priority{};
    /// What runs, what the think interrupts, and the nearest rivals. A behavior is a rival on one target at most.
    std::vector<std::size_t> leading{};
    std::vector<std::vector<std::size_t>> rest{}; ///< All the others, in a list for each behavior.
};

/// The priorities that have candidates, from the highest rank down. With `SIZE_MAX` rivals, every behavior leads.
std::vector<PriorityOutline> outline(const Explanation& explanation, const Senses& senses, std::size_t most_rivals = 2);

enum class ScorePart : std::uint8_t { weight, gate, curve, factor, momentum };

/// One of the numbers that multiply to a score.
struct ScoreStep {
    ScorePart part = ScorePart::weight;
    std::size_t reading = 0; ///< For a gate, a curve or a factor: a position in the candidate's `readings`.
    /// For a curve, its response after compensation. If a lazy input was not asked, the most that it could be.
    float multiplier = 1;
};

/// The weight, a step for each reading, and the momentum if the candidate is running.
std::vector<ScoreStep> score_steps(const Explanation& explanation, const Candidate& candidate);

/// Those steps for people, with enough digits to multiply out: `weight 0.45 x 0.311 x momentum 1.25 = 0.175`.
std::string arithmetic_text(const Explanation& explanation, const Candidate& candidate);

} // namespace reckon
