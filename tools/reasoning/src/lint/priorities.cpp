#include "lint/priorities.hpp"

namespace reckon::detail {

Priorities::Priorities(const DefinitionSpec& resolved)
    : spec_(&resolved), excludes_(resolved.priorities.size()), overrides_(resolved.priorities.size()) {
    const std::size_t count = resolved.priorities.size();
    for (std::size_t priority = 0; priority < count; ++priority) {
        positions_.emplace(resolved.priorities[priority].name, priority);
    }
    for (std::size_t priority = 0; priority < count; ++priority) {
        for (const std::string& name : resolved.priorities[priority].excludes) {
            excludes_[priority].set(position(name));
        }
        for (const std::string& name : resolved.priorities[priority].overrides.value_or(std::vector<std::string>{})) {
            overrides_[priority].set(position(name));
        }
    }
    for (const BehaviorSpec& behavior : resolved.behaviors) {
        populated_.set(position(behavior.priority));
    }

    // What a priority shuts out depends on what its overriders do, so repeat until nothing is added.
    shuts_out_ = overrides_;
    for (std::vector<Set> before; before != shuts_out_;) {
        before = shuts_out_;
        for (std::size_t priority = 0; priority < count; ++priority) {
            for (std::size_t other = priority + 1; other < count; ++other) {
                shuts_out_[priority][other] = shuts_out(priority, other) || blocks_by_rank(priority, other);
            }
        }
    }
}

bool Priorities::blocks_once_admitted(std::size_t priority, std::size_t other) const {
    return spec_->max_active == 1 || spec_->priorities[priority].exclusive == true || excludes(priority, other);
}

/// Either `priority` is admitted and blocks the lower `other`, or whatever keeps it out keeps `other` out too.
bool Priorities::blocks_by_rank(std::size_t priority, std::size_t other) const {
    if (!blocks_once_admitted(priority, other)) {
        return false;
    }
    for (std::size_t third = 0; third < excludes_.size(); ++third) {
        const bool frees_by_override = overrides(third, priority) && !shuts_out(third, other);
        const bool frees_by_exclusion =
            third < priority && excludes(third, priority) && !blocks_once_admitted(third, other);
        if (populated_[third] && (frees_by_override || frees_by_exclusion)) {
            return false;
        }
    }
    return true;
}

} // namespace reckon::detail
