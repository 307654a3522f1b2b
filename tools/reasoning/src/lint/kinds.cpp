#include <reckon/internal/text.hpp>

#include "lint/checks.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <unordered_set>

namespace reckon::detail {

void check_kinds(Lint& lint) {
    std::unordered_set<std::string_view> bases;
    std::unordered_set<std::string_view> sets_of_kinds;
    for (const KindSpec& kind : lint.written.kinds) {
        bases.insert(kind.extends.begin(), kind.extends.end());
        sets_of_kinds.insert(kind.sets.begin(), kind.sets.end());
    }
    for (const KindSpec& kind : lint.resolved.kinds) {
        const std::unordered_set<std::string_view> own{kind.sets.begin(), kind.sets.end()};
        // A set that no kind names is the host's to turn on.
        const auto may_be_on = [&](const std::string& set) {
            return own.contains(set) || !sets_of_kinds.contains(set);
        };
        const auto may_run = [&](const BehaviorSpec& behavior) {
            const auto weight = kind.weights.find(behavior.name);
            return (behavior.set.empty() || std::ranges::any_of(behavior.set, may_be_on)) &&
                   (weight != kind.weights.end() ? weight->second : behavior.weight) > 0;
        };
        if (!bases.contains(kind.name) && std::ranges::none_of(lint.resolved.behaviors, may_run)) {
            lint.warn(WarningKind::idle_kind, {"kinds", kind.name},
                      fmt::format("kind {} has nothing to do: each behavior is in the sets of other kinds, or has a "
                                  "weight of 0. Give it a set or a weight",
                                  quote(kind.name)));
        }
    }
}

} // namespace reckon::detail
