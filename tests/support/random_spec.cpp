// The golden hash depends on the order of the draws here. Each is in a statement of its own, or in a braced list,
// since C++ leaves the order of a call's arguments to the compiler.

#include "tests/support/random_spec.hpp"

#include <reckon/internal/source.hpp>

#include <string>

namespace reckon::test {
namespace {

std::string numbered(const char* stem, std::size_t number) {
    return stem + std::to_string(number);
}

Duration some_time(Random& random) {
    return Duration{100 * (1 + random.below(15))};
}

Duration maybe_time(Random& random, std::size_t odds) {
    return random.one_in(odds) ? some_time(random) : Duration{};
}

std::vector<InputSpec> random_inputs(Random& random, const char* stem, std::size_t most) {
    std::vector<InputSpec> inputs(1 + random.below(most));
    for (std::size_t i = 0; i < inputs.size(); ++i) {
        inputs[i] = {numbered(stem, i), {0, 10}, static_cast<float>(random.below(11)), random.one_in(5)};
    }
    return inputs;
}

Gate random_gate(Random& random, const DefinitionSpec& spec, bool on_history) {
    Gate gate;
    gate.when = random.pick({When::always, When::always, When::always, When::starting, When::running});
    if (!on_history && random.one_in(5)) {
        gate.is = !random.one_in(4);
    }
    for (std::size_t count = gate.is ? random.below(2) : 1 + random.below(4) / 3; count > 0; --count) {
        auto& bound = gate.*random.pick({&Gate::above, &Gate::below, &Gate::at_least, &Gate::at_most, &Gate::above,
                                         &Gate::below, &Gate::at_least, &Gate::at_most, &Gate::equals});
        if (on_history) {
            bound = some_time(random);
        } else if (random.one_in(4)) {
            bound = random.pick(spec.inputs).name;
        } else {
            bound = static_cast<float>(random.below(11));
        }
    }
    return gate;
}

void read_history(Random& random, const DefinitionSpec& spec, bool has_targets, Consideration& consideration) {
    consideration.input = detail::history_inputs.at(random.below(has_targets ? 5 : 4));
    const detail::Source source = detail::parse_input(consideration.input)->source;
    const BehaviorSpec& other = random.pick(spec.behaviors);
    const bool can_read = has_targets || source != detail::Source::since_context || other.targets.empty();
    if (can_read && random.one_in(2)) {
        consideration.of = detail::reads_type(source) ? other.type : other.name;
    }
}

Consideration random_consideration(Random& random, const DefinitionSpec& spec, const GroupSpec* group) {
    Consideration consideration;
    const bool on_history = random.one_in(5);
    if (on_history) {
        read_history(random, spec, group != nullptr, consideration);
    } else if (group != nullptr && random.one_in(2)) {
        consideration.input = "target." + random.pick(group->inputs).name;
    } else {
        consideration.input = random.pick(spec.inputs).name;
    }
    if (random.one_in(4)) {
        consideration.rule = random_gate(random, spec, on_history);
        return consideration;
    }
    Curve curve = random_curve(random);
    if (on_history) {
        const Duration end = some_time(random);
        curve.range = random.one_in(4) ? TimeRange{end, {}} : TimeRange{Duration{50}, end};
    } else if (random.one_in(3)) {
        curve.range = random.one_in(3) ? Range{9, 1} : Range{-2, 12};
    }
    consideration.rule = curve;
    return consideration;
}

void add_priorities(Random& random, DefinitionSpec& spec) {
    spec.priorities.resize(1 + random.below(5));
    for (std::size_t i = 0; i < spec.priorities.size(); ++i) {
        PrioritySpec& priority = spec.priorities[i];
        priority.name = numbered("level", i);
        priority.rank = static_cast<std::int64_t>(random.below(100) * 10 + i);
        priority.exclusive = random.one_in(5);
        priority.pick = random.one_in(3) ? Pick::weighted : Pick::best;
        priority.cutoff = random.pick({0.0F, 0.5F, 0.9F, 1.0F});
        // Naming only earlier priorities leaves no cycle, and ranks are in no order.
        if (i > 0 && random.one_in(3)) {
            priority.excludes = {numbered("level", random.below(i))};
        }
        if (i > 0 && random.one_in(3)) {
            priority.overrides = {{numbered("level", random.below(i))}};
        }
        if (random.one_in(3)) {
            priority.required = {numbered("gate", i)};
            spec.considerations.push_back(
                {priority.required[0], {random.pick(spec.inputs).name, random_gate(random, spec, false)}});
        }
    }
}

BehaviorSpec random_behavior(Random& random, const DefinitionSpec& spec, std::size_t number) {
    BehaviorSpec behavior{numbered("behavior", number), numbered("Type", random.below(4)),
                          random.pick(spec.priorities).name};
    behavior.tier = random.one_in(5) ? random.pick({-1, 1}) : 0;
    behavior.set = random.one_in(6) ? random.pick(spec.sets) : "";
    behavior.targets = random.one_in(2) ? random.pick(spec.groups).name : "";
    behavior.weight = random.pick({1.0F, 1.0F, 1.0F, 0.5F, 2.0F, 0.0F, 1.25F});
    if (random.one_in(6)) {
        behavior.momentum = random.pick({1.0F, 2.0F});
        behavior.min_score = random.pick({1e-12F, 0.3F});
    }
    behavior.cooldown = maybe_time(random, 4);
    behavior.target_cooldown = maybe_time(random, 4);
    behavior.retry_after = maybe_time(random, 3);
    behavior.retry_scope = random.one_in(3) ? RetryScope::behavior : RetryScope::target;
    behavior.commit = maybe_time(random, 4);
    behavior.max_run = maybe_time(random, 4);
    if (random.one_in(6)) {
        behavior.delay = {Duration{100}, some_time(random)};
    }
    if (random.one_in(6)) {
        behavior.claim = ClaimSpec{};
    }
    if (random.one_in(4)) {
        behavior.history_on = {{StopReason::done, random.pick({StopReason::failed, StopReason::interrupted})}};
    }
    return behavior;
}

} // namespace

Curve random_curve(Random& random) {
    Curve curve{static_cast<CurveKind>(random.below(static_cast<std::size_t>(CurveKind::points) + 1))};
    curve.invert = random.one_in(3);
    if (curve.kind == CurveKind::points) {
        float x = random.between(0, 0.3F);
        while (x <= 1) {
            curve.points.push_back({x, random.unit()});
            x += random.between(0.1F, 0.5F);
        }
        return curve;
    }
    if (random.one_in(2)) {
        curve.slope = random.one_in(4) ? random.between(-10, 10) : random.between(0.2F, 1.5F);
        curve.x_shift = random.between(-0.3F, 0.3F);
        curve.y_shift = random.between(0, 0.5F);
    }
    if (curve.kind == CurveKind::polynomial || curve.kind == CurveKind::logistic || curve.kind == CurveKind::normal) {
        curve.exponent = random.one_in(2) ? static_cast<float>(1 + random.below(10)) : random.between(0.3F, 5);
    }
    return curve;
}

DefinitionSpec random_spec(Random& random) {
    DefinitionSpec spec;
    spec.sets = {"set0", "set1"};
    spec.max_active = random.pick({1, 1, 2, 3});
    spec.compensation = !random.one_in(4);
    spec.history_expiry = maybe_time(random, 2);
    spec.inputs = random_inputs(random, "own", random.one_in(4) ? 40 : 6);
    spec.groups = {{"group0", random_inputs(random, "theirs", 4)}, {"group1", random_inputs(random, "theirs", 2)}};
    add_priorities(random, spec);
    const std::size_t count = 1 + random.below(random.one_in(12) ? 80 : 12);
    for (std::size_t i = 0; i < count; ++i) {
        spec.behaviors.push_back(random_behavior(random, spec, i));
    }
    for (BehaviorSpec& behavior : spec.behaviors) {
        const GroupSpec* group = nullptr;
        for (const GroupSpec& other : spec.groups) {
            group = other.name == behavior.targets ? &other : group;
        }
        for (std::size_t left = random.below(5); left > 0; --left) {
            behavior.considerations.push_back(random_consideration(random, spec, group));
        }
    }
    spec.min_score = 1e-6F; // Random curves have tails.
    spec.momentum = random.one_in(3) ? std::optional{1.25F} : std::nullopt;
    spec.backoff = !random.one_in(3);
    spec.refund_cooldown = !random.one_in(3);
    for (auto* inputs : {&spec.inputs, &spec.groups[0].inputs, &spec.groups[1].inputs}) {
        for (InputSpec& input : *inputs) {
            input.default_value = random.one_in(2) ? input.default_value : std::nullopt;
        }
    }
    return spec;
}

} // namespace reckon::test
