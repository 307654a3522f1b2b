#pragma once

#include <reckon/recording_stream.hpp>

#include "serialization/src/stored/chunks.hpp"
#include "serialization/src/stored/think_codec.hpp"

#include <fstream>
#include <functional>
#include <map>
#include <unordered_map>
#include <vector>

namespace reckon::detail {

inline constexpr const char* think_before_state = "a think comes before its bot's state";

/// A think's record, with only its first numbers decoded.
struct ThinkRecord {
    /// Throws `FormatError`.
    ThinkRecord(std::string_view body, bool with_state);

    BotId bot = 0;
    Time time{};
    Time now{};
    std::size_t definition = 0; ///< Counts the definition chunks since the latest keyframe.
    bool has_state;
    std::string_view whole;
    std::string_view parts; ///< The thought, the senses and perhaps the state.
};

/// Splits a recording's bytes into checked chunks and those into records. What becomes of a think is up to the
/// derived class, which may throw `FormatError`.
class RecordingParser {
public:
    explicit RecordingParser(std::string name) : name_(std::move(name)) {}
    virtual ~RecordingParser() = default;

    Result<> feed(std::string_view bytes, RecordingListener& listener);
    Result<RecordingEnd> end() const;

    /// Feeds what `read(buffer, size)` gives until it gives nothing. It returns the count, or none after an error.
    using Read = std::function<std::optional<std::size_t>(char*, std::size_t)>;
    Result<RecordingEnd> feed_all(const Read& read, std::uint64_t total, RecordingListener& listener);

    [[nodiscard]] const std::string& name() const noexcept { return name_; }
    [[nodiscard]] const std::optional<Error>& failure() const noexcept { return failure_; }
    [[nodiscard]] std::uint64_t thinks() const noexcept { return thinks_; }
    /// The size of the header and the whole chunks, short of the one that ends the recording.
    [[nodiscard]] std::uint64_t whole_bytes() const noexcept { return whole_bytes_; }

protected:
    /// `offset` is that of the record's `whole` in the recording. `senses` are scratch of the think's definition.
    virtual void take_think(const ThinkRecord& think, std::uint64_t offset, Senses& senses,
                            RecordingListener& listener) = 0;
    virtual void forget_bot(BotId bot) = 0;
    virtual void forget_bots() = 0;

private:
    struct Loaded {
        Senses senses;
        bool is_used = false; ///< Since the latest keyframe.
    };

    void read_buffer(RecordingListener& listener);
    void read_chunk(std::string_view tag, std::string_view payload, RecordingListener& listener);
    void read_keyframe();
    void read_definition(std::string_view text, RecordingListener& listener);
    void read_record(std::uint64_t kind, std::string_view body, std::uint64_t offset, RecordingListener& listener);
    Error ended_early(std::string_view how) const;

    std::string name_;
    std::string buffer_;
    std::uint64_t whole_bytes_ = 0;
    std::uint64_t thinks_ = 0;
    bool has_ended_ = false;
    std::optional<Error> failure_;
    std::map<std::string, Loaded, std::less<>> loaded_; ///< By text, so that a keyframe compiles nothing again.
    std::vector<Loaded*> numbered_;
    DefinitionPtr latest_;
    Annotation annotation_;
};

/// A bot's brain, followed through its thinks.
struct FollowedBot {
    Brain brain;
    Time clock{}; ///< The time of its previous think.
    bool is_forgotten = false;
};

/// Turns a think's record into what a listener is told.
class ThinkDecoder {
public:
    /// `senses` are of the record's definition. The result is valid until the next call. Throws `FormatError`.
    RecordedThink decode(const ThinkRecord& record, Senses& senses, FollowedBot& bot, std::size_t slot);

    /// The state that the latest record with one had.
    [[nodiscard]] BrainState& state() noexcept { return state_; }

private:
    SensesCodec codec_;
    Thought thought_;
    BrainState state_;
};

/// A parser that decodes every think.
class StreamParser final : public RecordingParser {
public:
    using RecordingParser::RecordingParser;

private:
    void take_think(const ThinkRecord& think, std::uint64_t offset, Senses& senses,
                    RecordingListener& listener) override;
    void forget_bot(BotId bot) override;
    void forget_bots() override;

    std::size_t slot_of(const ThinkRecord& think, const DefinitionPtr& definition);

    ThinkDecoder decoder_;
    std::size_t next_slot_ = 0; ///< The one after the latest think's.
    std::unordered_map<BotId, std::size_t> slots_;
    std::vector<FollowedBot> bots_;
    std::vector<std::size_t> free_slots_;
};

/// Opens a recording. If it is missing and its partial file is there, the error says so.
Result<std::ifstream> open_recording_file(const std::filesystem::path& file);

/// The size of a regular file; 0 for a pipe.
std::uint64_t size_or_zero(const std::filesystem::path& file) noexcept;

/// Up to `size` bytes; fewer at the end, and none after an error.
std::optional<std::size_t> read_some(std::istream& stream, char* buffer, std::size_t size);

} // namespace reckon::detail
