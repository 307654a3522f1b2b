#pragma once

#include <reckon/detail/brain_data.hpp>
#include <reckon/internal/hash.hpp>
#include <reckon/internal/program.hpp>
#include <reckon/types/state.hpp>

#include "hash_chains.hpp"

#include <array>
#include <optional>
#include <span>
#include <vector>

// The three history maps and the back-offs, kept as one list of stops. A short list is scanned, and a long one has an
// index for each kind of `StopKey`.

namespace reckon::detail {

inline constexpr std::array history_maps{HistoryMap::behavior, HistoryMap::type, HistoryMap::context,
                                         HistoryMap::failure};

constexpr std::uint8_t map_bit(HistoryMap map) {
    return static_cast<std::uint8_t>(1U << static_cast<unsigned>(map));
}

inline constexpr std::uint8_t stop_maps =
    map_bit(HistoryMap::behavior) | map_bit(HistoryMap::type) | map_bit(HistoryMap::context);

constexpr bool is_in(const StopRecord& record, HistoryMap map) {
    return (record.maps & map_bit(map)) != 0;
}

constexpr bool is_failure(StopReason reason) {
    return reason == StopReason::failed || reason == StopReason::timed_out;
}

/// Which entries a lookup is for.
struct StopKey {
    enum class By : std::uint8_t {
        behavior, ///< The subject's, in the behavior map.
        type,     ///< The subject's, in the type map.
        context,  ///< The subject's on the target, in the context map and the failure map.
        target,   ///< Every behavior's on the target, in the context map.
        failures, ///< The subject's on every target, in the failure map.
    };

    By by = By::behavior;
    std::uint16_t subject = 0; ///< A behavior, or a type.
    TargetId target = 0;
};

/// In a long history: the positions that `visit_stops` goes through, until `HashChains::none`.
std::uint32_t first_stop(const History& history, StopKey key) noexcept;
std::uint32_t next_stop(const History& history, StopKey::By by, std::uint32_t position) noexcept;

/// Calls `visit(record)` for each record from `oldest` on that holds one of the key's entries, the youngest first. It
/// may call it for others too. If `visit` returns false, this stops and returns false.
template <class Visit> bool visit_stops(const History& history, const StopKey& key, Time oldest, const Visit& visit) {
    const IndexedList<StopRecord>& records = history.records;
    if (records.is_long()) [[unlikely]] {
        for (std::uint32_t at = first_stop(history, key); at != HashChains::none && records[at].time >= oldest;
             at = next_stop(history, key.by, at)) {
            if (!visit(records[at])) {
                return false;
            }
        }
        return true;
    }
    for (const StopRecord* record = records.end(); record != records.begin() && record[-1].time >= oldest;) {
        if (!visit(*--record)) {
            return false;
        }
    }
    return true;
}

/// What storing a stop adds to `History::digest`. It stays the same while later stops take only some of its maps.
inline std::uint64_t digest_of(const StopRecord& record) {
    const std::uint64_t rest = std::uint64_t{record.behavior} << 16U | std::uint64_t{record.repeats} << 8U |
                               ((record.maps & stop_maps) != 0 ? 2U : 0U) |
                               (is_in(record, HistoryMap::failure) ? 1U : 0U);
    return mix(hash_pair(rest, record.target), static_cast<std::uint64_t>(record.time.count()));
}

/// What a run that is done adds, as it may clear failures.
inline std::uint64_t digest_of_success(const Run& run) {
    return mix(hash_pair(std::uint64_t{run.behavior} << 16U | 4U, run.target), run.number);
}

/// What a stop leaves behind. Its `maps` is 0 if that is nothing.
StopRecord record_of(const Program& program, const History& history, const Run& run, StopReason reason, Time now);

/// The greatest age at which an entry is kept.
Duration retention(const Program& program, const StopRecord& record, HistoryMap map);

/// Adds the newest stop, which replaces any older entry with the same key in each of its maps.
void store(History& history, const Program& program, const StopRecord& record);

/// After a success, the next failure is a first one again.
void forget_failures(History& history, const CompiledBehavior& behavior, TargetId target);

void drop_expired(History& history, const Program& program, Time now) noexcept;

/// Step 1 of a think: drops each entry that nothing can read any more.
inline void clean(History& history, const Program& program, Time now) noexcept {
    if (now > history.next_expiry) {
        drop_expired(history, program, now);
    }
}

/// Builds a history from entries that are each in one map, in any order. Of two with one key, the later is kept. It
/// overwrites `entries`.
History history_from(std::span<StopRecord> entries, const Program& program);

/// Adds a history's entries to a list for `history_from`.
void list_entries(const History& history, const Program& program, std::vector<StopRecord>& entries);

/// One of a record's entries, by name.
HistoryEntry entry_of(const Definition& definition, const StopRecord& record, HistoryMap map);

/// Works out `next_expiry`, the ends of the holds, the index and a new `digest` from the records. Call it after
/// changing those directly.
void find_deadlines(History& history, const Program& program) noexcept;

/// The time of the entry of `map` that has the same key as `key`.
std::optional<Time> last_time(const History& history, HistoryMap map, const StopRecord& key) noexcept;

// For `state/list_index.hpp`. A key is a `StopKey::By`.
Mask keys_of(const StopRecord& record) noexcept;
std::uint64_t hash_of(const StopRecord& record, std::size_t key) noexcept;
Time deadline_of(const StopRecord& record, const Program& program) noexcept;
std::uint64_t fingerprint_of(const StopRecord& record) noexcept;

} // namespace reckon::detail
