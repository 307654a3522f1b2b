#include "edit/syntax_tree.hpp"

#include <reckon/internal/toml_syntax.hpp>
#include <reckon/internal/toml_tree.hpp>

#include <algorithm>

namespace reckon::detail {
namespace {

std::string key_name(const std::string& spelled) {
    if (spelled.starts_with('"') && spelled.find('\\') != std::string_view::npos) {
        return std::get<TomlTable>(parse_toml(spelled + " = 0", {}).value().value).front().key;
    }
    const bool quoted = spelled.starts_with('"') || spelled.starts_with('\'');
    return quoted ? spelled.substr(1, spelled.size() - 2) : spelled;
}

/// The size of the comment lines that begin `leading` and are followed by a blank line. They belong to the section
/// above.
std::size_t closing_comments(std::string_view leading) {
    for (std::size_t line = 0;; line = leading.find('\n', line) + 1) {
        const std::size_t first = leading.find_first_not_of(" \t\r", line);
        if (first == std::string_view::npos) {
            return 0;
        }
        if (leading[first] != '#') {
            return line;
        }
    }
}

class Scanner {
public:
    explicit Scanner(std::string_view text) : rest_(text) {}

    SyntaxNode file() {
        SyntaxNode file;
        file.kind = SyntaxKind::file;
        file.parts.emplace_back().kind = SyntaxKind::section;
        std::string leading = space_and_comments();
        for (; !rest_.empty(); leading = space_and_comments()) {
            SyntaxNode& section = file.parts.back();
            if (next() == '[') {
                const std::size_t closing = closing_comments(leading);
                section.tail = leading.substr(0, closing);
                file.parts.emplace_back(header()).leading = leading.substr(closing);
            } else {
                SyntaxNode& added = section.parts.emplace_back(pair());
                added.leading = std::move(leading);
                added.trailing = rest_of_line();
            }
        }
        const std::size_t closing = closing_comments(leading + '\n');
        file.parts.back().tail = leading.substr(0, closing);
        file.tail = leading.substr(closing);
        return file;
    }

private:
    char next() const { return rest_.empty() ? '\0' : rest_.front(); }

    std::string take(std::size_t size) {
        std::string taken{rest_.substr(0, size)};
        rest_.remove_prefix(taken.size());
        return taken;
    }

    std::string spaces() { return take(rest_.find_first_not_of(" \t")); }

    /// Nothing, unless only spaces and a comment are left on the line.
    std::string rest_of_line() {
        const std::size_t first = rest_.find_first_not_of(" \t\r");
        const bool ends = first != std::string_view::npos && (rest_[first] == '#' || rest_[first] == '\n');
        return ends ? take(rest_.find('\n', first) + 1) : std::string{};
    }

    std::string space_and_comments() {
        std::string all;
        for (std::string line = rest_of_line(); !line.empty(); line = rest_of_line()) {
            all += line;
        }
        return all + spaces();
    }

    /// A key or a scalar. A definition has no dates, the only bare values with a space inside.
    std::string word(std::string_view enders) {
        const bool is_quoted = next() == '"' || next() == '\'';
        return take(is_quoted ? toml_string_end(rest_, 0) + 1 : std::max<std::size_t>(rest_.find_first_of(enders), 1));
    }

    void keys(SyntaxNode& node) {
        std::string before = spaces();
        for (;;) {
            const std::string spelled = word(" \t.=]");
            node.keys.push_back({key_name(spelled), spelled, before});
            before = spaces();
            if (next() != '.') {
                node.after_keys = before;
                return;
            }
            before += take(1);
            before += spaces();
        }
    }

    SyntaxNode header() {
        SyntaxNode node;
        const std::size_t brackets = rest_.starts_with("[[") ? 2 : 1;
        node.kind = brackets == 2 ? SyntaxKind::list_section : SyntaxKind::section;
        take(brackets);
        keys(node);
        take(brackets);
        node.text = rest_of_line();
        return node;
    }

    SyntaxNode pair() {
        SyntaxNode node;
        keys(node);
        node.after_keys += take(1);
        node.after_keys += spaces();
        value(node);
        return node;
    }

    void value(SyntaxNode& node) {
        if (next() != '[' && next() != '{') {
            node.text = word(" \t\r\n,]}#");
            return;
        }
        node.kind = take(1) == "[" ? SyntaxKind::list : SyntaxKind::inline_table;
        node.text = rest_of_line();
        std::string leading = space_and_comments();
        for (; !rest_.empty() && next() != ']' && next() != '}'; leading = space_and_comments()) {
            SyntaxNode& part = node.parts.emplace_back(node.kind == SyntaxKind::list ? SyntaxNode{} : pair());
            if (node.kind == SyntaxKind::list) {
                value(part);
            }
            part.leading = std::move(leading);
            separator(part);
        }
        node.tail = std::move(leading);
        take(1);
    }

    void separator(SyntaxNode& part) {
        const std::string_view before = rest_;
        std::string gap = space_and_comments();
        part.comma = next() == ',';
        if (part.comma) {
            part.before_comma = std::move(gap);
            take(1);
        } else {
            rest_ = before;
        }
        part.trailing = rest_of_line();
    }

    std::string_view rest_;
};

void print_to(std::string& out, const SyntaxNode& node) {
    const bool has_header = is_section(node) && !node.keys.empty();
    const std::size_t brackets = has_header ? 1U + (node.kind == SyntaxKind::list_section ? 1U : 0U) : 0U;
    out += node.leading;
    out.append(brackets, '[');
    for (const KeyPart& key : node.keys) {
        out += key.before + key.spelled;
    }
    out += node.after_keys;
    out.append(brackets, ']');
    const bool bracketed = node.kind == SyntaxKind::list || node.kind == SyntaxKind::inline_table;
    const std::string_view ends = node.kind == SyntaxKind::list ? "[]" : "{}";
    out.append(bracketed ? 1 : 0, ends.front());
    out += node.text;
    for (const SyntaxNode& part : node.parts) {
        print_to(out, part);
    }
    out += node.tail;
    out.append(bracketed ? 1 : 0, ends.back());
    out += node.before_comma;
    out.append(node.comma ? 1 : 0, ',');
    out += node.trailing;
}

} // namespace

SyntaxNode scan_syntax(std::string_view text) {
    return Scanner{text}.file();
}

std::string print(const SyntaxNode& node) {
    std::string out;
    print_to(out, node);
    return out;
}

} // namespace reckon::detail
