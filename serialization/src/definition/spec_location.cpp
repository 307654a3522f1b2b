#include "definition/spec_location.hpp"

namespace reckon::detail {

SpecLocation find_location(const TomlNode& document, const SpecPath& path) {
    SpecLocation location{.node = &document};
    for (const auto& step : path) {
        if (const auto* key = std::get_if<std::string>(&step)) {
            const TomlEntry* entry = find_entry(*location.node, *key);
            if (entry == nullptr) {
                break;
            }
            location = {&entry->node, entry, location.depth + 1};
        } else {
            const auto* items = std::get_if<TomlList>(&location.node->value);
            const std::size_t index = std::get<std::size_t>(step);
            if (items == nullptr || index >= items->size()) {
                break;
            }
            location = {&(*items)[index], nullptr, location.depth + 1};
        }
    }
    return location;
}

Position shown_position(const SpecLocation& location) {
    const bool named_table = location.entry != nullptr && std::holds_alternative<TomlTable>(location.node->value);
    return named_table ? location.entry->key_region.begin : location.node->region.begin;
}

} // namespace reckon::detail
