#include <reckon/bindings.hpp>

#include <reckon/internal/hosts.hpp>
#include <reckon/internal/program.hpp>
#include <reckon/internal/reload.hpp>
#include <reckon/internal/text.hpp>
#include <reckon/internal/typed_input.hpp>

#include <utility>

namespace reckon::detail {

Result<Binder> Binder::bind(const DefinitionPtr& definition, HostModel model) {
    if (!definition) {
        return Error{"there is no definition to bind; call load_definition first"};
    }
    const DefinitionPtr latest = current(definition);
    if (std::vector<Error> errors = validate_host(model, *latest); !errors.empty()) {
        return errors;
    }
    return Binder{*latest, add_host(*latest, std::move(model))};
}

Binder::Binder(const Definition& definition, std::shared_ptr<const HostModel> model) : model_(std::move(model)) {
    const Program& program = definition.program();
    for (const HostInput& given : model_->inputs) {
        Input& input = inputs_.emplace_back();
        if (given.group.empty()) {
            input.own = program.names<InputKind>().find(given.name);
        } else {
            input.group = program.names<GroupKind>().find(given.group);
            input.of_target = program.names<TargetInputKind>().find(given.name, input.group);
        }
        const std::vector<std::string>& values = find_spec(definition, given)->values;
        for (const std::string& value : given.values) {
            input.numbers.push_back(static_cast<std::uint16_t>(find_value(values, value).value_or(0)));
        }
    }
    for (const HostGroup& group : model_->groups) {
        groups_.push_back(program.names<GroupKind>().find(group.name));
    }
    for (const std::string& kind : model_->kinds) {
        kinds_.push_back(program.names<BotKind>().find(kind));
    }
    for (const std::string& set : model_->sets) {
        sets_.push_back(program.names<SetKind>().find(set));
    }
    type_slots_.resize(program.names<TypeKind>().slots().size());
    for (const HostType& type : model_->types) {
        if (const TypeId id = program.names<TypeKind>().find(type.name)) {
            type_slots_[id.slot] = {id.tag, params_.size()};
        }
        std::vector<ParamId>& params = params_.emplace_back();
        for (const HostParam& param : type.params) {
            params.push_back(program.names<ParamKind>().find(param.name));
        }
    }
}

Value Binder::named_value(const Definition& definition, std::size_t index, std::size_t enumerator) const noexcept {
    constexpr Value no_value{-1};
    const Program& program = definition.program();
    const Input& input = inputs_[index];
    const std::size_t value = enumerator - first_enumerator;
    const auto group = program.names<GroupKind>().index(input.group);
    const auto position =
        group ? program.names<TargetInputKind>().index(input.of_target) : program.names<InputKind>().index(input.own);
    if (!position || value >= input.numbers.size()) {
        return no_value;
    }
    const std::vector<std::string>& values =
        (group ? program.resolved.groups[*group].inputs : program.resolved.inputs)[*position].values;
    const std::string& name = model_->inputs[index].values[value];
    if (const std::size_t number = input.numbers[value]; number < values.size() && values[number] == name) [[likely]] {
        return number;
    }
    const auto moved = find_value(values, name);
    return moved ? Value{*moved} : no_value;
}

std::size_t Binder::type_of(const Definition& definition, const Decision& decision) const noexcept {
    const TypeId type = decision.type;
    if (type.slot < type_slots_.size() && type_slots_[type.slot].tag == type.tag) [[likely]] {
        return type_slots_[type.slot].index;
    }
    const HostType* found = find_named(model_->types, definition.name(type));
    return found != nullptr ? static_cast<std::size_t>(found - model_->types.data()) : model_->types.size();
}

void Binder::throw_unknown_type(const Definition& definition, const Decision& decision) {
    const std::string_view name = definition.name(decision.type);
    throw_bad_result({Error{name.empty() ? "this decision is not of the brain that was given with it"
                                         : "the bindings have no handler for the type " + quote(name) +
                                               "; bind them to this brain's definition"}});
}

Param Binder::param(const Definition& definition, const Decision& decision, std::size_t type,
                    std::size_t index) const noexcept {
    const ParamId id = params_[type][index];
    return definition.param(decision.behavior,
                            id ? id
                               : definition.program().names<ParamKind>().find(model_->types[type].params[index].name));
}

std::optional<TargetId> Binder::entity(const Definition& definition, const Decision& decision) noexcept {
    const auto behavior = definition.index(decision.behavior);
    return behavior && !targets_positions(definition, *behavior) ? decision.target : std::nullopt;
}

std::optional<TargetId> Binder::position(const Definition& definition, const Decision& decision) noexcept {
    const auto behavior = definition.index(decision.behavior);
    return behavior && targets_positions(definition, *behavior) ? decision.target : std::nullopt;
}

} // namespace reckon::detail
