#pragma once

#include <reckon/time.hpp>
#include <reckon/types/explanation.hpp>
#include <reckon/types/loop_kind.hpp>
#include <reckon/types/recording_stream.hpp>
#include <reckon/types/refused_thinks.hpp>

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

// What a recording says about a definition's health. docs/command.md states each rule and its thresholds.
// Everything is keyed by name, so a report spans edits of the definition.

namespace reckon {

/// A think that shows a finding: pass it to `Recording::find` or `reckon why`.
struct Example {
    BotId bot = 0;
    Time time{};

    bool operator==(const Example&) const = default;
};

/// A run that ends sooner than this, other than as `done`, is short.
inline constexpr Duration short_run_limit{500};

/// Of the runs whose start and end are both in the recording.
struct RunLengths {
    std::uint64_t runs = 0;
    Duration median{}; ///< To three digits, rounded down. Of two in the middle, the shorter.
    Duration longest{};
    std::uint64_t short_runs = 0;
    std::optional<Example> longest_example{}; ///< The think that starts it.
    std::optional<Example> short_example{};   ///< The think that ends the shortest of those, or its bot's last.
};

/// All the steps of a run count as one start and one stop.
struct BehaviorUse {
    std::string behavior{};
    Duration time{};  ///< How long it ran, summed over bots.
    double share = 0; ///< Of `Report::bot_time`. Shares pass 1 together if decisions run side by side.
    std::uint64_t bots = 0;
    std::uint64_t starts = 0;
    std::uint64_t done = 0;
    std::uint64_t failed = 0;
    std::uint64_t timed_out = 0;
    std::uint64_t target_lost = 0;
    std::uint64_t interrupted = 0;
    std::optional<Example> example{}; ///< Where it first ran. None if it never did.
    /// Stops that no think lists, since the host got them from `stop_all`, `reset` or `rebind`, or replaced the state.
    std::uint64_t by_host = 0;
    RunLengths lengths{};
};

/// What stopped a behavior: the first obstacle of its candidate that came nearest to running.
struct Blocker {
    std::optional<Verdict> verdict{}; ///< None: its group had no targets.
    /// The vetoing consideration, the rival behavior, the priority, the set or the group. Empty if there is no such
    /// thing.
    std::string cause{};
    double share = 0; ///< Of the thinks that had the behavior, estimated from those explained.
    Example example{};
};

struct NeverWins {
    std::string behavior{};
    std::vector<Blocker> blockers{}; ///< The most frequent first.
};

std::string_view to_string(LoopKind kind) noexcept;

struct Loop {
    LoopKind kind = LoopKind::flip_flop;
    std::vector<std::string> behaviors{}; ///< One lap, in order.
    std::uint64_t bots = 0;
    std::uint64_t laps = 0; ///< Of all bots together.
    Duration lap_time{};    ///< The mean.
    Example example{};      ///< A start within the longest unbroken stretch.
};

/// A bot that is in one of `Report::loops`.
struct DitheringBot {
    BotId bot = 0;
    std::string name{};     ///< Empty if it has none.
    std::uint64_t laps = 0; ///< Of all its loops.
    Loop worst{};           ///< Its longest unbroken stretch alone. `lap_time` is from the end of that.
};

/// A behavior that bots were running when the host made a mark, going by the latest think of each.
struct RunningAtMark {
    std::string behavior{};
    double share = 0;  ///< Of `MarkCount::observed`.
    Example example{}; ///< The think before the first such mark.
};

/// The host's marks of one name.
struct MarkCount {
    std::string name{};
    std::uint64_t marks = 0;
    Time first_time{};
    /// How often it is known what a bot was running: once for a bot's mark, and once a bot for one of the whole match.
    std::uint64_t observed = 0;
    std::optional<Example> example{};     ///< The think before the first of those.
    std::vector<RunningAtMark> running{}; ///< The largest share first.
};

/// How the thinks kept one `[[rule]]`.
struct RuleCount {
    std::string rule{};
    std::uint64_t thinks = 0;    ///< That break it.
    std::uint64_t times = 0;     ///< A bot's thinks in a row count as one.
    std::uint64_t bots = 0;      ///< That break it.
    std::uint64_t undecided = 0; ///< Thinks in which it depends on a lazy input that was not asked.
    /// The first think that breaks it, or failing that the first that is undecided. None if it always holds.
    std::optional<Example> example{};
    std::string text{}; ///< For people: how that think breaks it.
};

struct RepeatedFailure {
    std::string behavior{};
    std::uint64_t bots = 0;    ///< Those on which it kept failing or timing out, with no `done` between.
    std::uint64_t longest = 0; ///< The most in a row on one bot.
    Example example{};         ///< The think that lists the last of those.
};

/// A claim that bots kept requesting, and that their senses listed neither as granted nor as taken.
struct UnansweredClaim {
    std::string behavior{};
    std::uint64_t bots = 0;
    std::uint64_t longest = 0; ///< The most thinks in a row in which one bot requested it on one target.
    Example example{};         ///< The last of those.
};

/// Thinks whose time was before the latest that their bot had been given.
struct ClockSteps {
    std::uint64_t steps = 0; ///< Of all bots together.
    std::uint64_t bots = 0;
    Duration longest{};
    Example example{}; ///< The think after the longest.
};

enum class InputFault : std::uint8_t { nan, out_of_range, stuck };

std::string_view to_string(InputFault fault) noexcept;

struct InputFinding {
    InputFault fault = InputFault::stuck;
    std::string input{};
    std::string group{}; ///< Empty for one of the bot's own.
    Range range{};       ///< As last declared.
    double share = 0;    ///< Of its values, those that have the fault.
    float lowest = 0;    ///< Of its values that are not NaN; NaN if there is none.
    float highest = 0;
    Example example{};
    InputType type = InputType::number; ///< The numbers are milliseconds for a duration. A stuck id is always none.
    std::vector<std::string> values{};  ///< Its named values, if the numbers are their positions.
};

struct Report {
    std::uint64_t thinks = 0;
    std::uint64_t explained = 0; ///< The sample of thinks that `never_win` rests on. All else counts every think.
    std::uint64_t left_out = 0;  ///< Thinks in the recording's gaps.
    std::uint64_t bots = 0;
    Time first_time{};
    Time last_time{};
    Duration bot_time{};  ///< From each think to that bot's next, summed. Gaps do not count.
    Duration idle_time{}; ///< The part of `bot_time` in which nothing ran.

    std::vector<BehaviorUse> behaviors{}; ///< The largest share first.
    std::vector<NeverWins> never_win{};
    std::vector<Loop> loops{};               ///< The most laps first.
    std::vector<RepeatedFailure> failures{}; ///< The longest first.
    std::vector<InputFinding> inputs{};
    std::vector<Loop> work_cycles{}; ///< Kept apart from `loops`. The most laps first.
    std::optional<ClockSteps> clock_went_back{};
    std::vector<RefusedThinks> refusals{};            ///< The most thinks first.
    std::vector<UnansweredClaim> unanswered_claims{}; ///< The longest first.
    std::vector<DitheringBot> dithering{};            ///< The most laps first.
    std::vector<MarkCount> marks{};                   ///< The most marks first.
    std::uint64_t other_marks = 0;                    ///< Those whose name came after the first 1,000 names.
    std::vector<RuleCount> rules{};                   ///< Every rule, that with the most `thinks` first.
};

/// Gathers a report from `read_recording`, `Recording::replay` or a live `RecordingDecoder`. Its memory grows with
/// the bots and the behaviors, not with the length. One thread uses it at a time. Derive from it to see progress.
class Reporter : public RecordingListener {
public:
    Reporter();
    Reporter(const Reporter&) = delete;
    Reporter& operator=(const Reporter&) = delete;
    ~Reporter() override;

    void on_think(const RecordedThink& think) override;
    void on_annotation(Time time, const Annotation& annotation) override;
    void on_mark(const Mark& mark) override;
    void on_despawn(Time time, std::uint64_t id) override;
    void on_gap(const Gap& gap) override;
    void on_recorded_refusal(const RecordedRefusal& refusal) override;

    /// Of all that it has seen so far.
    [[nodiscard]] Report report() const;

private:
    struct State;

    std::unique_ptr<State> state_;
};

/// For people, as in describe.hpp: `vetoed: health below 20`, `fight <-> flee`, `always 0`.
std::string describe(const Blocker& blocker);
std::string describe(const Loop& loop);
std::string describe(const InputFinding& finding);
std::string describe(const RefusedThinks& refused);

} // namespace reckon
