#pragma once

#include <reckon/diff.hpp>
#include <reckon/senses.hpp>
#include <reckon/types/explanation.hpp>

#include "regression/input_edits.hpp"

#include <span>
#include <vector>

namespace reckon::detail {

/// A think under one definition.
struct ExplainedThink {
    Explanation explanation;
    const Senses& senses;
};

/// The active decisions.
std::vector<NamedDecision> named(const Definition& definition, const Thought& thought);

/// Those of `these` that are not among `those`, whatever their scores.
std::vector<NamedDecision> missing(std::span<const NamedDecision> these, std::span<const NamedDecision> those);

/// The edits that best account for the two sides' different decisions: one or more for each priority whose decision
/// differs, and none twice.
std::vector<Cause> find_causes(const ExplainedThink& before, const ExplainedThink& after, const BotEdits& bot);

/// Whether `find_causes` gave this for lack of anything better.
bool is_guess(const Cause& cause);

/// For a think that is now refused for an input that was not asked: the edit that makes it ask, if one is found.
std::optional<Cause> find_asking_edit(const ExplainedThink& before, const ExplainedThink& after, const BotEdits& bot);

/// Why the think does not decide as expected: at least one cause, and one for each priority that is wrong. An expected
/// decision with no target takes any.
std::vector<Cause> find_unmet(std::span<const NamedDecision> expected, const ExplainedThink& side);

/// Why an explained think of this brain does not meet the expectation.
Cause find_unmet(const Expectation& expectation, const Brain& brain, const ExplainedThink& side);

/// ` on 7`, ` on (4, -2.5)`, or nothing.
std::string on_target_text(const NamedDecision& decision);

} // namespace reckon::detail
