#pragma once

#include <reckon/brain.hpp>

#include "tests/support/define.hpp"

#include <stdexcept>
#include <string>

namespace reckon::test {

/// A brain and all that it needs, addressed by name.
struct Bot {
    explicit Bot(DefinitionPtr defined, BotId id = 1) : definition(std::move(defined)), brain(definition, id) {}
    explicit Bot(const std::string& toml, BotId id = 1) : Bot(define(toml), id) {}

    void set(const char* input, float value) { senses.set(definition->input(input).value(), value); }
    template <class Typed> void give(const char* input, Typed value) {
        senses.set(definition->input(input).value(), value);
    }
    void become(const char* kind) { brain.set_kind(definition->kind(kind).value()).value(); }
    Senses::Target add(TargetId id) { return senses.add_target(definition->groups()[0], id); }
    [[nodiscard]] TargetInputId theirs(const char* input) const {
        return definition->input(definition->groups()[0], input).value();
    }
    [[nodiscard]] BehaviorId behavior(const char* name) const { return definition->behavior(name).value(); }
    [[nodiscard]] PriorityId priority(const char* name) const { return definition->priority(name).value(); }

    Thought think(std::int64_t ms, Answers answers = {}) { return brain.think(Time{ms}, senses, workspace, answers); }

    /// What runs after a think, as `fight:7 move`.
    std::string runs(std::int64_t ms, Answers answers = {}) {
        std::string text;
        for (const Thought thought = think(ms, answers); const Decision& decision : thought.active) {
            text += (text.empty() ? "" : " ") + std::string{definition->name(decision.behavior)};
            text += decision.target ? ':' + std::to_string(*decision.target) : "";
        }
        return text;
    }

    /// Explains without thinking. The candidate's readings last while `definition` does.
    Candidate explain(std::int64_t ms, const char* name, std::optional<TargetId> target = {}) {
        for (const Explanation all = brain.explain(Time{ms}, senses, workspace);
             const Candidate& one : all.candidates) {
            if (one.behavior == behavior(name) && one.target == target) {
                return one;
            }
        }
        throw std::logic_error{"no such candidate"};
    }

    Dropped reload(const std::string& toml) {
        definition = define(toml, definition);
        senses = Senses{definition};
        return brain.rebind(definition);
    }

    DefinitionPtr definition;
    Brain brain;
    Senses senses{definition};
    Workspace workspace;
};

} // namespace reckon::test
