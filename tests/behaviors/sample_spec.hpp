#pragma once

#include <reckon/types/spec.hpp>

namespace reckon::test {

/// A valid spec that has one of most things.
inline DefinitionSpec sample_spec() {
    DefinitionSpec spec;
    spec.sets = {"healer"};
    spec.inputs = {{.name = "health", .range = {0, 100}}, {.name = "in_combat"}, {.name = "path_length", .lazy = true}};
    spec.groups = {{.name = "enemies", .inputs = {{.name = "distance", .range = {0, 40}}}},
                   {.name = "herbs", .inputs = {{.name = "distance", .range = {0, 5}}, {.name = "ripe"}}}};
    spec.considerations = {{"at_peace", {.input = "in_combat", .rule = Gate{.is = false}}},
                           {"close", {.input = "target.distance", .rule = Curve{.invert = true}, .note = "shared"}}};
    spec.priorities = {{.name = "low", .rank = 1, .required = {"at_peace"}}, {.name = "high", .rank = 2}};
    spec.behaviors = {
        {.name = "fireball",
         .type = "Cast",
         .priority = "high",
         .targets = "enemies",
         .considerations = {{.input = "health", .rule = Curve{}}, {.use = "close"}}},
        {.name = "rest", .priority = "low", .considerations = {{.input = "health", .rule = Gate{.below = 50.0F}}}},
    };
    return spec;
}

} // namespace reckon::test
