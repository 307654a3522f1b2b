#include <reckon/internal/resolve.hpp>
#include <reckon/internal/text.hpp>

#include "lint/checks.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace reckon::detail {
namespace {

/// Why lifting the exclusion between two priorities changes nothing, and what to do. Empty if it does change something.
std::string why_no_effect(const Lint& lint, const Priorities& preset, const std::string& name,
                          const std::string& other) {
    const std::size_t higher = std::min(lint.priorities.position(name), lint.priorities.position(other));
    const std::size_t lower = std::max(lint.priorities.position(name), lint.priorities.position(other));
    const std::string pair = fmt::format("{} and {}", quote(lint.resolved.priorities[higher].name),
                                         quote(lint.resolved.priorities[lower].name));
    if (!preset.has(name) || !preset.has(other) || !preset.excludes(preset.position(name), preset.position(other))) {
        return fmt::format(": no preset makes {} exclude each other. Remove it", pair);
    }
    if (lint.priorities.excludes(higher, lower)) {
        return fmt::format(": an excludes also names {}, and beats it. Remove one of the two", pair);
    }
    if (lint.priorities.overrides(higher, lower) || lint.priorities.overrides(lower, higher)) {
        return fmt::format(": one of {} overrides the other, so they never run together. Change its overrides", pair);
    }
    if (lint.resolved.priorities[higher].exclusive == true) {
        const std::string priority = quote(lint.resolved.priorities[higher].name);
        return fmt::format(" while {} is exclusive. Set exclusive = false on {}{}, unless the host does so per bot",
                           priority, priority, lint.resolved.max_active == 1 ? " and raise max_active" : "");
    }
    if (lint.resolved.max_active == 1) {
        return " while max_active is 1. Raise max_active, unless the host does so per bot";
    }
    return {};
}

} // namespace

void check_allows(Lint& lint) {
    const auto& priorities = lint.written.priorities;
    if (std::all_of(priorities.begin(), priorities.end(),
                    [](const PrioritySpec& priority) { return priority.allows.empty(); })) {
        return;
    }
    const DefinitionSpec bare = resolve({.preset = lint.written.preset});
    const Priorities preset{bare};

    std::set<std::string> causes;
    for (const PrioritySpec& priority : priorities) {
        for (std::size_t i = 0; i < priority.allows.size(); ++i) {
            const std::string cause = why_no_effect(lint, preset, priority.name, priority.allows[i]);
            if (!cause.empty() && causes.insert(cause).second) {
                lint.warn(WarningKind::allows_no_effect, {"priorities", priority.name, "allows", i},
                          fmt::format("priority {} allows {}, which has no effect{}", quote(priority.name),
                                      quote(priority.allows[i]), cause));
            }
        }
    }
}

} // namespace reckon::detail
