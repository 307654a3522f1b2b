#pragma once

#include <reckon/annotation.hpp>
#include <reckon/definition.hpp>
#include <reckon/result.hpp>
#include <reckon/snapshot.hpp>
#include <reckon/time.hpp>
#include <reckon/types/recording_stream.hpp>
#include <reckon/types/thought.hpp>

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace reckon {

/// A recorded decision, and the definition that its handles belong to.
struct RecordedThought {
    DefinitionPtr definition{};
    Thought thought{};
};

/// A gap or a refusal, and where it falls among its bot's thinks. Times cannot say that, as a clock may go back.
struct Incident {
    std::size_t position = 0; ///< Of the bot's next think. After its last, the count of its thinks.
    std::variant<Gap, RecordedRefusal> what{};
};

/// A mark, and where it falls among a bot's thinks.
struct PlacedMark {
    std::size_t position = 0; ///< Of the bot's next think. After its last, the count of its thinks.
    std::size_t index = 0;    ///< In `Recording::marks`.

    bool operator==(const PlacedMark&) const = default;
};

/// A recording to seek in. It keeps an index of about 24 bytes a think, and reads thinks from the file on demand.
/// It keeps up to 48 MiB of what it has read, so that nearby thinks come quickly.
/// A bot's thinks have positions from 0, in the order recorded. An unknown bot has none.
///
/// The const functions may run on many threads at once. `append` runs alone, and ends the life of every span.
class Recording {
public:
    /// Gets the bytes done and their total. Returning false makes `open` fail.
    using Progress = std::function<bool(std::uint64_t, std::uint64_t)>;

    /// Checks and indexes a file, without decoding states or senses. One that is cut short or damaged opens with all
    /// that can still be read, and `damage` says what is lost.
    static Result<Recording> open(const std::filesystem::path& file, const Progress& progress = {});

    /// An empty recording in memory, to `append` a live stream to. `name` is the file that errors show.
    explicit Recording(std::string name = {});
    /// One that was moved from may only be assigned to or destroyed.
    Recording(Recording&& other) noexcept;
    Recording& operator=(Recording&& other) noexcept;
    ~Recording();

    /// Adds a stream's next bytes, header first and cut anywhere, to a recording in memory. It fails as
    /// `RecordingDecoder::feed` does.
    Result<> append(std::string_view bytes);

    /// Writes the whole chunks as a finished recording, with any damage between them.
    /// A failure leaves the previous file whole.
    Result<> save(const std::filesystem::path& file) const;

    /// Where the recording is cut short or damaged, and which thinks are lost. A live stream is never cut short.
    [[nodiscard]] std::optional<Error> damage() const;
    /// What `damage` sums up.
    [[nodiscard]] std::span<const DamagedPart> damaged_parts() const noexcept;

    /// Those that have a think, by rising id.
    [[nodiscard]] std::span<const BotId> bots() const noexcept;
    /// In order of first use. Each is loaded from the one before, so a name keeps its handle until edits have
    /// removed more than 128 names.
    [[nodiscard]] std::span<const DefinitionPtr> definitions() const noexcept;
    [[nodiscard]] std::span<const Gap> gaps() const noexcept;
    /// Each with its last count, in the order begun. A bot that was always refused is only here.
    [[nodiscard]] std::span<const RecordedRefusal> refusals() const noexcept;
    /// A bot's gaps and refusals, in the order recorded.
    [[nodiscard]] std::vector<Incident> incidents(BotId bot) const;
    /// The host's events, in the order recorded.
    [[nodiscard]] std::span<const Mark> marks() const noexcept;
    /// The marks of a bot and those of the whole match, in the order recorded.
    [[nodiscard]] std::vector<PlacedMark> marks_of(BotId bot) const;
    /// Why a flight recorder wrote it. Other recordings have none.
    [[nodiscard]] std::span<const Trigger> triggers() const noexcept;
    [[nodiscard]] std::uint64_t thinks() const noexcept;
    /// The earliest and the latest time of any think; 0 if there is none.
    [[nodiscard]] Time first_time() const noexcept;
    [[nodiscard]] Time last_time() const noexcept;

    /// The `Thought::time` of each of a bot's thinks. They fall where its clock began again.
    [[nodiscard]] std::span<const Time> times(BotId bot) const noexcept;
    /// The position of the bot's latest think at or before a time. Of several at one time, the last recorded.
    [[nodiscard]] std::optional<std::size_t> find(BotId bot, Time time) const noexcept;

    /// One decision alone: cheaper than `snapshot`.
    Result<RecordedThought> thought(BotId bot, std::size_t position) const;
    /// One think, whole, with the annotations of the bot and its targets at that time.
    Result<Snapshot> snapshot(BotId bot, std::size_t position) const;

    /// Calls `on_think` for up to `count` of a bot's thinks, from position `first` on.
    Result<> replay(BotId bot, RecordingListener& listener, std::size_t first = 0, std::size_t count = SIZE_MAX) const;
    /// Reads everything, as `read_recording` does. Its definitions are copies of `definitions()`, with equal handles.
    Result<RecordingEnd> replay(RecordingListener& listener) const;

    /// What is known of a bot or a target at a time. It has no position before the first is given, or once despawned.
    [[nodiscard]] std::optional<Annotation> annotation(std::uint64_t id, Time time) const;
    /// All that have a position at a time, by rising id: the map.
    [[nodiscard]] std::vector<Annotation> annotations(Time time) const;

private:
    struct State;

    std::unique_ptr<State> state_;
};

} // namespace reckon
