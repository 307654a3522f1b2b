#include "names.hpp"

#include <reckon/internal/text.hpp>
#include <reckon/internal/typed_input.hpp>

#include "call.hpp"

#include <array>
#include <chrono>

namespace reckon::c {
namespace {

std::string sort_text(std::int32_t sort) {
    constexpr std::array<std::string_view, 10> words{"a name",     "an input", "a group",    "a target's input",
                                                     "a behavior", "a type",   "a priority", "a set",
                                                     "a kind",     "a param"};
    return std::string{detail::word_for(sort, words)};
}

} // namespace

void fail_name(reckon_name name, std::int32_t expected_sort) {
    const std::string needs = "the call needs " + sort_text(expected_sort) + ", but was given ";
    if (sort_of(name) == 0) {
        fail(RECKON_BAD_NAME, needs + std::to_string(name) + ", which is no name; look one up with reckon_find");
    }
    fail(RECKON_BAD_NAME,
         needs + (sort_of(name) == expected_sort ? "one of another definition" : sort_text(sort_of(name))));
}

void fail_sort(std::int32_t sort) {
    fail(RECKON_BAD_ARGUMENT, "`sort` is " + std::to_string(sort) + ", not one of RECKON_INPUT to RECKON_PARAM");
}

AnyInput input_in(const Definition& definition, reckon_name name) {
    const detail::Program& program = definition.program();
    AnyInput input;
    const detail::InputRules* rules = &program.rules;
    std::optional<std::size_t> index;
    if (sort_of(name) == RECKON_TARGET_INPUT) {
        input.of_target = id_in<TargetInputId>(definition, name);
        input.group = program.names<TargetInputKind>().scope(input.of_target);
        if (const auto group = program.names<GroupKind>().index(input.group)) {
            rules = &program.groups[*group].rules;
            index = program.names<TargetInputKind>().index(input.of_target);
        }
    } else {
        input.own = id_in<InputId>(definition, name);
        index = program.names<InputKind>().index(input.own);
    }
    if (index) {
        input.spec = &rules->specs[*index];
        input.is_given = !rules->is_ignored[*index];
        input.is_exact = rules->is_exact[*index];
    }
    return input;
}

std::string input_text(const Definition& definition, const AnyInput& input) {
    return "the input " + detail::quote(input.visit([&](auto id) { return definition.name(id); })) +
           (input.group ? " of group " + detail::quote(definition.name(input.group)) : "");
}

void check_not_derived(const Definition& definition, const AnyInput& input) {
    if (detail::is_derived(*input.spec)) {
        fail(RECKON_BAD_ARGUMENT, input_text(definition, input) + R"( is derived from its "value"; do not set it)");
    }
}

Value number_for(const Definition& definition, const AnyInput& input, double number) {
    check_not_derived(definition, input);
    const InputSpec& spec = *input.spec;
    if (spec.type == InputType::id) {
        fail(RECKON_BAD_ARGUMENT, input_text(definition, input) + " takes an id, not a number");
    }
    const Value value =
        spec.type == InputType::duration ? Value{std::chrono::duration<double, std::milli>{number}} : Value{number};
    if (!spec.values.empty() && !detail::accepts(spec, value)) {
        fail(RECKON_BAD_ARGUMENT, input_text(definition, input) + " takes the position, from 0, of " +
                                      detail::type_text(spec.type, spec.values) + ", not " +
                                      detail::value_text(value, InputType::number, {}));
    }
    if (value.is_rounded() && input.is_exact) {
        fail(RECKON_BAD_ARGUMENT, detail::rounded_whole_text("the value of " + input_text(definition, input)));
    }
    return value;
}

Value id_for(const Definition& definition, const AnyInput& input, std::optional<std::uint64_t> id) {
    check_not_derived(definition, input);
    if (input.spec->type != InputType::id) {
        fail(RECKON_BAD_ARGUMENT, input_text(definition, input) + " takes " +
                                      detail::type_text(input.spec->type, input.spec->values) + ", not an id");
    }
    return id;
}

} // namespace reckon::c
