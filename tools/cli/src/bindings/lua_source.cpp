// Annotations for the Lua language server. Names stay strings in Lua, so there is little code.

#include <reckon/internal/host_model_text.hpp>

#include "bindings/generators.hpp"
#include "bindings/source_text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <utility>

namespace reckon::cli {
namespace {

/// The module's own classes are in the namespace `reckon`.
constexpr Spelling lua_spelling{[](std::string_view word) { return word == "reckon"; }, Letters::ascii};

/// Text that is safe to show stays as it is. Any other is escaped, byte by byte.
std::string lua_literal(std::string_view text) {
    std::string literal = comment_text(text);
    if (text.find_first_of("\"\\") == std::string_view::npos && literal == fmt::format("\"{}\"", text)) {
        return literal;
    }
    literal = '"';
    for (const char letter : text) {
        const auto byte = static_cast<unsigned char>(letter);
        const bool is_plain = byte >= ' ' && byte <= '~' && byte != '"' && byte != '\\';
        literal += is_plain ? std::string{letter} : fmt::format("\\x{:02X}", byte);
    }
    return literal + '"';
}

/// Brackets take any name, but the language server does not report such a field as missing.
std::string lua_key(std::string_view name) {
    const Spelling field{[](std::string_view word) { return is_listed(" package private protected public ", word); }};
    const bool is_plain = name.find('.') == std::string_view::npos && is_qualified_name(name, ".", field);
    return is_plain ? std::string{name} : '[' + lua_literal(name) + ']';
}

std::string lua_union(const std::vector<std::string>& words) {
    std::string type;
    for (const std::string& word : words) {
        type += (type.empty() ? "" : "|") + lua_literal(word);
    }
    return type.empty() ? "nil" : type;
}

std::string lua_value_type(const detail::HostInput& input) {
    if (input.type == InputType::id) {
        return "reckon.Id|false";
    }
    if (input.type == InputType::duration) {
        return "number";
    }
    return input.values.empty() ? "number|boolean" : lua_union(input.values);
}

/// A class's fields, as lines.
struct LuaFields {
    std::string lines{};
    bool has_required = false;

    void add(std::string_view key, bool is_required, std::string_view type, std::string_view note = {}) {
        lines += fmt::format("---@field {}{} {}{}\n", key, is_required ? "" : "?", type,
                             note.empty() ? "" : " # " + comment_text(note));
        has_required = has_required || is_required;
    }
};

/// The three ways in which a host gives the bot's own inputs, or those of one group.
struct LuaInputs {
    LuaFields values{};
    LuaFields columns{};
    LuaFields answers{};
};

class LuaWriter {
public:
    LuaWriter(const BindingsSource& source, std::string space) : source_(source), space_(std::move(space)) {}

    std::string write() && {
        text_ = fmt::format("-- {} from {}. Do not edit it.\n-- luacheck: no max line length\n", bindings_banner,
                            comment_text(source_.file_name));
        write_senses();
        write_actions();
        write_objects();
        write_module();
        return std::move(text_);
    }

private:
    /// Returns its whole name.
    std::string declare(std::string_view name, const LuaFields& fields, std::string_view base = {}) {
        std::string whole = fmt::format("{}.{}", space_, name);
        text_ += fmt::format("\n---@class {}{}{}\n{}", whole, base.empty() ? "" : ": ", base, fields.lines);
        return whole;
    }

    /// Declares a class, and adds a field of it that is required if any of its own is.
    void nest(LuaFields& outer, std::string_view key, std::string_view name, const LuaFields& fields) {
        outer.add(key, fields.has_required, declare(name, fields));
    }

    [[nodiscard]] LuaInputs inputs_of(const std::string& group) const {
        LuaInputs fields;
        if (!group.empty()) {
            fields.values.add("id", true, "reckon.Id");
        }
        const std::vector<detail::HostInput>& inputs = source_.model.inputs;
        for (auto input = std::ranges::lower_bound(inputs, group, {}, &detail::HostInput::group);
             input != inputs.end() && input->group == group; ++input) {
            const std::string key = lua_key(input->name);
            const std::string type = lua_value_type(*input);
            const std::string& note = source_.input_notes[static_cast<std::size_t>(input - inputs.begin())];
            const bool is_required = input->supply == detail::Supply::required;
            fields.values.add(key, is_required, type, note);
            fields.columns.add(key, is_required, fmt::format("({0})[]|{0}|ffi.cdata*", type), note);
            if (input->supply == detail::Supply::lazy) {
                fields.answers.add(key, true,
                                   fmt::format("fun(brain: {}.Brain, {}): ({}{})", space_,
                                               group.empty() ? "row: integer" : "target: reckon.Id, row: integer", type,
                                               input->type == InputType::id ? "|nil" : ""),
                                   note);
            }
        }
        return fields;
    }

    LuaInputs write_groups() {
        const std::vector<detail::HostGroup>& groups = source_.model.groups;
        const std::vector<std::string> words = identifiers_for(names_in(groups), NameCase::snake, lua_spelling);
        LuaInputs all;
        for (std::size_t group = 0; group < groups.size(); ++group) {
            const std::string key = lua_key(groups[group].name);
            const std::string& word = words[group];
            const LuaInputs inputs = inputs_of(groups[group].name);
            all.values.add(key, false, declare(word + ".Target", inputs.values) + "[]", source_.group_notes[group]);

            LuaFields columns;
            columns.add("counts", true, "integer[]");
            columns.add("ids", true, "reckon.Id[]|ffi.cdata*");
            nest(columns, "inputs", word + ".InputColumns", inputs.columns);
            all.columns.add(key, false, declare(word + ".Columns", columns), source_.group_notes[group]);
            if (inputs.answers.has_required) {
                nest(all.answers, key, word + ".Answers", inputs.answers);
            }
        }
        return all;
    }

    void write_senses() {
        const LuaInputs own = inputs_of({});
        const LuaInputs groups = write_groups();
        LuaInputs all;
        nest(all.values, "inputs", "Inputs", own.values);
        nest(all.values, "targets", "Targets", groups.values);
        all.values.add("claims", false, "reckon.Claim[]");
        declare("Senses", all.values);
        nest(all.columns, "inputs", "InputColumns", own.columns);
        nest(all.columns, "targets", "TargetColumns", groups.columns);
        all.columns.add("claims", false, "reckon.RowClaim[]");
        declare("Columns", all.columns);
        nest(all.answers, "inputs", "InputAnswers", own.answers);
        nest(all.answers, "targets", "TargetAnswers", groups.answers);
        declare("Answers", all.answers);
        needs_answers_ = all.answers.has_required;
    }

    [[nodiscard]] std::string_view param_type(const detail::HostParam& param) const {
        // The module gives milliseconds only for a param whose texts are durations in every behavior.
        const auto has_it_as_text = [&](const detail::HostType& type) {
            return std::ranges::any_of(type.params, [&](const detail::HostParam& other) {
                return other.name == param.name && other.type == detail::ParamType::text;
            });
        };
        switch (param.type) {
        case detail::ParamType::flag:
            return "boolean";
        case detail::ParamType::integer:
            return "integer";
        case detail::ParamType::number:
            return "number";
        case detail::ParamType::duration:
            return std::ranges::any_of(source_.model.types, has_it_as_text) ? "string" : "integer";
        default:
            return "string";
        }
    }

    void write_actions() {
        const std::vector<detail::HostType>& types = source_.model.types;
        const std::vector<std::string> words = identifiers_for(names_in(types), NameCase::snake, lua_spelling);
        LuaFields actions;
        for (std::size_t index = 0; index < types.size(); ++index) {
            const detail::HostType& type = types[index];
            LuaFields params;
            for (const detail::HostParam& param : type.params) {
                params.add(lua_key(param.name), param.presence == detail::Presence::always, param_type(param));
            }
            LuaFields decision;
            decision.add("params", true, declare(words[index] + ".Params", params));
            if (type.target == detail::Presence::always || type.position == detail::Presence::always) {
                decision.add("target", true, "reckon.Id");
            }
            if (type.position == detail::Presence::always) {
                decision.add("position", true, "{ x: number, y: number }");
            }
            const std::string name = declare(words[index] + ".Decision", decision, "reckon.Decision");
            actions.add(lua_key(type.name), true, fmt::format("fun(decision: {}, ...: any): any", name));
        }
        declare("Actions", actions);
    }

    void write_objects() {
        text_ += fmt::format(R"(
---@alias {0}.Kind {1}
---@alias {0}.Set {2}

---@class {0}.BrainOptions: reckon.BrainOptions
---@field kind? {0}.Kind

---@class {0}.Brain: reckon.Brain
---@field think fun(self: {0}.Brain, now: number, senses: {0}.Senses, {3}): reckon.Thought?, string?
---@field points fun(self: {0}.Brain, group: {4}, x: number, y: number, ...: number): table[]
---@field set_kind fun(self: {0}.Brain, kind?: {0}.Kind)
---@field set_enabled fun(self: {0}.Brain, set: {0}.Set, enabled: boolean)
---@field is_enabled fun(self: {0}.Brain, set: {0}.Set): boolean

---@class {0}.Batch: reckon.Batch
---@field think fun(self: {0}.Batch, now: number, {5}, senses: ({0}.Senses|false)[], {3}): boolean, string?
---@field think_columns fun(self: {0}.Batch, now: number, {5}, columns: {0}.Columns, {3}): boolean, string?

---@class {0}.Definition: reckon.Definition
---@field brain fun(self: {0}.Definition, id: reckon.Id, options?: {0}.BrainOptions): {0}.Brain
---@field batch fun(self: {0}.Definition): {0}.Batch
)",
                             space_, lua_union(source_.model.kinds), lua_union(source_.model.sets),
                             fmt::format("answers{}: {}.Answers", needs_answers_ ? "" : "?", space_),
                             lua_union(position_groups()), fmt::format("brains: ({}.Brain|false)[]", space_));
    }

    [[nodiscard]] std::vector<std::string> position_groups() const {
        std::vector<detail::HostGroup> groups;
        std::ranges::copy_if(source_.model.groups, std::back_inserter(groups), &detail::HostGroup::has_positions);
        return names_in(groups);
    }

    void write_module() {
        text_ += "\nlocal model = table.concat({\n";
        for (const std::string& part : detail::host_model_text(source_.model)) {
            text_ += fmt::format("    \"{}\",\n", part);
        }
        text_ += fmt::format(R"(}})

local bindings = {{}}

---Returns the same definition, with the types above. From now on, an edit that they cannot serve is refused.
---@param definition reckon.Definition
---@return {0}.Definition? definition
---@return string? message
function bindings.bind(definition)
    local bound, message = definition:bind(model)
    return bound and definition --[[@as {0}.Definition]], message
end

---Calls the action of the decision's type with the decision and `...`, and returns its results.
---@param actions {0}.Actions
---@param decision reckon.Decision
---@param ... any
---@return any ...
function bindings.dispatch(actions, decision, ...)
    ---@type any
    local action = actions[decision.type] or error('there is no action for the type "' .. decision.type .. '"', 2)
    return action(decision, ...)
end

return bindings
)",
                             space_);
    }

    const BindingsSource& source_;
    std::string space_;
    std::string text_;
    bool needs_answers_ = false;
};

} // namespace

std::string lua_source(const BindingsSource& source) {
    std::string space = source.name_space.empty()
                            ? identifiers_for(std::vector{source.file_stem}, NameCase::snake, lua_spelling).front()
                            : source.name_space;
    if (!is_qualified_name(space, ".", lua_spelling)) {
        refuse_namespace(source, R"("ai" or "game.ai")");
    }
    return LuaWriter{source, std::move(space)}.write();
}

} // namespace reckon::cli
