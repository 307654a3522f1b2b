#pragma once

#include <reckon/annotation.hpp>
#include <reckon/definition.hpp>
#include <reckon/senses.hpp>
#include <reckon/types/consideration.hpp>
#include <reckon/types/explanation.hpp>

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

// An explanation in words, for people: the wording may improve in any release, so do not parse it. Every text is one
// line of UTF-8 with control characters escaped. `senses` are those of the think that was explained. Any thread.

namespace reckon {

/// What to call targets and bots in place of their ids. Make it from a snapshot's `annotations`.
class TargetNames {
public:
    TargetNames() = default;
    explicit TargetNames(std::span<const Annotation> annotations);

    /// `Wolf`. It is `7` for an id without a name, and `7 (Wolf)` if the name alone could mean another.
    [[nodiscard]] std::string of(std::uint64_t id) const;

private:
    std::map<std::uint64_t, std::string> texts_;
};

/// A candidate or a decision: `flee`, or with a target `bolt on 7`.
std::string label(const Definition& definition, BehaviorId behavior, std::optional<TargetId> target,
                  const TargetNames& names = {});

/// The same, with the step if the behavior has several: `fetch on 7 [2/2 Take]`.
std::string label(const Definition& definition, const Decision& decision, const TargetNames& names = {});

/// A lazy input that was asked: `path_length`, or `target.in_sight of 7`.
std::string label(const Definition& definition, const Question& question, const TargetNames& names = {});

/// A consideration's phrase, after its name if it has one: `hurt: health below 20`.
std::string label(const Consideration& consideration);

/// A score or a response to three decimals. One that would look like 0 but is not has an exponent: `2.5e-05`.
std::string score_text(float score);

/// What a reading read: `35`, `true`, `1.2s`, `laser`, `never`, `NaN` or `not asked`.
std::string value_text(const Reading& reading);

/// A reading's own formula with the values put in: `450 / 600`. Empty if that says no more than `value_text`.
std::string formula_text(const Reading& reading);

/// What a reading does to the score: `0.750`, `pass`, `waived`, `x2`, `grace 200ms`, `VETO`, or `?` if it is not known.
std::string response_text(const Reading& reading);

/// A behavior's `params`: `burst = 3, weapon = "laser"`.
std::string params_text(const Definition& definition, BehaviorId behavior);

/// A consideration as a short phrase: `health below 20`, `target.distance, inverted linear`, or `x2 if ammo > 3`.
std::string describe(const Consideration& consideration);

/// One of the candidate's obstacles: `vetoed: health is 35, needs below 20`, or `cooldown: 1.2s left`.
std::string describe(const Explanation& explanation, const Senses& senses, const Candidate& candidate,
                     const Obstacle& obstacle, const TargetNames& names = {});

/// The candidate's result: its first obstacle, or `chosen`.
std::string describe(const Explanation& explanation, const Senses& senses, const Candidate& candidate,
                     const TargetNames& names = {});

/// A whole think as one sentence: `Starts flee and stops fight (overridden: by flee in priority fleeing).`
std::string describe(const Explanation& explanation, const Senses& senses, const TargetNames& names = {});

/// Why a think that is explained again under its own definition does not run what was `recorded`, as when a later
/// release has corrected a rule. None if it runs the same.
std::optional<std::string> describe_difference(const Thought& recorded, const Explanation& explanation,
                                               const TargetNames& names = {});

/// The labels of the values that are NaN: `health`, `target.distance of 7`.
std::vector<std::string> nan_inputs(const Senses& senses);

/// All positions in `Explanation::candidates`, by priority from the highest rank down. Within a priority its choice is
/// first, then the other viable candidates by tier and score, then the rest by score.
std::vector<std::size_t> ranking(const Explanation& explanation);

/// The positions of the losers most worth a look, the most telling first: the decisions that this think interrupted,
/// then each winner's runner-up in its priority, or failing both the loser that came nearest to running.
std::vector<std::size_t> closest_rivals(const Explanation& explanation);

} // namespace reckon
