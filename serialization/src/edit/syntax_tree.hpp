#pragma once

#include <cstdint>
#include <list>
#include <string>
#include <string_view>
#include <vector>

// A lossless syntax tree of TOML. Every byte belongs to one node, so printing a scanned text gives that text back.
// toml++ keeps the locations of values, but not of the commas, comments and blank lines that an edit must work around.

namespace reckon::detail {

enum class SyntaxKind : std::uint8_t { scalar, list, inline_table, section, list_section, file };

/// One part of a dotted key.
struct KeyPart {
    std::string name{};
    std::string spelled{};
    std::string before{}; ///< The dot and the spaces in front of it.
};

/// A section of the file, a `key = value` pair or a list's item. The members are in the order of the text.
/// A file's parts are its sections, the first of which has no header.
struct SyntaxNode {
    SyntaxKind kind = SyntaxKind::scalar;
    std::string leading{};       ///< Blank lines, comments and indentation.
    std::vector<KeyPart> keys{}; ///< Of a pair or a header.
    std::string after_keys{};    ///< A pair's `=` with its spaces, or the spaces that end a header.
    std::string text{};          ///< A scalar, or the rest of the line after an opening bracket or a header.
    std::list<SyntaxNode> parts; ///< With an initializer, Clang would need the complete type here.
    std::string tail{};          ///< After the last part.
    std::string before_comma{};
    bool comma = false;
    std::string trailing{}; ///< The rest of the line, if only a comment and the line end follow.
};

using SyntaxIterator = std::list<SyntaxNode>::iterator;

inline bool is_section(const SyntaxNode& node) {
    return node.kind == SyntaxKind::section || node.kind == SyntaxKind::list_section;
}

/// The text must be a valid definition's, in UTF-8, and end with a line end.
SyntaxNode scan_syntax(std::string_view text);

std::string print(const SyntaxNode& node);

} // namespace reckon::detail
