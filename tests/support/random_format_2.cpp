#include "tests/support/random_format_2.hpp"

#include "tests/support/random_spec.hpp"

#include <algorithm>
#include <utility>

namespace reckon::test {
namespace {

void add_typed_inputs(Random& random, DefinitionSpec& spec) {
    spec.inputs.push_back(
        {.name = "mood", .default_value = 0.0F, .lazy = random.one_in(4), .values = {"calm", "wary", "angry"}});
    spec.inputs.push_back({.name = "ordered", .lazy = random.one_in(4), .type = InputType::id});
    spec.inputs.push_back({.name = "pause", .range = {0, 800}, .default_value = 300.0F, .type = InputType::duration});
    for (GroupSpec& group : spec.groups) {
        group.inputs.push_back({.name = "sort", .lazy = random.one_in(4), .values = {"a", "b", "c"}});
        group.inputs.push_back({.name = "owner", .lazy = random.one_in(4), .type = InputType::id});
    }
}

void add_derived_inputs(Random& random, DefinitionSpec& spec, PlainFormulas& kept) {
    spec.inputs.push_back({.name = "reaction",
                           .range = {0, 800},
                           .type = InputType::duration,
                           .value = RandomFormulas{random, spec, kept}.duration()});
    for (int i = 0; i < 5; ++i) {
        GroupSpec* group = random.one_in(2) ? &spec.groups[random.below(2)] : nullptr;
        const InputSpec input{.name = "derived" + std::to_string(i),
                              .range = {0, 10},
                              .value = RandomFormulas{random, spec, kept, group}.number()};
        (group != nullptr ? group->inputs : spec.inputs).push_back(input);
    }
}

/// Those above it and above all that it overrides.
std::vector<std::string> readable_choices(const DefinitionSpec& spec, const std::string& name) {
    const PrioritySpec& reader = *std::ranges::find(spec.priorities, name, &PrioritySpec::name);
    std::int64_t rank = *reader.rank;
    for (const std::string& overridden : reader.overrides.value_or(std::vector<std::string>{})) {
        rank = std::max(rank, *std::ranges::find(spec.priorities, overridden, &PrioritySpec::name)->rank);
    }
    std::vector<std::string> names;
    for (const PrioritySpec& other : spec.priorities) {
        if (other.rank > rank) {
            names.push_back(other.name);
        }
    }
    return names;
}

Consideration formula_consideration(RandomFormulas& formulas) {
    Random& random = formulas.random;
    Curve curve = random_curve(random);
    curve.range = Range{-2, 12};
    const InputSpec& last = (formulas.group != nullptr ? formulas.group->inputs : formulas.spec.inputs).back();
    switch (random.below(8)) {
    case 0:
    case 1:
        return {.rule = curve, .value = formulas.number()};
    case 2:
        if (last.name.starts_with("derived")) {
            return {(formulas.group != nullptr ? "target." : "") + last.name, curve};
        }
        return {"mood", Gate{.at_most = "wary"}};
    case 3:
        return {.rule = Gate{.at_least = random.one_in(2) ? Bound{2.0F} : Bound{"own0"}}, .value = formulas.number()};
    case 4:
        return {random.pick({"history.runtime", "history.since_behavior"}), Gate{.at_least = "reaction"}};
    default:
        return {.rule = Gate{.when = random.pick({When::always, When::always, When::starting, When::running}),
                             .condition = formulas.condition()}};
    }
}

void add_factor_and_grace(Random& random, Consideration& consideration, bool may_have_factor) {
    auto* gate = std::get_if<Gate>(&consideration.rule);
    if (gate == nullptr) {
        return;
    }
    if (may_have_factor && random.one_in(2)) {
        gate->factor = random.pick({2.0F, 0.5F, 1.5F, 3.0F, 0.0F});
    }
    if (gate->when != When::starting && !consideration.input.starts_with("history.") && random.one_in(2)) {
        gate->grace = random.one_in(3) ? Bound{"pause"} : Bound{Duration{100 * (1 + random.below(5))}};
    }
}

void add_duration_inputs(Random& random, BehaviorSpec& behavior) {
    for (const Timing timing :
         {Timing::cooldown, Timing::target_cooldown, Timing::retry_after, Timing::commit, Timing::max_run}) {
        if (random.one_in(8)) {
            behavior.duration(timing) = {};
            behavior.duration_inputs[timing] = random.pick({"pause", "reaction"});
        }
    }
    if (random.one_in(8)) {
        behavior.delay = {};
        behavior.duration_inputs[Timing::shortest_delay] = behavior.duration_inputs[Timing::longest_delay] = "pause";
    }
}

void extend_behavior(RandomFormulas formulas, BehaviorSpec& behavior) {
    Random& random = formulas.random;
    for (std::size_t left = random.below(3); left > 0; --left) {
        behavior.considerations.push_back(formula_consideration(formulas));
    }
    for (Consideration& consideration : behavior.considerations) {
        add_factor_and_grace(random, consideration, !consideration.input.starts_with("history."));
    }
    add_duration_inputs(random, behavior);
    if (random.one_in(3)) {
        behavior.steps = {"Goto", "Take", "Leave"};
        behavior.steps.resize(1 + random.below(3));
    }
    if (random.one_in(8)) {
        behavior.set = {"set0", "set1"};
    }
    if (random.one_in(4)) {
        behavior.params = {{"burst", static_cast<std::int64_t>(random.below(5))}, {"weapon", behavior.name}};
    }
    if (behavior.claim && !behavior.targets.empty() && random.one_in(2)) {
        behavior.claim->name = "shared_" + behavior.targets;
    }
}

void add_kinds(Random& random, DefinitionSpec& spec) {
    for (std::size_t i = 0, count = random.below(4); i < count; ++i) {
        KindSpec kind{.name = "kind" + std::to_string(i)};
        kind.extends = i > 0 && random.one_in(2) ? random.pick(spec.kinds).name : "";
        if (random.one_in(2)) {
            kind.sets = {random.pick(spec.sets)};
        }
        const Bound pause = Duration{100 * random.below(9)};
        const Bound own = static_cast<float>(random.below(11));
        kind.inputs = {{"pause", pause}, {"mood", "angry"}, {"own0", own}};
        kind.inputs.erase(random.pick({"pause", "mood", "own0"}));
        std::erase_if(kind.inputs, [&](const auto& trait) {
            return std::ranges::find(spec.inputs, trait.first, &InputSpec::name)->lazy;
        });
        const float weight = random.pick({0.0F, 0.5F, 3.0F});
        kind.weights[random.pick(spec.behaviors).name] = weight;
        spec.kinds.push_back(kind);
    }
}

} // namespace

PlainFormulas add_format_2(Random& random, DefinitionSpec& spec) {
    PlainFormulas kept;
    spec.max_active = random.pick({1, 2, 3, 4});
    add_typed_inputs(random, spec);
    add_derived_inputs(random, spec, kept);
    for (SharedConsideration& shared : spec.considerations) {
        if (random.one_in(2)) {
            shared.consideration = {.rule = Gate{.condition = RandomFormulas{random, spec, kept}.condition()}};
        }
        add_factor_and_grace(random, shared.consideration, false);
    }
    for (BehaviorSpec& behavior : spec.behaviors) {
        const auto group = std::ranges::find(spec.groups, behavior.targets, &GroupSpec::name);
        extend_behavior({random, spec, kept, group != spec.groups.end() ? &*group : nullptr,
                         readable_choices(spec, behavior.priority)},
                        behavior);
    }
    add_kinds(random, spec);
    return kept;
}

DefinitionSpec with_templates(Random& random, DefinitionSpec spec) {
    for (BehaviorSpec& behavior : spec.behaviors) {
        if (!random.one_in(3)) {
            continue;
        }
        BehaviorSpec base{.name = "base_of_" + behavior.name};
        base.priority = std::exchange(behavior.priority, {});
        base.targets = std::exchange(behavior.targets, {});
        base.weight = 7;
        if (behavior.weight == 1) {
            behavior.resets = {"weight"};
        }
        BehaviorSpec middle{.name = "like_" + behavior.name, .extends = base.name};
        middle.type = std::exchange(behavior.type, {});
        middle.steps = std::exchange(behavior.steps, {});
        middle.params = std::exchange(behavior.params, {});
        auto& own = behavior.considerations;
        const auto moved = own.begin() + static_cast<std::ptrdiff_t>(random.below(own.size() + 1));
        middle.considerations.assign(own.begin(), moved);
        own.erase(own.begin(), moved);
        behavior.extends = middle.name;
        spec.templates.insert(spec.templates.end(), {base, middle});
    }
    return spec;
}

} // namespace reckon::test
