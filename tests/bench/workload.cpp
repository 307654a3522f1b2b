#include "tests/bench/workload.hpp"

#include <algorithm>
#include <cmath>
#include <string>

namespace reckon::bench {
namespace {

constexpr std::size_t axes_each = 5;
constexpr std::size_t target_axes = 3;
constexpr std::size_t types = 8;
constexpr std::size_t with_cooldown = 4;

/// How far an input may move in a pass. It makes about one think in ten change its decision.
constexpr float drift_step = 0.075F;

Consideration consideration_of(const Axis& axis) {
    const std::string input = (axis.reads_target ? "target.t" : "i") + std::to_string(axis.input);
    switch (axis.kind) {
    case Kind::gate:
        return {input, axis.invert ? Gate{.below = 0.5F} : Gate{.at_least = 0.5F}};
    case Kind::linear:
        return {input, Curve{.slope = axis.slope, .y_shift = axis.y_shift, .invert = axis.invert}};
    default:
        const bool is_power = axis.kind == Kind::polynomial;
        return {input, Curve{.kind = is_power ? CurveKind::polynomial : CurveKind::logistic,
                             .slope = axis.slope,
                             .exponent = is_power ? static_cast<float>(axis.power) : axis.steepness,
                             .y_shift = axis.y_shift,
                             .invert = axis.invert}};
    }
}

} // namespace

std::vector<Action> make_actions(const Shape& shape) {
    test::Random random{1};
    std::vector<Action> actions(shape.plain_behaviors + shape.targeted_behaviors);
    std::vector<Kind> kinds;
    for (std::size_t i = 0; i < actions.size() * axes_each; ++i) {
        kinds.push_back(static_cast<Kind>(i % 4));
    }
    random.shuffle(kinds);
    for (std::size_t i = 0; i < actions.size(); ++i) {
        actions[i].has_targets = i < shape.targeted_behaviors;
        for (std::size_t n = 0; n < axes_each; ++n) {
            Axis axis{kinds[i * axes_each + n], actions[i].has_targets && n < target_axes, random.one_in(2)};
            axis.input = static_cast<std::uint8_t>(random.below(axis.reads_target ? target_inputs : own_inputs));
            axis.power = random.pick({2, 3, 4});
            axis.slope = random.between(0.8F, 1);
            axis.steepness = random.between(0.5F, 1.5F);
            axis.y_shift = random.between(0, 1 - axis.slope);
            actions[i].axes.push_back(axis);
        }
        random.shuffle(actions[i].axes);
    }
    random.shuffle(actions);
    for (std::size_t i = 0; shape.ranked && i < actions.size(); ++i) {
        actions[i].rank = static_cast<std::int64_t>(actions.size() - i);
    }
    return actions;
}

DefinitionSpec make_spec(const std::vector<Action>& actions, Memory memory) {
    DefinitionSpec spec{.history_expiry = std::chrono::seconds{10}, .groups = {{"targets"}}};
    spec.momentum = memory == Memory::on ? std::nullopt : std::optional{1.0F};
    spec.min_score = 1e-6F;
    for (std::size_t i = 0; i < own_inputs; ++i) {
        spec.inputs.push_back({"i" + std::to_string(i), Range{}});
    }
    for (std::size_t i = 0; i < target_inputs; ++i) {
        spec.groups[0].inputs.push_back({"t" + std::to_string(i), Range{}});
    }
    for (std::size_t i = 0; i < actions.size(); ++i) {
        BehaviorSpec& behavior = spec.behaviors.emplace_back();
        behavior.name = "b" + std::to_string(i);
        behavior.type = "Type" + std::to_string(i % types);
        behavior.targets = actions[i].has_targets ? "targets" : "";
        if (actions[i].rank != 0) {
            behavior.priority = "p" + std::to_string(i);
            spec.priorities.push_back({behavior.priority, actions[i].rank});
        }
        behavior.cooldown = std::chrono::seconds{memory == Memory::on && i < with_cooldown ? 2 : 0};
        for (const Axis& axis : actions[i].axes) {
            behavior.considerations.push_back(consideration_of(axis));
        }
    }
    return spec;
}

World::World(const Shape& shape)
    : shape_(shape), stride_(own_inputs + shape.targets * target_inputs), values_(shape.bots * stride_) {
    for (float& value : values_) {
        value = random_.unit();
    }
}

void World::drift() {
    now_ += pass_time;
    for (float& value : values_) {
        // Reflecting at both ends keeps the inputs uniform.
        value = 1 - std::abs(1 - std::abs(value + random_.between(-drift_step, drift_step)));
    }
}

Host::Host(DefinitionSpec spec, std::size_t bots)
    : definition(compile(std::move(spec)).value()), group(definition->groups()[0]), senses(definition) {
    std::copy_n(definition->inputs().begin(), own.size(), own.begin());
    std::copy_n(definition->inputs(group).begin(), theirs.size(), theirs.begin());
    brains.reserve(bots);
    for (BotId bot = 0; bot < bots; ++bot) {
        brains.emplace_back(definition, bot);
    }
}

void think_all(Host& host, const World& world, Tally& tally) {
    for (std::size_t bot = 0; bot < host.brains.size(); ++bot) {
        host.sense(world, bot);
        tally.add(host.brains[bot].think(world.now(), host.senses, host.workspace));
    }
}

void play_until(Time end, Host& host, World& world, Tally& tally) {
    for (; world.now() < end; world.drift()) {
        think_all(host, world, tally);
    }
}

} // namespace reckon::bench
