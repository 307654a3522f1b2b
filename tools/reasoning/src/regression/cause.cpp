// Compares two explanations of one think, a priority at a time. It looks at the decisions that went and came, and at
// their rivals. The cause is an edit that changed whether one of them is viable; failing that, an edit of a selection
// rule; failing that, the edit that changed a score the most.

#include "regression/cause.hpp"

#include <reckon/describe.hpp>
#include <reckon/internal/defaults.hpp>
#include <reckon/internal/target_text.hpp>
#include <reckon/internal/text.hpp>

#include "formula_reads.hpp"
#include "regression/edits.hpp"
#include "regression/input_mapping.hpp"
#include "regression/score_edits.hpp"
#include "regression/unrecorded.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <iterator>

namespace reckon::detail {
namespace {

constexpr const char* edit_elsewhere = "an edit elsewhere, such as the order of the behaviors";

struct Contender {
    NamedDecision name;
    bool fell = false; ///< It would explain the flip by doing worse than before; else, by doing better.
    const Candidate* before = nullptr;
    const Candidate* after = nullptr;

    /// Its candidate on the side where it does worse.
    [[nodiscard]] const Candidate* worse() const { return fell ? after : before; }
    [[nodiscard]] const Candidate* better() const { return fell ? before : after; }
};

NamedDecision name_of(const ExplainedThink& side, const Candidate& candidate) {
    return {std::string{side.explanation.definition->name(candidate.behavior)}, candidate.target};
}

const Candidate* candidate_of(const ExplainedThink& side, const NamedDecision& name) {
    for (const Candidate& candidate : side.explanation.candidates) {
        if (candidate.target == name.target && side.explanation.definition->name(candidate.behavior) == name.behavior) {
            return &candidate;
        }
    }
    return nullptr;
}

/// The keys of a behavior, of a priority and of the definition that bear on a verdict.
std::vector<std::string_view> keys_behind(Verdict verdict) {
    switch (verdict) {
    case Verdict::disabled:
        return {"set"};
    case Verdict::cooldown:
        return {"cooldown", "history_on", "refund_cooldown"};
    case Verdict::target_cooldown:
        return {"target_cooldown", "history_on", "refund_cooldown"};
    case Verdict::retry_after:
        return {"retry_after", "retry_scope", "backoff", "max_run"};
    case Verdict::vetoed:
        return {"priority", "type", "history_on", "history_expiry", "refund_cooldown"};
    case Verdict::below_min_score:
        return {"min_score"};
    case Verdict::delayed:
        return {"delay"};
    case Verdict::claim_taken:
    case Verdict::awaiting_claim:
        return {"claim"};
    case Verdict::lower_tier:
        return {"tier", "priority"};
    case Verdict::committed:
        return {"commit", "tier", "priority"};
    case Verdict::overridden:
        return {"priority", "overrides"};
    case Verdict::excluded:
        return {"priority", "rank", "exclusive", "excludes"};
    case Verdict::outranked:
        return {"priority", "rank", "max_active"};
    default:
        return {"priority", "tier", "pick", "cutoff"};
    }
}

/// How the decision of one priority changed.
struct PriorityFlip {
    std::string_view priority{};
    std::vector<NamedDecision> gone{};
    std::vector<NamedDecision> come{};
};

std::vector<PriorityFlip> priority_flips(const ExplainedThink& before, const ExplainedThink& after) {
    std::vector<PriorityFlip> flips;
    const auto flip_of = [&](const ExplainedThink& side, const NamedDecision& decision) -> PriorityFlip& {
        const std::string_view priority = side.explanation.definition->name(candidate_of(side, decision)->priority);
        const auto found =
            std::find_if(flips.begin(), flips.end(), [&](const auto& one) { return one.priority == priority; });
        return found != flips.end() ? *found : flips.emplace_back(PriorityFlip{priority});
    };
    const std::vector<NamedDecision> was = named(*before.explanation.definition, before.explanation.thought);
    const std::vector<NamedDecision> is = named(*after.explanation.definition, after.explanation.thought);
    for (const NamedDecision& gone : missing(was, is)) {
        flip_of(before, gone).gone.push_back(gone);
    }
    for (const NamedDecision& come : missing(is, was)) {
        flip_of(after, come).come.push_back(come);
    }
    return flips;
}

class CauseFinder {
public:
    CauseFinder(const ExplainedThink& before, const ExplainedThink& after, const BotEdits& bot,
                const PriorityFlip& flip)
        : before_(before), after_(after), bot_(bot), old_(*before.explanation.definition),
          new_(*after.explanation.definition) {
        for (const NamedDecision& gone : flip.gone) {
            add_contender(gone, true);
        }
        for (const NamedDecision& come : flip.come) {
            add_contender(come, false);
        }
        // The list grows meanwhile.
        for (std::size_t next = 0; next < contenders_.size();) {
            const Contender one = contenders_[next++];
            if (const std::optional<NamedDecision> rival = rival_of(one)) {
                add_contender(*rival, !one.fell);
            }
        }
    }

    /// Every edit that changed whether a contender is viable, or else the likeliest other. Empty if none is found.
    std::vector<Cause> find() {
        std::vector<Cause> causes;
        for (const Contender& one : contenders_) {
            std::optional<Cause> cause = existence(one);
            if (cause = cause ? cause : viability(one); cause) {
                causes.push_back(*cause);
            }
        }
        if (const std::optional<Cause> cause = causes.empty() ? likeliest() : std::nullopt) {
            causes.push_back(*cause);
        }
        return causes;
    }

    [[nodiscard]] Cause elsewhere() const { return {.change = edit_elsewhere, .effect = loss_text(contenders_.at(0))}; }

private:
    void add_contender(const NamedDecision& name, bool fell) {
        const auto is_it = [&](const Contender& one) {
            return one.name.behavior == name.behavior && one.name.target == name.target;
        };
        if (std::none_of(contenders_.begin(), contenders_.end(), is_it)) {
            contenders_.push_back({name, fell, candidate_of(before_, name), candidate_of(after_, name)});
        }
    }

    [[nodiscard]] const ExplainedThink& worse_side(const Contender& one) const { return one.fell ? after_ : before_; }

    [[nodiscard]] std::optional<NamedDecision> rival_of(const Contender& one) const {
        if (one.worse() == nullptr || one.worse()->obstacles.empty()) {
            return std::nullopt;
        }
        const std::optional<std::size_t> rival = one.worse()->obstacles.front().rival;
        const ExplainedThink& side = worse_side(one);
        return rival ? std::optional{name_of(side, side.explanation.candidates[*rival])} : std::nullopt;
    }

    [[nodiscard]] std::string loss_text(const Contender& one) const {
        const ExplainedThink& side = worse_side(one);
        if (one.worse() == nullptr || one.worse()->obstacles.empty()) {
            return {};
        }
        return fmt::format("{} {} ({})", label(*side.explanation.definition, one.worse()->behavior, one.name.target),
                           one.fell ? "now loses" : "used to lose",
                           describe(side.explanation, side.senses, *one.worse()));
    }

    /// The edit of a named behavior or priority.
    template <class Spec>
    static std::string edit_in(const std::vector<Spec>& before, const std::vector<Spec>& after, std::string_view name,
                               Keys keys) {
        const Spec* from = spec_named(before, name);
        const Spec* to = spec_named(after, name);
        return from != nullptr && to != nullptr ? edit_text(*from, *to, keys) : std::string{};
    }

    /// An edit that reaches these keys of a behavior through the bot's kind, or through an input that gives a duration.
    [[nodiscard]] std::string indirect_edit(const std::string& behavior, Keys keys) const {
        const auto is_wanted = [&](std::string_view key) { return keys.empty() || std::ranges::count(keys, key) > 0; };
        const std::optional<std::size_t> index = position_named(new_.resolved().behaviors, behavior);
        if (!index) {
            return {};
        }
        std::vector<NodeId> roots;
        const std::vector<DurationSource>& timings = new_.program().behaviors[*index].timings;
        for (std::size_t timing = 0; timing < timings.size(); ++timing) {
            if (const std::optional<NodeId> input = timings[timing].input;
                input && is_wanted(to_string(static_cast<Timing>(timing)))) {
                roots.push_back(*input);
            }
        }
        const std::string edit = roots.empty() ? "" : bot_.inputs_behind(roots);
        return edit.empty() && is_wanted("set") ? bot_.kind_sets(behavior) : edit;
    }

    /// An edit of these keys in the behavior, or in its priority.
    [[nodiscard]] std::optional<Cause> rule_of(const NamedDecision& name, Keys keys) const {
        const DefinitionSpec& from = old_.resolved();
        const DefinitionSpec& to = new_.resolved();
        if (const std::string edit = edit_in(from.behaviors, to.behaviors, name.behavior, keys); !edit.empty()) {
            return Cause{.behavior = name.behavior, .change = fmt::format("{}: {}", printable(name.behavior), edit)};
        }
        if (const std::string edit = indirect_edit(name.behavior, keys); !edit.empty()) {
            return Cause{.behavior = name.behavior, .change = edit};
        }
        const Candidate* candidate = candidate_of(after_, name);
        const std::string_view priority = candidate != nullptr ? new_.name(candidate->priority) : std::string_view{};
        if (const std::string edit = edit_in(from.priorities, to.priorities, priority, keys); !edit.empty()) {
            return Cause{.change = fmt::format("priority {}: {}", printable(priority), edit)};
        }
        return std::nullopt;
    }

    /// The same for a contender, then its rival, then the whole definition.
    [[nodiscard]] std::optional<Cause> rule_around(const Contender& one, Keys keys) const {
        std::optional<Cause> cause = rule_of(one.name, keys);
        if (const std::optional<NamedDecision> rival = rival_of(one); rival && !cause) {
            cause = rule_of(*rival, keys);
        }
        if (const std::string edit = edit_text(old_.resolved(), new_.resolved(), keys); !edit.empty() && !cause) {
            cause = Cause{.change = edit};
        }
        if (cause) {
            cause->effect = loss_text(one);
        }
        return cause;
    }

    /// For a flip that no edit made: the state rebuilt from the file differs from the one that release 1 kept.
    [[nodiscard]] Cause corrected(const Contender& one, std::string_view rule) const {
        return {CauseKind::correction, one.name.behavior, std::nullopt,
                printable(one.name.behavior).append(": ").append(rule), loss_text(one)};
    }

    [[nodiscard]] bool times_out_unedited(const Contender& one) const {
        const auto is_it = [&](const Stop& stop) {
            return stop.reason == StopReason::timed_out && new_.name(stop.decision.behavior) == one.name.behavior;
        };
        return may_be_of_release_1(old_) && std::ranges::any_of(after_.explanation.thought.stopped, is_it) &&
               !rule_of(one.name, std::array<std::string_view, 1>{"max_run"});
    }

    /// An edit of any behavior that changes which stops a history input sees.
    [[nodiscard]] std::optional<Cause> history_edit(const Contender& one) const {
        constexpr std::array<std::string_view, 6> keys{"history_on",      "type",   "priority",
                                                       "refund_cooldown", "commit", "max_run"};
        for (const BehaviorSpec& spec : new_.resolved().behaviors) {
            if (std::optional<Cause> cause = rule_of({spec.name}, keys)) {
                cause->effect = loss_text(one);
                return cause;
            }
        }
        return std::nullopt;
    }

    /// Of all that a candidate's considerations read, whether or not they respond otherwise in this think.
    [[nodiscard]] std::string edits_of_inputs(const Candidate& candidate) const {
        std::vector<NodeId> roots;
        for (std::size_t reading = 0; reading < candidate.readings.size(); ++reading) {
            const std::vector<NodeId> more = roots_of(new_.program(), compiled_of(new_, candidate, reading));
            roots.insert(roots.end(), more.begin(), more.end());
        }
        return bot_.inputs_behind(roots);
    }

    /// Why a wait with the same `delay` began at another think.
    [[nodiscard]] std::optional<Cause> other_wait(const Contender& one,
                                                  const std::vector<ScoreEdit>& score_edits) const {
        const BehaviorSpec& spec = new_.resolved().behaviors[new_.index(one.after->behavior).value_or(0)];
        for (const ScoreEdit& score_edit : score_edits) {
            if (score_edit.cause.kind == CauseKind::consideration || spec.min_score > default_min_score) {
                Cause cause = score_edit.cause;
                cause.effect = loss_text(one);
                return cause;
            }
        }
        if (auto cause =
                rule_of(one.name, std::array<std::string_view, 5>{"set", "min_score", "priority", "targets", "type"})) {
            cause->effect = loss_text(one);
            return cause;
        }
        if (const std::string edit = edits_of_inputs(*one.after); !edit.empty()) {
            return Cause{CauseKind::consideration, one.name.behavior, std::nullopt, edit, loss_text(one)};
        }
        if (auto cause = history_edit(one)) {
            return cause;
        }
        if (!may_be_of_release_1(old_)) {
            return Cause{.behavior = one.name.behavior,
                         .change = printable(one.name.behavior) + ": an edit changed when its delay began",
                         .effect = loss_text(one)};
        }
        return corrected(one, "its delay is now paid once, and release 1 began it again after a run or a cooldown");
    }

    [[nodiscard]] std::optional<Cause> existence(const Contender& one) const {
        const std::string& name = one.name.behavior;
        if (!position_named((one.fell ? new_ : old_).resolved().behaviors, name)) {
            return Cause{CauseKind::behavior, name, std::nullopt,
                         printable(name) + (one.fell ? " is no longer in the definition" : " is a new behavior")};
        }
        if (one.before == nullptr || one.after == nullptr || one.before->running != one.after->running) {
            if (times_out_unedited(one)) {
                return corrected(one, "max_run now counts its earlier runs, and release 1 counted each run alone");
            }
            return rule_around(one, std::array<std::string_view, 3>{"targets", "max_run", "steps"});
        }
        return std::nullopt;
    }

    [[nodiscard]] std::optional<Cause> viability(const Contender& one) const {
        if (one.before == nullptr || one.after == nullptr || one.worse()->verdict >= Verdict::lower_tier ||
            one.better()->verdict < Verdict::lower_tier) {
            return std::nullopt;
        }
        const Verdict verdict = one.worse()->verdict;
        const std::vector<ScoreEdit> score_edits = find_score_edits({old_, *one.before}, {new_, *one.after}, bot_);
        for (const ScoreEdit& score_edit : score_edits) {
            if (verdict == Verdict::vetoed && score_edit.vetoes) {
                return score_edit.cause;
            }
        }
        const std::optional<Cause> rule = rule_around(one, keys_behind(verdict));
        if (!rule && verdict == Verdict::delayed) {
            return other_wait(one, score_edits);
        }
        return rule || verdict != Verdict::below_min_score ? rule : largest_score_edit({&one, 1});
    }

    [[nodiscard]] std::optional<Cause> selection_rule(const Contender& one) const {
        if (one.worse() == nullptr || one.worse()->verdict < Verdict::lower_tier ||
            one.worse()->verdict == Verdict::chosen) {
            return std::nullopt;
        }
        return rule_around(one, keys_behind(one.worse()->verdict));
    }

    /// `either_way` is for candidates whose rise and fall could both explain the flip.
    [[nodiscard]] std::optional<Cause> largest_score_edit(std::span<const Contender> contenders,
                                                          bool either_way = false) const {
        std::optional<Cause> cause;
        double greatest = 0;
        for (const Contender& one : contenders) {
            if (one.before == nullptr || one.after == nullptr || one.before->score == one.after->score) {
                continue;
            }
            for (ScoreEdit& score_edit : find_score_edits({old_, *one.before}, {new_, *one.after}, bot_)) {
                const double push =
                    either_way ? std::abs(score_edit.log_ratio) : score_edit.log_ratio * (one.fell ? -1 : 1);
                if (!cause || push > greatest) {
                    greatest = push;
                    cause = std::move(score_edit.cause);
                }
            }
        }
        return cause;
    }

    /// Any member of a weighted priority shifts its draw, by its score or by being there at all.
    [[nodiscard]] std::optional<Cause> draw(const Contender& drawn) {
        const ExplainedThink& side = worse_side(drawn);
        const std::string_view priority = side.explanation.definition->name(drawn.worse()->priority);
        for (const ExplainedThink* each : {&before_, &after_}) {
            for (const Candidate& candidate : each->explanation.candidates) {
                if (candidate.verdict == Verdict::not_drawn &&
                    each->explanation.definition->name(candidate.priority) == priority) {
                    add_contender(name_of(*each, candidate), each == &before_);
                }
            }
        }
        for (const Contender& one : contenders_) {
            std::optional<Cause> cause = existence(one);
            if (cause = cause ? cause : viability(one); cause) {
                return cause;
            }
        }
        return largest_score_edit(contenders_, true);
    }

    std::optional<Cause> likeliest() {
        for (const Contender& one : contenders_) {
            if (std::optional<Cause> cause = selection_rule(one)) {
                return cause;
            }
        }
        const std::optional<Cause> score_edit = largest_score_edit(contenders_);
        return score_edit ? score_edit : last_resort();
    }

    std::optional<Cause> last_resort() {
        const std::vector<Contender> first = contenders_;
        for (const Contender& one : first) {
            if (one.worse() != nullptr && one.worse()->verdict == Verdict::not_drawn) {
                if (std::optional<Cause> cause = draw(one)) {
                    return *cause;
                }
                break;
            }
        }
        for (const Contender& one : first) {
            if (std::optional<Cause> cause = rule_around(one, {})) {
                return *cause;
            }
        }
        return std::nullopt;
    }

    const ExplainedThink& before_;
    const ExplainedThink& after_;
    const BotEdits& bot_;
    const Definition& old_;
    const Definition& new_;
    std::vector<Contender> contenders_;
};

} // namespace

std::vector<NamedDecision> named(const Definition& definition, const Thought& thought) {
    std::vector<NamedDecision> names;
    names.reserve(thought.active.size());
    for (const Decision& decision : thought.active) {
        names.push_back({std::string{definition.name(decision.behavior)}, decision.target, decision.score,
                         has_positions(definition, decision.behavior)});
    }
    return names;
}

std::string on_target_text(const NamedDecision& decision) {
    if (!decision.target) {
        return {};
    }
    return " on " +
           (decision.is_position ? position_text(position_of(*decision.target)) : std::to_string(*decision.target));
}

std::vector<NamedDecision> missing(std::span<const NamedDecision> these, std::span<const NamedDecision> those) {
    std::vector<NamedDecision> result;
    std::copy_if(these.begin(), these.end(), std::back_inserter(result), [&](const NamedDecision& one) {
        return std::none_of(those.begin(), those.end(), [&](const NamedDecision& other) {
            return other.behavior == one.behavior && other.target == one.target;
        });
    });
    return result;
}

std::vector<Cause> find_causes(const ExplainedThink& before, const ExplainedThink& after, const BotEdits& bot) {
    const std::vector<PriorityFlip> flips = priority_flips(before, after);
    std::vector<Cause> causes;
    for (const PriorityFlip& flip : flips) {
        for (Cause& cause : CauseFinder{before, after, bot, flip}.find()) {
            if (std::none_of(causes.begin(), causes.end(),
                             [&](const Cause& one) { return one.change == cause.change; })) {
                causes.push_back(std::move(cause));
            }
        }
    }
    if (causes.empty()) {
        causes.push_back(CauseFinder{before, after, bot, flips.at(0)}.elsewhere());
    }
    return causes;
}

bool is_guess(const Cause& cause) {
    return cause.change == edit_elsewhere;
}

std::optional<Cause> find_asking_edit(const ExplainedThink& before, const ExplainedThink& after, const BotEdits& bot) {
    PriorityFlip flip{.gone = named(*before.explanation.definition, before.explanation.thought)};
    for (const Candidate& candidate : after.explanation.candidates) {
        if (candidate.verdict < Verdict::awaiting_claim || !candidate.score_is_bound) {
            continue;
        }
        flip.come.push_back(name_of(after, candidate));
        const Candidate* old = candidate_of(before, flip.come.back());
        if (old == nullptr) {
            continue;
        }
        for (const ScoreEdit& edit : find_score_edits({*before.explanation.definition, *old},
                                                      {*after.explanation.definition, candidate}, bot)) {
            if (edit.cause.consideration && !candidate.readings[*edit.cause.consideration].response) {
                return edit.cause;
            }
        }
    }
    const std::vector<Cause> causes = CauseFinder{before, after, bot, flip}.find();
    return causes.empty() ? std::nullopt : std::optional{causes.back()};
}

} // namespace reckon::detail
