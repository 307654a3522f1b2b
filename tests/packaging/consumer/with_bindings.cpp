#include "bot_bindings.hpp"

#include <cstdio>

int main() {
    // bot.toml again, since some of these hosts have no library that reads files.
    const reckon::Consideration hurt{.input = "health", .rule = reckon::Curve{.invert = true}};
    const reckon::DefinitionSpec spec{
        .inputs = {{.name = "health", .range = {0, 1}}},
        .behaviors = {{.name = "flee", .considerations = {hurt}}, {.name = "rest", .weight = 0.5F}},
    };
    const reckon::DefinitionPtr definition = reckon::compile(spec).value();
    const bot::Bindings bindings = bot::bind(definition).value();
    reckon::Senses senses{definition};
    reckon::Workspace workspace;
    for (const float health : {0.1F, 0.9F}) {
        reckon::Brain brain{definition, 1};
        bindings.fill(senses, {.health = health});
        const reckon::Thought thought = bindings.think(brain, reckon::Time{0}, senses, workspace);
        for (const reckon::Decision& decision : thought.started) {
            std::puts(bindings.dispatch(
                brain, decision, [](const bot::FleeAction&) { return "flee"; },
                [](const bot::RestAction&) { return "rest"; }));
        }
    }
}
