#pragma once

#include <reckon/definition.hpp>
#include <reckon/handles.hpp>
#include <reckon/types/explanation.hpp>
#include <reckon/workspace.hpp>

#include <array>
#include <chrono>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <utility>

namespace reckon {

/// What a profile has seen of one behavior.
struct BehaviorProfile {
    std::uint64_t starts = 0; ///< A behavior with steps starts once.
    std::uint64_t executions = 0;
    std::chrono::nanoseconds total{}; ///< Of the executions.
    std::chrono::nanoseconds longest{};
    std::array<std::uint64_t, static_cast<std::size_t>(Verdict::chosen) + 1> verdicts{}; ///< Not API: use `times`.

    /// 0 with no executions.
    [[nodiscard]] std::chrono::nanoseconds mean() const noexcept;

    /// How often a candidate of the behavior had this result: `times(Verdict::excluded)`. A think counts each target.
    [[nodiscard]] std::uint64_t times(Verdict verdict) const noexcept;

    bool operator==(const BehaviorProfile&) const = default;
};

/// What a profile counts of each think that it observes.
enum class ProfileDepth : std::uint8_t {
    starts,
    verdicts, ///< Starts and verdicts. It explains each think, which costs far more than the think.
};

/// Counts and times for each behavior, over any number of bots. It never changes a decision.
///
/// It sees thinks while it is a workspace's observer (`workspace.set_observer(&profile)`), or one of
/// its `Observers`. It sees the executions that the host hands it. Keep one for each thread, and `merge`
/// them for a report. Behaviors are kept by name, so the figures carry over a reload.
class Profile : public Observer {
public:
    using Behaviors = std::map<std::string, BehaviorProfile, std::less<>>;

    explicit Profile(ProfileDepth depth = ProfileDepth::verdicts) : depth_(depth) {}

    void on_think(const Brain& before, Time now, const Senses& senses, const Thought& thought) override;

    /// Calls `work()` and returns its result, timing it as one execution of the behavior even if it throws.
    /// `work` does not clear or move the profile.
    template <class Clock = std::chrono::steady_clock, std::invocable Work>
    decltype(auto) execute(const Definition& definition, BehaviorId behavior, Work&& work) {
        const Stopwatch<Clock> stopwatch{entry(definition.name(behavior))};
        return std::forward<Work>(work)();
    }

    /// Counts an execution that the host timed itself. A negative time counts as 0.
    void add_execution(const Definition& definition, BehaviorId behavior, std::chrono::nanoseconds time);

    /// Adds another profile's figures to this one's. No thread may be using either.
    void merge(const Profile& other);

    void clear() noexcept { behaviors_.clear(); }

    /// Every behavior that has a figure, by name. Handles of an unrelated definition are counted under the empty name.
    [[nodiscard]] const Behaviors& behaviors() const noexcept { return behaviors_; }

    /// All 0 for a name that it has not seen.
    [[nodiscard]] BehaviorProfile behavior(std::string_view name) const noexcept;

private:
    template <class Clock> class Stopwatch {
    public:
        explicit Stopwatch(BehaviorProfile& figures) : figures_(figures) {}
        Stopwatch(const Stopwatch&) = delete;
        Stopwatch& operator=(const Stopwatch&) = delete;
        ~Stopwatch() { count(figures_, std::chrono::duration_cast<std::chrono::nanoseconds>(Clock::now() - start_)); }

    private:
        BehaviorProfile& figures_;
        decltype(Clock::now()) start_ = Clock::now();
    };

    static void count(BehaviorProfile& figures, std::chrono::nanoseconds time) noexcept;
    BehaviorProfile& entry(std::string_view name);

    Behaviors behaviors_;
    Workspace workspace_; ///< The think's own is busy while its observer runs.
    ProfileDepth depth_;
};

} // namespace reckon
