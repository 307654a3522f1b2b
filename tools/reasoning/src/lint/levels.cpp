#include "lint/levels.hpp"

namespace reckon::detail {

Levels::Levels(const DefinitionSpec& resolved)
    : spec_(&resolved), excludes_(resolved.priorities.size()), overrides_(resolved.priorities.size()) {
    const std::size_t count = resolved.priorities.size();
    for (std::size_t level = 0; level < count; ++level) {
        positions_.emplace(resolved.priorities[level].name, level);
    }
    for (std::size_t level = 0; level < count; ++level) {
        for (const std::string& name : resolved.priorities[level].excludes) {
            excludes_[level].set(position(name));
        }
        for (const std::string& name : resolved.priorities[level].overrides.value_or(std::vector<std::string>{})) {
            overrides_[level].set(position(name));
        }
    }
    for (const BehaviorSpec& behavior : resolved.behaviors) {
        populated_.set(position(behavior.priority));
    }

    // What a level shuts out depends on what its overriders do, so repeat until nothing is added.
    shuts_out_ = overrides_;
    for (std::vector<Set> before; before != shuts_out_;) {
        before = shuts_out_;
        for (std::size_t level = 0; level < count; ++level) {
            for (std::size_t other = level + 1; other < count; ++other) {
                shuts_out_[level][other] = shuts_out(level, other) || blocks_by_rank(level, other);
            }
        }
    }
}

bool Levels::blocks_once_admitted(std::size_t level, std::size_t other) const {
    return spec_->max_active == 1 || spec_->priorities[level].exclusive == true || excludes(level, other);
}

/// Either `level` is admitted and blocks the lower `other`, or whatever keeps it out keeps `other` out too.
bool Levels::blocks_by_rank(std::size_t level, std::size_t other) const {
    if (!blocks_once_admitted(level, other)) {
        return false;
    }
    for (std::size_t third = 0; third < excludes_.size(); ++third) {
        const bool frees_by_override = overrides(third, level) && !shuts_out(third, other);
        const bool frees_by_exclusion = third < level && excludes(third, level) && !blocks_once_admitted(third, other);
        if (populated_[third] && (frees_by_override || frees_by_exclusion)) {
            return false;
        }
    }
    return true;
}

} // namespace reckon::detail
