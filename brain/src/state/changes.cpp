#include "state/changes.hpp"

#include <reckon/brain.hpp>

#include "handle_error.hpp"
#include "state/set_aside.hpp"
#include "think/think_context.hpp"

#include <algorithm>

namespace reckon {
namespace detail {
namespace {

bool has_same_rules(const Policy& own, const Policy& usual) {
    const auto same_priority = [](const Priority& first, const Priority& second) {
        return first.excludes == second.excludes && first.exclusive == second.exclusive;
    };
    return own.max_active == usual.max_active && own.scales.empty() &&
           (own.placement == usual.placement || own.placement->priority_of == usual.placement->priority_of) &&
           std::equal(own.priorities.begin(), own.priorities.end(), usual.priorities.begin(), same_priority);
}

} // namespace

bool has_changes(const BrainData& brain) noexcept {
    return brain.policy && brain.policy.get() != &brain.definition->program().policy_for(brain.policy->kind);
}

void share_policy(BrainData& brain, std::optional<std::size_t> kind) {
    // The brain's definition keeps it alive, so it needs no count of its own.
    brain.policy = {std::shared_ptr<const Policy>{},
                    kind ? &brain.definition->program().kind_policies[*kind] : nullptr};
    sort_runs(brain);
}

Changes changes_of(const BrainData& brain) {
    Changes changes;
    if (!has_changes(brain)) {
        return changes;
    }
    const Policy& own = *brain.policy;
    const Policy& usual = brain.definition->program().policy;
    const DefinitionSpec& spec = brain.definition->resolved();
    for (std::size_t i = 0; own.placement != usual.placement && i < spec.behaviors.size(); ++i) {
        if (own.priority_of[i] != usual.priority_of[i]) {
            changes.priorities[spec.behaviors[i].name] = spec.priorities[own.priority_of[i]].name;
        }
    }
    for (const WeightScale& scale : own.scales) {
        changes.weight_scales[spec.behaviors[scale.behavior].name] = scale.scale;
    }
    for (std::size_t i = 0; i < spec.priorities.size(); ++i) {
        if (own.priorities[i].exclusive != usual.priorities[i].exclusive) {
            changes.exclusive[spec.priorities[i].name] = own.priorities[i].exclusive;
        }
        for (std::size_t j = 0; j < i; ++j) {
            if (has(own.priorities[i].excludes ^ usual.priorities[i].excludes, j)) {
                changes.exclusions[std::minmax(spec.priorities[i].name, spec.priorities[j].name)] =
                    has(own.priorities[i].excludes, j);
            }
        }
    }
    if (own.max_active != usual.max_active) {
        changes.max_active = static_cast<std::uint32_t>(own.max_active);
    }
    return changes;
}

void adopt(BrainData& brain, Policy policy) {
    const Program& program = brain.definition->program();
    if (has_same_rules(policy, program.policy)) {
        share_policy(brain, policy.kind);
        return;
    }
    brain.policy = std::make_shared<const Policy>(std::move(policy));
    sort_runs(brain);
}

void sort_runs(BrainData& brain) {
    const std::span<Run> runs = brain.runs.all();
    if (runs.size() < 2) {
        return; // A stable sort would still allocate.
    }
    const Policy& policy = policy_of(brain);
    const auto order = [&](const Run& run) {
        return run.reported ? limits::priorities : policy.priority_of[run.behavior];
    };
    std::stable_sort(runs.begin(), runs.end(), [&](const Run& a, const Run& b) { return order(a) < order(b); });
}

} // namespace detail

namespace {

/// The host's new word on a rule replaces one that an edit had set aside.
template <class Map, class Key> void overrule(detail::BrainData& brain, Map Changes::*rules, const Key& key_of) {
    if (const detail::SetAside* aside = brain.extras.set_aside();
        aside != nullptr && (aside->changes.*rules).contains(key_of())) {
        detail::edit_set_aside(brain, [&](detail::SetAside& edited) { (edited.changes.*rules).erase(key_of()); });
    }
}

/// Changes a brain's policy, unless it is already as wanted: a host may well repeat a change every tick.
template <class Edit> Result<> change(detail::BrainData& brain, bool is_so, const Edit& edit) {
    if (!is_so) {
        detail::Policy policy = detail::policy_of(brain);
        edit(policy);
        detail::adopt(brain, std::move(policy));
    }
    return {};
}

} // namespace

Result<> Brain::set_priority(BehaviorId behavior, PriorityId priority) {
    const auto index = definition()->index(behavior);
    const auto priority_index = definition()->index(priority);
    if (!index || !priority_index) {
        return index ? detail::handle_error(*definition(), priority, "priority")
                     : detail::handle_error(*definition(), behavior, "behavior");
    }
    overrule(data_, &Changes::priorities, [&] { return std::string{definition()->name(behavior)}; });
    return change(data_, this->priority(behavior) == priority,
                  [&, index = *index, priority_index = *priority_index](detail::Policy& policy) {
                      std::vector<std::uint8_t> priority_of = policy.placement->priority_of;
                      priority_of[index] = static_cast<std::uint8_t>(priority_index);
                      detail::place(policy, std::move(priority_of), definition()->program());
                  });
}

Result<> Brain::set_exclusion(PriorityId first, PriorityId second, bool excluded) {
    const auto a = definition()->index(first);
    const auto b = definition()->index(second);
    if (!a || !b) {
        return detail::handle_error(*definition(), a ? second : first, "priority");
    }
    if (first == second) {
        return Error{"priority " + detail::quote(definition()->name(first)) + " cannot exclude itself"};
    }
    overrule(data_, &Changes::exclusions, [&]() -> std::pair<std::string, std::string> {
        const auto [lower, higher] = std::minmax({definition()->name(first), definition()->name(second)});
        return {std::string{lower}, std::string{higher}};
    });
    return change(data_, excludes(first, second) == excluded, [a = *a, b = *b, excluded](detail::Policy& policy) {
        detail::set_exclusion(policy, a, b, excluded);
    });
}

Result<> Brain::set_exclusive(PriorityId priority, bool exclusive) {
    const auto priority_index = definition()->index(priority);
    if (!priority_index) {
        return detail::handle_error(*definition(), priority, "priority");
    }
    overrule(data_, &Changes::exclusive, [&] { return std::string{definition()->name(priority)}; });
    return change(data_, is_exclusive(priority) == exclusive,
                  [priority_index = *priority_index, exclusive](detail::Policy& policy) {
                      policy.priorities[priority_index].exclusive = exclusive;
                  });
}

Result<> Brain::set_max_active(std::size_t count) {
    if (count < 1 || count > limits::active) {
        return Error{"max_active is " + std::to_string(count) + "; it must be 1 to " + std::to_string(limits::active)};
    }
    if (const detail::SetAside* aside = data_.extras.set_aside(); aside != nullptr && aside->changes.max_active) {
        detail::edit_set_aside(data_, [](detail::SetAside& edited) { edited.changes.max_active.reset(); });
    }
    return change(data_, max_active() == count, [&](detail::Policy& policy) { policy.max_active = count; });
}

Result<> Brain::set_weight_scale(BehaviorId behavior, float scale) {
    const auto index = definition()->index(behavior);
    if (!index) {
        return detail::handle_error(*definition(), behavior, "behavior");
    }
    if (const bool in_range = scale >= 0 && scale <= limits::weight; !in_range) {
        return Error{"the weight scale of " + detail::quote(definition()->name(behavior)) + " is " +
                     detail::number_text(scale) + "; it must be 0 to 1e6"};
    }
    scale = detail::snap_to_zero(scale);
    overrule(data_, &Changes::weight_scales, [&] { return std::string{definition()->name(behavior)}; });
    return change(data_, weight_scale(behavior) == scale, [&, index = *index](detail::Policy& policy) {
        detail::set_scale(policy, index, scale, definition()->program());
    });
}

void Brain::clear_changes() {
    detail::share_policy(data_, detail::policy_of(data_).kind);
    detail::edit_set_aside(data_, [](detail::SetAside& aside) { aside.changes = {}; });
}

PriorityId Brain::priority(BehaviorId behavior) const noexcept {
    const auto index = definition()->index(behavior);
    return index ? definition()->priorities()[detail::policy_of(data_).priority_of[*index]] : PriorityId{};
}

bool Brain::excludes(PriorityId first, PriorityId second) const noexcept {
    const auto a = definition()->index(first);
    const auto b = definition()->index(second);
    return a && b && detail::has(detail::policy_of(data_).priorities[*a].excludes, *b);
}

bool Brain::is_exclusive(PriorityId priority) const noexcept {
    const auto priority_index = definition()->index(priority);
    return priority_index && detail::policy_of(data_).priorities[*priority_index].exclusive;
}

std::size_t Brain::max_active() const noexcept {
    return detail::policy_of(data_).max_active;
}

float Brain::weight_scale(BehaviorId behavior) const noexcept {
    const auto index = definition()->index(behavior);
    const detail::WeightScale* scale = index ? detail::policy_of(data_).scale_of(*index) : nullptr;
    return scale != nullptr ? scale->scale : 1;
}

} // namespace reckon
