#pragma once

#include <reckon/scenario.hpp>
#include <reckon/squad.hpp>

#include "scenario/scenario_line.hpp"

#include <map>
#include <optional>
#include <set>
#include <string>

namespace reckon::detail {

/// A squad's name. None for that of the bots that no line has put in one.
using SquadName = std::optional<std::string>;

/// The squads of a scenario, and its ticks.
class ScenarioSquads {
public:
    explicit ScenarioSquads(DefinitionPtr definition) : definition_(std::move(definition)) {}

    /// Settles the last tick if the line begins another. Then writes the claims into the senses: the squad's answers,
    /// or else `given`. Throws `BadResult` if the line is at odds with how claims are answered.
    void brief(const ScenarioLine& line, const SquadName& squad, std::span<const Claim> given, Senses& senses);

    /// Takes the thought of a line that was played. `left` is the squad that its bot had before.
    void submit(const ScenarioLine& line, const SquadName& squad, const SquadName& left, const Thought& thought);

private:
    Squad& named(const SquadName& name);
    void settle();
    [[nodiscard]] ScenarioClaims answers_after(const ScenarioLine& line) const;

    DefinitionPtr definition_;
    std::map<SquadName, Squad> squads_;
    std::set<Squad*> unsettled_;
    std::set<BotId> in_tick_;
    Time tick_{};
    ClaimsSurvey survey_;
    bool has_mattered_ = false; ///< A bot in no named squad has thought while the common squad had an answer for it.
};

} // namespace reckon::detail
