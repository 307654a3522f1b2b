#pragma once

#include <reckon/detail/brain_data.hpp>
#include <reckon/internal/program.hpp>
#include <reckon/types/state.hpp>

#include <array>
#include <optional>
#include <span>

// The three history maps and the back-offs, kept as one list of stops.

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

/// Calls `visit(record)` for each record from `oldest` on that holds one of the key's entries, the youngest first. It
/// may call it for others too. If `visit` returns false, this stops and returns false.
template <class Visit>
bool visit_stops(const History& history, const StopKey& /*key*/, Time oldest, const Visit& visit) {
    const auto& records = history.records;
    for (auto record = records.rbegin(); record != records.rend() && record->time >= oldest; ++record) {
        if (!visit(*record)) {
            return false;
        }
    }
    return true;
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

/// Works out `next_expiry` and the ends of the holds from the records.
void find_deadlines(History& history, const Program& program) noexcept;

/// The time of the entry of `map` that has the same key as `key`.
std::optional<Time> last_time(const History& history, HistoryMap map, const StopRecord& key) noexcept;

} // namespace reckon::detail
