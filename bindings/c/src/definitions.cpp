// Loading a definition, and reading its names, inputs and params.

#include <reckon/definition_file.hpp>
#include <reckon/internal/host_model_text.hpp>
#include <reckon/internal/reload.hpp>
#include <reckon/internal/text.hpp>
#include <reckon/internal/typed_input.hpp>

#include "definition_object.hpp"
#include "names.hpp"

#include <type_traits>

namespace reckon::c {
namespace {

/// Runs `body` with the latest definition.
template <class Body> reckon_status read_definition(reckon_definition definition, const Body& body) noexcept {
    return call<DefinitionObject>(definition, [&](const DefinitionObject& object) { body(*object.loaded()); });
}

/// `read` is given the definition in use, or null.
template <class Read> void load_into(DefinitionObject& object, const Read& read) {
    const auto load = [&](DefinitionPtr& latest) -> Result<> {
        Result<DefinitionPtr> next = read(latest);
        if (!next) {
            return next.errors();
        }
        if (latest) {
            detail::succeed(latest, std::move(next).value());
        } else {
            latest = std::move(next).value();
        }
        return {};
    };
    value_or_fail(object.change(load), RECKON_BAD_DATA);
}

GroupId scope_for(const Definition& definition, std::int32_t sort, reckon_name group) {
    if (sort != RECKON_TARGET_INPUT && group != 0) {
        fail(RECKON_BAD_ARGUMENT, "`group` must be 0 unless the sort is RECKON_TARGET_INPUT");
    }
    return sort == RECKON_TARGET_INPUT ? id_in<GroupId>(definition, group) : GroupId{};
}

reckon_name find_name(const Definition& definition, std::int32_t sort, GroupId group, std::string_view text) {
    const auto found = [](auto result) { return to_name(value_or_fail(std::move(result), RECKON_BAD_NAME)); };
    switch (sort) {
    case RECKON_INPUT:
        return found(definition.input(text));
    case RECKON_GROUP:
        return found(definition.group(text));
    case RECKON_TARGET_INPUT:
        return found(definition.input(group, text));
    case RECKON_BEHAVIOR:
        return found(definition.behavior(text));
    case RECKON_TYPE:
        return found(definition.type(text));
    case RECKON_PRIORITY:
        return found(definition.priority(text));
    case RECKON_SET:
        return found(definition.set(text));
    case RECKON_KIND:
        return found(definition.kind(text));
    case RECKON_PARAM:
        return found(definition.param(text));
    default:
        fail_sort(sort);
    }
}

AnyInput input_in_use(const Definition& definition, reckon_name name) {
    const AnyInput input = input_in(definition, name);
    if (input.spec == nullptr) {
        fail(RECKON_BAD_NAME, input_text(definition, input) + " is no longer in the definition");
    }
    return input;
}

std::int32_t type_of_input(const InputSpec& input) noexcept {
    if (input.type == InputType::number) {
        return input.values.empty() ? RECKON_NUMBER : RECKON_NAMED_VALUE;
    }
    return input.type == InputType::id ? RECKON_ID : RECKON_DURATION;
}

Param param_in(const Definition& definition, reckon_name behavior, reckon_name param) {
    const auto behavior_id = id_in<BehaviorId>(definition, behavior);
    return definition.param(behavior_id, id_in<ParamId>(definition, param));
}

} // namespace
} // namespace reckon::c

using namespace reckon;
using namespace reckon::c;

reckon_status reckon_definition_create(uint32_t abi_version, reckon_definition* definition) {
    set_if_wanted(definition, reckon_definition{});
    if (abi_version != RECKON_ABI_VERSION) {
        return RECKON_WRONG_VERSION;
    }
    try {
        reckon_definition& created = required(definition, "definition");
        created = add_object(ObjectType::definition, std::make_unique<DefinitionObject>());
        return RECKON_OK;
    } catch (...) {
        return report_exception(0);
    }
}

reckon_status reckon_load_file(reckon_definition definition, const char* file) {
    return call<DefinitionObject>(definition, [&](DefinitionObject& object) {
        load_into(object, [&](const DefinitionPtr& previous) { return load_definition(path_of(file), previous); });
    });
}

reckon_status reckon_load_text(reckon_definition definition, const char* text, uint32_t length, const char* file) {
    return call<DefinitionObject>(definition, [&](DefinitionObject& object) {
        const std::span<const char> bytes = array_of(text, length, "text");
        load_into(object, [&](const DefinitionPtr& previous) {
            return parse_definition({bytes.data(), bytes.size()}, file != nullptr ? file : "text", previous);
        });
    });
}

reckon_status reckon_definition_bind(reckon_definition definition, const char* model) {
    return call<DefinitionObject>(definition, [&](DefinitionObject& object) {
        detail::HostModel parsed =
            value_or_fail(detail::parse_host_model(text_of(model, "model")), RECKON_BAD_ARGUMENT);
        value_or_fail(object.bind(std::move(parsed)), RECKON_BAD_DATA);
    });
}

reckon_status reckon_revision(reckon_definition definition, uint32_t* revision) {
    return call<DefinitionObject>(
        definition, [&](const DefinitionObject& object) { required(revision, "revision") = object.revision; });
}

reckon_status reckon_find(reckon_definition definition, int32_t sort, reckon_name group, const char* text,
                          reckon_name* name) {
    set_if_wanted(name, reckon_name{});
    return read_definition(definition, [&](const Definition& loaded) {
        reckon_name& found = required(name, "name");
        found = find_name(loaded, sort, scope_for(loaded, sort, group), text_of(text, "text"));
    });
}

reckon_status reckon_list(reckon_definition definition, int32_t sort, reckon_name group, reckon_name* names,
                          uint32_t capacity, uint32_t* count) {
    return read_definition(definition, [&](const Definition& loaded) {
        const GroupId scope = scope_for(loaded, sort, group);
        visit_sort(sort, [&]<class Kind>(Handle<Kind> /*of_the_sort*/) {
            std::span<const Handle<Kind>> handles = loaded.program().names<Kind>().handles();
            if constexpr (std::is_same_v<Kind, TargetInputKind>) {
                handles = loaded.inputs(scope);
            }
            write_array(handles, names, capacity, count, to_name<Handle<Kind>>);
        });
    });
}

reckon_status reckon_name_text(reckon_definition definition, reckon_name name, char* text, uint32_t capacity,
                               uint32_t* length) {
    return read_definition(definition, [&](const Definition& loaded) {
        if (sort_of(name) == 0) {
            fail_name(name, 0);
        }
        const auto text_of_name = [&]<class Id>(Id /*of_the_sort*/) { return loaded.name(id_in<Id>(loaded, name)); };
        write_text(visit_sort(sort_of(name), text_of_name), text, capacity, length);
    });
}

reckon_status reckon_get_input(reckon_definition definition, reckon_name input, reckon_input_info* info) {
    return read_definition(definition, [&](const Definition& loaded) {
        reckon_input_info& filled = sized(info, "info");
        const AnyInput found = input_in_use(loaded, input);
        filled.type = type_of_input(*found.spec);
        filled.group = to_name(found.group);
        filled.value_count = static_cast<std::uint32_t>(found.spec->values.size());
        filled.is_lazy = found.spec->lazy ? 1 : 0;
        filled.is_derived = detail::is_derived(*found.spec) ? 1 : 0;
        filled.is_exact = found.is_exact ? 1 : 0;
        filled.has_default = found.spec->default_value ? 1 : 0;
    });
}

reckon_status reckon_find_value(reckon_definition definition, reckon_name input, const char* text, uint32_t* position) {
    return read_definition(definition, [&](const Definition& loaded) {
        const AnyInput found = input_in_use(loaded, input);
        const std::string_view name = text_of(text, "text");
        const auto value = detail::find_value(found.spec->values, name);
        if (!value) {
            fail(RECKON_BAD_NAME, input_text(loaded, found) + " takes " +
                                      detail::type_text(found.spec->type, found.spec->values) + ", not " +
                                      detail::quote(name));
        }
        required(position, "position") = static_cast<std::uint32_t>(*value);
    });
}

reckon_status reckon_value_text(reckon_definition definition, reckon_name input, uint32_t position, char* text,
                                uint32_t capacity, uint32_t* length) {
    return read_definition(definition, [&](const Definition& loaded) {
        const AnyInput found = input_in_use(loaded, input);
        if (position >= found.spec->values.size()) {
            fail(RECKON_BAD_ARGUMENT, input_text(loaded, found) + " has " +
                                          detail::counted(found.spec->values.size(), "named value") +
                                          ", so none at position " + std::to_string(position));
        }
        write_text(found.spec->values[position], text, capacity, length);
    });
}

reckon_status reckon_get_param(reckon_definition definition, reckon_name behavior, reckon_name param,
                               reckon_param* value) {
    return read_definition(definition, [&](const Definition& loaded) {
        reckon_param& filled = sized(value, "value");
        const Param found = param_in(loaded, behavior, param);
        const auto bit = [](const auto& form, std::uint32_t has) { return form ? has : 0; };
        filled.forms = bit(found.flag, RECKON_HAS_FLAG) | bit(found.integer, RECKON_HAS_INTEGER) |
                       bit(found.number, RECKON_HAS_NUMBER) | bit(found.duration, RECKON_HAS_DURATION) |
                       bit(found.text, RECKON_HAS_TEXT);
        filled.integer = found.integer.value_or(found.flag.value_or(false) ? 1 : 0);
        filled.number = found.number.value_or(0);
        filled.duration = found.duration.value_or(Duration{}).count();
    });
}

reckon_status reckon_param_text(reckon_definition definition, reckon_name behavior, reckon_name param, char* text,
                                uint32_t capacity, uint32_t* length) {
    return read_definition(definition, [&](const Definition& loaded) {
        write_text(param_in(loaded, behavior, param).text.value_or(""), text, capacity, length);
    });
}
