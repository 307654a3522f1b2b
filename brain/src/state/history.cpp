#include "state/history.hpp"

#include <reckon/internal/hash.hpp>
#include <reckon/internal/inlining.hpp>

#include "state/list_index.hpp"

#include <algorithm>
#include <string>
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

StopRecord without(StopRecord record, unsigned maps) {
    record.maps &= static_cast<std::uint8_t>(~maps);
    return record;
}

/// What is left of an older record once this one is stored.
StopRecord after_storing(const StopRecord& older, const StopRecord& record) {
    return without(older, shared_keys(older, record) & record.maps);
}

constexpr std::size_t number_of(StopKey::By by) {
    return static_cast<std::size_t>(by);
}

StopKey key_of(const StopRecord& record, StopKey::By by) {
    return {by, by == StopKey::By::type ? record.type : record.behavior, record.target};
}

std::uint64_t hash_of_key(const StopKey& key) {
    const bool has_target = key.by == StopKey::By::context || key.by == StopKey::By::target;
    return hash_pair(key.by == StopKey::By::target ? 0U : key.subject, has_target ? key.target : 0);
}

/// How to look up the failures that back a behavior off from a target.
StopKey::By failures_by(const CompiledBehavior& behavior) {
    return behavior.retry_scope == RetryScope::behavior ? StopKey::By::failures : StopKey::By::context;
}

void note_deadlines(History& history, const Program& program, const StopRecord& record) {
    history.next_expiry = std::min(history.next_expiry, deadline_of(record, program));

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

RECKON_NOINLINE void replace_in_long(IndexedList<StopRecord>& records, const StopRecord& record) {
    for (const StopKey::By by : {StopKey::By::behavior, StopKey::By::type, StopKey::By::context}) {
        reduce_by_key(records, number_of(by), record,
                      [&](const StopRecord& older) { return after_storing(older, record); });
    }
}

RECKON_NOINLINE void forget_in_long(IndexedList<StopRecord>& records, const CompiledBehavior& behavior,
                                    TargetId target) {
    reduce_by_key(records, number_of(failures_by(behavior)), StopRecord{.target = target, .behavior = behavior.index},
                  [&](const StopRecord& record) {
                      return without(record,
                                     is_failure_of(record, behavior, target) ? map_bit(HistoryMap::failure) : 0U);
                  });
}

RECKON_NOINLINE void drop_expired_from_long(History& history, const Program& program, Time now) noexcept {
    history.next_expiry = reduce_expired(history.records, now, program, [&](StopRecord record) {
        for (const HistoryMap map : history_maps) {
            record = without(record, elapsed(record.time, now) > retention(program, record, map) ? map_bit(map) : 0U);
        }
        return record;
    });
}

} // namespace

RECKON_NOINLINE std::uint32_t first_stop(const History& history, StopKey key) noexcept {
    return history.records.index().by_key[number_of(key.by)].first(hash_of_key(key));
}

RECKON_NOINLINE std::uint32_t next_stop(const History& history, StopKey::By by, std::uint32_t position) noexcept {
    return history.records.index().by_key[number_of(by)].next(position);
}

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
        // It follows the latest failure. Of several at one time, that is the one with the most before it.
        Time latest = after(now, -behavior.keep_failure);
        visit_stops(history, key_of(record, failures_by(behavior)), latest, [&](const StopRecord& older) {
            if (older.time >= latest && is_failure_of(older, behavior, run.target)) {
                latest = older.time;
                record.repeats = std::clamp(static_cast<std::uint8_t>(older.repeats + 1), record.repeats,
                                            HistoryEntry::most_repeats);
            }
            return older.time >= latest;
        });
    }
    return record;
}

void forget_failures(History& history, const CompiledBehavior& behavior, TargetId target) {
    if (history.records.is_long()) [[unlikely]] {
        forget_in_long(history.records, behavior, target);
        return;
    }
    bool is_any_empty = false;
    for (StopRecord& record : history.records) {
        if (is_failure_of(record, behavior, target)) {
            record.maps &= stop_maps;
            is_any_empty = is_any_empty || record.maps == 0;
        }
    }
    if (is_any_empty) {
        close_gaps(history.records);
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
    if (records.is_long()) [[unlikely]] {
        replace_in_long(records, record);
    } else {
        StopRecord* kept = records.begin();
        for (const StopRecord& older : records) {
            const StopRecord rest = after_storing(older, record);
            *kept = rest;
            kept += rest.maps != 0 ? 1 : 0;
        }
        records.erase_from(kept);
    }
    if (records.size() >= small_list) [[unlikely]] {
        append_to_long(records, record, program);
    } else {
        if (records.size() == records.capacity()) [[unlikely]] {
            // A server has thousands of these, so they grow by less than the usual doubling.
            records.reallocate(std::min(records.size() + records.size() / 16 + 1, small_list));
        }
        records.push_back(record);
    }
    history.digest += digest_of(record);
    note_deadlines(history, program, record);
}

RECKON_FLATTEN void drop_expired(History& history, const Program& program, Time now) noexcept {
    auto& records = history.records;
    if (records.is_long()) [[unlikely]] {
        drop_expired_from_long(history, program, now);
        return;
    }
    StopRecord* kept = records.begin();
    StopRecord* next = records.begin();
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
    if (kept != next) {
        records.erase_from(std::copy(next, records.end(), kept));
    }
}

History history_from(std::span<StopRecord> entries, const Program& program) {
    const std::size_t count = merge_entries(latest_of_each_key(entries));
    History history;
    reserve(history.records, count);
    for (const StopRecord& record : entries.first(count)) {
        history.records.push_back(record);
    }
    find_deadlines(history, program);
    return history;
}

void list_entries(const History& history, const Program& program, std::vector<StopRecord>& entries) {
    for (const StopRecord& record : history.records) {
        for (const HistoryMap map : history_maps) {
            if (map == HistoryMap::type && is_in(record, map)) {
                entries.push_back({.time = record.time, .type = record.type, .maps = map_bit(map)});
            } else if (is_in(record, map)) {
                entries.push_back({record.time, map == HistoryMap::behavior ? 0 : record.target, record.behavior,
                                   program.behaviors[record.behavior].type, map_bit(map),
                                   map == HistoryMap::failure ? record.repeats : std::uint8_t{0}});
            }
        }
    }
}

HistoryEntry entry_of(const Definition& definition, const StopRecord& record, HistoryMap map) {
    const std::string_view name = map == HistoryMap::type ? definition.name(definition.types()[record.type])
                                                          : definition.name(definition.behaviors()[record.behavior]);
    const bool has_target = (map == HistoryMap::context || map == HistoryMap::failure) &&
                            definition.program().behaviors[record.behavior].group;
    return {map, std::string{name}, has_target ? std::optional{record.target} : std::nullopt, record.time,
            map == HistoryMap::failure ? record.repeats : std::uint8_t{0}};
}

RECKON_FLATTEN void find_deadlines(History& history, const Program& program) noexcept {
    if (history.records.is_long()) [[unlikely]] {
        reindex(history.records, program);
    }
    history.digest = mix(7, fingerprint_of(history.records));
    history.next_expiry = forever;
    history.holds_end = Time::min();
    history.backoffs_end = Time::min();
    for (const StopRecord& record : history.records) {
        note_deadlines(history, program, record);
    }
}

std::optional<Time> last_time(const History& history, HistoryMap map, const StopRecord& key) noexcept {
    const StopKey::By by = map == HistoryMap::behavior ? StopKey::By::behavior
                           : map == HistoryMap::type   ? StopKey::By::type
                                                       : StopKey::By::context;
    std::optional<Time> time;
    visit_stops(history, key_of(key, by), Time::min(), [&](const StopRecord& record) {
        if ((shared_keys(record, key) & record.maps & map_bit(map)) != 0) {
            time = record.time;
        }
        return !time;
    });
    return time;
}

Mask keys_of(const StopRecord& record) noexcept {
    const auto in = [&](HistoryMap map, StopKey::By by) { return is_in(record, map) ? bit(number_of(by)) : 0; };
    return in(HistoryMap::behavior, StopKey::By::behavior) | in(HistoryMap::type, StopKey::By::type) |
           in(HistoryMap::context, StopKey::By::context) | in(HistoryMap::context, StopKey::By::target) |
           in(HistoryMap::failure, StopKey::By::context) | in(HistoryMap::failure, StopKey::By::failures);
}

std::uint64_t hash_of(const StopRecord& record, std::size_t key) noexcept {
    return hash_of_key(key_of(record, static_cast<StopKey::By>(key)));
}

Time deadline_of(const StopRecord& record, const Program& program) noexcept {
    Duration shortest = forever;
    for (const HistoryMap map : history_maps) {
        shortest = std::min(shortest, is_in(record, map) ? retention(program, record, map) : forever);
    }
    return after(record.time, shortest);
}

std::uint64_t fingerprint_of(const StopRecord& record) noexcept {
    const std::uint64_t keys = std::uint64_t{record.repeats} << 40U | std::uint64_t{record.maps} << 32U |
                               std::uint64_t{record.type} << 16U | record.behavior;
    return mix(mix(mix(2, keys), record.target), static_cast<std::uint64_t>(record.time.count()));
}

} // namespace reckon::detail
