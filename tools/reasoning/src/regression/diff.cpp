#include <reckon/diff.hpp>

#include <reckon/internal/assumptions.hpp>
#include <reckon/internal/prefetch.hpp>

#include "corrected_rules.hpp"
#include "regression/cause.hpp"
#include "regression/definition_mapping.hpp"
#include "regression/tally.hpp"
#include "report/refusal_tally.hpp"

#include <algorithm>
#include <unordered_map>
#include <utility>

namespace reckon {
namespace {

using detail::DefinitionMapping;
using detail::ExplainedThink;

class Differ final : public RecordingListener {
public:
    Differ(const DefinitionPtr& definition, const DiffOptions& options)
        : definition_(definition), options_(options),
          mappings_(detail::DefinitionMappings::create(definition, options.assumptions).value()),
          tally_(options.locations) {
        tally_.diff.assumptions = detail::no_uses(options.assumptions);
    }

    void on_think(const RecordedThink& think) override {
        DefinitionMapping& mapping = mappings_.find_or_add(think.before.definition());
        MappedBot& mapped = follow(think, mapping);
        const detail::Redecision decided = mapping.decide(mapped.brain, think, workspace_);
        const ThinkLocation location{think.before.bot(), think.thought.time, mapped.thinks++};
        ++tally_.diff.thinks;
        if (!options_.assumptions.empty()) {
            detail::count_uses(options_.assumptions, mapping, think, tally_.diff.assumptions);
        }
        if (decided.lacking && !decided.flips_anyway) {
            if (UndecidableGroup& group = tally_.add_undecidable(*decided.lacking, location); group.count == 1) {
                const Explanation own = think.before.explain(think.now, think.senses, workspace_);
                group.cause =
                    own.thought ? decided.lacking->cause : detail::corrected_rule(think.thought, own).value_or("");
                if (own.thought && group.cause.empty() && group.kind != Unknown::group) {
                    group.edit = edit_behind(think, mapping.possible_flip(mapped.brain, think, decided, workspace_));
                }
            }
        } else if (decided.lacking || !mapping.agree(think.thought, decided.thought)) {
            add_flip(think, mapping, mapped.brain, decided, location);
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
        return std::move(tally_).finish();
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
        if (is_new || think.new_state != nullptr || mapped.brain.definition() != definition || steps_back ||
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
        const std::vector<NamedDecision> was = detail::named(*think.before.definition(), before.explanation.thought);
        const std::vector<NamedDecision> is = detail::named(*possible.before.definition(), after.explanation.thought);
        if (!after.explanation.thought || (was.size() == is.size() && detail::missing(was, is).empty())) {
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
        differ.on_think(detail::SnapshotThink{snapshot}.get());
        return RecordingEnd{.thinks = 1};
    });
}

} // namespace reckon
