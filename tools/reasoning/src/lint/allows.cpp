#include <reckon/internal/resolve.hpp>
#include <reckon/internal/text.hpp>

#include "lint/checks.hpp"

#include <algorithm>
#include <set>

namespace reckon::detail {
namespace {

/// Why lifting the exclusion between two levels changes nothing, and what to do. Empty if it does change something.
std::string why_moot(const Lint& lint, const Levels& preset, const std::string& name, const std::string& other) {
    const std::size_t higher = std::min(lint.levels.position(name), lint.levels.position(other));
    const std::size_t lower = std::max(lint.levels.position(name), lint.levels.position(other));
    const std::string pair =
        quote(lint.resolved.priorities[higher].name) + " and " + quote(lint.resolved.priorities[lower].name);
    if (!preset.has(name) || !preset.has(other) || !preset.excludes(preset.position(name), preset.position(other))) {
        return ": no preset makes " + pair + " exclude each other. Remove it";
    }
    if (lint.levels.excludes(higher, lower)) {
        return ": an excludes also names " + pair + ", and beats it. Remove one of the two";
    }
    if (lint.levels.overrides(higher, lower) || lint.levels.overrides(lower, higher)) {
        return ": one of " + pair + " overrides the other, so they never run together. Change its overrides";
    }
    if (lint.resolved.priorities[higher].exclusive == true) {
        const std::string level = quote(lint.resolved.priorities[higher].name);
        return " while " + level + " is exclusive. Set exclusive = false on " + level +
               (lint.resolved.max_active == 1 ? " and raise max_active" : "") + ", unless the host does so per bot";
    }
    if (lint.resolved.max_active == 1) {
        return " while max_active is 1. Raise max_active, unless the host does so per bot";
    }
    return {};
}

} // namespace

void check_allows(Lint& lint) {
    const auto& levels = lint.written.priorities;
    if (std::all_of(levels.begin(), levels.end(), [](const PrioritySpec& level) { return level.allows.empty(); })) {
        return;
    }
    const DefinitionSpec bare = resolve({.preset = lint.written.preset});
    const Levels preset{bare};

    std::set<std::string> causes;
    for (const PrioritySpec& level : levels) {
        for (std::size_t i = 0; i < level.allows.size(); ++i) {
            const std::string cause = why_moot(lint, preset, level.name, level.allows[i]);
            if (!cause.empty() && causes.insert(cause).second) {
                lint.warn(WarningKind::allows_no_effect, {"priorities", level.name, "allows", i},
                          "priority " + quote(level.name) + " allows " + quote(level.allows[i]) +
                              ", which has no effect" + cause);
            }
        }
    }
}

} // namespace reckon::detail
