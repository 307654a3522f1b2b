#pragma once

#include <reckon/internal/bytes.hpp>
#include <reckon/limits.hpp>
#include <reckon/types/state.hpp>

#include <type_traits>
#include <utility>

// The fields of a stored state, in order, stated once for reading and writing and for blobs and recordings.
//
// An `Io` has `reads`; a call operator for `std::uint64_t`, `Time`, `bool` and `float`; `word` for a small number up to
// a last one; `count` for a list's length; and `name<Kind>`. When it writes, what it is given is const.

namespace reckon::detail {

/// The kind of the names in `RunState::failing`.
struct GraceSubject;

/// Keeps a few bytes that repeat one long name from filling the memory.
class NameBudget {
public:
    void spend(std::string_view name) {
        spent_ += name.size();
        if (spent_ > std::size_t{64} << 20U) {
            bad_format("the names in a state add up to more than 64 MiB");
        }
    }

private:
    std::size_t spent_ = 0;
};

template <class Io, class Optional, class Each> void transfer_optional(Io& io, Optional& value, const Each& each) {
    bool is_set = value.has_value();
    io(is_set);
    if constexpr (Io::reads) {
        value = is_set ? Optional{std::in_place} : std::nullopt;
    }
    if (is_set) {
        each(*value);
    }
}

template <class Io, class Optional> void transfer_optional(Io& io, Optional& value) {
    transfer_optional(io, value, [&](auto& content) { io(content); });
}

/// A list that is read grows item by item, so a false count takes no memory, and reuses the items that it has.
template <class Io, class List, class Each> void transfer_list(Io& io, List& list, const Each& each) {
    std::size_t count = list.size();
    io.count(count);
    for (std::size_t i = 0; i < count; ++i) {
        if constexpr (Io::reads) {
            if (i == list.size()) {
                list.emplace_back();
            }
        }
        each(list[i]);
    }
    if constexpr (Io::reads) {
        list.resize(count);
    }
}

template <class Io, class Map, class Each> void transfer_map(Io& io, Map& map, const Each& each) {
    std::size_t count = map.size();
    io.count(count);
    if constexpr (Io::reads) {
        map.clear();
        for (; count > 0; --count) {
            std::pair<typename Map::key_type, typename Map::mapped_type> entry{};
            each(entry.first, entry.second);
            map.insert(std::move(entry));
        }
    } else {
        for (const auto& entry : map) {
            each(entry.first, entry.second);
        }
    }
}

/// An enumerator or a number from 0 to `last`, which is under 128.
template <class Io, class Value> void transfer_word(Io& io, Value& value, std::remove_const_t<Value> last) {
    auto word = static_cast<std::uint8_t>(value);
    io.word(word, static_cast<std::uint8_t>(last));
    if constexpr (Io::reads) {
        value = static_cast<Value>(word);
    }
}

template <class Io, class AnyChanges> void transfer_changes(Io& io, AnyChanges& changes) {
    transfer_map(io, changes.priorities, [&](auto& behavior, auto& priority) {
        io.template name<BehaviorKind>(behavior);
        io.template name<PriorityKind>(priority);
    });
    transfer_map(io, changes.weight_scales, [&](auto& behavior, auto& scale) {
        io.template name<BehaviorKind>(behavior);
        io(scale);
    });
    transfer_map(io, changes.exclusions, [&](auto& priorities, auto& excluded) {
        io.template name<PriorityKind>(priorities.first);
        io.template name<PriorityKind>(priorities.second);
        io(excluded);
    });
    transfer_map(io, changes.exclusive, [&](auto& priority, auto& exclusive) {
        io.template name<PriorityKind>(priority);
        io(exclusive);
    });
    transfer_optional(io, changes.max_active, [&](auto& count) { transfer_word(io, count, 127); });
}

/// A run's flags share one word with its step, so that steps and `grace` take no room where they are not used.
template <class Io, class Run> void transfer_progress(Io& io, Run& run) {
    static_assert(limits::steps <= 16);
    constexpr unsigned restored = 1;
    constexpr unsigned step_done = 2;
    constexpr unsigned failing = 4;
    constexpr unsigned per_step = 8;
    unsigned word = (run.restored ? restored : 0) | (run.step_done ? step_done : 0) |
                    (run.failing.empty() ? 0 : failing) | run.step * per_step;
    transfer_word(io, word, 127);
    if constexpr (Io::reads) {
        run.restored = (word & restored) != 0;
        run.step_done = (word & step_done) != 0;
        run.step = static_cast<std::uint8_t>(word / per_step);
        run.failing.clear();
    }
    if ((word & failing) != 0) {
        transfer_map(io, run.failing, [&](auto& subject, auto& since) {
            io.template name<GraceSubject>(subject);
            io(since);
        });
    }
}

template <class Io, class Sets> void transfer_sets(Io& io, Sets& sets) {
    transfer_list(io, sets, [&](auto& set) {
        // A set can be two bytes in a blob, and is sixteen times that in memory.
        if (&set - sets.data() == std::ptrdiff_t{limits::sets}) {
            bad_format("a state has more sets than the limit of 64");
        }
        io.template name<SetKind>(set);
    });
}

/// One word says which of the two follow, so that a bot without a kind takes no room for it.
template <class Io, class State> void transfer_clock_and_kind(Io& io, State& state, std::uint32_t version) {
    constexpr unsigned clock = 1;
    constexpr unsigned kind = 2;
    unsigned word = (state.clock ? clock : 0) | (state.kind.empty() ? 0 : kind);
    transfer_word(io, word, version >= 2 ? clock | kind : clock);
    if constexpr (Io::reads) {
        state.clock = (word & clock) != 0 ? std::optional{Time{}} : std::nullopt;
        state.kind.clear();
        state.sets_off.clear();
    }
    if (state.clock) {
        io(*state.clock);
    }
    if ((word & kind) != 0) {
        io.template name<BotKind>(state.kind);
        transfer_sets(io, state.sets_off);
    }
}

/// All but the bot's id, which a recording has elsewhere. What version 1 lacks is left as a new state has it.
template <class Io, class State> void transfer_state(Io& io, State& state, std::uint32_t version) {
    io(state.seed);
    io(state.runs_started);
    transfer_clock_and_kind(io, state, version);
    transfer_sets(io, state.sets);
    transfer_list(io, state.runs, [&](auto& run) {
        io.template name<BehaviorKind>(run.behavior);
        io.template name<TypeKind>(run.type);
        transfer_optional(io, run.target);
        io(run.run);
        io(run.started);
        transfer_optional(io, run.reported, [&](auto& reason) { transfer_word(io, reason, StopReason::failed); });
        if (version >= 2) {
            transfer_progress(io, run);
        }
    });
    transfer_list(io, state.history, [&](auto& entry) {
        transfer_word(io, entry.map, HistoryMap::failure);
        if (entry.map == HistoryMap::type) {
            io.template name<TypeKind>(entry.name);
        } else {
            io.template name<BehaviorKind>(entry.name);
        }
        transfer_optional(io, entry.target);
        io(entry.time);
        if (version >= 2 && entry.map == HistoryMap::failure) {
            transfer_word(io, entry.repeats, HistoryEntry::most_repeats);
        } else if constexpr (Io::reads) {
            entry.repeats = 0;
        }
    });
    transfer_list(io, state.waits, [&](auto& wait) {
        io.template name<BehaviorKind>(wait.behavior);
        transfer_optional(io, wait.target);
        io(wait.ready);
    });
    transfer_changes(io, state.changes);
    if (version >= 2) {
        transfer_list(io, state.pauses, [&](auto& pause) {
            io.template name<BehaviorKind>(pause.behavior);
            transfer_optional(io, pause.target);
            io(pause.time);
            io(pause.spent);
        });
    }
}

} // namespace reckon::detail
