#include <reckon/expectations.hpp>

#include <reckon/internal/expectation_input.hpp>
#include <reckon/internal/text.hpp>

#include <algorithm>

namespace reckon {

bool matches(const Brain& brain, const Decision& decision, const Expectation& expectation) {
    const Definition& definition = *brain.definition();
    const std::optional<std::size_t> index = definition.index(decision.behavior);
    if (!index || (expectation.target && expectation.target != decision.target) ||
        (!expectation.priority.empty() && expectation.priority != definition.name(brain.priority(decision.behavior)))) {
        return false;
    }
    const std::string& name = expectation.behavior;
    const BehaviorSpec& spec = definition.resolved().behaviors[*index];
    return name.empty() || name == spec.name ||
           ((name == spec.type || name == definition.name(decision.type)) && !definition.behavior(name));
}

bool meets(const Brain& brain, const Thought& thought, const Expectation& expectation) {
    const auto is_match = [&](const Decision& decision) { return matches(brain, decision, expectation); };
    return thought && std::ranges::any_of(thought.active, is_match) == expectation.runs;
}

std::string describe(const Definition& definition, const Expectation& expectation) {
    std::string text = expectation.runs ? "something runs" : "nothing runs";
    if (!expectation.behavior.empty()) {
        text = detail::printable(expectation.behavior) + (expectation.runs ? " runs" : " does not run");
    }
    if (expectation.target) {
        text += " on " + detail::expected_target_text(definition, expectation);
    }
    return expectation.priority.empty() ? text : text + " in " + detail::printable(expectation.priority);
}

} // namespace reckon
