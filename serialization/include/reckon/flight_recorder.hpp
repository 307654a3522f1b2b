#pragma once

#include <reckon/annotation.hpp>
#include <reckon/brain.hpp>
#include <reckon/result.hpp>
#include <reckon/time.hpp>
#include <reckon/types/trigger.hpp>
#include <reckon/workspace.hpp>

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

// Recording a bot's recent thinks when something goes wrong. See docs/recordings.md.

namespace reckon {

/// What makes a flight recorder write one bot's recent thinks. Durations are on the host's clock.
struct FlightTriggers {
    /// One of these behaviors starts.
    std::vector<BehaviorId> starts{};
    /// A flip-flop or a slow loop, by the rules of `reckon report`, reaches this many laps. 0 is off.
    std::uint32_t flip_flops = 3;
    /// A behavior fails or times out this many times with no `done` between. 0 is off.
    std::uint32_t failures = 3;
    /// An input is NaN, and none was in the think before.
    bool nan = true;
    /// For this long nothing has run, and nothing waits for its delay or its claim. None is off.
    std::optional<Duration> nothing_viable{};
    /// After a trigger is taken, those of its kind are only counted for this long.
    Duration quiet = std::chrono::minutes{1};
    /// A think is refused or leaves targets out, and the one before did not for the same cause.
    bool refusals = true;
};

/// What became of one file.
struct FlightReport {
    std::vector<Trigger> triggers{}; ///< All that fired in one think; never empty.
    std::filesystem::path file{};    ///< Empty if it was not written.
    std::optional<Error> error{};    ///< Set if it was not written.
    std::uint64_t thinks = 0;
    std::vector<std::filesystem::path> removed{}; ///< The old files that made room for it.
};

/// One line for a log.
std::string to_string(const FlightReport& report);

struct FlightOptions {
    /// It is created if need be. Give each recorder its own: those that share one share its files.
    std::filesystem::path folder{};

    std::size_t ring_bytes = std::size_t{128} << 10U; ///< For each chosen bot: 4 KiB to 16 MiB.
    std::size_t max_bots = 256;                       ///< That may be chosen at once: 1 to 65,535.
    /// Files not yet written, at least 1. Beyond them there is room for `max_bots` requests, and for one trigger of
    /// each kind and bot. Other triggers are dropped.
    std::size_t max_waiting = 8;

    std::size_t max_files = 100; ///< At least 1. Those of earlier runs count.
    /// At least 4 KiB. The oldest thinks are left out to fit, but never the definition and the newest.
    std::size_t max_file_bytes = std::size_t{1} << 20U;
    /// In real time. With `max_files` there, the oldest makes room if it is this old. Otherwise the kind of trigger
    /// with the most files makes room for a rarer one, and only a request is sure of its file.
    Duration keep_files_for = std::chrono::hours{24};

    /// Told of each file, written or not, on the recorder's thread. What it throws is ignored.
    std::function<void(const FlightReport&)> on_report{};

    /// Whether chosen bots count as watched, so that a host that asks `Workspace::is_watched` answers all their lazy
    /// inputs. Their files can then be diffed under more edits, and the game pays for those answers at every think.
    bool watch_chosen = false;
};

/// Totals since the recorder was created.
struct FlightCounts {
    std::uint64_t written = 0; ///< Files.
    std::uint64_t failed = 0;  ///< Files that could not be written, or that the full folder refused.
    std::uint64_t dropped = 0; ///< Triggers that found no room to wait, or no memory.
    std::uint64_t quieted = 0; ///< Triggers within `quiet` of another.

    bool operator==(const FlightCounts&) const = default;
};

/// Keeps the recent thinks of chosen bots in memory, and writes a bot's as a recording when asked or when a trigger
/// fires. Make it an observer of every workspace. Any thread may call any function at any time, and only `wait` and
/// the destructor wait for the disk: a thread of its own does the writing.
class FlightRecorder final : public Observer {
public:
    /// Fails if an option is out of range, or the folder cannot be created.
    static Result<FlightRecorder> create(FlightOptions options);

    /// No workspace may point to it when it is moved or destroyed. One that was moved from may only be assigned to or
    /// destroyed.
    FlightRecorder(FlightRecorder&& other) noexcept;
    FlightRecorder& operator=(FlightRecorder&& other) noexcept;
    /// Writes the files that are waiting.
    ~FlightRecorder() override;

    /// Starts to keep a bot's thinks. One that is chosen already keeps its ring, and takes these triggers and this
    /// name. Fails if `max_bots` others are chosen, or a handle in `starts` is a default one.
    Result<> choose(BotId bot, FlightTriggers triggers = {}, std::string name = {});
    /// Frees a bot's ring: call it at a despawn. Files that are waiting are still written.
    void release(BotId bot) noexcept;

    /// Has a bot's ring written, whatever its `quiet` and however full the folder. Fails if the bot is not chosen or
    /// has not thought since, or if there is no room to wait. `on_report` tells the rest.
    Result<> request(BotId bot, std::string note = {});

    void on_think(const Brain& before, Time now, const Senses& senses, const Thought& thought) noexcept override;
    void on_refusal(const Brain& brain, Time now, const Senses& senses, const Thought& thought) noexcept override;
    /// True for the chosen bots, and for about 1 in 32 others at most. It takes no lock.
    [[nodiscard]] bool observes(BotId bot) const noexcept override;
    /// With `watch_chosen`, true for the chosen bots and for about 1 in 1,000 others at most. It takes no lock.
    [[nodiscard]] bool watches(BotId bot) const noexcept override;

    /// Keeps an event for the files of its bot, if that is chosen. One of the whole match is kept for every chosen bot.
    void mark(const Mark& event) noexcept override;
    /// Puts a name or a position, of a chosen bot or of its target, into that bot's ring. It ages out with the thinks.
    void annotate(BotId bot, Time now, const Annotation& annotation) noexcept;

    /// Returns once the files that are waiting now have been reported. In `on_report` it returns at once.
    void wait();

    [[nodiscard]] FlightCounts counts() const noexcept;

private:
    struct State;
    explicit FlightRecorder(std::unique_ptr<State> state) noexcept;

    std::unique_ptr<State> state_;
};

} // namespace reckon
