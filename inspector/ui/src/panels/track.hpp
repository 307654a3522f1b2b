#pragma once

#include "session.hpp"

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

/// What one bot ran, gathered think by think.
struct Runs {
    std::vector<std::string> behaviors{};
    std::vector<std::string> step_types{};
    std::vector<std::vector<Band>> lanes{}; ///< Decisions that run side by side are in different lanes. By time.
    std::vector<std::string> priorities{};  ///< That of each lane's last band.
    std::vector<std::size_t> changes{};     ///< The indices of the thinks in which any started or stopped.
    std::size_t thinks = 0;
    Time latest{};

    void add(const Definition& definition, const Thought& thought);
};

/// The best score of each behavior in one think, in the order of the definition.
struct Scores {
    Time time{};
    DefinitionPtr definition{};
    std::vector<float> best{};
};

/// The selected bot's past, as recorded. What takes long is read in the background, and a live stream is followed.
class Track {
public:
    struct GapSpan {
        Time from{};
        Time to{};
        std::uint64_t thinks = 0;
    };

    /// Call it in each frame in which a bot is selected.
    void update(Session& session);

    [[nodiscard]] const Runs& runs() const noexcept { return runs_; }
    [[nodiscard]] const std::vector<GapSpan>& gaps() const noexcept { return gaps_; }

    /// Evenly spread thinks between two times: those that are known by now. The rest are asked for.
    std::vector<const Scores*> scores(Session& session, Time from, Time to);

private:
    void follow_runs(Session& session);
    void follow_gaps(const Recording& recording);

    BotId bot_ = 0;
    std::uint64_t source_version_ = 0;
    Runs runs_;
    bool unreadable_ = false;
    std::vector<GapSpan> gaps_;
    std::size_t gaps_seen_ = 0;
    std::map<std::size_t, Scores> scores_; ///< By index.
};

} // namespace reckon::ui
