#include <reckon/rules.hpp>

#include <reckon/describe.hpp>
#include <reckon/internal/behavior_condition.hpp>
#include <reckon/internal/target_text.hpp>
#include <reckon/internal/text.hpp>
#include <reckon/internal/think_values.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <utility>

namespace reckon {
namespace {

using detail::BehaviorCondition;
using detail::ConditionAt;

/// Holds one think to one rule.
class RuleTrial {
public:
    RuleTrial(const RuleSpec& spec, const BehaviorCondition& rule, detail::Conditions& conditions, const Brain& before,
              const Senses& senses, const Thought& thought, const TargetNames& names)
        : spec_(spec), rule_(rule), conditions_(conditions), before_(before), senses_(senses), thought_(thought),
          names_(names), definition_(*senses.definition()) {}

    [[nodiscard]] std::optional<BrokenRule> broken() const { return spec_.never.empty() ? unmet() : forbidden(); }

    [[nodiscard]] std::vector<Choice> choices() const {
        std::vector<Choice> choices;
        for (const detail::NamedBehavior& named : rule_.behaviors()) {
            if (spec_.never.empty() && !is_on(named)) {
                continue;
            }
            const detail::CompiledBehavior& behavior = definition_.program().behaviors[named.position];
            const detail::TargetTable* table =
                behavior.group ? &detail::SensesAccess::group(senses_, *behavior.group) : nullptr;
            for (std::size_t lane = 0; lane < (table != nullptr ? table->count : 1); ++lane) {
                const Choice choice{behavior.id, table != nullptr ? std::optional{table->ids[lane]} : std::nullopt};
                if (named.counts_at(step_of(choice)) &&
                    conditions_.value({rule_.formula(behavior.group), lane}).is_true()) {
                    choices.push_back(choice);
                }
            }
        }
        return choices;
    }

private:
    [[nodiscard]] std::optional<BrokenRule> forbidden() const {
        std::optional<BrokenRule> doubt;
        for (const Decision& decision : thought_.active) {
            const std::optional<ConditionAt> at = rule_.of(decision, senses_);
            const detail::Computed holds = at ? conditions_.value(*at) : detail::Computed{};
            if (!at || (!holds.is_true() && (holds.is_known || doubt))) {
                continue;
            }
            const std::string on =
                decision.target ? " on " + detail::target_text(definition_, decision.behavior, *decision.target, names_)
                                : "";
            doubt = {.text = detail::printable(definition_.name(decision.behavior)) + " runs" + on + while_text(*at),
                     .lacking = conditions_.lacking(*at),
                     .target = decision.target,
                     .is_position = detail::has_positions(definition_, decision.behavior)};
            if (holds.is_true()) {
                break;
            }
        }
        return doubt;
    }

    [[nodiscard]] std::optional<BrokenRule> unmet() const {
        // If the condition of one that runs turns out to hold, the rule is kept.
        std::vector<ConditionAt> may_keep;
        for (const Decision& decision : thought_.active) {
            if (const std::optional<ConditionAt> at = rule_.of(decision, senses_)) {
                const detail::Computed holds = conditions_.value(*at);
                if (holds.is_true() || !rule_.reads_target()) {
                    return std::nullopt;
                }
                if (!holds.is_known) {
                    may_keep.push_back(*at);
                }
            }
        }
        const std::optional<Occasion> occasion = find_occasion(may_keep);
        if (!occasion) {
            return std::nullopt;
        }
        BrokenRule broken{.lacking = conditions_.lacking(may_keep.empty() ? occasion->at : may_keep.front())};
        std::string on;
        if (occasion->group) {
            broken.target = detail::SensesAccess::group(senses_, *occasion->group).ids[occasion->at.lane];
            const GroupId group = definition_.groups()[*occasion->group];
            broken.is_position = detail::has_positions(definition_, group);
            on = " on " + detail::target_text(definition_, group, *broken.target, names_);
        }
        const std::string names = detail::printable(fmt::format("{}", fmt::join(spec_.always, ", ")));
        broken.text = (spec_.always.size() == 1 ? names + " does not run" : "none of " + names + " runs") + on +
                      while_text(occasion->at) + "; " + instead_text();
        return broken;
    }

    /// Where the condition of an `always` holds, or may hold.
    struct Occasion {
        ConditionAt at{};
        std::optional<std::size_t> group{}; ///< If it reads a target.
    };

    /// One that is known to hold, or else one that may hold and is not among `running`.
    [[nodiscard]] std::optional<Occasion> find_occasion(std::span<const ConditionAt> running) const {
        std::optional<Occasion> doubt;
        detail::Mask seen = 0;
        for (const detail::NamedBehavior& named : rule_.behaviors()) {
            const std::optional<std::size_t> own_group = definition_.program().behaviors[named.position].group;
            const std::optional<std::size_t> group = rule_.reads_target() ? own_group : std::nullopt;
            if (detail::has(seen, group.value_or(0)) || !is_on(named)) {
                continue;
            }
            seen |= detail::bit(group.value_or(0));
            const std::size_t lanes = group ? detail::SensesAccess::group(senses_, *group).count : 1;
            for (std::size_t lane = 0; lane < lanes; ++lane) {
                const Occasion occasion{{rule_.formula(own_group), lane}, group};
                const detail::Computed holds = conditions_.value(occasion.at);
                if (holds.is_true()) {
                    return occasion;
                }
                if (!holds.is_known && !doubt && std::ranges::find(running, occasion.at) == running.end()) {
                    doubt = occasion;
                }
            }
        }
        return doubt;
    }

    [[nodiscard]] bool is_on(const detail::NamedBehavior& named) const {
        const detail::Mask sets = definition_.program().behaviors[named.position].sets;
        bool on = sets == 0;
        detail::for_each_bit(sets, 0, [&](std::size_t set) { on = on || before_.is_enabled(definition_.sets()[set]); });
        return on;
    }

    /// The step that it is on, or with which it would start.
    [[nodiscard]] std::uint32_t step_of(const Choice& choice) const {
        for (const Decision& decision : thought_.active) {
            if (decision.behavior == choice.behavior && decision.target == choice.target) {
                return decision.step;
            }
        }
        return 0;
    }

    [[nodiscard]] std::string while_text(const ConditionAt& at) const {
        return at.formula != nullptr ? " while " + conditions_.written(at) + " (" +
                                           conditions_.with_values(at, detail::id_text_of(names_)) + ')'
                                     : "";
    }

    /// What runs in the priorities of the rule's behaviors, or failing that in others.
    [[nodiscard]] std::string instead_text() const {
        std::vector<std::string> rivals;
        std::vector<std::string> others;
        for (const Decision& decision : thought_.active) {
            const bool is_rival = std::ranges::any_of(rule_.behaviors(), [&](const detail::NamedBehavior& named) {
                return before_.priority(definition_.behaviors()[named.position]) == before_.priority(decision.behavior);
            });
            (is_rival ? rivals : others).push_back(label(definition_, decision, names_));
        }
        if (!rivals.empty()) {
            return fmt::format("{} {} instead", fmt::join(rivals, " and "), rivals.size() == 1 ? "runs" : "run");
        }
        return others.empty()
                   ? "nothing runs"
                   : fmt::format("only {} {}", fmt::join(others, " and "), others.size() == 1 ? "runs" : "run");
    }

    const RuleSpec& spec_;
    const BehaviorCondition& rule_;
    detail::Conditions& conditions_;
    const Brain& before_;
    const Senses& senses_;
    const Thought& thought_;
    const TargetNames& names_;
    const Definition& definition_;
};

} // namespace

struct RuleChecker::State {
    explicit State(const DefinitionPtr& definition) : specs(definition->resolved().rules), conditions(definition) {
        const detail::BehaviorsByName names{definition->resolved()};
        for (const RuleSpec& rule : specs) {
            rules.push_back(
                BehaviorCondition::compile(conditions, names.find_all(detail::names_in(rule)), rule.condition).value());
        }
    }

    template <class Visit>
    void for_each_rule(const Brain& before, const Senses& senses, const Thought& thought, const TargetNames& names,
                       const Visit& visit) {
        conditions.begin(before, senses, thought);
        for (std::size_t rule = 0; rule < rules.size(); ++rule) {
            visit(rule, RuleTrial{specs[rule], rules[rule], conditions, before, senses, thought, names});
        }
    }

    const std::vector<RuleSpec>& specs; ///< `conditions` keeps their definition alive.
    detail::Conditions conditions;
    std::vector<BehaviorCondition> rules;
};

RuleChecker::RuleChecker(const DefinitionPtr& definition)
    : state_(definition->resolved().rules.empty() ? nullptr : std::make_unique<State>(definition)) {}
RuleChecker::RuleChecker(RuleChecker&& other) noexcept = default;
RuleChecker& RuleChecker::operator=(RuleChecker&& other) noexcept = default;
RuleChecker::~RuleChecker() = default;

std::vector<BrokenRule> RuleChecker::broken(const Brain& before, const Senses& senses, const Thought& thought,
                                            const TargetNames& names) {
    std::vector<BrokenRule> all;
    if (state_ && thought) {
        state_->for_each_rule(before, senses, thought, names, [&](std::size_t rule, const RuleTrial& trial) {
            if (std::optional<BrokenRule> found = trial.broken()) {
                all.emplace_back(*std::move(found)).rule = rule;
            }
        });
    }
    return all;
}

std::vector<RuleDemand> RuleChecker::demands(const Brain& before, const Senses& senses, const Thought& thought) {
    std::vector<RuleDemand> all;
    if (state_ && thought) {
        state_->for_each_rule(before, senses, thought, {}, [&](std::size_t rule, const RuleTrial& trial) {
            const bool runs = state_->specs[rule].never.empty();
            std::vector<Choice> choices = trial.choices();
            // An `always` may hold while its behaviors have no target, and then nothing can meet it.
            const std::optional<BrokenRule> unmet = runs && choices.empty() ? trial.broken() : std::nullopt;
            if (!choices.empty() || (unmet && unmet->lacking.empty())) {
                all.push_back({rule, runs, std::move(choices)});
            }
        });
    }
    return all;
}

} // namespace reckon
