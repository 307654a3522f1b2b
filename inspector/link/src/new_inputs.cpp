#include "inspector/link/src/new_inputs.hpp"

#include "considerations/src/text.hpp"

namespace reckon::detail {

std::optional<std::string> warn_of_new_inputs(const Definition& in_use, const Definition& pushed) {
    constexpr std::size_t most_named = 5;
    std::string names;
    std::size_t count = 0;
    const auto add = [&](const std::string& name) {
        if (++count <= most_named) {
            names += (count == 1 ? "" : ", ") + quote(name);
        }
    };
    for (const InputSpec& input : pushed.spec().inputs) {
        if (!in_use.input(input.name)) {
            add(input.name);
        }
    }
    for (const GroupSpec& group : pushed.spec().groups) {
        const Result<GroupId> known = in_use.group(group.name);
        if (!known) {
            add(group.name);
            continue;
        }
        for (const InputSpec& input : group.inputs) {
            if (!in_use.input(known.value(), input.name)) {
                add(group.name + '.' + input.name);
            }
        }
    }
    if (count == 0) {
        return std::nullopt;
    }
    return "the server's definition has no " + names + (count > most_named ? " and others" : "") +
           "; unless its host looks for new names, a new input keeps its default and a new group stays empty";
}

} // namespace reckon::detail
