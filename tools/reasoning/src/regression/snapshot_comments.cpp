#include "regression/snapshot_comments.hpp"

#include <reckon/internal/toml_syntax.hpp>

#include <algorithm>
#include <iterator>
#include <map>
#include <vector>

namespace reckon::detail {
namespace {

struct SnapshotLine {
    std::string_view code;    ///< With its indent. It spans several lines if a string does.
    std::string_view comment; ///< From its `#`.
    bool is_in_definition = false;
    std::vector<std::string> names{}; ///< What identifies it, the most exact first.
};

std::string_view without_trailing_blanks(std::string_view text) {
    return text.substr(0, text.find_last_not_of(" \t\r") + 1);
}

std::string without_blanks(std::string_view text) {
    std::string kept;
    std::copy_if(text.begin(), text.end(), std::back_inserter(kept),
                 [](char one) { return one != ' ' && one != '\t'; });
    return kept;
}

/// The definition's text is TOML too, so its lines count as lines and its comments as comments.
std::vector<SnapshotLine> split_lines(std::string_view text) {
    std::vector<SnapshotLine> lines;
    bool in_definition = false;
    for (std::size_t at = 0, begin = 0; begin < text.size(); begin = ++at) {
        for (; at < text.size() && text[at] != '\n' && text[at] != '#'; ++at) {
            if (text.substr(at, 3) == "'''" &&
                (in_definition || without_blanks(text.substr(begin, at - begin)) == "text=")) {
                in_definition = !in_definition;
                at += 2;
            } else if (text[at] == '"' || text[at] == '\'') {
                at = std::min(toml_string_end(text, at), text.size() - 1);
            }
        }
        const std::size_t code_end = at;
        at = std::min(text.find('\n', at), text.size());
        lines.push_back({without_trailing_blanks(text.substr(begin, code_end - begin)),
                         without_trailing_blanks(text.substr(code_end, at - code_end)), in_definition});
    }
    return lines;
}

void name_lines(std::vector<SnapshotLine>& lines) {
    std::string table;
    std::string list;
    for (auto line = lines.begin(); line != lines.end(); ++line) {
        const std::string code = without_blanks(line->code);
        if (code.empty()) {
            continue;
        }
        if (list.empty() && code.starts_with('[')) {
            table = (line->is_in_definition ? "definition" : "") + code;
            // One of a list of tables is known by its first line, which has its name or its id.
            const auto first = std::find_if(line + 1, lines.end(), [](const auto& one) { return !one.code.empty(); });
            table += code.starts_with("[[") && first != lines.end() ? without_blanks(first->code) : "";
            line->names = {table};
        } else if (list.empty()) {
            const std::string key = (table + '\n').append(code, 0, code.find('='));
            line->names = {key, table};
            list = code.ends_with('[') ? key : "";
        } else {
            const std::string row = list + '\n';
            line->names = {row + code, row + code.substr(0, code.find(',')), row + code.front(), list, table};
            list = code.starts_with(']') ? "" : list;
        }
    }
}

std::vector<SnapshotLine> named_lines(std::string_view text) {
    std::vector<SnapshotLine> lines = split_lines(text);
    name_lines(lines);
    return lines;
}

class CommentMover {
public:
    explicit CommentMover(std::string_view fresh)
        : lines_(named_lines(fresh)), above_(lines_.size() + 1), beside_(lines_.size()) {
        for (std::size_t position = 0; position < lines_.size(); ++position) {
            for (const std::string& name : lines_[position].names) {
                positions_.emplace(name, position);
            }
        }
    }

    void take_comments(std::string_view earlier) {
        std::vector<std::string_view> waiting;
        for (const SnapshotLine& line : named_lines(earlier)) {
            if (!line.comment.empty()) {
                waiting.push_back(line.comment);
            }
            if (line.code.empty()) {
                continue;
            }
            const std::size_t position = position_of(line);
            if (!line.comment.empty() && beside_[position].empty() && !lines_[position].code.ends_with("'''")) {
                beside_[position] = waiting.back();
                waiting.pop_back();
            }
            above_[position].insert(above_[position].end(), waiting.begin(), waiting.end());
            waiting.clear();
        }
        above_.back() = std::move(waiting);
    }

    [[nodiscard]] std::string text(std::string_view line_end) const {
        std::string text;
        for (std::size_t position = 0; position < above_.size(); ++position) {
            const std::string_view code = position < lines_.size() ? lines_[position].code : "";
            for (const std::string_view comment : above_[position]) {
                text.append(code.substr(0, code.find_first_not_of(' '))).append(comment).append(line_end);
            }
            // The fresh text's own heading gives way to the earlier one's.
            if (position < lines_.size() && (!code.empty() || lines_[position].comment.empty())) {
                text.append(code).append(beside_[position].empty() ? "" : " ").append(beside_[position]);
                text.append(line_end);
            }
        }
        return text;
    }

private:
    /// A line whose whole table is gone leaves its comments at the top.
    [[nodiscard]] std::size_t position_of(const SnapshotLine& line) const {
        for (const std::string& name : line.names) {
            if (const auto found = positions_.find(name); found != positions_.end()) {
                return found->second;
            }
        }
        return positions_.at("");
    }

    std::vector<SnapshotLine> lines_;
    std::map<std::string, std::size_t> positions_;     ///< The first line that has each name.
    std::vector<std::vector<std::string_view>> above_; ///< The last are those at the end of the file.
    std::vector<std::string_view> beside_;
};

} // namespace

std::string with_comments_of(std::string_view earlier, std::string_view fresh) {
    CommentMover score_edit{fresh};
    score_edit.take_comments(earlier);
    return score_edit.text(earlier.find("\r\n") != std::string_view::npos ? "\r\n" : "\n");
}

} // namespace reckon::detail
