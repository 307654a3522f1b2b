#include <reckon/diff.hpp>

#include <reckon/expectations.hpp>
#include <reckon/internal/assumptions.hpp>
#include <reckon/internal/expectation_input.hpp>
#include <reckon/internal/prefetch.hpp>

#include "corrected_rules.hpp"
#include "regression/broken_rule_tally.hpp"
#include "regression/cause.hpp"
#include "regression/definition_mapping.hpp"
#include "regression/expected_behaviors.hpp"
#include "regression/tally.hpp"
#include "report/refusal_tally.hpp"

#include <algorithm>
#include <unordered_map>
#include <utility>

namespace reckon {
namespace {

using detail::DefinitionMapping;
using detail::ExplainedThink;

bool have_same_active(const ExplainedThink& a, const ExplainedThink& b) {
    const std::vector<NamedDecision> these = detail::named(*a.explanation.definition, a.explanation.thought);
    const std::vector<NamedDecision> those = detail::named(*b.explanation.definition, b.explanation.thought);
    return these.size() == those.size() && detail::missing(these, those).empty();
}

/// An expectation with a wrong name or target would be met by every think, or by none.
void check_expectations(const Snapshot& snapshot, const Definition& tested) {
    for (const Expectation& expectation : snapshot.expectations) {
        Result<> checked = detail::check_names(tested, expectation);
        if (checked = checked ? detail::check_target(snapshot.senses, expectation) : checked; !checked) {
            throw_bad_result({Error{"cannot test that " + describe(*snapshot.before.definition(), expectation) + ": " +
                                    checked.errors().front().message}});
        }
    }
}

class Differ final : public RecordingListener {
public:
    Differ(const DefinitionPtr& definition, const DiffOptions& options)
        : definition_(definition), options_(options),
          mappings_(detail::DefinitionMappings::create(definition, options.assumptions).value()),
          tally_(options.locations), rules_(definition, options.locations) {
        tally_.diff.assumptions = detail::no_uses(options.assumptions);
    }

    void on_think(const RecordedThink& think) override {
        DefinitionMapping& mapping = mappings_.find_or_add(think.before.definition());
        MappedBot& mapped = follow(think, mapping);
        const detail::Redecision decided = mapping.decide(mapped.brain, think, workspace_);
        const ThinkLocation location{think.before.bot(), think.thought.time, mapped.thinks++};
        count(think, mapping);
        if (decided.lacking && !decided.flips_anyway) {
            add_undecidable(think, mapping, mapped.brain, decided, location);
            return;
        }
        const bool flips = decided.lacking || !mapping.agree(think.thought, decided.thought);
        if (!decided.lacking && !definition_->resolved().rules.empty()) {
            const detail::RuleFindings found = mapping.check_rules(mapped.brain, decided.thought);
            rules_.add(found.broken, location, flips);
            if (found.lacking) {
                UndecidableGroup& group = tally_.add_undecidable(*found.lacking, location);
                group.cause = group.count == 1 ? found.lacking->cause : group.cause;
            }
        }
        if (flips) {
            add_flip(think, mapping, mapped.brain, decided, location);
        }
    }

    /// For a think that is held only to these, and to the rules that can be judged.
    void judge(const RecordedThink& think, std::span<const Expectation> expectations) {
        DefinitionMapping& mapping = mappings_.find_or_add(think.before.definition());
        Brain& brain = follow(think, mapping).brain;
        detail::ExpectedOutcome outcome = mapping.decide(brain, think, expectations, workspace_);
        const ThinkLocation location{think.before.bot(), think.thought.time};
        count(think, mapping);
        if (const detail::Redecision& decided = outcome.decided; !decided.lacking) {
            rules_.add(mapping.check_rules(brain, decided.thought).broken, location,
                       !mapping.agree(think.thought, decided.thought));
        }
        std::vector<Expectation> unmet;
        for (std::size_t i = 0; i < expectations.size(); ++i) {
            if (outcome.findings[i].is_met == false) {
                unmet.push_back(expectations[i]);
            }
        }
        const auto open = std::ranges::find(outcome.findings, std::optional<bool>{}, &detail::Finding::is_met);
        if (!unmet.empty()) {
            add_unmet(think, mapping.carried(brain, think, outcome.decided), unmet, location);
        } else if (open != outcome.findings.end()) {
            outcome.decided.lacking = open->lacking;
            add_undecidable(think, mapping, brain, outcome.decided, location);
        }
    }

    void on_despawn(Time /*time*/, std::uint64_t id) override { mappings_.forget(id); }
    void on_gap(const Gap& gap) override { mappings_.forget(gap.bot); }
    void on_recorded_refusal(const RecordedRefusal& refusal) override { refusals_.add(refusal); }

    bool on_progress(std::uint64_t bytes, std::uint64_t total) override {
        return !options_.progress || options_.progress({bytes, total, tally_.diff.flipped, tally_.diff.undecidable});
    }

    Diff finish(const RecordingEnd& end) && {
        tally_.diff.damage = end.damage;
        tally_.diff.stopped = end.stopped;
        tally_.diff.refusals = refusals_.totals();
        tally_.diff.warnings = detail::overruled_warnings(tally_.diff.assumptions);
        std::move(rules_).finish(tally_.diff);
        Diff diff = std::move(tally_).finish();
        for (UndecidableGroup& group : diff.lacking) {
            const InputSpec* input = detail::assumed_input(*definition_, group.lacking);
            group.is_lazy = group.kind == Unknown::input && input != nullptr && input->lazy;
        }
        return diff;
    }

private:
    /// A recorded bot's brain under the new definition.
    struct MappedBot {
        Brain brain;
        std::size_t thinks = 0; ///< The bot's so far. 0 while the slot has had no bot.
    };

    /// A bot's count of thinks is kept in its slot, or here if another bot has taken that slot.
    struct ThinkCount {
        std::optional<std::size_t> slot{};
        std::size_t thinks = 0;
    };

    MappedBot& follow(const RecordedThink& think, const DefinitionMapping& mapping) {
        const DefinitionPtr& definition = mapping.definition();
        if (think.slot >= mapped_bots_.size()) {
            mapped_bots_.resize(think.slot + 1, {Brain{definition, 0}});
        }
        MappedBot& mapped = mapped_bots_[think.slot];
        detail::prefetch_next(mapped);
        const bool is_new = mapped.thinks == 0 || mapped.brain.bot() != think.before.bot();
        if (is_new) {
            assign_slot(think.slot, think.before.bot());
        }
        // A stale clock does no harm, except where the clock steps back: the brain then moves its times by the step.
        const bool steps_back = std::max(mapped.brain.clock(), think.before.clock()) > think.thought.time;
        if (is_new || think.has_new_state || mapped.brain.definition() != definition || steps_back ||
            mapping.follows_bots()) {
            mapped.brain = think.before;
            mapping.bind(mapped.brain);
        }
        return mapped;
    }

    /// A bot's count of thinks goes with it from slot to slot.
    void assign_slot(std::size_t slot, BotId bot) {
        MappedBot& mapped = mapped_bots_[slot];
        if (mapped.thinks != 0) {
            think_counts_[mapped.brain.bot()] = {.thinks = mapped.thinks};
        }
        const ThinkCount before = std::exchange(think_counts_[bot], {.slot = slot});
        mapped.thinks = before.slot ? std::exchange(mapped_bots_[*before.slot].thinks, 0) : before.thinks;
    }

    void count(const RecordedThink& think, const DefinitionMapping& mapping) {
        ++tally_.diff.thinks;
        if (!options_.assumptions.empty()) {
            detail::count_uses(options_.assumptions, mapping, think, tally_.diff.assumptions);
        }
    }

    void add_undecidable(const RecordedThink& think, const DefinitionMapping& mapping, const Brain& brain,
                         const detail::Redecision& decided, const ThinkLocation& location) {
        const detail::MissingData lacking = decided.lacking.value_or(detail::MissingData{});
        if (UndecidableGroup& group = tally_.add_undecidable(lacking, location); group.count == 1) {
            const Explanation own = think.before.explain(think.now, think.senses, workspace_);
            group.cause = own.thought ? lacking.cause : detail::corrected_rule(think.thought, own).value_or("");
            if (own.thought && group.cause.empty() && group.kind != Unknown::group) {
                group.edit = edit_behind(think, mapping.possible_flip(brain, think, decided, workspace_));
            }
        }
    }

    void add_unmet(const RecordedThink& think, const Carried& now, std::span<const Expectation> unmet,
                   const ThinkLocation& location) {
        const Definition& edited = *now.snapshot.before.definition();
        const Flip flip{location,
                        detail::named(*think.before.definition(), think.thought),
                        detail::named(edited, now.snapshot.thought),
                        {},
                        now.lacking};
        FlipGroup& group = *tally_.add(flip); // A group's first think is always explained.
        group.is_whole = false;
        std::vector<Cause> causes;
        for (const Expectation& expectation : unmet) {
            group.unmet.push_back(describe(edited, expectation));
            const std::vector<Cause> more = explain(think, now.snapshot, expectation);
            causes.insert(causes.end(), more.begin(), more.end());
        }
        detail::Tally::add_examples(group, flip, causes);
    }

    /// Why the expectation is not met, and if the recorded definition met it, the edits that changed that.
    std::vector<Cause> explain(const RecordedThink& think, const Snapshot& carried, const Expectation& expectation) {
        const Time now = think.thought.time;
        const Brain was = detail::focused_on(think.before, expectation);
        const Brain is = detail::focused_on(carried.before, expectation);
        const ExplainedThink before{was.explain(now, think.senses, workspace_), think.senses};
        const ExplainedThink after{is.explain(now, carried.senses, workspace_), carried.senses};
        std::vector<Cause> causes;
        if (meets(was, before.explanation.thought, expectation) && after.explanation.thought &&
            !have_same_active(before, after)) {
            causes = detail::find_causes(before, after, {think.before, carried.before, carried.senses});
            std::erase_if(causes, detail::is_guess);
        }
        return causes.empty() ? std::vector{detail::find_unmet(expectation, is, after)} : causes;
    }

    void add_flip(const RecordedThink& think, DefinitionMapping& mapping, const Brain& brain,
                  const detail::Redecision& decided, const ThinkLocation& location) {
        Flip flip{location, detail::named(*mapping.recorded(), think.thought)};
        if (decided.lacking) {
            flip.lacking = decided.lacking->key;
        } else {
            flip.after = detail::named(*mapping.definition(), decided.thought);
        }
        FlipGroup* group = tally_.add(flip);
        if (group == nullptr) {
            return;
        }
        const Snapshot now = decided.lacking ? mapping.possible_flip(brain, think, decided, workspace_)
                                             : mapping.carried(brain, think, decided).snapshot;
        std::vector<Cause> causes = mapping.defaults_behind(brain, think, workspace_);
        if (causes.empty()) {
            causes = explain(think, now, flip);
            add_assumptions(causes, think);
        }
        detail::Tally::add_examples(*group, flip, causes);
    }

    void add_assumptions(std::vector<Cause>& causes, const RecordedThink& think) {
        const std::vector<Cause> assumed =
            detail::assumptions_behind(think, definition_, options_.assumptions, workspace_);
        if (!assumed.empty()) {
            std::erase_if(causes, detail::is_guess);
            causes.insert(causes.end(), assumed.begin(), assumed.end());
        }
    }

    /// The edit that lets something unknown change a think. `possible` is from `possible_flip`.
    std::string edit_behind(const RecordedThink& think, const Snapshot& possible) {
        const Time now = think.thought.time;
        const ExplainedThink before{think.before.explain(now, think.senses, workspace_), think.senses};
        const ExplainedThink after{possible.before.explain(now, possible.senses, workspace_), possible.senses};
        const detail::BotEdits bot{think.before, possible.before, possible.senses};
        if (after.explanation.thought.refusal == Refusal::unanswered) {
            return detail::find_asking_edit(before, after, bot).value_or(Cause{}).change;
        }
        if (!after.explanation.thought || have_same_active(before, after)) {
            return {};
        }
        std::string text;
        for (const Cause& cause : detail::find_causes(before, after, bot)) {
            if (!detail::is_guess(cause)) {
                text.append(text.empty() ? "" : "; ").append(cause.change);
            }
        }
        return text;
    }

    std::vector<Cause> explain(const RecordedThink& think, const Snapshot& carried, const Flip& flip) {
        const Time now = think.thought.time;
        const ExplainedThink before{think.before.explain(now, think.senses, workspace_), think.senses};
        const ExplainedThink after{carried.before.explain(now, carried.senses, workspace_), carried.senses};
        const std::vector<NamedDecision> own = detail::named(*think.before.definition(), before.explanation.thought);
        if (before.explanation.thought && own.size() == flip.before.size() &&
            detail::missing(own, flip.before).empty()) {
            return detail::find_causes(before, after, {think.before, carried.before, carried.senses});
        }
        Cause cause = detail::find_unmet(flip.before, after).front();
        const std::optional<std::string> rule = detail::corrected_rule(think.thought, before.explanation);
        cause.kind = rule ? CauseKind::correction : cause.kind;
        cause.change = rule.value_or("the file's own definition does not decide this either");
        return {cause};
    }

    DefinitionPtr definition_;
    const DiffOptions& options_;
    detail::DefinitionMappings mappings_;
    detail::Tally tally_;
    detail::BrokenRuleTally rules_;
    detail::RefusalTally refusals_;
    Workspace workspace_;
    std::vector<MappedBot> mapped_bots_; ///< By slot.
    std::unordered_map<BotId, ThinkCount> think_counts_;
};

/// `read(listener)` gives a `RecordingEnd`.
template <class Read>
Result<Diff> diff_all(const DefinitionPtr& definition, const DiffOptions& options, const Read& read) {
    try {
        Differ differ{definition, options};
        const RecordingEnd end = read(differ);
        return std::move(differ).finish(end);
    } catch (const BadResult& bad) {
        return bad.errors();
    }
}

} // namespace

Result<Diff> diff(const std::filesystem::path& recording, const DefinitionPtr& definition, const DiffOptions& options) {
    return diff_all(definition, options, [&](Differ& differ) { return read_recording(recording, differ).value(); });
}

Result<Diff> diff(const Recording& recording, const DefinitionPtr& definition, const DiffOptions& options) {
    return diff_all(definition, options, [&](Differ& differ) { return recording.replay(differ).value(); });
}

Result<Diff> diff(const Snapshot& snapshot, const DefinitionPtr& definition, const DiffOptions& options) {
    return diff_all(definition, options, [&](Differ& differ) {
        const detail::SnapshotThink think{snapshot};
        if (snapshot.expectations.empty()) {
            differ.on_think(think.get());
        } else {
            check_expectations(snapshot, *definition);
            differ.judge(think.get(), snapshot.expectations);
        }
        return RecordingEnd{.thinks = 1};
    });
}

} // namespace reckon
