// A host with generated bindings was compiled for one definition. These are the others that it cannot serve.

#include <reckon/internal/hosts.hpp>
#include <reckon/internal/inheritance.hpp>
#include <reckon/internal/program.hpp>
#include <reckon/internal/text.hpp>
#include <reckon/internal/typed_input.hpp>

#include <algorithm>
#include <array>
#include <set>
#include <string>
#include <utility>

namespace reckon::detail {
namespace {

class HostCheck {
public:
    HostCheck(const HostModel& host, const Definition& definition)
        : host_(host), definition_(definition), program_(definition.program()), declarations_(definition.spec()) {}

    std::vector<Error> run() && {
        check_groups();
        for (const HostInput& input : host_.inputs) {
            if (input.group.empty() || program_.names<GroupKind>().find(input.group)) {
                check_given(input);
            }
        }
        check_new_inputs({}, program_.resolved.inputs);
        check_names<BotKind>("kind", host_.kinds, "kinds");
        check_names<SetKind>("set", host_.sets, "sets");
        for (std::size_t behavior = 0; behavior < program_.behaviors.size(); ++behavior) {
            for (const std::string& type : executed_types(program_.resolved.behaviors[behavior])) {
                check_type(behavior, type);
            }
        }
        return std::move(errors_);
    }

private:
    static constexpr std::size_t most_reported = 100;

    void add(SpecPath path, const std::string& cause, const std::string& cure) {
        if (errors_.size() == most_reported) {
            return;
        }
        Error error{.message = cause + ". " + cure + ", or rebuild the host",
                    .path = declarations_.written_at(std::move(path))};
        // Each step of a behavior may meet the same mistake.
        if (std::ranges::none_of(errors_, [&](const Error& other) {
                return other.message == error.message && other.path == error.path;
            })) {
            errors_.push_back(std::move(error));
        }
    }

    static std::string input_text(const std::string& group, const std::string& name) {
        return "the input " + quote(group.empty() ? name : group + '.' + name);
    }

    static SpecPath table_of(const std::string& group) {
        return group.empty() ? SpecPath{"inputs"} : SpecPath{"targets", group};
    }

    void add_for_input(const std::string& group, const std::string& name, const std::string& cause,
                       const std::string& cure) {
        SpecPath path = table_of(group);
        path.emplace_back(name);
        add(std::move(path), input_text(group, name) + cause, cure);
    }

    template <class Kind>
    void check_names(const std::string& what, const std::vector<std::string>& names, const std::string& key) {
        for (const std::string& name : names) {
            if (!program_.names<Kind>().find(name)) {
                add({key}, "the " + what + ' ' + quote(name) + " is missing, but the host's bindings have it",
                    "Put it back");
            }
        }
    }

    void check_groups() {
        for (const HostGroup& group : host_.groups) {
            const std::string subject = "the target group " + quote(group.name);
            const auto index = definition_.index(program_.names<GroupKind>().find(group.name));
            if (!index) {
                add({"targets"}, subject + " is missing, but the host's bindings have it", "Put it back");
                continue;
            }
            const GroupSpec& declared = program_.resolved.groups[*index];
            if (group.has_positions && !declared.positions) {
                add({"targets", group.name}, subject + R"( has no "positions", but the host's bindings add positions)",
                    "Put them back");
            } else if (!group.has_positions && declared.positions) {
                add({"targets", group.name}, subject + R"( has "positions", but the host's bindings add entities)",
                    "Remove them");
            }
            check_new_inputs(group.name, declared.inputs);
        }
    }

    /// Whether the input has a value wherever the bindings let the host leave it out.
    [[nodiscard]] bool may_stay_unset(const HostInput& given, const InputSpec& input) const {
        const auto sets_it = [&](const std::string& name) {
            const auto kind = definition_.index(program_.names<BotKind>().find(name));
            return !kind || program_.resolved.kinds[*kind].inputs.contains(input.name);
        };
        return !must_be_given(input) ||
               (!given.kinds.empty() && std::all_of(given.kinds.begin(), given.kinds.end(), sets_it));
    }

    void check_given(const HostInput& given) {
        const InputSpec* input = find_spec(definition_, given);
        const auto refuse = [&](const std::string& cause, const std::string& cure) {
            add_for_input(given.group, given.name, cause, cure);
        };
        if (input == nullptr) {
            add(table_of(given.group),
                input_text(given.group, given.name) + " is missing, but the host's bindings have it", "Put it back");
        } else if (is_derived(*input)) {
            refuse(" is derived, but the host's bindings give it", "Give the formula another name");
        } else if (input->type != given.type || input->values.empty() != given.values.empty()) {
            refuse(" is " + type_text(input->type, input->values) + ", but the host's bindings give " +
                       type_text(given.type, given.values),
                   "Keep its type");
        } else if (given.supply == Supply::lazy && !input->lazy) {
            refuse(" is not lazy, but the host's bindings only answer it", "Keep it lazy");
        } else if (given.supply == Supply::optional && input->lazy) {
            refuse(" is lazy, but the host's bindings do not answer it", R"(Remove its "lazy")");
        } else if (given.supply == Supply::optional && !may_stay_unset(given, *input)) {
            refuse(given.kinds.empty() ? " has no default, but the host's bindings may leave it unset"
                                       : " is no longer set by each kind that set it, but the host's bindings may "
                                         "leave it unset",
                   R"(Give it a "default")");
        } else {
            const std::set<std::string_view> values{input->values.begin(), input->values.end()};
            for (const std::string& value : given.values) {
                if (!values.contains(value)) {
                    refuse(" lacks the value " + quote(value) + ", which the host's bindings may give", "Put it back");
                }
            }
        }
    }

    void check_new_inputs(const std::string& group, const std::vector<InputSpec>& inputs) {
        for (const InputSpec& input : inputs) {
            if (find_input(host_, group, input.name) != nullptr) {
                continue;
            }
            if (input.lazy) {
                add_for_input(group, input.name, " is lazy, but the host's bindings do not answer it", "Remove it");
            } else if (must_be_given(input)) {
                add_for_input(group, input.name, " has no default, but the host's bindings do not set it",
                              R"(Give it a "default")");
            }
        }
    }

    void check_type(std::size_t behavior, const std::string& name) {
        const BehaviorSpec& spec = program_.resolved.behaviors[behavior];
        const HostType* type = find_named(host_.types, name);
        if (type == nullptr) {
            add({"behavior", behavior, spec.steps.empty() ? "type" : "steps"},
                "the behavior " + quote(spec.name) + " needs the type " + quote(name) +
                    ", but the host's bindings have no handler for it",
                "Use a type that they have");
            return;
        }
        check_target(behavior, *type);
        for (const HostParam& param : type->params) {
            check_param(behavior, *type, param);
        }
    }

    /// A handler that takes no target at all is free to ignore one.
    void check_target(std::size_t behavior, const HostType& type) {
        const BehaviorSpec& spec = program_.resolved.behaviors[behavior];
        const auto refuse = [&](const std::string& has, const std::string& takes) {
            add({"behavior", behavior, "targets"},
                "the behavior " + quote(spec.name) + has + ", but the host's handler of " + quote(type.name) + takes,
                R"(Change its "targets")");
        };
        if (spec.targets.empty()) {
            if (type.target == Presence::always || type.position == Presence::always) {
                refuse(" has no targets", " needs one");
            }
        } else if (targets_positions(definition_, behavior)) {
            if (type.position == Presence::never && type.target != Presence::never) {
                refuse(" targets positions", " takes an entity");
            }
        } else if (type.target == Presence::never && type.position != Presence::never) {
            refuse(" targets entities", " takes a position");
        }
    }

    void check_param(std::size_t behavior, const HostType& type, const HostParam& param) {
        constexpr auto type_words =
            std::to_array<std::string_view>({"a flag", "a whole number", "a number", "a duration", "text"});
        const std::string& name = program_.resolved.behaviors[behavior].name;
        const Param value =
            definition_.param(program_.behaviors[behavior].id, program_.names<ParamKind>().find(param.name));
        if (!value && param.presence == Presence::always) {
            add({"behavior", behavior, "params"},
                "the behavior " + quote(name) + " lacks the param " + quote(param.name) +
                    ", which the host's handler of " + quote(type.name) + " needs",
                "Add it");
        } else if (value && !has_type(value, param.type)) {
            add({"behavior", behavior, "params", param.name},
                "the host's bindings read the param " + quote(param.name) + " of " + quote(name) + " as " +
                    std::string{word_for(param.type, type_words)},
                "Write it so");
        }
    }

    const HostModel& host_;
    const Definition& definition_;
    const Program& program_;
    Declarations declarations_;
    std::vector<Error> errors_;
};

} // namespace

std::vector<Error> validate_host(const HostModel& host, const Definition& definition) {
    return HostCheck{host, definition}.run();
}

} // namespace reckon::detail
