#include "edit/comments.hpp"

#include <reckon/internal/text_input.hpp>

#include "edit/piece.hpp"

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

void gather_comments(const Piece& piece, CommentSet& comments) {
    for (const std::string* gap : {&piece.lead, &piece.tail, &piece.before_comma, &piece.trail}) {
        gather_comments(*gap, comments);
    }
    if (piece.shape != PieceShape::scalar) {
        gather_comments(piece.text, comments);
    }
    for (const Piece& part : piece.parts) {
        gather_comments(part, comments);
    }
}

} // namespace

CommentSet comments_in(std::string_view bytes) {
    CommentSet comments;
    gather_comments(scan_pieces(decode_text(bytes, {}).value() + '\n'), comments);
    return comments;
}

CommentSet comments_without(const CommentSet& all, const CommentSet& others) {
    CommentSet rest;
    std::set_difference(all.begin(), all.end(), others.begin(), others.end(), std::inserter(rest, rest.end()));
    return rest;
}

} // namespace reckon::detail
