#include "edit/piece.hpp"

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

/// How much of a lead is comment lines that stand right under what came before, with a blank line or nothing after.
std::size_t closing_comments(std::string_view lead) {
    for (std::size_t line = 0;; line = lead.find('\n', line) + 1) {
        const std::size_t first = lead.find_first_not_of(" \t\r", line);
        if (first == std::string_view::npos) {
            return 0;
        }
        if (lead[first] != '#') {
            return line;
        }
    }
}

class Scanner {
public:
    explicit Scanner(std::string_view text) : rest_(text) {}

    Piece file() {
        Piece file;
        file.shape = PieceShape::file;
        file.parts.emplace_back().shape = PieceShape::section;
        std::string lead = space_and_comments();
        for (; !rest_.empty(); lead = space_and_comments()) {
            Piece& section = file.parts.back();
            if (next() == '[') {
                const std::size_t closing = closing_comments(lead);
                section.tail = lead.substr(0, closing);
                file.parts.emplace_back(header()).lead = lead.substr(closing);
            } else {
                Piece& added = section.parts.emplace_back(pair());
                added.lead = std::move(lead);
                added.trail = rest_of_line();
            }
        }
        const std::size_t closing = closing_comments(lead + '\n');
        file.parts.back().tail = lead.substr(0, closing);
        file.tail = lead.substr(closing);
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

    std::string quoted() {
        const char mark = next();
        const std::string fence(rest_.starts_with(std::string(3, mark)) ? 3 : 1, mark);
        std::size_t end = fence.size();
        while (end < rest_.size() && !rest_.substr(end).starts_with(fence)) {
            end += mark == '"' && rest_[end] == '\\' ? 2U : 1U;
        }
        // A multi-line string may end in quotes of its own.
        return take(fence.size() == 1 ? end + 1 : rest_.find_first_not_of(mark, end));
    }

    /// A key or a scalar. A definition has no dates, the only bare values with a space inside.
    std::string word(std::string_view enders) {
        return next() == '"' || next() == '\'' ? quoted() : take(std::max<std::size_t>(rest_.find_first_of(enders), 1));
    }

    void keys(Piece& piece) {
        std::string before = spaces();
        for (;;) {
            const std::string spelled = word(" \t.=]");
            piece.keys.push_back({key_name(spelled), spelled, before});
            before = spaces();
            if (next() != '.') {
                piece.after_keys = before;
                return;
            }
            before += take(1);
            before += spaces();
        }
    }

    Piece header() {
        Piece piece;
        const std::size_t brackets = rest_.starts_with("[[") ? 2 : 1;
        piece.shape = brackets == 2 ? PieceShape::list_section : PieceShape::section;
        take(brackets);
        keys(piece);
        take(brackets);
        piece.text = rest_of_line();
        return piece;
    }

    Piece pair() {
        Piece piece;
        keys(piece);
        piece.after_keys += take(1);
        piece.after_keys += spaces();
        value(piece);
        return piece;
    }

    void value(Piece& piece) {
        if (next() != '[' && next() != '{') {
            piece.text = word(" \t\r\n,]}#");
            return;
        }
        piece.shape = take(1) == "[" ? PieceShape::list : PieceShape::inline_table;
        piece.text = rest_of_line();
        std::string lead = space_and_comments();
        for (; !rest_.empty() && next() != ']' && next() != '}'; lead = space_and_comments()) {
            Piece& part = piece.parts.emplace_back(piece.shape == PieceShape::list ? Piece{} : pair());
            if (piece.shape == PieceShape::list) {
                value(part);
            }
            part.lead = std::move(lead);
            separator(part);
        }
        piece.tail = std::move(lead);
        take(1);
    }

    void separator(Piece& part) {
        const std::string_view before = rest_;
        std::string gap = space_and_comments();
        part.comma = next() == ',';
        if (part.comma) {
            part.before_comma = std::move(gap);
            take(1);
        } else {
            rest_ = before;
        }
        part.trail = rest_of_line();
    }

    std::string_view rest_;
};

void print_to(std::string& out, const Piece& piece) {
    const bool has_header = is_section(piece) && !piece.keys.empty();
    const std::size_t brackets = has_header ? 1U + (piece.shape == PieceShape::list_section ? 1U : 0U) : 0U;
    out += piece.lead;
    out.append(brackets, '[');
    for (const KeyPart& key : piece.keys) {
        out += key.before + key.spelled;
    }
    out += piece.after_keys;
    out.append(brackets, ']');
    const bool bracketed = piece.shape == PieceShape::list || piece.shape == PieceShape::inline_table;
    const std::string_view ends = piece.shape == PieceShape::list ? "[]" : "{}";
    out.append(bracketed ? 1 : 0, ends.front());
    out += piece.text;
    for (const Piece& part : piece.parts) {
        print_to(out, part);
    }
    out += piece.tail;
    out.append(bracketed ? 1 : 0, ends.back());
    out += piece.before_comma;
    out.append(piece.comma ? 1 : 0, ',');
    out += piece.trail;
}

} // namespace

Piece scan_pieces(std::string_view text) {
    return Scanner{text}.file();
}

std::string print(const Piece& piece) {
    std::string out;
    print_to(out, piece);
    return out;
}

} // namespace reckon::detail
