// One Java class, with an interface for each thing that the game must give or handle.

#include <reckon/internal/host_model_text.hpp>
#include <reckon/internal/text.hpp>
#include <reckon/result.hpp>

#include "bindings/generators.hpp"
#include "bindings/source_text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <iterator>
#include <span>
#include <string_view>
#include <utility>

namespace reckon::cli {
namespace {

bool is_java_keyword(std::string_view word) {
    return is_listed(" abstract assert boolean break byte case catch char class const continue default do double else"
                     " enum extends false final finally float for goto if implements import instanceof int interface"
                     " long native new null package private protected public return short static strictfp super switch"
                     " synchronized this throw throws transient true try void volatile while ",
                     word);
}

bool is_reserved_java_member(std::string_view word) {
    return is_java_keyword(word) ||
           is_listed(" clone equals finalize getClass hashCode notify notifyAll toString wait yield ", word);
}

/// What the generated class imports, uses from `java.lang`, or always declares.
bool is_java_type_in_use(std::string_view word) {
    return is_java_keyword(word) ||
           is_listed(" Actions Answers Batch BehaviorSet Binder Boolean Brain Consumer Decision Definition Duration"
                     " Function Group GroupHandles IllegalArgumentException Input InputHandles InputWriter Inputs Kind"
                     " KindHandles Optional OptionalDouble OptionalLong Override Position Question Senses SetHandles"
                     " String TargetHandles permits record sealed var yield ",
                     word);
}

std::vector<std::string> java_members(const std::vector<std::string>& names,
                                      std::span<const std::string_view> taken = {}) {
    return identifiers_for(names, NameCase::camel, {is_reserved_java_member, Letters::escaped}, taken);
}

/// For the caller to add a word to. They are ASCII because each becomes the name of a file.
std::vector<std::string> java_type_stems(const std::vector<std::string>& names) {
    return identifiers_for(names, NameCase::pascal, {is_java_keyword, Letters::ascii});
}

/// How a param is held, if all of a type's behaviors have it and if only some do.
struct JavaParam {
    std::string_view accessor{};
    std::string_view type{};
    std::string_view optional_type{};
    std::string_view zero{};
};

/// In the order of `ParamType`.
constexpr auto java_params = std::to_array<JavaParam>({{"flag", "boolean", "Optional<Boolean>", "false"},
                                                       {"integer", "long", "OptionalLong", "0"},
                                                       {"number", "double", "OptionalDouble", "0"},
                                                       {"duration", "Duration", "Optional<Duration>", "Duration.ZERO"},
                                                       {"text", "String", "Optional<String>", "\"\""}});

struct JavaInput {
    const detail::HostInput* model = nullptr;
    std::string note{};
    std::string member{};
    std::string handle{}; ///< The expression for its `Input`.
    std::string type{};
    std::string answer{}; ///< Its method in `Answers`, if it is lazy.
};

/// A group, or the bot's own inputs.
struct JavaGroup {
    std::string name{};
    std::string member{};
    std::string stem{};
    std::vector<JavaInput> inputs{};
};

class JavaPrinter {
public:
    explicit JavaPrinter(const BindingsSource& source)
        : source_(source), model_(source.model), type_stems_(java_type_stems(names_in(model_.types))),
          handlers_(java_members(names_in(model_.types))) {
        const std::vector<std::string> names = names_in(model_.groups);
        const std::vector<std::string> members = java_members(names);
        const std::vector<std::string> stems = java_type_stems(names);
        groups_.emplace_back();
        for (std::size_t i = 0; i < names.size(); ++i) {
            groups_.push_back({names[i], members[i], stems[i], {}});
        }
        name_inputs();
    }

    std::string print(const std::string& package, const std::string& name) && {
        line("// {} from {}. Do not edit it.\n", bindings_banner, utf16_literal(source_.file_name));
        line("package {};\n", package);
        for (const char* type :
             {"java.time.Duration", "java.util.Optional", "java.util.OptionalDouble", "java.util.OptionalLong",
              "java.util.function.Consumer", "java.util.function.Function", "reckon.Batch", "reckon.BehaviorSet",
              "reckon.Binder", "reckon.Brain", "reckon.Decision", "reckon.Definition", "reckon.Group", "reckon.Input",
              "reckon.InputWriter", "reckon.Kind", "reckon.Position", "reckon.Question", "reckon.Senses"}) {
            line("import {};", type);
        }
        line("\n/** One serves all bots of a definition, on any number of threads, and outlasts reloads. */");
        line("public final class {} {{", name);
        print_constructor(name);
        print_own_inputs();
        for (std::size_t group = 0; group < model_.groups.size(); ++group) {
            print_group(group);
        }
        print_answers();
        print_dispatch();
        for (std::size_t type = 0; type < model_.types.size(); ++type) {
            print_action(type);
        }
        for_each_input([&](const JavaInput& input) { print_enum(input); });
        print_handles();
        text_.back() = '}';
        return std::move(text_) + '\n';
    }

    /// Whether the class has a type of this name inside it.
    [[nodiscard]] bool declares(const std::string& name) const {
        bool found = std::any_of(type_stems_.begin(), type_stems_.end(),
                                 [&](const std::string& stem) { return name == stem + "Action"; });
        for (const JavaGroup& group : groups_) {
            found = found || name == group.stem + "Inputs" || name == group.stem + "Names";
        }
        for_each_input([&](const JavaInput& input) { found = found || name == input.type; });
        return found;
    }

private:
    template <class... Arguments> void line(fmt::format_string<Arguments...> format, Arguments&&... arguments) {
        fmt::format_to(std::back_inserter(text_), format, std::forward<Arguments>(arguments)...);
        text_ += '\n';
    }

    template <class Visit> void for_each_input(const Visit& visit) const {
        for (const JavaGroup& group : groups_) {
            std::for_each(group.inputs.begin(), group.inputs.end(), visit);
        }
    }

    void name_inputs() {
        constexpr auto held_types = std::to_array<std::string_view>({"float", "Duration", "OptionalLong"});
        std::vector<std::string> lazy;
        std::vector<std::string> named;
        for (const detail::HostInput& input : model_.inputs) {
            const std::string path = input.group.empty() ? input.name : input.group + '.' + input.name;
            if (input.supply == detail::Supply::lazy) {
                lazy.push_back(path);
            }
            if (!input.values.empty()) {
                named.push_back(path);
            }
        }
        const std::vector<std::string> answers = java_members(lazy);
        const std::vector<std::string> enums = java_type_stems(named);
        auto answer = answers.begin();
        auto enumeration = enums.begin();
        for (std::size_t i = 0; i < model_.inputs.size(); ++i) {
            const detail::HostInput& input = model_.inputs[i];
            const auto group = std::find_if(groups_.begin(), groups_.end(),
                                            [&](const JavaGroup& each) { return each.name == input.group; });
            group->inputs.push_back({.model = &input,
                                     .note = source_.input_notes[i],
                                     .type = input.values.empty()
                                                 ? std::string{detail::word_for(input.type, held_types)}
                                                 : *enumeration++ + "Value",
                                     .answer = input.supply == detail::Supply::lazy ? *answer++ : ""});
        }
        std::for_each(groups_.begin(), groups_.end(), name_members);
    }

    static void name_members(JavaGroup& group) {
        const std::vector<std::string> members = java_members(input_names(group));
        for (std::size_t i = 0; i < members.size(); ++i) {
            group.inputs[i].member = members[i];
            group.inputs[i].handle = (group.name.empty() ? "inputs" : "targets." + group.member) + '.' + members[i];
        }
    }

    static std::vector<std::string> input_names(const JavaGroup& group) {
        std::vector<std::string> names(group.inputs.size());
        std::transform(group.inputs.begin(), group.inputs.end(), names.begin(),
                       [](const JavaInput& input) { return input.model->name; });
        return names;
    }

    /// A comment for the end of a line. Java reads `\u` escapes even there, so its text is in literals.
    static std::string remark(std::string_view identifier, std::string_view name, std::string_view note = {}) {
        if (identifier == name) {
            return note.empty() ? "" : " // " + utf16_literal(note);
        }
        return " // " + utf16_literal(name) + (note.empty() ? "" : ": " + utf16_literal(note));
    }

    void print_constructor(const std::string& name) {
        line(R"(    // Handles, for the rest of Reckon's API.
    public final InputHandles inputs;
    public final GroupHandles groups;
    public final TargetHandles targets;
    public final KindHandles kinds;
    public final SetHandles sets;
    private final Binder binder;

    /** Throws if these bindings cannot serve the definition. From then on, so does any reload that they cannot. */
    public {}(Definition definition) {{
        binder = new Binder(definition,)",
             name);
        // A constant holds at most 65,535 bytes.
        constexpr std::size_t parts_in_a_constant = 32;
        const std::vector<std::string> parts = detail::host_model_text(model_);
        for (std::size_t i = 0; i < parts.size(); ++i) {
            const char* separator = (i + 1) % parts_in_a_constant == 0 ? "," : " +";
            line("            \"{}\"{}", parts[i], i + 1 == parts.size() ? ");" : separator);
        }
        line(R"(        inputs = new InputHandles(definition);
        groups = new GroupHandles(definition);
        targets = new TargetHandles(groups);
        kinds = new KindHandles(definition);
        sets = new SetHandles(definition);
    }}
)");
    }

    // Inputs

    static bool has_given(const JavaGroup& group) {
        return std::any_of(group.inputs.begin(), group.inputs.end(),
                           [](const JavaInput& input) { return input.answer.empty(); });
    }

    static bool has_required(const JavaGroup& group) {
        return std::any_of(group.inputs.begin(), group.inputs.end(),
                           [](const JavaInput& input) { return input.model->supply == detail::Supply::required; });
    }

    void print_interface(const JavaGroup& group) {
        line("    public interface {}Inputs {{", group.stem);
        for (const JavaInput& input : group.inputs) {
            const std::string end = remark(input.member, input.model->name, input.note);
            if (input.model->supply == detail::Supply::required) {
                line("        {} {}();{}", input.type, input.member, end);
            } else if (input.model->supply == detail::Supply::optional) {
                line("        default {} {}() {{ return {}; }}{}", input.type, input.member,
                     input.type == "float" ? "Input.UNSET" : "null", end);
            }
        }
        line("    }}\n");
    }

    void print_giving(const JavaGroup& group, std::size_t indent) {
        for (const JavaInput& input : group.inputs) {
            if (input.answer.empty()) {
                line("{:{}}Binder.give(into, {}, given.{}());", "", indent, input.handle, input.member);
            }
        }
    }

    void print_own_inputs() {
        line("    /** The bot's own inputs. */");
        print_interface(groups_.front());
        line(R"(    /** Clears the senses, and sets the bot's own inputs. */
    public void fill(Senses senses, Inputs given) {{
        senses.clear();
        give(senses, given);
    }}

    /** Adds a row for the bot, and sets its own inputs. */
    public void add(Batch batch, Brain brain, Inputs given) {{
        give(batch.add(brain), given);
    }}

    private void give(InputWriter into, Inputs given) {{)");
        print_giving(groups_.front(), 8);
        line("    }}\n");
    }

    void print_group(std::size_t index) {
        const JavaGroup& group = groups_[index + 1];
        if (has_given(group)) {
            line("    /** The inputs of one target. */{}", remark({}, group.name, source_.group_notes[index]));
            print_interface(group);
        }
        model_.groups[index].has_positions ? print_add_points(group) : print_add_target(group);
    }

    void print_add_target(const JavaGroup& group) {
        if (!has_required(group)) {
            line("    public void add{}(InputWriter into, long id) {{", group.stem);
            line("        into.addTarget(groups.{}, id);\n    }}\n", group.member);
        }
        if (has_given(group)) {
            line("    public void add{0}(InputWriter into, long id, {0}Inputs given) {{", group.stem);
            line("        into.addTarget(groups.{}, id);", group.member);
            print_giving(group, 8);
            line("    }}\n");
        }
    }

    void print_add_points(const JavaGroup& group) {
        if (!has_required(group)) {
            line("    public void add{}(InputWriter into, Brain brain, Position... centers) {{", group.stem);
            line("        into.addPoints(groups.{}, brain, (x, y) -> {{ }}, centers);\n    }}\n", group.member);
        }
        if (has_given(group)) {
            line("    public void add{0}(InputWriter into, Brain brain, Function<Position, {0}Inputs> inputsAt,\n"
                 "            Position... centers) {{",
                 group.stem);
            line("        into.addPoints(groups.{}, brain, (x, y) -> {{", group.member);
            line("            final {}Inputs given = inputsAt.apply(new Position(x, y));", group.stem);
            print_giving(group, 12);
            line("        }}, centers);\n    }}\n");
        }
    }

    void print_enum(const JavaInput& input) {
        const std::vector<std::string>& values = input.model->values;
        if (values.empty()) {
            return;
        }
        const std::vector<std::string> constants =
            identifiers_for(values, NameCase::upper_snake, {is_java_keyword, Letters::escaped});
        line("    public enum {} implements Binder.NamedValue {{", input.type);
        for (std::size_t i = 0; i < values.size(); ++i) {
            line("        {}({}){}", constants[i], utf16_literal(values[i]), i + 1 == values.size() ? ';' : ',');
        }
        line(R"(
        private final String text;

        {}(String text) {{
            this.text = text;
        }}

        @Override
        public String text() {{
            return text;
        }}
    }}
)",
             input.type);
    }

    void print_answers() {
        line("    /** The lazy inputs. */\n    public interface Answers {{");
        for_each_input([&](const JavaInput& input) {
            if (!input.answer.empty()) {
                line("        {} {}(Question question);{}", input.type, input.answer,
                     remark(input.member, input.model->name, input.note));
            }
        });
        line("    }}\n\n    /** A handler to think with. */");
        line("    public Consumer<Question> answers(Answers answers) {{\n        return question -> {{");
        line("            final Input input = question.input();");
        for_each_input([&](const JavaInput& input) {
            if (!input.answer.empty()) {
                line("            if (input == {}) {{", input.handle);
                line("                question.answer{}(answers.{}(question){});\n            }}",
                     input.model->type == InputType::id ? "Id" : "", input.answer,
                     input.model->values.empty() ? "" : ".text()");
            }
        });
        line("        }};\n    }}\n");
    }

    // Actions

    void print_dispatch() {
        line("    /** A handler for each type that the game executes. */\n    public interface Actions {{");
        for (std::size_t i = 0; i < handlers_.size(); ++i) {
            line("        void {}({}Action action);{}", handlers_[i], type_stems_[i],
                 remark(handlers_[i], model_.types[i].name));
        }
        line("    }}\n\n    /** Calls the handler of the decision's type. */");
        line("    public void dispatch(Decision decision, Actions actions) {{");
        line("        switch (binder.type(decision)) {{");
        for (std::size_t i = 0; i < handlers_.size(); ++i) {
            line("            case {} -> actions.{}(read{}(decision));", utf16_literal(model_.types[i].name),
                 handlers_[i], type_stems_[i]);
        }
        line("            default -> throw new IllegalArgumentException(\"no handler for the type \" + "
             "decision.type());");
        line("        }}\n    }}\n");
    }

    void print_action(std::size_t index) {
        const detail::HostType& type = model_.types[index];
        std::vector<std::string> components{"Decision decision"};
        std::vector<std::string> values{"decision"};
        const auto add = [&](const JavaParam& held, std::string_view name, const std::string& value,
                             detail::Presence presence) {
            if (presence == detail::Presence::always) {
                components.push_back(fmt::format("{} {}", held.type, name));
                values.push_back(fmt::format("{}.orElse({})", value, held.zero));
            } else if (presence == detail::Presence::sometimes) {
                components.push_back(fmt::format("{} {}", held.optional_type, name));
                values.push_back(value);
            }
        };
        add({{}, "long", "OptionalLong", "0"}, "target", "Binder.entity(decision)", type.target);
        add({{}, "Position", "Optional<Position>", "new Position(0, 0)"}, "position", "decision.position()",
            type.position);
        constexpr auto taken = std::to_array<std::string_view>({"decision", "target", "position"});
        const std::vector<std::string> members = java_members(names_in(type.params), taken);
        for (std::size_t i = 0; i < members.size(); ++i) {
            const JavaParam& held = java_params.at(static_cast<std::size_t>(type.params[i].type));
            add(held, members[i],
                fmt::format("binder.param(decision, {}).{}()", utf16_literal(type.params[i].name), held.accessor),
                type.params[i].presence);
        }
        line("    public record {}Action({}) {{\n    }}\n", type_stems_[index], fmt::join(components, ", "));
        line("    private {0}Action read{0}(Decision decision) {{", type_stems_[index]);
        line("        return new {}Action({});\n    }}\n", type_stems_[index],
             fmt::join(values, ",\n                "));
    }

    // Handles

    /// A class with a field for each name, which `owner.finder(name)` looks up.
    void print_handle_class(const std::string& name, std::string_view type, std::string_view owner,
                            std::string_view finder, const std::vector<std::string>& names) {
        const std::vector<std::string> members = java_members(names);
        line("    public static final class {} {{", name);
        for (const std::string& member : members) {
            line("        public final {} {};", type, member);
        }
        line("\n        private {}({} owner) {{", name, owner);
        for (std::size_t i = 0; i < names.size(); ++i) {
            line("            this.{} = owner.{}({});", members[i], finder, utf16_literal(names[i]));
        }
        line("        }}\n    }}\n");
    }

    void print_handles() {
        const std::span<const JavaGroup> groups = std::span{groups_}.subspan(1);
        print_handle_class("InputHandles", "Input", "Definition", "input", input_names(groups_.front()));
        print_handle_class("GroupHandles", "Group", "Definition", "group", names_in(model_.groups));
        print_handle_class("KindHandles", "Kind", "Definition", "kind", model_.kinds);
        print_handle_class("SetHandles", "BehaviorSet", "Definition", "set", model_.sets);
        for (const JavaGroup& group : groups) {
            print_handle_class(group.stem + "Names", "Input", "Group", "input", input_names(group));
        }
        line("    public static final class TargetHandles {{");
        for (const JavaGroup& group : groups) {
            line("        public final {}Names {};", group.stem, group.member);
        }
        line("\n        private TargetHandles(GroupHandles owner) {{");
        for (const JavaGroup& group : groups) {
            line("            this.{0} = new {1}Names(owner.{0});", group.member, group.stem);
        }
        line("        }}\n    }}\n");
    }

    const BindingsSource& source_;
    const detail::HostModel& model_;
    std::vector<JavaGroup> groups_; ///< The bot's own inputs come first.
    std::vector<std::string> type_stems_;
    std::vector<std::string> handlers_;
    std::string text_;
};

[[noreturn]] void refuse_java(const std::string& cause) {
    throw BadResult{{Error{"reckon bindings: " + cause}}};
}

/// A method has at most 64 KiB of code, and a constructor 255 words of arguments.
void check_fits_java(const detail::HostModel& model) {
    constexpr std::size_t most_types = 1000;
    constexpr std::size_t most_params = 120;
    if (model.types.size() > most_types) {
        refuse_java(fmt::format("the definition has {} types, but a Java class can handle {}; let behaviors share a "
                                "\"type\"",
                                model.types.size(), most_types));
    }
    for (const detail::HostType& type : model.types) {
        if (type.params.size() > most_params) {
            refuse_java(fmt::format("the type {} has {} params, but a Java record can hold {}",
                                    detail::quote(type.name), type.params.size(), most_params));
        }
    }
}

} // namespace

std::string java_source(const BindingsSource& source) {
    const Spelling spelling{is_java_keyword, Letters::ascii};
    const std::string package = source.name_space.empty()
                                    ? identifiers_for({&source.file_stem, 1}, NameCase::snake, spelling).front()
                                    : source.name_space;
    if (!is_qualified_name(package, ".", spelling) || package == "reckon" || (package + '.').starts_with("java.")) {
        refuse_namespace(source, "guard or game.ai");
    }
    check_fits_java(source.model);
    // Java wants a class in the file of its own name.
    const std::string name =
        source.output_stem.empty() ? java_type_stems({source.file_stem}).front() + "Bindings" : source.output_stem;
    JavaPrinter printer{source};
    if (!is_qualified_name(name, "/", {is_java_type_in_use, Letters::ascii}) || printer.declares(name)) {
        refuse_java(detail::quote(name) + " cannot be the name of the class; give --output a name such as "
                                          "GuardBindings.java");
    }
    return std::move(printer).print(package, name);
}

} // namespace reckon::cli
