#include "regression/lazy_unknowns.hpp"

#include <reckon/internal/defaults.hpp>
#include <reckon/internal/reload.hpp>
#include <reckon/internal/source.hpp>
#include <reckon/limits.hpp>

namespace reckon::detail {
namespace {

bool is_always_given(const std::vector<InputSpec>& recorded, const InputSpec& input) {
    const auto position = position_of(recorded, input.name);
    return position && !recorded[*position].lazy;
}

/// A consideration that might give anything. A curve stays a curve, since compensation counts them.
Consideration unknown_like(const Consideration& consideration, const std::string& input) {
    if (std::holds_alternative<Curve>(consideration.rule)) {
        return {.input = input, .rule = Curve{.range = Range{}}};
    }
    return {.input = input, .rule = Gate{.is = true}};
}

/// Makes a placeholder target's score unknown, with the same upper bound as a real target's.
void make_score_unknown(std::vector<Consideration>& considerations, const std::string& input) {
    for (Consideration& consideration : considerations) {
        const Source source = parse_input(consideration.input).value_or(InputName{}).source;
        if (source == Source::since_context || source == Source::since_target) {
            consideration = unknown_like(consideration, input);
        }
    }
    if (considerations.size() < limits::considerations) {
        considerations.emplace_back();
    }
    considerations.back() = unknown_like(considerations.back(), input);
}

void make_group_unknown(DefinitionSpec& spec, GroupSpec& group, const DefinitionSpec& resolved) {
    // The placeholder curves must not be refused for their tails.
    spec.min_score = spec.min_score.value_or(default_min_score);
    if (group.inputs.empty()) {
        group.inputs.push_back({.name = "exists"});
    }
    for (InputSpec& input : group.inputs) {
        input.lazy = true;
    }
    for (std::size_t position = 0; position < spec.behaviors.size(); ++position) {
        if (BehaviorSpec& behavior = spec.behaviors[position]; behavior.targets == group.name) {
            behavior.considerations = resolved.behaviors[position].considerations;
            make_score_unknown(behavior.considerations, "target." + group.inputs.front().name);
        }
    }
}

} // namespace

std::string assumption_key(std::string_view group, std::string_view input) {
    return std::string{group}.append(".").append(input);
}

bool is_unknown_group(const Definition& recorded, const std::string& group, const Assumptions& assumptions) {
    return !position_of(recorded.spec().groups, group) && !assumptions.contains(group);
}

DefinitionPtr with_lazy_unknowns(const Definition& recorded, const DefinitionPtr& edited,
                                 const Assumptions& assumptions) {
    DefinitionSpec spec = edited->spec();
    for (InputSpec& input : spec.inputs) {
        input.lazy |= !is_always_given(recorded.spec().inputs, input) && !assumptions.contains(input.name);
    }
    for (GroupSpec& group : spec.groups) {
        if (const auto position = position_of(recorded.spec().groups, group.name)) {
            for (InputSpec& input : group.inputs) {
                input.lazy |= !is_always_given(recorded.spec().groups[*position].inputs, input) &&
                              !assumptions.contains(assumption_key(group.name, input.name));
            }
        } else if (is_unknown_group(recorded, group.name, assumptions)) {
            make_group_unknown(spec, group, edited->resolved());
        }
    }
    return spec == edited->spec() ? edited : compile_stored(std::move(spec), edited).value();
}

} // namespace reckon::detail
