#include <reckon/internal/resolve.hpp>

#include <reckon/internal/defaults.hpp>
#include <reckon/internal/inheritance.hpp>
#include <reckon/internal/preset.hpp>
#include <reckon/internal/source.hpp>
#include <reckon/internal/typed_input.hpp>
#include <reckon/limits.hpp>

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

using InputsByName = std::unordered_map<std::string_view, const InputSpec*>;

InputsByName by_name(const std::vector<InputSpec>& inputs) {
    InputsByName found;
    for (const InputSpec& input : inputs) {
        found.emplace(input.name, &input);
    }
    return found;
}

/// Writes out the considerations of a spec's behaviors.
class ConsiderationResolver {
public:
    explicit ConsiderationResolver(const DefinitionSpec& spec) : own_(by_name(spec.inputs)) {
        for (const GroupSpec& group : spec.groups) {
            groups_.emplace(group.name, by_name(group.inputs));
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
            const InputSpec& read = *(input->source == Source::own ? own_ : groups_.at(group)).at(input->name);
            if (read.type == InputType::duration) {
                curve->range = TimeRange{Value{read.range.from}.duration(), Value{read.range.to}.duration()};
            } else {
                curve->range = read.range;
            }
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

    InputsByName own_;
    std::unordered_map<std::string_view, InputsByName> groups_;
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

void fill_longest_durations(BehaviorSpec& behavior, const InputsByName& inputs, const DefinitionSpec& written) {
    for (const auto& [timing, input] : behavior.duration_inputs) {
        behavior.duration(timing) = needs_range(timing) ? longest_of(*inputs.at(input), written) : limits::duration;
    }
}

void fill_ranges(std::vector<InputSpec>& inputs) {
    for (InputSpec& input : inputs) {
        input.range = input.range.empty() ? Range{} : input.range;
    }
}

} // namespace

DefinitionSpec resolve(const DefinitionSpec& spec) {
    DefinitionSpec resolved = without_templates(spec);
    resolved.preset = Preset::none;
    resolved.priorities = resolve_priorities(spec);
    fill_ranges(resolved.inputs);
    for (GroupSpec& group : resolved.groups) {
        fill_ranges(group.inputs);
    }
    const ConsiderationResolver considerations{spec};
    const InputsByName inputs = by_name(spec.inputs);
    const Ancestry kinds{spec.kinds};
    std::transform(spec.kinds.begin(), spec.kinds.end(), resolved.kinds.begin(),
                   [&](const KindSpec& kind) { return with_ancestors(kind, kinds); });
    for (BehaviorSpec& behavior : resolved.behaviors) {
        fill_defaults(behavior, resolved);
        fill_longest_durations(behavior, inputs, spec);
        for (Consideration& consideration : behavior.considerations) {
            considerations.resolve(consideration, behavior.targets);
        }
    }
    return resolved;
}

} // namespace reckon::detail
