#include "tuning/spec_edits.hpp"

#include <reckon/internal/source.hpp>

#include <algorithm>
#include <utility>

namespace reckon::ui {
namespace {

template <class Item>
std::optional<std::size_t> position_of(const std::vector<Item>& items, std::string Item::*member,
                                       std::string_view name) {
    const auto found = std::find_if(items.begin(), items.end(), [&](const Item& item) { return item.*member == name; });
    return found == items.end() ? std::nullopt : std::optional{static_cast<std::size_t>(found - items.begin())};
}

const std::vector<InputSpec>* target_inputs(const DefinitionSpec& spec, const BehaviorSpec& behavior) {
    const auto group = position_of(spec.groups, &GroupSpec::name, behavior.targets);
    return group ? &spec.groups[*group].inputs : nullptr;
}

/// Calls `visit` with each behavior and each template.
template <class Spec, class Visit> void for_each_table(Spec& spec, const Visit& visit) {
    std::ranges::for_each(spec.behaviors, visit);
    std::ranges::for_each(spec.templates, visit);
}

} // namespace

std::optional<std::size_t> find_behavior(const DefinitionSpec& spec, std::string_view name) {
    return position_of(spec.behaviors, &BehaviorSpec::name, name);
}

std::optional<std::size_t> find_shared(const DefinitionSpec& spec, std::string_view key) {
    return position_of(spec.considerations, &SharedConsideration::key, key);
}

void copy_kind_weights(DefinitionSpec& spec, const std::string& from, const std::string& to) {
    for (KindSpec& kind : spec.kinds) {
        if (const auto weight = kind.weights.find(from); weight != kind.weights.end()) {
            kind.weights[to] = weight->second;
        }
    }
}

void set_shared_claim(DefinitionSpec& spec, const ClaimSpec& claim) {
    for_each_table(spec, [&](BehaviorSpec& table) {
        if (table.claim && !claim.name.empty() && table.claim->name == claim.name) {
            table.claim = claim;
        }
    });
}

std::optional<ClaimSpec> find_claim(const DefinitionSpec& spec, std::string_view name) {
    std::optional<ClaimSpec> found;
    for_each_table(spec, [&](const BehaviorSpec& table) {
        found = table.claim && !name.empty() && table.claim->name == name ? table.claim : found;
    });
    return found;
}

bool is_duration_input(const DefinitionSpec& spec, std::string_view name) {
    const auto input = position_of(spec.inputs, &InputSpec::name, name);
    return input && spec.inputs[*input].type == InputType::duration;
}

std::vector<std::string> required_by(const DefinitionSpec& spec, const BehaviorSpec& behavior) {
    if (behavior.priority.empty() && spec.priorities.size() == 1) {
        return spec.priorities.front().required;
    }
    const auto priority = position_of(spec.priorities, &PrioritySpec::name, behavior.priority);
    return priority ? spec.priorities[*priority].required : std::vector<std::string>{};
}

std::vector<std::string> users_of(const DefinitionSpec& spec, std::string_view key) {
    std::vector<std::string> users;
    for (const BehaviorSpec& behavior : spec.behaviors) {
        if (position_of(behavior.considerations, &Consideration::use, key)) {
            users.push_back(behavior.name);
        }
    }
    for (const BehaviorSpec& one : spec.templates) {
        if (position_of(one.considerations, &Consideration::use, key)) {
            users.push_back("template " + one.name);
        }
    }
    for (const PrioritySpec& priority : spec.priorities) {
        if (std::count(priority.required.begin(), priority.required.end(), key) > 0) {
            users.push_back("priority " + priority.name);
        }
    }
    return users;
}

std::vector<std::string> readable_inputs(const DefinitionSpec& spec, const BehaviorSpec& behavior) {
    std::vector<std::string> names;
    const auto add = [&](const std::vector<InputSpec>& inputs, const std::string& prefix) {
        for (const InputSpec& input : inputs) {
            names.push_back(prefix + input.name);
        }
    };
    add(spec.inputs, "");
    if (const auto* inputs = target_inputs(spec, behavior)) {
        add(*inputs, "target.");
    }
    // The last of them reads a target.
    names.insert(names.end(), detail::history_inputs.begin(),
                 detail::history_inputs.end() - (behavior.targets.empty() ? 1 : 0));
    return names;
}

std::vector<CurvePreset> curve_presets() {
    using Kind = CurveKind;
    return {
        {"Rising", {}},
        {"Falling", {.invert = true}},
        {"Slow start", {.kind = Kind::polynomial, .exponent = 2.0F}},
        {"Late drop", {.kind = Kind::polynomial, .exponent = 3.0F, .invert = true}},
        {"Quick start", {.kind = Kind::polynomial, .exponent = 0.5F}},
        {"Early drop", {.kind = Kind::polynomial, .exponent = 0.5F, .invert = true}},
        {"Soft step up", {.kind = Kind::logistic}},
        {"Soft step down", {.kind = Kind::logistic, .invert = true}},
        {"Only when high", {.kind = Kind::logistic, .exponent = 3.0F, .x_shift = 0.25F}},
        {"Only when low", {.kind = Kind::logistic, .exponent = 3.0F, .x_shift = -0.25F, .invert = true}},
        {"Nudge up", {.slope = 0.5F, .y_shift = 0.5F}},
        {"Nudge down", {.slope = -0.5F, .y_shift = 1.0F}},
        {"Sweet spot", {.kind = Kind::normal}},
        {"Plateau", {.kind = Kind::points, .points = {{0, 0}, {0.25F, 1}, {0.75F, 1}, {1, 0}}}},
    };
}

} // namespace reckon::ui
