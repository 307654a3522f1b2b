#pragma once

#include <reckon/annotation.hpp>
#include <reckon/brain.hpp>
#include <reckon/result.hpp>
#include <reckon/time.hpp>
#include <reckon/types/recording_stream.hpp>
#include <reckon/types/trigger.hpp>
#include <reckon/workspace.hpp>

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <string>

// Writing recordings, to a file or to memory. See docs/recordings.md.

namespace reckon {

/// Records thinks into a file. Make it the observer of every workspace: any number of threads may use it at once.
/// It may start in mid-game, and follows reports, changes and swapped definitions by itself. Once it has a
/// full chunk, it starts a thread that compresses and writes.
///
/// Until `finish` the bytes go to `FILE.partial`, which is what a crash leaves. Recording never throws: after a write
/// error it does nothing more, and `status` has the error.
class Recorder final : public Observer {
public:
    /// What a recorder that is destroyed before `finish` has succeeded does with its bytes.
    enum class Unfinished : std::uint8_t {
        keep,    ///< For a live run, which cannot be repeated: see the destructor.
        discard, ///< For a tool that can run again: nothing is left.
    };

    /// Leaves an older file of this name alone until `finish` succeeds, and refuses to replace a Reckon file of
    /// another kind.
    static Result<Recorder> create(const std::filesystem::path& file, Unfinished unfinished = Unfinished::keep);

    /// Move it before a workspace points to it. One that was moved from may only be assigned to or destroyed.
    Recorder(Recorder&& other) noexcept;
    Recorder& operator=(Recorder&& other) noexcept;
    /// With `Unfinished::keep` it finishes and ignores any error. If an exception destroys it, the bytes stay in
    /// `partial_file`.
    ~Recorder() override;

    void on_think(const Brain& before, Time now, const Senses& senses, const Thought& thought) noexcept override;
    /// Stores the cause. Thinks in a row that are refused for one cause are only counted.
    void on_refusal(const Brain& brain, Time now, const Senses& senses, const Thought& thought) noexcept override;
    /// Both are true for every bot, until the recording is finished or a write has failed. They take no lock.
    [[nodiscard]] bool observes(BotId bot) const noexcept override;
    [[nodiscard]] bool watches(BotId bot) const noexcept override;
    /// With false, `watches` is false: bots ask only the lazy inputs that they need, and fewer edits can be diffed.
    void set_watching(bool watching) noexcept;

    /// Stores an event of the game.
    void mark(const Mark& event) noexcept override;
    /// Gives a bot or a target a name or a position from `now` on.
    void annotate(Time now, const Annotation& annotation) noexcept;
    /// Says that a bot or a target is gone: it leaves the map, and recorder and readers forget it.
    void despawn(Time now, std::uint64_t id) noexcept;
    /// Says that this many of a bot's thinks, up to `now`, were left out.
    void gap(Time now, BotId bot, std::uint64_t thinks) noexcept;
    /// Copies a refusal from another recording.
    void refusal(const RecordedRefusal& refusal) noexcept;
    /// Copies a flight recorder's trigger from another recording.
    void trigger(const Trigger& trigger) noexcept;

    /// Hands all that is buffered to the system, so that it outlives a crash of this process.
    void flush() noexcept;

    /// Ends the recording and gives it its name. After an error, the older file is whole and what was written is still
    /// in `partial_file`. Later thinks are ignored, and a second call gives the same result.
    /// A recording with no think never replaces an older file: that is an error too.
    Result<> finish();

    /// The first error so far.
    Result<> status() const;
    /// `FILE.partial`, or `FILE.partial-2` and so on if an earlier crash left one.
    [[nodiscard]] const std::filesystem::path& partial_file() const noexcept;
    [[nodiscard]] std::uint64_t thinks() const noexcept;
    /// The size so far. What is buffered counts as it is before compression, so the size may fall at a flush.
    [[nodiscard]] std::uint64_t bytes() const noexcept;

private:
    struct State;
    explicit Recorder(std::unique_ptr<State> state) noexcept;

    std::unique_ptr<State> state_;
};

/// Records into memory, for a socket. One thread uses it at a time.
/// A whole recording is `header()`, the bytes of each `take` in order, and `footer()`.
class RecordingEncoder final : public Observer {
public:
    RecordingEncoder();
    /// One that was moved from may only be assigned to or destroyed.
    RecordingEncoder(RecordingEncoder&& other) noexcept;
    RecordingEncoder& operator=(RecordingEncoder&& other) noexcept;
    ~RecordingEncoder() override;

    [[nodiscard]] static std::string header();
    [[nodiscard]] static std::string footer();

    /// As in `Recorder`. To drop thinks, leave them out and call `gap`: what follows is still right.
    void on_think(const Brain& before, Time now, const Senses& senses, const Thought& thought) noexcept override;
    void on_refusal(const Brain& brain, Time now, const Senses& senses, const Thought& thought) noexcept override;
    [[nodiscard]] bool watches(BotId bot) const noexcept override;
    void mark(const Mark& event) noexcept override;
    void refusal(const RecordedRefusal& refusal) noexcept;
    void annotate(Time now, const Annotation& annotation) noexcept;
    void despawn(Time now, std::uint64_t id) noexcept;
    void gap(Time now, BotId bot, std::uint64_t thinks) noexcept;
    /// Notes why the recording was made, as a flight recorder does.
    void trigger(const Trigger& trigger) noexcept;

    /// Makes what follows independent of all before: definitions and states are written again as they are needed.
    /// So `take`, then `keyframe`, starts a segment, and a header followed by any of the segments is a recording.
    /// It also brings the counts of refusals up to date, so call it before the last `take`.
    void keyframe() noexcept;

    /// Appends the whole chunks made since the last call to `bytes`.
    void take(std::string& bytes);
    /// About the most bytes that `take` would give. Compression usually makes them fewer.
    [[nodiscard]] std::size_t pending() const noexcept;

    /// The first error: something was too large for the format, or memory ran out. Nothing is encoded after it.
    Result<> status() const;

private:
    struct State;

    std::unique_ptr<State> state_;
};

} // namespace reckon
