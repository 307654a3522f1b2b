#include <reckon/internal/text.hpp>

#include "bindings/cpp_names.hpp"
#include "bindings/cpp_text.hpp"
#include "bindings/generators.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <iterator>
#include <string_view>
#include <utility>

namespace reckon::cli {
namespace {

using detail::Presence;
using detail::Supply;

// Each list is in the order of its enumeration.
constexpr auto answer_words = std::to_array<std::string_view>({"a number", "a duration", "an id"});
constexpr auto supply_words = std::to_array<std::string_view>({"required", "optional", "lazy"});
constexpr auto presence_words = std::to_array<std::string_view>({"never", "sometimes", "always"});
constexpr auto param_words = std::to_array<std::string_view>({"flag", "integer", "number", "duration", "text"});
constexpr auto param_types =
    std::to_array<std::string_view>({"bool", "std::int64_t", "double", "reckon::Duration", "std::string_view"});

std::string optional_unless_always(std::string_view type, Presence presence) {
    return presence == Presence::always ? std::string{type} : fmt::format("std::optional<{}>", type);
}

std::string literal_list(const std::vector<std::string>& texts) {
    std::vector<std::string> literals(texts.size());
    std::transform(texts.begin(), texts.end(), literals.begin(), cpp_literal);
    return fmt::format("{{{}}}", fmt::join(literals, ", "));
}

/// A comment for the end of a line. It has the name where the identifier differs from it.
std::string remark(std::string_view identifier, std::string_view name, std::string_view note = {}) {
    if (identifier == name) {
        return note.empty() ? "" : " // " + comment_text(note);
    }
    return " // " + comment_text(name) + (note.empty() ? "" : ": " + comment_text(note));
}

class HeaderPrinter {
public:
    explicit HeaderPrinter(const BindingsSource& source) : source_(source), model_(source.model), names_(model_) {
        all_groups_.push_back(&names_.own);
        for (const CppGroup& group : names_.groups) {
            all_groups_.push_back(&group);
        }
    }

    std::string print(const std::string& name_space) && {
        line("// {} from {}. Do not edit it.", bindings_banner, comment_text(source_.file_name));
        line("\n#pragma once\n\n#include <reckon/bindings.hpp>\n\n// NOLINTBEGIN\n// clang-format off");
        line("namespace {} {{\n", name_space);
        for_each_input([&](const CppGroup& /*group*/, const CppInput& input) { print_enum(input); });
        print_inputs(names_.own, "The bot's own inputs.");
        for (std::size_t i = 0; i < names_.groups.size(); ++i) {
            const std::string& note = source_.group_notes[i];
            print_inputs(names_.groups[i], "The inputs of a target in " + comment_text(model_.groups[i].name) +
                                               (note.empty() ? "." : ": " + comment_text(note)));
        }
        for_each_input([&](const CppGroup& group, const CppInput& input) { print_question(group, input); });
        for (std::size_t type = 0; type < model_.types.size(); ++type) {
            print_action(model_.types[type], names_.types[type]);
        }
        print_class();
        print_bind();
        line("}} // namespace {}\n// clang-format on\n// NOLINTEND", name_space);
        return std::move(text_);
    }

private:
    template <class... Arguments> void line(fmt::format_string<Arguments...> format, Arguments&&... arguments) {
        fmt::format_to(std::back_inserter(text_), format, std::forward<Arguments>(arguments)...);
        text_ += '\n';
    }

    template <class Visit> void for_each_input(const Visit& visit) const {
        for (const CppGroup* group : all_groups_) {
            for (const CppInput& input : group->inputs) {
                visit(*group, input);
            }
        }
    }

    static bool has_fields(const CppGroup& group) {
        return std::any_of(group.inputs.begin(), group.inputs.end(),
                           [](const CppInput& input) { return input.question.empty(); });
    }

    /// What follows a parameter of the group's inputs: a default, if none is required.
    [[nodiscard]] std::string_view default_inputs(const CppGroup& group) const {
        const auto is_required = [&](const CppInput& input) {
            return model_.inputs[input.index].supply == Supply::required;
        };
        return std::any_of(group.inputs.begin(), group.inputs.end(), is_required) ? "" : " = {}";
    }

    static std::string handle_of(const CppGroup& group, const CppInput& input) {
        return group.field.empty() ? "inputs." + input.field : fmt::format("targets.{}.{}", group.field, input.field);
    }

    // The types

    void print_enum(const CppInput& input) {
        const std::vector<std::string>& values = model_.inputs[input.index].values;
        if (values.empty()) {
            return;
        }
        line("enum class {} : std::uint16_t {{", input.type);
        for (std::size_t i = 0; i < values.size(); ++i) {
            line("    {}{},{}", input.enumerators[i], i == 0 ? " = reckon::detail::first_enumerator" : "",
                 remark(input.enumerators[i], values[i]));
        }
        line("}};\n\nconstexpr std::string_view to_string({} value) noexcept {{\n    switch (value) {{", input.type);
        for (std::size_t i = 0; i < values.size(); ++i) {
            line("    case {}::{}: return {};", input.type, input.enumerators[i], cpp_literal(values[i]));
        }
        line("    default: return {{}};\n    }}\n}}\n");
    }

    void print_inputs(const CppGroup& group, const std::string& comment) {
        line("// {}\nstruct {} {{\n    reckon::detail::NameEachField name_each_field{{}};", comment,
             group.inputs_struct);
        for (const CppInput& input : group.inputs) {
            const detail::HostInput& given = model_.inputs[input.index];
            const std::string end = remark(input.field, given.name, source_.input_notes[input.index]);
            if (given.supply == Supply::required) {
                line("    reckon::Required<{0}, struct input_{1}> {1};{2}", input.type, input.field, end);
            } else if (given.supply == Supply::optional) {
                line("    reckon::Optional<{}> {}{{}};{}", input.type, input.field, end);
            }
        }
        line("}};\n");
    }

    void print_question(const CppGroup& group, const CppInput& input) {
        if (input.question.empty()) {
            return;
        }
        const detail::HostInput& given = model_.inputs[input.index];
        line("// Its handler returns {}.{}",
             given.values.empty() ? detail::word_for(given.type, answer_words) : input.type,
             remark(input.field, given.name, source_.input_notes[input.index]));
        if (group.field.empty()) {
            line("struct {} {{}};\n", input.question);
        } else {
            line("struct {} {{\n    {};\n}};\n", input.question,
                 group.has_positions ? "reckon::MapPosition position" : "reckon::TargetId target");
        }
    }

    void print_action(const detail::HostType& type, const CppType& names) {
        line("// The type {}.\nstruct {} {{\n    reckon::Decision decision;", comment_text(type.name),
             names.action_struct);
        if (type.target != Presence::never) {
            line("    {} target;", optional_unless_always("reckon::TargetId", type.target));
        }
        if (type.position != Presence::never) {
            line("    {} position;", optional_unless_always("reckon::MapPosition", type.position));
        }
        for (std::size_t i = 0; i < type.params.size(); ++i) {
            const detail::HostParam& param = type.params[i];
            line("    {} {};{}", optional_unless_always(detail::word_for(param.type, param_types), param.presence),
                 names.params[i], remark(names.params[i], param.name));
        }
        line("}};\n");
    }

    // The class

    void print_class() {
        line("// Made by `bind`. Any number of threads may share it.\nclass Bindings {{");
        line("    reckon::detail::Binder binder_;\n");
        line("    explicit Bindings(reckon::detail::Binder binder) : binder_(std::move(binder)) {{ look_up(); }}");
        line("    friend reckon::Result<Bindings> bind(const reckon::DefinitionPtr& definition);\n\npublic:");
        print_handles();
        line("    // Clears the senses, and sets the bot's own inputs.");
        line("    void fill(reckon::Senses& senses, [[maybe_unused]] const Inputs& given{}) const {{",
             default_inputs(names_.own));
        line("        senses.clear();");
        print_giving(names_.own, "senses", 8);
        line("    }}\n");
        for (const CppGroup& group : names_.groups) {
            group.has_positions ? print_add_positions(group) : print_add_target(group);
        }
        print_think();
        print_dispatch();
        line("private:");
        print_answer();
        print_look_up();
        line("}};\n");
    }

    void print_handle_list(std::string_view type, const std::vector<std::string>& fields, std::string_view name,
                           std::size_t indent) {
        line("{:{}}struct {{", "", indent);
        for (const std::string& field : fields) {
            line("{:{}}    reckon::{} {};", "", indent, type, field);
        }
        line("{:{}}}} {};", "", indent, name);
    }

    template <class Item> static std::vector<std::string> fields_of(const std::vector<Item>& items) {
        std::vector<std::string> fields(items.size());
        std::transform(items.begin(), items.end(), fields.begin(), [](const Item& item) { return item.field; });
        return fields;
    }

    void print_handles() {
        line("    // Handles, for the rest of Reckon's API.");
        print_handle_list("InputId", fields_of(names_.own.inputs), "inputs", 4);
        print_handle_list("GroupId", fields_of(names_.groups), "groups", 4);
        line("    struct {{");
        for (const CppGroup& group : names_.groups) {
            print_handle_list("TargetInputId", fields_of(group.inputs), group.field, 8);
        }
        line("    }} targets;");
        print_handle_list("KindId", names_.kinds, "kinds", 4);
        print_handle_list("SetId", names_.sets, "sets", 4);
        line("");
    }

    void print_look_up() {
        line("    void look_up() {{");
        for_each_input([&](const CppGroup& group, const CppInput& input) {
            line("        {} = binder_.{}({});", handle_of(group, input),
                 group.field.empty() ? "input" : "target_input", input.index);
        });
        const auto print_list = [&](std::string_view sort, const std::vector<std::string>& fields) {
            for (std::size_t i = 0; i < fields.size(); ++i) {
                line("        {0}s.{1} = binder_.{0}({2});", sort, fields[i], i);
            }
        };
        print_list("group", fields_of(names_.groups));
        print_list("kind", names_.kinds);
        print_list("set", names_.sets);
        line("    }}");
    }

    void print_giving(const CppGroup& group, std::string_view into, std::size_t indent) {
        for (const CppInput& input : group.inputs) {
            if (input.question.empty()) {
                line("{:{}}binder_.give(senses, {}, {}, {}, given.{});", "", indent, into, handle_of(group, input),
                     input.index, input.field);
            }
        }
    }

    void print_add_target(const CppGroup& group) {
        line("    void add_{}(reckon::Senses& senses, reckon::ExactId id, [[maybe_unused]] const {}& given{}) const {{",
             group.field, group.inputs_struct, default_inputs(group));
        line("        {}senses.add_target(groups.{}, id.value);",
             has_fields(group) ? "const reckon::Senses::Target target = " : "", group.field);
        print_giving(group, "target", 8);
        line("    }}\n");
    }

    void print_add_positions(const CppGroup& group) {
        for (const std::string_view around : {"reckon::MapPosition", "std::span<const reckon::MapPosition>"}) {
            const std::string head = fmt::format(
                "    void add_{}(reckon::Senses& senses, {} around, const reckon::Brain& brain", group.field, around);
            const std::string add = fmt::format("reckon::add_positions(senses, groups.{}, around, brain)", group.field);
            if (!default_inputs(group).empty()) {
                line("{}) const {{\n        {};\n    }}\n", head, add);
            }
            if (has_fields(group)) {
                line("    // `inputs_at(position)` returns the {} of each point.", group.inputs_struct);
                line("    template <class InputsAt>\n{}, InputsAt&& inputs_at) const {{", head);
                line("        {}.for_each([&](reckon::MapPosition position, reckon::Senses::Target target) {{", add);
                line("            const {} given = inputs_at(position);", group.inputs_struct);
                print_giving(group, "target", 12);
                line("        }});\n    }}\n");
            }
        }
    }

    void print_handled_check(const std::string& argument) {
        line("        static_assert(reckon::detail::is_handled<{0}, Handlers...>, \"no handler takes {0}\");",
             argument);
    }

    void print_think() {
        line(R"(    // `Brain::think`, with a handler for each question.
    template <class... Handlers>
    [[nodiscard]] reckon::Thought think(reckon::Brain& brain, reckon::Time now, reckon::Senses& senses,
                                        reckon::Workspace& workspace, Handlers&&... handlers) const {{
        const auto ask = [&](const reckon::Question& question) {{ return answer(senses, question, handlers...); }};
        return brain.think(now, senses, workspace, ask);
    }}

    // Copies of the same handlers, as `reckon::Answers`. The result refers to the senses and to these bindings.
    template <class... Handlers> [[nodiscard]] auto answers(const reckon::Senses& senses, Handlers... handlers) const {{
        return [this, &senses, handlers...](const reckon::Question& question) {{
            return answer(senses, question, handlers...);
        }};
    }}
)");
    }

    void print_answer() {
        line(R"(    template <class... Handlers>
    reckon::Value answer([[maybe_unused]] const reckon::Senses& senses, [[maybe_unused]] const reckon::Question& question,
                         [[maybe_unused]] Handlers&... handlers) const {{)");
        for_each_input([&](const CppGroup& group, const CppInput& input) {
            if (input.question.empty()) {
                return;
            }
            const char* target = group.has_positions ? "reckon::position_of(question.target)" : "question.target";
            print_handled_check(input.question);
            line("        if (question.is({})) {{", handle_of(group, input));
            line("            return binder_.answer<{}>(senses, {}, reckon::detail::call_handler({}{{{}}}, "
                 "handlers...));",
                 input.type, input.index, input.question, group.field.empty() ? "" : target);
            line("        }}");
        });
        line("        return std::numeric_limits<float>::quiet_NaN();\n    }}\n");
    }

    /// The initializers of an action's fields.
    [[nodiscard]] std::vector<std::string> action_values(std::size_t index) const {
        const detail::HostType& type = model_.types[index];
        const bool has_both = type.target != Presence::never && type.position != Presence::never;
        std::vector<std::string> values{"decision"};
        if (has_both) {
            values.emplace_back("binder_.entity(definition, decision)");
            values.emplace_back("reckon::detail::position_if_any(binder_.position(definition, decision))");
        } else if (type.target != Presence::never) {
            values.emplace_back(type.target == Presence::always ? "decision.target.value_or(0)" : "decision.target");
        } else if (type.position != Presence::never) {
            values.emplace_back(type.position == Presence::always ? "reckon::position_of(decision.target.value_or(0))"
                                                                  : "reckon::detail::position_if_any(decision.target)");
        }
        for (std::size_t i = 0; i < type.params.size(); ++i) {
            const detail::HostParam& param = type.params[i];
            values.push_back(fmt::format("binder_.param(definition, decision, {}, {}).{}", index, i,
                                         detail::word_for(param.type, param_words)));
            if (param.presence == Presence::always) {
                values.back() += fmt::format(".value_or({}{{}})", detail::word_for(param.type, param_types));
            }
        }
        return values;
    }

    void print_dispatch() {
        line(
            R"(    // Calls the first handler that takes the action of one of this brain's decisions, and returns what it returns.
    template <class... Handlers>
    auto dispatch(const reckon::Brain& brain, const reckon::Decision& decision,
                  [[maybe_unused]] Handlers&&... handlers) const {{)");
        for (const CppType& type : names_.types) {
            print_handled_check(type.action_struct);
        }
        line("        const reckon::Definition& definition = *brain.definition();");
        line("        switch (binder_.type_of(definition, decision)) {{");
        for (std::size_t i = 0; i < names_.types.size(); ++i) {
            line("        case {}:\n            return reckon::detail::call_handler({}{{\n                {}}}, "
                 "handlers...);",
                 i, names_.types[i].action_struct, fmt::join(action_values(i), ",\n                "));
        }
        line("        default:\n            reckon::detail::Binder::throw_unknown_type(definition, decision);");
        line("        }}\n    }}\n");
    }

    // The model

    void print_bind() {
        line("// Fails if these bindings cannot serve the definition. From then on, so does any reload that they "
             "cannot.");
        line("inline reckon::Result<Bindings> bind(const reckon::DefinitionPtr& definition) {{");
        line("    namespace detail = reckon::detail;\n    detail::HostModel model;");
        for (const detail::HostInput& input : model_.inputs) {
            line("    model.inputs.push_back({{{}, {}, reckon::InputType::{}, detail::Supply::{}, {}, {}}});",
                 cpp_literal(input.group), cpp_literal(input.name), to_string(input.type),
                 detail::word_for(input.supply, supply_words), literal_list(input.values), literal_list(input.kinds));
        }
        for (const detail::HostGroup& group : model_.groups) {
            line("    model.groups.push_back({{{}, {}}});", cpp_literal(group.name), group.has_positions);
        }
        for (const detail::HostType& type : model_.types) {
            line("    model.types.push_back({{{}, detail::Presence::{}, detail::Presence::{}, {{}}}});",
                 cpp_literal(type.name), detail::word_for(type.target, presence_words),
                 detail::word_for(type.position, presence_words));
            for (const detail::HostParam& param : type.params) {
                line("    model.types.back().params.push_back({{{}, detail::ParamType::{}, detail::Presence::{}}});",
                     cpp_literal(param.name), detail::word_for(param.type, param_words),
                     detail::word_for(param.presence, presence_words));
            }
        }
        line("    model.kinds = std::vector<std::string>{};", literal_list(model_.kinds));
        line("    model.sets = std::vector<std::string>{};", literal_list(model_.sets));
        line("    reckon::Result<detail::Binder> binder = detail::Binder::bind(definition, std::move(model));");
        line("    if (!binder) {{\n        return binder.errors();\n    }}");
        line("    return Bindings{{std::move(binder).value()}};\n}}\n");
    }

    const BindingsSource& source_;
    const detail::HostModel& model_;
    CppNames names_;
    std::vector<const CppGroup*> all_groups_; ///< The bot's own inputs come first.
    std::string text_;
};

} // namespace

std::string cpp_header(const BindingsSource& source) {
    const std::string name_space = source.name_space.empty()
                                       ? cpp_identifiers({&source.file_stem, 1}, NameCase::snake).front()
                                       : source.name_space;
    if (!is_cpp_namespace(name_space)) {
        refuse_namespace(source, "guard or game::ai");
    }
    return HeaderPrinter{source}.print(name_space);
}

} // namespace reckon::cli
