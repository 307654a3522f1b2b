#pragma once

#include <reckon/find.hpp>
#include <reckon/rules.hpp>

#include "find/search_plan.hpp"
#include "find/searched_think.hpp"

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace reckon::detail {

/// What the search's condition comes to in a think. With neither `holds` nor a doubt, it is false.
struct ConditionResult {
    bool holds = false;
    std::optional<Doubt> doubt{};
    ConditionAt at{};
    std::optional<Party> target{}; ///< The one that it read, with no name.
};

/// A match in one think, with no text that is slow to make. It is valid until the judge's next think.
struct Hit {
    MatchKind kind = MatchKind::holds;
    std::string_view name{};
    std::string_view step{};
    std::optional<Party> target{};
    std::optional<StopReason> reason{};
    std::string text{};
    ConditionAt at{};
};

/// Holds the thinks of one recorded definition to a search.
class ThinkJudge {
public:
    /// The search outlives it. Throws `BadResult` past a limit.
    ThinkJudge(const Search& search, const DefinitionPtr& recorded);

    [[nodiscard]] const SearchPlan& plan() const { return plan_; }

    /// The other functions are about this think, which outlives their use.
    void begin(const RecordedThink& think);

    /// All but marks.
    std::span<const Hit> find_hits();
    /// After `find_hits`: why there may be more.
    [[nodiscard]] const std::optional<Doubt>& doubt() const { return doubt_; }

    /// The condition for any target of its group. If that group has `only`, for that one.
    ConditionResult test(std::optional<TargetId> only = std::nullopt);

    /// Empty if there is no condition.
    std::string values(const ConditionAt& at) { return at.formula != nullptr ? plan_.conditions.with_values(at) : ""; }

private:
    const std::optional<Doubt>& load();
    ConditionResult test_at(const ConditionAt& at);
    bool passes(const ConditionResult& result);
    void add_decision(MatchKind kind, const Decision& decision, std::optional<StopReason> reason);
    void add_broken_rules();

    const Search& search_;
    DefinitionPtr definition_; ///< The one that the search reads.
    SearchedThink think_;
    SearchPlan plan_;
    RuleChecker rules_;
    bool is_loaded_ = false;
    std::optional<Doubt> load_doubt_;
    std::vector<Hit> hits_;
    std::optional<Doubt> doubt_;
};

/// The type of a decision's step, if its behavior has several.
std::string_view step_name(const Definition& definition, const Decision& decision);

/// With no name.
std::optional<Party> target_of(const Definition& definition, const Decision& decision);

} // namespace reckon::detail
