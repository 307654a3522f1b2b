#include <reckon/diff.hpp>

#include <reckon/internal/assumptions.hpp>
#include <reckon/internal/prefetch.hpp>

#include "corrected_rules.hpp"
#include "regression/cause.hpp"
#include "regression/crossing.hpp"
#include "regression/tally.hpp"

#include <unordered_map>
#include <utility>

namespace reckon {
namespace {

using detail::Crossing;
using detail::Side;

class Differ final : public RecordingListener {
public:
    Differ(const DefinitionPtr& definition, const DiffOptions& options)
        : options_(options), crossings_(detail::Crossings::create(definition, options.assumptions).value()),
          tally_(options.places) {
        tally_.diff.assumptions = detail::no_uses(options.assumptions);
    }

    void on_think(const RecordedThink& think) override {
        Crossing& crossing = crossings_.from(think.before.definition());
        Follower& follower = follow(think, crossing);
        const detail::Redecision decided = crossing.decide(follower.brain, think, workspace_);
        const ThinkPlace place{think.before.bot(), think.thought.time, follower.thinks++};
        ++tally_.diff.thinks;
        if (!options_.assumptions.empty()) {
            detail::count_uses(options_.assumptions, think, tally_.diff.assumptions);
        }
        if (decided.lack) {
            if (UndecidableGroup& group = tally_.add_undecidable(*decided.lack, place); group.count == 1) {
                const Explanation own = think.before.explain(think.now, think.senses, workspace_);
                group.cause = own.thought ? "" : detail::corrected_rule(think.thought, own).value_or("");
            }
        } else if (!crossing.agree(think.thought, decided.thought)) {
            const Flip flip{place, detail::named(*crossing.recorded(), think.thought),
                            detail::named(*crossing.definition(), decided.thought)};
            if (FlipGroup* group = tally_.add(flip)) {
                const Snapshot carried = crossing.carried(follower.brain, think, decided).snapshot;
                detail::Tally::add_examples(*group, flip, explain(think, carried, flip));
            }
        }
    }

    void on_despawn(Time /*time*/, std::uint64_t id) override { crossings_.forget(id); }
    void on_gap(const Gap& gap) override { crossings_.forget(gap.bot); }

    bool on_progress(std::uint64_t bytes, std::uint64_t total) override {
        return !options_.progress || options_.progress({bytes, total, tally_.diff.flipped, tally_.diff.undecidable});
    }

    Diff finish(const RecordingEnd& end) && {
        tally_.diff.damage = end.damage;
        tally_.diff.stopped = end.stopped;
        tally_.diff.warnings = detail::overruled_warnings(tally_.diff.assumptions);
        return std::move(tally_).finish();
    }

private:
    /// A recorded bot's brain under the new definition.
    struct Follower {
        Brain brain;
        std::size_t thinks = 0; ///< The bot's so far. 0 while the slot has had no bot.
    };

    /// A bot's count of thinks is with its slot's follower, or here if another bot has taken that slot.
    struct Whereabouts {
        std::optional<std::size_t> slot{};
        std::size_t thinks = 0;
    };

    Follower& follow(const RecordedThink& think, const Crossing& crossing) {
        const DefinitionPtr& definition = crossing.definition();
        if (think.slot >= followers_.size()) {
            followers_.resize(think.slot + 1, {Brain{definition, 0}});
        }
        Follower& follower = followers_[think.slot];
        detail::prefetch_next(follower);
        const bool is_new = follower.thinks == 0 || follower.brain.bot() != think.before.bot();
        if (is_new) {
            hand_over(think.slot, think.before.bot());
        }
        if (is_new || think.new_state != nullptr || follower.brain.definition() != definition ||
            crossing.follows_bots()) {
            follower.brain = think.before;
            static_cast<void>(follower.brain.rebind(definition));
        }
        return follower;
    }

    /// A bot's count of thinks goes with it from slot to slot.
    void hand_over(std::size_t slot, BotId bot) {
        Follower& follower = followers_[slot];
        if (follower.thinks != 0) {
            whereabouts_[follower.brain.bot()] = {.thinks = follower.thinks};
        }
        const Whereabouts before = std::exchange(whereabouts_[bot], {.slot = slot});
        follower.thinks = before.slot ? std::exchange(followers_[*before.slot].thinks, 0) : before.thinks;
    }

    std::vector<Cause> explain(const RecordedThink& think, const Snapshot& carried, const Flip& flip) {
        const Time now = std::max(think.thought.time, think.before.clock().value_or(think.thought.time));
        const Side before{think.before.explain(now, think.senses, workspace_), think.senses};
        const Side after{carried.before.explain(now, carried.senses, workspace_), carried.senses};
        const std::vector<NamedDecision> own = detail::named(*think.before.definition(), before.explanation.thought);
        if (before.explanation.thought && own.size() == flip.before.size() &&
            detail::missing(own, flip.before).empty()) {
            return detail::find_causes(before, after);
        }
        Cause cause = detail::find_unmet(flip.before, after).front();
        const std::optional<std::string> rule = detail::corrected_rule(think.thought, before.explanation);
        cause.kind = rule ? CauseKind::correction : cause.kind;
        cause.change = rule.value_or("the file's own definition does not decide this either");
        return {cause};
    }

    const DiffOptions& options_;
    detail::Crossings crossings_;
    detail::Tally tally_;
    Workspace workspace_;
    std::vector<Follower> followers_; ///< By slot.
    std::unordered_map<BotId, Whereabouts> whereabouts_;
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
