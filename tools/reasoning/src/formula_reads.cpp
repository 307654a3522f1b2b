#include "formula_reads.hpp"

#include <reckon/internal/terms.hpp>
#include <reckon/internal/text.hpp>
#include <reckon/internal/typed_input.hpp>

namespace reckon::detail {

std::string formula_line(std::string_view formula) {
    std::string line;
    for (const char letter : formula) {
        if (letter != ' ' && letter != '\n' && letter != '\r' && letter != '\t') {
            line += letter;
        } else if (!line.empty() && line.back() != ' ') {
            line += ' ';
        }
    }
    return printable(line.ends_with(' ') ? line.substr(0, line.size() - 1) : line);
}

const CompiledBehavior& compiled_of(const Definition& definition, const Candidate& candidate) {
    return definition.program().behaviors[definition.index(candidate.behavior).value()];
}

const CompiledConsideration& compiled_of(const Definition& definition, const Candidate& candidate,
                                         std::size_t reading) {
    const std::vector<CompiledConsideration>& own = compiled_of(definition, candidate).plan.considerations;
    if (reading < own.size()) {
        return own[reading];
    }
    const CompiledPriority& priority = definition.program().priorities[definition.index(candidate.priority).value()];
    return priority.required.value().considerations.at(reading - own.size());
}

std::vector<const CompiledConsideration*> all_considerations(const Program& program) {
    std::vector<const CompiledConsideration*> all;
    const auto add = [&](const ScorePlan& plan) {
        for (const CompiledConsideration& consideration : plan.considerations) {
            all.push_back(&consideration);
        }
    };
    for (const CompiledBehavior& behavior : program.behaviors) {
        add(behavior.plan);
    }
    for (const CompiledPriority& priority : program.priorities) {
        if (priority.required) {
            add(*priority.required);
        }
    }
    return all;
}

const Formula* named_bound(const Program& program, const CompiledConsideration& gate, const Bound& bound) {
    const auto* name = std::get_if<std::string>(&bound);
    const std::vector<std::string>* values = gate.subject != nullptr ? gate.subject->root.values : nullptr;
    if (name == nullptr || (values != nullptr && find_value(*values, *name))) {
        return nullptr;
    }
    return &program.formulas.input(std::nullopt, program.names<InputKind>().at(*name));
}

std::vector<NodeId> roots_of(const Program& program, const CompiledConsideration& consideration) {
    std::vector<NodeId> roots;
    if (consideration.subject != nullptr) {
        roots.push_back(consideration.subject->root.node);
    }
    if (const auto* gate = std::get_if<Gate>(&consideration.spec->rule)) {
        for (const GateComparison& comparison : comparisons(*gate)) {
            if (const Formula* bound =
                    comparison.bound ? named_bound(program, consideration, *comparison.bound) : nullptr) {
                roots.push_back(bound->root.node);
            }
        }
    }
    if (consideration.grace && consideration.grace->input) {
        roots.push_back(*consideration.grace->input);
    }
    return roots;
}

std::vector<NodeId> timing_roots_of(const CompiledBehavior& behavior) {
    std::vector<NodeId> roots;
    for (const DurationSource& timing : behavior.timings) {
        if (timing.input) {
            roots.push_back(*timing.input);
        }
    }
    return roots;
}

} // namespace reckon::detail
