#include <reckon/definition.hpp>

#include <reckon/internal/program.hpp>
#include <reckon/internal/text.hpp>

namespace reckon {
namespace {

template <class Kind>
Result<Handle<Kind>> look_up(const detail::Program& program, std::string_view what, std::string_view name,
                             GroupId group = {}) {
    const auto& names = program.names<Kind>();
    if (const Handle<Kind> handle = names.find(name, group)) {
        return handle;
    }
    std::vector<std::string_view> known;
    for (const Handle<Kind> handle : names.handles()) {
        if (names.scope(handle) == group) {
            known.push_back(names.name(handle));
        }
    }
    const std::string scope = group ? " in group " + detail::quote(program.names<GroupKind>().name(group)) : "";
    return Error{"unknown " + std::string{what} + ' ' + detail::quote(name) + scope + detail::suggestion(name, known)};
}

} // namespace

Definition::Definition(std::unique_ptr<const detail::Program> program) noexcept : program_(std::move(program)) {}

Definition::~Definition() = default;

const DefinitionSpec& Definition::spec() const noexcept {
    return program_->spec;
}

const DefinitionSpec& Definition::resolved() const noexcept {
    return program_->resolved;
}

Result<InputId> Definition::input(std::string_view name) const {
    return look_up<InputKind>(*program_, "input", name);
}

Result<GroupId> Definition::group(std::string_view name) const {
    return look_up<GroupKind>(*program_, "target group", name);
}

Result<TargetInputId> Definition::input(GroupId group, std::string_view name) const {
    if (!index(group)) {
        return Error{"the group of input " + detail::quote(name) + " is not one of this definition's"};
    }
    return look_up<TargetInputKind>(*program_, "input", name, group);
}

Result<BehaviorId> Definition::behavior(std::string_view name) const {
    return look_up<BehaviorKind>(*program_, "behavior", name);
}

Result<TypeId> Definition::type(std::string_view name) const {
    return look_up<TypeKind>(*program_, "behavior type", name);
}

Result<PriorityId> Definition::priority(std::string_view name) const {
    return look_up<PriorityKind>(*program_, "priority", name);
}

Result<SetId> Definition::set(std::string_view name) const {
    return look_up<SetKind>(*program_, "set", name);
}

Result<KindId> Definition::kind(std::string_view name) const {
    return look_up<BotKind>(*program_, "kind", name);
}

Result<ParamId> Definition::param(std::string_view name) const {
    return look_up<ParamKind>(*program_, "param", name);
}

Param Definition::param(BehaviorId behavior, ParamId param) const noexcept {
    if (const auto position = index(behavior)) {
        for (const auto& [id, value] : program_->behaviors[*position].params) {
            if (id == param) {
                return value;
            }
        }
    }
    return {};
}

std::span<const KindId> Definition::kinds() const noexcept {
    return program_->names<BotKind>().handles();
}

std::span<const ParamId> Definition::params() const noexcept {
    return program_->names<ParamKind>().handles();
}

std::span<const InputId> Definition::inputs() const noexcept {
    return program_->names<InputKind>().handles();
}

std::span<const GroupId> Definition::groups() const noexcept {
    return program_->names<GroupKind>().handles();
}

std::span<const TargetInputId> Definition::inputs(GroupId group) const noexcept {
    const auto position = index(group);
    return position ? program_->groups[*position].inputs : std::span<const TargetInputId>{};
}

std::span<const BehaviorId> Definition::behaviors() const noexcept {
    return program_->names<BehaviorKind>().handles();
}

std::span<const TypeId> Definition::types() const noexcept {
    return program_->names<TypeKind>().handles();
}

std::span<const PriorityId> Definition::priorities() const noexcept {
    return program_->names<PriorityKind>().handles();
}

std::span<const SetId> Definition::sets() const noexcept {
    return program_->names<SetKind>().handles();
}

std::optional<std::int64_t> Definition::rank(PriorityId priority) const noexcept {
    const auto position = program_->names<PriorityKind>().index(priority);
    return position ? program_->resolved.priorities[*position].rank : std::nullopt;
}

template <class Kind> std::optional<std::size_t> Definition::index(Handle<Kind> handle) const noexcept {
    return program_->names<Kind>().index(handle);
}

template <class Kind> std::string_view Definition::name(Handle<Kind> handle) const noexcept {
    return program_->names<Kind>().name(handle);
}

#define RECKON_FOR_HANDLE(Id)                                                                                          \
    template std::optional<std::size_t> Definition::index(Id) const noexcept;                                          \
    template std::string_view Definition::name(Id) const noexcept

RECKON_FOR_HANDLE(InputId);
RECKON_FOR_HANDLE(GroupId);
RECKON_FOR_HANDLE(TargetInputId);
RECKON_FOR_HANDLE(BehaviorId);
RECKON_FOR_HANDLE(TypeId);
RECKON_FOR_HANDLE(PriorityId);
RECKON_FOR_HANDLE(SetId);
RECKON_FOR_HANDLE(KindId);
RECKON_FOR_HANDLE(ParamId);

} // namespace reckon
