#include "brain/src/history_input.hpp"

#include "brain/src/history.hpp"

#include <algorithm>

namespace reckon::detail {
namespace {

/// The age of the youngest entry of `map` that matches.
template <class Matches> Duration youngest(const Moment& moment, HistoryMap map, const Matches& matches) {
    Duration least = forever;
    moment.for_each_memory([&](const Memory& memory) {
        if (is_in(memory, map) && matches(memory)) {
            // The brain is cleaned only when the think commits, so it may hold entries that have just expired.
            const Duration age = elapsed(memory.time, moment.now);
            least = age > retention(moment.program, memory, map) ? least : std::min(least, age);
        }
    });
    return least;
}

Duration since_target(const Moment& moment, std::optional<std::uint32_t> type, TargetId target) {
    const auto matches = [&](std::size_t index, TargetId other) {
        const CompiledBehavior& behavior = moment.program.behaviors[index];
        return other == target && behavior.group && (!type || behavior.type == *type);
    };
    for (const Running& entry : moment.running) {
        if (matches(entry.run.behavior, entry.run.target)) {
            return Duration{};
        }
    }
    return youngest(moment, HistoryMap::context,
                    [&](const Memory& memory) { return matches(memory.behavior, memory.target); });
}

} // namespace

Duration read_history(const Moment& moment, const CompiledConsideration& consideration, std::size_t behavior,
                      TargetId target, bool running) {
    const auto& of = consideration.of;
    if (consideration.source == Source::since_target) {
        return since_target(moment, of, target);
    }
    if (consideration.source == Source::runtime) {
        const Running* entry = of || running ? moment.running_of(of ? *of : behavior) : nullptr;
        return entry != nullptr ? elapsed(entry->run.started, moment.now) : Duration{};
    }
    if (running && !of) {
        return forever;
    }
    if (consideration.source == Source::since_type) {
        const std::size_t type = of ? *of : moment.program.behaviors[behavior].type;
        return youngest(moment, HistoryMap::type, [&](const Memory& memory) { return memory.type == type; });
    }
    const std::size_t subject = of ? *of : behavior;
    if (consideration.source == Source::since_behavior) {
        return youngest(moment, HistoryMap::behavior, [&](const Memory& memory) { return memory.behavior == subject; });
    }
    const TargetId context = moment.program.behaviors[subject].group ? target : 0;
    return youngest(moment, HistoryMap::context,
                    [&](const Memory& memory) { return memory.behavior == subject && memory.target == context; });
}

} // namespace reckon::detail
