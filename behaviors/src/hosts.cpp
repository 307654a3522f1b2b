#include <reckon/internal/hosts.hpp>

#include <reckon/internal/program.hpp>
#include <reckon/internal/typed_input.hpp>

#include <algorithm>
#include <map>
#include <mutex>
#include <set>
#include <tuple>
#include <utility>

namespace reckon::detail {
namespace {

std::vector<std::string> in_order(std::vector<std::string> names) {
    std::sort(names.begin(), names.end());
    return names;
}

HostInput host_input_of(const InputSpec& input, const std::string& group, const DefinitionSpec& spec) {
    HostInput given{.group = group, .name = input.name, .type = input.type, .values = in_order(input.values)};
    if (!must_be_given(input)) {
        given.supply = input.lazy ? Supply::lazy : Supply::optional;
    } else if (group.empty()) {
        for (const KindSpec& kind : spec.kinds) {
            if (kind.inputs.contains(input.name)) {
                given.kinds.push_back(kind.name);
                given.supply = Supply::optional;
            }
        }
        given.kinds = in_order(std::move(given.kinds));
    }
    return given;
}

Presence presence_of(std::size_t count, std::size_t total) {
    if (count == 0) {
        return Presence::never;
    }
    return count == total ? Presence::always : Presence::sometimes;
}

/// The narrowest type that all of a param's values have. Validation has made them all flags, numbers or text.
ParamType narrowest_type(const std::vector<Param>& values) {
    for (const ParamType type : {ParamType::flag, ParamType::integer, ParamType::number, ParamType::duration}) {
        if (std::all_of(values.begin(), values.end(), [&](const Param& value) { return has_type(value, type); })) {
            return type;
        }
    }
    return ParamType::text;
}

HostType host_type_of(const Definition& definition, std::string_view name, const std::set<std::size_t>& behaviors) {
    std::size_t entities = 0;
    std::size_t positions = 0;
    std::map<std::string_view, std::vector<Param>> params;
    for (const std::size_t index : behaviors) {
        const CompiledBehavior& behavior = definition.program().behaviors[index];
        if (behavior.group) {
            ++(targets_positions(definition, index) ? positions : entities);
        }
        for (const auto& [id, value] : behavior.params) {
            params[definition.name(id)].push_back(value);
        }
    }
    HostType type{std::string{name}, presence_of(entities, behaviors.size()), presence_of(positions, behaviors.size())};
    for (const auto& [param, values] : params) {
        type.params.push_back(
            {std::string{param}, narrowest_type(values), presence_of(values.size(), behaviors.size())});
    }
    return type;
}

} // namespace

HostModel host_model_of(const Definition& definition) {
    const DefinitionSpec& spec = definition.resolved();
    HostModel host{.sets = in_order(spec.sets)};
    const auto add_inputs = [&](const std::string& group, const std::vector<InputSpec>& inputs) {
        for (const InputSpec& input : inputs) {
            if (!is_derived(input)) {
                host.inputs.push_back(host_input_of(input, group, spec));
            }
        }
    };
    add_inputs({}, spec.inputs);
    for (const GroupSpec& group : spec.groups) {
        add_inputs(group.name, group.inputs);
        host.groups.push_back({group.name, group.positions.has_value()});
    }
    std::sort(host.inputs.begin(), host.inputs.end(), [](const HostInput& a, const HostInput& b) {
        return std::tie(a.group, a.name) < std::tie(b.group, b.name);
    });
    std::sort(host.groups.begin(), host.groups.end(),
              [](const HostGroup& a, const HostGroup& b) { return a.name < b.name; });

    std::map<std::string_view, std::set<std::size_t>> behaviors_of;
    for (std::size_t index = 0; index < spec.behaviors.size(); ++index) {
        for (const std::string& type : executed_types(spec.behaviors[index])) {
            behaviors_of[type].insert(index);
        }
    }
    for (const auto& [type, behaviors] : behaviors_of) {
        host.types.push_back(host_type_of(definition, type, behaviors));
    }
    for (const KindSpec& kind : spec.kinds) {
        host.kinds.push_back(kind.name);
    }
    host.kinds = in_order(std::move(host.kinds));
    return host;
}

std::shared_ptr<const HostModel> add_host(const Definition& definition, HostModel host) {
    const Program& program = definition.program();
    const std::scoped_lock lock{program.hosts_mutex};
    for (const auto& known : program.hosts) {
        if (*known == host) {
            return known;
        }
    }
    return program.hosts.emplace_back(std::make_shared<const HostModel>(std::move(host)));
}

HostModels hosts_of(const Definition& definition) {
    const std::scoped_lock lock{definition.program().hosts_mutex};
    return definition.program().hosts;
}

bool has_type(const Param& param, ParamType type) noexcept {
    switch (type) {
    case ParamType::flag:
        return param.flag.has_value();
    case ParamType::integer:
        return param.integer.has_value();
    case ParamType::number:
        return param.number.has_value();
    case ParamType::duration:
        return param.duration.has_value();
    default:
        return param.text.has_value();
    }
}

const HostInput* find_input(const HostModel& host, std::string_view group, std::string_view name) noexcept {
    const auto found = std::partition_point(host.inputs.begin(), host.inputs.end(), [&](const HostInput& input) {
        return input.group != group ? input.group < group : input.name < name;
    });
    return found != host.inputs.end() && found->group == group && found->name == name ? &*found : nullptr;
}

const InputSpec* find_spec(const Definition& definition, const HostInput& input) {
    const Program& program = definition.program();
    if (input.group.empty()) {
        const auto index = definition.index(program.names<InputKind>().find(input.name));
        return index ? &program.resolved.inputs[*index] : nullptr;
    }
    const GroupId id = program.names<GroupKind>().find(input.group);
    const auto group = definition.index(id);
    const auto index = definition.index(program.names<TargetInputKind>().find(input.name, id));
    return group && index ? &program.resolved.groups[*group].inputs[*index] : nullptr;
}

bool targets_positions(const Definition& definition, std::size_t behavior) noexcept {
    const Program& program = definition.program();
    const std::optional<std::uint8_t> group = program.behaviors[behavior].group;
    return group && program.resolved.groups[*group].positions;
}

} // namespace reckon::detail
