#include "panels/track.hpp"

#include <reckon/internal/run_key.hpp>

#include "panels/wording.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <numeric>
#include <tuple>
#include <utility>

namespace reckon::ui {
namespace {

constexpr std::string_view runs_job = "Reading the timeline";
constexpr std::string_view scores_job = "Reading the scores";

Result<> read_runs(Runs& runs, const Recording& recording, const Renames& renames, BotId bot, Progress& progress) {
    const std::size_t count = recording.times(bot).size();
    while (runs.thinks < count && progress.report(static_cast<double>(runs.thinks) / static_cast<double>(count))) {
        const auto read = recording.thought(bot, runs.thinks);
        if (!read) {
            return read.errors();
        }
        runs.add(renames.with_new_names(read.value()));
    }
    return {};
}

/// Adds the name if it is new.
std::size_t index_in(std::vector<std::string>& names, std::string_view name) {
    const auto index = static_cast<std::size_t>(std::find(names.begin(), names.end(), name) - names.begin());
    if (index == names.size()) {
        names.emplace_back(name);
    }
    return index;
}

/// Gives each priority, from the highest rank down, the first lane that has none which ran beside it.
void arrange_lanes(Runs& runs) {
    std::vector<LanePriority>& priorities = runs.priorities;
    std::vector<std::size_t> order(priorities.size());
    std::iota(order.begin(), order.end(), std::size_t{0});
    std::ranges::sort(order, [&](std::size_t a, std::size_t b) {
        return std::tie(priorities[b].rank, priorities[a].name, a) <
               std::tie(priorities[a].rank, priorities[b].name, b);
    });
    std::vector<std::set<std::size_t>> barred;
    for (const std::size_t index : order) {
        LanePriority& priority = priorities[index];
        const auto free = std::ranges::find_if(barred, [&](const auto& lane) { return !lane.contains(index); });
        priority.lane = static_cast<std::size_t>(free - barred.begin());
        barred.resize(std::max(barred.size(), priority.lane + 1));
        barred[priority.lane].insert(priority.beside.begin(), priority.beside.end());
    }
    std::vector<std::vector<Band>> lanes(barred.size());
    for (const std::vector<Band>& lane : runs.lanes) {
        for (const Band& band : lane) {
            lanes[priorities[band.priority].lane].push_back(band);
        }
    }
    for (std::vector<Band>& lane : lanes) {
        std::stable_sort(lane.begin(), lane.end(), [](const Band& a, const Band& b) {
            return std::tie(a.from, a.to, a.running) < std::tie(b.from, b.to, b.running);
        });
    }
    runs.lanes = std::move(lanes);
}

/// Adds a band that starts now to its priority's lane. If that priority still runs another, as after a move, it is
/// listed a second time.
void start_band(Runs& runs, const Definition& definition, BehaviorId behavior, Band band) {
    std::set<std::size_t> running;
    for (const std::vector<Band>& lane : runs.lanes) {
        if (lane.back().running) {
            running.insert(lane.back().priority);
        }
    }
    const std::string& name = definition.resolved().behaviors[*definition.index(behavior)].priority;
    std::vector<LanePriority>& known = runs.priorities;
    while (band.priority < known.size() && (known[band.priority].name != name || running.contains(band.priority))) {
        ++band.priority;
    }
    bool rearranges = band.priority == known.size();
    if (rearranges) {
        known.push_back({name, definition.rank(definition.priority(name).value()).value_or(0)});
    }
    for (const std::size_t other : running) {
        known[other].beside.insert(band.priority);
        rearranges |= known[band.priority].beside.insert(other).second;
    }
    if (rearranges) {
        arrange_lanes(runs);
    }
    runs.lanes[known[band.priority].lane].push_back(band);
}

/// `Changed flee, hide. Added run.`
std::string behavior_changes(const Definition& before, const Definition& now) {
    std::vector<std::string> changed;
    std::vector<std::string> added;
    std::vector<std::string> removed;
    for (const BehaviorSpec& behavior : now.resolved().behaviors) {
        if (const Result<BehaviorId> old = before.behavior(behavior.name); !old) {
            added.push_back(behavior.name);
        } else if (before.resolved().behaviors[*before.index(old.value())] != behavior) {
            changed.push_back(behavior.name);
        }
    }
    for (const BehaviorSpec& behavior : before.resolved().behaviors) {
        if (!now.behavior(behavior.name)) {
            removed.push_back(behavior.name);
        }
    }
    std::string words;
    const auto list = [&](const char* verb, const std::vector<std::string>& names) {
        words += names.empty() ? "" : fmt::format("{}{} {}.", words.empty() ? "" : " ", verb, joined(names));
    };
    list("Changed", changed);
    list("Added", added);
    list("Removed", removed);
    return words;
}

class Scorer final : public RecordingListener {
public:
    void on_think(const RecordedThink& think) override {
        const Explanation explanation = think.before.explain(think.now, think.senses, workspace_);
        const Definition& definition = *explanation.definition;
        scores = {think.thought.time, explanation.definition, std::vector<float>(definition.behaviors().size())};
        for (const Candidate& candidate : explanation.candidates) {
            float& best = scores.best[*definition.index(candidate.behavior)];
            best = std::max(best, candidate.score);
        }
    }

    Scores scores;

private:
    Workspace workspace_;
};

std::map<std::size_t, Scores> read_scores(const Recording& recording, const Renames& renames, BotId bot,
                                          std::span<const std::size_t> indices, Progress& progress) {
    std::map<std::size_t, Scores> all;
    Scorer scorer;
    for (const std::size_t index : indices) {
        if (!progress.report(static_cast<double>(all.size()) / static_cast<double>(indices.size()))) {
            break;
        }
        Scores& scores = all[index];
        if (recording.replay(bot, scorer, index, 1) && scorer.scores.definition) {
            scores = scorer.scores;
            scores.definition = renames.with_new_names(scores.definition);
        }
    }
    return all;
}

} // namespace

void Runs::add(const RecordedThought& think) {
    const Definition& definition = *think.definition;
    const Thought& thought = think.thought;
    if (const DefinitionPtr before = std::exchange(latest_definition, think.definition);
        before && before != think.definition && before->spec() != definition.spec()) {
        pushes.push_back({thinks, behavior_changes(*before, definition)});
    }
    // The time can step back where a brain was replaced, but the bands must stay in order.
    latest = thinks == 0 ? thought.time : std::max(latest, thought.time);
    const auto key_of = [&](const Band& band) {
        return detail::RunKey{behaviors[band.behavior], band.target, band.run};
    };
    bool changed = false;
    for (std::vector<Band>& lane : lanes) {
        Band& band = lane.back();
        if (!band.running) {
            continue;
        }
        band.to = latest;
        band.reason = stop_reason(definition, thought, key_of(band));
        band.running = continues_run(definition, thought, key_of(band));
        changed |= !band.running;
    }
    for (const Decision& decision : thought.active) {
        const detail::RunKey run = detail::run_key(definition, decision);
        if (std::ranges::any_of(lanes,
                                [&](const auto& lane) { return lane.back().running && key_of(lane.back()) == run; })) {
            continue;
        }
        const std::size_t known = index_in(behaviors, definition.name(decision.behavior));
        const std::string_view step = step_name(definition, decision);
        start_band(*this, definition, decision.behavior,
                   {.from = latest,
                    .to = latest,
                    .behavior = known,
                    .target = decision.target,
                    .run = decision.run,
                    .step = decision.step,
                    .step_type = step.empty() ? std::nullopt : std::optional{index_in(step_types, step)}});
        changed = true;
    }
    if (changed) {
        changes.push_back(thinks);
    }
    ++thinks;
}

std::vector<std::size_t> spread_thinks(const Recording& recording, BotId bot, Time from, Time to, std::size_t most) {
    const std::size_t count = recording.times(bot).size();
    const std::size_t first = recording.find(bot, from).value_or(0);
    const std::size_t last = std::max(recording.find(bot, to).value_or(0) + 1, first);
    // Multiples of a power of two, so that scrolling and zooming find most points known.
    const std::size_t stride = std::bit_ceil((last - first) / most + 1);
    std::vector<std::size_t> indices;
    for (std::size_t index = first / stride * stride; index < std::min(last + stride, count); index += stride) {
        indices.push_back(index);
    }
    return indices;
}

void Track::update(Session& session) {
    follow_runs(session);
    follow_gaps(*recording(session));
}

void Track::cancel_jobs(Session& session) {
    session.jobs().cancel(runs_job);
    session.jobs().cancel(scores_job);
}

std::shared_ptr<const Recording> Track::recording(const Session& session) const {
    return id_.compared ? session.other_source().recording : session.lend_recording();
}

void Track::follow_runs(Session& session) {
    constexpr std::size_t reads_a_frame = 200;
    if (unreadable_ || session.jobs().progress(runs_job)) {
        return;
    }
    const auto check = [this, &session](const Result<>& read) {
        unreadable_ = !read;
        session.report(read.errors());
    };
    if (recording(session)->times(id_.bot).size() - runs_.thinks <= reads_a_frame) {
        Progress unwatched;
        check(read_runs(runs_, *recording(session), *session.renames(), id_.bot, unwatched));
        return;
    }
    session.jobs().start(
        runs_job,
        [lent = recording(session), renames = session.renames(), bot = id_.bot, known = runs_](Progress& progress) {
            Runs runs = known;
            Result<> read = read_runs(runs, *lent, *renames, bot, progress);
            return std::pair{std::move(runs), std::move(read)};
        },
        [this, check](std::pair<Runs, Result<>> result) {
            runs_ = std::move(result.first);
            check(result.second);
        });
}

void Track::follow_gaps(const Recording& recording) {
    const auto times = recording.times(id_.bot);
    for (const auto gaps = recording.gaps(); gaps_seen_ < gaps.size(); ++gaps_seen_) {
        if (const Gap& gap = gaps[gaps_seen_]; gap.bot == id_.bot) {
            const auto before = recording.find(id_.bot, after(gap.time, Duration{-1}));
            gaps_.push_back({before ? times[*before] : recording.first_time(), gap.time, gap.thinks});
        }
    }
}

std::vector<const Scores*> Track::scores(Session& session, Time from, Time to) {
    constexpr std::size_t most_points = 400;
    if (scores_.size() > 20 * most_points) {
        scores_.clear();
    }

    std::vector<const Scores*> known;
    std::vector<std::size_t> missing;
    for (const std::size_t index : spread_thinks(*recording(session), id_.bot, from, to, most_points)) {
        if (const auto found = scores_.find(index); found == scores_.end()) {
            missing.push_back(index);
        } else if (found->second.definition) {
            known.push_back(&found->second);
        }
    }
    if (!missing.empty() && !session.jobs().progress(scores_job)) {
        session.jobs().start(
            scores_job,
            [lent = recording(session), renames = session.renames(), bot = id_.bot, missing](Progress& progress) {
                return read_scores(*lent, *renames, bot, missing, progress);
            },
            [this](std::map<std::size_t, Scores> read) { scores_.merge(read); });
    }
    return known;
}

} // namespace reckon::ui
