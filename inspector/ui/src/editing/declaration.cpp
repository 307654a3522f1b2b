#include "editing/declaration.hpp"

#include <reckon/internal/preset.hpp>

#include <algorithm>
#include <array>
#include <set>

namespace reckon::ui {
namespace {

template <class Items, class Name> std::vector<std::string> listed_names(const Items& items, Name name) {
    std::vector<std::string> names;
    names.reserve(items.size());
    for (const auto& item : items) {
        names.emplace_back(item.*name);
    }
    return names;
}

const std::vector<InputSpec>* inputs_in(const DefinitionSpec& spec, std::string_view group) {
    const auto found = std::ranges::find(spec.groups, group, &GroupSpec::name);
    if (group.empty()) {
        return &spec.inputs;
    }
    return found != spec.groups.end() ? &found->inputs : nullptr;
}

std::vector<std::string> param_names(const DefinitionSpec& spec) {
    std::set<std::string> names;
    for (const auto* tables : {&spec.behaviors, &spec.templates}) {
        for (const BehaviorSpec& table : *tables) {
            for (const auto& param : table.params) {
                names.insert(param.first);
            }
        }
    }
    return {names.begin(), names.end()};
}

} // namespace

std::string_view noun_of(Declared sort) {
    constexpr auto nouns =
        std::to_array<std::string_view>({"input", "group", "priority", "set", "kind", "template",
                                         "shared consideration", "rule", "behavior", "value", "param", "type"});
    return nouns.at(static_cast<std::size_t>(sort));
}

std::vector<std::string> sibling_names(const DefinitionSpec& spec, const Declaration& declaration) {
    switch (declaration.sort) {
    case Declared::input:
        if (const std::vector<InputSpec>* inputs = inputs_in(spec, declaration.group)) {
            return listed_names(*inputs, &InputSpec::name);
        }
        break;
    case Declared::named_value:
        if (const InputSpec* input = find_input(spec, declaration.group, declaration.input)) {
            return input->values;
        }
        break;
    case Declared::group:
        return listed_names(spec.groups, &GroupSpec::name);
    case Declared::priority:
        return listed_names(detail::merge_priorities(spec), &detail::MergedPriority::name);
    case Declared::set:
        return spec.sets;
    case Declared::kind:
        return listed_names(spec.kinds, &KindSpec::name);
    case Declared::behavior_template:
        return listed_names(spec.templates, &BehaviorSpec::name);
    case Declared::shared:
        return listed_names(spec.considerations, &SharedConsideration::key);
    case Declared::rule:
        return listed_names(spec.rules, &RuleSpec::name);
    case Declared::behavior:
        return listed_names(spec.behaviors, &BehaviorSpec::name);
    case Declared::param:
        return param_names(spec);
    case Declared::type:
        break;
    }
    return {};
}

bool is_declared(const DefinitionSpec& spec, const Declaration& declaration) {
    return std::ranges::count(sibling_names(spec, declaration), declaration.name) > 0;
}

const InputSpec* find_input(const DefinitionSpec& spec, std::string_view group, std::string_view name) {
    const std::vector<InputSpec>* inputs = inputs_in(spec, group);
    if (inputs == nullptr) {
        return nullptr;
    }
    const auto found = std::ranges::find(*inputs, name, &InputSpec::name);
    return found != inputs->end() ? &*found : nullptr;
}

} // namespace reckon::ui
