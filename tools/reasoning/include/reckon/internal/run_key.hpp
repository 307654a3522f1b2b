#pragma once

#include <reckon/definition.hpp>
#include <reckon/types/thought.hpp>

#include <algorithm>

// Following a run from one recorded think to the next, for the command's timeline and the inspector's.

namespace reckon::detail {

/// Identifies a run. Its number is not enough, because a replaced brain counts from 1 again. The behavior goes by
/// name, because the next think may have another definition.
struct RunKey {
    std::string_view behavior;
    std::optional<TargetId> target;
    std::uint64_t run = 0;

    bool operator==(const RunKey&) const = default;
};

inline RunKey run_key(const Definition& definition, const Decision& decision) {
    return {definition.name(decision.behavior), decision.target, decision.run};
}

inline bool has_run(const Definition& definition, const Decisions& decisions, const RunKey& run) {
    return std::ranges::any_of(decisions, [&](const Decision& each) { return run_key(definition, each) == run; });
}

/// Whether a run that began before this think goes on after it.
inline bool continues_run(const Definition& definition, const Thought& thought, const RunKey& run) {
    return has_run(definition, thought.active, run) && !has_run(definition, thought.started, run);
}

/// None if the think does not list the run as stopped.
inline std::optional<StopReason> stop_reason(const Definition& definition, const Thought& thought, const RunKey& run) {
    for (const Stop& stop : thought.stopped) {
        if (run_key(definition, stop.decision) == run) {
            return stop.reason;
        }
    }
    return std::nullopt;
}

} // namespace reckon::detail
