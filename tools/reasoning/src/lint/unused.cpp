#include <reckon/internal/source.hpp>
#include <reckon/internal/text.hpp>

#include "lint/checks.hpp"

#include <map>
#include <string_view>
#include <unordered_set>

namespace reckon::detail {
namespace {

using NameSet = std::unordered_set<std::string_view>;

struct Uses {
    NameSet inputs;
    std::map<std::string_view, NameSet> groups; ///< Each group that a behavior targets, and the inputs read of it.
    NameSet any_group;                          ///< Target inputs that an unused shared consideration reads.
    NameSet shared;
    NameSet sets;
};

void note_reads(const Consideration& consideration, NameSet& inputs, NameSet& target_inputs) {
    if (const auto input = parse_input(consideration.input); input && !is_history(input->source)) {
        (input->source == Source::own ? inputs : target_inputs).insert(input->name);
    }
    if (const auto* gate = std::get_if<Gate>(&consideration.rule)) {
        for (const auto* bound : {&gate->equals, &gate->above, &gate->below, &gate->at_least, &gate->at_most}) {
            if (*bound && std::holds_alternative<std::string>(**bound)) {
                inputs.insert(std::get<std::string>(**bound));
            }
        }
    }
}

Uses find_uses(const Lint& lint) {
    Uses uses;
    for (const BehaviorSpec& behavior : lint.resolved.behaviors) {
        uses.sets.insert(behavior.set);
        NameSet& target_inputs = uses.groups[behavior.targets];
        for (const Consideration& consideration : behavior.considerations) {
            note_reads(consideration, uses.inputs, target_inputs);
        }
    }
    for (const BehaviorSpec& behavior : lint.written.behaviors) {
        for (const Consideration& consideration : behavior.considerations) {
            uses.shared.insert(consideration.use);
        }
    }
    for (const PrioritySpec& priority : lint.written.priorities) {
        uses.shared.insert(priority.required.begin(), priority.required.end());
    }
    // An input that only an unused consideration reads is that one mistake, not a second.
    NameSet counted_with_its_users;
    for (const SharedConsideration& shared : lint.written.considerations) {
        note_reads(shared.consideration, uses.inputs,
                   uses.shared.contains(shared.key) ? counted_with_its_users : uses.any_group);
    }
    return uses;
}

void check_group(Lint& lint, const GroupSpec& group, const Uses& uses) {
    const auto read = uses.groups.find(group.name);
    if (read == uses.groups.end()) {
        lint.warn(WarningKind::unused_input, {"targets", group.name},
                  "target group " + quote(group.name) + " is unused. Name it in a behavior's targets, or remove it");
        return;
    }
    for (const InputSpec& input : group.inputs) {
        if (!read->second.contains(input.name) && !uses.any_group.contains(input.name)) {
            lint.warn(WarningKind::unused_input, {"targets", group.name, input.name},
                      "input " + quote(input.name) + " of target group " + quote(group.name) +
                          " is unused. Read it in a consideration, or remove it");
        }
    }
}

} // namespace

void check_unused(Lint& lint) {
    const Uses uses = find_uses(lint);
    for (const InputSpec& input : lint.written.inputs) {
        if (!uses.inputs.contains(input.name)) {
            lint.warn(WarningKind::unused_input, {"inputs", input.name},
                      "input " + quote(input.name) + " is unused. Read it in a consideration, or remove it");
        }
    }
    for (const GroupSpec& group : lint.written.groups) {
        check_group(lint, group, uses);
    }
    for (const SharedConsideration& shared : lint.written.considerations) {
        if (!uses.shared.contains(shared.key)) {
            lint.warn(WarningKind::unused_consideration, {"considerations", shared.key},
                      "consideration " + quote(shared.key) + " is unused. Name it in a use or requires, or remove it");
        }
    }
    for (std::size_t i = 0; i < lint.written.sets.size(); ++i) {
        if (!uses.sets.contains(lint.written.sets[i])) {
            lint.warn(WarningKind::unused_set, {"sets", i},
                      "set " + quote(lint.written.sets[i]) + " is unused. Put a behavior in it, or remove it");
        }
    }
}

} // namespace reckon::detail
