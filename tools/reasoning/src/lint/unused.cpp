#include <reckon/internal/source.hpp>
#include <reckon/internal/text.hpp>

#include "for_each_bound.hpp"
#include "lint/checks.hpp"

#include <fmt/format.h>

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
    for_each_bound<std::string>(consideration, [&](const std::string& name) { inputs.insert(name); });
}

Uses find_uses(const Lint& lint) {
    Uses uses;
    for (const BehaviorSpec& behavior : lint.resolved.behaviors) {
        uses.sets.insert(behavior.set.begin(), behavior.set.end());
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
    // An unused consideration gets its own warning, so the inputs that only it reads get none.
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
        lint.warn(
            WarningKind::unused_input, {"targets", group.name},
            fmt::format("target group {} is unused. Name it in a behavior's targets, or remove it", quote(group.name)));
        return;
    }
    for (const InputSpec& input : group.inputs) {
        if (!read->second.contains(input.name) && !uses.any_group.contains(input.name)) {
            lint.warn(WarningKind::unused_input, {"targets", group.name, input.name},
                      fmt::format("input {} of target group {} is unused. Read it in a consideration, or remove it",
                                  quote(input.name), quote(group.name)));
        }
    }
}

} // namespace

void check_unused(Lint& lint) {
    const Uses uses = find_uses(lint);
    for (const InputSpec& input : lint.written.inputs) {
        if (!uses.inputs.contains(input.name)) {
            lint.warn(WarningKind::unused_input, {"inputs", input.name},
                      fmt::format("input {} is unused. Read it in a consideration, or remove it", quote(input.name)));
        }
    }
    for (const GroupSpec& group : lint.written.groups) {
        check_group(lint, group, uses);
    }
    for (const SharedConsideration& shared : lint.written.considerations) {
        if (!uses.shared.contains(shared.key)) {
            lint.warn(WarningKind::unused_consideration, {"considerations", shared.key},
                      fmt::format("consideration {} is unused. Name it in a use or requires, or remove it",
                                  quote(shared.key)));
        }
    }
    for (std::size_t i = 0; i < lint.written.sets.size(); ++i) {
        if (!uses.sets.contains(lint.written.sets[i])) {
            lint.warn(WarningKind::unused_set, {"sets", i},
                      fmt::format("set {} is unused. Put a behavior in it, or remove it", quote(lint.written.sets[i])));
        }
    }
}

} // namespace reckon::detail
