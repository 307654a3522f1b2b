#pragma once

#include <reckon/diff.hpp>
#include <reckon/types/explanation.hpp>

#include "regression/input_edits.hpp"

#include <vector>

namespace reckon::detail {

/// An edit that changed a candidate's score in one think.
struct ScoreEdit {
    Cause cause;
    double log_ratio = 0; ///< The logarithm of its factor on the score. A veto's is very far from 0.
    bool vetoes = false;  ///< It is a consideration that gives 0 on one side only.
};

/// One candidate under one definition.
struct ScoredCandidate {
    const Definition& definition;
    const Candidate& candidate;
};

/// The edited considerations, inputs, weight, momentum and compensation of a candidate that both definitions have.
std::vector<ScoreEdit> find_score_edits(const ScoredCandidate& before, const ScoredCandidate& after,
                                        const BotEdits& bot);

} // namespace reckon::detail
