// Inputs, groups and kinds, and the values that are written for an input.

#include <reckon/internal/source.hpp>
#include <reckon/internal/text.hpp>
#include <reckon/internal/typed_input.hpp>
#include <reckon/limits.hpp>

#include "definition/key_advice.hpp"
#include "definition/read_spec.hpp"

#include <algorithm>
#include <array>

namespace reckon::detail {
namespace {

constexpr auto input_keys =
    std::to_array<std::string_view>({"range", "default", "lazy", "note", "type", "values", "value"});
constexpr auto positions_keys = std::to_array<std::string_view>({"shape", "radius", "spacing", "inner_radius"});
constexpr auto kind_keys = std::to_array<std::string_view>({"extends", "sets", "inputs", "weights", "note"});

const TomlNode* find_node(const TomlNode* table, std::string_view key) {
    const TomlEntry* entry = table != nullptr ? find_entry(*table, key) : nullptr;
    return entry != nullptr ? &entry->node : nullptr;
}

bool is_own_input(const TomlNode& document, std::string_view name) {
    return find_node(find_node(&document, "inputs"), name) != nullptr;
}

/// Whether the input of this name among `inputs` has this named value.
bool lists_value(const TomlNode* inputs, std::string_view input, const std::string& word) {
    const TomlNode* values = find_node(find_node(inputs, input), "values");
    const auto* list = values != nullptr ? std::get_if<TomlList>(&values->value) : nullptr;
    return list != nullptr && list->size() <= limits::named_values &&
           std::any_of(list->begin(), list->end(), [&](const TomlNode& item) {
               const auto* text = std::get_if<std::string>(&item.value);
               return text != nullptr && *text == word;
           });
}

bool is_named_value(const TomlNode& document, std::string_view input, const std::string& word) {
    const InputName name = parse_input(input).value_or(InputName{});
    const TomlNode* targets = find_node(&document, "targets");
    const auto* groups = targets != nullptr ? std::get_if<TomlTable>(&targets->value) : nullptr;
    if (name.source != Source::target || groups == nullptr || groups->size() > limits::groups) {
        return lists_value(find_node(&document, "inputs"), name.name, word);
    }
    return std::any_of(groups->begin(), groups->end(),
                       [&](const TomlEntry& group) { return lists_value(&group.node, name.name, word); });
}

bool is_duration_text(const Field& field) {
    const auto* text = field.as<std::string>();
    return text != nullptr && parse_duration(*text);
}

Range read_input_range(const Field& field, InputType type) {
    std::optional<Range> range;
    if (type != InputType::duration) {
        range = field.range();
    } else if (const std::optional<TimeRange> times = field.time_range()) {
        range = {Value{times->from}.number(), Value{times->to}.number()};
    }
    if (range && range->empty()) {
        field.refuse("the range [0, 0] has no width");
    }
    return field.is_unread() ? Range{} : range.value_or(no_range);
}

std::optional<float> read_named_default(const Field& field, const std::vector<std::string>& values) {
    const std::string name = field.name();
    const auto position = find_value(values, name);
    if (!position && !name.empty()) {
        const std::string hint = suggestion(name, std::vector<std::string_view>{values.begin(), values.end()});
        field.refuse(R"("default" is )" + quote(name) + ", but must be " + type_text(InputType::number, values) + hint);
    }
    return position ? std::optional{static_cast<float>(*position)} : std::nullopt;
}

std::optional<float> read_default(const Field& field, const InputSpec& input) {
    if (input.type == InputType::duration) {
        const std::optional<Duration> duration = field.duration();
        return duration ? std::optional{Value{*duration}.number()} : std::nullopt;
    }
    if (input.type == InputType::id && field) {
        return 0.0F; // Whatever it is, `validate` says that an id has none.
    }
    if (!input.values.empty()) {
        return read_named_default(field, input.values);
    }
    if (is_duration_text(field)) {
        field.refuse_type(R"(a number, unless the input has type = "duration")");
        return std::nullopt;
    }
    const bool* flag = field.as<bool>();
    return flag != nullptr ? static_cast<float>(*flag) : field.number();
}

std::vector<std::string> read_named_values(const Field& list) {
    if (const auto* items = list.as<TomlList>(); items != nullptr && items->empty()) {
        list.refuse_type("a list of one or more names");
    }
    return read_each(list.items("a list of names, in [ ]", limits::named_values),
                     [](const Field& item) { return item.name(); });
}

/// An input may be called "positions" too.
bool describes_positions(const Field& entry) {
    return entry.key() == "positions" &&
           std::any_of(positions_keys.begin(), positions_keys.end(),
                       [&](std::string_view key) { return static_cast<bool>(entry[key]); });
}

PositionsSpec read_positions(const Field& table) {
    static_cast<void>(table.is_table_of(R"("positions")", positions_keys));
    for (const std::string_view key : {"shape", "radius", "spacing"}) {
        if (const Field needed = table[key]; !needed && !needed.is_unread()) {
            needed.refuse(quote(key) + R"( is missing; write positions = { shape = "ring", radius = 8, spacing = 2 })");
        }
    }
    return {table["shape"].word(PositionShape::grid).value_or(PositionShape::ring),
            table["radius"].number().value_or(1), table["spacing"].number().value_or(1),
            table["inner_radius"].number()};
}

} // namespace

InputSpec read_input(const Field& table) {
    InputSpec input{.name = std::string{table.key()}, .range = Range{}};
    if (!table.is_table_of("an input", input_keys)) {
        return input;
    }
    const Field type = table["type"];
    input.type = type.word(InputType::id).value_or(input.type);
    const Field values = table["values"];
    input.values = read_named_values(values);
    input.value = read_formula(table["value"]);
    input.lazy = table["lazy"].boolean().value_or(input.lazy);
    input.note = table["note"].text();
    if (!type.is_unread() && !values.is_unread()) {
        input.range = read_input_range(table["range"], input.type);
        const Field initial = table["default"];
        input.default_value = read_default(initial, input);
        if (!type && initial.is_unread() && is_duration_text(initial)) {
            type.mark_unread();
        }
    }
    return input;
}

GroupSpec read_group(const Field& table) {
    GroupSpec group{.name = std::string{table.key()}};
    for (const Field& entry : table.entries()) {
        if (entry.key() == "note" && entry.as<std::string>() != nullptr) {
            group.note = entry.text();
        } else if (describes_positions(entry)) {
            group.positions = read_positions(entry);
        } else {
            group.inputs.push_back(read_input(entry));
        }
    }
    return group;
}

KindSpec read_kind(const Field& table) {
    KindSpec kind{.name = std::string{table.key()}};
    if (!table.is_table_of("a kind", kind_keys)) {
        return kind;
    }
    kind.extends = table["extends"].name_list();
    kind.sets = table["sets"].name_list();
    const Field inputs = table["inputs"];
    for (const Field& trait : inputs.entries()) {
        const bool* flag = trait.as<bool>();
        kind.inputs.emplace(trait.key(),
                            flag != nullptr ? Bound{static_cast<float>(*flag)} : read_value(trait, trait.key()));
    }
    const Field weights = table["weights"];
    for (const Field& weight : weights.entries()) {
        kind.weights.emplace(weight.key(), weight.number().value_or(1));
    }
    kind.note = table["note"].text();
    return kind;
}

std::string read_formula(const Field& formula) {
    const auto* text = formula.as<std::string>();
    if (text == nullptr) {
        formula.refuse_type("a formula in quotes");
    } else if (text->empty()) {
        formula.refuse(quote(formula.key()) + " must not be empty");
    }
    return text != nullptr ? *text : "";
}

bool names_an_input(const Field& duration) {
    const auto* text = duration.as<std::string>();
    if (text == nullptr || text->empty() || is_duration_text(duration)) {
        return false;
    }
    return text->find_first_of("0123456789.+- ") != 0 || looks_like_formula(text->substr(1)) ||
           is_own_input(duration.document(), *text);
}

Bound read_value(const Field& value, std::string_view input) {
    const auto* text = value.as<std::string>();
    if (value.as<TomlList>() != nullptr && value.key() == "equals") {
        value.refuse(R"("equals" takes one value; to test for one of several, write { if = "x in ['a', 'b']" })");
        return 0.0F;
    }
    if (text == nullptr && value.as<std::int64_t>() == nullptr && value.as<double>() == nullptr) {
        value.refuse_type("a number, a duration or a name");
        return 0.0F;
    }
    if (text == nullptr) {
        return value.number().value_or(0.0F);
    }
    if (is_duration_text(value) && !is_own_input(value.document(), *text) &&
        !is_named_value(value.document(), input, *text)) {
        return value.duration().value_or(Duration{});
    }
    return value.name();
}

} // namespace reckon::detail
