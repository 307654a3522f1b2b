#include "edit/written.hpp"

#include "definition/toml_text.hpp"

#include <algorithm>
#include <map>

namespace reckon::detail {
namespace {

bool is_own(const Mention& mention) {
    return mention.keys == mention.piece->keys.size();
}

ValueKind kind_of(const Mention& first) {
    const PieceShape shape = is_own(first) ? first.piece->shape : PieceShape::section;
    if (shape == PieceShape::scalar) {
        return ValueKind::scalar;
    }
    return shape == PieceShape::list || shape == PieceShape::list_section ? ValueKind::list : ValueKind::table;
}

std::vector<Mention> parts_of(Piece& parent, std::size_t keys) {
    std::vector<Mention> parts;
    for (auto part = parent.parts.begin(); part != parent.parts.end(); ++part) {
        parts.push_back({&parent, part, keys});
    }
    return parts;
}

std::vector<Written> entries_of(const Written& table) {
    std::vector<Written> entries;
    std::map<std::string_view, std::size_t> positions;
    const auto add = [&](const Mention& mention) {
        const std::string& key = mention.piece->keys[mention.keys - 1].name;
        const auto [position, is_new] = positions.emplace(key, entries.size());
        if (is_new) {
            entries.push_back({key, {}, kind_of(mention)});
        }
        entries[position->second].mentions.push_back(mention);
    };
    for (const Mention& mention : table.mentions) {
        if (is_own(mention)) {
            const std::vector<Mention> pairs = parts_of(*mention.piece, 1);
            std::for_each(pairs.begin(), pairs.end(), add);
        } else {
            add({mention.parent, mention.piece, mention.keys + 1});
        }
    }
    return entries;
}

std::vector<Written> items_of(const Written& list) {
    std::vector<Written> items;
    Piece& first = *list.mentions.front().piece;
    if (first.shape == PieceShape::list) {
        for (const Mention& item : parts_of(first, 0)) {
            items.push_back({{}, {item}, kind_of(item)});
        }
        return items;
    }
    for (const Mention& section : list.mentions) {
        if (is_own(section)) {
            items.emplace_back();
        }
        items.back().mentions.push_back(section);
    }
    return items;
}

} // namespace

Written top_table(Piece& file) {
    return {{}, parts_of(file, 0), ValueKind::table};
}

std::vector<Written> children(const Written& value) {
    if (value.kind == ValueKind::scalar) {
        return {};
    }
    return value.kind == ValueKind::list ? items_of(value) : entries_of(value);
}

const Mention* own_mention(const Written& value) {
    const auto found = std::find_if(value.mentions.begin(), value.mentions.end(), is_own);
    return found == value.mentions.end() ? nullptr : &*found;
}

Piece inline_piece(const Written& value) {
    Piece piece;
    if (const Mention* own = own_mention(value); own != nullptr && !is_section(*own->piece)) {
        piece.shape = own->piece->shape;
        piece.text = own->piece->text;
        piece.parts = own->piece->parts;
        piece.tail = own->piece->tail;
        return piece;
    }
    const bool table = value.kind == ValueKind::table;
    piece.shape = table ? PieceShape::inline_table : PieceShape::list;
    for (const Written& child : children(value)) {
        if (!piece.parts.empty()) {
            piece.parts.back().comma = true;
        }
        Piece& part = piece.parts.emplace_back(inline_piece(child));
        part.lead = piece.tail = " ";
        if (table) {
            part.keys = {{child.key, toml_key(child.key)}};
            part.after_keys = " = ";
        }
    }
    return piece;
}

} // namespace reckon::detail
