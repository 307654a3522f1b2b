#pragma once

#include "session.hpp"

#include <compare>
#include <map>
#include <set>
#include <span>
#include <string>
#include <vector>

namespace reckon::ui {

/// One run of a decision, or of one of its steps.
struct Band {
    Time from{};
    Time to{};                ///< While it runs, the time of the latest think.
    std::size_t behavior = 0; ///< An index in `Runs::behaviors`.
    std::size_t priority = 0; ///< An index in `Runs::priorities`.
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

/// A priority in which the bot has run something. All its bands are in one lane.
struct LanePriority {
    std::string name{};
    std::int64_t rank = 0;
    std::size_t lane = 0;
    std::set<std::size_t> beside{}; ///< Those that have run at the same time, as indices in `Runs::priorities`.
};

/// What one bot ran, gathered think by think.
struct Runs {
    std::vector<std::string> behaviors{};
    std::vector<std::string> step_types{};
    /// The highest ranks first, and each by time. Priorities share a lane only if they never ran side by side.
    std::vector<std::vector<Band>> lanes{};
    std::vector<LanePriority> priorities{};
    std::vector<std::size_t> changes{}; ///< The indices of the thinks in which any started or stopped.
    std::vector<Push> pushes{};
    std::size_t thinks = 0;
    Time latest{};
    DefinitionPtr latest_definition{};

    void add(const RecordedThought& think);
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

        // NOLINTNEXTLINE(modernize-use-nullptr,readability-implicit-bool-conversion): in code that the compiler writes.
        auto operator<=>(const Id&) const = default;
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
