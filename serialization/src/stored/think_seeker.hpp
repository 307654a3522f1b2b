#pragma once

#include "stored/recording_index.hpp"

#include <cstddef>
#include <cstdint>
#include <functional>
#include <list>
#include <memory>
#include <mutex>
#include <string>
#include <unordered_map>

namespace reckon::detail {

/// Reads any think of an indexed recording, on any number of threads at once. A think is stored as changes, so it keeps
/// the latest chunks unpacked and the latest bots where they were. Its functions throw `FormatError`.
class ThinkSeeker {
public:
    /// Fills the string with a count of the recording's bytes, from an offset on.
    using Read = std::function<void(std::uint64_t, std::size_t, std::string&)>;

    ThinkSeeker(const RecordingIndex& index, Read read) : index_(index), read_(std::move(read)) {}

    RecordedThought thought(BotId bot, const BotIndex& thinks, std::size_t position);
    /// Tells of the thinks from `first` to before `last`.
    void replay(BotId bot, const BotIndex& thinks, std::size_t first, std::size_t last, RecordingListener& listener);

private:
    using Records = std::shared_ptr<const std::string>;

    /// A bot that has been followed up to a think.
    struct Cursor {
        BotId bot = 0;
        std::size_t next = 0; ///< The position of the first think that it has not seen.
        FollowedBot followed;
        ThinkDecoder decoder{};
    };
    /// At most one cursor, which no other thread has.
    using OwnCursor = std::list<Cursor>;

    struct KeptChunk {
        std::size_t number = 0;
        Records records{};
    };

    OwnCursor move_to(BotId bot, const BotIndex& thinks, std::size_t position);
    OwnCursor take_cursor(BotId bot, const BotIndex& thinks, std::size_t position);
    void keep(OwnCursor& cursor);
    /// The record's bytes live in `records`.
    ThinkRecord record(BotId bot, const BotIndex& thinks, std::size_t position, Records& records);
    Records records_of(std::size_t chunk);

    const RecordingIndex& index_;
    Read read_;
    std::mutex mutex_;            ///< Over all that follows.
    std::list<Cursor> cursors_;   ///< The latest first.
    std::list<KeptChunk> chunks_; ///< The latest first.
    std::unordered_map<std::size_t, std::list<KeptChunk>::iterator> by_number_;
    std::size_t kept_bytes_ = 0;
    ChunkUnpacker unpacker_;
};

} // namespace reckon::detail
