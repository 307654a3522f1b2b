#include "stored/think_seeker.hpp"

#include <utility>

namespace reckon::detail {
namespace {

/// Enough for a bot's thinks from one whole think to the next, with each in a chunk of its own.
constexpr std::size_t most_kept_bytes = std::size_t{48} << 20U;
constexpr std::size_t kept_chunk_overhead = 192;
constexpr std::size_t most_cursors = 16;

} // namespace

RecordedThought ThinkSeeker::thought(BotId bot, const BotIndex& thinks, std::size_t position) {
    const RecordLocation& location = thinks.locations[position];
    RecordedThought recorded{index_.definitions[location.definition], {.time = thinks.times[position]}};
    Records records;
    if (!has_differences(location.kind_number)) {
        ByteReader in{record(bot, thinks, position, records).parts};
        read_thought(in, *recorded.definition, recorded.thought);
        return recorded;
    }
    OwnCursor own = move_to(bot, thinks, position);
    Cursor& cursor = own.front();
    cursor.decoder.follow(record(bot, thinks, cursor.next++, records), recorded.definition, cursor.followed);
    recorded.thought = cursor.decoder.thought();
    keep(own);
    return recorded;
}

void ThinkSeeker::replay(BotId bot, const BotIndex& thinks, std::size_t first, std::size_t last,
                         RecordingListener& listener) {
    OwnCursor own = move_to(bot, thinks, first);
    Cursor& cursor = own.front();
    Senses senses{index_.definitions[thinks.locations[first].definition]};
    Records records;
    for (; cursor.next < last; ++cursor.next) {
        if (const DefinitionPtr& definition = index_.definitions[thinks.locations[cursor.next].definition];
            definition != senses.definition()) {
            senses = Senses{definition};
        }
        RecordedThink think =
            cursor.decoder.decode(record(bot, thinks, cursor.next, records), senses, cursor.followed, 0);
        think.has_new_state = think.has_new_state || cursor.next == first;
        listener.on_think(think);
    }
    keep(own);
}

ThinkSeeker::OwnCursor ThinkSeeker::move_to(BotId bot, const BotIndex& thinks, std::size_t position) {
    OwnCursor own = take_cursor(bot, thinks, position);
    Cursor& cursor = own.front();
    Records records;
    for (; cursor.next < position; ++cursor.next) {
        const RecordLocation& location = thinks.locations[cursor.next];
        const DefinitionPtr& definition = index_.definitions[location.definition];
        if (has_differences(location.kind_number)) {
            cursor.decoder.follow(record(bot, thinks, cursor.next, records), definition, cursor.followed);
        } else if (location.kind() == RecordKind::think_with_state) {
            Senses senses{definition};
            cursor.decoder.decode(record(bot, thinks, cursor.next, records), senses, cursor.followed, 0);
        } else {
            // It changed nothing but the clock.
            cursor.followed.last.time = thinks.times[cursor.next];
            cursor.followed.has_last = false;
        }
    }
    return own;
}

/// The one that is nearest before the position, or a new one at the whole think before it.
ThinkSeeker::OwnCursor ThinkSeeker::take_cursor(BotId bot, const BotIndex& thinks, std::size_t position) {
    const std::lock_guard lock{mutex_};
    auto nearest = cursors_.end();
    for (auto cursor = cursors_.begin(); cursor != cursors_.end(); ++cursor) {
        if (cursor->bot == bot && cursor->next <= position &&
            (nearest == cursors_.end() || cursor->next > nearest->next)) {
            nearest = cursor;
        }
    }
    std::size_t start = position;
    const auto is_at_start = [&] { return nearest != cursors_.end() && nearest->next == start; };
    while (!is_at_start() && !has_whole_state(thinks.locations[start].kind())) {
        --start;
    }
    OwnCursor own;
    if (is_at_start()) {
        own.splice(own.end(), cursors_, nearest);
    } else {
        own.push_back({bot, start, {Brain{index_.definitions[thinks.locations[start].definition], bot}}});
    }
    return own;
}

void ThinkSeeker::keep(OwnCursor& cursor) {
    const std::lock_guard lock{mutex_};
    cursors_.splice(cursors_.begin(), cursor);
    if (cursors_.size() > most_cursors) {
        cursors_.pop_back();
    }
}

ThinkRecord ThinkSeeker::record(BotId bot, const BotIndex& thinks, std::size_t position, Records& records) {
    const RecordLocation& location = thinks.locations[position];
    records = records_of(static_cast<std::size_t>(location.place >> 32U));
    ByteReader in{*records};
    in.take(location.place & UINT32_MAX);
    ThinkRecord found{location.kind(), in.take(location.size), index_.version(), {}};
    // The record has only their steps from the think before it.
    found.bot = bot;
    found.time = thinks.times[position];
    return found;
}

ThinkSeeker::Records ThinkSeeker::records_of(std::size_t chunk) {
    const std::lock_guard lock{mutex_};
    if (const auto found = by_number_.find(chunk); found != by_number_.end()) {
        chunks_.splice(chunks_.begin(), chunks_, found->second);
        return chunks_.front().records;
    }
    const ChunkLocation& location = index_.chunks[chunk];
    std::string bytes;
    read_(location.offset, location.size, bytes);
    Records records = std::make_shared<const std::string>(location.is_packed ? std::string{unpacker_.unpack(bytes)}
                                                                             : std::move(bytes));
    std::list<KeptChunk> added{{chunk, records}};
    by_number_.emplace(chunk, added.begin());
    chunks_.splice(chunks_.begin(), added);
    kept_bytes_ += records->size() + kept_chunk_overhead;
    for (; kept_bytes_ > most_kept_bytes; chunks_.pop_back()) {
        kept_bytes_ -= chunks_.back().records->size() + kept_chunk_overhead;
        by_number_.erase(chunks_.back().number);
    }
    return records;
}

} // namespace reckon::detail
