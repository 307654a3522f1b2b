// A workspace's arrays are sized by the limits, so these think at the limits.

#include <reckon/brain.hpp>

#include <gtest/gtest.h>

#include <string>

namespace reckon::test {
namespace {

std::vector<InputSpec> numbered_inputs(std::size_t count) {
    std::vector<InputSpec> inputs;
    inputs.reserve(count);
    for (std::size_t i = 0; i < count; ++i) {
        inputs.push_back({"v" + std::to_string(i), Range{}, 0.0F});
    }
    return inputs;
}

TEST(Extremes, TheLastTargetOfTheLastBehaviorInTheLastGroupAndPriorityCanWin) {
    DefinitionSpec spec;
    for (std::size_t i = 0; i < limits::groups; ++i) {
        spec.groups.push_back({"g" + std::to_string(i), numbered_inputs(1)});
    }
    for (std::size_t i = 0; i < limits::priorities; ++i) {
        spec.priorities.push_back({"p" + std::to_string(i), -static_cast<std::int64_t>(i)});
    }
    for (std::size_t i = 0; i < limits::sets; ++i) {
        spec.sets.push_back("s" + std::to_string(i));
    }
    for (std::size_t i = 0; i < limits::behaviors; ++i) {
        // The last group's one sheet begins at the last place, and so reaches past it.
        const bool is_last = i + 1 == limits::behaviors;
        BehaviorSpec& behavior = spec.behaviors.emplace_back();
        behavior.name = "b" + std::to_string(i);
        behavior.priority = spec.priorities[i % limits::priorities].name;
        behavior.set = spec.sets[i % limits::sets];
        behavior.targets = spec.groups[is_last ? limits::groups - 1 : i % (limits::groups - 1)].name;
        behavior.considerations = {{"target.v0", Curve{}}};
    }
    const DefinitionPtr definition = compile(std::move(spec)).value();
    Brain brain{definition, 1};
    for (const SetId set : definition->sets()) {
        brain.set_enabled(set, true).value();
    }
    Senses senses{definition};
    for (const GroupId group : definition->groups()) {
        const bool is_last = group == definition->groups().back();
        senses.add_targets(group, is_last ? limits::targets : 1, [](std::size_t position) { return position; })
            .set(definition->inputs(group)[0],
                 [](std::size_t position) { return static_cast<float>(position) / 8190; });
    }
    Workspace workspace;
    for (const float score : {0.5F, 0.625F}) {
        const Thought thought = brain.think(Time{}, senses, workspace);
        ASSERT_EQ(thought.active.size(), 1U);
        EXPECT_EQ(thought.active[0].behavior, definition->behaviors().back());
        EXPECT_EQ(thought.active[0].target, limits::targets - 1);
        EXPECT_EQ(thought.active[0].score, score);
    }
}

TEST(Extremes, TheLastOfAllInputsIsReadAsTheBotsOwnAndAsATargets) {
    for (const bool is_own : {true, false}) {
        DefinitionSpec spec{.inputs = numbered_inputs(is_own ? limits::inputs : 0),
                            .groups = {{"g", numbered_inputs(is_own ? 0 : limits::inputs)}}};
        const std::string last = "v" + std::to_string(limits::inputs - 1);
        BehaviorSpec& behavior = spec.behaviors.emplace_back();
        behavior.name = "b";
        behavior.targets = "g";
        behavior.momentum = 2;
        behavior.considerations = {{is_own ? last : "target." + last, Curve{}}};
        const DefinitionPtr definition = compile(std::move(spec)).value();

        Senses senses{definition};
        const GroupId group = definition->groups()[0];
        const Senses::Target target = senses.add_target(group, 7);
        if (is_own) {
            senses.set(definition->inputs().back(), 0.25F);
        } else {
            target.set(definition->inputs(group).back(), 0.25F);
        }
        Brain brain{definition, 1};
        Workspace workspace;
        for (const float score : {0.25F, 0.5F}) {
            const Thought thought = brain.think(Time{}, senses, workspace);
            ASSERT_EQ(thought.active.size(), 1U);
            EXPECT_EQ(thought.active[0].score, score);
        }
    }
}

} // namespace
} // namespace reckon::test
