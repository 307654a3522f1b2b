#pragma once

#include "edit/syntax_tree.hpp"

#include <string>
#include <string_view>

// Adds and removes nodes, with the commas, indentation and blank lines of their neighbors.

namespace reckon::detail {

/// The comment lines right above a node, which are about it. Those above a blank line are not.
std::string own_comments(const SyntaxNode& node);

/// Whether it has comments above it or at the end of its line.
bool has_comments(const SyntaxNode& node);

/// What a new section that looks like this one begins with: a blank line if it has one, `comments`, its indentation.
std::string section_leading(const SyntaxNode& model, std::string_view comments, std::string_view line_end);

/// The spaces in front of a node that begins a line.
std::string indentation(const SyntaxNode& node);

/// Puts a pair or an item in front of `next`, laid out as its neighbors are. Its own comments stay, if it gets a line.
SyntaxIterator insert_part(SyntaxNode& parent, SyntaxIterator next, SyntaxNode node, std::string_view line_end);

/// Puts sections in front of `next`, but below any comments that are not its own. Returns the first of them.
SyntaxIterator insert_sections_before(SyntaxNode& file, SyntaxIterator next, std::list<SyntaxNode> sections,
                                      std::string_view line_end);

enum class Comments : std::uint8_t { remove, keep };

/// Comments that are not the node's own always stay.
void remove_node(SyntaxNode& parent, SyntaxIterator node, Comments own);

} // namespace reckon::detail
