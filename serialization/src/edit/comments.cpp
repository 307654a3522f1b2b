#include "edit/comments.hpp"

#include <reckon/internal/text_input.hpp>

#include "edit/syntax_tree.hpp"

#include <algorithm>
#include <iterator>

namespace reckon::detail {
namespace {

/// `gap` holds no value, so each `#` that begins in it is a comment.
void gather_comments(std::string_view gap, CommentSet& comments) {
    for (std::size_t begin = gap.find('#'); begin != std::string_view::npos; begin = gap.find('#')) {
        const std::string_view comment = gap.substr(begin, gap.find_first_of("\r\n", begin) - begin);
        comments.emplace(comment);
        gap.remove_prefix(begin + comment.size());
    }
}

void gather_comments(const SyntaxNode& node, CommentSet& comments) {
    for (const std::string* gap : {&node.leading, &node.tail, &node.before_comma, &node.trailing}) {
        gather_comments(*gap, comments);
    }
    if (node.kind != SyntaxKind::scalar) {
        gather_comments(node.text, comments);
    }
    for (const SyntaxNode& part : node.parts) {
        gather_comments(part, comments);
    }
}

} // namespace

CommentSet comments_in(std::span<const DefinitionFile> files) {
    CommentSet comments;
    for (const DefinitionFile& file : files) {
        gather_comments(scan_syntax(decode_text(file.bytes, {}).value() + '\n'), comments);
    }
    return comments;
}

CommentSet comments_without(const CommentSet& all, const CommentSet& others) {
    CommentSet rest;
    std::set_difference(all.begin(), all.end(), others.begin(), others.end(), std::inserter(rest, rest.end()));
    return rest;
}

} // namespace reckon::detail
