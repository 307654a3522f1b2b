#pragma once

#include "edit/piece.hpp"

#include <string>
#include <string_view>

// Adds and removes pieces, with the commas, indentation and blank lines of their neighbors.

namespace reckon::detail {

/// The comment lines right above a piece, which are about it. Those above a blank line are not.
std::string own_comments(const Piece& piece);

/// Whether it has comments above it or at the end of its line.
bool has_comments(const Piece& piece);

/// What a new section that looks like this one begins with: a blank line if it has one, `comments`, its indentation.
std::string section_lead(const Piece& model, std::string_view comments, std::string_view line_end);

/// The spaces in front of a piece that begins a line.
std::string indentation(const Piece& piece);

/// Puts a pair or an item in front of `next`, laid out as its neighbors are. Its own comments stay, if it gets a line.
PieceAt insert_part(Piece& parent, PieceAt next, Piece piece, std::string_view line_end);

/// Puts sections in front of `next`, but under any banner above it. It gives the first of them.
PieceAt insert_sections_before(Piece& file, PieceAt next, std::list<Piece> sections, std::string_view line_end);

enum class Comments : std::uint8_t { remove, keep };

/// Comments that are not the piece's own always stay.
void remove_piece(Piece& parent, PieceAt piece, Comments own);

} // namespace reckon::detail
