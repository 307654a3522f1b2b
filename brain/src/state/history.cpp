#include "state/history.hpp"

#include <reckon/internal/inlining.hpp>

#include <algorithm>
#include <tuple>

namespace reckon::detail {
namespace {

/// The maps in which the two have the same key.
std::uint8_t shared_keys(const Memory& a, const Memory& b) {
    const unsigned same_type = a.type == b.type ? 1 : 0;
    const unsigned same_behavior = a.behavior == b.behavior ? 1 : 0;
    const unsigned same_context = a.target == b.target ? same_behavior : 0;
    return static_cast<std::uint8_t>(same_type * map_bit(HistoryMap::type) |
                                     same_behavior * map_bit(HistoryMap::behavior) |
                                     same_context * (map_bit(HistoryMap::context) | map_bit(HistoryMap::failure)));
}

void note_deadlines(History& history, const Program& program, const Memory& memory) {
    Duration first_expiry = forever;
    for (const HistoryMap map : history_maps) {
        first_expiry = std::min(first_expiry, is_in(memory, map) ? retention(program, memory, map) : forever);
    }
    history.next_expiry = std::min(history.next_expiry, after(memory.time, first_expiry));

    const CompiledBehavior& behavior = program.behaviors[memory.behavior];
    const Duration backoff = is_in(memory, HistoryMap::failure) ? behavior.retry_after(memory.repeats) : Duration{};
    if (backoff > Duration{}) {
        history.backoffs_end = std::max(history.backoffs_end, after(memory.time, backoff));
    }
    const Duration hold =
        std::max({is_in(memory, HistoryMap::behavior) ? behavior.cooldown : Duration{},
                  is_in(memory, HistoryMap::context) ? behavior.target_cooldown : Duration{}, backoff});
    if (hold > Duration{}) {
        history.holds_end = std::max(history.holds_end, after(memory.time, hold));
    }
}

/// Whether it is a failure that backs the behavior off from this target.
bool is_failure_of(const Memory& memory, const CompiledBehavior& behavior, TargetId target) {
    return is_in(memory, HistoryMap::failure) && memory.behavior == behavior.index &&
           (behavior.retry_scope == RetryScope::behavior || memory.target == target);
}

/// Joins two entries of one stop.
void join(Memory& stop, const Memory& entry) {
    stop.maps |= entry.maps;
    stop.repeats = std::max(stop.repeats, entry.repeats);
}

/// Of an entry that is in one map.
std::pair<std::uint64_t, TargetId> entry_key(const Memory& entry) {
    return {std::uint64_t{entry.maps} << 32U | std::uint64_t{entry.type} << 16U | entry.behavior, entry.target};
}

/// Up to this many, comparing every pair is quicker than a sort.
constexpr std::size_t few_entries = 64;

/// It may say yes in error.
bool has_twins(std::span<const Memory> entries) {
    std::array<std::uint32_t, few_entries> hashes; // NOLINT(cppcoreguidelines-pro-type-member-init): filled below.
    unsigned twins = 0;
    for (std::size_t i = 0; i < entries.size(); ++i) {
        const auto [key, target] = entry_key(entries[i]);
        const std::uint32_t hash = hashes[i] = static_cast<std::uint32_t>(mix(key, target));
        for (std::size_t other = 0; other < i; ++other) {
            twins |= hashes[other] == hash ? 1U : 0U;
        }
    }
    return twins != 0;
}

/// Keeps the latest of each key, at the front.
std::span<Memory> without_twins(std::span<Memory> entries) {
    std::sort(entries.begin(), entries.end(), [](const Memory& a, const Memory& b) {
        return entry_key(a) != entry_key(b) ? entry_key(a) < entry_key(b) : a.time > b.time;
    });
    const auto has_same_key = [](const Memory& a, const Memory& b) { return entry_key(a) == entry_key(b); };
    return {entries.begin(), std::unique(entries.begin(), entries.end(), has_same_key)};
}

/// Makes one memory of the entries of each stop, at the front and the oldest first. Returns how many there are.
/// It packs best if the entries with the most keys come last, as in a state.
std::size_t merge_few(std::span<Memory> entries) {
    std::reverse(entries.begin(), entries.end());
    const auto first = entries.begin();
    auto end = first;
    for (const Memory entry : entries) {
        const auto stop = std::find_if(first, end, [&](const Memory& other) {
            return other.time == entry.time && (shared_keys(other, entry) & entry.maps) != 0;
        });
        if (stop != end) {
            join(*stop, entry);
        } else {
            *end++ = entry;
        }
    }
    std::sort(first, end, [](const Memory& a, const Memory& b) { return a.time < b.time; });
    return static_cast<std::size_t>(end - first);
}

/// The same for any number.
std::size_t merge_many(std::span<Memory> entries) {
    // A stop's context sorts first, as the only one of its entries with all the keys.
    std::sort(entries.begin(), entries.end(), [](const Memory& a, const Memory& b) {
        return std::tie(a.time, a.type, b.behavior, b.target, b.maps) <
               std::tie(b.time, b.type, a.behavior, a.target, a.maps);
    });
    std::size_t count = 0;
    for (const Memory entry : entries) {
        Memory* last = count != 0 ? &entries[count - 1] : nullptr;
        if (last != nullptr && last->time == entry.time && (shared_keys(*last, entry) & entry.maps) != 0) {
            join(*last, entry);
        } else {
            entries[count++] = entry;
        }
    }
    return count;
}

} // namespace

Memory memory_of(const Program& program, const History& history, const Run& run, StopReason reason, Time now) {
    const CompiledBehavior& behavior = program.behaviors[run.behavior];
    Memory memory{now, run.target, run.behavior, behavior.type, 0};
    if (behavior.enters_history(reason)) {
        memory.maps = stop_maps;
    }
    if (is_failure(reason) && behavior.first_retry > Duration{}) {
        memory.maps |= map_bit(HistoryMap::failure);
    }
    if (is_failure(reason) && behavior.last_retry > behavior.first_retry) {
        for (const Memory& older : history.memories) {
            if (is_failure_of(older, behavior, run.target) && elapsed(older.time, now) <= behavior.keep_failure) {
                memory.repeats = std::min(static_cast<std::uint8_t>(older.repeats + 1), HistoryEntry::most_repeats);
            }
        }
    }
    return memory;
}

void forget_failures(History& history, const CompiledBehavior& behavior, TargetId target) {
    bool is_any_empty = false;
    for (Memory& memory : history.memories) {
        if (is_failure_of(memory, behavior, target)) {
            memory.maps &= stop_maps;
            is_any_empty = is_any_empty || memory.maps == 0;
        }
    }
    if (is_any_empty) {
        std::erase_if(history.memories, [](const Memory& memory) { return memory.maps == 0; });
    }
}

Duration retention(const Program& program, const Memory& memory, HistoryMap map) {
    switch (map) {
    case HistoryMap::behavior:
        return program.behaviors[memory.behavior].keep_behavior;
    case HistoryMap::type:
        return program.keep_type[memory.type];
    case HistoryMap::context:
        return program.behaviors[memory.behavior].keep_context;
    default:
        return program.behaviors[memory.behavior].keep_failure;
    }
}

RECKON_FLATTEN void store(History& history, const Program& program, const Memory& memory) {
    if (memory.maps == 0) {
        return;
    }
    auto& memories = history.memories;
    auto kept = memories.begin();
    for (Memory older : memories) {
        older.maps &= static_cast<std::uint8_t>(~(shared_keys(older, memory) & memory.maps));
        *kept = older;
        kept += older.maps != 0 ? 1 : 0;
    }
    memories.erase(kept, memories.end());
    if (memories.size() == memories.capacity()) {
        // A server has thousands of these, so they grow by less than the usual doubling.
        memories.reserve(memories.size() + memories.size() / 16 + 1);
    }
    memories.push_back(memory);
    note_deadlines(history, program, memory);
}

RECKON_FLATTEN void drop_expired(History& history, const Program& program, Time now) noexcept {
    auto& memories = history.memories;
    auto kept = memories.begin();
    auto next = memories.begin();
    Duration soonest = forever;
    for (const Time young = after(now, -program.shortest_keep); next != memories.end() && next->time < young; ++next) {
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
    if (next != memories.end()) {
        history.next_expiry = std::min(history.next_expiry, after(next->time, program.shortest_keep));
    }
    memories.erase(kept, next);
}

History history_from(std::span<Memory> entries, const Program& program) {
    const std::size_t count =
        entries.size() <= few_entries && !has_twins(entries) ? merge_few(entries) : merge_many(without_twins(entries));
    History history{{entries.data(), entries.data() + count}};
    find_deadlines(history, program);
    return history;
}

RECKON_FLATTEN void find_deadlines(History& history, const Program& program) noexcept {
    history.next_expiry = History{}.next_expiry;
    history.holds_end = History{}.holds_end;
    history.backoffs_end = History{}.backoffs_end;
    for (const Memory& memory : history.memories) {
        note_deadlines(history, program, memory);
    }
}

std::optional<Time> last_time(const History& history, HistoryMap map, const Memory& key) noexcept {
    for (const Memory& memory : history.memories) {
        if ((shared_keys(memory, key) & memory.maps & map_bit(map)) != 0) {
            return memory.time;
        }
    }
    return std::nullopt;
}

} // namespace reckon::detail
