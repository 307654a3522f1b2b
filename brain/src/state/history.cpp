#include "state/history.hpp"

#include <reckon/internal/inlining.hpp>

#include <algorithm>
#include <tuple>

namespace reckon::detail {
namespace {

/// The maps in which the two have the same key.
std::uint8_t shared_keys(const StopRecord& a, const StopRecord& b) {
    const unsigned same_type = a.type == b.type ? 1 : 0;
    const unsigned same_behavior = a.behavior == b.behavior ? 1 : 0;
    const unsigned same_context = a.target == b.target ? same_behavior : 0;
    return static_cast<std::uint8_t>(same_type * map_bit(HistoryMap::type) |
                                     same_behavior * map_bit(HistoryMap::behavior) |
                                     same_context * (map_bit(HistoryMap::context) | map_bit(HistoryMap::failure)));
}

void note_deadlines(History& history, const Program& program, const StopRecord& record) {
    Duration first_expiry = forever;
    for (const HistoryMap map : history_maps) {
        first_expiry = std::min(first_expiry, is_in(record, map) ? retention(program, record, map) : forever);
    }
    history.next_expiry = std::min(history.next_expiry, after(record.time, first_expiry));

    const CompiledBehavior& behavior = program.behaviors[record.behavior];
    const Duration backoff = is_in(record, HistoryMap::failure) ? behavior.retry_after(record.repeats) : Duration{};
    if (backoff > Duration{}) {
        history.backoffs_end = std::max(history.backoffs_end, after(record.time, backoff));
    }
    const Duration hold =
        std::max({is_in(record, HistoryMap::behavior) ? behavior.cooldown : Duration{},
                  is_in(record, HistoryMap::context) ? behavior.target_cooldown : Duration{}, backoff});
    if (hold > Duration{}) {
        history.holds_end = std::max(history.holds_end, after(record.time, hold));
    }
}

/// Whether it is a failure that backs the behavior off from this target.
bool is_failure_of(const StopRecord& record, const CompiledBehavior& behavior, TargetId target) {
    return is_in(record, HistoryMap::failure) && record.behavior == behavior.index &&
           (behavior.retry_scope == RetryScope::behavior || record.target == target);
}

/// Of an entry that is in one map.
std::pair<std::uint64_t, TargetId> entry_key(const StopRecord& entry) {
    return {std::uint64_t{entry.maps} << 32U | std::uint64_t{entry.type} << 16U | entry.behavior, entry.target};
}

/// Moves the latest entry of each key to the front, and returns those.
std::span<StopRecord> latest_of_each_key(std::span<StopRecord> entries) {
    std::sort(entries.begin(), entries.end(), [](const StopRecord& a, const StopRecord& b) {
        return entry_key(a) != entry_key(b) ? entry_key(a) < entry_key(b) : a.time > b.time;
    });
    const auto has_same_key = [](const StopRecord& a, const StopRecord& b) { return entry_key(a) == entry_key(b); };
    return {entries.begin(), std::unique(entries.begin(), entries.end(), has_same_key)};
}

/// Makes one record of the entries of each stop, at the front and the oldest first. Returns how many there are.
std::size_t merge_entries(std::span<StopRecord> entries) {
    // A stop's context sorts first, as the only one of its entries with all the keys.
    std::sort(entries.begin(), entries.end(), [](const StopRecord& a, const StopRecord& b) {
        return std::tie(a.time, a.type, b.behavior, b.target, b.maps) <
               std::tie(b.time, b.type, a.behavior, a.target, a.maps);
    });
    std::size_t count = 0;
    for (const StopRecord entry : entries) {
        StopRecord* last = count != 0 ? &entries[count - 1] : nullptr;
        if (last != nullptr && last->time == entry.time && (shared_keys(*last, entry) & entry.maps) != 0) {
            last->maps |= entry.maps;
            last->repeats = std::max(last->repeats, entry.repeats);
        } else {
            entries[count++] = entry;
        }
    }
    return count;
}

} // namespace

StopRecord record_of(const Program& program, const History& history, const Run& run, StopReason reason, Time now) {
    const CompiledBehavior& behavior = program.behaviors[run.behavior];
    StopRecord record{now, run.target, run.behavior, behavior.type, 0};
    if (behavior.enters_history(reason)) {
        record.maps = stop_maps;
    }
    if (is_failure(reason) && behavior.first_retry > Duration{}) {
        record.maps |= map_bit(HistoryMap::failure);
    }
    if (is_failure(reason) && behavior.counts_repeats) {
        for (const StopRecord& older : history.records) {
            if (is_failure_of(older, behavior, run.target) && elapsed(older.time, now) <= behavior.keep_failure) {
                record.repeats = std::min(static_cast<std::uint8_t>(older.repeats + 1), HistoryEntry::most_repeats);
            }
        }
    }
    return record;
}

void forget_failures(History& history, const CompiledBehavior& behavior, TargetId target) {
    bool is_any_empty = false;
    for (StopRecord& record : history.records) {
        if (is_failure_of(record, behavior, target)) {
            record.maps &= stop_maps;
            is_any_empty = is_any_empty || record.maps == 0;
        }
    }
    if (is_any_empty) {
        std::erase_if(history.records, [](const StopRecord& record) { return record.maps == 0; });
    }
}

Duration retention(const Program& program, const StopRecord& record, HistoryMap map) {
    switch (map) {
    case HistoryMap::behavior:
        return program.behaviors[record.behavior].keep_behavior;
    case HistoryMap::type:
        return program.keep_type[record.type];
    case HistoryMap::context:
        return program.behaviors[record.behavior].keep_context;
    default:
        return program.behaviors[record.behavior].keep_failure;
    }
}

RECKON_FLATTEN void store(History& history, const Program& program, const StopRecord& record) {
    if (record.maps == 0) {
        return;
    }
    auto& records = history.records;
    auto kept = records.begin();
    for (StopRecord older : records) {
        older.maps &= static_cast<std::uint8_t>(~(shared_keys(older, record) & record.maps));
        *kept = older;
        kept += older.maps != 0 ? 1 : 0;
    }
    records.erase(kept, records.end());
    if (records.size() == records.capacity()) {
        // A server has thousands of these, so they grow by less than the usual doubling.
        records.reserve(records.size() + records.size() / 16 + 1);
    }
    records.push_back(record);
    note_deadlines(history, program, record);
}

RECKON_FLATTEN void drop_expired(History& history, const Program& program, Time now) noexcept {
    auto& records = history.records;
    auto kept = records.begin();
    auto next = records.begin();
    Duration soonest = forever;
    for (const Time young = after(now, -program.shortest_keep); next != records.end() && next->time < young; ++next) {
        const Duration age = elapsed(next->time, now);
        unsigned maps = 0;
        for (const HistoryMap map : history_maps) {
            const Duration left = retention(program, *next, map) - age;
            const bool stays = is_in(*next, map) && left >= Duration{};
            maps |= stays ? map_bit(map) : 0U;
            soonest = std::min(soonest, stays ? left : forever);
        }
        *kept = *next;
        kept->maps = static_cast<std::uint8_t>(maps);
        kept += maps != 0 ? 1 : 0;
    }
    history.next_expiry = soonest == forever ? forever : after(now, soonest);
    if (next != records.end()) {
        history.next_expiry = std::min(history.next_expiry, after(next->time, program.shortest_keep));
    }
    records.erase(kept, next);
}

History history_from(std::span<StopRecord> entries, const Program& program) {
    const std::size_t count = merge_entries(latest_of_each_key(entries));
    History history{{entries.data(), entries.data() + count}};
    find_deadlines(history, program);
    return history;
}

RECKON_FLATTEN void find_deadlines(History& history, const Program& program) noexcept {
    history.next_expiry = History{}.next_expiry;
    history.holds_end = History{}.holds_end;
    history.backoffs_end = History{}.backoffs_end;
    for (const StopRecord& record : history.records) {
        note_deadlines(history, program, record);
    }
}

std::optional<Time> last_time(const History& history, HistoryMap map, const StopRecord& key) noexcept {
    for (const StopRecord& record : history.records) {
        if ((shared_keys(record, key) & record.maps & map_bit(map)) != 0) {
            return record.time;
        }
    }
    return std::nullopt;
}

} // namespace reckon::detail
