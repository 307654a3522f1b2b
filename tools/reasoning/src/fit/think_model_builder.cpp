#include <reckon/describe.hpp>
#include <reckon/expectations.hpp>
#include <reckon/internal/hash.hpp>
#include <reckon/internal/terms.hpp>
#include <reckon/internal/text.hpp>
#include <reckon/internal/think_values.hpp>

#include "fit/think_model.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <numeric>

namespace reckon::detail {

/// Fills a model in from the think's explanation.
class ThinkModel::Builder {
public:
    Builder(ThinkModel& model, const WantedThink& wanted, MovedParts& parts, Workspace& workspace)
        : model_(model), wanted_(wanted), think_(model.think_), parts_(parts),
          explanation_(think_.before.explain(think_.now, think_.senses, workspace)),
          definition_(*explanation_.definition), state_(think_.before.state()),
          entry_of_(explanation_.candidates.size()), blockers_(explanation_.candidates.size()) {}

    void build() {
        model_.think_.thought = wanted_thought();
        copy_policy();
        std::vector<std::size_t> order(explanation_.candidates.size());
        std::iota(order.begin(), order.end(), std::size_t{0});
        std::ranges::stable_sort(order, {}, [&](std::size_t one) { return priority_of(explanation_.candidates[one]); });
        for (const std::size_t candidate : order) {
            add_entry(candidate);
        }
        add_demands();
        list_numbers();
    }

private:
    [[nodiscard]] std::size_t priority_of(const Candidate& candidate) const {
        return definition_.index(candidate.priority).value();
    }

    [[nodiscard]] std::size_t behavior_of(const Candidate& candidate) const {
        return definition_.index(candidate.behavior).value();
    }

    [[nodiscard]] bool matches(const Candidate& candidate, const Expectation& expected) const {
        const auto& active = explanation_.thought.active;
        const auto* running = std::ranges::find(active, candidate.behavior, &Decision::behavior);
        const TypeId first_step = definition_.program().behaviors[behavior_of(candidate)].type_id;
        return reckon::matches(think_.before,
                               {candidate.behavior,
                                candidate.running && running != active.end() ? running->type : first_step,
                                candidate.target},
                               expected);
    }

    /// What runs now, but with each thing that should in the place of its priority's.
    [[nodiscard]] Thought wanted_thought() const {
        std::map<std::size_t, Decision> active;
        for (const Decision& decision : explanation_.thought.active) {
            if (!wanted_.is_exact || is_expected(decision)) {
                active[definition_.index(think_.before.priority(decision.behavior)).value()] = decision;
            }
        }
        const std::vector<std::size_t> ranked = ranking(explanation_);
        for (const Expectation& expected : think_.expectations) {
            const auto best = std::ranges::find_if(
                ranked, [&](std::size_t one) { return matches(explanation_.candidates[one], expected); });
            if (expected.runs && best != ranked.end() && explanation_.candidates[*best].verdict != Verdict::chosen) {
                const Candidate& candidate = explanation_.candidates[*best];
                active[priority_of(candidate)] = {.behavior = candidate.behavior, .target = candidate.target};
            }
        }
        Thought thought{.time = explanation_.thought.time};
        for (const auto& [priority, decision] : active) {
            if (thought.active.size() < limits::active) {
                thought.active.push_back(decision);
            }
        }
        return thought;
    }

    [[nodiscard]] bool is_expected(const Decision& decision) const {
        return std::ranges::any_of(think_.expectations, [&](const Expectation& expected) {
            return expected.runs && expected.behavior == definition_.name(decision.behavior);
        });
    }

    void copy_policy() {
        const Program& program = definition_.program();
        const std::span<const PriorityId> priorities = definition_.priorities();
        Policy& policy = model_.policy_;
        policy.max_active = think_.before.max_active();
        for (std::size_t priority = 0; priority < priorities.size(); ++priority) {
            Priority& rules = policy.priorities.emplace_back();
            rules.overridden_by = program.policy_for(std::nullopt).priorities[priority].overridden_by;
            rules.exclusive = think_.before.is_exclusive(priorities[priority]);
            for (std::size_t other = 0; other < priorities.size(); ++other) {
                set_bit(rules.excludes, other, think_.before.excludes(priorities[priority], priorities[other]));
            }
            model_.contests_.push_back(
                {.draw = bot_draw(state_.seed, state_.bot, state_.runs_started, program.priorities[priority].salt)});
        }
    }

    /// Whether the reading stays as it is, whatever moves.
    bool is_fixed(const Candidate& candidate, std::size_t position) {
        const Reading& reading = candidate.readings[position];
        const MovedPart& part = parts_.part(part_of(candidate, position));
        return part.form == MovedPart::Form::fixed || reading.waived || reading.grace_left ||
               (!part.is_movable && !part.reads_choices) || (!part.node && !reading.raw);
    }

    [[nodiscard]] std::size_t part_of(const Candidate& candidate, std::size_t reading) const {
        return parts_.numbers().part_of(behavior_of(candidate), priority_of(candidate), reading);
    }

    /// Whether no number can lift it. A wait that has not begun might be over.
    bool is_lasting(const Candidate& candidate, const Obstacle& obstacle) {
        switch (obstacle.verdict) {
        case Verdict::disabled:
        case Verdict::cooldown:
        case Verdict::target_cooldown:
        case Verdict::retry_after:
        case Verdict::claim_taken:
            return true;
        case Verdict::vetoed:
            return is_fixed(candidate, obstacle.reading.value());
        case Verdict::delayed:
            return candidate.verdict == Verdict::delayed || is_waiting(candidate);
        default:
            return false;
        }
    }

    [[nodiscard]] bool is_waiting(const Candidate& candidate) const {
        return std::ranges::any_of(state_.waits, [&](const WaitState& wait) {
            return wait.behavior == definition_.name(candidate.behavior) && wait.target == candidate.target;
        });
    }

    bool is_committed(const Candidate& candidate, const CompiledBehavior& behavior) {
        const auto run = std::ranges::find_if(state_.runs, [&](const RunState& one) {
            return !one.reported && one.behavior == definition_.name(candidate.behavior);
        });
        if (!candidate.running || run == state_.runs.end()) {
            return false;
        }
        const Duration commit =
            behavior.reads_input_for(Timing::commit)
                ? values_.evaluator_for(candidate).duration(behavior.timings[static_cast<std::size_t>(Timing::commit)])
                : behavior.commit;
        return elapsed(run->started, explanation_.thought.time) < commit;
    }

    void add_entry(std::size_t position) {
        const Candidate& candidate = explanation_.candidates[position];
        const auto lasting = std::ranges::find_if(
            candidate.obstacles, [&](const Obstacle& obstacle) { return is_lasting(candidate, obstacle); });
        if (lasting != candidate.obstacles.end()) {
            blockers_[position] = *lasting;
            return;
        }
        const auto is_asked_for = [&](const Expectation& one) { return one.runs && matches(candidate, one); };
        const auto waits_among = [&](const std::vector<reckon::Choice>& choices) {
            return std::ranges::count(choices, reckon::Choice{candidate.behavior, candidate.target}) > 0 &&
                   std::ranges::none_of(think_.expectations, is_asked_for);
        };
        if (waits_among(wanted_.waiting)) {
            blockers_[position] = {.verdict = Verdict::delayed, .time_left = Duration{}};
            return;
        }
        const CompiledBehavior& behavior = definition_.program().behaviors[behavior_of(candidate)];
        if (behavior.has_claim && think_.senses.claim(candidate.behavior, candidate.target) != ClaimStatus::granted) {
            blockers_[position] = {.verdict = Verdict::awaiting_claim};
            return;
        }
        const auto curves = std::ranges::count_if(candidate.readings, [](const Reading& reading) {
            return std::holds_alternative<Curve>(reading.consideration->rule);
        });
        Contest& contest = model_.contests_[priority_of(candidate)];
        contest.first = contest.first == contest.last ? model_.entries_.size() : contest.first;
        contest.last = model_.entries_.size() + 1;
        set_bit(model_.policy_.nonempty_priorities, priority_of(candidate), true);
        entry_of_[position] = model_.entries_.size();
        model_.entries_.push_back({.behavior = &behavior,
                                   .lane = values_.lane_of(candidate),
                                   .priority = priority_of(candidate),
                                   .weight_scale = think_.before.weight_scale(candidate.behavior),
                                   .compensation = definition_.resolved().compensation
                                                       ? compensation_for(static_cast<std::size_t>(curves))
                                                       : 0,
                                   .is_running = candidate.running,
                                   .is_committed = is_committed(candidate, behavior),
                                   .fixed = {.is_known = !waits_among(wanted_.may_wait)}});
        add_weight(parts_.numbers().weight_of(behavior.index, definition_.index(explanation_.kind)));
        for (std::size_t reading = 0; reading < candidate.readings.size(); ++reading) {
            add_reading(candidate, reading);
        }
    }

    /// Of the last entry.
    void add_weight(std::size_t number) {
        if (model_.weights_.empty() || model_.weights_.back().number != number) {
            model_.weights_.push_back({.number = number, .first = model_.entries_.size() - 1});
        }
        model_.weights_.back().last = model_.entries_.size();
        model_.entries_.back().numbers = {number, parts_.numbers().all[number].inherits.value_or(number)};
    }

    void add_reading(const Candidate& candidate, std::size_t position) {
        const Reading& reading = candidate.readings[position];
        Entry& entry = model_.entries_.back();
        const std::size_t part = part_of(candidate, position);
        const MovedPart& moved = parts_.part(part);
        if (is_fixed(candidate, position)) {
            entry.fixed.multiply(
                {.responses = compensated(reading.response.value_or(1), entry.compensation),
                 .factors = reading.factor.value_or(reading.response ? 1 : std::max(moved.factor.value_or(1), 1.0F)),
                 .is_known = reading.response.has_value()});
            return;
        }
        double raw = reading.raw.value_or(0);
        if (moved.form == MovedPart::Form::curve && moved.node) {
            raw = parts_.conditions()
                      .begin(think_.before, think_.senses, think_.thought)
                      .value(*moved.node, entry.lane)
                      .number;
        }
        const auto [column, is_new] = column_of_.try_emplace(part, model_.columns_.size());
        if (is_new) {
            model_.columns_.push_back({.part = part});
        }
        model_.columns_[column->second].cells.push_back({model_.entries_.size() - 1, entry.moving.size(), raw});
        entry.moving.emplace_back();
        const std::vector<std::size_t>& numbers = parts_.numbers().parts[part].numbers;
        entry.numbers.insert(entry.numbers.end(), numbers.begin(), numbers.end());
    }

    /// `name` is what should run, for the obstacle.
    template <class Matches> void add_demand(bool runs, const std::string& name, const Matches& is_meant) {
        Demand demand{runs};
        std::optional<std::size_t> blocked;
        for (std::size_t position = 0; position < explanation_.candidates.size(); ++position) {
            if (!is_meant(explanation_.candidates[position])) {
                continue;
            }
            if (entry_of_[position]) {
                demand.entries.push_back(*entry_of_[position]);
            } else if (!blocked) {
                blocked = position;
            }
        }
        if (runs && demand.entries.empty() && blocked) {
            const Candidate& candidate = explanation_.candidates[*blocked];
            model_.obstacle_ =
                fmt::format("{} cannot run ({})", label(definition_, candidate.behavior, candidate.target),
                            describe(explanation_, think_.senses, candidate, blockers_[*blocked]));
        } else if (runs && demand.entries.empty()) {
            model_.obstacle_ = printable(name) + " has no such candidate";
        }
        std::ranges::sort(demand.entries);
        demand.leader = runs ? leader_over(is_meant) : std::nullopt;
        model_.demands_.push_back(std::move(demand));
    }

    template <class Matches> std::optional<std::size_t> leader_over(const Matches& is_meant) const {
        std::optional<std::size_t> leader;
        for (const Candidate& candidate : explanation_.candidates) {
            if (!is_meant(candidate) || candidate.verdict == Verdict::vetoed) {
                continue;
            }
            const auto rival =
                candidate.verdict == Verdict::outscored ? candidate.obstacles.front().rival : std::nullopt;
            if (!rival || explanation_.candidates[*rival].score <= candidate.score) {
                return std::nullopt;
            }
            leader = entry_of_[*rival];
        }
        return leader;
    }

    /// Whether `needed`, one of whose entries must run, leaves no way to meet `other`.
    [[nodiscard]] bool rules_out(const Demand& needed, const Demand& other) const {
        if (!needed.runs || needed.entries.empty()) {
            return false;
        }
        if (!other.runs) {
            return std::ranges::includes(other.entries, needed.entries);
        }
        const auto is_in_its_priority = [&](std::size_t entry) {
            return model_.entries_[entry].priority == model_.entries_[needed.entries.front()].priority;
        };
        return !other.entries.empty() && std::ranges::all_of(needed.entries, is_in_its_priority) &&
               std::ranges::all_of(other.entries, is_in_its_priority) &&
               std::ranges::find_first_of(needed.entries, other.entries) == needed.entries.end();
    }

    void add_demands() {
        Mask expected_priorities = 0;
        for (const Expectation& expected : think_.expectations) {
            add_demand(expected.runs, expected.behavior.empty() ? expected.priority : expected.behavior,
                       [&](const Candidate& candidate) {
                           const bool is_meant = matches(candidate, expected);
                           expected_priorities |= is_meant && expected.runs ? bit(priority_of(candidate)) : 0;
                           return is_meant;
                       });
        }
        for (std::size_t priority = 0; wanted_.is_exact && priority < model_.contests_.size(); ++priority) {
            if (!has(expected_priorities, priority)) {
                add_demand(false, {}, [&](const Candidate& candidate) { return priority_of(candidate) == priority; });
            }
        }
        const auto expected = std::ssize(model_.demands_);
        for (const RuleDemand& rule : wanted_.rules) {
            const std::string name = "the rule " + quote(definition_.spec().rules[rule.rule].name);
            add_demand(rule.runs, name, [&](const Candidate& candidate) {
                return std::ranges::count(rule.choices, reckon::Choice{candidate.behavior, candidate.target}) > 0;
            });
            const Demand& added = model_.demands_.back();
            if (std::any_of(model_.demands_.begin(), model_.demands_.begin() + expected,
                            [&](const Demand& one) { return rules_out(one, added) || rules_out(added, one); })) {
                model_.obstacle_ = "what it expects contradicts " + name;
            }
        }
    }

    void list_numbers() {
        std::vector<std::size_t>& numbers = model_.numbers_;
        for (const Entry& entry : model_.entries_) {
            numbers.insert(numbers.end(), entry.numbers.begin(), entry.numbers.end());
        }
        std::ranges::sort(numbers);
        numbers.erase(std::unique(numbers.begin(), numbers.end()), numbers.end());
    }

    ThinkModel& model_;
    const WantedThink& wanted_;
    const Snapshot& think_;
    MovedParts& parts_;
    Explanation explanation_;
    const Definition& definition_;
    BrainState state_;
    ThinkValues values_{explanation_, think_.senses};
    std::vector<std::optional<std::size_t>> entry_of_; ///< By candidate.
    std::vector<Obstacle> blockers_;                   ///< By candidate, for those that have no entry.
    std::map<std::size_t, std::size_t> column_of_;     ///< By part.
};

ThinkModel::ThinkModel(WantedThink wanted, MovedParts& parts, Workspace& workspace) : think_(std::move(wanted.think)) {
    Builder{*this, wanted, parts, workspace}.build();
}

} // namespace reckon::detail
