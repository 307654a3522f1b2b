#pragma once

#include <reckon/types/recording_stream.hpp>

#include "stored/chunk_reader.hpp"
#include "stored/chunks.hpp"
#include "stored/damage_log.hpp"
#include "stored/definition_table.hpp"
#include "stored/think_codec.hpp"

#include <functional>
#include <unordered_map>
#include <unordered_set>
#include <vector>

namespace reckon::detail {

inline constexpr const char* think_before_state = "a think comes before its bot's state";

/// A think's record, with only its first numbers decoded.
struct ThinkRecord {
    /// Throws `FormatError`.
    ThinkRecord(std::string_view body, bool with_state, std::uint32_t its_version);

    BotId bot = 0;
    Time time{};
    Time now{};
    std::size_t definition = 0; ///< Counts the definition chunks since the latest keyframe.
    bool has_state;
    std::uint32_t version; ///< Of its recording.
    std::string_view whole;
    std::string_view parts; ///< The thought, the senses and perhaps the state.
};

/// Splits a recording's chunks into records. What becomes of a think is up to the derived class, which may throw
/// `FormatError`. After damage it passes on only thinks whose state and definition have come since.
class RecordingParser {
public:
    explicit RecordingParser(std::string name) : name_(std::move(name)) {}
    virtual ~RecordingParser() = default;

    /// These three implement `RecordingDecoder`.
    Result<> feed(std::string_view bytes, RecordingListener& listener);
    Result<RecordingEnd> finish(RecordingListener& listener);
    Result<RecordingEnd> end() const;
    /// Like `end`, but for a live stream: a missing end is not damage.
    [[nodiscard]] RecordingEnd so_far() const;

    /// Feeds what `read(buffer, size)` gives until it gives nothing, and then finishes unless the stream is live.
    using Read = std::function<Result<std::size_t>(char*, std::size_t)>;
    Result<RecordingEnd> feed_all(const Read& read, std::uint64_t total, RecordingListener& listener,
                                  bool is_live = false);

    [[nodiscard]] const std::string& name() const noexcept { return name_; }
    /// The recording's, once there is a good header.
    [[nodiscard]] std::uint32_t version() const noexcept { return version_of(header_); }
    /// Whether it takes no more bytes.
    [[nodiscard]] bool is_over() const noexcept { return is_over_; }
    [[nodiscard]] std::uint64_t thinks() const noexcept { return thinks_; }
    /// Where the last whole chunk ends, short of the one that ends the recording. 0 until there is a good header.
    [[nodiscard]] std::uint64_t whole_bytes() const noexcept { return whole_bytes_; }

protected:
    /// `senses` are scratch of the think's definition.
    virtual void take_think(const ThinkRecord& think, Senses& senses, RecordingListener& listener) = 0;
    /// A bot is followed from a think with its state until it is forgotten.
    [[nodiscard]] virtual bool follows(BotId bot) const = 0;
    [[nodiscard]] virtual std::vector<BotId> followed_bots() const = 0;
    virtual void forget_bot(BotId bot) = 0;
    virtual void forget_bots() = 0;

    /// Where the body of the record that is being read is in the recording.
    [[nodiscard]] std::uint64_t record_offset() const noexcept { return record_offset_; }

private:
    void read_header(std::string_view& bytes);
    void read_chunks(RecordingListener& listener);
    void take_chunk(const Chunk& chunk, RecordingListener& listener);
    void read_chunk(const Chunk& chunk, RecordingListener& listener);
    void read_record(std::uint64_t kind, std::string_view body, RecordingListener& listener);
    void read_think(const ThinkRecord& think, RecordingListener& listener);
    void note_damage(const Chunk& chunk, std::string cause, bool is_harmless);
    void lose(const Chunk& chunk, std::string cause);
    void give_up(std::string cause);
    [[nodiscard]] RecordingEnd summary(const char* open_damage) const;

    std::string name_;
    std::string header_;
    std::optional<Error> header_error_;
    ChunkReader chunks_;
    DefinitionTable definitions_;
    DamageLog damage_;
    std::uint64_t damages_ = 0;
    std::unordered_set<BotId> interrupted_; ///< They get a gap before their next think.
    std::uint64_t whole_bytes_ = 0;
    std::uint64_t record_offset_ = 0;
    std::uint64_t thinks_ = 0;
    bool is_recovering_ = false; ///< Something was lost since the latest keyframe.
    bool has_ended_ = false;
    bool is_over_ = false;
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
    void take_think(const ThinkRecord& think, Senses& senses, RecordingListener& listener) override;
    [[nodiscard]] bool follows(BotId bot) const override { return slots_.contains(bot); }
    [[nodiscard]] std::vector<BotId> followed_bots() const override;
    void forget_bot(BotId bot) override;
    void forget_bots() override;

    std::size_t find_or_add_slot(const ThinkRecord& think, const DefinitionPtr& definition);

    ThinkDecoder decoder_;
    std::size_t next_slot_ = 0; ///< The one after the latest think's.
    std::unordered_map<BotId, std::size_t> slots_;
    std::vector<FollowedBot> bots_;
    std::vector<std::size_t> free_slots_;
};

} // namespace reckon::detail
