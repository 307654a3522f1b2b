#include "tests/brain/plain_inputs.hpp"

#include <algorithm>
#include <cmath>

namespace reckon::test {
namespace {

PlainValue plain_id(std::optional<std::uint64_t> id) {
    return {id ? 1.0F : 0.0F, id, true};
}

PlainValue plain_given(const InputSpec& input, float drawn) {
    const Value value = RandomWorld::typed(input, drawn);
    if (input.type == InputType::id) {
        return plain_id(value.id());
    }
    return {std::fpclassify(value.number()) == FP_SUBNORMAL || value.number() == 0 ? 0 : value.number()};
}

} // namespace

const KindSpec* PlainInputs::kind(std::string_view name) const {
    const std::vector<KindSpec>& kinds = world->definition->spec().kinds;
    const auto found = std::ranges::find(kinds, name, &KindSpec::name);
    return found != kinds.end() ? &*found : nullptr;
}

float PlainInputs::trait(const InputSpec& input) const {
    for (const KindSpec* one = kind(world->definition->name(brain->kind())); one != nullptr;
         one = kind(one->extends.empty() ? "" : one->extends[0])) {
        if (!one->inputs.contains(input.name)) {
            continue;
        }
        const Bound& value = one->inputs.at(input.name);
        if (const auto* name = std::get_if<std::string>(&value)) {
            return static_cast<float>(std::ranges::find(input.values, *name) - input.values.begin());
        }
        const auto* time = std::get_if<Duration>(&value);
        return time != nullptr ? static_cast<float>(time->count()) : std::get<float>(value);
    }
    return *input.default_value;
}

float PlainInputs::weight(const BehaviorSpec& behavior) const {
    for (const KindSpec* one = kind(world->definition->name(brain->kind())); one != nullptr;
         one = kind(one->extends.empty() ? "" : one->extends[0])) {
        if (one->weights.contains(behavior.name)) {
            return one->weights.at(behavior.name);
        }
    }
    return behavior.weight;
}

Duration PlainInputs::duration(const BehaviorSpec& behavior, Timing timing) const {
    if (!behavior.duration_inputs.contains(timing)) {
        return behavior.duration(timing);
    }
    const Duration given{std::lround(read(behavior.duration_inputs.at(timing)).number)};
    return std::clamp(given, Duration{timing == Timing::max_run ? 1 : 0}, behavior.duration(timing));
}

PlainValue PlainInputs::read(const std::string& name) const {
    if (name.starts_with("chosen.")) {
        return chosen.contains(name.substr(7)) ? PlainValue{1, chosen.at(name.substr(7)), true} : plain_id({});
    }
    if (name.starts_with("outer.")) {
        return outer->read("target." + name.substr(6));
    }
    if (name == "bot.id" || name == "target.id") {
        return plain_id(name == "bot.id" ? brain->bot() : target->id);
    }
    const bool is_theirs = name.starts_with("target.");
    const std::vector<InputSpec>& inputs = is_theirs ? group->inputs : world->definition->resolved().inputs;
    const auto input = std::ranges::find(inputs, name.substr(is_theirs ? 7 : 0), &InputSpec::name);
    if (!input->value.empty()) {
        return value(input->value);
    }
    if (!is_theirs && world->leaves_unset(*input)) {
        return {trait(*input)};
    }
    return plain_given(*input,
                       (is_theirs ? target->values : world->own)[static_cast<std::size_t>(input - inputs.begin())]);
}

PlainScope PlainInputs::scope() const {
    const auto each = [self = *this](const std::string& name) {
        const std::vector<GroupSpec>& groups = self.world->definition->resolved().groups;
        const auto found = std::ranges::find(groups, name, &GroupSpec::name);
        std::vector<PlainScope> scopes;
        for (const RandomWorld::Target& other : self.world->groups[static_cast<std::size_t>(found - groups.begin())]) {
            scopes.push_back(PlainInputs{self.world, self.brain, &*found, &other, self.chosen, &self}.scope());
        }
        return scopes;
    };
    return {[self = *this](const std::string& name) { return self.read(name); }, each};
}

PlainValue PlainInputs::value(const std::string& text) const {
    return world->formulas.contains(text) ? evaluate(world->formulas.at(text), scope()) : read(text);
}

} // namespace reckon::test
