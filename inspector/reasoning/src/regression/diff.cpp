#include <reckon/diff.hpp>

#include "brain/src/prefetch.hpp"
#include "inspector/reasoning/src/regression/cause.hpp"
#include "inspector/reasoning/src/regression/crossing.hpp"
#include "inspector/reasoning/src/regression/tally.hpp"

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
          tally_(options.places) {}

    void on_think(const RecordedThink& think) override {
        Crossing& crossing = crossings_.from(think.before.definition());
        if (crossing.recorded() != warned_of_) {
            warn(crossing);
        }
        Follower& follower = follow(think, crossing.definition());
        const Thought thought = crossing.decide(follower.brain, think.thought.time, think.senses, workspace_);
        const ThinkPlace place{think.before.bot(), think.thought.time, follower.thinks++};
        ++tally_.diff.thinks;
        if (!thought) {
            tally_.add_undecidable(crossing.lacking(thought), place);
        } else if (!crossing.agree(think.thought, thought)) {
            Flip flip{place, detail::named(*crossing.recorded(), think.thought),
                      detail::named(*crossing.definition(), thought)};
            if (FlipGroup* group = tally_.add(flip)) {
                flip.cause = explain(think, crossing, flip);
                detail::Tally::add_example(*group, std::move(flip));
            }
        }
    }

    bool on_progress(std::uint64_t bytes, std::uint64_t total) override {
        return !options_.progress || options_.progress({bytes, total, tally_.diff.flipped, tally_.diff.undecidable});
    }

    Diff finish(const RecordingEnd& end) && {
        tally_.diff.damage = end.damage;
        tally_.diff.stopped = end.stopped;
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

    void warn(const Crossing& crossing) {
        warned_of_ = crossing.recorded();
        if (tally_.diff.warnings.empty()) {
            if (std::optional<std::string> warning = crossing.forgotten_history()) {
                tally_.diff.warnings.push_back(std::move(*warning));
            }
        }
    }

    Follower& follow(const RecordedThink& think, const DefinitionPtr& definition) {
        if (think.slot >= followers_.size()) {
            followers_.resize(think.slot + 1, {Brain{definition, 0}});
        }
        Follower& follower = followers_[think.slot];
        detail::prefetch_next(follower);
        if (follower.thinks == 0 || follower.brain.bot() != think.before.bot()) {
            hand_over(think.slot, think.before.bot());
        }
        if (follower.brain.definition() != definition || think.new_state != nullptr) {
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

    Cause explain(const RecordedThink& think, Crossing& crossing, const Flip& flip) {
        const Time now = think.thought.time;
        const Snapshot carried = crossing.carry(think.before, now, think.senses, workspace_).snapshot;
        const Side before{think.before.explain(now, think.senses, workspace_), think.senses};
        const Side after{carried.before.explain(now, carried.senses, workspace_), carried.senses};
        const std::vector<NamedDecision> own = detail::named(*crossing.recorded(), before.explanation.thought);
        if (own.size() == flip.before.size() && detail::missing(own, flip.before).empty()) {
            return detail::find_cause(before, after);
        }
        Cause cause = detail::find_unmet(flip.before, after);
        cause.change = "the file's own definition does not decide this either";
        return cause;
    }

    const DiffOptions& options_;
    detail::Crossings crossings_;
    detail::Tally tally_;
    Workspace workspace_;
    DefinitionPtr warned_of_;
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
        detail::check_whole(snapshot);
        // An edited snapshot's `now` counts, whatever time its thought names.
        Thought thought = snapshot.thought;
        thought.time = std::max(snapshot.now, snapshot.before.clock().value_or(snapshot.now));
        const BrainState state = snapshot.before.state();
        differ.on_think({snapshot.before, snapshot.now, snapshot.senses, thought, &state, 0});
        return RecordingEnd{.thinks = 1};
    });
}

} // namespace reckon
