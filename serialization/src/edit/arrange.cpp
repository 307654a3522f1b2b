#include "edit/arrange.hpp"

#include <iterator>
#include <utility>

namespace reckon::detail {
namespace {

bool is_comment(std::string_view text) {
    return text.find('#') != std::string_view::npos;
}

bool is_bracketed(const Piece& piece) {
    return piece.shape == PieceShape::list || piece.shape == PieceShape::inline_table;
}

/// The size of a lead up to the end of its last blank line.
std::size_t detached_size(std::string_view lead) {
    std::size_t size = 0;
    for (std::size_t line = 0, end = lead.find('\n'); end != std::string_view::npos;
         line = end + 1, end = lead.find('\n', line)) {
        size = is_comment(lead.substr(line, end - line)) ? size : end + 1;
    }
    return size;
}

std::string without_first_blank_lines(const std::string& lead) {
    return lead.substr(lead.rfind('\n', lead.find('#')) + 1);
}

bool begins_line(const Piece& parent, PieceAt piece) {
    return !is_bracketed(parent) || !(piece == parent.parts.begin() ? parent.text : std::prev(piece)->trail).empty();
}

bool fills_line(const Piece& parent, PieceAt piece) {
    return parent.shape == PieceShape::file || (begins_line(parent, piece) && !piece->trail.empty());
}

void give_own_line(Piece& piece, const std::string& indent, std::string_view line_end) {
    piece.lead = own_comments(piece) + indent;
    piece.trail = is_comment(piece.trail) ? piece.trail : std::string{line_end};
}

/// What stands between a comma and the next part on its line.
std::string spacing(const Piece& parent) {
    const bool tight =
        parent.parts.size() > 1 && parent.parts.front().trail.empty() && std::next(parent.parts.begin())->lead.empty();
    return tight ? "" : " ";
}

void lay_out_alone(Piece& parent, Piece& piece, std::string_view line_end) {
    const bool own_line = !is_bracketed(parent) || !parent.text.empty();
    piece.comma = own_line && is_bracketed(parent);
    if (own_line) {
        give_own_line(piece, indentation(parent) + (piece.comma ? "  " : ""), line_end);
    } else {
        piece.lead = parent.tail = parent.shape == PieceShape::inline_table ? " " : "";
        piece.trail.clear();
    }
}

void lay_out_first(Piece& parent, Piece& piece, std::string_view line_end) {
    Piece& next = parent.parts.front();
    piece.comma = is_bracketed(parent);
    if (begins_line(parent, parent.parts.begin())) {
        give_own_line(piece, indentation(next), line_end);
    } else {
        piece.lead = std::exchange(next.lead, spacing(parent));
        piece.trail.clear();
    }
}

void lay_out_after(Piece& parent, PieceAt previous, Piece& piece, std::string_view line_end) {
    piece.comma = std::exchange(previous->comma, is_bracketed(parent));
    if (fills_line(parent, previous)) {
        give_own_line(piece, indentation(*previous), line_end);
    } else {
        piece.lead = spacing(parent);
        piece.trail = std::exchange(previous->trail, {});
    }
}

void remove_lines(Piece& parent, PieceAt piece, Comments own) {
    std::string kept = piece->lead.substr(0, detached_size(piece->lead));
    const bool detached = !kept.empty();
    if (own == Comments::keep) {
        kept += own_comments(*piece);
        kept += is_comment(piece->trail) ? indentation(*piece) + piece->trail.substr(piece->trail.find('#')) : "";
    }
    const auto next = std::next(piece);
    if (next == parent.parts.end()) {
        parent.tail.insert(0, is_comment(kept) ? kept : "");
    } else {
        const bool ends_blank = detached && detached_size(kept) == kept.size();
        next->lead = kept + (ends_blank ? without_first_blank_lines(next->lead) : next->lead);
    }
}

/// Hands the start or the end of a shared line to the neighbor that now has it.
void remove_from_line(Piece& parent, PieceAt piece) {
    const bool first = piece == parent.parts.begin();
    const auto next = std::next(piece);
    if (!piece->trail.empty()) {
        (first ? parent.text : std::prev(piece)->trail) = piece->trail;
    } else if (next != parent.parts.end() && (first || begins_line(parent, piece))) {
        next->lead = piece->lead;
    } else if (first && next == parent.parts.end()) {
        parent.tail.clear();
    }
}

} // namespace

std::string own_comments(const Piece& piece) {
    const std::size_t begin = detached_size(piece.lead);
    return piece.lead.substr(begin, piece.lead.rfind('\n') + 1 - begin);
}

bool has_comments(const Piece& piece) {
    return !own_comments(piece).empty() || is_comment(piece.trail);
}

std::string indentation(const Piece& piece) {
    return piece.lead.substr(piece.lead.rfind('\n') + 1);
}

std::string section_lead(const Piece& model, std::string_view comments, std::string_view line_end) {
    std::string lead{model.keys.empty() || detached_size(model.lead) > 0 ? line_end : ""};
    lead += comments;
    return lead + indentation(model);
}

PieceAt insert_part(Piece& parent, PieceAt next, Piece piece, std::string_view line_end) {
    piece.before_comma.clear();
    if (parent.parts.empty()) {
        lay_out_alone(parent, piece, line_end);
    } else if (next == parent.parts.begin()) {
        lay_out_first(parent, piece, line_end);
    } else {
        lay_out_after(parent, std::prev(next), piece, line_end);
    }
    return parent.parts.insert(next, std::move(piece));
}

PieceAt insert_sections_before(Piece& file, PieceAt next, std::list<Piece> sections, std::string_view line_end) {
    const auto first = sections.begin();
    first->lead = next->lead.substr(0, detached_size(next->lead)) + first->lead.substr(detached_size(first->lead));
    next->lead = section_lead(*next, own_comments(*next), line_end);
    file.parts.splice(next, sections);
    return first;
}

void remove_piece(Piece& parent, PieceAt piece, Comments own) {
    if (fills_line(parent, piece)) {
        remove_lines(parent, piece, own);
    } else {
        remove_from_line(parent, piece);
    }
    if (is_bracketed(parent) && !piece->comma && piece != parent.parts.begin()) {
        std::prev(piece)->comma = false;
    }
    parent.parts.erase(piece);
}

} // namespace reckon::detail
