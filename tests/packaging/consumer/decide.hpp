#pragma once

#include <reckon/brain.hpp>

#include <cstdio>
#include <string>

/// Prints what a new bot with this health starts.
inline void decide(const reckon::DefinitionPtr& definition, float health) {
    reckon::Brain brain{definition, 1};
    reckon::Senses senses{definition};
    reckon::Workspace workspace;
    senses.set(definition->input("health").value(), health);
    const reckon::Thought thought = brain.think(reckon::Time{0}, senses, workspace);
    if (!thought) {
        std::fprintf(stderr, "%s\n", describe_refusal(thought, *definition).c_str());
    }
    for (const reckon::Decision& decision : thought.started) {
        std::puts(std::string{definition->name(decision.behavior)}.c_str());
    }
}
