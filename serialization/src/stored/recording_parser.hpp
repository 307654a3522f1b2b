#pragma once

#include <reckon/types/recording_stream.hpp>

#include "stored/chunk_reader.hpp"
#include "stored/chunks.hpp"
#include "stored/damage_log.hpp"
#include "stored/definition_table.hpp"
#include "stored/packing.hpp"
#include "stored/think_decoder.hpp"

#include <functional>
#include <unordered_map>
#include <unordered_set>
#include <vector>

namespace reckon::detail {

/// Where a record's body is: which chunk of records, counted from 0, and its offset in the unpacked records.
/// Later records have higher numbers.
constexpr std::uint64_t record_place(std::uint64_t chunk, std::size_t offset) noexcept {
    return chunk << 32U | offset;
}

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

    /// Comes before a chunk's records.
    virtual void take_records_chunk(const Chunk& /*chunk*/) {}

    /// The `record_place` of the record that is being read.
    [[nodiscard]] std::uint64_t current_place() const noexcept { return current_place_; }

private:
    void read_header(std::string_view& bytes);
    void read_chunks(RecordingListener& listener);
    void take_chunk(const Chunk& chunk, RecordingListener& listener);
    void read_chunk(const Chunk& chunk, RecordingListener& listener);
    void read_records(const Chunk& chunk, RecordingListener& listener);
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
    ChunkUnpacker unpacker_;
    DefinitionTable definitions_;
    DamageLog damage_;
    std::uint64_t damages_ = 0;
    std::unordered_set<BotId> interrupted_; ///< They get a gap before their next think.
    std::uint64_t whole_bytes_ = 0;
    std::uint64_t record_chunks_ = 0;
    std::uint64_t current_place_ = 0;
    ThinkOrder order_;
    std::uint64_t thinks_ = 0;
    bool is_recovering_ = false; ///< Something was lost since the latest keyframe.
    bool has_ended_ = false;
    bool is_over_ = false;
    Annotation annotation_;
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
