#include "panels/track.hpp"

#include <reckon/internal/run_key.hpp>

#include "panels/wording.hpp"

#include <algorithm>
#include <bit>
#include <utility>

namespace reckon::ui {
namespace {

constexpr std::string_view runs_job = "Reading the timeline";
constexpr std::string_view scores_job = "Reading the scores";

Result<> read_runs(Runs& runs, const Recording& recording, BotId bot, Progress& progress) {
    const std::size_t count = recording.times(bot).size();
    while (runs.thinks < count && progress.report(static_cast<double>(runs.thinks) / static_cast<double>(count))) {
        const auto read = recording.thought(bot, runs.thinks);
        if (!read) {
            return read.errors();
        }
        runs.add(*read.value().definition, read.value().thought);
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

/// A free lane: if it can be, the one in which this priority ran last.
std::vector<Band>& lane_for(Runs& runs, const std::string& priority) {
    std::size_t best = runs.lanes.size();
    for (std::size_t lane = 0; lane < runs.lanes.size(); ++lane) {
        const bool is_better =
            best == runs.lanes.size() || (runs.priorities[lane] == priority && runs.priorities[best] != priority);
        best = !runs.lanes[lane].back().running && is_better ? lane : best;
    }
    runs.lanes.resize(std::max(runs.lanes.size(), best + 1));
    runs.priorities.resize(runs.lanes.size());
    runs.priorities[best] = priority;
    return runs.lanes[best];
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

std::map<std::size_t, Scores> read_scores(const Recording& recording, BotId bot, std::span<const std::size_t> indices,
                                          Progress& progress) {
    std::map<std::size_t, Scores> all;
    Scorer scorer;
    for (const std::size_t index : indices) {
        if (!progress.report(static_cast<double>(all.size()) / static_cast<double>(indices.size()))) {
            break;
        }
        all[index] = recording.replay(bot, scorer, index, 1) ? scorer.scores : Scores{};
    }
    return all;
}

} // namespace

void Runs::add(const Definition& definition, const Thought& thought) {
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
        lane_for(*this, definition.resolved().behaviors[*definition.index(decision.behavior)].priority)
            .push_back({latest, latest, known, decision.target, decision.run, decision.step,
                        step.empty() ? std::nullopt : std::optional{index_in(step_types, step)}});
        changed = true;
    }
    if (changed) {
        changes.push_back(thinks);
    }
    ++thinks;
}

void Track::update(Session& session) {
    if (bot_ != *session.bot() || source_version_ != session.source_version()) {
        session.jobs().cancel(runs_job);
        session.jobs().cancel(scores_job);
        *this = {};
        bot_ = *session.bot();
        source_version_ = session.source_version();
    }
    follow_runs(session);
    follow_gaps(*session.recording());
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
    if (session.recording()->times(bot_).size() - runs_.thinks <= reads_a_frame) {
        Progress unwatched;
        check(read_runs(runs_, *session.recording(), bot_, unwatched));
        return;
    }
    session.jobs().start(
        runs_job,
        [recording = session.lend_recording(), bot = bot_, known = runs_](Progress& progress) {
            Runs runs = known;
            Result<> read = read_runs(runs, *recording, bot, progress);
            return std::pair{std::move(runs), std::move(read)};
        },
        [this, check](std::pair<Runs, Result<>> result) {
            runs_ = std::move(result.first);
            check(result.second);
        });
}

void Track::follow_gaps(const Recording& recording) {
    const auto times = recording.times(bot_);
    for (const auto gaps = recording.gaps(); gaps_seen_ < gaps.size(); ++gaps_seen_) {
        if (const Gap& gap = gaps[gaps_seen_]; gap.bot == bot_) {
            const auto before = recording.find(bot_, after(gap.time, Duration{-1}));
            gaps_.push_back({before ? times[*before] : recording.first_time(), gap.time, gap.thinks});
        }
    }
}

std::vector<const Scores*> Track::scores(Session& session, Time from, Time to) {
    constexpr std::size_t most_points = 400;
    const Recording& recording = *session.recording();
    const std::size_t count = recording.times(bot_).size();
    const std::size_t first = recording.find(bot_, from).value_or(0);
    const std::size_t last = std::max(recording.find(bot_, to).value_or(0) + 1, first);
    // Multiples of a power of two, so that scrolling and zooming find most points known.
    const std::size_t stride = std::bit_ceil((last - first) / most_points + 1);
    if (scores_.size() > 20 * most_points) {
        scores_.clear();
    }

    std::vector<const Scores*> known;
    std::vector<std::size_t> missing;
    for (std::size_t index = first / stride * stride; index < std::min(last + stride, count); index += stride) {
        if (const auto found = scores_.find(index); found == scores_.end()) {
            missing.push_back(index);
        } else if (found->second.definition) {
            known.push_back(&found->second);
        }
    }
    if (!missing.empty() && !session.jobs().progress(scores_job)) {
        session.jobs().start(
            scores_job,
            [lent = session.lend_recording(), bot = bot_, missing](Progress& progress) {
                return read_scores(*lent, bot, missing, progress);
            },
            [this](std::map<std::size_t, Scores> read) { scores_.merge(read); });
    }
    return known;
}

} // namespace reckon::ui
