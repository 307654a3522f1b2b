#include <reckon/internal/toml_tree.hpp>

#include <reckon/internal/toml_syntax.hpp>

#include "definition/toml_library.hpp"

#include <algorithm>

namespace reckon::detail {
namespace {

Position position_of(const reckon_toml::source_position& position) {
    return {position.line, position.column};
}

Region region_of(const reckon_toml::source_region& region) {
    return {position_of(region.begin), position_of(region.end)};
}

TomlNode convert(const reckon_toml::node& source) {
    TomlNode node;
    node.region = region_of(source.source());
    if (const auto* table = source.as_table()) {
        auto& entries = node.value.emplace<TomlTable>();
        entries.reserve(table->size());
        for (const auto& [key, value] : *table) {
            entries.push_back({std::string{key.str()}, region_of(key.source()), convert(value)});
        }
    } else if (const auto* array = source.as_array()) {
        auto& items = node.value.emplace<TomlList>();
        items.reserve(array->size());
        for (const reckon_toml::node& item : *array) {
            items.push_back(convert(item));
        }
    } else if (const auto* text = source.as_string()) {
        node.value.emplace<std::string>(text->get());
    } else if (const auto* integer = source.as_integer()) {
        node.value.emplace<std::int64_t>(integer->get());
    } else if (const auto* number = source.as_floating_point()) {
        node.value.emplace<double>(number->get());
    } else if (const auto* boolean = source.as_boolean()) {
        node.value.emplace<bool>(boolean->get());
    }
    return node;
}

} // namespace

const TomlEntry* find_entry(const TomlNode& table, std::string_view key) {
    const auto* entries = std::get_if<TomlTable>(&table.value);
    if (entries == nullptr) {
        return nullptr;
    }
    const auto found =
        std::partition_point(entries->begin(), entries->end(), [&](const TomlEntry& entry) { return entry.key < key; });
    return found != entries->end() && found->key == key ? &*found : nullptr;
}

Result<TomlNode> parse_toml(std::string text, std::string_view file) {
    if (const Result<> checked = check_parser_limits(text, file); !checked) {
        return checked.errors();
    }
    // A file then gives the same result, and the same error, with or without its final newline.
    if (!text.ends_with('\n')) {
        text += '\n';
    }
    try {
        return convert(reckon_toml::parse(text));
    } catch (const reckon_toml::parse_error& error) {
        return syntax_error(text, position_of(error.source().begin), error.description(), file);
    }
}

} // namespace reckon::detail
