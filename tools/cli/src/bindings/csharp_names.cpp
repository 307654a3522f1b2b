#include "bindings/csharp_names.hpp"

#include <reckon/internal/hosts.hpp>

#include "bindings/source_text.hpp"

#include <array>
#include <initializer_list>
#include <string_view>
#include <utility>

namespace reckon::cli {
namespace {

bool is_csharp_reserved(std::string_view word) {
    return is_listed(
        // Keywords.
        " abstract as await base bool break byte case catch char checked class const continue decimal default delegate"
        " do double else enum event explicit extern false finally fixed float for foreach goto if implicit in int"
        " interface internal is lock long namespace new null object operator out override params private protected"
        " public readonly ref return sbyte sealed short sizeof stackalloc static string struct switch this throw true"
        " try typeof uint ulong unchecked unsafe ushort using virtual void volatile while"
        // What every object has.
        " Equals Finalize GetHashCode GetType MemberwiseClone ReferenceEquals ToString ",
        word);
}

constexpr Spelling csharp_spelling{is_csharp_reserved, Letters::escaped};

/// `taken` has the type that declares them, since no member may have its name.
std::vector<std::string> csharp_members(const std::vector<std::string>& names,
                                        std::initializer_list<std::string_view> taken = {}) {
    return identifiers_for(names, NameCase::pascal, csharp_spelling, {taken.begin(), taken.size()});
}

/// For each input that `has_one`, an identifier of its group and its name, such as `PickupsKind`.
template <class HasOne> std::vector<std::string> csharp_stems(const detail::HostModel& model, const HasOne& has_one) {
    std::vector<std::string> names;
    for (const detail::HostInput& input : model.inputs) {
        if (has_one(input)) {
            names.push_back(input.group.empty() ? input.name : input.group + '.' + input.name);
        }
    }
    const std::vector<std::string> found = csharp_members(names, {"IAnswers"});
    std::vector<std::string> stems;
    stems.reserve(model.inputs.size());
    auto stem = found.begin();
    for (const detail::HostInput& input : model.inputs) {
        stems.push_back(has_one(input) ? *stem++ : "");
    }
    return stems;
}

void name_csharp_inputs(CsharpGroup& group, const detail::HostModel& model) {
    std::vector<std::string> names;
    names.reserve(group.inputs.size());
    for (const CsharpInput& input : group.inputs) {
        names.push_back(model.inputs[input.index].name);
    }
    // The other parameters and variables of the methods that take a group's inputs.
    constexpr auto taken =
        std::to_array<std::string_view>({"senses", "batch", "id", "point", "offsets", "ids", "added"});
    const std::vector<std::string> parameters = identifiers_for(names, NameCase::camel, csharp_spelling, taken);
    const std::vector<std::string> fields = csharp_members(names, {group.ids_class});
    for (std::size_t i = 0; i < names.size(); ++i) {
        CsharpInput& input = group.inputs[i];
        input.field = fields[i];
        input.parameter = input.answer.empty() ? parameters[i] : "";
    }
}

std::string csharp_namespace(const BindingsSource& source) {
    std::string name =
        source.name_space.empty()
            ? identifiers_for({&source.file_stem, 1}, NameCase::pascal, {is_csharp_reserved, Letters::ascii}).front()
            : source.name_space;
    const std::string_view outermost = std::string_view{name}.substr(0, name.find('.'));
    if (!is_qualified_name(name, ".", csharp_spelling) || outermost == "Reckon" || outermost == "System") {
        refuse_namespace(source, "Guard or Game.Ai");
    }
    return name;
}

} // namespace

CsharpNames::CsharpNames(const BindingsSource& source)
    : name_space(csharp_namespace(source)), own{.ids_class = "InputIds"},
      kinds(csharp_members(source.model.kinds, {"KindIds"})), sets(csharp_members(source.model.sets, {"SetIds"})) {
    const detail::HostModel& model = source.model;
    for (const std::string& field : csharp_members(names_in(model.groups), {"GroupIds", "TargetIds"})) {
        groups.push_back({.field = field, .ids_class = field + "InputIds"});
    }

    const auto enums = csharp_stems(model, [](const detail::HostInput& input) { return !input.values.empty(); });
    const auto answers =
        csharp_stems(model, [](const detail::HostInput& input) { return input.supply == detail::Supply::lazy; });
    for (std::size_t i = 0; i < model.inputs.size(); ++i) {
        const detail::HostGroup* group = detail::find_named(model.groups, model.inputs[i].group);
        (group != nullptr ? groups[static_cast<std::size_t>(group - model.groups.data())] : own)
            .inputs.push_back({.index = i,
                               .answer = answers[i],
                               .enum_type = enums[i].empty() ? "" : enums[i] + "Value",
                               .enumerators = csharp_members(model.inputs[i].values)});
    }
    name_csharp_inputs(own, model);
    for (CsharpGroup& group : groups) {
        name_csharp_inputs(group, model);
    }

    const std::vector<std::string> stems = csharp_members(names_in(model.types));
    for (std::size_t i = 0; i < stems.size(); ++i) {
        const std::string type = stems[i] + "Action";
        actions.push_back(
            {type, csharp_members(names_in(model.types[i].params), {"Decision", "Target", "Position", type})});
    }
}

} // namespace reckon::cli
