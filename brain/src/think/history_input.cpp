#include "think/history_input.hpp"

#include "state/history.hpp"

#include <algorithm>

namespace reckon::detail {
namespace {

/// The age of the youngest entry of `map` that matches.
template <class Matches>
Duration youngest(const ThinkContext& context, const StopKey& key, HistoryMap map, Duration reach,
                  const Matches& matches) {
    Duration found = forever;
    context.visit_records(key, reach, [&](const StopRecord& record, Duration age) {
        // The brain is cleaned only when the think commits, so it may hold entries that have just expired.
        if (matches(record) && is_in(record, map) && age <= retention(context.program, record, map)) {
            found = age;
        }
        return found == forever;
    });
    return found;
}

/// Whether a decision that `matches(behavior, target)` runs, as a candidate of `reader` sees it.
template <class Matches>
bool is_any_running(const ThinkContext& context, const CompiledBehavior& reader, bool running, const Matches& matches) {
    const auto runs = [&](const Running& entry) { return matches(*entry.behavior, entry.run->target); };
    const auto starts_above = [&](const Starting& entry) {
        return entry.priority < context.policy.priority_of[reader.index] && matches(*entry.behavior, entry.target);
    };
    return std::any_of(context.running.begin(), context.running.end(), runs) ||
           (!running && std::any_of(context.starting.begin(), context.starting.end(), starts_above));
}

Duration since_target(const ThinkContext& context, const CompiledBehavior& reader, bool running,
                      std::optional<std::uint32_t> type, TargetId target, Duration reach) {
    const auto matches = [&](const CompiledBehavior& behavior, TargetId on) {
        return on == target && behavior.group && (!type || behavior.type == *type);
    };
    if (is_any_running(context, reader, running, matches)) {
        return {};
    }
    return youngest(
        context, {StopKey::By::target, 0, target}, HistoryMap::context, reach,
        [&](const StopRecord& record) { return matches(context.behaviors[record.behavior], record.target); });
}

/// The time since a stop that `matches(behavior, type, target)`. Another candidate that runs could stop at any moment,
/// so it is 0 s ago if that stop would be remembered. One of the reader's own type in another priority need not be
/// interrupted for the reader to start: it would go on beside it until it is done.
template <class Matches>
Duration since_stop(const ThinkContext& context, const CompiledBehavior& reader, bool running, const StopKey& key,
                    HistoryMap map, Duration reach, const Matches& matches) {
    const auto would_match = [&](const CompiledBehavior& behavior, TargetId target) {
        const bool is_beside = map == HistoryMap::type && behavior.type == reader.type &&
                               context.policy.priority_of[behavior.index] != context.policy.priority_of[reader.index];
        return matches(behavior.index, behavior.type, target) &&
               (behavior.enters_history(StopReason::interrupted) ||
                (is_beside && behavior.enters_history(StopReason::done))) &&
               (!running || &behavior != &reader);
    };
    if (is_any_running(context, reader, running, would_match)) {
        return {};
    }
    return youngest(context, key, map, reach,
                    [&](const StopRecord& record) { return matches(record.behavior, record.type, record.target); });
}

} // namespace

Duration read_history(const ThinkContext& context, const CompiledConsideration& consideration,
                      const CompiledBehavior& behavior, TargetId target, bool running, Duration reach) {
    const auto& of = consideration.of;
    if (consideration.source == Source::since_target) {
        return since_target(context, behavior, running, of, target, reach);
    }
    if (consideration.source == Source::runtime) {
        const Running* entry = of || running ? context.running_of(of ? *of : behavior.index) : nullptr;
        return entry != nullptr ? elapsed(entry->run->started, context.now) : Duration{};
    }
    if (running && !of) {
        return forever;
    }
    if (consideration.source == Source::since_type) {
        const std::size_t wanted = of ? *of : behavior.type;
        return since_stop(context, behavior, running, {StopKey::By::type, static_cast<std::uint16_t>(wanted)},
                          HistoryMap::type, reach,
                          [&](std::size_t /*index*/, std::size_t type, TargetId /*on*/) { return type == wanted; });
    }
    const std::size_t subject = of ? *of : behavior.index;
    if (consideration.source == Source::since_behavior) {
        return since_stop(context, behavior, running, {StopKey::By::behavior, static_cast<std::uint16_t>(subject)},
                          HistoryMap::behavior, reach,
                          [&](std::size_t index, std::size_t /*type*/, TargetId /*on*/) { return index == subject; });
    }
    const TargetId wanted_target = context.behaviors[subject].group ? target : 0;
    return since_stop(
        context, behavior, running, {StopKey::By::context, static_cast<std::uint16_t>(subject), wanted_target},
        HistoryMap::context, reach,
        [&](std::size_t index, std::size_t /*type*/, TargetId on) { return index == subject && on == wanted_target; });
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
