#include "decide.hpp"

int main() {
    const reckon::Consideration hurt{.input = "health", .rule = reckon::Curve{.invert = true}};
    const auto definition = reckon::compile({
        .inputs = {{.name = "health", .range = {0, 1}}},
        .behaviors = {{.name = "flee", .considerations = {hurt}}, {.name = "rest", .weight = 0.5F}},
    });
    decide(definition.value(), 0.1F);
    decide(definition.value(), 0.9F);
}
