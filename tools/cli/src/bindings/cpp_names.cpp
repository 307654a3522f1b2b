#include "bindings/cpp_names.hpp"

#include <reckon/internal/hosts.hpp>

#include "bindings/cpp_text.hpp"
#include "bindings/generators.hpp"

#include <array>
#include <string_view>

namespace reckon::cli {
namespace {

/// For each input that `has_one`: the name of a type that is declared for it, such as `PickupsKindValue`.
template <class HasOne>
std::vector<std::string> type_names(const detail::HostModel& model, std::string_view suffix, const HasOne& has_one) {
    std::vector<std::string> names;
    for (const detail::HostInput& input : model.inputs) {
        if (has_one(input)) {
            names.push_back(input.group.empty() ? input.name : input.group + '.' + input.name);
        }
    }
    const std::vector<std::string> stems = cpp_identifiers(names, NameCase::pascal);
    std::vector<std::string> types;
    types.reserve(model.inputs.size());
    auto stem = stems.begin();
    for (const detail::HostInput& input : model.inputs) {
        types.push_back(has_one(input) ? *stem++ + std::string{suffix} : "");
    }
    return types;
}

std::string held_type(InputType type) {
    if (type == InputType::number) {
        return "float";
    }
    return type == InputType::duration ? "reckon::Duration" : "reckon::TargetId";
}

void name_fields(CppGroup& group, const detail::HostModel& model) {
    std::vector<std::string> names;
    names.reserve(group.inputs.size());
    for (const CppInput& input : group.inputs) {
        names.push_back(model.inputs[input.index].name);
    }
    constexpr auto taken = std::to_array<std::string_view>({"name_each_field"});
    const std::vector<std::string> fields = cpp_identifiers(names, NameCase::snake, taken);
    for (std::size_t i = 0; i < fields.size(); ++i) {
        group.inputs[i].field = fields[i];
    }
}

} // namespace

CppNames::CppNames(const detail::HostModel& model)
    : own{.field = {}, .inputs_struct = "Inputs", .inputs = {}}, kinds(cpp_identifiers(model.kinds, NameCase::snake)),
      sets(cpp_identifiers(model.sets, NameCase::snake)) {
    const std::vector<std::string> group_fields = cpp_identifiers(names_in(model.groups), NameCase::snake);
    const std::vector<std::string> group_stems = cpp_identifiers(names_in(model.groups), NameCase::pascal);
    for (std::size_t i = 0; i < model.groups.size(); ++i) {
        groups.push_back({group_fields[i], group_stems[i] + "Inputs", model.groups[i].has_positions, {}});
    }

    const auto enums = type_names(model, "Value", [](const detail::HostInput& input) { return !input.values.empty(); });
    const auto questions = type_names(
        model, "Question", [](const detail::HostInput& input) { return input.supply == detail::Supply::lazy; });
    for (std::size_t i = 0; i < model.inputs.size(); ++i) {
        const detail::HostInput& input = model.inputs[i];
        const detail::HostGroup* group = detail::find_named(model.groups, input.group);
        (group != nullptr ? groups[static_cast<std::size_t>(group - model.groups.data())] : own)
            .inputs.push_back({i, "", enums[i].empty() ? held_type(input.type) : enums[i], questions[i],
                               cpp_identifiers(input.values, NameCase::snake)});
    }
    name_fields(own, model);
    for (CppGroup& group : groups) {
        name_fields(group, model);
    }

    constexpr auto taken = std::to_array<std::string_view>({"decision", "target", "position"});
    const std::vector<std::string> type_stems = cpp_identifiers(names_in(model.types), NameCase::pascal);
    for (std::size_t i = 0; i < model.types.size(); ++i) {
        types.push_back(
            {type_stems[i] + "Action", cpp_identifiers(names_in(model.types[i].params), NameCase::snake, taken)});
    }
}

} // namespace reckon::cli
