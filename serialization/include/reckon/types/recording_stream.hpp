#pragma once

#include <reckon/annotation.hpp>
#include <reckon/brain.hpp>
#include <reckon/result.hpp>
#include <reckon/snapshot.hpp>
#include <reckon/time.hpp>
#include <reckon/types/mark.hpp>
#include <reckon/types/state.hpp>
#include <reckon/types/trigger.hpp>

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

// Reading a recording from start to end, in memory that does not grow with its length. To seek, see recording.hpp.

namespace reckon {

/// One recorded think. What it refers to is valid only during the listener's call.
struct RecordedThink {
    const Brain& before; ///< Under the definition that it had then; its clock is exact too.
    Time now;            ///< As the host gave it.
    const Senses& senses;
    const Thought& thought; ///< As it was recorded. Reading never thinks.

    /// False if only the clock of `before` has moved since this bot's previous think, under the same definition. To
    /// follow the bot under another definition, copy and `rebind` the brain when it is true, and let that copy `decide`
    /// at `thought.time`.
    bool has_new_state;
    /// A small number for the bot, to index a vector of your own. When it passes to another bot, or a bot gets another
    /// (after a despawn or a keyframe), `has_new_state` is true.
    std::size_t slot;

    [[nodiscard]] Snapshot snapshot() const { return {before, now, senses, thought}; }
};

/// Thinks of one bot that the recorder left out, or that damage may have cost.
struct Gap {
    Time time{}; ///< They were no later than this.
    BotId bot = 0;
    std::uint64_t thinks = 0; ///< 0 if their number is not known, as after damage.

    bool operator==(const Gap&) const = default;
};

/// Thinks in a row of one bot that were refused for one cause, or that went on without some of their targets.
struct RecordedRefusal {
    BotId bot = 0;
    Time from{}; ///< Of the first of them.
    Time to{};   ///< Of the last.
    std::uint64_t thinks = 0;
    std::uint32_t targets_left_out = 0; ///< The most in one think. 0 if the whole thinks were refused.
    std::string cause{};                ///< A sentence for people.

    /// Whether this is a later count of the same row of thinks.
    [[nodiscard]] bool continues(const RecordedRefusal& earlier) const noexcept {
        return bot == earlier.bot && from == earlier.from && thinks > earlier.thinks && cause == earlier.cause;
    }
    bool operator==(const RecordedRefusal&) const = default;
};

/// Bytes of a recording that are damaged or missing, and the stretch of time that they cost.
struct DamagedPart {
    std::uint64_t offset = 0;
    std::uint64_t size = 0;
    std::string cause{};
    bool is_harmless = false;   ///< The bytes were repaired, or were only a copy.
    std::optional<Time> from{}; ///< Of the last think before it.
    std::optional<Time> to{};   ///< Of the think from which all are read again. None if that never comes.

    bool operator==(const DamagedPart&) const = default;
};

/// `damaged after byte 65544 (CAUSE): thinks between 12.300s and 15.100s are lost`
std::string to_string(const DamagedPart& part);

/// Is told a recording's content, in the order recorded. What it throws comes out of the call that reads.
class RecordingListener {
public:
    virtual ~RecordingListener() = default;

    virtual void on_think(const RecordedThink& think) = 0;
    /// Comes before the first think under it. Each is loaded from the one before, so a name keeps its handle until
    /// edits have removed more than 128 names. One that goes unused may be forgotten, and told again if it returns.
    virtual void on_definition(const DefinitionPtr& /*definition*/) {}
    virtual void on_annotation(Time /*time*/, const Annotation& /*annotation*/) {}
    virtual void on_despawn(Time /*time*/, std::uint64_t /*id*/) {}
    virtual void on_mark(const Mark& /*mark*/) {}
    virtual void on_gap(const Gap& /*gap*/) {}
    /// Comes at the first of the thinks. If more follow, it comes again every 5 seconds and after the last, each time
    /// with the count so far: see `RecordedRefusal::continues`.
    virtual void on_recorded_refusal(const RecordedRefusal& /*refusal*/) {}
    virtual void on_trigger(const Trigger& /*trigger*/) {}
    /// Called about every 64 KiB of a file. `total` is 0 for a pipe. Return false to stop reading.
    virtual bool on_progress(std::uint64_t /*bytes*/, std::uint64_t /*total*/) { return true; }
};

/// How reading ended.
struct RecordingEnd {
    std::uint64_t thinks = 0; ///< That were read.
    /// Set if the recording is cut short or damaged. It says where, and which thinks are lost. Show it.
    std::optional<Error> damage{};
    bool stopped = false;                     ///< `on_progress` returned false.
    std::vector<DamagedPart> damaged_parts{}; ///< What `damage` sums up.
};

/// Reads a file or a pipe once through, and on past any damage.
/// The error is for one that cannot be opened, is no recording, or is newer.
Result<RecordingEnd> read_recording(const std::filesystem::path& file, RecordingListener& listener);

/// Reads a recording as its bytes arrive, header first. One thread uses it at a time.
class RecordingDecoder {
public:
    /// `name` is the file that errors show.
    explicit RecordingDecoder(std::string name = {});
    /// One that was moved from may only be assigned to or destroyed.
    RecordingDecoder(RecordingDecoder&& other) noexcept;
    RecordingDecoder& operator=(RecordingDecoder&& other) noexcept;
    ~RecordingDecoder();

    /// Takes the next bytes, cut anywhere, and tells the listener of each chunk that is now whole.
    /// It fails if they are no recording, which is final, or hold damage, after which you may feed on.
    Result<> feed(std::string_view bytes, RecordingListener& listener);

    /// Call it after the last bytes. It tells the listener of those that a chunk with a damaged size held back, and
    /// returns what `read_recording` would.
    Result<RecordingEnd> finish(RecordingListener& listener);

    /// How it would end if nothing more were read.
    Result<RecordingEnd> end() const;

private:
    struct State;

    std::unique_ptr<State> state_;
};

} // namespace reckon
