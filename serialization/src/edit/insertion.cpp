#include "edit/insertion.hpp"

#include "definition/toml_text.hpp"
#include "edit/arrange.hpp"

#include <algorithm>
#include <iterator>

namespace reckon::detail {
namespace {

using KeyPath = std::vector<KeyPart>;

KeyPath keys_to(const Occurrence& occurrence) {
    return {occurrence.node->keys.begin(),
            occurrence.node->keys.begin() + static_cast<std::ptrdiff_t>(occurrence.keys)};
}

KeyPath with_key(KeyPath keys, const std::string& name) {
    keys.push_back({name, toml_key(name), keys.empty() ? "" : "."});
    return keys;
}

KeyPath keys_beside(const Occurrence& sibling, const std::string& name) {
    KeyPath keys = keys_to(sibling);
    keys.resize(std::max<std::size_t>(keys.size(), 1) - 1);
    return with_key(std::move(keys), name);
}

SyntaxNode pair_for(const SourceValue& entry, KeyPath keys, const SyntaxNode* model) {
    SyntaxNode pair = inline_node(entry);
    pair.keys = std::move(keys);
    pair.after_keys = model != nullptr && model->after_keys == "=" ? "=" : " = ";
    return pair;
}

SyntaxNode empty_section(KeyPath keys, SyntaxKind kind, const SyntaxNode& model, std::string_view line_end) {
    SyntaxNode section;
    section.kind = kind;
    section.leading = section_leading(model, {}, line_end);
    section.keys = std::move(keys);
    section.text = line_end;
    return section;
}

SyntaxNode section_for(const SourceValue& table, const KeyPath& keys, SyntaxKind kind, const SyntaxNode& model,
                       std::string_view line_end) {
    SyntaxNode section = empty_section(keys, kind, model, line_end);
    const SyntaxNode* model_pair = model.parts.empty() ? nullptr : &model.parts.front();
    for (const SourceValue& entry : children(table)) {
        SyntaxNode& pair = section.parts.emplace_back(pair_for(entry, with_key({}, entry.key), model_pair));
        pair.leading = indentation(model_pair != nullptr ? *model_pair : model);
        pair.trailing = line_end;
    }
    return section;
}

std::list<SyntaxNode> sections_for(const SourceValue& value, const KeyPath& keys, const SyntaxNode& model,
                                   std::string_view line_end) {
    std::list<SyntaxNode> sections;
    if (value.kind == ValueKind::table && own_occurrence(value) != nullptr) {
        sections.push_back(section_for(value, keys, SyntaxKind::section, model, line_end));
        return sections;
    }
    for (const SourceValue& child : children(value)) {
        if (value.kind == ValueKind::list) {
            sections.push_back(section_for(child, keys, SyntaxKind::list_section, model, line_end));
        } else {
            sections.splice(sections.end(), sections_for(child, with_key(keys, child.key), model, line_end));
        }
    }
    return sections;
}

enum class Side : std::uint8_t { before, after };

std::vector<Occurrence> insert_sections(std::list<SyntaxNode> sections, std::size_t keys, const Occurrence& neighbor,
                                        Side side, std::string_view line_end) {
    std::vector<Occurrence> occurrences;
    for (auto section = sections.begin(); section != sections.end(); ++section) {
        occurrences.push_back({neighbor.parent, section, keys});
    }
    if (side == Side::before) {
        insert_sections_before(*neighbor.parent, neighbor.node, std::move(sections), line_end);
    } else {
        neighbor.parent->parts.splice(std::next(neighbor.node), sections);
    }
    return occurrences;
}

std::vector<Occurrence> add_sections(const SourceValue& entry, const Occurrence& sibling, Side side,
                                     std::string_view line_end) {
    const KeyPath keys = keys_beside(sibling, entry.key);
    return insert_sections(sections_for(entry, keys, *sibling.node, line_end), keys.size(), sibling, side, line_end);
}

Occurrence add_pair(const SourceValue& entry, const Occurrence& sibling, Side side, std::string_view line_end) {
    SyntaxNode pair = pair_for(entry, keys_beside(sibling, entry.key), &*sibling.node);
    const auto next = side == Side::before ? sibling.node : std::next(sibling.node);
    return {sibling.parent, insert_part(*sibling.parent, next, std::move(pair), line_end), sibling.keys};
}

Occurrence add_first_pair(const SourceValue& entry, SyntaxNode& table, std::string_view line_end) {
    SyntaxNode pair = pair_for(entry, with_key({}, entry.key), table.parts.empty() ? nullptr : &table.parts.front());
    return {&table, insert_part(table, table.parts.begin(), std::move(pair), line_end), 1};
}

/// The final node of the last entry that ends in a section, or in a pair if `section` is false. Null if none does.
const Occurrence* last_written_as(std::span<const SourceValue> entries, bool section) {
    const auto found = std::find_if(entries.rbegin(), entries.rend(), [&](const SourceValue& entry) {
        return is_section(*entry.occurrences.back().node) == section;
    });
    return found == entries.rend() ? nullptr : &found->occurrences.back();
}

std::vector<Occurrence> insert_entry(const SourceValue& table, std::span<const SourceValue> earlier,
                                     const SourceValue& entry, std::string_view line_end) {
    const Occurrence& first = table.occurrences.front();
    if (is_top(table) && is_section(*entry.occurrences.front().node)) {
        const Occurrence* section = last_written_as(earlier, true);
        return add_sections(entry, section != nullptr ? *section : first, Side::after, line_end);
    }
    const bool is_table = entry.kind == ValueKind::table;
    if (is_table && !earlier.empty() && is_section(*earlier.back().occurrences.back().node)) {
        return add_sections(entry, earlier.back().occurrences.back(), Side::after, line_end);
    }
    if (const Occurrence* pair = last_written_as(earlier, false)) {
        return {add_pair(entry, *pair, Side::after, line_end)};
    }
    if (const Occurrence* own = own_occurrence(table)) {
        return {add_first_pair(entry, *own->node, line_end)};
    }
    const Occurrence sibling{first.parent, first.node, first.keys + 1};
    if (!is_section(*first.node)) {
        return {add_pair(entry, sibling, Side::before, line_end)};
    }
    if (is_table) {
        return add_sections(entry, sibling, Side::before, line_end);
    }
    // So far only the headers of its subtables name the table.
    const auto section =
        insert_sections_before(*first.parent, first.node,
                               {empty_section(keys_to(first), SyntaxKind::section, *first.node, line_end)}, line_end);
    return {add_first_pair(entry, *section, line_end)};
}

SourceValue insert_item(const SourceValue& list, const SourceValue* previous, std::list<SyntaxNode> nodes,
                        ValueKind kind, std::string_view line_end) {
    const Occurrence& first = list.occurrences.front();
    if (is_section(*first.node)) {
        const Occurrence& neighbor = previous != nullptr ? previous->occurrences.back() : first;
        const Side side = previous != nullptr ? Side::after : Side::before;
        return {{}, insert_sections(std::move(nodes), first.keys, neighbor, side, line_end), kind};
    }
    SyntaxNode& parent = *first.node;
    const auto next = previous != nullptr ? std::next(previous->occurrences.front().node) : parent.parts.begin();
    return {{}, {{&parent, insert_part(parent, next, std::move(nodes.front()), line_end), 0}}, kind};
}

} // namespace

SourceValue add_entry(const SourceValue& table, std::span<const SourceValue> earlier, const SourceValue& entry,
                      std::string_view line_end) {
    return {entry.key, insert_entry(table, earlier, entry, line_end), entry.kind};
}

SourceValue add_item(const SourceValue& list, const SourceValue* previous, const SourceValue& item,
                     std::string_view line_end) {
    const Occurrence& first = list.occurrences.front();
    std::list<SyntaxNode> nodes;
    nodes.push_back(is_section(*first.node)
                        ? section_for(item, keys_to(first), SyntaxKind::list_section, *first.node, line_end)
                        : inline_node(item));
    return insert_item(list, previous, std::move(nodes), item.kind, line_end);
}

SourceValue repeat_item(const SourceValue& list, const SourceValue* previous, const SourceValue& item, bool is_move,
                        std::string_view line_end) {
    std::list<SyntaxNode> nodes;
    for (const Occurrence& occurrence : item.occurrences) {
        nodes.push_back(*occurrence.node);
    }
    SyntaxNode& first = nodes.front();
    const std::string comments = is_move ? own_comments(first) : "";
    first.leading = is_section(first) ? section_leading(first, comments, line_end) : comments;
    first.trailing = is_move ? first.trailing : "";
    return insert_item(list, previous, std::move(nodes), item.kind, line_end);
}

} // namespace reckon::detail
