#include "find/think_judge.hpp"

#include <reckon/internal/target_text.hpp>

#include <algorithm>
#include <utility>

namespace reckon::detail {

std::string_view step_name(const Definition& definition, const Decision& decision) {
    const std::optional<std::size_t> position = definition.index(decision.behavior);
    const bool has_steps = position && definition.program().behaviors[*position].step_count() > 1;
    return has_steps ? definition.name(decision.type) : std::string_view{};
}

std::optional<Party> target_of(const Definition& definition, const Decision& decision) {
    if (!decision.target) {
        return std::nullopt;
    }
    return Party{.id = *decision.target, .is_position = has_positions(definition, decision.behavior)};
}

ThinkJudge::ThinkJudge(const Search& search, const DefinitionPtr& recorded)
    : search_(search), definition_(search.definition ? search.definition : recorded),
      think_(recorded, search.definition), plan_(search, definition_, think_.unrecorded_groups()), rules_(definition_) {
}

void ThinkJudge::begin(const RecordedThink& think) {
    think_.set(think);
    is_loaded_ = false;
}

const std::optional<Doubt>& ThinkJudge::load() {
    if (!std::exchange(is_loaded_, true)) {
        load_doubt_ = plan_.error ? Doubt{.cause = "under their definition, " + plan_.error->message} : think_.load();
        if (!load_doubt_ && !search_.condition.empty()) {
            plan_.conditions.begin(think_.before(), think_.senses(), think_.thought());
        }
    }
    return load_doubt_;
}

ConditionResult ThinkJudge::test_at(const ConditionAt& at) {
    const Computed value = plan_.conditions.value(at);
    if (!value.is_known) {
        return {.doubt = doubt_for_lack_of(plan_.conditions.lacking(at))};
    }
    return {.holds = value.is_true(), .at = at};
}

ConditionResult ThinkJudge::test(std::optional<TargetId> only) {
    if (search_.condition.empty()) {
        return {.holds = true};
    }
    if (const std::optional<Doubt>& doubt = load()) {
        return {.doubt = doubt};
    }
    if (!plan_.group) {
        return test_at({plan_.formula});
    }
    const TargetTable& table = SensesAccess::group(think_.senses(), *plan_.group);
    const std::span<const TargetId> ids{table.ids.data(), table.count};
    const bool is_narrowed = only && std::ranges::find(ids, *only) != ids.end();
    std::optional<std::size_t> unknown;
    for (std::size_t lane = 0; lane < ids.size(); ++lane) {
        if (is_narrowed && ids[lane] != only) {
            continue;
        }
        const Computed value = plan_.conditions.value({plan_.formula, lane});
        if (value.is_true()) {
            const bool is_position = has_positions(*definition_, definition_->groups()[*plan_.group]);
            return {true, std::nullopt, {plan_.formula, lane}, Party{.id = ids[lane], .is_position = is_position}};
        }
        unknown = unknown || value.is_known ? unknown : lane;
    }
    return unknown ? test_at({plan_.formula, *unknown}) : ConditionResult{};
}

/// It keeps the first doubt.
bool ThinkJudge::passes(const ConditionResult& result) {
    if (!doubt_) {
        doubt_ = result.doubt;
    }
    return result.holds;
}

void ThinkJudge::add_decision(MatchKind kind, const Decision& decision, std::optional<StopReason> reason) {
    const BehaviorCondition& wanted = plan_.decisions[static_cast<std::size_t>(kind)];
    if (!wanted.has(decision, *definition_)) {
        return;
    }
    ConditionResult result{.holds = true};
    if (!search_.condition.empty() && load()) {
        result = {.doubt = load()};
    } else if (!search_.condition.empty()) {
        const std::optional<ConditionAt> at = wanted.of(decision, think_.senses());
        result = at ? test_at(*at) : ConditionResult{.doubt = Doubt{.cause = "the target of a stop was gone"}};
    }
    if (passes(result)) {
        hits_.push_back({.kind = kind,
                         .name = definition_->name(decision.behavior),
                         .step = step_name(*definition_, decision),
                         .target = target_of(*definition_, decision),
                         .reason = reason,
                         .at = result.at});
    }
}

void ThinkJudge::add_broken_rules() {
    if (!plan_.unrecorded_rule_group.empty()) {
        passes({.doubt = doubt_for_lack_of(plan_.unrecorded_rule_group)});
    }
    if (load()) {
        passes({.doubt = load()});
        return;
    }
    for (BrokenRule& broken : rules_.broken(think_.before(), think_.senses(), think_.thought())) {
        const ConditionResult result = plan_.wanted_rules[broken.rule] ? test(broken.target) : ConditionResult{};
        if (!passes(result)) {
            continue;
        }
        if (!broken.lacking.empty()) {
            passes({.doubt = doubt_for_lack_of(broken.lacking)});
            continue;
        }
        hits_.push_back(
            {.kind = MatchKind::breaks,
             .name = definition_->resolved().rules[broken.rule].name,
             .target = broken.target ? Party{.id = *broken.target, .is_position = broken.is_position} : result.target,
             .text = std::move(broken.text),
             .at = result.at});
    }
}

std::span<const Hit> ThinkJudge::find_hits() {
    hits_.clear();
    doubt_.reset();
    if (plan_.error) {
        doubt_ = load();
        return {};
    }
    const Thought& thought = think_.thought();
    for (const Stop& stop : thought.stopped) {
        if (search_.reasons.empty() || std::ranges::find(search_.reasons, stop.reason) != search_.reasons.end()) {
            add_decision(MatchKind::stops, stop.decision, stop.reason);
        }
    }
    for (const Decision& decision : thought.started) {
        add_decision(MatchKind::starts, decision, std::nullopt);
    }
    for (const Decision& decision : thought.active) {
        add_decision(MatchKind::runs, decision, std::nullopt);
    }
    if (!plan_.wanted_rules.empty()) {
        add_broken_rules();
    }
    if (const ConditionResult result = plan_.has_no_event ? test() : ConditionResult{}; passes(result)) {
        hits_.push_back({.target = result.target, .at = result.at});
    }
    return hits_;
}

} // namespace reckon::detail
