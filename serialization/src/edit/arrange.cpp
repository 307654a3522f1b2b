#include "edit/arrange.hpp"

#include <iterator>
#include <utility>

namespace reckon::detail {
namespace {

bool is_comment(std::string_view text) {
    return text.find('#') != std::string_view::npos;
}

bool is_bracketed(const SyntaxNode& node) {
    return node.kind == SyntaxKind::list || node.kind == SyntaxKind::inline_table;
}

/// The size of `leading` up to the end of its last blank line.
std::size_t detached_size(std::string_view leading) {
    std::size_t size = 0;
    for (std::size_t line = 0, end = leading.find('\n'); end != std::string_view::npos;
         line = end + 1, end = leading.find('\n', line)) {
        size = is_comment(leading.substr(line, end - line)) ? size : end + 1;
    }
    return size;
}

std::string without_first_blank_lines(const std::string& leading) {
    return leading.substr(leading.rfind('\n', leading.find('#')) + 1);
}

bool begins_line(const SyntaxNode& parent, SyntaxIterator node) {
    return !is_bracketed(parent) || !(node == parent.parts.begin() ? parent.text : std::prev(node)->trailing).empty();
}

bool fills_line(const SyntaxNode& parent, SyntaxIterator node) {
    return parent.kind == SyntaxKind::file || (begins_line(parent, node) && !node->trailing.empty());
}

void give_own_line(SyntaxNode& node, const std::string& indent, std::string_view line_end) {
    node.leading = own_comments(node) + indent;
    node.trailing = is_comment(node.trailing) ? node.trailing : std::string{line_end};
}

/// What stands between a comma and the next part on its line.
std::string spacing(const SyntaxNode& parent) {
    const bool tight = parent.parts.size() > 1 && parent.parts.front().trailing.empty() &&
                       std::next(parent.parts.begin())->leading.empty();
    return tight ? "" : " ";
}

void lay_out_alone(SyntaxNode& parent, SyntaxNode& node, std::string_view line_end) {
    const bool own_line = !is_bracketed(parent) || !parent.text.empty();
    node.comma = own_line && is_bracketed(parent);
    if (own_line) {
        give_own_line(node, indentation(parent) + (node.comma ? "  " : ""), line_end);
    } else {
        node.leading = parent.tail = parent.kind == SyntaxKind::inline_table ? " " : "";
        node.trailing.clear();
    }
}

void lay_out_first(SyntaxNode& parent, SyntaxNode& node, std::string_view line_end) {
    SyntaxNode& next = parent.parts.front();
    node.comma = is_bracketed(parent);
    if (begins_line(parent, parent.parts.begin())) {
        give_own_line(node, indentation(next), line_end);
    } else {
        node.leading = std::exchange(next.leading, spacing(parent));
        node.trailing.clear();
    }
}

void lay_out_after(SyntaxNode& parent, SyntaxIterator previous, SyntaxNode& node, std::string_view line_end) {
    node.comma = std::exchange(previous->comma, is_bracketed(parent));
    if (fills_line(parent, previous)) {
        give_own_line(node, indentation(*previous), line_end);
    } else {
        node.leading = spacing(parent);
        node.trailing = std::exchange(previous->trailing, {});
    }
}

void remove_lines(SyntaxNode& parent, SyntaxIterator node, Comments own) {
    std::string kept = node->leading.substr(0, detached_size(node->leading));
    const bool detached = !kept.empty();
    if (own == Comments::keep) {
        kept += own_comments(*node);
        kept += is_comment(node->trailing) ? indentation(*node) + node->trailing.substr(node->trailing.find('#')) : "";
    }
    const auto next = std::next(node);
    if (next == parent.parts.end()) {
        parent.tail.insert(0, is_comment(kept) ? kept : "");
    } else {
        const bool ends_blank = detached && detached_size(kept) == kept.size();
        next->leading = kept + (ends_blank ? without_first_blank_lines(next->leading) : next->leading);
    }
}

/// Removes a node that shares its line. If it began or ended the line, a neighbor takes over its indent or line end.
void remove_from_line(SyntaxNode& parent, SyntaxIterator node) {
    const bool first = node == parent.parts.begin();
    const auto next = std::next(node);
    if (!node->trailing.empty()) {
        (first ? parent.text : std::prev(node)->trailing) = node->trailing;
    } else if (next != parent.parts.end() && (first || begins_line(parent, node))) {
        next->leading = node->leading;
    } else if (first && next == parent.parts.end()) {
        parent.tail.clear();
    }
}

} // namespace

std::string own_comments(const SyntaxNode& node) {
    const std::size_t begin = detached_size(node.leading);
    return node.leading.substr(begin, node.leading.rfind('\n') + 1 - begin);
}

bool has_comments(const SyntaxNode& node) {
    return !own_comments(node).empty() || is_comment(node.trailing);
}

std::string indentation(const SyntaxNode& node) {
    return node.leading.substr(node.leading.rfind('\n') + 1);
}

std::string section_leading(const SyntaxNode& model, std::string_view comments, std::string_view line_end) {
    std::string leading{model.keys.empty() || detached_size(model.leading) > 0 ? line_end : ""};
    leading += comments;
    return leading + indentation(model);
}

SyntaxIterator insert_part(SyntaxNode& parent, SyntaxIterator next, SyntaxNode node, std::string_view line_end) {
    node.before_comma.clear();
    if (parent.parts.empty()) {
        lay_out_alone(parent, node, line_end);
    } else if (next == parent.parts.begin()) {
        lay_out_first(parent, node, line_end);
    } else {
        lay_out_after(parent, std::prev(next), node, line_end);
    }
    return parent.parts.insert(next, std::move(node));
}

SyntaxIterator insert_sections_before(SyntaxNode& file, SyntaxIterator next, std::list<SyntaxNode> sections,
                                      std::string_view line_end) {
    const auto first = sections.begin();
    first->leading =
        next->leading.substr(0, detached_size(next->leading)) + first->leading.substr(detached_size(first->leading));
    next->leading = section_leading(*next, own_comments(*next), line_end);
    file.parts.splice(next, sections);
    return first;
}

void remove_node(SyntaxNode& parent, SyntaxIterator node, Comments own) {
    if (fills_line(parent, node)) {
        remove_lines(parent, node, own);
    } else {
        remove_from_line(parent, node);
    }
    if (is_bracketed(parent) && !node->comma && node != parent.parts.begin()) {
        std::prev(node)->comma = false;
    }
    parent.parts.erase(node);
}

} // namespace reckon::detail
