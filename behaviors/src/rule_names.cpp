#include <reckon/internal/rule_names.hpp>

#include <reckon/limits.hpp>

#include <algorithm>
#include <map>

namespace reckon::detail {

BehaviorsByName::BehaviorsByName(const DefinitionSpec& spec) {
    constexpr std::uint32_t every_step = ~std::uint32_t{0};
    static_assert(limits::steps <= 32);
    const auto add = [&](std::string_view name, NamedBehavior behavior) {
        std::vector<NamedBehavior>& known = behaviors_[name];
        if (known.empty()) {
            names_.push_back(name);
        }
        if (known.empty() || spec.behaviors[known.front().position].name != name) {
            known.push_back(behavior);
        }
    };
    for (std::uint32_t i = 0; i < spec.behaviors.size(); ++i) {
        add(spec.behaviors[i].name, {i, every_step});
    }
    for (std::uint32_t i = 0; i < spec.behaviors.size(); ++i) {
        const BehaviorSpec& behavior = spec.behaviors[i];
        if (!behavior.type.empty()) {
            add(behavior.type, {i, every_step});
        }
        for (std::size_t step = 0; step < std::min(behavior.steps.size(), limits::steps); ++step) {
            add(behavior.steps[step], {i, 1U << step});
        }
    }
}

std::span<const NamedBehavior> BehaviorsByName::find(std::string_view name) const {
    const auto found = behaviors_.find(name);
    return found != behaviors_.end() ? found->second : std::span<const NamedBehavior>{};
}

std::vector<NamedBehavior> BehaviorsByName::find_all(std::span<const std::string> names) const {
    std::map<std::uint32_t, std::uint32_t> steps_of;
    for (const std::string& name : names) {
        for (const NamedBehavior& behavior : find(name)) {
            steps_of[behavior.position] |= behavior.steps;
        }
    }
    std::vector<NamedBehavior> found;
    found.reserve(steps_of.size());
    for (const auto& [position, steps] : steps_of) {
        found.push_back({position, steps});
    }
    return found;
}

} // namespace reckon::detail
