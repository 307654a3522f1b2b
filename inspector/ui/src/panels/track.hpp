#pragma once

#include "session.hpp"

#include <compare>
#include <map>
#include <span>
#include <string>
#include <vector>

namespace reckon::ui {

/// One run of a decision, or of one of its steps.
struct Band {
    Time from{};
    Time to{};                ///< While it runs, the time of the latest think.
    std::size_t behavior = 0; ///< An index in `Runs::behaviors`.
    std::optional<TargetId> target{};
    std::uint64_t run = 0;
    std::uint32_t step = 0;
    std::optional<std::size_t> step_type{}; ///< An index in `Runs::step_types`. None if the behavior has no steps.
    bool running = true;
    std::optional<StopReason> reason{}; ///< None if it runs, or if its stop was not recorded.
};

/// A think under another definition than the one before it.
struct Push {
    std::size_t index = 0;
    std::string changes{}; ///< For people. Empty if no behavior differs.
};

/// What one bot ran, gathered think by think.
struct Runs {
    std::vector<std::string> behaviors{};
    std::vector<std::string> step_types{};
    std::vector<std::vector<Band>> lanes{}; ///< Decisions that run side by side are in different lanes. By time.
    std::vector<std::string> priorities{};  ///< That of each lane's last band.
    std::vector<std::size_t> changes{};     ///< The indices of the thinks in which any started or stopped.
    std::vector<double> rank_sums{};        ///< For each lane, of the priorities of its bands.
    std::vector<Push> pushes{};
    std::size_t thinks = 0;
    Time latest{};
    DefinitionPtr latest_definition{};

    void add(const RecordedThought& think);
    /// The indices of the lanes, by their usual rank, so that all bots show theirs in one order.
    [[nodiscard]] std::vector<std::size_t> lanes_by_rank() const;
};

/// The best score of each behavior in one think, in the order of the definition.
struct Scores {
    Time time{};
    DefinitionPtr definition{};
    std::vector<float> best{};
};

/// The indices of at most about `most` of a bot's thinks, evenly spread between two times.
std::vector<std::size_t> spread_thinks(const Recording& recording, BotId bot, Time from, Time to, std::size_t most);

/// One bot's past, as recorded. What takes long is read in the background, and a live stream is followed.
class Track {
public:
    struct GapSpan {
        Time from{};
        Time to{};
        std::uint64_t thinks = 0;
    };

    struct Id {
        BotId bot = 0;
        bool compared = false; ///< It is in the session's `other_source`.

        auto operator<=>(const Id&) const = default; // NOLINT(modernize-use-nullptr): a false alarm.
    };

    explicit Track(Id id) : id_(id) {}

    /// Call it in each frame.
    void update(Session& session);
    /// Call it before a track is destroyed, as its jobs refer to it. The other tracks start theirs again.
    static void cancel_jobs(Session& session);

    [[nodiscard]] Id id() const noexcept { return id_; }
    /// Keep it no longer than `Session::lend_recording` allows.
    [[nodiscard]] std::shared_ptr<const Recording> recording(const Session& session) const;
    [[nodiscard]] const Runs& runs() const noexcept { return runs_; }
    [[nodiscard]] const std::vector<GapSpan>& gaps() const noexcept { return gaps_; }

    /// Evenly spread thinks between two times: those that are known by now. The rest are asked for.
    std::vector<const Scores*> scores(Session& session, Time from, Time to);

private:
    void follow_runs(Session& session);
    void follow_gaps(const Recording& recording);

    Id id_;
    Runs runs_;
    bool unreadable_ = false;
    std::vector<GapSpan> gaps_;
    std::size_t gaps_seen_ = 0;
    std::map<std::size_t, Scores> scores_; ///< By index.
};

} // namespace reckon::ui
