#pragma once

#include <reckon/find.hpp>
#include <reckon/internal/behavior_condition.hpp>

#include <array>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace reckon::detail {

/// A search, with its names looked up and its condition compiled for one definition.
class SearchPlan {
public:
    /// `unrecorded` has a bit for each group whose targets are not known.
    SearchPlan(const Search& search, const DefinitionPtr& definition, Mask unrecorded);

    Conditions conditions;
    std::array<BehaviorCondition, 3> decisions{}; ///< For `starts`, `stops` and `runs`, by their `MatchKind`.
    std::vector<bool> wanted_rules;               ///< Empty if none is.
    std::string unrecorded_rule_group;            ///< If a rule was left out because it reads such a group.

    bool has_no_event = false;
    const Formula* formula = nullptr;   ///< The condition, wherever there is no decision to give it a target.
    std::optional<std::size_t> group{}; ///< If it reads a target.

    /// For each name in the search, with whether it is a rule's: the error, if this definition does not know it.
    std::map<std::pair<bool, std::string>, std::optional<Error>> names;
    std::optional<Error> error; ///< The condition does not suit this definition.

private:
    void plan_decisions(MatchKind kind, const std::vector<std::string>& wanted, const std::string& condition);
    void plan_rules(const std::vector<std::string>& wanted);
    void plan_condition(const Search& search);
    [[nodiscard]] std::vector<std::size_t> suited_groups(const std::string& condition);
    void check(const Formula* condition);
    [[nodiscard]] std::string unrecorded_group_in(const Formula* condition) const;

    const DefinitionSpec& spec_;
    BehaviorsByName behaviors_;
    Mask unrecorded_;
};

} // namespace reckon::detail
