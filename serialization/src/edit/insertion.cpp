#include "edit/insertion.hpp"

#include "definition/toml_text.hpp"
#include "edit/arrange.hpp"

#include <algorithm>
#include <iterator>

namespace reckon::detail {
namespace {

using KeyPath = std::vector<KeyPart>;

KeyPath keys_to(const Mention& mention) {
    return {mention.piece->keys.begin(), mention.piece->keys.begin() + static_cast<std::ptrdiff_t>(mention.keys)};
}

KeyPath with_key(KeyPath keys, const std::string& name) {
    keys.push_back({name, toml_key(name), keys.empty() ? "" : "."});
    return keys;
}

KeyPath keys_beside(const Mention& sibling, const std::string& name) {
    KeyPath keys = keys_to(sibling);
    keys.resize(std::max<std::size_t>(keys.size(), 1) - 1);
    return with_key(std::move(keys), name);
}

Piece pair_for(const Written& entry, KeyPath keys, const Piece* model) {
    Piece pair = inline_piece(entry);
    pair.keys = std::move(keys);
    pair.after_keys = model != nullptr && model->after_keys == "=" ? "=" : " = ";
    return pair;
}

Piece empty_section(KeyPath keys, PieceShape shape, const Piece& model, std::string_view line_end) {
    Piece section;
    section.shape = shape;
    section.lead = section_lead(model, {}, line_end);
    section.keys = std::move(keys);
    section.text = line_end;
    return section;
}

Piece section_for(const Written& table, const KeyPath& keys, PieceShape shape, const Piece& model,
                  std::string_view line_end) {
    Piece section = empty_section(keys, shape, model, line_end);
    const Piece* model_pair = model.parts.empty() ? nullptr : &model.parts.front();
    for (const Written& entry : children(table)) {
        Piece& pair = section.parts.emplace_back(pair_for(entry, with_key({}, entry.key), model_pair));
        pair.lead = indentation(model_pair != nullptr ? *model_pair : model);
        pair.trail = line_end;
    }
    return section;
}

std::list<Piece> sections_for(const Written& value, const KeyPath& keys, const Piece& model,
                              std::string_view line_end) {
    std::list<Piece> sections;
    if (value.kind == ValueKind::table && own_mention(value) != nullptr) {
        sections.push_back(section_for(value, keys, PieceShape::section, model, line_end));
        return sections;
    }
    for (const Written& child : children(value)) {
        if (value.kind == ValueKind::list) {
            sections.push_back(section_for(child, keys, PieceShape::list_section, model, line_end));
        } else {
            sections.splice(sections.end(), sections_for(child, with_key(keys, child.key), model, line_end));
        }
    }
    return sections;
}

enum class Side : std::uint8_t { before, after };

std::vector<Mention> place_sections(std::list<Piece> sections, std::size_t keys, const Mention& neighbor, Side side,
                                    std::string_view line_end) {
    std::vector<Mention> mentions;
    for (auto section = sections.begin(); section != sections.end(); ++section) {
        mentions.push_back({neighbor.parent, section, keys});
    }
    if (side == Side::before) {
        insert_sections_before(*neighbor.parent, neighbor.piece, std::move(sections), line_end);
    } else {
        neighbor.parent->parts.splice(std::next(neighbor.piece), sections);
    }
    return mentions;
}

std::vector<Mention> add_sections(const Written& entry, const Mention& sibling, Side side, std::string_view line_end) {
    const KeyPath keys = keys_beside(sibling, entry.key);
    return place_sections(sections_for(entry, keys, *sibling.piece, line_end), keys.size(), sibling, side, line_end);
}

Mention add_pair(const Written& entry, const Mention& sibling, Side side, std::string_view line_end) {
    Piece pair = pair_for(entry, keys_beside(sibling, entry.key), &*sibling.piece);
    const auto next = side == Side::before ? sibling.piece : std::next(sibling.piece);
    return {sibling.parent, insert_part(*sibling.parent, next, std::move(pair), line_end), sibling.keys};
}

Mention add_first_pair(const Written& entry, Piece& table, std::string_view line_end) {
    Piece pair = pair_for(entry, with_key({}, entry.key), table.parts.empty() ? nullptr : &table.parts.front());
    return {&table, insert_part(table, table.parts.begin(), std::move(pair), line_end), 1};
}

/// The last piece of the last of these entries that ends in a section, or else in a pair.
const Mention* last_written_as(std::span<const Written> entries, bool section) {
    const auto found = std::find_if(entries.rbegin(), entries.rend(), [&](const Written& entry) {
        return is_section(*entry.mentions.back().piece) == section;
    });
    return found == entries.rend() ? nullptr : &found->mentions.back();
}

std::vector<Mention> place_entry(const Written& table, std::span<const Written> earlier, const Written& entry,
                                 std::string_view line_end) {
    const Mention& first = table.mentions.front();
    if (is_top(table) && is_section(*entry.mentions.front().piece)) {
        const Mention* section = last_written_as(earlier, true);
        return add_sections(entry, section != nullptr ? *section : first, Side::after, line_end);
    }
    const bool is_table = entry.kind == ValueKind::table;
    if (is_table && !earlier.empty() && is_section(*earlier.back().mentions.back().piece)) {
        return add_sections(entry, earlier.back().mentions.back(), Side::after, line_end);
    }
    if (const Mention* pair = last_written_as(earlier, false)) {
        return {add_pair(entry, *pair, Side::after, line_end)};
    }
    if (const Mention* own = own_mention(table)) {
        return {add_first_pair(entry, *own->piece, line_end)};
    }
    const Mention sibling{first.parent, first.piece, first.keys + 1};
    if (!is_section(*first.piece)) {
        return {add_pair(entry, sibling, Side::before, line_end)};
    }
    if (is_table) {
        return add_sections(entry, sibling, Side::before, line_end);
    }
    // So far only the headers of its subtables name the table.
    const auto section =
        insert_sections_before(*first.parent, first.piece,
                               {empty_section(keys_to(first), PieceShape::section, *first.piece, line_end)}, line_end);
    return {add_first_pair(entry, *section, line_end)};
}

Written place_item(const Written& list, const Written* previous, std::list<Piece> pieces, ValueKind kind,
                   std::string_view line_end) {
    const Mention& first = list.mentions.front();
    if (is_section(*first.piece)) {
        const Mention& neighbor = previous != nullptr ? previous->mentions.back() : first;
        const Side side = previous != nullptr ? Side::after : Side::before;
        return {{}, place_sections(std::move(pieces), first.keys, neighbor, side, line_end), kind};
    }
    Piece& parent = *first.piece;
    const auto next = previous != nullptr ? std::next(previous->mentions.front().piece) : parent.parts.begin();
    return {{}, {{&parent, insert_part(parent, next, std::move(pieces.front()), line_end), 0}}, kind};
}

} // namespace

Written add_entry(const Written& table, std::span<const Written> earlier, const Written& entry,
                  std::string_view line_end) {
    return {entry.key, place_entry(table, earlier, entry, line_end), entry.kind};
}

Written add_item(const Written& list, const Written* previous, const Written& item, std::string_view line_end) {
    const Mention& first = list.mentions.front();
    std::list<Piece> pieces;
    pieces.push_back(is_section(*first.piece)
                         ? section_for(item, keys_to(first), PieceShape::list_section, *first.piece, line_end)
                         : inline_piece(item));
    return place_item(list, previous, std::move(pieces), item.kind, line_end);
}

Written repeat_item(const Written& list, const Written* previous, const Written& item, bool is_move,
                    std::string_view line_end) {
    std::list<Piece> pieces;
    for (const Mention& mention : item.mentions) {
        pieces.push_back(*mention.piece);
    }
    Piece& first = pieces.front();
    const std::string comments = is_move ? own_comments(first) : "";
    first.lead = is_section(first) ? section_lead(first, comments, line_end) : comments;
    first.trail = is_move ? first.trail : "";
    return place_item(list, previous, std::move(pieces), item.kind, line_end);
}

} // namespace reckon::detail
