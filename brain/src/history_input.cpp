#include "brain/src/history_input.hpp"

#include "brain/src/history.hpp"

#include <algorithm>

namespace reckon::detail {
namespace {

/// The age of the youngest entry of `map` that matches.
template <class Matches>
Duration youngest(const Moment& moment, HistoryMap map, Duration reach, const Matches& matches) {
    Duration found = forever;
    moment.visit_memories(reach, [&](const Memory& memory, Duration age) {
        // The brain is cleaned only when the think commits, so it may hold entries that have just expired.
        if (matches(memory) && is_in(memory, map) && age <= retention(moment.program, memory, map)) {
            found = age;
        }
        return found == forever;
    });
    return found;
}

Duration since_target(const Moment& moment, std::optional<std::uint32_t> type, TargetId target, Duration reach) {
    const auto counts = [&](const CompiledBehavior& behavior) {
        return behavior.group && (!type || behavior.type == *type);
    };
    for (const Running& entry : moment.running) {
        if (entry.run->target == target && counts(*entry.behavior)) {
            return Duration{};
        }
    }
    return youngest(moment, HistoryMap::context, reach, [&](const Memory& memory) {
        return memory.target == target && counts(moment.program.behaviors[memory.behavior]);
    });
}

} // namespace

Duration read_history(const Moment& moment, const CompiledConsideration& consideration,
                      const CompiledBehavior& behavior, TargetId target, bool running, Duration reach) {
    const auto& of = consideration.of;
    if (consideration.source == Source::since_target) {
        return since_target(moment, of, target, reach);
    }
    if (consideration.source == Source::runtime) {
        const Running* entry = of || running ? moment.running_of(of ? *of : behavior.index) : nullptr;
        return entry != nullptr ? elapsed(entry->run->started, moment.now) : Duration{};
    }
    if (running && !of) {
        return forever;
    }
    if (consideration.source == Source::since_type) {
        const std::size_t type = of ? *of : behavior.type;
        return youngest(moment, HistoryMap::type, reach, [&](const Memory& memory) { return memory.type == type; });
    }
    const std::size_t subject = of ? *of : behavior.index;
    if (consideration.source == Source::since_behavior) {
        return youngest(moment, HistoryMap::behavior, reach,
                        [&](const Memory& memory) { return memory.behavior == subject; });
    }
    const TargetId context = moment.program.behaviors[subject].group ? target : 0;
    return youngest(moment, HistoryMap::context, reach,
                    [&](const Memory& memory) { return memory.behavior == subject && memory.target == context; });
}

float history_value(const CompiledConsideration& consideration, Duration duration) {
    const auto [from, to] = consideration.durations;
    if (consideration.is_gate) {
        return from <= duration && duration <= to ? 1 : 0;
    }
    const Duration within = std::clamp(duration, std::min(from, to), std::max(from, to));
    return static_cast<float>(static_cast<double>((within - from).count()) / static_cast<double>((to - from).count()));
}

} // namespace reckon::detail
