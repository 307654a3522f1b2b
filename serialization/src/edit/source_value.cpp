#include "edit/source_value.hpp"

#include "definition/toml_text.hpp"

#include <algorithm>
#include <map>

namespace reckon::detail {
namespace {

bool is_own(const Occurrence& occurrence) {
    return occurrence.keys == occurrence.node->keys.size();
}

ValueKind kind_of(const Occurrence& first) {
    const SyntaxKind kind = is_own(first) ? first.node->kind : SyntaxKind::section;
    if (kind == SyntaxKind::scalar) {
        return ValueKind::scalar;
    }
    return kind == SyntaxKind::list || kind == SyntaxKind::list_section ? ValueKind::list : ValueKind::table;
}

std::vector<Occurrence> parts_of(SyntaxNode& parent, std::size_t keys) {
    std::vector<Occurrence> parts;
    for (auto part = parent.parts.begin(); part != parent.parts.end(); ++part) {
        parts.push_back({&parent, part, keys});
    }
    return parts;
}

std::vector<SourceValue> entries_of(const SourceValue& table) {
    std::vector<SourceValue> entries;
    std::map<std::string_view, std::size_t> positions;
    const auto add = [&](const Occurrence& occurrence) {
        const std::string& key = occurrence.node->keys[occurrence.keys - 1].name;
        const auto [position, is_new] = positions.emplace(key, entries.size());
        if (is_new) {
            entries.push_back({key, {}, kind_of(occurrence)});
        }
        entries[position->second].occurrences.push_back(occurrence);
    };
    for (const Occurrence& occurrence : table.occurrences) {
        if (is_own(occurrence)) {
            const std::vector<Occurrence> pairs = parts_of(*occurrence.node, 1);
            std::for_each(pairs.begin(), pairs.end(), add);
        } else {
            add({occurrence.parent, occurrence.node, occurrence.keys + 1});
        }
    }
    return entries;
}

std::vector<SourceValue> items_of(const SourceValue& list) {
    std::vector<SourceValue> items;
    SyntaxNode& first = *list.occurrences.front().node;
    if (first.kind == SyntaxKind::list) {
        for (const Occurrence& item : parts_of(first, 0)) {
            items.push_back({{}, {item}, kind_of(item)});
        }
        return items;
    }
    for (const Occurrence& section : list.occurrences) {
        if (is_own(section)) {
            items.emplace_back();
        }
        items.back().occurrences.push_back(section);
    }
    return items;
}

} // namespace

SourceValue top_table(SyntaxNode& file) {
    return {{}, parts_of(file, 0), ValueKind::table};
}

std::vector<SourceValue> children(const SourceValue& value) {
    if (value.kind == ValueKind::scalar) {
        return {};
    }
    return value.kind == ValueKind::list ? items_of(value) : entries_of(value);
}

const Occurrence* own_occurrence(const SourceValue& value) {
    const auto found = std::find_if(value.occurrences.begin(), value.occurrences.end(), is_own);
    return found == value.occurrences.end() ? nullptr : &*found;
}

SyntaxNode inline_node(const SourceValue& value) {
    SyntaxNode node;
    if (const Occurrence* own = own_occurrence(value); own != nullptr && !is_section(*own->node)) {
        node.kind = own->node->kind;
        node.text = own->node->text;
        node.parts = own->node->parts;
        node.tail = own->node->tail;
        return node;
    }
    const bool table = value.kind == ValueKind::table;
    node.kind = table ? SyntaxKind::inline_table : SyntaxKind::list;
    for (const SourceValue& child : children(value)) {
        if (!node.parts.empty()) {
            node.parts.back().comma = true;
        }
        SyntaxNode& part = node.parts.emplace_back(inline_node(child));
        part.leading = node.tail = " ";
        if (table) {
            part.keys = {{child.key, toml_key(child.key)}};
            part.after_keys = " = ";
        }
    }
    return node;
}

} // namespace reckon::detail
