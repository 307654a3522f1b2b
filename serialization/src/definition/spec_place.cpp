#include "definition/spec_place.hpp"

namespace reckon::detail {

SpecPlace find_place(const TomlNode& document, const SpecPath& path) {
    SpecPlace place{.node = &document};
    for (const auto& step : path) {
        if (const auto* key = std::get_if<std::string>(&step)) {
            const TomlEntry* entry = find_entry(*place.node, *key);
            if (entry == nullptr) {
                break;
            }
            place = {&entry->node, entry, place.depth + 1};
        } else {
            const auto* items = std::get_if<TomlList>(&place.node->value);
            const std::size_t index = std::get<std::size_t>(step);
            if (items == nullptr || index >= items->size()) {
                break;
            }
            place = {&(*items)[index], nullptr, place.depth + 1};
        }
    }
    return place;
}

Position shown_position(const SpecPlace& place) {
    const bool named_table = place.entry != nullptr && std::holds_alternative<TomlTable>(place.node->value);
    return named_table ? place.entry->key_region.begin : place.node->region.begin;
}

} // namespace reckon::detail
