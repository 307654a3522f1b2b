#include <reckon/internal/resolve.hpp>

#include <reckon/internal/defaults.hpp>
#include <reckon/internal/preset.hpp>
#include <reckon/internal/source.hpp>

#include <algorithm>
#include <numeric>
#include <string>
#include <unordered_map>

namespace reckon::detail {
namespace {

constexpr float default_cutoff = 0.5F;

std::vector<PrioritySpec> resolve_priorities(const DefinitionSpec& spec) {
    const std::vector<MergedPriority> merged = merge_priorities(spec);
    std::vector<std::size_t> order(merged.size());
    std::iota(order.begin(), order.end(), std::size_t{0});
    std::sort(order.begin(), order.end(),
              [&](std::size_t a, std::size_t b) { return merged[a].rank > merged[b].rank; });
    const auto names_of = [&](std::uint64_t bits) {
        std::vector<std::string> names;
        for (const std::size_t position : order) {
            if ((bits & priority_bit(position)) != 0) {
                names.emplace_back(merged[position].name);
            }
        }
        return names;
    };
    std::vector<PrioritySpec> priorities;
    for (const std::size_t position : order) {
        const MergedPriority& one = merged[position];
        PrioritySpec& priority = priorities.emplace_back(one.declared != nullptr ? *one.declared : PrioritySpec{});
        priority.name = one.name;
        priority.rank = one.rank;
        priority.excludes = names_of(one.excludes);
        priority.allows.clear();
        priority.overrides = names_of(one.overrides);
        priority.overrides_all = false;
        priority.exclusive = one.exclusive;
        priority.cutoff = priority.cutoff.value_or(default_cutoff);
    }
    return priorities;
}

using InputRanges = std::unordered_map<std::string_view, Range>;

InputRanges ranges_of(const std::vector<InputSpec>& inputs) {
    InputRanges ranges;
    for (const InputSpec& input : inputs) {
        ranges.emplace(input.name, input.range);
    }
    return ranges;
}

/// Writes out the considerations of a spec's behaviors.
class ConsiderationResolver {
public:
    explicit ConsiderationResolver(const DefinitionSpec& spec) : own_(ranges_of(spec.inputs)) {
        for (const GroupSpec& group : spec.groups) {
            groups_.emplace(group.name, ranges_of(group.inputs));
        }
        for (const SharedConsideration& shared : spec.considerations) {
            shared_.emplace(shared.key, &shared.consideration);
        }
    }

    void resolve(Consideration& consideration, std::string_view group) const {
        if (!consideration.use.empty()) {
            consideration = copy_for(consideration);
        }
        auto* curve = std::get_if<Curve>(&consideration.rule);
        const auto input = parse_input(consideration.input);
        if (curve != nullptr && input && std::holds_alternative<std::monostate>(curve->range)) {
            curve->range = (input->source == Source::own ? own_ : groups_.at(group)).at(input->name);
        }
    }

private:
    [[nodiscard]] Consideration copy_for(const Consideration& use) const {
        Consideration copy = *shared_.at(use.use);
        if (copy.name.empty()) {
            copy.name = use.use;
        }
        if (!use.note.empty()) {
            copy.note = use.note;
        }
        return copy;
    }

    InputRanges own_;
    std::unordered_map<std::string_view, InputRanges> groups_;
    std::unordered_map<std::string_view, const Consideration*> shared_;
};

void fill_defaults(BehaviorSpec& behavior, const DefinitionSpec& resolved) {
    if (behavior.type.empty()) {
        behavior.type = behavior.name;
    }
    if (behavior.priority.empty()) {
        behavior.priority = resolved.priorities.front().name;
    }
    behavior.momentum = behavior.momentum ? behavior.momentum : resolved.momentum;
    behavior.min_score = behavior.min_score.value_or(resolved.min_score.value_or(default_min_score));
    behavior.backoff = behavior.backoff.value_or(resolved.backoff);
    behavior.refund_cooldown = behavior.refund_cooldown.value_or(resolved.refund_cooldown);
    if (!behavior.history_on) {
        behavior.history_on = {StopReason::done, StopReason::failed, StopReason::timed_out, StopReason::target_lost,
                               StopReason::interrupted};
    }
}

void fill_ranges(std::vector<InputSpec>& inputs) {
    for (InputSpec& input : inputs) {
        input.range = input.range.empty() ? Range{} : input.range;
    }
}

} // namespace

DefinitionSpec resolve(const DefinitionSpec& spec) {
    DefinitionSpec resolved = spec;
    resolved.preset = Preset::none;
    resolved.priorities = resolve_priorities(spec);
    fill_ranges(resolved.inputs);
    for (GroupSpec& group : resolved.groups) {
        fill_ranges(group.inputs);
    }
    const ConsiderationResolver considerations{spec};
    for (BehaviorSpec& behavior : resolved.behaviors) {
        fill_defaults(behavior, resolved);
        for (Consideration& consideration : behavior.considerations) {
            considerations.resolve(consideration, behavior.targets);
        }
    }
    return resolved;
}

} // namespace reckon::detail
